/* What a server leans on: leases that move and filter, and crowds of solid groups. */
#include "src/base/index.h"
#include "tests/collide/yard.h"

static vista_lease take(const yard *y, vista_vec3 center, vista_lease_def def)
{
    vista_lease lease;
    def.size = sizeof def;
    vista_vec3_store(def.center, center);
    assert_ok(vista_lease_take(y->scene, &def, &lease, &test_error));
    return lease;
}

/* Keeps the model of each instance inside, by its id. */
static void follow(vista_index *inside, const vista_lease_state *held)
{
    for (uint32_t i = 0; i < held->left_count; i++) {
        require(vista_index_find(inside, held->left[i]) != VISTA_NONE);
        vista_index_remove(inside, held->left[i]);
    }
    for (uint32_t i = 0; i < held->entered_count; i++) {
        require(vista_index_find(inside, held->entered[i]->id) == VISTA_NONE);
        require(vista_index_put(NULL, inside, held->entered[i]->id, held->entered[i]->model));
    }
}

static void assert_same(const vista_index *inside, const vista_lease_state *moved,
                        const vista_lease_state *fresh)
{
    require(moved->phase == VISTA_LEASE_READY && fresh->phase == VISTA_LEASE_READY);
    assert_int_equal(inside->count, fresh->entered_count);
    for (uint32_t i = 0; i < fresh->entered_count; i++)
        assert_int_equal(vista_index_find(inside, fresh->entered[i]->id), fresh->entered[i]->model);
    assert_int_equal(moved->node_count, fresh->node_count);
    for (uint32_t i = 0; i < fresh->node_count; i++)
        assert_ptr_equal(moved->nodes[i], fresh->nodes[i]);
}

static vista_vec3 random_way(uint64_t *seed, double most)
{
    return (vista_vec3){random_between(seed, -most, most), random_between(seed, -most, most),
                        random_between(seed, -most, most)};
}

/* Another lease holds the whole world, so that a new one is ready in its first update. */
static void wander(const char *path, vista_simd simd, vista_lease_def def)
{
    yard y;
    vista_index inside = {0};
    uint64_t seed = 1, events = 0;
    yard_open(&y, path, NULL, simd);
    assert_int_equal(yard_hold(&y, 2000), VISTA_LEASE_READY);
    vista_vec3 at = y.center, way = {0};
    const vista_lease lease = take(&y, at, def);
    const vista_lease_state *held = vista_lease_read(y.scene, lease);
    for (int update = 0; update < 600; update++) {
        if (update % 40 == 0)
            way = vista_add(random_way(&seed, update % 120 ? 0.2 : 3),
                            vista_times(vista_sub(y.center, at), 0.005));
        at = vista_add(at, way);
        assert_ok(vista_lease_move(y.scene, lease, (double[]){at.x, at.y, at.z}, &test_error));
        if (update % 50 == 0 && held->entered_count)
            assert_ok(vista_scene_hide_ids(y.scene, &held->entered[0]->id, 1, true, &test_error));
        const vista_lease fresh = take(&y, at, def);
        yard_step(&y);
        follow(&inside, held);
        events += held->left_count;
        assert_same(&inside, held, vista_lease_read(y.scene, fresh));
        assert_ok(vista_lease_release(y.scene, fresh, &test_error));
    }
    require(events > 200);
    vista_index_free(NULL, &inside);
    yard_close(&y);
}

TEST(a_lease_that_has_moved_holds_what_a_new_one_would)
{
    const char *const grass[] = {"grass"};
    for (int on_globe = 0; on_globe < 2; on_globe++) {
        const char *path = bake_busy_yard(on_globe);
        wander(path, VISTA_SIMD_BEST, (vista_lease_def){.radius = 70});
        wander(path, VISTA_SIMD_SCALAR,
               (vista_lease_def){.radius = 90, .without_tags = grass, .without_tag_count = 1});
    }
}

typedef struct haul {
    char models[64]; /* the first letter of each that entered, in order */
    uint32_t nodes;
    uint64_t tree_bytes, collider_bytes;
} haul;

static haul haul_of(const char *path, const char *only, const char *without)
{
    yard y;
    yard_open(&y, path, NULL, VISTA_SIMD_BEST);
    const vista_lease_def def = {.radius = 2000,
                                 .only_tags = &only,
                                 .without_tags = &without,
                                 .only_tag_count = only != NULL,
                                 .without_tag_count = without != NULL};
    const vista_lease_state *held = vista_lease_read(y.scene, take(&y, y.center, def));
    const vista_world *w = vista_scene_world(y.scene);
    uint64_t seen = 0;
    while (held->phase == VISTA_LEASE_LOADING) {
        yard_step(&y);
        for (uint32_t i = 0; i < held->entered_count; i++)
            seen |= 1U << (w->models[held->entered[i]->model]->name[0] - 'a');
    }
    assert_int_equal(held->phase, VISTA_LEASE_READY);
    haul h = {"", held->node_count, vista_paging_layer_bytes(y.scene, "trees"),
              vista_paging_layer_bytes(y.scene, "colliders")};
    for (int letter = 0; letter < 26; letter++)
        if (seen >> letter & 1)
            h.models[strlen(h.models)] = (char)('a' + letter);
    yard_close(&y);
    return h;
}

TEST(a_lease_reports_and_loads_only_what_has_its_tags)
{
    const char *path = bake_busy_yard(false);
    const haul all = haul_of(path, NULL, NULL), bare = haul_of(path, NULL, "vegetation"),
               loot = haul_of(path, "loot", NULL), ground = haul_of(path, "terrain", NULL);
    assert_string_equal(all.models, "cegos"); /* crate, ell, grass, oak and stone */
    assert_string_equal(haul_of(path, "vegetation", "grass").models, "o");
    assert_string_equal(bare.models, "ces");
    require(bare.nodes == all.nodes && bare.tree_bytes < all.tree_bytes / 10);
    assert_string_equal(loot.models, "c");
    require(!loot.nodes && loot.collider_bytes && loot.collider_bytes < all.collider_bytes);
    assert_string_equal(ground.models, "");
    require(ground.nodes == all.nodes && !ground.tree_bytes && !ground.collider_bytes);

    yard y;
    yard_open(&y, path, NULL, VISTA_SIMD_BEST);
    vista_lease_def bad = {sizeof bad, .only_tag_count = 1};
    assert_fails(vista_lease_take(y.scene, &bad, NULL, &test_error), "tags is NULL");
    bad.only_tag_count = VISTA_MAX_VIEW_TAGS + 1;
    assert_fails(vista_lease_take(y.scene, &bad, NULL, &test_error), "VISTA_MAX_VIEW_TAGS");
    yard_close(&y);
}

enum { CROWD = 1500 };

/* Two scenes with the same crowd, high above the ground. */
typedef struct crowd {
    yard yards[2];
    vista_group groups[2][CROWD];
    double positions[CROWD][3];
    uint64_t seed;
} crowd;

static const vista_vec3 SKY = {0, 3000, 0};

static void add_to_crowd(crowd *c, size_t i)
{
    const float scale = i % 100 ? 0.5F : 4;
    vista_group_def def = {sizeof def, .model = "ell", .scale = {scale, scale, scale}};
    vista_vec3_store(def.position, vista_add(SKY, random_way(&c->seed, 200)));
    memcpy(c->positions[i], def.position, sizeof def.position);
    for (int side = 0; side < 2; side++)
        assert_ok(vista_group_add(vista_scene_lod(c->yards[side].scene), &def, &c->groups[side][i],
                                  &test_error));
}

static void stir(crowd *c)
{
    const size_t gone = random_below(&c->seed, CROWD), grown = random_below(&c->seed, CROWD);
    for (size_t i = 0; i < CROWD; i++)
        vista_vec3_store(c->positions[i],
                         vista_add(vista_vec3_load(c->positions[i]), random_way(&c->seed, 20)));
    for (int side = 0; side < 2; side++) {
        vista_lod *lod = vista_scene_lod(c->yards[side].scene);
        assert_ok(vista_groups_move(lod, c->groups[side], *c->positions, CROWD, &test_error));
        assert_ok(vista_group_pose(lod, c->groups[side][grown], NULL, (float[]){9, 9, 9}, NULL));
        assert_ok(vista_group_remove(lod, c->groups[side][gone], &test_error));
    }
    add_to_crowd(c, gone);
}

/* Returns whether they met a group. */
static bool cast_in_both(crowd *c, bool is_swept)
{
    vista_hit hits[2] = {VISTA_HIT_INIT, VISTA_HIT_INIT};
    const vista_vec3 from = vista_add(SKY, random_way(&c->seed, 250)),
                     way = random_way(&c->seed, 1);
    const vista_sweep sweep = {
        sizeof sweep, {from.x, from.y, from.z}, {way.x, way.y, way.z}, 100, 3};
    for (int side = 0; side < 2; side++)
        if (is_swept)
            vista_sweep_cast(c->yards[side].scene, &sweep, &hits[side]);
        else
            hits[side] = yard_ray(&c->yards[side], from, way, NULL);
    assert_int_equal(hits[0].kind, hits[1].kind);
    assert_near(hits[0].distance, hits[1].distance, 1e-6);
    return hits[0].kind == VISTA_HIT_GROUP;
}

TEST(casts_into_a_moving_crowd_meet_what_a_test_of_every_group_does)
{
    static crowd c = {.seed = 1};
    const char *path = bake_busy_yard(false);
    int met = 0;
    for (int side = 0; side < 2; side++)
        yard_open(&c.yards[side], path, NULL, VISTA_SIMD_BEST);
    for (size_t i = 0; i < CROWD; i++)
        add_to_crowd(&c, i);
    /* One group that is too large for any cell makes the second scene test them all. */
    const vista_group_def giant = {sizeof giant, .position = {0, -1e8, 0}, .model = "ell",
                                   .scale = {1e5F, 1e5F, 1e5F}};
    assert_ok(vista_group_add(vista_scene_lod(c.yards[1].scene), &giant, NULL, &test_error));
    for (int update = 0; update < 6; update++)
        yard_step(&c.yards[update % 2]);
    for (int round = 0; round < 20; round++) {
        stir(&c);
        for (int i = 0; i < 200; i++)
            met += cast_in_both(&c, i % 2);
    }
    require(met > 300);
    yard_close(&c.yards[0]);
    yard_close(&c.yards[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lease_that_has_moved_holds_what_a_new_one_would),
        cmocka_unit_test(a_lease_reports_and_loads_only_what_has_its_tags),
        cmocka_unit_test(casts_into_a_moving_crowd_meet_what_a_test_of_every_group_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
