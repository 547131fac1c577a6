/* The events of a trace. docs/formats.md describes the stream.
 *
 * An event is a head, a record, an array of items and a list of texts; each of the last three may
 * be empty, and is padded with zeros to 8 bytes. A text is a byte 0 for none, or else a byte 1 and
 * NUL-ended UTF-8. Records are little-endian and have no hidden padding. */
#ifndef VISTA_TRACE_EVENTS_H
#define VISTA_TRACE_EVENTS_H

#include <vistalod/lod.h>

#define VISTA_TRACE_MAGIC "VISTRACE"
enum { VISTA_TRACE_VERSION = 2 }; /* versions have the same events, but not the same decisions */

typedef struct vista_event_head {
    uint16_t kind, record_bytes;
    uint32_t item_bytes, text_bytes, reserved;
} vista_event_head;

typedef enum vista_event_kind {
    VISTA_EVENT_START, /* vista_start_event */

    /* The host's calls, each once it has succeeded. */
    VISTA_EVENT_WORLD,       /* its content hash; item: its source's bytes_per_reference */
    VISTA_EVENT_WORLD_NAME,  /* texts: the last world's URL or file name, and its trail */
    VISTA_EVENT_SETTING,     /* vista_setting_event; items: doubles; texts: path, string, strings */
    VISTA_EVENT_CONFIGURE,   /* the settings since the last of these are the host's configuration */
    VISTA_EVENT_VIEW,        /* vista_view_event; items: the hashes of its two lists of tags */
    VISTA_EVENT_CONTROLS,    /* vista_controls_event; text: the player's profile */
    VISTA_EVENT_FRAME_TIME,  /* a double: milliseconds */
    VISTA_EVENT_PASSPORT,    /* vista_passport_event; text: its name */
    VISTA_EVENT_GROUP_ADD,   /* vista_group_event; texts: name, category, kind, model, tags */
    VISTA_EVENT_GROUPS_MOVE, /* items: the ids, then the positions */
    VISTA_EVENT_GROUP_POSE,  /* vista_group_event */
    VISTA_EVENT_GROUP_FORCE, /* vista_group_event */
    VISTA_EVENT_GROUP_REMOVE,   /* vista_group */
    VISTA_EVENT_LEASE_TAKE,     /* vista_lease_event; items: as a view's; texts: its layers */
    VISTA_EVENT_LEASE_MOVE,     /* vista_lease_event */
    VISTA_EVENT_LEASE_RELEASE,  /* vista_lease_event */
    VISTA_EVENT_HIDE,           /* a uint32: whether to hide; items: ids; or text: a set */
    VISTA_EVENT_OCCLUDERS,      /* items: doubles */
    VISTA_EVENT_RESET_FAILURES, /* nothing */
    VISTA_EVENT_CONFIRM,        /* vista_node_event */

    /* An update: this, what it did, and then FRAME. */
    VISTA_EVENT_UPDATE,  /* vista_update_event */
    VISTA_EVENT_LIMITS,  /* vista_limits_event, when it changes */
    VISTA_EVENT_MODELS,  /* texts: the names of the world's models, when the world changes */
    VISTA_EVENT_REQUEST, /* vista_request_event; item: a byte, the slot of an add-on; text: the
                            layer */
    VISTA_EVENT_CANCEL,  /* these have a vista_node_event, and say what its `detail` is */
    VISTA_EVENT_RETURN,  /* a vista_load_outcome */
    VISTA_EVENT_FAIL,    /* whether this failure is the one that is reported; text: why */
    VISTA_EVENT_DELIVER,
    VISTA_EVENT_EVICT,   /* a vista_cause */
    VISTA_EVENT_SHOW,    /* whether it is in a view. Some viewer begins to show a tile */
    VISTA_EVENT_CONCEAL, /* none shows it any more */
    VISTA_EVENT_COARSE,  /* items: the vista_box of each spot with less than is wanted, on a change
                          */
    VISTA_EVENT_FRAME,   /* vista_frame_event; items: vista_batch_item */

    VISTA_EVENT_FULL, /* ends a plain stream that reached its size limit */
    VISTA_EVENT_PINS, /* like a call. Items: the vista_blob_ref of each blob that routes wait for */
    VISTA_EVENT_MOUNT, /* a call: vista_mount_event; items: hidden ids; texts: name, hidden sets */
    VISTA_EVENT_UNMOUNT,  /* a call: vista_mount */
    VISTA_EVENT_EDITS,    /* a call. A uint32: whether they replace all before; items: changes */
    VISTA_EVENT_INTEREST, /* a call. Items: x, y and z of each point of interest */
    VISTA_EVENT_KINDS
} vista_event_kind;

typedef enum vista_load_outcome {
    VISTA_LOAD_FINISHED,
    VISTA_LOAD_FAILED,
    VISTA_LOAD_UNTOUCHED
} vista_load_outcome;

typedef struct vista_start_event {
    char magic[8];
    uint32_t version;
    uint16_t confirms_uploads;
    uint16_t is_late; /* the scene had a past, which no replay can know */
} vista_start_event;

typedef struct vista_setting_event {
    double number;
    uint32_t kind, count, depth, from_mod;
} vista_setting_event;

enum { VISTA_VIEW_WITH_CLUSTERS = 2 }; /* a value of `is_set` */

typedef struct vista_view_event {
    double position[3];
    float forward[3], up[3], shift[2];
    float fov, aspect, viewport_height, ortho_height, near_distance, far_distance, min_pixels;
    uint32_t index, viewer, is_set, shadow, only_tag_count;
} vista_view_event;

typedef struct vista_controls_event {
    double position[3], fov, view_distance;
    uint32_t tier;
    uint16_t debug, refresh;
} vista_controls_event;

typedef struct vista_passport_event {
    double rule[8];
    double lists[4][VISTA_MAX_LEVELS - 1];
    uint32_t list_counts[4];
    float ratios[VISTA_MAX_LEVELS], errors[VISTA_MAX_LEVELS];
    uint32_t level_count, triangles;
    uint16_t impostor, casts_no_shadow, has_rule, reserved;
} vista_passport_event;

typedef struct vista_group_event {
    vista_group group;
    uint64_t number;
    double position[3];
    float radius, rotation[4], scale[3];
    uint32_t count;
    int16_t level; /* the forced one, or on adding how many it has */
    uint8_t numbered, impostor;
} vista_group_event;

typedef struct vista_lease_event {
    uint32_t slot, generation;
    double center[3], radius, max_error, seconds;
    int32_t priority;
    uint32_t only_tag_count;
} vista_lease_event;

typedef struct vista_mount_event {
    uint32_t slot, generation; /* a replacement repeats them */
    uint64_t content_hash;
    double offset[3];
    int32_t priority;
    uint32_t bytes_per_reference; /* of its source */
} vista_mount_event;

typedef struct vista_update_event {
    double time;  /* as the host gave it */
    double clock; /* the scene's, which never goes back */
} vista_update_event;

typedef struct vista_limits_event {
    double max_bytes, max_nodes, max_in_flight, deliver_bytes;
    double prefetch_seconds, fade_seconds, pixel_error, fov, detailed_range, bare_range;
} vista_limits_event;

/* A key names one blob in one place, and is the same in every run. */
typedef struct vista_node_event {
    uint64_t key;
    uint32_t detail, reserved;
} vista_node_event;

enum { VISTA_TRACED_PAGE = 255 }; /* in place of a node's kind */

typedef struct vista_request_event {
    uint64_t key, hash, bytes;
    vista_box box; /* if it belongs to a tile */
    int32_t tile[3];
    uint32_t source, level;
    uint8_t kind, cause, is_tile;
    uint8_t is_old; /* it was requested before the recording began */
} vista_request_event;

enum {
    VISTA_FRAME_LIMITED = 1,
    VISTA_FRAME_COARSE = 2,
    VISTA_FRAME_JUMPED = 4,
    VISTA_FRAME_GLOBE = 8
};

typedef struct vista_frame_event {
    uint64_t decision_hash; /* of the recording so far */
    uint64_t bytes, wanted_bytes, delivered_bytes, triangles;
    uint32_t nodes, in_flight, queued, flags;
    float update_ms, budget_scale;
} vista_frame_event;

typedef struct vista_batch_item {
    uint32_t model, level, instances, triangles_each;
} vista_batch_item;

static inline size_t vista_event_padded(size_t bytes)
{
    return (bytes + 7) & ~(size_t)7;
}

static inline uint64_t vista_event_length(const vista_event_head *head)
{
    return (uint64_t)sizeof *head + vista_event_padded(head->record_bytes) +
           vista_event_padded(head->item_bytes) + vista_event_padded(head->text_bytes);
}

#endif
