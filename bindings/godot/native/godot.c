#include "godot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct gd_singletons gd;

/* Those that are called too often to look up each time. */
static struct {
    GDExtensionInterfaceGetProcAddress find;
    GDExtensionInterfaceMemRealloc2 reallocate;
    GDExtensionInterfaceMemFree2 release;
    GDExtensionInterfaceObjectMethodBindPtrcall call_direct;
    GDExtensionInterfaceVariantNewCopy copy;
    GDExtensionInterfaceVariantDestroy destroy;
    GDExtensionInterfaceVariantGetType type_of;
    GDExtensionInterfaceVariantBooleanize is_true;
    GDExtensionInterfaceVariantConstruct construct;
    GDExtensionInterfaceVariantCall call;
    GDExtensionInterfaceVariantGet get;
    GDExtensionInterfaceVariantSet set;
    GDExtensionInterfaceStringNewWithUtf8Chars new_string;
    GDExtensionInterfaceStringNameNewWithLatin1Chars new_name;
    struct {
        GDExtensionVariantFromTypeConstructorFunc wrap;
        GDExtensionTypeFromVariantConstructorFunc unwrap;
        GDExtensionVariantGetInternalPtrFunc inside;
        GDExtensionPtrDestructor destroy;
        gd_any_function *element;
    } types[GD(VARIANT_MAX)];
} api;

/* Loader threads call Godot too, to read from a pack. */
static _Thread_local struct {
    variant *items;
    size_t count, capacity;
} borrowed;

gd_any_function *gd_function(const char *name)
{
    return (gd_any_function *)api.find(name);
}

static void find_types(void)
{
    for (gd_type type = GD(BOOL); type < GD(VARIANT_MAX); type++) {
        api.types[type].wrap =
            GD_FUNCTION(GetVariantFromTypeConstructor, "get_variant_from_type_constructor")(type);
        api.types[type].unwrap =
            GD_FUNCTION(GetVariantToTypeConstructor, "get_variant_to_type_constructor")(type);
        api.types[type].inside =
            GD_FUNCTION(GetVariantGetInternalPtrFunc, "variant_get_ptr_internal_getter")(type);
        api.types[type].destroy =
            GD_FUNCTION(VariantGetPtrDestructor, "variant_get_ptr_destructor")(type);
    }
    api.types[GD(PACKED_BYTE_ARRAY)].element = gd_function("packed_byte_array_operator_index");
    api.types[GD(PACKED_INT32_ARRAY)].element = gd_function("packed_int32_array_operator_index");
    api.types[GD(PACKED_FLOAT32_ARRAY)].element =
        gd_function("packed_float32_array_operator_index");
    api.types[GD(PACKED_FLOAT64_ARRAY)].element =
        gd_function("packed_float64_array_operator_index");
    api.types[GD(PACKED_VECTOR2_ARRAY)].element =
        gd_function("packed_vector2_array_operator_index");
    api.types[GD(PACKED_VECTOR3_ARRAY)].element =
        gd_function("packed_vector3_array_operator_index");
    api.types[GD(PACKED_COLOR_ARRAY)].element = gd_function("packed_color_array_operator_index");
}

void gd_start(GDExtensionInterfaceGetProcAddress find)
{
    api.find = find;
    api.reallocate = GD_FUNCTION(MemRealloc2, "mem_realloc2");
    api.release = GD_FUNCTION(MemFree2, "mem_free2");
    api.call_direct = GD_FUNCTION(ObjectMethodBindPtrcall, "object_method_bind_ptrcall");
    api.copy = GD_FUNCTION(VariantNewCopy, "variant_new_copy");
    api.destroy = GD_FUNCTION(VariantDestroy, "variant_destroy");
    api.type_of = GD_FUNCTION(VariantGetType, "variant_get_type");
    api.is_true = GD_FUNCTION(VariantBooleanize, "variant_booleanize");
    api.construct = GD_FUNCTION(VariantConstruct, "variant_construct");
    api.call = GD_FUNCTION(VariantCall, "variant_call");
    api.get = GD_FUNCTION(VariantGet, "variant_get");
    api.set = GD_FUNCTION(VariantSet, "variant_set");
    api.new_string = GD_FUNCTION(StringNewWithUtf8Chars, "string_new_with_utf8_chars");
    api.new_name = GD_FUNCTION(StringNameNewWithLatin1Chars, "string_name_new_with_latin1_chars");
    find_types();
}

variant gd_singleton(const char *name)
{
    const variant key = gd_name(name);
    void *object = GD_FUNCTION(GlobalGetSingleton, "global_get_singleton")(gd_inside(&key));
    return gd_wrap(GD(OBJECT), &object);
}

/* None of them counts references, so they need not be kept. */
void gd_find_singletons(void)
{
    if (!gd_is_true(gd.rendering))
        gd = (struct gd_singletons){gd_singleton("ClassDB"), gd_singleton("Engine"),
                                    gd_singleton("ProjectSettings"),
                                    gd_singleton("RenderingServer"), gd_singleton("Time")};
}

/* ---- Lifetimes ------------------------------------------------------------------------------ */

static void *or_abort(void *memory)
{
    if (memory)
        return memory;
    gd_report("there is no more memory");
    abort();
}

void *gd_allocate(size_t count, size_t each)
{
    const size_t bytes = (count ? count : 1) * each;
    return memset(or_abort(api.reallocate(NULL, bytes, false)), 0, bytes);
}

void gd_free(void *memory)
{
    if (memory)
        api.release(memory, false);
}

static void *allocate_for_vistalod(void *user, size_t bytes)
{
    (void)user;
    return api.reallocate(NULL, bytes ? bytes : 1, false);
}

static void release_for_vistalod(void *user, void *memory)
{
    (void)user;
    gd_free(memory);
}

const vista_allocator gd_allocator = {sizeof gd_allocator, NULL, allocate_for_vistalod,
                                      release_for_vistalod};

void *gd_grow(void *items, size_t *capacity, size_t count, size_t each)
{
    if (items && count <= *capacity)
        return items;
    const size_t grown = count + count / 2 + 16;
    char *bytes = or_abort(api.reallocate(items, grown * each, false));
    memset(bytes + *capacity * each, 0, (grown - *capacity) * each);
    *capacity = grown;
    return bytes;
}

static variant borrow(variant value)
{
    if (gd_type_of(value) <= GD(FLOAT))
        return value;
    borrowed.items = gd_grow(borrowed.items, &borrowed.capacity, borrowed.count + 1, sizeof value);
    return borrowed.items[borrowed.count++] = value;
}

size_t gd_enter(void)
{
    return borrowed.count;
}

void gd_leave(size_t mark)
{
    while (borrowed.count > mark) {
        variant last = borrowed.items[--borrowed.count]; /* freeing it may enter the add-on */
        api.destroy(&last);
    }
    if (mark == 0) {
        gd_free(borrowed.items);
        borrowed.items = NULL;
        borrowed.capacity = 0;
    }
}

void gd_keep(variant *place, variant value)
{
    variant old = *place;
    api.copy(place, &value);
    api.destroy(&old);
}

/* ---- Values --------------------------------------------------------------------------------- */

variant gd_wrap(gd_type type, const void *value)
{
    variant made = gd_null;
    api.types[type].wrap(&made, (void *)value);
    return borrow(made);
}

void *gd_inside(const variant *value)
{
    return api.types[gd_type_of(*value)].inside((void *)value);
}

void gd_assign(gd_type type, void *place, variant value)
{
    if (api.types[type].destroy)
        api.types[type].destroy(place);
    api.types[type].unwrap(place, &value);
}

gd_type gd_type_of(variant value)
{
    return api.type_of(&value);
}

static void point_at(const variant *arguments, int count, const void **pointers)
{
    for (int i = 0; i < count; i++)
        pointers[i] = &arguments[i];
}

variant gd_construct(gd_type type, const variant *arguments, int count)
{
    const void *pointers[GD_MAX_ARGUMENTS] = {0};
    variant made = gd_null;
    GDExtensionCallError error;
    point_at(arguments, count, pointers);
    api.construct(type, &made, pointers, count, &error);
    return borrow(made);
}

variant gd_empty(gd_type type)
{
    return gd_construct(type, NULL, 0);
}

variant gd_new(const char *class)
{
    return gd_call(gd.classes, "instantiate", gd_name(class));
}

variant gd_callable(variant object, const char *method)
{
    return gd_construct(GD(CALLABLE), GD_LIST(object, gd_name(method)));
}

static void run_task(void *user, const void *const *arguments, GDExtensionInt count, void *result,
                     GDExtensionCallError *error)
{
    (void)arguments, (void)count, (void)result;
    const gd_task *task = user;
    const size_t mark = gd_enter();
    task->run(task->user);
    gd_leave(mark);
    error->error = GDEXTENSION_CALL_OK;
}

variant gd_callable_of(gd_task *task)
{
    uint64_t callable[2];
    GD_FUNCTION(CallableCustomCreate2, "callable_custom_create2")
    (callable, &(GDExtensionCallableCustomInfo2){task, .call_func = run_task});
    const variant made = gd_wrap(GD(CALLABLE), callable);
    api.types[GD(CALLABLE)].destroy(callable);
    return made;
}

variant gd_bool(bool value)
{
    return gd_wrap(GD(BOOL), &value);
}

variant gd_int(int64_t value)
{
    return gd_wrap(GD(INT), &value);
}

variant gd_float(double value)
{
    return gd_wrap(GD(FLOAT), &value);
}

variant gd_take_string(void *string)
{
    const variant made = gd_wrap(GD(STRING), string);
    api.types[GD(STRING)].destroy(string);
    return made;
}

variant gd_string(const char *text)
{
    void *string;
    api.new_string(&string, text ? text : "");
    return gd_take_string(&string);
}

variant gd_name(const char *text)
{
    void *name;
    api.new_name(&name, text, false);
    const variant made = gd_wrap(GD(STRING_NAME), &name);
    api.types[GD(STRING_NAME)].destroy(&name);
    return made;
}

variant gd_rid(rid value)
{
    return gd_wrap(GD(RID), &value);
}

variant gd_vector(const double value[3])
{
    return gd_floats(GD(VECTOR3), (float[]){(float)value[0], (float)value[1], (float)value[2]});
}

variant gd_floats(gd_type type, const float *values)
{
    return gd_wrap(type, values);
}

bool gd_is_true(variant value)
{
    return api.is_true(&value);
}

int64_t gd_to_int(variant value)
{
    return gd_type_of(value) == GD(INT) ? *(int64_t *)gd_inside(&value) : 0;
}

double gd_to_float(variant value)
{
    return gd_type_of(value) == GD(FLOAT) ? *(double *)gd_inside(&value) : (double)gd_to_int(value);
}

rid gd_to_rid(variant value)
{
    return gd_type_of(value) == GD(RID) ? *(rid *)gd_inside(&value) : 0;
}

void *gd_elements(variant array)
{
    typedef void *element_at(void *array, GDExtensionInt index);
    return ((element_at *)api.types[gd_type_of(array)].element)(gd_inside(&array), 0);
}

const char *gd_to_text(variant value)
{
    if (gd_type_of(value) != GD(STRING) && gd_type_of(value) != GD(STRING_NAME))
        return "";
    const variant bytes = gd_ask(value, "to_utf8_buffer");
    gd_call(bytes, "append", gd_int(0));
    return gd_elements(bytes);
}

void gd_to_vector(variant value, double out[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = gd_type_of(value) == GD(VECTOR3) ? ((float *)gd_inside(&value))[i] : 0;
}

void *gd_packed(gd_type type, size_t count, variant *array)
{
    *array = gd_empty(type);
    gd_call(*array, "resize", gd_int((int64_t)count));
    return count ? or_abort(gd_elements(*array)) : NULL;
}

variant gd_bytes(const void *bytes, size_t count)
{
    variant array;
    void *out = gd_packed(GD(PACKED_BYTE_ARRAY), count, &array);
    if (count)
        memcpy(out, bytes, count);
    return array;
}

/* ---- Calls ---------------------------------------------------------------------------------- */

variant gd_call_with(variant target, const char *method, const variant *arguments, int count)
{
    const void *pointers[GD_MAX_ARGUMENTS + 2] = {0}; /* with a static method's class and name */
    void *name;
    variant result = gd_null;
    GDExtensionCallError error;
    point_at(arguments, count, pointers);
    api.new_name(&name, method, false);
    api.call(&target, &name, pointers, count, &result, &error);
    api.types[GD(STRING_NAME)].destroy(&name);
    if (error.error != GDEXTENSION_CALL_OK) {
        char message[200];
        snprintf(message, sizeof message, "Godot refused a call of %s, with error %d", method,
                 (int)error.error);
        gd_report(message);
    }
    return borrow(result);
}

variant gd_ask(variant target, const char *method)
{
    return gd_call_with(target, method, NULL, 0);
}

int64_t gd_size(variant container)
{
    return gd_to_int(gd_ask(container, "size"));
}

variant gd_get(variant container, variant key)
{
    variant value = gd_null;
    GDExtensionBool is_valid;
    api.get(&container, &key, &value, &is_valid);
    borrow(value);
    return is_valid ? value : gd_null;
}

void gd_set(variant container, variant key, variant value)
{
    GDExtensionBool is_valid;
    api.set(&container, &key, &value, &is_valid);
}

void gd_put(variant dictionary, const char *key, variant value)
{
    gd_set(dictionary, gd_string(key), value);
}

gd_direct gd_find_direct(const char *singleton, const char *method, int64_t hash)
{
    const variant class = gd_name(singleton), name = gd_name(method);
    const variant object = gd_singleton(singleton);
    return (gd_direct){GD_FUNCTION(ClassdbGetMethodBind, "classdb_get_method_bind")(
                           gd_inside(&class), gd_inside(&name), hash),
                       *(void **)gd_inside(&object)};
}

void gd_call_direct(gd_direct direct, const void *const *arguments)
{
    api.call_direct(direct.method, direct.object, arguments, NULL);
}

int64_t gd_microseconds(void)
{
    return gd_to_int(gd_ask(gd.time, "get_ticks_usec"));
}

bool gd_is_editor(void)
{
    return gd_is_true(gd_ask(gd.engine, "is_editor_hint"));
}

bool gd_is_class(variant object, const char *name)
{
    return gd_type_of(object) == GD(OBJECT) && gd_is_true(object) &&
           gd_is_true(gd_call(object, "is_class", gd_string(name)));
}

bool gd_is_same(variant object, variant other)
{
    return gd_type_of(object) == GD(OBJECT) && gd_type_of(other) == GD(OBJECT) &&
           gd_is_true(object) && gd_is_true(other) &&
           *(void **)gd_inside(&object) == *(void **)gd_inside(&other);
}

void gd_report(const char *message)
{
    GD_FUNCTION(PrintError, "print_error")(message, "Vistalod", "addons/vistalod", 0, false);
}
