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
    PICTURE_BYTES = 4 * WIDTH * HEIGHT
};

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

/* What the lists would cost a renderer with no noise, and a term that the budget's model lacks. */
static double simulated_frame(player *p, double time)
{
    const vista_view sun = renderer_sun_view(p->scene, &p->look.camera);
    double ms = 1;
    p->look.camera.viewport_height = HEIGHT;
    bench_check(vista_view_set(p->scene, MAIN_VIEW, &p->look.camera, &bench_error));
    bench_check(vista_view_set(p->scene, SHADOW_VIEW, &sun, &bench_error));
    vista_scene_update(p->scene, time);
    for (uint32_t view = 0; view < RENDERER_VIEWS; view++) {
        const vista_draw_list *list = vista_scene_draws(p->scene, view);
        ms += 0.01 * (list->batch_count + list->tile_count) + 1e-4 * (double)list->instance_count +
              (view == SHADOW_VIEW ? 2e-5 : 4e-5) * (double)list->triangle_count;
    }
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

/* Returns the image error. */
static double fly(const char *world, const camera_path *path, int mode, bool simulated, runs *r)
{
    char settings[200];
    double image_error = 0, ms;
    snprintf(settings, sizeof settings,
             "{\"paging\": {\"maxInFlight\": 64}, \"budget\": {\"enabled\": %s, \"mode\": \"%s\", "
             "\"measure\": false, \"targetMs\": %g}}",
             mode ? "true" : "false", mode_names[mode ? mode : REACTIVE], mode ? r->target : 1);
    player p = {bench_open(world, settings, (vista_scene_options){.synchronous = true}),
                WIDTH,
                HEIGHT,
                true,
                {.shadows = true, .haze_metres = 15000}};
    if (!simulated)
        bench_check(player_open(&p, &bench_error));
    for (int frame = -WARM_UP; frame < FRAMES; frame++) {
        p.look.camera = path_view(path, (double)frame / FPS);
        p.look.camera.fov = 60;
        vista_scene_wait(p.scene);
        if (simulated)
            ms = simulated_frame(&p, (double)frame / FPS);
        else
            bench_check(player_frame(&p, (double)frame / FPS, &ms, &bench_error));
        if (frame >= 0)
            r->ms[mode][frame] = ms;
        if (!simulated && frame >= 0 && frame % PICTURE_EVERY == 0)
            image_error += compare_picture(&p, mode, frame) * PICTURE_EVERY / FRAMES;
    }
    player_close(&p);
    return image_error;
}

/* Returns the standard deviation. */
static double summarize(const runs *r, int mode, cJSON *row)
{
    double sum = 0, squares = 0, late = 0, used = 0, heavy = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const double ms = r->ms[mode][frame];
        const bool has_detail_to_spend_on = r->ms[UNBUDGETED][frame] >= r->target;
        sum += ms;
        squares += ms * ms;
        late += ms > 1.1 * r->target;
        used += has_detail_to_spend_on ? ms / r->target : 0;
        heavy += has_detail_to_spend_on;
    }
    const double deviation = sqrt(fmax(squares / FRAMES - sum * sum / FRAMES / FRAMES, 0));
    bench_add(row, "deviationMs", deviation, 2);
    bench_add(row, "lateShare", late / FRAMES, 3);
    bench_add(row, "usedShare", used / heavy, 2);
    return deviation;
}

static void compare_modes(const char *world, const camera_path *path, bool simulated, cJSON *report)
{
    static runs r;
    double deviations[MODES], sorted[FRAMES];
    for (int mode = 0; mode < MODES; mode++) {
        const double image_error = fly(world, path, mode, simulated, &r);
        if (mode == UNBUDGETED) {
            r.target = bench_percentile(memcpy(sorted, r.ms[mode], sizeof sorted), FRAMES, 0.5);
            bench_add(report, "targetMs", r.target, 1);
        }
        cJSON *row = cJSON_AddObjectToObject(report, mode_names[mode]);
        deviations[mode] = summarize(&r, mode, row);
        if (!simulated)
            bench_add(row, "imageError", image_error, 4);
    }
    const char *plot = bench_path(simulated ? "budget-simulated.svg" : "budget.svg");
    plot_runs(&r, simulated ? "A simulated renderer" : "The player", plot);
    bench_add(report, "deviationVsReactive", deviations[PREDICTIVE] / deviations[REACTIVE], 3);
    cJSON_AddStringToObject(report, "plot", plot);
}

static void measure(cJSON *report)
{
    const char *world = bench_bake("monaco.vista", bench_town, report);
    if (world) {
        camera_path path = lay_route(world);
        compare_modes(world, &path, false, report);
        compare_modes(world, &path, true, cJSON_AddObjectToObject(report, "simulated"));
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
