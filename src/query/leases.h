/* Leases hold part of the world in memory with no camera. */
#ifndef VISTA_QUERY_LEASES_H
#define VISTA_QUERY_LEASES_H

#include <vistalod/lease.h>

#include "src/query/filter.h"

typedef struct vista_leases {
    VISTA_ARRAY(struct vista_lease_record *) records;
    vista_keys order; /* the slots of the live ones, in the order that they are served */
} vista_leases;

void vista_leases_free(vista_leases *leases, const vista_allocator *allocator);

/* As the calls of lease.h. A replay has only the hashes of a lease's tags, and gives them as
 * `filter`, which for others is NULL. */
vista_status vista_leases_take(vista_leases *leases, const vista_step *step,
                               const vista_lease_def *def, const vista_tag_filter *filter,
                               vista_lease *id, vista_error *error);
vista_status vista_leases_move(vista_leases *leases, const vista_step *step, vista_lease id,
                               const double center[3], vista_error *error);
vista_status vista_leases_release(vista_leases *leases, const vista_step *step, vista_lease id,
                                  vista_error *error);
const vista_lease_state *vista_leases_read(const vista_leases *leases, vista_lease id);

/* The stages of an update: before admission, and after it. */
void vista_leases_request(vista_leases *leases, vista_step *step, vista_stack *stack);
void vista_leases_report(const vista_leases *leases, vista_step *step);

#endif
