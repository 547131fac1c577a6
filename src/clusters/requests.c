/* Requesting the levels that the shader may choose. A run needs the level of its largest instance
 * at the nearest point of its tile, and every coarser one: those are small, and the rest of the
 * tile is likely to show them. */
#include "src/clusters/models.h"

_Static_assert((int)VISTA_THRESHOLD_SMALL == VISTA_LATCH_SMALL &&
                   (int)VISTA_THRESHOLD_FAR == VISTA_LATCH_FAR &&
                   (int)VISTA_THRESHOLD_IMPOSTOR == VISTA_LATCH_IMPOSTOR &&
                   (int)VISTA_THRESHOLD_SHADOW == VISTA_LATCH_SHADOW,
               "a threshold has its latch's number");

typedef struct requester {
    vista_model_table *table;
    vista_step *step;
    uint32_t viewer;
    float band, half_height; /* the band's far edge, in thresholds */
} requester;

/* Tags that fix a level leave only the thresholds that cull, and `off` leaves none. */
static void describe(const requester *r, uint32_t index)
{
    vista_class *cls = vista_model_at(r->step, index)->cls;
    const vista_resolved_rule *rule = &cls->resolved;
    const vista_thresholds *t = vista_class_thresholds(r->step->lod, cls, r->viewer);
    vista_cluster_model *model = &r->table->models.items[index];
    vista_model_use *use = &r->table->uses.items[index];
    unsigned used = t->used;
    use->finest = (uint8_t)rule->finest;
    use->coarsest = (uint8_t)rule->coarsest;
    if (!rule->managed || rule->tagged_level == VISTA_FORCE_OFF) {
        used = use->finest = use->coarsest = 0;
    } else if (rule->tagged_level != VISTA_FORCE_NONE) {
        used &= 1U << VISTA_LATCH_SMALL | 1U << VISTA_LATCH_FAR | 1U << VISTA_LATCH_SHADOW;
        use->finest = use->coarsest =
            (uint8_t)VISTA_MIN((uint32_t)rule->tagged_level, rule->model.levels.count - 1);
    }
    for (unsigned i = 0; i < VISTA_THRESHOLDS; i++)
        model->thresholds[i] = used >> i & 1 ? t->first[i] : VISTA_NO_THRESHOLD;
    if (!rule->model.casts_shadows)
        model->thresholds[VISTA_THRESHOLD_SHADOW] = -1;
    model->by_radius = t->by_radius & used;
    model->by_height = t->by_height & used;
    memcpy(model->center, rule->model.center, sizeof model->center);
    model->radius = rule->model.radius;
}

static void open_needs(const requester *r, uint32_t index)
{
    vista_model_use *use = &r->table->uses.items[index];
    use->needed_at = r->step->cache->round;
    use->needed = 0;
    if (!use->is_listed)
        r->table->listed.items[r->table->listed.count++] = index;
    use->is_listed = true;
    describe(r, index);
}

/* Whether it is beyond the threshold's band, and so past it whatever its latch was. */
static inline bool is_past(const requester *r, const vista_cluster_model *model, unsigned which,
                           float radius, float distance)
{
    return (model->by_height >> which & 1 ? r->half_height : distance) >
           model->thresholds[which] * (model->by_radius >> which & 1 ? radius : 1) * r->band;
}

/* VISTA_NO_LEVEL if the whole run is culled. */
static unsigned finest_level(const requester *r, uint32_t index, float radius, float distance)
{
    const vista_cluster_model *model = &r->table->models.items[index];
    const vista_model_use *use = &r->table->uses.items[index];
    if (is_past(r, model, VISTA_THRESHOLD_SMALL, radius, distance) ||
        is_past(r, model, VISTA_THRESHOLD_FAR, radius, distance))
        return VISTA_NO_LEVEL;
    if (is_past(r, model, VISTA_THRESHOLD_IMPOSTOR, radius, distance))
        return VISTA_IMPOSTOR;
    unsigned level = use->finest;
    while (level < use->coarsest && is_past(r, model, level, radius, distance))
        level++;
    return level;
}

static void join_need(vista_level_need *joined, const vista_level_need *need)
{
    if (need->rank != joined->rank ? need->rank < joined->rank
                                   : need->priority > joined->priority) {
        joined->rank = need->rank;
        joined->priority = need->priority;
        joined->request = need->request;
    }
    if (need->radius * joined->distance > joined->radius * need->distance) {
        joined->radius = need->radius;
        joined->distance = need->distance;
    }
}

static void add_needs(const requester *r, const vista_selected_tile *selected)
{
    const vista_cache *cache = r->step->cache;
    const vista_instance_tile *tile = selected->tile;
    vista_level_need need = {selected->priority, selected->request,
                             selected->request < cache->requests.count
                                 ? cache->requests.items[selected->request].rank
                                 : VISTA_RANK_WANTED,
                             .distance = VISTA_MAX(selected->distance, 0.1f)};
    for (const vista_run *run = tile->runs; run < tile->runs + tile->run_count; run++) {
        vista_model_use *use = &r->table->uses.items[run->model];
        if (use->needed_at != cache->round)
            open_needs(r, run->model);
        const unsigned level = finest_level(r, run->model, run->max_radius, selected->distance);
        if (level == VISTA_NO_LEVEL)
            continue;
        need.radius = run->max_radius;
        if (use->needed >> level & 1)
            join_need(&use->needs[level], &need);
        else
            use->needs[level] = need;
        use->needed |= (uint16_t)(1U << level);
    }
}

/* Each level is requested for the best tile that needs it or a finer one. */
static void request_levels(const requester *r, uint32_t index)
{
    const vista_model_use *use = &r->table->uses.items[index];
    const bool has_impostor =
        r->table->models.items[index].thresholds[VISTA_THRESHOLD_IMPOSTOR] < VISTA_NO_THRESHOLD;
    const unsigned finest = vista_lowest_bit(use->needed);
    vista_level_need best = use->needs[finest];
    for (unsigned level = finest; level < VISTA_CHAIN_LEVELS; level++) {
        if (use->needed >> level & 1)
            join_need(&best, &use->needs[level]);
        const vista_level_request asked = {(uint16_t)(1U << level), (uint8_t)(1U << r->viewer),
                                           best.priority, best.request};
        if (level == VISTA_IMPOSTOR ? has_impostor : level <= use->coarsest)
            vista_request_model(r->step, vista_model_at(r->step, index), r->viewer, asked,
                                best.radius, best.distance);
    }
}

/* After a gap what it showed may have left memory, and another world numbers models anew. */
static bool start_afresh(vista_model_table *table, const vista_step *step)
{
    const size_t count = step->worlds->shown->world.model_count;
    table->models.count = table->uses.count = table->listed.count = 0;
    if (!VISTA_RESERVE(step->allocator, table->models, count) ||
        !VISTA_RESERVE(step->allocator, table->uses, count) ||
        !VISTA_RESERVE(step->allocator, table->listed, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        vista_cluster_model *model = &table->models.items[i];
        *model = (vista_cluster_model){0};
        memset(model->substitutes, 0xff, sizeof model->substitutes);
        vista_draw_nothing(model);
        table->uses.items[i] = (vista_model_use){0};
    }
    table->models.count = table->uses.count = count;
    return true;
}

void vista_model_table_request(vista_model_table *table, vista_step *step, uint32_t viewer,
                               const vista_viewer_tiles *tiles)
{
    const requester r = {table, step, viewer, (float)(1 + vista_globals_of(step->lod)->hysteresis),
                         (float)step->lod->viewers[viewer].optics.half_height};
    const uint32_t round = step->cache->round;
    const bool is_fresh = table->requested_at + 1 != round || step->worlds->changed ||
                          table->models.count != step->worlds->shown->world.model_count;
    if (is_fresh && !start_afresh(table, step)) {
        step->out_of_memory = true;
        return;
    }
    table->requested_at = round;
    VISTA_EACH (const vista_selected_tile, selected, tiles->selected_tiles)
        add_needs(&r, selected);
    VISTA_EACH (const uint32_t, index, table->listed) {
        vista_model_use *use = &table->uses.items[*index];
        if (use->needed_at != round)
            use->needed = 0;
        if (use->needed)
            request_levels(&r, *index);
    }
}
