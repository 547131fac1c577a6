/* The edits that a world gives nothing to act on, as after a patch. */
#include <stdio.h>

#include "src/edit/find.h"

typedef struct reviewer {
    const vista_edits *edits;
    vista_stale_edit_visitor *visit;
    void *user;
    vista_index added, removed; /* from an id to the first addition, and to the last removal */
} reviewer;

static void report(const reviewer *r, const vista_edit_record *edit, const char *what,
                   const char *name)
{
    char reason[256];
    snprintf(reason, sizeof reason, "the world has no %s%s%.160s%s", what, name ? " \"" : "",
             name ? name : "", name ? "\"" : "");
    r->visit(r->user,
             &(vista_stale_edit){
                 edit->kind, edit->id, {edit->place[0], edit->place[1], edit->place[2]}, reason});
}

static void review_addition(const reviewer *r, const vista_edit_record *edit)
{
    const uint32_t removed_at = vista_index_find(&r->removed, edit->id);
    const char *model = vista_journal_text(&r->edits->journal, edit->model);
    char own[VISTA_LASTING_NAME_SIZE];
    if ((removed_at != VISTA_NONE && removed_at > edit->serial) ||
        vista_meaning_of(r->edits->step, model).model != VISTA_NONE)
        return;
    snprintf(own, sizeof own, "%.*s", (int)strcspn(model, "@"), model);
    report(r, edit,
           strchr(model, '@') ? "add-on, named or placed as before, with the model" : "model", own);
}

static void review_removal(const reviewer *r, const vista_edit_record *edit)
{
    if (vista_index_find(&r->added, edit->id) < edit->serial)
        return;
    const vista_found_thing target =
        vista_find_thing(r->edits->step, edit->id, vista_edit_area(edit), true);
    if (!target.entry && target.is_certain)
        report(r, edit, "instance or building of that id there", NULL);
}

static void review_stroke(const reviewer *r, const vista_edit_record *edit)
{
    const vista_stack *stack = r->edits->step->worlds->shown;
    for (uint32_t rank = 0; rank < stack->mount_count; rank++) {
        const vista_mount_state *world = &stack->states[stack->ranked[rank]];
        if (world->has_ground &&
            vista_box_ground_distance(&world->ground, vista_vec3_load(edit->place)) <
                edit->size[VISTA_EDIT_RADIUS])
            return;
    }
    report(r, edit, "ground there", NULL);
}

static bool list_ids(reviewer *r, const vista_edit_list *edits)
{
    const vista_allocator *allocator = r->edits->step->allocator;
    VISTA_EACH (const vista_edit_record, edit, *edits) {
        const bool is_first =
            edit->kind == VISTA_EDIT_ADD && vista_index_find(&r->added, edit->id) == VISTA_NONE;
        if ((is_first || edit->kind == VISTA_EDIT_REMOVE) &&
            !vista_index_put(allocator, is_first ? &r->added : &r->removed, edit->id, edit->serial))
            return false;
    }
    return true;
}

static void review_edits(const reviewer *r, const vista_edit_list *edits, const vista_area *area)
{
    VISTA_EACH (const vista_edit_record, edit, *edits) {
        const vista_area place = vista_area_about(edit->place[0], edit->place[2], 0);
        if (vista_areas_meet(&place, area))
            (edit->kind == VISTA_EDIT_ADD      ? review_addition
             : edit->kind == VISTA_EDIT_REMOVE ? review_removal
                                               : review_stroke)(r, edit);
    }
}

static void review_hidden_sets(const reviewer *r)
{
    VISTA_EACH (const vista_mark_record, mark, r->edits->journal.marks) {
        const char *set = vista_journal_text(&r->edits->journal, mark->set);
        if (set && mark->hidden && vista_meaning_of(r->edits->step, set).set == VISTA_NONE)
            report(r, &(vista_edit_record){.kind = VISTA_EDIT_HIDE}, "set", set);
    }
}

vista_status vista_review(const vista_edits *edits, vista_area area,
                          vista_stale_edit_visitor *visit, void *user, vista_error *error)
{
    const vista_allocator *allocator = edits->step->allocator;
    reviewer r = {edits, visit, user};
    vista_excerpt excerpt = {0};
    vista_status status =
        vista_excerpt_take(&excerpt, &edits->journal,
                           &(vista_edit_filter){VISTA_ALL_TOPICS, area, 0, UINT32_MAX}, error);
    if (status == VISTA_OK && !list_ids(&r, &excerpt.edits))
        status = VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        review_edits(&r, &excerpt.edits, &area);
    if (status == VISTA_OK && isinf(area.min[0]))
        review_hidden_sets(&r);
    vista_excerpt_free(&excerpt, allocator);
    vista_index_free(allocator, &r.added);
    vista_index_free(allocator, &r.removed);
    return status;
}
