/* A map is the grid as one kind of route sees it: for one agent, at one list of costs. Routes of a
 * kind share its tiles. */
#ifndef VISTA_NAV_MAPS_H
#define VISTA_NAV_MAPS_H

#include <vistalod/nav.h>

#include "src/nav/scenery.h"

/* What tells one map from another. A size of 0 is that of the navigation's own agent. */
typedef struct vista_nav_kind {
    double radius, height, step, slope;
    const vista_route_cost *costs;
    uint32_t cost_count;
    bool ignores_layers;
} vista_nav_kind;

/* Its costs follow it. */
typedef struct vista_nav_map {
    vista_nav_kind kind;
    uint32_t users;    /* requests */
    vista_index tiles; /* by place, into the list of all maps' tiles */

    /* These are of the worlds on show. */
    bool is_settled;
    vista_nav_record spec;
    const vista_layer_record *layer; /* NULL if all of it is generated */
    vista_nav_prices prices;
    uint64_t priced; /* the vista_nav_material_bit of each material whose price is not 1 */
    float least_price;
} vista_nav_map;

/* Copies the kind. NULL when memory runs out. */
vista_nav_map *vista_nav_map_create(vista_scene *scene, const vista_nav_kind *kind);
void vista_nav_map_destroy(const vista_allocator *allocator, vista_nav_map *map);
bool vista_nav_map_is_of(const vista_nav_map *map, const vista_nav_kind *kind);

/* Works out the map of the navigation's own agent, or from that any other. */
vista_status vista_nav_map_settle_own(vista_scene *scene, const vista_nav_options *options,
                                      vista_nav_map *own, vista_error *error);
vista_status vista_nav_map_settle(vista_scene *scene, const vista_nav_map *own, vista_nav_map *map,
                                  vista_error *error);

#endif
