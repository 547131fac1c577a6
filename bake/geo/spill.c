#include "bake/geo/spill.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "src/base/vector.h"

enum { PAGE_BYTES = VISTA_PAGE_CELLS * sizeof(vista_cell) };

struct vista_spill {
    const char *beside;
    int file;
    uint64_t size;
};

static vista_status fail(const char *beside, vista_error *error)
{
    return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: its scratch file: %s", beside, strerror(errno));
}

vista_status vista_spill_open(const char *beside, vista_spill **spill, vista_error *error)
{
    char path[4096];
    snprintf(path, sizeof path, "%s.XXXXXX", beside);
    int file = mkstemp(path);
    if (file < 0)
        return fail(beside, error);
    unlink(path);
    *spill = malloc(sizeof **spill);
    if (!*spill) {
        close(file);
        return VISTA_FAIL_MEMORY(error);
    }
    **spill = (vista_spill){beside, file, 0};
    return VISTA_OK;
}

void vista_spill_close(vista_spill *spill)
{
    if (spill)
        close(spill->file);
    free(spill);
}

static vista_status write_at(const vista_spill *spill, uint64_t offset, const void *data,
                             size_t size, vista_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pwrite(spill->file, (const char *)data + done, size - done, (off_t)(offset + done));
        if (count < 0 && errno != EINTR)
            return fail(spill->beside, error);
        done += (size_t)VISTA_MAX(count, 0);
    }
    return VISTA_OK;
}

vista_status vista_spill_append(vista_spill *spill, const void *data, size_t size, uint64_t *offset,
                                vista_error *error)
{
    *offset = spill->size;
    spill->size += size;
    return write_at(spill, *offset, data, size, error);
}

vista_status vista_spill_read(const vista_spill *spill, uint64_t offset, void *data, size_t size,
                              vista_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pread(spill->file, (char *)data + done, size - done, (off_t)(offset + done));
        if (count == 0)
            errno = EIO;
        if (count <= 0 && errno != EINTR)
            return fail(spill->beside, error);
        done += (size_t)VISTA_MAX(count, 0);
    }
    return VISTA_OK;
}

static uint64_t whole_pages(uint64_t bytes)
{
    return (bytes + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
}

static uint64_t offset_of(const vista_cell_grid *grid, int column, int row)
{
    return grid->offset + ((uint64_t)row * grid->width + column) * sizeof(vista_cell);
}

vista_status vista_cell_grid_create(vista_spill *spill, int width, int height,
                                    vista_cell_grid *grid, vista_error *error)
{
    *grid = (vista_cell_grid){spill, whole_pages(spill->size), width, height};
    spill->size = whole_pages(offset_of(grid, 0, height));
    return ftruncate(spill->file, (off_t)spill->size) ? fail(spill->beside, error) : VISTA_OK;
}

vista_status vista_cell_grid_read(const vista_cell_grid *grid, int column, int row, int count,
                                  vista_cell *cells, vista_error *error)
{
    return vista_spill_read(grid->spill, offset_of(grid, column, row), cells, count * sizeof *cells,
                            error);
}

vista_status vista_cell_grid_write(const vista_cell_grid *grid, int column, int row, int count,
                                   const vista_cell *cells, vista_error *error)
{
    return write_at(grid->spill, offset_of(grid, column, row), cells, count * sizeof *cells, error);
}

static vista_status halve_row(const vista_cell_grid *grid, vista_cell_blend *blend,
                              const vista_cell_grid *half, int row, vista_cell *upper,
                              vista_error *error)
{
    vista_cell *lower = upper + grid->width;
    int below = VISTA_MIN(2 * row + 1, grid->height - 1);
    VISTA_TRY(vista_cell_grid_read(grid, 0, 2 * row, grid->width, upper, error));
    VISTA_TRY(vista_cell_grid_read(grid, 0, below, grid->width, lower, error));
    for (int i = 0; i < half->width; i++) {
        int left = 2 * i, right = VISTA_MIN(left + 1, grid->width - 1);
        upper[i] = blend((vista_cell[]){upper[left], upper[right], lower[left], lower[right]});
    }
    return vista_cell_grid_write(half, 0, row, half->width, upper, error);
}

vista_status vista_cell_grid_halve(const vista_cell_grid *grid, vista_cell_blend *blend,
                                   vista_cell_grid *half, vista_error *error)
{
    VISTA_TRY(vista_cell_grid_create(grid->spill, (grid->width + 1) / 2, (grid->height + 1) / 2,
                                     half, error));
    vista_cell *rows = calloc(2 * (size_t)grid->width, sizeof *rows);
    vista_status status = rows ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    for (int row = 0; row < half->height && status == VISTA_OK; row++)
        status = halve_row(grid, blend, half, row, rows, error);
    free(rows);
    return status;
}

/* The cells after it, to the end of its page, are in memory too. */
static const vista_cell *cached_cell(vista_cell_grid_cache *cache, const vista_cell_grid *grid,
                                     int column, int row)
{
    uint64_t offset = offset_of(grid, VISTA_CLAMP(column, 0, grid->width - 1),
                                VISTA_CLAMP(row, 0, grid->height - 1));
    uint64_t page = offset / PAGE_BYTES;
    size_t slot = (page * UINT64_C(0x9e3779b97f4a7c15) >> 40) % VISTA_CACHED_PAGES;
    if (cache->tags[slot] != page + 1) {
        cache->tags[slot] = page + 1;
        vista_spill_read(grid->spill, page * PAGE_BYTES, cache->pages[slot], PAGE_BYTES,
                         &cache->error);
    }
    return &cache->pages[slot][offset % PAGE_BYTES / sizeof(vista_cell)];
}

vista_cell vista_cell_grid_at(vista_cell_grid_cache *cache, const vista_cell_grid *grid, int column,
                              int row)
{
    return *cached_cell(cache, grid, column, row);
}

void vista_cell_grid_row(vista_cell_grid_cache *cache, const vista_cell_grid *grid, int column,
                         int row, int count, vista_cell *cells)
{
    for (int run; count > 0; count -= run, column += run, cells += run) {
        const vista_cell *first = cached_cell(cache, grid, column, row);
        const size_t in_page =
            (size_t)((const char *)first - (const char *)cache->pages) % PAGE_BYTES / sizeof *first;
        run = VISTA_MIN(VISTA_MIN(count, grid->width - column), VISTA_PAGE_CELLS - (int)in_page);
        run = column < 0 || run < 1 ? 1 : run;
        memcpy(cells, first, run * sizeof *cells);
    }
}

vista_status vista_cell_grid_cache_check(const vista_cell_grid_cache *cache, vista_error *error)
{
    if (cache->error.status != VISTA_OK && error)
        *error = cache->error;
    return cache->error.status;
}
