/* Which instances lie inside a lease. Those near its edge are its rim, and are copied into one
 * list: until the lease has moved by the rim's width, no others can enter or leave. */
#ifndef VISTA_QUERY_LEASE_RIM_H
#define VISTA_QUERY_LEASE_RIM_H

#include "src/model/colliders.h"

/* All that lies within `radius` of the line through `center` along `up`. */
typedef struct vista_column {
    vista_vec3 center, up;
    double radius;
} vista_column;

typedef struct vista_rim_instance {
    const vista_instance_tile *tile;
    uint32_t cluster, index; /* in the tile */
    uint32_t lane, mask;     /* `mask` is its cluster's, among the lease's */
} vista_rim_instance;

typedef struct vista_rim_block {
    vista_mask inside, crossing;
    float x[VISTA_LANES], y[VISTA_LANES], z[VISTA_LANES]; /* from the rim's centre */
    float radius[VISTA_LANES];
    vista_rim_instance instances[VISTA_LANES];
} vista_rim_block;

/* A zeroed one is empty, and holds for no column. */
typedef struct vista_rim {
    vista_column column; /* that it was made for */
    double width;        /* to each side of the edge */
    double extent;       /* nothing that it was chosen from lies farther from the centre */
    size_t count;
    VISTA_ARRAY(vista_rim_block) blocks;
} vista_rim;

/* Empties it, for a column that has just moved `step` metres. */
void vista_rim_begin(vista_rim *rim, vista_column column, double step);

/* Adds a mask for each of the tile's clusters, of the instances of `models` that are inside and not
 * hidden, and adds those near the edge to the rim. False when memory runs out. */
bool vista_rim_survey(vista_rim *rim, const vista_step *step, const vista_instance_tile *tile,
                      const vista_model_set *models, vista_keys *masks);

bool vista_rim_holds_for(const vista_rim *rim, const vista_column *column);

/* Sets each block's `crossing` to what is on the other side of the edge than `inside` says, and
 * returns how many that is. */
size_t vista_rim_find_crossings(vista_rim *rim, const vista_step *step, const vista_column *column);

#endif
