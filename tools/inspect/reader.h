/* Reading a trace's events, from a SQLite file or a plain stream. The file may be damaged. */
#ifndef VISTA_TOOLS_INSPECT_READER_H
#define VISTA_TOOLS_INSPECT_READER_H

#include "src/base/error.h"
#include "src/trace/events.h"

/* It lasts while it is visited. The record has its kind's size, and every text has its end. */
typedef struct trace_event {
    vista_event_kind kind;
    const void *record, *items;
    size_t item_bytes;
    const char *const *texts; /* each may be NULL */
    size_t text_count;
} trace_event;

typedef vista_status trace_visitor(void *user, const trace_event *event, vista_error *error);

/* How far a file has been read. Set `path`, and zero the rest. */
typedef struct trace_reader {
    const char *path;
    int64_t chunks_read;
    char state[256]; /* "recording", "complete", or why it stopped */
} trace_reader;

bool trace_is_trace(const char *path);

/* Visits the events that are new since the last call. */
vista_status trace_read(trace_reader *reader, trace_visitor *visit, void *user, vista_error *error);

/* Visits whole events in memory that is aligned to 8 bytes. */
vista_status trace_visit(const void *events, size_t size, trace_visitor *visit, void *user,
                         vista_error *error);

static inline const char *trace_text(const trace_event *event, size_t index)
{
    return index < event->text_count ? event->texts[index] : NULL;
}

#endif
