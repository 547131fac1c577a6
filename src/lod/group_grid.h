/* Finds the groups that lie near a ray. Groups may move between any two casts, so this is a hashed
 * grid, in which a move costs next to nothing. Each level has cells four times the size of those of
 * the level before, and holds the groups whose radius is at most a quarter of that. */
#ifndef VISTA_LOD_GROUP_GRID_H
#define VISTA_LOD_GROUP_GRID_H

#include "src/base/array.h"
#include "src/base/ray.h"

/* The last takes groups of any size, and is never searched. */
enum { VISTA_GRID_LEVELS = 8 };

typedef struct vista_grid_link {
    uint32_t cell;           /* a hash */
    float per_side;          /* of its level; 0 while it is not filed */
    uint32_t next, previous; /* in its bucket: a slot, or VISTA_NONE */
} vista_grid_link;

/* A zeroed one is empty. */
typedef struct vista_group_grid {
    VISTA_ARRAY(vista_grid_link) links; /* by slot */
    VISTA_ARRAY(uint32_t) buckets;      /* the first slot of each */
    uint32_t count, counts[VISTA_GRID_LEVELS];
    vista_box bounds; /* of every cell that has been in use */
} vista_group_grid;

void vista_group_grid_free(vista_group_grid *grid, const vista_allocator *allocator);

/* Makes room to file a slot. False when memory runs out. */
bool vista_group_grid_reserve(vista_group_grid *grid, const vista_allocator *allocator,
                              uint32_t slot);
/* For a group that is new or has a new size. */
void vista_group_grid_file(vista_group_grid *grid, uint32_t slot, vista_vec3 center, double radius);
/* For up to 64 filed groups from the slot `first` on, which now have these centres. */
void vista_group_grid_follow(vista_group_grid *grid, uint32_t first, uint32_t count,
                             const double *x, const double *y, const double *z);
/* The slot need not be filed. */
void vista_group_grid_remove(vista_group_grid *grid, uint32_t slot);

typedef struct vista_grid_search {
    const vista_segment *ray; /* the visitor may shorten it */
    double margin, reach;
    void (*visit)(void *user, uint32_t slot);
    void *user;
} vista_grid_search;

/* Visits at least the groups whose centre is within `margin`, plus `reach` of their radii, of the
 * ray. False, with none visited, if it would be quicker to test them all. */
bool vista_group_grid_search(const vista_group_grid *grid, const vista_grid_search *search);

#endif
