/* Questions about the world as it is in memory. None of them loads anything. */
#ifndef VISTA_QUERY_QUERIES_H
#define VISTA_QUERY_QUERIES_H

#include <vistalod/collision.h>

#include "src/content/instance_tile.h"
#include "src/step/step.h"

static inline vista_hit vista_no_hit(const char *refusal)
{
    return (vista_hit){.refusal = refusal, .material = VISTA_NONE, .model = VISTA_NONE};
}

/* A query that makes no sense gives a hit with a `refusal`. */
vista_hit vista_query_ray(const vista_step *step, const vista_ray *ray);
vista_hit vista_query_ground(const vista_step *step, const double position[3]);
vista_hit vista_query_ground_at(const vista_step *step, double x, double z);
vista_hit vista_query_sweep(const vista_step *step, const vista_sweep *sweep);
size_t vista_query_overlap(const vista_step *step, const vista_sweep *shape, vista_hit *hits,
                           size_t capacity);

/* It has a depth of 0 where there is none. */
vista_water vista_query_water_at(const vista_step *step, double x, double z);
vista_water vista_query_water(const vista_step *step, const double position[3]);

size_t vista_query_within(const vista_step *step, const double center[3], double radius,
                          vista_instance_visitor *visit, void *user);

typedef struct vista_found_instance {
    uint64_t id;
    const vista_instance_tile *tile; /* NULL if there is none */
    uint32_t cluster;
    unsigned lane;
} vista_found_instance;

vista_found_instance vista_query_id(const vista_step *step, uint64_t id);
const vista_explanation *vista_query_explain(vista_step *step, uint64_t id, vista_error *error);

#endif
