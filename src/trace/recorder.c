#include "src/trace/recorder.h"

#include <string.h>

/* Lengthens the latest event's last part from `had` bytes by `size`, and keeps it padded. */
static uint8_t *lengthen(vista_recorder *r, size_t had, size_t size)
{
    const size_t at = r->events.count - vista_event_padded(had) + had;
    const size_t end = vista_event_padded(at + size);
    r->out_of_memory = r->out_of_memory || size > UINT32_MAX - had ||
                       !VISTA_RESERVE(r->allocator, r->events, end + 1);
    if (r->out_of_memory)
        return NULL;
    if (end > r->events.count)
        memset(r->events.items + end - 8, 0, 8);
    r->events.count = end;
    return r->events.items + at;
}

static vista_event_head *latest(const vista_recorder *r)
{
    return (vista_event_head *)(r->events.items + r->last);
}

void vista_record(vista_recorder *r, vista_event_kind kind, const void *record, size_t size)
{
    r->last = r->events.count;
    uint8_t *room = lengthen(r, 0, sizeof(vista_event_head) + size);
    if (!room)
        return;
    *latest(r) = (vista_event_head){(uint16_t)kind, (uint16_t)size};
    if (size)
        memcpy(room + sizeof(vista_event_head), record, size);
}

void *vista_record_room(vista_recorder *r, size_t size)
{
    uint8_t *room = r->out_of_memory ? NULL : lengthen(r, latest(r)->item_bytes, size);
    if (room)
        latest(r)->item_bytes += (uint32_t)size;
    return room;
}

void vista_record_items(vista_recorder *r, const void *items, size_t size)
{
    void *room = size ? vista_record_room(r, size) : NULL;
    if (room)
        memcpy(room, items, size);
}

void vista_record_texts(vista_recorder *r, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count && !r->out_of_memory; i++) {
        const size_t size = texts[i] ? strlen(texts[i]) + 1 : 0;
        uint8_t *room = lengthen(r, latest(r)->text_bytes, 1 + size);
        if (!room)
            return;
        latest(r)->text_bytes += (uint32_t)(1 + size);
        room[0] = size > 0;
        if (size)
            memcpy(room + 1, texts[i], size);
    }
}
