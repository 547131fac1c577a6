/* The calls of query.h, collision.h, ground.h and lease.h. */
#include "src/query/queries.h"

#include "src/ground/space.h"
#include "src/scene/scene.h"

static bool answer(vista_hit found, vista_hit *hit)
{
    return (!hit || vista_write_sized(hit, &found, sizeof found)) && found.kind;
}

bool vista_ray_cast(const vista_scene *scene, const vista_ray *ray, vista_hit *hit)
{
    return answer(vista_query_ray(&scene->step, ray), hit);
}

bool vista_sweep_cast(const vista_scene *scene, const vista_sweep *sweep, vista_hit *hit)
{
    return answer(vista_query_sweep(&scene->step, sweep), hit);
}

size_t vista_overlap(const vista_scene *scene, const vista_sweep *shape, vista_hit *hits,
                     size_t capacity)
{
    return vista_query_overlap(&scene->step, shape, hits, capacity);
}

/* The host's structs may be of another version's size, which the first of an array gives. */
static const void *element(const uint32_t *first_size, size_t index)
{
    return (const char *)first_size + index * *first_size;
}

static bool answer_at(vista_hit found, vista_hit *hits, size_t index)
{
    vista_hit *hit = hits ? (vista_hit *)element(&hits->size, index) : NULL;
    if (hit)
        hit->size = hits->size;
    return answer(found, hit);
}

size_t vista_rays_cast(const vista_scene *scene, const vista_ray *rays, size_t count,
                       vista_hit *hits)
{
    size_t met = 0;
    for (size_t i = 0; i < count; i++)
        met += answer_at(vista_query_ray(&scene->step, element(&rays->size, i)), hits, i);
    return met;
}

size_t vista_sweeps_cast(const vista_scene *scene, const vista_sweep *sweeps, size_t count,
                         vista_hit *hits)
{
    size_t met = 0;
    for (size_t i = 0; i < count; i++)
        met += answer_at(vista_query_sweep(&scene->step, element(&sweeps->size, i)), hits, i);
    return met;
}

bool vista_collider_read(const vista_scene *scene, uint32_t model, vista_collider *collider)
{
    const vista_stack *stack = scene->worlds.shown;
    return stack && model < stack->world.model_count &&
           vista_collider_show(&stack->colliders[model], collider);
}

bool vista_ground_under(const vista_scene *scene, const double position[3], vista_hit *hit)
{
    return answer(vista_query_ground(&scene->step, position), hit);
}

bool vista_ground_at(const vista_scene *scene, double x, double z, vista_hit *hit)
{
    return answer(vista_query_ground_at(&scene->step, x, z), hit);
}

static bool answer_water(vista_water found, vista_water *water)
{
    return (!water || vista_write_sized(water, &found, sizeof found)) && found.depth > 0;
}

bool vista_water_at(const vista_scene *scene, double x, double z, vista_water *water)
{
    return answer_water(vista_query_water_at(&scene->step, x, z), water);
}

bool vista_water_under(const vista_scene *scene, const double position[3], vista_water *water)
{
    return answer_water(vista_query_water(&scene->step, position), water);
}

bool vista_node_ground_frame(const vista_scene *scene, const vista_node *node,
                             vista_ground_frame *frame)
{
    if (!node || !node->mesh || !frame)
        return false;
    const vista_ground_palette *palette = vista_node_palette(scene, node);
    const vista_ground_frame found =
        vista_frame_of_ground(node, palette ? palette->bucket_size : 0);
    return vista_write_sized(frame, &found, sizeof found);
}

const vista_ground_palette *vista_node_palette(const vista_scene *scene, const vista_node *node)
{
    const vista_stack *stack = scene->worlds.shown;
    const uint32_t slot = node ? vista_entry_of(node)->source : VISTA_NONE;
    return vista_mount_at(stack, slot) && stack->palettes[slot].layer_count ? &stack->palettes[slot]
                                                                            : NULL;
}

size_t vista_instances_within(const vista_scene *scene, const double center[3], double radius,
                              vista_instance_visitor *visit, void *user)
{
    return vista_query_within(&scene->step, center, radius, visit, user);
}

bool vista_instance_find(const vista_scene *scene, uint64_t id, vista_instance *instance)
{
    const vista_found_instance found = vista_query_id(&scene->step, id);
    if (!found.tile || !instance)
        return found.tile != NULL;
    const vista_instance ours = vista_instance_read(found.tile, found.cluster, found.lane);
    return vista_write_sized(instance, &ours, sizeof ours);
}

const vista_explanation *vista_instance_explain(vista_scene *scene, uint64_t id, vista_error *error)
{
    return vista_query_explain(&scene->step, id, error);
}

bool vista_scene_hides_set(const vista_scene *scene, const char *set)
{
    return vista_hidden_has_set(&scene->hidden, set);
}

size_t vista_scene_hidden_ids(const vista_scene *scene, uint64_t *ids, size_t capacity)
{
    const size_t count = scene->hidden.list.count;
    if (count && count <= capacity) {
        memcpy(ids, scene->hidden.list.items, count * sizeof *ids);
        vista_sort(ids, count);
    }
    return count;
}

vista_status vista_lease_take(vista_scene *scene, const vista_lease_def *def, vista_lease *lease,
                              vista_error *error)
{
    return vista_leases_take(&scene->leases, &scene->step, def, NULL, lease, error);
}

vista_status vista_lease_move(vista_scene *scene, vista_lease lease, const double center[3],
                              vista_error *error)
{
    return vista_leases_move(&scene->leases, &scene->step, lease, center, error);
}

vista_status vista_lease_release(vista_scene *scene, vista_lease lease, vista_error *error)
{
    return vista_leases_release(&scene->leases, &scene->step, lease, error);
}

const vista_lease_state *vista_lease_read(const vista_scene *scene, vista_lease lease)
{
    return vista_leases_read(&scene->leases, lease);
}
