/* A lease's record. leases.c keeps them, lease_walk.c makes their requests, and lease_report.c says
 * what came and went. */
#ifndef VISTA_QUERY_LEASE_RECORD_H
#define VISTA_QUERY_LEASE_RECORD_H

#include "src/model/colliders.h"
#include "src/query/lease_rim.h"
#include "src/query/leases.h"

/* A node that the lease has reported. Instances have a mask for each cluster: those inside. */
typedef struct vista_holding {
    vista_handle handle;
    size_t first_mask;
    const vista_node *node; /* as it was listed */
    uint32_t hidden_revision;
} vista_holding;

typedef struct vista_holdings {
    VISTA_ARRAY(vista_holding) list; /* by rising node index */
    vista_keys masks;
} vista_holdings;

typedef VISTA_ARRAY(const vista_node *) vista_const_nodes;

/* What a walk asked for, all of which had come. */
typedef struct vista_kept_walk {
    bool holds;
    vista_vec3 center;
    double slack; /* from anywhere this near to `center` it would ask for the same */
    VISTA_ARRAY(vista_handle) entries;
    size_t held_count;
} vista_kept_walk;

typedef enum vista_report_kind {
    VISTA_REPORT_NOTHING,
    VISTA_REPORT_RIM, /* it holds the same tiles, and has not moved beyond its rim */
    VISTA_REPORT_ALL
} vista_report_kind;

typedef struct vista_lease_record {
    uint32_t generation; /* odd while it is live */
    vista_vec3 center;
    double radius, max_error, seconds;
    double ends_at; /* NaN until its first update */
    int32_t priority;
    uint32_t layer_count;

    /* What it needed when it was refused. It is not tried again until there is that much room, or
     * it would keep loading its pages to learn the same. */
    uint64_t refused_bytes;
    vista_request_span requests;
    size_t first_awaited; /* all that its requests before this one ask for has come */
    bool failed;
    vista_entry_list held; /* in this round */
    vista_kept_walk kept;
    uint32_t rules; /* the revision of the settings that `kept` and `models` are for */
    vista_model_set models, next_models; /* that pass the filter, in each stack */

    uint64_t signature;         /* of the tiles that the last report was made from */
    vista_vec3 reported_center; /* and where the lease then was */
    vista_rim rim;
    vista_report_kind due; /* in this round */
    size_t crossings;      /* of the rim */
    vista_holdings now, spare;
    vista_const_nodes nodes, entered_nodes, left_nodes;
    VISTA_ARRAY(vista_instance) entered;
    VISTA_ARRAY(const vista_instance *) entered_list;
    vista_keys left;
    vista_lease_state state;
    char reason[160];

    uint64_t layers[VISTA_MAX_LEASE_LAYERS]; /* hashes of their names */
    vista_tag_filter filter;
} vista_lease_record;

static inline bool vista_lease_has_filter(const vista_lease_record *lease)
{
    return VISTA_IS_FULL && (lease->filter.only.count || lease->filter.without.count);
}

/* On the stack that is shown. It fills in `held`, which must be empty, `first_awaited` and
 * `failed`. */
void vista_lease_request(vista_step *step, vista_lease_record *lease);
/* On the stack that is to follow it. */
void vista_lease_request_ahead(vista_step *step, vista_stack *next, vista_lease_record *lease);

/* Finds what kind of report is due, and sends for the memory that it will read. So all leases are
 * prepared before the first is reported. */
void vista_lease_prepare_report(const vista_step *step, vista_lease_record *lease);
/* Fills in the state's lists from `held`. False, with nothing reported, when memory runs out. */
bool vista_lease_report(vista_step *step, vista_lease_record *lease);

#endif
