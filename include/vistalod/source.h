/* Where blobs come from. vista_scene_open makes a source for a world file; write your own to
 * stream from an archive of yours or on your own job system. All of this header is in the core, and
 * takes decoded blobs, which vista_reader_decode (store.h) gives to the tool that packs them. */
#ifndef VISTALOD_SOURCE_H
#define VISTALOD_SOURCE_H

#include "scene.h"

/* A request for one blob. It is the source's from `start` until `poll` hands it back, and in that
 * time one thread at a time, whichever it is, may call the three functions below on it. */
typedef struct vista_load {
    void *user;        /* the source's */
    uint64_t hash;     /* the blob's name */
    uint32_t size;     /* decoded, in bytes */
    uint32_t priority; /* lower is more urgent */
} vista_load;

/* Room for the decoded blob; NULL if there is no memory. Fill it, then finish. vista_load_decode
 * (store.h) does both for a blob as it is stored. */
VISTA_API void *vista_load_buffer(vista_load *load);
/* Checks the bytes and prepares them for use, which is the costly part of a load. */
VISTA_API void vista_load_finish(vista_load *load);
VISTA_API void vista_load_fail(vista_load *load, const char *message);

/* The scene calls these on its own thread. All but `wait` and `close` must return at once. */
typedef struct vista_source {
    uint32_t size;
    void *user;
    void (*start)(void *user, vista_load *load);
    /* Hands back a load that has finished, failed or been cancelled, or NULL if there is none. */
    vista_load *(*poll)(void *user);
    /* Optional. The load is no longer wanted; hand it back untouched if it has not begun. */
    void (*cancel)(void *user, vista_load *load);
    /* Optional. Returns once every load could be handed back. */
    void (*wait)(void *user);
    /* Optional. After it returns, the source must touch no load again. */
    void (*close)(void *user);

    /* Optional, for a source that learns from each page of the index where the blobs that it names
     * lie. The scene says when it begins to hold a page and when it stops, and asks only for blobs
     * that the manifest or a held page names. It counts so many bytes against paging.maxBytes for
     * each blob that a held page names. */
    void (*hold)(void *user, uint64_t hash, bool held);
    uint32_t bytes_per_reference;
} vista_source;
#define VISTA_SOURCE_INIT VISTA_INIT(vista_source)

typedef struct vista_world_def {
    uint32_t size;
    const void *manifest; /* decoded; it is copied */
    size_t manifest_size;
    uint64_t content_hash;
    const vista_config *config; /* the world's own, under the host's; or NULL */
    const vista_source *source; /* it is copied, and is the scene's to close only on success */
} vista_world_def;
#define VISTA_WORLD_DEF_INIT VISTA_INIT(vista_world_def)

/* Gives the scene a world. If it has one, this is a reload: the old world stays on show while the
 * blobs that changed arrive, and then a frame says `world_changed`. Groups, leases and hidden ids
 * are kept. */
VISTA_API vista_status vista_scene_set_world(vista_scene *scene, const vista_world_def *def,
                                             vista_error *error);

#endif
