#include "bake/geo/reproject.h"

enum { WINDOW_STEPS = 16, MOST_HALVINGS = 20 };

/* Metres: how far an edge may stray, and the lengths at which it is never and always halved. */
static const double tolerance = 0.01, short_edge = 100, long_edge = 1e5;

/* A planar world's projection fails far from it, so paths are cut before they are converted. */
static vista_rect window_of(const vista_reprojector *r)
{
    vista_rect window = vista_rect_empty();
    for (int row = 0; row <= WINDOW_STEPS; row++)
        for (int column = 0; column <= WINDOW_STEPS; column++) {
            vista_point p =
                vista_rect_at(r->area, (double)column / WINDOW_STEPS, (double)row / WINDOW_STEPS);
            if (!vista_crs_from_world(r->crs, &r->site, &p))
                continue;
            if (r->crs->in_degrees)
                p.x = r->site.origin.x + remainder(p.x - r->site.origin.x, 360);
            vista_rect_include(&window, p);
        }
    return vista_rect_is_empty(window)
               ? window
               : vista_rect_grown(window, vista_rect_longest_side(window) / 8);
}

void vista_reprojector_aim(vista_reprojector *r, const vista_crs *crs, vista_rect extent)
{
    vista_point middle = vista_rect_at(extent, 0.5, 0.5);
    r->crs = crs;
    r->longitude = vista_crs_to_lonlat(crs, &middle) ? middle.x : 0;
    r->window = vista_has_map_axes(r->site.grid) ? window_of(r) : vista_rect_everything();
}

static vista_point between(vista_point a, vista_point b, double share)
{
    return (vista_point){a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share};
}

static double depth_within(vista_rect r, int side, vista_point p)
{
    return (double[]){p.x - r.min.x, r.max.x - p.x, p.z - r.min.z, r.max.z - p.z}[side];
}

/* A step of Sutherland and Hodgman's clipping. */
static bool cut_at_side(const vista_points *from, bool is_ring, vista_rect window, int side,
                        vista_points *to)
{
    to->count = 0;
    if (!VISTA_RESERVE(NULL, *to, 2 * from->count + 1))
        return false;
    for (size_t i = 0; i < from->count; i++) {
        const vista_point a = from->items[i ? i - 1 : is_ring ? from->count - 1 : 0];
        const vista_point b = from->items[i];
        const double before = depth_within(window, side, a), here = depth_within(window, side, b);
        if ((before < 0) != (here < 0))
            to->items[to->count++] = between(a, b, before / (before - here));
        if (here >= 0)
            to->items[to->count++] = b;
    }
    return true;
}

typedef struct place {
    vista_point own, world;
} place;

static vista_status convert(const vista_reprojector *r, vista_point own, place *p,
                            vista_error *error)
{
    *p = (place){own, own};
    return r->site.grid->mapping->from_raster(r->crs, &r->site, r->longitude, &p->world)
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                            "%.10g, %.10g has no place in the world; check the file's CRS", own.x,
                            own.z);
}

/* Appends the points after `a`. */
static vista_status follow_edge(vista_reprojector *r, place a, place b, int halvings,
                                vista_error *error)
{
    const double length = vista_point_distance(a.world, b.world);
    if (halvings == MOST_HALVINGS && length > long_edge)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "it goes round a pole or the whole Earth; convert the file to "
                          "longitudes and latitudes");
    if (length > short_edge && halvings < MOST_HALVINGS) {
        place middle;
        VISTA_TRY(convert(r, between(a.own, b.own, 0.5), &middle, error));
        if (length > long_edge ||
            vista_point_distance(middle.world, between(a.world, b.world, 0.5)) > tolerance) {
            VISTA_TRY(follow_edge(r, a, middle, halvings + 1, error));
            return follow_edge(r, middle, b, halvings + 1, error);
        }
    }
    return VISTA_PUSH(NULL, r->result, b.world) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status reproject_within(vista_reprojector *r, const vista_points *path, bool is_ring,
                                     vista_rect window, vista_error *error)
{
    for (int side = 0; side < 4; path = &r->cut[side++ % 2])
        if (!cut_at_side(path, is_ring, window, side, &r->cut[side % 2]))
            return VISTA_FAIL_MEMORY(error);
    if (path->count < 2)
        return VISTA_OK;
    place last, next;
    r->result.count = 0;
    for (size_t i = 0; i < path->count + is_ring; i++, last = next) {
        VISTA_TRY(convert(r, path->items[i % path->count], &next, error));
        VISTA_TRY(follow_edge(r, i ? last : next, next, 0, error));
    }
    vista_rect reach = vista_rect_empty();
    VISTA_EACH (const vista_point, p, r->result)
        vista_rect_include(&reach, *p);
    return vista_rects_meet(reach, r->area) ? r->take(r->user, &r->result, error) : VISTA_OK;
}

vista_status vista_reproject(vista_reprojector *r, const vista_points *path, bool is_ring,
                             vista_error *error)
{
    const int turns = r->crs->in_degrees || vista_site_copies(&r->site) > 1;
    for (int turn = -turns; turn <= turns && !vista_rect_is_empty(r->window); turn++) {
        vista_rect window = r->window;
        window.min.x -= 360 * turn, window.max.x -= 360 * turn;
        r->site.turns = turn;
        VISTA_TRY(reproject_within(r, path, is_ring, window, error));
    }
    r->site.turns = 0;
    return VISTA_OK;
}

void vista_reprojector_free(vista_reprojector *r)
{
    VISTA_FREE_ARRAY(NULL, r->cut[0]);
    VISTA_FREE_ARRAY(NULL, r->cut[1]);
    VISTA_FREE_ARRAY(NULL, r->result);
}
