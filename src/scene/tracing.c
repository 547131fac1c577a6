/* Starting and ending a recording, and the events that are read off the scene at each update. The
 * others are recorded where they happen. */
#include "src/scene/tracing.h"

#include <vistalod/trace.h>

#include "src/lod/recording.h"
#include "src/scene/changes.h"
#include "src/trace/digest.h"
#include "src/trace/trail.h"

/* What was last recorded is kept, so that only changes are. */
struct vista_tracing {
    vista_recorder recorder;
    vista_trace_sink sink;
    vista_error why_stopped;
    double update_began;
    uint64_t decision_hash;

    struct traced_view {
        vista_view_event event;
        vista_tag_list only, without;
    } views[VISTA_MAX_VIEWS];
    vista_controls_event controls;
    vista_limits_event limits;
    const char *profile;
    const vista_stack *stack;
    VISTA_ARRAY(vista_box) coarse;
    uint32_t shown_count;
};

/* Bit for bit, since a replay must be. */
static bool differs(const void *a, const void *b, size_t size)
{
    return size && memcmp(a, b, size) != 0;
}

static void stop(vista_scene *scene)
{
    struct vista_tracing *t = scene->tracing;
    scene->lod.recorder = scene->cache.recorder = NULL;
    scene->origin.trace = NULL;
    vista_error error;
    if (t->sink.close && t->sink.close(t->sink.user, &error) != VISTA_OK &&
        t->why_stopped.status == VISTA_OK)
        t->why_stopped = error;
    VISTA_FREE_ARRAY(&scene->allocator, t->recorder.events);
    VISTA_FREE_ARRAY(&scene->allocator, t->coarse);
}

static bool flush(struct vista_tracing *t)
{
    vista_recorder *r = &t->recorder;
    vista_error *why = &t->why_stopped;
    why->status = r->out_of_memory ? VISTA_FAIL(why, VISTA_ERROR_MEMORY, "the trace: out of memory")
                  : r->events.count
                      ? t->sink.write(t->sink.user, r->events.items, r->events.count, why)
                      : VISTA_OK;
    r->events.count = 0;
    return why->status == VISTA_OK;
}

bool vista_trace_is_recording(const vista_scene *scene)
{
    return scene->lod.recorder != NULL;
}

vista_status vista_trace_end(vista_scene *scene, vista_error *error)
{
    struct vista_tracing *t = scene->tracing;
    if (!t)
        return VISTA_OK;
    if (vista_trace_is_recording(scene)) {
        flush(t);
        stop(scene);
    }
    const vista_status status = t->why_stopped.status;
    if (status != VISTA_OK && error)
        *error = t->why_stopped;
    vista_release(&scene->allocator, t);
    scene->tracing = NULL;
    return status;
}

static void record_add_on(const vista_scene *scene, const vista_stack *stack, uint32_t slot)
{
    vista_recorder *r = scene->lod.recorder;
    const vista_mounted *mount = stack->mounts[slot];
    vista_mount_event event = {slot, vista_mount_id(stack, slot).generation, mount->content_hash,
                               .priority = mount->priority,
                               scene->cache.sources[slot].bytes_per_reference};
    memcpy(event.offset, stack->states[slot].offset, sizeof event.offset);
    vista_record(r, VISTA_EVENT_MOUNT, &event, sizeof event);
    vista_record_items(r, mount->hidden_ids.items, mount->hidden_ids.count * sizeof(uint64_t));
    vista_record_texts(r, &mount->name, 1);
    vista_record_texts(r, mount->hidden_sets.items, mount->hidden_sets.count);
}

static void record_world(const vista_scene *scene, uint32_t slot)
{
    vista_recorder *r = scene->lod.recorder;
    const vista_stack *stack = vista_latest_stack(&scene->worlds);
    if (slot) {
        record_add_on(scene, stack, slot);
        return;
    }
    vista_record(r, VISTA_EVENT_WORLD, &stack->mounts[0]->content_hash, sizeof(uint64_t));
    vista_record_items(r, &scene->cache.sources[0].bytes_per_reference, sizeof(uint32_t));
}

void vista_trace_new_world(vista_scene *scene, uint32_t slot)
{
    scene->origin.worlds[slot] = NULL;
    scene->origin.last_slot = slot;
    if (scene->lod.recorder)
        record_world(scene, slot);
}

static void record_world_name(const vista_scene *scene, uint32_t slot)
{
    const char *place = scene->origin.worlds[slot];
    const char *slash = place && !strstr(place, "://") ? strrchr(place, '/') : NULL;
    vista_record(scene->lod.recorder, VISTA_EVENT_WORLD_NAME, NULL, 0);
    vista_record_texts(scene->lod.recorder, &(const char *){slash ? slash + 1 : place}, 1);
    if (!slash)
        return;
    char trail[4096];
    vista_printer out = vista_printer_on(trail, sizeof trail);
    vista_trail_print(&out, scene->origin.trace, place);
    vista_record_texts(scene->lod.recorder, &(const char *){trail}, 1);
}

void vista_scene_name_world(vista_scene *scene, const char *place)
{
    const uint32_t slot = scene->origin.last_slot;
    scene->origin.worlds[slot] = vista_names_keep(&scene->allocator, &scene->lod.names, place);
    if (scene->lod.recorder)
        record_world_name(scene, slot);
}

static bool has_a_past(const vista_scene *scene)
{
    const uint32_t world_models = scene->worlds.shown ? scene->worlds.shown->world.model_count : 0;
    return scene->lod.tick || scene->lod.groups_added || scene->lod.models.count > world_models ||
           scene->lod.budget.reported || scene->leases.records.count ||
           scene->drawing.occluders.count || scene->worlds.next ||
           (scene->worlds.shown && scene->mounts_made >= scene->worlds.shown->mount_count);
}

static void record_the_present(vista_scene *scene)
{
    vista_recorder *r = scene->lod.recorder;
    vista_start_event start = {"", VISTA_TRACE_VERSION, scene->cache.confirm_uploads,
                               has_a_past(scene)};
    memcpy(start.magic, VISTA_TRACE_MAGIC, sizeof start.magic);
    vista_record(r, VISTA_EVENT_START, &start, sizeof start);

    vista_record_config(r, scene->host_config);
    if (scene->lod.interest.given.count)
        vista_record_interest(&scene->lod);
    vista_mount mounts[VISTA_MAX_MOUNTS];
    for (uint32_t i = 0, count = vista_scene_mounts(scene, mounts); i < count; i++) {
        if (!vista_mount_at(vista_latest_stack(&scene->worlds), mounts[i].slot))
            continue;
        record_world(scene, mounts[i].slot);
        record_world_name(scene, mounts[i].slot);
    }
    if (vista_edits_moment(scene))
        vista_scene_record_journal(scene);
    VISTA_EACH (vista_entry *, each, scene->cache.entries) {
        vista_entry *entry = *each;
        vista_asset_of(entry)->traced_at = 0;
        if (!vista_entry_holds_bytes(entry) || entry->state >= VISTA_ENTRY_RETIRING || entry->blank)
            continue;
        vista_record_request(r, entry, true);
        if (vista_entry_has_arrived(entry))
            vista_record_node(r, VISTA_EVENT_DELIVER, entry->key, 0);
    }
}

vista_status vista_trace_begin_with(vista_scene *scene, const vista_trace_sink *sink,
                                    vista_error *error)
{
    vista_trace_sink given;
    VISTA_TRY(vista_check_sized(sink, "vista_trace_sink", error));
    vista_read_sized(&given, sizeof given, sink);
    if (!given.write)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a trace's sink needs `write`");
    if (vista_trace_is_recording(scene))
        return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "the scene is being recorded already");
    struct vista_tracing *t = vista_allocate_zeroed(&scene->allocator, 1, sizeof *t);
    if (!t)
        return VISTA_FAIL_MEMORY(error);
    vista_trace_end(scene, NULL);
    t->recorder.allocator = &scene->allocator;
    t->sink = given;
    scene->tracing = t;
    scene->lod.recorder = scene->cache.recorder = &t->recorder;
    vista_scene_wake(scene);
    record_the_present(scene);
    if (!flush(t))
        stop(scene);
    return VISTA_OK;
}

/* ---- Before an update ----------------------------------------------------------------------- */

static void record_view(struct vista_tracing *t, uint32_t index, const vista_camera *camera)
{
    const vista_view *v = &camera->view;
    struct traced_view *was = &t->views[index];
    vista_view_event event = {.fov = v->fov,
                              v->aspect,
                              v->viewport_height,
                              v->ortho_height,
                              v->near_distance,
                              v->far_distance,
                              v->min_pixels,
                              index,
                              v->viewer,
                              v->clusters ? VISTA_VIEW_WITH_CLUSTERS : camera->set,
                              v->shadow,
                              camera->only.count};
    memcpy(event.position, v->position, sizeof event.position);
    memcpy(event.forward, v->forward, sizeof event.forward);
    memcpy(event.up, v->up, sizeof event.up);
    memcpy(event.shift, v->shift, sizeof event.shift);
    const size_t only = camera->only.count * sizeof(uint64_t),
                 without = camera->without.count * sizeof(uint64_t);
    if (!differs(&event, &was->event, sizeof event) &&
        camera->without.count == was->without.count &&
        !differs(camera->only.hashes, was->only.hashes, only) &&
        !differs(camera->without.hashes, was->without.hashes, without))
        return;
    *was = (struct traced_view){event, camera->only, camera->without};
    vista_record(&t->recorder, VISTA_EVENT_VIEW, &event, sizeof event);
    vista_record_items(&t->recorder, camera->only.hashes, only);
    vista_record_items(&t->recorder, camera->without.hashes, without);
}

static void record_controls(struct vista_tracing *t, const vista_lod *lod)
{
    const vista_controls_event controls = vista_controls_of(lod);
    if (!differs(&controls, &t->controls, sizeof controls) && !controls.refresh &&
        lod->player_profile == t->profile)
        return;
    t->controls = controls;
    t->profile = lod->player_profile;
    vista_record_controls(lod);
}

void vista_trace_update_begins(vista_scene *scene, double time)
{
    struct vista_tracing *t = scene->tracing;
    t->update_began = t->sink.clock ? t->sink.clock(t->sink.user) : 0;
    for (uint32_t i = 0; i < VISTA_MAX_VIEWS; i++)
        if (scene->cameras.views[i].set || t->views[i].event.is_set)
            record_view(t, i, &scene->cameras.views[i]);
    record_controls(t, &scene->lod);
    vista_record(&t->recorder, VISTA_EVENT_UPDATE,
                 &(vista_update_event){time, scene->step.time.now}, sizeof(vista_update_event));
}

/* ---- After it ------------------------------------------------------------------------------- */

static void record_limits(struct vista_tracing *t, const vista_scene *scene)
{
    const vista_globals *g = vista_globals_of(&scene->lod);
    const vista_limits_event limits = {g->paging.max_bytes,
                                       g->paging.max_nodes,
                                       g->paging.max_in_flight,
                                       g->paging.deliver_bytes,
                                       g->paging.prefetch_seconds,
                                       g->paging.fade_seconds,
                                       scene->lod.tile_rule.pixel_error,
                                       vista_default_fov(&scene->lod),
                                       g->ranges.detailed,
                                       vista_bare_range(&scene->lod)};
    if (differs(&limits, &t->limits, sizeof limits))
        vista_record(&t->recorder, VISTA_EVENT_LIMITS, &limits, sizeof limits);
    t->limits = limits;
}

static void record_models(struct vista_tracing *t, const vista_scene *scene)
{
    if (!scene->worlds.shown || (t->stack == scene->worlds.shown && !scene->frame.world_changed))
        return;
    t->stack = scene->worlds.shown;
    vista_record(&t->recorder, VISTA_EVENT_MODELS, NULL, 0);
    for (uint32_t i = 0; i < t->stack->world.model_count; i++)
        vista_record_texts(&t->recorder, &t->stack->world.models[i]->name, 1);
}

static void record_visible_tiles(struct vista_tracing *t, const vista_scene *scene)
{
    const uint32_t round = scene->cache.round;
    uint32_t count = 0, staying = 0;
    for (int viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++) {
        const vista_viewer_tiles *v = &scene->selection.viewers[viewer];
        VISTA_EACH (const vista_visible_tile, visible, v->visible_tiles) {
            const vista_entry *entry = visible->entry;
            uint32_t *traced_at = &vista_asset_of(entry)->traced_at;
            if (*traced_at == round - 1)
                staying++;
            else if (*traced_at != round)
                vista_record_node(&t->recorder, VISTA_EVENT_SHOW, entry->key,
                                  vista_views_see(&scene->cameras,
                                                  scene->cameras.viewers[viewer].views,
                                                  &entry->box));
            count += *traced_at != round;
            *traced_at = round;
        }
    }
    if (staying < t->shown_count)
        VISTA_EACH (vista_entry *const, entry, scene->cache.entries)
            if (vista_asset_of(*entry)->traced_at == round - 1)
                vista_record_node(&t->recorder, VISTA_EVENT_CONCEAL, (*entry)->key, 0);
    t->shown_count = count;
}

static void record_coarse(struct vista_tracing *t, const vista_scene *scene)
{
    size_t count = 0;
    bool changed = false;
    for (int viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++) {
        const vista_viewer_tiles *v = &scene->selection.viewers[viewer];
        const size_t size = v->coarse.count * sizeof(vista_box), end = count + v->coarse.count;
        if (!size)
            continue;
        changed = changed || end > t->coarse.count ||
                  differs(t->coarse.items + count, v->coarse.items, size);
        t->recorder.out_of_memory |= !VISTA_RESERVE(&scene->allocator, t->coarse, end);
        if (t->recorder.out_of_memory)
            return;
        if (changed)
            memcpy(t->coarse.items + count, v->coarse.items, size);
        t->coarse.count = VISTA_MAX(t->coarse.count, end);
        count = end;
    }
    if (!changed && count == t->coarse.count)
        return;
    t->coarse.count = count;
    vista_record(&t->recorder, VISTA_EVENT_COARSE, NULL, 0);
    vista_record_items(&t->recorder, t->coarse.items, count * sizeof(vista_box));
}

static void record_batches(vista_recorder *r, const vista_draw_list *list)
{
    vista_batch_item *items = vista_record_room(r, list->batch_count * sizeof *items);
    for (uint32_t i = 0; items && i < list->batch_count; i++) {
        const vista_node *node = list->batches[i]->node;
        items[i] = (vista_batch_item){node->source, node->level, list->batches[i]->count,
                                      node->mesh->index_count / 3};
    }
}

static void record_frame(struct vista_tracing *t, const vista_scene *scene)
{
    const vista_cache *cache = &scene->cache;
    vista_frame_event frame = {vista_digest_frame(t->decision_hash, &scene->frame),
                               cache->bytes,
                               cache->wanted_bytes,
                               .nodes = cache->node_count,
                               cache->in_flight,
                               cache->queued,
                               cache->limited ? VISTA_FRAME_LIMITED : 0,
                               .budget_scale = (float)scene->lod.budget.shown.scale};
    for (uint32_t i = 0; i < scene->frame.loaded_count; i++)
        frame.delivered_bytes += scene->frame.loaded[i]->bytes;
    for (uint32_t view = 0; view < VISTA_MAX_VIEWS; view++) {
        const vista_camera *camera = &scene->cameras.views[view];
        const vista_draw_list *list = vista_scene_draws(scene, view);
        if (!camera->set)
            continue;
        const vista_viewer *viewer = &scene->cameras.viewers[camera->view.viewer];
        frame.decision_hash = vista_digest_draws(frame.decision_hash, list);
        frame.decision_hash =
            vista_digest_clusters(frame.decision_hash, vista_scene_clusters(scene, view));
        frame.triangles += list->triangle_count;
        frame.flags |=
            (list->coarse ? VISTA_FRAME_COARSE : 0) |
            (viewer->snap && scene->step.time.fade_step < 1 ? VISTA_FRAME_JUMPED : 0) |
            (scene->worlds.shown && scene->worlds.shown->world.geodetic ? VISTA_FRAME_GLOBE : 0);
    }
    t->decision_hash = frame.decision_hash;
    if (t->sink.clock)
        frame.update_ms = (float)(1000 * (t->sink.clock(t->sink.user) - t->update_began));
    vista_record(&t->recorder, VISTA_EVENT_FRAME, &frame, sizeof frame);
    for (uint32_t view = 0; view < VISTA_MAX_VIEWS; view++)
        if (scene->cameras.views[view].set)
            record_batches(&t->recorder, vista_scene_draws(scene, view));
}

void vista_trace_update_ends(vista_scene *scene)
{
    struct vista_tracing *t = scene->tracing;
    record_limits(t, scene);
    record_models(t, scene);
    if (!scene->rest.updates) /* which are part of the last round */
        record_visible_tiles(t, scene);
    record_coarse(t, scene);
    record_frame(t, scene);
    if (!flush(t))
        stop(scene);
}
