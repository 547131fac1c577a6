/* Strokes on the ground, and an add-on's ground in place of another's. */
#include "src/content/mesh_shapes.h"
#include "tests/edits/golden.h"
#include "tests/edits/player.h"

TEST(a_pit_is_drawn_and_met_two_updates_after_the_call)
{
    rig r = {0};
    rig_open(&r, village(), village_ranges);
    rig_move(&r, 1000, 60, 1100);
    rig_settle(&r);
    rig_run(&r, 60);
    const double before = ground_at(r.scene, 1000, 1050), beside = ground_at(r.scene, 1021, 1050);
    const uint64_t triangles = r.list->triangle_count;
    raise_at(r.scene, 1000, 1050, 5, -3);
    rig_step(&r);
    require(!vista_edits_are_shown(r.scene));
    assert_near(ground_at(r.scene, 1000, 1050), before, 1e-3);
    rig_step(&r);
    require(vista_edits_are_shown(r.scene) && r.list->triangle_count > triangles + 50);
    assert_near(ground_at(r.scene, 1000, 1050), before - 3, 0.25);
    assert_near(ground_at(r.scene, 1021, 1050), beside, 0.005);
    assert_int_equal(r.cover.faint, 0);
    rig_close(&r);
}

TEST(the_old_ground_stays_until_the_host_has_uploaded_the_new)
{
    rig r = {.confirms = true};
    rig_open(&r, village(), village_ranges);
    for (int update = 0; update < 60; update++) {
        rig_step(&r);
        for (uint32_t i = 0; i < r.frame->loaded_count; i++)
            rig_confirm(&r, r.frame->loaded[i]);
    }
    const double before = ground_at(r.scene, 1000, 1000);
    raise_at(r.scene, 1000, 1000, 50, 300); /* far above the world's bounds */
    rig_run(&r, 10);
    assert_near(ground_at(r.scene, 1000, 1000), before, 1e-3);
    VISTA_EACH (const rig_node, each, r.nodes)
        if (each->node)
            rig_confirm(&r, each->node);
    rig_step(&r);
    assert_near(ground_at(r.scene, 1000, 1000), before + 300, 20);
    rig_close(&r);
}

static double lift_of(double height, double radius, double distance)
{
    const double nearness = 1 - distance * distance / (radius * radius);
    return distance < radius ? height * nearness * nearness : 0;
}

TEST(the_finest_ground_follows_a_stroke_closely)
{
    vista_scene *plain = open_scene(baked_hills());
    hold_area(plain, 0, 0, 800);
    for (uint64_t seed = 1; seed <= 12; seed++) {
        uint64_t dice = seed;
        vista_scene *scene = open_scene(baked_hills());
        const double x = random_between(&dice, -9, 9), z = random_between(&dice, -300, 300),
                     radius = exp(random_between(&dice, 0, 5)),
                     height = random_between(&dice, -1, 1) * radius;
        raise_at(scene, x, z, radius, height);
        hold_area(scene, 0, 0, 800);
        for (int i = 0; i < 500; i++) {
            const double dx = random_between(&dice, -2.5, 2.5) * radius,
                         dz = random_between(&dice, -1, 1) * radius, distance = hypot(dx, dz);
            assert_near(ground_at(scene, x + dx, z + dz) - ground_at(plain, x + dx, z + dz),
                        lift_of(height, radius, distance),
                        0.01 + (distance < 2 * radius ? fmin(fabs(height) / 10, 0.2) : 0));
        }
        vista_scene_destroy(scene);
    }
    vista_scene_destroy(plain);
}

TEST(trees_follow_the_ground_and_go_with_a_hole)
{
    vista_scene *scene = open_scene(village());
    const vista_lease lease = hold_area(scene, 500, 500, 200);
    const vista_instance tree = nearest_of(scene, SYNTH_TREE, 500, 500);
    const double *at = tree.position;
    const uint64_t planted = add_at(scene, "tree", at[0], 100, at[2]),
                   built = add_at(scene, "house", at[0], 200, at[2]);
    vista_instance now = VISTA_INSTANCE_INIT;
    vista_scene_update(scene, 0);
    raise_at(scene, at[0], at[2], 0.5, 40);
    vista_scene_update(scene, 0);
    require(vista_instance_find(scene, tree.id, &now) && now.position[1] == at[1] + 40);
    const vista_lease_state *held = vista_lease_read(scene, lease);
    require(held->left_count == 3 && held->entered_count == 3);
    require(vista_instance_find(scene, planted, &now) && now.position[1] == 140);
    require(vista_instance_find(scene, built, &now) && now.position[1] == 200);
    vista_hit hit = VISTA_HIT_INIT;
    vista_ray_cast(
        scene, &(vista_ray){sizeof(vista_ray), {at[0] + 9, at[1] + 41, at[2]}, {-1, 0, 0}}, &hit);
    assert_int_equal(hit.id, tree.id);

    const vista_instance rock = nearest_of(scene, SYNTH_ROCK, 560, 560),
                         house = nearest_of(scene, SYNTH_HOUSE, 560, 560);
    raise_at(scene, rock.position[0], rock.position[2], 0.5, -2);
    raise_at(scene, house.position[0], house.position[2], 0.5, -2);
    vista_scene_update(scene, 0);
    require(vista_instance_find(scene, rock.id, &now) && now.position[1] == rock.position[1] - 2);
    require(vista_instance_find(scene, house.id, &now) && now.position[1] == house.position[1]);

    assert_ok(vista_edit_hole(scene, at, 6, &test_error));
    assert_ok(vista_edit_fill(scene, (double[]){at[0] + 6, 0, at[2]}, 3, &test_error));
    hold_area(scene, 500, 500, 200);
    require(isnan(ground_at(scene, at[0], at[2])) && isnan(ground_at(scene, at[0] - 5.7, at[2])));
    require(!isnan(ground_at(scene, at[0] - 6.1, at[2])) &&
            !isnan(ground_at(scene, at[0] + 4, at[2])));
    require(nearest_of(scene, SYNTH_TREE, at[0], at[2]).position[0] != at[0]);
    assert_ok(vista_edit_fill(scene, at, 7, &test_error));
    hold_area(scene, 500, 500, 200);
    require(!isnan(ground_at(scene, at[0], at[2])));
    require(nearest_of(scene, SYNTH_TREE, at[0], at[2]).position[0] == at[0]);
    vista_scene_destroy(scene);
}

/* What a tile has above one point of the line on which `axis` has a value. */
typedef struct section {
    double top, bottom; /* of the surface, and of what hangs from it; NaN if it has none there */
} section;

static section section_of(const vista_node *node, int axis, double line, double along)
{
    const vista_mesh *mesh = node->mesh;
    section s = {NAN, NAN};
    for (uint32_t at = 0; at < mesh->index_count; at++) {
        double a[3], b[3];
        const vista_vec3 origin = vista_vec3_load(node->origin);
        vista_vec3_store(a,
                         vista_add(origin, vista_mesh_metres(mesh, vista_mesh_corner(mesh, at))));
        vista_vec3_store(
            b,
            vista_add(origin, vista_mesh_metres(
                                  mesh, vista_mesh_corner(mesh, at % 3 == 2 ? at - 2 : at + 1))));
        const double share = (along - a[2 - axis]) / (b[2 - axis] - a[2 - axis]);
        if (fabs(a[axis] - line) > 0.001 || fabs(b[axis] - line) > 0.001 ||
            !(share >= 0 && share <= 1))
            continue;
        const double y = a[1] + share * (b[1] - a[1]);
        s = (section){fmax(s.top, y), fmin(s.bottom, y)};
    }
    return s;
}

/* Any level may be drawn beside any other, so all that are in memory are compared. */
static unsigned check_border(const vista_scene *scene, int axis, double line, double along)
{
    section sections[2][16];
    unsigned counts[2] = {0};
    for (const vista_node *node = NULL; (node = vista_node_next(scene, node));) {
        const double side = ldexp(vista_scene_world(scene)->bucket_size, node->tile.level);
        const double start = side * (axis ? node->tile.z : node->tile.x);
        if (!node->mesh || (start != line && start + side != line) ||
            floor(along / side) != (axis ? node->tile.x : node->tile.z))
            continue;
        require(counts[start == line] < 16);
        sections[start == line][counts[start == line]++] = section_of(node, axis, line, along);
    }
    for (unsigned i = 0; i < counts[0] * counts[1]; i++) {
        const section a = sections[0][i % counts[0]], b = sections[1][i / counts[0]];
        if (a.bottom > b.top + 0.001 || b.bottom > a.top + 0.001)
            fail_msg("a crack at %g along %c = %g: %g to %g beside %g to %g", along, "x z"[axis],
                     line, a.bottom, a.top, b.bottom, b.top);
    }
    return counts[0] * counts[1];
}

TEST(no_level_of_edited_ground_cracks_beside_any_other)
{
    unsigned pairs = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        uint64_t dice = seed;
        vista_scene *scene = open_scene(baked_hills());
        for (int round = 0; round < 6; round++) {
            const int axis = 2 * (int)random_below(&dice, 2);
            const double line = 128.0 * random_below(&dice, 2),
                         along = random_between(&dice, -99, 99);
            for (uint32_t i = random_below(&dice, 30); i < 30; i++) {
                const double radius = exp(random_between(&dice, -1, 3.5));
                double at[3] = {0};
                at[axis] = line + random_between(&dice, -2, 2) * radius;
                at[2 - axis] = along + random_between(&dice, -9, 9);
                raise_at(scene, at[0], at[2], radius,
                         random_between(&dice, -1, 0.5) * (seed % 2 ? 0.3 : 9));
            }
            hold_area(scene, 0, 0, 400);
            for (int i = 0; i < 40; i++)
                pairs += check_border(scene, axis, line, along + random_between(&dice, -40, 40));
        }
        vista_scene_destroy(scene);
    }
    assert_in_range(pairs, 3000, UINT32_MAX);
}

TEST(far_ground_leaves_small_strokes_out_until_someone_needs_them)
{
    rig r = {0};
    vista_hit hit = VISTA_HIT_INIT;
    vista_lease lease;
    const char *sharp = "categories.terrain.pixelError=1";
    const char *path = world_of(&(synth_spec){1, 4096, .cells = 16});
    for (int by_lease = 0; by_lease < 2; by_lease++) {
        rig_open(&r, path, sharp);
        rig_move(&r, 1000, 200, 1000);
        rig_settle(&r);
        const double before = ground_at(r.scene, 7000, 7000);
        rig_close(&r);

        rig_open(&r, path, sharp);
        raise_at(r.scene, 7000, 7000, 5, -0.5);
        rig_move(&r, 1000, 200, 1000);
        rig_settle(&r);
        require(vista_ground_at(r.scene, 7000, 7000, &hit) && !hit.exact && hit.error >= 0.5);
        assert_near(hit.position[1], before, 0.01);
        if (by_lease) {
            assert_ok(vista_lease_take(
                r.scene, &(vista_lease_def){sizeof(vista_lease_def), {7000, 0, 7000}, 9}, &lease,
                &test_error));
            do
                rig_step(&r);
            while (vista_lease_read(r.scene, lease)->phase != VISTA_LEASE_READY);
        } else {
            rig_move(&r, 7000, 200, 7000);
            rig_settle(&r);
        }
        require(vista_ground_at(r.scene, 7000, 7000, &hit) && hit.exact);
        assert_near(hit.position[1], before - 0.5, 0.06);
        rig_close(&r);
    }
}

TEST(past_its_share_of_the_cap_a_tile_shows_strokes_more_coarsely)
{
    rig r = {0};
    uint64_t dice = 3;
    rig_open(&r, village(), "paging.maxBytes=4e6 ranges.detailed=100 ranges.roughDelta=0");
    rig_move(&r, 1100, 60, 1100);
    for (int i = 0; i < 3000; i++)
        raise_at(r.scene, random_between(&dice, 1030, 1270), random_between(&dice, 1030, 1270), 1,
                 -0.1);
    rig_settle(&r);
    const double before = ground_at(r.scene, 1100, 1100);
    raise_at(r.scene, 1100, 1100, 20, 30);
    rig_settle(&r);
    require(rig_tile(&r, "terrain", 0, 4, 4)->mesh->vertex_count < 6000);
    assert_near(ground_at(r.scene, 1100, 1100), before + 30, 10);
    rig_close(&r);
}

TEST(remeshing_gives_the_golden_bytes)
{
    assert_int_equal(hash_golden_ground(), GOLDEN_GROUND_HASH);
}

/* Whichever update the stroke comes in, a successor may be asked for as its stack goes. */
TEST(a_stroke_while_an_add_on_leaves_does_not_spoil_its_return)
{
    const char *add_on = world_of(&(synth_spec){1, .flat = true});
    const vista_mount_def below = {.has_offset = true, {700, -100, 700}};
    for (int delay = 0; delay < 8; delay++) {
        rig r = {0};
        rig_open(&r, village(), village_ranges);
        rig_mount(&r, 0, add_on, below);
        rig_settle(&r);
        const double before = ground_at(r.scene, 1000, 1000);
        rig_unmount(&r, 0);
        rig_run(&r, delay);
        raise_at(r.scene, 900, 900, 40, 9);
        rig_step(&r);
        rig_mount(&r, 0, add_on, below);
        rig_settle(&r);
        assert_near(ground_at(r.scene, 1000, 1000), before, 0.01);
        rig_close(&r);
    }
}

/* From the air above a border, whichever way a ray goes down it meets ground that faces it. */
static void check_no_ray_slips(const vista_scene *scene, const vista_box *add_on, uint64_t *dice)
{
    for (int i = 0; i < 4000; i++) {
        const int axis = 2 * (i % 2);
        double aim[3] = {0, random_between(dice, -60, 160)};
        aim[axis] = (i & 2 ? add_on->min : add_on->max)[axis] + random_between(dice, -1, 1);
        aim[2 - axis] = random_between(dice, add_on->min[2 - axis] - 2, add_on->max[2 - axis] + 2);
        const double from[3] = {aim[0] + random_between(dice, -150, 150), 400,
                                aim[2] + random_between(dice, -150, 150)};
        vista_hit hit = VISTA_HIT_INIT;
        const vista_ray ray = {sizeof ray,
                               {from[0], from[1], from[2]},
                               {aim[0] - from[0], aim[1] - from[1], aim[2] - from[2]},
                               .ground_only = true};
        require(vista_ray_cast(scene, &ray, &hit) && hit.exact && hit.normal[1] > -1e-3);
    }
}

static void count_model(void *counts, const vista_instance *instance)
{
    ((unsigned *)counts)[instance->model]++;
}

static unsigned count_at(const vista_scene *scene, const double position[3], uint32_t model)
{
    unsigned counts[SYNTH_MODELS] = {0};
    vista_instances_within(scene, position, 3, count_model, counts);
    return counts[model];
}

TEST(an_add_ons_ground_replaces_that_below_it_with_no_gap)
{
    const vista_vec3 offsets[] = {{300.3, 70, 511.7}, {512, -30, 256}};
    vista_scene *base = open_scene(village()), *hills = open_scene(baked_hills());
    hold_area(base, 1000, 1000, 2000);
    hold_area(hills, 0, 0, 2000);
    for (uint64_t i = 0, dice = 1; i < VISTA_COUNT_OF(offsets); i++) {
        const vista_vec3 to = vista_add(offsets[i], (vista_vec3){512, 0, 512});
        vista_scene *scene = open_scene(village());
        vista_mount mount;
        vista_mount_state placed = VISTA_MOUNT_STATE_INIT;
        hold_area(scene, 1000, 1000, 2000);
        assert_ok(vista_scene_mount(
            scene, baked_hills(),
            &(vista_mount_def){sizeof(vista_mount_def), 0, true, {to.x, to.y, to.z}}, &mount,
            &test_error));
        while (vista_mount_read(scene, mount, &placed) && placed.phase != VISTA_MOUNT_SHOWN)
            hold_area(scene, 1000, 1000, 2000);
        for (int sample = 0; sample < 2000; sample++) {
            const double x = random_between(&dice, 1, 2047), z = random_between(&dice, 1, 2047);
            const double outside = VISTA_MAX(fabs(x - to.x), fabs(z - to.z)) - 512;
            if (fabs(outside) > 0.02)
                assert_near(ground_at(scene, x, z),
                            outside > 0
                                ? ground_at(base, x, z)
                                : ground_at(hills, x - placed.offset[0], z - placed.offset[2]) +
                                      to.y,
                            0.02);
        }
        check_no_ray_slips(scene, &placed.ground, &dice);
        /* What was scattered there has gone with its ground, and houses stay. */
        const vista_instance tree = nearest_of(base, SYNTH_TREE, to.x, to.z);
        require(!count_at(scene, tree.position, SYNTH_TREE) &&
                count_at(base, tree.position, SYNTH_TREE));
        require(count_at(scene, nearest_of(base, SYNTH_HOUSE, to.x, to.z).position, SYNTH_HOUSE));
        require(count_at(scene, nearest_of(base, SYNTH_TREE, 30, 30).position, SYNTH_TREE));
        assert_ok(vista_scene_unmount(scene, mount, &test_error));
        while (vista_mount_read(scene, mount, &placed))
            hold_area(scene, 1000, 1000, 2000);
        assert_near(ground_at(scene, to.x, to.z), ground_at(base, to.x, to.z), 1e-9);
        require(count_at(scene, tree.position, SYNTH_TREE));
        vista_scene_destroy(scene);
    }
    vista_scene_destroy(base);
    vista_scene_destroy(hills);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pit_is_drawn_and_met_two_updates_after_the_call),
        cmocka_unit_test(the_old_ground_stays_until_the_host_has_uploaded_the_new),
        cmocka_unit_test(the_finest_ground_follows_a_stroke_closely),
        cmocka_unit_test(trees_follow_the_ground_and_go_with_a_hole),
        cmocka_unit_test(no_level_of_edited_ground_cracks_beside_any_other),
        cmocka_unit_test(far_ground_leaves_small_strokes_out_until_someone_needs_them),
        cmocka_unit_test(past_its_share_of_the_cap_a_tile_shows_strokes_more_coarsely),
        cmocka_unit_test(a_stroke_while_an_add_on_leaves_does_not_spoil_its_return),
        cmocka_unit_test(remeshing_gives_the_golden_bytes),
        cmocka_unit_test(an_add_ons_ground_replaces_that_below_it_with_no_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
