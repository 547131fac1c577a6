#include <vistalod/chain.h>

#include "tests/model/fixtures.h"

static _Alignas(4) uint8_t chain[1 << 21];
static size_t chain_size;

static vista_chain_input input_for(const vista_geometry *shape, uint32_t levels)
{
    const vista_vertex *first = shape->vertices.items;
    return (vista_chain_input){sizeof(vista_chain_input),
                               (uint32_t)shape->vertices.count,
                               (uint32_t)shape->indices.count,
                               shape->indices.items,
                               first->position,
                               first->normal,
                               first->uvs,
                               sizeof first->uvs,
                               sizeof *first,
                               .levels = levels};
}

static uint32_t build(const vista_chain_input *input)
{
    require(vista_chain_bound(input) <= sizeof chain);
    assert_ok(vista_chain_build(input, chain, vista_chain_bound(input), &chain_size, &test_error));
    return vista_chain_level_count(chain, chain_size);
}

static vista_chain_level level_at(uint32_t index)
{
    vista_chain_level level = VISTA_CHAIN_LEVEL_INIT;
    assert_ok(vista_chain_parse(chain, chain_size, index, &level, &test_error));
    return level;
}

static vista_vec3 face_of(const vista_chain_level *level, uint32_t at)
{
    const vista_chain_vertex *v = level->vertices;
    const uint32_t *t = level->indices + at;
    return vista_face_vector(v[t[0]].position, v[t[1]].position, v[t[2]].position);
}

TEST(the_default_is_three_levels_that_halve_and_lie_end_to_end)
{
    vista_geometry hills = make_hills(32, 10, 1);
    vista_chain_input input = input_for(&hills, 0);
    assert_int_equal(build(&input), 3);
    assert_memory_equal(level_at(0).indices, input.indices, input.index_count * sizeof(uint32_t));
    for (uint32_t i = 1; i < 3; i++) {
        assert_near(level_at(i).index_count, level_at(i - 1).index_count / 2.0, 12);
        assert_int_equal(level_at(i).offset, level_at(i - 1).offset + level_at(i - 1).bytes);
        require(level_at(i).error > level_at(i - 1).error);
    }
    assert_int_equal(level_at(2).offset + level_at(2).bytes, chain_size);
    uint64_t hash = vista_chain_hash(chain, chain_size);
    memset(chain, 0xff, sizeof chain);
    input.threads = 2;
    build(&input);
    assert_int_equal(vista_chain_hash(chain, chain_size), hash);
    assert_int_equal(vista_chain_hash("a", 1), 0xaf63dc4c8601ec8c);
    vista_geometry_free(&hills);
}

TEST(a_flat_shaded_ball_shrinks_stays_faceted_and_keeps_to_its_charts)
{
    vista_geometry ball = make_ball(24);
    vista_chain_input input = input_for(&ball, 7);
    assert_int_equal(build(&input), 7);
    for (uint32_t i = 1; i < 7; i++) {
        vista_chain_level level = level_at(i);
        require(level.index_count <= 0.54 * level_at(i - 1).index_count);
        for (uint32_t at = 0; at < level.index_count; at++) {
            const vista_chain_vertex *v = &level.vertices[level.indices[at]];
            const vista_chain_vertex *first = &level.vertices[level.indices[at - at % 3]];
            require(vista_dot(vista_normalize(face_of(&level, at - at % 3)),
                              vista_vec3_widen(v->normal)) > 0.99);
            require((ball.vertices.items[v->source].uvs[0][0] < 0.5) ==
                    (ball.vertices.items[first->source].uvs[0][0] < 0.5));
        }
    }
    vista_geometry_free(&ball);
}

TEST(a_hard_edge_in_a_smooth_surface_keeps_both_its_normals)
{
    vista_geometry sheet = make_hills(32, 10, 0.2);
    assert_ok(vista_geometry_shade_flat(&sheet, &test_error));
    for (size_t i = 0; i < sheet.vertices.count; i++) {
        const vista_vertex *t = sheet.vertices.items + i - i % 3;
        bool east = t[0].position[0] + t[1].position[0] + t[2].position[0] > 15;
        vista_vec3_narrow(sheet.vertices.items[i].normal, (vista_vec3){east ? 0.6 : -0.6, 0.8, 0});
    }
    vista_chain_input input = input_for(&sheet, 4);
    assert_int_equal(build(&input), 4);
    vista_chain_level level = level_at(3);
    for (uint32_t at = 0; at < level.index_count; at++)
        assert_near(level.vertices[level.indices[at]].normal[0],
                    level.vertices[level.indices[at - at % 3]].normal[0], 0);
    vista_geometry_free(&sheet);
}

TEST(the_error_is_how_far_a_level_sinks_into_a_sphere)
{
    vista_geometry ball = make_ball(32);
    vista_chain_input input = input_for(&ball, 3);
    input.ratio = 0.2f;
    build(&input);
    vista_chain_level level = level_at(2);
    uint64_t seed = 1;
    double deepest = 0;
    for (uint32_t i = 0; i < level.index_count * 100; i++) {
        double u = random_between(&seed, 0, 1), v = random_between(&seed, 0, 1 - u),
               w[] = {u, v, 1 - u - v};
        vista_vec3 p = {0, 0, 0};
        for (uint32_t k = 0; k < 3; k++)
            p = vista_add(
                p, vista_times(
                       vista_vec3_widen(level.vertices[level.indices[i / 300 * 3 + k]].position),
                       w[k]));
        deepest = fmax(deepest, 1 - vista_length(p));
    }
    assert_near(level.error, deepest, 0.1 * deepest);
    input.max_error = level.error * 0.9f;
    assert_int_equal(build(&input), 2);
    vista_geometry_free(&ball);
}

TEST(a_crown_keeps_its_area_its_spread_and_its_box)
{
    vista_geometry crown = make_crown(1000);
    static bool foliage[4000 * 2];
    memset(foliage, true, sizeof foliage);
    vista_chain_input input = input_for(&crown, 4);
    input.foliage = foliage;
    input.ratio = 0.4f;
    assert_int_equal(build(&input), 4);
    vista_chain_level level = level_at(3);
    assert_near(level.index_count, 6000 * 0.064, 12);
    double octants[8] = {0}, area = area_of(&crown);
    for (uint32_t at = 0; at < level.index_count; at++) {
        const float *p = level.vertices[level.indices[at]].position;
        octants[(p[0] > 0) + 2 * (p[1] > 0) + 4 * (p[2] > 0)] +=
            vista_length(face_of(&level, at - at % 3)) / 6;
        require(fabsf(p[0]) <= 1 && fabsf(p[1]) <= 1 && fabsf(p[2]) <= 1);
    }
    for (int i = 0; i < 8; i++)
        assert_near(octants[i], area / 8, area / 32);
    vista_geometry_free(&crown);
}

/* Four walls 4 m wide and high, each of 40 upright planks with slits between them. */
static vista_geometry plank_hut(void)
{
    vista_geometry hut = {0};
    for (int i = 0; i < 160 * 12; i++) {
        int plank = i / 12, axis = i % 12 / 4, side = i / 2 % 2, wall = plank / 40;
        static const int quad[2][3] = {{0, 1, 3}, {0, 3, 2}};
        vista_vertex corners[3];
        for (int k = 0; k < 3; k++) {
            int corner = quad[i % 2][side ? k : 2 - k];
            float at[3];
            at[axis] = (float)side;
            at[(axis + 1) % 3] = (float)(corner & 1), at[(axis + 2) % 3] = (float)(corner >> 1);
            float along = (float)(plank % 40) * 0.1f - 2 + at[0] * 0.09f, out = 2 + at[2] * 0.02f;
            float sign = wall & 2 ? -1 : 1;
            corners[k] = VISTA_PLAIN_VERTEX;
            corners[k].position[0] = sign * (wall & 1 ? out : along);
            corners[k].position[1] = at[1] * 4;
            corners[k].position[2] = sign * (wall & 1 ? -along : out);
        }
        assert_ok(vista_geometry_add_triangle(&hut, corners, &test_error));
    }
    return hut;
}

TEST(walls_of_loose_planks_stay_walls)
{
    vista_geometry hut = plank_hut();
    vista_chain_input input = input_for(&hut, 2);
    input.ratio = 0.03f;
    assert_int_equal(build(&input), 2);
    vista_chain_level level = level_at(1);
    double front = 0; /* the area of the near wall that faces outward */
    for (const uint32_t *t = level.indices; t < level.indices + level.index_count; t += 3) {
        const float *a = level.vertices[t[0]].position, *b = level.vertices[t[1]].position,
                    *c = level.vertices[t[2]].position;
        front += a[2] + b[2] + c[2] > 5 ? fmax(vista_face_vector(a, b, c).z, 0) / 2 : 0;
    }
    assert_near(front, 16, 2);
    require(level.index_count / 3 <= 61 && level.error < 0.3);
    vista_geometry_free(&hut);
}

TEST(locked_vertices_stay)
{
    vista_geometry hills = make_hills(16, 16, 0.1);
    bool locked[17 * 17];
    for (size_t v = 0; v < hills.vertices.count; v++)
        locked[v] = hills.vertices.items[v].position[0] == 0;
    vista_chain_input input = input_for(&hills, 2);
    input.ratio = 0.1f;
    for (int with_locks = 0; with_locks < 2; with_locks++) {
        input.locked = with_locks ? locked : NULL;
        build(&input);
        vista_chain_level level = level_at(1);
        uint32_t rows = 0;
        for (uint32_t v = 0; v < level.vertex_count; v++)
            rows |= (uint32_t)(level.vertices[v].position[0] == 0)
                    << (int)level.vertices[v].position[2];
        assert_int_equal(rows == 0x1ffff, with_locks);
    }
    vista_geometry_free(&hills);
}

TEST(bad_arguments_and_damaged_chains_are_refused)
{
    float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    uint32_t indices[] = {0, 1, 2};
    vista_chain_input input = {sizeof input, 3, 3, indices, .positions = positions};
    vista_chain_level level = VISTA_CHAIN_LEVEL_INIT;
    assert_int_equal(build(&input), 1);
    assert_fails(vista_chain_parse(chain, chain_size, 1, &level, &test_error), "the chain has 1");
    assert_fails(vista_chain_parse(chain, chain_size - 1, 0, &level, &test_error), "cut short");
    chain[chain_size - 4] = 3;
    assert_fails(vista_chain_parse(chain, chain_size, 0, &level, &test_error), "out of range");
    assert_fails(vista_chain_parse(positions, sizeof positions, 0, &level, &test_error),
                 "not a chain");
    assert_fails(vista_chain_build(&input, chain, 120, &chain_size, &test_error), "too small");
    positions[4] = NAN;
    assert_fails(vista_chain_build(&input, chain, 999, &chain_size, &test_error), "vertex 1");
    indices[2] = 3;
    assert_fails(vista_chain_build(&input, chain, 999, &chain_size, &test_error), "indices[2]");
    input.ratio = 1;
    assert_fails(vista_chain_build(&input, chain, 999, &chain_size, &test_error), "ratio");
    assert_int_equal(vista_chain_bound(&input), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_is_three_levels_that_halve_and_lie_end_to_end),
        cmocka_unit_test(a_flat_shaded_ball_shrinks_stays_faceted_and_keeps_to_its_charts),
        cmocka_unit_test(a_hard_edge_in_a_smooth_surface_keeps_both_its_normals),
        cmocka_unit_test(the_error_is_how_far_a_level_sinks_into_a_sphere),
        cmocka_unit_test(a_crown_keeps_its_area_its_spread_and_its_box),
        cmocka_unit_test(walls_of_loose_planks_stay_walls),
        cmocka_unit_test(locked_vertices_stay),
        cmocka_unit_test(bad_arguments_and_damaged_chains_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
