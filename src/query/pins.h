/* Blobs that a module reads for itself. They load and count as leases do, but
 * are no nodes: the host never sees them, and so cannot release their data. */
#ifndef VISTA_QUERY_PINS_H
#define VISTA_QUERY_PINS_H

#include "src/step/step.h"
#include "src/tiles/parsed.h"

enum { VISTA_PIN_SLOT_SHIFT = 16 };

/* A pin is a blob's reference, with the slot of its world in the upper half of its kind. */
static inline vista_blob_ref vista_pin_of(const vista_blob_ref *ref, uint32_t slot)
{
    vista_blob_ref pin = *ref;
    pin.kind |= slot << VISTA_PIN_SLOT_SHIFT;
    return pin;
}

typedef struct vista_pins {
    VISTA_ARRAY(vista_blob_ref)
    refs;           /* the pins that the next update asks for, the most urgent first */
    size_t fitting; /* how many of them the last update had room for */
    bool were_recorded;
} vista_pins;

/* `blob` is NULL until it has arrived, and lasts until the next update. Fails while it is
 * failing to load. */
vista_status vista_pins_peek(const vista_step *step, const vista_blob_ref *pin,
                             const vista_parsed **blob, vista_error *error);

/* Call it after changing `refs`, so that a replay loads the same. `recorder` may be NULL. */
void vista_pins_record(vista_pins *pins, vista_recorder *recorder);
/* For a replay. False when memory runs out. */
bool vista_pins_set(vista_pins *pins, const vista_allocator *allocator, const vista_blob_ref *refs,
                    size_t count);

void vista_pins_request(vista_pins *pins, vista_step *step);

#endif
