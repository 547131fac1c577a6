/* What an output may be called, and what it may replace. Writers ask before they do any work. */
#ifndef VISTA_STORE_OUTPUT_H
#define VISTA_STORE_OUTPUT_H

#include "src/base/error.h"

typedef enum vista_file_kind {
    VISTA_FILE_WORLD,
    VISTA_FILE_SHARD,
    VISTA_FILE_CACHE,
    VISTA_FILE_TRACE,
    VISTA_FILE_SAVE,
    VISTA_FILE_MANIFEST, /* a bundle's */
    VISTA_FILE_BUNDLE,   /* its folder; only a name can be checked against this */
    VISTA_FILE_GLB,
    VISTA_FILE_PICTURE,
    VISTA_FILE_REPORT,
    VISTA_FILE_NAV_GRID,
    VISTA_FILE_TILESET,      /* the tileset.json of an export */
    VISTA_FILE_TILES_FOLDER, /* the folder of that; only a name can be checked against this */
    VISTA_FILE_HEIGHTS,
    VISTA_FILE_FEATURES,
    VISTA_FILE_LOG,
    VISTA_FILE_PROFILE,
    VISTA_FILE_BLOB,
    VISTA_FILE_OTHER
} vista_file_kind;

/* Whether the name ends in one of `extensions`, a list such as ".jpg .jpeg", in any case. */
bool vista_has_extension(const char *path, const char *extensions);

/* Refuses an extension that promises another format. */
vista_status vista_output_check_name(const char *path, vista_file_kind kind, vista_error *error);

/* Checks the name, the folder, and the file that is there. That may be replaced if it is empty or
 * of the same kind. So may one whose extension only this kind has, such as a damaged .vista, unless
 * it holds a world, shard, cache, trace, save or manifest. */
vista_status vista_output_check(const char *path, vista_file_kind kind, vista_error *error);

/* Refuses an output that is the input by any name or link, or a file of the bundle that it is. */
vista_status vista_output_check_input(const char *path, const char *input, vista_error *error);

#endif
