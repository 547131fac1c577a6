/* A tile of navigation: its floors, and its part of the coarse graph. */
#ifndef VISTA_NAV_GRID_GRID_H
#define VISTA_NAV_GRID_GRID_H

#include <stdlib.h>

#include "src/base/array.h"
#include "src/base/error.h"
#include "src/base/vector.h"
#include "src/nav/grid/layout.h"

/* Not a failure, and never shown to the host: something has yet to arrive, so try again later. */
#define VISTA_NAV_LATER ((vista_status)(VISTA_ERROR_LIMIT + 100))

enum { VISTA_NAV_MAX_CELL_INDEX = 1 << 29 };

/* Counts cells or tiles from the world's origin. */
typedef struct vista_nav_place {
    int32_t x, z;
} vista_nav_place;

/* A floor: its cell and its height. It lies at the middle of the cell. */
typedef struct vista_nav_spot {
    int32_t x, z, height;
} vista_nav_spot;

/* What a metre costs on each material. With a count of 0 it costs 1 on all. */
typedef struct vista_nav_prices {
    float *by_material;
    uint32_t count;
} vista_nav_prices;

/* It has a ring of its neighbours' cells, so that it can be linked and cut with none of them at
 * hand. A zeroed one is empty. */
typedef struct vista_nav_grid {
    vista_nav_place corner; /* of the ring */
    int32_t width;          /* with the ring */
    uint32_t floor_count;
    uint32_t *starts; /* one for each cell, row by row, and then the count */
    vista_nav_floor *floors;
    bool has_materials;      /* else all floors are bare */
    uint16_t *materials;     /* by floor */
    vista_nav_prices prices; /* not its own */
} vista_nav_grid;

/* A zeroed one is empty. */
typedef struct vista_nav_graph {
    uint32_t count;
    vista_nav_portal *portals;
    uint16_t *costs;
} vista_nav_graph;

static const int8_t vista_nav_dx[VISTA_NAV_WAYS] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int8_t vista_nav_dz[VISTA_NAV_WAYS] = {0, 1, 0, -1, 1, 1, -1, -1};

static inline int vista_nav_next_side(int side)
{
    return (side + 1) % VISTA_NAV_SIDES;
}

static inline int vista_nav_opposite(int way)
{
    return way ^ 2;
}

static inline int32_t vista_nav_height(vista_nav_floor floor)
{
    return (int32_t)(floor & ~UINT32_C(0xff)) / 256;
}

static inline bool vista_nav_goes(vista_nav_floor floor, int way)
{
    return floor >> way & 1;
}

static inline uint32_t vista_nav_material(const vista_nav_grid *grid, uint32_t floor)
{
    return grid->has_materials && floor != VISTA_NONE ? grid->materials[floor] : VISTA_NAV_BARE;
}

/* `floor` may be VISTA_NONE. */
static inline float vista_nav_price(const vista_nav_grid *grid, uint32_t floor)
{
    return grid->prices.count && vista_nav_material(grid, floor) < grid->prices.count
               ? grid->prices.by_material[vista_nav_material(grid, floor)]
               : 1;
}

/* Of a move between two floors, half of which is on each. */
static inline float vista_nav_move_price(const vista_nav_grid *grid, uint32_t from, uint32_t to)
{
    return grid->prices.count ? (vista_nav_price(grid, from) + vista_nav_price(grid, to)) / 2 : 1;
}

static inline size_t vista_nav_cell_count(const vista_nav_grid *grid)
{
    return (size_t)grid->width * (size_t)grid->width;
}

/* The floor of a cell that is nearest to a height, which is where a link leads; or VISTA_NONE. */
static inline uint32_t vista_nav_floor_near(const vista_nav_grid *grid, vista_nav_spot spot)
{
    const uint32_t x = (uint32_t)(spot.x - grid->corner.x), z = (uint32_t)(spot.z - grid->corner.z);
    if (x >= (uint32_t)grid->width || z >= (uint32_t)grid->width)
        return VISTA_NONE;
    const uint32_t *start = &grid->starts[z * (uint32_t)grid->width + x];
    uint32_t at = start[0];
    while (at + 1 < start[1] && abs(vista_nav_height(grid->floors[at + 1]) - spot.height) <
                                    abs(vista_nav_height(grid->floors[at]) - spot.height))
        at++;
    return at < start[1] ? at : VISTA_NONE;
}

/* Moves `spot` to the floor that lies one way from it, linked or not, and returns that. */
static inline uint32_t vista_nav_move(const vista_nav_grid *grid, vista_nav_spot *spot, int way)
{
    spot->x += vista_nav_dx[way], spot->z += vista_nav_dz[way];
    const uint32_t floor = vista_nav_floor_near(grid, *spot);
    if (floor != VISTA_NONE)
        spot->height = vista_nav_height(grid->floors[floor]);
    return floor;
}

static inline uint32_t vista_nav_beside(const vista_nav_grid *grid, vista_nav_spot spot, int way)
{
    return vista_nav_move(grid, &spot, way);
}

/* The floor at that very height, or VISTA_NONE. A link from a generated tile may lead to a floor
 * that the baker has left out of the next. */
static inline uint32_t vista_nav_floor_at(const vista_nav_grid *grid, vista_nav_spot spot)
{
    const uint32_t floor = vista_nav_floor_near(grid, spot);
    return floor != VISTA_NONE && vista_nav_height(grid->floors[floor]) == spot.height ? floor
                                                                                       : VISTA_NONE;
}

/* Whether the cell is the tile's own, and not in the ring or beyond. */
static inline bool vista_nav_owns(const vista_nav_grid *grid, vista_nav_spot spot)
{
    return spot.x > grid->corner.x && spot.x < grid->corner.x + grid->width - 1 &&
           spot.z > grid->corner.z && spot.z < grid->corner.z + grid->width - 1;
}

/* Walks all floors, the ring's too: `for (vista_nav_walk w = {0}; vista_nav_next(grid, &w);)`. */
typedef struct vista_nav_walk {
    uint32_t floor;
    vista_nav_spot spot;
    uint32_t next, cell;
    int32_t x, z;
} vista_nav_walk;

static inline bool vista_nav_next(const vista_nav_grid *grid, vista_nav_walk *walk)
{
    if (walk->next >= grid->floor_count)
        return false;
    walk->floor = walk->next++;
    for (; grid->starts[walk->cell + 1] <= walk->floor; walk->cell++)
        if (++walk->x == grid->width)
            walk->x = 0, walk->z++;
    walk->spot = (vista_nav_spot){grid->corner.x + walk->x, grid->corner.z + walk->z,
                                  vista_nav_height(grid->floors[walk->floor])};
    return true;
}

static inline int32_t vista_nav_divide_down(int32_t value, int32_t by)
{
    return (value >= 0 ? value : value - by + 1) / by;
}

static inline vista_nav_place vista_nav_tile_of(const vista_nav_record *spec, vista_nav_spot spot)
{
    return (vista_nav_place){vista_nav_divide_down(spot.x, spec->cells),
                             vista_nav_divide_down(spot.z, spec->cells)};
}

static inline uint64_t vista_nav_key(vista_nav_place place)
{
    return (uint64_t)(uint32_t)place.x << 32 | (uint32_t)place.z;
}

static inline vista_nav_place vista_nav_place_of(uint64_t key)
{
    return (vista_nav_place){(int32_t)(uint32_t)(key >> 32), (int32_t)(uint32_t)key};
}

/* The cell that a coordinate falls in, or the last one on its side. */
static inline int32_t vista_nav_cell_at(const vista_nav_record *spec, double metres)
{
    const double cell = floor(metres / spec->cell);
    return (int32_t)VISTA_CLAMP(cell, -VISTA_NAV_MAX_CELL_INDEX, VISTA_NAV_MAX_CELL_INDEX);
}

static inline vista_nav_place vista_nav_tile_at(const vista_nav_record *spec, double x, double z)
{
    return vista_nav_tile_of(
        spec, (vista_nav_spot){vista_nav_cell_at(spec, x), vista_nav_cell_at(spec, z)});
}

static inline vista_vec3 vista_nav_position(const vista_nav_record *spec, vista_nav_spot spot)
{
    return (vista_vec3){(spot.x + 0.5) * spec->cell, (double)spot.height / VISTA_NAV_HEIGHT_STEPS,
                        (spot.z + 0.5) * spec->cell};
}

/* Cells in one step of height. */
static inline float vista_nav_rise(const vista_nav_record *spec)
{
    return (float)(1 / (spec->cell * VISTA_NAV_HEIGHT_STEPS));
}

/* Of one move, in cells. */
static inline float vista_nav_move_length(int way, int32_t climb, float rise)
{
    const float up = (float)climb * rise;
    return sqrtf((way < VISTA_NAV_SIDES ? 1.0f : 2.0f) + up * up);
}

/* Half the side of the square round a floor that must be clear. Whatever comes within the agent's
 * radius of the square between four floors then reaches into one of theirs. */
static inline double vista_nav_clearance(const vista_nav_record *spec)
{
    return VISTA_MAX(spec->radius, spec->cell / 2) + 1e-6;
}

static inline vista_nav_spot vista_nav_portal_spot(const vista_nav_record *spec,
                                                   vista_nav_place tile,
                                                   const vista_nav_portal *portal)
{
    return (vista_nav_spot){tile.x * spec->cells + portal->x, tile.z * spec->cells + portal->z,
                            portal->height};
}

static inline vista_nav_spot vista_nav_portal_beyond(const vista_nav_record *spec,
                                                     vista_nav_place tile,
                                                     const vista_nav_portal *portal)
{
    const vista_nav_spot own = vista_nav_portal_spot(spec, tile, portal);
    return (vista_nav_spot){own.x + vista_nav_dx[portal->side], own.z + vista_nav_dz[portal->side],
                            portal->height_beyond};
}

/* ---- spec.c --------------------------------------------------------------------------------- */

struct vista_nav_options;

/* The grid that the options ask for, on a world. Refuses what is out of range. */
vista_status vista_nav_settle(const struct vista_nav_options *options,
                              const vista_world_record *world, vista_nav_record *spec,
                              vista_error *error);
/* The grid of `own` for an agent whose sizes are those that are not 0 in `agent`. Its cells are
 * coarser only if it is too wide for them. */
vista_status vista_nav_resize(const vista_nav_record *own, const struct vista_nav_options *agent,
                              const vista_world_record *world, vista_nav_record *spec,
                              vista_error *error);
vista_status vista_nav_check_world(const vista_world_record *world, vista_error *error);
bool vista_nav_record_is_sound(const vista_nav_record *spec);

/* All that can bear on a tile lies in this box, which has no top or bottom. */
vista_box vista_nav_surroundings(const vista_nav_record *spec, vista_nav_place tile);
bool vista_nav_boxes_meet(const vista_box *a, const vista_box *b);

/* How badly a floor suits a place whose y may be NaN; infinite if it is out of reach. */
double vista_nav_misfit(const vista_nav_record *spec, vista_vec3 wanted, vista_nav_spot floor,
                        double reach);

/* ---- grid.c. Those that allocate are false when memory runs out. ---------------------------- */

/* With no floors yet. */
vista_nav_grid vista_nav_grid_at(const vista_nav_record *spec, vista_nav_place tile);
bool vista_nav_grid_allocate(const vista_allocator *allocator, vista_nav_grid *grid,
                             uint32_t floor_count);
bool vista_nav_grid_copy(const vista_allocator *allocator, const vista_nav_grid *from,
                         vista_nav_grid *to);
void vista_nav_grid_free(const vista_allocator *allocator, vista_nav_grid *grid);
size_t vista_nav_grid_bytes(const vista_nav_grid *grid);

/* Removes the floors whose flag is set, and the links that need them. */
void vista_nav_grid_remove(vista_nav_grid *grid, const bool *removed);
/* Removes the floors on which the agent would stand in a box, and those of an infinite price. */
bool vista_nav_grid_block(const vista_allocator *allocator, const vista_nav_record *spec,
                          vista_nav_grid *grid, const vista_box *boxes, size_t count);
/* The vista_nav_material_bit of each floor. */
uint64_t vista_nav_grid_uses(const vista_nav_grid *grid);
/* Numbers the sets of floors that lead to each other, and returns how many there are. */
uint32_t vista_nav_grid_islands(const vista_nav_grid *grid, uint32_t *island_of_floor);

/* ---- graph.c -------------------------------------------------------------------------------- */

/* Makes a graph whose costs are not filled in. Free it whatever the outcome. */
vista_status vista_nav_find_portals(const vista_allocator *allocator, const vista_nav_grid *grid,
                                    vista_nav_graph *graph, vista_error *error);
vista_status vista_nav_make_graph(const vista_allocator *allocator, const vista_nav_record *spec,
                                  const vista_nav_grid *grid, vista_nav_graph *graph,
                                  vista_error *error);
bool vista_nav_graph_copy(const vista_allocator *allocator, const vista_nav_graph *from,
                          vista_nav_graph *to);
void vista_nav_graph_free(const vista_allocator *allocator, vista_nav_graph *graph);
size_t vista_nav_graph_bytes(const vista_nav_graph *graph);

/* The portal of `tile` by which the agent enters at `spot` going `way`, or VISTA_NONE. */
uint32_t vista_nav_entrance(const vista_nav_record *spec, vista_nav_place tile,
                            const vista_nav_graph *graph, vista_nav_spot spot, int way);

#endif
