#include "src/query/pins.h"

#include "src/tiles/tables.h"

static uint32_t slot_of(const vista_blob_ref *pin)
{
    return pin->kind >> VISTA_PIN_SLOT_SHIFT;
}

static vista_blob_ref blob_of(const vista_blob_ref *pin)
{
    vista_blob_ref ref = *pin;
    ref.kind -= slot_of(pin) << VISTA_PIN_SLOT_SHIFT;
    return ref;
}

static uint64_t key_of(const vista_step *step, const vista_blob_ref *pin)
{
    return vista_hash_bytes(vista_hash_string("pin"), pin, sizeof *pin) ^
           vista_numbering_salt(&step->worlds->shown->numberings[slot_of(pin)]);
}

static vista_status prepare(vista_job *job, vista_error *error)
{
    job->content = vista_allocate(job->allocator, sizeof(vista_parsed));
    if (!job->content)
        return VISTA_FAIL_MEMORY(error);
    return vista_parse_blob(job->entry->ref.extra, vista_job_bytes(job), job->content, error);
}

/* To the rest of the scene it is plain data, whose content it leaves alone. */
static vista_entry *entry_of(vista_step *step, const vista_blob_ref *pin)
{
    vista_cache *cache = step->cache;
    const vista_blob_ref blob = blob_of(pin), *ref = &blob;
    const vista_numbering *numbering = &step->worlds->shown->numberings[slot_of(pin)];
    vista_entry *entry = vista_cache_find(cache, key_of(step, pin));
    if (entry || !(entry = vista_cache_create(cache, key_of(step, pin))))
        return entry;
    vista_entry_assign(entry, numbering);
    entry->ref = (vista_blob_ref){ref->hash, ref->size, VISTA_BLOB_DATA, .extra = ref->kind};
    entry->prepare = prepare;

    entry->node.layer = "nav";
    entry->node.source = VISTA_NONE;
    entry->node.hash = ref->hash;
    entry->node.bytes = ref->kind == VISTA_BLOB_PAGE
                            ? vista_page_cost(ref, vista_source_of(cache, entry))
                            : sizeof(vista_asset) + ref->size;
    entry->node.bytes += sizeof(vista_parsed);
    return entry;
}

vista_status vista_pins_peek(const vista_step *step, const vista_blob_ref *pin,
                             const vista_parsed **blob, vista_error *error)
{
    const vista_entry *entry = vista_cache_find(step->cache, key_of(step, pin));
    if (entry && (entry->prepare != prepare || entry->ref.extra != blob_of(pin).kind))
        return VISTA_DAMAGED(error, "world: two of its blobs have one key");
    if (entry && entry->failing)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s",
                          entry->failure ? entry->failure : "a blob failed to load too often");
    *blob = vista_entry_is_ready(entry) ? entry->content : NULL;
    return VISTA_OK;
}

void vista_pins_record(vista_pins *pins, vista_recorder *recorder)
{
    if (vista_is_on(recorder) && (pins->refs.count || pins->were_recorded)) {
        vista_record(recorder, VISTA_EVENT_PINS, NULL, 0);
        vista_record_items(recorder, pins->refs.items, pins->refs.count * sizeof *pins->refs.items);
    }
    pins->were_recorded = pins->refs.count > 0;
}

bool vista_pins_set(vista_pins *pins, const vista_allocator *allocator, const vista_blob_ref *refs,
                    size_t count)
{
    pins->refs.count = 0;
    for (size_t i = 0; i < count; i++) {
        const vista_blob_ref ref = blob_of(&refs[i]);
        if (vista_ref_is_sound(&ref) && !VISTA_PUSH(allocator, pins->refs, refs[i]))
            return false;
    }
    return true;
}

/* They take what the coarsest ground and the leases leave. */
void vista_pins_request(vista_pins *pins, vista_step *step)
{
    vista_cache *cache = step->cache;
    const uint64_t cap = cache->limits.max_bytes;
    const uint64_t limit = cap - VISTA_MIN(step->worlds->shown->base_bytes, cap);
    const vista_request request = {VISTA_RANK_LEASE, VISTA_CAUSE_LEASE, 1, VISTA_NONE};
    for (pins->fitting = 0; pins->fitting < pins->refs.count; pins->fitting++) {
        const vista_blob_ref *pin = &pins->refs.items[pins->fitting];
        if (!vista_mount_at(step->worlds->shown, slot_of(pin))) /* it has just left */
            continue;
        vista_entry *entry = entry_of(step, pin);
        if (!entry || (entry->requested_at != cache->round &&
                       cache->requested_bytes + entry->node.bytes > limit))
            return;
        vista_cache_request(cache, &request);
        vista_cache_add(cache, entry,
                        vista_load_order(VISTA_LOAD_LEASE, VISTA_ROLE_DATA, 0,
                                         1.0f / (float)(pins->fitting + 1)));
    }
}
