#include "handle.h"

PyTypeObject *handle_class;
static unsigned forks;

PyObject *note_fork(PyObject *module, PyObject *nothing)
{
    (void)module, (void)nothing;
    forks++;
    Py_RETURN_NONE;
}

PyObject *handle_new(const type *of, void *pointer, handle *parent, bool is_owned)
{
    handle *h = (handle *)PyType_GenericAlloc(handle_class, 0);
    if (!h) {
        if (is_owned)
            of->destroy(pointer);
        return NULL;
    }
    *h = (handle){h->ob_base, of, pointer, parent, is_owned, .forks = forks};
    Py_XINCREF((PyObject *)parent);
    if (parent && is_owned) {
        h->sibling = parent->first_child;
        parent->first_child = h;
    }
    return (PyObject *)h;
}

static const char *noun_of(const type *t)
{
    return t->name + strlen("vista_");
}

handle *handle_from(PyObject *given, const type *of)
{
    if (Py_IS_TYPE(given, handle_class) && ((handle *)given)->type == of)
        return (handle *)given;
    PyErr_Format(PyExc_TypeError, "expected a %s", noun_of(of));
    return NULL;
}

static bool is_inherited(handle *h)
{
    return root_of(h)->is_owned && h->forks != forks;
}

static bool is_open(handle *h)
{
    return !h->is_closed && !root_of(h)->is_closed && !is_inherited(h);
}

bool handle_check_open(handle *h)
{
    if (is_open(h))
        return true;
    PyErr_Format(python.stale_error,
                 !is_inherited(h) ? "the %s object is closed"
                                  : "the %s object belongs to the process that forked this one",
                 noun_of((h->is_closed ? h : root_of(h))->type));
    return false;
}

static bool enter_guard(handle *h, bool is_shared)
{
    if (guard_enter(&root_of(h)->guard, is_shared))
        return true;
    PyErr_Format(python.stale_error, "another thread holds the %s, and this one cannot wait",
                 noun_of(root_of(h)->type));
    return false;
}

bool handle_enter(handle *h, bool is_shared)
{
    if (!handle_check_open(h) || !enter_guard(h, is_shared))
        return false;
    if (handle_check_open(h)) /* it may have been closed meanwhile */
        return true;
    handle_leave(h);
    return false;
}

void handle_leave(handle *h)
{
    guard_leave(&root_of(h)->guard);
}

/* With the guard held, or when nothing else can reach it. */
static void free_object(handle *h)
{
    if (!h->is_owned || !h->pointer)
        return;
    while (h->first_child)
        free_object(h->first_child);
    h->type->destroy(h->pointer);
    h->pointer = NULL;
    if (!h->parent)
        return;
    handle **link = &h->parent->first_child;
    while (*link != h)
        link = &(*link)->sibling;
    *link = h->sibling;
}

/* A scene waits for its threads, and one may be waiting for the interpreter. */
static void free_unlocked(handle *h)
{
    PyThreadState *thread = PyEval_SaveThread();
    free_object(h);
    PyEval_RestoreThread(thread);
}

bool handle_close(handle *h)
{
    if (!is_open(h))
        return true;
    if (!enter_guard(h, false))
        return false;
    h->is_closed = true;
    if (!h->is_in_use)
        free_unlocked(h);
    handle_leave(h);
    if (!h->is_in_use)
        Py_CLEAR(h->kept);
    return true;
}

PyObject *handle_keep(handle *h, PyObject *object)
{
    h = root_of(h);
    if (!h->kept && !(h->kept = PyDict_New()))
        return NULL;
    PyObject *key = PyBytes_CheckExact(object) ? Py_NewRef(object) : PyLong_FromVoidPtr(object);
    PyObject *kept = key ? PyDict_GetItem(h->kept, key) : NULL;
    if (key && !kept && PyDict_SetItem(h->kept, key, object) == 0)
        kept = object;
    Py_XDECREF(key);
    if (kept && Py_IS_TYPE(kept, handle_class))
        root_of((handle *)kept)->is_in_use = true;
    return kept;
}

_Thread_local bool is_on_loader_thread;

static void handle_free(PyObject *self);

static int free_later(void *self)
{
    handle_free(self);
    return 0;
}

static void handle_free(PyObject *self)
{
    handle *h = (handle *)self;
    if (h->is_owned && is_on_loader_thread) { /* a scene would wait for this very thread */
        Py_AddPendingCall(free_later, self);
        return;
    }
    if (h->is_owned && !is_inherited(h)) {
        /* Its parent still lists it. If that cannot be changed, it is better leaked. */
        if (!guard_enter(&root_of(h)->guard, false))
            return;
        free_unlocked(h);
        handle_leave(h);
    }
    Py_XDECREF(h->kept);
    Py_XDECREF((PyObject *)h->parent);
    PyObject_Free(self);
    Py_DECREF(handle_class);
}

static PyObject *get_closed(PyObject *self, void *unused)
{
    (void)unused;
    return PyBool_FromLong(!is_open((handle *)self));
}

static PyGetSetDef properties[] = {{"closed", get_closed}, {NULL}};
static PyType_Slot slots[] = {{Py_tp_dealloc, handle_free}, {Py_tp_getset, properties}, {0}};
PyType_Spec handle_spec = {"vistalod._native.Handle", sizeof(handle), 0,
                           Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE, slots};
