#include "src/nav/edits.h"

#include "src/nav/scenery.h"

uint32_t vista_nav_stroke_count(const vista_scene *scene)
{
    const vista_journal *journal = &scene->edits.journal;
    return journal->cells.count ? journal->cells.items[0].record.counts[VISTA_STROKES] : 0;
}

/* No addition reaches farther from its place. */
static double reach_of_additions(const vista_edits *edits)
{
    const vista_cell_record *all = &edits->journal.cells.items[0].record;
    double reach = 0;
    VISTA_EACH_BIT (bit, all->models)
        reach = VISTA_MAX(reach, edits->additions.classes[bit].reach);
    return reach * all->max_scale;
}

typedef struct widener {
    vista_area *area;
    vista_vec3 offset; /* of the world */
} widener;

static vista_status take_in_leaf(void *user, const vista_tile_record *tile,
                                 const vista_blob_ref *content, bool is_leaf, vista_error *error)
{
    const widener *w = user;
    const vista_box box = vista_box_grown(vista_box_moved(vista_tile_box(tile), w->offset), 1);
    (void)content, (void)error;
    for (size_t axis = 0; is_leaf && axis < 2; axis++) {
        w->area->min[axis] = VISTA_MIN(w->area->min[axis], box.min[2 * axis]);
        w->area->max[axis] = VISTA_MAX(w->area->max[axis], box.max[2 * axis]);
    }
    return VISTA_OK;
}

/* Any stroke on a tile of terrain may split a large triangle, and so change how another is meshed.
 */
static vista_status widen_to_terrain(vista_scene *scene, const vista_box *box, vista_area *area,
                                     vista_error *error)
{
    vista_status status = VISTA_OK;
    for (uint32_t rank = 0; rank < scene->worlds.shown->mount_count; rank++) {
        const vista_nav_world world = vista_nav_world_at(scene, scene->worlds.shown->ranked[rank]);
        widener w = {area, vista_placement_metres(&world.numbering.placement)};
        const vista_box own = vista_box_moved(*box, vista_times(w.offset, -1));
        for (uint32_t i = 0; i < world.manifest->layer_count && !vista_nav_failed(status); i++) {
            const vista_layer_record *layer = &world.manifest->layers[i];
            if (layer->role == VISTA_ROLE_TERRAIN)
                status = vista_nav_worse(status, vista_nav_visit(&world, layer, &own, INT32_MIN,
                                                                 take_in_leaf, &w, error));
        }
    }
    return status;
}

vista_status vista_nav_edits_list(vista_scene *scene, const vista_box *box, vista_nav_edits **edits,
                                  vista_error *error)
{
    const vista_journal *journal = &scene->edits.journal;
    *edits = NULL;
    if (!journal->serial)
        return VISTA_OK;
    /* The next update looks up the names of those that were made in this one. */
    if (scene->edits.applied != journal->serial || scene->edits.was_replaced ||
        scene->edits.must_refit)
        return VISTA_NAV_LATER;
    const vista_area around = vista_area_grown(
        vista_area_of(box), reach_of_additions(&scene->edits) + VISTA_NAV_EDIT_MARGIN);
    const vista_edit_filter things = {1U << VISTA_ADDITIONS | VISTA_ALL_REMOVALS, around, 0,
                                      UINT32_MAX};
    vista_edit_filter strokes = {1U << VISTA_STROKES, around, 0, UINT32_MAX};
    if (vista_journal_may_pass(journal, &strokes))
        VISTA_TRY(widen_to_terrain(scene, box, &strokes.area, error));
    else if (!vista_journal_may_pass(journal, &things))
        return VISTA_OK;
    vista_nav_edits *made = vista_allocate_zeroed(&scene->allocator, 1, sizeof *made);
    if (!made || !vista_excerpt_begin(&made->things, journal, &things) ||
        !vista_excerpt_begin(&made->strokes, journal, &strokes)) {
        vista_nav_edits_destroy(&scene->allocator, made);
        return VISTA_FAIL_MEMORY(error);
    }
    *edits = made;
    return VISTA_OK;
}

void vista_nav_edits_read(const vista_allocator *allocator, vista_nav_edits *edits)
{
    edits->status = vista_excerpt_finish(&edits->things, allocator, &edits->error);
    if (edits->status == VISTA_OK)
        edits->status = vista_excerpt_finish(&edits->strokes, allocator, &edits->error);
    edits->is_read = true;
}

void vista_nav_edits_destroy(const vista_allocator *allocator, vista_nav_edits *edits)
{
    if (!edits)
        return;
    vista_excerpt_end(&edits->things);
    vista_excerpt_end(&edits->strokes);
    vista_excerpt_free(&edits->things, allocator);
    vista_excerpt_free(&edits->strokes, allocator);
    vista_release(allocator, edits);
}
