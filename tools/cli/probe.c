#include <math.h>
#include <stdlib.h>

#include "src/base/error.h"
#include "src/tiles/grid.h"
#include "tools/cli/commands.h"
#include "tools/cli/session.h"
#include "tools/flight/ground.h"

static char *at, *lonlat;

static struct poptOption options[] = {
    {"at", 0, POPT_ARG_STRING, &at, 0, "a place in the world's metres", "X,Z"},
    {"lonlat", 0, POPT_ARG_STRING, &lonlat, 0, "or in degrees on WGS 84", "LON,LAT"},
    WORLD_OPTIONS,
    POPT_TABLEEND};

static vista_status locate(const vista_world *world, const double given[2], double position[3],
                           vista_error *error)
{
    position[0] = given[0], position[1] = 0, position[2] = given[1];
    if (at)
        return !vista_world_grid(world)->has_map_axes
                   ? VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "it is a globe; use --lonlat")
                   : VISTA_OK;
    if (!world->georeferenced)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "it is not georeferenced; use --at");
    return vista_world_from_lonlat(world, (double[]){given[0], given[1], 0}, position)
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s is nowhere near it", lonlat);
}

static vista_status probe(vista_scene *scene, const char *path, const double place[2],
                          vista_hit *hit, vista_error *error)
{
    const vista_world *world = vista_scene_world(scene);
    const vista_box *bounds = &world->bounds;
    double clock = 0, position[3];
    if (locate(world, place, position, error) != VISTA_OK) {
        vista_error_prefix(error, "%s", path);
        return error->status;
    }
    VISTA_TRY(load_ground_at(scene, &clock, position, 0, hit, error));
    if (hit->kind)
        return VISTA_OK;
    if (world->geodetic)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "%s: no ground at %s", path, lonlat);
    if (vista_box_ground_distance(bounds, vista_vec3_load(position)) == 0)
        return VISTA_FAIL(
            error, VISTA_ERROR_NOT_FOUND,
            "%s: no ground at x %.1f, z %.1f, which is in a hole or beside the terrain", path,
            position[0], position[2]);
    return VISTA_FAIL(
        error, VISTA_ERROR_NOT_FOUND,
        "%s: no ground at x %.1f, z %.1f; the world spans x %.0f to %.0f and z %.0f to %.0f", path,
        position[0], position[2], bounds->min[0], bounds->max[0], bounds->min[2], bounds->max[2]);
}

static cJSON *report_of(const vista_scene *scene, const vista_hit *hit)
{
    const vista_world *world = vista_scene_world(scene);
    vista_water water = VISTA_WATER_INIT;
    double place[3] = {0, 0, hit->position[1]};
    const bool on_earth = vista_world_to_lonlat(world, hit->position, place);
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "height", place[2]);
    cJSON_AddItemToObject(report, "position", cJSON_CreateDoubleArray(hit->position, 3));
    if (on_earth)
        cJSON_AddItemToObject(report, "lonlat", cJSON_CreateDoubleArray(place, 2));
    if (world->geodetic)
        cJSON_AddNumberToObject(report, "bucket", vista_bucket_index(place[0], place[1]));
    cJSON_AddItemToObject(report, "normal", cJSON_CreateFloatArray(hit->normal, 3));
    cJSON_AddNumberToObject(report, "error", hit->error);
    if (hit->material != VISTA_NONE)
        cJSON_AddStringToObject(report, "material", world->materials[hit->material]->name);
    if (vista_water_under(scene, hit->position, &water)) {
        cJSON_AddNumberToObject(report, "waterLevel", water.level);
        cJSON_AddNumberToObject(report, "waterDepth", water.depth);
    }
    return report;
}

static int run(const char *const *operands)
{
    double place[2];
    if (!at == !lonlat)
        return command_misuse("probe needs either --at X,Z or --lonlat LON,LAT");
    if (!command_parse_numbers(at ? at : lonlat, place, 2))
        return command_misuse("'%s' is not two numbers with a comma between", at ? at : lonlat);
    vista_error error;
    vista_hit hit = VISTA_HIT_INIT;
    vista_scene *scene =
        session_open(operands[0], (vista_scene_options){.synchronous = true}, &error);
    const bool found = scene && probe(scene, operands[0], place, &hit, &error) == VISTA_OK;
    if (found)
        command_report(report_of(scene, &hit));
    vista_scene_destroy(scene);
    return found ? EXIT_SUCCESS : command_fail("%s", error.message);
}

const command probe_command = {
    .name = "probe",
    .operands = "WORLD",
    .summary = "Give the ground's height and material at one place, and any water.",
    .example = "vistalod probe alps.vista --lonlat 7.96,46.54",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .run = run};
