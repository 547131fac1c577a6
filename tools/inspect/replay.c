/* Each recorded call is made again through the public functions, which check what they are given.
 * One that is refused is skipped: under other settings a group may well have no category. */
#include "tools/inspect/replay.h"

#include <inttypes.h>
#include <vistalod/vistalod.h>

#include "src/lod/config.h"
#include "src/scene/scene.h"
#include "tools/inspect/old_defaults.h"
#include "tools/inspect/replay_source.h"
#include "tools/inspect/trail.h"

static const float ROUNDING = 1e-4f;

/* From the ids of the recording to those of the replay. */
typedef struct id_map {
    vista_index places;
    VISTA_ARRAY(vista_group) ids;
} id_map;

typedef struct replayer {
    const replay_plan *plan;
    vista_scene *scene;
    vista_lod *lod;
    replay_source source;
    vista_config *config, *mod; /* being gathered */
    bool config_waits;          /* for the world, whose names it may use */
    vista_config *old_defaults;
    size_t worlds_set;
    id_map groups, leases, mounts;
} replayer;

static bool remember(id_map *map, uint32_t slot, uint32_t generation, vista_group id)
{
    return vista_index_put(NULL, &map->places, (uint64_t)slot << 32 | generation,
                           (uint32_t)map->ids.count) &&
           VISTA_PUSH(NULL, map->ids, id);
}

static vista_group recall(const id_map *map, vista_group recorded)
{
    const uint32_t at =
        vista_index_find(&map->places, (uint64_t)recorded.slot << 32 | recorded.generation);
    return at == VISTA_NONE ? (vista_group){0} : map->ids.items[at];
}

static bool is_there(const past_world *world, const char *place, vista_archive *archive,
                     vista_error *error)
{
    char name[VISTA_MAX_PLACE];
    if (vista_archive_open(archive, place, NULL, error) == VISTA_OK) {
        if (archive->manifest.hash == world->hash)
            return true;
        vista_place_public(place, name, sizeof name);
        vista_error_write(error, VISTA_ERROR_NOT_FOUND, "%s is the world %016" PRIx64, name,
                          archive->manifest.hash);
    }
    vista_archive_close(archive);
    return false;
}

/* In the current folder, beside the trace, and last where it was, so that an error names that. */
static bool find_by_name(const char *trace, const past_world *world, vista_archive *archive,
                         vista_error *error)
{
    const char *const trails[] = {"", world->trail};
    char path[VISTA_MAX_PLACE];
    if (is_there(world, world->name, archive, error))
        return true;
    vista_hide_folder(error->message, world->name);
    for (size_t i = 0; !strchr(world->name, '/') && i < VISTA_COUNT_OF(trails); i++) {
        if (!trails[i] || !trail_follow(trace, trails[i], world->name, path))
            continue;
        if (is_there(world, path, archive, error))
            return true;
        vista_hide_folder(error->message, path);
    }
    return false;
}

vista_status replay_open_world(const history *past, size_t index, char *const *places,
                               vista_archive *archive, vista_error *error)
{
    const past_world *world = &past->worlds.items[index];
    vista_error_write(error, VISTA_ERROR_NOT_FOUND, "the trace does not say where that is");
    for (char *const *place = places; place && *place; place++)
        if (is_there(world, *place, archive, error))
            return VISTA_OK;
    if (!(places && *places) && world->name &&
        find_by_name(past->reader.path, world, archive, error))
        return VISTA_OK;
    vista_error_prefix(error, "it was recorded in the world %016" PRIx64 "; point --world at that",
                       world->hash);
    return VISTA_ERROR_NOT_FOUND;
}

static vista_status add_setting(replayer *r, const trace_event *event, vista_error *error)
{
    const vista_setting_event *setting = event->record;
    const size_t numbers = setting->kind == VISTA_VALUE_LEVELS    ? 2 * (size_t)setting->count
                           : setting->kind == VISTA_VALUE_NUMBERS ? setting->count
                                                                  : 0;
    const size_t strings = setting->kind == VISTA_VALUE_STRINGS ? setting->count : 0;
    bool whole = setting->depth && setting->depth <= VISTA_MAX_KEY_DEPTH &&
                 event->text_count == setting->depth + 1 + strings &&
                 event->item_bytes == numbers * sizeof(double);
    for (uint32_t i = 0; whole && i < setting->depth; i++)
        whole = event->texts[i] != NULL;
    if (!whole)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "the trace is damaged: a setting is not whole");
    const char *const *after = event->texts + setting->depth;
    const vista_value value = {sizeof value,   setting->kind, setting->number, after[0],
                               setting->count, event->items,  after + 1};
    return vista_config_set_path(setting->from_mod ? r->mod : r->config, event->texts,
                                 setting->depth, &value, error);
}

static vista_status start_config(replayer *r, vista_error *error)
{
    vista_config_destroy(r->config);
    vista_config_destroy(r->mod);
    r->config = vista_config_create(NULL);
    r->mod = vista_config_create(NULL);
    r->config_waits = false;
    return r->config && r->mod ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status configure(replayer *r, vista_error *error)
{
    VISTA_TRY(vista_config_add_mod(r->config, r->mod, error));
    VISTA_TRY(vista_config_merge(r->config, r->plan->changes, error));
    const vista_status status = vista_scene_configure(r->scene, r->config, error);
    r->config_waits = status != VISTA_OK && !r->worlds_set && r->plan->recorded->worlds.count;
    return r->config_waits ? VISTA_OK : status == VISTA_OK ? start_config(r, error) : status;
}

static vista_status set_world(replayer *r, vista_world_use use, vista_error *error)
{
    const history *recorded = r->plan->recorded;
    vista_archive world;
    if (r->worlds_set >= recorded->worlds.count)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "the trace was replaced while it was read");
    VISTA_TRY(replay_open_world(recorded, r->worlds_set, r->plan->worlds, &world, error));
    VISTA_TRY(replay_source_attach(&r->source, r->scene, &world,
                                   &recorded->worlds.items[r->worlds_set++], use, error));
    return r->config_waits ? configure(r, error) : VISTA_OK;
}

static vista_mount recall_mount(const replayer *r, uint32_t slot, uint32_t generation)
{
    const vista_group known = recall(&r->mounts, (vista_group){slot, generation});
    return (vista_mount){known.slot, known.generation};
}

static vista_status mount(replayer *r, const trace_event *event, vista_error *error)
{
    const vista_mount_event *m = event->record;
    const vista_mount_def def = {sizeof def,
                                 m->priority,
                                 true,
                                 {m->offset[0], m->offset[1], m->offset[2]},
                                 trace_text(event, 0),
                                 (uint32_t)(event->item_bytes / sizeof(uint64_t)),
                                 (uint32_t)VISTA_MAX(event->text_count, 1) - 1,
                                 event->items,
                                 event->text_count ? event->texts + 1 : NULL,
                                 recall_mount(r, m->slot, m->generation)};
    vista_mount id;
    VISTA_TRY(set_world(r, (vista_world_use){true, &def, &id}, error));
    return remember(&r->mounts, m->slot, m->generation, (vista_group){id.slot, id.generation})
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

static void unmount(replayer *r, const vista_mount *recorded)
{
    vista_scene_unmount(r->scene, recall_mount(r, recorded->slot, recorded->generation), NULL);
}

/* False if the event's items are not two lists of tags. */
static bool read_tags(const trace_event *event, size_t only_count, vista_tag_list *only,
                      vista_tag_list *without)
{
    const uint64_t *hashes = event->items;
    const size_t count = event->item_bytes / sizeof *hashes;
    if (only_count > VISTA_MAX_VIEW_TAGS || count - only_count > VISTA_MAX_VIEW_TAGS)
        return false;
    only->count = (uint32_t)only_count;
    without->count = (uint32_t)(count - only_count);
    memcpy(only->hashes, hashes, only->count * sizeof *hashes);
    memcpy(without->hashes, hashes + only_count, without->count * sizeof *hashes);
    return true;
}

static void set_view(replayer *r, const trace_event *event)
{
    const vista_view_event *v = event->record;
    vista_view view = {sizeof view,      v->viewer,          .fov = v->fov,
                       v->aspect,        v->viewport_height, v->ortho_height,
                       v->near_distance, v->far_distance,    {v->shift[0], v->shift[1]},
                       v->shadow,        v->min_pixels};
    view.clusters = v->is_set == VISTA_VIEW_WITH_CLUSTERS;
    memcpy(view.position, v->position, sizeof view.position);
    memcpy(view.forward, v->forward, sizeof view.forward);
    memcpy(view.up, v->up, sizeof view.up);
    vista_tag_list only, without;
    if (vista_view_set(r->scene, v->index, v->is_set ? &view : NULL, NULL) != VISTA_OK ||
        !v->is_set || !read_tags(event, v->only_tag_count, &only, &without))
        return;
    /* What the scene kept, and so recorded, is the tags' hashes, and axes that would round
     * differently if they were made square again. */
    vista_camera *slot = &r->scene->cameras.views[v->index];
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(slot->view.forward[axis] - v->forward[axis]) < ROUNDING)
            slot->view.forward[axis] = v->forward[axis];
        if (fabsf(slot->view.up[axis] - v->up[axis]) < ROUNDING)
            slot->view.up[axis] = v->up[axis];
    }
    slot->only = only;
    slot->without = without;
}

static void set_controls(vista_lod *lod, const trace_event *event)
{
    const vista_controls_event *controls = event->record;
    vista_lod_set_viewer(lod, controls->position, NULL);
    vista_lod_set_fov(lod, controls->fov, NULL);
    vista_lod_set_view_distance(lod, controls->view_distance, NULL);
    vista_lod_set_tier(lod, controls->tier, NULL);
    vista_lod_set_profile(lod, trace_text(event, 0), NULL);
    vista_lod_set_debug(lod, controls->debug);
    if (controls->refresh)
        vista_lod_refresh(lod);
}

static void add_passport(vista_lod *lod, const trace_event *event)
{
    const vista_passport_event *p = event->record;
    vista_rule rule = {sizeof rule, p->rule[0], p->rule[1], p->rule[2], p->rule[3],
                       p->rule[4],  p->rule[5], p->rule[6], p->rule[7]};
    vista_list *lists[] = {&rule.screen_sizes, &rule.distances, &rule.update_distances,
                           &rule.update_intervals};
    for (size_t i = 0; i < VISTA_COUNT_OF(lists); i++) {
        lists[i]->count = p->list_counts[i];
        memcpy(lists[i]->values, p->lists[i], sizeof p->lists[i]);
    }
    vista_passport passport = {sizeof passport,           trace_text(event, 0), p->level_count,
                               .triangles = p->triangles, p->impostor,          p->casts_no_shadow,
                               p->has_rule ? &rule : NULL};
    memcpy(passport.ratios, p->ratios, sizeof p->ratios);
    memcpy(passport.errors, p->errors, sizeof p->errors);
    vista_lod_add_model(lod, &passport, NULL);
}

static bool add_group(replayer *r, const trace_event *event)
{
    enum { NAMES = 4 };
    const vista_group_event *g = event->record;
    if (event->text_count < NAMES)
        return true;
    vista_group_def def = {sizeof def,           event->texts[0],
                           g->numbered,          g->number,
                           .radius = g->radius,  .count = g->count,
                           event->texts[1],      event->texts[2],
                           event->texts + NAMES, (uint32_t)(event->text_count - NAMES),
                           event->texts[3],      (uint32_t)g->level,
                           g->impostor};
    memcpy(def.position, g->position, sizeof def.position);
    memcpy(def.rotation, g->rotation, sizeof def.rotation);
    memcpy(def.scale, g->scale, sizeof def.scale);
    vista_group id;
    return vista_group_add(r->lod, &def, &id, NULL) != VISTA_OK ||
           remember(&r->groups, g->group.slot, g->group.generation, id);
}

static void move_groups(replayer *r, const trace_event *event)
{
    const vista_group *ids = event->items;
    const size_t count = event->item_bytes / (sizeof *ids + 3 * sizeof(double));
    const double *positions = (const double *)(ids + count);
    for (size_t i = 0; i < count; i++)
        vista_group_move(r->lod, recall(&r->groups, ids[i]), positions + 3 * i, NULL);
}

static void pose_group(replayer *r, const vista_group_event *g)
{
    const float *q = g->rotation;
    const bool turns = q[0] != 0 || q[1] != 0 || q[2] != 0 || q[3] != 0;
    vista_group_pose(r->lod, recall(&r->groups, g->group), turns ? q : NULL,
                     g->scale[0] != 0 ? g->scale : NULL, NULL);
}

static bool call_on_lease(replayer *r, const trace_event *event)
{
    const vista_lease_event *l = event->record;
    const vista_group known = recall(&r->leases, (vista_group){l->slot, l->generation});
    vista_lease id = {known.slot, known.generation};
    const vista_lease_def def = {sizeof def,   {l->center[0], l->center[1], l->center[2]},
                                 l->radius,    l->max_error,
                                 l->seconds,   l->priority,
                                 event->texts, (uint32_t)event->text_count};
    vista_tag_filter filter;
    if (event->kind == VISTA_EVENT_LEASE_MOVE)
        vista_lease_move(r->scene, id, l->center, NULL);
    else if (event->kind == VISTA_EVENT_LEASE_RELEASE)
        vista_lease_release(r->scene, id, NULL);
    else if (read_tags(event, l->only_tag_count, &filter.only, &filter.without) &&
             vista_leases_take(&r->scene->leases, &r->scene->step, &def, &filter, &id, NULL) ==
                 VISTA_OK)
        return remember(&r->leases, l->slot, l->generation, (vista_group){id.slot, id.generation});
    return true;
}

static void hide(vista_scene *scene, const trace_event *event)
{
    const bool hidden = *(const uint32_t *)event->record;
    if (event->text_count)
        vista_scene_hide_set(scene, event->texts[0], hidden, NULL);
    else
        vista_scene_hide_ids(scene, event->items, event->item_bytes / sizeof(uint64_t), hidden,
                             NULL);
}

/* False when memory runs out. */
static bool call(replayer *r, const trace_event *event)
{
    const vista_group_event *group = event->record;
    switch (event->kind) {
    case VISTA_EVENT_VIEW: set_view(r, event); break;
    case VISTA_EVENT_CONTROLS: set_controls(r->lod, event); break;
    case VISTA_EVENT_FRAME_TIME:
        vista_lod_report_frame(r->lod, *(const double *)event->record, NULL);
        break;
    case VISTA_EVENT_PASSPORT: add_passport(r->lod, event); break;
    case VISTA_EVENT_GROUP_ADD: return add_group(r, event);
    case VISTA_EVENT_GROUPS_MOVE: move_groups(r, event); break;
    case VISTA_EVENT_GROUP_POSE: pose_group(r, group); break;
    case VISTA_EVENT_GROUP_FORCE:
        vista_group_force(r->lod, recall(&r->groups, group->group), group->level, NULL);
        break;
    case VISTA_EVENT_GROUP_REMOVE:
        vista_group_remove(r->lod, recall(&r->groups, *(const vista_group *)event->record), NULL);
        break;
    case VISTA_EVENT_LEASE_TAKE:
    case VISTA_EVENT_LEASE_MOVE:
    case VISTA_EVENT_LEASE_RELEASE: return call_on_lease(r, event);
    case VISTA_EVENT_UNMOUNT: unmount(r, event->record); break;
    case VISTA_EVENT_HIDE: hide(r->scene, event); break;
    case VISTA_EVENT_EDITS:
        (*(const uint32_t *)event->record ? vista_edits_replace : vista_edits_apply)(
            r->scene, event->items, event->item_bytes, NULL);
        break;
    case VISTA_EVENT_OCCLUDERS:
        vista_scene_set_occluders(r->scene, event->items, event->item_bytes / (12 * sizeof(double)),
                                  NULL);
        break;
    case VISTA_EVENT_RESET_FAILURES: vista_paging_reset_failures(r->scene); break;
    case VISTA_EVENT_INTEREST:
        vista_lod_set_points_of_interest(r->lod, event->items,
                                         event->item_bytes / sizeof(double[3]), NULL);
        break;
    case VISTA_EVENT_PINS:
        return vista_pins_set(&r->scene->pins, &r->scene->allocator, event->items,
                              event->item_bytes / sizeof(vista_blob_ref));
    case VISTA_EVENT_UPDATE:
        replay_source_update(&r->source, r->scene,
                             ((const vista_update_event *)event->record)->time);
        return !r->source.out_of_memory;
    default: break;
    }
    return true;
}

static vista_status play(void *user, const trace_event *event, vista_error *error)
{
    replayer *r = user;
    if (r->source.update >= r->plan->recorded->frames.count) /* the file may have grown since */
        return VISTA_OK;
    switch (event->kind) {
    case VISTA_EVENT_SETTING: return add_setting(r, event, error);
    case VISTA_EVENT_CONFIGURE: return configure(r, error);
    case VISTA_EVENT_WORLD: return set_world(r, (vista_world_use){0}, error);
    case VISTA_EVENT_MOUNT: return mount(r, event, error);
    default: return call(r, event) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    }
}

static vista_status keep_events(void *result, const void *events, size_t size, vista_error *error)
{
    return trace_visit(events, size, history_add, result, error);
}

static vista_status restore_defaults(replayer *r, vista_error *error)
{
    r->scene->old_defaults = r->old_defaults = vista_config_create(NULL);
    if (!r->old_defaults)
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(old_defaults_set(r->old_defaults, r->plan->recorded->start.version, error));
    return vista_scene_configure(r->scene, NULL, error);
}

static vista_status play_all(replayer *r, history *result, vista_error *error)
{
    const replay_plan *plan = r->plan;
    const vista_trace_sink sink = {sizeof sink, result, keep_events};
    trace_reader reader = {plan->recorded->reader.path};
    if (!replay_source_init(&r->source, plan->recorded))
        return VISTA_FAIL_MEMORY(error);
    r->lod = vista_scene_lod(r->scene);
    VISTA_TRY(restore_defaults(r, error));
    VISTA_TRY(start_config(r, error));
    VISTA_TRY(vista_trace_begin_with(r->scene, &sink, error));
    VISTA_TRY(trace_read(&reader, play, r, error));
    VISTA_TRY(vista_trace_end(r->scene, error));
    if (plan->visit_config)
        vista_scene_visit_config(r->scene, plan->visit_config, plan->user);
    return result->frames.count == plan->recorded->frames.count
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_IO, "%s: it was replaced while it was read",
                            reader.path);
}

vista_status replay_run(const replay_plan *plan, history *result, vista_error *error)
{
    const vista_scene_options options = {sizeof options, .simd = plan->simd,
                                         plan->recorded->start.confirms_uploads};
    replayer r = {plan, vista_scene_create(&options, error)};
    *result = (history){0};
    const vista_status status = r.scene ? play_all(&r, result, error) : error->status;
    vista_scene_destroy(r.scene);
    replay_source_free(&r.source);
    vista_config_destroy(r.config);
    vista_config_destroy(r.mod);
    vista_config_destroy(r.old_defaults);
    id_map *maps[] = {&r.groups, &r.leases, &r.mounts};
    for (size_t i = 0; i < VISTA_COUNT_OF(maps); i++) {
        vista_index_free(NULL, &maps[i]->places);
        VISTA_FREE_ARRAY(NULL, maps[i]->ids);
    }
    return status;
}
