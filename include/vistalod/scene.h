/* A scene: the one object that a game talks to. Each frame, set the views, call
 * vista_scene_update, upload the nodes that arrived, free those that left, and draw (draw.h).
 *
 * One thread at a time may call into a scene. Functions that take a const scene only read, so
 * several threads may call those between updates. What they return belongs to the scene and lasts
 * until the next update, unless it says otherwise. */
#ifndef VISTALOD_SCENE_H
#define VISTALOD_SCENE_H

#include "config.h"
#include "content.h"
#include "lod.h"

typedef struct vista_scene vista_scene;

/* Your own reading of world files: from a pack file, or by a console's API. A world is opened once
 * for each loader thread, and each handle is used by one thread at a time, whichever it is. Its
 * bytes must not change while it is open. */
typedef struct vista_file_access {
    uint32_t size;
    void *user;
    /* Returns a handle and sets the file's length, or returns NULL. `path` is as you gave it. */
    void *(*open)(void *user, const char *path, uint64_t *bytes);
    /* Reads exactly `bytes` bytes, which lie within the file. It may wait. False on failure. */
    bool (*read)(void *user, void *file, uint64_t offset, void *data, size_t bytes);
    void (*close)(void *user, void *file);
} vista_file_access;
#define VISTA_FILE_ACCESS_INIT VISTA_INIT(vista_file_access)

typedef struct vista_scene_options {
    uint32_t size;
    const vista_allocator *allocator; /* NULL: the C heap */
    const vista_config *config;       /* NULL: the defaults. It is copied */
    vista_simd simd;                  /* every choice gives the same decisions */
    /* A node is neither drawn nor unloaded until vista_node_confirm says that it is uploaded. */
    bool confirm_uploads;

    /* These are for vista_scene_open (store.h). */
    bool synchronous;          /* no threads: each update finishes the loads of the one before */
    bool allow_trace_variable; /* if VISTALOD_TRACE names a file, record a trace there */
    uint32_t loader_threads;   /* 0: one for each core but the first, at least 1 and at most 4 */
    /* And these for a URL, which by default gets 6 threads. */
    const char *cache_path; /* a file that keeps what is downloaded; NULL: none */
    uint64_t cache_bytes;   /* its cap; 0: 1 GiB */
    double stall_seconds;   /* a reply has failed if 4 KiB of it take longer; 0: 10 */
    /* With this, every path that is not a URL names a world file of yours. It is copied. */
    const vista_file_access *files; /* NULL: the system's files */
    /* Your own downloads (store.h). It is not copied, and must outlast the scene. NULL: libcurl */
    const struct vista_http_access *http;
} vista_scene_options;
#define VISTA_SCENE_OPTIONS_INIT VISTA_INIT(vista_scene_options)

/* A scene with no world: a LOD service for groups (lod.h). To stream a world use vista_scene_open
 * (store.h) or vista_scene_set_world (source.h). `options` may be NULL. NULL on failure. */
VISTA_API vista_scene *vista_scene_create(const vista_scene_options *options, vista_error *error);

/* Cancels loads and frees everything. Nodes still in memory are not announced again; walk them
 * first with vista_node_next if you must. */
VISTA_API void vista_scene_destroy(vista_scene *scene);

/* "scalar", "sse4", "avx2", "neon" or "wasm": the kernels in use. */
VISTA_API const char *vista_scene_simd(const vista_scene *scene);

VISTA_API vista_lod *vista_scene_lod(vista_scene *scene);

/* ---- Configuration -------------------------------------------------------------------------- */

/* Replaces all that was configured before with a copy of `config`, which may be NULL. Both calls
 * work at any time, and a refused change leaves the old configuration in force. */
VISTA_API vista_status vista_scene_configure(vista_scene *scene, const vista_config *config,
                                             vista_error *error);
VISTA_API vista_status vista_scene_set(vista_scene *scene, const char *key,
                                       const vista_value *value, vista_error *error);

/* The value in force at a dotted key; what it points to lasts until the configuration changes.
 * False for an unknown key, a rule's key that is inherited (see vista_lod_rule), and a `value` with
 * no size. */
VISTA_API bool vista_scene_get(const vista_scene *scene, const char *key, vista_value *value);

/* Visits every key in force. */
VISTA_API void vista_scene_visit_config(const vista_scene *scene, vista_config_visitor *visit,
                                        void *user);

/* ---- Views ---------------------------------------------------------------------------------- */

enum { VISTA_MAX_VIEW_TAGS = 16 };

/* A camera. Levels are chosen for a viewer, and each view draws its viewer's choice: give
 * split-screen players a viewer each, and let stereo eyes, mirrors and shadow views share one. A
 * viewer takes its position, field of view and viewport from the first view that names it and is
 * not a shadow view. */
typedef struct vista_view {
    uint32_t size;
    uint32_t viewer; /* below VISTA_MAX_VIEWS */
    double position[3];
    float forward[3];      /* of any length; 0: along -Z */
    float up[3];           /* 0: +Y */
    float fov;             /* vertical; 0: the configuration's */
    float aspect;          /* width over height; 0: 16/9 */
    float viewport_height; /* pixels; 0: the configuration's */
    float ortho_height;    /* above 0: an orthographic view this many metres high */
    float near_distance;   /* may be negative in an orthographic view, to take in casters */
    float far_distance;    /* 0: no far plane */
    float shift[2];        /* of an off-centre frustum, right and up, in half widths and heights */
    bool shadow;           /* lists what casts a shadow, rather than what is visible */

    /* An object whose bounding sphere is fewer pixels across than this is left out. */
    float min_pixels;
    /* An object's tags are its own, its category and its model's name; a tile's mesh has its
     * layer's name. With `only_tags` it needs one of those; and it may have none of `without_tags`.
     */
    uint32_t only_tag_count, without_tag_count; /* each at most VISTA_MAX_VIEW_TAGS */
    const char *const *only_tags, *const *without_tags;

    bool clusters; /* its baked instances are culled on the GPU (clusters.h) */
} vista_view;
#define VISTA_VIEW_INIT VISTA_INIT(vista_view)

/* Sets view `index` for the coming updates, or with NULL removes it. */
VISTA_API vista_status vista_view_set(vista_scene *scene, uint32_t index, const vista_view *view,
                                      vista_error *error);

/* How much of what the view's viewer wants is in memory, from 0 to 1. It is 1 exactly when all has
 * arrived that fits the byte cap: never while a blob is failing to load, nor for a view that is not
 * set. */
VISTA_API float vista_view_progress(const vista_scene *scene, uint32_t index);

/* ---- Threads for culling -------------------------------------------------------------------- */

typedef void vista_task(void *context, uint32_t index);

typedef struct vista_task_runner {
    uint32_t size;
    uint32_t threads; /* how many it works on, the caller's included */
    void *user;
    /* Calls `task` once for each index below `count`, on any threads, and returns when all have. */
    void (*run)(void *user, vista_task *task, void *context, uint32_t count);
    void (*close)(void *user); /* optional: the scene is done with it */
} vista_task_runner;
#define VISTA_TASK_RUNNER_INIT VISTA_INIT(vista_task_runner)

/* From now on views are culled at the same time, and each in slices; the draw lists are the same.
 * NULL goes back to one thread. vista_scene_use_threads (store.h) makes a runner for you. */
VISTA_API vista_status vista_scene_set_task_runner(vista_scene *scene,
                                                   const vista_task_runner *runner,
                                                   vista_error *error);

/* ---- Nodes ---------------------------------------------------------------------------------- */

/* A tile's side is the world's bucket size times 2^level; x and z count sides from the origin. */
typedef struct vista_tile_key {
    int32_t level, x, z;
} vista_tile_key;

typedef enum vista_node_kind {
    VISTA_NODE_MESH,
    VISTA_NODE_TEXTURE,
    VISTA_NODE_INSTANCES, /* nothing to upload: they arrive as slots (draw.h) */
    VISTA_NODE_DATA
} vista_node_kind;

/* Why a node was requested, is kept or was dropped. vista_cause_text (paging.h) words each. */
typedef enum vista_cause {
    VISTA_CAUSE_NONE,
    VISTA_CAUSE_COARSEST_GROUND,
    VISTA_CAUSE_LEASE,
    VISTA_CAUSE_VIEWER,
    VISTA_CAUSE_GROUP,
    VISTA_CAUSE_PREFETCH,
    VISTA_CAUSE_RELOAD,
    VISTA_CAUSE_STAND_IN,
    VISTA_CAUSE_FADING,
    VISTA_CAUSE_CACHED,
    VISTA_CAUSE_BYTE_CAP,
    VISTA_CAUSE_TILE_CACHE,
    VISTA_CAUSE_NODE_CAP,
    VISTA_CAUSE_IDLE,
    VISTA_CAUSE_REPLACED,
    VISTA_CAUSE_UPLOADING,
    VISTA_CAUSE_EDIT
} vista_cause;

/* One blob in memory. It lasts from the update that lists it as loaded to the end of the frame
 * that lists it as unloaded. */
typedef struct vista_node {
    void *user; /* yours, for a GPU handle; starts NULL */
    /* Small, and unique among the nodes in memory: an index for a table of your own. */
    uint32_t index;
    vista_node_kind kind;
    const vista_mesh *mesh;       /* of a mesh, else NULL */
    const vista_texture *texture; /* of a texture, else NULL */
    const void *data;             /* of data, else NULL */
    size_t data_size;

    const char *layer;   /* "terrain", "trees", "objects", ...; or "models" or "textures" */
    vista_tile_key tile; /* in a layer of tiles */
    /* That tile's mesh is turned by the quaternion x, y, z, w and then moved to the origin. Only on
     * a globe is it turned at all. */
    double origin[3], rotation[4];
    uint32_t source; /* which model or texture, or which raster of a tile; else VISTA_NONE */
    uint32_t level;  /* the model's level or the texture's size, 0 being the finest */
    uint64_t hash;   /* the blob's name */
    uint64_t bytes;  /* what it counts against paging.maxBytes */
    vista_cause requested_by, kept_because, dropped_because;
} vista_node;

/* Slots that changed; draw.h says what they are. */
typedef struct vista_slot_range {
    uint32_t first, count;
    const struct vista_slot *slots;
} vista_slot_range;

/* What one update asks of the host. Handle `loaded` before `unloaded`. */
typedef struct vista_frame {
    uint32_t loaded_count, unloaded_count, slot_range_count, failure_count;
    vista_node *const *loaded, *const *unloaded;
    const vista_slot_range *const *slot_ranges;
    const char *const *failures; /* once for each blob that has failed five times in a row */
    uint32_t slot_capacity;      /* every slot in use is below this; it never falls */
    bool world_changed;          /* a reload took effect: read vista_scene_world again */
} vista_frame;

/* Advances to `time`, in seconds on any clock that advances: takes in finished loads, decides,
 * builds the draw lists, requests and expires. It never returns NULL. If memory runs out there is
 * less detail, and the stats (paging.h) say so. */
VISTA_API const vista_frame *vista_scene_update(vista_scene *scene, double time);

/* Blocks until the loads in flight are done, so that the next update takes them all in. Called
 * after each update, it makes a run repeatable. */
VISTA_API void vista_scene_wait(vista_scene *scene);

#endif
