/* From a tile's TIN to its stored mesh. */
#include <meshoptimizer.h>
#include <stdlib.h>

#include "bake/terrain/tile.h"
#include "src/base/bits.h"

enum {
    MOST_SKIRT_VERTICES = 4 * VISTA_BORDER_VERTICES,
    MOST_VERTICES = VISTA_TIN_VERTICES + MOST_SKIRT_VERTICES,
    MOST_INDICES = 3 * VISTA_TIN_TRIANGLES + 6 * MOST_SKIRT_VERTICES,
    NORMAL_REACHES = 128 /* across a tile: a border's normals are as smooth as those inside */
};

typedef struct mesh_draft {
    vista_tile_work *work;
    uint32_t vertex_count, index_count;
    vista_vec3 sums[VISTA_TIN_VERTICES];
    uint32_t renumbered[VISTA_TIN_VERTICES];
    uint16_t rim[4][VISTA_BORDER_VERTICES]; /* the borders' vertices in the mesh */
    uint32_t wide[MOST_INDICES];
    uint16_t indices[MOST_INDICES], positions[MOST_VERTICES][4];
    int8_t normals[MOST_VERTICES][4];
    uint32_t materials[VISTA_TIN_TRIANGLES];          /* by triangle of the TIN */
    vista_part parts[VISTA_MAX_GROUND_MATERIALS + 1]; /* the last is bare, and has the skirts */
    uint32_t part_count;
} mesh_draft;

static vista_vec3 metres_of(const vista_tile_work *w, const vista_tin_point *p)
{
    vista_point at = vista_tile_place(w, p->x, p->z);
    return (vista_vec3){at.x, p->y, at.z};
}

static double rim_reach(const vista_tile_work *w, vista_point at)
{
    double spacing = vista_mosaic_spacing(w->terrain->mosaic, (vista_rect){at, at});
    double least = w->step.z * VISTA_TILE_STEPS / NORMAL_REACHES;
    return isinf(spacing) ? least : fmax(spacing, least);
}

vista_vec3 vista_tile_rim_normal(vista_tile_work *w, vista_point at)
{
    return vista_mosaic_normal(w->terrain->mosaic, &w->cache, at, rim_reach(w, at));
}

double vista_tile_rim_slope(vista_tile_work *w, vista_point at, bool along_x)
{
    const vista_mosaic *mosaic = w->terrain->mosaic;
    const double reach = rim_reach(w, at), x = along_x ? reach : 0, z = along_x ? 0 : reach;
    return (vista_mosaic_height(mosaic, &w->cache, (vista_point){at.x + x, at.z + z}) -
            vista_mosaic_height(mosaic, &w->cache, (vista_point){at.x - x, at.z - z})) /
           (2 * reach);
}

void vista_tile_drape(const vista_tile_work *w, float drape[2])
{
    const bool is_draped = vista_terrain_is_draped(w->terrain);
    drape[0] = is_draped ? 0.5F / (float)w->texture_size : 0;
    drape[1] = is_draped ? (1 - 2 * drape[0]) / VISTA_TILE_STEPS : 0;
}

vista_box vista_tile_box_between(const vista_tile_work *w, int32_t low, int32_t high)
{
    const double step = w->greedy.height_step;
    return (vista_box){{w->rect.min.x, w->lowest + low * step, w->rect.min.z},
                       {w->rect.max.x, w->lowest + high * step, w->rect.max.z}};
}

const vista_work *vista_tile_work_under(const vista_tile_work *w, const uint16_t corners[3])
{
    const vista_tin_point *v = w->greedy.tin.vertices, *a = v + corners[0], *b = v + corners[1],
                          *c = v + corners[2];
    if (!vista_tile_shows_earthworks(w))
        return NULL;
    const vista_works_near near = vista_earthworks_near(
        w->terrain->earthworks,
        vista_tile_place(w, (a->x + b->x + c->x) / 3.0, (a->z + b->z + c->z) / 3.0));
    return near.road.distance < 0    ? near.road.work
           : near.water.distance < 0 ? near.water.work
                                     : NULL;
}

static void list_part(mesh_draft *m, uint32_t material, bool cutting_holes)
{
    const vista_tin *tin = &m->work->greedy.tin;
    const uint32_t first = m->index_count;
    for (uint32_t i = 0; i < tin->triangle_count; i++) {
        const uint16_t *c = tin->triangles[i].corners, upward[3] = {c[0], c[2], c[1]};
        if (m->materials[i] != material || (cutting_holes && vista_tile_drops(m->work, c)))
            continue;
        vista_vec3 p[3];
        for (int k = 0; k < 3; k++)
            p[k] = metres_of(m->work, &tin->vertices[upward[k]]);
        vista_vec3 area = vista_cross(vista_sub(p[1], p[0]), vista_sub(p[2], p[0]));
        for (int k = 0; k < 3; k++) {
            m->wide[m->index_count++] = upward[k];
            m->sums[upward[k]] = vista_add(m->sums[upward[k]], area);
        }
    }
    if (m->index_count > first || material == VISTA_NONE)
        m->parts[m->part_count++] = (vista_part){first, m->index_count - first, material};
}

static void list_triangles(mesh_draft *m, bool cutting_holes)
{
    const vista_tin *tin = &m->work->greedy.tin;
    vista_mask used = 0;
    for (uint32_t i = 0; i < tin->triangle_count; i++) {
        const vista_work *under = vista_tile_work_under(m->work, tin->triangles[i].corners);
        m->materials[i] = under ? under->material : VISTA_NONE;
        used |= m->materials[i] == VISTA_NONE ? 0 : vista_bit(m->materials[i]);
    }
    m->part_count = 0;
    VISTA_EACH_BIT (material, used)
        list_part(m, (uint32_t)material, cutting_holes);
    list_part(m, VISTA_NONE, cutting_holes);
}

bool vista_tile_road_normal(const vista_tile_work *w, vista_point at, vista_vec3 *normal)
{
    const double reach = 0.5;
    if (!vista_tile_shows_earthworks(w))
        return false;
    const vista_nearest_work road = vista_earthworks_near(w->terrain->earthworks, at).road;
    double rises[2];
    if (road.distance > 2 * w->step.x)
        return false;
    for (int axis = 0; axis < 2; axis++) {
        const vista_point beside = {at.x + (axis ? 0 : reach / w->x_metres),
                                    at.z + (axis ? reach : 0)};
        const vista_nearest_work there = vista_earthworks_near(w->terrain->earthworks, beside).road;
        rises[axis] = there.work == road.work ? there.height - road.height : 0;
    }
    *normal = vista_normalize((vista_vec3){-rises[0], reach, -rises[1]});
    return true;
}

/* Strips, with vertices in the order of their first use, store smallest. */
static void order_for_storage(mesh_draft *m)
{
    uint32_t count = m->work->greedy.tin.vertex_count;
    for (const vista_part *part = m->parts; part < m->parts + m->part_count; part++)
        meshopt_optimizeVertexCacheStrip(m->wide + part->first_index, m->wide + part->first_index,
                                         part->index_count, count);
    m->vertex_count =
        (uint32_t)meshopt_optimizeVertexFetchRemap(m->renumbered, m->wide, m->index_count, count);
    for (uint32_t i = 0; i < m->index_count; i++)
        m->indices[i] = (uint16_t)m->renumbered[m->wide[i]];
}

#define UNUSED UINT16_MAX /* a vertex that only dropped triangles had */

static uint32_t place_in_border(const vista_border *border, int32_t at)
{
    uint32_t index = 0;
    while (border->vertices[index].at != at)
        index++;
    return index;
}

/* Notes a vertex in the borders that it is on, and says whether there are any. */
static bool note_rim(mesh_draft *m, const vista_tin_point *p, uint16_t vertex)
{
    const vista_tin_point *low = &m->work->greedy.tin.vertices[0], *high = low + 3;
    bool on[4] = {p->z == low->z, p->z == high->z, p->x == low->x, p->x == high->x};
    for (int border = 0; border < 4; border++)
        if (on[border])
            m->rim[border][place_in_border(&m->work->borders[border], border < 2 ? p->x : p->z)] =
                vertex;
    return on[0] || on[1] || on[2] || on[3];
}

static void list_vertices(mesh_draft *m)
{
    vista_tile_work *w = m->work;
    for (uint32_t i = 0; i < w->greedy.tin.vertex_count; i++) {
        const vista_tin_point *p = &w->greedy.tin.vertices[i];
        uint16_t vertex = (uint16_t)m->renumbered[i];
        vista_vec3 at = metres_of(w, p), normal = vista_normalize(m->sums[i]);
        if (note_rim(m, p, vertex))
            normal = vista_tile_rim_normal(w, (vista_point){at.x, at.z});
        if (vertex == UNUSED)
            continue;
        vista_tile_road_normal(w, (vista_point){at.x, at.z}, &normal);
        uint16_t position[4] = {(uint16_t)p->x,
                                (uint16_t)lround((p->y - w->lowest) / w->greedy.height_step),
                                (uint16_t)p->z, 0};
        int8_t packed[4] = {(int8_t)lround(normal.x * 127), (int8_t)lround(normal.y * 127),
                            (int8_t)lround(normal.z * 127), 0};
        memcpy(m->positions[vertex], position, sizeof position);
        memcpy(m->normals[vertex], packed, sizeof packed);
    }
}

static void add_triangle(mesh_draft *m, uint32_t a, uint32_t b, uint32_t c, bool reversed)
{
    m->indices[m->index_count++] = (uint16_t)a;
    m->indices[m->index_count++] = (uint16_t)(reversed ? c : b);
    m->indices[m->index_count++] = (uint16_t)(reversed ? b : c);
}

static bool spans_hole(const mesh_draft *m, uint16_t from, uint16_t to)
{
    const uint16_t *a = m->positions[from], *b = m->positions[to];
    return m->work->is_exact && m->work->has_holes &&
           vista_tile_is_hole(m->work, (a[0] + b[0]) / 2.0, (a[2] + b[2]) / 2.0);
}

static void add_skirt(mesh_draft *m, int border)
{
    const vista_border *line = &m->work->borders[border];
    const uint16_t *tops = m->rim[border];
    bool reversed = border == 1 || border == 2; /* so that it faces outward */
    for (uint32_t i = 0; i < line->count; i++) {
        if (tops[i] == UNUSED)
            continue;
        uint32_t foot = m->vertex_count++;
        double drop = ceilf(line->vertices[i].skirt / m->work->greedy.height_step);
        memcpy(m->positions[foot], m->positions[tops[i]], sizeof *m->positions);
        memcpy(m->normals[foot], m->normals[tops[i]], sizeof *m->normals);
        m->positions[foot][1] = (uint16_t)fmax(m->positions[foot][1] - drop, 0);
        if (i > 0 && tops[i - 1] != UNUSED && !spans_hole(m, tops[i - 1], tops[i])) {
            add_triangle(m, foot - 1, tops[i - 1], tops[i], reversed);
            add_triangle(m, foot - 1, tops[i], foot, reversed);
        }
    }
}

static vista_box box_of(const mesh_draft *m)
{
    uint16_t low = m->positions[0][1], high = low;
    for (uint32_t i = 0; i < m->vertex_count; i++) {
        low = VISTA_MIN(low, m->positions[i][1]);
        high = VISTA_MAX(high, m->positions[i][1]);
    }
    return vista_tile_box_between(m->work, low, high);
}

vista_status vista_terrain_mesh(vista_tile_work *w, vista_baked_tile *tile, vista_error *error)
{
    mesh_draft *m = calloc(1, sizeof *m);
    if (!m)
        return VISTA_FAIL_MEMORY(error);
    m->work = w;

    if (w->has_ground || !w->has_holes)
        list_triangles(m, true);
    if (m->index_count == 0 && tile->child_count) /* it must stand in for what ground there is */
        list_triangles(m, false);
    order_for_storage(m);
    list_vertices(m);
    uint32_t surface = m->index_count;
    for (int border = 0; border < 4; border++)
        if (w->has_skirt[border])
            add_skirt(m, border);
    tile->plan = tile->draft.box = box_of(m);
    vista_part *bare = &m->parts[VISTA_MAX(m->part_count, 1) - 1];
    bare->index_count = m->index_count - bare->first_index;
    vista_mesh mesh = {.vertex_count = m->vertex_count,
                       .positions = m->positions[0],
                       .offset = {0, (float)w->lowest, 0},
                       .scale = {(float)w->step.x, w->greedy.height_step, (float)w->step.z},
                       .normals = m->normals[0],
                       .index_count = m->index_count,
                       .index_size = 2,
                       .indices = m->indices,
                       .surface_index_count = surface,
                       .part_count = m->part_count - (m->part_count && !bare->index_count),
                       .parts = m->parts};
    vista_tile_drape(w, mesh.drape);
    vista_tile_drape(w, mesh.drape + 2);
    vista_status status =
        surface ? vista_pack_mesh(&mesh, NULL, 0, &tile->blobs[0], error) : VISTA_OK;
    tile->blob_count += surface && status == VISTA_OK;
    free(m);
    return status;
}
