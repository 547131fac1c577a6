/* The hitches and pops around one moment, each with its cause. */
#include <math.h>
#include <stdlib.h>
#include <vistalod/paging.h>

#include "src/base/vector.h"
#include "tools/inspect/chart.h"
#include "tools/inspect/findings.h"

enum { USUAL_FRAMES = 120 };               /* either side of a frame, to say what is usual there */
static const double HITCH_MS = 4;          /* above the usual, which it must also double */
static const double BURST_BYTES = 1 << 18; /* fewer are not worth blaming for a hitch */
static const double BLINK_SECONDS = 0.05;  /* a shorter wait is not seen */

typedef struct answer {
    double score, time;
    const char *kind, *cause;
    uint32_t node;
    phrase key, text;
} answer;

typedef struct inquiry {
    const history *past;
    const question *asked;
    uint32_t first, last; /* the frames in the window */
    VISTA_ARRAY(answer) best;
} inquiry;

static void offer(inquiry *q, const answer *found)
{
    if (!VISTA_PUSH(NULL, q->best, *found))
        return;
    size_t at = q->best.count - 1;
    for (; at && q->best.items[at - 1].score < found->score; at--)
        q->best.items[at] = q->best.items[at - 1];
    q->best.items[at] = *found;
    q->best.count = VISTA_MIN(q->best.count, q->asked->limit);
}

static void blame(answer *a, const char *cause, phrase key, phrase reason)
{
    a->cause = cause;
    a->key = key;
    a->text = say("%s %s", a->text.text, reason.text);
}

static double nearness_in_time(const inquiry *q, double time)
{
    return 1 / (1 + 2 * fabs(time - q->asked->at));
}

/* ---- Hitches -------------------------------------------------------------------------------- */

static double frame_ms(const past_frame *frame)
{
    return frame->reported_ms > 0 ? frame->reported_ms
                                  : fmax(frame->seconds * 1000, frame->stats.update_ms);
}

static double frame_triangles(const past_frame *frame)
{
    return (double)frame->stats.triangles;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The lower third's top, so that a long bad stretch does not pass for usual. */
static double usual(const history *h, uint32_t frame, double (*measure)(const past_frame *))
{
    double values[2 * USUAL_FRAMES + 1];
    size_t count = 0;
    for (size_t i = frame > USUAL_FRAMES ? frame - USUAL_FRAMES : 0;
         i <= frame + USUAL_FRAMES && i < h->frames.count; i++)
        values[count++] = measure(&h->frames.items[i]);
    qsort(values, count, sizeof *values, compare_doubles);
    return count ? values[count / 3] : 0;
}

static void explain_hitch(const history *h, uint32_t index, double excess_ms, answer *a)
{
    const past_frame *f = &h->frames.items[index];
    const double triangles = frame_triangles(f), usually = usual(h, index, frame_triangles);
    if (f->heaviest_model && triangles > 1.5 * usually &&
        (double)f->heaviest_triangles > (triangles - usually) / 2)
        blame(a, "heavyModel", say("passports.%s.rule.scale", f->heaviest_model),
              say("The model \"%.200s\" drew %.0f of its %.0f triangles, in %.0f instances, where "
                  "%.0f are usual. Lower passports.%.200s.rule.scale, or give it coarser levels.",
                  f->heaviest_model, (double)f->heaviest_triangles, triangles,
                  (double)f->heaviest_instances, usually, f->heaviest_model));
    else if ((double)f->stats.delivered_bytes > BURST_BYTES)
        blame(a, "delivery", say("paging.deliverBytes"),
              say("It was handed %u nodes to upload, %s in all. Lower paging.deliverBytes (%s) to "
                  "spread them over more frames.",
                  (unsigned)f->loads, say_bytes((double)f->stats.delivered_bytes).text,
                  say_bytes(history_limits(h, index)->deliver_bytes).text));
    else if (f->stats.update_ms > excess_ms / 2)
        blame(a, "update", say("interval"),
              say("The scene's own update took %.1f ms. Raise interval to decide less often, or "
                  "shorten the ranges.",
                  f->stats.update_ms));
    else
        blame(a, "elsewhere", say("%s", ""),
              say("The scene drew and delivered nothing unusual, and its update took %.1f ms: the "
                  "time went elsewhere.",
                  f->stats.update_ms));
}

/* A run of slow frames is one hitch, told by its slowest. */
static void find_hitches(inquiry *q)
{
    const history *h = q->past;
    const past_frame *frames = h->frames.items;
    for (uint32_t i = q->first; i <= q->last; i++) {
        const double usually = usual(h, i, frame_ms), bar = fmax(2 * usually, usually + HITCH_MS);
        if (!(frame_ms(&frames[i]) > bar))
            continue;
        uint32_t worst = i;
        for (; i < q->last && frame_ms(&frames[i + 1]) > bar; i++)
            worst = frame_ms(&frames[i + 1]) > frame_ms(&frames[worst]) ? i + 1 : worst;
        const double ms = frame_ms(&frames[worst]), time = frames[worst].time;
        answer a = {(ms - usually) / 10 * nearness_in_time(q, time), time, "hitch",
                    .node = VISTA_NONE,
                    .text = say("A frame took %.0f ms, where %.0f is usual.", ms, usually)};
        explain_hitch(h, worst, ms - usually, &a);
        offer(q, &a);
    }
}

/* ---- Pops ----------------------------------------------------------------------------------- */

static bool touches(const vista_box *a, const vista_box *b)
{
    return a->min[0] < b->max[0] && b->min[0] < a->max[0] && a->min[2] < b->max[2] &&
           b->min[2] < a->max[2];
}

/* The last to arrive of what the spot was waiting for: a tile of its layer, or else a model. */
static const past_load *last_awaited(const history *h, const past_pop *pop)
{
    const past_node *shown = &h->nodes.items[pop->node];
    const past_load *model = NULL;
    const size_t first = h->frames.items[pop->awaited.since].first_happening;
    size_t at = pop->frame + 1 < h->frames.count ? h->frames.items[pop->frame + 1].first_happening
                                                 : h->happenings.count;
    while (at-- > first) {
        const happening *event = &h->happenings.items[at];
        const past_node *node = &h->nodes.items[event->node];
        if (event->kind != VISTA_EVENT_DELIVER)
            continue;
        if (node->layer == shown->layer && node->slot == shown->slot &&
            touches(&node->is.box, &pop->awaited.box))
            return &h->loads.items[event->load];
        if (!model && node->model && shown->is.kind == VISTA_NODE_INSTANCES)
            model = &h->loads.items[event->load];
    }
    return model;
}

static const past_load *failure_since(const history *h, const past_load *load, uint32_t since)
{
    for (const past_load *each = &h->loads.items[h->nodes.items[load->node].first_load];
         each != load; each = &h->loads.items[each->next])
        if (each->failure && each->returned >= since)
            return each;
    return NULL;
}

static uint32_t last_flagged(const history *h, uint32_t from, uint32_t to, uint32_t flag)
{
    for (uint32_t frame = to + 1; frame-- > from;)
        if (h->frames.items[frame].stats.flags & flag)
            return frame;
    return VISTA_NONE;
}

static void blame_cap(const history *h, uint32_t frame, answer *a)
{
    blame(a, "cap", say("paging.maxBytes"),
          say("There was no room for all that was wanted: at least %s, where paging.maxBytes "
              "allows %s. Raise it.",
              say_bytes((double)h->frames.items[frame].stats.wanted_bytes).text,
              say_bytes(history_limits(h, frame)->max_bytes).text));
}

/* Blames the longest of a load's three waits. */
static void blame_load(const history *h, const past_load *load, uint32_t since, answer *a)
{
    const vista_limits_event *limits = history_limits(h, load->requested);
    const phrase name = say_node(&h->nodes.items[load->node]);
    const double queued = history_time(h, load->requested) - history_time(h, since),
                 flying = history_time(h, load->returned) - history_time(h, load->requested),
                 waiting = history_time(h, load->delivered) - history_time(h, load->returned);
    if (queued > flying && queued > waiting &&
        h->frames.items[since].stats.in_flight >= limits->max_in_flight / 2)
        blame(a, "queue", say("paging.maxInFlight"),
              say("It needed %s, which waited %s for its turn to load. Raise paging.maxInFlight "
                  "(%.0f).",
                  name.text, say_seconds(queued).text, limits->max_in_flight));
    else if (waiting > flying && waiting > queued)
        blame(a, "delivery", say("paging.deliverBytes"),
              say("It needed %s, which had loaded but waited %s to be handed over. Raise "
                  "paging.deliverBytes (%s).",
                  name.text, say_seconds(waiting).text, say_bytes(limits->deliver_bytes).text));
    else
        blame(a, "lateLoad", say("paging.prefetchSeconds"),
              say("It needed %s, which took %s to load. Raise paging.prefetchSeconds (%g) to ask "
                  "sooner.",
                  name.text, say_seconds(flying).text, limits->prefetch_seconds));
}

static void explain_wait(const history *h, const past_pop *pop, const past_load *load, answer *a)
{
    const uint32_t since = pop->awaited.since;
    const past_load *failed = failure_since(h, load, since);
    const uint32_t limited =
        last_flagged(h, since, VISTA_MAX(load->requested, since), VISTA_FRAME_LIMITED);
    const phrase name = say_node(&h->nodes.items[load->node]);
    if (failed)
        blame(a, "failure", say("%s", ""),
              say("A load of %s failed, and had to be tried again: %.500s", name.text,
                  failed->failure));
    else if (limited != VISTA_NONE)
        blame_cap(h, limited, a);
    else if (load->evicted != VISTA_NONE && key_of_cause(load->evicted_by))
        blame(a, "cap", say("%s", key_of_cause(load->evicted_by)),
              say("It needed %s, which had been in memory until %s, when %s. Raise %s.", name.text,
                  say_time(history_time(h, load->evicted)).text, vista_cause_text(load->evicted_by),
                  key_of_cause(load->evicted_by)));
    else
        blame_load(h, load, since, a);
    if (h->frames.items[since].stats.flags & VISTA_FRAME_JUMPED)
        a->text = say("%s The viewer had just jumped there; a lease taken before would have "
                      "loaded it.",
                      a->text.text);
}

/* `load` is the last that it waited for, or NULL. */
static void explain_lateness(const history *h, const past_pop *pop, const past_load *load,
                             answer *a)
{
    const double since = history_time(h, pop->awaited.since), shown = history_time(h, pop->frame);
    const uint32_t limited = last_flagged(h, pop->awaited.since, pop->frame, VISTA_FRAME_LIMITED);
    if (load && history_time(h, load->delivered) >= (since + shown) / 2)
        explain_wait(h, pop, load, a);
    else if (limited != VISTA_NONE)
        blame_cap(h, limited, a);
    else if (load && h->start.confirms_uploads &&
             history_time(h, load->confirmed) >= (since + shown) / 2)
        blame(a, "upload", say("%s", ""),
              say("It had arrived, and waited for the host to confirm its upload."));
    else
        blame(a, "fade", say("paging.fadeSeconds"),
              say("It was in memory, and waited for the fade of the level above it to end. Lower "
                  "paging.fadeSeconds (%g).",
                  history_limits(h, pop->frame)->fade_seconds));
}

/* "objects", or one of its nearer bands. */
static bool is_of_objects(const char *layer)
{
    return !strcmp(layer, "objects") || !strncmp(layer, "objects.", strlen("objects."));
}

static void blame_threshold(const history *h, const past_pop *pop, double distance, answer *a)
{
    const vista_limits_event *limits = history_limits(h, pop->frame);
    const phrase fade = limits->fade_seconds > 0
                            ? say("It faded in over %s", say_seconds(limits->fade_seconds).text)
                            : say("It switched at once, as paging.fadeSeconds is 0");
    const past_node *node = &h->nodes.items[pop->node];
    if (is_of_objects(node->layer) && fabs(distance / limits->detailed_range - 1) < 0.15)
        blame(a, "threshold", say("ranges.detailed"),
              say("At %.0f m it crossed ranges.detailed (%.0f m), where objects and their proxies "
                  "change places. %s. Lengthen that range.",
                  distance, limits->detailed_range, fade.text));
    else if (fabs(distance / limits->bare_range - 1) < 0.05)
        blame(a, "threshold", say("ranges.bareDelta"),
              say("At %.0f m it came within the bare range. %s. Lengthen ranges.bareDelta.",
                  distance, fade.text));
    else if (node->is.kind == VISTA_NODE_INSTANCES)
        blame(a, "threshold", say("minScreenSize"),
              say("At %.0f m its instances came within their range, or grew past minScreenSize. "
                  "%s. Lower minScreenSize in their rule, or lengthen the ranges.",
                  distance, fade.text));
    else
        blame(a, "threshold", say("pixelError"),
              say("At %.0f m a threshold chose this level: pixelError allows %g pixels. %s. Lower "
                  "pixelError in the profile to make the step smaller.",
                  distance, limits->pixel_error, fade.text));
}

/* 0 if the question is about somewhere else. */
static double nearness_in_space(const inquiry *q, const past_node *node)
{
    const question *asked = q->asked;
    const vista_request_event *is = &node->is;
    if (asked->tile)
        return is->is_tile &&
               tile_name_matches(asked->tile, node->layer, is->tile[0], is->tile[1], is->tile[2]);
    if (!asked->near)
        return 1;
    const vista_grid_kind grid = history_grid(q->past);
    const chart_area area =
        chart_tile(grid, (vista_tile_key){is->tile[0], is->tile[1], is->tile[2]}, &is->box);
    const double *a = area.sides, side = fmax(a[2] - a[0], a[3] - a[1]);
    const double away = vista_box_distance(&(vista_box){{a[0], 0, a[1]}, {a[2], 0, a[3]}},
                                           !vista_grid_of(grid)->has_map_axes
                                               ? chart_place(asked->near[0], asked->near[1])
                                               : (vista_vec3){asked->near[0], 0, asked->near[1]});
    return is->is_tile && away <= side / 2 ? 1 / (1 + 20 * away / fmax(side, 1)) : 0;
}

static void consider_pop(inquiry *q, const past_pop *pop)
{
    const history *h = q->past;
    const past_node *node = &h->nodes.items[pop->node];
    const past_frame *frame = &h->frames.items[pop->frame];
    const double weight = nearness_in_space(q, node) * nearness_in_time(q, frame->time);
    if (weight == 0 || (!pop->in_view && !q->asked->tile && !q->asked->near))
        return;
    const vista_box *box = &node->is.box;
    const double distance = vista_box_distance(box, vista_vec3_load(frame->camera.position));
    const double side = box->max[0] - box->min[0], size = side / fmax(side + distance, 1e-9);
    const past_load *load = pop->awaited.since == VISTA_NONE ? NULL : last_awaited(h, pop);
    const double late = frame->time - history_time(h, VISTA_MIN(pop->awaited.since, pop->frame));
    const bool is_late = late >= BLINK_SECONDS,
               fell = pop->is_coarse && frame->stats.flags & VISTA_FRAME_LIMITED;
    const phrase name = say_node(node);
    answer a = {weight * size *
                    (is_late ? 1 + fmin(late, 4)
                     : fell  ? 1
                             : 0.1),
                frame->time, "pop", .node = pop->node};
    if (is_late) {
        a.text = say("%s appeared %s late.", name.text, say_seconds(late).text);
        explain_lateness(h, pop, load, &a);
    } else if (fell) {
        a.text = say("%s took the place of finer tiles.", name.text);
        blame_cap(h, pop->frame, &a);
    } else {
        a.text = say("%s appeared on time.", name.text);
        blame_threshold(h, pop, distance, &a);
    }
    a.score *= pop->in_view ? 1 : 0.1;
    offer(q, &a);
}

/* ---- What never came ------------------------------------------------------------------------ */

/* The frame in which a later try delivered the blob; VISTA_NONE if none did. */
static uint32_t recovery_of(const history *h, const past_load *load)
{
    while (load->delivered == VISTA_NONE && load->next != VISTA_NONE)
        load = &h->loads.items[load->next];
    return load->delivered;
}

static void find_missing(inquiry *q)
{
    const history *h = q->past;
    const uint32_t limited = last_flagged(h, q->first, q->last, VISTA_FRAME_LIMITED);
    if (limited != VISTA_NONE && h->frames.items[limited].stats.flags & VISTA_FRAME_COARSE) {
        answer a = {0.1, history_time(h, limited), "missing", .node = VISTA_NONE,
                    .text = say("The view had less detail than it wanted.")};
        blame_cap(h, limited, &a);
        offer(q, &a);
    }
    VISTA_EACH (const past_load, load, h->loads) {
        const past_node *node = &h->nodes.items[load->node];
        const bool is_lost =
            load->given_up && load->returned <= q->last && recovery_of(h, load) > q->first;
        if (!is_lost || nearness_in_space(q, node) == 0)
            continue;
        answer a = {nearness_in_space(q, node), history_time(h, load->returned), "missing",
                    .node = load->node, .text = say("%s did not come.", say_node(node).text)};
        blame(&a, "failure", say("%s", ""), say("Its loads kept failing: %.500s", load->failure));
        offer(q, &a);
    }
}

static cJSON *text_or_null(const char *text)
{
    return *text ? cJSON_CreateString(text) : cJSON_CreateNull();
}

cJSON *answers_to(const history *past, const question *asked)
{
    inquiry q = {past, asked};
    while (q.first + 1 < past->frames.count &&
           history_time(past, q.first + 1) <= asked->at - asked->window)
        q.first++;
    for (q.last = q.first; q.last + 1 < past->frames.count &&
                           history_time(past, q.last + 1) <= asked->at + asked->window;)
        q.last++;
    if (!asked->tile)
        find_hitches(&q);
    VISTA_EACH (const past_pop, pop, past->pops)
        if (pop->frame >= q.first && pop->frame <= q.last)
            consider_pop(&q, pop);
    find_missing(&q);

    cJSON *list = cJSON_CreateArray();
    VISTA_EACH (const answer, a, q.best) {
        cJSON *row = add_row(list);
        cJSON_AddStringToObject(row, "kind", a->kind);
        cJSON_AddNumberToObject(row, "time", a->time);
        cJSON_AddItemToObject(
            row, "tile",
            text_or_null(a->node == VISTA_NONE ? "" : say_node(&past->nodes.items[a->node]).text));
        cJSON_AddStringToObject(row, "cause", a->cause);
        cJSON_AddItemToObject(row, "key", text_or_null(a->key.text));
        cJSON_AddStringToObject(row, "text", a->text.text);
    }
    VISTA_FREE_ARRAY(NULL, q.best);
    return list;
}
