/* A command's section of the man page, which packaging/man.cmake asks each for with --roff. */
#ifndef VISTA_TOOLS_COMMAND_ROFF_H
#define VISTA_TOOLS_COMMAND_ROFF_H

#include "tools/command/command.h"

void roff_print_command(const command *described);

#endif
