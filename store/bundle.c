#include "store/bundle.h"

#include <stdio.h>
#include <stdlib.h>

#include "src/base/index.h"
#include "src/tiles/tables.h"
#include "store/downloads.h"
#include "store/platform.h"
#include "store/tile_cache.h"

enum { FIRST_READER_TRIES = 3, MAX_PLACE = 4096 };

typedef struct known_blob {
    vista_location at;
    bool directory_read;
} known_blob;

/* What clones share. The monitor guards the fields after it. */
typedef struct common {
    vista_archive_kind kind;
    char name[MAX_PLACE];
    char base[MAX_PLACE]; /* the folder or URL, with its last slash */
    char *cache_path;
    uint64_t cache_bytes;
    double stall_seconds;
    vista_bundle_head head;
    vista_downloads *downloads;

    vista_monitor *monitor;
    uint32_t readers;
    VISTA_ARRAY(known_blob) known;
    vista_index by_hash;
    size_t first_unread; /* every directory before it has been read */
} common;

struct vista_bundle {
    common *common;
    vista_http *http;
    vista_tile_cache *cache;
    int tries;
    vista_buffer bytes; /* a blob, then its directory */
    vista_unpacker unpacker;
};

/* ---- Directories ---------------------------------------------------------------------------- */

bool vista_bundle_locate(const vista_bundle *bundle, uint64_t hash, vista_location *location)
{
    common *c = bundle->common;
    vista_monitor_enter(c->monitor);
    const uint32_t index = vista_index_find(&c->by_hash, hash);
    if (index != VISTA_NONE)
        *location = c->known.items[index].at;
    vista_monitor_leave(c->monitor);
    return index != VISTA_NONE;
}

static vista_status learn(common *c, vista_location at, vista_error *error)
{
    if ((uint64_t)at.offset + at.size + at.directory_size > VISTA_MAX_PACK_BYTES || !at.size)
        return VISTA_DAMAGED(error, "directory: a blob lies outside any pack");
    if (vista_index_find(&c->by_hash, at.hash) != VISTA_NONE)
        return VISTA_OK;
    return VISTA_PUSH(NULL, c->known, (known_blob){at, !at.directory_size}) &&
                   vista_index_put(NULL, &c->by_hash, at.hash, (uint32_t)c->known.count - 1)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

static vista_status learn_all(common *c, const vista_location *parent, vista_bytes directory,
                              vista_error *error)
{
    uint32_t count;
    vista_tables tables = vista_tables_open(directory);
    const vista_location *listed =
        vista_table(&tables, VISTA_TAG_LOCATIONS, sizeof *listed, &count);
    if (tables.damaged)
        return VISTA_DAMAGED(error, "directory: its table has the wrong length");
    vista_status status = VISTA_OK;
    vista_monitor_enter(c->monitor);
    for (uint32_t i = 0; status == VISTA_OK && i < count; i++) {
        vista_location at = listed[i];
        at.pack = at.pack ? at.pack : parent->pack;
        status = learn(c, at, error);
    }
    c->known.items[vista_index_find(&c->by_hash, parent->hash)].directory_read = status == VISTA_OK;
    vista_monitor_leave(c->monitor);
    return status;
}

static vista_bytes blob_in(const vista_bundle *b, const vista_location *at)
{
    return (vista_bytes){b->bytes.items, at->size};
}

static vista_bytes directory_in(const vista_bundle *b, const vista_location *at)
{
    return (vista_bytes){b->bytes.items + at->size, at->directory_size};
}

static vista_status read_directory(vista_bundle *b, const vista_location *at, vista_error *error)
{
    vista_blob_ref ref;
    VISTA_TRY(vista_unpack_describe(&b->unpacker, directory_in(b, at), &ref, error));
    uint8_t *decoded = vista_allocate(NULL, ref.size);
    vista_status status = decoded ? vista_unpack(&b->unpacker, directory_in(b, at), at->directory,
                                                 decoded, ref.size, error)
                                  : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = learn_all(b->common, at, (vista_bytes){decoded, ref.size}, error);
    vista_release(NULL, decoded);
    return status;
}

/* ---- Blobs ---------------------------------------------------------------------------------- */

static bool frame_is(vista_bundle *b, vista_bytes frame, uint64_t hash)
{
    vista_blob_ref ref;
    return vista_unpack_describe(&b->unpacker, frame, &ref, NULL) == VISTA_OK && ref.hash == hash;
}

static bool holds(vista_bundle *b, const vista_location *at)
{
    return b->bytes.count == (size_t)at->size + at->directory_size &&
           frame_is(b, blob_in(b, at), at->hash) &&
           (!at->directory_size || frame_is(b, directory_in(b, at), at->directory));
}

static bool read_cached(vista_bundle *b, const vista_location *at)
{
    b->bytes.count = 0;
    return b->cache && vista_tile_cache_get(b->cache, at->hash, &b->bytes) &&
           (!at->directory_size || vista_tile_cache_get(b->cache, at->directory, &b->bytes)) &&
           holds(b, at);
}

static vista_status download_once(vista_bundle *b, const char *url, const vista_location *at,
                                  vista_error *error)
{
    vista_downloads *downloads = b->common->downloads;
    VISTA_TRY(vista_downloads_read(downloads, b->http, url, at, &b->bytes, error));
    if (holds(b, at))
        return VISTA_OK;
    vista_downloads_distrust(downloads, at->pack);
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: the server sent other bytes than the pack's",
                      url);
}

static void pause_before(int try)
{
    vista_sleep(0.25 * try * try);
}

static vista_status download(vista_bundle *b, const char *url, const vista_location *at,
                             vista_error *error)
{
    vista_status status = download_once(b, url, at, error);
    for (int try = 1; status != VISTA_OK && try < b->tries; try++) {
        pause_before(try);
        status = download_once(b, url, at, error);
    }
    if (status != VISTA_OK || !b->cache)
        return status;
    vista_tile_cache_put(b->cache, at->hash, blob_in(b, at), at->directory_size > 0);
    if (at->directory_size)
        vista_tile_cache_put(b->cache, at->directory, directory_in(b, at), true);
    return VISTA_OK;
}

/* An archive from a stranger can hold links, to anywhere. */
static vista_status check_not_linked(const char *pack, vista_error *error)
{
    char folder[4096];
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(pack, '/') - pack), pack);
    const char *link = vista_is_link(folder) ? folder : vista_is_link(pack) ? pack : NULL;
    return link ? VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                             "%s: a symbolic link, which could lead out of the bundle", link)
                : VISTA_OK;
}

static vista_status read_bytes(vista_bundle *b, const char *pack, const vista_location *at,
                               vista_error *error)
{
    const common *c = b->common;
    if (c->kind == VISTA_ARCHIVE_FOLDER) {
        const size_t size = (size_t)at->size + at->directory_size;
        if (!VISTA_RESERVE(NULL, b->bytes, size))
            return VISTA_FAIL_MEMORY(error);
        VISTA_TRY(check_not_linked(pack, error));
        return vista_file_read_range(pack, at->offset, b->bytes.items, size, error);
    }
    if (read_cached(b, at)) {
        vista_downloads_forget(c->downloads, at->hash);
        return VISTA_OK;
    }
    return b->http ? download(b, pack, at, error)
                   : VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                                "%s: blob %016" PRIx64 " is not cached", c->name, at->hash);
}

static vista_status read_located(vista_bundle *b, const vista_location *at, vista_error *error)
{
    char pack[MAX_PLACE + 32];
    snprintf(pack, sizeof pack, "%s" VISTA_PACK_NAME, b->common->base, at->pack);
    VISTA_TRY(read_bytes(b, pack, at, error));
    vista_status status = at->directory_size ? read_directory(b, at, error) : VISTA_OK;
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", pack);
    return status;
}

/* The first from `*next` on whose directory has yet to be read. */
static bool next_unread(common *c, size_t *next, vista_location *at)
{
    vista_monitor_enter(c->monitor);
    while (c->first_unread < c->known.count && c->known.items[c->first_unread].directory_read)
        c->first_unread++;
    *next = *next > c->first_unread ? *next : c->first_unread;
    while (*next < c->known.count && c->known.items[*next].directory_read)
        ++*next;
    const bool found = *next < c->known.count;
    if (found)
        *at = c->known.items[(*next)++].at;
    vista_monitor_leave(c->monitor);
    return found;
}

/* After a reload, a scene asks for blobs that are named by pages which it kept. */
static vista_status search(vista_bundle *b, uint64_t hash, vista_location *at, vista_error *error)
{
    for (size_t next = 0; !vista_bundle_locate(b, hash, at);) {
        if (!next_unread(b->common, &next, at))
            return vista_bundle_locate(b, hash, at)
                       ? VISTA_OK
                       : VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                                    "%s: blob %016" PRIx64 " is missing", b->common->name, hash);
        const vista_status status = read_located(b, at, error);
        if (status != VISTA_OK && b->common->kind != VISTA_ARCHIVE_CACHE)
            return status;
    }
    return VISTA_OK;
}

vista_status vista_bundle_frame(vista_bundle *bundle, uint64_t hash, vista_bytes *frame,
                                vista_error *error)
{
    vista_location at;
    VISTA_TRY(search(bundle, hash, &at, error));
    VISTA_TRY(read_located(bundle, &at, error));
    *frame = blob_in(bundle, &at);
    return VISTA_OK;
}

void vista_bundle_expect(const vista_bundle *bundle, uint64_t hash)
{
    vista_location at;
    if (bundle->common->kind == VISTA_ARCHIVE_URL && vista_bundle_locate(bundle, hash, &at))
        vista_downloads_expect(bundle->common->downloads, &at);
}

void vista_bundle_interrupt(const vista_bundle *bundle)
{
    vista_downloads_interrupt(bundle->common->downloads);
}

/* ---- Opening -------------------------------------------------------------------------------- */

static bool names_manifest(const char *place)
{
    const char *slash = strrchr(place, '/');
    return !strcmp(slash ? slash + 1 : place, VISTA_BUNDLE_MANIFEST);
}

bool vista_is_bundle_path(const char *path)
{
    return names_manifest(path) || vista_is_folder(path);
}

static vista_status parse_head(common *c, const char *place, vista_bytes text, vista_error *error)
{
    vista_status status = vista_bundle_head_parse(text, &c->head, error);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", place);
    return status;
}

static vista_status parse_buffered_head(vista_bundle *b, const char *place, vista_error *error)
{
    return parse_head(b->common, place, (vista_bytes){b->bytes.items, b->bytes.count}, error);
}

static vista_status read_head(common *c, const char *path, vista_error *error)
{
    uint8_t *text;
    size_t size;
    VISTA_TRY(vista_file_read(path, VISTA_MAX_BUNDLE_MANIFEST_BYTES, &text, &size, error));
    vista_status status = parse_head(c, path, (vista_bytes){text, size}, error);
    free(text);
    return status;
}

/* The server is asked first, in case the world was published again. */
static vista_status download_head(vista_bundle *b, const char *url, vista_error *error)
{
    vista_status status = VISTA_OK;
    for (int try = 0; try < b->tries; try++) {
        pause_before(try);
        vista_request request = {url, .limit = VISTA_MAX_BUNDLE_MANIFEST_BYTES, .fresh = true};
        status = vista_http_get(b->http, &request, &b->bytes, error);
        if (status == VISTA_OK)
            status = parse_buffered_head(b, url, error);
        if (status == VISTA_OK && b->cache)
            vista_tile_cache_remember(b->cache, url, (vista_bytes){b->bytes.items, b->bytes.count});
        if (status == VISTA_OK || (b->cache && vista_tile_cache_recall(b->cache, url, &b->bytes) &&
                                   parse_buffered_head(b, url, NULL) == VISTA_OK))
            return VISTA_OK;
    }
    return status;
}

static vista_status find_head(vista_bundle *b, vista_error *error)
{
    common *c = b->common;
    char place[MAX_PLACE + sizeof VISTA_BUNDLE_MANIFEST];
    snprintf(place, sizeof place, "%s" VISTA_BUNDLE_MANIFEST, c->base);
    if (c->kind == VISTA_ARCHIVE_FOLDER)
        return read_head(c, place, error);
    if (c->kind == VISTA_ARCHIVE_URL)
        return download_head(b, place, error);
    if (!vista_tile_cache_recall(b->cache, NULL, &b->bytes))
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "%s: the cache holds no world", c->name);
    return parse_buffered_head(b, c->name, error);
}

static vista_status connect_reader(vista_bundle *b, vista_error *error)
{
    const common *c = b->common;
    if (c->kind == VISTA_ARCHIVE_CACHE)
        return vista_tile_cache_open(c->name, 0, &b->cache, error);
    if (c->kind != VISTA_ARCHIVE_URL)
        return VISTA_OK;
    VISTA_TRY(vista_http_open(c->name, c->stall_seconds, &b->http, error));
    return c->cache_path ? vista_tile_cache_open(c->cache_path, c->cache_bytes, &b->cache, error)
                         : VISTA_OK;
}

static vista_status set_up(vista_bundle *b, const char *place, const vista_scene_options *options,
                           vista_error *error)
{
    common *c = b->common;
    size_t length = strlen(place);
    if (length + 2 > MAX_PLACE)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%.100s...: longer than %d bytes", place,
                          MAX_PLACE - 2);
    if (c->kind == VISTA_ARCHIVE_URL && strpbrk(place, "?#"))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "%.*s: a bundle's URL can have no query or fragment",
                          (int)strcspn(place, "?#"), place);
    memcpy(c->name, place, length + 1);
    length -= names_manifest(place) ? strlen(VISTA_BUNDLE_MANIFEST) : 0;
    snprintf(c->base, sizeof c->base, "%.*s%s", (int)length, place,
             length && place[length - 1] != '/' ? "/" : "");
    c->cache_path = options->cache_path ? vista_copy_string(NULL, options->cache_path) : NULL;
    c->cache_bytes = options->cache_bytes ? options->cache_bytes : VISTA_DEFAULT_CACHE_BYTES;
    c->stall_seconds = options->stall_seconds > 0 ? options->stall_seconds : VISTA_STALL_SECONDS;
    c->downloads = vista_downloads_create();
    if (!c->downloads || (options->cache_path && !c->cache_path))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(connect_reader(b, error));
    VISTA_TRY(find_head(b, error));
    vista_status status = learn(c, c->head.root, error);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", place);
    return status;
}

static vista_status keep_if_ready(vista_status status, vista_bundle *b, vista_bundle **kept)
{
    if (status == VISTA_OK)
        *kept = b;
    else
        vista_bundle_close(b);
    return status;
}

vista_status vista_bundle_open(const char *place, vista_archive_kind kind,
                               const vista_scene_options *options, vista_bundle **bundle,
                               vista_error *error)
{
    vista_bundle *b = calloc(1, sizeof *b);
    common *c = calloc(1, sizeof *c);
    if (!b || !c || !(c->monitor = vista_monitor_create())) {
        free(b);
        free(c);
        return VISTA_FAIL_MEMORY(error);
    }
    c->kind = kind;
    c->readers = 1;
    *b = (vista_bundle){c, .tries = FIRST_READER_TRIES};
    return keep_if_ready(set_up(b, place, options, error), b, bundle);
}

vista_status vista_bundle_clone(const vista_bundle *bundle, vista_bundle **clone,
                                vista_error *error)
{
    vista_bundle *b = calloc(1, sizeof *b);
    if (!b)
        return VISTA_FAIL_MEMORY(error);
    *b = (vista_bundle){bundle->common, .tries = 1};
    vista_monitor_enter(b->common->monitor);
    b->common->readers++;
    vista_monitor_leave(b->common->monitor);
    return keep_if_ready(connect_reader(b, error), b, clone);
}

static void release_common(common *c)
{
    vista_monitor_enter(c->monitor);
    const bool last = --c->readers == 0;
    vista_monitor_leave(c->monitor);
    if (!last)
        return;
    vista_downloads_destroy(c->downloads);
    vista_monitor_destroy(c->monitor);
    VISTA_FREE_ARRAY(NULL, c->known);
    vista_index_free(NULL, &c->by_hash);
    vista_release(NULL, c->cache_path);
    free(c);
}

void vista_bundle_close(vista_bundle *bundle)
{
    if (!bundle)
        return;
    vista_http_close(bundle->http);
    vista_tile_cache_close(bundle->cache);
    VISTA_FREE_ARRAY(NULL, bundle->bytes);
    vista_unpacker_free(&bundle->unpacker);
    release_common(bundle->common);
    free(bundle);
}

const char *vista_bundle_name(const vista_bundle *bundle)
{
    return bundle->common->name;
}

const vista_bundle_head *vista_bundle_head_of(const vista_bundle *bundle)
{
    return &bundle->common->head;
}
