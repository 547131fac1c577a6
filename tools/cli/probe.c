#include <math.h>
#include <stdlib.h>

#include "src/base/error.h"
#include "tools/cli/commands.h"
#include "tools/cli/session.h"
#include "tools/flight/ground.h"

static char *at, *lonlat;

static struct poptOption options[] = {
    {"at", 0, POPT_ARG_STRING, &at, 0, "a place in the world's metres", "X,Z"},
    {"lonlat", 0, POPT_ARG_STRING, &lonlat, 0, "or in degrees on WGS 84", "LON,LAT"},
    SESSION_OPTIONS,
    POPT_TABLEEND};

static vista_status probe(vista_scene *scene, const char *path, double place[2], vista_hit *hit,
                          vista_error *error)
{
    const vista_world *world = vista_scene_world(scene);
    const vista_box *bounds = &world->bounds;
    double clock = 0;
    if (lonlat && !world->georeferenced)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s: it is not georeferenced; use --at",
                          path);
    if (lonlat && !vista_world_from_lonlat(world, place[0], place[1], &place[0], &place[1]))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s: %s is nowhere near it", path, lonlat);
    VISTA_TRY(load_ground_at(scene, &clock, place[0], place[1], 0, hit, error));
    if (hit->kind)
        return VISTA_OK;
    return VISTA_FAIL(
        error, VISTA_ERROR_NOT_FOUND,
        "%s: no ground at x %.1f, z %.1f; the world spans x %.0f to %.0f and z %.0f to %.0f", path,
        place[0], place[1], bounds->min[0], bounds->max[0], bounds->min[2], bounds->max[2]);
}

static cJSON *report_of(const vista_world *world, const vista_hit *hit)
{
    double degrees[2];
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "height", hit->position[1]);
    cJSON_AddItemToObject(report, "position", cJSON_CreateDoubleArray(hit->position, 3));
    if (vista_world_to_lonlat(world, hit->position[0], hit->position[2], &degrees[0], &degrees[1]))
        cJSON_AddItemToObject(report, "lonlat", cJSON_CreateDoubleArray(degrees, 2));
    cJSON_AddItemToObject(report, "normal", cJSON_CreateFloatArray(hit->normal, 3));
    cJSON_AddNumberToObject(report, "error", hit->error);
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
        command_report(report_of(vista_scene_world(scene), &hit));
    vista_scene_destroy(scene);
    return found ? EXIT_SUCCESS : command_fail("%s", error.message);
}

const command probe_command = {.name = "probe",
                               .operands = "WORLD",
                               .summary =
                                   "Give the ground's height at one place, at the finest level.",
                               .example = "vistalod probe alps.vista --lonlat 7.96,46.54",
                               .min_operands = 1,
                               .max_operands = 1,
                               .options = options,
                               .run = run};
