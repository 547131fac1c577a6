/* `vistalod-bake`: the commands that `vistalod` hands over. */
#include <string.h>

#include "tools/baking/commands.h"

static const command *const commands[] = {&bake_command, &merge_command, &lod_command,
                                          &export_command, NULL};

int main(int argc, char **argv)
{
    for (const command *const *each = commands; argc > 1 && *each; each++)
        if (!strcmp(argv[1], (*each)->name))
            return command_main(*each, argc - 1, (const char **)argv + 1);
    return command_misuse("this program is started by 'vistalod'");
}
