/* The calls of collision.h that take and fill plain arrays. */
#include "src/query/queries.h"
#include "src/scene/scene.h"

static vista_status read_struct(void *ours, size_t size, const void *given, const char *type,
                                vista_error *error)
{
    VISTA_TRY(vista_check_sized(given, type, error));
    vista_read_sized(ours, size, given);
    return VISTA_OK;
}

#define READ(type, ours, given, error) read_struct(ours, sizeof(type), given, #type, error)

static void store_place(const vista_hit_arrays *to, size_t i, const vista_hit *hit)
{
    static const double nowhere[] = {NAN, NAN, NAN};
    const double *position = hit->kind ? hit->position : nowhere;
    if (to->positions)
        memcpy(to->positions + 3 * i, position, sizeof nowhere);
    if (to->heights)
        to->heights[i] = position[1];
    if (to->normals)
        memcpy(to->normals + 3 * i, hit->normal, sizeof hit->normal);
    if (to->distances)
        to->distances[i] = hit->kind ? hit->distance : NAN;
    if (to->depths)
        to->depths[i] = hit->depth;
    if (to->errors)
        to->errors[i] = hit->error;
    if (to->exact)
        to->exact[i] = hit->exact;
}

static vista_status store(const vista_hit_arrays *to, size_t i, const vista_hit *hit,
                          vista_error *error)
{
    if (hit->refusal)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "query %zu: %s", i, hit->refusal);
    store_place(to, i, hit);
    if (to->kinds)
        to->kinds[i] = (uint8_t)hit->kind;
    if (to->ids)
        to->ids[i] = hit->id;
    if (to->materials)
        to->materials[i] = hit->material;
    if (to->models)
        to->models[i] = hit->model;
    if (to->groups)
        to->groups[i] = hit->group;
    return VISTA_OK;
}

vista_status vista_ground_at_many(const vista_scene *scene, const double *points, size_t count,
                                  const vista_hit_arrays *hits, vista_error *error)
{
    vista_hit_arrays to;
    VISTA_TRY(READ(vista_hit_arrays, &to, hits, error));
    for (size_t i = 0; i < count; i++) {
        const vista_hit hit = vista_query_ground_at(&scene->step, points[2 * i], points[2 * i + 1]);
        VISTA_TRY(store(&to, i, &hit, error));
    }
    return VISTA_OK;
}

vista_status vista_ground_under_many(const vista_scene *scene, const double *positions,
                                     size_t count, const vista_hit_arrays *hits, vista_error *error)
{
    vista_hit_arrays to;
    VISTA_TRY(READ(vista_hit_arrays, &to, hits, error));
    for (size_t i = 0; i < count; i++) {
        const vista_hit hit = vista_query_ground(&scene->step, positions + 3 * i);
        VISTA_TRY(store(&to, i, &hit, error));
    }
    return VISTA_OK;
}

static void load_path(const vista_cast_arrays *from, size_t i, double origin[3],
                      double direction[3], double *max_distance)
{
    if (from->origins)
        memcpy(origin, from->origins + 3 * i, 3 * sizeof *origin);
    if (from->directions)
        memcpy(direction, from->directions + 3 * i, 3 * sizeof *direction);
    if (from->max_distances)
        *max_distance = from->max_distances[i];
}

vista_status vista_ray_cast_many(const vista_scene *scene, const vista_ray *shared,
                                 const vista_cast_arrays *arrays, const vista_hit_arrays *hits,
                                 vista_error *error)
{
    vista_ray ray;
    vista_cast_arrays from;
    vista_hit_arrays to;
    VISTA_TRY(READ(vista_ray, &ray, shared, error));
    VISTA_TRY(READ(vista_cast_arrays, &from, arrays, error));
    VISTA_TRY(READ(vista_hit_arrays, &to, hits, error));
    for (size_t i = 0; i < from.count; i++) {
        load_path(&from, i, ray.origin, ray.direction, &ray.max_distance);
        const vista_hit hit = vista_query_ray(&scene->step, &ray);
        VISTA_TRY(store(&to, i, &hit, error));
    }
    return VISTA_OK;
}

vista_status vista_sweep_cast_many(const vista_scene *scene, const vista_sweep *shared,
                                   const vista_cast_arrays *arrays, const vista_hit_arrays *hits,
                                   vista_error *error)
{
    vista_sweep sweep;
    vista_cast_arrays from;
    vista_hit_arrays to;
    VISTA_TRY(READ(vista_sweep, &sweep, shared, error));
    VISTA_TRY(READ(vista_cast_arrays, &from, arrays, error));
    VISTA_TRY(READ(vista_hit_arrays, &to, hits, error));
    for (size_t i = 0; i < from.count; i++) {
        load_path(&from, i, sweep.origin, sweep.direction, &sweep.max_distance);
        const vista_hit hit = vista_query_sweep(&scene->step, &sweep);
        VISTA_TRY(store(&to, i, &hit, error));
    }
    return VISTA_OK;
}
