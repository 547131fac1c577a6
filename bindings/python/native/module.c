/* The extension vistalod._native: one Python function for each of the C API's. */
#include "services.h"
#include "view.h"

#include <dlfcn.h>

package python;

static PyObject *set_up(PyObject *module, PyObject *given)
{
    package p;
    (void)module;
    if (!PyArg_ParseTuple(given, "O!OOO", &PyTuple_Type, &p.errors, &p.stale_error, &p.empty,
                          &p.as_array))
        return NULL;
    python = (package){Py_NewRef(p.errors), Py_NewRef(p.stale_error), Py_NewRef(p.empty),
                       Py_NewRef(p.as_array)};
    Py_RETURN_NONE;
}

static PyObject *register_type(PyObject *module, PyObject *given)
{
    const char *name;
    PyObject *class, *dtype;
    (void)module;
    if (!PyArg_ParseTuple(given, "sOO", &name, &class, &dtype))
        return NULL;
    for (type *const *t = declared_types; *t; t++) {
        if (strcmp((*t)->name, name) != 0)
            continue;
        if (class != Py_None)
            (*t)->python = Py_NewRef(class);
        if (dtype != Py_None)
            (*t)->dtype = Py_NewRef(dtype);
        Py_RETURN_NONE;
    }
    return PyErr_Format(PyExc_ImportError, "the extension has no type %s", name);
}

/* The calls of chain.h are not the runtime's. Their library is loaded when it is first wanted. */
static PyObject *load_chains(PyObject *module, PyObject *given)
{
    PyObject *path;
    (void)module;
    if (!PyUnicode_FSConverter(given, &path))
        return NULL;
    void *library = dlopen(PyBytes_AsString(path), RTLD_NOW | RTLD_LOCAL);
    Py_DECREF(path);
    if (!library)
        return PyErr_Format(PyExc_ImportError, "%s", dlerror());
    for (function *const *f = declared_functions; *f; f++)
        if ((*f)->flags & NEEDS_CHAINS)
            (*f)->address = dlsym(library, (*f)->method.ml_name);
    Py_RETURN_NONE;
}

static PyMethodDef methods[] = {{"set_up", set_up, METH_VARARGS},
                                {"register", register_type, METH_VARARGS},
                                {"load_chains", load_chains, METH_O},
                                {"note_fork", note_fork, METH_NOARGS},
                                {NULL}};

static bool add_class(PyObject *module, PyType_Spec *spec, PyTypeObject **class)
{
    *class = (PyTypeObject *)PyType_FromSpec(spec);
    return *class && PyModule_AddType(module, *class) == 0;
}

static bool add_function(PyObject *module, PyMethodDef *method)
{
    PyObject *made = PyCFunction_New(method, NULL);
    const bool is_added = PyModule_AddObjectRef(module, method->ml_name, made) == 0;
    Py_XDECREF(made);
    return is_added;
}

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void)
{
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "vistalod._native", NULL, -1, methods};
    PyObject *module = PyModule_Create(&definition);
    bool is_made = module && add_class(module, &handle_spec, &handle_class) &&
                   add_class(module, &view_spec, &view_class) &&
                   PyModule_AddFunctions(module, queue_methods) == 0 &&
                   PyModule_AddFunctions(module, download_methods) == 0 &&
                   PyModule_AddFunctions(module, file_methods) == 0 &&
                   PyModule_AddFunctions(module, heap_methods) == 0;
    for (function *const *f = declared_functions; is_made && *f; f++)
        is_made = add_function(module, &(*f)->method);
    if (!is_made)
        Py_CLEAR(module);
    return module;
}
