/* From the edits of a leaf to a blob of instances. */
#include "src/decode/recipe.h"
#include "src/edit/additions.h"
#include "src/edit/things.h"
#include "src/tiles/tables.h"

enum { ORIGIN, RUNS, PLACES, ROTATIONS, SCALES, IDS, TABLES };

static void plan(vista_table_plan tables[TABLES], uint32_t count, uint32_t runs)
{
    tables[ORIGIN] = (vista_table_plan){VISTA_TAG_ORIGIN, 1, sizeof(int64_t[3])};
    tables[RUNS] = (vista_table_plan){VISTA_TAG_RUNS, runs, sizeof(vista_run_record)};
    tables[PLACES] = (vista_table_plan){VISTA_TAG_PLACES, count, sizeof(int32_t[3])};
    tables[ROTATIONS] = (vista_table_plan){VISTA_TAG_ROTATIONS, count, sizeof(int16_t[4])};
    tables[SCALES] = (vista_table_plan){VISTA_TAG_SCALES, count, sizeof(float[3])};
    tables[IDS] = (vista_table_plan){VISTA_TAG_IDS, count, sizeof(uint64_t)};
}

vista_blob_ref vista_additions_ref(uint64_t hash, uint32_t count, uint32_t runs)
{
    vista_table_plan tables[TABLES];
    plan(tables, count, runs);
    const uint64_t size = vista_planned_size(tables, TABLES);
    return (vista_blob_ref){hash, (uint32_t)VISTA_MIN(size, VISTA_MAX_BLOB_BYTES),
                            VISTA_BLOB_INSTANCES, count, runs};
}

/* Moves a plant with the strokes that came after it. False if it is then in a hole. */
static bool follow_ground(vista_edit_record *added, const vista_edit_record *end)
{
    vista_footing footing = {0};
    for (const vista_edit_record *later = added + 1; later < end; later++)
        if (vista_topic_of(later) == VISTA_STROKES)
            vista_footing_add(&footing, later, added->place[0], added->place[2]);
    added->place[1] += (double)footing.lift / VISTA_LATTICE;
    return !footing.is_in_hole;
}

/* Runs are numbered as they are met, since the names' numbers differ from one journal to the next.
 * VISTA_NONE when memory runs out. */
static uint32_t run_of(const vista_allocator *allocator, vista_index *runs,
                       const vista_edit_record *added)
{
    const uint64_t kind =
        (uint64_t)added->model << 17 | (uint64_t)added->set << 1 | vista_edit_is_mirrored(added);
    if (vista_index_find(runs, kind) == VISTA_NONE)
        vista_index_put(allocator, runs, kind, (uint32_t)runs->count);
    return vista_index_find(runs, kind);
}

/* A key is a run, a place along a Z curve through the tile, and an index. */
enum { INDEX_BITS = 21, CURVE_BITS = 10, RUN_SHIFT = INDEX_BITS + CURVE_BITS };

static uint64_t key_of(const vista_order *order, const vista_edit_record *added, uint64_t run,
                       size_t index)
{
    const vista_area *square = &order->excerpt.filter.area;
    uint64_t along = 0;
    for (size_t axis = 0; axis < 2; axis++) {
        const double share =
            (added->place[2 * axis] - square->min[axis]) / (square->max[axis] - square->min[axis]);
        const unsigned column = (unsigned)(share * ((1 << CURVE_BITS / 2) - 0.5));
        for (unsigned bit = 0; bit < CURVE_BITS / 2; bit++)
            along |= (uint64_t)(column >> bit & 1) << (2 * bit + axis);
    }
    return run << RUN_SHIFT | along << INDEX_BITS | index;
}

/* Those that no later edit has removed, by rising key. */
static bool list_standing(vista_order *order, const vista_allocator *allocator, vista_index *runs,
                          vista_keys *keys)
{
    const vista_edit_list *edits = &order->excerpt.edits;
    bool has_strokes = false;
    vista_index_clear(&order->ids);
    for (size_t at = edits->count; at-- > 0;) {
        vista_edit_record *edit = &edits->items[at];
        has_strokes |= vista_topic_of(edit) == VISTA_STROKES;
        if (edit->kind == VISTA_EDIT_REMOVE &&
            !vista_index_put(allocator, &order->ids, edit->id, 0))
            return false;
        if (edit->kind != VISTA_EDIT_ADD || vista_index_find(&order->ids, edit->id) != VISTA_NONE ||
            order->meanings.items[edit->model].model == VISTA_NONE)
            continue;
        if (has_strokes && edit->flags & VISTA_EDIT_FOLLOWS &&
            !follow_ground(edit, edits->items + edits->count))
            continue;
        const uint32_t run = run_of(allocator, runs, edit);
        if (run == VISTA_NONE || !VISTA_PUSH(allocator, *keys, key_of(order, edit, run, at)))
            return false;
    }
    vista_sort(keys->items, keys->count);
    return true;
}

static bool begins_run(const vista_keys *keys, size_t at)
{
    return at == 0 || keys->items[at] >> RUN_SHIFT != keys->items[at - 1] >> RUN_SHIFT;
}

static vista_run_record run_for(const vista_order *order, const vista_edit_record *added)
{
    const vista_meaning *model = &order->meanings.items[added->model];
    return (vista_run_record){.model = model->model,
                              order->meanings.items[added->set].set,
                              VISTA_RUN_LISTS_IDS |
                                  (vista_edit_is_mirrored(added) ? VISTA_RUN_MIRRORED : 0),
                              {model->center[0], model->center[1], model->center[2]},
                              model->radius};
}

static void write_tables(const vista_order *order, const vista_keys *keys,
                         const vista_table_plan *tables)
{
    int64_t *origin = tables[ORIGIN].records;
    vista_run_record *runs = tables[RUNS].records;
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = (int64_t)(order->plain.entry.node.origin[axis] * VISTA_LATTICE);
    for (size_t i = 0, run_count = 0; i < keys->count; i++) {
        const vista_edit_record *added =
            &order->excerpt.edits.items[keys->items[i] & vista_first_bits(INDEX_BITS)];
        if (begins_run(keys, i))
            runs[run_count++] = run_for(order, added);
        runs[run_count - 1].count++;
        for (int axis = 0; axis < 3; axis++) {
            const double steps = floor(added->place[axis] * VISTA_LATTICE) - (double)origin[axis];
            ((int32_t(*)[3])tables[PLACES].records)[i][axis] =
                (int32_t)VISTA_CLAMP(steps, -INT32_MAX, INT32_MAX);
        }
        memcpy((int16_t(*)[4])tables[ROTATIONS].records + i, added->rotation,
               sizeof added->rotation);
        memcpy((float(*)[3])tables[SCALES].records + i, added->size, sizeof added->size);
        ((uint64_t *)tables[IDS].records)[i] = added->id;
    }
}

static vista_status write_blob(const vista_order *order, const vista_keys *keys, void *blob,
                               vista_error *error)
{
    vista_table_plan tables[TABLES];
    uint32_t runs = 0;
    for (size_t i = 0; i < keys->count; i++)
        runs += begins_run(keys, i);
    plan(tables, (uint32_t)keys->count, runs);
    const uint64_t size = vista_planned_size(tables, TABLES);
    if (size > order->plain.entry.ref.size)
        return VISTA_DAMAGED(error, "save: a cell holds more than its summary says");
    vista_recipe_lay_out(&(vista_recipe){NULL, blob, (size_t)size}, tables, TABLES);
    write_tables(order, keys, tables);
    return VISTA_OK;
}

vista_status vista_additions_write(vista_order *order, const vista_allocator *allocator, void *blob,
                                   vista_error *error)
{
    vista_keys keys = {0};
    vista_index runs = {0};
    if (order->excerpt.edits.count >> INDEX_BITS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "over %d edits bear on one tile",
                          1 << INDEX_BITS);
    const vista_status status = list_standing(order, allocator, &runs, &keys)
                                    ? write_blob(order, &keys, blob, error)
                                    : VISTA_FAIL_MEMORY(error);
    VISTA_FREE_ARRAY(allocator, keys);
    vista_index_free(allocator, &runs);
    return status;
}
