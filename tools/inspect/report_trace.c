/* The report's data on a trace: its frames, thinned to a fixed number, and each tile's history. */
#include <math.h>
#include <stdlib.h>
#include <vistalod/paging.h>

#include "src/base/vector.h"
#include "tools/inspect/chart.h"
#include "tools/inspect/report.h"
#include "tools/inspect/words.h"

enum { MAX_SAMPLES = 4000, TILE_BYTES = 130, EVENT_BYTES = 14 };

typedef enum column {
    TIME,
    X,
    Z,
    HEADING,
    FOV,
    RANGE,
    BYTES,
    WANTED_BYTES,
    MAX_BYTES,
    NODES,
    MAX_NODES,
    LOADS,
    EVICTIONS,
    QUEUED,
    UPDATE_MS,
    FRAME_MS,
    COLUMNS
} column;

static const char *const column_names[COLUMNS] = {
    "time",     "x",     "z",        "heading", "fov",       "range",  "bytes",    "wantedBytes",
    "maxBytes", "nodes", "maxNodes", "loads",   "evictions", "queued", "updateMs", "frameMs"};

/* The camera is that of the last frame; counts add up, and the rest keep their peaks. */
static void sample(const history *h, size_t first, size_t end, double values[COLUMNS])
{
    const past_frame *last = &h->frames.items[end - 1];
    const vista_limits_event *limits = history_limits(h, (uint32_t)end - 1);
    const past_camera *camera = &last->camera;
    const double fov = (camera->fov > 0 ? camera->fov : limits->fov) * VISTA_PI / 180;
    values[TIME] = last->time;
    const vista_vec3 eye = vista_vec3_load(camera->position),
                     at = chart_point(history_grid(h), eye);
    values[X] = at.x;
    values[Z] = at.z;
    values[HEADING] = chart_heading(history_grid(h), eye, vista_vec3_widen(camera->forward));
    values[FOV] = 2 * atan(tan(fov / 2) * camera->aspect);
    values[RANGE] = limits->bare_range;
    values[MAX_BYTES] = limits->max_bytes;
    values[MAX_NODES] = limits->max_nodes;
    for (const past_frame *f = &h->frames.items[first]; f <= last; f++) {
        values[BYTES] = fmax(values[BYTES], (double)f->stats.bytes);
        values[WANTED_BYTES] = fmax(values[WANTED_BYTES], (double)f->stats.wanted_bytes);
        values[NODES] = fmax(values[NODES], f->stats.nodes);
        values[LOADS] += f->loads;
        values[EVICTIONS] += f->evictions;
        values[QUEUED] = fmax(values[QUEUED], f->stats.queued);
        values[UPDATE_MS] = fmax(values[UPDATE_MS], f->stats.update_ms);
        values[FRAME_MS] = fmax(values[FRAME_MS], f->reported_ms);
    }
}

static void add_samples(cJSON *trace, const history *h)
{
    const size_t step = (h->frames.count + MAX_SAMPLES - 1) / MAX_SAMPLES;
    cJSON *samples = cJSON_AddObjectToObject(trace, "samples"), *lists[COLUMNS];
    for (column each = TIME; each < COLUMNS; each++)
        lists[each] = cJSON_AddArrayToObject(samples, column_names[each]);
    for (size_t first = 0; first < h->frames.count; first += step) {
        double values[COLUMNS] = {0};
        sample(h, first, VISTA_MIN(first + step, h->frames.count), values);
        for (column each = TIME; each < COLUMNS; each++)
            cJSON_AddItemToArray(lists[each],
                                 cJSON_CreateNumber(round(values[each] * 1000) / 1000));
    }
}

/* Pages and draped textures come and go with their tile, so the map shows only the tile. */
static bool is_on_map(const past_node *node, const happening *event)
{
    return node->is.is_tile &&
           (event->kind == VISTA_EVENT_FAIL ||
            (node->is.kind != VISTA_TRACED_PAGE && node->is.kind != VISTA_NODE_TEXTURE));
}

/* Gives each level what room is left, from the coarsest down; the last may stop part of the way. */
static void share_room(const history *h, uint64_t room[REPORT_LEVELS])
{
    VISTA_EACH (const happening, event, h->happenings) {
        const past_node *node = &h->nodes.items[event->node];
        if (is_on_map(node, event))
            room[report_level_index(node->is.tile[0])] +=
                EVENT_BYTES +
                (event->kind == VISTA_EVENT_FAIL ||
                         (event->kind == VISTA_EVENT_REQUEST && event->load == node->first_load)
                     ? TILE_BYTES
                     : 0);
    }
    uint64_t left = REPORT_MAP_BYTES;
    for (int level = REPORT_LEVELS - 1; level >= 0; level--) {
        room[level] = VISTA_MIN(room[level], left);
        left -= room[level];
    }
}

static cJSON *add_tile(cJSON *tiles, const history *h, const past_node *node)
{
    const vista_request_event *is = &node->is;
    const chart_area area = chart_tile(
        history_grid(h), (vista_tile_key){is->tile[0], is->tile[1], is->tile[2]}, &is->box);
    cJSON *row = add_row(tiles);
    cJSON_AddStringToObject(row, "name",
                            say_tile(node->layer, is->tile[0], is->tile[1], is->tile[2]).text);
    cJSON_AddItemToObject(row, "area", cJSON_CreateDoubleArray(area.sides, 4));
    cJSON_AddNumberToObject(row, "bytes", (double)is->bytes);
    return cJSON_AddArrayToObject(row, "events");
}

static int code_of(vista_event_kind kind)
{
    static const vista_event_kind kinds[] = {
        VISTA_EVENT_REQUEST, VISTA_EVENT_CANCEL, VISTA_EVENT_FAIL,   VISTA_EVENT_DELIVER,
        VISTA_EVENT_EVICT,   VISTA_EVENT_SHOW,   VISTA_EVENT_CONCEAL};
    int code = 0;
    while (code + 1 < (int)VISTA_COUNT_OF(kinds) && kinds[code] != kind)
        code++;
    return code;
}

typedef struct mapped {
    cJSON *events; /* NULL until it is on the map */
    uint64_t bytes;
    bool is_left_out;
} mapped;

/* A tile is on the map with all of its history, or not at all. */
static void add_tiles(cJSON *data, const history *h, mapped *nodes)
{
    uint64_t room[REPORT_LEVELS] = {0}, left_out = 0;
    share_room(h, room);
    VISTA_EACH (const happening, event, h->happenings)
        nodes[event->node].bytes +=
            is_on_map(&h->nodes.items[event->node], event) ? EVENT_BYTES : 0;
    cJSON *tiles = cJSON_AddArrayToObject(data, "tiles");
    VISTA_EACH (const happening, event, h->happenings) {
        const past_node *node = &h->nodes.items[event->node];
        mapped *own = &nodes[event->node];
        if (own->is_left_out || (!own->events && !is_on_map(node, event)))
            continue;
        if (!own->events) {
            uint64_t *left = &room[report_level_index(node->is.tile[0])];
            own->is_left_out = own->bytes + TILE_BYTES > *left;
            left_out += own->is_left_out;
            if (own->is_left_out)
                continue;
            *left -= own->bytes + TILE_BYTES;
            own->events = add_tile(tiles, h, node);
        }
        cJSON_AddItemToArray(own->events,
                             cJSON_CreateNumber(round(history_time(h, event->frame) * 1000)));
        cJSON_AddItemToArray(own->events, cJSON_CreateNumber(code_of(event->kind) * 100 +
                                                             VISTA_MIN(event->detail, 99)));
    }
    cJSON_AddNumberToObject(data, "tilesLeftOut", (double)left_out);
}

void report_add_trace(cJSON *data, const history *past)
{
    cJSON *trace = cJSON_AddObjectToObject(data, "trace"),
          *causes = cJSON_AddArrayToObject(trace, "causes");
    for (vista_cause cause = VISTA_CAUSE_NONE; cause <= VISTA_CAUSE_REPLACED; cause++)
        cJSON_AddItemToArray(causes, cJSON_CreateString(vista_cause_text(cause)));
    cJSON_AddBoolToObject(data, "globe", history_grid(past) == VISTA_GRID_GEODETIC);
    add_samples(trace, past);
    mapped *nodes = calloc(past->nodes.count + 1, sizeof *nodes);
    if (nodes)
        add_tiles(data, past, nodes);
    free(nodes);
}
