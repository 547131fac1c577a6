/* Bad parameters and a lack of memory give an error and change nothing. */
#include "tests/particles/stage.h"

/* Adding `lively` with one change fails. */
#define REFUSED(change, part)                                                                      \
    do {                                                                                           \
        vista_emitter_def def = lively();                                                          \
        def.change;                                                                                \
        assert_fails(vista_emitter_add(p, &def, NULL, &test_error), part);                         \
    } while (0)

static void refuse_defs(vista_particles *p)
{
    const vista_particle_key falling[] = {{0.5f}, {0.2f}, {0}},
                             solid[] = {{0, .color[3] = 2}, {0}, {0}};
    const vista_texture cut = {2, 2, .data = (uint8_t[4]){0}, .data_size = 4},
                        packed = {1, 1, VISTA_TEXTURE_DDS, .data = (uint8_t[4]){0}, .data_size = 4};
    const vista_particle_key nine[9] = {0};
    vista_emitter_def long_curve = lively();
    long_curve.keys = nine, long_curve.key_count = 9;
    assert_fails(vista_emitter_add(p, &long_curve, NULL, &test_error), "9 keys");
    assert_fails(vista_emitter_add(p, NULL, NULL, &test_error), "vista_emitter_def");
    REFUSED(size = 0, "vista_emitter_def");
    REFUSED(kind = 2, "kind");
    REFUSED(count = VISTA_MAX_PARTICLES + 1, "count");
    REFUSED(rate = 1000, "needs a count of 2000");
    REFUSED(burst = (def.rate = 1) > 0, "a burst has none");
    REFUSED(head_start = -1, "head start");
    REFUSED(position[1] = INFINITY, "position");
    REFUSED(box[2] = -1, "box");
    REFUSED(spread = 181, "spread");
    REFUSED(lifetime = -1, "lifetime");
    REFUSED(size_jitter = 2, "size jitter");
    REFUSED(keys = NULL, "no keys");
    REFUSED(keys = falling, "keys[1]: at");
    REFUSED(keys = solid, "keys[0]: opacity");
    REFUSED(texture = &cut, "16 bytes");
    REFUSED(texture = &packed, "RGBA8");
    REFUSED(category = "fog", "fog");
    REFUSED(tag_count = 1, "tags");
}

static void refuse_numbers_that_are_not(vista_particles *p)
{
    REFUSED(rate = NAN, "rate");
    for (size_t at = offsetof(vista_emitter_def, box); at <= offsetof(vista_emitter_def, spin);
         at += sizeof(float)) {
        vista_emitter_def def = lively();
        memcpy((char *)&def + at, &(float){NAN}, sizeof(float));
        assert_fails(vista_emitter_add(p, &def, NULL, &test_error), "must be from");
    }
}

static void refuse_changes(stage *s, vista_emitter e)
{
    vista_particles *p = s->particles;
    vista_error *error = &test_error;
    const double by_rows[16] = {1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const double lost[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, NAN, 0, 0, 1};
    assert_fails(vista_emitter_set_speed(p, e, -1, error), "speed");
    assert_fails(vista_emitter_set_gravity(p, e, (float[]){1, 2, NAN}, error), "gravity");
    assert_fails(vista_emitter_set_gravity(p, e, NULL, error), "gravity");
    assert_fails(vista_emitter_set_time_scale(p, e, -1, error), "time scale");
    assert_fails(vista_emitter_set_matrix(p, e, by_rows, error), "by columns");
    assert_fails(vista_emitter_set_matrix(p, e, lost, error), "finite");
    assert_fails(vista_emitter_follow(p, e, (vista_group){9, 9}, error), "no such group");
    assert_fails(vista_emitter_follow(p, e, state_of(s, e).group, error), "its own");
    assert_fails(vista_emitter_enable(p, (vista_emitter){0}, false, error), "no such emitter");
    assert_fails(vista_emitter_remove(p, (vista_emitter){77, 1}, error), "no such emitter");
}

static uint64_t count_groups(const stage *s)
{
    vista_lod_stats stats = VISTA_LOD_STATS_INIT;
    vista_lod_read_stats(vista_scene_lod(s->scene), &stats);
    return stats.objects;
}

TEST(bad_parameters_change_nothing)
{
    stage pestered = stage_open(), spared = stage_open();
    const vista_emitter a = add(&pestered, lively()), b = add(&spared, lively());
    tick(&pestered, 2, 0.5);
    refuse_defs(pestered.particles);
    refuse_numbers_that_are_not(pestered.particles);
    refuse_changes(&pestered, a);
    tick(&pestered, 2, 0.5);
    tick(&spared, 4, 0.5);
    assert_alike(&pestered, draw_of(&pestered, a), &spared, draw_of(&spared, b), 0);
    require(pestered.frame->emitter_count == 1 && count_groups(&pestered) == 1);
    stage_close(&pestered);
    stage_close(&spared);
}

typedef struct heap {
    int live, allowed; /* a negative allowance has no end */
} heap;

static void *allocate(void *user, size_t bytes)
{
    heap *h = user;
    if (h->allowed == 0)
        return NULL;
    h->allowed--, h->live++;
    return malloc(bytes);
}

static void release(void *user, void *block)
{
    ((heap *)user)->live -= block != NULL;
    free(block);
}

TEST(any_allocation_may_fail_and_updates_need_none)
{
    const vista_texture dot = {1, 1, .data = (uint8_t[4]){1, 2, 3, 4}, .data_size = 4};
    vista_emitter_def def = lively();
    def.texture = &dot;
    vista_status status = VISTA_ERROR_MEMORY;
    for (int allowed = 0; status != VISTA_OK; allowed++) {
        heap h = {0, -1};
        const vista_allocator allocator = {sizeof allocator, &h, allocate, release};
        const vista_scene_options options = {sizeof options, &allocator};
        stage s = stage_on(vista_scene_create(&options, &test_error));
        h.allowed = allowed;
        status = vista_emitter_add(s.particles, &def, NULL, &test_error);
        require(status == VISTA_OK || status == VISTA_ERROR_MEMORY);
        h.allowed = -1;
        tick(&s, 3, 0.1);
        const int before = h.allowed;
        tick(&s, 50, 0.1);
        assert_int_equal(h.allowed, before);
        assert_int_equal(s.frame->draw_count, status == VISTA_OK);
        assert_int_equal(count_groups(&s), status == VISTA_OK);
        stage_close(&s);
        assert_int_equal(h.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_parameters_change_nothing),
        cmocka_unit_test(any_allocation_may_fail_and_updates_need_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
