#include "bake/model/import/polygons.h"

#include "bake/base/outline.h"
#include "pixels/image.h"

typedef struct builder {
    const vista_vec3 *points;
    vista_vec3 origin;
    vista_geometry *out;
    uint32_t *latest;              /* by point: 1 + its last vertex, or 0 */
    VISTA_ARRAY(uint32_t) earlier; /* by vertex: the same for the one before it at its point */
    VISTA_ARRAY(vista_corner) ring;
    vista_roof_indices triangles;
} builder;

vista_vec3 vista_polygon_vector(const vista_vec3 *points, const vista_polygon_corner *corners,
                                uint32_t count)
{
    vista_vec3 sum = {0, 0, 0};
    for (uint32_t k = 2; k < count; k++) {
        vista_vec3 first = points[corners->point];
        sum = vista_add(sum, vista_cross(vista_sub(points[corners[k - 1].point], first),
                                         vista_sub(points[corners[k].point], first)));
    }
    return sum;
}

static vista_vertex vertex_of(const builder *b, const vista_polygon_corner *corner,
                              uint32_t material)
{
    vista_vertex v = {.material = material, .color[3] = (float)corner->color[3] / UINT8_MAX};
    vista_vec3_narrow(v.position, vista_sub(b->points[corner->point], b->origin));
    memcpy(v.normal, corner->normal, sizeof v.normal);
    v.uvs[0][0] = isfinite(corner->uv[0]) ? corner->uv[0] : 0;
    v.uvs[0][1] = isfinite(corner->uv[1]) ? 1 - corner->uv[1] : 0;
    for (int k = 0; k < 3; k++)
        v.color[k] = vista_srgb_decode(corner->color[k]);
    return v;
}

static bool are_equal(const void *vertex, const void *other)
{
    return memcmp(vertex, other, sizeof(vista_vertex)) == 0;
}

/* Shares a recent vertex that is equal, which keeps a scan small until it is tidied. */
static vista_status add_corner(builder *b, const vista_polygon_corner *corner, uint32_t material,
                               vista_error *error)
{
    enum { MOST_TRIES = 8 };
    vista_geometry *out = b->out;
    vista_vertex v = vertex_of(b, corner, material);
    uint32_t *latest = &b->latest[corner->point], found = *latest;
    for (int tries = 1; found && !are_equal(&out->vertices.items[found - 1], &v); tries++)
        found = tries < MOST_TRIES && b->earlier.items ? b->earlier.items[found - 1] : 0;
    VISTA_TRY(vista_geometry_grow(out, !found, 1, error));
    if (!found) {
        if (!VISTA_PUSH(NULL, b->earlier, *latest))
            return VISTA_FAIL_MEMORY(error);
        out->vertices.items[out->vertices.count++] = v;
        found = *latest = (uint32_t)out->vertices.count;
    }
    out->indices.items[out->indices.count++] = found - 1;
    return VISTA_OK;
}

/* Whether a fan from the first corner stays inside. */
static bool suits_fan(const builder *b, const vista_polygon_corner *c, uint32_t count,
                      vista_vec3 front)
{
    for (uint32_t k = 2; k < count; k++) {
        const vista_polygon_corner blade[3] = {c[0], c[k - 1], c[k]};
        if (vista_dot(vista_polygon_vector(b->points, blade, 3), front) < 0)
            return false;
    }
    return true;
}

/* Projects the polygon onto its plane, and triangulates it by clipping ears. */
static bool cover(builder *b, const vista_polygon_corner *c, uint32_t count, vista_vec3 front)
{
    vista_vec3 aside = fabs(front.x) < 0.7 ? (vista_vec3){1, 0, 0} : (vista_vec3){0, 1, 0};
    vista_vec3 x = vista_normalize(vista_cross(aside, front)), z = vista_cross(front, x);
    b->ring.count = b->triangles.count = 0;
    for (uint32_t k = 0; k < count; k++) {
        vista_vec3 p = vista_sub(b->points[c[k].point], b->points[c->point]);
        vista_corner flat = {{vista_dot(p, x), vista_dot(p, z)}, (k + 1) % count};
        if (!VISTA_PUSH(NULL, b->ring, flat))
            return false;
    }
    return vista_outline_cover(b->ring.items, 0, count, &b->triangles);
}

static vista_status add_face(builder *b, const vista_polygon *face, const vista_polygon_corner *c,
                             vista_error *error)
{
    vista_vec3 front = {0, 0, 0};
    if (face->count > 3)
        front = vista_normalize(vista_polygon_vector(b->points, c, face->count));
    if (face->count <= 3 || suits_fan(b, c, face->count, front)) {
        for (uint32_t k = 2; k < face->count; k++)
            for (uint32_t i = 0; i < 3; i++)
                VISTA_TRY(add_corner(b, &c[i ? k - 2 + i : 0], face->material, error));
        return VISTA_OK;
    }
    if (face->count > VISTA_OUTLINE_CORNERS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "a concave face has more than %d corners",
                          VISTA_OUTLINE_CORNERS);
    if (!cover(b, c, face->count, front))
        return VISTA_FAIL_MEMORY(error);
    VISTA_EACH (const uint16_t, index, b->triangles)
        VISTA_TRY(add_corner(b, &c[*index], face->material, error));
    return VISTA_OK;
}

/* Copies out the points that are used, as an OBJ file's objects share one list. */
static vista_vec3 *gather(const vista_vec3 *points, vista_polygons *polygons, size_t *count,
                          vista_arena *arena)
{
    uint32_t low = UINT32_MAX, high = 0, *numbers;
    vista_vec3 *used;
    VISTA_EACH (const vista_polygon_corner, corner, polygons->corners)
        low = VISTA_MIN(low, corner->point), high = VISTA_MAX(high, corner->point + 1);
    if (!VISTA_TAKE(arena, numbers, high - low) ||
        !VISTA_TAKE(arena, used, VISTA_MIN(high - low, polygons->corners.count)))
        return NULL;
    VISTA_EACH (vista_polygon_corner, corner, polygons->corners) {
        uint32_t *number = &numbers[corner->point - low];
        if (!*number)
            used[*count] = points[corner->point], *number = (uint32_t)++ * count;
        corner->point = *number - 1;
    }
    return used;
}

static vista_status build(builder *b, vista_polygons *polygons, vista_arena *arena,
                          vista_error *error)
{
    size_t count = 0;
    b->points = gather(b->points, polygons, &count, arena);
    if (!b->points || !VISTA_TAKE(arena, b->latest, count) ||
        !vista_polygons_shade(polygons, b->points, count))
        return VISTA_FAIL_MEMORY(error);
    b->origin = vista_anchor_near(b->points[0]);
    b->out->attributes = polygons->attributes;
    const vista_polygon_corner *corners = polygons->corners.items;
    VISTA_EACH (const vista_polygon, face, polygons->faces) {
        VISTA_TRY(add_face(b, face, corners, error));
        corners += face->count;
    }
    return VISTA_OK;
}

vista_status vista_polygons_place(vista_source_model *source, const vista_branch *branch,
                                  const char *name, const vista_vec3 *points,
                                  vista_polygons *polygons, vista_error *error)
{
    if (!polygons->corners.count)
        return VISTA_OK;
    uint32_t index = (uint32_t)source->meshes.count;
    vista_source_mesh mesh = {.name = vista_import_name(source, name)};
    if (!mesh.name || !VISTA_PUSH(NULL, source->meshes, mesh))
        return VISTA_FAIL_MEMORY(error);
    builder b = {points, .out = &source->meshes.items[index].geometry};
    vista_arena arena = {0};
    vista_status status = build(&b, polygons, &arena, error);
    vista_arena_free(&arena);
    VISTA_FREE_ARRAY(NULL, b.earlier);
    VISTA_FREE_ARRAY(NULL, b.ring);
    VISTA_FREE_ARRAY(NULL, b.triangles);
    VISTA_TRY(status);
    return vista_branch_place(source, branch, index, b.origin, error);
}

bool vista_polygons_extend_strip(vista_polygons *polygons, vista_polygon face,
                                 vista_polygon_corner last[2], uint32_t at,
                                 vista_polygon_corner corner)
{
    face.count = 3;
    bool room = at < 2 || (VISTA_PUSH(NULL, polygons->faces, face) &&
                           VISTA_PUSH(NULL, polygons->corners, last[0]) &&
                           VISTA_PUSH(NULL, polygons->corners, last[1]) &&
                           VISTA_PUSH(NULL, polygons->corners, corner));
    last[at % 2] = corner;
    return room;
}

void vista_polygons_free(vista_polygons *polygons)
{
    VISTA_FREE_ARRAY(NULL, polygons->faces);
    VISTA_FREE_ARRAY(NULL, polygons->corners);
    polygons->attributes = 0;
}
