/* The journal's cells, and which of their edits are in memory. */
#include "src/journal/journal.h"

#include "src/tiles/tables.h"

enum { ROOT_LEVEL = 31 };

void vista_edit_store_release(vista_edit_store *store)
{
    if (store && --store->users == 0)
        store->close(store);
}

vista_status vista_edit_store_read(vista_edit_store *store, uint32_t cell, vista_edit_record *edits,
                                   uint32_t count, vista_error *error)
{
    VISTA_TRY(store->read(store, cell, edits, count, error));
    for (uint32_t i = 0; i < count; i++) {
        const char *fault = vista_edit_fault(&edits[i], store->name_count);
        if (fault)
            return VISTA_DAMAGED(error, "save: edit %u: %s", (unsigned)edits[i].serial, fault);
    }
    return VISTA_OK;
}

void vista_journal_free(vista_journal *journal)
{
    const vista_allocator *allocator = journal->allocator;
    VISTA_EACH (vista_edit_cell, cell, journal->cells)
        VISTA_FREE_ARRAY(allocator, cell->edits);
    VISTA_EACH (char *, name, journal->names)
        vista_release(allocator, *name);
    VISTA_FREE_ARRAY(allocator, journal->cells);
    VISTA_FREE_ARRAY(allocator, journal->held);
    VISTA_FREE_ARRAY(allocator, journal->names);
    VISTA_FREE_ARRAY(allocator, journal->marks);
    vista_index_free(allocator, &journal->cell_of_id);
    vista_index_free(allocator, &journal->name_index);
    vista_index_free(allocator, &journal->mark_index);
    vista_edit_store_release(journal->store);
    *journal = (vista_journal){allocator};
}

vista_status vista_journal_hold(vista_journal *journal, uint32_t index, vista_error *error)
{
    vista_edit_cell *cell = &journal->cells.items[index];
    const uint32_t count = vista_cell_count(&cell->record);
    if (cell->edits.items && vista_cell_is_in_memory(cell))
        return VISTA_OK;
    if (!cell->edits.items && !VISTA_PUSH(journal->allocator, journal->held, index))
        return VISTA_FAIL_MEMORY(error);
    if (!VISTA_RESERVE(journal->allocator, cell->edits, (size_t)count + 2) || !cell->edits.items)
        return VISTA_FAIL_MEMORY(error);
    if (count)
        VISTA_TRY(vista_edit_store_read(journal->store, index, cell->edits.items, count, error));
    cell->edits.count = count;
    return VISTA_OK;
}

void vista_journal_shed(vista_journal *journal)
{
    size_t kept = 0;
    VISTA_EACH (const uint64_t, index, journal->held) {
        vista_edit_cell *cell = &journal->cells.items[*index];
        if (cell->edits.count && !cell->is_saved)
            journal->held.items[kept++] = *index;
        else
            VISTA_FREE_ARRAY(journal->allocator, cell->edits);
    }
    journal->held.count = kept;
    journal->shed = journal->saved;
    if (!kept)
        vista_index_free(journal->allocator, &journal->cell_of_id);
}

static const vista_edit_record *latest_in(const vista_journal *journal, uint32_t index, uint64_t id)
{
    const vista_edit_cell *cell = &journal->cells.items[index];
    const vista_edit_record *latest = NULL;
    for (size_t at = cell->edits.count; at-- > 0;)
        if (cell->edits.items[at].id == id && cell->edits.items[at].kind <= VISTA_EDIT_REMOVE)
            return &cell->edits.items[at];
    for (uint32_t i = 0; cell->record.first_child && i < 4; i++) {
        const vista_edit_record *found = latest_in(journal, cell->record.first_child + i, id);
        if (found && (!latest || found->serial > latest->serial))
            latest = found;
    }
    return latest;
}

const vista_edit_record *vista_journal_latest(const vista_journal *journal, uint64_t id)
{
    const uint32_t cell = vista_index_find(&journal->cell_of_id, id);
    const vista_edit_record *latest = cell == VISTA_NONE ? NULL : latest_in(journal, cell, id);
    return latest && latest->serial > journal->shed ? latest : NULL;
}

vista_edit_cell vista_journal_root(void)
{
    const double corner = -ldexp(1, ROOT_LEVEL - 1);
    return (vista_edit_cell){.corner = {corner, corner}, ROOT_LEVEL, VISTA_NONE};
}

void vista_journal_link(vista_journal *journal, uint32_t parent)
{
    const vista_edit_cell *cell = &journal->cells.items[parent];
    const double side = ldexp(1, cell->level - 1);
    for (uint32_t i = 0; i < 4; i++) {
        vista_edit_cell *child = &journal->cells.items[cell->record.first_child + i];
        child->corner[0] = cell->corner[0] + (i & 1 ? side : 0);
        child->corner[1] = cell->corner[1] + (i & 2 ? side : 0);
        child->level = cell->level - 1;
        child->parent = parent;
    }
}

static bool is_sound(const vista_cell_record *record)
{
    const float numbers[] = {record->lowest, record->highest, record->max_scale,
                             record->rise,   record->depth,   record->hole};
    bool sound = record->runs <= record->counts[VISTA_ADDITIONS];
    for (size_t i = 0; i < VISTA_COUNT_OF(numbers); i++)
        sound &= vista_is_length(numbers[i]);
    for (int topic = 0; topic < VISTA_EDIT_TOPICS; topic++)
        sound &= record->counts[topic] <= VISTA_MAX_EDITS &&
                 vista_are_lengths(record->areas[topic].min, 2) &&
                 vista_are_lengths(record->areas[topic].max, 2);
    return sound;
}

/* Children come after their parent, have no other, and add up to it. */
static bool can_link(const vista_journal *journal, uint32_t parent)
{
    const vista_edit_cell *cell = &journal->cells.items[parent];
    const uint32_t first = cell->record.first_child;
    uint64_t count = 0;
    if (first <= parent || (uint64_t)first + 4 > journal->cells.count || cell->level <= 0)
        return false;
    for (const vista_edit_cell *child = &journal->cells.items[first];
         child < &journal->cells.items[first] + 4; child++) {
        if (child->parent != VISTA_NONE)
            return false;
        count += vista_cell_count(&child->record);
    }
    return count == vista_cell_count(&cell->record);
}

vista_status vista_journal_restore(vista_journal *journal, const vista_cell_record *cells,
                                   size_t count, vista_error *error)
{
    if (!VISTA_RESERVE(journal->allocator, journal->cells, count))
        return VISTA_FAIL_MEMORY(error);
    for (; journal->cells.count < count; journal->cells.count++) {
        journal->cells.items[journal->cells.count] = vista_journal_root();
        journal->cells.items[journal->cells.count].record = cells[journal->cells.count];
    }
    journal->serial = count ? cells[0].serial : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_sound(&cells[i]) || (i > 0 && journal->cells.items[i].parent == VISTA_NONE) ||
            cells[i].serial > journal->serial || cells[i].changed > journal->serial ||
            vista_cell_count(&cells[0]) != journal->serial ||
            (cells[i].first_child && !can_link(journal, i)))
            return VISTA_DAMAGED(error, "save: cell %u has a bad number or link", (unsigned)i);
        if (cells[i].first_child)
            vista_journal_link(journal, i);
    }
    return VISTA_OK;
}

void vista_journal_set_store(vista_journal *journal, vista_edit_store *store)
{
    store->users++;
    store->name_count = (uint32_t)journal->names.count;
    vista_edit_store_release(journal->store);
    journal->store = store;
    journal->saved = journal->serial;
    VISTA_EACH (vista_edit_cell, cell, journal->cells)
        cell->is_saved = true;
}

static uint64_t index_bytes(const vista_index *index)
{
    return index->capacity * (sizeof *index->keys + sizeof *index->values);
}

uint64_t vista_journal_bytes(const vista_journal *journal)
{
    uint64_t bytes = journal->cells.capacity * sizeof(vista_edit_cell) +
                     journal->marks.capacity * sizeof(vista_mark_record) +
                     index_bytes(&journal->cell_of_id) + index_bytes(&journal->mark_index);
    VISTA_EACH (const vista_edit_cell, cell, journal->cells)
        bytes += cell->edits.capacity * sizeof(vista_edit_record);
    return bytes;
}
