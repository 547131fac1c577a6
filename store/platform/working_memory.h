/* Memory that is released before a public call returns. cJSON and the image decoders have no way to
 * be given an allocator, so the call lends one to its thread. With none lent, this is the C heap.
 */
#ifndef VISTA_STORE_WORKING_MEMORY_H
#define VISTA_STORE_WORKING_MEMORY_H

#include <vistalod/base.h>

/* Returns the allocator that the thread had. */
const vista_allocator *vista_working_lend(const vista_allocator *allocator);

/* Runs a statement, which must not return or jump, with working memory from `allocator`. */
#define VISTA_WORKING_WITH(allocator, statement)                                                   \
    do {                                                                                           \
        const vista_allocator *const lent_before = vista_working_lend(allocator);                  \
        statement;                                                                                 \
        vista_working_lend(lent_before);                                                           \
    } while (0)

void *vista_working_allocate(size_t bytes);
/* As realloc, given the size that the block has. */
void *vista_working_resize(void *block, size_t old_bytes, size_t bytes);
void vista_working_release(void *block);

#endif
