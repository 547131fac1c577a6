#include "hooks.h"

#include <time.h>

#include "results.h"

extern type type_vista_value, type_vista_route_result, type_vista_stale_edit, type_vista_timed_zone;

/* A callback may come on any thread, and while an exception is on its way. */
typedef struct visit {
    PyGILState_STATE lock;
    bool collected;
    PyObject *class, *error, *traceback;
} visit;

static visit begin(void)
{
    visit v = {PyGILState_Ensure()};
    v.collected = pause_collector();
    PyErr_Fetch(&v.class, &v.error, &v.traceback);
    return v;
}

/* If memory ran out, the message is lost. */
static void end(visit v)
{
    PyErr_Restore(v.class, v.error, v.traceback);
    resume_collector(v.collected);
    PyGILState_Release(v.lock);
}

static void post(visit v, PyObject *inbox, PyObject *message)
{
    if (message)
        PyList_Append(inbox, message);
    Py_XDECREF(message);
    end(v);
}

static void post_struct(void *inbox, const char *name, const type *t, const void *record)
{
    const visit v = begin();
    post(v, inbox, Py_BuildValue("sN", name, value_to_python(t, record, NULL)));
}

static void post_text(void *inbox, const char *name, const char *text)
{
    const visit v = begin();
    post(v, inbox, Py_BuildValue("sN", name, text_to_python(text)));
}

void hook_vista_config_visitor(void *user, const char *const *path, uint32_t depth,
                               const vista_value *value)
{
    for (uint32_t i = 0; i < depth; i++)
        post_text(user, "name", path[i]);
    post_struct(user, "value", &type_vista_value, value);
}

void hook_vista_log_callback(void *user, const char *subsystem, vista_log_level level,
                             const char *text)
{
    const visit v = begin();
    post(v, user,
         Py_BuildValue("sNiN", "log", text_to_python(subsystem), level, text_to_python(text)));
}

void hook_vista_route_callback(void *user, const vista_route_result *result)
{
    post_struct(user, "route", &type_vista_route_result, result);
}

void hook_vista_stale_edit_visitor(void *user, const vista_stale_edit *edit)
{
    post_struct(user, "edit", &type_vista_stale_edit, edit);
}

void hook_vista_zone_visitor(void *user, const vista_timed_zone *zone)
{
    post_struct(user, "zone", &type_vista_timed_zone, zone);
}

void hook_vista_instance_visitor(void *user, const vista_instance *instance)
{
    const visit v = begin();
    const Py_ssize_t size = PyByteArray_Size(user);
    if (PyByteArray_Resize(user, size + (Py_ssize_t)sizeof *instance) == 0)
        memcpy(PyByteArray_AsString(user) + size, instance, sizeof *instance);
    end(v);
}

vista_status hook_vista_trace_sink_write(void *inbox, const void *events, size_t size,
                                         vista_error *error)
{
    const visit v = begin();
    (void)error;
    post(v, inbox, Py_BuildValue("sy#", "trace", events, (Py_ssize_t)size));
    return VISTA_OK;
}

double hook_vista_trace_sink_clock(void *inbox)
{
    struct timespec now;
    (void)inbox;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

vista_status hook_vista_trace_sink_close(void *inbox, vista_error *error)
{
    (void)inbox, (void)error;
    return VISTA_OK;
}
