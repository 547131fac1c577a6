#include "src/lod/group_grid.h"

#include "src/base/bits.h"
#include "src/base/hash.h"

enum { LAST_LEVEL = VISTA_GRID_LEVELS - 1, MIN_BUCKETS = 64, BUCKETS_PER_SLOT = 2 };
static const double FINEST_SIDE = 32, PADDING = 0.01; /* metres */
static const double RADII_PER_SIDE = 4;

typedef struct cell {
    int64_t at[3];
} cell;

static double side_of(unsigned level)
{
    return FINEST_SIDE * (1 << 2 * level);
}

static unsigned level_for(double radius)
{
    unsigned level = 0;
    while (level < LAST_LEVEL && radius * RADII_PER_SIDE > side_of(level))
        level++;
    return level;
}

/* Whole numbers from 2^52 on have bits that count up by one. Unlike a cast, this vectorizes. */
static inline int64_t index_of(double place, double per_side)
{
    const double whole = place * per_side + 0x1.8p52;
    int64_t bits;
    memcpy(&bits, &whole, sizeof bits);
    return bits;
}

static inline cell cell_of(vista_vec3 place, double per_side)
{
    return (cell){
        {index_of(place.x, per_side), index_of(place.y, per_side), index_of(place.z, per_side)}};
}

/* Cells share one only if they are a thousand apart. */
static inline uint32_t hash_of(cell c)
{
    return (uint32_t)((uint64_t)c.at[0] + ((uint64_t)c.at[1] << 11) + ((uint64_t)c.at[2] << 21));
}

static uint32_t *bucket_of(const vista_group_grid *grid, uint32_t hash)
{
    const uint32_t mixed = (uint32_t)vista_hash_mix(0, hash);
    return &grid->buckets.items[(uint64_t)mixed * grid->buckets.count >> 32];
}

static void join_bucket(vista_group_grid *grid, uint32_t slot)
{
    vista_grid_link *link = &grid->links.items[slot];
    uint32_t *first = bucket_of(grid, link->cell);
    link->next = *first;
    link->previous = VISTA_NONE;
    if (*first != VISTA_NONE)
        grid->links.items[*first].previous = slot;
    *first = slot;
}

static void leave_bucket(vista_group_grid *grid, uint32_t slot)
{
    vista_grid_link *links = grid->links.items, *link = &links[slot];
    if (link->next != VISTA_NONE)
        links[link->next].previous = link->previous;
    *(link->previous == VISTA_NONE ? bucket_of(grid, link->cell) : &links[link->previous].next) =
        link->next;
}

static void enter_cell(vista_group_grid *grid, uint32_t slot, vista_vec3 center)
{
    vista_grid_link *link = &grid->links.items[slot];
    link->cell = hash_of(cell_of(center, link->per_side));
    join_bucket(grid, slot);
    vista_box_include(&grid->bounds, center, 1 / (double)link->per_side);
}

void vista_group_grid_free(vista_group_grid *grid, const vista_allocator *allocator)
{
    VISTA_FREE_ARRAY(allocator, grid->links);
    VISTA_FREE_ARRAY(allocator, grid->buckets);
}

bool vista_group_grid_reserve(vista_group_grid *grid, const vista_allocator *allocator,
                              uint32_t slot)
{
    while (grid->links.count <= slot)
        if (!VISTA_PUSH(allocator, grid->links, (vista_grid_link){0}))
            return false;
    if (grid->buckets.count >= BUCKETS_PER_SLOT * grid->links.count)
        return true;
    const size_t count = VISTA_MAX(grid->links.count * BUCKETS_PER_SLOT * 2, MIN_BUCKETS);
    if (!VISTA_RESERVE(allocator, grid->buckets, count))
        return false;
    grid->buckets.count = count;
    VISTA_EACH (uint32_t, first, grid->buckets)
        *first = VISTA_NONE;
    for (uint32_t each = 0; each < grid->links.count; each++)
        if (grid->links.items[each].per_side > 0)
            join_bucket(grid, each);
    return true;
}

void vista_group_grid_remove(vista_group_grid *grid, uint32_t slot)
{
    vista_grid_link *link = slot < grid->links.count ? &grid->links.items[slot] : NULL;
    if (!link || link->per_side == 0)
        return;
    leave_bucket(grid, slot);
    grid->counts[level_for(1 / (link->per_side * RADII_PER_SIDE))]--;
    grid->count--;
    link->per_side = 0;
}

void vista_group_grid_file(vista_group_grid *grid, uint32_t slot, vista_vec3 center, double radius)
{
    const unsigned level = level_for(radius);
    vista_group_grid_remove(grid, slot);
    if (!grid->count++)
        grid->bounds = vista_box_empty();
    grid->counts[level]++;
    grid->links.items[slot].per_side = (float)(1 / side_of(level));
    enter_cell(grid, slot, center);
}

void vista_group_grid_follow(vista_group_grid *grid, uint32_t first, uint32_t count,
                             const double *x, const double *y, const double *z)
{
    const vista_grid_link *links = grid->links.items + first;
    uint32_t cells[VISTA_LANES];
    for (size_t i = 0; i < count; i++)
        cells[i] = hash_of(cell_of((vista_vec3){x[i], y[i], z[i]}, links[i].per_side));
    for (uint32_t i = 0; i < count; i++) {
        if (cells[i] == links[i].cell)
            continue;
        leave_bucket(grid, first + i);
        enter_cell(grid, first + i, (vista_vec3){x[i], y[i], z[i]});
    }
}

/* The cells from one corner to the other. */
typedef struct cell_range {
    cell low, high;
} cell_range;

static bool has_cell(const cell_range *range, cell c)
{
    bool has = true;
    for (int axis = 0; axis < 3; axis++)
        has &= c.at[axis] >= range->low.at[axis] && c.at[axis] <= range->high.at[axis];
    return has;
}

static void visit_cell(const vista_group_grid *grid, const vista_grid_search *search, cell c,
                       float per_side)
{
    const vista_grid_link *links = grid->links.items;
    const uint32_t hash = hash_of(c);
    for (uint32_t slot = *bucket_of(grid, hash); slot != VISTA_NONE; slot = links[slot].next)
        if (links[slot].cell == hash && links[slot].per_side == per_side)
            search->visit(search->user, slot);
}

static double margin_at(const vista_grid_search *search, unsigned level)
{
    return search->margin + search->reach * side_of(level) / RADII_PER_SIDE + PADDING;
}

/* The part of the ray that can come near a group of the level. False if there is none. */
static bool clip(const vista_group_grid *grid, const vista_grid_search *search, unsigned level,
                 vista_segment *part)
{
    const vista_box bounds = vista_box_grown(grid->bounds, margin_at(search, level));
    *part = *search->ray;
    return vista_clip_box(part, &bounds);
}

/* It goes along the ray by one side at a time, and skips the cells of the step before. */
static void search_level(const vista_group_grid *grid, const vista_grid_search *search,
                         unsigned level, vista_segment part)
{
    const double side = side_of(level), per_side = 1 / side, margin = margin_at(search, level);
    cell_range last = {{{1}}, {{0}}};
    for (uint32_t step = 0; part.enter + step * side <= VISTA_MIN(part.leave, search->ray->leave);
         step++) {
        const double from = part.enter + step * side, to = VISTA_MIN(from + side, part.leave);
        vista_box box = vista_box_empty();
        vista_box_include(&box, vista_add(part.origin, vista_times(part.direction, from)), margin);
        vista_box_include(&box, vista_add(part.origin, vista_times(part.direction, to)), margin);
        const cell_range range = {cell_of(vista_vec3_load(box.min), per_side),
                                  cell_of(vista_vec3_load(box.max), per_side)};
        for (int64_t x = range.low.at[0]; x <= range.high.at[0]; x++)
            for (int64_t y = range.low.at[1]; y <= range.high.at[1]; y++)
                for (int64_t z = range.low.at[2]; z <= range.high.at[2]; z++)
                    if (!has_cell(&last, (cell){{x, y, z}}))
                        visit_cell(grid, search, (cell){{x, y, z}}, (float)per_side);
        last = range;
    }
}

bool vista_group_grid_search(const vista_group_grid *grid, const vista_grid_search *search)
{
    vista_segment part;
    double cells = 0;
    for (unsigned level = 0; level < LAST_LEVEL; level++) {
        if (!grid->counts[level] || !clip(grid, search, level, &part))
            continue;
        const double across = 1.5 + 2 * margin_at(search, level) / side_of(level);
        cells += across * across * (across + (part.leave - part.enter) / side_of(level));
    }
    if (grid->counts[LAST_LEVEL] || !(2 * cells <= grid->count))
        return false;
    for (unsigned level = 0; level < LAST_LEVEL; level++)
        if (grid->counts[level] && clip(grid, search, level, &part))
            search_level(grid, search, level, part);
    return true;
}
