/* A ray is taken into the units of the mesh's positions, where distances along it stay the same and
 * no vertex needs scaling. A capsule would lose its shape there, so it meets them in metres. */
#include "src/content/mesh_ray.h"

#include "src/content/hierarchies.h"

typedef struct mesh_cast {
    const vista_mesh_query *query;
    const vista_mesh_content *content;
    const vista_transform *at;
    vista_probe probe;        /* turned and moved to the mesh, in metres */
    vista_vec3 offset, scale; /* from units to those metres */
    vista_vec3 per_metre;
    vista_segment ray; /* these two in units */
    vista_vec3 margin;
    vista_end_view end_view;
} mesh_cast;

/* Parts and features both lie in rising order. Returns how many start at or before the index. */
static uint32_t count_up_to(const uint32_t *first_index, size_t stride, uint32_t count,
                            uint32_t index)
{
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        if (first_index[middle * (stride / sizeof *first_index)] <= index)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

uint64_t vista_mesh_id_at(const vista_mesh_blob *blob, uint32_t index)
{
    const vista_feature *all = blob->features;
    const uint32_t count = blob->feature_count ? count_up_to(&all->first_index, sizeof *all,
                                                             blob->feature_count, index)
                                               : 0;
    return count && index - all[count - 1].first_index < all[count - 1].index_count
               ? all[count - 1].id
               : 0;
}

uint32_t vista_mesh_material_at(const vista_mesh *mesh, uint32_t index)
{
    const vista_part *all = mesh->parts;
    return all[count_up_to(&all->first_index, sizeof *all, mesh->part_count, index) - 1].material;
}

static bool is_shown(const vista_mesh_content *content, uint32_t index)
{
    VISTA_EACH (const vista_part, stretch, content->shown_parts)
        if (index - stretch->first_index < stretch->index_count)
            return true;
    return !content->hidden_hash;
}

vista_probe vista_probe_into(const vista_transform *at, const vista_probe *probe)
{
    vista_probe moved = *probe;
    moved.ray.origin = vista_sub(probe->ray.origin, at->origin);
    if (VISTA_IS_FULL && at->rotation[0] == 0 && at->rotation[1] == 0 && at->rotation[2] == 0)
        return moved;
    moved.ray.origin = vista_unrotate(at->rotation, moved.ray.origin);
    moved.ray.direction = vista_unrotate(at->rotation, probe->ray.direction);
    if (vista_is_swept(probe))
        moved.half_axis = vista_unrotate(at->rotation, probe->half_axis);
    return moved;
}

void vista_contact_out_of(const vista_transform *at, vista_contact *contact)
{
    contact->normal = vista_rotate(at->rotation, contact->normal);
    if (VISTA_IS_FULL)
        contact->point = vista_add(at->origin, vista_rotate(at->rotation, contact->point));
}

static inline bool meet_ray(const mesh_cast *c, const vista_vec3 corners[3], vista_contact *contact)
{
    const double distance = vista_meet_triangle(&c->ray, corners);
    if (isnan(distance))
        return false;
    const vista_vec3 normal =
        vista_cross(vista_sub(corners[1], corners[0]), vista_sub(corners[2], corners[0]));
    *contact = (vista_contact){distance, 0, vista_mul(normal, c->per_metre)};
    return true;
}

/* Whether the path of the capsule's box is clear of a triangle along one axis. */
static inline bool is_clear(double a, double b, double c, double from, double to, double margin)
{
    return VISTA_MIN(VISTA_MIN(a, b), c) > VISTA_MAX(from, to) + margin ||
           VISTA_MAX(VISTA_MAX(a, b), c) < VISTA_MIN(from, to) - margin;
}

static bool meet_capsule(const mesh_cast *c, const vista_vec3 p[3], vista_contact *contact)
{
    const vista_vec3 from = c->ray.origin,
                     to = vista_add(from, vista_times(c->ray.direction, c->ray.leave));
    if (is_clear(p[0].x, p[1].x, p[2].x, from.x, to.x, c->margin.x) ||
        is_clear(p[0].z, p[1].z, p[2].z, from.z, to.z, c->margin.z) ||
        is_clear(p[0].y, p[1].y, p[2].y, from.y, to.y, c->margin.y))
        return false;
    vista_vec3 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = vista_add(c->offset, vista_mul(c->scale, p[i]));
    return vista_sweep_triangle(&c->probe, corners, contact);
}

static void cast_triangle(mesh_cast *c, uint32_t first)
{
    vista_vec3 corners[3];
    vista_contact contact;
    for (uint32_t i = 0; i < 3; i++) {
        const uint16_t *p = vista_mesh_corner(&c->content->blob.mesh, first + i);
        corners[i] = (vista_vec3){p[0], p[1], p[2]};
    }
    if (!(vista_is_swept(&c->probe) ? meet_capsule(c, corners, &contact)
                                    : meet_ray(c, corners, &contact)) ||
        !is_shown(c->content, first))
        return;
    contact.index = first;
    vista_contact_out_of(c->at, &contact);
    const double leave = c->query->visit(c->query->user, &contact);
    c->probe.ray.leave = c->ray.leave = VISTA_MIN(c->ray.leave, leave);
}

static void cast_stretch(mesh_cast *c, uint32_t first, uint32_t length)
{
    const vista_mesh *mesh = &c->content->blob.mesh;
    const uint32_t end = VISTA_MIN(first + length, mesh->surface_index_count);
    for (; !VISTA_IS_FULL && first < end; first += 3)
        cast_triangle(c, first);
    for (; VISTA_IS_FULL && first < end; first += VISTA_ITEM_INDICES)
        VISTA_EACH_BIT (
            lane, c->query->kernels->near_triangles(&c->end_view, mesh, first,
                                                    VISTA_MIN(end - first, VISTA_ITEM_INDICES) / 3))
            cast_triangle(c, first + 3 * (uint32_t)lane);
}

static void cast_bvh(mesh_cast *c)
{
    vista_bvh_walk walk;
    vista_bvh_walk_begin(&walk, c->content->bvh, &c->ray, c->margin);
    for (uint32_t first; (first = c->query->kernels->next_item(&walk, c->ray.leave)) != VISTA_NONE;)
        cast_stretch(c, first, VISTA_ITEM_INDICES);
}

static bool meets_chunk(const mesh_cast *c, const vista_chunk *chunk)
{
    double margin[3];
    vista_box box;
    vista_segment inside = c->ray;
    vista_vec3_store(margin, c->margin);
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = chunk->min[axis] - margin[axis];
        box.max[axis] = chunk->max[axis] + margin[axis];
    }
    return vista_clip_box(&inside, &box);
}

static void cast_chunks(mesh_cast *c)
{
    const vista_chunk *chunks = c->content->chunks;
    for (uint32_t first = 0; first < c->content->blob.mesh.surface_index_count;
         first += VISTA_CHUNK_INDICES)
        if (!chunks || meets_chunk(c, &chunks[first / VISTA_CHUNK_INDICES]))
            cast_stretch(c, first, VISTA_CHUNK_INDICES);
}

/* A flat mesh has no scale across it. */
static double inverse_of(double scale)
{
    return fabs(scale) > 1e-15 ? 1 / scale : 1e15;
}

void vista_mesh_cast(const vista_mesh_query *query, const vista_mesh_content *content,
                     const vista_transform *at)
{
    const vista_mesh *mesh = &content->blob.mesh;
    mesh_cast c; /* to clear it first would take as long as to fill it */
    c.query = query;
    c.content = content;
    c.at = at;
    c.probe = vista_probe_into(at, query->probe);
    c.offset = vista_mul(at->scale, vista_vec3_widen(mesh->offset));
    c.scale = vista_mul(at->scale, vista_vec3_widen(mesh->scale));
    c.per_metre = (vista_vec3){inverse_of(c.scale.x), inverse_of(c.scale.y), inverse_of(c.scale.z)};
    c.ray = (vista_segment){vista_mul(vista_sub(c.probe.ray.origin, c.offset), c.per_metre),
                            vista_mul(c.probe.ray.direction, c.per_metre), c.probe.ray.enter,
                            c.probe.ray.leave};
    const vista_vec3 margin = vista_mul(vista_probe_extent(&c.probe), c.per_metre);
    c.margin = (vista_vec3){fabs(margin.x), fabs(margin.y), fabs(margin.z)};
    if (VISTA_IS_FULL)
        c.end_view = vista_end_view_of(&c.ray, c.margin);
    if (VISTA_IS_FULL && content->bvh)
        cast_bvh(&c);
    else
        cast_chunks(&c);
}

static double keep_distance(void *nearest, const vista_contact *contact)
{
    return *(double *)nearest = contact->distance;
}

double vista_mesh_distance(const vista_collide_kernels *kernels, const vista_entry *tile,
                           vista_segment ray)
{
    double nearest = INFINITY;
    const vista_transform at = vista_transform_of(&tile->node);
    vista_mesh_cast(&(vista_mesh_query){kernels, &(vista_probe){ray}, keep_distance, &nearest},
                    tile->content, &at);
    return nearest;
}
