/* The commands that `vistalod` runs itself. */
#ifndef VISTA_TOOLS_CLI_COMMANDS_H
#define VISTA_TOOLS_CLI_COMMANDS_H

#include "tools/command/command.h"

extern const command bundle_command;
extern const command config_command;
extern const command decide_command;
extern const command fly_command;
extern const command info_command;
extern const command probe_command;
extern const command properties_command;
extern const command snapshot_command;
extern const command verify_command;
extern const command view_command;

#endif
