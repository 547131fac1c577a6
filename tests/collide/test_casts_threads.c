#include "store/platform/platform.h"
#include "tests/collide/yard.h"

enum { CASTS = 2000, THREADS = 3 };

typedef struct share {
    const yard *yard;
    double sum; /* of all the distances */
} share;

static void cast_all(void *user)
{
    share *s = user;
    for (size_t i = 0; i < CASTS; i++) {
        const vista_vec3 at = s->yard->pieces.items[i * 7 % s->yard->pieces.count].corners[0];
        const vista_sweep sweep = {sizeof sweep, {at.x, at.y + 9, at.z}, {1, -1, 0}, 50, 0.5};
        const vista_ray ray = {sizeof ray, {at.x, at.y + 9, at.z}, {0, -1, 1}};
        vista_hit hits[] = {VISTA_HIT_INIT, VISTA_HIT_INIT};
        vista_sweep_cast(s->yard->scene, &sweep, hits);
        vista_ray_cast(s->yard->scene, &ray, hits + 1);
        s->sum += hits[0].distance + hits[1].distance;
    }
}

TEST(threads_that_cast_at_once_get_what_one_does)
{
    yard y;
    yard_open(&y, bake_busy_yard(false), NULL, VISTA_SIMD_BEST);
    assert_int_equal(yard_hold(&y, 1000), VISTA_LEASE_READY);
    vista_thread *threads[THREADS];
    share shares[THREADS], alone = {&y};
    for (int i = 0; i < THREADS; i++) {
        shares[i] = alone;
        require((threads[i] = vista_thread_start(NULL, cast_all, &shares[i])));
    }
    cast_all(&alone);
    for (int i = 0; i < THREADS; i++) {
        vista_thread_join(threads[i]);
        require(shares[i].sum == alone.sum && alone.sum > CASTS);
    }
    yard_close(&y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_cast_at_once_get_what_one_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
