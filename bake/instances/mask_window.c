#include "bake/instances/mask_window.h"

#include <stdlib.h>
#include <xxhash.h>

enum { MOST_PIXELS = 1 << 24 };

vista_status vista_scatter_mask_copy(vista_scatter_mask *mask, vista_error *error)
{
    if (mask->picture.parts.count != 1)
        return VISTA_OK;
    const vista_cell_grid *grid = &mask->picture.parts.items->raster.grid;
    const size_t width = (size_t)grid->width;
    if (width * grid->height > MOST_PIXELS)
        return VISTA_OK;
    vista_cell *cells = malloc(width * sizeof *cells);
    uint8_t *pixels = mask->pixels = malloc(width * grid->height);
    vista_status status = cells && pixels ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    for (int row = 0; cells && pixels && row < grid->height && status == VISTA_OK; row++) {
        status = vista_cell_grid_read(grid, 0, row, grid->width, cells, error);
        for (size_t i = 0; i < width; i++)
            pixels[row * width + i] = (uint8_t)cells[i].bits;
    }
    free(cells);
    return status;
}

void vista_scatter_mask_free(vista_scatter_mask *mask)
{
    vista_picture_free(&mask->picture);
    free(mask->pixels);
}

uint64_t vista_hash_mask_frame(const vista_picture *mask)
{
    uint64_t hash = mask->brightest == 1;
    VISTA_EACH (const vista_picture_part, part, mask->parts) {
        const vista_warp *warp = &part->raster.to_samples;
        const int size[] = {part->raster.width, part->raster.height};
        hash = XXH64(&warp->domain, sizeof warp->domain, XXH64(size, sizeof size, hash));
        hash = XXH64(warp->nodes, (size_t)warp->size * warp->size * sizeof *warp->nodes, hash);
    }
    return hash;
}

/* With a rim, for the interpolation and for a projection's curved edges. */
static vista_window pixels_under(const vista_raster *raster, vista_rect rect)
{
    vista_rect r = vista_warp_rect(&raster->to_samples, rect);
    r = vista_rect_grown(r, 2 + vista_rect_longest_side(r) / 256);
    r = vista_rect_overlap(r, vista_rect_grown(vista_raster_samples(raster), 2));
    if (vista_rect_is_empty(r))
        return (vista_window){0};
    const int column = (int)floor(r.min.x), row = (int)floor(r.min.z);
    return (vista_window){column, row, (int)ceil(r.max.x) - column + 1,
                          (int)ceil(r.max.z) - row + 1};
}

/* Pixels beyond the raster are those of its edge. `copy` may be NULL. */
static void read_row(vista_mask_window *w, const vista_cell_grid *grid, const uint8_t *copy,
                     vista_window row, uint8_t *pixels)
{
    const size_t width = (size_t)row.width;
    if (copy) {
        copy += (size_t)VISTA_CLAMP(row.row, 0, grid->height - 1) * grid->width;
        if (row.column >= 0 && row.column + row.width <= grid->width)
            memcpy(pixels, copy + row.column, width);
        else
            for (int i = 0; i < row.width; i++)
                pixels[i] = copy[VISTA_CLAMP(row.column + i, 0, grid->width - 1)];
        w->hash = XXH3_64bits_withSeed(pixels, width, w->hash);
        return;
    }
    const vista_cell *cells = w->row.items;
    vista_cell_grid_row(w->cache, grid, row.column, row.row, row.width, w->row.items);
    w->hash = XXH3_64bits_withSeed(cells, width * sizeof *cells, w->hash);
    for (size_t i = 0; i < width; i++)
        pixels[i] = (uint8_t)cells[i].bits;
}

static bool read_part(vista_mask_window *w, const vista_raster *raster, const uint8_t *copy,
                      vista_window place)
{
    const size_t width = (size_t)place.width;
    const bool keeps = width * place.height <= MOST_PIXELS;
    if (!VISTA_RESERVE(NULL, w->row, width) ||
        !VISTA_RESERVE(NULL, w->pixels, keeps ? width * place.height : width))
        return false;
    uint8_t any = 0;
    for (int row = 0; row < place.height; row++) {
        uint8_t *pixels = w->pixels.items + (keeps ? row * width : 0);
        read_row(w, &raster->grid, copy,
                 (vista_window){place.column, place.row + row, place.width, 1}, pixels);
        for (size_t i = 0; i < width; i++)
            any |= pixels[i];
    }
    w->is_black &= !any;
    w->raster = keeps ? raster : NULL;
    w->place = place;
    return true;
}

bool vista_mask_window_fill(vista_mask_window *w, const vista_scatter_mask *mask,
                            vista_cell_grid_cache *cache, vista_rect rect)
{
    size_t parts = 0;
    w->mask = &mask->picture, w->cache = cache, w->has_focus = false;
    w->hash = vista_region_hash(&mask->picture.region, rect);
    const bool has_shapes = w->hash != 0;
    w->is_black = !has_shapes;
    VISTA_EACH (const vista_picture_part, part, mask->picture.parts) {
        const vista_rect shared = vista_rect_overlap(rect, part->raster.to_samples.domain);
        const vista_window place =
            vista_rect_is_empty(shared) ? (vista_window){0} : pixels_under(&part->raster, shared);
        if (place.width && !read_part(w, &part->raster, mask->pixels, place))
            return false;
        parts += place.width > 0;
    }
    w->raster = parts == 1 && !has_shapes ? w->raster : NULL;
    return true;
}

void vista_mask_window_free(vista_mask_window *w)
{
    VISTA_FREE_ARRAY(NULL, w->pixels);
    VISTA_FREE_ARRAY(NULL, w->row);
}

void vista_mask_window_focus(vista_mask_window *w, vista_rect cell)
{
    const vista_raster *raster = w->raster;
    w->has_focus = raster != NULL;
    w->cell_corner = cell.min;
    w->cells_per_metre = 1 / (cell.max.x - cell.min.x);
    for (int i = 0; w->has_focus && i < 4; i++) {
        const vista_point corner = vista_rect_at(cell, i & 1, i >> 1);
        const vista_point pixel = vista_warp_at(&raster->to_samples, corner);
        w->corners[i] = (vista_point){pixel.x - w->place.column, pixel.z - w->place.row};
        w->has_focus = vista_rect_holds(raster->to_samples.domain, corner) &&
                       vista_rect_holds(vista_raster_samples(raster), pixel);
    }
}

static vista_point between(vista_point a, vista_point b, double share)
{
    return (vista_point){a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share};
}

/* From the window's first pixel, and short of its last. */
static inline vista_point pixel_at(const vista_mask_window *w, vista_point at)
{
    const double u = (at.x - w->cell_corner.x) * w->cells_per_metre;
    const vista_point p =
        between(between(w->corners[0], w->corners[1], u), between(w->corners[2], w->corners[3], u),
                (at.z - w->cell_corner.z) * w->cells_per_metre);
    return (vista_point){VISTA_CLAMP(p.x, 0, w->place.width - 1.001),
                         VISTA_CLAMP(p.z, 0, w->place.height - 1.001)};
}

static double share_of_white(const vista_mask_window *w, double value)
{
    return w->mask->brightest == 1 ? value : value * (1.0 / UINT8_MAX);
}

double vista_mask_window_at(const vista_mask_window *w, vista_point at)
{
    if (!w->has_focus)
        return vista_mask_at(w->mask, w->cache, at);
    const vista_point p = pixel_at(w, at);
    const int column = (int)p.x, row = (int)p.z, width = w->place.width;
    const uint8_t *first = w->pixels.items + (size_t)row * width + column;
    const double top = first[0] + (first[1] - first[0]) * (p.x - column);
    const double bottom = first[width] + (first[width + 1] - first[width]) * (p.x - column);
    return share_of_white(w, top + (bottom - top) * (p.z - row));
}

double vista_mask_window_bound(const vista_mask_window *w, vista_rect rect)
{
    if (!w->has_focus)
        return w->mask->parts.count || vista_region_hash(&w->mask->region, rect);
    vista_rect under = vista_rect_empty();
    for (int i = 0; i < 4; i++)
        vista_rect_include(&under, pixel_at(w, (vista_point){i & 1 ? rect.max.x : rect.min.x,
                                                             i & 2 ? rect.max.z : rect.min.z}));
    uint8_t brightest = 0;
    const int west = (int)under.min.x, east = (int)under.max.x + 1;
    for (int row = (int)under.min.z; row <= (int)under.max.z + 1 && brightest < UINT8_MAX; row++)
        for (int column = west; column <= east; column++)
            brightest =
                VISTA_MAX(brightest, w->pixels.items[(size_t)row * w->place.width + column]);
    return share_of_white(w, brightest);
}
