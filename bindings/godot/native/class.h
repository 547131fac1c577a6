/* Classes for Godot, described by tables. Each table ends with a row that has no name. */
#ifndef VISTA_GODOT_CLASS_H
#define VISTA_GODOT_CLASS_H

#include "godot.h"

enum { GD_MAX_PROPERTIES = 12 };

#define GD_ANY GD(VARIANT_MAX)

enum { GD_HINT_RANGE = 1, GD_HINT_SUGGESTION = 3, GD_HINT_FILE = 13, GD_HINT_DICTIONARY = 38 };

enum {
    GD_ENTER_TREE = 10,
    GD_EXIT_TREE = 11,
    GD_POST_ENTER_TREE = 27,
    GD_INTERNAL_PROCESS = 25,
    GD_INTERNAL_PHYSICS_PROCESS = 26,
    GD_TRANSFORM_CHANGED = 2000
};

typedef struct gd_parameter {
    const char *name;
    gd_type type;
} gd_parameter;

/* A method, or with no `call` a signal. Its arguments have their types by the time that it runs. */
typedef struct gd_method {
    const char *name;
    variant (*call)(void *self, const variant *arguments);
    gd_type result;
    const char *help;
    gd_parameter parameters[GD_MAX_ARGUMENTS];
    int optional_count; /* of the last parameters, which default to their type's empty value */
} gd_method;

typedef struct gd_property {
    const char *name;
    gd_type type;
    const char *help;
    uint32_t hint;
    const char *hint_text;
    double initial; /* of a number or a flag */
    const char *initial_text;
} gd_property;

/* The first member of each instance. */
typedef struct gd_object {
    const struct gd_class *class;
    variant self;
    variant values[GD_MAX_PROPERTIES]; /* in the order of the class's properties */
} gd_object;

/* The functions are optional. */
typedef struct gd_class {
    const char *name, *parent, *help;
    size_t size;
    bool runs_in_editor;
    const gd_property *properties;
    const gd_method *const *methods; /* tables, and then NULL */
    const gd_method *signals;
    void (*create)(void *self);
    void (*destroy)(void *self);
    void (*notify)(void *self, int what);
    void (*changed)(void *self, int property);
    const char *(*warning)(void *self); /* for the editor to show on the node, or "" */
} gd_class;

void gd_register(GDExtensionClassLibraryPtr library, const gd_class *class);
void gd_unregister(GDExtensionClassLibraryPtr library, const gd_class *class);

/* Gives the editor the class's page of help. */
void gd_register_help(const gd_class *class);

int gd_parameter_count(const gd_method *method);

#endif
