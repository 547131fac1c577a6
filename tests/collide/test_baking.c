/* The colliders that the baker makes, and the ground that scatter keeps clear of. */
#include "tests/collide/yard.h"

static vista_collider_record collider_of(const char *file, const char *keys)
{
    const world *w = bake("{'terrain': {'source': 'flat.tif', 'spacing': 10}, 'models': {'it': "
                          "{'source': '%s', 'impostor': false, %s}}}",
                          file, keys);
    return w->manifest.colliders[0];
}

TEST(a_tree_gets_a_capsule_round_its_trunk_and_grass_gets_nothing)
{
    write_yard_files();
    const vista_collider_record trunk = collider_of("oak.obj", "'category': 'vegetation'");
    require(trunk.shape == VISTA_COLLIDER_CAPSULE && !trunk.mesh.size && trunk.error < 1);
    assert_near(trunk.radius, 0.5, 1e-4);
    assert_near(trunk.low[0], 1, 1e-4);
    assert_near(trunk.high[1], 6, 0.51);
    assert_int_equal(collider_of("grass.obj", "'category': 'vegetation'").shape,
                     VISTA_COLLIDER_NONE);
    scratch_file("bush.obj", obj_box(-1, 1, 0, 2, -1, 1));
    assert_int_equal(collider_of("bush.obj", "'category': 'vegetation'").shape,
                     VISTA_COLLIDER_NONE);
}

TEST(the_key_chooses_the_shape_and_its_error_is_measured)
{
    write_yard_files();
    vista_collider_record c = collider_of("ell.obj", "'scale': 1");
    require(c.shape == VISTA_COLLIDER_MESH && c.mesh.count <= 24 && c.error <= 0.051);
    c = collider_of("ell.obj", "'collider': 'box'");
    require(c.shape == VISTA_COLLIDER_BOX && c.mesh.count == 12 && c.high[2] == 10);
    assert_near(c.error, 19, 0.1);
    c = collider_of("ell.obj", "'collider': 'hull'");
    require(c.shape == VISTA_COLLIDER_HULL && c.mesh.count == 16 && c.error > 6 && c.error < 9.6);
    c = collider_of("ell.obj", "'collider': 'capsule'");
    require(c.shape == VISTA_COLLIDER_CAPSULE && c.radius == 10 && c.error > 10);
    assert_int_equal(collider_of("ell.obj", "'collider': 'none'").shape, VISTA_COLLIDER_NONE);
    scratch_file("sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n");
    assert_int_equal(collider_of("sheet.obj", "'collider': 'hull'").shape, VISTA_COLLIDER_MESH);
}

TEST(a_damaged_collider_is_refused)
{
    write_yard_files();
    const vista_collider_record sound = collider_of("ell.obj", "'collider': 'box'");
    vista_collider_record bad[] = {sound, sound, sound, sound, sound, sound};
    bad[0].shape = VISTA_COLLIDER_NONE + 1;
    bad[1].shape = VISTA_COLLIDER_CAPSULE;
    bad[2].mesh.kind = VISTA_BLOB_PAGE;
    bad[3].material = 1;
    bad[4].radius = -1;
    bad[5].high[2] = NAN;
    require(vista_collider_is_sound(&sound, 1));
    for (size_t i = 0; i < VISTA_COUNT_OF(bad); i++)
        require(!vista_collider_is_sound(&bad[i], 1));
}

/* Of the trees beside the middle of a road of 400 by 6 m, which runs along `way`. */
static double nearest_to_road(const char *road, vista_vec3 way)
{
    write_yard_files();
    scratch_file("road.obj", obj_box(-200, 200, 0, 0.1, -3, 3));
    const world *w = bake("{'terrain': {'source': 'flat.tif', 'spacing': 10}, 'models': {'oak': "
                          "{'source': 'oak.obj', 'category': 'vegetation', 'impostor': false}, "
                          "'road': {'source': 'road.obj', 'collider': 'none'}}, %s, "
                          "'scatter': {'model': 'oak', 'perHectare': 200, 'keepClear': 4}}",
                          road);
    double nearest = INFINITY;
    VISTA_EACH (const instance, each, w->instances)
        if (!strcmp(each->model, "oak") && fabs(vista_dot(each->at, way)) < 150)
            nearest = fmin(nearest, fabs(vista_cross(each->at, way).y) - 3);
    return nearest;
}

TEST(scatter_keeps_clear_of_a_road_and_not_of_a_disc_round_it)
{
    scratch_file("road.csv", "x,z,yaw\n0,0,45\n");
    assert_near(nearest_to_road("'scenes': {'source': 'road.obj', 'position': [0, 10, 0]}",
                                (vista_vec3){1, 0, 0}),
                4.25, 0.26);
    assert_near(nearest_to_road("'instances': {'source': 'road.csv', 'model': 'road'}",
                                (vista_vec3){sqrt(0.5), 0, sqrt(0.5)}),
                4.25, 0.26);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_gets_a_capsule_round_its_trunk_and_grass_gets_nothing),
        cmocka_unit_test(the_key_chooses_the_shape_and_its_error_is_measured),
        cmocka_unit_test(a_damaged_collider_is_refused),
        cmocka_unit_test(scatter_keeps_clear_of_a_road_and_not_of_a_disc_round_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
