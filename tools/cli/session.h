/* What every command that runs a scene shares: --config, --mod, --set and VISTALOD_SIMD; and for
 * one that opens a world, --mount and --edits. */
#ifndef VISTA_TOOLS_CLI_SESSION_H
#define VISTA_TOOLS_CLI_SESSION_H

#include <vistalod/store.h>

#include "tools/command/command.h"

extern struct poptOption session_options[], mount_options[], edits_options[], world_options[];

/* Entries for a command's own table of options. The last is all of the others. */
#define INCLUDE_OPTIONS(table)                                                                     \
    {                                                                                              \
        NULL, 0, POPT_ARG_INCLUDE_TABLE, table, 0, NULL, NULL                                      \
    }
#define SESSION_OPTIONS INCLUDE_OPTIONS(session_options)
#define MOUNT_OPTIONS INCLUDE_OPTIONS(mount_options)
#define EDITS_OPTIONS INCLUDE_OPTIONS(edits_options)
#define WORLD_OPTIONS INCLUDE_OPTIONS(world_options)

typedef struct session_mount {
    const char *path;
    vista_mount_def def;
} session_mount;

/* The values of --mount, ended by one with no path. */
const session_mount *session_mounts(void);

/* The value of --edits; or NULL. */
const char *session_edits_file(void);
/* From now on that file need not exist. */
void session_allow_new_save(void);

/* Lays the files, then the settings, then the mods over `config`, prints its warnings, and puts it
 * and the choice of SIMD in `options`. A NULL `config` is taken to mean that memory ran out. */
vista_status session_configure(vista_config *config, vista_scene_options *options,
                               vista_error *error);

/* Opens a world under that configuration, which is laid over the options' own, and lays the
 * add-ons and the edits over it. It warns of edits that no longer apply. The options need no size.
 * NULL on failure. */
vista_scene *session_open(const char *world, vista_scene_options options, vista_error *error);

/* Whether the user has set any key of a group, such as "textures". */
bool session_sets_group(const vista_scene *scene, const char *group);
/* For our own renderers: octahedral ones, unless the user has chosen. */
vista_status session_ask_for_impostors(vista_scene *scene, vista_error *error);

#endif
