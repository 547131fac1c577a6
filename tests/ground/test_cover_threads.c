/* Ground cover, under a host that checks the byte cap, the events and the slots at every update. */
#include "tests/edits/player.h"
#include "tests/ground/golden.h"
#include "tests/ground/parish.h"

/* Looking north from eye height. */
static void stand(rig *r, double x, double z)
{
    rig_move(r, x, 102 + x / 10, z);
    rig_settle(r);
}

typedef struct tally {
    double weight;
    uint64_t hash;
} tally;

/* Of the tufts that are drawn within a square. */
static tally count_tufts(const rig *r, double x, double z, double reach)
{
    const drawn_list all = rig_drawn(r, 0);
    tally found = {0};
    VISTA_EACH (const drawn, tuft, all)
        if (tuft->model == 0 && fabs(tuft->position.x - x) < reach &&
            fabs(tuft->position.z - z) < reach) {
            found.weight += tuft->weight;
            found.hash +=
                vista_derived_id(0, llround(tuft->position.x * 64), llround(tuft->position.z * 64));
        }
    return found;
}

static void check_on_ground(const rig *r)
{
    const drawn_list all = rig_drawn(r, 0);
    require(all.count > 500);
    VISTA_EACH (const drawn, tuft, all)
        if (tuft->model == 0)
            assert_near(tuft->position.y, ground_at(r->scene, tuft->position.x, tuft->position.z),
                        0.01);
}

TEST(it_has_its_density_nearby_and_thins_out_with_no_ring)
{
    rig r = {0};
    rig_open(&r, parish(), "");
    stand(&r, 60, 200);
    check_on_ground(&r);
    assert_near(count_tufts(&r, 60, 191, 3).weight, 2 * 36, 6);
    double nearer = 2.2;
    for (int distance = 20; distance <= 70; distance += 10) {
        const double density = count_tufts(&r, 60, 200 - distance, 5).weight / 100;
        require(density <= nearer && nearer - density < 0.8);
        nearer = density;
    }
    require(nearer == 0 && rig_instances(&r, (double[]){60, 106, 200}, 100).count == 0);
    rig_close(&r);
}

TEST(it_keeps_to_its_material_and_off_roads_water_and_buildings)
{
    static const double bare[][3] = {{0, 100, 2.9}, {20, 0, 4.9}, {200, 0, 8}, {-155, 0, 4.9}};
    rig r = {0};
    rig_open(&r, parish(), "visibility.occlusion=false");
    for (size_t i = 0; i < VISTA_COUNT_OF(bare); i++) {
        stand(&r, bare[i][0], bare[i][1] + 14);
        require(count_tufts(&r, bare[i][0], bare[i][1], bare[i][2]).weight == 0);
        require((count_tufts(&r, bare[i][0], bare[i][1], 9).weight > 10) == (i != 2));
    }
    rig_close(&r);
}

TEST(it_is_the_same_however_one_comes_and_leaves_nothing_behind)
{
    rig r = {0}, plain = {.simd = VISTA_SIMD_SCALAR};
    rig_open(&r, parish(), "");
    rig_open(&plain, parish(), "paging.maxInFlight=1");
    stand(&r, 60, 200);
    for (int z = 400; z > 200; z -= 5) {
        rig_move(&plain, 60, 108, z);
        rig_step(&plain);
    }
    stand(&plain, 60, 200);
    require(count_tufts(&r, 60, 170, 40).hash == count_tufts(&plain, 60, 170, 40).hash);
    const uint64_t loads = r.stats.loads, allocations = r.allocations;
    rig_run(&r, 50);
    require(r.stats.loads == loads && r.allocations == allocations);
    rig_move(&r, 60, 900, 200);
    rig_settle(&r);
    assert_int_equal(vista_paging_layer_bytes(r.scene, "cover"), 0);
    rig_close(&r);
    rig_close(&plain);
}

TEST(it_gives_the_golden_bytes)
{
    assert_int_equal(hash_golden_cover(), GOLDEN_COVER_HASH);
}

TEST(it_follows_edits)
{
    rig r = {.expects_holes = true};
    rig_open(&r, parish(), "visibility.occlusion=false");
    stand(&r, 60, 200);
    const tally before = count_tufts(&r, 60, 188, 2.9);
    raise_at(r.scene, 70, 175, 10, 2);
    const uint64_t shed = add_at(r.scene, "shed", 60, 106, 188);
    assert_ok(vista_edit_hole(r.scene, (double[]){52, 0, 180}, 4, &test_error));
    rig_settle(&r);
    check_on_ground(&r);
    require(before.weight > 30 && count_tufts(&r, 60, 188, 2.9).weight == 0 &&
            count_tufts(&r, 52, 180, 2.5).weight == 0);
    assert_ok(vista_edit_remove(r.scene, shed, &test_error));
    rig_settle(&r);
    require(count_tufts(&r, 60, 188, 2.9).hash == before.hash);
    rig_close(&r);
}

TEST(a_walk_under_any_cap_keeps_every_promise)
{
    uint64_t seed = 3;
    for (int cap = 1500000; cap < 8000000; cap *= 2) {
        rig r = {0};
        rig_open(&r, parish(), text_of("paging.maxBytes=%d", cap));
        for (int step = 0; step < 150; step++) {
            rig_move(&r, -100 + step, 92 + step / 10.0, step / 3.0);
            rig_turn(&r, random_between(&seed, -40, 40));
            rig_step(&r);
        }
        rig_settle(&r);
        const uint64_t loads = r.stats.loads;
        rig_run(&r, 30);
        require(r.stats.loads == loads);
        rig_close(&r);
    }
}

TEST(loader_threads_make_it_and_a_trace_replays_it)
{
    const char *trace = scratch_path("walk.trace");
    run_json(
        "vistalod fly %s --json --trace %s --path %s", parish(), trace,
        scratch_file("walk.csv", "time,x,y,z,yaw,pitch\n0,60,108,200,0,0\n1,60,108,120,0,0\n"));
    require(
        cJSON_IsTrue(json_at(run_json("vistalod replay %s --json", trace), "matchesRecording")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_its_density_nearby_and_thins_out_with_no_ring),
        cmocka_unit_test(it_keeps_to_its_material_and_off_roads_water_and_buildings),
        cmocka_unit_test(it_is_the_same_however_one_comes_and_leaves_nothing_behind),
        cmocka_unit_test(it_gives_the_golden_bytes),
        cmocka_unit_test(it_follows_edits),
        cmocka_unit_test(a_walk_under_any_cap_keeps_every_promise),
        cmocka_unit_test(loader_threads_make_it_and_a_trace_replays_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
