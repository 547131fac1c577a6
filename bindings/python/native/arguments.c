#include "arguments.h"

#include "results.h"

static bool value_to_c(arguments *a, const member *m, PyObject *given, void *to);

void arguments_begin(arguments *a)
{
    a->owner = NULL;
    a->held = a->kept = NULL;
    a->view_count = a->used = 0;
}

void arguments_end(arguments *a)
{
    Py_XDECREF(a->held);
}

static bool refuse(PyObject *exception, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    PyErr_FormatV(exception, format, values);
    va_end(values);
    return false;
}

static PyObject *argument_error(void)
{
    return PyTuple_GetItem(python.errors, VISTA_ERROR_ARGUMENT);
}

/* Takes over a new reference until the call ends. */
static PyObject *hold(arguments *a, PyObject *object)
{
    const bool is_held =
        object && (a->held || (a->held = PyList_New(0))) && PyList_Append(a->held, object) == 0;
    Py_XDECREF(object);
    return is_held ? object : NULL;
}

static void *take_memory(arguments *a, size_t bytes)
{
    if (bytes > SCRATCH_BYTES - a->used) {
        PyObject *block = hold(a, PyBytes_FromStringAndSize(NULL, (Py_ssize_t)bytes));
        return block ? memset(PyBytes_AsString(block), 0, bytes) : NULL;
    }
    void *taken = memset(a->scratch + a->used, 0, bytes);
    a->used += (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    return taken;
}

/* ---- Single values -------------------------------------------------------------------------- */

static bool integer_to_c(const type *t, PyObject *given, void *to)
{
    PyObject *number = PyNumber_Index(given);
    if (!number)
        return false;
    const bool is_signed = t->kind == KIND_SIGNED;
    const uint64_t value =
        is_signed ? (uint64_t)PyLong_AsLongLong(number) : PyLong_AsUnsignedLongLong(number);
    const uint64_t above_least = value + ((uint64_t)is_signed << (8 * t->size - 1));
    const bool fits = !PyErr_Occurred() && (t->size == 8 || above_least >> 8 * t->size == 0);
    Py_DECREF(number);
    memcpy(to, &value, t->size);
    return fits || (PyErr_Clear(), refuse(argument_error(), "%R is out of range", given));
}

static bool real_to_c(const type *t, PyObject *given, void *to)
{
    const double value = PyFloat_AsDouble(given);
    if (t->size == sizeof(float))
        *(float *)to = (float)value;
    else
        *(double *)to = value;
    return value != -1 || !PyErr_Occurred();
}

static bool enum_to_c(const type *t, PyObject *given, void *to)
{
    PyObject *key = PyUnicode_Check(given) ? Py_NewRef(given) : PyNumber_Index(given);
    PyObject *named = key ? PyDict_GetItemWithError(t->python, key) : NULL;
    Py_XDECREF(key);
    if (named)
        *(int *)to = (int)PyLong_AsLong(named);
    else if (!PyErr_Occurred())
        refuse(argument_error(), "%R is not one of %S", given, PyDict_GetItem(t->python, Py_None));
    return named;
}

/* A file's name that is not UTF-8 gets its own bytes back. */
static PyObject *encode(PyObject *given)
{
    PyObject *text = PyOS_FSPath(given);
    if (!text)
        return NULL;
    PyObject *bytes = PyBytes_Check(text)
                          ? PyBytes_FromObject(text)
                          : PyUnicode_AsEncodedString(text, "utf-8", "surrogateescape");
    Py_DECREF(text);
    return bytes;
}

static PyObject *keep_if_asked(arguments *a, const member *m, PyObject *held)
{
    if (!held || !(m->flags & IS_KEPT))
        return held;
    return a->owner ? handle_keep(a->owner, held) : (a->kept = held);
}

static bool text_to_c(arguments *a, const member *m, PyObject *given, char **to)
{
    PyObject *bytes = keep_if_asked(a, m, hold(a, encode(given)));
    return bytes && PyBytes_AsStringAndSize(bytes, to, NULL) == 0; /* it refuses a NUL */
}

static PyObject *copy_bytes(PyObject *given)
{
    if (PyObject_CheckBuffer(given))
        return PyBytes_FromObject(given);
    return PyErr_Format(PyExc_TypeError, "expected bytes");
}

static bool blob_to_c(arguments *a, PyObject *given, char **to)
{
    PyObject *bytes = hold(a, copy_bytes(given));
    return bytes && (*to = PyBytes_AsString(bytes));
}

static bool inbox_to_c(arguments *a, const member *m, PyObject *given, PyObject **to)
{
    if (!PyList_Check(given) && !PyByteArray_Check(given))
        return refuse(PyExc_TypeError, "expected an inbox");
    return (*to = keep_if_asked(a, m, hold(a, Py_NewRef(given))));
}

/* Only the first handle is guarded. The package shares no other between threads, but for those that
 * are kept, which closing does not free. */
static bool handle_to_c(arguments *a, const member *m, PyObject *given, void **to)
{
    handle *h = handle_from(given, m->type);
    if (!h || !handle_check_open(h))
        return false;
    *to = h->pointer;
    if (m->offset > 0)
        return keep_if_asked(a, m, hold(a, Py_NewRef(given)));
    a->owner = h;
    return true;
}

static bool view_to_c(arguments *a, view *v, const void **to)
{
    a->owner = a->owner ? a->owner : v->owner;
    if (root_of(v->owner) != root_of(a->owner) || a->view_count == MAX_VIEWS_IN_CALL)
        return refuse(argument_error(), "it belongs to another scene");
    a->views[a->view_count++] = v;
    *to = v->pointer;
    return hold(a, Py_NewRef((PyObject *)v));
}

/* ---- Structs -------------------------------------------------------------------------------- */

static const member *find_field(const member *members, PyObject *key)
{
    const char *name = PyUnicode_AsUTF8AndSize(key, NULL);
    for (const member *m = members; name && m->name; m++)
        if (*m->name == *name && !(m->flags & IS_COUNT) && !strcmp(m->name, name))
            return m;
    if (name)
        PyErr_Format(PyExc_TypeError, "unexpected keyword argument %R", key);
    return NULL;
}

/* Of a copy, since converting a value may run code that changes the dict. */
static bool dict_to_c(arguments *a, record *r, PyObject *given)
{
    PyObject *fields = PyDict_Copy(given), *key, *value;
    bool is_done = fields;
    for (Py_ssize_t at = 0; is_done && PyDict_Next(fields, &at, &key, &value);) {
        const member *m = find_field(r->members, key);
        is_done = m && member_to_c(a, r, m, value);
    }
    Py_XDECREF(fields);
    return is_done;
}

/* A tuple of what a sequence has now; NULL unless it has that many. */
static PyObject *take_items(PyObject *given, size_t count)
{
    if (PyTuple_Check(given) && PyTuple_Size(given) == (Py_ssize_t)count)
        return Py_NewRef(given);
    if (!PySequence_Check(given) || PyUnicode_Check(given))
        return PyErr_Format(PyExc_TypeError, "expected a sequence of %zu values", count);
    const Py_ssize_t size = PySequence_Size(given);
    if (size != (Py_ssize_t)count)
        return size < 0
                   ? NULL
                   : PyErr_Format(argument_error(), "expected %zu values, not %zd", count, size);
    PyObject *items = PyTuple_New(size);
    for (Py_ssize_t i = 0; items && i < size; i++) {
        PyObject *item = PySequence_GetItem(given, i);
        if (!item || PyTuple_SetItem(items, i, item) < 0)
            Py_CLEAR(items);
    }
    return items;
}

static bool sequence_to_c(arguments *a, record *r, PyObject *given)
{
    size_t count = 0;
    for (const member *m = r->members; m->name; m++)
        count += !(m->flags & IS_COUNT);
    PyObject *items = take_items(given, count);
    bool is_done = items;
    Py_ssize_t at = 0;
    for (const member *m = r->members; is_done && m->name; m++)
        is_done = m->flags & IS_COUNT || member_to_c(a, r, m, PyTuple_GetItem(items, at++));
    Py_XDECREF(items);
    return is_done;
}

static bool struct_to_c(arguments *a, const type *t, PyObject *given, void *to)
{
    record r = {t->members, memcpy(to, t->initial, t->size)};
    return PyDict_Check(given) ? dict_to_c(a, &r, given) : sequence_to_c(a, &r, given);
}

static bool value_to_c(arguments *a, const member *m, PyObject *given, void *to)
{
    int truth;
    switch (m->type->kind) {
    case KIND_BOOL: return *(bool *)to = (truth = PyObject_IsTrue(given)) > 0, truth >= 0;
    case KIND_SIGNED:
    case KIND_UNSIGNED:
    case KIND_INDEX: return integer_to_c(m->type, given, to);
    case KIND_REAL: return real_to_c(m->type, given, to);
    case KIND_ENUM: return enum_to_c(m->type, given, to);
    case KIND_TEXT: return text_to_c(a, m, given, to);
    case KIND_BLOB: return blob_to_c(a, given, to);
    case KIND_INBOX: return inbox_to_c(a, m, given, to);
    case KIND_HANDLE: return handle_to_c(a, m, given, to);
    case KIND_STRUCT:
    case KIND_ROW:
    case KIND_VIEW: return struct_to_c(a, m->type, given, to);
    default: return refuse(PyExc_TypeError, "%s cannot be an argument", m->type->name);
    }
}

/* ---- Vectors and arrays --------------------------------------------------------------------- */

static bool values_to_c(arguments *a, const member *m, PyObject *given, size_t count, char *to)
{
    PyObject *items = take_items(given, count);
    bool is_done = items;
    for (size_t i = 0; is_done && i < count; i++)
        is_done = value_to_c(a, m, PyTuple_GetItem(items, (Py_ssize_t)i), to + i * m->type->size);
    Py_XDECREF(items);
    return is_done;
}

static bool one_to_c(arguments *a, const member *m, PyObject *given, void *to)
{
    return m->width ? values_to_c(a, m, given, m->width, to) : value_to_c(a, m, given, to);
}

/* Only a texture can be made up by a caller. Another view must be one that the library gave. */
static bool pointer_to_c(arguments *a, const member *m, PyObject *given, void **to)
{
    if (m->type->kind != KIND_VIEW || (m->flags & IS_OPTIONAL))
        return (*to = take_memory(a, stride_of(m))) && one_to_c(a, m, given, *to);
    view *v = view_from(given, m->type);
    return v ? view_to_c(a, v, (const void **)to)
             : refuse(PyExc_TypeError, "expected %R", m->type->python);
}

/* These three return how many elements there are, or -1. */
static Py_ssize_t buffer_to_c(arguments *a, const member *m, PyObject *given, void **to)
{
    Py_buffer buffer;
    const bool is_writable = m->flags & IS_WRITABLE;
    PyObject *array = hold(
        a, is_writable      ? Py_NewRef(given)
           : m->type->dtype ? PyObject_CallFunction(python.as_array, "OOni", given, m->type->dtype,
                                                    m->width, (m->flags & IS_BORROWED) != 0)
                            : copy_bytes(given));
    if (!array || PyObject_GetBuffer(array, &buffer, is_writable ? PyBUF_WRITABLE : 0) < 0)
        return -1;
    const Py_ssize_t count = buffer.len / (Py_ssize_t)stride_of(m);
    *to = buffer.buf;
    PyBuffer_Release(&buffer);
    return count;
}

enum { MAX_ELEMENTS = 1 << 24 };

static Py_ssize_t make_room(arguments *a, const member *m, Py_ssize_t count, void **to)
{
    if (count < 0 || count > MAX_ELEMENTS) {
        if (!PyErr_Occurred())
            refuse(argument_error(), "there must be from 0 to %d", MAX_ELEMENTS);
        return -1;
    }
    char *room = *to = take_memory(a, ((size_t)count + 1) * m->type->size);
    for (Py_ssize_t i = 0; room && m->type->initial && i <= count; i++)
        memcpy(room + (size_t)i * m->type->size, m->type->initial, m->type->size);
    return room ? count : -1;
}

/* One text will do for a list of them. */
static Py_ssize_t items_to_c(arguments *a, const member *m, PyObject *given, void **to)
{
    const bool is_one = PyUnicode_Check(given) || PyBytes_Check(given);
    if (!is_one && PyObject_Size(given) < 0)
        return -1;
    PyObject *items = hold(a, is_one ? PyTuple_Pack(1, given) : PySequence_Tuple(given));
    const Py_ssize_t count = items ? make_room(a, m, PyTuple_Size(items), to) : -1;
    return count >= 0 && values_to_c(a, m, items, (size_t)count, *to) ? count : -1;
}

/* Arrays that share a count must agree. */
static bool set_count(record *r, const member *m, uint64_t count)
{
    const member *counter = &r->members[m->counter];
    const size_t size = counter->type->size;
    char *at = r->bytes + counter->offset;
    if (r->counted >> m->counter & 1 && read_unsigned(at, size) != count)
        return refuse(argument_error(), "it has %llu elements, where another argument has %llu",
                      (unsigned long long)count, (unsigned long long)read_unsigned(at, size));
    r->counted |= (uint64_t)1 << m->counter;
    memcpy(at, &count, size);
    return read_unsigned(at, size) == count || refuse(argument_error(), "it is too long");
}

/* For structs that the library fills, the caller says how many. */
static bool array_to_c(arguments *a, record *r, const member *m, PyObject *given, void **to)
{
    const Py_ssize_t count =
        m->type->dtype || m->type->kind == KIND_BYTE ? buffer_to_c(a, m, given, to)
        : m->flags & IS_WRITABLE ? make_room(a, m, PyNumber_AsSsize_t(given, NULL), to)
                                 : items_to_c(a, m, given, to);
    return count >= 0 && (m->counter < 0 || set_count(r, m, (uint64_t)count));
}

/* Puts the member's name before the message. A ValueError becomes the package's own. */
static bool blame(const member *m)
{
    PyObject *class = PyErr_Occurred(), *error, *traceback;
    const bool is_of_value =
        class == PyExc_ValueError || class == PyExc_OverflowError || class == argument_error();
    /* A parameter that is a struct stands for keyword arguments, which name themselves. */
    const bool is_hidden = m->type->kind == KIND_STRUCT && !(m->flags & IS_OPTIONAL);
    if (is_hidden || (!is_of_value && class != PyExc_TypeError))
        return false;
    PyErr_Fetch(&class, &error, &traceback);
    PyErr_NormalizeException(&class, &error, &traceback);
    refuse(is_of_value ? argument_error() : class, "%s: %S", m->name, error);
    Py_XDECREF(class);
    Py_XDECREF(error);
    Py_XDECREF(traceback);
    return false;
}

bool member_to_c(arguments *a, record *r, const member *m, PyObject *given)
{
    void *to = r->bytes + m->offset;
    if (given == Py_None && m->flags & (IS_NULLABLE | IS_OPTIONAL))
        return true;
    return (m->form == FORM_VALUE     ? one_to_c(a, m, given, to)
            : m->form == FORM_POINTER ? pointer_to_c(a, m, given, to)
                                      : array_to_c(a, r, m, given, to)) ||
           blame(m);
}
