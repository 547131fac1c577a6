#include <stdlib.h>

#include "tools/cli/commands.h"
#include "tools/inspect/overview.h"
#include "tools/inspect/words.h"

static int run(const char *const *operands)
{
    vista_error error;
    cJSON *report = overview_of(operands[0], &error);
    if (!report)
        return command_fail("%s", error.message);
    print_tables(report);
    return EXIT_SUCCESS;
}

const command info_command = {.name = "info",
                              .operands = "WORLD",
                              .summary =
                                  "Give the sizes in a world, bundle or tile cache, and warnings.",
                              .example = "vistalod info alps.vista --json",
                              .min_operands = 1,
                              .max_operands = 1,
                              .run = run};
