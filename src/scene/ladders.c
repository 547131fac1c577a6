#include "src/scene/ladders.h"

#include "src/scene/observer.h"

enum { LAYER_RANK = 2 }; /* with the trees: instances are of no use without their models */

static vista_entry *peek_rung(const vista_ladder *ladder, unsigned rung)
{
    return rung < VISTA_FORMS ? vista_handle_entry(ladder->rungs[rung]) : NULL;
}

static vista_entry *rung_entry(vista_cache *cache, vista_ladder *ladder, unsigned rung)
{
    vista_entry *entry = peek_rung(ladder, rung);
    if (entry)
        return entry;
    uint64_t key = vista_hash_mix(ladder->refs[rung].hash, (uint64_t)ladder->index << 8 | rung);
    key = vista_hash_bytes(key, &ladder->refs[rung], sizeof *ladder->refs);
    entry = vista_cache_find(cache, key);
    if (!entry && (entry = vista_cache_create(cache, key))) {
        entry->node.layer = ladder->is_texture ? "textures" : "models";
        entry->node.source = ladder->index;
        entry->node.level = rung;
        vista_entry_describe(entry, &ladder->refs[rung]);
    }
    ladder->rungs[rung] = vista_handle_of(entry);
    return entry;
}

/* Of two as near, the coarser. VISTA_NO_FORM if there is none. */
static unsigned nearest_rung(unsigned rung, unsigned among)
{
    for (unsigned step = 0; step < VISTA_FORMS; step++) {
        if (among >> (rung + step) & 1)
            return rung + step;
        if (step <= rung && among >> (rung - step) & 1)
            return rung - step;
    }
    return VISTA_NO_FORM;
}

typedef struct survey {
    unsigned ready, usable, given_up; /* rungs */
} survey;

static survey survey_of(const vista_cache *cache, const vista_ladder *ladder)
{
    survey found = {0};
    VISTA_EACH_BIT (rung, ladder->present) {
        const vista_entry *entry = peek_rung(ladder, (unsigned)rung);
        found.ready |= (unsigned)vista_entry_is_ready(entry) << rung;
        found.usable |= (unsigned)vista_cache_can_use(cache, entry) << rung;
        found.given_up |= (unsigned)(entry && entry->given_up) << rung;
    }
    return found;
}

/* Steps through the textures of a loaded mesh. Start from zero. */
typedef struct texture_cursor {
    uint32_t next;
    const vista_part *part;
    vista_ladder *texture;
} texture_cursor;

static bool next_texture(const vista_catalog *catalog, const vista_entry *entry, texture_cursor *at)
{
    const vista_mesh *mesh = entry->node.mesh;
    while (catalog->world.texture_count && at->next / VISTA_MAP_COUNT < mesh->part_count) {
        at->part = &mesh->parts[at->next / VISTA_MAP_COUNT];
        unsigned map = at->next++ % VISTA_MAP_COUNT;
        if (at->part->material >= catalog->world.material_count)
            continue;
        uint32_t texture = catalog->manifest.materials[at->part->material].maps[map].texture;
        if (texture != VISTA_NONE) {
            at->texture = &catalog->textures[texture];
            return true;
        }
    }
    return false;
}

bool vista_mesh_has_textures(const vista_scene *scene, const vista_entry *mesh, bool admitted)
{
    for (texture_cursor at = {0}; next_texture(scene->catalog, mesh, &at);) {
        survey sizes = survey_of(&scene->cache, at.texture);
        if (!(admitted ? sizes.usable : sizes.ready) && sizes.given_up != at.texture->present)
            return false;
    }
    return true;
}

static vista_entry *bound_size(const vista_cache *cache, const vista_ladder *texture)
{
    survey sizes = survey_of(cache, texture);
    return peek_rung(texture,
                     nearest_rung(texture->size, sizes.usable ? sizes.usable : sizes.ready));
}

const vista_node *vista_scene_texture(const vista_scene *scene, uint32_t texture)
{
    if (!scene->catalog || texture >= scene->catalog->world.texture_count)
        return NULL;
    const vista_entry *entry = bound_size(&scene->cache, &scene->catalog->textures[texture]);
    return entry ? &entry->node : NULL;
}

void vista_mesh_touch(vista_scene *scene, vista_entry *mesh)
{
    vista_cache_touch(&scene->cache, mesh);
    for (texture_cursor at = {0}; next_texture(scene->catalog, mesh, &at);)
        vista_cache_touch(&scene->cache, bound_size(&scene->cache, at.texture));
}

static unsigned with_textures(const vista_scene *scene, const vista_ladder *model, unsigned forms,
                              bool admitted)
{
    VISTA_EACH_BIT (form, model->is_texture ? 0 : forms)
        if (!vista_mesh_has_textures(scene, peek_rung(model, (unsigned)form), admitted))
            forms &= ~(1U << form);
    return forms;
}

void vista_model_resolve(vista_scene *scene, vista_ladder *model)
{
    if (model->resolved_at == scene->cache.round)
        return;
    model->resolved_at = scene->cache.round;
    model->touched = 0;
    unsigned usable = with_textures(scene, model, survey_of(&scene->cache, model).usable, true);
    uint8_t substitute[VISTA_FORMS];
    for (unsigned form = 0; form < VISTA_FORMS; form++)
        substitute[form] = (uint8_t)nearest_rung(form, usable);
    if (!model->revision || memcmp(substitute, model->substitute, sizeof substitute) != 0)
        model->revision = ++scene->ladder_revision;
    memcpy(model->substitute, substitute, sizeof substitute);
}

void vista_model_touch(vista_scene *scene, vista_ladder *model, unsigned forms)
{
    VISTA_EACH_BIT (form, forms & ~model->touched)
        vista_mesh_touch(scene, peek_rung(model, (unsigned)form));
    model->touched |= forms;
}

/* ---- Demands -------------------------------------------------------------------------------- */

static void join_demand(const vista_cache *cache, vista_catalog *catalog, vista_ladder *ladder,
                        vista_demand demand)
{
    if (ladder->demanded_at != cache->round) {
        ladder->demanded_at = cache->round;
        ladder->by_world = ladder->by_groups = (vista_demand){0};
        memset(ladder->detail, 0, sizeof ladder->detail);
        if (ladder->is_texture)
            catalog->demanded_textures[catalog->demanded_texture_count++] = ladder->index;
        else
            catalog->demanded_models[catalog->demanded_model_count++] = ladder->index;
    }
    bool by_groups = demand.parent == VISTA_NONE || (demand.parent < cache->wishes.count &&
                                                     cache->wishes.items[demand.parent].rationed);
    vista_demand *joined = by_groups ? &ladder->by_groups : &ladder->by_world;
    if (!joined->rungs || demand.value > joined->value) {
        joined->value = demand.value;
        joined->parent = demand.parent;
    }
    joined->rungs |= demand.rungs;
    joined->viewers |= demand.viewers;
}

/* A coarser form is never shown nearer than the threshold that leads to it. */
static double nearest_showing(const vista_thresholds *t, unsigned form, double radius)
{
    unsigned latch = form == VISTA_IMPOSTOR ? VISTA_LATCH_IMPOSTOR : form - 1;
    if (form == 0 || !((t->used & ~t->by_height) >> latch & 1))
        return 0;
    return t->down[latch] * (t->by_radius >> latch & 1 ? radius : 1);
}

void vista_demand_model(vista_scene *scene, vista_ladder *model, uint32_t viewer,
                        vista_demand demand, float radius, float distance)
{
    join_demand(&scene->cache, scene->catalog, model, demand);
    if (!scene->catalog->world.texture_count)
        return;
    const vista_optics *optics = &scene->lod.viewers[viewer].optics;
    const vista_thresholds *thresholds = vista_class_thresholds(&scene->lod, model->cls, viewer);
    double scale = radius / VISTA_MAX(model->cls->ruling.model.radius, 1e-9);
    VISTA_EACH_BIT (form, demand.rungs) {
        double nearest = demand.parent == VISTA_NONE
                             ? 0 /* a group's distance is exact */
                             : nearest_showing(thresholds, (unsigned)form, radius);
        double pixels = scale * vista_pixels_per_metre(optics, VISTA_MAX(distance, nearest));
        model->detail[form] = VISTA_MAX(model->detail[form], (float)pixels);
    }
}

void vista_demand_textures(vista_scene *scene, vista_catalog *catalog, const vista_entry *mesh,
                           vista_demand demand, float pixels_per_metre)
{
    demand.rungs = 1; /* which size is known only once all have asked */
    if (!mesh || mesh->state < VISTA_ENTRY_LOADED)
        return;
    for (texture_cursor at = {0}; next_texture(catalog, mesh, &at);) {
        join_demand(&scene->cache, catalog, at.texture, demand);
        float texels = pixels_per_metre * at.part->texture_span;
        at.texture->detail[0] = VISTA_MAX(at.texture->detail[0], texels);
    }
}

void vista_demand_namesakes(vista_scene *scene)
{
    vista_catalog *next = scene->next_catalog;
    for (uint32_t i = 0; i < next->world.model_count; i++) {
        uint32_t passport = vista_lod_find_model(&scene->lod, next->world.models[i]->name);
        uint32_t index =
            passport == VISTA_NONE ? VISTA_NONE : scene->lod.models.items[passport].paged;
        const vista_ladder *old = index == VISTA_NONE ? NULL : &scene->catalog->models[index];
        if (!old || old->demanded_at != scene->cache.round)
            continue;
        join_demand(&scene->cache, next, &next->models[i], old->by_world);
        join_demand(&scene->cache, next, &next->models[i], old->by_groups);
        memcpy(next->models[i].detail, old->detail, sizeof old->detail);
    }
}

/* ---- Wishes --------------------------------------------------------------------------------- */

typedef struct wisher {
    vista_scene *scene;
    vista_catalog *catalog;
    vista_ladder *ladder;
    const vista_demand *demand;
} wisher;

/* A wish is never worth more than the tile that led to it. Otherwise it could push that tile out,
 * lose its own reason, and let the tile back in, for ever. */
static void wish_rung(const wisher *w, unsigned rung, vista_rank rank, float share, float detail)
{
    vista_cache *cache = &w->scene->cache;
    const bool by_groups = w->demand == &w->ladder->by_groups, ahead = rank == VISTA_RANK_PREFETCH;
    vista_entry *entry = rung == VISTA_NO_FORM ? NULL : rung_entry(cache, w->ladder, rung);
    if (!entry)
        return;
    vista_wish wish = {rank,
                       w->catalog != w->scene->catalog ? VISTA_CAUSE_RELOAD
                       : ahead                         ? VISTA_CAUSE_PREFETCH
                       : rank == VISTA_RANK_STAND_IN   ? VISTA_CAUSE_STAND_IN
                       : by_groups                     ? VISTA_CAUSE_GROUP
                                                       : VISTA_CAUSE_VIEWER,
                       ahead ? 0 : w->demand->value * share,
                       w->demand->parent,
                       .independent = true,
                       .rationed = by_groups,
                       .viewers = ahead ? 0 : w->demand->viewers};
    vista_demand follows = {.viewers = wish.viewers, .value = wish.value};
    follows.parent = vista_cache_wish(cache, &wish);
    if (w->catalog != w->scene->catalog)
        vista_stage(cache, entry);
    vista_cache_add(cache, entry,
                    vista_urgency(wish.viewers ? VISTA_HASTE_IN_VIEW : VISTA_HASTE_PREFETCH,
                                  LAYER_RANK, VISTA_FORMS - rung, wish.value));
    if (!w->ladder->is_texture)
        vista_demand_textures(w->scene, w->catalog, entry, follows, detail);
}

/* The cheapest rung that can take the place of `rung`. */
static unsigned base_rung(unsigned rung, unsigned possible)
{
    return rung == VISTA_IMPOSTOR
               ? nearest_rung(rung, possible)
               : nearest_rung(VISTA_IMPOSTOR - 1, possible & ~(1U << VISTA_IMPOSTOR));
}

static void wish_demanded(const wisher *w)
{
    const vista_ladder *ladder = w->ladder;
    const survey rungs = survey_of(&w->scene->cache, ladder);
    const bool is_current = w->catalog == w->scene->catalog;
    const unsigned possible = ladder->present & ~rungs.given_up;
    const unsigned whole = is_current ? with_textures(w->scene, ladder, rungs.ready, false) : 0;
    VISTA_EACH_BIT (rung, w->demand->rungs) {
        const float detail = ladder->detail[rung];
        const unsigned target = nearest_rung((unsigned)rung, possible);
        wish_rung(w, target, VISTA_RANK_WANTED, 0.5f, detail);
        if (!is_current || whole >> target & 1)
            continue;
        if (whole)
            wish_rung(w, nearest_rung((unsigned)rung, whole), VISTA_RANK_STAND_IN, 1, detail);
        else
            wish_rung(w, base_rung((unsigned)rung, possible), VISTA_RANK_WANTED, 1, detail);
    }
    if (!w->scene->prefetching || ladder->is_texture || !is_current)
        return;
    const unsigned finest = vista_lowest_bit(w->demand->rungs);
    const unsigned finer = possible & (unsigned)vista_first_bits(finest);
    wish_rung(w, nearest_rung(finest, finer), VISTA_RANK_PREFETCH, 0, ladder->detail[finest]);
}

/* When not all will fit, the coarsest rungs come first, so that detail falls and nothing vanishes.
 */
static void wish_bases(const wisher *w)
{
    const unsigned possible = w->ladder->present & ~survey_of(&w->scene->cache, w->ladder).given_up;
    VISTA_EACH_BIT (rung, w->demand->rungs)
        wish_rung(w, base_rung((unsigned)rung, possible), VISTA_RANK_WANTED, 1, 0);
}

static void wish_each(wisher w, vista_ladder *ladders, const uint32_t *demanded, uint32_t count,
                      void (*wish)(const wisher *w))
{
    for (uint32_t i = 0; i < 2 * count; i++) {
        w.ladder = &ladders[demanded[i / 2]];
        w.demand = i % 2 ? &w.ladder->by_groups : &w.ladder->by_world;
        if (w.demand->rungs)
            wish(&w);
    }
}

static void wish_all(wisher w, vista_ladder *ladders, const uint32_t *demanded, uint32_t count)
{
    const vista_cache *cache = &w.scene->cache;
    wish_each(w, ladders, demanded, count, wish_demanded);
    if (cache->wanted_bytes > cache->limits.max_bytes)
        wish_each(w, ladders, demanded, count, wish_bases);
}

/* The smallest size with enough texels, kept while it is within the band. */
static void choose_size(vista_ladder *texture, double hysteresis, bool latched)
{
    const double texels = texture->detail[0];
    const unsigned count = vista_bit_count(texture->present);
    const double band = latched ? hysteresis : 0;
    unsigned size = texture->size;
    while (size > 0 && texels > texture->refs[size].count * (1 + band))
        size--;
    while (size + 1 < count && texels <= texture->refs[size + 1].count * (1 - band))
        size++;
    texture->size = size;
    texture->by_world.rungs <<= size;
    texture->by_groups.rungs <<= size;
}

void vista_wish_ladders(vista_scene *scene, vista_catalog *catalog)
{
    const wisher w = {scene, catalog};
    wish_all(w, catalog->models, catalog->demanded_models, catalog->demanded_model_count);
    for (uint32_t i = 0; i < catalog->demanded_texture_count; i++) {
        vista_ladder *texture = &catalog->textures[catalog->demanded_textures[i]];
        choose_size(texture, vista_globals_of(scene)->hysteresis,
                    peek_rung(texture, texture->size) != NULL);
    }
    wish_all(w, catalog->textures, catalog->demanded_textures, catalog->demanded_texture_count);
    catalog->demanded_model_count = catalog->demanded_texture_count = 0;
}
