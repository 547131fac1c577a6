#include "src/model/blocks.h"
#include "src/query/lease_record.h"
#include "src/scene/scene.h"

/* A spell lasts a fade and so many decisions. The instances' fades are not looked at: after the
 * last change, one may have to end before another can begin, and the third spell finds them over.
 */
enum { SPELLS = 3, DECISIONS_IN_SPELL = 8 };
static const double FADES_IN_SPELL = 1.01;

/* Draw lists are kept once so many builds in a row have changed no batch. */
enum { SAME_BUILDS = 8 };

static void fold(uint64_t *hash, uint64_t value)
{
    *hash = vista_hash_mix(*hash, value);
}

/* Groups that the host draws ask nothing of the pager. False if one of the others has moved. */
static bool fold_groups(uint64_t *hash, const vista_step *step)
{
    for (size_t i = 0; i < step->lod->blocks.count; i++) {
        const vista_group_block *block = step->lod->blocks.items[i];
        if (!vista_block_model(step, i))
            continue;
        if ((block->moved | block->added) & block->live)
            return false;
        fold(hash, i);
        fold(hash, block->live);
        fold(hash, block->forcing.off);
        for (int level = 0; level < VISTA_MAX_LEVELS; level++)
            fold(hash, block->forcing.level[level]);
        for (int viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++)
            if (block->views[viewer])
                fold(hash, block->views[viewer]->latches.set);
    }
    return true;
}

static void fold_leases(uint64_t *hash, const vista_scene *scene)
{
    VISTA_EACH (const uint64_t, slot, scene->leases.order) {
        const vista_lease_record *lease = scene->leases.records.items[*slot];
        fold(hash, *slot << 32 | lease->generation);
        fold(hash, lease->refused_bytes << 1 | (scene->step.time.now >= lease->ends_at));
        *hash = vista_hash_bytes(*hash, &lease->center, sizeof lease->center);
    }
    VISTA_EACH (const vista_blob_ref, pin, scene->pins.refs)
        fold(hash, pin->hash);
}

static bool is_any_viewer_moving(const vista_cameras *cameras)
{
    for (int viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++)
        if (cameras->viewers[viewer].views && cameras->viewers[viewer].speed != 0)
            return true;
    return false;
}

static bool is_calm(const vista_scene *scene)
{
    const vista_worlds *worlds = &scene->worlds;
    return worlds->shown && !worlds->next && !worlds->changed &&
           vista_cache_is_calm(&scene->cache) && !is_any_viewer_moving(&scene->cameras) &&
           !scene->hidden.changed.count && !scene->hidden.sets_changed &&
           vista_edits_are_settled(&scene->edits) && !scene->step.is_planning &&
           !scene->clusters.asking && !vista_scene_is_out_of_memory(scene);
}

void vista_rest_end(vista_scene *scene)
{
    vista_rest *rest = &scene->rest;
    if (rest->updates)
        vista_cache_catch_up(&scene->cache, rest->updates, rest->until);
    rest->is_resting = false;
    rest->spells = rest->decisions = rest->updates = rest->same_builds = 0;
    rest->fades = 0;
}

bool vista_rest_holds_for_inputs(vista_scene *scene)
{
    vista_rest *rest = &scene->rest;
    uint64_t inputs = 0;
    bool holds = is_calm(scene) && fold_groups(&inputs, &scene->step);
    if (holds)
        fold_leases(&inputs, scene);
    holds &= inputs == rest->inputs;
    holds &= !rest->is_resting ||
             !vista_cache_may_expire(&scene->cache, &rest->cache, scene->step.time.now);
    rest->inputs = inputs;
    if (!holds)
        vista_rest_end(scene);
    return rest->is_resting;
}

/* Padding may differ, which only costs a rest. */
static bool are_same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static bool have_views_changed(const vista_scene *scene)
{
    return !are_same_bytes(scene->cameras.views, scene->rest.cameras.views,
                           sizeof scene->cameras.views);
}

/* Where they look matters to the pager only with paging.outOfView off. */
static bool are_viewers_still(const vista_scene *scene)
{
    for (int i = 0; i < VISTA_MAX_VIEWS; i++) {
        const vista_viewer *is = &scene->cameras.viewers[i], *was = &scene->rest.cameras.viewers[i];
        const vista_camera *camera = &scene->cameras.views[i];
        if (is->views != was->views || (camera->set && camera->view.clusters))
            return false;
        if (is->views && (is->thresholds_changed || is->latches_cleared ||
                          !are_same_bytes(&is->position, &was->position, sizeof is->position)))
            return false;
    }
    return vista_globals_of(&scene->lod)->paging.out_of_view != 0 || !have_views_changed(scene);
}

bool vista_rest_holds_for_viewers(vista_scene *scene)
{
    if (!are_viewers_still(scene))
        vista_rest_end(scene);
    return scene->rest.is_resting;
}

static bool has_any_batch_changed(const vista_scene *scene)
{
    for (uint32_t view = 0; view < VISTA_MAX_VIEWS; view++) {
        const vista_draw_list *list = vista_scene_draws(scene, view);
        for (uint32_t i = 0; i < list->batch_count; i++)
            if (list->batches[i]->changed)
                return true;
    }
    return false;
}

static void refresh_draw_lists(vista_scene *scene)
{
    vista_rest *rest = &scene->rest;
    vista_step *step = &scene->step;
    if (have_views_changed(scene)) {
        memcpy(rest->cameras.views, scene->cameras.views, sizeof scene->cameras.views);
        rest->same_builds = 0;
    }
    if (rest->same_builds == SAME_BUILDS)
        return;
    VISTA_STAGE(
        step, "cull",
        vista_build_draw_lists(&scene->drawing, step, &scene->selection, &scene->instances));
    rest->same_builds = has_any_batch_changed(scene) ? 0 : rest->same_builds + 1;
}

static void decide_groups(vista_lod *lod, uint32_t viewer)
{
    vista_lod_decide_groups(lod, viewer);
    vista_lod_settle(lod, viewer);
    vista_lod_conclude(lod, viewer);
}

void vista_rest_update(vista_scene *scene)
{
    vista_rest *rest = &scene->rest;
    vista_step *step = &scene->step;
    rest->updates++;
    rest->until = step->time.now;
    for (uint32_t viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++) {
        /* The instances' last decision stays the latest. */
        scene->cameras.viewers[viewer].decision_count =
            rest->cameras.viewers[viewer].decision_count;
        if (scene->lod.deciding && scene->lod.viewers[viewer].active)
            VISTA_STAGE(step, "decide groups", decide_groups(&scene->lod, viewer));
    }
    refresh_draw_lists(scene);
    vista_leases_report(&scene->leases, step);
}

/* A tile on show with a weight of 1 is not fading. */
static bool fold_tiles(uint64_t *hash, const vista_selection *selection)
{
    bool are_solid = true;
    for (int viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++) {
        fold(hash, selection->viewers[viewer].coarse.count);
        VISTA_EACH (const vista_visible_tile, visible, selection->viewers[viewer].visible_tiles) {
            fold(hash, visible->entry->key);
            are_solid &= visible->weight == 1;
        }
    }
    return are_solid;
}

/* Under one, a group that the host draws can take the place of a baked instance. */
static bool has_instance_budget(const vista_lod *lod)
{
    VISTA_EACH (vista_class *const, cls, lod->classes)
        if ((*cls)->resolved.max_instances > 0)
            return true;
    return false;
}

/* Whether this update left all as the one before it did. */
static bool changed_nothing(vista_scene *scene)
{
    vista_rest *rest = &scene->rest;
    if (!is_calm(scene))
        return false;
    const bool are_still = are_viewers_still(scene);
    memcpy(&rest->cameras, &scene->cameras, sizeof scene->cameras);
    uint64_t tiles = 0;
    if (!are_still || !fold_tiles(&tiles, &scene->selection))
        return false;
    const uint64_t tiles_before = rest->tiles, cache_before = rest->cache.hash;
    rest->tiles = tiles;
    rest->cache = vista_cache_summarize(&scene->cache);
    return tiles == tiles_before && rest->cache.hash == cache_before && !rest->cache.waits;
}

void vista_rest_consider(vista_scene *scene)
{
    vista_rest *rest = &scene->rest;
    if (!changed_nothing(scene)) {
        vista_rest_end(scene);
        return;
    }
    rest->fades += scene->step.time.fade_step;
    rest->decisions += scene->lod.deciding;
    if (!scene->lod.deciding || rest->decisions < DECISIONS_IN_SPELL ||
        rest->fades < FADES_IN_SPELL)
        return;
    rest->decisions = 0;
    rest->fades = 0;
    rest->is_resting = ++rest->spells >= SPELLS && !has_instance_budget(&scene->lod);
}
