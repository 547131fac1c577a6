#include "batches.h"

#include <string.h>

/* A page this far from the list's origin is written anew, before its floats get coarse. */
static const double FAR_FROM_ORIGIN = 4 * VISTA_CELL_SIZE;

/* Where a slot was last put. It is still there if that batch's `held` agrees. */
typedef struct place {
    uint32_t key : 31, is_leaving : 1;
    uint32_t index;
} place;

typedef struct kept_batch {
    const vista_node *node;
    GD_ARRAY(multimesh) pages; /* each draws MULTIMESH_SIZE of it */
    numbers listed;            /* the slots, as the last update listed them */
    numbers held;              /* the slots, as they lie in the buffer; VISTA_NONE in a hole */
    numbers holes;             /* indices in `held` */
    numbers patches;           /* the same, of those to write */
    const vista_batch *batch;  /* in this frame; NULL if it is not listed */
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
    k->listed.count = k->held.count = k->holes.count = k->patches.count = 0;
}

static void free_batch(kept_batch *k)
{
    for (size_t i = 0; i < k->pages.count; i++)
        multimesh_free(&k->pages.items[i]);
    gd_free(k->pages.items);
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

static void take_batch(batches *b, const vista_batch *batch, materials *m)
{
    kept_batch *k = &b->by_key.items[batch->key];
    materials_paint_model(m, batch->node);
    if (k->node != batch->node)
        free_batch(k);
    k->node = batch->node;
    k->batch = batch;
    if (batch->weights || (!batch->changed && k->listed.count))
        return;
    compare(b, k, batch);
    exchange(b, k);
    assign(&k->listed, batch->slots, batch->count);
}

static void write_solid_page(batches *b, const kept_batch *k, uint32_t first, uint32_t count,
                             const vista_draw_list *list, bool *may_move)
{
    multimesh *page = &k->pages.items[first / MULTIMESH_SIZE];
    numbers *own = &b->own_patches;
    GD_RESERVE(*own, k->patches.count + 1);
    own->count = 0;
    for (size_t i = 0; i < k->patches.count; i++) {
        own->items[own->count] = k->patches.items[i] - first;
        own->count += own->items[own->count] < count;
    }
    const bool moves =
        *may_move && distance_between(page->from.origin, list->origin) > FAR_FROM_ORIGIN;
    *may_move &= !moves;
    if (moves || count > page->capacity || own->count > count / 2)
        multimesh_fill(page, list, k->held.items + first, NULL, count);
    else
        multimesh_patch(page, k->held.items + first, own->items, own->count);
}

/* Every weight of a fading batch changes in every frame, so that is written whole. */
static void draw_batch(batches *b, kept_batch *k, const vista_draw_list *list, casting casts,
                       const batch_context *c)
{
    const vista_batch *batch = k->batch;
    if (!batch)
        empty(k);
    close_holes(b, k);
    uint32_t left = batch && batch->weights ? batch->count : (uint32_t)k->held.count;
    bool may_move = true;
    for (uint32_t i = 0; left || i < k->pages.count; i++) {
        const uint32_t first = i * MULTIMESH_SIZE,
                       count = left < MULTIMESH_SIZE ? left : MULTIMESH_SIZE;
        if (i == k->pages.count) {
            GD_RESERVE(k->pages, ++k->pages.count);
            multimesh_create(&k->pages.items[i], c->materials->scene, batch, c->stage, casts);
        }
        if (count && batch->weights)
            multimesh_fill(&k->pages.items[i], list, batch->slots + first, batch->weights + first,
                           count);
        else if (count)
            write_solid_page(b, k, first, count, list, &may_move);
        multimesh_show(&k->pages.items[i], count, c->stage);
        left -= count;
    }
    k->patches.count = 0;
    k->batch = NULL;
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
        take_batch(b, list->batches[i], c->materials);
    for (size_t key = 0; key < b->by_key.capacity; key++)
        if (b->by_key.items[key].node)
            draw_batch(b, &b->by_key.items[key], list, casts, c);
}

void batches_forget(batches *b, const vista_node *node)
{
    for (size_t key = 0; key < b->by_key.capacity; key++)
        if (b->by_key.items[key].node == node)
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
    gd_free(b->own_patches.items);
    *b = (batches){0};
}
