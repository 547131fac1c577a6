/* Adding edits to the journal. All that can fail comes first, and changes nothing that it means. */
#include "src/base/bits.h"
#include "src/journal/filter.h"

/* A tile is taken to have the edits of every leaf that it touches, so a leaf that is larger than
 * most tiles holds few. None spans more than a tile of instances can. */
enum { MOST_EDITS = 512, WIDE_LEVEL = 12, MOST_IN_WIDE = 16, HUGE_LEVEL = 18 };

static bool is_full(const vista_edit_cell *cell)
{
    const uint32_t most = cell->level >= HUGE_LEVEL   ? 0
                          : cell->level >= WIDE_LEVEL ? MOST_IN_WIDE
                                                      : MOST_EDITS;
    return cell->level > 0 && vista_cell_count(&cell->record) >= most;
}

static uint32_t child_for(const vista_edit_cell *cell, const vista_edit_record *edit)
{
    const double half = (double)(1U << (cell->level - 1));
    return cell->record.first_child + (edit->place[0] >= cell->corner[0] + half) +
           2 * (edit->place[2] >= cell->corner[1] + half);
}

static uint32_t leaf_for(const vista_journal *journal, uint32_t from, const vista_edit_record *edit)
{
    while (journal->cells.items[from].record.first_child)
        from = child_for(&journal->cells.items[from], edit);
    return from;
}

static void note_addition(vista_cell_record *cell, const vista_edit_record *edit)
{
    const float y = (float)edit->place[1];
    const bool is_first = cell->counts[VISTA_ADDITIONS] == 0;
    cell->lowest = is_first ? y : VISTA_MIN(cell->lowest, y);
    cell->highest = is_first ? y : VISTA_MAX(cell->highest, y);
    for (int axis = 0; axis < 3; axis++)
        cell->max_scale = VISTA_MAX(cell->max_scale, fabsf(edit->size[axis]));
    cell->models |= vista_bit(edit->flags / VISTA_EDIT_CLASS % 64);
    cell->followers += (edit->flags & VISTA_EDIT_FOLLOWS) != 0;
}

static void note_edit(vista_cell_record *cell, const vista_edit_record *edit)
{
    const vista_edit_topic topic = vista_topic_of(edit);
    const vista_area own = vista_edit_area(edit);
    vista_area *area = &cell->areas[topic];
    if (topic == VISTA_ADDITIONS)
        note_addition(cell, edit);
    if (topic == VISTA_STROKES) {
        float *greatest = edit->kind != VISTA_EDIT_RAISE ? &cell->hole
                          : vista_stroke_lowers(edit)    ? &cell->depth
                                                         : &cell->rise;
        *greatest = VISTA_MAX(*greatest, vista_stroke_error(edit));
        if (!cell->counts[topic] || vista_stroke_error(edit) < cell->slightest)
            cell->slightest = vista_stroke_error(edit);
    }
    if (!cell->counts[topic]++)
        *area = own;
    for (int axis = 0; axis < 2; axis++) {
        area->min[axis] = VISTA_MIN(area->min[axis], own.min[axis]);
        area->max[axis] = VISTA_MAX(area->max[axis], own.max[axis]);
    }
    cell->serial = edit->serial;
}

static bool begins_run(const vista_edit_cell *leaf, const vista_edit_record *edit)
{
    for (size_t at = leaf->edits.count; at-- > 0;) {
        const vista_edit_record *other = &leaf->edits.items[at];
        if (other->kind == VISTA_EDIT_ADD && other->model == edit->model &&
            other->set == edit->set &&
            vista_edit_is_mirrored(other) == vista_edit_is_mirrored(edit))
            return false;
    }
    return true;
}

static void put_in_leaf(vista_edit_cell *leaf, const vista_edit_record *edit)
{
    leaf->record.runs += edit->kind == VISTA_EDIT_ADD && begins_run(leaf, edit);
    note_edit(&leaf->record, edit);
    leaf->edits.items[leaf->edits.count++] = *edit;
    leaf->is_saved = false;
}

static void mark_changed(vista_journal *journal, uint32_t cell, uint32_t serial)
{
    for (; cell != VISTA_NONE; cell = journal->cells.items[cell].parent)
        journal->cells.items[cell].record.changed = serial;
}

static bool make_children(vista_journal *journal, const vista_edit_cell *parent,
                          vista_edit_cell children[4])
{
    size_t counts[4] = {0};
    bool whole = VISTA_RESERVE(journal->allocator, journal->held, journal->held.count + 4);
    VISTA_EACH (const vista_edit_record, edit, parent->edits)
        counts[child_for(parent, edit)]++;
    for (int i = 0; i < 4; i++) {
        children[i] = (vista_edit_cell){0};
        whole &= !counts[i] || VISTA_RESERVE(journal->allocator, children[i].edits, counts[i] + 2);
    }
    for (int i = 0; !whole && i < 4; i++)
        VISTA_FREE_ARRAY(journal->allocator, children[i].edits);
    return whole;
}

/* The leaf must be in memory. */
static bool split(vista_journal *journal, uint32_t index)
{
    const uint32_t first = (uint32_t)journal->cells.count;
    if (!VISTA_RESERVE(journal->allocator, journal->cells, (size_t)first + 4))
        return false;
    vista_edit_cell *parent = &journal->cells.items[index],
                    *children = journal->cells.items + first;
    if (!make_children(journal, parent, children))
        return false;
    VISTA_EACH (const vista_edit_record, edit, parent->edits)
        put_in_leaf(&children[child_for(parent, edit)], edit);
    VISTA_FREE_ARRAY(journal->allocator, parent->edits);
    journal->cells.count += 4;
    parent->record.first_child = first;
    vista_journal_link(journal, index);
    for (uint32_t child = first; child < first + 4; child++) {
        if (journal->cells.items[child].edits.items)
            journal->held.items[journal->held.count++] = child;
        if (journal->cells.items[child].record.counts[VISTA_ADDITIONS])
            mark_changed(journal, child, journal->serial + 1);
    }
    return true;
}

typedef struct holder {
    vista_journal *journal;
    vista_status status;
    vista_error *error;
} holder;

static bool hold_leaf(void *user, uint32_t cell)
{
    holder *h = user;
    return (h->status = vista_journal_hold(h->journal, cell, h->error)) == VISTA_OK;
}

static vista_edit_filter filter_of(vista_edit_topic topic, vista_area area)
{
    return (vista_edit_filter){1U << topic, area, 0, UINT32_MAX};
}

/* So that the next update can make the tile of a leaf's additions without reading. */
static bool hold_tile(void *user, uint32_t index)
{
    const vista_journal *journal = ((holder *)user)->journal;
    const vista_edit_cell *cell = &journal->cells.items[index];
    while (cell->parent != VISTA_NONE &&
           vista_cell_is_one_tile(&journal->cells.items[cell->parent]))
        cell = &journal->cells.items[cell->parent];
    const double side = (double)(1U << cell->level);
    const vista_edit_filter within = {
        VISTA_ALL_TOPICS,
        {{cell->corner[0], cell->corner[1]}, {cell->corner[0] + side, cell->corner[1] + side}},
        0,
        UINT32_MAX};
    return hold_leaf(user, index) &&
           (!journal->store || vista_journal_walk(journal, &within, hold_leaf, user));
}

static vista_status make_room(vista_journal *journal, const vista_edit_record *edit,
                              vista_error *error)
{
    holder h = {journal, VISTA_OK, error};
    uint32_t leaf = leaf_for(journal, 0, edit);
    for (; hold_tile(&h, leaf) && is_full(&journal->cells.items[leaf]);
         leaf = leaf_for(journal, leaf, edit))
        if (!split(journal, leaf))
            return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(h.status);
    vista_edit_list *edits = &journal->cells.items[leaf].edits;
    if (!VISTA_RESERVE(journal->allocator, *edits, edits->count + 2))
        return VISTA_FAIL_MEMORY(error);
    const vista_edit_filter strokes = filter_of(VISTA_STROKES, vista_edit_area(edit)),
                            additions = filter_of(VISTA_ADDITIONS, strokes.area);
    if (vista_topic_of(edit) == VISTA_STROKES &&
        vista_journal_walk(journal, &strokes, hold_leaf, &h))
        vista_journal_walk(journal, &additions, hold_tile, &h);
    return h.status;
}

/* The earlier strokes that go the same way as one, and reach what it does. */
typedef struct overlap {
    vista_journal *journal;
    const vista_edit_record *stroke;
    vista_edit_filter filter;
    double sum, greatest_total;
} overlap;

static bool add_up(void *user, uint32_t cell)
{
    overlap *o = user;
    VISTA_EACH (const vista_edit_record, other, o->journal->cells.items[cell].edits) {
        if (other->kind != VISTA_EDIT_RAISE || !vista_filter_passes(&o->filter, other) ||
            vista_stroke_lowers(other) != vista_stroke_lowers(o->stroke))
            continue;
        o->sum += fabsf(other->size[VISTA_EDIT_HEIGHT]);
        o->greatest_total = VISTA_MAX(o->greatest_total, other->size[VISTA_EDIT_TOTAL]);
    }
    return true;
}

static bool move_followers(void *user, uint32_t cell)
{
    const overlap *o = user;
    if (o->journal->cells.items[cell].record.followers)
        mark_changed(o->journal, cell, o->stroke->serial);
    return true;
}

/* Both the sum and the greatest total bound what came before, at any point. */
static void relate_stroke(vista_journal *journal, vista_edit_record *stroke)
{
    overlap o = {journal, stroke, filter_of(VISTA_STROKES, vista_edit_area(stroke))};
    const vista_edit_filter additions = filter_of(VISTA_ADDITIONS, o.filter.area);
    if (stroke->kind == VISTA_EDIT_RAISE)
        vista_journal_walk(journal, &o.filter, add_up, &o);
    stroke->size[VISTA_EDIT_TOTAL] =
        (float)(VISTA_MIN(o.sum, o.greatest_total) + fabsf(stroke->size[VISTA_EDIT_HEIGHT]));
    vista_journal_walk(journal, &additions, move_followers, &o);
}

static bool has_added(const vista_edit_cell *leaf, uint64_t id)
{
    VISTA_EACH (const vista_edit_record, edit, leaf->edits)
        if (edit->id == id && edit->kind == VISTA_EDIT_ADD)
            return true;
    return false;
}

static void note_below(vista_journal *journal, vista_edit_cell *cell, const vista_edit_record *edit,
                       uint32_t new_runs)
{
    const bool was_one_tile = vista_cell_is_one_tile(cell);
    note_edit(&cell->record, edit);
    cell->record.runs += new_runs;
    for (uint32_t i = 0; was_one_tile && !vista_cell_is_one_tile(cell) && i < 4; i++)
        mark_changed(journal, cell->record.first_child + i, edit->serial);
}

static void commit(vista_journal *journal, vista_edit_record *edit)
{
    const uint32_t index = leaf_for(journal, 0, edit);
    vista_edit_cell *leaf = &journal->cells.items[index];
    edit->serial = ++journal->serial;
    edit->flags %= VISTA_EDIT_CLASS;
    if (edit->kind == VISTA_EDIT_ADD)
        edit->flags +=
            VISTA_EDIT_CLASS * vista_class_of_name(vista_journal_text(journal, edit->model));
    if (vista_topic_of(edit) == VISTA_STROKES)
        relate_stroke(journal, edit);
    else
        vista_index_put(journal->allocator, &journal->cell_of_id, edit->id, index);
    if (edit->kind == VISTA_EDIT_ADD ||
        (edit->kind == VISTA_EDIT_REMOVE && has_added(leaf, edit->id)))
        mark_changed(journal, index, edit->serial);
    const uint32_t runs = leaf->record.runs;
    put_in_leaf(leaf, edit);
    for (uint32_t above = leaf->parent; above != VISTA_NONE;
         above = journal->cells.items[above].parent)
        note_below(journal, &journal->cells.items[above], edit, leaf->record.runs - runs);
}

vista_status vista_journal_append(vista_journal *journal, vista_edit_record *edits, size_t count,
                                  vista_error *error)
{
    const vista_allocator *allocator = journal->allocator;
    if (journal->serial + count > VISTA_MAX_EDITS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d edits", VISTA_MAX_EDITS);
    if ((!journal->cells.count && !VISTA_PUSH(allocator, journal->cells, vista_journal_root())) ||
        !vista_index_reserve(allocator, &journal->cell_of_id,
                             journal->cell_of_id.count + count + 1))
        return VISTA_FAIL_MEMORY(error);
    /* Making room for the second of a move may split the leaf of the first. */
    for (size_t i = 0; i < 2 * count - 1; i++)
        VISTA_TRY(make_room(journal, &edits[i % count], error));
    for (size_t i = 0; i < count; i++)
        commit(journal, &edits[i]);
    return VISTA_OK;
}
