#include "results.h"

#include "view.h"

/* Every CPU that Vistalod runs on is little-endian. */
uint64_t read_unsigned(const void *at, size_t size)
{
    uint64_t value = 0;
    if (size == sizeof(uint32_t))
        return *(const uint32_t *)at;
    memcpy(&value, at, size);
    return value;
}

static int64_t read_signed(const void *at, size_t size)
{
    const uint64_t sign = (uint64_t)1 << (8 * size - 1);
    return (int64_t)((read_unsigned(at, size) ^ sign) - sign);
}

PyObject *text_to_python(const char *text)
{
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
}

static PyObject *take_text(char *text)
{
    PyObject *taken = text_to_python(text);
    vista_properties_free(text);
    return taken;
}

/* A value that the package does not know stays a number. */
static PyObject *enum_to_python(const type *t, const void *at)
{
    PyObject *number = PyLong_FromLongLong(read_signed(at, t->size));
    PyObject *named = number ? PyDict_GetItem(t->python, number) : NULL;
    if (!named)
        return number;
    Py_DECREF(number);
    return Py_NewRef(named);
}

static PyObject *copy_to_named_tuple(PyObject *class, PyObject *items)
{
    const newfunc new_tuple = (newfunc)PyType_GetSlot(&PyTuple_Type, Py_tp_new);
    PyObject *arguments = PyTuple_Pack(1, items);
    PyObject *made = arguments ? new_tuple((PyTypeObject *)class, arguments, NULL) : NULL;
    Py_XDECREF(arguments);
    Py_DECREF(items);
    return made;
}

/* Drops the tuple if there is no item. */
static PyObject *put(PyObject *tuple, size_t index, PyObject *item)
{
    if (item && PyTuple_SetItem(tuple, (Py_ssize_t)index, item) == 0)
        return tuple;
    Py_DECREF(tuple);
    return NULL;
}

static PyObject *struct_to_python(const type *t, const void *record, handle *owner)
{
    size_t count = 0, filled = 0;
    for (const member *m = t->members; m->name; m++)
        count += !(m->flags & IS_COUNT);
    /* Until Python 3.14 a tuple is only its items, so one of any class can be filled in place. */
    const bool is_in_place = Py_Version < 0x030e0000;
    PyObject *items = is_in_place
                          ? PyType_GenericAlloc((PyTypeObject *)t->python, (Py_ssize_t)count)
                          : PyTuple_New((Py_ssize_t)count);
    for (const member *m = t->members; items && m->name; m++)
        if (!(m->flags & IS_COUNT))
            items = put(items, filled++, member_to_python(t->members, m, record, owner));
    return items && !is_in_place ? copy_to_named_tuple(t->python, items) : items;
}

PyObject *value_to_python(const type *t, const void *at, handle *owner)
{
    switch (t->kind) {
    case KIND_BOOL: return PyBool_FromLong(*(const bool *)at);
    case KIND_SIGNED: return PyLong_FromLongLong(read_signed(at, t->size));
    case KIND_UNSIGNED: return PyLong_FromUnsignedLongLong(read_unsigned(at, t->size));
    case KIND_INDEX:
        return *(const uint32_t *)at == VISTA_NONE ? Py_NewRef(Py_None)
                                                   : PyLong_FromUnsignedLong(*(const uint32_t *)at);
    case KIND_REAL:
        return PyFloat_FromDouble(t->size == sizeof(float) ? *(const float *)at
                                                           : *(const double *)at);
    case KIND_ENUM: return enum_to_python(t, at);
    case KIND_TEXT:
        return *(char *const *)at ? text_to_python(*(char *const *)at) : Py_NewRef(Py_None);
    case KIND_OWNED_TEXT: return take_text(*(char *const *)at);
    case KIND_STRUCT:
    case KIND_ROW: return struct_to_python(t, at, owner);
    case KIND_VIEW: return view_new(t, at, owner);
    default: return PyErr_Format(PyExc_SystemError, "%s cannot be a result", t->name);
    }
}

static const void *element_of(const member *m, const void *items, size_t index)
{
    return m->form == FORM_LIST ? ((const void *const *)items)[index]
                                : (const char *)items + index * m->type->size;
}

static PyObject *to_tuple(const member *m, const void *items, size_t count, handle *owner)
{
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tuple && i < count; i++)
        tuple = put(tuple, i, value_to_python(m->type, element_of(m, items, i), owner));
    return tuple;
}

static PyObject *one_to_python(const member *m, const void *at, handle *owner)
{
    return m->width ? to_tuple(m, at, m->width, owner) : value_to_python(m->type, at, owner);
}

static PyObject *to_numpy(const member *m, const void *items, size_t count)
{
    Py_buffer to;
    PyObject *array =
        m->width ? PyObject_CallFunction(python.empty, "(nn)O", count, m->width, m->type->dtype)
                 : PyObject_CallFunction(python.empty, "nO", count, m->type->dtype);
    if (!array || PyObject_GetBuffer(array, &to, PyBUF_WRITABLE) < 0) {
        Py_XDECREF(array);
        return NULL;
    }
    if (m->form == FORM_ARRAY && count)
        memcpy(to.buf, items, count * stride_of(m));
    for (size_t i = 0; m->form == FORM_LIST && i < count; i++)
        memcpy((char *)to.buf + i * m->type->size, element_of(m, items, i), m->type->size);
    PyBuffer_Release(&to);
    return array;
}

static size_t length_of(const member *all, const member *m, const void *record)
{
    if (m->length)
        return m->length(record);
    const member *counter = &all[m->counter];
    return read_unsigned((const char *)record + counter->offset, counter->type->size);
}

PyObject *member_to_python(const member *all, const member *m, const void *record, handle *owner)
{
    const void *at = (const char *)record + m->offset;
    if (m->form == FORM_VALUE)
        return one_to_python(m, at, owner);
    at = *(const void *const *)at;
    if (m->form == FORM_POINTER)
        return at ? one_to_python(m, at, owner) : Py_NewRef(Py_None);
    if (!at && m->flags & IS_NULLABLE)
        Py_RETURN_NONE;
    const size_t count = at ? length_of(all, m, record) : 0;
    if (m->type->kind == KIND_BYTE)
        return PyBytes_FromStringAndSize(at, (Py_ssize_t)count);
    return m->type->dtype ? to_numpy(m, at, count) : to_tuple(m, at, count, owner);
}
