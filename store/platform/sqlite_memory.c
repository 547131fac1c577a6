/* SQLite has one allocator for the whole process, and asks it for the size of a block. */
#include <sqlite3.h>
#include <string.h>
#include <vistalod/store.h>

#include "src/base/error.h"
#include "src/base/memory.h"

enum { HEADER_BYTES = 16 }; /* it holds the size, and keeps the block aligned */

static vista_allocator host;

static int *header_of(void *block)
{
    return (int *)((char *)block - HEADER_BYTES);
}

static void *allocate(int bytes)
{
    int *header = vista_allocate(&host, HEADER_BYTES + (size_t)bytes);
    if (!header)
        return NULL;
    *header = bytes;
    return (char *)header + HEADER_BYTES;
}

static void release(void *block)
{
    vista_release(&host, header_of(block));
}

static int size_of(void *block)
{
    return *header_of(block);
}

static void *resize(void *block, int bytes)
{
    void *moved = allocate(bytes);
    if (moved) {
        memcpy(moved, block, (size_t)(size_of(block) < bytes ? size_of(block) : bytes));
        release(block);
    }
    return moved;
}

static int round_up(int bytes)
{
    return (bytes + 7) & ~7;
}

static int start(void *unused)
{
    (void)unused;
    return SQLITE_OK;
}

static void stop(void *unused)
{
    (void)unused;
}

vista_status vista_sqlite_set_allocator(const vista_allocator *allocator, vista_error *error)
{
    const sqlite3_mem_methods methods = {allocate, release, resize, size_of, round_up, start, stop};
    vista_allocator given;
    VISTA_TRY(vista_read_allocator(&given, allocator, error));
    if (sqlite3_config(SQLITE_CONFIG_MALLOC, &methods) != SQLITE_OK)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "SQLite is in use already; set its allocator before any file is opened");
    host = given;
    return VISTA_OK;
}
