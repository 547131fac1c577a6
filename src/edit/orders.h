/* What a loader thread is given to bring edits to the tile that it has loaded. */
#ifndef VISTA_EDIT_ORDERS_H
#define VISTA_EDIT_ORDERS_H

#include "src/edit/meanings.h"
#include "src/journal/filter.h"
#include "src/world/borders.h"

typedef struct vista_order {
    vista_asset plain; /* the entry's description, which the thread may change */
    vista_excerpt excerpt;
    vista_index ids; /* scratch */

    /* Of ground. */
    vista_borders borders;
    float lowering;
    uint32_t max_vertices;

    vista_meanings meanings;         /* of additions */
    VISTA_ARRAY(bool) may_lie_loose; /* of objects, by model */
} vista_order;

/* They are used again, so that a scene in a steady state allocates none. */
typedef struct vista_orders {
    VISTA_ARRAY(vista_order *) spare;
    size_t count;
} vista_orders;

/* NULL when memory runs out. */
vista_order *vista_order_take(vista_orders *orders, const vista_allocator *allocator);
void vista_order_give_back(vista_orders *orders, vista_order *order);
void vista_orders_free(vista_orders *orders, const vista_allocator *allocator);

static inline bool vista_is_ground_mesh(const vista_entry *entry)
{
    return vista_is_tile_of(entry, VISTA_ROLE_TERRAIN) && vista_entry_is(entry, VISTA_NODE_MESH);
}

/* The edits that bear on an entry, between two serials. It has no topics if none can. */
vista_edit_filter vista_filter_of(const vista_entry *entry, uint32_t after, uint32_t until);

/* The least error of a stroke that ground would show if it were loaded now. */
float vista_least_shown(const vista_edit_state *ground);

/* Whether a stroke changes a tile of ground: its surface, or how deep its skirts must be. */
bool vista_stroke_changes(const vista_edit_record *stroke, const vista_entry *ground);

/* The borders of an entry of ground, in whichever stack it was made for. False, with none, if that
 * stack is gone. */
bool vista_borders_of(const vista_worlds *worlds, const vista_entry *entry, vista_borders *borders);

/* Begins the order's excerpt for a tile, and notes what else vista_things_edit needs. False
 * when memory runs out. */
bool vista_order_begin(vista_order *order, const vista_step *step, const vista_journal *journal,
                       const vista_entry *entry, const vista_edit_filter *filter);

/* Preparers, for a job that has an order. */
vista_preparer vista_prepare_edited_ground, vista_prepare_edited_things;

#endif
