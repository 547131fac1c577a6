/* The surface of lakes and rivers. Over a leaf it has the very triangles of the bed, so it meets
 * the shore exactly, and its vertices know how deep it is. */
#include <meshoptimizer.h>
#include <stdlib.h>

#include "bake/model/mesh/quantize.h"
#include "bake/model/source/source.h"
#include "bake/paint/sheet.h"
#include "pixels/image.h"

#define CLEAR_DEPTH 0.5 /* metres of water that hide two thirds of the bed */

static vista_water_vertex vertex_over(const vista_nearest_work *water, vista_vec3 bed)
{
    const uint32_t color = water->work->color;
    const double opacity = -expm1(-fmax(water->height - bed.y, 0) / CLEAR_DEPTH);
    return (vista_water_vertex){{(float)bed.x, (float)water->height, (float)bed.z},
                                {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                                 vista_unit_byte((float)opacity)}};
}

/* Merges equal vertices, and drops unused ones. */
static bool weld(vista_water_mesh *w)
{
    uint32_t *remap = malloc(w->vertices.count * sizeof *remap + 1);
    if (!remap)
        return false;
    const size_t kept =
        meshopt_generateVertexRemap(remap, w->indices.items, w->indices.count, w->vertices.items,
                                    w->vertices.count, sizeof *w->vertices.items);
    meshopt_remapIndexBuffer(w->indices.items, w->indices.items, w->indices.count, remap);
    meshopt_remapVertexBuffer(w->vertices.items, w->vertices.items, w->vertices.count,
                              sizeof *w->vertices.items, remap);
    w->vertices.count = kept;
    free(remap);
    return true;
}

static bool add_vertex(vista_water_mesh *w, vista_water_vertex vertex)
{
    return VISTA_PUSH(NULL, w->indices, (uint32_t)w->vertices.count) &&
           VISTA_PUSH(NULL, w->vertices, vertex);
}

bool vista_water_of_leaf(const vista_earthworks *works, const vista_easel *easel,
                         vista_water_mesh *w)
{
    const vista_mesh *ground = easel->mesh;
    const vista_point corner = easel->square.min;
    for (size_t at = 0; at < ground->surface_index_count; at += 3) {
        vista_vec3 p[3];
        for (size_t i = 0; i < 3; i++)
            p[i] = vista_easel_vertex(easel, vista_mesh_index(ground, at + i));
        const vista_works_near middle =
            vista_earthworks_near(works, (vista_point){corner.x + (p[0].x + p[1].x + p[2].x) / 3,
                                                       corner.z + (p[0].z + p[1].z + p[2].z) / 3});
        const bool is_wet =
            middle.water.distance < 0 && middle.road.distance >= 0 && !middle.water.work->is_sea;
        for (int i = 0; i < 3 && is_wet; i++) {
            const vista_nearest_work there =
                vista_earthworks_near(works, (vista_point){corner.x + p[i].x, corner.z + p[i].z})
                    .water;
            if (!add_vertex(w, vertex_over(there.work ? &there : &middle.water, p[i])))
                return false;
        }
    }
    return !w->indices.count || weld(w);
}

/* From afar the bed is too coarse to be seen through it. */
bool vista_water_join(vista_water_mesh *w, const vista_water_mesh *child, vista_point shift)
{
    VISTA_EACH (const uint32_t, index, child->indices) {
        vista_water_vertex vertex = child->vertices.items[*index];
        vertex.position[0] += (float)shift.x;
        vertex.position[2] += (float)shift.z;
        vertex.color[3] = UINT8_MAX;
        if (!add_vertex(w, vertex))
            return false;
    }
    return true;
}

/* It goes by places in the tile's frame, so that a large lake keeps the Earth's curve. */
bool vista_water_simplify(vista_water_mesh *w, const vista_easel *easel, float error)
{
    if (!w->indices.count)
        return true;
    if (!weld(w))
        return false;
    float(*places)[3] = malloc(w->vertices.count * sizeof *places);
    if (!places)
        return false;
    for (size_t i = 0; i < w->vertices.count; i++)
        vista_vec3_narrow(
            places[i], vista_easel_enter(easel, vista_vec3_widen(w->vertices.items[i].position)));
    const float extent = meshopt_simplifyScale(*places, w->vertices.count, sizeof *places);
    w->indices.count =
        meshopt_simplify(w->indices.items, w->indices.items, w->indices.count, *places,
                         w->vertices.count, sizeof *places, 0, error / extent, 0, NULL);
    free(places);
    return !w->indices.count || weld(w);
}

static vista_status to_geometry(const vista_water_mesh *w, const vista_easel *easel,
                                vista_geometry *geometry, vista_error *error)
{
    VISTA_TRY(vista_geometry_grow(geometry, w->vertices.count, w->indices.count, error));
    VISTA_EACH (const vista_water_vertex, own, w->vertices) {
        vista_vertex vertex = {.normal = {0, 1, 0}, .color[3] = (float)own->color[3] / UINT8_MAX};
        vista_vec3_narrow(vertex.position,
                          vista_easel_enter(easel, vista_vec3_widen(own->position)));
        for (int k = 0; k < 3; k++)
            vertex.color[k] = vista_srgb_decode(own->color[k]);
        geometry->vertices.items[geometry->vertices.count++] = vertex;
    }
    VISTA_EACH (const uint32_t, index, w->indices)
        geometry->indices.items[geometry->indices.count++] = *index;
    return vista_geometry_tidy(geometry, error);
}

vista_status vista_water_pack(const vista_water_mesh *w, const vista_easel *easel,
                              const vista_manifest_draft *manifest, uint32_t material,
                              vista_tile_draft *draft, vista_packed *packed, vista_error *error)
{
    vista_geometry geometry = {.attributes = VISTA_HAS_COLORS};
    vista_status status = to_geometry(w, easel, &geometry, error);
    if (status == VISTA_OK)
        status = vista_geometry_pack(
            &geometry, &(vista_quantizing){manifest->materials.items, &material}, packed, error);
    const vista_box bounds = vista_geometry_bounds(&geometry);
    draft->box = vista_tangent_box(&easel->frame, &bounds);
    vista_geometry_free(&geometry);
    return status;
}

void vista_water_free(vista_water_mesh *w)
{
    VISTA_FREE_ARRAY(NULL, w->vertices);
    VISTA_FREE_ARRAY(NULL, w->indices);
}

bool vista_list_water_material(vista_manifest_draft *manifest, uint32_t *material)
{
    vista_material_record record = vista_default_material().record;
    record.name = vista_manifest_text(manifest, VISTA_WATER_LAYER);
    record.metallic = 0;
    record.roughness = 0.15F;
    record.alpha_mode = VISTA_ALPHA_BLEND;
    *material = (uint32_t)manifest->materials.count;
    return VISTA_PUSH(NULL, manifest->materials, record) &&
           vista_manifest_shade(manifest, *material, (vista_shading_record){VISTA_SHADING_WATER});
}
