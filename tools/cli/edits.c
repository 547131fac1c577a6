#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/scene/scene.h"
#include "tools/cli/commands.h"
#include "tools/cli/session.h"
#include "tools/cli/stale.h"
#include "tools/inspect/lost_ids.h"

static struct poptOption options[] = {MOUNT_OPTIONS, SESSION_OPTIONS, POPT_TABLEEND};

static void list_stale(void *list, const vista_stale_edit *edit)
{
    char id[24];
    cJSON *row = cJSON_CreateObject();
    snprintf(id, sizeof id, "%" PRIu64, edit->id); /* JSON's numbers cannot hold it */
    cJSON_AddStringToObject(row, "kind", stale_kind_name(edit->kind));
    if (edit->id)
        cJSON_AddStringToObject(row, "id", id);
    if (edit->kind != VISTA_EDIT_HIDE)
        cJSON_AddItemToObject(row, "position", cJSON_CreateDoubleArray(edit->position, 3));
    cJSON_AddStringToObject(row, "reason", edit->reason);
    cJSON_AddItemToArray(list, row);
}

static vista_status strike_added(const vista_scene *scene, vista_index *ids, vista_error *error)
{
    const vista_edit_filter all = {1U << VISTA_ADDITIONS, vista_area_everywhere(), 0, UINT32_MAX};
    vista_excerpt added = {0};
    const vista_status status = vista_excerpt_take(&added, &scene->edits.journal, &all, error);
    VISTA_EACH (const vista_edit_record, edit, added.edits)
        vista_index_remove(ids, edit->id);
    vista_excerpt_free(&added, &scene->allocator);
    return status;
}

static vista_status strike_baked(const vista_scene *scene, const char *own, vista_index *ids,
                                 vista_error *error)
{
    vista_mount mounts[VISTA_MAX_MOUNTS];
    const uint32_t count = vista_scene_mounts(scene, mounts);
    for (uint32_t i = 0; i < count && ids->count; i++) {
        vista_mount_state state = VISTA_MOUNT_STATE_INIT;
        vista_archive world;
        vista_mount_read(scene, mounts[i], &state);
        VISTA_TRY(vista_archive_open(&world, i ? session_mounts()[i - 1].path : own,
                                     &(vista_scene_options){sizeof(vista_scene_options)}, error));
        const vista_status status = strike_ids_of(&world, state.id_mask, ids, error);
        vista_archive_close(&world);
        VISTA_TRY(status);
    }
    return VISTA_OK;
}

/* A hidden id has no place, so it is looked for in all of every world. */
static vista_status list_lost(const vista_scene *scene, const char *world, cJSON *list,
                              vista_error *error)
{
    const size_t count = vista_scene_hidden_ids(scene, NULL, 0);
    uint64_t *hidden = calloc(count + 1, sizeof *hidden);
    vista_index lost = {0};
    vista_status status = hidden ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    vista_scene_hidden_ids(scene, hidden, hidden ? count : 0);
    for (size_t i = 0; status == VISTA_OK && i < count; i++)
        status = vista_index_put(NULL, &lost, hidden[i], 0) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK && count)
        status = strike_added(scene, &lost, error);
    if (status == VISTA_OK)
        status = strike_baked(scene, world, &lost, error);
    for (size_t i = 0; status == VISTA_OK && i < count; i++)
        if (vista_index_find(&lost, hidden[i]) != VISTA_NONE)
            list_stale(list, &(vista_stale_edit){
                                 VISTA_EDIT_HIDE, hidden[i],
                                 .reason = "the world has no instance or building of that id"});
    vista_index_free(NULL, &lost);
    free(hidden);
    return status;
}

static void sum_up(const vista_scene *scene, cJSON *report)
{
    const vista_journal *journal = &scene->edits.journal;
    vista_edit_stats stats = VISTA_EDIT_STATS_INIT;
    vista_edits_read_stats(scene, &stats);
    cJSON_AddNumberToObject(report, "additions", stats.additions);
    cJSON_AddNumberToObject(report, "removals", stats.removals);
    cJSON_AddNumberToObject(report, "strokes", stats.strokes);
    cJSON_AddNumberToObject(report, "hiddenIds", (double)vista_scene_hidden_ids(scene, NULL, 0));
    cJSON *sets = cJSON_AddArrayToObject(report, "hiddenSets");
    VISTA_EACH (const vista_mark_record, mark, journal->marks)
        if (mark->set && mark->hidden)
            cJSON_AddItemToArray(sets, cJSON_CreateString(vista_journal_text(journal, mark->set)));
}

static vista_status check(vista_scene *scene, const char *const *operands, cJSON *report,
                          vista_error *error)
{
    VISTA_TRY(vista_edits_load(scene, operands[1], error));
    sum_up(scene, report);
    cJSON *stale = cJSON_AddArrayToObject(report, "stale");
    VISTA_TRY(stale_find(scene, SIZE_MAX, list_stale, stale, &(bool){false}, error));
    return list_lost(scene, operands[0], stale, error);
}

static int run(const char *const *operands)
{
    vista_error error;
    cJSON *report = cJSON_CreateObject();
    vista_scene *scene =
        session_open(operands[0], (vista_scene_options){.synchronous = true}, &error);
    const bool checked = scene && check(scene, operands, report, &error) == VISTA_OK;
    vista_scene_destroy(scene);
    (checked ? command_report : cJSON_Delete)(report);
    return checked ? EXIT_SUCCESS : command_fail("%s", error.message);
}

const command edits_command = {
    .name = "edits",
    .operands = "WORLD SAVE",
    .summary = "Sum up a save, and list its edits that no longer apply to a world.",
    .example = "vistalod edits alps.vista game.save --mount isle.vista@4096,0",
    .min_operands = 2,
    .max_operands = 2,
    .options = options,
    .run = run};
