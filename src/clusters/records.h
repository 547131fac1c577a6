/* Numbers for clusters, and the records that the host must copy. A tile is numbered when it first
 * comes on show and until it leaves memory. Only the host keeps the records. */
#ifndef VISTA_CLUSTERS_RECORDS_H
#define VISTA_CLUSTERS_RECORDS_H

#include <vistalod/clusters.h>

#include "src/content/instance_tile.h"

typedef struct vista_record_span {
    uint32_t first, count;
} vista_record_span;

typedef struct vista_numbered_tile {
    vista_record_span span;             /* of no length until it is numbered */
    uint32_t hidden_revision;           /* that its records have */
    uint32_t shown_at[VISTA_MAX_VIEWS]; /* by viewer: a round */
} vista_numbered_tile;

/* A zeroed one is empty. */
typedef struct vista_record_table {
    vista_cluster_frame frame;
    VISTA_ARRAY(vista_numbered_tile) tiles; /* by node index */
    VISTA_ARRAY(vista_record_span) gaps;    /* in order; none touches another */
    uint32_t numbered;                      /* tiles */
    VISTA_ARRAY(bool) mirrored;             /* by model: some record of it has been */

    /* Of this update. */
    VISTA_ARRAY(vista_cluster_record) written;
    VISTA_ARRAY(vista_cluster_change) changes;
    VISTA_ARRAY(const vista_cluster_change *) change_list;
} vista_record_table;

void vista_records_free(vista_record_table *table, const vista_allocator *allocator);

/* An update: begin; write each tile on show; publish. */
void vista_records_begin(vista_record_table *table);
void vista_records_publish(vista_record_table *table);

/* Numbers the tile, and lists its records as changed if the host lacks them. NULL when memory runs
 * out. The result lasts until the next call. */
vista_numbered_tile *vista_records_write(vista_record_table *table,
                                         const vista_allocator *allocator,
                                         const vista_entry *entry);

/* The tile is about to be freed. */
void vista_records_give_back(vista_record_table *table, const vista_entry *entry);

#endif
