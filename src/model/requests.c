/* From claims on models and textures to requests.
 *
 * A level's priority never exceeds that of the best tile that claims it. Otherwise loading it could
 * evict that tile, which would end the claim and let the tile back in, for ever. */
#include "src/model/levels.h"

enum { LAYER_RANK = 2 }; /* with the trees: instances are of no use without their models */

static const vista_blob_ref *ref_of(const vista_step *step, const vista_lod_chain *chain,
                                    unsigned level)
{
    return VISTA_IS_FULL && level == VISTA_IMPOSTOR && chain->octahedral &&
                   vista_globals_of(step->lod)->impostors.octahedral != 0
               ? chain->octahedral
               : &chain->refs[level];
}

static vista_entry *level_entry(const vista_step *step, vista_lod_chain *chain, unsigned level)
{
    vista_cache *cache = step->cache;
    vista_entry *entry = peek_level(chain, level);
    if (entry)
        return entry;
    const vista_blob_ref *ref = ref_of(step, chain, level);
    uint64_t key = vista_hash_mix(ref->hash, (uint64_t)chain->index << 8 | level);
    key = vista_hash_bytes(key ^ vista_numbering_salt(chain->numbering), ref, sizeof *ref);
    if (cache->texture_target) /* a reload may give the same image another use */
        key ^= chain->recipe.uses << 8 | chain->recipe.cutoff;
    entry = vista_cache_find(cache, key);
    if (!entry && (entry = vista_cache_create(cache, key))) {
        entry->node.layer = chain->is_texture ? "textures" : "models";
        entry->node.source = chain->index;
        entry->node.level = level;
        vista_asset_of(entry)->recipe = chain->recipe;
        vista_entry_describe(cache, entry, ref, chain->numbering);
    }
    if (!vista_entry_is_blob(entry, ref))
        return NULL;
    chain->entries[level] = vista_handle_of(entry);
    return entry;
}

static bool outranks(const vista_claim *a, const vista_claim *b)
{
    return a->rank != b->rank ? a->rank < b->rank : a->priority > b->priority;
}

static void join_claim(vista_claim *joined, vista_claim claim, bool is_first)
{
    const uint8_t viewers = claim.viewers | (is_first ? 0 : joined->viewers);
    if (is_first || outranks(&claim, joined))
        *joined = claim;
    joined->viewers = viewers;
}

static void open_claims(const vista_cache *cache, vista_stack *stack, vista_lod_chain *chain)
{
    if (chain->requested_at == cache->round)
        return;
    chain->requested_at = cache->round;
    chain->claims[0].levels = chain->claims[1].levels = 0;
    memset(chain->detail, 0, sizeof chain->detail);
    if (chain->is_texture)
        stack->requested_textures[stack->requested_texture_count++] = chain->index;
    else
        stack->requested_models[stack->requested_model_count++] = chain->index;
}

static void add_claims(const vista_cache *cache, vista_stack *stack, vista_lod_chain *chain,
                       vista_level_request asked)
{
    const vista_request *parent =
        asked.parent < cache->requests.count ? &cache->requests.items[asked.parent] : NULL;
    const vista_claim claim = {asked.priority, parent ? asked.parent : VISTA_NONE,
                               (uint8_t)(parent ? parent->rank : VISTA_RANK_WANTED), asked.viewers};
    vista_claims *claims = &chain->claims[!parent || parent->rationed];
    open_claims(cache, stack, chain);
    VISTA_EACH_BIT (level, asked.levels)
        join_claim(&claims->on[level], claim, !(claims->levels >> level & 1));
    claims->levels |= asked.levels;
}

/* A coarser level is never shown nearer than the threshold that leads to it. */
static double nearest_use(const vista_thresholds *t, unsigned level, double radius)
{
    unsigned latch = level == VISTA_IMPOSTOR ? VISTA_LATCH_IMPOSTOR : level - 1;
    if (level == 0 || !((t->used & ~t->by_height) >> latch & 1))
        return 0;
    return t->down[latch] * (t->by_radius >> latch & 1 ? radius : 1);
}

void vista_request_model(vista_step *step, vista_lod_chain *model, uint32_t viewer,
                         vista_level_request asked, float radius, float distance)
{
    /* The predictive budget may choose any coarser level, and turning the head must load nothing.
     */
    if (vista_is_planning(step))
        asked.levels |=
            model->present & ~(uint16_t)vista_first_bits(vista_lowest_bit(asked.levels));
    add_claims(step->cache, step->worlds->shown, model, asked);
    if (!step->worlds->shown->world.texture_count)
        return;
    const vista_optics *optics = &step->lod->viewers[viewer].optics;
    const vista_thresholds *thresholds = vista_class_thresholds(step->lod, model->cls, viewer);
    double scale = radius / VISTA_MAX(model->cls->resolved.model.radius, 1e-9);
    VISTA_EACH_BIT (level, asked.levels) {
        double nearest = asked.parent == VISTA_NONE
                             ? 0 /* a group's distance is exact */
                             : nearest_use(thresholds, (unsigned)level, radius);
        double pixels = scale * vista_pixels_per_metre(optics, VISTA_MAX(distance, nearest));
        model->detail[level] = VISTA_MAX(model->detail[level], (float)pixels);
    }
}

/* The smallest size with enough texels. The one in use is kept while it is within the band. */
static unsigned size_for(const vista_lod_chain *texture, double texels, double hysteresis)
{
    const unsigned count = vista_bit_count(texture->present);
    const double band = peek_level(texture, texture->size) ? hysteresis : 0;
    unsigned size = texture->size;
    while (size > 0 && texels > texture->refs[size].count * (1 + band))
        size--;
    while (size + 1 < count && texels <= texture->refs[size + 1].count * (1 - band))
        size++;
    return size;
}

void vista_request_textures(vista_step *step, vista_stack *stack, const vista_entry *mesh,
                            vista_level_request asked, float pixels_per_metre)
{
    if (!mesh || mesh->state < VISTA_ENTRY_LOADED)
        return;
    for (texture_cursor at = {0}; next_texture(stack, mesh, &at);) {
        asked.levels = 1U << size_for(at.texture, pixels_per_metre * at.part->texture_span,
                                      vista_globals_of(step->lod)->hysteresis);
        add_claims(step->cache, stack, at.texture, asked);
    }
}

void vista_request_texture(vista_step *step, vista_stack *stack, uint32_t texture,
                           vista_level_request asked)
{
    add_claims(step->cache, stack, &stack->textures[texture], asked);
}

static void copy_claims(const vista_step *step, vista_stack *next)
{
    for (uint32_t i = 0; i < next->world.model_count; i++) {
        const vista_lod_chain *old = vista_model_by_name(step->worlds, step->lod, next, i);
        if (!old || old->requested_at != step->cache->round)
            continue;
        open_claims(step->cache, next, &next->models[i]);
        memcpy(next->models[i].claims, old->claims, sizeof old->claims);
        memcpy(next->models[i].detail, old->detail, sizeof old->detail);
    }
}

typedef struct requester {
    vista_step *step;
    vista_stack *stack;
    vista_lod_chain *chain;
    bool by_groups, prefetch;
} requester;

static vista_cause cause_of(const requester *w, vista_rank rank)
{
    return !w->stack->is_shown           ? VISTA_CAUSE_RELOAD
           : rank == VISTA_RANK_PREFETCH ? VISTA_CAUSE_PREFETCH
           : rank == VISTA_RANK_STAND_IN ? VISTA_CAUSE_STAND_IN
           : w->by_groups                ? VISTA_CAUSE_GROUP
                                         : VISTA_CAUSE_VIEWER;
}

static void request_level(const requester *w, unsigned level, vista_claim claim, float detail)
{
    vista_cache *cache = w->step->cache;
    vista_entry *entry = level == VISTA_NO_LEVEL ? NULL : level_entry(w->step, w->chain, level);
    if (!entry)
        return;
    const vista_rank rank = VISTA_MAX(claim.rank, VISTA_RANK_WANTED);
    const vista_request request = {rank,
                                   cause_of(w, rank),
                                   claim.priority,
                                   claim.parent,
                                   .independent = true,
                                   .rationed = w->by_groups,
                                   .viewers = claim.viewers};
    const vista_level_request follows = {0, request.viewers, request.priority,
                                         vista_cache_request(cache, &request)};
    if (!w->stack->is_shown)
        vista_stage(w->step->worlds, cache, entry);
    vista_cache_add(
        cache, entry,
        vista_load_order(rank == VISTA_RANK_PREFETCH ? VISTA_LOAD_PREFETCH : VISTA_LOAD_IN_VIEW,
                         LAYER_RANK, VISTA_CHAIN_LEVELS - level, request.priority));
    if (!w->chain->is_texture && !vista_is_plain(w->stack, entry))
        vista_request_textures(w->step, w->stack, entry, follows, detail);
}

/* Requests the nearest level that is not failing, and returns it. The failing ones that are
 * nearer are requested too, so that they are tried again. */
static unsigned request_nearest(const requester *w, unsigned level, unsigned among,
                                vista_claim claim, float detail)
{
    for (;;) {
        const unsigned nearest = nearest_level(level, among);
        request_level(w, nearest, claim, detail);
        const vista_entry *entry = peek_level(w->chain, nearest);
        if (!entry || !entry->failing)
            return nearest;
        among &= ~(1U << nearest);
    }
}

/* The coarsest level is requested while any is, and has a higher priority than the others: so when
 * not all fits, detail falls and nothing vanishes. */
static void request_coarsest(const requester *w, const vista_claims *claims)
{
    const unsigned levels = claims->levels & ~(1U << VISTA_IMPOSTOR);
    vista_claim best = {0};
    VISTA_EACH_BIT (level, levels)
        join_claim(&best, claims->on[level], level == vista_lowest_bit(levels));
    if (levels)
        request_nearest(w, VISTA_IMPOSTOR - 1, w->chain->present & ~(1U << VISTA_IMPOSTOR), best,
                        0);
}

static void request_claimed(const requester *w, const vista_claims *claims)
{
    const vista_lod_chain *chain = w->chain;
    const survey levels = survey_of(w->step->cache, chain);
    const unsigned possible = chain->present & ~levels.failing;
    const bool is_current = w->stack->is_shown;
    const unsigned whole = is_current ? with_textures(w->step, chain, levels.ready, false) : 0;
    const vista_claim *finer = NULL;
    request_coarsest(w, claims);
    VISTA_EACH_BIT (level, claims->levels) {
        vista_claim claim = claims->on[level];
        if (chain->is_texture && finer && !outranks(&claim, finer))
            continue; /* one size serves all */
        finer = &claims->on[level];
        claim.priority /= level == VISTA_IMPOSTOR ? 1 : 2;
        const unsigned target =
            request_nearest(w, (unsigned)level, chain->present, claim, chain->detail[level]);
        claim.rank = VISTA_MAX(claim.rank, VISTA_RANK_STAND_IN);
        if (!(whole >> target & 1))
            request_level(w, nearest_level((unsigned)level, whole), claim, chain->detail[level]);
    }
    if (!w->prefetch || chain->is_texture || !is_current)
        return;
    const unsigned finest = vista_lowest_bit(claims->levels);
    request_level(w, nearest_level(finest, possible & (unsigned)vista_first_bits(finest)),
                  (vista_claim){0, claims->on[finest].parent, VISTA_RANK_PREFETCH},
                  chain->detail[finest]);
}

static void request_chain(vista_step *step, vista_stack *stack, vista_lod_chain *chain,
                          bool prefetch)
{
    if (chain->is_texture)
        chain->size = vista_lowest_bit(chain->claims[0].levels | chain->claims[1].levels);
    for (int by_groups = 0; by_groups < 2; by_groups++)
        if (chain->claims[by_groups].levels)
            request_claimed(&(requester){step, stack, chain, by_groups, prefetch},
                            &chain->claims[by_groups]);
}

/* Thousands of models do not fit the processor's caches. An entry can be asked for only once the
 * chain that leads to it has arrived. */
static void read_models_ahead(const vista_stack *stack, uint32_t at)
{
    enum { CHAIN_LEAD = 8, ENTRY_LEAD = 4 };
    if (!VISTA_PREFETCHES || at + CHAIN_LEAD >= stack->requested_model_count)
        return;
    vista_prefetch(&stack->models[stack->requested_models[at + CHAIN_LEAD]],
                   offsetof(vista_lod_chain, numbering));
    const vista_lod_chain *chain = &stack->models[stack->requested_models[at + ENTRY_LEAD]];
    VISTA_EACH_BIT (level, chain->present)
        if (chain->entries[level].entry)
            vista_entry_prefetch(chain->entries[level].entry);
}

void vista_request_chains(vista_step *step, vista_stack *stack, bool prefetch)
{
    stack->chains.first = step->cache->requests.count;
    if (!stack->is_shown)
        copy_claims(step, stack);
    for (uint32_t i = 0; i < stack->requested_model_count; i++) {
        read_models_ahead(stack, i);
        request_chain(step, stack, &stack->models[stack->requested_models[i]], prefetch);
    }
    for (uint32_t i = 0; i < stack->requested_texture_count; i++)
        request_chain(step, stack, &stack->textures[stack->requested_textures[i]], prefetch);
    stack->requested_model_count = stack->requested_texture_count = 0;
    stack->chains.end = step->cache->requests.count;
}
