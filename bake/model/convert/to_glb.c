/* A model in another format, as glTF. */
#include <stdlib.h>

#include "bake/model/convert/convert.h"
#include "bake/model/gltf/glb.h"

static bool is_used(const vista_source_model *source, size_t image)
{
    VISTA_EACH (const vista_source_material, material, source->materials)
        for (int kind = 0; kind < VISTA_MAP_COUNT; kind++)
            if (material->record.maps[kind].texture == image)
                return true;
    return false;
}

static void add_materials(vista_glb *glb, const vista_source_model *source, bool has_uvs)
{
    uint32_t *images = calloc(source->images.count + 1, sizeof *images);
    glb->failed |= !images;
    for (size_t i = 0; images && i < source->images.count; i++)
        images[i] = has_uvs && is_used(source, i)
                        ? vista_glb_add_image(glb, source->images.items[i].file)
                        : VISTA_NONE;
    for (size_t i = 0; images && i < source->materials.count; i++) {
        vista_source_material material = source->materials.items[i];
        for (vista_map *map = material.record.maps; map < material.record.maps + VISTA_MAP_COUNT;
             map++)
            map->texture = map->texture == VISTA_NONE ? VISTA_NONE : images[map->texture];
        vista_glb_add_material(glb, &material);
    }
    free(images);
}

vista_status vista_source_to_glb(const vista_source_model *source, vista_bytes *file,
                                 vista_error *error)
{
    vista_geometry whole = {0};
    vista_vec3 anchor = vista_placement_anchor(source, source->placements.items);
    vista_affine near = vista_affine_translation(vista_times(anchor, -1));
    vista_status status = vista_source_merge(source, source->placements.items,
                                             source->placements.count, 0, &near, &whole, error);
    if (status == VISTA_OK)
        status = vista_geometry_tidy(&whole, error);
    if (status == VISTA_OK) {
        vista_glb glb;
        vista_glb_begin(&glb, NULL);
        add_materials(&glb, source, whole.attributes & VISTA_HAS_UV0);
        uint32_t mesh = vista_glb_add_mesh(&glb, source->name, &whole, glb.counts[GLTF_MATERIALS]);
        cJSON *node;
        vista_glb_add_root(&glb, vista_glb_add_node(&glb, source->name, mesh, &node));
        vista_glb_move_node(&glb, node, anchor);
        status = vista_glb_finish(&glb, file, error);
    }
    vista_geometry_free(&whole);
    return status;
}
