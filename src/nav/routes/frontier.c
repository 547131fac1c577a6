#include "src/nav/routes/frontier.h"

/* On a grid many routes are equally long. This prefers the one that keeps to the straight line,
 * which is the one that smoothing can shorten most. */
static const float STRAIGHTNESS = 0.02f;

void vista_frontier_begin(const vista_allocator *allocator, vista_frontier *f,
                          vista_heading heading)
{
    const float x = (float)(heading.to.x - heading.from.x);
    const float z = (float)(heading.to.z - heading.from.z);
    const float weight = STRAIGHTNESS / VISTA_MAX(sqrtf(x * x + z * z), 1);
    f->allocator = allocator;
    f->heading = heading;
    f->across_x = -z * weight, f->across_z = x * weight;
    f->visits.count = f->heap.count = f->marks.count = 0;
    f->current = VISTA_NONE;
    vista_index_clear(&f->sheets);
}

void vista_frontier_free(vista_frontier *f)
{
    VISTA_FREE_ARRAY(f->allocator, f->visits);
    VISTA_FREE_ARRAY(f->allocator, f->heap);
    VISTA_FREE_ARRAY(f->allocator, f->marks);
    vista_index_free(f->allocator, &f->sheets);
}

uint32_t vista_frontier_sheet(vista_frontier *f, vista_nav_place tile, uint32_t nodes)
{
    uint32_t sheet = vista_index_find(&f->sheets, vista_nav_key(tile));
    if (sheet != VISTA_NONE)
        return sheet;
    sheet = (uint32_t)f->marks.count;
    if (nodes >= INT32_MAX - sheet || !VISTA_RESERVE(f->allocator, f->marks, sheet + nodes + 1) ||
        !vista_index_put(f->allocator, &f->sheets, vista_nav_key(tile), sheet))
        return VISTA_NONE;
    memset(f->marks.items + sheet, 0, nodes * sizeof *f->marks.items);
    f->marks.count += nodes;
    return sheet;
}

/* The least cost, and a little for straying. */
static float estimate(const vista_frontier *f, vista_nav_spot spot)
{
    const vista_heading *h = &f->heading;
    const float x = (float)(spot.x - h->to.x), z = (float)(spot.z - h->to.z);
    return h->greed *
           (vista_least_cost(spot, h->to, h->rise) + fabsf(x * f->across_x + z * f->across_z));
}

/* Floats that are not negative sort as their bits do. Among equals the latest visit goes first. */
static uint64_t key_of(float estimate, uint32_t visit)
{
    uint32_t bits;
    memcpy(&bits, &estimate, sizeof bits);
    return (uint64_t)bits << 32 | ~visit;
}

static void sift_up(uint64_t *heap, size_t at, uint64_t key)
{
    for (; at > 0 && heap[(at - 1) / 2] > key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
}

/* The gap sinks to a leaf first, which takes one comparison a level and no branch. */
static void remove_first(vista_keys *heap)
{
    uint64_t *keys = heap->items;
    const size_t count = --heap->count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += keys[child + 1] < keys[child] && child + 1 < count;
        keys[at] = keys[child];
    }
    sift_up(keys, at, keys[count]);
}

bool vista_frontier_offer(vista_frontier *f, const vista_visit *visit)
{
    if (!vista_frontier_wants(f, visit->sheet, visit->node, visit->cost))
        return true;
    uint32_t *mark = &f->marks.items[visit->sheet + visit->node];
    if (!VISTA_RESERVE(f->allocator, f->heap, f->heap.count + 1) ||
        !VISTA_RESERVE(f->allocator, f->visits, f->visits.count + 1))
        return false;
    if (!*mark)
        *mark = (uint32_t)++f->visits.count;
    f->visits.items[*mark - 1] = *visit;
    sift_up(f->heap.items, f->heap.count++,
            key_of(visit->cost + estimate(f, visit->spot), *mark - 1));
    return true;
}

bool vista_frontier_advance(vista_frontier *f, float limit)
{
    while (f->heap.count && f->heap.items[0] < key_of(limit, UINT32_MAX)) {
        const uint32_t visit = ~(uint32_t)f->heap.items[0];
        remove_first(&f->heap);
        if (!f->visits.items[visit].is_done) {
            f->visits.items[visit].is_done = true;
            f->current = visit;
            return true;
        }
    }
    return false;
}
