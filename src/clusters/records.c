#include "src/clusters/records.h"

void vista_records_free(vista_record_table *table, const vista_allocator *allocator)
{
    VISTA_FREE_ARRAY(allocator, table->tiles);
    VISTA_FREE_ARRAY(allocator, table->gaps);
    VISTA_FREE_ARRAY(allocator, table->mirrored);
    VISTA_FREE_ARRAY(allocator, table->written);
    VISTA_FREE_ARRAY(allocator, table->changes);
    VISTA_FREE_ARRAY(allocator, table->change_list);
}

static void remove_gap(vista_record_table *table, vista_record_span *gap)
{
    const vista_record_span *last = table->gaps.items + --table->gaps.count;
    memmove(gap, gap + 1, (size_t)(last - gap) * sizeof *gap);
}

/* The first gap that is long enough, or else the end. */
static vista_record_span take(vista_record_table *table, uint32_t count)
{
    table->numbered++;
    VISTA_EACH (vista_record_span, gap, table->gaps) {
        if (gap->count < count)
            continue;
        const vista_record_span taken = {gap->first, count};
        *gap = (vista_record_span){gap->first + count, gap->count - count};
        if (!gap->count)
            remove_gap(table, gap);
        return taken;
    }
    table->frame.capacity += count;
    return (vista_record_span){table->frame.capacity - count, count};
}

static void join_with_next(vista_record_table *table, size_t index)
{
    vista_record_span *gap = &table->gaps.items[index];
    if (index + 1 == table->gaps.count || gap->first + gap->count != gap[1].first)
        return;
    gap->count += gap[1].count;
    remove_gap(table, gap + 1);
}

void vista_records_give_back(vista_record_table *table, const vista_entry *entry)
{
    if (entry->node.index >= table->tiles.count)
        return;
    vista_record_span *span = &table->tiles.items[entry->node.index].span;
    if (!span->count)
        return;
    size_t at = table->gaps.count++;
    for (; at && table->gaps.items[at - 1].first > span->first; at--)
        table->gaps.items[at] = table->gaps.items[at - 1];
    table->gaps.items[at] = *span;
    join_with_next(table, at);
    if (at)
        join_with_next(table, at - 1);
    table->tiles.items[entry->node.index] = (vista_numbered_tile){{0}};
    table->numbered--;
}

static vista_cluster_record record_of(const vista_instance_tile *tile, uint32_t index)
{
    const vista_cluster *cluster = &tile->clusters[index];
    const vista_run *run = &tile->runs[cluster->run];
    vista_cluster_record record = {
        .radius = tile->cluster_spheres.radius[index],
        .count = (uint16_t)cluster->count,
        .first_slot = tile->first_slot + cluster->first,
        .model = run->model,
        .hidden = {(uint32_t)cluster->hidden, (uint32_t)(cluster->hidden >> 32)},
        .max_radius = cluster->max_radius,
        .mirrored = run->mirrored};
    double center[3], corner;
    vista_vec3_store(center,
                     vista_add(tile->origin, vista_sphere_center(&tile->cluster_spheres, index)));
    for (int axis = 0; axis < 3; axis++) {
        record.cell[axis] = vista_cell_of(center[axis], &corner);
        record.offset[axis] = (float)(center[axis] - corner);
    }
    return record;
}

static bool note_mirrored(vista_record_table *table, const vista_allocator *allocator,
                          const vista_instance_tile *tile)
{
    for (const vista_run *run = tile->runs; run < tile->runs + tile->run_count; run++) {
        if (!run->mirrored)
            continue;
        while (table->mirrored.count <= run->model)
            if (!VISTA_PUSH(allocator, table->mirrored, false))
                return false;
        table->mirrored.items[run->model] = true;
    }
    return true;
}

/* There is room for a gap after each numbered tile, so that giving back cannot fail. */
static bool make_room(vista_record_table *table, const vista_allocator *allocator, uint32_t count)
{
    return VISTA_RESERVE(allocator, table->gaps, (size_t)table->numbered + 3) &&
           VISTA_RESERVE(allocator, table->written, table->written.count + count) &&
           VISTA_RESERVE(allocator, table->changes, table->changes.count + 1) &&
           VISTA_RESERVE(allocator, table->change_list, table->changes.count + 1);
}

vista_numbered_tile *vista_records_write(vista_record_table *table,
                                         const vista_allocator *allocator, const vista_entry *entry)
{
    const vista_instance_tile *tile = entry->content;
    while (table->tiles.count <= entry->node.index)
        if (!VISTA_PUSH(allocator, table->tiles, (vista_numbered_tile){{0}}))
            return NULL;
    vista_numbered_tile *own = &table->tiles.items[entry->node.index];
    if (own->span.count == tile->cluster_count && own->hidden_revision == tile->hidden_revision)
        return own;
    if (!make_room(table, allocator, tile->cluster_count) || !note_mirrored(table, allocator, tile))
        return NULL;
    if (own->span.count != tile->cluster_count)
        own->span = take(table, tile->cluster_count);
    own->hidden_revision = tile->hidden_revision;
    table->changes.items[table->changes.count++] =
        (vista_cluster_change){own->span.first, own->span.count};
    for (uint32_t i = 0; i < tile->cluster_count; i++)
        table->written.items[table->written.count++] = record_of(tile, i);
    return own;
}

void vista_records_begin(vista_record_table *table)
{
    table->written.count = table->changes.count = table->frame.change_count = 0;
}

void vista_records_publish(vista_record_table *table)
{
    for (size_t i = 0, first = 0; i < table->changes.count; i++) {
        table->changes.items[i].records = table->written.items + first;
        table->change_list.items[i] = &table->changes.items[i];
        first += table->changes.items[i].count;
    }
    table->frame.changes = table->change_list.items;
    table->frame.change_count = (uint32_t)table->changes.count;
}
