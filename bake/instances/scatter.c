/* Each candidate has a rank: how many come before it in its root cell. It survives if that is below
 * the number that the density, the mask and the clumps allow at its place, and the ground suits it.
 * So an edit never moves an instance, and more of any of those only adds some. */
#include "bake/instances/scatter.h"

#include <stdlib.h>
#include <xxhash.h>

enum { PLOT_LEVEL = 3 }; /* cells of this level skip the ranks that their mask cannot reach */

#define VERGE 1.0 /* metres that every scatter keeps from roads and water */

typedef struct sowing {
    vista_scatterer *scatterer;
    const vista_scatter_rule *rule;
    vista_mask_window *window; /* or NULL */
    vista_survivors *survivors;
    int64_t tile[2][2], wanted[2][2]; /* by axis: the first place, and the one after the last */
    int64_t root[2];                  /* the corner of the root cell at hand */
    uint32_t within[2][2];            /* what is wanted of it */
    double density;                   /* the instances that it would hold */
    vista_status status;
    vista_error *error;
} sowing;

static bool suits(const vista_scatter_rule *r, const vista_ground_hit *hit)
{
    return hit->found && !hit->is_sea && hit->height >= r->spec->min_height &&
           hit->height <= r->spec->max_height && hit->gradient >= r->least_gradient &&
           hit->gradient <= r->most_gradient && fabs(hit->height) < VISTA_MAX_INSTANCE_HEIGHT;
}

static vista_point point_at(const sowing *s, uint32_t x, uint32_t z)
{
    return (vista_point){(double)(s->root[0] + x) * (1.0 / VISTA_LATTICE),
                         (double)(s->root[1] + z) * (1.0 / VISTA_LATTICE)};
}

static bool add_obstacle(const sowing *s, vista_candidate c, vista_point at)
{
    const float scale = vista_scale_in(s->rule->record.scale, vista_candidate_scale(c));
    /* As src/decode/scatter.c turns it. */
    const double half_yaw =
        VISTA_PI * (0.5 - (double)vista_candidate_yaw(c) / VISTA_CANDIDATE_YAWS);
    const vista_world_model *model = s->rule->model;
    return VISTA_PUSH(NULL, s->scatterer->obstacles.list,
                      vista_instance_obstacle(model->footprint, &model->facts->bounds, at,
                                              (const double[]){0, sin(half_yaw), 0, cos(half_yaw)},
                                              (vista_vec3){scale, scale, scale}));
}

static vista_status stand(sowing *s, vista_candidate c, vista_point at, uint32_t path)
{
    const vista_scatter_rule *r = s->rule;
    vista_ground_hit hit;
    VISTA_TRY(vista_ground_height(&s->scatterer->probe, at, &hit, s->error));
    if (!suits(r, &hit))
        return VISTA_OK;
    const vista_survivor survivor = {s->root[0] + c.x, s->root[1] + c.z,
                                     (int32_t)floor(hit.height * VISTA_LATTICE + 1e-6), path,
                                     (uint32_t)(r - s->scatterer->rules->list.items)};
    const bool is_in_tile = survivor.x >= s->tile[0][0] && survivor.x < s->tile[0][1] &&
                            survivor.z >= s->tile[1][0] && survivor.z < s->tile[1][1];
    return (!is_in_tile || VISTA_PUSH(NULL, *s->survivors, survivor)) &&
                   (!r->is_obstacle || add_obstacle(s, c, at))
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(s->error);
}

static void try_candidate(sowing *s, vista_candidate c, double rank, uint32_t path)
{
    const vista_scatter_rule *r = s->rule;
    if (c.x < s->within[0][0] || c.x >= s->within[0][1] || c.z < s->within[1][0] ||
        c.z >= s->within[1][1])
        return;
    const vista_point at = point_at(s, c.x, c.z);
    const double allowed =
        s->window ? s->density * vista_mask_window_at(s->window, at) : s->density;
    if (rank >= allowed ||
        (!isnan(r->spec->clumping.size) && rank >= allowed * vista_clumping_at(r, at)) ||
        (r->keeps_clear &&
         vista_obstacles_near(&s->scatterer->obstacles, at, r->spec->keep_clear)) ||
        (s->scatterer->has_earthworks && vista_earthworks_cover(s->scatterer->stage->earthworks, at,
                                                                fmax(r->spec->keep_clear, VERGE))))
        return;
    if (s->status == VISTA_OK)
        s->status = stand(s, c, at, path);
}

/* Tries those of a cell's candidates whose rank is below `most`. `own` is its first. */
static void sow_cell(sowing *s, vista_candidate own, double rank, uint32_t path, uint32_t level,
                     double most)
{
    const uint32_t side = 1U << (VISTA_ROOT_BITS - level), x = own.x & -side, z = own.z & -side;
    if (x + side <= s->within[0][0] || x >= s->within[0][1] || z + side <= s->within[1][0] ||
        z >= s->within[1][1])
        return;
    if (level == PLOT_LEVEL && s->window) {
        const vista_rect plot = {point_at(s, x, z), point_at(s, x + side, z + side)};
        most *= vista_mask_window_bound(s->window, plot);
    }
    const double cells = (double)(1U << 2 * level); /* in the root cell, at this level */
    const uint32_t shift = 2 * (VISTA_CANDIDATE_LEVELS - 1 - level);
    vista_candidate quarters[4];
    vista_quarter_candidates(own, level, quarters);
    for (uint32_t i = 0; i < 4 && rank + i * cells < most; i++)
        if (rank + (i + 4) * cells < most)
            sow_cell(s, quarters[i], rank + i * cells, path | i << shift, level + 1, most);
        else
            try_candidate(s, quarters[i], rank + i * cells, path | i << shift);
}

static void sow_root(sowing *s, const int64_t cell[2])
{
    const int64_t side = 1 << VISTA_ROOT_BITS;
    for (int axis = 0; axis < 2; axis++) {
        s->root[axis] = cell[axis] * side;
        for (int end = 0; end < 2; end++)
            s->within[axis][end] =
                (uint32_t)VISTA_CLAMP(s->wanted[axis][end] - s->root[axis], 0, side);
    }
    const vista_rect square = {point_at(s, 0, 0), point_at(s, side, side)};
    const vista_candidate first = vista_root_candidate(s->rule->record.seed, cell, 0, 0);
    /* All its ranks have one random fraction, so that the lowest densities come out right too. */
    const double rank = (double)(vista_hash_mix(first.bits, 0) >> 40) / (1 << 24);
    s->density = s->rule->per_root * /* cells may be narrower on the ground */
                 s->scatterer->stage->layout->site.grid->x_scale((square.min.z + square.max.z) / 2);
    if (s->window && rank < s->density)
        vista_mask_window_focus(s->window, square);
    sow_cell(s, first, rank, 0, 0, s->density);
}

static void bound_on_lattice(vista_rect rect, int64_t bounds[2][2])
{
    bounds[0][0] = vista_lattice_bound(rect.min.x), bounds[0][1] = vista_lattice_bound(rect.max.x);
    bounds[1][0] = vista_lattice_bound(rect.min.z), bounds[1][1] = vista_lattice_bound(rect.max.z);
}

/* An obstacle is also scattered round the block. */
static vista_rect rect_of_rule(const vista_scatterer *s, const vista_scatter_rule *rule)
{
    const vista_tile_key key = s->block->key;
    return rule->is_obstacle ? vista_block_reach(s->stage->layout, s->rules, key)
                             : vista_tile_square(s->stage->layout, key.level, key.x, key.z);
}

static vista_rect extent_of_ground(const vista_scatterer *s)
{
    vista_rect extent = vista_rect_empty();
    for (size_t i = 0; i < s->block->ground.count; i++) {
        const uint32_t leaf = s->plan->ground.items[s->block->ground.first + i];
        const vista_rect under = vista_rect_under(&s->stage->ground->tiles.items[leaf].plan);
        vista_rect_include(&extent, under.min);
        vista_rect_include(&extent, under.max);
    }
    return extent;
}

static vista_status sow(vista_scatterer *scatterer, const vista_scatter_rule *rule,
                        vista_survivors *survivors, vista_error *error)
{
    const vista_tile_key key = scatterer->block->key;
    sowing s = {scatterer, rule, rule->mask == VISTA_NONE ? NULL : &scatterer->windows[rule->mask],
                survivors, .error = error};
    const vista_rect land = vista_rect_overlap(extent_of_ground(scatterer), rule->reach);
    bound_on_lattice(vista_tile_square(scatterer->stage->layout, key.level, key.x, key.z), s.tile);
    bound_on_lattice(vista_rect_overlap(rect_of_rule(scatterer, rule), land), s.wanted);
    for (int64_t z = s.wanted[1][0] >> VISTA_ROOT_BITS;
         z <= (s.wanted[1][1] - 1) >> VISTA_ROOT_BITS; z++)
        for (int64_t x = s.wanted[0][0] >> VISTA_ROOT_BITS;
             x <= (s.wanted[0][1] - 1) >> VISTA_ROOT_BITS; x++)
            sow_root(&s, (const int64_t[]){x, z});
    return s.status;
}

static vista_status sow_all(vista_scatterer *s, bool of_vegetation, bool of_obstacles,
                            vista_survivors *survivors, vista_error *error)
{
    VISTA_EACH (const uint32_t, index, s->active) {
        const vista_scatter_rule *rule = &s->rules->list.items[*index];
        if (rule->model->is_vegetation == of_vegetation && rule->is_obstacle == of_obstacles)
            VISTA_TRY(sow(s, rule, survivors, error));
    }
    return vista_cell_grid_cache_check(&s->cache, error);
}

static const vista_obstacle *fixed_obstacle(const vista_scatterer *s, size_t index)
{
    return &s->stage->obstacles->list
                .items[s->plan->obstacles.items[s->block->obstacles.first + index]];
}

vista_status vista_scatter_block(vista_scatterer *s, bool of_vegetation, vista_survivors *survivors,
                                 vista_error *error)
{
    s->probe.ground = s->stage->ground;
    if (!of_vegetation && s->active.count && !isnan(s->rules->keep_clear)) {
        s->obstacles.grid = s->stage->layout->site.grid;
        s->obstacles.list.count = 0;
        for (size_t i = 0; i < s->block->obstacles.count; i++)
            if (!VISTA_PUSH(NULL, s->obstacles.list, *fixed_obstacle(s, i)))
                return VISTA_FAIL_MEMORY(error);
        VISTA_TRY(sow_all(s, false, true, survivors, error));
        if (!vista_obstacles_index(&s->obstacles, s->rules->keep_clear))
            return VISTA_FAIL_MEMORY(error);
    }
    return sow_all(s, of_vegetation, false, survivors, error);
}

/* Lists a rule as active, unless the ground or its mask shows that it gives nothing here. */
static bool consider_rule(vista_scatterer *s, uint32_t index, uint64_t *recipe)
{
    const vista_scatter_rule *rule = &s->rules->list.items[index];
    const vista_slice ground = s->block->ground;
    if (!vista_rule_reaches(rule, s->stage->ground, s->plan->ground.items + ground.first,
                            ground.count, rect_of_rule(s, rule)))
        return true;
    vista_mask_window *window = rule->mask == VISTA_NONE ? NULL : &s->windows[rule->mask];
    if (window && !window->mask &&
        !vista_mask_window_fill(window, &s->rules->masks.items[rule->mask], &s->cache,
                                vista_block_reach(s->stage->layout, s->rules, s->block->key)))
        return false;
    if (window && window->is_black)
        return true;
    *recipe = vista_hash_mix(vista_hash_mix(*recipe, rule->recipe), window ? window->hash : 0);
    return VISTA_PUSH(NULL, s->active, index);
}

static uint64_t hash_surroundings(const vista_scatterer *s)
{
    const vista_ground *ground = s->stage->ground;
    uint64_t sum = 0; /* since their order does not matter */
    for (size_t i = 0; i < s->block->ground.count; i++) {
        const vista_ground_tile *leaf =
            &ground->tiles.items[s->plan->ground.items[s->block->ground.first + i]];
        const int32_t key[] = {leaf->draft.level, leaf->draft.x, leaf->draft.z};
        sum += XXH64(key, sizeof key, ground->blobs.items[leaf->first_blob].hash);
    }
    for (size_t i = 0; i < s->block->obstacles.count; i++)
        sum += vista_obstacle_hash(fixed_obstacle(s, i));
    return sum;
}

vista_status vista_scatter_begin(vista_scatterer *s, const vista_instance_block *block,
                                 uint64_t *recipe, vista_error *error)
{
    if (!s->windows && !(s->windows = calloc(s->rules->masks.count + 1, sizeof *s->windows)))
        return VISTA_FAIL_MEMORY(error);
    s->block = block;
    s->active.count = *recipe = 0;
    for (size_t i = 0; i < s->rules->masks.count; i++)
        s->windows[i].mask = NULL;
    for (uint32_t i = 0; i < s->rules->list.count && block->ground.count; i++)
        if (!consider_rule(s, i, recipe))
            return VISTA_FAIL_MEMORY(error);
    const vista_rect near = vista_rect_widened(
        s->stage->layout->site.grid, vista_block_reach(s->stage->layout, s->rules, block->key),
        fmax(s->rules->keep_clear, VERGE));
    const uint64_t earthworks =
        s->active.count ? vista_earthworks_hash(s->stage->earthworks, near) : 0;
    s->has_earthworks = earthworks != 0;
    if (s->active.count)
        *recipe = vista_hash_mix(*recipe, hash_surroundings(s) + earthworks);
    return vista_cell_grid_cache_check(&s->cache, error);
}

void vista_scatterer_free(vista_scatterer *s)
{
    for (size_t i = 0; s->windows && i < s->rules->masks.count; i++)
        vista_mask_window_free(&s->windows[i]);
    free(s->windows);
    VISTA_FREE_ARRAY(NULL, s->active);
    vista_obstacles_free(&s->obstacles);
    vista_ground_probe_free(&s->probe);
}
