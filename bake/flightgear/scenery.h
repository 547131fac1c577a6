/* A FlightGear scenery tree, and the stages that bake it. */
#ifndef VISTA_BAKE_FLIGHTGEAR_SCENERY_H
#define VISTA_BAKE_FLIGHTGEAR_SCENERY_H

#include "bake/base/report.h"
#include "bake/description/description.h"
#include "bake/flightgear/stg.h"
#include "bake/geo/layout.h"

typedef struct vista_stg_file {
    uint32_t bucket, root, order;
    const char *path, *folder;
} vista_stg_file;

typedef struct vista_btg_file {
    uint32_t bucket;
    bool is_base;
    const char *path;
} vista_btg_file;

typedef struct vista_stg_object {
    vista_stg_line line;
    const vista_stg_file *file;
    size_t number; /* of its line */
} vista_stg_object;

/* Something that was left out, and the first place where that happened. */
typedef struct vista_omission {
    const char *cause, *what, *place;
    size_t count;
} vista_omission;

typedef struct vista_scenery {
    vista_arena arena;
    VISTA_ARRAY(vista_stg_file) files;
    VISTA_ARRAY(vista_btg_file) ground; /* by bucket */
    VISTA_ARRAY(vista_stg_object) objects, signs;
    VISTA_ARRAY(vista_omission) omissions;
} vista_scenery;

/* Reads the .stg files into a zeroed `scenery`. */
vista_status vista_scenery_scan(const vista_layout *layout, vista_scenery *scenery,
                                const vista_flightgear_spec *flightgear,
                                const vista_area_spec *area_spec, const vista_reporter *reporter,
                                vista_error *error);
void vista_scenery_free(vista_scenery *scenery);

/* Counts something for a warning at the end. `cause` must last. `line` may be 0. False when memory
 * runs out. */
bool vista_scenery_omit(vista_scenery *scenery, const char *cause, const char *what,
                        const char *path, size_t line);
void vista_scenery_warn(const vista_scenery *scenery, const vista_reporter *reporter);

/* The first ground file whose bucket is at least `bucket`, or the end of the list. */
const vista_btg_file *vista_scenery_find(const vista_scenery *scenery, uint32_t bucket);
bool vista_scenery_has_terrain(const vista_scenery *scenery, uint32_t bucket);

#endif
