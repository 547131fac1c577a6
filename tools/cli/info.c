#include <stdlib.h>

#include "tools/cli/commands.h"
#include "tools/command/summary.h"

static int run(const char *const *operands)
{
    vista_error error;
    cJSON *report = summarize_world(operands[0], &error);
    if (!report)
        return command_fail("%s", error.message);
    command_report(report);
    return EXIT_SUCCESS;
}

const command info_command = {.name = "info",
                              .operands = "WORLD",
                              .summary = "Summarize a world or bundle.",
                              .example = "vistalod info alps.vista --json",
                              .min_operands = 1,
                              .max_operands = 1,
                              .run = run};
