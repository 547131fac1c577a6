/* What the full core adds: a trace sink and a log callback that lead to web/src/full. */
#include <vistalod/trace.h>

#include "src/scene/tracing.h"
#include "web/wasm/binding.h"

VISTA_IMPORT(record) bool host_record(const void *events, size_t size, bool past_the_limit);
VISTA_IMPORT(clock) double host_clock(void *unused);
VISTA_IMPORT(log) vista_log_callback host_log;
VISTA_IMPORT(visit) vista_stale_edit_visitor host_visit_edit;

static vista_status write_events(void *user, const void *events, size_t size, vista_error *error)
{
    (void)user;
    if (host_record(events, size, false))
        return VISTA_OK;
    host_record(&(vista_event_head){VISTA_EVENT_FULL}, sizeof(vista_event_head), true);
    return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "the trace is full");
}

vista_status vista_web_begin_trace(vista_scene *scene, vista_error *error)
{
    const vista_trace_sink sink = {sizeof sink, NULL, write_events, host_clock};
    return vista_trace_begin_with(scene, &sink, error);
}

vista_status vista_web_mount(vista_scene *scene, vista_bytes manifest, uint64_t content_hash,
                             const vista_config *config, uint32_t id, const vista_mount_def *def,
                             vista_mount *mount, vista_error *error)
{
    const vista_source source = vista_web_source(id);
    const vista_world_def world = {sizeof world, manifest.data,    manifest.size,
                                   content_hash, .config = config, .source = &source};
    return vista_scene_mount_world(scene, &world, def, mount, error);
}

vista_status vista_web_review_edits(vista_scene *scene, const vista_box *within, vista_error *error)
{
    return vista_edits_review(scene, within, host_visit_edit, NULL, error);
}

void vista_web_name_world(vista_scene *scene, const char *url)
{
    vista_scene_name_world(scene, url);
}

void vista_web_forward_log(vista_scene *scene)
{
    vista_log_set_callback(scene, host_log, NULL);
}

vista_status vista_web_find_group(const vista_lod *lod, const char *name, int64_t number,
                                  vista_group *group, vista_error *error)
{
    *group =
        number < 0 ? vista_group_named(lod, name) : vista_group_numbered(lod, (uint64_t)number);
    return group->generation
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "unknown group \"%.100s\"", name);
}
