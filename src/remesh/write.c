/* From a surface to a mesh blob. Skirts hang from the tile's border as before, but deep enough for
 * any level of the edited ground beside them. Where worlds meet, a wall closes the step between
 * their heights, and that is part of the surface: it stops what walks into it. */
#include <stdlib.h>

#include "src/decode/recipe.h"
#include "src/remesh/surface.h"

enum { MESH, PARTS, POSITIONS, NORMALS, INDICES, TABLES };
enum { SIDES = 4 }; /* the least x and z, and then the greatest */

typedef struct edge {
    uint32_t from, to;
} edge;

typedef VISTA_ARRAY(edge) edges;

/* What becomes of a vertex of the surface. Numbers count from 1, and 0 is none. */
typedef struct fate {
    uint32_t top, foot;
    float bottom;  /* the foot's y */
    uint8_t sides; /* a bit for each that it lies on */
    bool is_on_cut;
} fate;

typedef struct writer {
    const vista_surface *s;
    vista_step_area cuts[VISTA_MAX_CUTS], own;
    uint32_t cut_count;
    double floor, lowering; /* as a vertex's y */
    float skirt_depths[SIDES];
    fate *fates;
    edges walls, skirts;
    uint32_t vertex_count;
    double lowest, step; /* y is written as steps above the lowest */
} writer;

static unsigned sides_at(const vista_surface *s, const uint16_t at[2])
{
    return (at[0] == s->min[0]) | (at[1] == s->min[1]) << 1 | (at[0] == s->max[0]) << 2 |
           (at[1] == s->max[1]) << 3;
}

static void measure_skirts(writer *w)
{
    const vista_mesh *base = w->s->base;
    for (uint32_t at = base->surface_index_count; at < base->index_count; at++) {
        const vista_surface_vertex
            *a = &w->s->vertices.items[vista_mesh_index(base, at)],
            *b = &w->s->vertices.items[vista_mesh_index(base, at % 3 == 2 ? at - 2 : at + 1)];
        const unsigned sides = memcmp(a->at, b->at, sizeof a->at) ? 0 : sides_at(w->s, a->at);
        for (int side = 0; side < SIDES; side++)
            if (sides >> side & 1)
                w->skirt_depths[side] = VISTA_MAX(w->skirt_depths[side], fabsf(a->y - b->y));
    }
}

/* Whether both ends lie along one side of the area, within `slack` steps. */
static bool runs_along(const vista_step_area *area, const uint16_t a[2], const uint16_t b[2],
                       int slack)
{
    for (int axis = 0; axis < 2; axis++) {
        const int other = 1 - axis;
        if (a[axis] == b[axis] &&
            (abs(a[axis] - area->min[axis]) <= slack || abs(a[axis] - area->max[axis]) <= slack) &&
            VISTA_MAX(a[other], b[other]) >= area->min[other] + (a[other] != b[other]) &&
            VISTA_MIN(a[other], b[other]) <= area->max[other] - (a[other] != b[other]))
            return true;
    }
    return false;
}

static bool runs_along_cut(const writer *w, const uint16_t a[2], const uint16_t b[2], int slack)
{
    for (uint32_t i = 0; i < w->cut_count; i++)
        if (runs_along(&w->cuts[i], a, b, slack))
            return true;
    return false;
}

static void hang_foot(writer *w, uint32_t vertex, double depth, bool is_wall)
{
    const vista_surface_vertex *v = &w->s->vertices.items[vertex];
    fate *f = &w->fates[vertex];
    const double bottom =
        VISTA_MIN(VISTA_MIN(v->y - depth, is_wall ? w->floor : v->y) - w->lowering, v->y + v->lift);
    f->bottom = (float)(f->foot ? VISTA_MIN(bottom, f->bottom) : bottom);
    f->foot = f->foot ? f->foot : ++w->vertex_count;
}

static bool note_edge(writer *w, edge e)
{
    const fate *from = &w->fates[e.from], *to = &w->fates[e.to];
    const unsigned sides = from->sides & to->sides;
    if (!sides && !(from->is_on_cut && to->is_on_cut))
        return true;
    const uint16_t *a = w->s->vertices.items[e.from].at, *b = w->s->vertices.items[e.to].at;
    const bool is_wall = w->floor < INFINITY && (runs_along_cut(w, a, b, sides != 0) ||
                                                 (sides && runs_along(&w->own, a, b, 1)));
    float depth = 0;
    if (!sides && !is_wall)
        return true;
    for (int side = 0; side < SIDES; side++)
        depth = sides >> side & 1 ? VISTA_MAX(depth, w->skirt_depths[side]) : depth;
    hang_foot(w, e.from, depth, is_wall);
    hang_foot(w, e.to, depth, is_wall);
    edges *list = is_wall ? &w->walls : &w->skirts;
    return VISTA_PUSH(w->s->allocator, *list, e);
}

/* Tops are numbered before feet, as in a baked tile. */
static bool number_vertices(writer *w)
{
    const vista_surface *s = w->s;
    VISTA_EACH (const vista_triangle, t, s->triangles)
        for (int i = 0; i < 3; i++) {
            const uint16_t *at = s->vertices.items[t->corners[i]].at;
            if (!w->fates[t->corners[i]].top)
                w->fates[t->corners[i]] =
                    (fate){++w->vertex_count, .sides = (uint8_t)sides_at(s, at),
                           runs_along_cut(w, at, at, 0)};
        }
    VISTA_EACH (const vista_triangle, t, s->triangles)
        for (int i = 0; i < 3; i++)
            if (!note_edge(w, (edge){t->corners[i], t->corners[(i + 1) % 3]}))
                return false;
    return true;
}

/* The step is the base's times a power of two, so that most heights stay as they were. Feet go two
 * more down, for their neighbours' rounding. */
static void fit_heights(writer *w)
{
    const double finest = 0x1p-12 / w->s->unit[1];
    double lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < w->s->vertices.count; i++) {
        const double y = (double)w->s->vertices.items[i].y + w->s->vertices.items[i].lift;
        if (!w->fates[i].top)
            continue;
        lowest = VISTA_MIN(lowest, w->fates[i].foot ? VISTA_MIN(y, w->fates[i].bottom) : y);
        highest = VISTA_MAX(highest, y);
    }
    int exponent;
    frexp(VISTA_MAX((highest - lowest) / (UINT16_MAX - 8), finest), &exponent);
    w->step = ldexp(1, exponent);
    w->lowest = w->vertex_count ? (floor(lowest / w->step) - 2) * w->step : 0;
}

static void write_vertex(const vista_table_plan *tables, uint32_t number,
                         const vista_surface_vertex *v, double y)
{
    const uint16_t position[4] = {v->at[0], (uint16_t)(y > 0 ? VISTA_MIN(y, UINT16_MAX) : 0),
                                  v->at[1]};
    memcpy((uint16_t(*)[4])tables[POSITIONS].records + number - 1, position, sizeof position);
    memcpy((int8_t(*)[4])tables[NORMALS].records + number - 1, v->normal, sizeof v->normal);
}

/* The border is rounded up, since a neighbour may have no skirt to reach down to it. */
static void write_vertices(const writer *w, const vista_table_plan *tables)
{
    for (size_t i = 0; i < w->s->vertices.count; i++) {
        const vista_surface_vertex *v = &w->s->vertices.items[i];
        const fate *f = &w->fates[i];
        const double y = ((double)v->y + v->lift - w->lowest) / w->step;
        if (f->top)
            write_vertex(tables, f->top, v, y + (f->sides ? 0.99 : 0.5));
        if (f->foot)
            write_vertex(tables, f->foot, v, (f->bottom - w->lowest) / w->step - 2);
    }
}

static void write_triangle(const vista_table_plan *indices, size_t *at, const uint32_t numbers[3])
{
    for (int i = 0; i < 3; i++, ++*at)
        if (indices->stride == 2)
            ((uint16_t *)indices->records)[*at] = (uint16_t)(numbers[i] - 1);
        else
            ((uint32_t *)indices->records)[*at] = numbers[i] - 1;
}

static void write_quads(const writer *w, const edges *list, const vista_table_plan *indices,
                        size_t *at)
{
    VISTA_EACH (const edge, e, *list) {
        const fate *a = &w->fates[e->from], *b = &w->fates[e->to];
        write_triangle(indices, at, (uint32_t[]){b->top, a->top, a->foot});
        write_triangle(indices, at, (uint32_t[]){b->top, a->foot, b->foot});
    }
}

/* Walls and skirts go with the last part, as a baked tile's skirts do. */
static void write_parts(const vista_surface *s, const vista_table_plan *table, uint32_t index_count)
{
    vista_part *parts = table->records;
    for (uint32_t i = 0, next = 0; i < table->count; i++) {
        parts[i] = s->base->part_count ? s->base->parts[i] : (vista_part){.material = VISTA_NONE};
        parts[i].first_index = 3 * next;
        while (next < s->triangles.count && s->triangles.items[next].part == i)
            next++;
        parts[i].index_count =
            (i + 1 < table->count ? 3 * next : index_count) - parts[i].first_index;
    }
}

static void write_tables(const writer *w, const vista_table_plan *tables, uint32_t surface)
{
    const vista_mesh *base = w->s->base;
    vista_mesh_record record = {.surface_index_count = 3 * surface};
    size_t at = 0;
    memcpy(record.offset, base->offset, sizeof record.offset);
    memcpy(record.scale, base->scale, sizeof record.scale);
    memcpy(record.drape, base->drape, sizeof record.drape);
    for (size_t axis = 0; axis < 2; axis++) {
        record.scale[2 * axis] = ldexpf(record.scale[2 * axis], -w->s->finer[axis]);
        record.drape[2 * axis + 1] = ldexpf(record.drape[2 * axis + 1], -w->s->finer[axis]);
    }
    record.offset[1] = (float)(base->offset[1] + w->lowest * w->s->unit[1]);
    record.scale[1] = (float)(w->step * w->s->unit[1]);
    *(vista_mesh_record *)tables[MESH].records = record;
    write_parts(w->s, &tables[PARTS], tables[INDICES].count);
    write_vertices(w, tables);
    VISTA_EACH (const vista_triangle, t, w->s->triangles)
        write_triangle(&tables[INDICES], &at,
                       (uint32_t[]){w->fates[t->corners[0]].top, w->fates[t->corners[1]].top,
                                    w->fates[t->corners[2]].top});
    write_quads(w, &w->walls, &tables[INDICES], &at);
    write_quads(w, &w->skirts, &tables[INDICES], &at);
}

/* A tile with nothing left keeps one triangle of no size, so that no host meets an empty mesh. */
static bool write_blob(const writer *w, void **blob, vista_blob_ref *ref)
{
    const uint32_t vertices = VISTA_MAX(w->vertex_count, 1);
    const uint32_t surface = (uint32_t)VISTA_MAX(w->s->triangles.count + 2 * w->walls.count, 1);
    vista_table_plan tables[TABLES] = {
        [MESH] = {VISTA_TAG_MESH, 1, sizeof(vista_mesh_record)},
        [PARTS] = {VISTA_TAG_PARTS, VISTA_MAX(w->s->base->part_count, 1), sizeof(vista_part)},
        [POSITIONS] = {VISTA_TAG_POSITIONS, vertices, 8},
        [NORMALS] = {VISTA_TAG_NORMALS, vertices, 4},
        [INDICES] = {VISTA_TAG_INDICES, 3 * (surface + 2 * (uint32_t)w->skirts.count),
                     vertices < UINT16_MAX ? 2 : 4}};
    const uint64_t size = vista_planned_size(tables, TABLES);
    if (size > VISTA_MAX_BLOB_BYTES || !(*blob = vista_allocate(w->s->allocator, (size_t)size)))
        return false;
    if (!w->vertex_count)
        memset(*blob, 0, (size_t)size);
    vista_recipe_lay_out(&(vista_recipe){NULL, *blob, (size_t)size}, tables, TABLES);
    write_tables(w, tables, surface);
    ref->size = (uint32_t)size;
    ref->count = surface;
    return true;
}

bool vista_surface_write(const vista_surface *s, const vista_remesh_order *order, void **blob,
                         vista_blob_ref *ref)
{
    const vista_borders *borders = order->borders;
    writer w = {s,
                .own = vista_surface_area(s, &borders->own),
                borders->cut_count,
                (borders->floor - s->zero[1]) / s->unit[1],
                order->lowering / s->unit[1],
                .fates = vista_allocate_zeroed(s->allocator, s->vertices.count + 1, sizeof(fate))};
    for (uint32_t i = 0; i < w.cut_count; i++)
        w.cuts[i] = vista_surface_area(s, &borders->cuts[i]);
    measure_skirts(&w);
    bool whole = w.fates && number_vertices(&w);
    if (whole) {
        fit_heights(&w);
        whole = write_blob(&w, blob, ref);
    }
    vista_release(s->allocator, w.fates);
    VISTA_FREE_ARRAY(s->allocator, w.walls);
    VISTA_FREE_ARRAY(s->allocator, w.skirts);
    return whole;
}
