#include "view.h"

#include "results.h"

extern type type_vista_node;

PyTypeObject *view_class;

static uint64_t epoch_of(const handle *h)
{
    return h->epoch + (h->parent ? h->parent->epoch : 0);
}

/* A node's `user` is its serial number. */
static void note_node(view *v, vista_node *node)
{
    static uintptr_t serials;
    if (!node->user)
        node->user = (void *)++serials; /* NOLINT(performance-no-int-to-ptr) */
    v->serial = (uintptr_t)node->user;
    v->index = node->index;
}

static bool is_node_in_memory(const view *v)
{
    const vista_node before = {.index = v->index - 1};
    const vista_node *node = vista_node_next(v->owner->pointer, v->index ? &before : NULL);
    return node == v->pointer && (uintptr_t)node->user == v->serial;
}

PyObject *view_new(const type *of, const void *pointer, handle *owner)
{
    view *v = (view *)PyType_GenericAlloc((PyTypeObject *)of->python, 0);
    if (!v)
        return NULL;
    *v = (view){v->ob_base, of, pointer, (handle *)Py_NewRef((PyObject *)owner), epoch_of(owner)};
    if (of == &type_vista_node)
        note_node(v, (vista_node *)pointer);
    return (PyObject *)v;
}

view *view_from(PyObject *given, const type *of)
{
    return PyObject_TypeCheck(given, view_class) && ((view *)given)->type == of ? (view *)given
                                                                                : NULL;
}

bool view_check_current(view *v)
{
    if (v->epoch == epoch_of(v->owner) || (v->serial && is_node_in_memory(v))) {
        v->epoch = epoch_of(v->owner);
        return true;
    }
    PyErr_SetString(python.stale_error,
                    v->serial ? "this node has been unloaded"
                              : "this result is of an earlier update; ask for it again");
    return false;
}

static const member *member_at(const type *t, Py_ssize_t index)
{
    for (const member *m = t ? t->members : NULL; m && m->name; m++)
        if (m - t->members == index)
            return m;
    if (!PyErr_Occurred())
        PyErr_SetString(PyExc_IndexError, "it has no such member");
    return NULL;
}

static PyObject *read_member(PyObject *self, PyObject *index)
{
    view *v = (view *)self;
    const member *m = member_at(v->type, PyLong_AsSsize_t(index));
    if (!m || !handle_enter(v->owner, true))
        return NULL;
    const bool collected = pause_collector();
    PyObject *value =
        view_check_current(v) ? member_to_python(v->type->members, m, v->pointer, v->owner) : NULL;
    handle_leave(v->owner);
    resume_collector(collected);
    return value;
}

static PyObject *get_serial(PyObject *self, void *unused)
{
    (void)unused;
    return PyLong_FromSize_t(((view *)self)->serial);
}

static void view_free(PyObject *self)
{
    PyTypeObject *class = Py_TYPE(self);
    Py_XDECREF((PyObject *)((view *)self)->owner);
    ((freefunc)PyType_GetSlot(class, Py_tp_free))(self);
    Py_DECREF(class);
}

static PyMethodDef methods[] = {{"_read", read_member, METH_O}, {NULL}};
static PyGetSetDef properties[] = {{"_serial", get_serial}, {NULL}};
static PyType_Slot slots[] = {
    {Py_tp_dealloc, view_free}, {Py_tp_methods, methods}, {Py_tp_getset, properties}, {0}};
PyType_Spec view_spec = {
    "vistalod._native.View", sizeof(view), 0,
    Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE, slots};
