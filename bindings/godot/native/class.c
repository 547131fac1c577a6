#include "class.h"

#include <stdio.h>

enum { USAGE_DEFAULT = 6, USAGE_NIL_IS_VARIANT = 1 << 17, POSTINITIALIZE = 0 };

/* Godot's own layout of a string or a name is one pointer. The borrowed variant keeps it alive. */
typedef struct text {
    void *opaque;
} text;

static text text_of(variant value)
{
    return *(text *)gd_inside(&value);
}

#define NAME(chars) ((text[]){text_of(gd_name(chars))})

int gd_parameter_count(const gd_method *method)
{
    int count = 0;
    while (count < GD_MAX_ARGUMENTS && method->parameters[count].name)
        count++;
    return count;
}

/* ---- Calls from Godot ----------------------------------------------------------------------- */

/* A method, or the setter or getter of a property. */
typedef struct binding {
    const gd_class *class;
    gd_method method;
    int property;
    struct binding *next;
} binding;

static binding *bindings;

static variant run(const binding *b, gd_object *object, const variant *arguments)
{
    if (b->method.call)
        return b->method.call(object, arguments);
    if (b->method.result)
        return object->values[b->property];
    gd_keep(&object->values[b->property], arguments[0]);
    if (object->class->changed)
        object->class->changed(object, b->property);
    return gd_null;
}

static bool convert(variant *value, gd_type type)
{
    if (type == GD_ANY || gd_type_of(*value) == type)
        return true;
    if (!GD_FUNCTION(VariantCanConvertStrict, "variant_can_convert_strict")(gd_type_of(*value),
                                                                            type))
        return false;
    *value = gd_construct(type, value, 1);
    return gd_type_of(*value) == type;
}

static GDExtensionCallError take_arguments(const gd_method *method, const void *const *given,
                                           int given_count, variant *arguments)
{
    const int count = gd_parameter_count(method), least = count - method->optional_count;
    if (given_count > count)
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, count};
    if (given_count < least)
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, least};
    for (int i = 0; i < count; i++) {
        const gd_type type = method->parameters[i].type;
        arguments[i] = i < given_count ? *(const variant *)given[i] : gd_empty(type);
        if (!convert(&arguments[i], type))
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, (int)type};
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK};
}

static void call_with_variants(void *user, void *object, const void *const *given,
                               GDExtensionInt count, void *result, GDExtensionCallError *error)
{
    const binding *b = user;
    const size_t mark = gd_enter();
    variant arguments[GD_MAX_ARGUMENTS] = {0};
    *error = take_arguments(&b->method, given, (int)count, arguments);
    if (error->error == GDEXTENSION_CALL_OK)
        gd_keep(result, run(b, object, arguments));
    gd_leave(mark);
}

/* Typed GDScript calls this way. */
static void call_with_types(void *user, void *object, const void *const *given, void *result)
{
    const binding *b = user;
    const size_t mark = gd_enter();
    variant arguments[GD_MAX_ARGUMENTS] = {0};
    for (int i = 0; i < gd_parameter_count(&b->method); i++) {
        const gd_type type = b->method.parameters[i].type;
        arguments[i] = type == GD_ANY ? *(const variant *)given[i] : gd_wrap(type, given[i]);
    }
    const variant answer = run(b, object, arguments);
    if (b->method.result == GD_ANY)
        gd_keep(result, answer);
    else if (b->method.result)
        gd_assign(b->method.result, result, answer);
    gd_leave(mark);
}

static variant initial_value(const gd_property *p)
{
    if (p->initial_text)
        return gd_string(p->initial_text);
    return p->initial ? gd_construct(p->type, GD_LIST(gd_float(p->initial))) : gd_empty(p->type);
}

static void *create(void *user, GDExtensionBool should_notify)
{
    const gd_class *class = user;
    const size_t mark = gd_enter();
    gd_object *object = gd_allocate(1, class->size);
    void *native =
        GD_FUNCTION(ClassdbConstructObject2, "classdb_construct_object2")(NAME(class->parent));
    GD_FUNCTION(ObjectSetInstance, "object_set_instance")(native, NAME(class->name), object);
    object->class = class;
    object->self = gd_wrap(GD(OBJECT), &native);
    for (const gd_property *p = class->properties; p->name; p++)
        gd_keep(&object->values[p - class->properties], initial_value(p));
    if (class->create)
        class->create(object);
    if (should_notify)
        gd_call(object->self, "notification", gd_int(POSTINITIALIZE));
    gd_leave(mark);
    return native;
}

static void destroy(void *user, void *instance)
{
    const gd_class *class = user;
    gd_object *object = instance;
    const size_t mark = gd_enter();
    if (class->destroy)
        class->destroy(object);
    for (int i = 0; i < GD_MAX_PROPERTIES; i++)
        gd_keep(&object->values[i], gd_null);
    gd_free(object);
    gd_leave(mark);
}

static void notify(void *instance, int32_t what, GDExtensionBool is_reversed)
{
    (void)is_reversed;
    gd_object *object = instance;
    const size_t mark = gd_enter();
    if (object->class->notify)
        object->class->notify(object, what);
    gd_leave(mark);
}

static void list_warnings(void *instance, const void *const *arguments, void *result)
{
    (void)arguments;
    gd_object *object = instance;
    const size_t mark = gd_enter();
    const variant warnings = gd_empty(GD(PACKED_STRING_ARRAY));
    const char *warning = object->class->warning(object);
    if (*warning)
        gd_call(warnings, "append", gd_string(warning));
    gd_assign(GD(PACKED_STRING_ARRAY), result, warnings);
    gd_leave(mark);
}

static GDExtensionClassCallVirtual find_virtual(void *user, const void *name, uint32_t hash)
{
    (void)hash;
    const gd_class *class = user;
    const size_t mark = gd_enter();
    const bool is_warnings =
        ((const text *)name)->opaque == NAME("_get_configuration_warnings")->opaque;
    gd_leave(mark);
    return is_warnings && class->warning ? list_warnings : NULL;
}

/* ---- Registering ---------------------------------------------------------------------------- */

/* What Godot's descriptions point to. */
typedef struct description {
    text name, class_name, hint;
} description;

static GDExtensionPropertyInfo describe(description *d, const char *name, gd_type type,
                                        const char *hint_text)
{
    *d = (description){text_of(gd_name(name)), text_of(gd_name("")), text_of(gd_string(hint_text))};
    return (GDExtensionPropertyInfo){type == GD_ANY ? GD(NIL) : type,
                                     &d->name,
                                     &d->class_name,
                                     0,
                                     &d->hint,
                                     USAGE_DEFAULT | (type == GD_ANY ? USAGE_NIL_IS_VARIANT : 0)};
}

static int describe_parameters(const gd_method *method, description *texts,
                               GDExtensionPropertyInfo *infos)
{
    const int count = gd_parameter_count(method);
    for (int i = 0; i < count; i++)
        infos[i] = describe(&texts[i], method->parameters[i].name, method->parameters[i].type, "");
    return count;
}

static void register_method(void *library, const gd_class *class, gd_method method, int property)
{
    description texts[GD_MAX_ARGUMENTS], result_text;
    GDExtensionPropertyInfo parameters[GD_MAX_ARGUMENTS];
    GDExtensionPropertyInfo result = describe(&result_text, "", method.result, "");
    GDExtensionClassMethodArgumentMetadata metadata[GD_MAX_ARGUMENTS] = {0};
    variant defaults[GD_MAX_ARGUMENTS];
    void *default_pointers[GD_MAX_ARGUMENTS];
    const int count = describe_parameters(&method, texts, parameters);
    for (int i = 0; i < method.optional_count; i++) {
        defaults[i] = gd_empty(method.parameters[count - method.optional_count + i].type);
        default_pointers[i] = &defaults[i];
    }
    binding *b = gd_allocate(1, sizeof *b);
    *b = (binding){class, method, property, bindings};
    bindings = b;
    const GDExtensionClassMethodInfo info = {.name = NAME(method.name),
                                             .method_userdata = b,
                                             .call_func = call_with_variants,
                                             .ptrcall_func = call_with_types,
                                             .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                             .has_return_value = method.result != GD(NIL),
                                             .return_value_info = &result,
                                             .argument_count = (uint32_t)count,
                                             .arguments_info = parameters,
                                             .arguments_metadata = metadata,
                                             .default_argument_count =
                                                 (uint32_t)method.optional_count,
                                             .default_arguments = default_pointers};
    GD_FUNCTION(ClassdbRegisterExtensionClassMethod, "classdb_register_extension_class_method")
    (library, NAME(class->name), &info);
}

static void register_property(void *library, const gd_class *class, const gd_property *p)
{
    const int index = (int)(p - class->properties);
    char setter[64], getter[64];
    description texts;
    GDExtensionPropertyInfo info = describe(&texts, p->name, p->type, p->hint_text);
    info.hint = p->hint;
    snprintf(setter, sizeof setter, "set_%s", p->name);
    snprintf(getter, sizeof getter, "get_%s", p->name);
    register_method(library, class, (gd_method){setter, .parameters = {{"value", p->type}}}, index);
    register_method(library, class, (gd_method){getter, .result = p->type}, index);
    GD_FUNCTION(ClassdbRegisterExtensionClassProperty, "classdb_register_extension_class_property")
    (library, NAME(class->name), &info, NAME(setter), NAME(getter));
}

static void register_signal(void *library, const gd_class *class, const gd_method *signal)
{
    description texts[GD_MAX_ARGUMENTS];
    GDExtensionPropertyInfo parameters[GD_MAX_ARGUMENTS];
    const int count = describe_parameters(signal, texts, parameters);
    GD_FUNCTION(ClassdbRegisterExtensionClassSignal, "classdb_register_extension_class_signal")
    (library, NAME(class->name), NAME(signal->name), parameters, count);
}

void gd_register(GDExtensionClassLibraryPtr library, const gd_class *class)
{
    const GDExtensionClassCreationInfo5 info = {.is_exposed = true,
                                                .is_runtime = !class->runs_in_editor,
                                                .notification_func = notify,
                                                .create_instance_func = create,
                                                .free_instance_func = destroy,
                                                .get_virtual_func = find_virtual,
                                                .class_userdata = (void *)class};
    GD_FUNCTION(ClassdbRegisterExtensionClass5, "classdb_register_extension_class5")
    (library, NAME(class->name), NAME(class->parent), &info);
    for (const gd_method *const *table = class->methods; *table; table++)
        for (const gd_method *method = *table; method->name; method++)
            register_method(library, class, *method, 0);
    for (const gd_property *property = class->properties; property->name; property++)
        register_property(library, class, property);
    for (const gd_method *signal = class->signals; signal->name; signal++)
        register_signal(library, class, signal);
}

void gd_unregister(GDExtensionClassLibraryPtr library, const gd_class *class)
{
    GD_FUNCTION(ClassdbUnregisterExtensionClass, "classdb_unregister_extension_class")
    (library, NAME(class->name));
    for (binding **link = &bindings, *b; (b = *link);)
        if (b->class == class) {
            *link = b->next;
            gd_free(b);
        } else {
            link = &b->next;
        }
}
