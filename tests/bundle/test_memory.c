/* What the store holds beside the pager. */
#include <vistalod/vistalod.h>

#include "tests/support/support.h"
#include "tests/synth/synth.h"

static _Atomic size_t live_bytes;
static const char *world, *bundle;

static void *allocate(void *user, size_t size)
{
    (void)user;
    size_t *block = malloc(size + 16);
    if (!block)
        return NULL;
    live_bytes += *block = size;
    return (char *)block + 16;
}

static void release(void *user, void *given)
{
    (void)user;
    size_t *block = (size_t *)((char *)given - 16);
    live_bytes -= *block;
    free(block);
}

static vista_scene *open_scene(const char *place)
{
    static const vista_allocator counting = {sizeof counting, NULL, allocate, release};
    const vista_scene_options options = {sizeof options, &counting, .synchronous = true};
    vista_scene *scene = vista_scene_open(place, &options, &test_error);
    require(scene);
    assert_ok(vista_scene_set(scene, "paging.maxBytes", VISTA_NUMBER(2e6), &test_error));
    assert_ok(vista_scene_set(scene, "ranges.roughDelta", VISTA_NUMBER(0), &test_error));
    assert_ok(vista_scene_set(scene, "ranges.bareDelta", VISTA_NUMBER(0), &test_error));
    return scene;
}

static vista_paging_stats look_from(vista_scene *scene, double x, double z)
{
    static double time;
    vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
    assert_ok(vista_view_set(scene, 0, &(vista_view){sizeof(vista_view), .position = {x, 20, z}},
                             &test_error));
    do
        require(!vista_scene_update(scene, time += 1)->failure_count);
    while (vista_view_progress(scene, 0) < 1);
    vista_paging_read_stats(scene, &stats);
    return stats;
}

/* What is allocated and not counted, after a visit to every part of the world. */
static double uncounted_after_a_tour(const char *place)
{
    vista_scene *scene = open_scene(place);
    vista_paging_stats stats;
    for (int row = 0; row < 16; row++)
        for (int column = 0; column < 16; column++)
            stats = look_from(scene, 1024 + 2048 * column, 1024 + 2048 * row);
    const double uncounted = (double)live_bytes - (double)stats.bytes;
    require(stats.evictions > 0 && stats.failed_loads == 0);
    vista_scene_destroy(scene);
    assert_int_equal(live_bytes, 0);
    return uncounted;
}

TEST(a_bundles_locations_are_counted_and_go_with_their_pages)
{
    const double of_file = uncounted_after_a_tour(world),
                 of_bundle = uncounted_after_a_tour(bundle);
    require(of_bundle < of_file + 100e3); /* all the locations would take 1.5 MB */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bundles_locations_are_counted_and_go_with_their_pages)};
    assert_ok(
        synth_write(world = scratch_path("w.vista"), &(synth_spec){7, .cells = 2}, &test_error));
    run_json("vistalod bundle %s -o %s --json", world, bundle = scratch_path("site"));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
