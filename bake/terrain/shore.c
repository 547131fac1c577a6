/* Finding the sea's shore: the contour where half of the ground nearby is dry. It is followed over
 * a lattice that is finer than the samples, and whose outermost nodes count as land. */
#include <stdlib.h>

#include "bake/terrain/coast.h"
#include "pixels/noise.h"

#define DRY_HEIGHT 3.0 /* metres: from here up, ground counts as wholly dry */
#define QUAY 20.0      /* metres of land round what is kept dry */
#define FINEST_STEP 5.0
#define OVERHANG 500.0 /* metres past the terrain, so that its edge makes no shallows */

enum { TAPS = 16, SMOOTHINGS = 7, FEWEST_POINTS = 10, WIDEST_DEGREES = 10 };

typedef struct node {
    int column, row;
} node;

typedef struct tracer {
    const vista_mosaic *mosaic;
    const vista_region *dry;
    vista_earthworks *works;
    vista_rect land; /* on a globe, its edge is taken to go on outward */
    vista_point corner, taps[TAPS];
    double step;
    node last;
    vista_index followed; /* nodes in the sea, with a shore to their west */
    vista_points ring;
    vista_cell_grid_cache cache;
} tracer;

static node moved(node from, node way)
{
    return (node){from.column + way.column, from.row + way.row};
}

static uint64_t key_of(node n)
{
    return (uint64_t)n.row << 32 | (uint32_t)n.column;
}

static vista_point place_of(const tracer *t, node n)
{
    return (vista_point){t->corner.x + n.column * t->step, t->corner.z + n.row * t->step};
}

/* Below 0 in the sea. Noise makes coves of what would be straight. */
static double dryness(tracer *t, node n)
{
    if (n.column == 0 || n.row == 0 || n.column == t->last.column || n.row == t->last.row)
        return 0.5;
    const vista_point at = place_of(t, n);
    const double cove = 6 * t->step;
    double sum = 0;
    for (const vista_point *tap = t->taps; tap < t->taps + TAPS; tap++) {
        const double height = vista_mosaic_height(
            t->mosaic, &t->cache,
            vista_rect_nearest(t->land, (vista_point){at.x + tap->x, at.z + tap->z}));
        sum += VISTA_CLAMP(height / DRY_HEIGHT, 0, 1) / TAPS;
    }
    sum += 1.5 * sum * (1 - sum) * vista_fractal(at.x / cove, at.z / cove, 0, 2, 0.5F);
    const vista_point own = {vista_x_beside(t->mosaic->grid, at.x, 0), at.z};
    const double gap = vista_region_holds(t->dry, own)
                           ? 0
                           : vista_region_gap(t->dry, t->mosaic->grid, own, 2 * QUAY);
    return fmax(sum, 1 - gap / (2 * QUAY)) - 0.5;
}

/* Each crossing lies between a node in the sea and its neighbour on land. The ring turns from +X to
 * +Z round the sea, and the other way round an island. */
static bool follow(tracer *t, node start)
{
    node wet = start, inland = {-1, 0};
    t->ring.count = 0;
    do {
        const node dry = moved(wet, inland), along = {-inland.row, inland.column};
        const double below = dryness(t, wet), share = below / (below - dryness(t, dry));
        const vista_rect edge = {place_of(t, wet), place_of(t, dry)};
        if (!VISTA_PUSH(NULL, t->ring, vista_rect_at(edge, share, share)) ||
            (inland.column < 0 && !vista_index_put(NULL, &t->followed, key_of(wet), 0)))
            return false;
        if (dryness(t, moved(wet, along)) >= 0)
            inland = along;
        else if (dryness(t, moved(dry, along)) >= 0)
            wet = moved(wet, along);
        else
            wet = moved(dry, along), inland = (node){-along.column, -along.row};
    } while (key_of(wet) != key_of(start) || inland.column >= 0);
    return true;
}

/* Puts a point on each edge, and then moves every point to the middle of the edge after it, a few
 * times over. That tends to a B-spline. The ring then ends with its first point. */
static bool round_off(vista_points *ring)
{
    const size_t count = 2 * ring->count;
    if (!VISTA_RESERVE(NULL, *ring, count + 1))
        return false;
    for (size_t i = count; i-- > 0;)
        ring->items[i] = ring->items[i / 2];
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        ring->items[count] = ring->items[0];
        for (vista_point *p = ring->items; p < ring->items + count; p++)
            *p = vista_rect_at((vista_rect){p[0], p[1]}, 0.5, 0.5);
    }
    ring->items[count] = ring->items[0];
    ring->count = count + 1;
    return true;
}

static bool add_shore(const tracer *t, bool is_island)
{
    vista_work *sea = &t->works->works.items[t->works->works.count - 1];
    return vista_region_add_ring(&sea->region, t->ring.items, t->ring.count, is_island) &&
           vista_earthworks_add_path(t->works, t->ring.items, t->ring.count);
}

/* Land that goes on past the date line has each ring on both sides. */
static bool add_ring(tracer *t)
{
    vista_points *ring = &t->ring;
    if (!round_off(ring))
        return false;
    const bool is_island = vista_ring_area(ring->items, ring->count) < 0;
    if (!is_island && ring->count < 2 * FEWEST_POINTS)
        return true;
    if (!add_shore(t, is_island))
        return false;
    const double far = -t->land.min.x > t->land.max.x ? t->land.min.x : t->land.max.x,
                 shift =
                     t->mosaic->grid->has_sea ? vista_x_beside(t->mosaic->grid, far, 0) - far : 0;
    VISTA_EACH (vista_point, p, *ring)
        p->x += shift;
    return shift == 0 || add_shore(t, is_island);
}

/* A ring that slips between two of the rows is too small to keep. */
static bool find_rings(tracer *t)
{
    for (int row = 1; row < t->last.row; row += 2) {
        bool was_wet = false;
        for (node n = {1, row}; n.column < t->last.column; n.column++) {
            const bool is_wet = dryness(t, n) < 0;
            if (is_wet && !was_wet && vista_index_find(&t->followed, key_of(n)) == UINT32_MAX &&
                !(follow(t, n) && add_ring(t)))
                return false;
            was_wet = is_wet;
        }
    }
    return true;
}

vista_status vista_shore_trace(const vista_mosaic *mosaic, const vista_region *dry,
                               vista_earthworks *works, vista_error *error)
{
    const vista_rect span = vista_mosaic_span(mosaic);
    const bool is_globe = mosaic->grid->has_sea;
    if (is_globe && vista_rect_longest_side(span) > WIDEST_DEGREES * VISTA_DEGREE)
        return VISTA_FAIL(
            error, VISTA_ERROR_LIMIT,
            "terrain.coast: on a globe the land may span at most %d degrees; give an \"area\"",
            WIDEST_DEGREES);
    tracer *t = calloc(1, sizeof *t);
    if (!t)
        return VISTA_FAIL_MEMORY(error);
    t->mosaic = mosaic, t->dry = dry, t->works = works;
    t->step = VISTA_CLAMP(mosaic->spacing / 4, FINEST_STEP, dry->nodes.count ? QUAY : INFINITY);
    t->land = is_globe ? vista_rect_grown(span, -1e-3) : vista_rect_everything();
    const vista_rect area = vista_rect_grown(span, OVERHANG + t->step);
    t->corner = area.min;
    t->last = (node){(int)ceil((area.max.x - area.min.x) / t->step),
                     (int)ceil((area.max.z - area.min.z) / t->step)};
    for (int i = 0; i < TAPS; i++) { /* evenly over a disc, by the golden angle */
        const double turn = 2.4 * i, reach = 0.9 * mosaic->spacing * sqrt((i + 0.5) / TAPS);
        t->taps[i] = (vista_point){reach * cos(turn), reach * sin(turn)};
    }
    const vista_status status =
        find_rings(t) ? vista_cell_grid_cache_check(&t->cache, error) : VISTA_FAIL_MEMORY(error);
    vista_index_free(NULL, &t->followed);
    VISTA_FREE_ARRAY(NULL, t->ring);
    free(t);
    return status;
}
