/* Downloads through a Python function, which the loader threads call. */
#include <stdio.h>

#include "handle.h"
#include "services.h"

extern type type_vista_http_access, type_vista_download;

typedef struct connection {
    char failure[256];
} connection;

static void *open_connection(void *user)
{
    (void)user;
    return calloc(1, sizeof(connection));
}

static void close_connection(void *user, void *opened)
{
    (void)user;
    free(opened);
}

/* The function gives the status, the seconds of Retry-After, and why it failed or None. */
static const char *get(void *getter, void *opened, vista_download *download)
{
    connection *c = opened;
    const char *failure = "Python could not make the request";
    if (!Py_IsInitialized())
        return failure;
    is_on_loader_thread = !PyGILState_GetThisThreadState();
    const PyGILState_STATE lock = PyGILState_Ensure();
    PyObject *reply = PyObject_CallFunction(getter, "Nszi",
                                            handle_new(&type_vista_download, download, NULL, false),
                                            download->url, download->range, download->fresh);
    if (!reply ||
        !PyArg_ParseTuple(reply, "Idz", &download->status, &download->retry_after, &failure))
        PyErr_Clear();
    snprintf(c->failure, sizeof c->failure, "%s", failure ? failure : "");
    Py_XDECREF(reply);
    PyGILState_Release(lock);
    return c->failure[0] ? c->failure : NULL;
}

static PyObject *new_downloads(PyObject *module, PyObject *getter)
{
    (void)module;
    vista_http_access *access = malloc(sizeof *access);
    if (!access)
        return PyErr_NoMemory();
    *access = (vista_http_access){sizeof *access, getter, open_connection, get, close_connection};
    PyObject *made = handle_new(&type_vista_http_access, access, NULL, true);
    if (made && !handle_keep((handle *)made, getter))
        Py_CLEAR(made);
    return made;
}

PyMethodDef download_methods[] = {{"new_downloads", new_downloads, METH_O}, {NULL}};
