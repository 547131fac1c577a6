/* `vistalod play`, in a program of its own so that the other commands need no SDL or OpenGL. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "pixels/image.h"
#include "src/base/vector.h"
#include "src/scene/scene.h"
#include "store/platform/platform.h"
#include "tools/cli/picture.h"
#include "tools/cli/play_summary.h"
#include "tools/cli/session.h"
#include "tools/command/nav.h"
#include "tools/command/outputs.h"
#include "tools/command/stamp.h"
#include "tools/play/controls.h"
#include "tools/play/script.h"

enum { MAX_SIDE = 8192 };

static char *path_file, *picture_file, *zones_file, *script_file, *keys, *route_from, *route_to;
static int width = 1280, height = 720, offscreen, frame_limit, clusters, walks, is_rough;
static double fps = 60, route_ends[2][3];
static vista_nav_options agent;
static uint64_t world_stamp;

static struct poptOption options[] = {
    {"path", 0, POPT_ARG_STRING, &path_file, 0,
     "follow this until you take over (default: start of the tour)", "CSV"},
    {"width", 0, POPT_ARG_INT, &width, 0, "(default: 1280)", "PIXELS"},
    {"height", 0, POPT_ARG_INT, &height, 0, "(default: 720)", "PIXELS"},
    {"keys", 0, POPT_ARG_STRING, &keys, 0, "press these at the start: " CONTROLS_HELP, "KEYS"},
    {"walk", 0, POPT_ARG_NONE, &walks, 0, "start on foot, where you can change the world", NULL},
    {"script", 0, POPT_ARG_STRING, &script_file, 0,
     "take keys and mouse from lines such as \"1.5 down W\"", "FILE"},
    {"offscreen", 0, POPT_ARG_NONE, &offscreen, 0,
     "no window: fly the path or the tour on a simulated clock, waiting for loads", NULL},
    {"clusters", 0, POPT_ARG_NONE, &clusters, 0,
     "cull baked instances on the GPU, which needs OpenGL 4.3", NULL},
    {"rough", 0, POPT_ARG_NONE, &is_rough, 0, "no antialiasing and fewer shadows, for a slow GPU",
     NULL},
    {"fps", 0, POPT_ARG_DOUBLE, &fps, 0, "of that clock (default: 60)", "N"},
    {"frames", 0, POPT_ARG_INT, &frame_limit, 0, "stop after this many", "N"},
    {"output", 'o', POPT_ARG_STRING, &picture_file, 0, "save the last frame: .png or .jpg", "PNG"},
    {"zones", 0, POPT_ARG_STRING, &zones_file, 0, "profile, and save a Chrome trace", "JSON"},
    {"from", 0, POPT_ARG_STRING, &route_from, 0, "show a route from here", "X,Z"},
    {"to", 0, POPT_ARG_STRING, &route_to, 0, "to here", "X,Z"},
    AGENT_OPTIONS,
    WORLD_OPTIONS,
    POPT_TABLEEND};

static void read_key(void *user, const char *const *path, uint32_t depth, const vista_value *value)
{
    look *l = user;
    if (depth == 1 && !strcmp(path[0], "fov"))
        l->camera.fov = (float)value->number;
    if (depth == 2 &&
        !strcmp(path[0], "ranges")) /* ground should fade before the bare range ends */
        l->haze_metres += (float)value->number / 2;
}

static void warn_of(void *user, const char *subsystem, vista_log_level level, const char *text)
{
    (void)user;
    if (level == VISTA_LOG_ERROR)
        command_warn("%s: %s", subsystem, text);
}

static void steer(controls *c, player *p, const camera_path *path, double time, double seconds)
{
    controls_poll(c, p, seconds);
    if (!c->is_free)
        c->camera = path_at(path, path->items->time + (path_file || offscreen ? time : 0));
    const float fov = p->look.camera.fov;
    p->look.camera = path_point_view(&c->camera);
    p->look.camera.fov = fov;
}

/* Reloads the world when it has been baked again. */
static void follow(vista_scene *scene, double time)
{
    static double looked_at = -INFINITY;
    vista_error error;
    if (time < looked_at + STAMP_INTERVAL)
        return;
    looked_at = time;
    const char *world = command_operands()[0];
    if (stamp_has_changed(world, &world_stamp) &&
        vista_scene_reload(scene, world, NULL, &error) != VISTA_OK)
        command_warn("%s", error.message);
}

static vista_status save_picture(const player *p, vista_error *error)
{
    vista_image picture;
    if (!vista_image_create(&picture, (uint32_t)p->width, (uint32_t)p->height))
        return VISTA_FAIL_MEMORY(error);
    player_read_pixels(p, picture.pixels);
    const vista_status status = picture_save(&picture, picture_file, error);
    free(picture.pixels);
    return status;
}

static vista_status press_first_keys(controls *c, player *p, const camera_path *path,
                                     vista_error *error)
{
    c->camera = path_at(path, path->items->time);
    player_profile(p, c->keeps_profiling);
    if (walks)
        controls_press(c, p, 'v');
    for (const char *key = keys; key && *key; key++)
        controls_press(c, p, tolower((unsigned char)*key));
    vista_log(p->scene, "keys", VISTA_LOG_INFO, CONTROLS_HELP);
    if (route_from) {
        VISTA_TRY(routes_ask(&c->routes, route_ends[0], route_ends[1], error));
        vista_lod_set_debug(vista_scene_lod(p->scene), true);
    }
    return VISTA_OK;
}

static vista_status run_frames(controls *c, player *p, const camera_path *path, script *input,
                               cJSON *report, vista_error *error)
{
    const double start = vista_clock(),
                 length = path->items[path->count - 1].time - path->items->time;
    double time = 0, last_time = 0, ms, total_ms = 0, frames = 0;
    VISTA_TRY(press_first_keys(c, p, path, error));
    for (bool is_last = false; !is_last; last_time = time) {
        time = offscreen ? frames / fps : vista_clock() - start;
        const bool is_over = script_file ? !script_play(input, time) : time >= length;
        follow(p->scene, time);
        steer(c, p, path, time, time - last_time);
        builder_keep(&c->builder, time);
        routes_draw_edges(&c->routes, &p->look.camera);
        if (offscreen)
            vista_nav_wait(p->scene);
        VISTA_TRY(player_frame(p, time, &ms, error));
        total_ms += ms;
        is_last = ++frames == frame_limit || c->quits || (offscreen && !frame_limit && is_over);
        if (is_last && picture_file)
            VISTA_TRY(save_picture(p, error));
        player_present(p);
    }
    cJSON_AddNumberToObject(report, "frames", frames);
    cJSON_AddNumberToObject(report, "meanFrameMs", total_ms / VISTA_MAX(frames, 1));
    cJSON_AddNumberToObject(report, "triangles", (double)renderer_count_triangles(p->renderer));
    cJSON_AddItemToObject(report, "eye", cJSON_CreateDoubleArray(c->camera.position, 3));
    if (route_from)
        cJSON_AddNumberToObject(report, "routeLength", c->routes.length);
    return zones_file ? vista_profiler_save(p->profiler, zones_file, error) : VISTA_OK;
}

/* The edits are saved even if a frame has failed. */
static vista_status play(player *p, const camera_path *path, cJSON *report, vista_error *error)
{
    controls c = {.routes = {p->scene, agent}, .speed = 60, .keeps_profiling = zones_file != NULL};
    script input = {0};
    vista_status status = script_file ? script_read(&input, script_file, error) : VISTA_OK;
    if (status == VISTA_OK)
        status = builder_begin(&c.builder, p->scene, session_edits_file(), error);
    if (status == VISTA_OK) {
        status = run_frames(&c, p, path, &input, report, error);
        if (builder_end(&c.builder, &c.builder.trouble) != VISTA_OK) {
            if (status != VISTA_OK)
                command_warn("%s", error->message);
            status = (*error = c.builder.trouble).status;
        }
    }
    script_free(&input);
    return status;
}

static vista_status set_up(player *p, const char *world, camera_path *path, vista_error *error)
{
    world_stamp = stamp_file(world);
    session_allow_new_save();
    if (!(p->scene = session_open(world, (vista_scene_options){0}, error)))
        return VISTA_ERROR_IO;
    VISTA_TRY(path_file ? path_read(path_file, vista_scene_world(p->scene), path, error)
                        : path_tour(world, &(vista_scene_options){sizeof(vista_scene_options)},
                                    path, error));
    vista_scene_visit_config(p->scene, read_key, &p->look);
    vista_log_set_callback(p->scene, warn_of, NULL);
    if (!offscreen)
        vista_lod_set_debug(vista_scene_lod(p->scene), true);
    p->chooses_textures = session_sets_group(p->scene, "textures");
    VISTA_TRY(session_ask_for_impostors(p->scene, error));
    return player_open(p, error);
}

static int run(const char *const *operands)
{
    if (width < 16 || height < 16 || width > MAX_SIDE || height > MAX_SIDE)
        return command_misuse("--width and --height must be from 16 to %d", MAX_SIDE);
    if (!(fps > 0 && fps <= 1e6) || frame_limit < 0)
        return command_misuse("--fps must be above 0, and --frames not negative");
    const command_output outputs[] = {{picture_file, VISTA_FILE_PICTURE},
                                      {zones_file, VISTA_FILE_PROFILE}};
    if (!command_check_outputs(outputs, VISTA_COUNT_OF(outputs)))
        return EXIT_USAGE;
    if ((route_from || route_to) &&
        !(route_from && route_to && parse_route_end(route_from, route_ends[0]) &&
          parse_route_end(route_to, route_ends[1])))
        return command_misuse("a route needs --from and --to, each X,Z or X,Y,Z");
    if (!agent_read(&agent))
        return command_misuse(AGENT_MISUSE);
    player p = {.width = width,
                .height = height,
                .offscreen = offscreen,
                .look = {.shadows = true, .haze_metres = 1},
                .clusters = clusters,
                .is_fine = !is_rough};
    camera_path path = {0};
    vista_error error;
    cJSON *report = cJSON_CreateObject();
    const bool played = set_up(&p, operands[0], &path, &error) == VISTA_OK &&
                        play(&p, &path, report, &error) == VISTA_OK;
    player_close(&p);
    VISTA_FREE_ARRAY(NULL, path);
    (played ? command_report : cJSON_Delete)(report);
    return played ? EXIT_SUCCESS : command_fail("%s", error.message);
}

int main(int argc, const char **argv)
{
    static const command play_command = {.name = "play",
                                         .operands = "WORLD",
                                         .summary = PLAY_SUMMARY,
                                         .example =
                                             "vistalod play alps.vista --walk --edits game.save",
                                         .min_operands = 1,
                                         .max_operands = 1,
                                         .options = options,
                                         .run = run};
    const int skipped = argc > 1 && !strcmp(argv[1], "play");
    return command_main(&play_command, argc - skipped, argv + skipped);
}
