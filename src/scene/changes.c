/* The calls of edit.h on all edits, and those of query.h that hide. */
#include "src/scene/changes.h"

#include "src/edit/find.h"

vista_status vista_scene_check_flat(const vista_scene *scene, vista_error *error)
{
    return vista_shown_grid(&scene->worlds)->has_map_axes
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a globe cannot be edited");
}

static void tell_routes(vista_scene *scene, vista_change change)
{
    if (VISTA_IS_FULL && scene->nav)
        scene->nav->take_in(scene, change);
}

static void record_changes(vista_scene *scene, bool replaces, const void *bytes, size_t size)
{
    if (!scene->lod.recorder)
        return;
    vista_record(scene->lod.recorder, VISTA_EVENT_EDITS, &(uint32_t){replaces}, sizeof(uint32_t));
    vista_record_items(scene->lod.recorder, bytes, size);
}

static void record_since(vista_scene *scene, bool replaces, uint32_t serial, uint32_t mark_serial)
{
    vista_change_bytes bytes = {0};
    if (!scene->lod.recorder)
        return;
    if (vista_changes_write(&scene->edits.journal, serial, mark_serial, &bytes, NULL) == VISTA_OK)
        record_changes(scene, replaces, bytes.items, bytes.count);
    else
        scene->lod.recorder->out_of_memory = true;
    VISTA_FREE_ARRAY(&scene->allocator, bytes);
}

static void tell_routes_of(vista_scene *scene, const vista_edit_record *edit)
{
    const vista_box box = vista_edit_box(&scene->edits, edit);
    tell_routes(scene, (vista_change){&box});
}

void vista_scene_announce_edits(vista_scene *scene, const vista_edit_record *edits, size_t count)
{
    for (size_t i = 0; scene->nav && i < count; i++)
        tell_routes_of(scene, &edits[i]);
    record_since(scene, false, edits[0].serial - 1, scene->edits.journal.mark_serial);
}

void vista_scene_record_journal(vista_scene *scene)
{
    record_since(scene, true, 0, 0);
}

/* A set that the world lacks stays hidden, for one that has it. */
static vista_status hide_as_marked(vista_hidden *hidden, const vista_journal *journal,
                                   uint32_t after, vista_error *error)
{
    for (size_t i = 0; after < journal->mark_serial && i < journal->marks.count; i++) {
        const vista_mark_record *mark = &journal->marks.items[i];
        if (mark->serial > after)
            VISTA_TRY(mark->set
                          ? vista_hidden_put_set(hidden, vista_journal_text(journal, mark->set),
                                                 mark->hidden, error)
                          : vista_hidden_put_ids(hidden, &mark->id, 1, mark->hidden, error));
    }
    return VISTA_OK;
}

vista_status vista_scene_restart_edits(vista_scene *scene, vista_journal *journal,
                                       vista_error *error)
{
    vista_hidden hidden = {&scene->allocator};
    vista_status status = journal->serial ? vista_scene_check_flat(scene, error) : VISTA_OK;
    if (status == VISTA_OK)
        status = hide_as_marked(&hidden, journal, 0, error);
    vista_hidden_free(status == VISTA_OK ? &scene->hidden : &hidden);
    VISTA_TRY(status);
    scene->hidden = hidden;
    scene->hidden.sets_changed = scene->worlds.shown != NULL; /* so that all is marked again */
    vista_edits_restart(&scene->edits, journal);
    tell_routes(scene, (vista_change){0});
    vista_scene_record_journal(scene);
    return VISTA_OK;
}

bool vista_edits_are_shown(const vista_scene *scene)
{
    const vista_edits *edits = &scene->edits;
    return edits->ground.shown == edits->journal.serial && !edits->was_replaced &&
           !edits->ground.is_behind && !edits->reloads;
}

uint64_t vista_edits_moment(const vista_scene *scene)
{
    return (uint64_t)scene->edits.journal.serial << 32 | scene->edits.journal.mark_serial;
}

vista_status vista_edits_take(vista_scene *scene, uint64_t since, const void **bytes, size_t *size,
                              vista_error *error)
{
    vista_edits *edits = &scene->edits;
    if (since >> 32 > edits->journal.serial || (uint32_t)since > edits->journal.mark_serial)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "that is no moment of these edits");
    VISTA_TRY(vista_changes_write(&edits->journal, (uint32_t)(since >> 32), (uint32_t)since,
                                  &edits->taken, error));
    *bytes = edits->taken.items;
    *size = edits->taken.count;
    return VISTA_OK;
}

/* Past a few edits it is quicker for routes to forget all. */
static void tell_routes_of_changes(vista_scene *scene, uint32_t serial, uint32_t mark_serial)
{
    enum { FEW = 64 };
    const vista_journal *journal = &scene->edits.journal;
    const vista_edit_filter newer = {VISTA_ALL_TOPICS, vista_area_everywhere(), serial, UINT32_MAX};
    vista_excerpt excerpt = {0};
    if (journal->mark_serial > mark_serial || journal->serial - serial > FEW ||
        vista_excerpt_take(&excerpt, journal, &newer, NULL) != VISTA_OK)
        tell_routes(scene, (vista_change){0});
    VISTA_EACH (const vista_edit_record, edit, excerpt.edits)
        tell_routes_of(scene, edit);
    vista_excerpt_free(&excerpt, &scene->allocator);
}

vista_status vista_edits_apply(vista_scene *scene, const void *bytes, size_t size,
                               vista_error *error)
{
    vista_journal *journal = &scene->edits.journal;
    const uint32_t serial = journal->serial, mark_serial = journal->mark_serial;
    vista_changes changes;
    vista_status status = vista_changes_open(&scene->allocator, bytes, size, &changes, error);
    if (status == VISTA_OK && changes.edit_count)
        status = changes.hash == scene->edits.last_applied
                     ? VISTA_FAIL(error, VISTA_ERROR_DUPLICATE,
                                  "these very changes have just been applied")
                     : vista_scene_check_flat(scene, error);
    if (status == VISTA_OK)
        status = vista_changes_append(&changes, journal, error);
    if (journal->serial > serial)
        scene->edits.last_applied = changes.hash;
    if (scene->nav && (journal->serial > serial || journal->mark_serial > mark_serial))
        tell_routes_of_changes(scene, serial, mark_serial);
    vista_changes_close(&changes);
    if (status == VISTA_OK)
        status = hide_as_marked(&scene->hidden, journal, mark_serial, error);
    if (journal->serial > serial || journal->mark_serial > mark_serial)
        record_since(scene, false, serial, mark_serial);
    return status;
}

vista_status vista_edits_replace(vista_scene *scene, const void *bytes, size_t size,
                                 vista_error *error)
{
    vista_journal journal = {&scene->allocator};
    vista_changes changes = {0};
    vista_status status =
        bytes ? vista_changes_open(&scene->allocator, bytes, size, &changes, error) : VISTA_OK;
    if (status == VISTA_OK)
        status = vista_changes_append(&changes, &journal, error);
    if (status == VISTA_OK)
        status = vista_scene_restart_edits(scene, &journal, error);
    vista_changes_close(&changes);
    vista_journal_free(&journal);
    return status;
}

vista_status vista_edits_review(vista_scene *scene, const vista_box *within,
                                vista_stale_edit_visitor *visit, void *user, vista_error *error)
{
    if (!scene->worlds.shown)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "the scene has no world to check them on");
    if (!visit)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the visitor is NULL");
    return vista_review(&scene->edits, within ? vista_area_of(within) : vista_area_everywhere(),
                        visit, user, error);
}

void vista_edits_read_stats(const vista_scene *scene, vista_edit_stats *stats)
{
    const vista_journal *journal = &scene->edits.journal;
    const vista_cell_record all =
        journal->cells.count ? journal->cells.items[0].record : (vista_cell_record){0};
    const vista_edit_stats ours = {sizeof ours,
                                   all.counts[VISTA_ADDITIONS],
                                   all.counts[VISTA_REMOVALS] + all.counts[VISTA_MERGED_REMOVALS],
                                   all.counts[VISTA_STROKES],
                                   journal->serial - journal->saved,
                                   vista_journal_bytes(journal)};
    vista_write_sized(stats, &ours, sizeof ours);
}

vista_status vista_scene_hide_ids(vista_scene *scene, const uint64_t *ids, size_t count, bool hide,
                                  vista_error *error)
{
    vista_journal *journal = &scene->edits.journal;
    const size_t first = scene->hidden.changed.count;
    if (VISTA_IS_FULL && ids && count <= VISTA_MAX_HIDDEN &&
        !vista_journal_reserve_marks(journal, count))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_hidden_put_ids(&scene->hidden, ids, count, hide, error));
    const uint32_t serial = journal->mark_serial + 1;
    for (size_t i = first; VISTA_IS_FULL && i < scene->hidden.changed.count; i++)
        vista_journal_mark(journal,
                           (vista_mark_record){scene->hidden.changed.items[i], serial, 0, hide});
    if (scene->hidden.changed.count > first)
        tell_routes(scene, (vista_change){NULL, scene->hidden.changed.items + first,
                                          scene->hidden.changed.count - first});
    if (vista_is_on(scene->lod.recorder)) {
        vista_record(scene->lod.recorder, VISTA_EVENT_HIDE, &(uint32_t){hide}, sizeof(uint32_t));
        vista_record_items(scene->lod.recorder, ids, count * sizeof *ids);
    }
    return VISTA_OK;
}

vista_status vista_scene_hide_set(vista_scene *scene, const char *set, bool hide,
                                  vista_error *error)
{
    vista_journal *journal = &scene->edits.journal;
    vista_mark_record mark = {0, journal->mark_serial + 1, 0, hide};
    VISTA_TRY(vista_hidden_check_set(&scene->hidden, &scene->worlds, set, error));
    if (VISTA_IS_FULL) {
        VISTA_TRY(vista_journal_name(journal, set, &mark.set, error));
        if (!vista_journal_reserve_marks(journal, 1))
            return VISTA_FAIL_MEMORY(error);
    }
    VISTA_TRY(vista_hidden_put_set(&scene->hidden, set, hide, error));
    if (VISTA_IS_FULL)
        vista_journal_mark(journal, mark);
    if (scene->hidden.sets_changed)
        tell_routes(scene, (vista_change){0});
    if (vista_is_on(scene->lod.recorder)) {
        vista_record(scene->lod.recorder, VISTA_EVENT_HIDE, &(uint32_t){hide}, sizeof(uint32_t));
        vista_record_texts(scene->lod.recorder, &set, 1);
    }
    return VISTA_OK;
}
