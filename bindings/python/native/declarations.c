/* The types that C has anyway, and the macros that declarations.inc is written in. */
#include <assert.h>
#include <vistalod/chain.h>

#include "call.h"
#include "hooks.h"

#define EACH_BASIC_TYPE(X)                                                                         \
    X(_Bool, KIND_BOOL, bool)                                                                      \
    X(int, KIND_SIGNED, int)                                                                       \
    X(int8_t, KIND_SIGNED, int8_t)                                                                 \
    X(int16_t, KIND_SIGNED, int16_t)                                                               \
    X(int32_t, KIND_SIGNED, int32_t)                                                               \
    X(int64_t, KIND_SIGNED, int64_t)                                                               \
    X(uint8_t, KIND_UNSIGNED, uint8_t)                                                             \
    X(uint16_t, KIND_UNSIGNED, uint16_t)                                                           \
    X(uint32_t, KIND_UNSIGNED, uint32_t)                                                           \
    X(uint64_t, KIND_UNSIGNED, uint64_t)                                                           \
    X(size_t, KIND_UNSIGNED, size_t)                                                               \
    X(id, KIND_UNSIGNED, vista_group)                                                              \
    X(user, KIND_UNSIGNED, void *)                                                                 \
    X(index, KIND_INDEX, uint32_t)                                                                 \
    X(float, KIND_REAL, float)                                                                     \
    X(double, KIND_REAL, double)                                                                   \
    X(text, KIND_TEXT, char *)                                                                     \
    X(owned_text, KIND_OWNED_TEXT, char *)                                                         \
    X(byte, KIND_BYTE, char)                                                                       \
    X(blob, KIND_BLOB, void *)                                                                     \
    X(inbox, KIND_INBOX, void *)

#define DEFINE_BASIC_TYPE(name, kind, c) static type type_##name = {#name, kind, sizeof(c)};
#define LIST_BASIC_TYPE(name, kind, c) &type_##name,
#define BASIC_TYPES EACH_BASIC_TYPE(LIST_BASIC_TYPE)
EACH_BASIC_TYPE(DEFINE_BASIC_TYPE)

#define ENUM(name) type type_##name = {#name, KIND_ENUM, sizeof(name)};

#define STRUCT(name, kind)                                                                         \
    type type_##name = {#name, kind, sizeof(name), members_##name, &initial_##name};

#define HANDLE(name, destructor)                                                                   \
    static void destroy_##name(void *object)                                                       \
    {                                                                                              \
        destructor(object);                                                                        \
    }                                                                                              \
    type type_##name = {#name, KIND_HANDLE, sizeof(void *), .destroy = destroy_##name};

#define LENGTH(name, record_type, expression)                                                      \
    static size_t name(const void *record)                                                         \
    {                                                                                              \
        const record_type *p = record;                                                             \
        return (void)p, (expression);                                                              \
    }

#define FROM_CHAINS(name) ((__typeof__(name) *)function_##name.address)

#define CALL(name, statement)                                                                      \
    static function function_##name;                                                               \
    static void call_##name(void *frame, vista_error *error)                                       \
    {                                                                                              \
        frame_##name *p = frame;                                                                   \
        (void)error, statement;                                                                    \
    }

#define FUNCTION(name, flags)                                                                      \
    static_assert(sizeof(frame_##name) <= MAX_FRAME_BYTES, "its frame is too large");              \
    static PyObject *python_##name(PyObject *module, PyObject *const *given, Py_ssize_t count)     \
    {                                                                                              \
        return (void)module, call_function(&function_##name, given, count);                        \
    }                                                                                              \
    static function function_##name = {                                                            \
        {#name, (PyCFunction)(void (*)(void))python_##name, METH_FASTCALL},                        \
        call_##name,                                                                               \
        sizeof(frame_##name),                                                                      \
        members_##name,                                                                            \
        flags};

#include "declarations.inc"
