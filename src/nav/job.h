/* The making of one tile, away from the scene. An order and its result are each one block with no
 * pointers in it, so on the web they can pass to a worker's memory and back. */
#ifndef VISTA_NAV_JOB_H
#define VISTA_NAV_JOB_H

#include <vistalod/nav.h>

#include "src/nav/edits.h"
#include "src/nav/grid/survey.h"

/* A tile is the survey voxelized, or else `grid`, less the blocks, and its graph is at the prices.
 */
typedef struct vista_nav_order {
    vista_nav_record spec;
    vista_nav_place tile;
    vista_nav_survey survey;
    vista_nav_grid grid;
    const vista_box *blocks;
    size_t block_count;
    vista_nav_prices prices;
} vista_nav_order;

typedef struct vista_nav_work {
    vista_nav_job job; /* first, so that the public pointer leads back here */
    const vista_allocator *allocator;
    void *order, *result; /* the second is NULL until it has run, or if memory ran out */
    size_t order_size, result_size;
    struct vista_nav_tile *tile; /* that waits for it; or NULL */
    vista_nav_edits *edits;      /* if it has no order: those that it reads from the save */
} vista_nav_work;

/* Copies all that `order` points to. NULL when memory runs out. */
vista_nav_work *vista_nav_work_create(const vista_allocator *allocator,
                                      const vista_nav_order *order);
/* It takes over `edits`, unless memory runs out. A scene on the web has no save, and so no such
 * work. */
vista_nav_work *vista_nav_reading_create(const vista_allocator *allocator, vista_nav_edits *edits);
void vista_nav_work_destroy(vista_nav_work *work);

/* Both point into the work's result. */
vista_status vista_nav_work_result(const vista_nav_work *work, vista_nav_grid *grid,
                                   vista_nav_graph *graph);

#endif
