/* A tree keeps its silhouette and its colour from each level to the next. */
#include "tests/model/fixtures.h"
#include "tests/model/likeness.h"

static const level_change goal = {.agreement = 0.85, .color = 0.05};

/* Returns the triangles of its last level. */
static uint32_t check_tree(const char *path, uint32_t least_levels)
{
    vista_baked_model *model;
    assert_ok(vista_model_bake(
        &(vista_model_options){path, path, .category = "vegetation", .impostor = VISTA_NO}, &model,
        &test_error));
    require(model->levels.count >= least_levels);
    for (uint32_t level = 1; level < model->levels.count; level++) {
        const level_change found = change_at_switch(model, level);
        const char *figures =
            text_of("%s, level %u: %.3f agrees, the area is %.2f, the colour %+.1f%%", path, level,
                    found.agreement, found.area, 100 * found.color);
        puts(figures);
        if (!(found.agreement >= goal.agreement && fabs(found.color) <= goal.color))
            fail_here(__FILE__, __LINE__, "%s", figures);
    }
    const uint32_t last =
        vista_geometry_triangles(&model->levels.geometry[model->levels.count - 1]);
    vista_baked_model_free(model);
    return last;
}

TEST(the_sample_trees_keep_their_crowns)
{
    /* A forest is mostly last levels, so it must not be triangles that keep the colour. */
    assert_in_range(check_tree(shared_path("data/models/redwood/scene.gltf"), 5), 1, 170);
    check_tree(shared_path("data/models/oak-trees/scene.gltf"), 5);
    check_tree(shared_path("data/models/ez-tree/oak_large.glb"), 5);
    check_tree(shared_path("data/models/kaykit-medieval/tree_single_A.gltf"), 3);
}

TEST(the_islands_trees_keep_their_crowns)
{
    static const char *const names[] = {"spruce", "larch", "oak", "birch", "maple"};
    const char *folder = scratch_path("island");
    assert_int_equal(run("mkdir %s && vistalod-island %s", folder, folder).status, 0);
    for (size_t i = 0; i < VISTA_COUNT_OF(names); i++)
        check_tree(text_of("%s/%s.glb", folder, names[i]), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_sample_trees_keep_their_crowns),
                                       cmocka_unit_test(the_islands_trees_keep_their_crowns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
