/* The allocator of every object that Python makes. It counts what they hold. */
#include "handle.h"
#include "services.h"

#include <stdatomic.h>

extern type type_vista_allocator;

enum { HEADER_BYTES = 16 };

static atomic_size_t bytes_held;

static void *allocate(void *user, size_t bytes)
{
    size_t *header = bytes < SIZE_MAX - HEADER_BYTES ? malloc(HEADER_BYTES + bytes) : NULL;
    if (!header)
        return NULL;
    *header = bytes;
    atomic_fetch_add((atomic_size_t *)user, bytes);
    return (char *)header + HEADER_BYTES;
}

static void release(void *user, void *block)
{
    if (!block)
        return;
    size_t *header = (size_t *)((char *)block - HEADER_BYTES);
    atomic_fetch_sub((atomic_size_t *)user, *header);
    free(header);
}

static PyObject *heap(PyObject *module, PyObject *nothing)
{
    static vista_allocator allocator = {sizeof allocator, &bytes_held, allocate, release};
    (void)module, (void)nothing;
    return handle_new(&type_vista_allocator, &allocator, NULL, false);
}

static PyObject *heap_bytes(PyObject *module, PyObject *nothing)
{
    (void)module, (void)nothing;
    return PyLong_FromSize_t(atomic_load(&bytes_held));
}

PyMethodDef heap_methods[] = {
    {"heap", heap, METH_NOARGS}, {"heap_bytes", heap_bytes, METH_NOARGS}, {NULL}};
