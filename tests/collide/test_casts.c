/* What a game does with rays and sweeps, on flat ground at 10 m with one L of walls. */
#include <unistd.h>

#include "tests/collide/yard.h"

static const vista_vec3 NORTH = {0, 0, -1}, IN_YARD = {0, 11.6, 0}, OUTSIDE = {0, 11.6, 30};

static uint64_t wall; /* its id */

static const char *walls(void)
{
    write_yard_files();
    scratch_file("ell.csv", "x,z\n0,0\n");
    const world *w =
        bake("{'terrain': {'source': 'flat.tif', 'spacing': 10}, 'models': {"
             "'ell': {'source': 'ell.obj', 'category': 'structures', 'tags': ['brick']},"
             "'hut': {'source': 'ell.obj', 'scale': 0.5}},"
             "'instances': {'source': 'ell.csv', 'model': 'ell'}}");
    wall = w->instances.items->id;
    return scratch_path("world.vista");
}

static void open_walls(yard *y)
{
    yard_open(y, walls(), NULL, VISTA_SIMD_BEST);
    assert_int_equal(yard_hold(y, 200), VISTA_LEASE_READY);
}

static void assert_hit(vista_hit hit, vista_hit_kind kind, double distance)
{
    require(hit.kind == kind && hit.exact && hit.error < 0.05);
    assert_near(hit.distance, distance, 0.002);
}

TEST(a_ray_meets_the_wall_from_inside_its_box_and_from_outside)
{
    yard y;
    open_walls(&y);
    const vista_hit hit = yard_ray(&y, IN_YARD, NORTH, NULL);
    assert_hit(hit, VISTA_HIT_INSTANCE, 9);
    require(hit.id == wall && hit.model == 0 && hit.material == 0 && hit.normal[2] > 0.999);
    assert_hit(yard_ray(&y, OUTSIDE, NORTH, NULL), VISTA_HIT_INSTANCE, 39);
    assert_hit(yard_ray(&y, (vista_vec3){0, 12, -9.5}, NORTH, NULL), VISTA_HIT_INSTANCE, 0.5);
    assert_int_equal(vista_paging_layer_bytes(y.scene, "models"), 0);
    yard_close(&y);
}

static void look_and_release(yard *y)
{
    const vista_view view = {sizeof view, .position = {0, 11.6, 30}};
    assert_ok(vista_view_set(y->scene, 0, &view, &test_error));
    do {
        const vista_frame *frame = yard_step(y);
        for (uint32_t i = 0; i < frame->loaded_count; i++)
            vista_node_release_data(y->scene, frame->loaded[i]);
    } while (vista_view_progress(y->scene, 0) < 1);
}

TEST(a_viewer_needs_no_lease_and_no_meshes)
{
    yard y;
    yard_open(&y, walls(), NULL, VISTA_SIMD_BEST);
    look_and_release(&y);
    assert_hit(yard_ray(&y, OUTSIDE, NORTH, NULL), VISTA_HIT_INSTANCE, 39);
    yard_close(&y);
}

TEST(without_its_collider_a_hit_says_how_wrong_it_may_be)
{
    yard y;
    yard_open(&y, walls(), "paging.colliderRange=0", VISTA_SIMD_BEST);
    look_and_release(&y);
    const vista_hit hit = yard_ray(&y, OUTSIDE, NORTH, NULL);
    require(hit.id == wall && !hit.exact && fabs(hit.distance - 39) <= hit.error);
    require(!yard_ray(&y, IN_YARD, NORTH, NULL).exact);
    require(!vista_collider_read(y.scene, 0, &(vista_collider){sizeof(vista_collider)}));
    yard_close(&y);
}

TEST(tags_and_ids_filter_what_is_met)
{
    yard y;
    open_walls(&y);
    const char *const tags[] = {"brick", "structures", "ell", "terrain", NULL};
    const vista_vec3 down = {0, -0.1, -1};
    for (int i = 0; i < 4; i++) {
        const vista_filter only = {sizeof only, 1, 0, tags + i},
                           without = {sizeof only, 0, 1, NULL, tags + i};
        assert_int_equal(yard_ray(&y, IN_YARD, down, &only).id == wall, i < 3);
        assert_int_equal(yard_ray(&y, IN_YARD, down, &without).id == wall, i == 3);
    }
    vista_filter filter = {sizeof filter, .skip_id = wall};
    assert_int_equal(yard_ray(&y, IN_YARD, down, &filter).kind, VISTA_HIT_GROUND);
    filter = (vista_filter){sizeof filter, 5, 0, tags};
    assert_contains(yard_ray(&y, IN_YARD, down, &filter).refusal, "NULL");
    yard_close(&y);
}

TEST(a_group_is_solid_where_it_stands_now)
{
    yard y;
    vista_filter self = VISTA_FILTER_INIT;
    open_walls(&y);
    const vista_group_def hut = {sizeof hut, .position = {0, 10, 20}, .model = "hut",
                                 .rotation = {0, 1, 0, 0}, .scale = {1, 1, -1.5F}};
    assert_ok(vista_group_add(vista_scene_lod(y.scene), &hut, &self.skip_group, &test_error));
    require(!yard_ray(&y, OUTSIDE, NORTH, NULL).exact);
    yard_step(&y), yard_step(&y);
    const vista_hit hit = yard_ray(&y, OUTSIDE, NORTH, NULL);
    assert_hit(hit, VISTA_HIT_GROUP, 10 + 4.5 * 1.5);
    assert_memory_equal(&hit.group, &self.skip_group, sizeof hit.group);
    assert_hit(yard_ray(&y, OUTSIDE, NORTH, &self), VISTA_HIT_INSTANCE, 39);
    assert_ok(vista_group_move(vista_scene_lod(y.scene), hit.group, (double[]){0, 10, 21}, NULL));
    assert_hit(yard_ray(&y, OUTSIDE, NORTH, NULL), VISTA_HIT_GROUP, 9 + 4.5 * 1.5);
    yard_close(&y);
}

/* The loop of docs/collision.md. */
static vista_vec3 slide(const yard *y, vista_vec3 at, vista_vec3 move)
{
    for (int i = 0; i < 4 && vista_length(move) > 1e-9; i++) {
        const vista_sweep walker = {
            sizeof walker, {at.x, at.y, at.z}, {move.x, move.y, move.z}, vista_length(move),
            0.4,           {0, 0.5, 0}};
        vista_hit hit = VISTA_HIT_INIT;
        if (!vista_sweep_cast(y->scene, &walker, &hit))
            return vista_add(at, move);
        const vista_vec3 normal = vista_vec3_widen(hit.normal),
                         done = vista_times(move, hit.distance / walker.max_distance);
        at = vista_add(vista_add(at, done), vista_times(normal, hit.depth));
        move = vista_sub(move, done);
        move = vista_sub(move, vista_times(normal, vista_dot(move, normal)));
    }
    return at;
}

TEST(a_walker_slides_along_ground_and_walls_into_the_corner)
{
    yard y;
    open_walls(&y);
    vista_vec3 at = {5, 10.7, 0}; /* sunk by 0.2 m */
    for (int step = 0; step < 300; step++) {
        const double x = at.x;
        at = slide(&y, at, (vista_vec3){-0.05, -0.1, -0.1});
        assert_near(at.y, 10.9, 0.002);
        assert_near(at.x, fmax(x - 0.05, -8.6), 0.002);
    }
    assert_near(at.z, -8.6, 0.002);
    assert_near(slide(&y, (vista_vec3){20, 10.89, 20}, (vista_vec3){250, 0, 110}).x, 270, 1e-9);
    yard_close(&y);
}

TEST(arrays_give_a_hit_for_each_and_nonsense_is_refused)
{
    yard y;
    open_walls(&y);
    vista_hit hits[3] = {VISTA_HIT_INIT};
    const vista_ray rays[] = {{sizeof *rays, {0, 12, 0}, {0, 0, -1}},
                              {sizeof *rays, {0, 12, 0}},
                              {sizeof *rays, {0, 12, 0}, {0, -1, 0}}};
    assert_int_equal(vista_rays_cast(y.scene, rays, 3, hits), 2);
    require(hits[0].id == wall && hits[1].refusal && hits[2].kind == VISTA_HIT_GROUND);
    const vista_sweep sweeps[] = {{sizeof *sweeps, {0, 12, 0}, {0, 0, -1}, .radius = NAN},
                                  {sizeof *sweeps, {0, 12, 0}, {0, 0, -1}, .radius = 1},
                                  {sizeof *sweeps, {0, 10.1, -8.5}, {0, 1, 1}, .radius = 1}};
    assert_int_equal(vista_sweeps_cast(y.scene, sweeps, 3, hits), 1);
    assert_contains(hits[0].refusal, "radius");
    assert_hit(hits[1], VISTA_HIT_INSTANCE, 8);
    assert_int_equal(vista_overlap(y.scene, sweeps + 2, hits, 3), 2);
    require(hits[0].kind == VISTA_HIT_GROUND && hits[1].id == wall && hits[1].normal[2] > 0.999);
    assert_int_equal(vista_overlap(y.scene, sweeps + 2, hits, 1), 1);
    assert_near(hits[0].depth, 0.9, 0.002);
    require(!vista_overlap(y.scene, sweeps + 1, hits, 3) && hits[0].exact && !hits[0].kind);
    yard_close(&y);
}

TEST(a_lease_waits_for_its_colliders_and_counts_them)
{
    yard y;
    yard_open(&y, walls(), NULL, VISTA_SIMD_BEST);
    assert_int_equal(yard_hold(&y, 200), VISTA_LEASE_READY); /* it reads each as it enters */
    const double with_colliders = y.time;
    require(vista_paging_layer_bytes(y.scene, "colliders") > 0);
    yard_close(&y);
    yard_open(&y, scratch_path("world.vista"), NULL, VISTA_SIMD_BEST);
    const char *const ground[] = {"terrain"};
    const vista_lease_def def = {sizeof def, .radius = 200, .layers = ground, .layer_count = 1};
    assert_ok(vista_lease_take(y.scene, &def, &y.lease, &test_error));
    while (y.time < with_colliders)
        yard_step(&y);
    assert_int_equal(vista_paging_layer_bytes(y.scene, "colliders"), 0);
    yard_close(&y);
}

TEST(a_world_of_format_1_collides_with_its_meshes)
{
    yard y;
    yard_open(&y, SOURCE_DIR "/tests/compat/0.1/world.vista", NULL, VISTA_SIMD_BEST);
    assert_int_equal(yard_hold(&y, 1e5), VISTA_LEASE_READY);
    const piece *p = y.pieces.items, *last = p + y.pieces.count - 1;
    while (p < last && !p->id)
        p++;
    const vista_vec3 *c = p->corners,
                     middle = vista_times(vista_add(vista_add(c[0], c[1]), c[2]), 1.0 / 3),
                     normal =
                         vista_normalize(vista_cross(vista_sub(c[1], c[0]), vista_sub(c[2], c[0])));
    const char *const ground[] = {"terrain"};
    const vista_hit hit = yard_ray(&y, vista_sub(middle, vista_times(normal, 0.01)), normal,
                                   &(vista_filter){sizeof(vista_filter), 0, 1, NULL, ground});
    assert_hit(hit, VISTA_HIT_INSTANCE, 0.01);
    assert_int_equal(hit.id, p->id);
    yard_close(&y);
}

static double slope(int column, int row, int band)
{
    (void)row, (void)band;
    return 2.0 * column;
}

TEST(the_bullet_example_rolls_a_ball_into_a_house)
{
    if (access(BIN_DIR "/bullet_ball", X_OK) != 0)
        skip();
    write_raster((raster){"slope.tif", 65, 65, slope});
    scratch_file("house.obj", obj_box(-5, 5, -2, 6, -8, 8));
    scratch_file("house.csv", "x,z\n-100,3\n");
    bake(
        "{'bucketSize': 64, 'terrain': {'source': 'slope.tif', 'spacing': 10}, 'models': {'house': "
        "{'source': 'house.obj'}}, 'instances': {'source': 'house.csv', 'model': 'house'}}");
    assert_contains(run("bullet_ball '%s' 60 3", scratch_path("world.vista")).out,
                    "hit the house at -94.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_meets_the_wall_from_inside_its_box_and_from_outside),
        cmocka_unit_test(a_viewer_needs_no_lease_and_no_meshes),
        cmocka_unit_test(without_its_collider_a_hit_says_how_wrong_it_may_be),
        cmocka_unit_test(tags_and_ids_filter_what_is_met),
        cmocka_unit_test(a_group_is_solid_where_it_stands_now),
        cmocka_unit_test(a_walker_slides_along_ground_and_walls_into_the_corner),
        cmocka_unit_test(arrays_give_a_hit_for_each_and_nonsense_is_refused),
        cmocka_unit_test(a_lease_waits_for_its_colliders_and_counts_them),
        cmocka_unit_test(a_world_of_format_1_collides_with_its_meshes),
        cmocka_unit_test(the_bullet_example_rolls_a_ball_into_a_house)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
