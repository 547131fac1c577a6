/* What the GLB files of all tiles have: meshes, materials, and their place on the Earth. */
#include "bake/export/table.h"
#include "bake/export/tileset.h"
#include "bake/model/convert/stored.h"

/* Texels to each metre of a tile's error. Viewers show an error of up to 16 pixels. */
#define TEXELS_IN_ERROR 16

enum { LINEAR = 9729, LINEAR_MIPMAP_LINEAR = 9987 }; /* glTF's filters */

/* The smallest that is sharp enough for as long as the tile is shown. */
static uint32_t choose_size(const vista_texture_chain *chain, float span, double tile_error)
{
    uint32_t size = 0;
    while (span > 0 && size + 1 < VISTA_MAX_TEXTURE_SIZES && chain->sizes[size + 1].size &&
           chain->sizes[size + 1].count * tile_error >= span * TEXELS_IN_ERROR)
        size++;
    return size;
}

static vista_status link_image(vista_tile_content *c, vista_map *map, float span,
                               vista_error *error)
{
    const vista_shared_image *shared;
    const uint32_t size =
        choose_size(&c->set->reader.manifest.textures[map->texture], span, c->node->error);
    VISTA_TRY(vista_tileset_share_image(c->set, c->worker, map->texture, size, &shared, error));
    map->texture = VISTA_NONE;
    if (!*shared->name)
        return VISTA_OK;
    cJSON *image = vista_glb_add(&c->glb, GLTF_IMAGES);
    vista_glb_set_text(&c->glb, image, "uri", shared->name);
    vista_glb_set_text(&c->glb, image, "mimeType", shared->type);
    map->texture = vista_glb_last(&c->glb, GLTF_IMAGES);
    return VISTA_OK;
}

static vista_status add_material(vista_tile_content *c, const vista_export_mesh *mesh,
                                 uint32_t which, uint32_t *index, vista_error *error)
{
    if (which == VISTA_NONE)
        return vista_glb_add_ground_material(&c->glb, &c->worker->archive, c->imagery, index,
                                             error);
    vista_source_material material = vista_stored_material(&c->set->reader.manifest, which);
    float span = 0;
    VISTA_EACH (const vista_part, part, mesh->parts)
        span = part->material == which ? fmaxf(span, part->texture_span) : span;
    for (vista_map *map = material.record.maps; map < material.record.maps + VISTA_MAP_COUNT;
         map++) {
        /* The mips that a viewer makes would wear leaves away. The world's sizes do not. */
        if (material.record.alpha_mode == VISTA_ALPHA_MASK && map == material.record.maps)
            map->min_filter = LINEAR;
        else if (!map->min_filter)
            map->min_filter = LINEAR_MIPMAP_LINEAR;
        if (map->texture != VISTA_NONE)
            VISTA_TRY(link_image(c, map, span, error));
    }
    *index = vista_glb_add_material(&c->glb, &material);
    return VISTA_OK;
}

vista_status vista_content_add_mesh(vista_tile_content *c, const char *name,
                                    const vista_export_mesh *mesh, const vista_streams *streams,
                                    const char *uri, vista_error *error)
{
    vista_glb *glb = &c->glb;
    const uint32_t first = vista_glb_add_streams(glb, streams, uri);
    cJSON *made = vista_glb_add(glb, GLTF_MESHES);
    vista_glb_set_text(glb, made, "name", name);
    VISTA_EACH (const vista_stream_group, group, streams->groups) {
        cJSON *primitive = vista_glb_object(glb, vista_glb_array(glb, made, "primitives"), NULL);
        uint32_t material;
        VISTA_TRY(add_material(c, mesh, group->material, &material, error));
        vista_glb_set_number(glb, primitive, "material", material);
        vista_glb_use_group(glb, primitive, streams, group, first);
        if (group->feature_count)
            vista_glb_set_number(
                glb, vista_glb_use_table(glb, primitive, "EXT_mesh_features", group->feature_count),
                "nullFeatureId", (double)mesh->features.count);
    }
    return VISTA_OK;
}

cJSON *vista_content_add_node(vista_tile_content *c, const vista_affine *within)
{
    /* A viewer turns glTF's Y up into the tileset's Z up. */
    const vista_affine on_earth = vista_affine_join(&c->node->frame, within);
    const vista_affine whole = vista_affine_join(&VISTA_AFFINE_FROM_Z_UP, &on_earth);
    vista_pose pose = {{0, 0, 0, 1}, {1, 1, 1}};
    double scale[3];
    cJSON *node;
    vista_affine_split(&whole, &pose);
    vista_vec3_store(scale, pose.scale);
    vista_glb_add_root(
        &c->glb, vista_glb_add_node(&c->glb, NULL, vista_glb_last(&c->glb, GLTF_MESHES), &node));
    vista_glb_move_node(&c->glb, node, whole.origin);
    vista_glb_set(&c->glb, node, "rotation", cJSON_CreateDoubleArray(pose.rotation, 4));
    vista_glb_set(&c->glb, node, "scale", cJSON_CreateDoubleArray(scale, 3));
    return node;
}

vista_status vista_content_finish(vista_tile_content *c, vista_status status, vista_error *error)
{
    vista_bytes file;
    if (status == VISTA_OK &&
        !(vista_is_point(c->node->box.min) && vista_is_point(c->node->box.max)))
        status = VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%s: it reaches too far round the Earth",
                            c->worker->archive.name);
    if (status != VISTA_OK)
        return vista_glb_abandon(&c->glb), status;
    if (*c->set->copyright)
        vista_glb_set_text(&c->glb, vista_glb_object(&c->glb, c->glb.json, "asset"), "copyright",
                           c->set->copyright);
    VISTA_TRY(vista_glb_finish(&c->glb, &file, error));
    status = vista_tileset_write(c->set, c->node->content, file, error);
    c->set->tiles++;
    vista_bytes_free(&file);
    return status;
}
