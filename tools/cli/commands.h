/* The commands that `vistalod` runs itself. */
#ifndef VISTA_TOOLS_CLI_COMMANDS_H
#define VISTA_TOOLS_CLI_COMMANDS_H

#include "tools/command/command.h"

extern const command bundle_command;
extern const command cache_command;
extern const command config_command;
extern const command decide_command;
extern const command diff_command;
extern const command edits_command;
extern const command fly_command;
extern const command history_command;
extern const command info_command;
extern const command inspect_command;
extern const command probe_command;
extern const command properties_command;
extern const command replay_command;
extern const command route_command;
extern const command snapshot_command;
extern const command tiles_command;
extern const command verify_command;
extern const command view_command;
extern const command why_command;

/* Becomes `vistalod-<suffix>` with these arguments, whose first it replaces. Returns only a
 * failure. */
int start_sibling(const char *suffix, char **argv);

#endif
