/* The "Budget" section of docs/performance.md gives the method. */
#include <math.h>

#include "bench/budget/runs.h"
#include "bench/support/real.h"
#include "tools/flight/ground.h"
#include "tools/flight/path.h"
#include "tools/player/player.h"

enum {
    FPS = 30,
    WARM_UP = 60,
    WIDTH = 320,
    HEIGHT = 180,
    PICTURE_EVERY = 10,
    PICTURE_BYTES = 4 * WIDTH * HEIGHT,
    MAX_TUNING_FLIGHTS = 8
};
static const double SAME_ERROR = 0.1; /* two image errors that differ by this share are equal */

/* Heights are above the ground. It lingers behind the Rock of Monaco, rises over it, and flies
 * across the town to the forest. */
static const path_point route[] = {{0, {330, 12, 1130}, 330, 0},
                                   {7.5, {300, 12, 1070}, 330, 0},
                                   {8.5, {200, 35, 780}, 325, -8},
                                   {11, {-250, 35, 250}, 330, -8},
                                   {15, {-500, 35, -400}, 350, -8}};

static camera_path lay_route(const char *world)
{
    vista_scene *scene = bench_open(world, "{}", (vista_scene_options){.synchronous = true});
    camera_path corners = {(path_point *)route, VISTA_COUNT_OF(route)}, path = {0};
    double clock = 0;
    for (int i = 0; i <= 2 * FRAMES / FPS; i++) {
        path_point point = path_at(&corners, i / 2.0);
        vista_hit ground = VISTA_HIT_INIT;
        bench_check(load_ground_at(scene, &clock, point.position, 0, &ground, &bench_error));
        point.position[1] += ground.position[1];
        bench_need(VISTA_PUSH(NULL, path, point) ? path.items : NULL);
    }
    vista_scene_destroy(scene);
    return path;
}

/* One flight's conditions. */
typedef struct trial {
    const char *world;
    const camera_path *path;
    bool simulated;
    bool blind; /* simulated, and with no pictures either */
    /* The reactive budget's keys. It aims at `aim` times the target. */
    int window;
    double step, aim;
} trial;

/* What the lists would cost a renderer with no noise, and a term that the budget's model lacks. */
static double simulated_ms(const vista_scene *scene)
{
    double ms = 1;
    for (uint32_t view = 0; view < RENDERER_VIEWS; view++) {
        const vista_draw_list *list = vista_scene_draws(scene, view);
        ms += 0.01 * (list->batch_count + list->tile_count) + 1e-4 * (double)list->instance_count +
              (view == SHADOW_VIEW ? 2e-5 : 4e-5) * (double)list->triangle_count;
    }
    return ms;
}

/* Returns its milliseconds. The software renderer's are of processor time, on all its threads. */
static double run_frame(const trial *t, player *p, double time, bool draws)
{
    const double start = bench_process_seconds();
    const vista_view sun = renderer_sun_view(p->scene, &p->look.camera, false);
    bench_check(vista_view_set(p->scene, MAIN_VIEW, &p->look.camera, &bench_error));
    bench_check(vista_view_set(p->scene, SHADOW_VIEW, &sun, &bench_error));
    const vista_frame *frame = vista_scene_update(p->scene, time);
    if (!t->blind)
        bench_check(renderer_take_frame(p->renderer, frame, &bench_error));
    if (draws) {
        renderer_draw_shadows(p->renderer, &sun);
        glBindFramebuffer(GL_FRAMEBUFFER, p->target);
        glViewport(0, 0, WIDTH, HEIGHT);
        renderer_draw(p->renderer, &p->look);
        glFinish();
    }
    const double ms =
        t->simulated ? simulated_ms(p->scene) : 1000 * (bench_process_seconds() - start);
    bench_check(vista_lod_report_frame(vista_scene_lod(p->scene), ms, &bench_error));
    return ms;
}

/* The first flight's pictures are kept. Returns the others' mean difference from them, from 0 to 1.
 */
static double compare_picture(const player *p, int mode, int frame)
{
    static uint8_t full_detail[FRAMES / PICTURE_EVERY][PICTURE_BYTES], pixels[PICTURE_BYTES];
    uint8_t *reference = full_detail[frame / PICTURE_EVERY];
    double sum = 0;
    player_read_pixels(p, mode == UNBUDGETED ? reference : pixels);
    for (int at = 0; mode != UNBUDGETED && at < PICTURE_BYTES; at++)
        sum += abs(pixels[at] - reference[at]);
    return sum / (3 * WIDTH * HEIGHT * 255.0);
}

static vista_scene *open_scene(const trial *t, int mode, double target)
{
    char keys[200] = "", settings[400];
    if (mode == REACTIVE)
        snprintf(keys, sizeof keys,
                 ", \"window\": %d, \"step\": %g, \"minScale\": 0.05, \"tolerance\": 0, "
                 "\"headroom\": 0.1",
                 t->window, t->step);
    snprintf(settings, sizeof settings,
             "{\"budget\": {\"enabled\": %s, \"mode\": \"%s\", "
             "\"measure\": false, \"targetMs\": %g%s}}",
             mode ? "true" : "false", mode_names[mode ? mode : REACTIVE],
             mode ? target * (mode == REACTIVE ? t->aim : 1) : 1, keys);
    return bench_open(t->world, settings, (vista_scene_options){.synchronous = true});
}

/* Returns the image error. */
static double fly(const trial *t, int mode, runs *r)
{
    double image_error = 0;
    player p = {open_scene(t, mode, r->target),
                WIDTH,
                HEIGHT,
                true,
                {.shadows = true, .haze_metres = 15000}};
    if (!t->blind)
        bench_check(player_open(&p, &bench_error));
    for (int frame = -WARM_UP; frame < FRAMES; frame++) {
        const bool is_compared = !t->blind && frame >= 0 && frame % PICTURE_EVERY == 0;
        p.look.camera = path_view(t->path, (double)frame / FPS);
        p.look.camera.fov = 60;
        p.look.camera.aspect = (float)WIDTH / HEIGHT;
        p.look.camera.viewport_height = HEIGHT;
        p.look.camera.near_distance = 0.5f;
        vista_scene_wait(p.scene);
        const double ms = run_frame(t, &p, (double)frame / FPS, is_compared || !t->simulated);
        if (frame >= 0)
            r->ms[mode][frame] = ms;
        if (is_compared)
            image_error += compare_picture(&p, mode, frame) * PICTURE_EVERY / FRAMES;
    }
    player_close(&p);
    return image_error;
}

static double deviation_of(const double ms[FRAMES])
{
    double sum = 0, squares = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        sum += ms[frame];
        squares += ms[frame] * ms[frame];
    }
    return sqrt(fmax(squares / FRAMES - sum * sum / FRAMES / FRAMES, 0));
}

static cJSON *summarize(const runs *r, int mode, double image_error, cJSON *report)
{
    double late = 0, used = 0, heavy = 0, worst = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const double ms = r->ms[mode][frame];
        const bool has_detail_to_spend_on = r->ms[UNBUDGETED][frame] >= r->target;
        late += ms > 1.1 * r->target;
        used += has_detail_to_spend_on ? ms / r->target : 0;
        heavy += has_detail_to_spend_on;
        worst = fmax(worst, ms);
    }
    cJSON *row = cJSON_AddObjectToObject(report, mode_names[mode]);
    bench_add(row, "deviationMs", deviation_of(r->ms[mode]), 2);
    bench_add(row, "worstMs", worst, 1);
    bench_add(row, "lateShare", late / FRAMES, 3);
    bench_add(row, "usedShare", used / heavy, 2);
    bench_add(row, "imageError", image_error, 5);
    return row;
}

/* Gives the reactive budget the window and step with which its frames are steadiest. */
static void tune_response(trial *t, runs *r)
{
    static const double steps[] = {0.02, 0.05, 0.1, 0.2};
    trial next = *t;
    double least = INFINITY;
    next.blind = true;
    for (next.window = 1; next.window <= 4; next.window *= 2) {
        for (size_t i = 0; i < VISTA_COUNT_OF(steps); i++) {
            next.step = steps[i];
            fly(&next, REACTIVE, r);
            const double deviation = deviation_of(r->ms[REACTIVE]);
            if (deviation < least)
                least = deviation, t->window = next.window, t->step = next.step;
        }
    }
}

/* Moves the reactive budget's aim until its image error is near `wanted`, and returns that of its
 * last flight. A lower aim gives steadier frames and a worse picture. */
static double tune_aim(trial *t, runs *r, double wanted)
{
    double too_low = 0, too_high = INFINITY;
    for (int flight = 1;; flight++) {
        const double error = fly(t, REACTIVE, r);
        if (fabs(error / wanted - 1) <= SAME_ERROR)
            return error;
        if (flight == MAX_TUNING_FLIGHTS)
            exit(command_fail("the reactive budget's image error stays at %g, against %g", error,
                              wanted));
        *(error > wanted ? &too_low : &too_high) = t->aim;
        t->aim = too_low > 0 && isfinite(too_high) ? sqrt(too_low * too_high)
                                                   : t->aim * VISTA_CLAMP(error / wanted, 0.5, 2);
    }
}

static void compare_modes(trial *t, cJSON *report)
{
    static runs r;
    double sorted[FRAMES];
    fly(t, UNBUDGETED, &r);
    r.target = bench_percentile(memcpy(sorted, r.ms[UNBUDGETED], sizeof sorted), FRAMES, 0.5);
    const double predictive_error = fly(t, PREDICTIVE, &r);
    if (t->simulated)
        tune_response(t, &r);
    const double reactive_error = tune_aim(t, &r, predictive_error);

    bench_add(report, "targetMs", r.target, 1);
    summarize(&r, UNBUDGETED, 0, report);
    cJSON *reactive = summarize(&r, REACTIVE, reactive_error, report);
    bench_add(reactive, "window", t->window, 0);
    bench_add(reactive, "step", t->step, 2);
    bench_add(reactive, "aim", t->aim, 2);
    summarize(&r, PREDICTIVE, predictive_error, report);
    const char *plot = bench_path(t->simulated ? "budget-simulated.svg" : "budget.svg");
    plot_runs(&r, t->simulated ? "A simulated renderer" : "The player", plot);
    bench_add(report, "deviationVsReactive",
              deviation_of(r.ms[PREDICTIVE]) / deviation_of(r.ms[REACTIVE]), 3);
    cJSON_AddStringToObject(report, "plot", plot);
}

static void measure(cJSON *report)
{
    const char *world = bench_bake("monaco.vista", bench_town, report);
    if (world) {
        camera_path path = lay_route(world);
        trial t = {world, &path, .simulated = true, .aim = 1};
        compare_modes(&t, cJSON_AddObjectToObject(report, "simulated"));
        t.simulated = false; /* with the reactive budget as the simulation left it */
        compare_modes(&t, report);
        VISTA_FREE_ARRAY(NULL, path);
    }
    measure_overheads(report);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv,
                      "Fly a path whose load changes abruptly, with each kind of frame budget.",
                      measure);
}
