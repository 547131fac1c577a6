/* The layers' trees, and the terrain. */
#include <stdio.h>

#include "tests/synth/parts.h"

enum { RELIEF = 60, MAX_CELLS = 128 };
static const double ERROR_PER_METRE = 0.002; /* of a tile's side */

double synth_height(const synth_spec *spec, double x, double z)
{
    return spec->flat ? 0
                      : RELIEF * (0.7 * sin(x / 700) * cos(z / 900) + 0.3 * sin(x / 130 + z / 170));
}

static double side_of(const synth *s, int level)
{
    return ldexp(s->spec.bucket, level);
}

vista_tile_draft synth_draft(const synth *s, synth_tile tile)
{
    const double side = side_of(s, tile.level);
    const int32_t first = (int32_t)(s->spec.shift / side), x = first + tile.x, z = first + tile.z;
    return (vista_tile_draft){tile.level, x, z, {x * side, 0, z * side}, vista_box_empty()};
}

static vista_status put_ground(synth *s, synth_tile tile, vista_tile_draft *draft,
                               vista_blob_ref *ref)
{
    static double heights[(MAX_CELLS + 1) * (MAX_CELLS + 1)];
    const int n = s->spec.cells;
    const double side = side_of(s, tile.level);
    draft->error = (float)(side * ERROR_PER_METRE);
    vista_box_include(&draft->box, vista_vec3_load(draft->origin), 0);
    vista_box_include(&draft->box,
                      vista_add(vista_vec3_load(draft->origin), (vista_vec3){side, 0, side}), 0);
    draft->box.min[1] = s->spec.flat ? -1 : -RELIEF;
    draft->box.max[1] = -draft->box.min[1];
    *ref = s->shared[tile.level];
    if (ref->size)
        return VISTA_OK;
    for (int z = 0; z <= n; z++)
        for (int x = 0; x <= n; x++)
            heights[z * (n + 1) + x] = synth_height(&s->spec, (tile.x + (double)x / n) * side,
                                                    (tile.z + (double)z / n) * side);
    VISTA_TRY(synth_put_patch(
        s, &(synth_patch){n, side, draft->box.min[1], draft->box.max[1], heights, VISTA_NONE},
        ref));
    if (s->spec.flat)
        s->shared[tile.level] = *ref;
    return VISTA_OK;
}

static vista_status add_ground(synth *s, synth_tile tile, const uint32_t *children, uint32_t *index)
{
    vista_tile_draft draft = synth_draft(s, tile);
    vista_blob_ref refs[2];
    size_t count = 0;
    if (!tile.level || tile.level != s->spec.empty_level) {
        VISTA_TRY(put_ground(s, tile, &draft, &refs[count++]));
        if (s->spec.imagery)
            VISTA_TRY(synth_put_texture(s, 32, s->tree.tiles.count, &refs[count++]));
    }
    return vista_tree_add(&s->tree, &draft, refs, count, children, children ? 4 : 0, index,
                          s->error);
}

static vista_status add_data(synth *s, synth_tile tile, uint32_t *index)
{
    vista_tile_draft draft = synth_draft(s, tile);
    const double side = s->spec.bucket, *corner = draft.origin;
    char text[64];
    vista_packed packed;
    vista_blob_ref ref;
    draft.box = (vista_box){{corner[0], 0, corner[2]}, {corner[0] + side, 0, corner[2] + side}};
    snprintf(text, sizeof text, "%d,%d%s", tile.x, tile.z,
             !tile.x && !tile.z && s->spec.edit ? " edited" : "");
    VISTA_TRY(vista_pack_data(text, strlen(text) + 1, &packed, s->error));
    VISTA_TRY(synth_put(s, &packed, &ref));
    return vista_tree_add(&s->tree, &draft, &ref, 1, NULL, 0, index, s->error);
}

static vista_status add_tile(synth *s, vista_layer_role role, synth_tile tile, uint32_t *index)
{
    uint32_t children[4];
    for (int i = 0; tile.level && i < 4; i++)
        VISTA_TRY(add_tile(s, role,
                           (synth_tile){tile.level - 1, 2 * tile.x + i % 2, 2 * tile.z + i / 2},
                           &children[i]));
    if (role == VISTA_ROLE_TERRAIN)
        return add_ground(s, tile, tile.level ? children : NULL, index);
    if (!tile.level)
        return role == VISTA_ROLE_TREES     ? synth_add_trees(s, tile, index)
               : role == VISTA_ROLE_OBJECTS ? synth_add_objects(s, tile, index)
                                            : add_data(s, tile, index);
    vista_tile_draft draft = synth_draft(s, tile);
    draft.error = role == VISTA_ROLE_OBJECTS && s->spec.proxies ? 1 : 0;
    return vista_tree_add(&s->tree, &draft, NULL, 0, children, 4, index, s->error);
}

static vista_status add_layer(synth *s, const char *name, vista_layer_role role)
{
    uint32_t root;
    vista_status status = add_tile(s, role, (synth_tile){s->spec.depth}, &root);
    if (status == VISTA_OK)
        status = vista_writer_add_layer(s->writer, name, role,
                                        role == VISTA_ROLE_DATA ? (float)s->spec.data_range : 0,
                                        &s->tree, s->error);
    vista_tree_free(&s->tree);
    s->tree = (vista_tile_tree){0};
    return status;
}

static vista_status fill(synth *s)
{
    vista_manifest_draft *manifest = vista_writer_manifest(s->writer);
    manifest->world.bucket_size = s->spec.bucket;
    manifest->world.config = vista_manifest_text(manifest, s->spec.config);
    if (s->spec.imagery &&
        !VISTA_PUSH(NULL, manifest->rasters, vista_manifest_text(manifest, "imagery")))
        return VISTA_FAIL_MEMORY(s->error);
    VISTA_TRY(synth_add_models(s));
    if (!s->spec.no_terrain)
        VISTA_TRY(add_layer(s, "terrain", VISTA_ROLE_TERRAIN));
    if (s->spec.trees)
        VISTA_TRY(add_layer(s, "trees", VISTA_ROLE_TREES));
    if (s->spec.houses || s->spec.rocks)
        VISTA_TRY(add_layer(s, "objects", VISTA_ROLE_OBJECTS));
    return s->spec.data_range > 0 ? add_layer(s, "spawns", VISTA_ROLE_DATA) : VISTA_OK;
}

vista_status synth_write(const char *path, const synth_spec *spec, vista_error *error)
{
    synth s = {*spec, .error = error};
    s.spec.bucket = spec->bucket > 0 ? spec->bucket : 256;
    s.spec.cells = spec->cells ? VISTA_MIN(spec->cells, MAX_CELLS) : 8;
    VISTA_TRY(vista_writer_begin(path, &s.writer, error));
    vista_status status = fill(&s);
    if (status == VISTA_OK)
        return vista_writer_finish(s.writer, error);
    vista_writer_abandon(s.writer);
    return status;
}
