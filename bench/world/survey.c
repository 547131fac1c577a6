#include "bench/world/survey.h"

#include <stdlib.h>

#include "bench/support/scene.h"
#include "bench/world/peer.h"
#include "src/base/vector.h"
#include "store/archive/archive.h"

enum { PROBES = 1000 }; /* each 1% farther than the last, up to 21 km */
static const double PROBE_RATIO = 1.01;

typedef struct survey {
    VISTA_ARRAY(peer_tile) tiles;
    VISTA_ARRAY(vista_instance) instances;
    vista_bytes manifest_blob;
    vista_manifest manifest;
} survey;

static vista_status note_tile(void *user, const vista_tile_record *tile,
                              const vista_blob_ref *blobs, int depth, bool *descend,
                              vista_error *error)
{
    survey *s = user;
    const peer_tile made = {vista_tile_box(tile), bench_refine_distance(tile->error),
                            tile->blob_count && blobs->kind == VISTA_BLOB_MESH ? blobs->count : 0,
                            depth};
    *descend = true;
    return VISTA_PUSH(NULL, s->tiles, made) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static void note_instance(void *user, const vista_instance *instance)
{
    survey *s = user;
    bench_need(VISTA_PUSH(NULL, s->instances, *instance) ? s : NULL);
}

static void read_instances(vista_scene *scene, survey *s)
{
    vista_lease all;
    const char *const layers[] = {"trees", "objects"};
    const vista_lease_def def = {sizeof def, .radius = 1e6, .layers = layers, .layer_count = 2};
    bench_check(vista_lease_take(scene, &def, &all, &bench_error));
    while (vista_lease_read(scene, all)->phase == VISTA_LEASE_LOADING)
        vista_scene_update(scene, 0);
    vista_instances_within(scene, def.center, def.radius, note_instance, s);
    if (s->instances.count != vista_scene_world(scene)->instance_count)
        exit(command_fail("only %zu instances were read", s->instances.count));
    bench_check(vista_lease_release(scene, all, &bench_error));
}

/* Sets a row of groups before the viewer, and reads off where each of their forms ends. */
static peer_chain probe_chain(vista_scene *scene, const survey *s, uint32_t index, float scale)
{
    const vista_model *model = vista_scene_world(scene)->models[index];
    vista_lod *lod = vista_scene_lod(scene);
    vista_group groups[PROBES];
    peer_chain chain = {0};
    for (int i = 0; i < PROBES; i++) {
        const vista_group_def def = {
            sizeof def, .position = {0, -model->center[1] * scale, -pow(PROBE_RATIO, i)},
            .scale = {scale, scale, scale}, .category = model->category, .model = model->name};
        bench_check(vista_group_add(lod, &def, &groups[i], &bench_error));
    }
    vista_scene_update(scene, 0);
    for (int i = 0, last = -1; i < PROBES; i++) {
        vista_state state = VISTA_STATE_INIT;
        bench_check(vista_group_state(lod, groups[i], &state, &bench_error));
        bench_check(vista_group_remove(lod, groups[i], &bench_error));
        const int form = state.impostor ? VISTA_IMPOSTOR : (int)state.level;
        if (!state.visible)
            continue;
        chain.count += form != last;
        chain.forms[chain.count - 1] = (peer_form){state.distance * sqrt(PROBE_RATIO),
                                                   s->manifest.models[index].meshes[form].count};
        last = form;
    }
    return chain;
}

static void read_terrain(const char *world, survey *s)
{
    vista_archive file;
    bench_check(vista_archive_open_file(&file, world, &bench_error));
    bench_check(vista_archive_manifest(&file, &s->manifest_blob, &s->manifest, &bench_error));
    bench_check(
        vista_archive_walk(&file, &s->manifest.layers[0].roots, note_tile, s, &bench_error));
    vista_archive_close(&file);
}

void build_peer_from(const char *world, const double *eyes, size_t eye_count)
{
    survey s = {0};
    vista_scene *scene = bench_open(world, "{\"paging\": {\"maxBytes\": 4e9}}",
                                    (vista_scene_options){.synchronous = true});
    const vista_world *facts = vista_scene_world(scene);
    peer_chain(*chains)[PEER_SCALES] = bench_need(calloc(facts->model_count, sizeof *chains));
    read_terrain(world, &s);
    read_instances(scene, &s);
    VISTA_EACH (const vista_instance, instance, s.instances) {
        const uint32_t index = peer_scale_index(instance->scale[0]);
        peer_chain *chain = &chains[instance->model][index];
        if (!chain->count)
            *chain = probe_chain(scene, &s, instance->model, (float)peer_scale(index));
    }
    peer_build(&(peer_world){facts, s.tiles.items, s.tiles.count, s.instances.items,
                             s.instances.count, (const peer_chain(*)[PEER_SCALES])chains, eyes,
                             eye_count});
    free(chains);
    vista_bytes_free(&s.manifest_blob);
    VISTA_FREE_ARRAY(NULL, s.tiles);
    VISTA_FREE_ARRAY(NULL, s.instances);
    vista_scene_destroy(scene);
}
