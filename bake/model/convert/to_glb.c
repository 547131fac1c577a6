/* A model in another format, as glTF. */
#include <stdlib.h>

#include "bake/model/convert/convert.h"
#include "bake/model/gltf/glb.h"
#include "bake/model/palette.h"

/* VISTA_NONE if it cannot be read. */
static uint32_t add_image(vista_glb *glb, vista_bytes file)
{
    vista_image image;
    if (!file.size || vista_texture_decode(file, &image, NULL) != VISTA_OK)
        return VISTA_NONE;
    if (!memcmp(file.data, "\x89P", 2) || !memcmp(file.data, "\xff\xd8", 2))
        vista_glb_fill_image(glb, vista_glb_add(glb, GLTF_IMAGES), file);
    else
        vista_glb_add_pixels(glb, &image, false);
    free(image.pixels);
    return vista_glb_last(glb, GLTF_IMAGES);
}

static void add_materials(vista_glb *glb, const vista_source *source, bool has_uvs)
{
    uint32_t *images = calloc(source->images.count + 1, sizeof *images);
    glb->failed |= !images;
    for (size_t i = 0; images && i < source->images.count; i++)
        images[i] = has_uvs ? add_image(glb, source->images.items[i].file) : VISTA_NONE;
    for (size_t i = 0; images && i < source->materials.count; i++) {
        vista_source_material material = source->materials.items[i];
        for (vista_map *map = material.record.maps; map < material.record.maps + VISTA_MAP_COUNT;
             map++)
            map->texture = map->texture == VISTA_NONE ? VISTA_NONE : images[map->texture];
        vista_glb_add_material(glb, &material);
    }
    free(images);
}

vista_status vista_source_to_glb(const vista_source *source, vista_bytes *file, vista_error *error)
{
    vista_geometry whole = {0};
    vista_status status = vista_source_merge(source, source->placements.items,
                                             source->placements.count, 0, NULL, &whole, error);
    if (status == VISTA_OK)
        status = vista_geometry_tidy(&whole, error);
    if (status == VISTA_OK) {
        vista_glb glb;
        vista_glb_begin(&glb, NULL);
        add_materials(&glb, source, whole.attributes & VISTA_HAS_UV0);
        uint32_t mesh = vista_glb_add_mesh(&glb, source->name, &whole, glb.counts[GLTF_MATERIALS]);
        vista_glb_add_root(&glb, vista_glb_add_node(&glb, source->name, mesh, NULL));
        status = vista_glb_finish(&glb, file, error);
    }
    vista_geometry_free(&whole);
    return status;
}
