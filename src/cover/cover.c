/* Which cells of cover the viewers want, and which of them are on show. */
#include "src/cover/cover.h"

#include "src/model/chains.h"
#include "src/query/caster.h"

/* In ranges. Cells are made before they can be seen, and kept until a little farther. */
static const double MADE_WITHIN = 1.15, KEPT_WITHIN = 1.3, LARGEST_CELL = 0.8;
/* A viewer who is more ranges than this above the ground is near none, but for cliffs. */
static const double HIGHEST_VIEWER = 2;
static const float NEAREST_VIEW = 1.5F; /* metres, for the size of a model's textures */

enum { LOAD_RANK = 4 }; /* after the layers that are drawn */

/* One viewer's look at one rule. */
typedef struct search {
    vista_cover *cover;
    vista_step *step;
    vista_layer *layer;
    const vista_cover_record *rule;
    uint32_t viewer;
    vista_vec3 eye;
    double range;
    uint32_t request; /* VISTA_NONE until it has a cell */
} search;

static uint32_t model_of(const search *s)
{
    return s->layer->numbering->first.models + s->rule->model;
}

/* It ranks below all that is wanted, so that it never evicts the ground that it grows on. */
static void add_to_request(search *s, vista_entry *entry, double distance)
{
    vista_cache *cache = s->step->cache;
    const vista_request request = {VISTA_RANK_STAND_IN, VISTA_CAUSE_VIEWER, 1, VISTA_NONE,
                                   .viewers = (uint8_t)(1U << s->viewer)};
    if (s->request == VISTA_NONE)
        s->request = vista_cache_request(cache, &request);
    vista_cache_add(cache, entry,
                    vista_entry_is_ready(entry) ? UINT32_MAX
                                                : vista_load_order(VISTA_LOAD_IN_VIEW, LOAD_RANK, 0,
                                                                   (float)(1 / (distance + 1))));
}

static void follow_journal(vista_cover_site *site, const vista_edits *edits)
{
    if (site->journal != edits->restarted_at)
        site->checked = site->edited = 0;
    if (site->checked != edits->applied) {
        const vista_edit_filter newer = vista_site_filter(site, site->checked, edits->applied);
        if (vista_journal_may_pass(&edits->journal, &newer))
            site->edited = edits->applied;
    }
    site->checked = edits->applied;
    site->journal = edits->restarted_at;
}

static vista_entry *create_cell(vista_cache *cache, const vista_cover_site *site, uint64_t key)
{
    const size_t side = vista_cell_candidates(site->plot.rule, site->plot.side), token = 16;
    vista_entry *entry = vista_cache_create(cache, key);
    if (!entry)
        return NULL;
    entry->source = VISTA_EDITS_SOURCE;
    entry->prepare = vista_sow_cell;
    entry->ref = (vista_blob_ref){key, (uint32_t)token, VISTA_BLOB_DATA};
    entry->node.hash = key;
    entry->node.layer = "cover";
    entry->node.source = site->plot.model;
    entry->node.bytes = sizeof(vista_asset) + token + vista_cell_bytes(side * side);
    vista_asset_of(entry)->link = site->key;
    return entry;
}

/* The one that the site should have now. */
static vista_entry *cell_of(vista_cache *cache, const vista_cover_site *site)
{
    const uint64_t edits = site->edited ? (uint64_t)site->journal << 32 | site->edited : 0;
    const uint64_t key = vista_hash_mix(
        vista_hash_mix(site->key ^ site->plot.weights->key, site->plot.mesh->key), edits);
    vista_entry *entry = vista_handle_entry(site->next);
    if (!entry || entry->key != key)
        entry = vista_cache_find(cache, key);
    return entry ? (vista_is_cover(entry) ? entry : NULL) : create_cell(cache, site, key);
}

/* A cell is quick to make again, so none is kept that is not in use. */
static void discard(vista_cache *cache, vista_handle cell)
{
    vista_entry *entry = vista_handle_entry(cell);
    if (entry && vista_entry_is_resident(entry))
        vista_cache_evict(cache, entry, VISTA_CAUSE_REPLACED);
}

static void request_site(search *s, vista_cover_site *site, double distance)
{
    vista_cache *cache = s->step->cache;
    vista_entry *cell = cell_of(cache, site), *shown = vista_handle_entry(site->shown);
    if (!cell)
        return;
    if (vista_handle_entry(site->next) != cell && vista_handle_entry(site->next) != shown)
        discard(cache, site->next);
    site->next = vista_handle_of(cell);
    if (vista_entry_is_ready(cell) && shown != cell) {
        discard(cache, site->shown);
        site->shown = site->next;
    } else if (shown != cell && vista_entry_is_ready(shown)) {
        add_to_request(s, shown, distance);
    }
    add_to_request(s, cell, distance);
}

/* NULL when memory runs out. */
static vista_cover_site *add_site(search *s, uint64_t key)
{
    vista_cover *cover = s->cover;
    if (VISTA_RESERVE(s->step->allocator, cover->sites, cover->sites.count + 1) &&
        vista_index_put(s->step->allocator, &cover->by_key, key, (uint32_t)cover->sites.count)) {
        cover->sites.items[cover->sites.count] = (vista_cover_site){key};
        return &cover->sites.items[cover->sites.count++];
    }
    s->step->out_of_memory = true;
    return NULL;
}

static void want_plot(search *s, uint64_t key, const vista_cover_plot *plot, double distance)
{
    if (distance > KEPT_WITHIN * s->range)
        return;
    const uint32_t known = vista_index_find(&s->cover->by_key, key);
    vista_cover_site *site = known != VISTA_NONE                  ? &s->cover->sites.items[known]
                             : distance <= MADE_WITHIN * s->range ? add_site(s, key)
                                                                  : NULL;
    if (!site)
        return;
    site->plot = *plot;
    site->viewers |= (uint8_t)(1U << s->viewer);
    follow_journal(site, s->cover->edits);
    request_site(s, site, distance);
}

static void search_leaf(search *s, vista_tile tile)
{
    const double reach = KEPT_WITHIN * s->range;
    vista_cover_plot plot = {s->rule,
                             s->layer,
                             vista_tile_peek(s->step->cache, tile, 0),
                             vista_tile_peek(s->step->cache, tile, VISTA_WEIGHTS_BLOB),
                             .side = ldexp(s->layer->palette->bucket_size, tile.record->level),
                             .model = model_of(s)};
    if (!vista_entry_is_ready(plot.mesh) || !vista_entry_is_ready(plot.weights) ||
        !plot.mesh->node.mesh || !vista_is_weights(plot.weights) ||
        !(plot.side > 0 && plot.side < 1e9))
        return;
    const vista_mesh *mesh = plot.mesh->node.mesh;
    plot.space = vista_space_of_tile(&plot.mesh->node, mesh, s->layer->palette->bucket_size);
    plot.heights[0] = mesh->offset[1];
    plot.heights[1] = mesh->offset[1] + mesh->scale[1] * UINT16_MAX;
    const vista_vec3 eye = vista_space_enter(&plot.space, s->eye);
    const double *corner = plot.space.corner;
    while (plot.side > LARGEST_CELL * s->rule->range)
        plot.side /= 2;
    const uint64_t seed =
        vista_hash_bytes(vista_asset_of(plot.mesh)->edits.base_key, s->rule, sizeof *s->rule);
    int64_t first[2], last[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const double at = (axis ? eye.z : eye.x) - corner[axis],
                     count = VISTA_CLAMP(ceil(plot.space.size[axis] / plot.side), 0, 1e15);
        first[axis] = (int64_t)VISTA_CLAMP(floor((at - reach) / plot.side), 0, count);
        last[axis] = (int64_t)VISTA_CLAMP(floor((at + reach) / plot.side), -1, count - 1);
    }
    for (int64_t row = first[1]; row <= last[1]; row++)
        for (int64_t column = first[0]; column <= last[0]; column++) {
            plot.x = corner[0] + (double)column * plot.side;
            plot.z = corner[1] + (double)row * plot.side;
            want_plot(s, vista_derived_id(seed, column, row), &plot,
                      vista_plot_distance(&plot, eye));
        }
}

static void search_tiles(search *s, vista_tiles tiles)
{
    VISTA_EACH_SIBLING (tile, tiles) {
        const vista_box box = vista_tile_box(tile.record);
        vista_tiles children;
        if (vista_box_ground_distance(&box, s->eye) > KEPT_WITHIN * s->range)
            continue;
        if (vista_tile_has_weights(tile))
            search_leaf(s, tile);
        else if (vista_tile_children(s->step->cache, &tile, &children))
            search_tiles(s, children);
    }
}

static void request_rule(search *s)
{
    search_tiles(s, vista_top_tiles(s->layer, vista_roots_peek(s->step->cache, s->layer)));
    if (s->request == VISTA_NONE)
        return;
    vista_lod_chain *model = vista_model_at(s->step, model_of(s));
    const vista_level_request levels = {model->present & ~(1U << VISTA_IMPOSTOR),
                                        (uint8_t)(1U << s->viewer), 1, s->request};
    vista_maker_install(&s->cover->edits->additions.maker, s->step->cache);
    vista_request_model(s->step, model, s->viewer, levels,
                        (float)s->step->worlds->shown->world.models[model->index]->radius *
                            s->rule->scale[1],
                        NEAREST_VIEW);
}

static void request_for_viewer(search s, const vista_manifest *world)
{
    const vista_hit ground = vista_ground_below(s.step, s.eye);
    const vista_grid *grid = s.layer->grid;
    const double clearance =
        ground.kind
            ? grid->height(s.eye) - grid->height(vista_vec3_load(ground.position)) - ground.error
            : 0;
    for (s.rule = world->cover; s.rule < world->cover + world->cover_count; s.rule++) {
        s.range = vista_cover_range(s.step, s.rule);
        s.request = VISTA_NONE;
        if (s.range > 0 && clearance < HIGHEST_VIEWER * s.range)
            request_rule(&s);
    }
}

/* A site stays until its load has come back, so that the cell is not left behind. */
static void drop_unwanted(vista_cover *cover, vista_step *step)
{
    for (size_t i = cover->sites.count; i-- > 0;) {
        vista_cover_site *site = &cover->sites.items[i];
        const vista_entry *next = vista_handle_entry(site->next);
        if (site->viewers)
            continue;
        discard(step->cache, site->shown);
        discard(step->cache, site->next);
        if (next && next->state == VISTA_ENTRY_LOADING)
            continue;
        vista_index_remove(&cover->by_key, site->key);
        *site = cover->sites.items[--cover->sites.count];
        if (i < cover->sites.count) /* it is in the index already, so this needs no memory */
            vista_index_put(step->allocator, &cover->by_key, site->key, (uint32_t)i);
    }
}

void vista_cover_request(vista_cover *cover, vista_step *step)
{
    vista_stack *stack = step->worlds->shown;
    VISTA_EACH (vista_cover_site, site, cover->sites)
        site->viewers = 0;
    for (vista_layer *layer = stack->layers; layer < stack->layers + stack->world.layer_count;
         layer++) {
        const vista_manifest *world =
            layer->palette ? &stack->mounts[layer->numbering->mount]->manifest : NULL;
        for (uint32_t viewer = 0; world && world->cover_count && viewer < VISTA_MAX_VIEWS; viewer++)
            if (vista_pages(step, viewer))
                request_for_viewer((search){cover, step, layer, .viewer = viewer,
                                            step->cameras->viewers[viewer].position},
                                   world);
    }
    drop_unwanted(cover, step);
    cover->edits->additions.maker.made = 0;
    stack->tiles.end = step->cache->requests.count; /* so that viewers wait for it */
}

void vista_cover_show(vista_cover *cover, vista_step *step)
{
    VISTA_EACH (const vista_cover_site, site, cover->sites) {
        if (!vista_site_cell(step->cache, site))
            continue;
        vista_lod_chain *model = vista_model_at(step, site->plot.model);
        vista_cache_touch(step->cache, site->shown.entry);
        vista_model_resolve(step, model);
        vista_model_touch(step, model, model->usable & ~(1U << VISTA_IMPOSTOR));
    }
}
