#include "bake/model/collider.h"

#include <stdlib.h>

#include "bake/model/mesh/hull.h"
#include "bake/model/trunk.h"

/* That of the most area. */
static uint32_t main_material(const vista_geometry *geometry)
{
    uint32_t material = 0;
    double most = -1;
    for (size_t at = 0; at < geometry->indices.count;) {
        const uint32_t own = vista_geometry_corner(geometry, at)->material;
        double area = 0;
        for (const size_t end = vista_geometry_run_end(geometry, at, false); at < end; at += 3)
            area += vista_length(vista_geometry_face(geometry, at));
        if (area > most)
            most = area, material = own;
    }
    return material;
}

/* With their attributes gone, the vertices of a seam or a crease become one. */
static vista_status make_mesh(vista_baked_collider *c, const vista_levels *levels, float radius,
                              vista_error *error)
{
    const uint32_t level = vista_solid_level(levels->errors, levels->count, radius);
    c->record.shape = VISTA_COLLIDER_MESH;
    c->record.error = levels->errors[level];
    VISTA_TRY(vista_geometry_append(&c->triangles, &levels->geometry[level], NULL, error));
    c->triangles.attributes = 0;
    VISTA_EACH (vista_vertex, vertex, c->triangles.vertices) {
        const float *p = vertex->position;
        *vertex = (vista_vertex){{p[0], p[1], p[2]}, .material = vertex->material};
    }
    return vista_geometry_tidy(&c->triangles, error);
}

static vista_status make_box(vista_baked_collider *c, const vista_box *box, uint32_t material,
                             vista_error *error)
{
    static const uint8_t faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    vista_vertex corners[8];
    vista_vec3_narrow(c->record.low, vista_vec3_load(box->min));
    vista_vec3_narrow(c->record.high, vista_vec3_load(box->max));
    for (int i = 0; i < 8; i++) {
        corners[i] = (vista_vertex){.material = material};
        for (int axis = 0; axis < 3; axis++)
            corners[i].position[axis] = (i >> axis & 1 ? c->record.high : c->record.low)[axis];
    }
    for (int i = 0; i < 12; i++) {
        const uint8_t *face = faces[i / 2];
        const vista_vertex triangle[] = {corners[face[0]], corners[face[1 + i % 2]],
                                         corners[face[2 + i % 2]]};
        VISTA_TRY(vista_geometry_add_triangle(&c->triangles, triangle, error));
    }
    return VISTA_OK;
}

static vista_status make_convex(vista_baked_collider *c, const vista_model_facts *facts,
                                const vista_levels *levels, vista_error *error)
{
    const vista_geometry *full = levels->geometry;
    VISTA_TRY(c->record.shape == VISTA_COLLIDER_BOX
                  ? make_box(c, &facts->bounds, main_material(full), error)
                  : vista_geometry_hull(full, main_material(full), &c->triangles, error));
    if (!c->triangles.indices.count) /* a flat model has no hull */
        return make_mesh(c, levels, facts->radius, error);
    VISTA_TRY(vista_geometry_tidy(&c->triangles, error));
    return vista_geometry_distance(full, &c->triangles, &c->record.error, error);
}

/* Upright, and as tall and as wide as the model. */
static void fit_capsule(vista_collider_record *capsule, const vista_model_facts *facts,
                        const vista_geometry *full)
{
    const vista_box *box = &facts->bounds;
    const double radius = fmax(box->max[0] - box->min[0], box->max[2] - box->min[2]) / 2,
                 half = fmax((box->max[1] - box->min[1]) / 2 - radius, 0);
    const vista_vec3 center = vista_vec3_widen(facts->center);
    vista_vec3_narrow(capsule->low, vista_sub(center, (vista_vec3){0, half, 0}));
    vista_vec3_narrow(capsule->high, vista_add(center, (vista_vec3){0, half, 0}));
    capsule->radius = (float)radius;
    capsule->material = main_material(full);
}

/* Rings of an upright capsule, from its lowest point to its highest. */
enum { SIDES = 12, CAP_RINGS = 4, RINGS = 2 * CAP_RINGS };

static vista_vertex on_capsule(const vista_collider_record *capsule, int ring, int side)
{
    const bool is_upper = ring >= CAP_RINGS;
    const double latitude = VISTA_PI / 2 * ((double)(ring - is_upper) / (CAP_RINGS - 1) - 1),
                 longitude = 2 * VISTA_PI * side / SIDES;
    const vista_vec3 out = {cos(latitude) * cos(longitude), sin(latitude),
                            cos(latitude) * sin(longitude)};
    vista_vertex vertex = {0};
    vista_vec3_narrow(vertex.position,
                      vista_add(vista_vec3_widen(is_upper ? capsule->high : capsule->low),
                                vista_times(out, capsule->radius)));
    return vertex;
}

static vista_status measure_capsule(vista_collider_record *capsule, const vista_geometry *solid,
                                    vista_error *error)
{
    vista_geometry skin = {0};
    vista_status status = VISTA_OK;
    for (int i = 0; i < 2 * SIDES * (RINGS - 1) && status == VISTA_OK; i++) {
        const int ring = i / 2 / SIDES, side = i / 2 % SIDES;
        const vista_vertex triangle[] = {on_capsule(capsule, ring, side),
                                         on_capsule(capsule, ring + 1, side + 1),
                                         on_capsule(capsule, ring + i % 2, side + 1 - i % 2)};
        status = vista_geometry_add_triangle(&skin, triangle, error);
    }
    if (status == VISTA_OK)
        status = vista_geometry_distance(solid, &skin, &capsule->error, error);
    vista_geometry_free(&skin);
    return status;
}

vista_status vista_collider_bake(vista_baked_collider *c, unsigned choice,
                                 const vista_model_facts *facts, const vista_levels *levels,
                                 const vista_palette *palette, vista_error *error)
{
    const bool is_plant = !strcmp(facts->category, "vegetation");
    c->record = (vista_collider_record){.shape = choice     ? choice - 1
                                                 : is_plant ? VISTA_COLLIDER_CAPSULE
                                                            : VISTA_COLLIDER_MESH,
                                        .material = VISTA_NONE};
    switch (c->record.shape) {
    case VISTA_COLLIDER_MESH: return make_mesh(c, levels, facts->radius, error);
    case VISTA_COLLIDER_HULL:
    case VISTA_COLLIDER_BOX: return make_convex(c, facts, levels, error);
    case VISTA_COLLIDER_CAPSULE:
        if (is_plant && vista_trunk_find(levels->geometry, palette, &c->record))
            return VISTA_OK;
        if (choice) {
            fit_capsule(&c->record, facts, levels->geometry);
            return measure_capsule(&c->record, levels->geometry, error);
        }
        c->record.shape = VISTA_COLLIDER_NONE;
        return VISTA_OK;
    default: return VISTA_OK;
    }
}

/* The most that a vertex moves as it is stored in 16 bits. */
static float rounding_of(const vista_geometry *geometry)
{
    const vista_box box = vista_geometry_bounds(geometry);
    return (float)(vista_length(vista_sub(vista_vec3_load(box.max), vista_vec3_load(box.min))) /
                   UINT16_MAX);
}

vista_status vista_collider_add(vista_baked_collider *c, const vista_palette *palette,
                                vista_writer *writer, vista_error *error)
{
    if (!c->is_numbered && c->record.material != VISTA_NONE)
        c->record.material = palette->world_indices[c->record.material];
    c->is_numbered = true;
    if (c->triangles.indices.count) {
        VISTA_TRY(vista_palette_pack_mesh(palette, writer, &c->triangles,
                                          (vista_quantizing){.without_normals = true}, &c->stored,
                                          error));
        c->record.mesh = c->stored.ref;
        c->record.error += rounding_of(&c->triangles);
        vista_geometry_free(&c->triangles);
    }
    if (c->stored.frame)
        VISTA_TRY(vista_writer_put(writer, &c->stored, error));
    return VISTA_PUSH(NULL, vista_writer_manifest(writer)->colliders, c->record)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

void vista_baked_collider_free(vista_baked_collider *collider)
{
    vista_geometry_free(&collider->triangles);
    free(collider->stored.frame);
}
