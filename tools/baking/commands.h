/* The commands of `vistalod-bake`. */
#ifndef VISTA_TOOLS_BAKING_COMMANDS_H
#define VISTA_TOOLS_BAKING_COMMANDS_H

#include "tools/command/command.h"

extern const command bake_command, merge_command, lod_command, export_command;

#endif
