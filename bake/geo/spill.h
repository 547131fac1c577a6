/* A scratch file for what would not fit in memory, and grids of cells that live in it. */
#ifndef VISTA_BAKE_SPILL_H
#define VISTA_BAKE_SPILL_H

#include "src/base/error.h"

typedef struct vista_spill vista_spill;

/* The file lies beside the path `beside`, where the user has room, and has no name: it is gone
 * however the program ends. `beside` must outlast it. */
vista_status vista_spill_open(const char *beside, vista_spill **spill, vista_error *error);
void vista_spill_close(vista_spill *spill);

/* From one thread at a time. */
vista_status vista_spill_append(vista_spill *spill, const void *data, size_t size, uint64_t *offset,
                                vista_error *error);
/* From any thread. */
vista_status vista_spill_read(const vista_spill *spill, uint64_t offset, void *data, size_t size,
                              vista_error *error);

typedef union vista_cell {
    float height;
    uint32_t bits;
    uint8_t rgba[4];
} vista_cell;

typedef struct vista_cell_grid {
    vista_spill *spill;
    uint64_t offset;
    int width, height;
} vista_cell_grid;

vista_status vista_cell_grid_create(vista_spill *spill, int width, int height,
                                    vista_cell_grid *grid, vista_error *error);
vista_status vista_cell_grid_read(const vista_cell_grid *grid, int column, int row, int count,
                                  vista_cell *cells, vista_error *error);
vista_status vista_cell_grid_write(const vista_cell_grid *grid, int column, int row, int count,
                                   const vista_cell *cells, vista_error *error);

/* Makes a grid of half the size, each of whose cells is `blend` of four. */
typedef vista_cell vista_cell_blend(const vista_cell four[4]);
vista_status vista_cell_grid_halve(const vista_cell_grid *grid, vista_cell_blend *blend,
                                   vista_cell_grid *half, vista_error *error);

enum { VISTA_PAGE_CELLS = 256, VISTA_CACHED_PAGES = 1024 };

/* One thread's way to single cells of grids that are no longer written. A zeroed one is ready.
 * A failed read is kept in `error`, to be checked once after many. */
typedef struct vista_cell_grid_cache {
    uint64_t tags[VISTA_CACHED_PAGES];
    vista_cell pages[VISTA_CACHED_PAGES][VISTA_PAGE_CELLS];
    vista_error error;
} vista_cell_grid_cache;

/* A place beyond the grid gives the nearest cell. */
vista_cell vista_cell_grid_at(vista_cell_grid_cache *cache, const vista_cell_grid *grid, int column,
                              int row);
void vista_cell_grid_row(vista_cell_grid_cache *cache, const vista_cell_grid *grid, int column,
                         int row, int count, vista_cell *cells);
vista_status vista_cell_grid_cache_check(const vista_cell_grid_cache *cache, vista_error *error);

#endif
