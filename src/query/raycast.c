/* Rays against the finest of everything that is in memory. */
#include "src/content/mesh_ray.h"
#include "src/query/search.h"

static const double PADDING = VISTA_RAY_PADDING;

typedef struct caster {
    const vista_step *step;
    vista_segment ray; /* it ends at the nearest hit so far */
    vista_hit hit;
    double
        doubt; /* the distance where it first enters a tile whose finest content is not in memory */
    bool seeks_steps; /* in the second pass over the terrain */
} caster;

/* The nearest of a tile and its ancestors that can be read. */
typedef struct surface {
    const vista_entry *entry;
    float error;
    bool is_finest;
} surface;

static vista_vec3 point_at(const caster *c, double distance)
{
    return vista_add(c->ray.origin, vista_times(c->ray.direction, distance));
}

static void note_hit(caster *c, double distance, vista_vec3 normal, vista_hit hit)
{
    c->ray.leave = hit.distance = distance;
    vista_vec3_store(hit.position, point_at(c, distance));
    normal = vista_times(normal, vista_dot(normal, c->ray.direction) > 0 ? -1 : 1);
    vista_vec3_narrow(hit.normal, vista_normalize(normal));
    c->hit = hit;
}

static void cast_mesh(caster *c, surface on, vista_segment ray)
{
    vista_mesh_hit hit;
    if (vista_mesh_cast(on.entry, ray, &hit))
        note_hit(c, hit.distance, hit.normal,
                 (vista_hit){.kind = vista_is_tile_of(on.entry, VISTA_ROLE_TERRAIN)
                                         ? VISTA_HIT_GROUND
                                         : VISTA_HIT_MESH,
                             .id = hit.id,
                             .error = on.error,
                             .exact = on.is_finest});
}

static vista_hit ground_under(const vista_step *step, vista_vec3 point);

/* 1 above the ground, -1 below it, and 0 on it or where there is none. */
static int side_at(const caster *c, double distance)
{
    const vista_vec3 point = point_at(c, distance);
    const vista_hit ground = ground_under(c->step, point);
    const double height = vista_dot(vista_sub(point, vista_vec3_load(ground.position)),
                                    c->step->worlds->shown->grid->up(point));
    return ground.kind ? (height > PADDING) - (height < -PADDING) : 0;
}

/* The ray changes sides between `near` and `far` without meeting a triangle. */
static void note_step(caster *c, double near, double far, int side, float error)
{
    for (int halvings = 0; halvings < 40 && far - near > PADDING; halvings++) {
        const double middle = (near + far) / 2;
        *(side_at(c, middle) == side ? &near : &far) = middle;
    }
    const vista_vec3 up = c->step->worlds->shown->grid->up(point_at(c, near));
    note_hit(c, near, vista_cross(up, vista_cross(c->ray.direction, up)),
             (vista_hit){.kind = VISTA_HIT_GROUND, .error = error});
}

/* Coarse ground meets its neighbours in a step, which is drawn as a skirt or not at all. So the ray
 * is tested just outside and just inside of where it enters and leaves the tile. */
static void cast_steps(caster *c, vista_box box, float error, const vista_grid *grid)
{
    vista_segment outer = c->ray, inner = c->ray;
    const vista_box core = grid->column(vista_box_grown(box, -4 * PADDING), 0);
    const vista_box around = vista_box_grown(box, error + 2 * PADDING),
                    column = grid->column(vista_box_grown(box, 2 * PADDING), error);
    outer.leave -= 4 * PADDING;
    if (!vista_clip_box(&outer, &around) || !vista_clip_box(&outer, &column))
        return;
    if (!vista_clip_box(&inner, &core))
        inner = outer;
    const double stops[] = {VISTA_CLAMP(inner.enter, outer.enter, outer.leave),
                            VISTA_CLAMP(inner.leave, outer.enter, outer.leave), outer.leave};
    double last = outer.enter;
    for (int i = 0, side = side_at(c, last); i < 3; i++) {
        const int next = side_at(c, stops[i]);
        if (side * next < 0) {
            note_step(c, last, stops[i], side, error);
            return;
        }
        if (next)
            side = next, last = stops[i];
    }
}

static void cast_tile(caster *c, vista_tile tile, surface best)
{
    const vista_cache *cache = c->step->cache;
    const vista_box box = vista_box_grown(vista_tile_box(tile.record), PADDING);
    const vista_box reach =
        c->seeks_steps
            ? vista_box_grown(box, VISTA_MAX(best.error, tile.record->error) + 2 * PADDING)
            : box;
    vista_segment inside = c->ray, column = c->ray;
    if (!vista_clip_box(&inside, &reach))
        return;
    const bool has_mesh = vista_tile_holds(tile, VISTA_BLOB_MESH);
    const vista_entry *own = has_mesh ? vista_tile_peek(cache, tile, 0) : NULL;
    const bool readable =
        own && vista_entry_has_arrived(own) && ((const vista_mesh_content *)own->content)->chunks;
    if (readable)
        best = (surface){own, tile.record->error, !vista_tile_has_children(tile)};
    vista_tiles children;
    const bool known = vista_tile_children(cache, &tile, &children);
    for (uint32_t i = 0; i < children.count; i++)
        cast_tile(c, vista_sibling(children, i), best);
    if (children.count || (known && !has_mesh))
        return;
    if (c->seeks_steps) {
        if (best.entry && !best.is_finest)
            cast_steps(c, box, best.error, tile.layer->grid);
        return;
    }
    if (!known || !readable)
        c->doubt = VISTA_MIN(c->doubt, inside.enter);
    /* An ancestor stands in for this tile only above and below it. */
    const vista_box about = tile.layer->grid->column(box, best.error);
    if (best.entry && vista_clip_box(&column, &about))
        cast_mesh(c, best, column);
}

static void cast_layers(caster *c, vista_layer_role role)
{
    const vista_stack *stack = c->step->worlds->shown;
    for (uint32_t i = 0; i < stack->world.layer_count; i++) {
        vista_layer *layer = &stack->layers[i];
        if (layer->role != role)
            continue;
        const vista_entry *page = vista_roots_peek(c->step->cache, layer);
        const vista_tiles roots = vista_top_tiles(layer, page);
        vista_segment inside = c->ray;
        if (!vista_entry_is_ready(page) && vista_clip_box(&inside, &stack->world.bounds))
            c->doubt = VISTA_MIN(c->doubt, inside.enter);
        for (uint32_t root = 0; root < roots.count; root++)
            cast_tile(c, vista_sibling(roots, root), (surface){0});
    }
}

static void cast_instance(caster *c, const vista_instance *instance)
{
    const vista_box *box = &c->step->worlds->shown->world.models[instance->model]->bounds;
    const float *r = instance->rotation;
    const double turn[4] = {r[0], r[1], r[2], r[3]};
    double origin[3], direction[3], face[3] = {0};
    vista_vec3_store(origin, vista_unrotate(turn, vista_sub(c->ray.origin,
                                                            vista_vec3_load(instance->position))));
    vista_vec3_store(direction, vista_unrotate(turn, c->ray.direction));
    vista_segment inside = c->ray;
    int last_entered = -1;
    for (int axis = 0; axis < 3; axis++) {
        const double a = box->min[axis] * instance->scale[axis],
                     b = box->max[axis] * instance->scale[axis];
        const double before = inside.enter;
        if (!vista_clip_axis(&inside, origin[axis], direction[axis], VISTA_MIN(a, b),
                             VISTA_MAX(a, b)))
            return;
        last_entered = inside.enter > before ? axis : last_entered;
    }
    if (last_entered < 0) /* it starts inside, as a ray from a character's own eyes may */
        return;
    face[last_entered] = 1;
    note_hit(c, inside.enter, vista_rotate(turn, vista_vec3_load(face)),
             (vista_hit){.kind = VISTA_HIT_INSTANCE, .id = instance->id, .exact = true});
}

static bool ray_reaches(void *user, const vista_box *box)
{
    vista_segment inside = ((const caster *)user)->ray;
    return vista_clip_box(&inside, box);
}

/* The corners of a model's box stick out of its sphere. */
static bool may_hit(const caster *c, const vista_instance_tile *tile, const vista_spheres *spheres,
                    size_t index)
{
    return vista_segment_touches(&c->ray,
                                 vista_add(tile->origin, vista_sphere_center(spheres, index)),
                                 spheres->radius[index] * sqrt(3) + PADDING);
}

static void cast_instances(void *user, const vista_box *box, vista_entry *entry)
{
    caster *c = user;
    const vista_instance_tile *tile = entry ? entry->content : NULL;
    vista_segment inside = c->ray;
    if (!tile && vista_clip_box(&inside, box))
        c->doubt = VISTA_MIN(c->doubt, inside.enter);
    for (uint32_t i = 0; tile && i < tile->cluster_count; i++) {
        const vista_cluster *cluster = &tile->clusters[i];
        if (!may_hit(c, tile, &tile->cluster_spheres, i))
            continue;
        VISTA_EACH_BIT (lane, vista_first_bits(cluster->count) & ~cluster->hidden) {
            if (may_hit(c, tile, &tile->spheres, cluster->first + lane)) {
                const vista_instance instance = vista_instance_read(tile, i, (unsigned)lane);
                cast_instance(c, &instance);
            }
        }
    }
}

static vista_hit outcome_of(const caster *c)
{
    vista_hit hit = c->hit;
    hit.exact = c->doubt == INFINITY || (hit.exact && hit.distance < c->doubt);
    return hit;
}

static vista_hit cast(const vista_step *step, const vista_ray *ray)
{
    caster c = {step,
                {vista_vec3_load(ray->origin), vista_normalize(vista_vec3_load(ray->direction)), 0,
                 ray->max_distance != 0 ? ray->max_distance : INFINITY},
                .doubt = INFINITY};
    cast_layers(&c, VISTA_ROLE_TERRAIN);
    c.seeks_steps = c.doubt < c.ray.leave;
    if (c.seeks_steps)
        cast_layers(&c, VISTA_ROLE_TERRAIN);
    c.seeks_steps = false;
    if (!ray->ground_only) {
        cast_layers(&c, VISTA_ROLE_MESHES);
        vista_search_instances(step, &(vista_search){&c, ray_reaches, cast_instances});
    }
    return outcome_of(&c);
}

static vista_hit ground_under(const vista_step *step, vista_vec3 point)
{
    const vista_stack *stack = step->worlds->shown;
    caster c = {step, stack->grid->plumb_line(&stack->world, point), .doubt = INFINITY};
    cast_layers(&c, VISTA_ROLE_TERRAIN);
    return outcome_of(&c);
}

static const char *fault_of(const vista_ray *ray)
{
    if (ray->size <= sizeof ray->size)
        return "the ray has no size";
    if (!vista_is_point(ray->origin))
        return "the position " VISTA_NOT_A_POINT;
    if (!vista_is_point(ray->direction) || !(vista_length(vista_vec3_load(ray->direction)) > 0))
        return "the direction is zero or not finite";
    return ray->max_distance >= 0 ? NULL : "the distance is negative or not a number";
}

vista_hit vista_query_ray(const vista_step *step, const vista_ray *ray)
{
    vista_ray given;
    vista_read_sized(&given, sizeof given, ray);
    const char *fault = fault_of(&given);
    return fault || !step->worlds->shown ? (vista_hit){.refusal = fault} : cast(step, &given);
}

vista_hit vista_query_ground(const vista_step *step, const double position[3])
{
    const bool ignores_y = vista_shown_grid(step->worlds)->has_map_axes;
    const double point[] = {position[0], ignores_y ? 0 : position[1], position[2]};
    if (!vista_is_point(point))
        return (vista_hit){.refusal = "the position " VISTA_NOT_A_POINT};
    return step->worlds->shown ? ground_under(step, vista_vec3_load(point)) : (vista_hit){0};
}
