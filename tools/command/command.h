/* What every command of the command line shares: options, errors, reports and progress. */
#ifndef VISTA_TOOLS_COMMAND_H
#define VISTA_TOOLS_COMMAND_H

#include <cJSON.h>
#include <popt.h>
#include <vistalod/base.h>

enum { EXIT_USAGE = 2 };

#include "src/base/error.h"

#define COMMAND_PRINTF VISTA_PRINTF(1, 2)

typedef struct command {
    const char *name;
    const char *operands; /* for the usage line */
    const char *summary;
    const char *example;
    int min_operands, max_operands;
    struct poptOption *options;              /* or NULL; --json and --help are added */
    int (*run)(const char *const *operands); /* NULL-ended; returns the exit status */
} command;

/* Parses the arguments after the command's name, which is argv[0], and runs it. */
int command_main(const command *chosen, int argc, const char **argv);

/* Those of the command that is running. */
const char *const *command_operands(void);
const struct poptOption *command_options(void);

/* Whether --json was given. */
bool command_wants_json(void);

/* These print one line to standard error; the first two return the exit status to leave with. */
int command_fail(const char *format, ...) COMMAND_PRINTF;
int command_misuse(const char *format, ...) COMMAND_PRINTF;
void command_warn(const char *format, ...) COMMAND_PRINTF;

/* Prints a report, as one line of JSON under --json and otherwise aligned, and deletes it. */
void command_report(cJSON *report);

/* Adds a 64-bit hash as 16 hex digits: JSON's numbers cannot hold it. */
void command_add_hash(cJSON *object, const char *key, uint64_t hash);

/* Reads exactly `count` finite numbers separated by commas. */
bool command_parse_numbers(const char *text, double *numbers, int count);

/* Shows a stage and its share done on standard error, if that is a terminal. NULL clears it. */
void command_progress(const char *stage, double done);

#endif
