#include "src/base/index.h"

#include "src/base/hash.h"

void vista_index_free(const vista_allocator *allocator, vista_index *index)
{
    vista_release(allocator, index->keys);
    *index = (vista_index){0};
}

void vista_index_clear(vista_index *index)
{
    if (index->count)
        memset(index->values, 0, index->capacity * sizeof *index->values);
    index->count = 0;
}

static size_t home_of(const vista_index *index, uint64_t key)
{
    return (size_t)vista_hash_mix(0, key) & (index->capacity - 1);
}

/* Where the key is, or the free place where it would go. */
static size_t place_of(const vista_index *index, uint64_t key)
{
    size_t place = home_of(index, key);
    while (index->values[place] && index->keys[place] != key)
        place = (place + 1) & (index->capacity - 1);
    return place;
}

uint32_t vista_index_find(const vista_index *index, uint64_t key)
{
    return index->count ? index->values[place_of(index, key)] - 1 : UINT32_MAX;
}

static void store(vista_index *index, uint64_t key, uint32_t value)
{
    size_t place = place_of(index, key);
    index->count += !index->values[place];
    index->keys[place] = key;
    index->values[place] = value + 1;
}

bool vista_index_reserve(const vista_allocator *allocator, vista_index *index, size_t count)
{
    if (index->keys && count <= index->capacity / 4 * 3)
        return true;
    vista_index larger = {.capacity = 16};
    while (count > larger.capacity / 4 * 3)
        larger.capacity *= 2;
    larger.keys = vista_allocate_zeroed(allocator, larger.capacity, 8 + 4);
    if (!larger.keys)
        return false;
    larger.values = (uint32_t *)(larger.keys + larger.capacity);
    for (size_t i = 0; index->keys && i < index->capacity; i++)
        if (index->values[i])
            store(&larger, index->keys[i], index->values[i] - 1);
    vista_release(allocator, index->keys);
    *index = larger;
    return true;
}

bool vista_index_put(const vista_allocator *allocator, vista_index *index, uint64_t key,
                     uint32_t value)
{
    bool known = vista_index_find(index, key) != UINT32_MAX;
    if (!known && !vista_index_reserve(allocator, index, index->count + 1))
        return false;
    store(index, key, value);
    return true;
}

void vista_index_remove(vista_index *index, uint64_t key)
{
    if (vista_index_find(index, key) == UINT32_MAX)
        return;
    /* Later keys move back into the gap, so that no search stops short of them. */
    size_t mask = index->capacity - 1, gap = place_of(index, key);
    for (size_t next = (gap + 1) & mask; index->values[next]; next = (next + 1) & mask) {
        if (((next - home_of(index, index->keys[next])) & mask) >= ((next - gap) & mask)) {
            index->keys[gap] = index->keys[next];
            index->values[gap] = index->values[next];
            gap = next;
        }
    }
    index->values[gap] = 0;
    index->count--;
}
