/* Slot numbers, handed out in chunks of 64. The slots themselves stay with their owners. */
#ifndef VISTA_VIEW_SLOTS_H
#define VISTA_VIEW_SLOTS_H

#include <vistalod/draw.h>

#include "src/base/array.h"

/* A zeroed one is empty. */
typedef struct vista_slot_table {
    VISTA_ARRAY(const vista_slot *) chunks; /* NULL where free */
    size_t lowest_free;
    VISTA_ARRAY(vista_slot_range) changes;
    VISTA_ARRAY(const vista_slot_range *) change_list;
} vista_slot_table;

void vista_slots_free(const vista_allocator *allocator, vista_slot_table *table);

/* Numbers `count` slots and lists them as changed. Both fail only when memory runs out. */
bool vista_slots_take(const vista_allocator *allocator, vista_slot_table *table,
                      const vista_slot *slots, uint32_t count, uint32_t *first);
bool vista_slots_change(const vista_allocator *allocator, vista_slot_table *table,
                        vista_slot_range range);
void vista_slots_give_back(vista_slot_table *table, uint32_t first, uint32_t count);

/* Hands the changes to the frame, and starts a new list. */
void vista_slots_publish(vista_slot_table *table, vista_frame *frame);

void vista_slots_to_matrices(const vista_slot_table *table, const vista_draw_list *list,
                             const vista_batch *batch, float *matrices);

#endif
