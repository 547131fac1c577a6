/* Starts the add-on's editor.gd in the editor, so that no plugin has to be enabled by hand. */
#include "editor.h"

static void *own_library;

static variant script_path(void)
{
    void *text;
    GD_FUNCTION(GetLibraryPath, "get_library_path")(own_library, &text);
    const variant library = gd_take_string(&text);
    const variant folder = gd_ask(gd_ask(library, "get_base_dir"), "get_base_dir");
    return gd_call(gd.settings, "localize_path",
                   gd_call(folder, "path_join", gd_string("editor.gd")));
}

static void notify(void *self, int what)
{
    const variant plugin = ((gd_object *)self)->self;
    if (what != GD_ENTER_TREE || gd_is_true(gd_ask(plugin, "get_child_count")))
        return;
    gd_find_singletons();
    const variant script = gd_call(gd_singleton("ResourceLoader"), "load", script_path());
    if (gd_is_true(script))
        gd_call(plugin, "add_child", gd_ask(script, "new"));
}

static const gd_property no_properties[] = {{0}};
static const gd_method no_signals[] = {{0}}, *const no_methods[] = {NULL};

static const gd_class plugin_class = {.name = "VistaEditorPlugin",
                                      .parent = "EditorPlugin",
                                      .size = sizeof(gd_object),
                                      .runs_in_editor = true,
                                      .properties = no_properties,
                                      .methods = no_methods,
                                      .signals = no_signals,
                                      .notify = notify};

void editor_start(void *library)
{
    const variant name = gd_name(plugin_class.name);
    own_library = library;
    gd_register(library, &plugin_class);
    GD_FUNCTION(EditorAddPlugin, "editor_add_plugin")(gd_inside(&name));
}

void editor_stop(void *library)
{
    const variant name = gd_name(plugin_class.name);
    GD_FUNCTION(EditorRemovePlugin, "editor_remove_plugin")(gd_inside(&name));
    gd_unregister(library, &plugin_class);
}
