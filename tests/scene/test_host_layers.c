/* Layers that a host writes through the store. */
#include "tests/scene/rig.h"

static const char *fresh_world(void)
{
    const char *path = scratch_path("layered.vista");
    assert_ok(synth_write(path, &(synth_spec){4, .imagery = true, .trees = 5, .textured = true},
                          &test_error));
    return path;
}

static vista_layer_def audio(const char *near_bytes)
{
    static const vista_tile_key keys[] = {{0, 8, 8}, {2, -1, 0}, {-1, 17, 17}};
    static const void *data[] = {NULL, "far", NULL};
    static size_t sizes[] = {0, 4, 0};
    data[0] = near_bytes;
    sizes[0] = strlen(near_bytes) + 1;
    return (vista_layer_def){sizeof(vista_layer_def), "audio 'x'", 300, 3, keys, data, sizes};
}

static uint64_t triangles_drawn(const char *path, const char *near_bytes)
{
    rig r = {0};
    rig_open(&r, path, "");
    rig_settle(&r);
    assert_int_equal(rig_count_nodes(&r, "audio 'x'"), near_bytes ? 2 : 0);
    if (near_bytes)
        assert_string_equal(rig_tile(&r, "audio 'x'", 0, 8, 8)->data, near_bytes);
    const uint64_t triangles = r.failures ? 0 : r.list->triangle_count;
    rig_close(&r);
    return triangles;
}

TEST(a_layer_is_added_replaced_and_removed_and_the_rest_stays)
{
    const char *path = fresh_world();
    const uint64_t triangles = triangles_drawn(path, NULL);
    vista_layer_def def = audio("birds");
    assert_ok(vista_world_put_layer(path, &def, &test_error));
    assert_int_equal(triangles_drawn(path, "birds"), triangles);
    def = audio("wind");
    assert_ok(vista_world_put_layer(path, &def, &test_error));
    assert_int_equal(triangles_drawn(path, "wind"), triangles);
    def.tile_count = 0;
    assert_ok(vista_world_put_layer(path, &def, &test_error));
    assert_int_equal(triangles_drawn(path, NULL), triangles);
}

TEST(a_bad_layer_is_refused_and_the_world_is_untouched)
{
    const char *path = fresh_world();
    assert_int_equal(run("cp %s %s.before", path, path).status, 0);
    vista_layer_def def = audio("birds");
    def.name = "terrain";
    assert_fails(vista_world_put_layer(path, &def, &test_error), "kept for the baker's own");
    def = audio("birds");
    def.keys = (vista_tile_key[]){{0, 1, 2}, {0, 0, 0}, {0, 1, 2}};
    assert_fails(vista_world_put_layer(path, &def, &test_error), "tile 0/1/2: it is given twice");
    def.keys = (vista_tile_key[]){{0, 1, 2}, {0, 0, 0}, {INT32_MIN, 1, 2}};
    assert_fails(vista_world_put_layer(path, &def, &test_error), "its level must be within 20");
    def = audio("birds");
    assert_fails(vista_world_put_layer(scratch_path("none.vista"), &def, &test_error),
                 "none.vista");
    assert_int_equal(run("cmp %s %s.before", path, path).status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layer_is_added_replaced_and_removed_and_the_rest_stays),
        cmocka_unit_test(a_bad_layer_is_refused_and_the_world_is_untouched)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
