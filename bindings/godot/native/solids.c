#include "solids.h"

#include <math.h>
#include <string.h>

#include "uploads.h"

enum { BODY_MODE_STATIC = 0, BODY_STATE_TRANSFORM = 0 };
enum { PIECE_INDICES = 3 * 512 }; /* Godot takes a third of a millisecond over such a piece */

#define physics(method, ...) gd_call(s->server, method, __VA_ARGS__)

typedef struct solid {
    solid_kind kind;
    int64_t key;
    uint32_t holders;
    rid body;                  /* 0 until it has a shape */
    const vista_node *unbuilt; /* a tile that has triangles left to add, from this index on */
    uint32_t next_index;
    pose in_world;
} solid;

void solids_open(solids *s, const vista_scene *scene, variant owner)
{
    *s = (solids){scene, gd_singleton("PhysicsServer3D"),
                  gd_ask(gd_ask(owner, "get_world_3d"), "get_space"), owner};
    for (int kind = 0; kind < SOLID_KINDS; kind++)
        gd_keep(&s->by_key[kind], gd_empty(GD(DICTIONARY)));
}

/* ---- Shapes. Godot cannot stretch one, so each is made at its instance's scale. ------------- */

static rid make_shape(const solids *s, const char *creator, variant data)
{
    const variant shape = gd_ask(s->server, creator);
    physics("shape_set_data", shape, data);
    return gd_to_rid(shape);
}

static rid make_triangles(const solids *s, variant faces, bool has_backs)
{
    const variant data = gd_empty(GD(DICTIONARY));
    gd_put(data, "faces", faces);
    gd_put(data, "backface_collision", gd_bool(has_backs));
    return gd_size(faces) ? make_shape(s, "concave_polygon_shape_create", data) : 0;
}

/* The ground has no back, so it can only push a body up. */
static rid shape_of_piece(const solids *s, const vista_node *node, uint32_t first, uint32_t count)
{
    variant faces;
    float *out = gd_packed(GD(PACKED_VECTOR3_ARRAY), count, &faces);
    for (uint32_t i = 0; i < count; i++)
        mesh_position(node->mesh, mesh_corner(node->mesh, first + i), out + 3 * i);
    return make_triangles(s, faces, strcmp(node->layer, "terrain") != 0);
}

static rid shape_of_points(const solids *s, const vista_collider *c, const float scale[3])
{
    const bool is_convex = c->shape != VISTA_COLLIDER_MESH;
    const uint32_t count = is_convex ? c->vertex_count : c->index_count;
    variant points;
    float *out = gd_packed(GD(PACKED_VECTOR3_ARRAY), count, &points);
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            *out++ =
                scale[axis] * c->vertices[3 * (is_convex ? i : c->indices[clockwise(i)]) + axis];
    return is_convex ? make_shape(s, "convex_polygon_shape_create", points)
                     : make_triangles(s, points, true);
}

/* It is upright in its model. Godot's is centred, so this moves `in_world` to its middle. */
static rid shape_of_capsule(const solids *s, const vista_collider *c, const float scale[3],
                            pose *in_world)
{
    const double radius = c->radius * fmaxf(fabsf(scale[0]), fabsf(scale[2]));
    const variant data = gd_empty(GD(DICTIONARY));
    double middle[3];
    for (int axis = 0; axis < 3; axis++)
        middle[axis] = scale[axis] * (c->low[axis] + c->high[axis]) / 2;
    const pose centred = pose_of(middle, NO_ROTATION);
    *in_world = pose_product(in_world, &centred);
    gd_put(data, "radius", gd_float(radius));
    gd_put(data, "height", gd_float(fabsf(scale[1] * (c->high[1] - c->low[1])) + 2 * radius));
    return make_shape(s, "capsule_shape_create", data);
}

/* ---- Bodies --------------------------------------------------------------------------------- */

static void place(const solids *s, const solid *it)
{
    if (!it->body)
        return;
    const pose placed = pose_product(&s->to_godot, &it->in_world);
    physics("body_set_state", gd_rid(it->body), gd_int(BODY_STATE_TRANSFORM),
            pose_to_godot(&placed));
    physics("body_set_collision_layer", gd_rid(it->body), gd_int(s->layers));
}

static void add_shape(const solids *s, solid *it, rid shape)
{
    if (!shape)
        return;
    if (it->body) {
        physics("body_add_shape", gd_rid(it->body), gd_rid(shape));
        return;
    }
    const variant body = gd_ask(s->server, "body_create");
    it->body = gd_to_rid(body);
    physics("body_set_mode", body, gd_int(BODY_MODE_STATIC));
    physics("body_set_collision_mask", body, gd_int(0));
    physics("body_attach_object_instance_id", body, gd_ask(s->owner, "get_instance_id"));
    physics("body_add_shape", body, gd_rid(shape));
    place(s, it);
    physics("body_set_space", body, s->space);
}

static void free_body(solids *s, const solid *it)
{
    s->unbuilt_count -= it->unbuilt != NULL;
    if (!it->body)
        return;
    const variant body = gd_rid(it->body), shapes = gd_empty(GD(ARRAY));
    for (int64_t i = gd_to_int(physics("body_get_shape_count", body)); i-- > 0;)
        gd_call(shapes, "append", physics("body_get_shape", body, gd_int(i)));
    physics("free_rid", body);
    for (int64_t i = gd_size(shapes); i-- > 0;)
        physics("free_rid", gd_get(shapes, gd_int(i)));
}

static void build_piece(solids *s, solid *it)
{
    const size_t mark = gd_enter();
    const uint32_t left = it->unbuilt->mesh->surface_index_count - it->next_index;
    const uint32_t count = left < PIECE_INDICES ? left : PIECE_INDICES;
    add_shape(s, it, shape_of_piece(s, it->unbuilt, it->next_index, count));
    it->next_index += count;
    if (count == left) {
        it->unbuilt = NULL;
        s->unbuilt_count--;
    }
    gd_leave(mark);
}

void solids_build(solids *s, bool is_urgent)
{
    for (size_t i = 0; s->unbuilt_count && i < s->count; i++)
        while (s->items[i].unbuilt) {
            build_piece(s, &s->items[i]);
            if (!is_urgent)
                return;
        }
}

static solid *find(const solids *s, solid_kind kind, int64_t key)
{
    const variant at = gd_get(s->by_key[kind], gd_int(key));
    return gd_type_of(at) == GD(INT) ? &s->items[gd_to_int(at)] : NULL;
}

/* Returns it if it is new. */
static solid *hold(solids *s, solid_kind kind, int64_t key)
{
    solid *held = find(s, kind, key);
    if (held) {
        held->holders++;
        return NULL;
    }
    s->items = gd_grow(s->items, &s->capacity, s->count + 1, sizeof *s->items);
    gd_set(s->by_key[kind], gd_int(key), gd_int((int64_t)s->count));
    s->items[s->count] = (solid){kind, key, 1};
    return &s->items[s->count++];
}

void solids_hold_tile(solids *s, const vista_node *node)
{
    solid *it = hold(s, SOLID_TILE, node->index);
    if (!it)
        return;
    it->in_world = pose_of(node->origin, node->rotation);
    it->unbuilt = node->mesh ? node : NULL;
    s->unbuilt_count += it->unbuilt != NULL;
}

void solids_hold_instance(solids *s, const vista_instance *instance)
{
    solid *it = hold(s, SOLID_INSTANCE, (int64_t)instance->id);
    vista_collider c = VISTA_COLLIDER_INIT;
    if (!it || !vista_collider_read(s->scene, instance->model, &c) ||
        c.shape == VISTA_COLLIDER_NONE)
        return;
    it->in_world = pose_of_instance(instance->position, instance->rotation);
    add_shape(s, it,
              c.shape == VISTA_COLLIDER_CAPSULE
                  ? shape_of_capsule(s, &c, instance->scale, &it->in_world)
                  : shape_of_points(s, &c, instance->scale));
}

void solids_drop(solids *s, solid_kind kind, int64_t key)
{
    solid *it = find(s, kind, key);
    if (!it || --it->holders)
        return;
    free_body(s, it);
    *it = s->items[--s->count];
    gd_set(s->by_key[it->kind], gd_int(it->key), gd_int(it - s->items));
    gd_call(s->by_key[kind], "erase", gd_int(key));
}

void solids_place(solids *s, const pose *to_godot, uint32_t layers)
{
    s->to_godot = *to_godot;
    s->layers = layers;
    for (size_t i = 0; i < s->count; i++)
        place(s, &s->items[i]);
}

/* All the buildings of a tile are one body, so the scene is asked which is at that place. */
uint64_t solids_id_of_hit(const solids *s, rid body, const double position[3])
{
    const solid *it = NULL;
    for (size_t i = 0; body && i < s->count; i++)
        it = s->items[i].body == body ? &s->items[i] : it;
    if (!it || it->kind == SOLID_INSTANCE)
        return it ? (uint64_t)it->key : 0;
    const vista_sweep ball = {sizeof ball, {position[0], position[1], position[2]}, .radius = 0.05};
    vista_hit hits[4] = {VISTA_HIT_INIT};
    const size_t count = vista_overlap(s->scene, &ball, hits, COUNT_OF(hits));
    for (size_t i = 0; i < count; i++)
        if (hits[i].kind != VISTA_HIT_INSTANCE)
            return hits[i].id;
    return 0;
}

void solids_close(solids *s)
{
    for (size_t i = 0; i < s->count; i++)
        free_body(s, &s->items[i]);
    for (int kind = 0; kind < SOLID_KINDS; kind++)
        gd_keep(&s->by_key[kind], gd_null);
    gd_free(s->items);
    *s = (solids){0};
}
