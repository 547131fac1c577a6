#include "bake/geodetic/patch.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#include "src/base/error.h"

enum { NORTH = 1, SOUTH = 2, WEST = 4, EAST = 8 };

typedef struct vertex {
    vista_facet_corner corner;
    unsigned sides;   /* the borders that it lies on */
    double bow;       /* how far its edges there cut into the tile */
    uint32_t foot;    /* of its skirt, or 0 */
    vista_vec3 local; /* in the frame */
    vista_vec3 up, normal;
} vertex;

typedef struct wrapping {
    vista_patch *patch;
    vista_rect rect;
    VISTA_ARRAY(vertex) vertices;
    VISTA_ARRAY(uint32_t) indices;
} wrapping;

static int compare_keys(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Lists the corners by material, and each material as a part. */
static bool sort_corners(vista_patch *patch, const vista_facets *facets,
                         vista_facet_corner *corners)
{
    uint64_t *keys = malloc(facets->count * sizeof *keys + 1);
    bool room = keys != NULL;
    for (size_t i = 0; room && i < facets->count; i++)
        keys[i] = (uint64_t)facets->items[i].material << 32 | i;
    if (room)
        qsort(keys, facets->count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; room && i < facets->count; i++) {
        const vista_facet *facet = &facets->items[(uint32_t)keys[i]];
        memcpy(&corners[3 * (size_t)i], facet->corners, sizeof facet->corners);
        if (i == 0 || keys[i] >> 32 != keys[i - 1] >> 32)
            room = VISTA_PUSH(NULL, patch->parts, (vista_part){3 * i, 0, facet->material, 0});
        if (room)
            patch->parts.items[patch->parts.count - 1].index_count += 3;
    }
    free(keys);
    return room;
}

static unsigned sides_of(vista_rect rect, vista_point at)
{
    const vista_rect earth = vista_plane_earth();
    return (at.z == rect.min.z && at.z > earth.min.z ? NORTH : 0) |
           (at.z == rect.max.z && at.z < earth.max.z ? SOUTH : 0) |
           (at.x == rect.min.x ? WEST : 0) | (at.x == rect.max.x ? EAST : 0);
}

/* Strips, with vertices in the order of their first use, store smallest. */
static bool weld(wrapping *w, const vista_facet_corner *corners, size_t count)
{
    uint32_t *renumbered = malloc(count * sizeof *renumbered + 1);
    vista_facet_corner *unique = malloc(count * sizeof *unique + 1);
    bool room = renumbered && unique && VISTA_RESERVE(NULL, w->indices, count);
    if (room) {
        uint32_t *indices = w->indices.items;
        size_t total =
            meshopt_generateVertexRemap(indices, NULL, count, corners, count, sizeof *corners);
        meshopt_remapVertexBuffer(unique, corners, count, sizeof *corners, indices);
        VISTA_EACH (const vista_part, part, w->patch->parts)
            meshopt_optimizeVertexCacheStrip(indices + part->first_index,
                                             indices + part->first_index, part->index_count, total);
        meshopt_optimizeVertexFetchRemap(renumbered, indices, count, total);
        meshopt_remapIndexBuffer(indices, indices, count, renumbered);
        room = VISTA_RESERVE(NULL, w->vertices, total);
        for (size_t i = 0; room && i < total; i++)
            w->vertices.items[renumbered[i]] = (vertex){unique[i], sides_of(w->rect, unique[i].at)};
        w->vertices.count = room ? total : 0;
        w->indices.count = count;
    }
    free(renumbered);
    free(unique);
    return room;
}

static bool add_foot(wrapping *w, uint32_t top)
{
    vertex foot = w->vertices.items[top];
    if (foot.foot)
        return true;
    foot.corner.height -= foot.corner.skirt;
    w->vertices.items[top].foot = (uint32_t)w->vertices.count;
    return VISTA_PUSH(NULL, w->vertices, foot);
}

/* A straight line between two places on a parallel passes nearer to the pole. */
static void note_bow(vertex *a, vertex *b)
{
    const double radians = VISTA_RADIANS / VISTA_DEGREE;
    const double turn = (a->corner.at.x - b->corner.at.x) * radians;
    const double bow = turn * turn / 16 * fabs(sin(2 * a->corner.at.z * radians)) / radians;
    if (a->sides & b->sides & (a->corner.at.z < 0 ? SOUTH : NORTH)) {
        a->bow = fmax(a->bow, bow);
        b->bow = fmax(b->bow, bow);
    }
}

/* A skirt takes its triangle's material, since its top edge shows beside the neighbour. */
static bool add_wall(wrapping *w, uint32_t a, uint32_t b, uint32_t material)
{
    vista_patch *patch = w->patch;
    const vista_part next = {(uint32_t)w->indices.count, 0, material, 0};
    if (!add_foot(w, a) || !add_foot(w, b) ||
        !VISTA_RESERVE(NULL, w->indices, w->indices.count + 6) ||
        (patch->parts.items[patch->parts.count - 1].material != material &&
         !VISTA_PUSH(NULL, patch->parts, next)))
        return false;
    vertex *v = w->vertices.items;
    const uint32_t wall[6] = {b, a, v[a].foot, b, v[a].foot, v[b].foot};
    memcpy(w->indices.items + w->indices.count, wall, sizeof wall);
    w->indices.count += 6;
    patch->parts.items[patch->parts.count - 1].index_count += 6;
    note_bow(&v[a], &v[b]);
    return true;
}

/* Goes through the parts backwards, so that the last part and its skirts make one draw. */
static bool add_skirts(wrapping *w)
{
    w->patch->mesh.surface_index_count = (uint32_t)w->indices.count;
    for (size_t index = w->patch->parts.count; index-- > 0;) {
        const vista_part part = w->patch->parts.items[index];
        for (uint32_t i = part.first_index; i < part.first_index + part.index_count; i++) {
            const uint32_t a = w->indices.items[i],
                           b = w->indices.items[i % 3 == 2 ? i - 2 : i + 1];
            if ((w->vertices.items[a].sides & w->vertices.items[b].sides) &&
                !add_wall(w, a, b, part.material))
                return false;
        }
    }
    return true;
}

/* A tile comes to a point at a pole, and must reach well past it for its sides to overlap. */
static vista_vec3 past_pole(vista_rect rect, const vista_facet_corner *pole, double overlap)
{
    const double half_turn = (rect.max.x - rect.min.x) / 2 / VISTA_DEGREE * VISTA_RADIANS;
    const vista_point at = {(rect.min.x + rect.max.x) / 2,
                            pole->at.z + copysign(overlap / sin(half_turn), pole->at.z)};
    return vista_plane_wrap(at, pole->height);
}

static void enter_frame(wrapping *w)
{
    const vista_tangent *frame = &w->patch->frame;
    const vista_point size = vista_plane_size(w->rect);
    const double overlap = 0.6 * hypot(size.x, size.z) / UINT16_MAX;
    VISTA_EACH (vertex, v, w->vertices) {
        vista_vec3 point = vista_plane_wrap(v->corner.at, v->corner.height);
        if (v->foot)
            w->vertices.items[v->foot].bow = v->bow;
        if (fabs(v->corner.at.z) == vista_plane_earth().max.z) {
            point = past_pole(w->rect, &v->corner, overlap);
        } else if (v->sides) {
            const vista_tangent own = vista_tangent_at(point);
            const double east = !!(v->sides & EAST) - !!(v->sides & WEST);
            const double south = !!(v->sides & SOUTH) - !!(v->sides & NORTH);
            point = vista_tangent_leave(
                &own, (vista_vec3){east * overlap, 0, south * (overlap + v->bow)});
        }
        v->local = vista_tangent_enter(frame, point);
        v->up = vista_unrotate(frame->rotation, vista_ellipsoid_up(point));
    }
}

static void find_normals(wrapping *w)
{
    vertex *v = w->vertices.items;
    for (uint32_t i = 0; i < w->patch->mesh.surface_index_count; i += 3) {
        const uint32_t *c = &w->indices.items[i];
        const vista_vec3 area = vista_cross(vista_sub(v[c[1]].local, v[c[0]].local),
                                            vista_sub(v[c[2]].local, v[c[0]].local));
        for (int k = 0; k < 3; k++)
            v[c[k]].normal = vista_add(v[c[k]].normal, area);
    }
    VISTA_EACH (vertex, each, w->vertices) {
        const vista_vec3 given = vista_vec3_widen(each->corner.normal);
        if (vista_dot(given, given) > 0)
            each->normal = vista_unrotate(w->patch->frame.rotation, given);
        each->normal = vista_normalize(vista_length(each->normal) > 0 ? each->normal : each->up);
        if (each->foot)
            v[each->foot].normal = each->normal;
    }
}

static double *along(vista_vec3 *v, int axis)
{
    return axis == 0 ? &v->x : axis == 1 ? &v->y : &v->z;
}

/* Rounding sideways keeps a vertex's height above the Earth, which is not its y. */
static void round_axis(wrapping *w, int axis, double finest)
{
    vista_mesh *mesh = &w->patch->mesh;
    double low = INFINITY, high = -INFINITY;
    VISTA_EACH (vertex, v, w->vertices) {
        low = fmin(low, *along(&v->local, axis));
        high = fmax(high, *along(&v->local, axis));
    }
    mesh->offset[axis] = nextafterf((float)low, -INFINITY);
    mesh->scale[axis] = (float)fmax((high - mesh->offset[axis]) / (UINT16_MAX - 0.25), finest);
    for (size_t i = 0; i < w->vertices.count; i++) {
        vertex *v = &w->vertices.items[i];
        double *value = along(&v->local, axis);
        const double steps = round((*value - mesh->offset[axis]) / mesh->scale[axis]);
        const double rounded = mesh->offset[axis] + steps * mesh->scale[axis];
        if (axis != 1)
            v->local.y -= (rounded - *value) * *along(&v->up, axis) / v->up.y;
        *value = rounded;
        w->patch->positions[4 * i + axis] = (uint16_t)steps;
        w->patch->normals[4 * i + axis] = (int8_t)lround(*along(&v->normal, axis) * 127);
    }
}

static void measure(wrapping *w)
{
    vista_patch *patch = w->patch;
    patch->draft.box = vista_box_empty();
    patch->plan = (vista_box){{w->rect.min.x, INFINITY, w->rect.min.z},
                              {w->rect.max.x, -INFINITY, w->rect.max.z}};
    VISTA_EACH (const vertex, v, w->vertices)
        vista_box_include(&patch->draft.box, vista_tangent_leave(&patch->frame, v->local), 0);
    for (uint32_t i = 0; i < patch->mesh.surface_index_count; i++) {
        const double height = w->vertices.items[w->indices.items[i]].corner.height;
        patch->plan.min[1] = VISTA_MIN(patch->plan.min[1], height);
        patch->plan.max[1] = VISTA_MAX(patch->plan.max[1], height);
    }
}

/* The mesh takes the indices over. */
static void fill_mesh(wrapping *w)
{
    vista_patch *patch = w->patch;
    vista_mesh *mesh = &patch->mesh;
    mesh->vertex_count = (uint32_t)w->vertices.count;
    mesh->positions = patch->positions;
    mesh->normals = patch->normals;
    mesh->index_count = (uint32_t)w->indices.count;
    mesh->index_size = mesh->vertex_count > UINT16_MAX ? 4 : 2;
    mesh->indices = patch->indices = w->indices.items;
    mesh->part_count = (uint32_t)patch->parts.count;
    mesh->parts = patch->parts.items;
    w->indices.items = NULL;
    for (size_t i = 0; i < mesh->index_count && mesh->index_size == 2; i++)
        memcpy((char *)patch->indices + 2 * i, &(uint16_t){(uint16_t)patch->indices[i]}, 2);
}

static bool wrap(wrapping *w, const vista_facets *facets, double height_step)
{
    const double finest = 1e-6;
    vista_patch *patch = w->patch;
    vista_facet_corner *corners = malloc(3 * facets->count * sizeof *corners);
    const bool welded =
        corners && sort_corners(patch, facets, corners) && weld(w, corners, 3 * facets->count);
    free(corners);
    if (!welded || !add_skirts(w))
        return false;
    patch->positions = calloc(w->vertices.count + 1, 4 * sizeof *patch->positions);
    patch->normals = calloc(w->vertices.count + 1, 4);
    if (!patch->positions || !patch->normals)
        return false;
    enter_frame(w);
    find_normals(w);
    round_axis(w, 0, finest);
    round_axis(w, 2, finest);
    round_axis(w, 1, height_step);
    measure(w);
    fill_mesh(w);
    return true;
}

vista_status vista_patch_wrap(vista_patch *patch, vista_tile_key key, const vista_facets *facets,
                              double height_step, vista_error *error)
{
    *patch = (vista_patch){vista_tangent_of_tile(key), {key.level, key.x, key.z}};
    vista_vec3_store(patch->draft.origin, patch->frame.origin);
    if (facets->count == 0)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a tile of a globe needs a triangle");
    wrapping w = {patch, vista_plane_tile(key)};
    const bool room = wrap(&w, facets, height_step);
    VISTA_FREE_ARRAY(NULL, w.vertices);
    VISTA_FREE_ARRAY(NULL, w.indices);
    return room ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

void vista_patch_free(vista_patch *patch)
{
    free(patch->positions);
    free(patch->normals);
    vista_release(NULL, patch->indices);
    VISTA_FREE_ARRAY(NULL, patch->parts);
    *patch = (vista_patch){0};
}

void vista_patch_drape(vista_patch *patch, int texture_size)
{
    float *drape = patch->mesh.drape;
    drape[0] = drape[2] = 0.5F / (float)texture_size;
    drape[1] = drape[3] = (1 - 2 * drape[0]) / UINT16_MAX;
}

vista_point vista_patch_texel(const vista_patch *patch, double u, double v)
{
    const vista_mesh *mesh = &patch->mesh;
    return vista_tangent_sea_point(
        &patch->frame, (vista_point){mesh->offset[0] + u * UINT16_MAX * mesh->scale[0],
                                     mesh->offset[2] + v * UINT16_MAX * mesh->scale[2]});
}

bool vista_facets_add_grid(vista_facets *facets, const vista_facet_corner *corners, int across,
                           int down, uint32_t material)
{
    const vista_rect earth = vista_plane_earth();
    bool room = true;
    for (int row = 0; row < down; row++)
        for (int column = 0; column < across; column++) {
            const vista_facet_corner *north = &corners[row * (across + 1) + column];
            const vista_facet_corner *south = north + across + 1;
            if (north->at.z > earth.min.z) /* a pole is a point */
                room &= VISTA_PUSH(NULL, *facets,
                                   (vista_facet){{north[0], south[0], north[1]}, material});
            if (south->at.z < earth.max.z)
                room &= VISTA_PUSH(NULL, *facets,
                                   (vista_facet){{north[1], south[0], south[1]}, material});
        }
    return room;
}
