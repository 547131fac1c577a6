/* Worlds and configuration from files. These need vistalod::vistalod; all else is in the core. */
#ifndef VISTALOD_STORE_H
#define VISTALOD_STORE_H

#include "mount.h"
#include "trace.h"

/* A scene that streams the world at `path`: a world file, or a bundle's folder or URL. The
 * configuration that the world was baked with lies under yours, and cannot raise the paging limits.
 * `options` may be NULL. NULL on failure. */
VISTA_API vista_scene *vista_scene_open(const char *path, const vista_scene_options *options,
                                        vista_error *error);

/* Streams from the world at `path` from now on: after a rebake, the same path again. Only blobs
 * that changed are loaded (see vista_scene_set_world). Of `options` it reads the fields about
 * loading; NULL keeps those that the scene has. On failure the old world stays. */
VISTA_API vista_status vista_scene_reload(vista_scene *scene, const char *path,
                                          const vista_scene_options *options, vista_error *error);

/* Lays the world at `path` over the scene's (see vista_scene_mount_world). It is loaded with the
 * scene's options, by threads of its own. `def` and `mount` may be NULL. */
VISTA_API vista_status vista_scene_mount(vista_scene *scene, const char *path,
                                         const vista_mount_def *def, vista_mount *mount,
                                         vista_error *error);

/* Gives the scene a task runner of that many threads, the caller's included; 0: one for each core.
 */
VISTA_API vista_status vista_scene_use_threads(vista_scene *scene, uint32_t threads,
                                               vista_error *error);

/* Records a trace (trace.h) into the SQLite file at `path`, on a thread of its own. It replaces a
 * trace that is there, and refuses any other file. Recording stops at `max_bytes`; 0: 1 GiB. */
VISTA_API vista_status vista_trace_begin(vista_scene *scene, const char *path, uint64_t max_bytes,
                                         vista_error *error);

/* Writes all edits (edit.h) and all that is hidden to the SQLite file at `path`. It replaces a save
 * that is there only when it is complete, and refuses any other file. From then on the scene reads
 * those edits from the file, as their tiles load. */
VISTA_API vista_status vista_edits_save(vista_scene *scene, const char *path, vista_error *error);

/* Puts the edits of a save in place of the scene's, and hides what it hides. It reads only an
 * index, and the rest as tiles load. vista_edits_review (edit.h) says what no longer applies.
 * A path at which there is no file goes to the `files` of the scene's options, if it has any. */
VISTA_API vista_status vista_edits_load(vista_scene *scene, const char *path, vista_error *error);

/* A layer of your own: bytes for each of some tiles, which arrive as nodes of kind data. */
typedef struct vista_layer_def {
    uint32_t size;
    const char *name;
    double range; /* metres, seen from above; 0: only a lease that names the layer loads it */
    uint32_t tile_count; /* 0 removes the layer */
    const vista_tile_key *keys;
    const void *const *data;
    const size_t *sizes;
} vista_layer_def;
#define VISTA_LAYER_DEF_INIT VISTA_INIT(vista_layer_def)

/* Adds the layer to a world file, or replaces the one of that name. It writes the file anew, and
 * replaces it only when complete. A later bake keeps only the layers in its description. */
VISTA_API vista_status vista_world_put_layer(const char *path, const vista_layer_def *def,
                                             vista_error *error);

/* SQLite has one allocator for the whole process, and this sets it. Call it before any other thread
 * or file uses SQLite; later it fails. Its `user` must last as long as the process. */
VISTA_API vista_status vista_sqlite_set_allocator(const vista_allocator *allocator,
                                                  vista_error *error);

/* ---- Your own downloads --------------------------------------------------------------------- */

/* One GET. Follow redirects, and give the body of the last reply to vista_download_receive. */
typedef struct vista_download {
    const char *url;   /* with any user, password and query */
    const char *range; /* the value of a Range header, or NULL. With one, accept no compression */
    bool fresh;        /* send "Cache-Control: no-cache" */
    /* Set these from the reply. */
    uint32_t status;
    double retry_after; /* in seconds; 0: it gave none */
} vista_download;

/* Takes the next bytes of the body. While you wait for the server, call it with none every second
 * or more often. False means give up: the download has stalled, is too long, or is not wanted. */
VISTA_API bool vista_download_receive(vista_download *download, const void *bytes, size_t count);

/* An engine's or a console's HTTP client, for a scene's options. Each loader thread opens a
 * connection, which one thread at a time uses. */
typedef struct vista_http_access {
    uint32_t size;
    void *user;
    void *(*open)(void *user); /* NULL on failure */
    /* It may wait. Returns NULL once a whole reply of any status has come, or else why none did. */
    const char *(*get)(void *user, void *connection, vista_download *download);
    void (*close)(void *user, void *connection);
    /* Optional. True ends a wait between tries, so that opening a world can be given up. */
    bool (*is_cancelled)(void *user);
} vista_http_access;
#define VISTA_HTTP_ACCESS_INIT VISTA_INIT(vista_http_access)

/* ---- For a source of your own (source.h) ---------------------------------------------------- */

/* As vista_scene_set_world, from the manifest as it is stored: the blob that the world's content
 * hash names. */
VISTA_API vista_status vista_scene_set_stored_world(vista_scene *scene, const void *manifest,
                                                    size_t size, const vista_source *source,
                                                    vista_error *error);

/* The same for vista_scene_mount_world. */
VISTA_API vista_status vista_scene_mount_stored_world(vista_scene *scene, const void *manifest,
                                                      size_t size, const vista_source *source,
                                                      const vista_mount_def *def,
                                                      vista_mount *mount, vista_error *error);

/* Finishes or fails a load, from its blob as it is stored. Any thread may call it. */
VISTA_API void vista_load_decode(vista_load *load, const void *stored, size_t size);

/* A connection to a world, for one thread at a time. NULL on failure. */
typedef struct vista_reader vista_reader;
VISTA_API vista_reader *vista_reader_open(const char *path, vista_error *error);
/* Of `options` it reads the allocator, `files` and the fields about URLs. */
VISTA_API vista_reader *vista_reader_open_with(const char *path, const vista_scene_options *options,
                                               vista_error *error);
VISTA_API void vista_reader_close(vista_reader *reader);
VISTA_API uint64_t vista_reader_content_hash(const vista_reader *reader);

/* A blob as it is stored. The bytes last until the next call on the reader. */
VISTA_API vista_status vista_reader_blob(vista_reader *reader, uint64_t hash, const void **stored,
                                         size_t *size, vista_error *error);

/* A blob as vista_load_buffer and vista_scene_set_world take it, so that the program which gets it
 * needs only the core. The bytes last until the next call on the reader. */
VISTA_API vista_status vista_reader_decode(vista_reader *reader, uint64_t hash,
                                           const void **decoded, size_t *size, vista_error *error);

/* The name of every blob of the world, each once and the manifest's first. The list lasts until
 * the next call of this function, or until the reader is closed. */
VISTA_API vista_status vista_reader_hashes(vista_reader *reader, const uint64_t **hashes,
                                           size_t *count, vista_error *error);

/* As vista_properties_read (properties.h). The text lasts until the next call on the reader. */
VISTA_API vista_status vista_reader_properties(vista_reader *reader, uint64_t id, const char **json,
                                               vista_error *error);

/* ---- Configuration -------------------------------------------------------------------------- */

/* These lay keys over those that `config` has: objects merge key by key, and lists replace. On an
 * error, which names the key's path or the line, it is left as it was. JSON is UTF-8, or UTF-16
 * with a byte order mark. `name` is put before errors, and may be NULL. */
VISTA_API vista_status vista_config_read_json(vista_config *config, const char *text, size_t size,
                                              const char *name, vista_error *error);
VISTA_API vista_status vista_config_read_file(vista_config *config, const char *path,
                                              vista_error *error);

/* "KEY=VALUE", as in "paging.maxNodes=50". The value is JSON; a string needs no quotes. */
VISTA_API vista_status vista_config_read_setting(vista_config *config, const char *setting,
                                                 vista_error *error);

#endif
