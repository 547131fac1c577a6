/* An instance that has its place, and is yet to be put into a tile. */
#ifndef VISTA_BAKE_PLACED_H
#define VISTA_BAKE_PLACED_H

#include "src/base/array.h"
#include "src/base/vector.h"
#include "src/tiles/layout.h"

enum { VISTA_MAX_INSTANCES = 100000000 }; /* listed in a world: 64 bytes each while it bakes */

#define VISTA_MAX_INSTANCE_HEIGHT 2e6 /* metres: what 32 bits of the lattice hold */

typedef struct vista_placed {
    int64_t place[3];    /* on the lattice */
    uint64_t id;         /* vista_derived_id of its set and place, unless `lists_id` */
    int16_t rotation[4]; /* x, y, z, w; 32767 is 1 */
    float scale[3];
    uint32_t model; /* in the table of models */
    uint32_t set;
    bool lists_id;
} vista_placed;

typedef VISTA_ARRAY(vista_placed) vista_placed_list;

static inline int64_t vista_to_lattice(double metres)
{
    return llround(metres * VISTA_LATTICE);
}

/* One that is to get an id of its own. */
static inline vista_placed vista_placed_at(vista_vec3 at, const double rotation[4],
                                           vista_vec3 scale)
{
    vista_placed placed = {{vista_to_lattice(at.x), vista_to_lattice(at.y), vista_to_lattice(at.z)},
                           .lists_id = true};
    vista_vec3_narrow(placed.scale, scale);
    for (int i = 0; i < 4; i++)
        placed.rotation[i] = (int16_t)lround(rotation[i] * INT16_MAX);
    return placed;
}

static inline vista_vec3 vista_placed_position(const vista_placed *placed)
{
    vista_vec3 steps = {(double)placed->place[0], (double)placed->place[1],
                        (double)placed->place[2]};
    return vista_times(steps, 1.0 / VISTA_LATTICE);
}

static inline void vista_placed_swap(vista_placed *a, vista_placed *b)
{
    const vista_placed kept = *a;
    *a = *b;
    *b = kept;
}

/* Sorts the instances by id, and keeps one for each id. */
void vista_placed_drop_duplicates(vista_placed_list *list);

/* Stands it upright at one scale. A yaw turns it clockwise seen from above, as it does a camera. */
static inline void vista_placed_pose(vista_placed *placed, double yaw, double scale)
{
    double half = -remainder(yaw, 360) * VISTA_RADIANS / 2;
    placed->rotation[0] = placed->rotation[2] = 0;
    placed->rotation[1] = (int16_t)lround(sin(half) * INT16_MAX);
    placed->rotation[3] = (int16_t)lround(cos(half) * INT16_MAX);
    placed->scale[0] = placed->scale[1] = placed->scale[2] = (float)scale;
}

#endif
