/* Checks a draw list for holes. It reads the world for itself and shares no code with the
 * scene's selection or culling, so that it can catch them out. */
#ifndef VISTA_TOOLS_FLIGHT_HOLES_H
#define VISTA_TOOLS_FLIGHT_HOLES_H

#include <vistalod/draw.h>
#include <vistalod/mount.h>

typedef struct hole_finder hole_finder;

/* Counts of the finest tiles of ground that are in range and in view. */
typedef struct ground_cover {
    uint32_t holes;   /* nothing is drawn there */
    uint32_t faint;   /* the weights add up to less than 1 */
    uint32_t doubled; /* or to more */
} ground_cover;

/* `options` are those that the scene was opened with, or NULL. NULL on failure. */
hole_finder *holes_open(const char *world, const vista_scene_options *options, vista_error *error);
void holes_close(hole_finder *finder);

/* In a scene of several worlds: which of them this is. It must be on show. */
void holes_follow(hole_finder *finder, const vista_scene *scene, vista_mount mount);

/* `view` is a perspective one with all its fields given. On a globe the range is at least the
 * distance to the horizon. */
ground_cover holes_count(hole_finder *finder, const vista_view *view, double range,
                         const vista_draw_list *list);

#endif
