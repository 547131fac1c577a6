/* What the benchmarks share. Each is a program that prints one report with command_report. */
#ifndef VISTA_BENCH_H
#define VISTA_BENCH_H

#include "store/platform/platform.h"
#include "tools/command/command.h"

/* Handles --json and --help, then prints the report that `measure` fills. */
int bench_main(int argc, const char **argv, const char *summary, void (*measure)(cJSON *report));

/* Pass &bench_error to a call; these end the program if it failed. */
extern vista_error bench_error;
void bench_check(vista_status status);
void *bench_need(void *made);

void bench_add(cJSON *object, const char *key, double value, int decimals);

/* Sorts the values and returns the one at `share`, from 0 to 1. */
double bench_percentile(double *values, size_t count, double share);

/* A path in build/bench-data, which is kept between runs. It lasts until the program ends. */
const char *bench_path(const char *name);

/* A path below VISTALOD_TEST_DATA (../shared by default), or NULL if it is not there. */
const char *bench_shared_path(const char *relative);

/* Runs a peer's script, and returns the JSON that it prints; NULL if it did not run. */
cJSON *bench_run_node(const char *script, const char *first, const char *second);

/* Moves all members of `figures` into `report`, and deletes it. */
void bench_take_figures(cJSON *report, cJSON *figures);

/* Runs a program, whose arguments end in NULL, and says if it succeeded. What it prints goes to the
 * file `output`, unless that is NULL. */
bool bench_run(const char *const *arguments, const char *output);

/* Seconds of processor time, which other programs do not lengthen: the calling thread's, and that
 * of all the process's threads. */
double bench_thread_seconds(void);
double bench_process_seconds(void);

/* The process's resident memory in bytes. */
double bench_resident_bytes(void);

#endif
