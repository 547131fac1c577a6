/* World files that lie in Python's memory, or are mapped into it. */
#include "handle.h"
#include "services.h"

extern type type_vista_file_access;

typedef struct file {
    const char *name; /* NULL after the last */
    const char *bytes;
    size_t size;
} file;

typedef struct files {
    vista_file_access access;
    file all[];
} files;

static void *open_file(void *user, const char *path, uint64_t *bytes)
{
    file *found = user;
    while (found->name && strcmp(found->name, path) != 0)
        found++;
    *bytes = found->size;
    return found->name ? found : NULL;
}

static bool read_file(void *user, void *opened, uint64_t offset, void *data, size_t bytes)
{
    (void)user;
    memcpy(data, ((const file *)opened)->bytes + offset, bytes);
    return true;
}

static void close_file(void *user, void *opened)
{
    (void)user, (void)opened;
}

/* The memory views, which the handle keeps, hold their buffers in place. */
static bool list_files(file *to, PyObject *views)
{
    PyObject *name, *view;
    Py_buffer buffer;
    for (Py_ssize_t at = 0; PyDict_Next(views, &at, &name, &view); to++) {
        if (!(to->name = PyBytes_AsString(name)) || PyObject_GetBuffer(view, &buffer, 0) < 0)
            return false;
        *to = (file){to->name, buffer.buf, (size_t)buffer.len};
        PyBuffer_Release(&buffer);
    }
    return true;
}

static PyObject *new_files(PyObject *module, PyObject *views)
{
    (void)module;
    const Py_ssize_t count = PyDict_Size(views);
    files *f = count < 0 ? NULL : calloc(1, sizeof *f + ((size_t)count + 1) * sizeof(file));
    if (!f)
        return count < 0 ? NULL : PyErr_NoMemory();
    f->access = (vista_file_access){sizeof f->access, f->all, open_file, read_file, close_file};
    PyObject *made = handle_new(&type_vista_file_access, f, NULL, true);
    if (made && !(list_files(f->all, views) && handle_keep((handle *)made, views)))
        Py_CLEAR(made);
    return made;
}

PyMethodDef file_methods[] = {{"new_files", new_files, METH_O}, {NULL}};
