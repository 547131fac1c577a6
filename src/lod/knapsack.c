#include "src/lod/knapsack.h"

#include "src/base/bits.h"
#include "src/base/vector.h"

/* With few items one wrong choice matters, and every exchange between two can be tried. With many,
 * the last scrap of the budget is not worth a pass over them all. */
enum { FEW_ITEMS = 24 };
static const double SCRAP = 0.002, MAX_PRICE = 1e30;

void vista_knapsack_free(const vista_allocator *allocator, vista_knapsack *sack)
{
    VISTA_FREE_ARRAY(allocator, sack->options);
    VISTA_FREE_ARRAY(allocator, sack->items);
    VISTA_FREE_ARRAY(allocator, sack->heap);
}

static const vista_option *options_of(const vista_knapsack *sack, const vista_item *item)
{
    return sack->options.items + item->first;
}

static void choose(vista_knapsack *sack, vista_item *item, unsigned choice)
{
    sack->cost +=
        (double)options_of(sack, item)[choice].cost - options_of(sack, item)[item->choice].cost;
    item->choice = (uint8_t)choice;
}

static void choose_by_price(vista_knapsack *sack)
{
    const float price = (float)sack->price;
    sack->cost = 0;
    VISTA_EACH (vista_item, item, sack->items) {
        const vista_option *options = options_of(sack, item);
        float best = -INFINITY;
        for (unsigned i = 0; i < item->count; i++) {
            const float worth = options[i].benefit - price * options[i].cost;
            item->choice = worth > best ? (uint8_t)i : item->choice;
            best = VISTA_MAX(worth, best);
        }
        sack->cost += options[item->choice].cost;
    }
}

/* A change of one item, and the benefit that it gains or loses for each unit of cost. */
typedef struct step {
    int to; /* -1: there is none */
    float rate;
} step;

static step best_saving(const vista_knapsack *sack, const vista_item *item)
{
    const vista_option *options = options_of(sack, item), now = options[item->choice];
    step best = {-1, INFINITY};
    for (int i = 0; i < item->count; i++) {
        const float saved = now.cost - options[i].cost,
                    lost = VISTA_MAX(now.benefit - options[i].benefit, 0);
        if (saved > 0 && (best.to < 0 || lost < best.rate * saved))
            best = (step){i, lost / saved};
    }
    return best;
}

static step best_gain(const vista_knapsack *sack, const vista_item *item, double room)
{
    const vista_option *options = options_of(sack, item), now = options[item->choice];
    step best = {-1, 0};
    for (int i = 0; i < item->count; i++) {
        const double added = (double)options[i].cost - now.cost;
        const float gained = options[i].benefit - now.benefit;
        if (gained > 0 && added <= room && (best.to < 0 || gained > best.rate * added))
            best = (step){i, added > 0 ? (float)VISTA_MIN(gained / added, MAX_PRICE)
                                       : (float)MAX_PRICE};
    }
    return best;
}

/* The heap has its least key on top. */
static void sink(vista_keys *heap, size_t at, uint64_t key)
{
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && heap->items[child + 1] < heap->items[child];
        if (key <= heap->items[child])
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = key;
}

static uint64_t key_of(step s, bool highest_first, size_t item)
{
    return (uint64_t)(highest_first ? ~vista_float_bits(s.rate) : vista_float_bits(s.rate)) << 32 |
           item;
}

static void build_heap(vista_knapsack *sack, bool of_gains)
{
    sack->heap.count = 0;
    for (size_t i = 0; i < sack->items.count; i++) {
        const vista_item *item = &sack->items.items[i];
        const step s = of_gains ? best_gain(sack, item, INFINITY) : best_saving(sack, item);
        if (s.to >= 0)
            sack->heap.items[sack->heap.count++] = key_of(s, of_gains, i);
    }
    for (size_t at = sack->heap.count / 2; at-- > 0;)
        sink(&sack->heap, at, sack->heap.items[at]);
}

/* Puts the top item's next step in its place, or with none removes it. */
static void replace_top(vista_keys *heap, step next, bool highest_first)
{
    const uint64_t key = next.to >= 0 ? key_of(next, highest_first, (uint32_t)*heap->items)
                                      : heap->items[--heap->count];
    if (heap->count)
        sink(heap, 0, key);
}

static void recount(vista_knapsack *sack)
{
    sack->cost = 0;
    VISTA_EACH (const vista_item, item, sack->items)
        sack->cost += options_of(sack, item)[item->choice].cost;
}

static void shed(vista_knapsack *sack, double budget)
{
    build_heap(sack, false);
    while (sack->cost > budget && sack->heap.count) {
        vista_item *item = &sack->items.items[(uint32_t)*sack->heap.items];
        const step s = best_saving(sack, item);
        choose(sack, item, (unsigned)s.to);
        sack->price = VISTA_MIN(s.rate, MAX_PRICE);
        replace_top(&sack->heap, best_saving(sack, item), false);
        if (sack->cost <= budget || !sack->heap.count)
            recount(sack); /* a huge cost that was shed has rounded the small ones away */
    }
}

/* The price becomes the rate of the best step that was not taken. */
static void fill(vista_knapsack *sack, double budget, double scrap)
{
    bool is_priced = false;
    build_heap(sack, true);
    sack->price = 0;
    while (sack->heap.count) {
        const size_t index = (uint32_t)*sack->heap.items;
        vista_item *item = &sack->items.items[index];
        const double room = budget - sack->cost;
        const step s = best_gain(sack, item, room);
        if (s.to >= 0 && key_of(s, true, index) <= *sack->heap.items) {
            choose(sack, item, (unsigned)s.to);
            replace_top(&sack->heap, best_gain(sack, item, INFINITY), true);
            continue;
        }
        if (!is_priced)
            sack->price = best_gain(sack, item, INFINITY).rate;
        is_priced = true;
        if (room <= scrap)
            break;
        replace_top(&sack->heap, s, true);
    }
}

static bool exchange_between(vista_knapsack *sack, vista_item *a, vista_item *b, double budget)
{
    const vista_option *of_a = options_of(sack, a), *of_b = options_of(sack, b);
    bool improved = false;
    for (unsigned i = 0; i < a->count; i++) {
        for (unsigned j = 0; j < b->count; j++) {
            const double added =
                (double)of_a[i].cost - of_a[a->choice].cost + of_b[j].cost - of_b[b->choice].cost;
            if (sack->cost + added > budget ||
                (double)of_a[i].benefit + of_b[j].benefit <=
                    (double)of_a[a->choice].benefit + of_b[b->choice].benefit)
                continue;
            choose(sack, a, i);
            choose(sack, b, j);
            improved = true;
        }
    }
    return improved;
}

static void exchange(vista_knapsack *sack, double budget)
{
    vista_item *items = sack->items.items;
    for (int pass = 0, improved = true; improved && pass < 4; pass++) {
        improved = false;
        for (size_t a = 0; a < sack->items.count; a++)
            for (size_t b = 0; b < a; b++)
                improved |= exchange_between(sack, &items[a], &items[b], budget);
    }
}

bool vista_knapsack_solve(vista_knapsack *sack, double budget)
{
    const bool is_small = sack->items.count <= FEW_ITEMS;
    const double scrap = is_small ? -1 : SCRAP * budget;
    choose_by_price(sack);
    const bool was_over = sack->cost > budget;
    if (was_over)
        shed(sack, budget);
    if (sack->cost > budget)
        return false;
    if (!was_over || budget - sack->cost > scrap)
        fill(sack, budget, scrap);
    if (is_small)
        exchange(sack, budget);
    return true;
}
