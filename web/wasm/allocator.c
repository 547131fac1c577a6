/* malloc and free, in a tenth of the C library's code. Free blocks are merged with their
 * neighbours at once, and listed by size in classes that are an eighth of a doubling apart. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    PAGE = 65536,
    ALIGNMENT = 16,
    IN_USE = 1,
    STEP_BITS = 3,
    CLASSES = 32 << STEP_BITS,
    TRIES = 8 /* in one class, so that no list of blocks that are just too small is walked whole */
};

/* Sizes include the header. Only a free block has the links: the caller's bytes start there. */
typedef struct block {
    size_t size_before, size;
    struct block *next, **link;
} block;

static const size_t HEADER = 2 * sizeof(size_t);

static block *lists[CLASSES];
/* An empty block in use, in the memory's last bytes. */
static block *end;

static block *block_at(void *from, size_t offset)
{
    return (block *)((char *)from + offset);
}

static unsigned class_of(size_t size)
{
    const unsigned shift = 31 - STEP_BITS - (unsigned)__builtin_clzl(size);
    return (shift << STEP_BITS) + (unsigned)(size >> shift);
}

static void list(block *b, size_t size)
{
    b->size = block_at(b, size)->size_before = size;
    b->link = &lists[class_of(size)];
    b->next = *b->link;
    if (b->next)
        b->next->link = &b->next;
    *b->link = b;
}

static size_t unlist(const block *b)
{
    *b->link = b->next;
    if (b->next)
        b->next->link = b->link;
    return b->size;
}

/* `size_before` is 0 unless the block before is free. */
static void release(block *b, size_t size)
{
    const block *after = block_at(b, size);
    if (!(after->size & IN_USE))
        size += unlist(after);
    if (b->size_before) {
        b = (block *)((char *)b - b->size_before);
        size += unlist(b);
    }
    list(b, size);
}

static block *find(size_t size)
{
    for (unsigned i = class_of(size); i < CLASSES; i++) {
        block *b = lists[i];
        for (unsigned tries = TRIES; b && tries; b = b->next, tries--)
            if (b->size >= size)
                return b;
    }
    return NULL;
}

/* Nothing else grows the memory, so the new pages follow `end`, and they are zero. */
static bool grow(size_t size)
{
    const size_t pages = (size + ALIGNMENT) / PAGE + 1;
    const size_t first = __builtin_wasm_memory_grow(0, pages);
    if (first == SIZE_MAX)
        return false;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the instruction gives a page's number */
    char *start = (char *)(first * PAGE);
    block *added = end ? end : block_at(start, ALIGNMENT - HEADER);
    end = block_at(start, pages * PAGE - HEADER);
    end->size = IN_USE;
    release(added, (size_t)((char *)end - (char *)added));
    return true;
}

void *malloc(size_t size)
{
    if (size > INT32_MAX)
        return NULL;
    size = (size + HEADER + ALIGNMENT - 1) & -(size_t)ALIGNMENT;
    block *b;
    while (!(b = find(size)))
        if (!grow(size))
            return NULL;
    const size_t spare = unlist(b) - size;
    block *after = block_at(b, size);
    b->size = size | IN_USE;
    after->size_before = 0;
    if (spare)
        list(after, spare);
    return &b->next;
}

void free(void *ptr)
{
    if (!ptr)
        return;
    block *b = (block *)((char *)ptr - HEADER);
    release(b, b->size - IN_USE);
}
