#include "src/query/caster.h"

#include "src/ground/weights.h"

static void end_at(vista_caster *c, double distance)
{
    double way[3];
    c->slabs.length = c->probe.ray.leave = distance;
    vista_vec3_store(way, vista_times(c->probe.ray.direction, VISTA_MIN(distance, 1e30)));
    for (int axis = 0; axis < 3; axis++) {
        c->bounds.min[axis] = c->slabs.low[axis] + VISTA_MIN(way[axis], 0);
        c->bounds.max[axis] = c->slabs.high[axis] + VISTA_MAX(way[axis], 0);
    }
}

void vista_caster_begin(vista_caster *c, const vista_step *step, const vista_probe *probe)
{
    const vista_vec3 extent = vista_probe_extent(probe), way = probe->ray.direction;
    c->step = step;
    c->stack = step->worlds->shown;
    c->probe = *probe;
    c->filter = NULL;
    c->overlaps = NULL;
    c->drawn = false;
    if (VISTA_IS_FULL)
        c->seeks_water = false;
    c->doubt = INFINITY;
    c->hit.kind = VISTA_HIT_NOTHING;
    vista_vec3_store(c->slabs.high, vista_add(probe->ray.origin, extent));
    vista_vec3_store(c->slabs.low, vista_sub(probe->ray.origin, extent));
    vista_vec3_store(c->slabs.rate, (vista_vec3){vista_rate_of(way.x), vista_rate_of(way.y),
                                                 vista_rate_of(way.z)});
    end_at(c, probe->ray.leave);
}

bool vista_caster_doubt(vista_caster *c, const vista_box *box, double margin)
{
    const double distance = vista_slabs_entry(&c->slabs, box, margin);
    c->doubt = VISTA_MIN(c->doubt, distance);
    return distance < INFINITY;
}

static uint64_t id_of(const vista_target *target, const vista_contact *contact)
{
    return target->kind == VISTA_HIT_MESH ? vista_mesh_id_at(target->mesh, contact->index)
                                          : target->id;
}

static uint32_t painted_material(const vista_target *ground, vista_vec3 point)
{
    const vista_node *node = &ground->weights->node;
    const vista_tile_space space =
        vista_space_of_tile(node, &ground->mesh->mesh, ground->palette->bucket_size);
    const vista_texel_window window = vista_tile_window(&space, node->texture->width);
    const vista_vec3 local = vista_space_enter(&space, point);
    const vista_texel_square square = vista_texels_round(&window, local.x, local.z);
    const uint32_t layer =
        vista_layer_at(node->texture->data, &square, vista_pattern_place(&space, point));
    return layer < ground->palette->layer_count ? ground->palette->first_material + layer
                                                : VISTA_NONE;
}

static vista_hit hit_of(const vista_caster *c, const vista_target *target,
                        const vista_contact *contact)
{
    const vista_segment *ray = &c->probe.ray;
    const bool is_swept = vista_is_swept(&c->probe);
    vista_hit hit = {.kind = target->kind,
                     .distance = contact->distance,
                     .id = id_of(target, contact),
                     .error = target->error,
                     .material = target->mesh
                                     ? vista_mesh_material_at(&target->mesh->mesh, contact->index)
                                     : target->material,
                     .model = target->model,
                     .group = target->group,
                     .depth = (float)contact->depth};
    const bool faces_away = !is_swept && vista_dot(contact->normal, ray->direction) > 0;
    vista_vec3_narrow(hit.normal,
                      vista_normalize(vista_times(contact->normal, faces_away ? -1 : 1)));
    vista_vec3_store(hit.position,
                     is_swept ? contact->point
                              : vista_add(ray->origin, vista_times(ray->direction, hit.distance)));
    if (VISTA_IS_FULL && target->weights && target->mesh && hit.material == VISTA_NONE)
        hit.material = painted_material(target, vista_vec3_load(hit.position));
    return hit;
}

static bool are_of_one_thing(const vista_hit *a, const vista_hit *b)
{
    return a->kind == b->kind && a->id == b->id && a->group.slot == b->group.slot;
}

/* The list stays in order of depth, with one hit for each thing. */
static void note_overlap(vista_hit_list *list, vista_hit hit)
{
    size_t at = 0;
    while (at < list->count && !are_of_one_thing(vista_hit_at(list, at), &hit))
        at++;
    at = VISTA_MIN(at, list->capacity - 1);
    if (at < list->count && vista_hit_at(list, at)->depth >= hit.depth)
        return;
    list->count += at == list->count;
    for (; at > 0 && vista_hit_at(list, at - 1)->depth < hit.depth; at--)
        *vista_hit_at(list, at) = *vista_hit_at(list, at - 1);
    hit.size = (uint32_t)list->stride;
    *vista_hit_at(list, at) = hit;
}

double vista_caster_meet(void *caster, const vista_contact *contact)
{
    vista_caster *c = caster;
    if (VISTA_IS_FULL && c->filter && c->filter->skip_id &&
        c->filter->skip_id == id_of(&c->target, contact))
        return c->probe.ray.leave;
    if (VISTA_IS_FULL && c->overlaps) {
        note_overlap(c->overlaps, hit_of(c, &c->target, contact));
    } else if (!c->hit.kind || contact->distance < c->contact.distance ||
               contact->depth > c->contact.depth) {
        c->hit = c->target;
        c->contact = *contact;
        end_at(c, contact->distance);
    }
    return c->probe.ray.leave;
}

void vista_cast_mesh(vista_caster *c, const vista_probe *probe, const vista_mesh_content *mesh,
                     const vista_transform *at)
{
    c->target.mesh = &mesh->blob;
    vista_mesh_cast(&(vista_mesh_query){c->step->collide_kernels, probe, vista_caster_meet, c},
                    mesh, at);
}

vista_hit vista_caster_outcome(const vista_caster *c)
{
    vista_hit hit = c->hit.kind ? hit_of(c, &c->hit, &c->contact) : vista_no_hit(NULL);
    hit.exact = c->doubt == INFINITY || (c->hit.kind && c->hit.exact && hit.distance < c->doubt);
    return hit;
}
