/* Changes as another process sends them, with a checksum that fits: applied, and then toured. */
#include "src/base/hash.h"
#include "src/journal/layout.h"
#include "tests/fuzz/samples.h"

static vista_scene *open_town(void)
{
    vista_scene *scene = tour_scene(0);
    assert_ok(vista_scene_reload(
        scene, sample_world(SAMPLE_TOWN)->path,
        &(vista_scene_options){sizeof(vista_scene_options), .synchronous = true}, &test_error));
    return scene;
}

static void prepare(seed_list *seeds)
{
    const double *middle = sample_world(SAMPLE_TOWN)->middle;
    vista_scene *scene = open_town();
    const vista_world *world = vista_scene_world(scene);
    const vista_instance_def def = {
        sizeof def, world->models[0]->name, {middle[0], middle[1], middle[2]}};
    const void *bytes;
    size_t size;
    uint64_t id;
    assert_ok(vista_edit_add(scene, &def, &id, &test_error));
    assert_ok(vista_edit_move(scene, id, (double[]){middle[0] + 9, middle[1], middle[2]}, NULL,
                              NULL, &test_error));
    assert_ok(vista_edit_raise(scene, middle, 20, -3, &test_error));
    assert_ok(vista_edit_hole(scene, middle, 4, &test_error));
    assert_ok(vista_scene_hide_set(scene, world->sets[0], true, &test_error));
    assert_ok(vista_edits_take(scene, 0, &bytes, &size, &test_error));
    add_seed(seeds, bytes, size);
    vista_scene_destroy(scene);
}

static void read_reason(void *user, const vista_stale_edit *edit)
{
    (void)user;
    touch(edit->reason, strlen(edit->reason));
}

static bool run_changes(vista_bytes input)
{
    const size_t start = offsetof(vista_changes_header, version);
    if (input.size < start)
        return false;
    uint8_t *sealed = malloc(input.size);
    require(sealed);
    const uint64_t hash = vista_hash_bytes(VISTA_FNV_START, input.data + start, input.size - start);
    memcpy(sealed, input.data, input.size);
    memcpy(sealed + offsetof(vista_changes_header, hash), &hash, sizeof hash);
    vista_scene *scene = open_town();
    const bool accepted = vista_edits_apply(scene, sealed, input.size, &test_error) == VISTA_OK;
    if (accepted) {
        tour(scene, sample_world(SAMPLE_TOWN)->middle, TOUR_ROUTES);
        assert_ok(vista_edits_review(scene, NULL, read_reason, NULL, &test_error));
    }
    vista_scene_destroy(scene);
    free(sealed);
    return accepted;
}

const fuzz_target changes_target = {"changes", prepare, run_changes, .rounds = 100};
