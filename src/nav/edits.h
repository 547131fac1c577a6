/* The edits that bear on one tile. They are listed on the scene's thread, and those that are only
 * in the save are read by the worker. */
#ifndef VISTA_NAV_EDITS_H
#define VISTA_NAV_EDITS_H

#include "src/scene/scene.h"

/* How far a collider may reach past its model's sphere, or a plant's foot from its place, and still
 * be seen to change. */
#define VISTA_NAV_EDIT_MARGIN 8.0

typedef struct vista_nav_edits {
    vista_excerpt things; /* additions and removals */
    vista_excerpt strokes;
    bool is_read;
    vista_status status; /* of reading */
    vista_error error;
} vista_nav_edits;

/* `*edits` is NULL if none can bear on the box. It may yield VISTA_NAV_LATER. */
vista_status vista_nav_edits_list(vista_scene *scene, const vista_box *box, vista_nav_edits **edits,
                                  vista_error *error);

static inline bool vista_nav_edits_need_save(const vista_nav_edits *edits)
{
    return edits->things.unread.count || edits->strokes.unread.count;
}

/* On any thread. */
void vista_nav_edits_read(const vista_allocator *allocator, vista_nav_edits *edits);
/* On the scene's. `edits` may be NULL. */
void vista_nav_edits_destroy(const vista_allocator *allocator, vista_nav_edits *edits);

/* How many strokes have been made in all. */
uint32_t vista_nav_stroke_count(const vista_scene *scene);

#endif
