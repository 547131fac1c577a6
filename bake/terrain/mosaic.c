#include "bake/terrain/mosaic.h"

#include "bake/geo/voids.h"

/* In samples: how near to a map's edge a point counts as on it. */
#define EDGE_SLACK 1e-3

enum { BATCH = 2048 };

bool vista_mosaic_link(vista_mosaic *mosaic)
{
    VISTA_EACH (vista_height_map, map, mosaic->maps) {
        vista_rect reach = map->raster.to_samples.domain;
        VISTA_EACH (const vista_height_map, other, mosaic->maps)
            if (other != map && vista_rects_meet(reach, other->raster.extent) &&
                !VISTA_PUSH(NULL, map->overlapping, other))
                return false;
    }
    return true;
}

void vista_mosaic_free(vista_mosaic *mosaic)
{
    VISTA_EACH (vista_height_map, map, mosaic->maps) {
        vista_raster_free(&map->raster);
        VISTA_FREE_ARRAY(NULL, map->overlapping);
    }
    VISTA_FREE_ARRAY(NULL, mosaic->maps);
}

typedef enum cover { NOT_COVERED, FILLED, REAL } cover;

static cover cover_at(const vista_raster *raster, vista_cell_grid_cache *cache, vista_point at)
{
    if (!vista_rect_holds(raster->to_samples.domain, at))
        return NOT_COVERED;
    vista_point p = vista_warp_at(&raster->to_samples, at);
    if (!vista_rect_holds(vista_rect_grown(vista_raster_samples(raster), EDGE_SLACK), p))
        return NOT_COVERED;
    vista_cell nearest =
        vista_cell_grid_at(cache, &raster->grid, (int)(p.x + 0.5), (int)(p.z + 0.5));
    return vista_cell_is_filled(nearest) ? FILLED : REAL;
}

static vista_point nearest_sample_point(const vista_raster *raster, vista_point at)
{
    return vista_rect_nearest(vista_raster_samples(raster), vista_warp_at(&raster->to_samples, at));
}

static const vista_raster *nearest_raster(const vista_mosaic *mosaic, vista_point at)
{
    const vista_raster *best = &mosaic->maps.items[0].raster;
    double least = INFINITY;
    VISTA_EACH (const vista_height_map, map, mosaic->maps) {
        const vista_raster *raster = &map->raster;
        if (vista_point_distance(at, vista_rect_nearest(raster->extent, at)) >= least)
            continue;
        vista_point edge = vista_warp_at(&raster->to_world, nearest_sample_point(raster, at));
        if (vista_point_distance(at, edge) < least)
            least = vista_point_distance(at, edge), best = raster;
    }
    return best;
}

static const vista_raster *owner_of(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                                    vista_point at)
{
    const vista_raster *filled = NULL;
    if (mosaic->maps.count == 1)
        return &mosaic->maps.items[0].raster;
    VISTA_EACH (const vista_height_map, map, mosaic->maps) {
        cover found = cover_at(&map->raster, cache, at);
        if (found == REAL)
            return &map->raster;
        if (found == FILLED && !filled)
            filled = &map->raster;
    }
    return filled ? filled : nearest_raster(mosaic, at);
}

vista_point vista_mosaic_nearest(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                                 vista_point at)
{
    const vista_raster *raster = owner_of(mosaic, cache, at);
    return vista_warp_at(&raster->to_world, nearest_sample_point(raster, at));
}

double vista_mosaic_spacing(const vista_mosaic *mosaic, vista_rect rect)
{
    if (!mosaic->grid->has_sea)
        return mosaic->spacing;
    double finest = INFINITY;
    VISTA_EACH (const vista_height_map, map, mosaic->maps)
        if (vista_rects_meet(map->land, rect))
            finest = fmin(finest, map->raster.spacing);
    return finest;
}

vista_rect vista_mosaic_span(const vista_mosaic *mosaic)
{
    if (!mosaic->grid->has_sea)
        return mosaic->extent;
    vista_rect span = vista_rect_empty();
    VISTA_EACH (const vista_height_map, map, mosaic->maps) {
        const double middle = vista_rect_at(map->land, 0.5, 0.5).x,
                     first = vista_rect_at(mosaic->maps.items->land, 0.5, 0.5).x,
                     shift = vista_x_beside(mosaic->grid, middle, first) - middle;
        vista_rect_include(&span, (vista_point){map->land.min.x + shift, map->land.min.z});
        vista_rect_include(&span, (vista_point){map->land.max.x + shift, map->land.max.z});
    }
    return span;
}

/* By the maps from `first` on. What the first to meet it leaves is four rectangles. */
static unsigned shore_of(const vista_mosaic *mosaic, size_t first, vista_rect rect)
{
    if (!vista_rect_has_area(rect))
        return 0;
    for (size_t i = first; i < mosaic->maps.count; i++) {
        const vista_rect land = vista_rect_overlap(mosaic->maps.items[i].land, rect);
        if (!vista_rect_has_area(land))
            continue;
        const vista_rect rest[] = {{rect.min, {rect.max.x, land.min.z}},
                                   {{rect.min.x, land.max.z}, rect.max},
                                   {{rect.min.x, land.min.z}, {land.min.x, land.max.z}},
                                   {{land.max.x, land.min.z}, {rect.max.x, land.max.z}}};
        unsigned shore = VISTA_ALL_LAND;
        for (int k = 0; k < 4 && shore != VISTA_COAST; k++)
            shore |= shore_of(mosaic, i + 1, rest[k]);
        return shore;
    }
    return VISTA_ALL_SEA;
}

vista_shore vista_mosaic_shore(const vista_mosaic *mosaic, vista_rect rect)
{
    return (vista_shore)shore_of(mosaic, 0, rect);
}

double vista_mosaic_height(const vista_mosaic *mosaic, vista_cell_grid_cache *cache, vista_point at)
{
    const vista_grid_terrain *terrain = mosaic->grid->terrain;
    if (terrain->find_land && !terrain->find_land(mosaic, &at))
        return 0;
    const vista_raster *raster = owner_of(mosaic, cache, at);
    vista_point p = nearest_sample_point(raster, at);
    int column = (int)p.x, row = (int)p.z;
    double rows[2];
    for (int i = 0; i < 2; i++) {
        double left = vista_cell_grid_at(cache, &raster->grid, column, row + i).height;
        double right = vista_cell_grid_at(cache, &raster->grid, column + 1, row + i).height;
        rows[i] = left + (right - left) * (p.x - column);
    }
    return rows[0] + (rows[1] - rows[0]) * (p.z - row);
}

vista_vec3 vista_mosaic_normal(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                               vista_point at, double reach)
{
    const double across = mosaic->grid->x_reach(at.z, reach);
    double west = vista_mosaic_height(mosaic, cache, (vista_point){at.x - across, at.z});
    double east = vista_mosaic_height(mosaic, cache, (vista_point){at.x + across, at.z});
    double north = vista_mosaic_height(mosaic, cache, (vista_point){at.x, at.z - reach});
    double south = vista_mosaic_height(mosaic, cache, (vista_point){at.x, at.z + reach});
    return vista_normalize((vista_vec3){west - east, 2 * reach, north - south});
}

/* The shares of the way from `a` to `b` at which it passes a whole number from 0 to `last`. */
static bool add_whole_numbers(double a, double b, int last, vista_shares *shares)
{
    if (fabs(b - a) < 1e-6) /* it runs along them */
        return true;
    int low = (int)ceil(VISTA_CLAMP(fmin(a, b) - 1e-7, 0, last + 1));
    int high = (int)floor(VISTA_CLAMP(fmax(a, b) + 1e-7, -1, last));
    for (int whole = low; whole <= high; whole++)
        if (!VISTA_PUSH(NULL, *shares, (whole - a) / (b - a)))
            return false;
    return true;
}

/* The part of a way along one of the world's axes that lies beside `domain`. */
static bool add_crossings(const vista_raster *raster, vista_point from, vista_point to,
                          vista_shares *shares)
{
    vista_point start = vista_rect_nearest(raster->to_samples.domain, from);
    vista_point end = vista_rect_nearest(raster->to_samples.domain, to);
    vista_point a = vista_warp_at(&raster->to_samples, start);
    vista_point b = vista_warp_at(&raster->to_samples, end);
    size_t first = shares->count;
    if (!add_whole_numbers(a.x, b.x, raster->width - 1, shares) ||
        !add_whole_numbers(a.z, b.z, raster->height - 1, shares))
        return false;
    double length = vista_point_distance(from, to),
           part = vista_point_distance(start, end) / length;
    double skipped = (from.z == to.z ? start.x - from.x : start.z - from.z) / length;
    for (size_t i = first; i < shares->count; i++)
        shares->items[i] = skipped + part * shares->items[i];
    return true;
}

bool vista_mosaic_crossings(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                            vista_point from, vista_point to, vista_shares *shares)
{
    const vista_raster *first = owner_of(mosaic, cache, from), *last = owner_of(mosaic, cache, to);
    VISTA_EACH (const vista_height_map, map, mosaic->maps) {
        const vista_raster *raster = &map->raster;
        bool matters = raster == first || raster == last ||
                       vista_rects_meet(raster->extent, (vista_rect){from, to});
        if (matters && !add_crossings(raster, from, to, shares))
            return false;
    }
    return true;
}

double vista_mosaic_count(const vista_mosaic *mosaic, vista_rect rect)
{
    double count = 0;
    VISTA_EACH (const vista_height_map, map, mosaic->maps) {
        vista_rect part = vista_rect_overlap(rect, map->raster.extent);
        double spacing = map->raster.spacing;
        if (!vista_rect_is_empty(part))
            count += ((part.max.x - part.min.x) / spacing + 1) *
                     ((part.max.z - part.min.z) / spacing + 1);
    }
    return count;
}

static bool is_hidden(const vista_height_map *map, vista_cell_grid_cache *cache, vista_point at,
                      vista_cell cell)
{
    cover own = vista_cell_is_filled(cell) ? FILLED : REAL;
    for (size_t i = 0; i < map->overlapping.count; i++) {
        const vista_height_map *other = map->overlapping.items[i];
        if (other > map && own == REAL)
            break;
        cover theirs = cover_at(&other->raster, cache, at);
        if (theirs > own || (theirs == own && other < map))
            return true;
    }
    return false;
}

typedef struct scan {
    vista_cell_grid_cache *cache;
    vista_rect rect;
    int stride;
    vista_sample_sink *take;
    void *user;
} scan;

static vista_status scan_row(const scan *job, const vista_height_map *map, int row, int first,
                             int last, vista_error *error)
{
    vista_warp_line line;
    vista_cell cells[BATCH];
    vista_vec3 samples[BATCH];
    vista_warp_cut(&map->raster.to_world, row, &line);
    for (int column = first; column <= last;) {
        int start = column, length = VISTA_MIN(BATCH, last - start + 1);
        size_t count = 0;
        VISTA_TRY(vista_cell_grid_read(&map->raster.grid, start, row, length, cells, error));
        for (; column < start + length; column += job->stride) {
            vista_point at = vista_warp_along(&line, column);
            vista_cell cell = cells[column - start];
            if (vista_rect_holds(job->rect, at) && !is_hidden(map, job->cache, at, cell))
                samples[count++] = (vista_vec3){at.x, cell.height, at.z};
        }
        VISTA_TRY(job->take(job->user, samples, count, error));
    }
    return VISTA_OK;
}

vista_status vista_mosaic_scan(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                               vista_rect rect, int stride, vista_sample_sink *take, void *user,
                               vista_error *error)
{
    /* A sample on a border belongs to both sides, however its place was rounded. */
    scan job = {cache, vista_rect_grown(rect, 1e-6), stride, take, user};
    VISTA_EACH (const vista_height_map, map, mosaic->maps) {
        const vista_rect window = vista_raster_window(&map->raster, rect);
        if (vista_rect_is_empty(window))
            continue;
        for (int row = (int)window.min.z; row <= window.max.z; row += stride)
            VISTA_TRY(scan_row(&job, map, row, (int)window.min.x, (int)window.max.x, error));
    }
    return VISTA_OK;
}
