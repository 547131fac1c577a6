#include "store/bundle/bundle.h"

#include <stdio.h>

#include "src/bundle/locations.h"
#include "src/bundle/ranges.h"
#include "store/bundle/tile_cache.h"
#include "store/http/http.h"
#include "store/http/pauses.h"
#include "store/platform/platform.h"
#include "store/platform/working_memory.h"
#include "store/world/unpack.h"
#include "store/world/world_file.h"

enum { FIRST_READER_TRIES = 3 };

/* What clones share. */
typedef struct common {
    const vista_allocator *allocator;
    vista_archive_kind kind;
    char *place;                /* as it was given, with any password */
    char name[VISTA_MAX_PLACE]; /* without */
    char base[VISTA_MAX_PLACE]; /* the folder or URL, with its last slash */
    char *cache_path;
    uint64_t cache_bytes;
    vista_error cache_fault;
    double stall_seconds;
    const vista_http_access *http_access;
    vista_bundle_head head;
    vista_monitor *monitor; /* guards the next two */
    vista_locations *locations;
    vista_ranges *ranges;
    atomic_bool interrupted;
    atomic_uint readers;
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
    vista_monitor_enter(bundle->common->monitor);
    const bool found = vista_locations_find(bundle->common->locations, hash, location);
    vista_monitor_leave(bundle->common->monitor);
    return found;
}

void vista_bundle_hold(const vista_bundle *bundle, uint64_t page, bool held)
{
    vista_monitor_enter(bundle->common->monitor);
    vista_locations_hold(bundle->common->locations, page, held);
    vista_monitor_leave(bundle->common->monitor);
}

static bool next_unread(const common *c, size_t *cursor, vista_location *at)
{
    vista_monitor_enter(c->monitor);
    const bool found = vista_locations_next_unread(c->locations, cursor, at);
    vista_monitor_leave(c->monitor);
    return found;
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
    VISTA_TRY(vista_directory_open(&vista_native_codecs, &b->unpacker, at, b->bytes.items, error));
    vista_monitor_enter(b->common->monitor);
    const vista_status status = vista_locations_add(b->common->locations, at, &b->unpacker, error);
    vista_monitor_leave(b->common->monitor);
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

/* Called inside the monitor, which it leaves while it waits for the server. */
static vista_status fetch(vista_bundle *b, const char *url, const vista_location *at,
                          vista_range **fetched, vista_error *error)
{
    common *c = b->common;
    VISTA_TRY(vista_host_check_pause(url, error));
    VISTA_TRY(vista_ranges_plan(c->ranges, at, vista_clock(), b->tries > 1, fetched, error));
    vista_range *range = *fetched;
    const vista_http_request request = {
        url,          range->start,    range->is_whole ? 0 : range->end - range->start,
        range->limit, range->is_fresh, &c->interrupted};
    vista_buffer body = {.allocator = c->allocator};
    vista_monitor_leave(c->monitor);
    vista_status status = vista_http_get(b->http, &request, &body, error);
    vista_monitor_enter(c->monitor);
    vista_monitor_wake_all(c->monitor);
    if (status != VISTA_OK)
        vista_buffer_free(&body);
    else if (vista_ranges_arrive(c->ranges, range, at, body.items, body.count))
        return VISTA_OK;
    else
        status =
            VISTA_FAIL(error, VISTA_ERROR_IO, "%s: the reply is too short to be the pack", url);
    vista_ranges_drop(c->ranges, range);
    vista_ranges_distrust(c->ranges, at->pack, vista_clock(), error);
    return status;
}

/* Fills `bytes`, unchecked. */
static vista_status take_piece(vista_bundle *b, const char *url, const vista_location *at,
                               vista_error *error)
{
    vista_range *range;
    vista_monitor_enter(b->common->monitor);
    while ((range = vista_ranges_find(b->common->ranges, at)) && !range->bytes)
        vista_monitor_wait(b->common->monitor);
    vista_status status = range ? VISTA_OK : fetch(b, url, at, &range, error);
    b->bytes.count = 0;
    if (status == VISTA_OK && !vista_buffer_append(&b->bytes, vista_range_piece(range, at),
                                                   (size_t)at->size + at->directory_size))
        status = VISTA_FAIL_MEMORY(error);
    vista_monitor_leave(b->common->monitor);
    return status;
}

static vista_status download_once(vista_bundle *b, const char *url, const vista_location *at,
                                  vista_error *error)
{
    VISTA_TRY(take_piece(b, url, at, error));
    const vista_status status =
        holds(b, at) ? VISTA_OK
                     : VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                                  "%s: the server sent other bytes than the pack's", url);
    vista_monitor_enter(b->common->monitor);
    if (status == VISTA_OK) {
        vista_ranges_trust(b->common->ranges);
    } else {
        vista_ranges_discard(b->common->ranges, at);
        vista_ranges_distrust(b->common->ranges, at->pack, vista_clock(), error);
    }
    vista_monitor_leave(b->common->monitor);
    return status;
}

/* A pause that the host has asked for is waited out if it is no longer than a stall. Returns false
 * if the download is no longer wanted. */
static bool pause_before_retry(const vista_bundle *b, int try)
{
    const common *c = b->common;
    const double asked = vista_host_pause_left(c->base);
    const double end = vista_clock() + 0.25 * try * try + (asked <= c->stall_seconds ? asked : 0);
    while (!atomic_load(&c->interrupted) && !vista_http_is_cancelled(b->http)) {
        if (vista_clock() >= end)
            return true;
        vista_sleep(0.005);
    }
    return false;
}

static vista_status download(vista_bundle *b, const char *url, const vista_location *at,
                             vista_error *error)
{
    vista_status status = download_once(b, url, at, error);
    for (int try = 1; status != VISTA_OK && try < b->tries && pause_before_retry(b, try); try++)
        status = download_once(b, url, at, error);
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
        if (!VISTA_RESERVE(c->allocator, b->bytes, size))
            return VISTA_FAIL_MEMORY(error);
        VISTA_TRY(check_not_linked(pack, error));
        return vista_file_read_range(pack, at->offset, b->bytes.items, size, error);
    }
    if (read_cached(b, at)) {
        vista_monitor_enter(c->monitor);
        vista_ranges_forget(c->ranges, at->hash);
        vista_monitor_leave(c->monitor);
        return VISTA_OK;
    }
    return b->http ? download(b, pack, at, error)
                   : VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                                "%s: blob %016" PRIx64 " is not cached", c->name, at->hash);
}

static vista_status read_located(vista_bundle *b, const vista_location *at, vista_error *error)
{
    char pack[VISTA_MAX_PLACE + 32];
    snprintf(pack, sizeof pack, "%s" VISTA_PACK_NAME, b->common->base, at->pack);
    VISTA_TRY(read_bytes(b, pack, at, error));
    vista_status status = at->directory_size ? read_directory(b, at, error) : VISTA_OK;
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", pack);
    return status;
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
        if (status != VISTA_OK && (b->common->kind != VISTA_ARCHIVE_CACHE || !next))
            return status;
    }
    return VISTA_OK;
}

vista_status vista_bundle_frame(vista_bundle *bundle, uint64_t hash, vista_bytes *frame,
                                vista_error *error)
{
    vista_location at;
    vista_error unread;
    error = error ? error : &unread;
    VISTA_TRY(search(bundle, hash, &at, error));
    VISTA_TRY(read_located(bundle, &at, error));
    *frame = blob_in(bundle, &at);
    return VISTA_OK;
}

void vista_bundle_expect(const vista_bundle *bundle, uint64_t hash)
{
    vista_location at;
    if (bundle->common->kind != VISTA_ARCHIVE_URL || !vista_bundle_locate(bundle, hash, &at))
        return;
    vista_monitor_enter(bundle->common->monitor);
    vista_ranges_expect(bundle->common->ranges, &at);
    vista_monitor_leave(bundle->common->monitor);
}

void vista_bundle_interrupt(const vista_bundle *bundle)
{
    atomic_store(&bundle->common->interrupted, true);
}

/* ---- Opening -------------------------------------------------------------------------------- */

static bool names_manifest(const char *place)
{
    return !strcmp(vista_last_name(place), VISTA_BUNDLE_MANIFEST);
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
    vista_working_release(text);
    return status;
}

/* The server is asked first, in case the world was published again. */
static vista_status download_head(vista_bundle *b, const char *url, vista_error *error)
{
    vista_status status = VISTA_OK;
    const vista_url parts = vista_url_split(b->common->place);
    const size_t length = parts.fragment - parts.query;
    const uint64_t query =
        length ? vista_hash_bytes(VISTA_FNV_START, b->common->place + parts.query, length) : 0;
    for (int try = 0; try < b->tries && (!try || pause_before_retry(b, try)); try++) {
        vista_http_request request = {url, .limit = VISTA_MAX_BUNDLE_MANIFEST_BYTES, .fresh = true};
        status = vista_http_get(b->http, &request, &b->bytes, error);
        if (status == VISTA_OK)
            status = parse_buffered_head(b, url, error);
        if (status == VISTA_OK && b->cache)
            vista_tile_cache_remember(b->cache, url, query,
                                      (vista_bytes){b->bytes.items, b->bytes.count});
        if (status == VISTA_OK ||
            (b->cache && vista_tile_cache_recall(b->cache, url, query, &b->bytes) &&
             parse_buffered_head(b, url, NULL) == VISTA_OK))
            return VISTA_OK;
    }
    return status;
}

static vista_status find_head(vista_bundle *b, vista_error *error)
{
    common *c = b->common;
    char place[VISTA_MAX_PLACE + sizeof VISTA_BUNDLE_MANIFEST];
    snprintf(place, sizeof place, "%s" VISTA_BUNDLE_MANIFEST, c->base);
    if (c->kind == VISTA_ARCHIVE_FOLDER)
        return read_head(c, place, error);
    if (c->kind == VISTA_ARCHIVE_URL)
        return download_head(b, place, error);
    if (!vista_tile_cache_recall(b->cache, NULL, 0, &b->bytes))
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "%s: the cache holds no world", c->name);
    return parse_buffered_head(b, c->name, error);
}

static vista_status connect_reader(vista_bundle *b, vista_error *error)
{
    common *c = b->common;
    if (c->kind == VISTA_ARCHIVE_CACHE)
        return vista_tile_cache_open(c->allocator, c->name, 0, &b->cache, error);
    if (c->kind != VISTA_ARCHIVE_URL)
        return VISTA_OK;
    if (c->cache_path && !c->cache_fault.status) /* the world streams without it */
        vista_tile_cache_open(c->allocator, c->cache_path, c->cache_bytes, &b->cache,
                              &c->cache_fault);
    const vista_status status =
        vista_http_open(c->allocator, c->http_access, c->place, c->stall_seconds, &b->http, error);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", c->name);
    return status;
}

static vista_status name_place(common *c, const char *place, vista_error *error)
{
    if (c->kind == VISTA_ARCHIVE_URL)
        vista_place_public(place, c->name, sizeof c->name);
    else
        snprintf(c->name, sizeof c->name, "%s", place);
    size_t length = strlen(c->name);
    if (length + 2 > VISTA_MAX_PLACE)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%.100s...: longer than %d bytes", c->name,
                          VISTA_MAX_PLACE - 2);
    length -= names_manifest(c->name) ? strlen(VISTA_BUNDLE_MANIFEST) : 0;
    memcpy(c->base, c->name, length);
    if (length && *vista_last_name(c->base))
        c->base[length] = '/';
    return VISTA_OK;
}

static vista_status set_up(vista_bundle *b, const char *place, const vista_scene_options *options,
                           vista_error *error)
{
    common *c = b->common;
    VISTA_TRY(name_place(c, place, error));
    c->place = vista_copy_string(c->allocator, place);
    c->cache_path =
        options->cache_path ? vista_copy_string(c->allocator, options->cache_path) : NULL;
    c->cache_bytes = options->cache_bytes ? options->cache_bytes : VISTA_DEFAULT_CACHE_BYTES;
    c->stall_seconds = options->stall_seconds > 0 ? options->stall_seconds : VISTA_STALL_SECONDS;
    c->http_access = options->http;
    c->monitor = vista_monitor_create(c->allocator);
    c->ranges = vista_ranges_create(c->allocator, 0);
    c->locations = vista_locations_create(c->allocator);
    if (!c->place || !c->monitor || !c->ranges || !c->locations ||
        (options->cache_path && !c->cache_path))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(connect_reader(b, error));
    vista_status status;
    VISTA_WORKING_WITH(c->allocator, status = find_head(b, error));
    VISTA_TRY(status);
    status = vista_locations_add_root(c->locations, c->head.root, error);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", c->name);
    return status;
}

/* NULL without memory. */
static vista_bundle *add_reader(common *c, int tries)
{
    vista_bundle *b = vista_allocate(c->allocator, sizeof *b);
    if (!b)
        return NULL;
    *b = (vista_bundle){c, .tries = tries, .bytes.allocator = c->allocator,
                        .unpacker.allocator = c->allocator};
    c->readers++;
    return b;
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
    common *c = vista_allocate_zeroed(options->allocator, 1, sizeof *c);
    if (!c)
        return VISTA_FAIL_MEMORY(error);
    c->allocator = options->allocator;
    c->kind = kind;
    vista_bundle *b = add_reader(c, FIRST_READER_TRIES);
    if (b)
        return keep_if_ready(set_up(b, place, options, error), b, bundle);
    vista_release(c->allocator, c);
    return VISTA_FAIL_MEMORY(error);
}

vista_status vista_bundle_clone(const vista_bundle *bundle, vista_bundle **clone,
                                vista_error *error)
{
    vista_bundle *b = add_reader(bundle->common, 1);
    return b ? keep_if_ready(connect_reader(b, error), b, clone) : VISTA_FAIL_MEMORY(error);
}

static void free_common(common *c)
{
    vista_monitor_destroy(c->monitor);
    vista_ranges_destroy(c->ranges);
    vista_locations_destroy(c->locations);
    vista_release(c->allocator, c->place);
    vista_release(c->allocator, c->cache_path);
    vista_release(c->allocator, c);
}

void vista_bundle_close(vista_bundle *bundle)
{
    if (!bundle)
        return;
    common *c = bundle->common;
    vista_http_close(bundle->http);
    vista_tile_cache_close(bundle->cache);
    vista_buffer_free(&bundle->bytes);
    vista_unpacker_free(&bundle->unpacker);
    vista_release(c->allocator, bundle);
    if (--c->readers == 0)
        free_common(c);
}

const char *vista_bundle_cache_fault(const vista_bundle *bundle)
{
    const vista_error *fault = &bundle->common->cache_fault;
    return fault->status ? fault->message : NULL;
}

const char *vista_bundle_name(const vista_bundle *bundle)
{
    return bundle->common->name;
}

const vista_bundle_head *vista_bundle_head_of(const vista_bundle *bundle)
{
    return &bundle->common->head;
}
