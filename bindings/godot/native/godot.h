/* Calling Godot from C. Every value is a variant, and every call goes by name.
 *
 * A variant that these functions return is borrowed. It lasts until Godot's call into the add-on
 * returns, so nothing here is freed by hand. Use gd_keep for one that must last longer. */
#ifndef VISTA_GODOT_GODOT_H
#define VISTA_GODOT_GODOT_H

#include <gdextension_interface.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <vistalod/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define GD(type) GDEXTENSION_VARIANT_TYPE_##type

typedef GDExtensionVariantType gd_type;

/* Opaque, and of the size that it has where Godot uses floats. All zero is null. */
typedef struct variant {
    uint64_t words[3];
} variant;

/* Names something that a server owns. 0 is none. */
typedef uint64_t rid;

static const variant gd_null;

enum { GD_MAX_ARGUMENTS = 6 };

extern struct gd_singletons {
    variant classes, engine, settings, rendering, time;
} gd;

void gd_start(GDExtensionInterfaceGetProcAddress find);
void gd_find_singletons(void);
variant gd_singleton(const char *name);

/* A function of gdextension_interface.h, as in GD_FUNCTION(PrintError, "print_error"). */
#define GD_FUNCTION(type, name) ((GDExtensionInterface##type)gd_function(name))
typedef void gd_any_function(void);
gd_any_function *gd_function(const char *name);

/* ---- Lifetimes ------------------------------------------------------------------------------ */

/* Each way into the add-on is between these two. The second frees what was borrowed since. */
size_t gd_enter(void);
void gd_leave(size_t mark);

/* Frees what `place` held, and puts a reference of its own to `value` there. */
void gd_keep(variant *place, variant value);

/* Memory is Godot's, so that its monitors count it. As Godot does, these end the program if there
 * is none. What they add is zero. */
void *gd_allocate(size_t count, size_t each);
void *gd_grow(void *items, size_t *capacity, size_t count, size_t each);
void gd_free(void *memory);

/* The same memory, for Vistalod. */
extern const vista_allocator gd_allocator;

#define GD_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
#define GD_RESERVE(array, wanted)                                                                  \
    ((array).items = gd_grow((array).items, &(array).capacity, wanted, sizeof *(array).items))
#define GD_PUSH(array, item)                                                                       \
    (GD_RESERVE(array, (array).count + 1), (array).items[(array).count++] = (item))

/* ---- Values --------------------------------------------------------------------------------- */

/* From and to Godot's own layout of a type. */
variant gd_wrap(gd_type type, const void *value);
void *gd_inside(const variant *value);
void gd_assign(gd_type type, void *place, variant value);

gd_type gd_type_of(variant value);
variant gd_construct(gd_type type, const variant *arguments, int count);
variant gd_empty(gd_type type);
variant gd_new(const char *class);
variant gd_callable(variant object, const char *method);
/* A callable that locks no object while it runs. */
typedef struct gd_task {
    void (*run)(void *user);
    void *user;
} gd_task;
variant gd_callable_of(gd_task *task);

variant gd_bool(bool value);
variant gd_int(int64_t value);
variant gd_float(double value);
variant gd_string(const char *text);
variant gd_take_string(void *string); /* and frees that one, which is in Godot's own layout */
variant gd_name(const char *text);
variant gd_rid(rid value);
variant gd_vector(const double value[3]);
variant gd_floats(gd_type type, const float *values);

/* A value of another type gives zero, or "". */
bool gd_is_true(variant value); /* of an object: that it has not been freed */
int64_t gd_to_int(variant value);
double gd_to_float(variant value);
rid gd_to_rid(variant value);
const char *gd_to_text(variant value);
void gd_to_vector(variant value, double out[3]);

/* Makes a packed array, and returns its elements to fill in. */
void *gd_packed(gd_type type, size_t count, variant *array);
void *gd_elements(variant array);
variant gd_bytes(const void *bytes, size_t count);

/* ---- Calls ---------------------------------------------------------------------------------- */

#define GD_LIST(...)                                                                               \
    (const variant[]){__VA_ARGS__}, (int)(sizeof((variant[]){__VA_ARGS__}) / sizeof(variant))

variant gd_call_with(variant target, const char *method, const variant *arguments, int count);
variant gd_ask(variant target, const char *method);
#define gd_call(target, method, ...) gd_call_with(target, method, GD_LIST(__VA_ARGS__))
#define gd_static(class, method, ...)                                                              \
    gd_call(gd.classes, "class_call_static", gd_name(class), gd_name(method), __VA_ARGS__)

/* Signals wait until the add-on has returned, so a handler may do anything to the node. */
#define gd_emit(object, ...) gd_call(object, "call_deferred", gd_name("emit_signal"), __VA_ARGS__)

/* Of arrays and dictionaries. A key that is missing gives null. */
int64_t gd_size(variant container);
variant gd_get(variant container, variant key);
void gd_set(variant container, variant key, variant value);
void gd_put(variant dictionary, const char *key, variant value);

/* One of a singleton's methods, for the few calls that are too frequent to go by name. The hash of
 * its signature is in Godot's extension_api.json. The arguments are in Godot's own layouts. */
typedef struct gd_direct {
    const void *method;
    void *object;
} gd_direct;
gd_direct gd_find_direct(const char *singleton, const char *method, int64_t hash);
void gd_call_direct(gd_direct direct, const void *const *arguments);

int64_t gd_microseconds(void);
bool gd_is_editor(void);
bool gd_is_class(variant object, const char *name);
bool gd_is_same(variant object, variant other); /* false if either is null or freed */

/* Shows it among Godot's errors. */
void gd_report(const char *message);

#endif
