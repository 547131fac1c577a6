/* The journal's names, and its marks of what was hidden and shown. */
#include "src/base/hash.h"
#include "src/journal/journal.h"
#include "src/tiles/tables.h"

vista_status vista_journal_name(vista_journal *journal, const char *name, uint16_t *number,
                                vista_error *error)
{
    const vista_allocator *allocator = journal->allocator;
    const size_t count = journal->names.count;
    const uint32_t known =
        name ? vista_index_find(&journal->name_index, vista_hash_string(name)) : 0;
    *number = (uint16_t)(known == VISTA_NONE ? count + 1 : known);
    if (known != VISTA_NONE)
        return VISTA_OK;
    if (count == VISTA_MAX_EDIT_NAMES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "edits name more than %d models and sets",
                          VISTA_MAX_EDIT_NAMES);
    char *copy = vista_copy_string(allocator, name);
    if (!copy || !VISTA_RESERVE(allocator, journal->names, count + 1) ||
        !vista_index_put(allocator, &journal->name_index, vista_hash_string(name), *number)) {
        vista_release(allocator, copy);
        return VISTA_FAIL_MEMORY(error);
    }
    journal->names.items[journal->names.count++] = copy;
    return VISTA_OK;
}

vista_status vista_journal_read_names(vista_journal *journal, const char *names, size_t size,
                                      vista_error *error)
{
    if (size && names[size - 1])
        return VISTA_DAMAGED(error, "edits: their last name has no end");
    for (size_t at = 0; at < size; at += strlen(names + at) + 1) {
        const size_t expected = journal->names.count + 1;
        uint16_t number;
        VISTA_TRY(vista_journal_name(journal, names + at, &number, error));
        if (number != expected)
            return VISTA_DAMAGED(error, "edits: the name \"%.100s\" comes twice", names + at);
    }
    return VISTA_OK;
}

bool vista_journal_reserve_marks(vista_journal *journal, size_t count)
{
    const size_t most = journal->marks.count + count;
    return VISTA_RESERVE(journal->allocator, journal->marks, most) &&
           vista_index_reserve(journal->allocator, &journal->mark_index, most + 1);
}

void vista_journal_mark(vista_journal *journal, vista_mark_record mark)
{
    const uint64_t key = mark.set ? vista_hash_mix(VISTA_FNV_START, mark.set) : mark.id;
    uint32_t at = vista_index_find(&journal->mark_index, key);
    if (at == VISTA_NONE) {
        at = (uint32_t)journal->marks.count++;
        vista_index_put(journal->allocator, &journal->mark_index, key, at);
    }
    journal->marks.items[at] = mark;
    journal->mark_serial = VISTA_MAX(journal->mark_serial, mark.serial);
}
