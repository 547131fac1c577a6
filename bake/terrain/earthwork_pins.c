/* Earthworks in a tile's TIN. Each point of a path gives a cross-section of vertices, and a
 * Delaunay triangulation joins those up along the edges nearly everywhere. Where it does not, as at
 * a junction, the edges that cross an outline get a vertex on it. */
#include "bake/terrain/tile.h"

/* A shoulder gets vertices of its own only where it rises or falls by more than this, in metres. */
#define FLAT_SHOULDER 0.5

enum { MENDING_ROUNDS = 6, HALVINGS = 10, CLEAR_OF_BORDER = 6 /* steps */ };

static const vista_earthworks *works_of(const vista_tile_work *w)
{
    return w->terrain->earthworks;
}

/* How far off an outline a vertex may be, and still count as on it. */
static double slack_of(const vista_tile_work *w)
{
    return 1.5 * w->step.x;
}

double vista_terrain_height(const vista_mosaic *mosaic, const vista_earthworks *works,
                            vista_cell_grid_cache *cache, vista_point at)
{
    const double natural = vista_mosaic_height(mosaic, cache, at);
    if (!works->works.count || isinf(vista_mosaic_spacing(mosaic, (vista_rect){at, at})))
        return natural;
    const vista_works_near near = vista_earthworks_near(works, at);
    return vista_shaped_height(works, &near, natural);
}

/* False if the TIN is full. */
static bool pin(vista_tile_work *w, vista_point at)
{
    vista_greedy *g = &w->greedy;
    if (!vista_rect_holds(vista_rect_grown(w->rect, -CLEAR_OF_BORDER * w->step.x), at))
        return true;
    if (g->tin.vertex_count == VISTA_TIN_VERTICES)
        return false;
    const vista_tin_point sample = {
        (int32_t)((at.x - w->square.min.x) / w->step.x * VISTA_SUBSTEPS),
        (int32_t)((at.z - w->square.min.z) / w->step.z * VISTA_SUBSTEPS),
        (float)vista_terrain_height(w->terrain->mosaic, works_of(w), &w->cache, at)};
    vista_greedy_pin(g, sample, (uint16_t)(g->tin.triangle_count - 1));
    return true;
}

/* A way is a direction on the ground. */
static vista_point moved(const vista_tile_work *w, vista_point at, vista_point way, double distance)
{
    return (vista_point){at.x + way.x * distance / w->x_metres, at.z + way.z * distance};
}

static vista_point unit_way(double x, double z)
{
    const double length = sqrt(x * x + z * z);
    return length > 0 ? (vista_point){x / length, z / length} : (vista_point){1, 0};
}

static vista_point way_between(const vista_tile_work *w, vista_point from, vista_point to)
{
    return unit_way((to.x - from.x) * w->x_metres, to.z - from.z);
}

static vista_nearest_work nearest_like(const vista_tile_work *w, const vista_work *work,
                                       vista_point at)
{
    const vista_works_near near = vista_earthworks_near(works_of(w), at);
    if (work->kind == VISTA_ROAD)
        return near.road;
    return near.road.distance < 0 ? near.road : near.water; /* a road lies over water */
}

/* Inside a bend, the edge lies farther out than half the width. */
static bool pin_side(vista_tile_work *w, const vista_work *work, vista_point middle,
                     vista_point outward)
{
    vista_point edge = moved(w, middle, outward, work->half_width);
    vista_nearest_work near = nearest_like(w, work, edge);
    for (int tries = 0; tries < 2 && near.work == work && near.distance < -slack_of(w) / 2; tries++)
        near = nearest_like(w, work, edge = moved(w, edge, outward, -near.distance));
    if (near.work != work)
        return true;
    const vista_point beyond = moved(w, edge, outward, work->shoulder);
    const double rise = vista_mosaic_height(w->terrain->mosaic, &w->cache, beyond) - near.height;
    return pin(w, edge) &&
           (fabs(rise) < FLAT_SHOULDER ||
            nearest_like(w, work, beyond).distance < work->shoulder / 2 || pin(w, beyond));
}

/* Which side of a shore is the lake's is left to the shape: both get a vertex. */
static bool pin_shore(vista_tile_work *w, const vista_work *lake, vista_point at,
                      vista_point across)
{
    const double nudge = 0.25,
                 side = vista_region_holds(&lake->region, moved(w, at, across, nudge)) ? 1 : -1;
    const vista_point bed = moved(w, at, across, side * vista_work_shelf(lake));
    return (nearest_like(w, lake, bed).distance > -vista_work_shelf(lake) / 2 || pin(w, bed)) &&
           pin_side(w, lake, at, (vista_point){-side * across.x, -side * across.z});
}

static bool pin_section(vista_tile_work *w, const vista_path_point *p, bool is_first)
{
    const vista_work *work = &works_of(w)->works.items[p->work];
    const vista_point in = is_first ? way_between(w, p->at, p[1].at)
                                    : way_between(w, p[-1].at, p->at),
                      out = p->is_last ? in : way_between(w, p->at, p[1].at);
    const vista_point along = unit_way(in.x + out.x, in.z + out.z), across = {-along.z, along.x};
    if (work->kind == VISTA_LAKE)
        return pin_shore(w, work, p->at, across);
    bool room = nearest_like(w, work, p->at).work != work || pin(w, p->at);
    room = room && pin_side(w, work, p->at, across) &&
           pin_side(w, work, p->at, (vista_point){-across.x, -across.z});
    const double end = p->is_last ? 1 : is_first ? -1 : 0;
    for (int side = -1; end != 0 && side <= 1; side += 2) {
        const vista_point tip = moved(w, moved(w, p->at, along, end * 0.866), across, side * 0.5);
        room = room && pin_side(w, work, p->at, way_between(w, p->at, tip));
    }
    return room;
}

static bool list_segment(void *user, const vista_path_point *segment)
{
    vista_tile_work *w = user;
    return VISTA_PUSH(NULL, w->segments, (uint64_t)(segment - works_of(w)->points.items));
}

bool vista_tile_list_segments(vista_tile_work *w)
{
    w->segments.count = 0;
    if (!vista_earthworks_visit(works_of(w), w->rect, list_segment, w))
        return false;
    vista_sort(w->segments.items, w->segments.count);
    size_t kept = 0;
    for (size_t i = 0; i < w->segments.count; i++)
        if (!kept || w->segments.items[kept - 1] != w->segments.items[i])
            w->segments.items[kept++] = w->segments.items[i];
    w->segments.count = kept;
    return true;
}

bool vista_tile_pin_earthworks(vista_tile_work *w)
{
    VISTA_EACH (const uint64_t, index, w->segments) {
        const vista_path_point *p = &works_of(w)->points.items[*index];
        if (!pin_section(w, p, *index == 0 || p[-1].is_last) ||
            (p[1].is_last && !pin_section(w, p + 1, false)))
            return false;
    }
    return true;
}

/* ---- Mending -------------------------------------------------------------------------------- */

static double distance_at(const vista_tile_work *w, vista_point at, bool of_water)
{
    const vista_works_near near = vista_earthworks_near(works_of(w), at);
    return !of_water ? near.road.distance : near.road.distance < 0 ? 0 : near.water.distance;
}

static vista_point find_outline(const vista_tile_work *w, vista_point inside, vista_point outside,
                                bool of_water)
{
    for (int i = 0; i < HALVINGS || vista_point_distance(inside, outside) > slack_of(w) / 4; i++) {
        const vista_point middle = vista_rect_at((vista_rect){inside, outside}, 0.5, 0.5);
        *(distance_at(w, middle, of_water) < 0 ? &inside : &outside) = middle;
    }
    return inside;
}

/* A point, and its distance from the outline. */
typedef struct sounding {
    vista_point at;
    double distance;
} sounding;

static vista_point outline_between(const vista_tile_work *w, sounding a, sounding b, bool of_water)
{
    return a.distance < b.distance ? find_outline(w, a.at, b.at, of_water)
                                   : find_outline(w, b.at, a.at, of_water);
}

static vista_point middle_of(const sounding corners[3])
{
    return (vista_point){(corners[0].at.x + corners[1].at.x + corners[2].at.x) / 3,
                         (corners[0].at.z + corners[1].at.z + corners[2].at.z) / 3};
}

/* A triangle is all road or none, as its middle is. It needs a vertex where an edge crosses the
 * outline, or where it cuts a corner, so that the middle of an edge lies on the other side. */
static bool find_mend(const vista_tile_work *w, const sounding corners[3], bool of_water,
                      vista_point *mend)
{
    const double slack = slack_of(w), clearly = fmax(0.25, 2 * slack);
    for (int i = 0; i < 3; i++) {
        const sounding a = corners[i], b = corners[(i + 1) % 3];
        if (fmin(a.distance, b.distance) < -slack && fmax(a.distance, b.distance) > slack) {
            *mend = outline_between(w, a, b, of_water);
            return true;
        }
    }
    sounding middle = {middle_of(corners)};
    middle.distance = distance_at(w, middle.at, of_water);
    for (int i = 0; i < 3; i++) {
        sounding edge = {
            vista_rect_at((vista_rect){corners[i].at, corners[(i + 1) % 3].at}, 0.5, 0.5)};
        edge.distance = distance_at(w, edge.at, of_water);
        if (middle.distance < 0 ? edge.distance > clearly : edge.distance < -clearly) {
            *mend = outline_between(w, middle, edge, of_water);
            return true;
        }
        /* An edge from side to side would fray across a road, and leave a bed as high as the water.
         */
        if (edge.distance < -2 * clearly &&
            fmin(corners[i].distance, corners[(i + 1) % 3].distance) >= -slack) {
            *mend = edge.at;
            return true;
        }
    }
    return false;
}

static bool mixes_surfacings(const vista_tile_work *w)
{
    const vista_earthworks *e = works_of(w);
    uint64_t materials = 0;
    VISTA_EACH (const uint64_t, index, w->segments) {
        const vista_work *work = &e->works.items[e->points.items[*index].work];
        materials |= work->kind == VISTA_ROAD ? UINT64_C(1) << work->material : 0;
    }
    return materials & (materials - 1);
}

/* VISTA_NONE off the roads. */
static uint32_t surfacing_at(const vista_tile_work *w, vista_point at)
{
    const vista_nearest_work road = vista_earthworks_near(works_of(w), at).road;
    return road.distance < 0 ? road.work->material : VISTA_NONE;
}

/* Where a lane meets a road of another material, a triangle needs a vertex on the seam if a corner
 * reaches over it. */
static bool find_seam(const vista_tile_work *w, const sounding corners[3], vista_point *mend)
{
    const double overlap = 0.4; /* metres that may stay */
    const vista_point middle = middle_of(corners);
    const uint32_t own = surfacing_at(w, middle);
    for (int i = 0; own != VISTA_NONE && i < 3; i++) {
        vista_point inside = middle, beyond = moved(w, corners[i].at,
                                                    way_between(w, corners[i].at, middle), overlap);
        const uint32_t other = surfacing_at(w, beyond);
        if (other == own || other == VISTA_NONE)
            continue;
        for (int k = 0; k < HALVINGS; k++) {
            *mend = vista_rect_at((vista_rect){inside, beyond}, 0.5, 0.5);
            *(surfacing_at(w, *mend) == own ? &inside : &beyond) = *mend;
        }
        return true;
    }
    return false;
}

/* Only triangles that have one of the vertices from `first_new` on can have changed. */
static void list_mends(vista_tile_work *w, bool of_water, uint32_t first_new, size_t *count)
{
    const vista_tin *tin = &w->greedy.tin;
    const bool has_seams = !of_water && mixes_surfacings(w);
    float distances[VISTA_TIN_VERTICES];
    for (uint32_t i = 0; i < tin->vertex_count; i++)
        distances[i] = NAN;
    for (uint32_t i = 0; i < tin->triangle_count && *count < VISTA_TIN_VERTICES; i++) {
        const uint16_t *own = tin->triangles[i].corners;
        sounding corners[3];
        if (VISTA_MAX(own[0], VISTA_MAX(own[1], own[2])) < first_new)
            continue;
        for (int k = 0; k < 3; k++) {
            const vista_point at =
                vista_tile_place(w, tin->vertices[own[k]].x, tin->vertices[own[k]].z);
            if (isnan(distances[own[k]]))
                distances[own[k]] = (float)distance_at(w, at, of_water);
            corners[k] = (sounding){at, distances[own[k]]};
        }
        if (isfinite(corners[0].distance) || isfinite(corners[1].distance) ||
            isfinite(corners[2].distance))
            *count += find_mend(w, corners, of_water, &w->mends[*count]) ||
                      (has_seams && find_seam(w, corners, &w->mends[*count]));
    }
}

bool vista_tile_mend_earthworks(vista_tile_work *w, uint32_t first_new)
{
    const bool has_water = vista_earthworks_have_water(works_of(w));
    for (int round = 0; round < MENDING_ROUNDS && first_new != w->greedy.tin.vertex_count;
         round++) {
        size_t count = 0;
        list_mends(w, false, first_new, &count);
        if (has_water)
            list_mends(w, true, first_new, &count);
        first_new = w->greedy.tin.vertex_count;
        for (size_t i = 0; i < count; i++)
            if (!pin(w, w->mends[i]))
                return false;
    }
    return true;
}
