/* bench-server WORLD MOVERS PLAYERS: a game's server, for the play benchmark. It is a program of
 * its own so that its memory can be measured, and so that the last release can run it too: with
 * LEASES_ONLY it has no groups, and needs nothing that the release lacks. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <vistalod/vistalod.h>

#include "movers.h"

enum { TICKS_PER_SECOND = 30, TICKS = SERVER_SECONDS * TICKS_PER_SECOND };
static const double LEASE_RADIUS = 300;
static const char SETTINGS[] =
    "{\"paging\": {\"maxBytes\": 200e6}, \"categories\": {\"creatures\": "
    "{\"updateDistances\": [50, 150, 400], \"updateIntervals\": [2, 4, 8]}}}";

typedef struct server {
    vista_scene *scene;
    size_t player_count;
    server_mover movers[SERVER_PLAYERS + SERVER_GROUPS];
    double positions[SERVER_PLAYERS + SERVER_GROUPS][3];
    vista_lease leases[SERVER_PLAYERS];
    vista_group groups[SERVER_GROUPS];
    bool due[SERVER_GROUPS];
    double clock, events, waits;
} server;

static vista_error error;

static void need(bool holds, const char *otherwise)
{
    if (holds)
        return;
    fprintf(stderr, "bench-server: %s\n", otherwise);
    exit(1);
}

static void check(vista_status status)
{
    need(status == VISTA_OK, error.message);
}

static double milliseconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* getrusage would count the memory of the program that started this one. */
static double peak_megabytes(void)
{
    static const char KEY[] = "VmHWM:";
    char line[256] = "";
    FILE *status = fopen("/proc/self/status", "r");
    need(status, "cannot read /proc/self/status");
    while (strncmp(line, KEY, strlen(KEY)) != 0)
        need(fgets(line, sizeof line, status), "the system does not say the peak memory");
    fclose(status);
    return strtod(line + strlen(KEY), NULL) * 1024 / 1e6;
}

static void place_movers(server *s, double seconds)
{
    for (size_t i = 0; i < SERVER_PLAYERS + SERVER_GROUPS; i++)
        for (int axis = 0; axis < 3; axis++)
            s->positions[i][axis] =
                s->movers[i].start[axis] + s->movers[i].velocity[axis] * seconds;
}

static void read_movers(server *s, const char *path)
{
    FILE *file = fopen(path, "rb");
    need(file && fread(s->movers, sizeof s->movers, 1, file), "cannot read the movers");
    fclose(file);
    place_movers(s, 0);
}

static void open_world(server *s, const char *path)
{
    vista_config *config = vista_config_create(NULL);
    check(vista_config_read_json(config, SETTINGS, strlen(SETTINGS), NULL, &error));
    s->scene = vista_scene_open(
        path, &(vista_scene_options){sizeof(vista_scene_options), .config = config}, &error);
    need(s->scene, error.message);
    vista_config_destroy(config);
}

static void take_leases(server *s)
{
    static const char *const layers[] = {"terrain", "trees", "objects"};
    vista_lease_def def = {sizeof def, .radius = LEASE_RADIUS, .layers = layers, .layer_count = 3};
    for (size_t i = 0; i < s->player_count; i++) {
        memcpy(def.center, s->positions[i], sizeof def.center);
        check(vista_lease_take(s->scene, &def, &s->leases[i], &error));
    }
}

/* Returns how many of the leases are still loading. */
static size_t update(server *s)
{
    size_t loading = 0;
    for (size_t i = 0; i < s->player_count; i++)
        check(vista_lease_move(s->scene, s->leases[i], s->positions[i], &error));
    vista_scene_update(s->scene, s->clock += 1.0 / TICKS_PER_SECOND);
    for (size_t i = 0; i < s->player_count; i++) {
        const vista_lease_state *state = vista_lease_read(s->scene, s->leases[i]);
        need(state->phase <= VISTA_LEASE_READY, state->reason);
        loading += state->phase == VISTA_LEASE_LOADING;
        s->events += state->entered_count + state->left_count;
    }
    return loading;
}

#ifdef LEASES_ONLY
static void add_groups(server *s)
{
    (void)s;
}

static size_t tick(server *s)
{
    return update(s);
}
#else
/* They have a model of the world, so that rays meet them. */
static void add_groups(server *s)
{
    const vista_group_def def = {sizeof def, .category = "creatures", .model = "rock"};
    const vista_group_arrays arrays = {sizeof arrays, SERVER_GROUPS, s->positions[SERVER_PLAYERS]};
    check(vista_groups_add(vista_scene_lod(s->scene), &def, &arrays, s->groups, &error));
}

static size_t tick(server *s)
{
    vista_lod *lod = vista_scene_lod(s->scene);
    const vista_state_arrays wanted = {sizeof wanted, .should_update = s->due};
    check(vista_groups_move(lod, s->groups, s->positions[SERVER_PLAYERS], SERVER_GROUPS, &error));
    check(vista_lod_set_points_of_interest(lod, *s->positions, s->player_count, &error));
    const size_t loading = update(s);
    check(vista_groups_read(lod, s->groups, SERVER_GROUPS, &wanted, &error));
    return loading;
}
#endif

static int compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Loads finish between the ticks, as they would in the 33 ms that there are. */
static void run(server *s)
{
    static double times[TICKS];
    double total = 0;
    s->events = 0;
    for (int i = 0; i < TICKS; i++) {
        vista_scene_wait(s->scene);
        place_movers(s, (i + 1.0) / TICKS_PER_SECOND);
        const double start = milliseconds_on(CLOCK_THREAD_CPUTIME_ID);
        s->waits += (double)tick(s);
        total += times[i] = milliseconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
    }
    qsort(times, TICKS, sizeof *times, compare_doubles);
    printf("{\"players\": %zu, \"meanMs\": %.3f, \"p99Ms\": %.3f, \"eventsPerTick\": %.0f, "
           "\"loadingPercent\": %.2f, \"peakMB\": %.0f}\n",
           s->player_count, total / TICKS, times[TICKS * 99 / 100], s->events / TICKS,
           100 * s->waits / TICKS / (double)s->player_count, peak_megabytes());
}

int main(int argc, char **argv)
{
    static server s;
    need(argc == 4, "give a world, a file of movers and a number of players");
    s.player_count = strtoul(argv[3], NULL, 10);
    need(s.player_count && s.player_count <= SERVER_PLAYERS, "too many players, or none");
    read_movers(&s, argv[2]);
    open_world(&s, argv[1]);
    take_leases(&s);
    add_groups(&s);
    while (tick(&s))
        vista_scene_wait(s.scene);
    run(&s);
    vista_scene_destroy(s.scene);
    return 0;
}
