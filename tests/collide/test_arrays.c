#include "tests/collide/yard.h"

enum { COUNT = 300 };

static struct {
    double points[COUNT][2], origins[COUNT][3], directions[COUNT][3], limits[COUNT];
    uint8_t kinds[COUNT];
    double positions[COUNT][3], heights[COUNT], distances[COUNT];
    float normals[COUNT][3], errors[COUNT], depths[COUNT];
    uint64_t ids[COUNT];
    bool exact[COUNT];
    uint32_t materials[COUNT], models[COUNT];
    vista_group groups[COUNT];
} a;

static const vista_hit_arrays all = {sizeof all,  a.kinds,  *a.positions, a.heights, *a.normals,
                                     a.distances, a.ids,    a.errors,     a.exact,   a.materials,
                                     a.models,    a.groups, a.depths};
static const vista_cast_arrays paths = {sizeof paths, COUNT, *a.origins, *a.directions, a.limits};

/* Every tenth query is off the world. */
static void open_and_aim(yard *y)
{
    yard_open(y, bake_busy_yard(false), NULL, VISTA_SIMD_BEST);
    assert_int_equal(yard_hold(y, 1000), VISTA_LEASE_READY);
    for (size_t i = 0; i < COUNT; i++) {
        const vista_vec3 at = y->pieces.items[i * 31 % y->pieces.count].corners[0];
        a.origins[i][0] = a.points[i][0] = i % 10 ? at.x : 1e6;
        a.origins[i][1] = at.y + 9;
        a.origins[i][2] = a.points[i][1] = at.z;
        a.directions[i][0] = (double)(i % 3) / 4, a.directions[i][1] = -1;
        a.limits[i] = i % 7 ? 0 : 3;
    }
}

static int check_row(size_t i, const vista_hit *hit)
{
    assert_true(a.kinds[i] == hit->kind && a.ids[i] == hit->id && a.exact[i] == hit->exact);
    assert_true(a.materials[i] == hit->material && a.models[i] == hit->model);
    assert_true(a.errors[i] == hit->error && a.depths[i] == hit->depth);
    assert_memory_equal(a.normals[i], hit->normal, sizeof hit->normal);
    if (hit->kind)
        assert_memory_equal(a.positions[i], hit->position, sizeof hit->position);
    assert_true(hit->kind
                    ? a.heights[i] == hit->position[1] && a.distances[i] == hit->distance
                    : isnan(a.heights[i]) && isnan(a.distances[i]) && isnan(a.positions[i][2]));
    return hit->kind != VISTA_HIT_NOTHING;
}

TEST(arrays_get_what_single_queries_do)
{
    yard y;
    vista_hit hit = VISTA_HIT_INIT;
    vista_ray ray = VISTA_RAY_INIT;
    vista_sweep sweep = {sizeof sweep, .radius = 0.5};
    int met = 0;
    open_and_aim(&y);
    assert_ok(vista_ground_at_many(y.scene, *a.points, COUNT, &all, &test_error));
    for (size_t i = 0; i < COUNT; met += check_row(i++, &hit))
        vista_ground_at(y.scene, a.points[i][0], a.points[i][1], &hit);
    assert_ok(vista_ray_cast_many(y.scene, &ray, &paths, &all, &test_error));
    for (size_t i = 0; i < COUNT; met += check_row(i++, &hit)) {
        memcpy(ray.origin, a.origins[i], sizeof ray.origin);
        memcpy(ray.direction, a.directions[i], sizeof ray.direction);
        ray.max_distance = a.limits[i];
        vista_ray_cast(y.scene, &ray, &hit);
    }
    assert_ok(vista_ground_under_many(y.scene, *a.origins, COUNT, &all, &test_error));
    for (size_t i = 0; i < COUNT; met += check_row(i++, &hit))
        vista_ground_under(y.scene, a.origins[i], &hit);
    assert_ok(vista_sweep_cast_many(y.scene, &sweep, &paths, &all, &test_error));
    for (size_t i = 0; i < COUNT; met += check_row(i++, &hit)) {
        memcpy(sweep.origin, a.origins[i], sizeof sweep.origin);
        memcpy(sweep.direction, a.directions[i], sizeof sweep.direction);
        sweep.max_distance = a.limits[i];
        vista_sweep_cast(y.scene, &sweep, &hit);
    }
    assert_in_range(met, 2 * COUNT, 4 * COUNT * 9 / 10);

    a.points[17][1] = NAN;
    const vista_hit_arrays none = VISTA_HIT_ARRAYS_INIT;
    assert_int_equal(vista_ground_at_many(y.scene, *a.points, COUNT, &none, &test_error),
                     VISTA_ERROR_ARGUMENT);
    assert_non_null(strstr(test_error.message, "query 17: the position"));
    yard_close(&y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(arrays_get_what_single_queries_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
