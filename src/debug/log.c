/* The log, and the overlay that shows it. */
#include <stdio.h>

#include "src/base/print.h"
#include "src/scene/scene.h"

static const double SHOWN_SECONDS = 5;

void vista_log_set_callback(vista_scene *scene, vista_log_callback *callback, void *user)
{
    scene->debug.callback = callback;
    scene->debug.user = user;
}

/* One line, cut between characters. */
static void tidy(char *text, bool was_cut)
{
    size_t length = strlen(text);
    while (was_cut && length > 0 && (unsigned char)text[length - 1] >= 0x80)
        was_cut = (text[--length] & 0xc0) == 0x80;
    text[length] = '\0';
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            *text = ' ';
}

void vista_log(vista_scene *scene, const char *subsystem, vista_log_level level, const char *text)
{
    vista_debug *debug = &scene->debug;
    const size_t at = debug->logged++ % VISTA_LOG_LINES;
    subsystem = subsystem ? subsystem : "";
    text = text ? text : "";
    debug->log[at].time = scene->step.time.now;
    const int length = snprintf(debug->log[at].text, sizeof debug->log->text, "%s: %s%s", subsystem,
                                level == VISTA_LOG_ERROR     ? "error: "
                                : level == VISTA_LOG_WARNING ? "warning: "
                                                             : "",
                                text);
    tidy(debug->log[at].text, length >= (int)sizeof debug->log->text);
    if (debug->callback)
        debug->callback(debug->user, subsystem, level, text);
}

void vista_log_update(vista_scene *scene)
{
    vista_debug *debug = &scene->debug;
    const bool out_of_memory = vista_scene_is_out_of_memory(scene);
    for (uint32_t i = 0; i < scene->frame.failure_count; i++)
        vista_log(scene, "paging", VISTA_LOG_ERROR, scene->frame.failures[i]);
    if (scene->origin.cache_fault)
        vista_log(scene, "cache", VISTA_LOG_WARNING, scene->origin.cache_fault);
    scene->origin.cache_fault = NULL;
    if (scene->cache.limited && !debug->was_limited)
        vista_log(scene, "paging", VISTA_LOG_WARNING,
                  "what is wanted does not fit paging.maxBytes");
    if (out_of_memory && !debug->was_out_of_memory)
        vista_log(scene, "scene", VISTA_LOG_ERROR, "an allocation failed, so there is less detail");
    if (scene->frame.world_changed)
        vista_log(scene, "scene", VISTA_LOG_INFO, "the world was reloaded");
    if (scene->lod.events.profile_changed)
        vista_log(scene, "profile", VISTA_LOG_INFO, scene->lod.profile);
    debug->was_limited = scene->cache.limited;
    debug->was_out_of_memory = out_of_memory;
}

static void print_paging(const vista_scene *scene, vista_printer *out)
{
    const vista_cache *cache = &scene->cache;
    const vista_plan *plan = vista_scene_plan(scene);
    const bool in_triangles = vista_globals_of(&scene->lod)->budget.max_triangles > 0;
    if (scene->worlds.shown)
        vista_print(out, "Paging: %.0f of %.0f MiB, %u nodes, %u loading, %u queued\n",
                    (double)cache->bytes / (1 << 20), (double)cache->limits.max_bytes / (1 << 20),
                    (unsigned)cache->node_count, (unsigned)cache->in_flight,
                    (unsigned)cache->queued);
    if (plan)
        vista_print(out, "Plan: %.*f %s predicted%s, %u of %u reduced\n", !in_triangles,
                    plan->predicted, in_triangles ? "triangles" : "ms", plan->fits ? "" : " (over)",
                    (unsigned)plan->reduced_items, (unsigned)plan->items);
}

size_t vista_overlay_text(const vista_scene *scene, const char *language, char *text, size_t size)
{
    const vista_debug *debug = &scene->debug;
    vista_printer out = vista_printer_on(text, size);
    char stats[1024];
    if (!scene->lod.debug)
        return 0;
    vista_lod_stats_lines(&scene->lod, language, stats, sizeof stats);
    vista_print(&out, "%s", stats);
    print_paging(scene, &out);
    for (uint64_t line = debug->logged - VISTA_MIN(debug->logged, VISTA_LOG_LINES);
         line < debug->logged; line++)
        if (scene->step.time.now - debug->log[line % VISTA_LOG_LINES].time < SHOWN_SECONDS)
            vista_print(&out, "%s\n", debug->log[line % VISTA_LOG_LINES].text);
    return out.length;
}

void vista_scene_set_zone_sink(vista_scene *scene, const vista_zone_sink *sink)
{
    scene->cache.zones = sink;
}
