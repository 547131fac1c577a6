/* A tile's part of the coarse graph: portals on its border, and the cost between each two.
 *
 * Every stretch of border that can be crossed gets a portal, so the graph joins exactly what the
 * cells join. Both tiles find the same stretches, each from its own cells and its ring. */
#include "src/base/arena.h"
#include "src/nav/grid/grid.h"

enum {
    PORTAL_SPACING = 16, /* cells, at most */
    UNIT = 32,           /* a cell's side, in the costs of one tile's search */
    LANES = 4,           /* portals that one instruction serves */
    MAX_BUNDLES = 8      /* of that many, in one search */
};
static const float UNREACHED = 1e9f;

size_t vista_nav_graph_bytes(const vista_nav_graph *graph)
{
    return graph->count * (sizeof *graph->portals + graph->count * sizeof *graph->costs);
}

static bool allocate_graph(const vista_allocator *allocator, const vista_nav_portal *portals,
                           uint32_t count, vista_nav_graph *graph)
{
    *graph = (vista_nav_graph){count};
    if (!count)
        return true;
    if (!(graph->portals = vista_allocate(allocator, vista_nav_graph_bytes(graph)))) {
        graph->count = 0;
        return false;
    }
    graph->costs = (uint16_t *)(graph->portals + count);
    memcpy(graph->portals, portals, count * sizeof *portals);
    return true;
}

bool vista_nav_graph_copy(const vista_allocator *allocator, const vista_nav_graph *from,
                          vista_nav_graph *to)
{
    if (!allocate_graph(allocator, from->portals, from->count, to))
        return false;
    if (to->count)
        memcpy(to->costs, from->costs, (size_t)to->count * to->count * sizeof *to->costs);
    return true;
}

void vista_nav_graph_free(const vista_allocator *allocator, vista_nav_graph *graph)
{
    vista_release(allocator, graph->portals);
    *graph = (vista_nav_graph){0};
}

uint32_t vista_nav_entrance(const vista_nav_record *spec, vista_nav_place tile,
                            const vista_nav_graph *graph, vista_nav_spot spot, int way)
{
    for (uint32_t i = 0; i < graph->count; i++) {
        const vista_nav_spot own = vista_nav_portal_spot(spec, tile, &graph->portals[i]);
        if (graph->portals[i].side == vista_nav_opposite(way) && own.x == spot.x &&
            own.z == spot.z && own.height == spot.height)
            return i;
    }
    return VISTA_NONE;
}

/* ---- Portals -------------------------------------------------------------------------------- */

typedef VISTA_ARRAY(vista_nav_portal) portal_list;

static float price_of_crossing(const vista_nav_grid *grid, vista_nav_spot spot, int side)
{
    return vista_nav_move_price(grid, vista_nav_floor_near(grid, spot),
                                vista_nav_beside(grid, spot, side));
}

/* Moves along the border, if the crossing there and the one at `spot` have no gap between them.
 * They must have one price too, so that a narrow road gets a portal of its own. */
static bool slide(const vista_nav_grid *grid, vista_nav_spot *spot, int side, int along)
{
    const int square = VISTA_NAV_SIDES + (along == vista_nav_next_side(side) ? side : along);
    vista_nav_spot to = *spot;
    if (!vista_nav_goes(grid->floors[vista_nav_floor_near(grid, to)], square) ||
        vista_nav_move(grid, &to, along) == VISTA_NONE || !vista_nav_owns(grid, to) ||
        (grid->prices.count &&
         price_of_crossing(grid, to, side) != price_of_crossing(grid, *spot, side)))
        return false;
    *spot = to;
    return true;
}

/* Adds the portals of the stretch that starts at `spot`, unless none does. */
static bool add_stretch(const vista_allocator *allocator, const vista_nav_grid *grid,
                        vista_nav_spot spot, int side, portal_list *portals)
{
    const int along = side % 2 ? 0 : 1; /* +X or +Z, for both tiles */
    vista_nav_spot stretch[VISTA_NAV_MAX_CELLS] = {spot};
    if (slide(grid, &spot, side, vista_nav_opposite(along)))
        return true;
    int length = 1;
    while (slide(grid, &spot, side, along))
        stretch[length++] = spot;
    const int pieces = (length + PORTAL_SPACING - 1) / PORTAL_SPACING;
    for (int piece = 0; piece < pieces; piece++) {
        const vista_nav_spot own = stretch[(2 * piece + 1) * length / (2 * pieces)];
        vista_nav_spot beyond = own;
        vista_nav_move(grid, &beyond, side);
        const vista_nav_portal portal = {(uint8_t)(own.x - grid->corner.x - 1),
                                         (uint8_t)(own.z - grid->corner.z - 1),
                                         (uint8_t)side,
                                         0,
                                         own.height,
                                         beyond.height};
        if (!VISTA_PUSH(allocator, *portals, portal))
            return false;
    }
    return true;
}

static bool list_portals(const vista_allocator *allocator, const vista_nav_grid *grid,
                         portal_list *portals)
{
    const int32_t last = grid->width - 2;
    for (vista_nav_walk at = {0}; vista_nav_next(grid, &at);) {
        const bool on_side[] = {at.x == last, at.z == last, at.x == 1, at.z == 1};
        for (int side = 0; side < VISTA_NAV_SIDES; side++)
            if (on_side[side] && vista_nav_owns(grid, at.spot) &&
                vista_nav_goes(grid->floors[at.floor], side) &&
                !add_stretch(allocator, grid, at.spot, side, portals))
                return false;
    }
    return true;
}

vista_status vista_nav_find_portals(const vista_allocator *allocator, const vista_nav_grid *grid,
                                    vista_nav_graph *graph, vista_error *error)
{
    portal_list portals = {0};
    vista_status status = VISTA_OK;
    *graph = (vista_nav_graph){0};
    const bool listed = list_portals(allocator, grid, &portals);
    if (portals.count > VISTA_NAV_MAX_PORTALS)
        status = VISTA_FAIL(error, VISTA_ERROR_LIMIT, "it has more than %d ways in",
                            VISTA_NAV_MAX_PORTALS);
    else if (!listed || !allocate_graph(allocator, portals.items, (uint32_t)portals.count, graph))
        status = VISTA_FAIL_MEMORY(error);
    VISTA_FREE_ARRAY(allocator, portals);
    return status;
}

/* ---- Costs ---------------------------------------------------------------------------------- */

/* A floor's moves within the tile. One that it lacks leads back to itself, which needs no test. */
typedef struct moves {
    uint32_t to[VISTA_NAV_WAYS];
    float cost[VISTA_NAV_WAYS]; /* whole numbers */
} moves;

typedef struct bundle {
    float costs[LANES]; /* whole numbers, so their sums are exact */
} bundle;

/* The costs to many portals at once, by sweeping down and up the rows until none falls. That takes
 * a few more steps than a search from each portal, but none of them branches. */
typedef struct flood {
    const vista_nav_grid *grid;
    moves *moves;
    uint32_t *portal_floors;
    bundle *bundles; /* `width` of them for each floor */
    uint32_t width;
} flood;

static size_t lay_out(void *block, uint32_t portal_count, flood *f)
{
    vista_arena arena = {block, 0};
    f->width = VISTA_MIN((portal_count + LANES - 1) / LANES, MAX_BUNDLES);
    VISTA_CARVE(&arena, f->bundles, (size_t)f->grid->floor_count * f->width);
    VISTA_CARVE(&arena, f->moves, f->grid->floor_count);
    VISTA_CARVE(&arena, f->portal_floors, portal_count);
    return arena.used;
}

static void list_moves(const vista_nav_grid *grid, float rise, moves *all)
{
    for (vista_nav_walk at = {0}; vista_nav_next(grid, &at);) {
        int32_t climbs[VISTA_NAV_WAYS];
        moves *own = &all[at.floor];
        for (int way = 0; way < VISTA_NAV_WAYS; way++) {
            vista_nav_spot spot = at.spot;
            const uint32_t to = vista_nav_move(grid, &spot, way);
            const bool goes = vista_nav_goes(grid->floors[at.floor], way) && to != VISTA_NONE &&
                              vista_nav_owns(grid, spot);
            own->to[way] = goes ? to : at.floor;
            climbs[way] = spot.height - at.spot.height;
        }
        float costs[VISTA_NAV_WAYS]; /* these loops are apart, so that they take SIMD */
        for (int way = 0; way < VISTA_NAV_WAYS; way++)
            costs[way] = vista_nav_move_length(way, climbs[way], rise) * UNIT;
        for (int way = 0; grid->prices.count && way < VISTA_NAV_WAYS; way++)
            costs[way] *= vista_nav_move_price(grid, at.floor, own->to[way]);
        for (int way = 0; way < VISTA_NAV_WAYS; way++)
            own->cost[way] = (float)(int32_t)VISTA_MIN(costs[way] + 0.5f, UINT16_MAX);
    }
}

static inline bundle raised(bundle b, float by)
{
    for (int i = 0; i < LANES; i++)
        b.costs[i] += by;
    return b;
}

static inline bundle lesser(bundle a, bundle b)
{
    for (int i = 0; i < LANES; i++)
        a.costs[i] = b.costs[i] < a.costs[i] ? b.costs[i] : a.costs[i];
    return a;
}

static inline void note_gain(bundle *gain, bundle old, bundle now)
{
    for (int i = 0; i < LANES; i++)
        gain->costs[i] += old.costs[i] - now.costs[i];
}

/* Lowers a floor's costs by way of some of its neighbours. `gain` sums how far they fell. */
static inline void relax(const flood *f, uint32_t floor, const int *ways, int count, bundle *gain)
{
    const moves own = f->moves[floor];
    for (size_t b = 0; b < f->width; b++) {
        const bundle old = f->bundles[(size_t)floor * f->width + b];
        bundle least = old;
        for (int i = 0; i < count; i++) {
            const bundle next = f->bundles[(size_t)own.to[ways[i]] * f->width + b];
            least = lesser(least, raised(next, own.cost[ways[i]]));
        }
        f->bundles[(size_t)floor * f->width + b] = least;
        note_gain(gain, old, least);
    }
}

/* Takes in the row before or after, and passes it along both ways. Says whether any cost fell. */
static inline bool sweep_row(const flood *f, int32_t z, const int ways[4])
{
    const uint32_t *starts = f->grid->starts + (size_t)z * f->grid->width;
    bundle gain = {{0}};
    for (uint32_t floor = starts[0]; floor < starts[f->grid->width]; floor++)
        relax(f, floor, ways, 4, &gain);
    for (uint32_t floor = starts[f->grid->width]; floor-- > starts[0];)
        relax(f, floor, (const int[]){0}, 1, &gain);
    return gain.costs[0] + gain.costs[1] + gain.costs[2] + gain.costs[3] > 0;
}

static void settle(const flood *f)
{
    static const int from_above[] = {6, 3, 7, 2}, from_below[] = {5, 1, 4, 2};
    const int32_t last = f->grid->width - 2;
    /* By row: the row on that side has changed since it was swept from there. */
    bool stale[2][VISTA_NAV_MAX_CELLS + 2];
    memset(stale, true, sizeof stale);
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (int32_t i = 0; i < 2 * last; i++) {
            const bool is_up = i >= last;
            const int32_t z = is_up ? 2 * last - i : i + 1;
            if (stale[is_up][z] &&
                (is_up ? sweep_row(f, z, from_below) : sweep_row(f, z, from_above)))
                goes_on = stale[0][z + 1] = stale[1][z - 1] = true;
            stale[is_up][z] = false;
        }
    }
}

static float *cost_at(const flood *f, size_t portal, size_t source)
{
    return &f->bundles[(size_t)f->portal_floors[portal] * f->width + source / LANES]
                .costs[source % LANES];
}

static uint16_t stored_cost(float cost)
{
    enum { SCALE = UNIT / VISTA_NAV_COST_STEPS };
    return cost == UNREACHED
               ? VISTA_NAV_NO_WAY
               : (uint16_t)VISTA_MIN(((uint32_t)cost + SCALE / 2) / SCALE, VISTA_NAV_NO_WAY - 1);
}

static void fill_costs(const flood *f, const vista_nav_grid *grid, vista_nav_graph *graph)
{
    const size_t count = graph->count, at_once = (size_t)f->width * LANES;
    for (size_t i = 0; i < count; i++) {
        const vista_nav_portal *portal = &graph->portals[i];
        f->portal_floors[i] = vista_nav_floor_near(
            grid, (vista_nav_spot){grid->corner.x + 1 + portal->x, grid->corner.z + 1 + portal->z,
                                   portal->height});
    }
    for (size_t first = 0; first < count; first += at_once) {
        const size_t end = VISTA_MIN(first + at_once, count);
        for (size_t i = 0; i < (size_t)grid->floor_count * f->width; i++)
            f->bundles[i] = (bundle){{UNREACHED, UNREACHED, UNREACHED, UNREACHED}};
        for (size_t from = first; from < end; from++)
            *cost_at(f, from, from - first) = 0;
        settle(f);
        for (size_t from = first; from < end; from++)
            for (size_t to = 0; to < count; to++)
                graph->costs[from * count + to] = stored_cost(*cost_at(f, to, from - first));
    }
}

vista_status vista_nav_make_graph(const vista_allocator *allocator, const vista_nav_record *spec,
                                  const vista_nav_grid *grid, vista_nav_graph *graph,
                                  vista_error *error)
{
    VISTA_TRY(vista_nav_find_portals(allocator, grid, graph, error));
    if (!graph->count)
        return VISTA_OK;
    flood f = {grid};
    void *block = vista_allocate(allocator, lay_out(NULL, graph->count, &f));
    if (!block)
        return VISTA_FAIL_MEMORY(error);
    lay_out(block, graph->count, &f);
    list_moves(grid, vista_nav_rise(spec), f.moves);
    fill_costs(&f, grid, graph);
    vista_release(allocator, block);
    return VISTA_OK;
}
