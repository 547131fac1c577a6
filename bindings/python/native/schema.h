/* How the extension knows the C API. scripts/api writes a table of members for every struct and
 * every function into declarations.inc, and the code here converts by those tables alone.
 *
 * A call converts its arguments, enters its object's guard, calls, converts its results and leaves.
 * No Python code runs while a guard is held, so nothing can re-enter the library or close it under
 * a call, be it a callback, a signal handler or a finalizer. */
#ifndef VISTA_PYTHON_SCHEMA_H
#define VISTA_PYTHON_SCHEMA_H

#define Py_LIMITED_API 0x030b0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdlib.h>
#include <string.h>
#include <vistalod/vistalod.h>

typedef enum kind {
    KIND_BOOL,
    KIND_SIGNED,
    KIND_UNSIGNED, /* ids too */
    KIND_INDEX,    /* None in place of VISTA_NONE */
    KIND_REAL,
    KIND_ENUM,
    KIND_TEXT,
    KIND_OWNED_TEXT, /* for the caller to free */
    KIND_BYTE,       /* only in an array, which is `bytes` */
    KIND_BLOB,       /* a pointer to bytes whose size is given elsewhere */
    KIND_INBOX,      /* what a callback's arguments are appended to */
    KIND_HANDLE,
    KIND_STRUCT, /* a named tuple as a result, and a dict or a tuple as an argument */
    KIND_ROW,    /* the same, but many make a structured array */
    KIND_VIEW    /* a result that is read where it lies */
} kind;

typedef struct member member;

typedef struct type {
    const char *name;
    kind kind;
    size_t size;
    const member *members; /* ended by one with no name */
    const void *initial;   /* of a struct: its size and its callbacks */
    void (*destroy)(void *object);
    PyObject *python; /* a struct's class; or an enum's members, by value and by name */
    PyObject *dtype;  /* if its arrays are NumPy's */
} type;

typedef enum form {
    FORM_VALUE,   /* it lies in the record */
    FORM_POINTER, /* to one value */
    FORM_ARRAY,
    FORM_LIST /* an array of pointers */
} form;

enum {
    IS_OUT = 1,
    IS_WRITABLE = 2, /* an array that the library fills */
    IS_COUNT = 4,    /* it follows from an array's length */
    IS_NULLABLE = 8,
    IS_OPTIONAL = 16, /* a field: None leaves it at its default */
    IS_BORROWED = 32, /* an array that need not be copied */
    IS_KEPT = 64      /* it must live as long as the object that is called */
};

/* A field of a struct, or a parameter or the result of a function. */
struct member {
    const char *name;
    size_t offset;
    form form;
    type *type;
    size_t width; /* above 0: each value is a vector of this many */
    unsigned flags;
    int counter;                          /* the member that has an array's length, or -1 */
    size_t (*length)(const void *record); /* in place of that, when it is read */
};

enum {
    ONLY_READS = 1,
    IS_QUICK = 2, /* it keeps the interpreter's lock */
    EXPIRES_VIEWS = 4,
    CREATES = 8,
    DESTROYS = 16,
    NEEDS_CHAINS = 32,
    ALWAYS_ANSWERS = 64 /* though it found nothing, its result says whether that is exact */
};

enum { MAX_FRAME_BYTES = 512 };

typedef struct function {
    PyMethodDef method;
    void (*call)(void *frame, vista_error *error);
    size_t frame_size;
    const member *members;
    unsigned flags;
    void *address; /* in the library of chains, once that is loaded */
} function;

/* Each is ended by NULL. */
extern type *const declared_types[];
extern function *const declared_functions[];

static inline size_t stride_of(const member *m)
{
    return m->type->size * (m->width ? m->width : 1);
}

/* What the package gives the extension when it is imported. */
typedef struct package {
    PyObject *errors; /* a class for each status */
    PyObject *stale_error;
    PyObject *empty;    /* NumPy's */
    PyObject *as_array; /* (given, dtype, width, is_borrowed) */
} package;

extern package python;

/* Sets the exception for a status, and returns NULL. */
PyObject *raise_status(vista_status status, const char *message);

#endif
