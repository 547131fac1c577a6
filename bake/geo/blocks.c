#include "bake/geo/blocks.h"

enum { BLOCK_CELLS = 1 << 18 };

typedef struct scan {
    const vista_raster *raster;
    vista_block_reader reader;
    bool keeps_cells, is_done;
    VISTA_ARRAY(float) values[4];
    VISTA_ARRAY(uint8_t) shown;
    VISTA_ARRAY(vista_cell) cells;
} scan;

static vista_status read_bands(scan *s, vista_window window, vista_block *block, vista_error *error)
{
    const vista_bands *bands = block->bands;
    const bool has_spare = s->reader.wants_spare && !bands->alpha.number;
    const vista_band *wanted[] = {bands->color, bands->color + 1, bands->color + 2,
                                  has_spare ? &bands->spare : &bands->alpha};
    for (int k = 0; k < 4; k++) {
        if (wanted[k]->number && !VISTA_RESERVE(NULL, s->values[k], block->count))
            return VISTA_FAIL_MEMORY(error);
        if (wanted[k]->number && !vista_bands_read(bands, wanted[k], window, s->values[k].items))
            return vista_dataset_damaged(bands->path, error);
        if (k < 3)
            block->color[k] = s->values[wanted[k]->number ? k : 0].items;
    }
    block->fourth = wanted[3]->number ? s->values[3].items : NULL;
    if (!VISTA_RESERVE(NULL, s->shown, block->count) ||
        !VISTA_RESERVE(NULL, s->cells, block->count))
        return VISTA_FAIL_MEMORY(error);
    block->shown = s->shown.items;
    block->cells = s->cells.items;
    if (!vista_bands_read_mask(bands, window, s->shown.items))
        return vista_dataset_damaged(bands->path, error);
    vista_bands_flush(bands);
    return VISTA_OK;
}

/* `grid` is the raster's part of the file, in the file's own pixels. */
static vista_status read_block(scan *s, const vista_bands *bands, vista_window window,
                               vista_window grid, vista_error *error)
{
    vista_block block = {bands, window.width, (size_t)window.width * window.height};
    VISTA_TRY(read_bands(s, window, &block, error));
    s->is_done = !s->reader.read(s->reader.user, &block);
    for (int row = 0; s->keeps_cells && row < window.height; row++)
        VISTA_TRY(vista_cell_grid_write(&s->raster->grid, window.column - grid.column,
                                        window.row + row - grid.row, window.width,
                                        block.cells + (size_t)row * window.width, error));
    return VISTA_OK;
}

/* Whole blocks of the file's own, about BLOCK_CELLS in all. */
static vista_window block_shape(const vista_bands *bands, vista_window part)
{
    vista_window own = vista_bands_block(bands);
    int height = VISTA_MIN(own.height, part.height);
    int width = VISTA_MIN(own.width * VISTA_MAX(BLOCK_CELLS / height / own.width, 1), part.width);
    height *= VISTA_MAX(BLOCK_CELLS / height / width, 1);
    return (vista_window){.width = width, .height = VISTA_MIN(height, part.height)};
}

static vista_status read_file(scan *s, const vista_bands *bands, vista_window grid,
                              vista_error *error)
{
    const vista_window part =
        vista_window_overlap(grid, (vista_window){0, 0, bands->width, bands->height});
    if (part.width <= 0 || part.height <= 0)
        return VISTA_OK;
    vista_window block = block_shape(bands, part);
    for (block.row = part.row; block.row < part.row + part.height; block.row += block.height)
        for (block.column = part.column; block.column < part.column + part.width && !s->is_done;
             block.column += block.width)
            VISTA_TRY(read_block(s, bands, vista_window_overlap(block, part), grid, error));
    return VISTA_OK;
}

static vista_status read_tile(scan *s, const vista_raster_file *file, const vista_piece *piece,
                              vista_window grid, vista_error *error)
{
    const vista_raster_source *set = file->source;
    grid.column -= piece->x * set->step_x, grid.row -= piece->y * set->step_y;
    const vista_window part =
        vista_window_overlap(grid, (vista_window){0, 0, set->step_x + 1, set->step_y + 1});
    if (part.width <= 0 || part.height <= 0)
        return VISTA_OK;
    vista_bands bands;
    VISTA_TRY(vista_bands_open(&bands, piece->path, error));
    const bool fits = (piece->x + 1 == set->across || (unsigned)(bands.width - set->step_x) < 2) &&
                      (piece->y + 1 == set->down || (unsigned)(bands.height - set->step_y) < 2) &&
                      bands.type == file->bands.type;
    const vista_status status =
        fits ? read_file(s, &bands, grid, error)
             : VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: its size or bit depth is not that of the other tiles",
                          vista_path_shown(piece->path));
    vista_bands_close(&bands);
    return status;
}

static vista_status fill_blank(scan *s, vista_error *error)
{
    const vista_cell_grid *grid = &s->raster->grid;
    if (!VISTA_RESERVE(NULL, s->cells, (size_t)grid->width))
        return VISTA_FAIL_MEMORY(error);
    for (int i = 0; i < grid->width; i++)
        s->cells.items[i] = s->reader.blank;
    for (int row = 0; row < grid->height; row++)
        VISTA_TRY(vista_cell_grid_write(grid, 0, row, grid->width, s->cells.items, error));
    return VISTA_OK;
}

static vista_status read_pieces(scan *s, const vista_raster_file *file, vista_error *error)
{
    const vista_raster *r = s->raster;
    const vista_window grid = {r->first_column, r->first_row, r->width, r->height};
    if (!file->source->across)
        return read_file(s, &file->bands, grid, error);
    if (s->keeps_cells && vista_lacks_tiles(file->source))
        VISTA_TRY(fill_blank(s, error));
    VISTA_EACH (const vista_piece, piece, file->source->pieces)
        if (!s->is_done)
            VISTA_TRY(read_tile(s, file, piece, grid, error));
    return VISTA_OK;
}

static vista_status run(scan s, const vista_raster_file *file, vista_error *error)
{
    const vista_status status = read_pieces(&s, file, error);
    for (int k = 0; k < 4; k++)
        VISTA_FREE_ARRAY(NULL, s.values[k]);
    VISTA_FREE_ARRAY(NULL, s.shown);
    VISTA_FREE_ARRAY(NULL, s.cells);
    return status;
}

vista_status vista_raster_scan(const vista_raster *raster, const vista_raster_file *file,
                               vista_block_reader reader, vista_error *error)
{
    return run((scan){raster, reader}, file, error);
}

vista_status vista_raster_load(vista_raster *raster, const vista_raster_file *file,
                               vista_spill *spill, vista_block_reader reader, vista_error *error)
{
    if (!raster->grid.spill)
        VISTA_TRY(
            vista_cell_grid_create(spill, raster->width, raster->height, &raster->grid, error));
    return run((scan){raster, reader, .keeps_cells = true}, file, error);
}
