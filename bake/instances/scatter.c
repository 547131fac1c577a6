/* Scattering: each cell of a world-wide grid has one candidate instance. Its random values come
 * from a hash of the cell, so an edit elsewhere neither moves it nor changes its id. */
#include "bake/instances/scatter.h"

#include <stdlib.h>
#include <xxhash.h>

#include "bake/base/parallel.h"
#include "bake/terrain/pictures.h"
#include "bake/terrain/reuse.h"
#include "bake/world/sets.h"

/* Coarsely quantized values compress well, and look the same. */
enum { PLACES_IN_CELL = 16, HEIGHTS_IN_METRE = 64, YAWS = 64, SCALES = 16, SCALE_BITS = 7 };

#define HECTARE 10000.0
#define MAX_CELLS (20.0 * VISTA_MAX_INSTANCES)
#define CLUMP_EDGE 0.06 /* of the noise: the width over which a clump thins out */

/* Objects come first, so that the later passes can keep clear of them. */
typedef enum pass { OBJECTS, OBJECTS_KEEPING_CLEAR, TREES } pass;

typedef struct rule {
    pass pass;
    const vista_scatter_spec *spec;
    vista_placed model; /* what its instances share */
    uint64_t id_seed, random_seed;
    double cell, grain; /* metres */
    double least_gradient, most_gradient, clump_threshold;
    vista_picture mask;
    vista_rect reach;                 /* of the mask */
    const vista_obstacles *obstacles; /* NULL if it does not keep clear of them */
    const vista_bake_grid *grid;
} rule;

typedef struct worker {
    vista_ground_probe probe;
    vista_cell_grid_cache cache;
} worker;

typedef struct scattering {
    const vista_stage *stage;
    rule *rules;
    worker *workers;
    vista_placed_list *results; /* by job, modulo `window` */
    size_t window;
    pass pass;
} scattering;

/* Takes the next 16 of 64 random bits, as a share below 1. */
static double draw(uint64_t *bits)
{
    double share = (double)(*bits & 0xffff) / 0x10000;
    *bits >>= 16;
    return share;
}

static uint64_t hash_cell(uint64_t seed, int64_t x, int64_t z)
{
    return vista_hash_mix(vista_hash_mix(seed, (uint64_t)x), (uint64_t)z);
}

static double value_noise(uint64_t seed, double x, double z)
{
    double u = x - floor(x), v = z - floor(z), sum = 0;
    u = u * u * (3 - 2 * u), v = v * v * (3 - 2 * v);
    for (int i = 0; i < 4; i++) {
        uint64_t bits = hash_cell(seed, (int64_t)floor(x) + i % 2, (int64_t)floor(z) + i / 2);
        sum += draw(&bits) * (i % 2 ? u : 1 - u) * (i / 2 ? v : 1 - v);
    }
    return sum;
}

/* Three octaves, each turned so that no grid shows. */
static double clump_noise(uint32_t seed, double x, double z)
{
    double sum = 0;
    for (uint64_t octave = 0; octave < 3; octave++) {
        double turned = 1.7 * x + 1.3 * z;
        sum += value_noise((uint64_t)seed << 32 | octave << 30, x, z) * (4 >> octave) / 7;
        z = 1.7 * z - 1.3 * x, x = turned;
    }
    return sum;
}

static int compare_numbers(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The value that the noise stays under on a share of the ground. */
static double clump_threshold(double cover)
{
    enum { TRIALS = 2048 };
    double values[TRIALS];
    for (int i = 0; i < TRIALS; i++)
        values[i] = clump_noise(0, i * 1.618034, i * 2.414214);
    qsort(values, TRIALS, sizeof *values, compare_numbers);
    return cover <= 0 ? -1 : cover >= 1 ? 2 : values[(int)(cover * TRIALS)];
}

/* The probability that a candidate at a point is kept. */
static double density_at(const rule *r, vista_cell_grid_cache *cache, vista_point at)
{
    double size = r->spec->clumping.size;
    double masked = r->mask.parts.count ? vista_mask_at(&r->mask, cache, at) : 1;
    masked *= r->grid->x_scale(at.z); /* cells may be narrower on the ground */
    if (isnan(size) || masked == 0)
        return masked;
    double noise = clump_noise(r->spec->clumping.seed, at.x / size, at.z / size);
    return masked * fmin(0.5 + (r->clump_threshold - noise) / CLUMP_EDGE, 1);
}

/* Strictly inside the cell, so that no two share a place and with it an id. */
static double place_in_cell(const rule *r, int64_t cell, double share)
{
    double first = ceil((double)cell * r->cell / r->grain);
    double end = ceil((double)(cell + 1) * r->cell / r->grain);
    return (first + floor(share * (end - first))) * r->grain;
}

static bool suits(const rule *r, const vista_ground_hit *hit)
{
    return hit->found && !hit->is_sea && hit->height >= r->spec->min_height &&
           hit->height <= r->spec->max_height && hit->gradient >= r->least_gradient &&
           hit->gradient <= r->most_gradient;
}

static vista_placed instance_at(const rule *r, vista_point at, double height, uint64_t bits)
{
    const double *range = r->spec->scale;
    vista_placed placed = r->model;
    placed.place[0] = vista_to_lattice(at.x);
    placed.place[1] = vista_to_lattice(round(height * HEIGHTS_IN_METRE) / HEIGHTS_IN_METRE);
    placed.place[2] = vista_to_lattice(at.z);
    placed.id = vista_derived_id(r->id_seed, placed.place[0], placed.place[2]);
    double scale = range[0] + (range[1] - range[0]) * (double)(bits % SCALES) / (SCALES - 1);
    double grain = ldexp(1, ilogb(scale) - SCALE_BITS);
    scale = VISTA_CLAMP(round(scale / grain) * grain, range[0], range[1]);
    vista_placed_pose(&placed, (double)(bits / SCALES % YAWS) * 360 / YAWS, scale);
    return placed;
}

/* Takes the places in `within` and on the leaf, less their east and south edges. */
static vista_status scatter_on_leaf(const rule *r, const vista_ground_tile *leaf, vista_rect within,
                                    worker *w, vista_placed_list *out, vista_error *error)
{
    const vista_box *box = &leaf->plan;
    vista_rect part =
        vista_rect_overlap(vista_rect_overlap(vista_rect_under(box), within), r->reach);
    if (!vista_rect_has_area(part) || r->spec->per_hectare == 0 ||
        box->max[1] < r->spec->min_height || box->min[1] > r->spec->max_height)
        return VISTA_OK;
    for (int64_t z = (int64_t)floor(part.min.z / r->cell); z * r->cell < part.max.z; z++)
        for (int64_t x = (int64_t)floor(part.min.x / r->cell); x * r->cell < part.max.x; x++) {
            uint64_t bits = hash_cell(r->random_seed, x, z);
            vista_point at;
            vista_ground_hit hit;
            at.x = place_in_cell(r, x, draw(&bits));
            at.z = place_in_cell(r, z, draw(&bits));
            if (at.x < part.min.x || at.x >= part.max.x || at.z < part.min.z ||
                at.z >= part.max.z || draw(&bits) >= density_at(r, &w->cache, at) ||
                (r->obstacles && vista_obstacles_near(r->obstacles, at, r->spec->keep_clear)))
                continue;
            VISTA_TRY(vista_ground_height(&w->probe, at, &hit, error));
            if (suits(r, &hit) && !VISTA_PUSH(NULL, *out, instance_at(r, at, hit.height, bits)))
                return VISTA_FAIL_MEMORY(error);
        }
    return VISTA_OK;
}

static vista_status scatter_on_tile(void *user, size_t index, unsigned which, vista_error *error)
{
    scattering *s = user;
    const vista_ground_tile *tile = &s->stage->ground->tiles.items[index];
    const vista_tree_reuse *tree_reuse = s->stage->tree_reuse;
    vista_placed_list *out = &s->results[index % s->window];
    worker *w = &s->workers[which];
    w->probe.ground = s->stage->ground;
    for (size_t i = 0; i < s->stage->description->scatter.count && tile->child_count == 0; i++) {
        const rule *r = &s->rules[i];
        if (r->pass == s->pass && !tree_reuse->keeps)
            VISTA_TRY(scatter_on_leaf(r, tile, vista_rect_everything(), w, out, error));
        else if (r->pass == s->pass)
            VISTA_EACH (const vista_bucket_change, bucket, tree_reuse->changed)
                VISTA_TRY(scatter_on_leaf(
                    r, tile, vista_tile_square(s->stage->layout, 0, bucket->x, bucket->z), w, out,
                    error));
    }
    return vista_cell_grid_cache_check(&w->cache, error);
}

/* The list is large, and realloc can grow it without a copy. */
static bool make_room(vista_placed_list *list, size_t count)
{
    if (count <= list->capacity)
        return true;
    size_t capacity = count + count / 4;
    vista_placed *items = realloc(list->items, capacity * sizeof *items);
    if (items)
        list->items = items, list->capacity = capacity;
    return items != NULL;
}

static vista_status collect(void *user, size_t index, vista_error *error)
{
    scattering *s = user;
    vista_placed_list *result = &s->results[index % s->window], *all = s->stage->placed;
    if (all->count + result->count > VISTA_MAX_INSTANCES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "scatter: a world holds at most %d instances",
                          VISTA_MAX_INSTANCES);
    if (!make_room(all, all->count + result->count))
        return VISTA_FAIL_MEMORY(error);
    VISTA_EACH (const vista_placed, placed, *result)
        all->items[all->count++] = *placed;
    VISTA_FREE_ARRAY(NULL, *result);
    vista_report_progress(s->stage->reporter, "scatter",
                          (index + 1.0) / (double)s->stage->ground->tiles.count);
    return VISTA_OK;
}

static double hectares_in(vista_rect rect)
{
    return vista_rect_has_area(rect)
               ? (rect.max.x - rect.min.x) * (rect.max.z - rect.min.z) / HECTARE
               : 0;
}

static double hectares_of_ground(const vista_layout *layout, const vista_mosaic *mosaic,
                                 vista_rect within)
{
    double of_land = 0, all = hectares_in(vista_rect_overlap(mosaic->extent, within));
    VISTA_EACH (const vista_height_map, map, mosaic->maps)
        of_land += hectares_in(vista_rect_overlap(map->land, within));
    return layout->site.grid->has_sea && mosaic->maps.count ? fmin(all, of_land) : all;
}

static vista_status check_cells(const vista_reporter *reporter, double cells, double hectares,
                                vista_error *error)
{
    if (cells <= MAX_CELLS)
        return VISTA_OK;
    vista_error_write(error, VISTA_ERROR_LIMIT,
                      "scatter: %.3g places to try on %.3g hectares; a world holds at most %d "
                      "instances, so lower \"perHectare\" or choose an \"area\"",
                      cells, hectares, VISTA_MAX_INSTANCES);
    return vista_blame_description(reporter, VISTA_ERROR_LIMIT, error);
}

/* A mask may cover little of a globe, so there its rule is checked once it is read. */
vista_status vista_check_scatter(const vista_layout *layout, const vista_mosaic *mosaic,
                                 vista_scatter_specs scatter, const vista_reporter *reporter,
                                 vista_error *error)
{
    double hectares = hectares_of_ground(layout, mosaic, vista_rect_everything()), cells = 0;
    VISTA_EACH (const vista_scatter_spec, spec, scatter)
        cells += spec->mask.count && layout->site.grid->has_sea ? 0 : spec->per_hectare * hectares;
    return check_cells(reporter, cells, hectares, error);
}

static vista_rect reach_of(const vista_picture *mask)
{
    vista_rect reach = mask->parts.count ? vista_rect_empty() : vista_rect_everything();
    VISTA_EACH (const vista_picture_part, part, mask->parts) {
        vista_rect_include(&reach, part->raster.to_samples.domain.min);
        vista_rect_include(&reach, part->raster.to_samples.domain.max);
    }
    return reach;
}

static vista_status prepare_rule(const vista_stage *stage, const vista_scatter_spec *spec, rule *r,
                                 vista_error *error)
{
    vista_set set;
    VISTA_TRY(vista_set_add(stage->writer, stage->reporter, spec->name, spec->model, &set, error));
    double cell = sqrt(HECTARE / fmax(spec->per_hectare, 1e-9));
    *r = (rule){.spec = spec,
                .model = {.set = set.index},
                .id_seed = set.seed,
                .random_seed = vista_hash_mix(set.seed, spec->seed),
                .cell = cell,
                .grain = ldexp(1, ilogb(cell / PLACES_IN_CELL)),
                .least_gradient = tan(spec->min_slope * VISTA_RADIANS),
                .most_gradient = tan(spec->max_slope * VISTA_RADIANS),
                .clump_threshold = clump_threshold(spec->clumping.cover),
                .grid = stage->layout->site.grid,
                .mask = {.kind = VISTA_PICTURE_MASK},
                .obstacles = isnan(spec->keep_clear) ? NULL : stage->obstacles};
    VISTA_TRY(vista_pictures_load(stage->layout, stage->mosaic, stage->spill, stage->reporter,
                                  spec->mask, &r->mask, error));
    r->reach = reach_of(&r->mask);
    double hectares = hectares_of_ground(stage->layout, stage->mosaic, r->reach);
    VISTA_TRY(check_cells(stage->reporter, spec->per_hectare * hectares, hectares, error));
    VISTA_TRY(
        vista_model_spec_find(stage->description->models, spec->model, &r->model.model, error));
    r->pass = stage->models->list.items[r->model.model].is_vegetation ? TREES
              : r->obstacles                                          ? OBJECTS_KEEPING_CLEAR
                                                                      : OBJECTS;
    return VISTA_OK;
}

/* An object takes up a disc about its place, out to the farthest corner of its box. */
static bool list_obstacles(const vista_stage *stage, double reach)
{
    VISTA_EACH (const vista_placed, p, *stage->placed) {
        const vista_world_model *model = &stage->models->list.items[p->model];
        if (model->is_vegetation)
            continue;
        const vista_box *box = &model->facts->bounds;
        vista_vec3 position = vista_placed_position(p);
        vista_point at = {position.x, position.z};
        double radius = hypot(fmax(-box->min[0], box->max[0]) * p->scale[0],
                              fmax(-box->min[2], box->max[2]) * p->scale[2]);
        if (!VISTA_PUSH(NULL, stage->obstacles->list, (vista_obstacle){{at, at, at}, radius}))
            return false;
    }
    stage->obstacles->grid = stage->layout->site.grid;
    return vista_obstacles_index(stage->obstacles, reach);
}

static vista_status plan_trees(const scattering *s, vista_error *error)
{
    uint64_t hash = 0;
    if (!s->stage->layout->site.grid->allows_reuse)
        return VISTA_OK;
    for (const rule *r = s->rules; r < s->rules + s->stage->description->scatter.count; r++) {
        const vista_scatter_spec *p = r->spec;
        const double numbers[] = {
            p->per_hectare,    p->min_slope,     p->max_slope,  p->min_height, p->max_height,
            p->scale[0],       p->scale[1],      p->keep_clear, p->seed,       p->clumping.size,
            p->clumping.cover, p->clumping.seed, r->model.set,  r->model.model};
        if (r->pass != TREES)
            continue;
        hash = XXH64(numbers, sizeof numbers, hash);
        if (r->obstacles)
            hash = XXH64(r->obstacles->list.items,
                         r->obstacles->list.count * sizeof(vista_obstacle), hash);
        VISTA_TRY(vista_hash_rasters(&hash, p->mask, error));
    }
    return vista_tree_reuse_plan(s->stage, hash, s->rules->model.set, error);
}

static vista_status scatter(scattering *s, vista_error *error)
{
    double reach = NAN;
    for (size_t i = 0; i < s->stage->description->scatter.count; i++) {
        const vista_scatter_spec *spec = &s->stage->description->scatter.items[i];
        VISTA_TRY(prepare_rule(s->stage, spec, &s->rules[i], error));
        reach = fmax(reach, spec->keep_clear);
    }
    vista_jobs jobs = {s->stage->ground->tiles.count, s->stage->options->threads, s,
                       scatter_on_tile, collect};
    VISTA_TRY(vista_jobs_run(&jobs, error));
    if (!isnan(reach) && !list_obstacles(s->stage, reach))
        return VISTA_FAIL_MEMORY(error);
    s->pass = OBJECTS_KEEPING_CLEAR;
    VISTA_TRY(vista_jobs_run(&jobs, error));
    VISTA_TRY(plan_trees(s, error));
    s->pass = TREES;
    return vista_jobs_run(&jobs, error);
}

vista_status vista_bake_scatter(const vista_stage *stage, vista_error *error)
{
    if (stage->description->scatter.count == 0)
        return VISTA_OK;
    unsigned threads = vista_jobs_threads(stage->options->threads);
    scattering s = {.stage = stage, .window = vista_jobs_window(threads)};
    s.rules = vista_arena_take(stage->arena, stage->description->scatter.count, sizeof *s.rules);
    s.workers = vista_arena_take(stage->arena, threads, sizeof *s.workers);
    s.results = vista_arena_take(stage->arena, s.window, sizeof *s.results);
    if (!s.rules || !s.workers || !s.results)
        return VISTA_FAIL_MEMORY(error);
    vista_status status = scatter(&s, error);
    for (size_t i = 0; i < stage->description->scatter.count; i++)
        vista_picture_free(&s.rules[i].mask);
    for (unsigned i = 0; i < threads; i++)
        vista_ground_probe_free(&s.workers[i].probe);
    for (size_t i = 0; i < s.window; i++)
        VISTA_FREE_ARRAY(NULL, s.results[i]);
    return status;
}
