/* The ground as an occluder: that of the world which the eye is over. */
#include "src/content/mesh_ray.h"
#include "src/draw/ground_gaps.h"

enum { CELLS = VISTA_HEIGHT_CELLS, MAX_GROUND_TILES = 1024 };
static const double TOLERANCE = 0.002; /* in metres */

typedef struct ground {
    const vista_culler *culler;
    vista_occlusion *occlusion;
    uint32_t slot; /* of the world */
    size_t count;
    double unbroken_to; /* no tile with a hole, and none that is left out, is nearer to the eye */
    vista_drawn_ground tiles[MAX_GROUND_TILES];
} ground;

/* The slot of the top world whose ground lies under the eye; else of the scene's own. */
static uint32_t occluding_world(const vista_culler *c)
{
    const vista_stack *stack = c->step->worlds->shown;
    for (uint32_t rank = VISTA_IS_FULL && stack->grid->has_map_axes ? stack->mount_count : 0;
         rank--;) {
        const vista_mount_state *world = &stack->states[stack->ranked[rank]];
        if (world->has_ground &&
            vista_box_ground_distance(&world->ground, c->view->camera->frustum.eye) == 0)
            return stack->ranked[rank];
    }
    return 0;
}

static bool is_ground(const vista_visible_tile *visible, uint32_t slot)
{
    return visible->tile.layer->role == VISTA_ROLE_TERRAIN && !visible->instance_memory &&
           (!VISTA_IS_FULL || visible->entry->source == slot);
}

static void list_tiles(ground *g)
{
    const vista_culler *c = g->culler;
    g->count = 0;
    g->unbroken_to = INFINITY;
    VISTA_EACH (const vista_visible_tile, visible, c->tiles->visible_tiles) {
        const vista_entry *entry = visible->entry;
        if (!is_ground(visible, g->slot))
            continue;
        const bool is_listed = vista_min_heights_of(entry) && g->count < MAX_GROUND_TILES &&
                               vista_view_takes_layer(c->view, visible->tile.layer);
        if (is_listed)
            g->tiles[g->count++] = (vista_drawn_ground){entry, entry->node.tile, visible->weight};
        if (!is_listed || !vista_min_heights_of(entry)->is_unbroken)
            g->unbroken_to =
                VISTA_MIN(g->unbroken_to, vista_box_distance(&entry->box, g->occlusion->eye));
    }
}

double vista_ground_clearance(const vista_culler *c)
{
    const vista_stack *stack = c->step->worlds->shown;
    const vista_vec3 eye = c->view->camera->frustum.eye;
    const vista_segment down = stack->grid->plumb_line(&stack->world, eye);
    const uint32_t slot = occluding_world(c);
    double drop = INFINITY;
    VISTA_EACH (const vista_visible_tile, visible, c->tiles->visible_tiles) {
        vista_segment within = down;
        if (!is_ground(visible, slot) || !vista_clip_box(&within, &visible->entry->box) ||
            !vista_min_heights_of(visible->entry))
            continue;
        const double distance = vista_mesh_distance(c->step->collide_kernels, visible->entry, down);
        drop = VISTA_MIN(drop, distance);
    }
    return drop < INFINITY ? drop - vista_dot(vista_sub(eye, down.origin), down.direction) : 0;
}

/* So far above that the near plane cuts none of it. */
static bool is_eye_above(const vista_occlusion *o, double clearance)
{
    return clearance > 2.0 * o->sight.near_radius + TOLERANCE;
}

/* How far ground that has no edges is whole, seen from above. What is that far from the eye may be
 * nearer on the map, if it lies much higher or lower. */
static double closed_reach(const ground *g)
{
    const vista_culler *c = g->culler;
    const vista_stack *stack = c->step->worlds->shown;
    const vista_vec3 eye = g->occlusion->eye;
    const double astray = vista_length(vista_sub(eye, c->viewer->position));
    double whole = VISTA_MIN(c->tiles->whole_ground - astray, g->unbroken_to);
    whole = VISTA_CLAMP(whole, 0, stack->grid->radius / 16);
    const double height = stack->grid->height(eye);
    const double apart = VISTA_MAX(stack->world.highest - height, height - stack->world.lowest) +
                         whole * whole / stack->grid->radius;
    return sqrt(VISTA_MAX(whole * whole - apart * apart, 0));
}

static void add_field(vista_occlusion *o, const vista_entry *entry)
{
    const vista_node *node = &entry->node;
    const vista_min_heights *grid = vista_min_heights_of(entry);
    const vista_vec3 unit = vista_vec3_widen(node->mesh->scale);
    const double wide = grid->max[0] - grid->min[0], deep = grid->max[1] - grid->min[1];
    vista_vec3 corner = vista_mesh_metres(node->mesh, (uint16_t[]){grid->min[0], 0, grid->min[1]});
    corner.y -= TOLERANCE;
    const vista_height_field field = {
        vista_add(vista_sub(vista_vec3_load(node->origin), o->eye),
                  vista_rotate(node->rotation, corner)),
        {vista_rotate(node->rotation, (vista_vec3){unit.x * wide / CELLS, 0, 0}),
         vista_rotate(node->rotation, (vista_vec3){0, 0, unit.z * deep / CELLS})},
        vista_rotate(node->rotation, (vista_vec3){0, unit.y, 0}),
        &grid->heights[0][0],
        grid->highest,
        (float)(grid->inset * CELLS / VISTA_MIN(wide, deep))};
    vista_occlusion_add_field(o, &field);
}

/* With the nearest first, most of what those hide is never looked at. */
static void add_fields(const ground *g)
{
    uint64_t order[MAX_GROUND_TILES];
    size_t count = 0;
    for (size_t i = 0; i < g->count; i++) {
        const vista_entry *entry = g->tiles[i].entry;
        if (g->tiles[i].weight != 1 ||
            !vista_frustum_touches(&g->culler->view->camera->frustum, &entry->box, NULL) ||
            !vista_min_heights_of(entry)->is_unbroken)
            continue;
        const float distance = (float)vista_box_distance(&entry->box, g->occlusion->eye);
        order[count++] = (uint64_t)vista_float_bits(distance) << 32 | i;
    }
    vista_sort(order, count);
    for (size_t i = 0; i < count; i++)
        add_field(g->occlusion, g->tiles[(uint32_t)order[i]].entry);
}

/* A tile that fades with a partner leaves no gap, and one that fades alone does. */
uint64_t vista_hash_ground_occluders(const vista_culler *c, const vista_occlusion *o,
                                     double clearance)
{
    const uint32_t slot = occluding_world(c);
    uint64_t hash = is_eye_above(o, clearance);
    VISTA_EACH (const vista_visible_tile, visible, c->tiles->visible_tiles) {
        if (!is_ground(visible, slot))
            continue;
        const bool is_solid = visible->weight == 1;
        const bool is_whole =
            is_solid ||
            vista_tile_state_of(visible->tile, c->view->camera->view.viewer)->presence == 1;
        hash = 31 * hash + visible->entry->key + is_solid + is_whole;
    }
    return hash;
}

void vista_draw_ground_occluders(const vista_culler *c, vista_occlusion *o, double clearance)
{
    const vista_stack *stack = c->step->worlds->shown;
    const bool is_closed = stack->grid->radius > 0; /* ground that curves comes back to itself */
    ground g;
    g.culler = c;
    g.occlusion = o;
    g.slot = occluding_world(c);
    const double bucket_size = stack->mounts[g.slot]->manifest.world->bucket_size;
    const vista_vec3 origin =
        g.slot ? vista_vec3_load(stack->states[g.slot].offset) : (vista_vec3){0};
    list_tiles(&g);
    vista_skyline_begin(&o->occluders.skyline, &o->occluders.frame,
                        is_closed ? closed_reach(&g) : INFINITY);
    if (!is_eye_above(o, clearance) ||
        fabs(o->eye.x - origin.x) + fabs(o->eye.z - origin.z) >= 1e9 * bucket_size)
        return;
    if (!is_closed)
        vista_find_ground_gaps(o, origin, bucket_size, g.tiles, g.count);
    add_fields(&g);
}
