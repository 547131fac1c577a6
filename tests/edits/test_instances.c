/* Adding, moving and removing instances. */
#include "tests/edits/player.h"

static const double EYE[3] = {1000, 60, 1100};

static void open_village(rig *r, const char *settings)
{
    rig_open(r, village(), text_of("%s %s", village_ranges, settings));
    rig_move(r, EYE[0], EYE[1], EYE[2]);
    rig_settle(r);
}

static uint64_t id_hit_from_above(const vista_scene *scene, double x, double z)
{
    vista_hit hit = VISTA_HIT_INIT;
    vista_ray_cast(scene, &(vista_ray){sizeof(vista_ray), {x, 900, z}, {0, -1, 0}}, &hit);
    return hit.id;
}

static bool lists(const uint64_t *ids, uint32_t count, uint64_t id)
{
    for (uint32_t i = 0; i < count; i++)
        if (ids[i] == id)
            return true;
    return false;
}

static const vista_instance *entered(const vista_lease_state *state, uint64_t id)
{
    for (uint32_t i = 0; i < state->entered_count; i++)
        if (state->entered[i]->id == id)
            return state->entered[i];
    return NULL;
}

TEST(an_instance_is_added_moved_and_removed_in_the_next_update)
{
    const double first[3] = {1000, 70, 1050}, second[3] = {1020, 75, 1030};
    rig r = {0};
    vista_lease lease;
    open_village(&r, "");
    assert_ok(vista_lease_take(r.scene,
                               &(vista_lease_def){sizeof(vista_lease_def), {1000, 0, 1050}, 300},
                               &lease, &test_error));
    rig_settle(&r);
    rig_run(&r, 60); /* it rests */

    const uint64_t id = add_at(r.scene, "house", first[0], first[1], first[2]);
    rig_step(&r);
    require(vista_edits_are_shown(r.scene) && rig_weight_at(&r, first, -1) == 1);
    assert_int_equal(id_hit_from_above(r.scene, first[0], first[2]), id);
    require(entered(vista_lease_read(r.scene, lease), id)->set == VISTA_NONE);

    assert_ok(vista_edit_move(r.scene, id, second, NULL, (float[]){2, 2, -2}, &test_error));
    rig_step(&r);
    require(rig_weight_at(&r, first, -1) == 0 && rig_weight_at(&r, second, -1) == 1);
    const vista_lease_state *held = vista_lease_read(r.scene, lease);
    require(lists(held->left, held->left_count, id) && entered(held, id)->scale[2] == -2);

    assert_ok(vista_edit_remove(r.scene, id, &test_error));
    assert_fails(vista_edit_remove(r.scene, id, &test_error), "no instance or building in memory");
    rig_step(&r);
    held = vista_lease_read(r.scene, lease);
    require(lists(held->left, held->left_count, id) && !entered(held, id));
    require(rig_weight_at(&r, second, -1) == 0 && !vista_instance_find(r.scene, id, NULL));
    rig_close(&r);
}

/* Cells split and the page grows on the way. */
TEST(what_was_added_never_flickers_while_more_is)
{
    const double hut[3] = {1000, 70, 1050};
    rig r = {0};
    uint64_t seed = 7;
    open_village(&r, "paging.maxBytes=64e6");
    const vista_view other = {sizeof other, 1, {EYE[0], EYE[1], EYE[2]}};
    assert_ok(vista_view_set(r.scene, 1, &other, &test_error));
    add_at(r.scene, "house", hut[0], hut[1], hut[2]);
    rig_settle(&r);
    for (int update = 0; update < 150; update++) {
        for (int i = 0; i < 20; i++)
            add_at(r.scene, "rock", random_between(&seed, 0, 2000), 90,
                   random_between(&seed, 0, 900));
        rig_step(&r);
        require(rig_weight_at(&r, hut, -1) == 1);
        unsigned seen = 0;
        VISTA_EACH (const drawn, each, rig_drawn(&r, 1))
            seen += each->position.y == hut[1] && each->weight == 1;
        assert_int_equal(seen, 1);
    }
    rig_close(&r);
}

static uint64_t proxy_indices(const rig *r)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < r->list->tile_count; i++)
        for (uint32_t part = 0; !r->list->tiles[i]->ground && part < r->list->tiles[i]->part_count;
             part++)
            count += r->list->tiles[i]->parts[part].index_count;
    return count;
}

TEST(a_moved_house_leaves_the_proxies_and_is_seen_from_afar)
{
    rig r = {0};
    open_village(&r, "paging.idleSeconds=1");
    const vista_instance house = nearest_of(r.scene, SYNTH_HOUSE, EYE[0], EYE[2] - 100);
    const double far_eye[3] = {1000, 300, 3000}, there[3] = {900, 80, 700};
    rig_move(&r, far_eye[0], far_eye[1], far_eye[2]);
    rig_settle(&r);
    const uint64_t whole = proxy_indices(&r);
    rig_move(&r, EYE[0], EYE[1], EYE[2]);
    rig_settle(&r);

    assert_ok(vista_edit_move(r.scene, house.id, there, NULL, NULL, &test_error));
    rig_step(&r);
    vista_instance moved = VISTA_INSTANCE_INIT;
    require(vista_instance_find(r.scene, house.id, &moved) && moved.position[2] == there[2]);
    require(moved.set == house.set && moved.scale[0] == house.scale[0]);
    require(rig_weight_at(&r, house.position, -1) == 0);
    for (int lap = 0; lap < 2; lap++) { /* the second time, all has been loaded again */
        rig_move(&r, far_eye[0], far_eye[1], far_eye[2]);
        rig_settle(&r);
        require(proxy_indices(&r) < whole && rig_weight_at(&r, there, -1) == 1);
        rig_move(&r, 90000, 0, 0);
        rig_run(&r, 90);
    }
    rig_move(&r, EYE[0], EYE[1], EYE[2]);
    rig_settle(&r);
    require(rig_weight_at(&r, house.position, -1) == 0);
    rig_close(&r);
}

TEST(a_felled_tree_alone_leaves_its_lease)
{
    vista_scene *scene = open_scene(village());
    const vista_lease lease = hold_area(scene, 500, 500, 200);
    const vista_instance tree = nearest_of(scene, SYNTH_TREE, 500, 500);
    assert_ok(vista_edit_remove(scene, tree.id, &test_error));
    const vista_frame *frame = vista_scene_update(scene, 1);
    const vista_lease_state *held = vista_lease_read(scene, lease);
    require(held->left_count == 1 && held->left[0] == tree.id && !held->entered_count);
    require(!frame->loaded_count && !vista_instance_find(scene, tree.id, NULL));
    vista_scene_destroy(scene);
}

TEST(additions_outlast_a_reload_and_take_their_models_from_an_add_on)
{
    const double hut[3] = {1000, 70, 1050};
    rig r = {0};
    open_village(&r, "");
    add_at(r.scene, "house", hut[0], hut[1], hut[2]);
    rig_step(&r);
    rig_reload(&r, world_of(&(synth_spec){3, .cells = 16, .trees = 150, .houses = 4, .edit = 1}));
    const char *add_on = world_of(&(synth_spec){1, .no_terrain = true, .houses = 1});
    rig_mount(&r, 0, add_on, (vista_mount_def){0});
    for (int update = 0; update < 40; update++) {
        rig_step(&r);
        require(rig_weight_at(&r, hut, -1) == 1);
    }
    const double shed[3] = {1010, 70, 1050};
    add_at(r.scene, "house@1", shed[0], shed[1], shed[2]);
    rig_settle(&r);
    require(rig_weight_at(&r, shed, -1) == 1);
    rig_unmount(&r, 0);
    rig_settle(&r);
    require(rig_weight_at(&r, shed, -1) == 0 && rig_weight_at(&r, hut, -1) == 1);

    rig_mount(&r, 1, add_on, (vista_mount_def){.has_offset = true, {9000}});
    rig_settle(&r);
    require(rig_weight_at(&r, shed, -1) == 0); /* that is another "house@1" */
    rig_mount(&r, 0, add_on, (vista_mount_def){0});
    rig_settle(&r);
    require(rig_weight_at(&r, shed, -1) == 1);
    rig_close(&r);
}

TEST(bad_edits_are_refused_and_change_nothing)
{
    vista_scene *scene = open_scene(village()), *bare = vista_scene_create(NULL, NULL);
    vista_instance_def def = {sizeof def, "castle"};
    const double place[3] = {1, 2, 3};
    hold_area(scene, 500, 500, 100);
    assert_fails(vista_edit_add(bare, &def, NULL, &test_error), "no world to edit");
    assert_fails(vista_edit_add(scene, &def, NULL, &test_error), "no model \"castle\"");
    def = (vista_instance_def){sizeof def, "house", .set = "ruins"};
    assert_fails(vista_edit_add(scene, &def, NULL, &test_error), "no set \"ruins\"");
    def = (vista_instance_def){sizeof def, "house", {0, NAN, 0}};
    assert_fails(vista_edit_add(scene, &def, NULL, &test_error), "position");
    def = (vista_instance_def){sizeof def, "house", .scale = {1, 0, 1}};
    assert_fails(vista_edit_add(scene, &def, NULL, &test_error), "scale");
    def =
        (vista_instance_def){sizeof def, "house", .id = nearest_of(scene, SYNTH_TREE, 500, 500).id};
    assert_fails(vista_edit_add(scene, &def, NULL, &test_error), "is taken");
    assert_fails(vista_edit_move(scene, def.id, place, (float[]){0, 0, 0, 0}, NULL, &test_error),
                 "rotation");
    assert_fails(vista_edit_move(scene, 0xbad, place, NULL, NULL, &test_error), "2989");
    assert_fails(vista_edit_raise(scene, place, 0, 1, &test_error), "radius");
    assert_fails(vista_edit_raise(scene, place, 1, INFINITY, &test_error), "height");
    assert_fails(vista_edit_hole(scene, NULL, 1, &test_error), "NULL");
    assert_int_equal(vista_edits_moment(scene), 0);
    vista_scene_destroy(scene);
    vista_scene_destroy(bare);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_is_added_moved_and_removed_in_the_next_update),
        cmocka_unit_test(what_was_added_never_flickers_while_more_is),
        cmocka_unit_test(a_moved_house_leaves_the_proxies_and_is_seen_from_afar),
        cmocka_unit_test(a_felled_tree_alone_leaves_its_lease),
        cmocka_unit_test(additions_outlast_a_reload_and_take_their_models_from_an_add_on),
        cmocka_unit_test(bad_edits_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
