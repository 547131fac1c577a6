/* Routes in a scene that has add-ons, edits, or things that are hidden. Each test runs on a
 * generated grid and on a baked one. */
#include "src/scene/scene.h"
#include "tests/nav/walker.h"

enum { WALL = 1, HOUSE = 7 };

#define LEVEL_GROUND "'terrain': {'source': 'level.tif', 'spacing': 10, 'heightScale': 1}"

/* Level ground, 200 m square about the origin. A wall along x = 50 shuts off its east. A house of
 * 20 m stands at the origin, and another to the north. A tree 8 m wide is at -50, -80. */
static const char *walled(bool with_layer)
{
    static const char *paths[2];
    const char *name = with_layer ? "walled-nav.vista" : "walled.vista";
    if (paths[with_layer])
        return paths[with_layer];
    write_raster((raster){"level.tif", 21, 21, level_ground});
    scratch_file("wall.obj", "v 0 -1 -110\nv 0 -1 110\nv 0 3 110\nv 0 3 -110\nf 1 2 3 4\n");
    scratch_file("hut.obj", "v -4 0 -4\nv 4 0 -4\nv 4 0 4\nv -4 0 4\nv 0 9 0\n"
                            "f 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n");
    scratch_file("trees.csv", "id,x,z\n20,-50,-80\n");
    scratch_file("walls.csv", "id,x,z\n1,50,0\n");
    scratch_file("houses.csv", "id,height,WKT\n"
                               "7,6,\"POLYGON((-10 -10,10 -10,10 10,-10 10,-10 -10))\"\n"
                               "8,6,\"POLYGON((-10 60,10 60,10 80,-10 80,-10 60))\"\n");
    assert_ok(try_bake(
        text_of("{" LEVEL_GROUND ", 'bucketSize': 256, 'models': {'wall': {'source': 'wall.obj'},"
                " 'hut': {'source': 'hut.obj'},"
                " 'tree': {'source': 'hut.obj', 'category': 'vegetation', 'collider': 'mesh'}},"
                " 'instances': [{'source': 'walls.csv', 'model': 'wall', 'exactIds': true},"
                " {'source': 'trees.csv', 'model': 'tree', 'exactIds': true}],"
                " 'buildings': {'source': 'houses.csv', 'exactIds': true}%s}",
                with_layer ? ", 'nav': {'seeds': {'x': -50, 'z': 0}}" : ""),
        name, 0));
    return paths[with_layer] = scratch_path(name);
}

/* Level ground alone, 20 m square. */
static const char *patch(void)
{
    static const char *path;
    write_raster((raster){"patch.tif", 3, 3, level_ground});
    if (!path)
        assert_ok(try_bake("{'terrain': {'source': 'patch.tif', 'spacing': 10, 'heightScale': 1}}",
                           "patch.vista", 0));
    return path = scratch_path("patch.vista");
}

static void wait_for_change(vista_scene *scene)
{
    for (int update = 0; update < 9; update++)
        tick(scene);
}

static vista_mount mount_at(vista_scene *scene, const char *path, vista_mount_def def)
{
    vista_mount mount;
    def.size = sizeof def, def.has_offset = true;
    assert_ok(vista_scene_mount(scene, path, &def, &mount, &test_error));
    wait_for_change(scene);
    return mount;
}

static void unmount(vista_scene *scene, vista_mount mount)
{
    assert_ok(vista_scene_unmount(scene, mount, &test_error));
    wait_for_change(scene);
}

static void hide(vista_scene *scene, uint64_t id, bool hidden)
{
    assert_ok(vista_scene_hide_ids(scene, &id, 1, hidden, &test_error));
}

/* 0 if there is none. */
static double length_along(vista_scene *scene, double from_x, double to_x, double z)
{
    return find_route(scene, place(from_x, z), place(to_x, z)).length;
}

TEST(what_is_hidden_is_in_nobodys_way_until_it_is_shown_again)
{
    for (int baked = 0; baked < 2; baked++) {
        vista_scene *scene = open_walker(walled(baked), NULL);
        const double round_house = length_along(scene, -30, 30, 0);
        require(round_house > 64 && length_along(scene, 30, 95, 30) == 0);
        hide(scene, HOUSE, true);
        assert_near(length_along(scene, -30, 30, 0), 60, 1);
        require(length_along(scene, -30, 30, -70) > 64);
        hide(scene, HOUSE, false);
        assert_near(length_along(scene, -30, 30, 0), round_house, 0);
        assert_ok(vista_scene_hide_set(scene, "walls", true, &test_error));
        assert_near(length_along(scene, 30, 95, 30), 65, 1); /* where the layer has nothing */
        assert_ok(vista_scene_hide_set(scene, "walls", false, &test_error));
        require(length_along(scene, 30, 95, 30) == 0);
        vista_scene_destroy(scene);
    }
}

TEST(only_the_tiles_that_a_hidden_thing_bears_on_are_made_again)
{
    for (int baked = 0; baked < 2; baked++) {
        vista_scene *scene = open_walker(walled(baked), NULL);
        hide(scene, 999, true);
        length_along(scene, -30, 30, 70);
        const vista_nav_stats before = nav_stats(scene);
        require(!baked || before.tiles_made == 0);
        hide(scene, HOUSE, true);
        length_along(scene, -30, 30, 70);
        require(nav_stats(scene).tiles_made == before.tiles_made &&
                nav_stats(scene).tiles_read == before.tiles_read);
        vista_scene_destroy(scene);
    }
}

TEST(a_route_under_way_heeds_what_is_shown_meanwhile)
{
    for (int baked = 0; baked < 2; baked++) {
        for (int updates = 1, was_under_way = true; was_under_way; updates++) {
            vista_scene *scene = open_walker(walled(baked), NULL);
            answer a = {0};
            hide(scene, HOUSE, true);
            ask_for(scene, place(-90, 0), place(40, 0), &a);
            for (int i = 0; i < updates; i++)
                tick(scene);
            was_under_way = !a.calls;
            hide(scene, HOUSE, false);
            finish_routes(scene);
            assert_int_equal(a.length > 131, was_under_way);
            vista_scene_destroy(scene);
        }
    }
}

TEST(a_route_crosses_into_an_add_on_and_goes_round_its_things)
{
    for (int baked = 0; baked < 2; baked++) {
        vista_scene *scene = open_walker(walled(baked), NULL);
        vista_mount_state west = VISTA_MOUNT_STATE_INIT;
        const vista_mount mount =
            mount_at(scene, walled(baked), (vista_mount_def){.offset = {-200, 0.2, 3}});
        require(vista_mount_read(scene, mount, &west));
        assert_near(length_along(scene, -50, -140, 0), 90, 1);
        require(length_along(scene, -50, -250, 0) == 0);
        hide(scene, WALL ^ west.id_mask, true);
        const answer a = find_route(scene, place(-50, 3), place(-250, 3));
        assert_near(nearest_pass(&a, (vista_box){{-210, 0, -7}, {-190, 0, 13}}), 1, 0.6);
        assert_near(a.points.items[a.points.count - 1].y, YARD_Y + 0.2, 0.02);
        unmount(scene, mount);
        require(length_along(scene, -50, -140, 0) == 0);
        vista_scene_destroy(scene);
    }
}

TEST(an_add_on_opens_the_way_by_what_it_hides)
{
    for (int baked = 0; baked < 2; baked++) {
        vista_scene *scene = open_walker(walled(baked), NULL);
        mount_at(scene, patch(),
                 (vista_mount_def){
                     .offset = {900}, .hidden_id_count = 1, .hidden_ids = (uint64_t[]){HOUSE}});
        assert_near(length_along(scene, -30, 30, 0), 60, 1);
        vista_scene_destroy(scene);
    }
}

static void check_patch_at(vista_scene *scene, double y, int32_t priority)
{
    const vista_box square = {{-70.3, 0, 40}, {-50.3, 0, 60}};
    const vista_mount mount =
        mount_at(scene, patch(), (vista_mount_def){.priority = priority, .offset = {-60.3, y, 50}});
    const answer within = find_route(scene, place(-65, 50), place(-55, 50));
    const answer across = find_route(scene, place(-90, 50), place(-30, 50));
    require(within.outcome == VISTA_ROUTE_FOUND && across.outcome == VISTA_ROUTE_FOUND);
    if (priority >= 0)
        assert_near(within.points.items[0].y, YARD_Y + y, 0.02);
    if (priority >= 0 && fabs(y) > 0.4) /* it may walk up to a drop, but not up to a wall */
        require(across.length > 64 && nearest_pass(&across, square) >= (y > 0 ? 0.4 : 0));
    else
        assert_near(across.length, 60, 1);
    unmount(scene, mount);
}

TEST(higher_ground_replaces_lower_and_their_border_is_a_step_or_a_wall)
{
    for (int baked = 0; baked < 2; baked++) {
        vista_scene *scene = open_walker(walled(baked), NULL);
        const double heights[] = {0, 0.3, -0.3, 1, 5, -1, -5};
        for (size_t i = 0; i < VISTA_COUNT_OF(heights); i++)
            check_patch_at(scene, heights[i], 0);
        check_patch_at(scene, 1, -1);
        vista_scene_destroy(scene);
    }
}

TEST(routes_over_an_add_on_replay)
{
    const char *trace = scratch_path("routes.trace");
    vista_scene *scene = open_walker(walled(true), NULL);
    answer a = {0};
    assert_ok(vista_trace_begin(scene, trace, 0, &test_error));
    const vista_mount mount = mount_at(scene, walled(false), (vista_mount_def){.offset = {-200}});
    require(length_along(scene, -50, -140, 0) > 0);
    ask_for(scene, place(-250, 80), place(-250, -80), &a);
    tick(scene);
    unmount(scene, mount);
    finish_routes(scene);
    assert_int_equal(a.outcome, VISTA_ROUTE_START_NOT_WALKABLE);
    vista_scene_destroy(scene);
    require(
        cJSON_IsTrue(json_at(run_json("vistalod replay %s --json", trace), "matchesRecording")));
    require(cJSON_IsTrue(
        json_at(run_json("vistalod route %s --mount %s@-200,0 --from=-50,0 --to=-140,0 --json",
                         walled(true), walled(false)),
                "found")));
}

static uint64_t add(vista_scene *scene, const char *model, double x, double z)
{
    const vista_instance_def def = {sizeof def, model, {x, YARD_Y, z}};
    uint64_t id;
    assert_ok(vista_edit_add(scene, &def, &id, &test_error));
    return id;
}

static void raise_at(vista_scene *scene, double x, double z, double radius, double height)
{
    assert_ok(vista_edit_raise(scene, (double[]){x, 0, z}, radius, height, &test_error));
}

static void load_all(vista_scene *scene)
{
    const vista_lease_def def = {sizeof def, .radius = 200};
    assert_ok(vista_lease_take(scene, &def, &(vista_lease){0}, &test_error));
    wait_for_change(scene);
}

/* How near a route from 20 m west of a place to 20 m east of it comes to the place. */
static double berth_at(vista_scene *scene, double x, double z)
{
    const answer a = find_route(scene, place(x - 20, z), place(x + 20, z));
    assert_int_equal(a.outcome, VISTA_ROUTE_FOUND);
    return nearest_pass(&a, (vista_box){{x, 0, z}, {x, 0, z}});
}

/* Each lies on the border between two tiles. */
static void edit_yard(vista_scene *scene)
{
    load_all(scene);
    add(scene, "hut", -64, -32);
    assert_ok(vista_edit_hole(scene, (double[]){-64, 0, 0}, 5, &test_error));
    raise_at(scene, -64, 32, 6, -8);
    raise_at(scene, -64, 64, 12, 2);
    assert_ok(vista_edit_remove(scene, HOUSE, &test_error));
}

static uint64_t check_edited_yard(vista_scene *scene)
{
    require(berth_at(scene, -64, -32) > 4 && berth_at(scene, -64, 0) > 4.5);
    require(berth_at(scene, -64, 32) > 5 && berth_at(scene, 0, 0) < 1);
    const answer up = find_route(scene, place(-90, 64), place(-64, 64));
    assert_near(up.points.items[up.points.count - 1].y, YARD_Y + 2, 0.1);
    return up.hash ^ find_route(scene, place(-64, -60), place(-64, 90)).hash;
}

TEST(routes_meet_a_hut_a_hole_a_pit_a_mound_and_a_gap_and_again_after_loading)
{
    for (int baked = 0; baked < 2; baked++) {
        const char *save = scratch_path("yard.save");
        vista_scene *scene = open_walker(walled(baked), NULL),
                    *later = open_walker(walled(baked), NULL);
        for (int z = -32; z <= 32; z += 32)
            require(berth_at(scene, -64, z) < 1 && berth_at(later, -64, z) < 1);
        require(berth_at(scene, 0, 0) > 10);
        edit_yard(scene);
        const uint64_t hash = check_edited_yard(scene);
        assert_ok(vista_edits_save(scene, save, &test_error));
        assert_ok(vista_edits_load(later, save, &test_error));
        require(check_edited_yard(later) == hash);
        assert_ok(vista_edits_replace(later, NULL, 0, &test_error));
        require(berth_at(later, -64, 0) < 1 && berth_at(later, 0, 0) > 10);
        vista_scene_destroy(scene);
        vista_scene_destroy(later);
    }
}

TEST(an_addition_is_in_the_way_where_it_is_now_unless_it_is_hidden)
{
    for (int baked = 0; baked < 2; baked++) {
        vista_scene *scene = open_walker(walled(baked), NULL);
        const uint64_t hut = add(scene, "hut", -64, 0);
        require(berth_at(scene, -64, 0) > 4);
        hide(scene, hut, true);
        require(berth_at(scene, -64, 0) < 1);
        hide(scene, hut, false);
        require(berth_at(scene, -64, 0) > 4);
        assert_ok(vista_edit_move(scene, hut, (double[]){-64, YARD_Y, 50}, NULL, (float[]){2, 2, 2},
                                  &test_error));
        require(berth_at(scene, -64, 0) < 1 && berth_at(scene, -64, 50) > 8);
        assert_ok(vista_edit_remove(scene, hut, &test_error));
        require(berth_at(scene, -64, 50) < 1);
        vista_scene_destroy(scene);
    }
}

TEST(a_tree_rises_with_the_ground_and_goes_with_a_hole)
{
    for (int each = 0; each < 4; each++) {
        const double x = -50, z = each & 2 ? 0 : -80;
        vista_scene *scene = open_walker(walled(each & 1), NULL);
        if (each & 2)
            add(scene, "tree", x, z);
        raise_at(scene, x, z, 60, 12); /* which would bury it */
        require(berth_at(scene, x, z) > 3.5);
        assert_ok(vista_edit_hole(scene, (double[]){x, 0, z}, 0.5, &test_error));
        require(berth_at(scene, x, z) < 2);
        assert_ok(vista_edit_fill(scene, (double[]){x, 0, z}, 1, &test_error));
        require(berth_at(scene, x, z) > 3.5);
        vista_scene_destroy(scene);
    }
}

TEST(an_edit_makes_only_the_tiles_near_it)
{
    vista_scene *scene = open_walker(walled(true), NULL);
    edit_yard(scene);
    assert_near(length_along(scene, 0, 40, -40), 40, 1);
    assert_int_equal(nav_stats(scene).tiles_made, 0);
    vista_scene_destroy(scene);
}

/* It keeps its jobs until it is told to do them. */
typedef struct slow_worker {
    vista_nav_job *jobs[8];
    size_t count, done;
} slow_worker;

static void keep_job(void *user, vista_nav_job *job)
{
    slow_worker *w = user;
    w->jobs[w->count++] = job;
}

static vista_nav_job *hand_back(void *user)
{
    slow_worker *w = user;
    w->count -= w->done > 0;
    return w->done ? w->jobs[--w->done] : NULL;
}

static int reads;
static vista_edit_store plain_store;

static vista_status count_read(vista_edit_store *store, uint32_t cell, vista_edit_record *edits,
                               uint32_t count, vista_error *error)
{
    reads++;
    return plain_store.read(store, cell, edits, count, error);
}

TEST(the_worker_reads_the_save_and_no_update_does)
{
    const char *save = scratch_path("read.save");
    vista_scene *scene = open_walker(walled(true), NULL);
    slow_worker w = {0};
    answer a = {0};
    raise_at(scene, -64, 32, 6, -8);
    assert_ok(vista_edits_save(scene, save, &test_error));
    assert_ok(vista_edits_load(scene, save, &test_error));
    wait_for_change(scene); /* with no threads, updates load the coarsest ground */
    plain_store = *scene->edits.journal.store;
    scene->edits.journal.store->read = count_read;
    assert_ok(vista_nav_set_worker(
        scene, &(vista_nav_worker){sizeof(vista_nav_worker), 8, &w, keep_job, hand_back},
        &test_error));
    ask_for(scene, place(-84, 32), place(-44, 32), &a);
    while (!a.calls || w.count) {
        const int before = reads;
        tick(scene);
        assert_int_equal(reads, before);
        while (w.done < w.count)
            vista_nav_job_run(w.jobs[w.done++]);
    }
    require(reads > 0 && a.length > 41);
    vista_scene_destroy(scene);
}

static void check_against_ground(void *scene, vista_vec3 foot)
{
    vista_hit hit = VISTA_HIT_INIT;
    require(vista_ground_at(scene, foot.x, foot.z, &hit));
    assert_near(foot.y, hit.position[1], 0.45);
}

/* Tiles that were made before and after each stroke must agree, or routes would end at borders. */
TEST(among_random_strokes_routes_lie_on_the_ground_and_are_those_of_a_fresh_scene)
{
    for (int baked = 0; baked < 2; baked++) {
        vista_scene *scene = open_walker(walled(baked), NULL),
                    *fresh = open_walker(walled(baked), NULL);
        const vista_vec3 from = place(-95, -60), to = place(-25, 95);
        const void *bytes;
        size_t size;
        load_all(scene);
        for (uint64_t i = 0; i < 30; i++) {
            const uint64_t dice = vista_hash_mix(1, i);
            raise_at(scene, -90 + (double)(dice % 70), -60 + (double)(dice / 70 % 150),
                     6 + (double)(i % 7), i % 2 ? 0.8 : -0.8);
            assert_int_equal(find_route(scene, from, to).outcome, VISTA_ROUTE_FOUND);
        }
        wait_for_change(scene);
        const answer a = find_route(scene, from, to);
        walk_along(&a, check_against_ground, scene);
        assert_ok(vista_edits_take(scene, 0, &bytes, &size, &test_error));
        assert_ok(vista_edits_apply(fresh, bytes, size, &test_error));
        require(find_route(fresh, from, to).hash == a.hash && a.length < 175);
        vista_scene_destroy(scene);
        vista_scene_destroy(fresh);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_hidden_is_in_nobodys_way_until_it_is_shown_again),
        cmocka_unit_test(only_the_tiles_that_a_hidden_thing_bears_on_are_made_again),
        cmocka_unit_test(a_route_under_way_heeds_what_is_shown_meanwhile),
        cmocka_unit_test(a_route_crosses_into_an_add_on_and_goes_round_its_things),
        cmocka_unit_test(an_add_on_opens_the_way_by_what_it_hides),
        cmocka_unit_test(higher_ground_replaces_lower_and_their_border_is_a_step_or_a_wall),
        cmocka_unit_test(routes_over_an_add_on_replay),
        cmocka_unit_test(routes_meet_a_hut_a_hole_a_pit_a_mound_and_a_gap_and_again_after_loading),
        cmocka_unit_test(an_addition_is_in_the_way_where_it_is_now_unless_it_is_hidden),
        cmocka_unit_test(a_tree_rises_with_the_ground_and_goes_with_a_hole),
        cmocka_unit_test(an_edit_makes_only_the_tiles_near_it),
        cmocka_unit_test(the_worker_reads_the_save_and_no_update_does),
        cmocka_unit_test(
            among_random_strokes_routes_lie_on_the_ground_and_are_those_of_a_fresh_scene)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
