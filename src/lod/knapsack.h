/* The multiple-choice knapsack, by marginal benefit per cost.
 *
 * A solution is nearly described by one number: the price, in benefit, that a unit of cost must
 * earn. Each solve starts from the last price, so when little has changed few items need move. */
#ifndef VISTA_LOD_KNAPSACK_H
#define VISTA_LOD_KNAPSACK_H

#include "src/base/sort.h"

typedef struct vista_option {
    float cost, benefit;
} vista_option;

typedef struct vista_item {
    uint32_t first; /* among the options */
    uint8_t count, choice;
} vista_item;

/* A zeroed one is empty. */
typedef struct vista_knapsack {
    VISTA_ARRAY(vista_option) options;
    VISTA_ARRAY(vista_item) items;
    vista_keys heap;
    double price, cost;
} vista_knapsack;

void vista_knapsack_free(const vista_allocator *allocator, vista_knapsack *sack);

static inline void vista_knapsack_clear(vista_knapsack *sack)
{
    sack->options.count = sack->items.count = 0;
}

/* Room for the options of one more item; NULL when memory runs out. Fill some, then add it. */
static inline vista_option *vista_knapsack_room(const vista_allocator *allocator,
                                                vista_knapsack *sack, size_t most)
{
    return VISTA_RESERVE(allocator, sack->options, sack->options.count + most) &&
                   VISTA_RESERVE(allocator, sack->items, sack->items.count + 1) &&
                   VISTA_RESERVE(allocator, sack->heap, sack->items.count + 1)
               ? sack->options.items + sack->options.count
               : NULL;
}

static inline void vista_knapsack_add(vista_knapsack *sack, unsigned count)
{
    sack->items.items[sack->items.count++] =
        (vista_item){(uint32_t)sack->options.count, (uint8_t)count};
    sack->options.count += count;
}

/* False, with the cheapest of everything chosen, if even that is over the budget. */
bool vista_knapsack_solve(vista_knapsack *sack, double budget);

#endif
