/* Several worlds in one scene. */
#include "src/base/hash.h"
#include "tests/scene/rig.h"

/* The add-on lies east of the base, in the same space. */
enum { SIDE = 1024 };

static const char *base(bool textured, int edit)
{
    return world_of(
        &(synth_spec){2, .trees = 400, .houses = 2, .textured = textured, .edit = edit});
}

static const char *add_on(int edit)
{
    return world_of(&(synth_spec){2, .shift = SIDE, .no_terrain = true, .trees = 300, .houses = 3,
                                  .proxies = true, .textured = true, .edit = edit});
}

static void open_both(rig *r)
{
    rig_open(r, base(true, 0), "profile=ultra");
    rig_move(r, SIDE - 50, 70, SIDE - 50);
    rig_turn(r, 135);
    rig_settle(r);
    rig_mount(r, 0, add_on(0), (vista_mount_def){0});
    assert_int_equal(vista_scene_world(r->scene)->model_count, SYNTH_MODELS);
    rig_settle(r);
}

/* Each model of a synthetic world has a material, a set and perhaps a texture of its own number. */
static void check_numbers(const rig *r)
{
    const vista_world *world = vista_scene_world(r->scene);
    const instance_list all = rig_instances(r, r->view.position, 1e4);
    size_t of_add_on = 0, drawn_of_add_on = 0;
    VISTA_EACH (const vista_instance, each, all) {
        assert_int_equal(each->model >= SYNTH_MODELS, each->position[0] >= SIDE);
        assert_int_equal(each->set, each->model);
        of_add_on += each->model >= SYNTH_MODELS;
    }
    for (uint32_t i = 0; i < r->list->batch_count; i++) {
        const vista_node *node = r->list->batches[i]->node;
        const uint32_t material = node->mesh->parts[0].material;
        assert_int_equal(material, node->source);
        if (node->source < SYNTH_MODELS)
            continue;
        drawn_of_add_on += r->list->batches[i]->count;
        assert_int_equal(world->texture_count - world->materials[material]->maps[0].texture,
                         world->material_count - material);
    }
    require(drawn_of_add_on > 0 && of_add_on > 0 && of_add_on < all.count);
    assert_int_equal(r->failures, 0);
}

TEST(the_scene_numbers_the_models_materials_textures_and_sets_of_both)
{
    rig r = {.source.max_delay = 3, .add_ons[0].max_delay = 5};
    open_both(&r);
    const vista_world *world = vista_scene_world(r.scene);
    require(world->model_count == 2 * SYNTH_MODELS && world->material_count == 2 * SYNTH_MODELS);
    require(world->bounds.max[0] > 1.9 * SIDE && world->bounds.min[0] < 0.1 * SIDE);
    assert_string_equal(world->models[SYNTH_MODELS]->name, text_of("%s@1", world->models[0]->name));
    check_numbers(&r);
    rig_close(&r);
}

TEST(leases_rays_and_hidden_sets_reach_both)
{
    rig r = {0};
    vista_lease lease;
    open_both(&r);
    const vista_lease_def def = {sizeof def, {SIDE, 0, SIDE}, 250};
    assert_ok(vista_lease_take(r.scene, &def, &lease, &test_error));
    rig_step(&r);
    const vista_lease_state *held = vista_lease_read(r.scene, lease);
    unsigned worlds = 0;
    require(held->phase == VISTA_LEASE_READY);
    for (uint32_t i = 0; i < held->entered_count; i++) {
        const double *at = held->entered[i]->position;
        vista_hit hit = VISTA_HIT_INIT;
        worlds |= 1U << (held->entered[i]->model / SYNTH_MODELS);
        require(vista_ray_cast(
            r.scene, &(vista_ray){sizeof(vista_ray), {at[0], 900, at[2]}, {0, -1, 0}}, &hit));
        assert_int_equal(hit.kind, VISTA_HIT_INSTANCE);
    }
    assert_int_equal(worlds, 3);
    assert_ok(vista_scene_hide_set(r.scene, vista_scene_world(r.scene)->sets[SYNTH_TREE], true,
                                   &test_error));
    rig_step(&r);
    const instance_list left = rig_instances(&r, def.center, 1e4);
    require(left.count > 0);
    VISTA_EACH (const vista_instance, each, left)
        assert_int_equal(each->model % SYNTH_MODELS, SYNTH_HOUSE);
    rig_close(&r);
}

TEST(replacing_one_world_loads_nothing_of_the_other)
{
    rig r = {.source.max_delay = 3, .add_ons[0].max_delay = 3};
    open_both(&r);
    size_t of_base = r.source.requests.count, of_add_on = r.add_ons[0].requests.count;
    rig_mount(&r, 0, add_on(1), (vista_mount_def){0});
    rig_settle(&r);
    require(r.source.requests.count == of_base && r.add_ons[0].requests.count > of_add_on);
    of_add_on = r.add_ons[0].requests.count;
    rig_reload(&r, base(true, 1));
    rig_settle(&r);
    require(r.source.requests.count > of_base && r.add_ons[0].requests.count == of_add_on);
    check_numbers(&r);
    rig_close(&r);
}

TEST(an_add_on_follows_when_the_world_below_it_is_numbered_anew)
{
    rig r = {.source.max_delay = 3, .add_ons[0].max_delay = 3};
    open_both(&r);
    rig_reload(&r, base(false, 0));
    for (int update = 0; update < 90; update++) {
        rig_step(&r);
        check_numbers(&r);
    }
    assert_int_equal(vista_scene_world(r.scene)->texture_count, SYNTH_MODELS);
    rig_close(&r);
}

TEST(the_promises_hold_for_both_under_a_cap_with_failing_loads)
{
    for (uint64_t round = 1; round <= 6; round++) {
        uint64_t seed = round;
        rig r = {.source = {seed, 6, 15}, .add_ons[0] = {seed + 100, 9, 15}};
        open_both(&r);
        rig_set(&r, "paging.maxBytes",
                floor((double)r.stats.bytes * random_between(&seed, 0.6, 0.9)));
        for (int leg = 0; leg < 8; leg++) {
            rig_move(&r, random_between(&seed, 600, SIDE), 70, random_between(&seed, 600, SIDE));
            rig_mount(&r, 0, add_on(leg % 2), (vista_mount_def){0});
            rig_run(&r, (int)random_below(&seed, 30));
        }
        rig_settle(&r);
        const vista_paging_stats settled = r.stats;
        rig_run(&r, 100);
        require(r.stats.loads == settled.loads && r.stats.evictions == settled.evictions);
        rig_close(&r);
    }
}

static const char *isle(void)
{
    return world_of(&(synth_spec){1, .imagery = true, .trees = 40, .houses = 3, .proxies = true});
}

static vista_mount_def at(double x, double y, double z)
{
    return (vista_mount_def){.has_offset = true, .offset = {x, y, z}};
}

static vista_mount_state state_of(const rig *r, vista_mount mount)
{
    vista_mount_state state = VISTA_MOUNT_STATE_INIT;
    require(vista_mount_read(r->scene, mount, &state));
    return state;
}

static void open_isle(rig *r)
{
    rig_open(r, isle(), "profile=ultra ranges.detailed=4000");
    rig_settle(r);
}

static size_t count_instances(const rig *r)
{
    return rig_instances(r, r->view.position, 1e5).count;
}

TEST(a_world_at_an_offset_has_all_its_things_there_under_ids_of_its_own)
{
    rig r = {0};
    open_isle(&r);
    const size_t alone = count_instances(&r);
    const vista_mount mount = rig_mount(&r, 0, isle(), at(-700.0004, 12.5, 33.25));
    rig_settle(&r);
    const vista_mount_state moved = state_of(&r, mount);
    require(moved.offset[0] == -700 && moved.id_mask && moved.has_ground);
    require(moved.ground.min[0] == -700 && moved.ground.max[2] == 512 + 33.25);
    const instance_list all = rig_instances(&r, r.view.position, 1e5);
    assert_int_equal(all.count, 2 * alone);
    VISTA_EACH (const vista_instance, each, all) {
        vista_instance twin = VISTA_INSTANCE_INIT;
        vista_hit here = VISTA_HIT_INIT, there = VISTA_HIT_INIT;
        if (each->model >= moved.models.first)
            continue;
        require(vista_instance_find(r.scene, each->id ^ moved.id_mask, &twin));
        assert_int_equal(twin.model, each->model + moved.models.first);
        for (int axis = 0; axis < 3; axis++)
            require(twin.position[axis] == each->position[axis] + moved.offset[axis]);
        require(vista_ground_under(r.scene, each->position, &here));
        require(vista_ground_under(r.scene, twin.position, &there));
        assert_near(there.position[1] - here.position[1], 12.5, here.error + there.error + 1e-3);
    }
    rig_close(&r);
}

static uint64_t sum_of_ids(const rig *r)
{
    const instance_list all = rig_instances(r, r->view.position, 1e5);
    uint64_t sum = 0;
    VISTA_EACH (const vista_instance, each, all)
        sum += vista_hash_mix(each->id, (uint64_t)(int64_t)each->position[0]);
    return sum;
}

TEST(ids_follow_from_the_place_or_the_name_and_not_from_the_order)
{
    uint64_t sums[2];
    for (int order = 0; order < 2; order++) {
        rig r = {0};
        open_isle(&r);
        rig_mount(&r, order, isle(), at(order ? 600 : -600, 0, 0));
        rig_mount(&r, !order, isle(), at(order ? -600 : 600, 0, 0));
        rig_settle(&r);
        sums[order] = sum_of_ids(&r);
        vista_mount_def named = at(0, 0, 600);
        named.name = "south";
        const vista_mount mount = rig_mount(&r, 2, isle(), named);
        const uint64_t mask = state_of(&r, mount).id_mask;
        rig_settle(&r);
        named.offset[2] = 900;
        assert_int_equal(rig_mount(&r, 2, isle(), named).generation, mount.generation);
        require(state_of(&r, mount).phase == VISTA_MOUNT_RELOADING);
        rig_settle(&r);
        require(state_of(&r, mount).id_mask == mask && state_of(&r, mount).offset[2] == 900);
        rig_close(&r);
    }
    assert_int_equal(sums[0], sums[1]);
}

TEST(a_mount_comes_and_goes_whole_and_leaves_nothing_behind)
{
    rig r = {.add_ons[0].max_delay = 6};
    open_isle(&r);
    const size_t alone = count_instances(&r), requests = r.source.requests.count;
    const uint64_t bytes = r.stats.bytes;
    const vista_mount mount = rig_mount(&r, 0, isle(), at(600, 0, 0));
    while (state_of(&r, mount).phase == VISTA_MOUNT_LOADING) {
        assert_int_equal(count_instances(&r), alone);
        rig_step(&r);
    }
    require(r.frame->world_changed && count_instances(&r) == 2 * alone);
    rig_settle(&r);
    for (const vista_node *node = NULL; (node = vista_node_next(r.scene, node));)
        if (!strcmp(node->layer, "terrain"))
            assert_int_equal(vista_node_mount(r.scene, node).slot, node->origin[0] >= 600);
    rig_unmount(&r, 0);
    require(state_of(&r, mount).phase == VISTA_MOUNT_LEAVING);
    rig_run(&r, 4);
    require(!vista_mount_read(r.scene, mount, &(vista_mount_state){sizeof(vista_mount_state)}));
    require(r.stats.bytes == bytes && count_instances(&r) == alone && !r.stats.failed_loads);
    assert_int_equal(r.source.requests.count, requests);
    assert_int_equal(rig_mount(&r, 0, isle(), at(600, 0, 0)).slot, mount.slot);
    assert_fails(vista_scene_unmount(r.scene, mount, &test_error), "no such mount");
    rig_close(&r);
}

static size_t count_of(const rig *r, uint32_t model)
{
    const instance_list all = rig_instances(r, r->view.position, 1e5);
    size_t count = 0;
    VISTA_EACH (const vista_instance, each, all)
        count += each->model == model;
    return count;
}

TEST(a_mount_hides_only_what_lies_below_it_and_only_while_it_is_there)
{
    rig r = {0};
    open_isle(&r);
    const size_t trees = count_of(&r, SYNTH_TREE), houses = count_of(&r, SYNTH_HOUSE);
    vista_mount_def def = at(600, 0, 0), higher = at(-600, 0, 0);
    higher.priority = 1;
    const vista_mount top = rig_mount(&r, 0, isle(), higher);
    def.hidden_ids = (uint64_t[]){3, 2, 1 ^ state_of(&r, top).id_mask};
    def.hidden_sets = (const char *[]){text_of("%s", vista_scene_world(r.scene)->sets[SYNTH_TREE])};
    def.hidden_id_count = 3, def.hidden_set_count = 1;
    const vista_mount middle = rig_mount(&r, 1, isle(), def);
    rig_settle(&r);
    require(state_of(&r, top).rank == 2 && state_of(&r, middle).rank == 1);
    require(count_of(&r, SYNTH_TREE) == 0 && count_of(&r, SYNTH_HOUSE) == houses - 2);
    for (uint32_t first = SYNTH_MODELS; first <= 2 * SYNTH_MODELS; first += SYNTH_MODELS)
        require(count_of(&r, first + SYNTH_TREE) == trees &&
                count_of(&r, first + SYNTH_HOUSE) == houses);
    assert_ok(vista_scene_hide_ids(r.scene, (uint64_t[]){2}, 1, true, &test_error));
    rig_unmount(&r, 1);
    rig_settle(&r);
    require(count_of(&r, SYNTH_TREE) == trees && count_of(&r, SYNTH_HOUSE) == houses - 1);
    rig_close(&r);
}

TEST(a_mount_that_cannot_load_says_so_and_can_be_taken_back)
{
    rig r = {.add_ons[0].down = true, .step = 0.5};
    open_isle(&r);
    const vista_mount broken = rig_mount(&r, 0, isle(), at(600, 0, 0)),
                      sound = rig_mount(&r, 1, isle(), at(-600, 0, 0));
    rig_run(&r, 40);
    require(state_of(&r, broken).failing && state_of(&r, broken).phase == VISTA_MOUNT_LOADING);
    rig_unmount(&r, 0);
    rig_settle(&r);
    require(!state_of(&r, sound).failing && state_of(&r, sound).phase == VISTA_MOUNT_SHOWN);
    rig_close(&r);
}

static vista_status try_mount(const rig *r, vista_mount_def def)
{
    def.size = sizeof def;
    return vista_scene_mount(r->scene, isle(), &def, NULL, &test_error);
}

TEST(mounts_that_make_no_sense_are_refused)
{
    rig r = {0};
    vista_mount mounts[VISTA_MAX_MOUNTS];
    const vista_scene_options options = {sizeof options, .synchronous = true};
    r.scene = vista_scene_create(&options, &test_error);
    assert_fails(try_mount(&r, at(1, 0, 0)), "no world to lay it over");
    assert_ok(vista_scene_reload(r.scene, isle(), NULL, &test_error));
    assert_fails(try_mount(&r, at(0, 0, 0)), "at that place already");
    assert_fails(try_mount(&r, at(NAN, 0, 0)), "offset");
    assert_fails(try_mount(&r, (vista_mount_def){.offset = {1}}), "has_offset");
    assert_fails(try_mount(&r, (vista_mount_def){.name = "a", .hidden_id_count = 1}), "NULL");
    assert_ok(try_mount(&r, (vista_mount_def){.name = "a"}));
    assert_fails(try_mount(&r, (vista_mount_def){.name = "a"}), "named \"a\"");
    assert_int_equal(vista_scene_mounts(r.scene, mounts), 2);
    assert_fails(vista_scene_unmount(r.scene, mounts[0], &test_error), "own world");
    assert_fails(vista_scene_unmount(r.scene, (vista_mount){99, 2}, &test_error), "no such");
    for (int i = 2; i < VISTA_MAX_MOUNTS; i++)
        assert_ok(try_mount(&r, at(600 * i, 0, 0)));
    assert_fails(try_mount(&r, at(-600, 0, 0)), "at most 31");
    assert_ok(vista_scene_unmount(r.scene, mounts[1], &test_error));
    assert_ok(try_mount(&r, at(-600, 0, 0)));
    assert_int_equal(vista_scene_world(r.scene)->model_count, VISTA_MAX_MOUNTS * SYNTH_MODELS);
    vista_scene_destroy(r.scene);
}

/* Walks with its eyes just above the ground, and counts what that hides. */
static uint64_t occluded_along(rig *r, vista_vec3 origin)
{
    const synth_spec hills = {4};
    uint64_t hash = 0, hidden = 0;
    rig_turn(r, 260);
    for (int step = 0; step < 60; step++) {
        const double x = 3300 - step / 4.0, z = 700;
        rig_move(r, origin.x + x, origin.y + synth_height(&hills, x, z) + 3, origin.z + z);
        (step ? rig_step : rig_settle)(r);
        hash = vista_hash_mix(hash, r->list->instance_count);
        hidden += r->list->instances_removed[VISTA_CULL_OCCLUSION];
    }
    require(hidden > 0);
    return vista_hash_mix(hash, hidden);
}

TEST(the_ground_of_an_add_on_hides_what_it_would_hide_alone)
{
    const char *hills = world_of(&(synth_spec){4, .cells = 32, .trees = 100});
    rig alone = {.occludes = true}, mounted = {.occludes = true};
    rig_open(&alone, hills, "");
    rig_open(&mounted, isle(), "");
    rig_mount(&mounted, 0, hills, at(100100, 64, -300));
    assert_int_equal(occluded_along(&mounted, (vista_vec3){100100, 64, -300}),
                     occluded_along(&alone, (vista_vec3){0}));
    rig_close(&alone);
    rig_close(&mounted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_numbers_the_models_materials_textures_and_sets_of_both),
        cmocka_unit_test(leases_rays_and_hidden_sets_reach_both),
        cmocka_unit_test(replacing_one_world_loads_nothing_of_the_other),
        cmocka_unit_test(an_add_on_follows_when_the_world_below_it_is_numbered_anew),
        cmocka_unit_test(a_world_at_an_offset_has_all_its_things_there_under_ids_of_its_own),
        cmocka_unit_test(ids_follow_from_the_place_or_the_name_and_not_from_the_order),
        cmocka_unit_test(a_mount_comes_and_goes_whole_and_leaves_nothing_behind),
        cmocka_unit_test(a_mount_hides_only_what_lies_below_it_and_only_while_it_is_there),
        cmocka_unit_test(a_mount_that_cannot_load_says_so_and_can_be_taken_back),
        cmocka_unit_test(mounts_that_make_no_sense_are_refused),
        cmocka_unit_test(the_ground_of_an_add_on_hides_what_it_would_hide_alone),
        cmocka_unit_test(the_promises_hold_for_both_under_a_cap_with_failing_loads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
