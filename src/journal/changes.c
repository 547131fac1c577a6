#include "src/journal/changes.h"

#include "src/base/hash.h"
#include "src/journal/filter.h"
#include "src/tiles/tables.h"

static uint64_t hash_of(const uint8_t *bytes, size_t size)
{
    const size_t start = offsetof(vista_changes_header, version);
    return vista_hash_bytes(VISTA_FNV_START, bytes + start, size - start);
}

/* From a name's number in one journal to its number in another. */
static vista_status translate(const vista_journal *from, vista_journal *to, uint16_t *name,
                              vista_error *error)
{
    return vista_journal_name(to, vista_journal_text(from, *name), name, error);
}

static vista_status put(const vista_allocator *allocator, vista_change_bytes *bytes,
                        const void *data, size_t size, vista_error *error)
{
    if (!VISTA_RESERVE(allocator, *bytes, bytes->count + size))
        return VISTA_FAIL_MEMORY(error);
    if (size)
        memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
    return VISTA_OK;
}

/* `used` gathers the names, so that only those are written. */
static vista_status write_all(const vista_journal *journal, const vista_edit_list *edits,
                              uint32_t mark_serial, vista_journal *used, vista_change_bytes *bytes,
                              vista_error *error)
{
    const vista_allocator *allocator = journal->allocator;
    vista_changes_header header = {"", 0, VISTA_EDITS_VERSION, (uint32_t)edits->count};
    VISTA_EACH (vista_edit_record, edit, *edits) {
        VISTA_TRY(translate(journal, used, &edit->model, error));
        VISTA_TRY(translate(journal, used, &edit->set, error));
    }
    VISTA_TRY(put(allocator, bytes, &header, sizeof header, error));
    VISTA_TRY(put(allocator, bytes, edits->items, edits->count * sizeof *edits->items, error));
    for (size_t i = 0; mark_serial < journal->mark_serial && i < journal->marks.count; i++) {
        vista_mark_record mark = journal->marks.items[i];
        if (mark.serial <= mark_serial)
            continue;
        VISTA_TRY(translate(journal, used, &mark.set, error));
        VISTA_TRY(put(allocator, bytes, &mark, sizeof mark, error));
        header.mark_count++;
    }
    VISTA_EACH (char *const, name, used->names) {
        VISTA_TRY(put(allocator, bytes, *name, strlen(*name) + 1, error));
        header.names_size += (uint32_t)strlen(*name) + 1;
    }
    memcpy(header.magic, VISTA_CHANGES_MAGIC, sizeof header.magic);
    memcpy(bytes->items, &header, sizeof header);
    header.hash = hash_of(bytes->items, bytes->count);
    memcpy(bytes->items, &header, sizeof header);
    return VISTA_OK;
}

vista_status vista_changes_write(const vista_journal *journal, uint32_t serial,
                                 uint32_t mark_serial, vista_change_bytes *bytes,
                                 vista_error *error)
{
    const vista_edit_filter newer = {VISTA_ALL_TOPICS, vista_area_everywhere(), serial, UINT32_MAX};
    vista_excerpt excerpt = {0};
    vista_journal used = {journal->allocator};
    bytes->count = 0;
    vista_status status = vista_excerpt_take(&excerpt, journal, &newer, error);
    if (status == VISTA_OK)
        status = write_all(journal, &excerpt.edits, mark_serial, &used, bytes, error);
    vista_excerpt_free(&excerpt, journal->allocator);
    vista_journal_free(&used);
    return status;
}

static vista_edit_record edit_at(const vista_changes *changes, size_t index)
{
    vista_edit_record edit;
    memcpy(&edit, changes->edits + index * sizeof edit, sizeof edit);
    return edit;
}

static vista_mark_record mark_at(const vista_changes *changes, size_t index)
{
    vista_mark_record mark;
    memcpy(&mark, changes->marks + index * sizeof mark, sizeof mark);
    return mark;
}

static vista_status read_header(const uint8_t *bytes, size_t size, vista_changes_header *header,
                                vista_error *error)
{
    if (!bytes || size < sizeof *header ||
        memcmp(bytes, VISTA_CHANGES_MAGIC, sizeof header->magic) != 0)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "these bytes are no changes of a scene");
    memcpy(header, bytes, sizeof *header);
    if (header->version > VISTA_EDITS_VERSION)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "the changes' version %u is newer than %d, which this build reads",
                          (unsigned)header->version, VISTA_EDITS_VERSION);
    const uint64_t whole =
        sizeof *header + (uint64_t)header->edit_count * sizeof(vista_edit_record) +
        (uint64_t)header->mark_count * sizeof(vista_mark_record) + header->names_size;
    if (whole != size)
        return VISTA_DAMAGED(error, "changes: they have %llu bytes, and should have %llu",
                             (unsigned long long)size, (unsigned long long)whole);
    return header->hash == hash_of(bytes, size)
               ? VISTA_OK
               : VISTA_DAMAGED(error, "changes: they do not match their checksum");
}

vista_status vista_changes_open(const vista_allocator *allocator, const void *bytes, size_t size,
                                vista_changes *changes, vista_error *error)
{
    vista_changes_header header;
    *changes = (vista_changes){.names.allocator = allocator};
    VISTA_TRY(read_header(bytes, size, &header, error));
    changes->hash = header.hash;
    changes->edit_count = header.edit_count;
    changes->mark_count = header.mark_count;
    changes->edits = (const uint8_t *)bytes + sizeof header;
    changes->marks = changes->edits + header.edit_count * sizeof(vista_edit_record);
    VISTA_TRY(vista_journal_read_names(
        &changes->names, (const char *)bytes + size - header.names_size, header.names_size, error));
    for (uint32_t i = 0; i < header.edit_count; i++) {
        const vista_edit_record edit = edit_at(changes, i);
        const char *fault = vista_edit_fault(&edit, changes->names.names.count);
        if (fault)
            return VISTA_DAMAGED(error, "changes: edit %u: %s", (unsigned)i + 1, fault);
    }
    for (uint32_t i = 0; i < header.mark_count; i++)
        if (mark_at(changes, i).set > changes->names.names.count)
            return VISTA_DAMAGED(error, "changes: mark %u has an unknown name", (unsigned)i + 1);
    return VISTA_OK;
}

void vista_changes_close(vista_changes *changes)
{
    vista_journal_free(&changes->names);
}

static vista_status append_marks(const vista_changes *changes, vista_journal *journal,
                                 vista_error *error)
{
    const uint32_t serial = journal->mark_serial + 1;
    if (changes->mark_count && !vista_journal_reserve_marks(journal, changes->mark_count))
        return VISTA_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < changes->mark_count; i++) {
        vista_mark_record mark = mark_at(changes, i);
        VISTA_TRY(translate(&changes->names, journal, &mark.set, error));
        mark.serial = serial;
        vista_journal_mark(journal, mark);
    }
    return VISTA_OK;
}

vista_status vista_changes_append(const vista_changes *changes, vista_journal *journal,
                                  vista_error *error)
{
    for (uint32_t at = 0, count; at < changes->edit_count; at += count) {
        vista_edit_record edits[2] = {edit_at(changes, at)};
        count = edits[0].flags & VISTA_EDIT_MOVES && at + 1 < changes->edit_count ? 2 : 1;
        for (uint32_t i = 0; i < count; i++) {
            edits[i] = edit_at(changes, at + i);
            VISTA_TRY(translate(&changes->names, journal, &edits[i].model, error));
            VISTA_TRY(translate(&changes->names, journal, &edits[i].set, error));
        }
        VISTA_TRY(vista_journal_append(journal, edits, count, error));
    }
    return append_marks(changes, journal, error);
}
