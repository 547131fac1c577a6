/* The Python object for one of the library's. It knows when that is gone, and frees it at the
 * latest when it goes itself. */
#ifndef VISTA_PYTHON_HANDLE_H
#define VISTA_PYTHON_HANDLE_H

#include "guard.h"

/* One with a parent is part of that: it shares its guard, and ends with it. */
typedef struct handle {
    PyObject ob_base;
    const type *type;
    void *pointer;
    struct handle *parent;
    bool is_owned, is_closed;
    bool is_in_use; /* by another object, so closing it does not free it yet */
    uint64_t epoch; /* it rises when its views expire */
    unsigned forks; /* how many the process had behind it when this was made */

    guard guard;
    PyObject *kept;                       /* a dict of what the library points into; or NULL */
    struct handle *first_child, *sibling; /* those that must be freed before it */
} handle;

extern PyTypeObject *handle_class;
extern PyType_Spec handle_spec;

/* The parent's guard must be held. An owned object is freed on failure. */
PyObject *handle_new(const type *of, void *pointer, handle *parent, bool is_owned);

static inline handle *root_of(handle *h)
{
    return h->parent ? h->parent : h;
}

/* These fail with an exception. */
handle *handle_from(PyObject *given, const type *of);
bool handle_check_open(handle *h);
bool handle_enter(handle *h, bool is_shared); /* unless it is closed, it enters the guard */
bool handle_close(handle *h);

void handle_leave(handle *h);

/* Keeps `object` for as long as the handle's own object lives, and returns it, or an equal `bytes`
 * that was kept before. */
PyObject *handle_keep(handle *h, PyObject *object);

/* Set while one of the library's threads runs Python code, which may collect garbage. */
extern _Thread_local bool is_on_loader_thread;

/* A forked child has none of the library's threads, so all handles from before are closed to it. */
PyObject *note_fork(PyObject *module, PyObject *nothing);

#endif
