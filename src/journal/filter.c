#include "src/journal/filter.h"

#include "src/base/bits.h"

bool vista_filter_passes(const vista_edit_filter *filter, const vista_edit_record *edit)
{
    const vista_edit_topic topic = vista_topic_of(edit);
    if (!(filter->topics >> topic & 1) || edit->serial <= filter->after ||
        edit->serial > filter->until)
        return false;
    const vista_area area = vista_edit_area(edit);
    return vista_areas_meet(&area, &filter->area) &&
           (topic != VISTA_STROKES || vista_stroke_error(edit) >= filter->tolerance);
}

static float greatest_error(const vista_cell_record *cell)
{
    return VISTA_MAX(VISTA_MAX(cell->rise, cell->depth), cell->hole);
}

static bool may_hold(const vista_cell_record *cell, const vista_edit_filter *filter)
{
    if (cell->serial <= filter->after)
        return false;
    VISTA_EACH_BIT (topic, filter->topics)
        if (cell->counts[topic] && vista_areas_meet(&cell->areas[topic], &filter->area) &&
            (topic != VISTA_STROKES || greatest_error(cell) >= filter->tolerance))
            return true;
    return false;
}

static bool walk(const vista_journal *journal, uint32_t index, const vista_edit_filter *filter,
                 vista_leaf_visitor *visit, void *user)
{
    const vista_cell_record *cell = &journal->cells.items[index].record;
    if (!may_hold(cell, filter))
        return true;
    for (uint32_t i = 0; cell->first_child && i < 4; i++)
        if (!walk(journal, cell->first_child + i, filter, visit, user))
            return false;
    return cell->first_child || visit(user, index);
}

bool vista_journal_walk(const vista_journal *journal, const vista_edit_filter *filter,
                        vista_leaf_visitor *visit, void *user)
{
    return !journal->cells.count || walk(journal, 0, filter, visit, user);
}

static bool stop(void *user, uint32_t cell)
{
    (void)user, (void)cell;
    return false;
}

bool vista_journal_may_pass(const vista_journal *journal, const vista_edit_filter *filter)
{
    return !vista_journal_walk(journal, filter, stop, NULL);
}

typedef struct omission {
    const vista_journal *journal;
    float tolerance, greatest;
} omission;

static bool note_omission(void *user, uint32_t index)
{
    omission *o = user;
    const vista_cell_record *cell = &o->journal->cells.items[index].record;
    if (cell->slightest < o->tolerance)
        o->greatest = VISTA_CLAMP(greatest_error(cell), o->greatest, o->tolerance);
    return o->greatest < o->tolerance;
}

float vista_journal_omitted(const vista_journal *journal, const vista_edit_filter *filter)
{
    omission o = {journal, filter->tolerance};
    vista_journal_walk(journal, &(vista_edit_filter){1U << VISTA_STROKES, filter->area},
                       note_omission, &o);
    return o.greatest;
}

static void widen_shift(const vista_journal *journal, uint32_t index, const vista_area *area,
                        vista_ground_shift *shift)
{
    const vista_cell_record *cell = &journal->cells.items[index].record;
    const vista_area *reached = &cell->areas[VISTA_STROKES];
    if ((cell->rise <= shift->rise && cell->depth <= shift->depth) ||
        !vista_areas_meet(reached, area))
        return;
    if (!cell->first_child || vista_area_is_inside(reached, area))
        *shift = (vista_ground_shift){VISTA_MAX(shift->rise, cell->rise),
                                      VISTA_MAX(shift->depth, cell->depth)};
    else
        for (uint32_t i = 0; i < 4; i++)
            widen_shift(journal, cell->first_child + i, area, shift);
}

vista_ground_shift vista_journal_shift(const vista_journal *journal, vista_area area)
{
    vista_ground_shift shift = {0};
    if (journal->cells.count)
        widen_shift(journal, 0, &area, &shift);
    return shift;
}

typedef struct copier {
    vista_excerpt *excerpt;
    const vista_journal *journal;
} copier;

static bool copy_leaf(void *user, uint32_t index)
{
    const copier *c = user;
    vista_excerpt *excerpt = c->excerpt;
    const vista_edit_cell *cell = &c->journal->cells.items[index];
    const vista_edit_record *edits = cell->edits.items;
    if (!vista_cell_is_in_memory(cell))
        return VISTA_PUSH(c->journal->allocator, excerpt->unread,
                          (uint64_t)index << 32 | vista_cell_count(&cell->record));
    size_t first = excerpt->filter.after ? cell->edits.count : 0;
    while (first && edits[first - 1].serial > excerpt->filter.after)
        first--;
    for (size_t at = first; at < cell->edits.count; at++)
        if (vista_filter_passes(&excerpt->filter, &edits[at]) &&
            !VISTA_PUSH(c->journal->allocator, excerpt->edits, edits[at]))
            return false;
    return true;
}

bool vista_excerpt_begin(vista_excerpt *excerpt, const vista_journal *journal,
                         const vista_edit_filter *filter)
{
    excerpt->filter = *filter;
    excerpt->edits.count = excerpt->unread.count = 0;
    if ((excerpt->store = journal->store))
        excerpt->store->users++;
    return vista_journal_walk(journal, filter, copy_leaf, &(copier){excerpt, journal});
}

vista_status vista_excerpt_finish(vista_excerpt *excerpt, const vista_allocator *allocator,
                                  vista_error *error)
{
    VISTA_EACH (const uint64_t, unread, excerpt->unread) {
        const uint32_t count = (uint32_t)*unread;
        if (!VISTA_RESERVE(allocator, excerpt->edits, excerpt->edits.count + count))
            return VISTA_FAIL_MEMORY(error);
        vista_edit_record *read = excerpt->edits.items + excerpt->edits.count;
        VISTA_TRY(
            vista_edit_store_read(excerpt->store, (uint32_t)(*unread >> 32), read, count, error));
        for (uint32_t i = 0; i < count; i++)
            if (vista_filter_passes(&excerpt->filter, &read[i]))
                excerpt->edits.items[excerpt->edits.count++] = read[i];
    }
    excerpt->unread.count = 0;
    return vista_edits_sort(allocator, &excerpt->edits) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

void vista_excerpt_end(vista_excerpt *excerpt)
{
    vista_edit_store_release(excerpt->store);
    excerpt->store = NULL;
}

void vista_excerpt_free(vista_excerpt *excerpt, const vista_allocator *allocator)
{
    VISTA_FREE_ARRAY(allocator, excerpt->edits);
    VISTA_FREE_ARRAY(allocator, excerpt->unread);
}

vista_status vista_excerpt_take(vista_excerpt *excerpt, const vista_journal *journal,
                                const vista_edit_filter *filter, vista_error *error)
{
    const vista_status status = vista_excerpt_begin(excerpt, journal, filter)
                                    ? vista_excerpt_finish(excerpt, journal->allocator, error)
                                    : VISTA_FAIL_MEMORY(error);
    vista_excerpt_end(excerpt);
    return status;
}

typedef struct searcher {
    const vista_journal *journal;
    vista_edit_record *last;
    vista_edit_list read;
    vista_status status;
    vista_error *error;
} searcher;

static bool search_leaf(void *user, uint32_t index)
{
    searcher *s = user;
    const vista_edit_cell *cell = &s->journal->cells.items[index];
    const uint32_t count = vista_cell_count(&cell->record);
    const vista_edit_list *edits = vista_cell_is_in_memory(cell) ? &cell->edits : &s->read;
    if (edits == &s->read) {
        s->read.count = 0;
        s->status =
            VISTA_RESERVE(s->journal->allocator, s->read, count)
                ? vista_edit_store_read(s->journal->store, index, s->read.items, count, s->error)
                : VISTA_FAIL_MEMORY(s->error);
        s->read.count = s->status == VISTA_OK ? count : 0;
    }
    VISTA_EACH (const vista_edit_record, edit, *edits)
        if (edit->id == s->last->id && edit->kind <= VISTA_EDIT_REMOVE &&
            edit->serial > s->last->serial)
            *s->last = *edit;
    return s->status == VISTA_OK;
}

vista_status vista_journal_search(const vista_journal *journal, uint64_t id,
                                  vista_edit_record *last, vista_error *error)
{
    searcher s = {journal, last, .error = error};
    *last = (vista_edit_record){id};
    /* What removes an addition lies in its leaf. */
    vista_journal_walk(journal,
                       &(vista_edit_filter){1U << VISTA_ADDITIONS, vista_area_everywhere()},
                       search_leaf, &s);
    VISTA_FREE_ARRAY(journal->allocator, s.read);
    return s.status;
}
