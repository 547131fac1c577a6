/* Changing a flat world while it runs. docs/edits.md shows it in use.
 *
 * Instances change in the next update. Ground is meshed again as it loads, so it changes one update
 * later if the loads keep up, and all at once. vista_edits_save (store.h) keeps edits in a file. */
#ifndef VISTALOD_EDIT_H
#define VISTALOD_EDIT_H

#include "query.h"

enum { VISTA_MAX_EDITS = 1 << 28, VISTA_MAX_EDIT_NAMES = 65535 };

/* ---- Instances ------------------------------------------------------------------------------ */

typedef struct vista_instance_def {
    uint32_t size;
    const char *model;  /* one of the world's, by name */
    double position[3]; /* x and z within 1e9 m, y within 1e6 m. It is rounded to 1/1024 m */
    float rotation[4];  /* quaternion x, y, z, w; 0: none */
    float scale[3];     /* 0: 1 */
    uint64_t id;        /* 0: a new one */
    const char *set;    /* one of the world's; NULL: none, and its `set` reads VISTA_NONE */
} vista_instance_def;
#define VISTA_INSTANCE_DEF_INIT VISTA_INIT(vista_instance_def)

/* `id` may be NULL. */
VISTA_API vista_status vista_edit_add(vista_scene *scene, const vista_instance_def *def,
                                      uint64_t *id, vista_error *error);

/* These two take an instance that is in memory, or that was ever added or moved.
 * It keeps its id, and its rotation and scale if those are NULL. Every move is kept, so make a
 * group (lod.h) of what moves all the time. */
VISTA_API vista_status vista_edit_move(vista_scene *scene, uint64_t id, const double position[3],
                                       const float rotation[4], const float scale[3],
                                       vista_error *error);
/* This takes a building too. */
VISTA_API vista_status vista_edit_remove(vista_scene *scene, uint64_t id, vista_error *error);

/* ---- Ground --------------------------------------------------------------------------------- */

/* These change a disc about `center`, seen from above. Its radius is from 0.1 m to 100 km.
 *
 * Raises the middle by `height`, or lowers it if that is negative, and less and less towards the
 * rim: by height * (1 - (distance / radius)^2)^2. Vegetation and scattered props go with it. */
VISTA_API vista_status vista_edit_raise(vista_scene *scene, const double center[3], double radius,
                                        double height, vista_error *error);
/* Cuts the ground out, with those on it; and puts back what was cut out. */
VISTA_API vista_status vista_edit_hole(vista_scene *scene, const double center[3], double radius,
                                       vista_error *error);
VISTA_API vista_status vista_edit_fill(vista_scene *scene, const double center[3], double radius,
                                       vista_error *error);

/* Whether the last update had all edits so far. */
VISTA_API bool vista_edits_are_shown(const vista_scene *scene);

/* ---- Changes as bytes ----------------------------------------------------------------------- */

/* It names all that has been edited, hidden and shown again so far. The beginning is 0. A save
 * keeps its moments. */
VISTA_API uint64_t vista_edits_moment(const vista_scene *scene);

/* The changes since a moment. The bytes last until the next update, or the next such call. */
VISTA_API vista_status vista_edits_take(vista_scene *scene, uint64_t since, const void **bytes,
                                        size_t *size, vista_error *error);

/* Makes those changes, after the scene's own. Apply each once, and in order. Damaged bytes change
 * nothing; if memory runs out or the save cannot be read, the first changes may have been made. */
VISTA_API vista_status vista_edits_apply(vista_scene *scene, const void *bytes, size_t size,
                                         vista_error *error);

/* Puts those changes in place of all edits and all that is hidden. With NULL there are none. */
VISTA_API vista_status vista_edits_replace(vista_scene *scene, const void *bytes, size_t size,
                                           vista_error *error);

/* ---- Edits that no longer apply ------------------------------------------------------------- */

/* These numbers are part of the file formats. */
typedef enum vista_edit_kind {
    VISTA_EDIT_ADD, /* a move is a removal and then this */
    VISTA_EDIT_REMOVE,
    VISTA_EDIT_RAISE,
    VISTA_EDIT_HOLE,
    VISTA_EDIT_FILL,
    VISTA_EDIT_HIDE
} vista_edit_kind;

typedef struct vista_stale_edit {
    vista_edit_kind kind;
    uint64_t id;        /* or 0 */
    double position[3]; /* 0 for what is hidden */
    const char *reason; /* one line, which lasts for the call */
} vista_stale_edit;

typedef void vista_stale_edit_visitor(void *user, const vista_stale_edit *edit);

/* Visits the edits in a box, or with NULL all, that the world on show gives nothing to act on. They
 * are kept, and apply again in a world that has it. A removal is checked only if its place is in
 * memory. */
VISTA_API vista_status vista_edits_review(vista_scene *scene, const vista_box *within,
                                          vista_stale_edit_visitor *visit, void *user,
                                          vista_error *error);

typedef struct vista_edit_stats {
    uint32_t size;
    uint32_t additions, removals, strokes; /* a move is one of each of the first two */
    uint32_t unsaved;
    uint64_t bytes; /* of the edits and their index, in memory and outside paging.maxBytes */
} vista_edit_stats;
#define VISTA_EDIT_STATS_INIT VISTA_INIT(vista_edit_stats)

VISTA_API void vista_edits_read_stats(const vista_scene *scene, vista_edit_stats *stats);

#endif
