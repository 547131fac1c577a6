/* Gathers events until the scene hands them to its sink. Whoever has something to record holds a
 * pointer to the recorder, which is NULL while there is no recording. */
#ifndef VISTA_TRACE_RECORDER_H
#define VISTA_TRACE_RECORDER_H

#include "src/base/array.h"
#include "src/base/lean.h"
#include "src/trace/events.h"

typedef struct vista_recorder {
    const vista_allocator *allocator;
    VISTA_ARRAY(uint8_t) events;
    size_t last; /* where the latest event starts */
    bool out_of_memory;
} vista_recorder;

#define vista_is_on(recorder) (VISTA_IS_FULL && (recorder) != NULL)

/* Starts an event. Its items may follow, and then its texts. */
void vista_record(vista_recorder *recorder, vista_event_kind kind, const void *record, size_t size);
void vista_record_items(vista_recorder *recorder, const void *items, size_t size);
void vista_record_texts(vista_recorder *recorder, const char *const *texts, size_t count);

/* Adds items for the caller to fill at once; NULL when memory runs out. */
void *vista_record_room(vista_recorder *recorder, size_t size);

static inline void vista_record_node(vista_recorder *recorder, vista_event_kind kind, uint64_t key,
                                     uint32_t detail)
{
    if (vista_is_on(recorder))
        vista_record(recorder, kind, &(vista_node_event){key, detail}, sizeof(vista_node_event));
}

#endif
