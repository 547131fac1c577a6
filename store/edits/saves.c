/* Saving a scene's edits, and loading them. */
#include <vistalod/store.h>

#include "src/scene/changes.h"
#include "store/edits/save_file.h"
#include "store/load/maker_thread.h"
#include "store/platform/platform.h"
#include "store/platform/working_memory.h"

/* Tiles of additions now need the file, which an update may not read. */
static vista_status start_maker(vista_scene *scene, const vista_journal *journal,
                                vista_error *error)
{
    return journal->cells.count && journal->cells.items[0].record.counts[VISTA_ADDITIONS]
               ? vista_maker_thread_start(scene, error)
               : VISTA_OK;
}

static bool has_same_cells(const vista_journal *a, const vista_journal *b)
{
    bool same = a->cells.count == b->cells.count && a->names.count == b->names.count;
    for (size_t i = 0; same && i < a->cells.count; i++)
        same = vista_hash_bytes(0, &a->cells.items[i].record, sizeof(vista_cell_record)) ==
               vista_hash_bytes(0, &b->cells.items[i].record, sizeof(vista_cell_record));
    return same;
}

vista_status vista_edits_save(vista_scene *scene, const char *path, vista_error *error)
{
    vista_journal *journal = &scene->edits.journal, saved = {&scene->allocator};
    VISTA_TRY(start_maker(scene, journal, error));
    vista_status status;
    VISTA_WORKING_WITH(&scene->allocator, status = vista_save_write(path, journal, error));
    VISTA_TRY(status);
    /* If another writer has replaced it already, the edits stay where they were. */
    if (vista_save_open(path, NULL, &saved, NULL) == VISTA_OK && has_same_cells(journal, &saved))
        vista_journal_set_store(journal, saved.store);
    vista_journal_free(&saved);
    vista_scene_wake(scene); /* so that an update frees them */
    return VISTA_OK;
}

vista_status vista_edits_load(vista_scene *scene, const char *path, vista_error *error)
{
    vista_journal saved = {&scene->allocator};
    uint64_t size;
    path = path ? path : "";
    const bool is_on_disk = vista_file_size(path, &size, NULL) == VISTA_OK;
    vista_status status =
        vista_save_open(path, is_on_disk ? NULL : scene->origin.options.files, &saved, error);
    if (status == VISTA_OK)
        status = start_maker(scene, &saved, error);
    if (status == VISTA_OK &&
        (status = vista_scene_restart_edits(scene, &saved, error)) != VISTA_OK)
        vista_error_prefix(error, "%s", path);
    vista_journal_free(&saved);
    return status;
}
