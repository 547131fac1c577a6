#include "tools/inspect/history.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "src/base/hash.h"
#include "src/base/vector.h"
#include "store/platform/place.h"

/* What comes before the first update counts as part of it. */
static uint32_t now(const history *h)
{
    return h->frames.count ? (uint32_t)h->frames.count - 1 : 0;
}

static const char *keep(history *h, const char *text)
{
    const char *kept = text ? vista_names_keep(NULL, &h->names, text) : NULL;
    return kept ? kept : "";
}

static uint64_t key_of_box(const vista_box *box)
{
    return vista_hash_bytes(VISTA_FNV_START, box, sizeof *box);
}

/* Release 0.1 recorded passwords and folders, which must not reach a report. */
static const char *keep_public(history *h, const char *message)
{
    vista_error copy;
    const char *world = h->worlds.count ? h->worlds.items[h->worlds.count - 1].name : NULL;
    if (!message)
        return keep(h, NULL);
    snprintf(copy.message, sizeof copy.message, "%s", message);
    vista_hide_secrets(copy.message);
    vista_hide_folder(copy.message, world ? world : "");
    return keep(h, copy.message);
}

/* NULL if there is none. */
static past_world *world_at(const history *h, uint32_t slot)
{
    for (size_t i = h->worlds.count; i-- > 0;)
        if (h->worlds.items[i].mount.slot == slot)
            return h->worlds.items[i].unmounted == VISTA_NONE ? &h->worlds.items[i] : NULL;
    return NULL;
}

/* Its source's loads are forgotten. */
static void close_world(history *h, uint32_t slot)
{
    if (world_at(h, slot))
        world_at(h, slot)->unmounted = (uint32_t)h->frames.count;
    VISTA_EACH (past_node, node, h->nodes) {
        past_load *load = &h->loads.items[node->last_load];
        if (node->slot == slot && load->returned == VISTA_NONE && load->ended == VISTA_NONE &&
            !load->is_old) {
            load->ended = (uint32_t)h->frames.count;
            node->state = NODE_ABSENT;
        }
    }
}

static bool add_world(history *h, const trace_event *event)
{
    past_world world = {.mounted = (uint32_t)h->frames.count, .unmounted = VISTA_NONE};
    if (event->kind == VISTA_EVENT_MOUNT) {
        const vista_mount_event *mount = event->record;
        world.hash = mount->content_hash;
        world.bytes_per_reference = mount->bytes_per_reference;
        world.mount = (vista_mount){mount->slot, mount->generation};
        memcpy(world.offset, mount->offset, sizeof world.offset);
    } else {
        world.hash = *(const uint64_t *)event->record;
        if (event->item_bytes == sizeof(uint32_t))
            world.bytes_per_reference = *(const uint32_t *)event->items;
    }
    close_world(h, world.mount.slot);
    return VISTA_PUSH(NULL, h->worlds, world);
}

static void set_view(history *h, const vista_view_event *view)
{
    if (view->index >= VISTA_MAX_VIEWS)
        return;
    past_camera *camera = &h->cameras[view->index];
    *camera = (past_camera){.fov = view->fov, view->aspect};
    memcpy(camera->position, view->position, sizeof camera->position);
    memcpy(camera->forward, view->forward, sizeof camera->forward);
    h->views_set &= ~(1U << view->index);
    h->views_set |= (unsigned)(view->is_set && !view->shadow) << view->index;
}

static bool begin_frame(history *h, const vista_update_event *update)
{
    past_frame frame = {.limits = (uint32_t)h->limits.count - 1};
    if (h->frames.count) {
        past_frame *last = &h->frames.items[now(h)];
        const double time = update->clock - h->first_clock;
        frame.time = time >= last->time && time < 1e15 ? time : last->time;
        frame.first_happening = (uint32_t)h->happenings.count;
        last->seconds = frame.time - last->time;
    } else {
        h->first_clock = update->clock;
    }
    unsigned view = 0;
    while (view < VISTA_MAX_VIEWS && !(h->views_set >> view & 1))
        view++;
    frame.camera = h->cameras[view];
    return VISTA_PUSH(NULL, h->frames, frame);
}

static void weigh_models(history *h, past_frame *frame, const trace_event *event)
{
    const vista_batch_item *batches = event->items;
    const vista_batch_item *end = batches + event->item_bytes / sizeof *batches;
    for (const vista_batch_item *batch = batches; batch < end; batch++) {
        if (batch->model >= h->models.count)
            continue;
        past_model *model = &h->models.items[batch->model];
        model->triangles += (uint64_t)batch->instances * batch->triangles_each;
        model->instances += batch->instances;
        if (model->triangles > frame->heaviest_triangles) {
            frame->heaviest_model = model->name;
            frame->heaviest_triangles = model->triangles;
            frame->heaviest_instances = model->instances;
        }
    }
    for (const vista_batch_item *batch = batches; batch < end; batch++)
        if (batch->model < h->models.count)
            h->models.items[batch->model].triangles = h->models.items[batch->model].instances = 0;
}

static void end_frame(history *h, const trace_event *event)
{
    past_frame *frame = &h->frames.items[now(h)];
    frame->stats = *(const vista_frame_event *)event->record;
    frame->limits = (uint32_t)h->limits.count - 1;
    weigh_models(h, frame, event);
    /* A tile that stands in for finer ones is known as too coarse only once those have faded. */
    const bool is_limited = frame->stats.flags & VISTA_FRAME_LIMITED;
    const double since =
        frame->time - (is_limited ? history_limits(h, now(h))->fade_seconds + 0.1 : 0);
    for (size_t i = h->pops.count; i && history_time(h, h->pops.items[i - 1].frame) >= since; i--) {
        past_pop *pop = &h->pops.items[i - 1];
        const uint64_t key = key_of_box(&h->nodes.items[pop->node].is.box);
        VISTA_EACH (const coarse_spot, spot, h->spots)
            pop->is_coarse |= key_of_box(&spot->box) == key;
    }
}

static bool set_models(history *h, const trace_event *event)
{
    h->models.count = 0;
    for (size_t i = 0; i < event->text_count; i++)
        if (!VISTA_PUSH(NULL, h->models, (past_model){keep(h, event->texts[i])}))
            return false;
    return true;
}

static bool set_spots(history *h, const trace_event *event)
{
    const vista_box *boxes = event->items;
    vista_index since = {0};
    bool whole = true;
    VISTA_EACH (const coarse_spot, spot, h->spots)
        whole = whole && vista_index_put(NULL, &since, key_of_box(&spot->box), spot->since);
    h->spots.count = 0;
    for (size_t i = 0; whole && i < event->item_bytes / sizeof *boxes; i++) {
        const uint32_t was = vista_index_find(&since, key_of_box(&boxes[i]));
        whole = VISTA_PUSH(NULL, h->spots, (coarse_spot){boxes[i], VISTA_MIN(was, now(h))});
    }
    vista_index_free(NULL, &since);
    return whole;
}

static bool note(history *h, uint32_t node, vista_event_kind kind, uint32_t detail)
{
    return VISTA_PUSH(NULL, h->happenings,
                      (happening){now(h), node, h->nodes.items[node].last_load, (uint16_t)kind,
                                  (uint16_t)detail});
}

static const char *name_of_add_on(history *h, uint32_t slot)
{
    const past_world *world = world_at(h, slot);
    char name[VISTA_MAX_PLACE];
    vista_place_name(world && world->name ? world->name : "an add-on", name, sizeof name);
    return keep(h, name);
}

static bool add_request(history *h, const trace_event *event)
{
    const vista_request_event *request = event->record;
    const uint32_t load = (uint32_t)h->loads.count;
    uint32_t index = vista_index_find(&h->node_by_key, request->key);
    if (!VISTA_RESERVE(NULL, h->loads, h->loads.count + 1))
        return false;
    if (index == VISTA_NONE) {
        index = (uint32_t)h->nodes.count;
        const past_node node = {*request, keep(h, trace_text(event, 0)), .first_load = load,
                                .evicted = VISTA_NONE};
        if (!VISTA_PUSH(NULL, h->nodes, node) ||
            !vista_index_put(NULL, &h->node_by_key, request->key, index) ||
            !vista_index_put(NULL, &h->node_by_box, key_of_box(&request->box), index))
            return false;
    } else {
        h->loads.items[h->nodes.items[index].last_load].next = load;
    }
    past_node *node = &h->nodes.items[index];
    if (!strcmp(node->layer, "models") && request->source < h->models.count)
        node->model = h->models.items[request->source].name;
    node->slot = event->item_bytes ? *(const uint8_t *)event->items : 0;
    node->add_on =
        node->slot && node->slot < VISTA_MAX_MOUNTS ? name_of_add_on(h, node->slot) : NULL;
    node->state = NODE_LOADING;
    node->last_load = load;
    h->loads.items[h->loads.count++] = (past_load){index,
                                                   VISTA_NONE,
                                                   now(h),
                                                   VISTA_NONE,
                                                   VISTA_NONE,
                                                   VISTA_NONE,
                                                   VISTA_NONE,
                                                   VISTA_LOAD_FINISHED,
                                                   node->evicted,
                                                   node->evicted_by,
                                                   .is_old = request->is_old};
    return note(h, index, VISTA_EVENT_REQUEST, request->cause);
}

/* A spot is a tile's box: this tile's own, or one above it in the same layer. */
static bool mends(const history *h, const past_node *node, const vista_box *spot)
{
    const vista_box *box = &node->is.box;
    for (int axis = 0; axis < 3; axis++) {
        const double middle = (box->min[axis] + box->max[axis]) / 2;
        if (!(middle >= spot->min[axis] && middle <= spot->max[axis]))
            return false;
    }
    const uint32_t above = vista_index_find(&h->node_by_box, key_of_box(spot));
    return key_of_box(spot) == key_of_box(box) ||
           (above != VISTA_NONE && h->nodes.items[above].layer == node->layer &&
            h->nodes.items[above].is.tile[0] >= node->is.tile[0]);
}

static bool add_pop(history *h, uint32_t node, bool in_view)
{
    past_pop pop = {now(h), node, {.since = VISTA_NONE}, in_view};
    VISTA_EACH (const coarse_spot, spot, h->spots)
        if (spot->since < pop.awaited.since && mends(h, &h->nodes.items[node], &spot->box))
            pop.awaited = *spot;
    return VISTA_PUSH(NULL, h->pops, pop);
}

static void evict(history *h, past_node *node, past_load *load, uint32_t cause)
{
    node->state = NODE_ABSENT;
    load->ended = now(h);
    if (load->delivered == VISTA_NONE)
        return;
    node->evicted = now(h);
    node->evicted_by = cause;
    if (h->frames.count)
        h->frames.items[now(h)].evictions += node->is.kind != VISTA_TRACED_PAGE;
}

static bool add_node_event(history *h, const trace_event *event)
{
    const vista_node_event *about = event->record;
    const uint32_t index = vista_index_find(&h->node_by_key, about->key);
    if (index == VISTA_NONE)
        return true;
    past_node *node = &h->nodes.items[index];
    past_load *load = &h->loads.items[node->last_load];
    switch (event->kind) {
    case VISTA_EVENT_CONFIRM: load->confirmed = now(h); return true;
    case VISTA_EVENT_RETURN:
        load->returned = now(h);
        load->outcome = VISTA_MIN(about->detail, VISTA_LOAD_UNTOUCHED);
        node->state = load->outcome == VISTA_LOAD_FINISHED ? NODE_LOADING : NODE_ABSENT;
        return true;
    case VISTA_EVENT_FAIL:
        load->outcome = load->outcome == VISTA_LOAD_FINISHED ? load->outcome : VISTA_LOAD_FAILED;
        load->failure = keep_public(h, trace_text(event, 0));
        load->given_up = about->detail;
        node->state = NODE_FAILED;
        break;
    case VISTA_EVENT_DELIVER:
        load->delivered = now(h);
        node->state = NODE_HELD;
        if (h->frames.count)
            h->frames.items[now(h)].loads += node->is.kind != VISTA_TRACED_PAGE;
        break;
    case VISTA_EVENT_EVICT: evict(h, node, load, about->detail); break;
    case VISTA_EVENT_SHOW:
        node->state = NODE_SHOWN;
        return add_pop(h, index, about->detail) && note(h, index, event->kind, about->detail);
    case VISTA_EVENT_CONCEAL:
        if (node->state != NODE_SHOWN)
            return true;
        node->state = NODE_HELD;
        break;
    default: break;
    }
    return note(h, index, event->kind, about->detail);
}

static bool add(history *h, const trace_event *event)
{
    switch (event->kind) {
    case VISTA_EVENT_WORLD:
    case VISTA_EVENT_MOUNT: return add_world(h, event);
    case VISTA_EVENT_UNMOUNT:
        close_world(h, ((const vista_mount *)event->record)->slot);
        return true;
    case VISTA_EVENT_WORLD_NAME:
        if (h->worlds.count && trace_text(event, 0))
            h->worlds.items[h->worlds.count - 1].name = keep(h, trace_text(event, 0));
        if (h->worlds.count && trace_text(event, 1))
            h->worlds.items[h->worlds.count - 1].trail = keep(h, trace_text(event, 1));
        return true;
    case VISTA_EVENT_VIEW: set_view(h, event->record); return true;
    case VISTA_EVENT_CONTROLS:
        memcpy(h->cameras[VISTA_MAX_VIEWS].position,
               ((const vista_controls_event *)event->record)->position, 3 * sizeof(double));
        return true;
    case VISTA_EVENT_FRAME_TIME:
        if (h->frames.count)
            h->frames.items[now(h)].reported_ms = *(const double *)event->record;
        return true;
    case VISTA_EVENT_UPDATE: return begin_frame(h, event->record);
    case VISTA_EVENT_LIMITS:
        return VISTA_PUSH(NULL, h->limits, *(const vista_limits_event *)event->record);
    case VISTA_EVENT_MODELS: return set_models(h, event);
    case VISTA_EVENT_REQUEST: return add_request(h, event);
    case VISTA_EVENT_COARSE: return set_spots(h, event);
    case VISTA_EVENT_FRAME:
        if (h->frames.count)
            end_frame(h, event);
        return true;
    case VISTA_EVENT_CONFIRM:
    case VISTA_EVENT_CANCEL:
    case VISTA_EVENT_RETURN:
    case VISTA_EVENT_FAIL:
    case VISTA_EVENT_DELIVER:
    case VISTA_EVENT_EVICT:
    case VISTA_EVENT_SHOW:
    case VISTA_EVENT_CONCEAL: return add_node_event(h, event);
    default: return true;
    }
}

vista_status history_add(void *past, const trace_event *event, vista_error *error)
{
    history *h = past;
    if (event->kind == VISTA_EVENT_START)
        h->start = *(const vista_start_event *)event->record;
    if (!h->start.version)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "the trace is damaged: it has no start");
    return add(h, event) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

vista_status history_read(history *past, const char *path, vista_error *error)
{
    *past = (history){{path}};
    VISTA_TRY(trace_read(&past->reader, history_add, past, error));
    if (!past->frames.count)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: the trace holds no update", path);
    return VISTA_OK;
}

void history_free(history *past)
{
    VISTA_FREE_ARRAY(NULL, past->worlds);
    VISTA_FREE_ARRAY(NULL, past->limits);
    VISTA_FREE_ARRAY(NULL, past->frames);
    VISTA_FREE_ARRAY(NULL, past->nodes);
    VISTA_FREE_ARRAY(NULL, past->loads);
    VISTA_FREE_ARRAY(NULL, past->happenings);
    VISTA_FREE_ARRAY(NULL, past->pops);
    VISTA_FREE_ARRAY(NULL, past->spots);
    VISTA_FREE_ARRAY(NULL, past->models);
    vista_index_free(NULL, &past->node_by_key);
    vista_index_free(NULL, &past->node_by_box);
    vista_names_free(NULL, &past->names);
}

history_totals history_sum(const history *past)
{
    history_totals sum = {0};
    VISTA_EACH (const past_frame, frame, past->frames) {
        sum.seconds = frame->time;
        sum.coarse_seconds += frame->stats.flags & VISTA_FRAME_COARSE ? frame->seconds : 0;
        sum.limited_seconds += frame->stats.flags & VISTA_FRAME_LIMITED ? frame->seconds : 0;
        sum.loads += frame->loads;
        sum.evictions += frame->evictions;
        sum.peak_bytes = VISTA_MAX(sum.peak_bytes, frame->stats.bytes);
        sum.peak_wanted_bytes = VISTA_MAX(sum.peak_wanted_bytes, frame->stats.wanted_bytes);
    }
    VISTA_EACH (const past_load, load, past->loads) {
        sum.failed_loads += load->failure != NULL;
        sum.reloads += load->evicted != VISTA_NONE && load->delivered != VISTA_NONE &&
                       past->nodes.items[load->node].is.kind != VISTA_TRACED_PAGE;
    }
    return sum;
}
