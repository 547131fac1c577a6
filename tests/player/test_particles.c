/* The player draws CPU and GPU particles alike. */
#include "tests/particles/stage.h"
#include "tools/player/player.h"

enum { WIDTH = 240, HEIGHT = 160, BYTES = 4 * WIDTH * HEIGHT, FRAMES = 60, SHOTS = 6 };

typedef struct film {
    uint8_t shots[SHOTS][BYTES];
} film;

static void direct(player *p, vista_emitter emitter, vista_group cart, int frame)
{
    vista_lod *lod = vista_scene_lod(p->scene);
    vista_emitter_state state = VISTA_EMITTER_STATE_INIT;
    const double bone[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, frame / 40.0, 0, 1};
    const float turn[4] = {0, 0, (float)frame / 150, 1};
    assert_ok(vista_emitter_read(p->particles, emitter, &state, &test_error));
    assert_ok(vista_group_move(lod, cart, (double[]){4 * sin(frame / 8.0), 0, 0}, &test_error));
    assert_ok(vista_group_pose(lod, cart, turn, NULL, &test_error));
    assert_ok(vista_emitter_set_matrix(p->particles, emitter, bone, &test_error));
    if (frame == 15 || frame == 33) /* the second while it is out of view */
        assert_ok(vista_emitter_set_gravity(p->particles, emitter,
                                            (float[]){(float)frame / 10, -2, 0}, &test_error));
    if (frame == 25)
        assert_ok(vista_emitter_set_speed(p->particles, emitter, 3, &test_error));
    if (frame == 49) /* so that a shot is taken in the middle of the fade */
        assert_ok(vista_group_force(lod, state.group, 2, &test_error));
    p->look.camera.position[2] = frame > 30 && frame < 37 ? -100 : 12;
}

static void shoot(vista_emitter_def def, film *f)
{
    const uint8_t corners[16] = {255, 255, 255, 255, 60,  60,  255, 60,
                                 160, 160, 255, 160, 255, 120, 120, 220};
    const vista_texture texture = {2, 2, .data = corners, .data_size = sizeof corners};
    player p = {vista_scene_create(NULL, &test_error), WIDTH, HEIGHT, .offscreen = true,
                .look = {{sizeof(vista_view), .position = {0, 2, 12}, .forward = {0, 0, -1},
                          .up = {0, 1, 0}, .fov = 60},
                         .haze_metres = 1000}};
    vista_emitter emitter;
    vista_group cart;
    double ms;
    def.texture = def.burst ? NULL : &texture;
    assert_ok(player_open(&p, &test_error));
    assert_ok(vista_group_add(vista_scene_lod(p.scene), &(vista_group_def)VISTA_GROUP_DEF_INIT,
                              &cart, &test_error));
    assert_ok(vista_emitter_add(p.particles, &def, &emitter, &test_error));
    assert_ok(vista_emitter_follow(p.particles, emitter, cart, &test_error));
    for (int frame = 0; frame < FRAMES; frame++) {
        direct(&p, emitter, cart, frame);
        assert_ok(player_frame(&p, frame / 20.0, &ms, &test_error));
        if ((frame + 1) % (FRAMES / SHOTS) == 0)
            player_read_pixels(&p, f->shots[frame / (FRAMES / SHOTS)]);
    }
    player_close(&p);
}

/* By more than rounding would. */
static int count_unlike(const uint8_t *a, const uint8_t *b)
{
    int count = 0;
    for (int at = 0; at < BYTES; at++)
        count += abs(a[at] - b[at]) > 3;
    return count;
}

TEST(both_kinds_give_one_picture_from_one_seed_and_another_from_another)
{
    static film cpu, gpu, other;
    for (int burst = 0; burst < 2; burst++) {
        vista_emitter_def def = lively();
        def.burst = burst;
        def.lifetime = burst ? 3.5f : def.lifetime;
        def.gravity[1] = -2;
        shoot(def, &cpu);
        def.kind = VISTA_PARTICLES_GPU;
        shoot(def, &gpu);
        def.seed++;
        shoot(def, &other);
        for (int shot = 0; shot < SHOTS; shot++) {
            assert_in_range(count_unlike(cpu.shots[shot], gpu.shots[shot]), 0, 12);
            assert_in_range(count_unlike(cpu.shots[shot], other.shots[shot]), 500, BYTES);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_kinds_give_one_picture_from_one_seed_and_another_from_another)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
