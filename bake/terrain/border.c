#include "bake/terrain/border.h"

#include <stdlib.h>

#include "bake/terrain/tin.h"

/* With this many vertices a border is about as fine as the inside of a full tile. */
enum {
    USUAL_VERTICES = 144,
    ROUGH_VERTICES = 56,
    BIN_STEPS = VISTA_TILE_STEPS / VISTA_BORDER_BINS
};

/* Crossings are found on pieces this many samples long, which start at the world's origin so that
 * every level finds the same ones. */
#define PIECE_SAMPLES 4

/* Earthworks are looked for this often. A border that runs in a road is pinned at every so many. */
#define PROBE_METRES 0.5
enum { PROBES_ALONG_ROAD = 24 };
/* So many are skipped at once where there are none, since a border may be a continent long. */
enum { PROBES_IN_LEAP = 4096 };

#define ROUGH_ERROR 4 /* of the tolerance */

typedef struct cut {
    double at, height; /* `at` is in steps */
    bool pinned;
} cut;
typedef VISTA_ARRAY(cut) profile;

static vista_point point_at(const vista_border_plan *plan, double metres)
{
    return plan->along_x ? (vista_point){metres, plan->fixed} : (vista_point){plan->fixed, metres};
}

static int compare_cuts(const void *left, const void *right)
{
    const cut *a = left, *b = right;
    return (a->at > b->at) - (a->at < b->at);
}

typedef struct tracing {
    const vista_mosaic *mosaic;
    vista_cell_grid_cache *cache;
    const vista_border_plan *plan;
    profile *cuts;
    vista_shares shares;
    bool has_earthworks;
} tracing;

static bool add_cut(tracing *t, double metres)
{
    const double at = (metres - t->plan->start) / t->plan->step;
    if (at <= t->plan->ends[0] || at >= t->plan->ends[1])
        return true;
    const double height =
        vista_terrain_height(t->mosaic, t->plan->earthworks, t->cache, point_at(t->plan, metres));
    return VISTA_PUSH(NULL, *t->cuts, (cut){at, height, false});
}

static bool add_pin(tracing *t, double metres)
{
    const size_t before = t->cuts->count;
    const bool room = add_cut(t, metres);
    if (t->cuts->count > before)
        t->cuts->items[before].pinned = t->plan->step <= VISTA_EARTHWORK_STEP;
    return room;
}

/* Pins the edge of a road or of water between two probes, and the middle of what it ends. `entered`
 * is where the border last went into one. */
static bool pin_outline(tracing *t, double metres, double before, double now, double *entered)
{
    if ((before < 0) == (now < 0))
        return true;
    const double edge = metres - PROBE_METRES * now / (now - before),
                 middle = (*entered + edge) / 2;
    *entered = now < 0 ? edge : NAN;
    return add_pin(t, edge) && (isnan(middle) || add_pin(t, middle));
}

static bool is_untouched(const vista_border_plan *plan, int64_t probe, int64_t count)
{
    return !vista_earthworks_reach(
        plan->earthworks, (vista_rect){point_at(plan, (double)(probe - 1) * PROBE_METRES),
                                       point_at(plan, (double)(probe + count) * PROBE_METRES)});
}

/* The probes lie at multiples of their spacing, so that every level finds the same profile. */
static bool trace_earthworks(tracing *t)
{
    const vista_border_plan *plan = t->plan;
    const int64_t last = (int64_t)ceil((plan->start + plan->ends[1] * plan->step) / PROBE_METRES);
    double entered[2] = {NAN, NAN};
    vista_works_near before = {0};
    bool room = true;
    for (int64_t i = (int64_t)floor((plan->start + plan->ends[0] * plan->step) / PROBE_METRES),
                 first = i;
         room && i <= last; i++) {
        while (i % PROBES_IN_LEAP == 0 && i + PROBES_IN_LEAP < last &&
               is_untouched(plan, i, PROBES_IN_LEAP))
            i += PROBES_IN_LEAP;
        const double metres = (double)i * PROBE_METRES;
        const vista_works_near now =
            vista_earthworks_near(plan->earthworks, point_at(plan, metres));
        if (i > first)
            room = pin_outline(t, metres, fmin(before.road.distance, 1), fmin(now.road.distance, 1),
                               entered) &&
                   pin_outline(t, metres, fmin(before.water.distance, 1),
                               fmin(now.water.distance, 1), entered + 1);
        if (now.road.work ||
            (now.water.work && now.water.distance > -vista_work_shelf(now.water.work)))
            room =
                room && (now.road.distance < 0 && i % PROBES_ALONG_ROAD == 0 ? add_pin
                                                                             : add_cut)(t, metres);
        t->has_earthworks |= now.road.work || now.water.work;
        before = now;
    }
    return room;
}

/* The piece is halved until it suits the maps that lie along it. */
static bool trace_piece(tracing *t, int64_t index, double length)
{
    const vista_border_plan *plan = t->plan;
    const vista_rect way = {point_at(plan, (double)index * length),
                            point_at(plan, (double)(index + 1) * length)};
    const double spacing = vista_mosaic_spacing(t->mosaic, way);
    if (isinf(spacing) ||
        (double)(index + 1) * length <= plan->start + plan->ends[0] * plan->step ||
        (double)index * length >= plan->start + plan->ends[1] * plan->step)
        return true;
    if (length > PIECE_SAMPLES * spacing)
        return trace_piece(t, 2 * index, length / 2) && trace_piece(t, 2 * index + 1, length / 2);
    t->shares.count = 0;
    bool room = vista_mosaic_crossings(t->mosaic, t->cache, way.min, way.max, &t->shares);
    VISTA_EACH (const double, share, t->shares)
        room = room && add_cut(t, ((double)index + *share) * length);
    return room;
}

static bool trace_profile(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                          const vista_border_plan *plan, profile *cuts, bool *has_earthworks)
{
    const double longest = ldexp(PIECE_SAMPLES * mosaic->spacing, 48); /* of any world */
    tracing t = {mosaic, cache, plan, cuts};
    bool room = VISTA_PUSH(NULL, *cuts, (cut){plan->ends[0], plan->heights[0], false}) &&
                trace_piece(&t, -1, longest) && trace_piece(&t, 0, longest);
    const int pieces = mosaic->grid->terrain->border_pieces;
    for (int i = 1; i < pieces; i++)
        room = room && add_cut(&t, plan->start + plan->step * i * VISTA_TILE_STEPS / pieces);
    const vista_rect line = {point_at(plan, plan->start),
                             point_at(plan, plan->start + plan->step * VISTA_TILE_STEPS)};
    room = room && (!vista_earthworks_reach(plan->earthworks, line) || trace_earthworks(&t));
    *has_earthworks = t.has_earthworks && plan->step <= VISTA_EARTHWORK_STEP;
    VISTA_FREE_ARRAY(NULL, t.shares);
    if (!room || !VISTA_PUSH(NULL, *cuts, (cut){plan->ends[1], plan->heights[1], false}))
        return false;
    qsort(cuts->items, cuts->count, sizeof(cut), compare_cuts);
    return true;
}

static vista_surface_kind kind_of(const vista_border_plan *plan, vista_cell_grid_cache *cache,
                                  const cut *c)
{
    const vista_point at = point_at(plan, plan->start + c->at * plan->step);
    if (vista_mask_holds(plan->holes, cache, at))
        return VISTA_SURFACE_HOLE;
    const bool is_sea = plan->tells_sea && fabs(c->height) < VISTA_SHORE_SLACK &&
                        !(plan->imagery && vista_picture_covers(plan->imagery, cache, at));
    return is_sea ? VISTA_SURFACE_SEA : VISTA_SURFACE_LAND;
}

static void pin_holes(const vista_border_plan *plan, vista_cell_grid_cache *cache, profile *cuts)
{
    vista_surface_kind before = VISTA_SURFACE_LAND;
    for (size_t i = 0, pins = 0; i < cuts->count && pins < USUAL_VERTICES; i++) {
        cut *c = &cuts->items[i];
        const vista_surface_kind kind = kind_of(plan, cache, c);
        if (i > 0 && kind != before)
            c->pinned = c[-1].pinned = true, pins += 2;
        before = kind;
    }
}

/* The first cut past `at`, or the last. */
static const cut *cut_after(const profile *cuts, double at)
{
    size_t low = 1, high = cuts->count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (cuts->items[middle].at > at)
            high = middle;
        else
            low = middle + 1;
    }
    return &cuts->items[low];
}

static double profile_height(const profile *cuts, double at)
{
    const cut *b = cut_after(cuts, at), *a = b - 1;
    return b->at > a->at ? a->height + (b->height - a->height) * (at - a->at) / (b->at - a->at)
                         : a->height;
}

static vista_border_vertex vertex_at(int32_t at, double height, double step)
{
    return (vista_border_vertex){at, (float)(round(height / step) * step), 0};
}

/* How far the segment that starts at `a` lies above a cut. */
static double rise_over(const vista_border_plan *plan, const vista_border_vertex *a, const cut *c)
{
    return a->height + (a[1].height - a->height) * (c->at - a->at) / (a[1].at - a->at) - c->height -
           plan->bend * (c->at - a->at) * (a[1].at - c->at);
}

typedef struct split {
    double error;
    int32_t at;
} split;

static split worst_split(const vista_border_plan *plan, const profile *cuts,
                         const vista_border_vertex *a)
{
    split worst = {0, 0};
    for (const cut *c = cut_after(cuts, a->at); c->at < a[1].at; c++) {
        double error = c->pinned ? INFINITY : fabs(rise_over(plan, a, c));
        int32_t at = (int32_t)(c->at + 0.5);
        if (error > worst.error && at > a->at && at < a[1].at)
            worst = (split){error, at};
    }
    return worst;
}

/* Returns the error that is left. */
static double simplify(const vista_border_plan *plan, const profile *cuts, uint32_t usual,
                       vista_border *border)
{
    split chosen = {0, 0};
    vista_border_vertex *v = border->vertices;
    split splits[VISTA_BORDER_VERTICES];
    for (int i = 0; i < 2; i++)
        v[i] = vertex_at(plan->ends[i], plan->heights[i], plan->height_step);
    splits[0] = worst_split(plan, cuts, v);
    for (border->count = 2; border->count < VISTA_BORDER_VERTICES; border->count++) {
        uint32_t worst = 0;
        for (uint32_t i = 1; i + 1 < border->count; i++)
            worst = splits[i].error > splits[worst].error ? i : worst;
        chosen = splits[worst];
        if (chosen.error <= plan->tolerance ||
            (border->count >= usual && chosen.error < plan->ancestry.allowed))
            break;
        size_t later = border->count - worst - 1;
        memmove(&v[worst + 2], &v[worst + 1], later * sizeof *v);
        memmove(&splits[worst + 1], &splits[worst], later * sizeof *splits);
        v[worst + 1] = vertex_at(chosen.at, profile_height(cuts, chosen.at), border->height_step);
        splits[worst] = worst_split(plan, cuts, &v[worst]);
        splits[worst + 1] = worst_split(plan, cuts, &v[worst + 1]);
    }
    return chosen.error;
}

/* A border that is too rough for any leaf need only be as fine as the inside of a parent. */
static void fit_profile(const vista_border_plan *plan, const profile *cuts, bool has_earthworks,
                        vista_border *border)
{
    border->height_step =
        fmin(plan->height_step, has_earthworks ? VISTA_EARTHWORK_HEIGHT_STEP : INFINITY);
    const double error =
        simplify(plan, cuts, has_earthworks ? VISTA_BORDER_VERTICES : USUAL_VERTICES, border);
    if (error <= ROUGH_ERROR * plan->tolerance || isinf(error) || has_earthworks)
        return;
    border->height_step = ldexp(1, ilogb(fmin(error, 256 * plan->height_step)));
    simplify(plan, cuts, (uint32_t)VISTA_CLAMP(cuts->count / 4, ROUGH_VERTICES, USUAL_VERTICES),
             border);
}

static int first_bin(const vista_border_vertex *segment)
{
    return segment->at / BIN_STEPS;
}

static int last_bin(const vista_border_vertex *segment)
{
    return (segment[1].at - 1) / BIN_STEPS;
}

/* Notes each segment's rise above the profile as its first vertex's skirt, and its sag below it
 * in `own`. */
static void measure(const vista_border_plan *plan, const profile *cuts, vista_border *border,
                    vista_border_ancestry *own)
{
    for (vista_border_vertex *a = border->vertices; a + 1 < border->vertices + border->count; a++) {
        float sag = 0;
        for (const cut *c = cut_after(cuts, a->at); c->at < a[1].at; c++) {
            a->skirt = fmaxf(a->skirt, (float)rise_over(plan, a, c));
            sag = fmaxf(sag, (float)-rise_over(plan, a, c));
        }
        own->allowed = fmaxf(own->allowed, fmaxf(a->skirt, sag));
        for (int bin = first_bin(a); bin <= last_bin(a); bin++)
            own->sag[bin] = fmaxf(own->sag[bin], sag);
    }
}

/* `ancestry` bounds how far a coarser neighbour sags, and `finer` how far a finer one does. */
static void hang_skirts(const vista_border_plan *plan, float finer, vista_border *border)
{
    float before = 0;
    for (uint32_t i = 0; i < border->count; i++) {
        vista_border_vertex *a = &border->vertices[i];
        float sag = finer, after = 0;
        if (i + 1 < border->count) {
            for (int bin = first_bin(a); bin <= last_bin(a); bin++)
                sag = fmaxf(sag, plan->ancestry.sag[bin]);
            after = a->skirt + sag + (float)plan->skirt_margin;
        }
        a->skirt = fmaxf(before, after);
        before = after;
    }
}

static void bequeath(const vista_border_plan *plan, const vista_border_ancestry *own,
                     vista_border *border)
{
    border->whole.allowed = own->allowed;
    for (int bin = 0; bin < VISTA_BORDER_BINS; bin++)
        border->whole.sag[bin] = fmaxf(own->sag[bin], plan->ancestry.sag[bin]);
    for (int half = 0; half < 2; half++) {
        border->halves[half].allowed = own->allowed;
        for (int bin = 0; bin < VISTA_BORDER_BINS; bin++) {
            int from = (half * VISTA_BORDER_BINS + bin) / 2;
            border->halves[half].sag[bin] = border->whole.sag[from];
        }
    }
}

vista_status vista_border_fit(const vista_mosaic *mosaic, vista_cell_grid_cache *cache,
                              const vista_border_plan *plan, vista_border *border,
                              vista_error *error)
{
    profile cuts = {0};
    bool has_earthworks, traced = trace_profile(mosaic, cache, plan, &cuts, &has_earthworks);
    if (traced) {
        vista_border_ancestry own = {.allowed = (float)plan->tolerance};
        int32_t middle = VISTA_TILE_STEPS / 2;
        pin_holes(plan, cache, &cuts);
        fit_profile(plan, &cuts, has_earthworks, border);
        measure(plan, &cuts, border, &own);
        hang_skirts(plan, own.allowed, border);
        bequeath(plan, &own, border);
        border->middle_height = middle <= plan->ends[0]   ? plan->heights[0]
                                : middle >= plan->ends[1] ? plan->heights[1]
                                                          : (float)profile_height(&cuts, middle);
    }
    VISTA_FREE_ARRAY(NULL, cuts);
    return traced ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}
