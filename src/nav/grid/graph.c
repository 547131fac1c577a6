/* A tile's part of the coarse graph: portals on its border, and the cost between each two.
 *
 * Every stretch of border that can be crossed gets a portal, so the graph joins exactly what the
 * cells join. Both tiles find the same stretches, each from its own cells and its ring. */
#include "src/base/arena.h"
#include "src/nav/grid/grid.h"

enum {
    PORTAL_SPACING = 16, /* cells, at most */
    UNIT = 32,           /* a cell's side, in the costs of one tile's search */
    BUCKETS = 16         /* each a UNIT wide; together more than the longest move */
};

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

/* Moves along the border, if the crossing there and the one at `spot` have no gap between them. */
static bool slide(const vista_nav_grid *grid, vista_nav_spot *spot, int side, int along)
{
    const int square = VISTA_NAV_SIDES + (along == vista_nav_next_side(side) ? side : along);
    vista_nav_spot to = *spot;
    if (!vista_nav_goes(grid->floors[vista_nav_floor_near(grid, to)], square) ||
        vista_nav_move(grid, &to, along) == VISTA_NONE || !vista_nav_owns(grid, to))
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
    uint8_t cost[VISTA_NAV_WAYS];
} moves;

/* Dial's algorithm. No move is shorter than a bucket is wide, so the floors in one need no order.
 */
typedef struct flood {
    uint32_t floor_count;
    moves *moves;
    uint32_t *costs, *portal_floors;
    uint32_t *buckets[BUCKETS];
} flood;

static size_t lay_out(void *block, uint32_t portal_count, flood *f)
{
    vista_arena arena = {block, 0};
    VISTA_CARVE(&arena, f->moves, f->floor_count);
    VISTA_CARVE(&arena, f->costs, f->floor_count);
    VISTA_CARVE(&arena, f->portal_floors, portal_count);
    for (int i = 0; i < BUCKETS; i++)
        VISTA_CARVE(&arena, f->buckets[i], f->floor_count);
    return arena.used;
}

static void list_moves(const vista_nav_grid *grid, float rise, moves *all)
{
    for (vista_nav_walk at = {0}; vista_nav_next(grid, &at);) {
        for (int way = 0; way < VISTA_NAV_WAYS; way++) {
            vista_nav_spot spot = at.spot;
            const uint32_t to = vista_nav_move(grid, &spot, way);
            const bool goes = vista_nav_goes(grid->floors[at.floor], way) && to != VISTA_NONE &&
                              vista_nav_owns(grid, spot);
            const float cost = vista_nav_move_length(way, spot.height - at.spot.height, rise);
            all[at.floor].to[way] = goes ? to : at.floor;
            all[at.floor].cost[way] = (uint8_t)VISTA_MIN(cost * UNIT + 0.5f, UINT8_MAX);
        }
    }
}

static void flood_from(const flood *f, uint32_t source)
{
    uint32_t *costs = f->costs, filled[BUCKETS] = {1}, waiting = 1;
    memset(costs, 0xff, f->floor_count * sizeof *costs);
    costs[source] = 0;
    f->buckets[0][0] = source;
    for (uint32_t round = 0; waiting; round++) {
        for (uint32_t i = 0; i < filled[round % BUCKETS]; i++) {
            const uint32_t floor = f->buckets[round % BUCKETS][i], so_far = costs[floor];
            if (so_far / UNIT != round) /* it has moved to an earlier bucket */
                continue;
            for (int way = 0; way < VISTA_NAV_WAYS; way++) {
                const uint32_t to = f->moves[floor].to[way], old = costs[to];
                const uint32_t cost = so_far + f->moves[floor].cost[way], bucket = cost / UNIT;
                if (cost >= old)
                    continue;
                costs[to] = cost;
                if (bucket != old / UNIT)
                    f->buckets[bucket % BUCKETS][filled[bucket % BUCKETS]++] = to, waiting++;
            }
        }
        waiting -= filled[round % BUCKETS];
        filled[round % BUCKETS] = 0;
    }
}

static uint16_t stored_cost(uint32_t cost)
{
    enum { SCALE = UNIT / VISTA_NAV_COST_STEPS };
    return cost == UINT32_MAX
               ? VISTA_NAV_NO_WAY
               : (uint16_t)VISTA_MIN((cost + SCALE / 2) / SCALE, VISTA_NAV_NO_WAY - 1);
}

static void fill_costs(const flood *f, const vista_nav_grid *grid, vista_nav_graph *graph)
{
    const size_t count = graph->count;
    for (size_t i = 0; i < count; i++) {
        const vista_nav_portal *portal = &graph->portals[i];
        f->portal_floors[i] = vista_nav_floor_near(
            grid, (vista_nav_spot){grid->corner.x + 1 + portal->x, grid->corner.z + 1 + portal->z,
                                   portal->height});
    }
    for (size_t from = 0; from < count; from++) {
        graph->costs[from * count + from] = 0;
        if (from + 1 < count)
            flood_from(f, f->portal_floors[from]);
        for (size_t to = from + 1; to < count; to++)
            graph->costs[from * count + to] = graph->costs[to * count + from] =
                stored_cost(f->costs[f->portal_floors[to]]);
    }
}

vista_status vista_nav_make_graph(const vista_allocator *allocator, const vista_nav_record *spec,
                                  const vista_nav_grid *grid, vista_nav_graph *graph,
                                  vista_error *error)
{
    VISTA_TRY(vista_nav_find_portals(allocator, grid, graph, error));
    if (!graph->count)
        return VISTA_OK;
    flood f = {grid->floor_count};
    void *block = vista_allocate(allocator, lay_out(NULL, graph->count, &f));
    if (!block)
        return VISTA_FAIL_MEMORY(error);
    lay_out(block, graph->count, &f);
    list_moves(grid, vista_nav_rise(spec), f.moves);
    fill_costs(&f, grid, graph);
    vista_release(allocator, block);
    return VISTA_OK;
}
