/* What Godot calls when it loads and unloads the library. */
#include "editor.h"
#include "lod.h"
#include "world.h"

enum { CLASS_COUNT = 3 };
static const gd_class *const classes[CLASS_COUNT] = {&world_class, &lod_service_class,
                                                     &lod_node_class};

static void initialize(void *library, GDExtensionInitializationLevel level)
{
    const size_t mark = gd_enter();
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        vista_sqlite_set_allocator(&gd_allocator, NULL);
        for (size_t i = 0; i < CLASS_COUNT; i++)
            gd_register(library, classes[i]);
        lod_service_start();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        for (size_t i = 0; i < CLASS_COUNT; i++)
            gd_register_help(classes[i]);
        editor_start(library);
    }
    gd_leave(mark);
}

static void deinitialize(void *library, GDExtensionInitializationLevel level)
{
    const size_t mark = gd_enter();
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        lod_service_stop();
        for (size_t i = CLASS_COUNT; i-- > 0;)
            gd_unregister(library, classes[i]);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        editor_stop(library);
    }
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
