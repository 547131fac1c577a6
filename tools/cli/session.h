/* What every command that runs a scene shares: --config, --mod, --set and VISTALOD_SIMD; and for
 * one that opens a world, --mount. */
#ifndef VISTA_TOOLS_CLI_SESSION_H
#define VISTA_TOOLS_CLI_SESSION_H

#include <vistalod/store.h>

#include "tools/command/command.h"

extern struct poptOption session_options[], world_options[];

/* An entry for a command's own table of options. */
#define SESSION_OPTIONS                                                                            \
    {                                                                                              \
        NULL, 0, POPT_ARG_INCLUDE_TABLE, session_options, 0, NULL, NULL                            \
    }

#define MOUNT_OPTION(list)                                                                         \
    {                                                                                              \
        "mount", 0, POPT_ARG_ARGV, list, 0, "lay a world over it; later ones lie on top",          \
            "WORLD[@X,Z|@X,Y,Z]"                                                                   \
    }

/* The same, with the options about what lies over the world. */
#define WORLD_OPTIONS                                                                              \
    {                                                                                              \
        NULL, 0, POPT_ARG_INCLUDE_TABLE, world_options, 0, NULL, NULL                              \
    }

/* Cuts the place off one value of --mount, and returns how that world is to be mounted. */
vista_mount_def session_split_mount(char *text);

/* Lays the files, then the settings, then the mods over `config`, prints its warnings, and puts it
 * and the choice of SIMD in `options`. A NULL `config` is taken to mean that memory ran out. */
vista_status session_configure(vista_config *config, vista_scene_options *options,
                               vista_error *error);

/* Opens a world under that configuration, which is laid over the options' own, and lays the
 * add-ons over it. The options need no size. NULL on failure. */
vista_scene *session_open(const char *world, vista_scene_options options, vista_error *error);

#endif
