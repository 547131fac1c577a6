/* What Godot calls when it loads and unloads the library. */
#include "lod.h"
#include "world.h"

enum { CLASS_COUNT = 3 };
static const gd_class *const classes[CLASS_COUNT] = {&world_class, &lod_service_class,
                                                     &lod_node_class};

static void initialize(void *library, GDExtensionInitializationLevel level)
{
    const size_t mark = gd_enter();
    for (size_t i = 0; i < CLASS_COUNT; i++)
        if (level == GDEXTENSION_INITIALIZATION_SCENE)
            gd_register(library, classes[i]);
        else if (level == GDEXTENSION_INITIALIZATION_EDITOR)
            gd_register_help(classes[i]);
    if (level == GDEXTENSION_INITIALIZATION_SCENE)
        lod_service_start();
    gd_leave(mark);
}

static void deinitialize(void *library, GDExtensionInitializationLevel level)
{
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    const size_t mark = gd_enter();
    lod_service_stop();
    gd_unregister(library, classes, CLASS_COUNT);
    gd_leave(mark);
}

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

EXPORT GDExtensionBool vistalod_godot_init(GDExtensionInterfaceGetProcAddress find, void *library,
                                           GDExtensionInitialization *initialization);

GDExtensionBool vistalod_godot_init(GDExtensionInterfaceGetProcAddress find, void *library,
                                    GDExtensionInitialization *initialization)
{
    gd_start(find);
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, library,
                                                  initialize, deinitialize};
    return true;
}
