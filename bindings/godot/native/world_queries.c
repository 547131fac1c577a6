/* VistaWorld3D's questions about what is in memory. Positions are in Godot's global space. */
#include <math.h>

#include "world.h"

static variant give_direction(const world *w, const float direction[3])
{
    double turned[3];
    pose_turn(&w->to_godot, (double[]){direction[0], direction[1], direction[2]}, turned);
    return gd_vector(turned);
}

/* Empty for a miss, as with Godot's own rays. */
static variant give_hit(const world *w, const vista_hit *hit)
{
    static const char *const kinds[] = {"", "ground", "instance", "mesh", "group"};
    const variant result = gd_empty(GD(DICTIONARY));
    if (hit->refusal)
        gd_report(hit->refusal);
    if (hit->kind == VISTA_HIT_NOTHING)
        return result;
    const vista_world *info = vista_scene_world(w->scene);
    gd_put(result, "kind", gd_string(kinds[hit->kind]));
    gd_put(result, "position", world_give_position(w, hit->position));
    gd_put(result, "normal", give_direction(w, hit->normal));
    gd_put(result, "distance", gd_float(hit->distance));
    gd_put(result, "id", gd_int((int64_t)hit->id));
    gd_put(result, "model",
           gd_string(hit->model == VISTA_NONE ? "" : info->models[hit->model]->name));
    gd_put(result, "material",
           gd_string(hit->material == VISTA_NONE ? "" : info->materials[hit->material]->name));
    gd_put(result, "exact", gd_bool(hit->exact));
    return result;
}

static variant ground_under(void *self, const variant *arguments)
{
    world *w = self;
    vista_hit hit = VISTA_HIT_INIT;
    double at[3];
    world_take_position(w, arguments[0], at);
    if (world_is_open(w))
        vista_ground_under(w->scene, at, &hit);
    return give_hit(w, &hit);
}

/* Returns its length. */
static double take_segment(const world *w, const variant *ends, double origin[3], double way[3])
{
    world_take_position(w, ends[0], origin);
    world_take_position(w, ends[1], way);
    const double length = distance_between(origin, way);
    for (int axis = 0; axis < 3; axis++)
        way[axis] -= origin[axis];
    return length;
}

static variant cast_ray(void *self, const variant *arguments)
{
    world *w = self;
    vista_hit hit = VISTA_HIT_INIT;
    vista_ray ray = VISTA_RAY_INIT;
    ray.max_distance = take_segment(w, arguments, ray.origin, ray.direction);
    if (world_is_open(w) && ray.max_distance != 0)
        vista_ray_cast(w->scene, &ray, &hit);
    return give_hit(w, &hit);
}

static variant cast_sphere(void *self, const variant *arguments)
{
    world *w = self;
    vista_hit hit = VISTA_HIT_INIT;
    vista_sweep sweep = {sizeof sweep, .radius = gd_to_float(arguments[2])};
    sweep.max_distance = take_segment(w, arguments, sweep.origin, sweep.direction);
    if (world_is_open(w) && sweep.max_distance != 0)
        vista_sweep_cast(w->scene, &sweep, &hit);
    return give_hit(w, &hit);
}

static void move_to_height(const vista_world *facts, double at[3], double height)
{
    double place[3];
    if (facts->geodetic && vista_world_to_lonlat(facts, at, place))
        vista_world_from_lonlat(facts, (double[]){place[0], place[1], height}, at);
    else
        at[1] = height;
}

static variant water_at(void *self, const variant *arguments)
{
    world *w = self;
    const variant result = gd_empty(GD(DICTIONARY));
    vista_water water = VISTA_WATER_INIT;
    double at[3];
    world_take_position(w, arguments[0], at);
    if (world_is_open(w) && vista_water_under(w->scene, at, &water)) {
        move_to_height(vista_scene_world(w->scene), at, water.level);
        gd_put(result, "position", world_give_position(w, at));
        gd_put(result, "depth", gd_float(water.depth));
    }
    return result;
}

static void add_id(void *ids, const vista_instance *instance)
{
    gd_call(*(variant *)ids, "append", gd_int((int64_t)instance->id));
}

static variant instances_within(void *self, const variant *arguments)
{
    world *w = self;
    variant ids = gd_empty(GD(PACKED_INT64_ARRAY));
    double at[3];
    world_take_position(w, arguments[0], at);
    if (world_is_open(w))
        vista_instances_within(w->scene, at, gd_to_float(arguments[1]), add_id, &ids);
    return ids;
}

static variant find_instance(void *self, const variant *arguments)
{
    world *w = self;
    const variant result = gd_empty(GD(DICTIONARY));
    vista_instance found = VISTA_INSTANCE_INIT;
    if (!world_is_open(w) || !vista_instance_find(w->scene, gd_to_int(arguments[0]), &found))
        return result;
    pose p = pose_of_instance(found.position, found.rotation);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            p.basis[row][column] *= found.scale[column];
    p = pose_product(&w->to_godot, &p);
    gd_put(result, "model", gd_string(vista_scene_world(w->scene)->models[found.model]->name));
    gd_put(result, "transform", pose_to_godot(&p));
    return result;
}

static variant get_hit_id(void *self, const variant *arguments)
{
    world *w = self;
    double at[3];
    world_take_position(w, arguments[1], at);
    return gd_int((int64_t)solids_id_of_hit(&w->bodies.solids, gd_to_rid(arguments[0]), at));
}

static variant from_lonlat(void *self, const variant *arguments)
{
    world *w = self;
    double at[3] = {gd_to_float(arguments[0]), gd_to_float(arguments[1]),
                    gd_to_float(arguments[2])};
    if (world_is_open(w) && vista_world_from_lonlat(vista_scene_world(w->scene), at, at))
        return world_give_position(w, at);
    return gd_vector((double[]){NAN, NAN, NAN});
}

static variant give_doubles(const double *values, size_t count)
{
    variant array;
    double *out = gd_packed(GD(PACKED_FLOAT64_ARRAY), count, &array);
    for (size_t i = 0; i < count; i++)
        out[i] = values[i];
    return array;
}

static variant to_lonlat(void *self, const variant *arguments)
{
    world *w = self;
    double at[3];
    world_take_position(w, arguments[0], at);
    const bool is_known =
        world_is_open(w) && vista_world_to_lonlat(vista_scene_world(w->scene), at, at);
    return give_doubles(at, is_known ? 3 : 0);
}

static variant to_world(void *self, const variant *arguments)
{
    double at[3];
    world_take_position(self, arguments[0], at);
    return give_doubles(at, world_is_open(self) ? 3 : 0);
}

const gd_method world_queries[] = {
    {"ground_under",
     ground_under,
     GD(DICTIONARY),
     "The hit on the ground below or above a position.",
     {{"position", GD(VECTOR3)}}},
    {"cast_ray",
     cast_ray,
     GD(DICTIONARY),
     "The first hit between two positions.",
     {{"from", GD(VECTOR3)}, {"to", GD(VECTOR3)}}},
    {"cast_sphere",
     cast_sphere,
     GD(DICTIONARY),
     "The first hit of a sphere that moves.",
     {{"from", GD(VECTOR3)}, {"to", GD(VECTOR3)}, {"radius", GD(FLOAT)}}},
    {"water_at",
     water_at,
     GD(DICTIONARY),
     "The position of the water's surface, and its depth.",
     {{"position", GD(VECTOR3)}}},
    {"instances_within",
     instances_within,
     GD(PACKED_INT64_ARRAY),
     "The ids of those in a sphere.",
     {{"center", GD(VECTOR3)}, {"radius", GD(FLOAT)}}},
    {"find_instance",
     find_instance,
     GD(DICTIONARY),
     "Its model and transform, if it is in memory.",
     {{"id", GD(INT)}}},
    {"get_hit_id",
     get_hit_id,
     GD(INT),
     "The instance or building that Godot's physics hit, or 0.",
     {{"collider", GD(RID)}, {"position", GD(VECTOR3)}}},
    {"from_lonlat",
     from_lonlat,
     GD(VECTOR3),
     "The position of a place, or NaN if it has none.",
     {{"longitude", GD(FLOAT)}, {"latitude", GD(FLOAT)}, {"height", GD(FLOAT)}},
     1},
    {"to_lonlat",
     to_lonlat,
     GD(PACKED_FLOAT64_ARRAY),
     "Its longitude, latitude and height.",
     {{"position", GD(VECTOR3)}}},
    {"to_world",
     to_world,
     GD(PACKED_FLOAT64_ARRAY),
     "Its x, y and z in the world, as for an anchor.",
     {{"position", GD(VECTOR3)}}},
    {0}};
