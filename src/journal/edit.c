#include "src/journal/edit.h"

#include "src/base/sort.h"

static bool is_within(double value, double least, double most)
{
    return value >= least && value <= most;
}

static const char *addition_fault(const vista_edit_record *edit)
{
    const int16_t *q = edit->rotation;
    for (int axis = 0; axis < 3; axis++)
        if (!is_within(fabsf(edit->size[axis]), 1e-6F, 1e6F))
            return "a scale is not from 1e-6 to 1e6, of either sign";
    if (!(q[0] | q[1] | q[2] | q[3]))
        return "the rotation is zero or not finite";
    return edit->model ? NULL : "it has no model";
}

static const char *stroke_fault(const vista_edit_record *edit)
{
    if (!is_within(edit->size[VISTA_EDIT_RADIUS], 0.1F, 1e5F))
        return "the radius is not from 0.1 to 100000 m";
    if (!is_within(edit->size[VISTA_EDIT_HEIGHT], -1e5F, 1e5F))
        return "the height is not from -100000 to 100000 m";
    return is_within(edit->size[VISTA_EDIT_TOTAL], 0, VISTA_MAX_LENGTH) ? NULL
                                                                        : "its total is not finite";
}

const char *vista_edit_fault(const vista_edit_record *edit, size_t name_count)
{
    if (edit->kind > VISTA_EDIT_FILL || edit->model > name_count || edit->set > name_count)
        return "it has an unknown kind or name";
    if (!is_within(edit->place[0], -1e9, 1e9) || !is_within(edit->place[1], -1e6, 1e6) ||
        !is_within(edit->place[2], -1e9, 1e9))
        return "the position is not finite, or is beyond 1e9 m in x or z or 1e6 m in y";
    if (edit->kind == VISTA_EDIT_REMOVE)
        return is_within(edit->size[VISTA_EDIT_RADIUS], 0, VISTA_MAX_LENGTH)
                   ? NULL
                   : "the radius is negative or not finite";
    return edit->kind == VISTA_EDIT_ADD ? addition_fault(edit) : stroke_fault(edit);
}

static bool is_sorted(const vista_edit_list *edits)
{
    for (size_t i = 1; i < edits->count; i++)
        if (edits->items[i].serial < edits->items[i - 1].serial)
            return false;
    return true;
}

/* `order` says, for each place, where its edit is now. It is used up. */
static void permute(vista_edit_record *edits, uint64_t *order, size_t count)
{
    for (size_t start = 0; start < count; start++) {
        const vista_edit_record first = edits[start];
        size_t at = start;
        for (size_t from; (from = (uint32_t)order[at]) != start; at = from) {
            edits[at] = edits[from];
            order[at] = at;
        }
        edits[at] = first;
        order[at] = at;
    }
}

bool vista_edits_sort(const vista_allocator *allocator, vista_edit_list *edits)
{
    if (is_sorted(edits))
        return true;
    uint64_t *order = vista_allocate(allocator, edits->count * sizeof *order);
    if (!order)
        return false;
    for (size_t i = 0; i < edits->count; i++)
        order[i] = (uint64_t)edits->items[i].serial << 32 | i;
    vista_sort(order, edits->count);
    permute(edits->items, order, edits->count);
    vista_release(allocator, order);
    return true;
}
