/* What a trace says happened, as tables. Frames, nodes and loads are named by their index, and
 * VISTA_NONE is "never" or "none". Times are seconds since the first recorded update. */
#ifndef VISTA_TOOLS_INSPECT_HISTORY_H
#define VISTA_TOOLS_INSPECT_HISTORY_H

#include <vistalod/mount.h>

#include "src/base/array.h"
#include "src/base/index.h"
#include "src/base/names.h"
#include "src/tiles/grid.h"
#include "tools/inspect/reader.h"

typedef struct past_camera {
    double position[3];
    float forward[3], fov, aspect;
} past_camera;

typedef struct past_frame {
    double time;
    double seconds;     /* until the next update */
    double reported_ms; /* by the host, or 0 */
    vista_frame_event stats;
    past_camera camera; /* of the first view */
    uint32_t limits, first_happening, loads, evictions;
    const char *heaviest_model; /* by the triangles drawn, or NULL */
    uint64_t heaviest_triangles, heaviest_instances;
} past_frame;

typedef enum node_state {
    NODE_ABSENT,
    NODE_LOADING,
    NODE_HELD,
    NODE_SHOWN,
    NODE_FAILED
} node_state;

typedef struct past_node {
    vista_request_event is;
    const char *layer, *model; /* `model` is NULL unless it is a level of one */
    uint8_t slot;              /* of its world */
    const char *add_on;        /* the name of that world, unless it is the scene's own */
    node_state state;
    uint32_t first_load, last_load;
    uint32_t evicted, evicted_by; /* the last time that it had been delivered */
} past_node;

typedef struct past_load {
    uint32_t node, next;                                /* the node's next load */
    uint32_t requested, returned, delivered, confirmed; /* frames */
    uint32_t ended; /* the frame by which it was evicted or forgotten */
    vista_load_outcome outcome;
    uint32_t evicted, evicted_by; /* if this is a reload: when and why the node had gone */
    const char *failure;          /* or NULL */
    bool given_up, is_old;
} past_load;

typedef struct happening {
    uint32_t frame, node, load;
    uint16_t kind, detail; /* as in its event; of a request, the cause */
} happening;

/* A place with less detail than is wanted. */
typedef struct coarse_spot {
    vista_box box;
    uint32_t since;
} coarse_spot;

/* A tile that began to show. */
typedef struct past_pop {
    uint32_t frame, node;
    coarse_spot awaited; /* the spot that it mended; `since` is VISTA_NONE if there was none */
    bool in_view, is_coarse;
} past_pop;

typedef struct past_world {
    uint64_t hash;
    uint32_t bytes_per_reference; /* that its source was charged */
    const char *trail;            /* or NULL */
    const char *name;             /* or NULL */
    vista_mount mount;            /* of an add-on; else none */
    double offset[3];
    uint32_t mounted, unmounted; /* frames; it is also unmounted when it is replaced */
} past_world;

typedef struct past_model {
    const char *name;
    uint64_t triangles, instances; /* in the latest frame */
} past_model;

typedef struct history {
    trace_reader reader;
    vista_start_event start;
    VISTA_ARRAY(past_world) worlds;
    VISTA_ARRAY(vista_limits_event) limits;
    VISTA_ARRAY(past_frame) frames;
    VISTA_ARRAY(past_node) nodes;
    VISTA_ARRAY(past_load) loads;
    VISTA_ARRAY(happening) happenings;
    VISTA_ARRAY(past_pop) pops;
    vista_index node_by_key;

    /* As of the latest event. */
    VISTA_ARRAY(coarse_spot) spots;
    VISTA_ARRAY(past_model) models;
    vista_index node_by_box;
    past_camera cameras[VISTA_MAX_VIEWS + 1]; /* the last is the viewer that has no view */
    unsigned views_set;
    double first_clock;
    vista_names names;
} history;

/* Reads all of a trace, which must hold an update. Free the history whatever the outcome. */
vista_status history_read(history *past, const char *path, vista_error *error);
void history_free(history *past);

static inline vista_grid_kind history_grid(const history *past)
{
    const size_t count = past->frames.count;
    return count && past->frames.items[count - 1].stats.flags & VISTA_FRAME_GLOBE
               ? VISTA_GRID_GEODETIC
               : VISTA_GRID_PLANAR;
}

/* A trace_visitor: adds one event to a history, which starts zeroed. */
vista_status history_add(void *past, const trace_event *event, vista_error *error);

typedef struct history_totals {
    double seconds, coarse_seconds, limited_seconds;
    uint64_t loads, reloads, evictions, failed_loads, peak_bytes, peak_wanted_bytes;
} history_totals;

history_totals history_sum(const history *past);

static inline double history_time(const history *past, uint32_t frame)
{
    return past->frames.items[frame < past->frames.count ? frame : past->frames.count - 1].time;
}

static inline const vista_limits_event *history_limits(const history *past, uint32_t frame)
{
    static const vista_limits_event none;
    const uint32_t index = past->frames.items[frame].limits;
    return index < past->limits.count ? &past->limits.items[index] : &none;
}

static inline const past_frame *history_last(const history *past)
{
    return &past->frames.items[past->frames.count - 1];
}

#endif
