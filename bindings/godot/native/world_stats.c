/* What VistaWorld3D says of itself: to scripts, to an overlay and to the debugger's monitors. */
#include <stdio.h>
#include <string.h>

#include "files.h"
#include "world.h"

enum { STAT_COUNT = 8 };

static const char *const stat_names[STAT_COUNT] = {
    "bytes", "nodes", "loading", "tiles", "instances", "triangles", "colliders", "frame_usec"};

static variant get_stats(void *self, const variant *arguments)
{
    (void)arguments;
    const world *w = self;
    const variant stats = gd_empty(GD(DICTIONARY));
    if (!w->scene)
        return stats;
    const vista_draw_list *list = vista_scene_draws(w->scene, CAMERA_VIEW);
    vista_paging_stats paging = VISTA_PAGING_STATS_INIT;
    vista_paging_read_stats(w->scene, &paging);
    const uint64_t values[STAT_COUNT] = {paging.bytes,
                                         paging.nodes,
                                         paging.in_flight + paging.queued +
                                             w->renderer.waiting.count,
                                         list->tile_count,
                                         list->instance_count,
                                         list->triangle_count,
                                         w->bodies.solids.count,
                                         (uint64_t)w->frame_microseconds};
    for (int i = 0; i < STAT_COUNT; i++)
        gd_put(stats, stat_names[i], gd_int((int64_t)values[i]));
    return stats;
}

static variant get_stat(void *self, const variant *arguments)
{
    const char *name = gd_to_text(arguments[0]);
    char message[200];
    for (int i = 0; i < STAT_COUNT; i++)
        if (!strcmp(name, stat_names[i]))
            return gd_int(gd_to_int(gd_get(get_stats(self, NULL), arguments[0])));
    snprintf(message, sizeof message, "there is no figure \"%.60s\": get_stats lists them", name);
    world_refuse(self, message);
    return gd_int(0);
}

static variant monitor_name(int stat)
{
    char name[64];
    snprintf(name, sizeof name, "Vistalod/%s", stat_names[stat]);
    return gd_name(name);
}

void world_add_monitors(world *w)
{
    const variant performance = gd_singleton("Performance");
    w->has_monitors = !gd_is_true(gd_call(performance, "has_custom_monitor", monitor_name(0)));
    for (int i = 0; w->has_monitors && i < STAT_COUNT; i++)
        gd_call(performance, "add_custom_monitor", monitor_name(i),
                gd_call(gd_callable(w->object.self, "get_stat"), "bind", gd_string(stat_names[i])));
}

void world_remove_monitors(world *w)
{
    for (int i = 0; w->has_monitors && i < STAT_COUNT; i++)
        gd_call(gd_singleton("Performance"), "remove_custom_monitor", monitor_name(i));
    w->has_monitors = false;
}

static variant get_progress(void *self, const variant *arguments)
{
    (void)arguments;
    return gd_float(((world *)self)->progress);
}

static variant get_setting(void *self, const variant *arguments)
{
    world *w = self;
    vista_value value = VISTA_VALUE_INIT;
    return world_is_open(w) && vista_scene_get(w->scene, gd_to_text(arguments[0]), &value)
               ? config_value(&value)
               : gd_null;
}

static variant get_overlay_text(void *self, const variant *arguments)
{
    (void)arguments;
    return overlay_text(((world *)self)->scene);
}

static variant get_credits(void *self, const variant *arguments)
{
    (void)arguments;
    world *w = self;
    return gd_string(world_is_open(w) ? vista_scene_world(w->scene)->credits : "");
}

static variant get_material_names(void *self, const variant *arguments)
{
    (void)arguments;
    return world_is_open(self) ? world_material_names(self) : gd_empty(GD(PACKED_STRING_ARRAY));
}

static variant is_holding(void *self, const variant *arguments)
{
    return gd_bool(bodies_is_holding(&((world *)self)->bodies, arguments[0]));
}

const gd_method world_stats[] = {
    {"is_holding",
     is_holding,
     GD(BOOL),
     "Whether it keeps a body in place, because the ground there has not arrived.",
     {{"body", GD_ANY}}},
    {"get_material_names", get_material_names, GD(PACKED_STRING_ARRAY),
     "The names that [member material_overrides] takes."},
    {"get_progress", get_progress, GD(FLOAT), "How much of what the camera wants has arrived."},
    {"get_stats", get_stats, GD(DICTIONARY), "The figures that the debugger's monitors show."},
    {"get_stat", get_stat, GD(INT), "One of those figures.", {{"name", GD(STRING)}}},
    {"get_setting",
     get_setting,
     GD_ANY,
     "The value in force at a dotted key, or null.",
     {{"key", GD(STRING)}}},
    {"get_overlay_text", get_overlay_text, GD(STRING),
     "The overlay's text, for a [Label] of your own, while the configuration's [code]debug[/code] "
     "is true."},
    {"get_credits", get_credits, GD(STRING), "The lines to show with the world."},
    {0}};
