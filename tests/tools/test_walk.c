/* The player on foot, driven off screen by scripts, and the saves that it leaves. */
#include <vistalod/vistalod.h>

#include "tests/bake/fixture.h"

enum { TREE = 1 };

static const double GROUND = 10, EYE = 1.65;

static const char *box_model(const char *name, double half, double height)
{
    const char *text = "";
    for (int i = 0; i < 8; i++)
        text = text_of("%sv %g %g %g\n", text, i & 1 ? half : -half, i & 2 ? height : 0,
                       i & 4 ? half : -half);
    return scratch_file(
        name,
        text_of("%sf 1 3 4 2\nf 5 6 8 7\nf 1 5 7 3\nf 2 4 8 6\nf 3 7 8 4\nf 1 2 6 5\n", text));
}

/* Level ground, 200 m square. Along z = -10 stand a tree at x = 0, a low slab at 30 and a high one
 * at 60. A patch has neither the tree nor the model of a hut. */
static const char *bake_yard(bool is_patched)
{
    const char *name = is_patched ? "patched.vista" : "yard.vista";
    write_raster((raster){"level.tif", 21, 21, level_ground});
    box_model("tree.obj", 0.5, 8), box_model("hut.obj", 2, 3);
    box_model("low.obj", 4, 0.3), box_model("high.obj", 4, 0.8);
    scratch_file("things.csv", text_of("id,x,z,model\n2,30,-10,low\n3,60,-10,high\n%s",
                                       is_patched ? "" : "1,0,-10,tree\n"));
    assert_ok(try_bake(
        text_of(
            "{'terrain': {'source': 'level.tif', 'spacing': 10, 'heightScale': 1}, 'models': {%s"
            " 'tree': {'source': 'tree.obj', 'category': 'vegetation', 'collider': 'capsule'},"
            " 'low': {'source': 'low.obj', 'category': 'props'},"
            " 'high': {'source': 'high.obj', 'category': 'props'}},"
            " 'instances': {'source': 'things.csv', 'exactIds': true}}",
            is_patched ? "" : "'hut': {'source': 'hut.obj', 'category': 'structures'},"),
        name, 0));
    return scratch_path(name);
}

static const char *yard(void)
{
    static const char *path;
    if (run("command -v vistalod-play").status != 0)
        skip();
    return path ? path : (path = bake_yard(false));
}

/* From above x, 0, facing -Z. A drag of 5 pixels turns it by a degree. */
static const char *command(double x, const char *script, const char *options)
{
    return text_of("vistalod play %s --json --offscreen --walk --width 64 --height 48 --fps 10 "
                   "--keys h --path %s --script %s %s",
                   yard(),
                   scratch_file("start.csv", text_of("time,x,y,z,yaw,pitch\n0,%g,50,0,0,0\n", x)),
                   scratch_file("script.txt", script), options);
}

typedef struct feet {
    double x, y, z; /* y is above the level ground */
} feet;

static feet walk(double x, const char *script, const char *options)
{
    const cJSON *eye = json_at(run_json("%s", command(x, script, options)), "eye");
    return (feet){cJSON_GetArrayItem(eye, 0)->valuedouble,
                  cJSON_GetArrayItem(eye, 1)->valuedouble - EYE - GROUND,
                  cJSON_GetArrayItem(eye, 2)->valuedouble};
}

#define FORWARD(until) "1 down W\n" #until " up W\n"

TEST(it_lands_collides_slides_steps_up_and_jumps)
{
    const feet at_tree = walk(0, FORWARD(5), "");
    assert_near(at_tree.y, 0, 0.03);
    assert_near(at_tree.z, -9, 0.3);
    require(walk(0.4, FORWARD(5), "").z < -13);
    assert_near(walk(30, FORWARD(3.5), "").y, 0.3, 0.03);
    assert_near(walk(30, FORWARD(6), "").y, 0, 0.03);
    const feet at_wall = walk(60, FORWARD(4), "");
    assert_near(at_wall.z, -5.6, 0.05);
    assert_near(walk(60, "1 down W\n3 press Space\n4.5 up W\n", "").y, 0.8, 0.03);
    const feet along_wall = walk(58, "1 drag 100,0\n" FORWARD(4), "");
    require(along_wall.x > 61.5 && along_wall.z > -5.7);
}

#define RAISE_4_M                                                                                  \
    "1 press K\n1 press K\n1 press K\n1 press K\n1 press K\n1 press K\n1 press K\n1 press K\n"

TEST(it_climbs_a_gentle_mound_but_no_steep_one_and_comes_back_from_a_hole)
{
    /* Ten degrees down, the sight is 9.4 m off. */
    assert_near(walk(-50, "1 drag 0,50\n1 press K\n1 press K\n" FORWARD(3.3), "").y, 1, 0.1);
    const feet at_cliff = walk(-50, "1 drag 0,50\n" RAISE_4_M RAISE_4_M FORWARD(3.3), "");
    require(at_cliff.y < 1.5 && at_cliff.z > -7);
    assert_near(walk(-50, "1 drag 0,450\n" RAISE_4_M "2 up W\n", "").y, 4, 0.1);
    require(walk(-50, "1 drag 0,450\n1 press U\n2.5 up W\n", "").y < -5);
    assert_near(walk(-50, "1 drag 0,450\n1 press U\n6 up W\n", "").y, 0, 0.03);
}

static double ground_at(const char *save, double x, double z)
{
    return json_at(run_json("vistalod probe %s --edits %s --at=%g,%g --json", yard(), save, x, z),
                   "height")
               ->valuedouble -
           GROUND;
}

/* It fells the tree ahead, builds to the right, digs behind and raises the ground to the left. */
static const char *play_a_game(void)
{
    static const char *save;
    if (!save)
        walk(
            0,
            "1 press T\n1 drag 450,50\n1 press M\n1 press M\n1 press M\n1 press M\n1 press C\n"
            "2 drag 450,0\n2 press J\n2 press J\n3 drag 450,0\n3 press K\n4 press Escape\n9 up W\n",
            text_of("--edits %s", save = scratch_path("game.save")));
    return save;
}

TEST(all_that_was_done_is_there_after_a_restart)
{
    const char *save = play_a_game(), *again = text_of("--edits %s", save);
    assert_near(walk(0, FORWARD(5), again).z, -16, 0.5);
    assert_near(walk(0, "1 drag 450,0\n" FORWARD(5), again).x, 9.36 - 2 - 0.4, 0.1);
    assert_near(walk(0, "1 drag 900,0\n" FORWARD(3.3), again).y, -1, 0.1);
    assert_near(ground_at(save, -9.36, 0), 0.5, 0.05);
    const cJSON *report = run_json("vistalod edits %s %s --json", yard(), save);
    require(json_at(report, "additions")->valueint == 1 &&
            json_at(report, "removals")->valueint == 1);
    require(json_at(report, "strokes")->valueint == 3 && !json_at(report, "stale")->child);
    require(json_at(run_json("vistalod route %s %s --from=0,0 --to=20,0 --json", yard(), again),
                    "length")
                ->valuedouble > 20.4);
}

TEST(work_is_saved_before_a_kill_and_never_lost_in_silence)
{
    const char *save = scratch_path("killed.save"), *dig = "1 drag 0,50\n1 press J\n";
    run("%s & until vistalod edits %s %s --json | grep -q '\"strokes\":1' || ! kill -0 $!; "
        "do sleep 0.05; done; kill -KILL $!",
        command(0, text_of("%s20000 up W\n", dig), text_of("--edits %s", save)), yard(), save);
    assert_near(ground_at(save, 0, -9.36), -0.5, 0.05);
    assert_contains(run("%s", command(0, dig, "")).err, "not saved");
    const outcome nowhere = run("%s", command(0, dig, text_of("--edits %s/no/game.save", save)));
    assert_int_equal(nowhere.status, 1);
    assert_contains(run("%s", command(0, dig, text_of("--edits %s", yard()))).err, "--edits");
    assert_contains(run("vistalod probe %s --at 0,0 --edits none.save", yard()).err, "none.save");
    assert_contains(run("%s", command(0, "1 press T\n2 press Nokey\n", "")).err, "line 2");
}

TEST(what_a_patch_leaves_nothing_to_act_on_is_listed)
{
    const char *save = scratch_path("hiding.save"), *game = play_a_game(),
               *patched = bake_yard(true);
    vista_scene *scene = vista_scene_open(yard(), NULL, &test_error);
    const vista_instance_def slab = {sizeof slab, "low", .id = 77};
    assert_ok(vista_edits_load(scene, game, &test_error));
    assert_ok(vista_edit_add(scene, &slab, NULL, &test_error));
    assert_ok(vista_scene_hide_ids(scene, (uint64_t[]){TREE, 2, 77}, 3, true, &test_error));
    assert_ok(vista_edits_save(scene, save, &test_error));
    vista_scene_destroy(scene);
    require(!json_at(run_json("vistalod edits %s %s --json", yard(), save), "stale")->child);
    const cJSON *stale = json_at(run_json("vistalod edits %s %s --json", patched, save), "stale");
    const char *const kinds[] = {"add", "remove", "hide"};
    assert_int_equal(cJSON_GetArraySize(stale), 3);
    for (int i = 0; i < 3; i++)
        assert_string_equal(json_at(cJSON_GetArrayItem(stale, i), "kind")->valuestring, kinds[i]);
    assert_string_equal(json_at(cJSON_GetArrayItem(stale, 2), "id")->valuestring, "1");
    const outcome probed = run("vistalod probe %s --at 0,0 --edits %s", patched, save);
    assert_int_equal(probed.status, 0);
    assert_contains(probed.err, "no model \"hut\"");
    assert_contains(probed.err, "\"remove\" at x 0.0, z -10.0 no longer applies");
    stale = json_at(run_json("vistalod edits %s %s --mount %s@500,0 --json", patched, save, yard()),
                    "stale");
    assert_int_equal(cJSON_GetArraySize(stale), 2); /* the add-on has the model, but other ids */
}

int main(void)
{
    /* Mesa leaks in drivers that are unloaded, and so nameless, by the time leaks are counted. */
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lands_collides_slides_steps_up_and_jumps),
        cmocka_unit_test(it_climbs_a_gentle_mound_but_no_steep_one_and_comes_back_from_a_hole),
        cmocka_unit_test(all_that_was_done_is_there_after_a_restart),
        cmocka_unit_test(work_is_saved_before_a_kill_and_never_lost_in_silence),
        cmocka_unit_test(what_a_patch_leaves_nothing_to_act_on_is_listed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
