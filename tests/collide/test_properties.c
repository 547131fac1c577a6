/* Random rays, sweeps and overlaps, against every triangle and trunk in turn. */
#include "src/base/ray.h"
#include "tests/collide/yard.h"

static const double NEAR = 0.002;
static uint64_t seed = 1;

static vista_vec3 random_vector(double size)
{
    vista_vec3 v;
    v.x = random_between(&seed, -size, size);
    v.y = random_between(&seed, -size, size);
    v.z = random_between(&seed, -size, size);
    return v;
}

/* Some lie along an axis. */
static vista_vec3 random_way(void)
{
    const uint32_t axis = random_below(&seed, 12);
    return axis < 3 ? (vista_vec3){axis == 0, -(axis == 1), axis == 2}
                    : vista_normalize(random_vector(1));
}

static vista_vec3 random_place(const yard *y, double spread)
{
    for (;;) {
        const piece *p = &y->pieces.items[random_below(&seed, (uint32_t)y->pieces.count)];
        if (vista_length(vista_sub(p->corners[0], y->center)) < 400)
            return vista_add(p->corners[0], random_vector(spread));
    }
}

static double lower_gap(const piece *p, vista_vec3 point)
{
    vista_box box = vista_box_empty();
    for (int i = 0; i < 3; i++)
        vista_box_include(&box, p->corners[i], p->radius);
    return vista_box_distance(&box, point);
}

/* A trunk is found by steps as long as the gap to it. */
static double meet_piece(const piece *p, const vista_segment *ray)
{
    if (p->radius == 0)
        return vista_meet_triangle(ray, p->corners);
    if (!vista_segment_touches(ray, p->corners[0], 30))
        return NAN;
    for (double t = 0; t < ray->leave;) {
        const vista_vec3 at = vista_add(ray->origin, vista_times(ray->direction, t));
        const double gap = lower_gap(p, at) > 1 ? lower_gap(p, at) : fabs(piece_gap(p, at, at));
        if (gap < 1e-6)
            return t;
        t += gap;
    }
    return NAN;
}

static void check_rays(const yard *y)
{
    int kinds[VISTA_HIT_GROUP] = {0};
    for (int i = 0; i < 500; i++) {
        vista_segment ray = {random_place(y, 3), {0}, 0, 100};
        ray.direction = random_way();
        const vista_hit hit = yard_ray(y, ray.origin, ray.direction, NULL);
        const piece *first = NULL;
        VISTA_EACH (const piece, p, y->pieces) {
            const double distance = meet_piece(p, &ray);
            if (!isnan(distance))
                ray.leave = distance, first = p;
        }
        require(hit.exact && !hit.kind == !first);
        kinds[hit.kind]++;
        if (!first)
            continue;
        assert_near(hit.distance, ray.leave, NEAR);
        require(hit.id == first->id && hit.material == first->material);
        const vista_vec3 normal = vista_vec3_widen(hit.normal),
                         off = vista_add(vista_vec3_load(hit.position), vista_times(normal, 0.01));
        require(vista_dot(normal, ray.direction) <= 0);
        assert_near(fabs(piece_gap(first, off, off)), 0.01, 0.001);
    }
    require(kinds[VISTA_HIT_NOTHING] > 20 && kinds[VISTA_HIT_GROUND] > 20 &&
            kinds[VISTA_HIT_INSTANCE] > 20);
}

/* To the nearest piece, once the capsule has moved so far; at most 1. */
static double gap_after(const yard *y, const vista_sweep *s, double distance, const uint64_t *id)
{
    const vista_vec3 half = vista_vec3_load(s->half_axis),
                     at = vista_add(vista_vec3_load(s->origin),
                                    vista_times(vista_vec3_load(s->direction), distance));
    double gap = 1;
    VISTA_EACH (const piece, p, y->pieces)
        if ((!id || p->id == *id) && lower_gap(p, at) < s->radius + vista_length(half) + gap)
            gap = fmin(gap, piece_gap(p, vista_sub(at, half), vista_add(at, half)) - s->radius);
    return gap;
}

static void check_sweep(const yard *y, const vista_sweep *sweep, int *met)
{
    vista_hit hit = VISTA_HIT_INIT;
    *met += vista_sweep_cast(y->scene, sweep, &hit);
    const double end = hit.kind ? hit.distance : sweep->max_distance;
    require(hit.exact && hit.depth == 0);
    if (hit.kind)
        assert_near(gap_after(y, sweep, end, &hit.id), 0, NEAR);
    for (double t = 0; t < end;) {
        const double gap = gap_after(y, sweep, t, NULL);
        require(gap > -NEAR);
        t += fmax(gap, 0.1);
    }
}

static void check_sweeps(const yard *y)
{
    int met = 0, inside = 0;
    for (int i = 0; i < 200; i++) {
        vista_sweep sweep = {sizeof sweep, .max_distance = 8,
                             .radius = random_between(&seed, 0.05, 1)};
        vista_vec3_store(sweep.origin, random_place(y, 4));
        vista_vec3_store(sweep.direction, random_way());
        vista_vec3_store(sweep.half_axis, vista_times(random_way(), i % 3));
        vista_hit hits[8] = {VISTA_HIT_INIT};
        const size_t count = vista_overlap(y->scene, &sweep, hits, VISTA_COUNT_OF(hits));
        assert_int_equal(count > 0, gap_after(y, &sweep, 0, NULL) < 0);
        for (size_t at = 0; at < count; at++) {
            const double depth = -gap_after(y, &sweep, 0, &hits[at].id);
            require(at == 0 || hits[at].depth <= hits[at - 1].depth);
            if (depth < sweep.radius - NEAR) /* or its axis passes through */
                assert_near(hits[at].depth, depth, NEAR);
        }
        inside += count > 0;
        if (!count)
            check_sweep(y, &sweep, &met);
    }
    require(met > 20 && inside > 20);
}

static void check_world(bool on_globe)
{
    const char *path = bake_busy_yard(on_globe);
    const vista_simd kernels[] = {VISTA_SIMD_BEST, VISTA_SIMD_SCALAR};
    for (size_t i = 0; i < VISTA_COUNT_OF(kernels); i++) {
        yard y;
        yard_open(&y, path, NULL, kernels[i]);
        assert_int_equal(yard_hold(&y, 1000), VISTA_LEASE_READY);
        check_rays(&y);
        check_sweeps(&y);
        yard_close(&y);
    }
}

TEST(casts_agree_with_brute_force_on_a_plane)
{
    check_world(false);
}

TEST(casts_agree_with_brute_force_on_a_globe)
{
    check_world(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(casts_agree_with_brute_force_on_a_plane),
                                       cmocka_unit_test(casts_agree_with_brute_force_on_a_globe)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
