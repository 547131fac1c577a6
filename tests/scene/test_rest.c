/* Resting changes no result. Each test plays two scenes alike, and never lets the second rest. */
#include <vistalod/trace.h>

#include "src/scene/scene.h"
#include "tests/scene/rig.h"

enum { STILL_UPDATES = 75 };

typedef struct game {
    rig r;
    vista_lease lease;
    vista_group drawn, of_host;
    uint64_t events, trace; /* hashes */
} game;

typedef enum poke {
    TURN,
    STEP_ASIDE,
    JUMP,
    ZOOM,
    SEE_FARTHER,
    SET_PROFILE,
    SET_TIER,
    REFRESH,
    SHORTEN_RANGE,
    ADD_VIEWER,
    ADD_SHADOW,
    REMOVE_VIEWS,
    HIDE_HOUSES,
    SET_OCCLUDER,
    TAKE_LEASE,
    MOVE_LEASE,
    RELEASE_LEASE,
    TAKE_TIMED_LEASE,
    MOVE_HOSTS_GROUP,
    MOVE_GROUP,
    POSE_GROUP,
    FORCE_GROUP,
    REMOVE_GROUP,
    ASK_FOR_CLUSTERS,
    ASK_FOR_LISTS,
    RELOAD,
    MOUNT,
    UNMOUNT,
    JUMP_IN_OUTAGE,
    END_OUTAGE,
    POKES
} poke;

static const char *edition(int edit)
{
    return world_of(&(synth_spec){4, .imagery = true, .trees = 20, .houses = 3, .proxies = true,
                                  .textured = true, .edit = edit});
}

static void change_views(game *g, poke what)
{
    rig *r = &g->r;
    vista_view other = r->view;
    other.position[0] += 700;
    other.viewer = what == ADD_VIEWER;
    other.shadow = what == ADD_SHADOW;
    for (uint32_t index = 1; index <= 2; index++)
        if (what == REMOVE_VIEWS || index == 1U + other.shadow)
            assert_ok(
                vista_view_set(r->scene, index, what == REMOVE_VIEWS ? NULL : &other, &test_error));
}

static void change_lease(game *g, poke what)
{
    vista_scene *scene = g->r.scene;
    const vista_lease_def def = {
        sizeof def, {3500, 0, 500}, 200, .seconds = what == TAKE_TIMED_LEASE ? 3.5 : 0};
    assert_ok(what == MOVE_LEASE
                  ? vista_lease_move(scene, g->lease, (double[]){3490, 0, 500}, &test_error)
              : what == RELEASE_LEASE ? vista_lease_release(scene, g->lease, &test_error)
                                      : vista_lease_take(scene, &def, &g->lease, &test_error));
}

static void change_group(game *g, poke what)
{
    vista_lod *lod = vista_scene_lod(g->r.scene);
    const double *eye = g->r.view.position, near[3] = {eye[0] + 30, eye[1], eye[2] - 30};
    assert_ok(
        what == FORCE_GROUP ? vista_group_force(lod, g->drawn, 2, &test_error)
        : what == REMOVE_GROUP
            ? vista_group_remove(lod, g->drawn, &test_error)
            : vista_group_move(lod, what == MOVE_GROUP ? g->drawn : g->of_host, near, &test_error));
}

static void set_occluder(const rig *r)
{
    const double x = r->view.position[0] + 20, z = r->view.position[2];
    const double wall[] = {x, -500, z - 500, x, -500, z + 500, x, 500, z + 500, x, 500, z - 500};
    assert_ok(vista_scene_set_occluders(r->scene, wall, 1, &test_error));
}

static void apply(game *g, poke what)
{
    rig *r = &g->r;
    vista_lod *lod = vista_scene_lod(r->scene);
    switch (what) {
    case TURN: rig_turn(r, 60); break;
    case STEP_ASIDE: r->view.position[0] += 40; break;
    case JUMP: rig_move(r, 600, 70, 3400); break;
    case ZOOM: r->view.fov = 40; break;
    case SEE_FARTHER: assert_ok(vista_lod_set_view_distance(lod, 1.5, &test_error)); break;
    case SET_PROFILE: assert_ok(vista_lod_set_profile(lod, "medium", &test_error)); break;
    case SET_TIER: assert_ok(vista_lod_set_tier(lod, VISTA_TIER_RESERVE, &test_error)); break;
    case REFRESH: vista_lod_refresh(lod); break;
    case POSE_GROUP:
        assert_ok(vista_group_pose(lod, g->drawn, NULL, (float[]){3, 3, 3}, &test_error));
        break;
    case SHORTEN_RANGE: rig_set(r, "ranges.detailed", 200); break;
    case ADD_VIEWER:
    case ADD_SHADOW:
    case REMOVE_VIEWS: change_views(g, what); break;
    case HIDE_HOUSES:
        for (uint64_t id = 1; id < 800; id += 2)
            assert_ok(vista_scene_hide_ids(r->scene, &id, 1, true, &test_error));
        break;
    case SET_OCCLUDER: set_occluder(r); break;
    case TAKE_LEASE:
    case MOVE_LEASE:
    case RELEASE_LEASE:
    case TAKE_TIMED_LEASE: change_lease(g, what); break;
    case ASK_FOR_CLUSTERS:
    case ASK_FOR_LISTS: r->view.clusters = what == ASK_FOR_CLUSTERS; break;
    case RELOAD: rig_reload(r, edition(1)); break;
    case MOUNT:
        rig_mount(r, 0, edition(0), (vista_mount_def){.has_offset = true, {300, 9, 0}});
        break;
    case UNMOUNT: rig_unmount(r, 0); break;
    case JUMP_IN_OUTAGE:
        r->source.down = r->expects_holes = true;
        rig_move(r, 3400, 70, 3400);
        break;
    case END_OUTAGE:
        r->source.down = false;
        vista_paging_reset_failures(r->scene);
        break;
    default: change_group(g, what);
    }
}

static vista_status hash_events(void *hash, const void *events, size_t size, vista_error *error)
{
    (void)error;
    *(uint64_t *)hash = vista_hash_bytes(*(uint64_t *)hash, events, size);
    return VISTA_OK;
}

static void begin(game *g, const char *settings)
{
    *g = (game){.r = {.occludes = true, .step = 0.06}};
    rig_open(
        &g->r, edition(0),
        text_of("ranges.detailed=400 ranges.roughDelta=300 ranges.bareDelta=1000 %s", settings));
    vista_group_def def = {sizeof def, .position = {900, 70, 3000}, .category = "vehicles",
                           .radius = 5};
    assert_ok(vista_group_add(vista_scene_lod(g->r.scene), &def, &g->of_host, &test_error));
    def.model = "plane";
    assert_ok(vista_group_add(vista_scene_lod(g->r.scene), &def, &g->drawn, &test_error));
}

static void step(game *g)
{
    rig_step(&g->r);
    const vista_events *events = vista_lod_events(vista_scene_lod(g->r.scene));
    const vista_lease_state *lease = vista_lease_read(g->r.scene, g->lease);
    const uint32_t counts[] = {events->shown_count,
                               events->hidden_count,
                               events->level_changed_count,
                               lease ? lease->phase : 0,
                               lease ? lease->entered_count : 0,
                               lease ? lease->left_count : 0};
    for (size_t i = 0; i < VISTA_COUNT_OF(counts); i++)
        g->events = vista_hash_mix(g->events, counts[i]);
    for (uint32_t view = 1; view <= 2; view++)
        g->events = vista_hash_mix(g->events, vista_scene_draws(g->r.scene, view)->triangle_count);
}

static void require_same_reports(const vista_scene *a, const vista_scene *b)
{
    char lines[2][2048];
    vista_lod_stats_lines(&a->lod, "en", lines[0], sizeof lines[0]);
    vista_lod_stats_lines(&b->lod, "en", lines[1], sizeof lines[1]);
    assert_string_equal(lines[0], lines[1]);
    for (uint32_t view = 0; view <= 2; view++)
        require(vista_view_progress(a, view) == vista_view_progress(b, view));
}

/* Returns in how many of the updates the first scene rested. */
static int play(game games[2], int updates)
{
    int rested = 0;
    while (updates--) {
        vista_scene_wake(games[1].r.scene);
        step(&games[0]);
        step(&games[1]);
        const rig *a = &games[0].r, *b = &games[1].r;
        assert_int_equal(a->hash, b->hash);
        assert_int_equal(games[0].events, games[1].events);
        assert_int_equal(games[0].trace, games[1].trace);
        require(a->stats.tiles_visited == b->stats.tiles_visited &&
                a->stats.bytes == b->stats.bytes && a->stats.hit_rate == b->stats.hit_rate &&
                a->stats.failed_loads == b->stats.failed_loads && !b->scene->rest.updates);
        require_same_reports(a->scene, b->scene);
        rested += a->scene->rest.updates > 0;
    }
    return rested;
}

static void end(game games[2])
{
    rig_close(&games[0].r);
    rig_close(&games[1].r);
}

/* Returns after how many of the pokes the scene came to rest. */
static int poke_in_turn(const char *settings, int updates)
{
    game games[2];
    int rests = 0;
    begin(&games[0], settings);
    begin(&games[1], settings);
    play(games, updates);
    for (poke what = 0; what < POKES; what++) {
        apply(&games[0], what);
        apply(&games[1], what);
        rests += play(games, updates) > 0;
    }
    end(games);
    return rests;
}

TEST(whatever_ends_a_rest_has_its_usual_effect)
{
    /* Clusters and the outage keep it awake. */
    assert_int_equal(poke_in_turn("", STILL_UPDATES), POKES - 2);
}

TEST(timers_and_caps_apply_when_they_would_have)
{
    require(poke_in_turn("paging.idleSeconds=7", STILL_UPDATES) > POKES / 2);
    require(poke_in_turn("paging.maxNodes=10 paging.minExpirySeconds=8", STILL_UPDATES) >
            POKES / 2);
    require(poke_in_turn("paging.tileCache=0 paging.fadeSeconds=0", STILL_UPDATES) > POKES / 2);
    require(poke_in_turn("paging.maxBytes=600000", STILL_UPDATES) > POKES / 2);
}

TEST(an_interval_and_paging_only_what_is_in_view_decide_as_they_would_have)
{
    require(poke_in_turn("interval=2", STILL_UPDATES + 2) > POKES / 2);
    require(poke_in_turn("paging.outOfView=false", STILL_UPDATES) > POKES / 2);
}

TEST(a_scene_rests_while_the_head_turns_and_the_hosts_own_groups_move)
{
    game games[2];
    begin(&games[0], "");
    begin(&games[1], "");
    play(games, STILL_UPDATES);
    for (int yaw = 0; yaw < 360; yaw += 10) {
        for (game *g = games; g < games + 2; g++) {
            rig_turn(&g->r, yaw);
            assert_ok(vista_group_move(vista_scene_lod(g->r.scene), g->of_host,
                                       (double[]){2048, 70, 2048 + yaw * yaw}, &test_error));
        }
        assert_int_equal(play(games, 1), 1);
    }
    end(games);
}

TEST(a_trace_begun_at_rest_has_the_same_events)
{
    game games[2];
    begin(&games[0], "");
    begin(&games[1], "");
    require(play(games, STILL_UPDATES));
    for (game *g = games; g < games + 2; g++)
        assert_ok(vista_trace_begin_with(
            g->r.scene, &(vista_trace_sink){sizeof(vista_trace_sink), &g->trace, hash_events},
            &test_error));
    require(play(games, STILL_UPDATES));
    apply(&games[0], JUMP);
    apply(&games[1], JUMP);
    require(play(games, STILL_UPDATES));
    end(games);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_ends_a_rest_has_its_usual_effect),
        cmocka_unit_test(timers_and_caps_apply_when_they_would_have),
        cmocka_unit_test(an_interval_and_paging_only_what_is_in_view_decide_as_they_would_have),
        cmocka_unit_test(a_scene_rests_while_the_head_turns_and_the_hosts_own_groups_move),
        cmocka_unit_test(a_trace_begun_at_rest_has_the_same_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
