#include "tools/inspect/reader.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <vistalod/mount.h>
#include <zstd.h>

#include "store/platform/buffer.h"
#include "store/platform/platform.h"
#include "store/trace/trace_file.h"

enum { MAX_STREAM_BYTES = 2000000000 };

#define DAMAGED(error, what) VISTA_FAIL(error, VISTA_ERROR_FORMAT, "the trace is damaged: " what)
#define NOT_WHOLE(error) DAMAGED(error, "a part is missing or garbled; was it copied whole?")

typedef VISTA_ARRAY(const char *) text_list;

static const uint16_t record_sizes[VISTA_EVENT_KINDS] = {
    [VISTA_EVENT_START] = sizeof(vista_start_event),
    [VISTA_EVENT_WORLD] = sizeof(uint64_t),
    [VISTA_EVENT_SETTING] = sizeof(vista_setting_event),
    [VISTA_EVENT_VIEW] = sizeof(vista_view_event),
    [VISTA_EVENT_CONTROLS] = sizeof(vista_controls_event),
    [VISTA_EVENT_FRAME_TIME] = sizeof(double),
    [VISTA_EVENT_PASSPORT] = sizeof(vista_passport_event),
    [VISTA_EVENT_GROUP_ADD] = sizeof(vista_group_event),
    [VISTA_EVENT_GROUP_POSE] = sizeof(vista_group_event),
    [VISTA_EVENT_GROUP_FORCE] = sizeof(vista_group_event),
    [VISTA_EVENT_GROUP_REMOVE] = sizeof(vista_group),
    [VISTA_EVENT_LEASE_TAKE] = sizeof(vista_lease_event),
    [VISTA_EVENT_LEASE_MOVE] = sizeof(vista_lease_event),
    [VISTA_EVENT_LEASE_RELEASE] = sizeof(vista_lease_event),
    [VISTA_EVENT_HIDE] = sizeof(uint32_t),
    [VISTA_EVENT_EDITS] = sizeof(uint32_t),
    [VISTA_EVENT_MOUNT] = sizeof(vista_mount_event),
    [VISTA_EVENT_UNMOUNT] = sizeof(vista_mount),
    [VISTA_EVENT_CONFIRM] = sizeof(vista_node_event),
    [VISTA_EVENT_UPDATE] = sizeof(vista_update_event),
    [VISTA_EVENT_LIMITS] = sizeof(vista_limits_event),
    [VISTA_EVENT_REQUEST] = sizeof(vista_request_event),
    [VISTA_EVENT_CANCEL] = sizeof(vista_node_event),
    [VISTA_EVENT_RETURN] = sizeof(vista_node_event),
    [VISTA_EVENT_FAIL] = sizeof(vista_node_event),
    [VISTA_EVENT_DELIVER] = sizeof(vista_node_event),
    [VISTA_EVENT_EVICT] = sizeof(vista_node_event),
    [VISTA_EVENT_SHOW] = sizeof(vista_node_event),
    [VISTA_EVENT_CONCEAL] = sizeof(vista_node_event),
    [VISTA_EVENT_FRAME] = sizeof(vista_frame_event)};

static vista_status split_texts(const char *at, size_t size, text_list *texts, vista_error *error)
{
    texts->count = 0;
    for (const char *end = at + size; at < end;) {
        const char *text = *at++ ? at : NULL;
        const char *nul = text ? memchr(text, 0, (size_t)(end - text)) : NULL;
        if (text && !nul)
            return DAMAGED(error, "a text has no end");
        if (!VISTA_PUSH(NULL, *texts, text))
            return VISTA_FAIL_MEMORY(error);
        at = text ? nul + 1 : at;
    }
    return VISTA_OK;
}

/* The length of the event at `at`, or 0 if it is not all there. */
static size_t event_length(const uint8_t *at, size_t left)
{
    const vista_event_head *head = (const vista_event_head *)at;
    return left >= sizeof *head && vista_event_length(head) <= left
               ? (size_t)vista_event_length(head)
               : 0;
}

static vista_status check_version(int64_t version, vista_error *error)
{
    if (version < 1)
        return DAMAGED(error, "it has no version");
    if (version <= VISTA_TRACE_VERSION)
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                      "trace version %lld is newer than %d, which this build reads",
                      (long long)version, VISTA_TRACE_VERSION);
}

static vista_status visit_one(const vista_event_head *head, text_list *texts, trace_visitor *visit,
                              void *user, vista_error *error)
{
    if (head->kind >= VISTA_EVENT_KINDS)
        return VISTA_OK;
    if (head->record_bytes < record_sizes[head->kind])
        return DAMAGED(error, "an event is too short");
    if (head->kind == VISTA_EVENT_START)
        VISTA_TRY(check_version(((const vista_start_event *)(head + 1))->version, error));
    const char *items = (const char *)(head + 1) + vista_event_padded(head->record_bytes);
    VISTA_TRY(
        split_texts(items + vista_event_padded(head->item_bytes), head->text_bytes, texts, error));
    const trace_event event = {head->kind,       head + 1,     items,
                               head->item_bytes, texts->items, texts->count};
    return visit(user, &event, error);
}

vista_status trace_visit(const void *events, size_t size, trace_visitor *visit, void *user,
                         vista_error *error)
{
    text_list texts = {0};
    vista_status status = VISTA_OK;
    for (size_t at = 0, length; status == VISTA_OK && at < size; at += length) {
        const void *head = (const uint8_t *)events + at;
        length = event_length(head, size - at);
        status = length ? visit_one(head, &texts, visit, user, error)
                        : DAMAGED(error, "an event is cut short");
    }
    VISTA_FREE_ARRAY(NULL, texts);
    return status;
}

static bool is_stream(const char *path)
{
    char start[sizeof(vista_event_head) + 8];
    return vista_file_read_range(path, 0, start, sizeof start, NULL) == VISTA_OK &&
           !memcmp(start + sizeof(vista_event_head), VISTA_TRACE_MAGIC, 8);
}

bool trace_is_trace(const char *path)
{
    sqlite3 *db = vista_trace_file_connect(path);
    sqlite3_close(db);
    return db || is_stream(path);
}

/* A stream that was cut off is good up to its last whole update. */
static vista_status read_stream(trace_reader *reader, trace_visitor *visit, void *user,
                                vista_error *error)
{
    uint8_t *bytes;
    size_t size, whole = 0, at = 0;
    if (reader->chunks_read++)
        return VISTA_OK;
    VISTA_TRY(vista_file_read(reader->path, MAX_STREAM_BYTES, &bytes, &size, error));
    bool in_update = false, is_full = false;
    for (size_t length; (length = event_length(bytes + at, size - at));) {
        const unsigned kind = ((const vista_event_head *)(bytes + at))->kind;
        in_update = kind == VISTA_EVENT_UPDATE || (in_update && kind != VISTA_EVENT_FRAME);
        is_full |= kind == VISTA_EVENT_FULL;
        at += length;
        whole = in_update ? whole : at;
    }
    snprintf(reader->state, sizeof reader->state, "%s",
             is_full         ? "recording stopped at its size limit"
             : whole == size ? "complete"
                             : "the file is cut short");
    const vista_status status = trace_visit(bytes, whole, visit, user, error);
    free(bytes);
    return status;
}

static vista_status unpack_chunk(sqlite3_stmt *row, vista_buffer *events, vista_error *error)
{
    const void *packed = sqlite3_column_blob(row, 1);
    const size_t packed_size = (size_t)sqlite3_column_bytes(row, 1);
    const unsigned long long size = ZSTD_getFrameContentSize(packed, packed_size);
    if (size > VISTA_MAX_TRACE_CHUNK_BYTES)
        return DAMAGED(error, "a chunk has no proper size");
    if (!VISTA_RESERVE(NULL, *events, size + 1))
        return VISTA_FAIL_MEMORY(error);
    events->count = ZSTD_decompress(events->items, size, packed, packed_size);
    return events->count == size ? VISTA_OK : DAMAGED(error, "a chunk fails its checksum");
}

static vista_status read_chunks(trace_reader *reader, sqlite3 *db, trace_visitor *visit, void *user,
                                vista_error *error)
{
    VISTA_TRY(check_version(vista_trace_file_version(db), error));
    /* The state first: if that is final, the chunks that are read next are all there will be. */
    sqlite3_stmt *query = NULL;
    sqlite3_prepare_v2(db, "SELECT value FROM meta WHERE key = 'state'", -1, &query, NULL);
    const unsigned char *state =
        sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_text(query, 0) : NULL;
    snprintf(reader->state, sizeof reader->state, "%s", state ? (const char *)state : "recording");
    sqlite3_finalize(query);

    vista_buffer events = {0};
    vista_status status = VISTA_OK;
    int result = SQLITE_DONE;
    sqlite3_prepare_v2(db, "SELECT id, data FROM chunks WHERE id > ? ORDER BY id", -1, &query,
                       NULL);
    sqlite3_bind_int64(query, 1, reader->chunks_read);
    while (status == VISTA_OK && (result = sqlite3_step(query)) == SQLITE_ROW) {
        status = sqlite3_column_int64(query, 0) == ++reader->chunks_read
                     ? unpack_chunk(query, &events, error)
                     : DAMAGED(error, "a chunk is missing");
        if (status == VISTA_OK)
            status = trace_visit(events.items, events.count, visit, user, error);
    }
    if (status == VISTA_OK && result != SQLITE_DONE)
        status = result == SQLITE_CORRUPT || !query
                     ? NOT_WHOLE(error)
                     : VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s", sqlite3_errmsg(db));
    sqlite3_finalize(query);
    VISTA_FREE_ARRAY(NULL, events);
    return status;
}

static bool has_shrunk(const trace_reader *reader, sqlite3 *db)
{
    sqlite3_stmt *query = NULL;
    sqlite3_prepare_v2(db, "SELECT max(id) FROM chunks", -1, &query, NULL);
    const bool shrunk =
        sqlite3_step(query) == SQLITE_ROW && sqlite3_column_int64(query, 0) < reader->chunks_read;
    sqlite3_finalize(query);
    return shrunk;
}

/* No connection is kept between calls, so that the recorder can tidy the file when it ends. */
vista_status trace_read(trace_reader *reader, trace_visitor *visit, void *user, vista_error *error)
{
    uint64_t size;
    VISTA_TRY(vista_file_size(reader->path, &size, error));
    sqlite3 *db = vista_trace_file_connect(reader->path);
    vista_status status;
    if (db && size % VISTA_TRACE_PAGE_BYTES) /* SQLite would take the rest of the page for zeros */
        status = NOT_WHOLE(error);
    else if (db && has_shrunk(reader, db))
        status = VISTA_FAIL(error, VISTA_ERROR_FORMAT, "another recording has replaced this one");
    else if (db)
        status = read_chunks(reader, db, visit, user, error);
    else if (is_stream(reader->path))
        status = read_stream(reader, visit, user, error);
    else
        status = VISTA_FAIL(error, VISTA_ERROR_FORMAT, "not a Vistalod trace");
    sqlite3_close(db);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", reader->path);
    return status;
}
