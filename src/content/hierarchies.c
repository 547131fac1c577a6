#include "src/content/hierarchies.h"

#include "src/base/error.h"

/* Two positions make a row. The last is repeated to fill a short item. */
static vista_chunk bound_stretch(const vista_mesh *mesh, uint32_t first, uint32_t end)
{
    uint16_t corners[VISTA_ITEM_INDICES][4];
    const uint16_t *narrow = mesh->indices;
    if (end - first == VISTA_ITEM_INDICES && mesh->index_size == sizeof *narrow)
        for (size_t i = 0; i < VISTA_ITEM_INDICES; i++)
            memcpy(corners[i], mesh->positions + (size_t)4 * narrow[first + i], sizeof *corners);
    else
        for (uint32_t i = 0; i < VISTA_ITEM_INDICES; i++)
            memcpy(corners[i], vista_mesh_corner(mesh, VISTA_MIN(first + i, end - 1)),
                   sizeof *corners);
    const vista_lane_bounds both = vista_bound_lanes(corners, VISTA_ITEM_INDICES / 2);
    vista_chunk box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = VISTA_MIN(both.low[axis], both.low[4 + axis]);
        box.max[axis] = VISTA_MAX(both.high[axis], both.high[4 + axis]);
    }
    return box;
}

vista_status vista_mesh_index_triangles(const vista_job *job, vista_mesh_content *content,
                                        vista_error *error)
{
    const vista_mesh *mesh = &content->blob.mesh;
    const uint32_t end = mesh->surface_index_count;
    if (end > vista_most_indices(&job->entry->ref))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "mesh: more than its reference says");
    vista_bvh_item *items =
        vista_allocate(job->allocator, (end / VISTA_ITEM_INDICES + 1) * sizeof *items);
    if (!items)
        return VISTA_FAIL_MEMORY(error);
    uint32_t count = 0;
    for (uint32_t first = 0; first < end; first += VISTA_ITEM_INDICES)
        items[count++] = (vista_bvh_item){
            bound_stretch(mesh, first, VISTA_MIN(first + VISTA_ITEM_INDICES, end)), first};
    /* The ground is listed in strips. Sorting those would take a ninth of its loading, and gain a
     * ray next to nothing. */
    vista_bvh_build(content->bvh, items, count,
                    vista_is_tile_of(job->entry, VISTA_ROLE_TERRAIN) ? NULL : mesh->scale);
    vista_release(job->allocator, items);
    return VISTA_OK;
}

static vista_box bound_spheres(const vista_spheres *spheres, uint32_t first, uint32_t end)
{
    vista_box box = vista_box_empty();
    for (uint32_t i = first; i < end; i++)
        vista_box_include(&box, vista_sphere_center(spheres, i), spheres->radius[i]);
    return box;
}

static vista_chunk in_units(const vista_instance_tile *tile, vista_box box)
{
    vista_chunk chunk;
    for (int axis = 0; axis < 3; axis++) {
        const double low = (box.min[axis] - tile->bvh_corner[axis]) * tile->units_per_metre,
                     high = (box.max[axis] - tile->bvh_corner[axis]) * tile->units_per_metre + 1;
        chunk.min[axis] = (uint16_t)VISTA_CLAMP(low, 0, UINT16_MAX);
        chunk.max[axis] = (uint16_t)VISTA_CLAMP(high, 0, UINT16_MAX);
    }
    return chunk;
}

vista_status vista_tile_index_instances(const vista_allocator *allocator, vista_instance_tile *tile,
                                        vista_error *error)
{
    const vista_box all = bound_spheres(&tile->cluster_spheres, 0, tile->cluster_count);
    double side = 1;
    for (int axis = 0; tile->count && axis < 3; axis++) {
        tile->bvh_corner[axis] = all.min[axis];
        side = VISTA_MAX(side, all.max[axis] - all.min[axis]);
    }
    tile->units_per_metre = UINT16_MAX / side;
    vista_bvh_item *items = vista_allocate(
        allocator, (tile->count / VISTA_BVH_WIDTH + tile->run_count + 1) * sizeof *items);
    if (!items)
        return VISTA_FAIL_MEMORY(error);
    uint32_t count = 0;
    for (uint32_t i = 0; i < tile->cluster_count; i++) {
        const vista_cluster *cluster = &tile->clusters[i];
        for (uint32_t lane = 0; lane < cluster->count; lane += VISTA_BVH_WIDTH) {
            const uint32_t end = VISTA_MIN(lane + VISTA_BVH_WIDTH, cluster->count);
            const vista_box box =
                bound_spheres(&tile->spheres, cluster->first + lane, cluster->first + end);
            items[count++] = (vista_bvh_item){in_units(tile, box), i * VISTA_LANES + lane};
        }
    }
    vista_bvh_build(tile->bvh, items, count, (const float[]){1, 1, 1});
    vista_release(allocator, items);
    return VISTA_OK;
}
