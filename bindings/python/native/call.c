#include "call.h"

#include "arguments.h"
#include "results.h"

extern type type_vista_status;

enum { MAX_RESULTS = 4 };

PyObject *raise_status(vista_status status, const char *message)
{
    PyObject *class = PyTuple_GetItem(python.errors, status);
    PyObject *text = class ? text_to_python(message) : NULL;
    if (text)
        PyErr_SetObject(class, text);
    Py_XDECREF(text);
    return NULL;
}

static bool take_arguments(const function *f, arguments *a, void *frame, PyObject *const *given,
                           Py_ssize_t count)
{
    record r = {f->members, frame};
    Py_ssize_t wanted = 0;
    for (const member *m = f->members; m->name; m++) {
        if (m->flags & IS_OUT && m->form == FORM_VALUE && m->type->initial)
            memcpy(r.bytes + m->offset, m->type->initial, m->type->size);
        if (!(m->flags & (IS_OUT | IS_COUNT)) && wanted++ < count &&
            !member_to_c(a, &r, m, given[wanted - 1]))
            return false;
    }
    if (wanted != count)
        PyErr_Format(PyExc_TypeError, "%s takes %zd arguments", f->method.ml_name, wanted);
    return wanted == count;
}

static bool is_result(const member *m)
{
    if (m->flags & IS_OUT)
        return !(m->flags & IS_COUNT) && m->type != &type_vista_status;
    return m->flags & IS_WRITABLE && m->type->kind == KIND_STRUCT;
}

/* The function's own result is the last of its members, and becomes the first of these. */
static size_t list_results(const function *f, const member **results)
{
    size_t count = 0;
    for (const member *m = f->members; m->name && count < MAX_RESULTS; m++) {
        if (!is_result(m))
            continue;
        size_t at = count++;
        for (; at > 0 && !strcmp(m->name, "result"); at--)
            results[at] = results[at - 1];
        results[at] = m;
    }
    return count;
}

static PyObject *result_to_python(const function *f, const member *m, char *frame, handle *owner)
{
    if (m->type->kind != KIND_HANDLE)
        return member_to_python(f->members, m, frame, owner);
    void *object = *(void **)(frame + m->offset);
    return object ? handle_new(m->type, object, owner, f->flags & CREATES)
                  : raise_status(VISTA_ERROR_MEMORY, "out of memory");
}

static PyObject *give_results(const function *f, char *frame, handle *owner)
{
    const member *all[MAX_RESULTS], **results = all;
    size_t count = list_results(f, all);
    if (count > 1 && all[0]->type->kind == KIND_BOOL) {
        if (!frame[all[0]->offset] && !(f->flags & ALWAYS_ANSWERS))
            Py_RETURN_NONE;
        results++, count--;
    }
    if (count < 2)
        return count ? result_to_python(f, *results, frame, owner) : Py_NewRef(Py_None);
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tuple && i < count; i++) {
        PyObject *item = result_to_python(f, results[i], frame, owner);
        if (!item || PyTuple_SetItem(tuple, (Py_ssize_t)i, item) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

static PyObject *call_guarded(const function *f, arguments *a, void *frame, vista_error *error)
{
    for (size_t i = 0; i < a->view_count; i++)
        if (!view_check_current(a->views[i]))
            return NULL;
    if (f->flags & EXPIRES_VIEWS && a->owner)
        a->owner->epoch++;
    PyThreadState *thread = f->flags & IS_QUICK ? NULL : PyEval_SaveThread();
    f->call(frame, error);
    if (thread)
        PyEval_RestoreThread(thread);
    if (error->status != VISTA_OK)
        return NULL;
    const bool collected = pause_collector();
    PyObject *results = give_results(f, frame, a->owner);
    resume_collector(collected);
    return results;
}

static PyObject *call_converted(const function *f, arguments *a, void *frame)
{
    vista_error error;
    error.status = VISTA_OK;
    if (a->owner && !handle_enter(a->owner, f->flags & ONLY_READS))
        return NULL;
    PyObject *results = call_guarded(f, a, frame, &error);
    if (a->owner)
        handle_leave(a->owner);
    if (results && a->kept && f->flags & CREATES && !handle_keep((handle *)results, a->kept))
        Py_CLEAR(results);
    return error.status == VISTA_OK ? results : raise_status(error.status, error.message);
}

PyObject *call_function(const function *f, PyObject *const *given, Py_ssize_t count)
{
    if (f->flags & DESTROYS && count == 1) {
        handle *h = handle_from(*given, f->members->type);
        return h && handle_close(h) ? Py_NewRef(Py_None) : NULL;
    }
    if (!python.errors || (f->flags & NEEDS_CHAINS && !f->address))
        return PyErr_Format(PyExc_ImportError, "%s is not loaded", f->method.ml_name);
    alignas(max_align_t) char frame[MAX_FRAME_BYTES];
    arguments a;
    memset(frame, 0, f->frame_size);
    arguments_begin(&a);
    PyObject *results =
        take_arguments(f, &a, frame, given, count) ? call_converted(f, &a, frame) : NULL;
    arguments_end(&a);
    return results;
}
