#include "batches.h"

#include <string.h>

/* A batch this far from the list's origin is written anew, before its floats get coarse. */
static const double FAR_FROM_ORIGIN = 4 * VISTA_CELL_SIZE;

/* Where a slot was last put. It is still there if that batch's `held` agrees. */
typedef struct place {
    uint32_t key : 31, is_leaving : 1;
    uint32_t index;
} place;

typedef struct kept_batch {
    multimesh multimesh;
    numbers listed;  /* the slots, as the last update listed them */
    numbers held;    /* the slots, as they lie in the buffer; VISTA_NONE in a hole */
    numbers holes;   /* indices in `held` */
    numbers patches; /* the same, of those to write */
    uint32_t fading_count;
    bool is_listed;
} kept_batch;

static void assign(numbers *to, const uint32_t *from, size_t count)
{
    GD_RESERVE(*to, count);
    memcpy(to->items, from, count * sizeof *from);
    to->count = count;
}

/* The batch whose buffer has the slot, or NULL. */
static kept_batch *holder_of(const batches *b, uint32_t slot)
{
    const place p = b->by_slot.items[slot];
    kept_batch *k = &b->by_key.items[p.key];
    return p.index < k->held.count && k->held.items[p.index] == slot ? k : NULL;
}

static void take_out(batches *b, uint32_t slot)
{
    kept_batch *k = holder_of(b, slot);
    if (!k)
        return;
    k->held.items[b->by_slot.items[slot].index] = VISTA_NONE;
    GD_PUSH(k->holes, b->by_slot.items[slot].index);
}

static void put(batches *b, kept_batch *k, uint32_t slot, uint32_t index)
{
    k->held.items[index] = slot;
    b->by_slot.items[slot] = (place){(uint32_t)(k - b->by_key.items) & INT32_MAX, false, index};
}

static void empty(kept_batch *k)
{
    k->listed.count = k->held.count = k->holes.count = k->patches.count = k->fading_count = 0;
}

static void free_batch(kept_batch *k)
{
    multimesh_free(&k->multimesh);
    gd_free(k->listed.items);
    gd_free(k->held.items);
    gd_free(k->holes.items);
    gd_free(k->patches.items);
    *k = (kept_batch){0};
}

/* ---- What changed --------------------------------------------------------------------------- */

static size_t equal_run(const uint32_t *a, const uint32_t *b, size_t most)
{
    enum { BLOCK = 64 };
    size_t count = 0;
    if (most && *a == *b)
        while (count + BLOCK <= most && !memcmp(a + count, b + count, BLOCK * sizeof *a))
            count += BLOCK;
    while (count < most && a[count] == b[count])
        count++;
    return count;
}

static void note_leaver(batches *b, const kept_batch *k, uint32_t slot)
{
    if (holder_of(b, slot) != k)
        return;
    b->by_slot.items[slot].is_leaving = true;
    GD_PUSH(b->leavers, slot);
}

/* The two lists are mostly in the same order, so this walks both. A slot that it passes in the old
 * one is leaving, unless it turns up later in the new. */
static void compare(batches *b, const kept_batch *k, const vista_batch *batch)
{
    const uint32_t *old = k->listed.items, *old_end = old + k->listed.count;
    const uint32_t *now = batch->slots, *now_end = now + batch->count;
    b->newcomers.count = b->leavers.count = 0;
    while (now < now_end) {
        const size_t same = equal_run(
            old, now, (size_t)(old_end - old < now_end - now ? old_end - old : now_end - now));
        if (same)
            old += same, now += same;
        else if (holder_of(b, *now) != k)
            GD_PUSH(b->newcomers, *now), now++;
        else if (b->by_slot.items[*now].is_leaving || old == old_end)
            b->by_slot.items[*now++].is_leaving = false;
        else
            note_leaver(b, k, *old++);
    }
    while (old < old_end)
        note_leaver(b, k, *old++);
}

static void exchange(batches *b, kept_batch *k)
{
    for (size_t i = 0; i < b->leavers.count; i++)
        if (b->by_slot.items[b->leavers.items[i]].is_leaving)
            take_out(b, b->leavers.items[i]);
    for (size_t i = 0; i < b->newcomers.count; i++) {
        take_out(b,
                 b->newcomers.items[i]); /* of its last level's, which may not have had its turn */
        if (!k->holes.count)
            GD_PUSH(k->holes, (uint32_t)k->held.count), GD_PUSH(k->held, VISTA_NONE);
        const uint32_t index = k->holes.items[--k->holes.count];
        put(b, k, b->newcomers.items[i], index);
        GD_PUSH(k->patches, index);
    }
}

/* The last instances move into them. */
static void close_holes(batches *b, kept_batch *k)
{
    const size_t count = k->held.count - k->holes.count;
    while (k->holes.count) {
        const uint32_t hole = k->holes.items[--k->holes.count];
        if (hole >= count)
            continue;
        while (k->held.items[--k->held.count] == VISTA_NONE)
            ;
        put(b, k, k->held.items[k->held.count], hole);
        GD_PUSH(k->patches, hole);
    }
    k->held.count = count;
}

static void note_moved_slots(batches *b, const vista_frame *frame)
{
    for (uint32_t i = 0; i < frame->slot_range_count; i++)
        for (uint32_t k = 0; k < frame->slot_ranges[i]->count; k++) {
            const uint32_t slot = frame->slot_ranges[i]->first + k;
            kept_batch *holder = holder_of(b, slot);
            if (holder)
                GD_PUSH(holder->patches, b->by_slot.items[slot].index);
        }
}

/* ---- Drawing -------------------------------------------------------------------------------- */

static void rewrite(batches *b, kept_batch *k, const vista_draw_list *list,
                    const vista_batch *batch)
{
    empty(k);
    for (uint32_t i = 0; i < batch->count; i++)
        take_out(b, batch->slots[i]);
    assign(&k->held, batch->slots, batch->count);
    for (uint32_t i = 0; i < batch->count; i++)
        put(b, k, batch->slots[i], i);
    multimesh_fill(&k->multimesh, list, batch);
}

static void draw_solid(batches *b, kept_batch *k, const vista_draw_list *list,
                       const vista_batch *batch)
{
    const bool is_stale =
        !k->held.count || batch->count > k->multimesh.capacity ||
        distance_between(k->multimesh.from.origin, list->origin) > FAR_FROM_ORIGIN;
    if (!is_stale && !batch->changed)
        return;
    if (!is_stale)
        compare(b, k, batch);
    if (is_stale || b->newcomers.count > batch->count / 2)
        rewrite(b, k, list, batch);
    else
        exchange(b, k);
    assign(&k->listed, batch->slots, batch->count);
}

static void draw_batch(batches *b, const vista_draw_list *list, const vista_batch *batch,
                       casting casts, const batch_context *c)
{
    kept_batch *k = &b->by_key.items[batch->key];
    materials_paint_model(c->materials, batch->node);
    if (k->multimesh.node != batch->node) {
        free_batch(k);
        multimesh_create(&k->multimesh, c->materials->scene, batch, c->stage, casts);
    }
    k->is_listed = true;
    if (!batch->weights) {
        draw_solid(b, k, list, batch);
        return;
    }
    k->fading_count = batch->count; /* every weight changes in every frame */
    multimesh_fill(&k->multimesh, list, batch);
}

static void finish_batch(batches *b, kept_batch *k, const stage *on)
{
    if (!k->is_listed)
        empty(k);
    k->is_listed = false;
    close_holes(b, k);
    size_t count = 0;
    for (size_t i = 0; i < k->patches.count; i++)
        if (k->patches.items[i] < k->held.count)
            k->patches.items[count++] = k->patches.items[i];
    multimesh_patch(&k->multimesh, k->held.items, k->patches.items, count);
    k->patches.count = 0;
    multimesh_show(&k->multimesh, (uint32_t)k->held.count + k->fading_count, on);
}

void batches_draw(batches *b, const vista_draw_list *list, casting casts, const batch_context *c)
{
    if (!list->batch_count && !b->by_key.items)
        return;
    GD_RESERVE(b->by_slot, c->frame->slot_capacity);
    for (uint32_t i = 0; i < list->batch_count; i++)
        GD_RESERVE(b->by_key, list->batches[i]->key + 1);
    note_moved_slots(b, c->frame);
    for (uint32_t i = 0; i < list->batch_count; i++)
        draw_batch(b, list, list->batches[i], casts, c);
    for (size_t key = 0; key < b->by_key.capacity; key++)
        if (b->by_key.items[key].multimesh.node)
            finish_batch(b, &b->by_key.items[key], c->stage);
}

void batches_forget(batches *b, const vista_node *node)
{
    for (size_t key = 0; key < b->by_key.capacity; key++)
        if (b->by_key.items[key].multimesh.node == node)
            free_batch(&b->by_key.items[key]);
}

void batches_free(batches *b)
{
    for (size_t key = 0; key < b->by_key.capacity; key++)
        free_batch(&b->by_key.items[key]);
    gd_free(b->by_key.items);
    gd_free(b->by_slot.items);
    gd_free(b->newcomers.items);
    gd_free(b->leavers.items);
    *b = (batches){0};
}
