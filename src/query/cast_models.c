/* Casts against the colliders of instances and groups. */
#include "src/model/blocks.h"
#include "src/model/levels.h"
#include "src/query/caster.h"
#include "src/query/search.h"

static bool meets_drawn(const vista_caster *c)
{
    return !VISTA_IS_FULL || c->drawn;
}

static bool takes_class(const vista_caster *c, const vista_class *cls)
{
    return !VISTA_IS_FULL || !c->filter ||
           vista_filter_takes_class(&c->filter->tags, c->step->lod, cls);
}

static double largest_of(vista_vec3 scale)
{
    return VISTA_MAX(VISTA_MAX(fabs(scale.x), fabs(scale.y)), fabs(scale.z));
}

/* The model's box stands in for triangles that are not in memory, unless the probe starts in it. */
static void cast_box(vista_caster *c, const vista_model *model, const vista_transform *at)
{
    static const uint16_t corners[8][4] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                           {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
    static const uint16_t indices[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                         2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    const vista_vec3 low = vista_vec3_load(model->bounds.min),
                     high = vista_vec3_load(model->bounds.max);
    vista_box scaled = vista_box_empty();
    vista_box_include(&scaled, vista_mul(low, at->scale), 0);
    vista_box_include(&scaled, vista_mul(high, at->scale), 0);
    if (vista_box_distance(&scaled, vista_probe_into(at, &c->probe).ray.origin) == 0)
        return;
    vista_mesh_content box = {.blob.mesh = {.positions = *corners,
                                            .index_size = sizeof *indices,
                                            .indices = indices,
                                            .surface_index_count = VISTA_COUNT_OF(indices)}};
    vista_vec3_narrow(box.blob.mesh.offset, low);
    vista_vec3_narrow(box.blob.mesh.scale, vista_sub(high, low));
    vista_mesh_cast(&(vista_mesh_query){c->step->collide_kernels, &c->probe, vista_caster_meet, c},
                    &box, at);
}

static void cast_capsule(vista_caster *c, const vista_collider_record *capsule,
                         const vista_transform *at)
{
    const vista_probe probe = vista_probe_into(at, &c->probe);
    const vista_vec3 ends[] = {vista_mul(vista_vec3_widen(capsule->low), at->scale),
                               vista_mul(vista_vec3_widen(capsule->high), at->scale)};
    const double radius = capsule->radius * VISTA_MAX(fabs(at->scale.x), fabs(at->scale.z));
    vista_contact contact;
    if (!vista_probe_capsule(&probe, ends, radius, &contact))
        return;
    c->target.material = capsule->material;
    vista_contact_out_of(at, &contact);
    vista_caster_meet(c, &contact);
}

/* The finest level whose triangles are in memory, or NULL. */
static const vista_mesh_content *finest_level(const vista_lod_chain *chain, unsigned *level)
{
    for (*level = 0; *level < VISTA_IMPOSTOR; ++*level) {
        const vista_entry *entry = peek_level(chain, *level);
        if (vista_entry_has_arrived(entry) && entry->node.mesh->positions)
            return entry->content;
    }
    return NULL;
}

/* Whatever is not in memory lies within the model's sphere. */
static void doubt_model(vista_caster *c, const vista_model *model, const vista_transform *at)
{
    const vista_vec3 center =
        vista_rotate(at->rotation, vista_mul(vista_vec3_load(model->center), at->scale));
    vista_box around = vista_box_empty();
    vista_box_include(&around, vista_add(at->origin, center), 0);
    vista_caster_doubt(c, &around, model->radius * largest_of(at->scale));
}

static void cast_drawn(vista_caster *c, const vista_transform *at)
{
    const vista_model *model = c->stack->world.models[c->target.model];
    unsigned level;
    const vista_mesh_content *mesh = finest_level(&c->stack->models[c->target.model], &level);
    c->target.error =
        (float)((mesh ? model->errors[level] : 2 * model->radius) * largest_of(at->scale));
    c->target.exact = level == 0 && meets_drawn(c);
    if (!c->target.exact)
        doubt_model(c, model, at);
    if (mesh)
        vista_cast_mesh(c, &c->probe, mesh, at);
    else
        cast_box(c, model, at);
}

/* `target` says whose model it is. What is drawn stands in for a collider that has not come. */
static void cast_model(vista_caster *c, const vista_transform *at)
{
    const vista_model_collider *collider =
        meets_drawn(c) ? NULL : &c->stack->colliders[c->target.model];
    const vista_collider_content *triangles = collider ? vista_collider_triangles(collider) : NULL;
    if (!collider || (!triangles && collider->record.mesh.size)) {
        cast_drawn(c, at);
        return;
    }
    c->target.error = (float)(collider->record.error * largest_of(at->scale));
    c->target.exact = true;
    if (triangles)
        vista_cast_mesh(c, &c->probe, &triangles->mesh, at);
    else
        cast_capsule(c, &collider->record, at);
}

static vista_transform transform_of(vista_vec3 origin, const float q[4], const float scale[3])
{
    return (vista_transform){origin, {q[0], q[1], q[2], q[3]}, vista_vec3_widen(scale)};
}

static void cast_instance(vista_caster *c, const vista_instance_tile *tile, uint32_t cluster,
                          unsigned lane)
{
    const vista_instance instance = vista_instance_read(tile, cluster, lane);
    const vista_transform at =
        transform_of(vista_vec3_load(instance.position), instance.rotation, instance.scale);
    c->target = (vista_target){VISTA_HIT_INSTANCE, .model = instance.model, .material = VISTA_NONE,
                               .id = instance.id};
    cast_model(c, &at);
}

/* How far any collider sticks out of its instance's sphere, for each metre of radius. */
static double overhang_of(const vista_caster *c)
{
    return meets_drawn(c) ? 0 : c->stack->collider_overhang;
}

static void cast_item(vista_caster *c, const vista_instance_tile *tile, uint32_t item,
                      vista_sphere_test *test)
{
    const vista_cluster *cluster = &tile->clusters[item / VISTA_LANES];
    const vista_run *run = &tile->runs[cluster->run];
    const vista_model_collider *collider = &c->stack->colliders[run->model];
    const unsigned first = item % VISTA_LANES;
    test->reach = c->drawn ? 1 : collider->reach;
    test->sideways = c->drawn || run->leans ? test->reach : collider->sideways;
    if (test->reach == 0)
        return;
    const vista_spheres s = vista_spheres_from(tile->spheres, cluster->first + first);
    const vista_mask near = c->step->collide_kernels->near_spheres(test, s.x, s.y, s.z, s.radius);
    const vista_mask lanes = near << first & vista_first_bits(cluster->count) & ~cluster->hidden;
    if (lanes && takes_class(c, c->stack->models[run->model].cls))
        VISTA_EACH_BIT (lane, lanes)
            cast_instance(c, tile, item / VISTA_LANES, (unsigned)lane);
}

static void cast_bvh(vista_caster *c, const vista_instance_tile *tile)
{
    const vista_segment *ray = &c->probe.ray;
    const vista_vec3 from = vista_sub(ray->origin, tile->origin);
    const double units = tile->units_per_metre, overhang = overhang_of(c) * tile->max_radius;
    vista_bvh_walk walk;
    vista_bvh_walk_begin(
        &walk, tile->bvh,
        &(vista_segment){vista_times(vista_sub(from, vista_vec3_load(tile->bvh_corner)), units),
                         vista_times(ray->direction, units), ray->enter, ray->leave},
        vista_times(
            vista_add(vista_probe_extent(&c->probe), (vista_vec3){overhang, overhang, overhang}),
            units));
    if (!walk.is_new)
        return;
    /* Floats lose less than a unit. */
    vista_sphere_test test = {.margin = (float)(vista_probe_girth(&c->probe) + 1 / units)};
    vista_vec3_narrow(test.origin, vista_add(from, vista_times(ray->direction, walk.start)));
    vista_vec3_narrow(test.direction, ray->direction);
    test.level =
        sqrtf(test.direction[0] * test.direction[0] + test.direction[2] * test.direction[2]);
    for (uint32_t item;
         (item = c->step->collide_kernels->next_item(&walk, ray->leave)) != VISTA_NONE;) {
        test.length = (float)VISTA_CLAMP(ray->leave - walk.start, 0, walk.length);
        cast_item(c, tile, item, &test);
    }
}

static bool may_hit(const vista_caster *c, const vista_instance_tile *tile,
                    const vista_spheres *spheres, size_t index)
{
    return vista_segment_touches(&c->probe.ray,
                                 vista_add(tile->origin, vista_sphere_center(spheres, index)),
                                 spheres->radius[index] + VISTA_RAY_PADDING);
}

/* A lean build has no hierarchies. */
static void cast_clusters(vista_caster *c, const vista_instance_tile *tile)
{
    for (uint32_t i = 0; i < tile->cluster_count; i++) {
        const vista_cluster *cluster = &tile->clusters[i];
        if (!may_hit(c, tile, &tile->cluster_spheres, i))
            continue;
        VISTA_EACH_BIT (lane, vista_first_bits(cluster->count) & ~cluster->hidden)
            if (may_hit(c, tile, &tile->spheres, cluster->first + lane))
                cast_instance(c, tile, i, (unsigned)lane);
    }
}

static void cast_tile(const vista_search *search, const vista_lineage *line)
{
    vista_caster *c = search->user;
    const vista_instance_tile *tile = vista_instances_at(search, line);
    if (tile && VISTA_IS_FULL) {
        cast_bvh(c, tile);
    } else if (tile) {
        cast_clusters(c, tile);
    } else if (!line) {
        vista_caster_doubt(c, &c->stack->world.bounds, 0);
    } else if (line->record->blob_count) {
        const vista_box box = vista_tile_box(line->record);
        vista_caster_doubt(c, &box, search->overhang * line->record->max_radius);
    }
}

void vista_cast_instances(vista_caster *c)
{
    vista_search_instances(&(vista_search){c, &c->bounds, &c->slabs, 0, overhang_of(c), cast_tile},
                           c->step);
}

static void cast_group(vista_caster *c, const vista_group_block *block, vista_group group,
                       const vista_lod_chain *chain)
{
    const unsigned lane = group.slot % VISTA_LANES;
    const vista_pose pose =
        block->poses ? block->poses[lane] : (vista_pose){{0, 0, 0, 1}, {1, 1, 1}};
    const vista_transform at =
        transform_of(vista_sub((vista_vec3){block->x[lane], block->y[lane], block->z[lane]},
                               vista_vec3_widen(pose.center)),
                     pose.rotation, pose.scale);
    if (c->filter && c->filter->skip_group.slot == group.slot &&
        c->filter->skip_group.generation == group.generation)
        return;
    c->target = (vista_target){VISTA_HIT_GROUP, .model = chain->index, .material = VISTA_NONE,
                               .group = group};
    cast_model(c, &at);
}

/* How far from its centre a group of the block can be met, at a scale of 1; or 0 if it cannot. Its
 * own radius need not hold its model. */
static double reach_of_block(const vista_caster *c, uint32_t block)
{
    const vista_lod_chain *chain = vista_block_model(c->step, block);
    return chain ? (c->drawn ? 1 : c->stack->colliders[chain->index].reach) *
                       c->stack->world.models[chain->index]->radius
                 : 0;
}

static void cast_lanes(vista_caster *c, uint32_t index, vista_mask lanes)
{
    const vista_group_block *block = c->step->lod->blocks.items[index];
    const double reach = reach_of_block(c, index), girth = vista_probe_girth(&c->probe);
    vista_mask near = 0;
    VISTA_EACH_BIT (lane, reach > 0 ? lanes : 0)
        near |= (vista_mask)vista_segment_touches(
                    &c->probe.ray, (vista_vec3){block->x[lane], block->y[lane], block->z[lane]},
                    reach * block->scale[lane] + girth)
                << lane;
    if (near && takes_class(c, block->cls))
        VISTA_EACH_BIT (lane, near)
            cast_group(c, block,
                       (vista_group){index * VISTA_LANES + (uint32_t)lane, block->generation[lane]},
                       vista_block_model(c->step, index));
}

static void cast_slot(void *caster, uint32_t slot)
{
    cast_lanes(caster, slot / VISTA_LANES, vista_bit(slot % VISTA_LANES));
}

void vista_cast_groups(vista_caster *c)
{
    const vista_lod *lod = c->step->lod;
    if (!lod->grid.count ||
        vista_group_grid_search(&lod->grid,
                                &(vista_grid_search){&c->probe.ray, vista_probe_girth(&c->probe),
                                                     1 + overhang_of(c), cast_slot, c}))
        return;
    for (uint32_t i = 0; i < lod->blocks.count; i++)
        cast_lanes(c, i, lod->blocks.items[i]->live);
}
