/* Whole runs of `vistalod bake` on generated mountains, start-up included. */
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/bake/bake.h"

extern char **environ;

enum { SMALL_SIDE = 1201, LARGE_SIDE = 3798, TREES = 10000, RUNS = 3 }; /* ten times the samples */

/* Waves of every length and direction, about as rough as the Alps at 30 m. */
static double mountain_height(double x, double z)
{
    double height = 3000;
    for (int wave = 0; wave < 12; wave++) {
        double length = 90 * pow(1.55, wave), way = 2.4 * wave;
        height += length / 22 * sin((x * cos(way) + z * sin(way)) * 6.283 / length + wave);
    }
    return height;
}

static void write_mountains(const char *name, int side)
{
    FILE *file = bench_need(fopen(bench_path(name), "wb"));
    fprintf(file, "P5 %d %d 65535\n", side, side);
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++) {
            int height = (int)mountain_height(column * 30.0, row * 30.0);
            putc(height >> 8, file);
            putc(height & 255, file);
        }
    fclose(file);
}

static void write_text(const char *name, const char *text)
{
    bench_check(vista_file_write(bench_path(name), text, strlen(text), &bench_error));
}

static void write_trees(int first_x)
{
    FILE *file = bench_need(fopen(bench_path("trees.csv"), "w"));
    fputs("id,x,z\n", file);
    for (int i = 0; i < TREES; i++)
        fprintf(file, "%d,%d,%d\n", i, i ? i % 100 * 300 - 15000 : first_x, i / 100 * 300 - 15000);
    fclose(file);
}

static void write_inputs(void)
{
#define TERRAIN(file)                                                                              \
    "{\"terrain\": {\"source\": \"" file "\", \"spacing\": 30, \"heightScale\": 1}"
    write_mountains("small.pgm", SMALL_SIDE);
    write_mountains("large.pgm", LARGE_SIDE);
    write_text("small.json", TERRAIN("small.pgm") "}");
    write_text("large.json", TERRAIN("large.pgm") "}");
    write_text("tree.obj", "v -2 0 -2\nv 2 0 -2\nv 0 0 2\nv 0 9 0\nf 1 4 2\nf 2 4 3\nf 3 4 1\n");
    write_text("forest.json", TERRAIN("large.pgm") ","
                                                   "\"models\": {\"tree\": {\"source\": "
                                                   "\"tree.obj\", \"category\": \"vegetation\"}},"
                                                   "\"scatter\": [{\"model\": \"tree\", "
                                                   "\"perHectare\": 2, \"maxSlope\": 40}],"
                                                   "\"instances\": [{\"source\": \"trees.csv\"}]}");
}

/* Returns the seconds that it took. */
static double bake(const char *description, const char *threads, bool afresh)
{
    const char *program = BIN_DIR "/vistalod";
    const char *argv[] = {
        program,     "bake",  bench_path(description),    "-o", bench_path("baked.vista"),
        "--threads", threads, afresh ? "--afresh" : NULL, NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status;
    double start = vista_clock();
    if (posix_spawn(&child, program, &quiet, NULL, (char **)argv, environ) ||
        waitpid(child, &status, 0) < 0 || status != 0)
        exit(command_fail("%s could not be baked", description));
    posix_spawn_file_actions_destroy(&quiet);
    return vista_clock() - start;
}

static double median_bake(const char *description, const char *threads)
{
    double seconds[RUNS];
    for (int i = 0; i < RUNS; i++)
        seconds[i] = bake(description, threads, true);
    return bench_percentile(seconds, RUNS, 0.5);
}

static double peak_child_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)usage.ru_maxrss * 1024;
}

void measure_world_bakes(cJSON *report)
{
    write_inputs();
    double one_thread = median_bake("small.json", "1"), small = median_bake("small.json", "2");
    double small_bytes = peak_child_bytes(), large = bake("large.json", "2", true);
    cJSON_AddNumberToObject(report, "samplesPerSecond", round(SMALL_SIDE * SMALL_SIDE / small));
    cJSON_AddNumberToObject(report, "twoThreads", one_thread / small);
    cJSON_AddNumberToObject(report, "tenfoldTime", large / small);
    cJSON_AddNumberToObject(report, "tenfoldMemory", peak_child_bytes() / small_bytes);
    cJSON_AddNumberToObject(report, "peakBytes", peak_child_bytes());
    write_trees(0);
    double full = bake("forest.json", "2", true);
    write_trees(5000);
    cJSON_AddNumberToObject(report, "fullBakeSeconds", full);
    cJSON_AddNumberToObject(report, "rebakeShare", bake("forest.json", "2", false) / full);
}
