#include <math.h>
#include <stdlib.h>

#include "src/base/vector.h"
#include "src/nav/grid/world.h"
#include "store/platform/platform.h"
#include "tools/cli/commands.h"
#include "tools/cli/session.h"
#include "tools/command/nav.h"

enum { QUICK_TILES = 1000, MAX_TILES = 1 << 16 };

static char *from, *to, **cost_texts;
static double reach;

static struct poptOption options[] = {
    {"from", 0, POPT_ARG_STRING, &from, 0, "the start; X,Y,Z chooses among floors", "X,Z"},
    {"to", 0, POPT_ARG_STRING, &to, 0, "the goal, likewise", "X,Z"},
    {"reach", 0, POPT_ARG_DOUBLE, &reach, 0, "how far either may move to find a floor", "METRES"},
    {"cost", 0, POPT_ARG_ARGV, &cost_texts, 0,
     "of a metre on a material, where others cost 1; inf keeps off it", "MATERIAL=N"},
    AGENT_OPTIONS,
    WORLD_OPTIONS,
    POPT_TABLEEND};

typedef struct answer {
    cJSON *report; /* NULL if the route failed */
    vista_error error;
    bool is_in, is_baked;
    double cell_size;
} answer;

static double in_millimetres(double metres)
{
    return round(metres * 1000) / 1000;
}

static void take_answer(void *user, const vista_route_result *result)
{
    static const char *const outcomes[] = {"found", "noRoute", "startNotWalkable",
                                           "goalNotWalkable", "tooFar"};
    answer *a = user;
    a->is_in = true;
    a->is_baked = result->is_baked;
    a->cell_size = result->cell_size;
    vista_error_write(&a->error, VISTA_ERROR_IO, "%s", result->reason);
    if (result->outcome == VISTA_ROUTE_FAILED)
        return;
    a->report = cJSON_CreateObject();
    cJSON_AddBoolToObject(a->report, "found", result->outcome == VISTA_ROUTE_FOUND);
    cJSON_AddStringToObject(a->report, "outcome", outcomes[result->outcome]);
    if (*result->reason)
        cJSON_AddStringToObject(a->report, "reason", result->reason);
    cJSON_AddNumberToObject(a->report, "length", in_millimetres(result->length));
    cJSON *points = cJSON_AddArrayToObject(a->report, "points");
    for (const double *p = result->points;
         p && p < result->points + 3 * (size_t)result->point_count; p += 3) {
        const double point[] = {in_millimetres(p[0]), in_millimetres(p[1]), in_millimetres(p[2])};
        cJSON_AddItemToArray(points, cJSON_CreateDoubleArray(point, 3));
    }
}

/* A grid that is made for one route takes coarser cells the longer that is. */
static double cell_size_for(const vista_route_def *def)
{
    const double distance = hypot(def->to[0] - def->from[0], def->to[2] - def->from[2]);
    double cell = 0.5;
    while (cell < 8 && distance > 3000 * cell)
        cell *= 2;
    return cell;
}

static bool has_name(const char *const *names, uint32_t count, const char *name)
{
    while (count && strcmp(*names, name) != 0)
        names++, count--;
    return count > 0;
}

/* In a world that was baked for several agents, the sizes choose among them. */
static void choose_agent(const vista_world *world, vista_nav_options *agent, vista_route_def *def)
{
    if (agent->cell_size > 0 || agent->has_sea ||
        !has_name(world->layers, world->layer_count, vista_nav_layer_name(1)))
        return;
    def->radius = agent->radius, def->height = agent->height;
    def->step = agent->step, def->slope = agent->slope;
    *agent = (vista_nav_options){sizeof *agent};
}

/* It cuts each text at its last "=". */
static bool parse_costs(vista_route_cost costs[VISTA_MAX_ROUTE_COSTS], uint32_t *count)
{
    for (char **text = cost_texts; text && *text; text++) {
        char *equals = strrchr(*text, '='), *end;
        if (!equals || *count == VISTA_MAX_ROUTE_COSTS)
            return false;
        *equals = '\0';
        costs[(*count)++] = (vista_route_cost){*text, strtod(equals + 1, &end)};
        if (*end || end == equals + 1)
            return false;
    }
    return true;
}

static vista_status check_materials(const vista_world *world, const vista_route_def *def,
                                    vista_error *error)
{
    for (uint32_t i = 0; i < def->cost_count; i++) {
        const char *name = def->costs[i].material;
        bool is_known = !strcmp(name, VISTA_BARE_TERRAIN);
        for (uint32_t m = 0; m < world->material_count; m++)
            is_known |= !strcmp(name, world->materials[m]->name);
        if (!is_known)
            return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "--cost: it has no material \"%.100s\"",
                              name);
    }
    return VISTA_OK;
}

static vista_status find(vista_scene *scene, vista_nav_options agent, vista_route_def *def,
                         answer *a)
{
    vista_nav_stats stats = VISTA_NAV_STATS_INIT;
    VISTA_TRY(check_materials(vista_scene_world(scene), def, &a->error));
    choose_agent(vista_scene_world(scene), &agent, def);
    agent.cell_size = agent.cell_size > 0 ? agent.cell_size
                                          : fmax(cell_size_for(def), fmin(agent.radius / 8, 16));
    agent.steps_per_update = UINT32_MAX;
    agent.max_tiles = MAX_TILES;
    agent.max_bytes = 512 << 20;
    VISTA_TRY(
        vista_nav_start_threaded(scene, &agent, VISTA_MIN(vista_core_count(), 64), &a->error));
    VISTA_TRY(vista_route_request(scene, def, NULL, &a->error));
    for (int tick = 0; !a->is_in; tick++) {
        vista_scene_update(scene, tick * 0.1); /* long steps, so that retries are soon due */
        vista_nav_wait(scene);
        vista_nav_read_stats(scene, &stats);
        if (stats.tiles_made > QUICK_TILES)
            command_progress("searching", fmin((double)stats.tiles_made / MAX_TILES, 1));
    }
    command_progress(NULL, 0);
    if (!a->report)
        return a->error.status;
    cJSON_AddStringToObject(a->report, "grid", a->is_baked ? "baked" : "generated");
    cJSON_AddNumberToObject(a->report, "cellSize", a->cell_size);
    cJSON_AddNumberToObject(a->report, "tiles", (double)(stats.tiles_read + stats.tiles_made));
    return VISTA_OK;
}

static int run(const char *const *operands)
{
    static vista_route_cost costs[VISTA_MAX_ROUTE_COSTS];
    answer a = {0};
    vista_route_def def = {sizeof def, .reach = reach, .done = take_answer, .user = &a,
                           .costs = costs};
    vista_nav_options agent;
    if (!from || !to)
        return command_misuse("route needs --from X,Z and --to X,Z");
    if (!parse_route_end(from, def.from) || !parse_route_end(to, def.to))
        return command_misuse("--from and --to must be X,Z or X,Y,Z");
    if (!(reach >= 0))
        return command_misuse("--reach cannot be negative");
    if (!parse_costs(costs, &def.cost_count))
        return command_misuse("--cost must be MATERIAL=N, or MATERIAL=inf");
    if (!agent_read(&agent))
        return command_misuse(AGENT_MISUSE);
    vista_scene *scene =
        session_open(operands[0], (vista_scene_options){.synchronous = true}, &a.error);
    if (!scene)
        return command_fail("%s", a.error.message);
    const vista_status status = find(scene, agent, &def, &a);
    vista_scene_destroy(scene);
    if (status != VISTA_OK)
        return command_fail("%s: %s", operands[0], a.error.message);
    if (!command_wants_json()) /* a list of hundreds of points is for programs */
        cJSON_ReplaceItemInObject(
            a.report, "points",
            cJSON_CreateNumber(cJSON_GetArraySize(cJSON_GetObjectItem(a.report, "points"))));
    command_report(a.report);
    return EXIT_SUCCESS;
}

const command route_command = {.name = "route",
                               .operands = "WORLD --from X,Z --to X,Z",
                               .summary = "Find the way that an agent can walk between two places.",
                               .example =
                                   "vistalod route town.vista --from 0,0 --to=800,-250 --json",
                               .min_operands = 1,
                               .max_operands = 1,
                               .options = options,
                               .run = run};
