#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <vistalod/vistalod.h>

#include "src/base/error.h"
#include "src/base/memory.h"
#include "src/base/vector.h"
#include "tools/cli/commands.h"
#include "tools/cli/picture.h"
#include "tools/cli/session.h"
#include "tools/command/outputs.h"
#include "tools/render/render.h"

enum { MAX_SAMPLES_ACROSS = 16384, MAX_SAMPLES = 1 << 26, MAX_UPDATES = 100000 };

static char *output, *eye, *look, *sun, *sea, *depth_file;
static int width = 1280, height = 720, samples = 2, in_degrees;
static double fov = 50;

static struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output, 0, "the picture to write: .png or .jpg", "PNG"},
    {"eye", 0, POPT_ARG_STRING, &eye, 0, "where the camera is (default: a good place)", "X,Y,Z"},
    {"look", 0, POPT_ARG_STRING, &look, 0, "the point that it looks at", "X,Y,Z"},
    {"lonlat", 0, POPT_ARG_NONE, &in_degrees, 0, "--eye and --look are LON,LAT,HEIGHT", NULL},
    {"fov", 0, POPT_ARG_DOUBLE, &fov, 0, "vertical (default: 50)", "DEGREES"},
    {"width", 0, POPT_ARG_INT, &width, 0, "(default: 1280)", "PIXELS"},
    {"height", 0, POPT_ARG_INT, &height, 0, "(default: 720)", "PIXELS"},
    {"samples", 0, POPT_ARG_INT, &samples, 0, "along a pixel's side (default: 2)", "N"},
    {"sun", 0, POPT_ARG_STRING, &sun, 0, "in degrees (default: 235,30)", "YAW,HEIGHT"},
    {"sea", 0, POPT_ARG_STRING, &sea, 0, "its level (default: 0, if hills reach down to it)",
     "METRES|none"},
    {"depth", 0, POPT_ARG_STRING, &depth_file, 0, "also write the occlusion buffer: near is bright",
     "PNG"},
    WORLD_OPTIONS,
    POPT_TABLEEND};

/* Under the user's own settings: a still has no use for fades, nor for what is behind it. */
static const char still_config[] = "{\"paging\": {\"fadeSeconds\": 0, \"outOfView\": false, "
                                   "\"prefetchSeconds\": 0}}";

/* Returns what is wrong with the options, or NULL. */
static const char *read_options(render_options *o)
{
    *o = (render_options){(uint32_t)width, (uint32_t)height, (uint32_t)samples,
                          .fov = fov,      .sun = {235, 30}, .sea_level = NAN};
    if (!output)
        return "snapshot needs -o and a name that ends in .png or .jpg";
    if (width < 16 || height < 16 || samples < 1 || samples > 4)
        return "--width and --height must be at least 16, and --samples from 1 to 4";
    if (fmax(width, height) * samples > MAX_SAMPLES_ACROSS ||
        (double)width * height * samples * samples > MAX_SAMPLES)
        return "the picture is too large: at most 16384 samples a side, and 8192 x 8192 in all";
    if (!(fov >= 1 && fov <= 170))
        return "--fov must be from 1 to 170";
    if ((eye && !command_parse_numbers(eye, o->eye, 3)) ||
        (look && !command_parse_numbers(look, o->look, 3)))
        return "--eye and --look must be three numbers: X,Y,Z";
    if (sun && !(command_parse_numbers(sun, o->sun, 2) && o->sun[1] >= 1 && o->sun[1] <= 90))
        return "--sun must be a yaw and a height from 1 to 90: YAW,HEIGHT";
    if (sea && !strcmp(sea, "none"))
        o->sea_level = -INFINITY;
    else if (sea && !command_parse_numbers(sea, &o->sea_level, 1))
        return "--sea must be a number, or none";
    return NULL;
}

typedef struct studio {
    vista_scene *scene;
    double time;
} studio;

/* A picture with a part missing would mislead, so a blob that cannot be read fails it. */
static vista_status settle(void *user, vista_error *error)
{
    studio *s = user;
    for (int update = 0, calm = 0; calm < 2; update++) {
        const vista_frame *frame = vista_scene_update(s->scene, s->time += 1);
        if (frame->failure_count)
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s", frame->failures[0]);
        if (update == MAX_UPDATES)
            return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "the view has not loaded after %d updates",
                              update);
        calm = vista_view_progress(s->scene, 0) == 1 && !frame->loaded_count ? calm + 1 : 0;
    }
    return VISTA_OK;
}

static vista_status open_scene(const char *world, vista_scene **scene, vista_error *error)
{
    vista_config *config = vista_config_create(NULL);
    const vista_scene_options scene_options = {.config = config, .synchronous = true};
    vista_status status =
        config ? vista_config_read_json(config, still_config, sizeof still_config - 1, NULL, error)
               : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK && !(*scene = session_open(world, scene_options, error)))
        status = error->status;
    vista_config_destroy(config);
    return status;
}

/* With only --look, the camera stands as far off as it would from the place that it chose. */
static vista_status aim(vista_scene *scene, render_options *o, vista_error *error)
{
    const vista_world *world = vista_scene_world(scene);
    if (in_degrees && ((eye && !vista_world_from_lonlat(world, o->eye, o->eye)) ||
                       (look && !vista_world_from_lonlat(world, o->look, o->look))))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "--lonlat: %s",
                          world->georeferenced ? "that place is nowhere near the world"
                                               : "the world is not georeferenced");
    if (world->geodetic && eye && vista_length(vista_vec3_load(o->eye)) < 6e6)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "--eye lies deep inside the globe; add --lonlat to give it in degrees");
    render_options chosen = *o;
    if (!eye || !look)
        VISTA_TRY(render_choose_view(scene, &chosen, error));
    for (int axis = 0; axis < 3; axis++) {
        o->look[axis] = look ? o->look[axis] : chosen.look[axis];
        o->eye[axis] = eye ? o->eye[axis] : chosen.eye[axis] + o->look[axis] - chosen.look[axis];
    }
    if (o->eye[0] == o->look[0] && o->eye[1] == o->look[1] && o->eye[2] == o->look[2])
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "--eye and --look are the same point");
    return VISTA_OK;
}

/* From white at a metre to black at 100 km and beyond. */
static vista_status save_depth(const vista_scene *scene, vista_error *error)
{
    vista_image picture;
    uint32_t columns, rows;
    const float *depth = vista_view_depth(scene, 0, &columns, &rows);
    if (!vista_image_create(&picture, columns, rows))
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < (size_t)columns * rows; i++) {
        const float metres =
            depth ? depth[(rows - 1 - i / columns) * columns + i % columns] : INFINITY;
        memset(picture.pixels + 4 * i, vista_unit_byte(1 - log10f(metres) / 5), 3);
        picture.pixels[4 * i + 3] = UINT8_MAX;
    }
    vista_status status = picture_save(&picture, depth_file, error);
    free(picture.pixels);
    return status;
}

static vista_status shoot(vista_scene *scene, render_options *o, uint64_t *triangles,
                          vista_error *error)
{
    vista_image picture;
    VISTA_TRY(session_ask_for_impostors(scene, error));
    VISTA_TRY(aim(scene, o, error));
    VISTA_TRY(render_picture(scene, o, &picture, triangles, error));
    vista_status status = picture_save(&picture, output, error);
    free(picture.pixels);
    if (status == VISTA_OK && depth_file)
        status = save_depth(scene, error);
    vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
    vista_paging_read_stats(scene, &stats);
    if (stats.budget_limited)
        command_warn("there is less detail because of paging.maxBytes");
    if (!*triangles)
        command_warn("nothing is in view and in range");
    return status;
}

static int run(const char *const *operands)
{
    render_options o;
    const char *misuse = read_options(&o);
    if (misuse)
        return command_misuse("%s", misuse);
    const command_output outputs[] = {{output, VISTA_FILE_PICTURE},
                                      {depth_file, VISTA_FILE_PICTURE}};
    if (!command_check_outputs(outputs, VISTA_COUNT_OF(outputs)))
        return EXIT_USAGE;
    studio s = {0};
    vista_error error;
    uint64_t triangles = 0;
    o.settle = settle;
    o.user = &s;
    vista_status status = open_scene(operands[0], &s.scene, &error);
    if (status == VISTA_OK)
        status = shoot(s.scene, &o, &triangles, &error);
    vista_scene_destroy(s.scene);
    if (status != VISTA_OK)
        return command_fail("%s", error.message);
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "triangles", (double)triangles);
    cJSON_AddItemToObject(report, "eye", cJSON_CreateDoubleArray(o.eye, 3));
    cJSON_AddItemToObject(report, "look", cJSON_CreateDoubleArray(o.look, 3));
    command_report(report);
    return EXIT_SUCCESS;
}

const command snapshot_command = {
    .name = "snapshot",
    .operands = "WORLD -o PNG",
    .summary = "Draw a picture of a world from its draw lists, without a GPU.",
    .example = "vistalod snapshot alps.vista -o alps.png --eye=0,3500,4000 --look=0,2500,0",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .run = run};
