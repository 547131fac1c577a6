/* The compute shader against the draw lists: instance by instance, and as pictures. */
#include "tests/scene/rig.h"
#include "tools/player/gpu_culler.h"
#include "tools/player/player.h"

enum { WIDTH = 240, HEIGHT = 136, BYTES = 4 * WIDTH * HEIGHT, SHOTS = 5, SHOT_FRAMES = 8 };
enum { LEVELS = VISTA_IMPOSTOR + 1 };

static const char *world(void)
{
    return world_of(&(synth_spec){2, .trees = 150, .houses = 6, .rocks = 70, .size_spread = 0.5,
                                  .textured = true, .mirrored = true});
}

/* ---- One viewer, with two views for the GPU and the same two for the CPU -------------------- */

typedef struct twins {
    player context;
    rig r;
    gpu_culler culler;
    gpu_buffer slots;
    float *weights; /* by slot and level: the GPU's less the CPU's */
    uint64_t listed[RENDERER_VIEWS], fading, mirrored, unlike;
    unsigned levels;
} twins;

/* All that is drawn is large enough on screen to be decided on its own. */
static void open_twins(twins *t, const char *settings)
{
    t->context = (player){vista_scene_create(NULL, &test_error), 16, 16, .offscreen = true,
                          .clusters = true};
    assert_ok(player_open(&t->context, &test_error));
    require(gpu_culler_open(&t->culler, &test_error));
    t->r.step = 0.05;
    rig_open(&t->r, world(),
             text_of("profiles.high.minScreenSize=0.015 categories.vegetation.impostorDistance=300 "
                     "profiles.medium.minScreenSize=0.02 paging.fadeSeconds=0.4 %s",
                     settings));
    t->r.view.clusters = true;
}

static void close_twins(twins *t)
{
    assert_int_equal(glGetError(), GL_NO_ERROR);
    free(t->weights);
    gpu_buffer_free(&t->slots);
    gpu_culler_close(&t->culler);
    rig_close(&t->r);
    player_close(&t->context);
}

static void *read_back(const gpu_buffer *buffer)
{
    void *copy = malloc(buffer->bytes);
    require(copy);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer->name);
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)buffer->bytes, copy);
    return copy;
}

static void add_gpu_weights(twins *t, int view)
{
    const vista_cluster_list *list = vista_scene_clusters(t->r.scene, (uint32_t)view);
    vista_indirect_draw *draws = read_back(&t->culler.draws[view]);
    vista_drawn_instance *instances = read_back(&t->culler.instances[view]);
    for (uint32_t i = 0; i < list->batch_count; i++) {
        const vista_cluster_batch *batch = list->batches[i];
        const vista_indirect_draw *draw = &draws[batch->first_draw];
        require(draw->first_instance + draw->instance_count <= list->max_instances);
        for (uint32_t at = 0; at < draw->instance_count; at++) {
            const vista_drawn_instance one = instances[draw->first_instance + at];
            require(one.slot < t->r.slots.count);
            require(batch->mirrored == (t->r.slots.items[one.slot].scale[0] < 0));
            t->weights[LEVELS * one.slot + batch->node->level] += one.weight;
        }
    }
    free(instances);
    free(draws);
}

static void compare_view(twins *t, int view, float tolerance)
{
    const size_t count = LEVELS * t->r.slots.count;
    free(t->weights);
    require((t->weights = calloc(count + 1, sizeof *t->weights)));
    add_gpu_weights(t, view);
    const drawn_list listed = rig_drawn(&t->r, RENDERER_VIEWS + (uint32_t)view);
    VISTA_EACH (const drawn, one, listed) {
        t->weights[LEVELS * one->slot + one->level] -= one->weight;
        t->fading += one->weight < 0;
        t->mirrored += one->mirrored;
        t->levels |= 1U << one->level;
    }
    t->listed[view] += listed.count;
    for (size_t i = 0; i < count; i++)
        t->unlike += fabsf(t->weights[i]) > tolerance;
}

static void step_twins(twins *t, float tolerance)
{
    rig *r = &t->r;
    vista_view camera = r->view, sun = renderer_sun_view(r->scene, &camera, false);
    assert_ok(vista_view_set(r->scene, SHADOW_VIEW, &sun, &test_error));
    camera.clusters = sun.clusters = false;
    assert_ok(vista_view_set(r->scene, RENDERER_VIEWS + MAIN_VIEW, &camera, &test_error));
    assert_ok(vista_view_set(r->scene, RENDERER_VIEWS + SHADOW_VIEW, &sun, &test_error));
    rig_step(r);
    gpu_buffer_reserve(&t->slots, r->slots.count * sizeof(vista_slot));
    gpu_buffer_write(&t->slots, 0, r->slots.items, r->slots.count * sizeof(vista_slot));
    gpu_culler_run(&t->culler, r->scene, r->frame, &t->slots);
    for (int view = 0; view < RENDERER_VIEWS; view++)
        compare_view(t, view, tolerance);
}

/* To and fro, so that fades are undone and bands are entered from both sides. */
static void roam(twins *t, float tolerance)
{
    for (int frame = 0; frame < 70; frame++) {
        const double jump = frame < 60 ? 0 : 700;
        rig_move(&t->r, 60 + jump + 4 * frame + 40 * sin(frame / 2.0), 60, 500);
        rig_turn(&t->r, 90 + 11 * frame);
        if (frame == 20 || frame == 30)
            assert_ok(vista_scene_hide_set(t->r.scene, "rock", frame == 20, &test_error));
        for (uint64_t id = 1; frame == 25 && id < 96; id += 2)
            assert_ok(vista_scene_hide_ids(t->r.scene, &id, 1, true, &test_error));
        if (frame == 40)
            assert_ok(vista_lod_set_profile(vista_scene_lod(t->r.scene), "medium", &test_error));
        step_twins(t, tolerance);
    }
    /* The two round differently, so one may pass a threshold or a plane a frame early. */
    require(t->listed[MAIN_VIEW] > 1000);
    assert_in_range(t->unlike, 0, t->listed[MAIN_VIEW] / 1000);
}

TEST(levels_fades_and_shadows_are_those_of_the_lists)
{
    twins t = {.r.source = {1, .max_delay = 4}};
    open_twins(&t, "");
    roam(&t, 1e-3f);
    require(t.fading > 1000 && t.mirrored > 100 && t.listed[SHADOW_VIEW] > 1000);
    assert_int_equal(t.levels, 15 | 1 << VISTA_IMPOSTOR);
    close_twins(&t);
}

TEST(they_are_under_other_rules_too)
{
    const char *const rules[] = {"metric=distance hysteresis=0.3 profiles.high.drawDistance=350",
                                 "metric=error profiles.high.maxLevel=2 interval=3",
                                 "enabled=false ranges.detailed=200 paging.fadeSeconds=0"};
    for (size_t i = 0; i < VISTA_COUNT_OF(rules); i++) {
        twins t = {0};
        open_twins(&t, rules[i]);
        roam(&t, 1e-3f);
        close_twins(&t);
    }
}

TEST(a_view_leaves_out_the_same_by_size_and_tags)
{
    twins t = {0};
    open_twins(&t, "");
    t.r.view.min_pixels = 30;
    t.r.view.without_tags = (const char *[]){"house"};
    t.r.view.without_tag_count = 1;
    roam(&t, 1e-3f);
    close_twins(&t);
}

TEST(an_orthographic_viewer_chooses_the_same)
{
    twins t = {0};
    open_twins(&t, "");
    t.r.view.ortho_height = 200;
    roam(&t, 1e-3f);
    close_twins(&t);
}

/* The lists thin in 64 steps, and give a whole cluster one weight if it spans four at most. */
TEST(trees_thin_out_alike_beyond_the_rough_range)
{
    twins t = {0};
    open_twins(&t, "ranges.detailed=100 ranges.roughDelta=50");
    roam(&t, 5.f / 64);
    close_twins(&t);
}

/* ---- The player, with one kind of view or the other ----------------------------------------- */

typedef struct film {
    uint8_t shots[SHOTS][BYTES];
    uint64_t triangles[SHOTS];
} film;

static void shoot(bool clusters, bool hides, film *f)
{
    const vista_scene_options options = {sizeof options, .synchronous = true};
    player p = {vista_scene_open(world(), &options, &test_error),
                WIDTH,
                HEIGHT,
                .offscreen = true,
                .look = {{sizeof(vista_view), .position = {300, 75, 800},
                          .forward = {0.4f, -0.4f, -1}, .up = {0, 1, 0}, .fov = 60},
                         .shadows = true,
                         .by_level = true,
                         .haze_metres = 5000},
                .clusters = clusters};
    double ms;
    require(p.scene);
    assert_ok(vista_scene_set(p.scene, "visibility.occlusion", VISTA_BOOL(false), &test_error));
    /* The shader decides every instance alone. */
    assert_ok(vista_scene_set(p.scene, "farPixels", VISTA_NUMBER(0), &test_error));
    assert_ok(vista_scene_hide_set(p.scene, "tree", hides, &test_error));
    assert_ok(player_open(&p, &test_error));
    for (int second = -20; second < 0; second++) /* to load and settle */
        assert_ok(player_frame(&p, second, &ms, &test_error));
    for (int frame = 0; frame < SHOTS * SHOT_FRAMES; frame++) {
        assert_ok(player_frame(&p, frame / 20.0, &ms, &test_error));
        p.look.camera.position[2] -= 3;
        if (frame % SHOT_FRAMES)
            continue;
        player_read_pixels(&p, f->shots[frame / SHOT_FRAMES]);
        f->triangles[frame / SHOT_FRAMES] = renderer_count_triangles(p.renderer);
    }
    require(!clusters || !vista_scene_draws(p.scene, MAIN_VIEW)->batch_count);
    player_close(&p);
}

static int count_unlike(const uint8_t *a, const uint8_t *b)
{
    int count = 0;
    for (int at = 0; at < BYTES; at += 4)
        count += memcmp(a + at, b + at, 3) != 0;
    return count;
}

TEST(the_picture_is_that_of_the_lists)
{
    static film lists, clusters, bare;
    shoot(false, false, &lists);
    shoot(true, false, &clusters);
    shoot(true, true, &bare);
    for (int shot = 0; shot < SHOTS; shot++) {
        assert_in_range(count_unlike(lists.shots[shot], clusters.shots[shot]), 0,
                        WIDTH * HEIGHT / 500);
        assert_in_range(count_unlike(lists.shots[shot], bare.shots[shot]), WIDTH * HEIGHT / 50,
                        BYTES);
        assert_near((double)clusters.triangles[shot] / (double)lists.triangles[shot], 1, 0.02);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_fades_and_shadows_are_those_of_the_lists),
        cmocka_unit_test(they_are_under_other_rules_too),
        cmocka_unit_test(a_view_leaves_out_the_same_by_size_and_tags),
        cmocka_unit_test(an_orthographic_viewer_chooses_the_same),
        cmocka_unit_test(trees_thin_out_alike_beyond_the_rough_range),
        cmocka_unit_test(the_picture_is_that_of_the_lists)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
