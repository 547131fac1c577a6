#include "src/content/instance_tile.h"

#include "src/base/arena.h"
#include "src/base/error.h"
#include "src/content/hierarchies.h"

enum { STORED_INSTANCE_BYTES = 32, LATTICE_PER_CELL = VISTA_LATTICE * VISTA_CELL_SIZE };

/* The most that a blob with this reference can hold. */
typedef struct capacity {
    size_t instances, runs, clusters, ids;
} capacity;

static capacity capacity_of(const vista_blob_ref *ref)
{
    capacity most = {.instances = VISTA_MIN(ref->count, ref->size / STORED_INSTANCE_BYTES)};
    most.runs = VISTA_MIN(ref->extra, most.instances);
    most.clusters = most.instances / VISTA_LANES + most.runs;
    most.ids = VISTA_MIN(most.instances,
                         (ref->size - most.instances * STORED_INSTANCE_BYTES) / sizeof(uint64_t));
    return most;
}

static void carve_headers(vista_arena *arena, capacity most, vista_instance_view *view)
{
    VISTA_CARVE(arena, view->stamps, 1);
    VISTA_CARVE(arena, view->runs, most.runs);
    VISTA_CARVE(arena, view->clusters, most.clusters);
    VISTA_CARVE(arena, view->occluded, most.clusters);
}

static void carve_details(vista_arena *arena, capacity most, vista_instance_view *view)
{
    VISTA_CARVE(arena, view->states, most.clusters);
    VISTA_CARVE(arena, view->displays, most.clusters);
}

static size_t lay_out_view(capacity most, void *block, vista_instance_view *view)
{
    vista_arena arena = {block, 0};
    carve_headers(&arena, most, view);
    carve_details(&arena, most, view);
    return arena.used;
}

size_t vista_instance_view_size(const vista_blob_ref *ref)
{
    vista_instance_view view;
    return lay_out_view(capacity_of(ref), NULL, &view);
}

vista_instance_view vista_instance_view_in(const vista_instance_tile *tile, void *memory)
{
    vista_instance_view view;
    lay_out_view((capacity){.runs = tile->run_count, .clusters = tile->cluster_count}, memory,
                 &view);
    return view;
}

static size_t filter_words(size_t instances)
{
    return instances / 8 + 1;
}

static vista_spheres carve_spheres(vista_arena *arena, size_t count)
{
    vista_spheres spheres;
    VISTA_CARVE(arena, spheres.x, count + VISTA_SIMD_PADDING);
    VISTA_CARVE(arena, spheres.y, count + VISTA_SIMD_PADDING);
    VISTA_CARVE(arena, spheres.z, count + VISTA_SIMD_PADDING);
    VISTA_CARVE(arena, spheres.radius, count + VISTA_SIMD_PADDING);
    return spheres;
}

static size_t lay_out_tile(const vista_blob_ref *ref, void *block, vista_instance_tile *tile)
{
    capacity most = capacity_of(ref);
    vista_arena arena = {block, vista_align(sizeof *tile)};
    VISTA_CARVE(&arena, tile->runs, most.runs);
    carve_headers(&arena, most, &tile->first_view);
    tile->cluster_spheres = carve_spheres(&arena, most.clusters);
    VISTA_CARVE(&arena, tile->max_radii, most.clusters + VISTA_SIMD_PADDING);
    VISTA_CARVE(&arena, tile->spreads, most.clusters + VISTA_SIMD_PADDING);
    VISTA_CARVE(&arena, tile->half_heights, most.clusters + VISTA_SIMD_PADDING);
    VISTA_CARVE(&arena, tile->clusters, most.clusters);
    carve_details(&arena, most, &tile->first_view);
    tile->spheres = carve_spheres(&arena, most.instances);
    VISTA_CARVE(&arena, tile->slots, most.instances);
    VISTA_CARVE(&arena, tile->ids, most.ids);
    VISTA_CARVE(&arena, tile->id_filter, filter_words(most.instances));
    if (VISTA_IS_FULL)
        VISTA_CARVE(&arena, tile->bvh,
                    vista_bvh_size(most.instances / VISTA_BVH_WIDTH + most.runs));
    if (VISTA_IS_FULL)
        VISTA_CARVE(&arena, tile->edited, most.clusters);
    return arena.used;
}

size_t vista_instance_tile_size(const vista_blob_ref *ref)
{
    vista_instance_tile tile;
    return lay_out_tile(ref, NULL, &tile);
}

static int64_t cell_on_lattice(int64_t place)
{
    return (place - (place & (LATTICE_PER_CELL - 1))) / LATTICE_PER_CELL;
}

/* A slot's cell wraps, but an instance is never that far from its tile's origin. */
static int64_t place_on_lattice(const vista_instance_tile *tile, const vista_slot *slot, int axis)
{
    int64_t cell = cell_on_lattice(tile->lattice_origin[axis]);
    cell += (int16_t)(uint16_t)(slot->cell[axis] - cell);
    return cell * LATTICE_PER_CELL + (int64_t)(slot->offset[axis] * VISTA_LATTICE);
}

uint64_t vista_instance_id(const vista_instance_tile *tile, uint32_t cluster, unsigned lane)
{
    const vista_run *run = &tile->runs[tile->clusters[cluster].run];
    uint32_t index = tile->clusters[cluster].first + lane;
    if (run->ids)
        return run->ids[index - run->first];
    const vista_slot *slot = &tile->slots[index];
    const vista_placement moved = VISTA_IS_FULL ? tile->placement : (vista_placement){0};
    return moved.id_mask ^ vista_derived_id(run->id_seed,
                                            place_on_lattice(tile, slot, 0) - moved.offset[0],
                                            place_on_lattice(tile, slot, 2) - moved.offset[2]);
}

vista_instance vista_instance_read(const vista_instance_tile *tile, uint32_t cluster, unsigned lane)
{
    const vista_run *run = &tile->runs[tile->clusters[cluster].run];
    const vista_slot *slot = &tile->slots[tile->clusters[cluster].first + lane];
    vista_instance instance = {sizeof instance, run->model, run->set,
                               vista_instance_id(tile, cluster, lane)};
    instance.slot = tile->first_slot + tile->clusters[cluster].first + lane;
    double rotation[4];
    vista_slot_rotation(slot, rotation);
    for (int i = 0; i < 4; i++)
        instance.rotation[i] = (float)rotation[i];
    for (int axis = 0; axis < 3; axis++) {
        instance.position[axis] = (double)place_on_lattice(tile, slot, axis) / VISTA_LATTICE;
        instance.scale[axis] = slot->scale[axis];
    }
    return instance;
}

vista_vec3 vista_instance_position(const vista_instance_tile *tile, uint32_t cluster, unsigned lane)
{
    const vista_slot *slot = &tile->slots[tile->clusters[cluster].first + lane];
    return vista_times((vista_vec3){(double)place_on_lattice(tile, slot, 0),
                                    (double)place_on_lattice(tile, slot, 1),
                                    (double)place_on_lattice(tile, slot, 2)},
                       1.0 / VISTA_LATTICE);
}

/* An id sets four bits of one word. */
static uint64_t *filter_word(const vista_instance_tile *tile, uint64_t id, vista_mask *bits)
{
    uint64_t hash = vista_hash_mix(0, id);
    *bits = vista_bit(hash & 63) | vista_bit(hash >> 6 & 63) | vista_bit(hash >> 12 & 63) |
            vista_bit(hash >> 18 & 63);
    return &tile->id_filter[(hash >> 32) * filter_words(tile->count) >> 32];
}

bool vista_instance_tile_may_hold(const vista_instance_tile *tile, uint64_t id)
{
    vista_mask bits;
    const uint64_t *word = filter_word(tile, id, &bits);
    return (*word & bits) == bits;
}

static void write_sphere(const vista_spheres *spheres, size_t index, vista_vec3 center,
                         double radius)
{
    ((float *)spheres->x)[index] = (float)center.x;
    ((float *)spheres->y)[index] = (float)center.y;
    ((float *)spheres->z)[index] = (float)center.z;
    ((float *)spheres->radius)[index] = (float)radius;
}

static void put_on_lattice(vista_slot *slot, int axis, int64_t place)
{
    slot->cell[axis] = (int16_t)(uint16_t)cell_on_lattice(place);
    slot->offset[axis] = (float)(place & (LATTICE_PER_CELL - 1)) / VISTA_LATTICE;
}

/* False if the instance is absurdly large. */
static bool place_instance(vista_instance_tile *tile, const vista_instance_blob *blob,
                           const vista_run_record *run, size_t index)
{
    vista_slot *slot = &tile->slots[index];
    double place[3], rotation[4], largest = 0;
    for (int axis = 0; axis < 3; axis++) {
        put_on_lattice(slot, axis, blob->origin[axis] + blob->places[3 * index + axis]);
        slot->scale[axis] = blob->scales[3 * index + axis];
        place[axis] = (double)blob->places[3 * index + axis] / VISTA_LATTICE;
        largest = VISTA_MAX(largest, fabsf(slot->scale[axis]));
    }
    memcpy(slot->rotation, blob->rotations + 4 * index, sizeof slot->rotation);
    vista_slot_rotation(slot, rotation);
    vista_vec3 center = vista_mul(vista_vec3_widen(run->center), vista_vec3_widen(slot->scale));
    double radius = run->radius * largest;
    if (!vista_is_length(radius + fabs(center.x) + fabs(center.y) + fabs(center.z)))
        return false;
    center = vista_add(vista_vec3_load(place), vista_rotate(rotation, center));
    write_sphere(&tile->spheres, index, center, radius);
    return true;
}

static void bound_cluster(vista_instance_tile *tile, uint32_t index)
{
    vista_cluster *cluster = &tile->clusters[index];
    const vista_spheres spheres = vista_spheres_from(tile->spheres, cluster->first);
    vista_box box = vista_box_empty();
    cluster->min_radius = INFINITY;
    for (unsigned lane = 0; lane < cluster->count; lane++) {
        vista_box_include(&box, vista_sphere_center(&spheres, lane), 0);
        cluster->min_radius = VISTA_MIN(cluster->min_radius, spheres.radius[lane]);
        cluster->max_radius = VISTA_MAX(cluster->max_radius, spheres.radius[lane]);
    }
    vista_vec3 center =
        vista_times(vista_add(vista_vec3_load(box.min), vista_vec3_load(box.max)), 0.5);
    double widest = 0;
    for (unsigned lane = 0; lane < cluster->count; lane++) {
        vista_vec3 away = vista_sub(vista_sphere_center(&spheres, lane), center);
        widest = VISTA_MAX(widest, vista_dot(away, away));
    }
    /* The margin covers the narrowing to floats. */
    cluster->spread = (float)(sqrt(widest) + 1e-6 * (sqrt(widest) + vista_length(center)));
    tile->max_radii[index] = cluster->max_radius;
    tile->spreads[index] = cluster->spread;
    tile->half_heights[index] = (float)((box.max[1] - box.min[1]) / 2);
    tile->max_radius = VISTA_MAX(tile->max_radius, cluster->max_radius);
    write_sphere(&tile->cluster_spheres, index, center, cluster->spread + cluster->max_radius);
}

void vista_cluster_lift(vista_instance_tile *tile, uint32_t cluster, const int64_t *steps)
{
    for (uint32_t lane = 0; lane < tile->clusters[cluster].count; lane++) {
        const uint32_t index = tile->clusters[cluster].first + lane;
        vista_slot *slot = &tile->slots[index];
        put_on_lattice(slot, 1, place_on_lattice(tile, slot, 1) + steps[lane]);
        ((float *)tile->spheres.y)[index] += (float)steps[lane] / VISTA_LATTICE;
    }
    bound_cluster(tile, cluster);
}

static bool add_cluster(vista_instance_tile *tile, const vista_instance_blob *blob,
                        vista_cluster cluster)
{
    uint32_t index = tile->cluster_count++;
    tile->clusters[index] = cluster;
    for (unsigned lane = 0; lane < cluster.count; lane++) {
        vista_mask bits;
        if (!place_instance(tile, blob, &blob->runs[cluster.run], cluster.first + lane))
            return false;
        const int16_t *rotation = tile->slots[cluster.first + lane].rotation;
        tile->runs[cluster.run].leans |= rotation[0] || rotation[2];
        uint64_t *word = filter_word(tile, vista_instance_id(tile, index, lane), &bits);
        *word |= bits;
    }
    bound_cluster(tile, index);
    vista_run *run = &tile->runs[cluster.run];
    run->max_radius = VISTA_MAX(run->max_radius, tile->clusters[index].max_radius);
    run->end_cluster = tile->cluster_count;
    return true;
}

static bool fill_tile(vista_instance_tile *tile, const vista_instance_blob *blob,
                      vista_limits numbers)
{
    const uint64_t *ids = tile->ids;
    if (blob->id_count)
        memcpy(tile->ids, blob->ids, blob->id_count * sizeof *tile->ids);
    for (uint32_t i = 0, first = 0; i < blob->run_count; first += blob->runs[i++].count) {
        const vista_run_record *run = &blob->runs[i];
        bool lists_ids = run->flags & VISTA_RUN_LISTS_IDS;
        tile->runs[i] = (vista_run){run->id_seed,
                                    lists_ids ? ids : NULL,
                                    vista_renumber(run->model, numbers.models),
                                    vista_renumber(run->set, numbers.sets),
                                    first,
                                    tile->cluster_count,
                                    .mirrored = run->flags & VISTA_RUN_MIRRORED};
        ids += lists_ids ? run->count : 0;
        for (uint32_t done = 0; done < run->count; done += VISTA_LANES) {
            uint32_t count = VISTA_MIN(run->count - done, VISTA_LANES);
            if (!add_cluster(tile, blob, (vista_cluster){0, first + done, count, i}))
                return false;
        }
    }
    return true;
}

/* The tables lie in the job's own blob. */
static void move_instances(const vista_instance_blob *blob, const vista_placement *placement)
{
    for (int axis = 0; axis < 3; axis++)
        ((int64_t *)blob->origin)[axis] += placement->offset[axis];
    for (uint32_t i = 0; placement->id_mask && i < blob->id_count; i++)
        ((uint64_t *)blob->ids)[i] ^= placement->id_mask;
}

vista_status vista_instance_tile_prepare(vista_job *job, vista_error *error)
{
    const vista_entry *entry = job->entry;
    vista_instance_blob blob;
    VISTA_TRY(vista_parse_instances(vista_job_bytes(job), &blob, error));
    capacity most = capacity_of(&entry->ref);
    if (blob.count > most.instances || blob.run_count > most.runs || blob.id_count > most.ids)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "instances: more than their reference says");
    vista_instance_tile *tile = job->content =
        vista_allocate_zeroed(job->allocator, 1, vista_instance_tile_size(&entry->ref));
    if (!tile)
        return VISTA_FAIL_MEMORY(error);
    lay_out_tile(&entry->ref, tile, tile);
    if (VISTA_IS_FULL) {
        tile->placement = vista_asset_of(entry)->placement;
        move_instances(&blob, &tile->placement);
    }
    tile->needs = blob.needs;
    tile->count = blob.count;
    tile->run_count = blob.run_count;
    memcpy(tile->lattice_origin, blob.origin, sizeof tile->lattice_origin);
    tile->origin = vista_times(
        (vista_vec3){(double)blob.origin[0], (double)blob.origin[1], (double)blob.origin[2]},
        1.0 / VISTA_LATTICE);
    if (!fill_tile(tile, &blob, vista_asset_of(entry)->first))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "instances: a scale is out of range");
    vista_release(job->allocator, job->blob);
    job->blob = NULL;
    return VISTA_IS_FULL ? vista_tile_index_instances(job->allocator, tile, error) : VISTA_OK;
}

vista_entry *vista_instance_memory_entry(vista_cache *cache, vista_entry *tile, uint32_t viewer)
{
    if (!tile || viewer == 0)
        return tile;
    uint64_t key = vista_hash_mix(tile->key, viewer);
    vista_entry *entry = vista_cache_find(cache, key);
    const uint32_t size = (uint32_t)vista_instance_view_size(&tile->ref);
    if (entry) /* as vista_entry_is_blob */
        return entry->blank && entry->ref.size == size && vista_asset_of(entry)->link == tile->key
                   ? entry
                   : NULL;
    if (!(entry = vista_cache_create(cache, key)))
        return NULL;
    entry->blank = true;
    entry->source = tile->source;
    vista_asset_of(entry)->first = vista_asset_of(tile)->first;
    if (VISTA_IS_FULL)
        vista_asset_of(entry)->placement = vista_asset_of(tile)->placement;
    vista_asset_of(entry)->link = tile->key;
    entry->ref.size = size;
    entry->node.layer = tile->node.layer;
    entry->node.bytes = sizeof(vista_asset) + entry->ref.size;
    return entry;
}
