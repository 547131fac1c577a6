#include "tests/scene/rig.h"

#include "src/base/hash.h"
#include "src/scene/scene.h"
#include "src/trace/digest.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define GROW(array, wanted)                                                                        \
    do {                                                                                           \
        require(VISTA_RESERVE(NULL, array, (size_t)(wanted)));                                     \
        for (; (array).count < (wanted); (array).count++)                                          \
            memset(&(array).items[(array).count], 0, sizeof *(array).items);                       \
    } while (0)

const char *world_of(const synth_spec *s)
{
    const char *path = scratch_path(text_of(
        "%d-%g-%g-%d-%d%d%d-%d-%u-%u-%u-%g-%d%d%d-%g-%d-%llx.vista", s->depth, s->bucket, s->shift,
        s->cells, s->no_terrain, s->flat, s->imagery, s->empty_level, s->trees, s->houses, s->rocks,
        s->size_spread, s->proxies, s->textured, s->mirrored, s->data_range, s->edit,
        (unsigned long long)vista_hash_string(s->config ? s->config : "")));
    FILE *made = fopen(path, "rb");
    if (made)
        fclose(made);
    else
        assert_ok(synth_write(path, s, &test_error));
    return path;
}

static void *allocate(void *user, size_t bytes)
{
    rig *r = user;
    bool is_loading = r->source.working;
    for (int i = 0; i < RIG_ADD_ONS; i++)
        is_loading |= r->add_ons[i].working;
    r->allocations += !is_loading;
    if (r->allocations_left && --r->allocations_left == 0)
        return NULL;
    r->blocks++;
    return malloc(bytes ? bytes : 1);
}

static void release(void *user, void *block)
{
    ((rig *)user)->blocks -= block != NULL;
    free(block);
}

static void read_key(void *user, const char *const *path, uint32_t depth, const vista_value *value)
{
    rig *r = user;
    if (depth == 2 && !strcmp(path[0], "ranges"))
        r->range += value->number;
    if (depth == 2 && !strcmp(path[1], "maxBytes"))
        r->cap = value->number;
}

static void read_config(rig *r)
{
    r->range = 0;
    vista_scene_visit_config(r->scene, read_key, r);
}

void rig_open(rig *r, const char *path, const char *settings)
{
    vista_config *config = vista_config_create(NULL);
    /* Most tests look for things in the draw list, wherever the hills are. */
    assert_ok(
        vista_config_set(config, "visibility.occlusion", VISTA_BOOL(r->occludes), &test_error));
    for (const char *word = settings; word && *word; word += strspn(word, " ")) {
        const int length = (int)strcspn(word, " ");
        assert_ok(vista_config_read_setting(config, text_of("%.*s", length, word), &test_error));
        word += length;
    }
    const vista_allocator allocator = {sizeof allocator, r, allocate, release};
    const vista_scene_options options = {
        sizeof options,     &allocator, config, .simd = r->simd, .confirm_uploads = r->confirms,
        .synchronous = true};
    r->scene = vista_scene_create(&options, &test_error);
    vista_config_destroy(config);
    require(r->scene);
    rig_reload(r, path);
    r->step = r->step > 0 ? r->step : 1.0 / 30;
    r->stats.size = sizeof r->stats;
    r->view = (vista_view){sizeof r->view, .forward = {0, 0, -1}, .up = {0, 1, 0}, .fov = 60,
                           .aspect = 2};
    const vista_box *bounds = &vista_scene_world(r->scene)->bounds;
    rig_move(r, (bounds->min[0] + bounds->max[0]) / 2, 70, (bounds->min[2] + bounds->max[2]) / 2);
    read_config(r);
}

void rig_reload(rig *r, const char *path)
{
    assert_ok(mock_attach(&r->source, r->scene, path));
    r->path = path;
}

vista_mount rig_mount(rig *r, int add_on, const char *path, vista_mount_def def)
{
    mock *source = &r->add_ons[add_on];
    def.size = sizeof def;
    def.replaces = source->def.replaces;
    source->def = def;
    assert_ok(mock_attach(source, r->scene, path));
    r->add_on_paths[add_on] = path;
    return source->def.replaces;
}

void rig_unmount(rig *r, int add_on)
{
    assert_ok(vista_scene_unmount(r->scene, r->add_ons[add_on].def.replaces, &test_error));
    r->add_ons[add_on].def.replaces = (vista_mount){0};
    r->add_on_paths[add_on] = NULL;
}

void rig_close(rig *r)
{
    vista_scene_destroy(r->scene);
    assert_int_equal(r->blocks, 0);
    mock_free(&r->source);
    for (int i = 0; i < RIG_ADD_ONS; i++) {
        mock_free(&r->add_ons[i]);
        holes_close(r->add_on_holes[i]);
    }
    holes_close(r->holes);
    VISTA_FREE_ARRAY(NULL, r->nodes);
    VISTA_FREE_ARRAY(NULL, r->slots);
    VISTA_FREE_ARRAY(NULL, r->records);
    VISTA_FREE_ARRAY(NULL, r->slot_weights);
    VISTA_FREE_ARRAY(NULL, r->batches);
    *r = (rig){0};
}

void rig_set(rig *r, const char *key, double value)
{
    assert_ok(vista_scene_set(r->scene, key, VISTA_NUMBER(value), &test_error));
    read_config(r);
    r->over_cap = (double)r->stats.bytes > r->cap;
}

void rig_move(rig *r, double x, double y, double z)
{
    vista_vec3_store(r->view.position, (vista_vec3){x, y, z});
}

void rig_turn(rig *r, double yaw)
{
    vista_vec3_narrow(r->view.forward,
                      (vista_vec3){sin(yaw * VISTA_RADIANS), 0, -cos(yaw * VISTA_RADIANS)});
}

void rig_confirm(rig *r, vista_node *node)
{
    vista_node_confirm(r->scene, node);
    r->nodes.items[node->index].confirmed = true;
}

static void take_in_frame(rig *r, const vista_frame *frame)
{
    for (uint32_t i = 0; i < frame->loaded_count; i++) {
        vista_node *node = frame->loaded[i];
        GROW(r->nodes, node->index + 1);
        require(!r->nodes.items[node->index].node && !node->user && node->requested_by);
        r->nodes.items[node->index] = (rig_node){node, !r->confirms};
        node->user = r;
    }
    for (uint32_t i = 0; i < frame->unloaded_count; i++) {
        const vista_node *node = frame->unloaded[i];
        require(node->index < r->nodes.count && r->nodes.items[node->index].node == node);
        require(node->dropped_because >= VISTA_CAUSE_BYTE_CAP &&
                r->nodes.items[node->index].confirmed);
        r->nodes.items[node->index] = (rig_node){0};
        r->drops[node->dropped_because]++;
    }
    GROW(r->slots, frame->slot_capacity);
    for (uint32_t i = 0; i < frame->slot_range_count; i++) {
        const vista_slot_range *range = frame->slot_ranges[i];
        require(range->first + range->count <= frame->slot_capacity);
        memcpy(r->slots.items + range->first, range->slots, range->count * sizeof(vista_slot));
    }
    r->failures += frame->failure_count;
}

static void check_drawable(const rig *r, const vista_node *node)
{
    require(node && node->index < r->nodes.count);
    require(r->nodes.items[node->index].node == node && r->nodes.items[node->index].confirmed);
    for (uint32_t i = 0; node->mesh && i < node->mesh->part_count; i++) {
        const uint32_t material = node->mesh->parts[i].material;
        const uint32_t texture =
            material == VISTA_NONE
                ? VISTA_NONE
                : vista_scene_world(r->scene)->materials[material]->maps[0].texture;
        if (texture != VISTA_NONE && !r->failures)
            check_drawable(r, vista_scene_texture(r->scene, texture));
    }
}

static void check_list(const rig *r, const vista_draw_list *list)
{
    for (uint32_t i = 0; i < list->tile_count; i++) {
        check_drawable(r, list->tiles[i]->node);
        for (uint32_t raster = 0; raster < list->tiles[i]->raster_count; raster++)
            check_drawable(r, list->tiles[i]->rasters[raster]);
    }
    for (uint32_t i = 0; i < list->batch_count; i++)
        check_drawable(r, list->batches[i]->node);
}

static void take_in_records(rig *r)
{
    const vista_cluster_frame *frame = vista_scene_cluster_frame(r->scene);
    GROW(r->records, frame->capacity);
    for (uint32_t i = 0; i < frame->change_count; i++) {
        const vista_cluster_change *change = frame->changes[i];
        require(change->first + change->count <= frame->capacity);
        memcpy(r->records.items + change->first, change->records,
               change->count * sizeof *change->records);
    }
}

/* A stale record would name slots that now hold instances of another place. */
static void check_record(const rig *r, const vista_cluster_record *record)
{
    require(record->count && record->first_slot + record->count <= r->slots.count);
    const vista_slot *slot = &r->slots.items[record->first_slot];
    for (int axis = 0; axis < 3; axis++)
        require(fabsf((float)((slot->cell[axis] - record->cell[axis]) * VISTA_CELL_SIZE) +
                      slot->offset[axis] - record->offset[axis]) <= record->radius);
}

static void check_clusters(rig *r, const vista_cluster_list *list)
{
    r->hash = vista_digest_clusters(r->hash, list);
    for (uint32_t i = 0; i < list->batch_count; i++)
        check_drawable(r, list->batches[i]->node);
    for (uint32_t i = 0, before = 0; i < list->view->range_count; before = list->ranges[i++].end)
        for (uint32_t at = 0; at < list->ranges[i].end - before; at++)
            check_record(r, &r->records.items[list->ranges[i].first + at]);
}

static void check_batches(rig *r)
{
    r->slot_weights.count = 0;
    GROW(r->slot_weights, r->slots.count);
    for (uint32_t i = 0; i < r->list->batch_count; i++) {
        const vista_batch *batch = r->list->batches[i];
        uint64_t hash =
            vista_hash_bytes(batch->node->hash, batch->slots, batch->count * sizeof(uint32_t));
        hash = vista_hash_bytes(hash, batch->weights,
                                batch->weights ? batch->count * sizeof(float) : 0);
        GROW(r->batches, batch->key + 1);
        require(batch->changed || r->batches.items[batch->key] == hash);
        r->batches.items[batch->key] = hash;
        for (uint32_t at = 0; at < batch->count; at++) {
            require(batch->slots[at] < r->slots.count);
            float *sum = &r->slot_weights.items[batch->slots[at]];
            *sum += batch->weights ? fabsf(batch->weights[at]) : 1;
            require(*sum <= 1.001f);
        }
    }
}

/* `path` is NULL if there is no such world. */
static void follow_ground(const rig *r, hole_finder **holes, const char *path, vista_mount mount)
{
    holes_close(*holes);
    *holes = path ? holes_open(path, NULL, &test_error) : NULL;
    require(*holes || !path);
    if (path)
        holes_follow(*holes, r->scene, mount);
}

static void check_ground(rig *r)
{
    vista_mount mounts[VISTA_MAX_MOUNTS];
    if (!r->holes || r->frame->world_changed) {
        vista_scene_mounts(r->scene, mounts);
        follow_ground(r, &r->holes, r->path, mounts[0]);
    }
    r->cover = holes_count(r->holes, &r->view, r->range, r->list);
    for (int i = 0; i < RIG_ADD_ONS; i++) {
        if (r->frame->world_changed)
            follow_ground(r, &r->add_on_holes[i], r->add_on_paths[i], r->add_ons[i].def.replaces);
        if (!r->add_on_holes[i])
            continue;
        const ground_cover cover = holes_count(r->add_on_holes[i], &r->view, r->range, r->list);
        r->cover.holes += cover.holes;
        r->cover.faint += cover.faint;
        r->cover.doubled += cover.doubled;
    }
    assert_int_equal(r->cover.doubled, 0);
    if (r->was_whole && !r->expects_holes && r->cover.holes)
        fail_msg("%u holes at %g s", r->cover.holes, r->time);
    r->was_whole |= vista_view_progress(r->scene, 0) == 1;
}

void rig_step(rig *r)
{
    r->source.tick++;
    for (int i = 0; i < RIG_ADD_ONS; i++)
        r->add_ons[i].tick = r->source.tick;
    r->source.time = r->time += r->step;
    assert_ok(vista_view_set(r->scene, 0, r->no_view ? NULL : &r->view, &test_error));
    r->frame = vista_scene_update(r->scene, r->time);
    r->list = vista_scene_draws(r->scene, 0);
    const char *broken = vista_scene_validate(r->scene);
    if (broken)
        fail_msg("%s, at %g s", broken, r->time);
    take_in_frame(r, r->frame);
    take_in_records(r);
    vista_paging_read_stats(r->scene, &r->stats);
    r->over_cap &= (double)r->stats.bytes > r->cap;
    require(r->over_cap || (double)r->stats.bytes <= r->cap);
    r->hash = vista_digest_draws(vista_digest_frame(r->hash, r->frame), r->list);
    for (uint32_t view = 0; view < VISTA_MAX_VIEWS; view++) {
        check_list(r, vista_scene_draws(r->scene, view));
        if (vista_scene_clusters(r->scene, view))
            check_clusters(r, vista_scene_clusters(r->scene, view));
    }
    check_batches(r);
    if (!r->no_view && r->view.ortho_height == 0)
        check_ground(r);
}

void rig_run(rig *r, int updates)
{
    while (updates-- > 0)
        rig_step(r);
}

void rig_settle(rig *r)
{
    const int quiet_updates = (int)(1 / r->step) + 3;
    for (int update = 0, quiet = 0; quiet < quiet_updates; update++) {
        require(update < 5000);
        rig_step(r);
        const bool waits = !r->no_view && vista_view_progress(r->scene, 0) < 1;
        const bool busy = r->stats.in_flight || r->stats.queued || r->frame->loaded_count ||
                          r->stats.retrying > r->stats.given_up || (waits && !r->stats.given_up);
        quiet = busy ? 0 : quiet + 1;
    }
}
