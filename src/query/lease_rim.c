#include "src/query/lease_rim.h"

/* Of a length: far more than a kernel's floats lose. What they leave in doubt is measured in
 * doubles, so the answers do not depend on the rim. */
static const double ROUNDING = 2e-6;

/* A wider rim lasts longer, and costs more in each update. The sum is least if the width follows
 * the square root of the speed. */
static const double WIDTH_PER_ROOT = 18, MAX_WIDTH = 32;

/* From above, to the nearest point of the sphere. */
static inline double gap_to(const vista_column *column, const vista_instance_tile *tile,
                            const vista_spheres *spheres, size_t index)
{
    const vista_vec3 away =
        vista_sub(vista_sphere_center(spheres, index), vista_sub(column->center, tile->origin));
    return vista_length(vista_cross(away, column->up)) - spheres->radius[index];
}

static bool is_inside(const vista_column *column, const vista_instance_tile *tile, size_t index)
{
    return gap_to(column, tile, &tile->spheres, index) <= column->radius;
}

static double sum_of_sizes(vista_vec3 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static vista_edge_test test_of(const vista_column *column, vista_vec3 origin, double width)
{
    vista_edge_test test = {.radius = (float)column->radius, .width = (float)width};
    vista_vec3_narrow(test.center, vista_sub(column->center, origin));
    vista_vec3_narrow(test.up, column->up);
    return test;
}

void vista_rim_begin(vista_rim *rim, vista_column column, double step)
{
    rim->column = column;
    rim->width = VISTA_IS_FULL ? VISTA_MIN(WIDTH_PER_ROOT * sqrt(step), MAX_WIDTH) : 0;
    rim->extent = 0;
    rim->count = rim->blocks.count = 0;
}

static bool add(vista_rim *rim, const vista_allocator *allocator, vista_rim_instance instance,
                bool inside)
{
    const size_t lane = rim->count % VISTA_LANES;
    if (!lane && !VISTA_RESERVE(allocator, rim->blocks, rim->blocks.count + 1))
        return false;
    if (!lane)
        memset(&rim->blocks.items[rim->blocks.count++], 0, offsetof(vista_rim_block, instances));
    vista_rim_block *block = &rim->blocks.items[rim->count++ / VISTA_LANES];
    const vista_spheres *spheres = &instance.tile->spheres;
    const vista_vec3 away = vista_sub(vista_sphere_center(spheres, instance.index),
                                      vista_sub(rim->column.center, instance.tile->origin));
    block->x[lane] = (float)away.x;
    block->y[lane] = (float)away.y;
    block->z[lane] = (float)away.z;
    block->radius[lane] = spheres->radius[instance.index];
    block->instances[lane] = instance;
    block->inside |= (vista_mask)inside << lane;
    return true;
}

static vista_edge_sides sides_of(const vista_rim *rim, const vista_step *step,
                                 vista_rim_instance first)
{
    const vista_edge_test test =
        test_of(&rim->column, first.tile->origin,
                rim->width + ROUNDING * (rim->extent + rim->column.radius));
    const vista_spheres s = vista_spheres_from(first.tile->spheres, first.index);
    return step->collide_kernels->edge_sides(&test, s.x, s.y, s.z, s.radius,
                                             first.tile->clusters[first.cluster].count);
}

/* For a cluster that the rim runs through. A lean build has no kernel, and measures every lane. */
static bool survey_lanes(vista_rim *rim, const vista_step *step, vista_rim_instance first,
                         vista_mask *lanes)
{
    vista_edge_sides sides =
        VISTA_IS_FULL ? sides_of(rim, step, first) : (vista_edge_sides){0, *lanes};
    bool whole = true;
    VISTA_EACH_BIT (lane, sides.near & *lanes) {
        vista_rim_instance instance = first;
        instance.lane = (uint32_t)lane;
        instance.index += instance.lane;
        const bool inside = is_inside(&rim->column, instance.tile, instance.index);
        sides.inside |= (vista_mask)inside << lane;
        if (VISTA_IS_FULL && rim->width > 0)
            whole &= add(rim, step->allocator, instance, inside);
    }
    *lanes &= sides.inside;
    return whole;
}

static vista_mask lanes_of(const vista_instance_tile *tile, const vista_cluster *cluster,
                           const vista_model_set *models)
{
    return models && !vista_model_set_has(models, tile->runs[cluster->run].model)
               ? 0
               : vista_first_bits(cluster->count) & ~cluster->hidden;
}

static void prefetch_spheres(const vista_instance_tile *tile, const vista_cluster *cluster)
{
    const vista_spheres s = vista_spheres_from(tile->spheres, cluster->first);
    const float *const rows[] = {s.x, s.y, s.z, s.radius};
    for (size_t row = 0; row < VISTA_COUNT_OF(rows); row++)
        vista_prefetch(rows[row], cluster->count * sizeof(float));
}

/* Fills in the masks of up to 64 clusters from `first` as if those that the rim runs through were
 * inside, and returns those. Their spheres are seldom in a cache, and are sent for. */
static vista_mask survey_clusters(const vista_rim *rim, const vista_instance_tile *tile,
                                  const vista_model_set *models, uint32_t first, vista_mask *masks)
{
    const vista_column column = rim->column;
    vista_mask on_edge = 0;
    for (uint32_t i = first; i < VISTA_MIN(first + VISTA_LANES, tile->cluster_count); i++) {
        const double gap = gap_to(&column, tile, &tile->cluster_spheres, i) - column.radius;
        masks[i] = gap > rim->width ? 0 : lanes_of(tile, &tile->clusters[i], models);
        if (!masks[i] || gap + 2 * tile->cluster_spheres.radius[i] <= -rim->width)
            continue;
        on_edge |= vista_bit(i - first);
        if (VISTA_IS_FULL)
            prefetch_spheres(tile, &tile->clusters[i]);
    }
    return on_edge;
}

/* The tile's hierarchy spans all of its spheres. */
static double extent_of(const vista_instance_tile *tile, vista_vec3 from)
{
    return sum_of_sizes(vista_sub(from, tile->origin)) +
           sum_of_sizes(vista_vec3_load(tile->bvh_corner)) + 3 * UINT16_MAX / tile->units_per_metre;
}

bool vista_rim_survey(vista_rim *rim, const vista_step *step, const vista_instance_tile *tile,
                      const vista_model_set *models, vista_keys *masks)
{
    const uint32_t base = (uint32_t)masks->count;
    bool whole = VISTA_RESERVE(step->allocator, *masks, masks->count + tile->cluster_count);
    masks->count += whole ? tile->cluster_count : 0;
    if (VISTA_IS_FULL)
        rim->extent = fmax(rim->extent, extent_of(tile, rim->column.center));
    for (uint32_t first = 0; whole && first < tile->cluster_count; first += VISTA_LANES)
        VISTA_EACH_BIT (bit, survey_clusters(rim, tile, models, first, masks->items + base)) {
            const uint32_t i = first + (uint32_t)bit;
            whole &= survey_lanes(
                rim, step, (vista_rim_instance){tile, i, tile->clusters[i].first, 0, base + i},
                &masks->items[base + i]);
        }
    return whole;
}

bool vista_rim_holds_for(const vista_rim *rim, const vista_column *column)
{
    const vista_vec3 moved = vista_sub(column->center, rim->column.center),
                     tilted = vista_sub(column->up, rim->column.up);
    return vista_length(vista_cross(moved, column->up)) +
               (sum_of_sizes(tilted) + ROUNDING) * rim->extent + ROUNDING * sum_of_sizes(moved) <
           rim->width;
}

size_t vista_rim_find_crossings(vista_rim *rim, const vista_step *step, const vista_column *column)
{
    const double moved = sum_of_sizes(vista_sub(column->center, rim->column.center));
    const vista_edge_test test =
        test_of(column, rim->column.center, ROUNDING * (rim->extent + moved + column->radius));
    size_t left = rim->count, crossings = 0;
    VISTA_EACH (vista_rim_block, block, rim->blocks) {
        const unsigned count = (unsigned)VISTA_MIN(left, VISTA_LANES);
        vista_edge_sides sides = step->collide_kernels->edge_sides(&test, block->x, block->y,
                                                                   block->z, block->radius, count);
        VISTA_EACH_BIT (lane, sides.near) {
            const vista_rim_instance *instance = &block->instances[lane];
            sides.inside |= (vista_mask)is_inside(column, instance->tile, instance->index) << lane;
        }
        block->crossing = sides.inside ^ block->inside;
        crossings += vista_bit_count(block->crossing);
        left -= count;
    }
    return crossings;
}
