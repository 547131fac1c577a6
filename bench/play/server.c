/* A server's tick with 200 players and 10,000 groups, against the last release's with the first 32
 * of those players and no groups. bench/server is the program that both run. */
#include <stdlib.h>

#include "bench/play/play.h"
#include "bench/server/movers.h"
#include "src/base/vector.h"

enum { ROUNDS = 3, VILLAGES = 4 };
static const char SERVER[] = BIN_DIR "/bench-server";
static const char RELEASE[] = SOURCE_DIR "/bench/server/release.sh";
static const double SHORE = 2;                                /* metres above the sea */
static const double VILLAGE_REACH = 200, PLAYER_REACH = 400;  /* metres */
static const double WALKING = 1.5, RUNNING = 5, DRIVING = 20; /* metres a second */

typedef struct land {
    vista_scene *scene; /* with all of the island in memory */
    uint64_t random;
} land;

static bool is_on_land(const land *l, double x, double z, vista_vec3 *place)
{
    vista_hit ground = VISTA_HIT_INIT;
    const bool found = vista_ground_at(l->scene, x, z, &ground);
    *place = vista_vec3_load(ground.position);
    return found && place->y > SHORE;
}

/* It starts within `reach` of `near` on each axis, and goes straight from land to land. */
static server_mover mover_near(land *l, const double near[3], double reach, double speed)
{
    for (;;) {
        const double x = near[0] + play_between(&l->random, -reach, reach),
                     z = near[2] + play_between(&l->random, -reach, reach),
                     yaw = play_between(&l->random, 0, 2 * VISTA_PI), way = speed * SERVER_SECONDS;
        vista_vec3 from, to;
        if (!is_on_land(l, x, z, &from) ||
            !is_on_land(l, x + way * cos(yaw), z + way * sin(yaw), &to))
            continue;
        server_mover mover;
        vista_vec3_store(mover.start, from);
        vista_vec3_store(mover.velocity, vista_times(vista_sub(to, from), 1.0 / SERVER_SECONDS));
        return mover;
    }
}

static server_mover mover_anywhere(land *l, double speed)
{
    return mover_near(l, (const double[]){0, 0, 0}, vista_scene_world(l->scene)->bounds.max[0],
                      speed);
}

static server_mover some_village(land *l)
{
    enum { HOUSES = 20 };
    server_mover spot;
    do
        spot = mover_anywhere(l, 0);
    while (play_count(l->scene, spot.start, VILLAGE_REACH, "structures") < HOUSES);
    return spot;
}

/* A quarter of the players drive, and a third start in a few villages. Half of the groups start
 * near a player, and a tenth of them drive. */
static void write_movers(const play_island *island, const char *path)
{
    static server_mover movers[SERVER_PLAYERS + SERVER_GROUPS];
    const double speeds[] = {WALKING, RUNNING, RUNNING, DRIVING};
    land l = {play_open_all(island->world)};
    server_mover villages[VILLAGES];
    for (size_t i = 0; i < VILLAGES; i++)
        villages[i] = some_village(&l);
    for (size_t i = 0; i < SERVER_PLAYERS; i++)
        movers[i] =
            i % 3 ? mover_anywhere(&l, speeds[i % 4])
                  : mover_near(&l, villages[i / 12 % VILLAGES].start, VILLAGE_REACH, speeds[i % 4]);
    for (size_t i = 0; i < SERVER_GROUPS; i++) {
        const double speed = i / 2 % 10 ? WALKING : DRIVING;
        movers[SERVER_PLAYERS + i] =
            i % 2 ? mover_anywhere(&l, speed)
                  : mover_near(&l, movers[i / 2 % SERVER_PLAYERS].start, PLAYER_REACH, speed);
    }
    vista_scene_destroy(l.scene);
    bench_check(vista_file_write(path, movers, sizeof movers, &bench_error));
}

static double figure(const cJSON *result, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(result, key));
}

/* Keeps in `best` the result with the cheapest tick. */
static void run_server(const char *const *arguments, cJSON **best)
{
    const char *output = bench_path("server.json");
    uint8_t *text;
    size_t size;
    if (!bench_run(arguments, output))
        exit(command_fail("%s failed", *arguments));
    bench_check(vista_file_read(output, 4096, &text, &size, &bench_error));
    cJSON *result = bench_need(cJSON_ParseWithLength((const char *)text, size));
    const bool is_better = !*best || figure(result, "meanMs") < figure(*best, "meanMs");
    free(text);
    cJSON_Delete(is_better ? *best : result);
    *best = is_better ? result : *best;
}

void play_measure_server(const play_island *island, cJSON *report)
{
    const char *movers = bench_path("movers"), *old_world = bench_path("island-release.vista"),
               *old_server = bench_path("server-release");
    if (!bench_run(
            (const char *[]){RELEASE, bench_path("island/world.json"), old_world, old_server, NULL},
            bench_path("release.log")))
        exit(command_fail("the last release could not be built; it needs the git history"));
    write_movers(island, movers);
    cJSON *now = NULL, *release = NULL, *row = cJSON_AddObjectToObject(report, "server");
    for (int round = 0; round < ROUNDS; round++) {
        run_server((const char *[]){SERVER, island->world, movers, "200", NULL}, &now);
        run_server((const char *[]){old_server, old_world, movers, "32", NULL}, &release);
    }
    cJSON_AddItemToObject(row, "vistalod", now);
    cJSON_AddItemToObject(row, "release", release);
    bench_add(report, "serverVsRelease", figure(release, "meanMs") / figure(now, "meanMs"), 2);
    bench_add(report, "serverMB", figure(now, "peakMB"), 0);
}
