#include "src/view/slots.h"

#include "src/view/lister.h"

void vista_slots_free(const vista_allocator *allocator, vista_slot_table *table)
{
    VISTA_FREE_ARRAY(allocator, table->chunks);
    VISTA_FREE_ARRAY(allocator, table->changes);
    VISTA_FREE_ARRAY(allocator, table->change_list);
}

static size_t chunks_for(uint32_t count)
{
    return ((size_t)count + VISTA_LANES - 1) / VISTA_LANES;
}

/* The first gap that is long enough, or that runs on past the end. */
static size_t find_gap(vista_slot_table *table, size_t length)
{
    while (table->lowest_free < table->chunks.count && table->chunks.items[table->lowest_free])
        table->lowest_free++;
    size_t start = table->lowest_free;
    for (size_t at = start; at < table->chunks.count && at - start < length; at++)
        if (table->chunks.items[at])
            start = at + 1;
    return start;
}

bool vista_slots_change(const vista_allocator *allocator, vista_slot_table *table,
                        vista_slot_range range)
{
    return VISTA_RESERVE(allocator, table->change_list, table->changes.count + 1) &&
           VISTA_PUSH(allocator, table->changes, range);
}

bool vista_slots_take(const vista_allocator *allocator, vista_slot_table *table,
                      const vista_slot *slots, uint32_t count, uint32_t *first)
{
    size_t length = chunks_for(count), start = find_gap(table, length);
    *first = (uint32_t)(start * VISTA_LANES);
    if (start + length > UINT32_MAX / VISTA_LANES ||
        !VISTA_RESERVE(allocator, table->chunks, start + length) ||
        !vista_slots_change(allocator, table, (vista_slot_range){*first, count, slots}))
        return false;
    for (size_t i = 0; i < length; i++)
        table->chunks.items[start + i] = slots + i * VISTA_LANES;
    table->chunks.count = VISTA_MAX(table->chunks.count, start + length);
    return true;
}

void vista_slots_give_back(vista_slot_table *table, uint32_t first, uint32_t count)
{
    size_t start = first / VISTA_LANES;
    for (size_t i = 0; i < chunks_for(count); i++)
        table->chunks.items[start + i] = NULL;
    table->lowest_free = VISTA_MIN(table->lowest_free, start);
}

void vista_slots_publish(vista_slot_table *table, vista_frame *frame)
{
    for (size_t i = 0; i < table->changes.count; i++)
        table->change_list.items[i] = &table->changes.items[i];
    frame->slot_ranges = table->change_list.items;
    frame->slot_range_count = (uint32_t)table->changes.count;
    frame->slot_capacity = (uint32_t)(table->chunks.count * VISTA_LANES);
    table->changes.count = 0;
}

/* The quaternion need not be of unit length, since `twice` divides by its square. */
static void write_axes(const vista_slot *slot, float *m)
{
    const float x = slot->rotation[0], y = slot->rotation[1], z = slot->rotation[2];
    const float w = slot->rotation[3], square = x * x + y * y + z * z + w * w;
    const float twice = square > 0 ? 2 / square : 0;
    const float *scale = slot->scale;
    m[0] = scale[0] * (1 - twice * (y * y + z * z));
    m[1] = scale[0] * twice * (x * y + z * w);
    m[2] = scale[0] * twice * (x * z - y * w);
    m[4] = scale[1] * twice * (x * y - z * w);
    m[5] = scale[1] * (1 - twice * (x * x + z * z));
    m[6] = scale[1] * twice * (y * z + x * w);
    m[8] = scale[2] * twice * (x * z + y * w);
    m[9] = scale[2] * twice * (y * z - x * w);
    m[10] = scale[2] * (1 - twice * (x * x + y * y));
}

void vista_slots_to_matrices(const vista_slot_table *table, const vista_draw_list *list,
                             const vista_batch *batch, float *matrices)
{
    for (uint32_t i = 0; i < batch->count; i++, matrices += 16) {
        uint32_t number = batch->slots[i];
        const vista_slot *slot = &table->chunks.items[number / VISTA_LANES][number % VISTA_LANES];
        write_axes(slot, matrices);
        vista_vec3_narrow(matrices + 12, vista_slot_offset(slot, list->origin_cell));
        matrices[3] = matrices[7] = matrices[11] = 0;
        matrices[15] = 1;
    }
}
