/* Rays and capsule sweeps, one call at a time on one thread. */
#include <stdlib.h>

#include "bench/play/peers.h"
#include "bench/play/play.h"
#include "src/base/array.h"
#include "src/content/mesh_shapes.h"

enum { CASTS = 20000, ROUNDS = 7 };
static const double ROAM = 150, SHOT = 200;            /* metres */
static const double RADIUS = 0.35, HALF_HEIGHT = 0.55; /* of a walker */

typedef struct arena {
    vista_scene *scene;
    vista_vec3 center;
    VISTA_ARRAY(peer_body) bodies;
    uint64_t random;
    peer_cast casts[CASTS];
} arena;

void peer_place(const peer_body *body, const float own[3], float placed[3])
{
    const float *q = body->rotation;
    const vista_vec3 turned =
        vista_rotate((const double[]){q[0], q[1], q[2], q[3]},
                     vista_mul(vista_vec3_widen(own), vista_vec3_widen(body->scale)));
    vista_vec3_narrow(placed, vista_add(turned, vista_vec3_widen(body->position)));
}

static void add_body(arena *a, peer_body body, const double position[3])
{
    vista_vec3_narrow(body.position, vista_sub(vista_vec3_load(position), a->center));
    if (body.collider.shape != VISTA_COLLIDER_NONE && !VISTA_PUSH(NULL, a->bodies, body))
        bench_need(NULL);
}

static void add_instances(void *user, const vista_lease_state *state)
{
    arena *a = user;
    for (uint32_t i = 0; i < state->entered_count; i++) {
        const vista_instance *instance = state->entered[i];
        peer_body body = {instance->id, VISTA_COLLIDER_INIT};
        if (!vista_collider_read(a->scene, instance->model, &body.collider))
            exit(command_fail("an instance entered without its collider"));
        memcpy(body.rotation, instance->rotation, sizeof body.rotation);
        memcpy(body.scale, instance->scale, sizeof body.scale);
        add_body(a, body, instance->position);
    }
}

static void add_tile(arena *a, const vista_node *node)
{
    const vista_mesh *mesh = node->mesh;
    float *vertices = bench_need(calloc(mesh->vertex_count, sizeof(float[3])));
    uint32_t *indices = bench_need(calloc(mesh->surface_index_count, sizeof *indices));
    for (size_t i = 0; i < mesh->vertex_count; i++)
        vista_vec3_narrow(vertices + 3 * i, vista_mesh_metres(mesh, mesh->positions + 4 * i));
    for (size_t at = 0; at < mesh->surface_index_count; at++)
        indices[at] = vista_mesh_index(mesh, at);
    const vista_collider triangles = {.vertex_count = mesh->vertex_count,
                                      .index_count = mesh->surface_index_count,
                                      .vertices = vertices,
                                      .indices = indices};
    add_body(a, (peer_body){0, triangles, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
             node->origin);
}

static double between(arena *a, double low, double high)
{
    return play_between(&a->random, low, high);
}

static vista_sweep walker_at(const arena *a, const peer_cast *cast)
{
    vista_sweep sweep = {sizeof sweep, .max_distance = cast->length, .radius = RADIUS,
                         .half_axis = {0, HALF_HEIGHT, 0}};
    vista_vec3_store(sweep.origin, vista_add(a->center, vista_vec3_widen(cast->origin)));
    vista_vec3_store(sweep.direction, vista_vec3_widen(cast->direction));
    return sweep;
}

/* From so far above the ground, where a walker is clear of everything. Angles are in degrees. */
static peer_cast cast_from(arena *a, double height, double pitch, double length)
{
    const double yaw = between(a, 0, 2 * VISTA_PI), up = pitch * VISTA_RADIANS;
    peer_cast cast = {{0}, {0}, (float)length};
    vista_vec3_narrow(cast.direction,
                      (vista_vec3){cos(yaw) * cos(up), sin(up), sin(yaw) * cos(up)});
    for (;;) {
        vista_hit hit = VISTA_HIT_INIT;
        const double x = between(a, -ROAM, ROAM), z = between(a, -ROAM, ROAM);
        vista_ground_at(a->scene, a->center.x + x, a->center.z + z, &hit);
        vista_vec3_narrow(cast.origin, (vista_vec3){x, hit.position[1] + height - a->center.y, z});
        vista_sweep walker = walker_at(a, &cast);
        walker.radius += 0.05;
        if (!vista_overlap(a->scene, &walker, &hit, 1))
            return cast;
    }
}

static const arena *current;

static peer_hit hit_of(bool met, const vista_hit *hit)
{
    return (peer_hit){met ? (float)hit->distance : -1, hit->id};
}

static peer_hit own_ray(const peer_cast *cast)
{
    vista_ray ray = {sizeof ray, .max_distance = cast->length};
    vista_hit hit = VISTA_HIT_INIT;
    vista_vec3_store(ray.origin, vista_add(current->center, vista_vec3_widen(cast->origin)));
    vista_vec3_store(ray.direction, vista_vec3_widen(cast->direction));
    return hit_of(vista_ray_cast(current->scene, &ray, &hit), &hit);
}

static peer_hit own_sweep(const peer_cast *cast)
{
    const vista_sweep sweep = walker_at(current, cast);
    vista_hit hit = VISTA_HIT_INIT;
    return hit_of(vista_sweep_cast(current->scene, &sweep, &hit), &hit);
}

typedef struct runner {
    const char *name;
    peer_hit (*cast)(const peer_cast *);
    double nanoseconds; /* of its best round */
    peer_hit hits[CASTS];
} runner;

static void run(runner *r, const arena *a)
{
    const double start = bench_thread_seconds();
    for (size_t i = 0; i < CASTS; i++)
        r->hits[i] = r->cast(&a->casts[i]);
    const double each = (bench_thread_seconds() - start) * 1e9 / CASTS;
    r->nanoseconds = fmin(r->nanoseconds, each);
}

/* The same thing, within 5 cm; or both miss. */
static double same_percent(const runner *a, const runner *b)
{
    size_t same = 0;
    for (size_t i = 0; i < CASTS; i++)
        same += a->hits[i].id == b->hits[i].id &&
                fabsf(a->hits[i].distance - b->hits[i].distance) <= 0.05F;
    return 100.0 * (double)same / CASTS;
}

/* The runners take turns. Returns how many times quicker the first is than the second. */
static double race(runner *runners, size_t count, const arena *a, cJSON *row)
{
    size_t met = 0;
    for (size_t i = 0; i < count; i++)
        runners[i].nanoseconds = INFINITY;
    for (size_t turn = 0; turn < ROUNDS * count; turn++)
        run(&runners[turn % count], a);
    for (size_t i = 0; i < CASTS; i++)
        met += runners->hits[i].distance >= 0;
    bench_add(row, "hitPercent", 100.0 * (double)met / CASTS, 1);
    for (runner *r = runners; r < runners + count; r++) {
        cJSON *own = cJSON_AddObjectToObject(row, r->name);
        bench_add(own, "nanoseconds", r->nanoseconds, 0);
        if (r > runners)
            bench_add(own, "sameHitsPercent", same_percent(runners, r), 2);
    }
    const double ratio = runners[1].nanoseconds / runners[0].nanoseconds;
    bench_add(row, "vsBullet", ratio, 2);
    return ratio;
}

/* Shots from eye height. */
static double race_rays(arena *a, cJSON *row)
{
    static runner runners[] = {
        {"vistalod", own_ray}, {"bullet", bullet_ray}, {"embree", embree_ray}};
    for (size_t i = 0; i < CASTS; i++)
        a->casts[i] = cast_from(a, 1.6, between(a, -10, 10), SHOT);
    return race(runners, VISTA_COUNT_OF(runners), a, row);
}

/* A character controller's: a step of up to 2 m, and then a drop to the ground. */
static double race_sweeps(arena *a, cJSON *row)
{
    static runner runners[] = {{"vistalod", own_sweep}, {"bullet", bullet_sweep}};
    const double stepped_up = RADIUS + HALF_HEIGHT + 0.4;
    for (size_t i = 0; i < CASTS; i++)
        a->casts[i] = i % 2 ? cast_from(a, stepped_up, -90, 1)
                            : cast_from(a, stepped_up, 0, between(a, 0.05, 2));
    return race(runners, VISTA_COUNT_OF(runners), a, row);
}

/* The peers get only the instances that a cast can reach. */
static void open_arena(arena *a, const char *world, const play_site *site)
{
    double clock = 0;
    a->scene = bench_open(world, "{}", (vista_scene_options){0});
    a->center = vista_vec3_load(site->center);
    const vista_lease_state *held =
        vista_lease_read(a->scene, play_hold(a->scene, site->center, ROAM * sqrt(2) + SHOT, &clock,
                                             add_instances, a));
    for (uint32_t i = 0; i < held->node_count; i++)
        if (held->nodes[i]->mesh)
            add_tile(a, held->nodes[i]);
    bullet_build(a->bodies.items, a->bodies.count, (float)RADIUS, (float)HALF_HEIGHT);
    embree_build(a->bodies.items, a->bodies.count);
}

void play_measure_casts(const play_island *island, cJSON *report)
{
    static arena arenas[VISTA_COUNT_OF(island->sites)];
    double rays = INFINITY, sweeps = INFINITY;
    for (size_t i = 0; i < VISTA_COUNT_OF(arenas); i++) {
        arena *a = &arenas[i];
        cJSON *row = cJSON_AddObjectToObject(report, island->sites[i].name);
        current = a;
        open_arena(a, island->world, &island->sites[i]);
        bench_add(row, "bodies", (double)a->bodies.count, 0);
        rays = fmin(rays, race_rays(a, cJSON_AddObjectToObject(row, "rays")));
        sweeps = fmin(sweeps, race_sweeps(a, cJSON_AddObjectToObject(row, "sweeps")));
        vista_scene_destroy(a->scene);
    }
    bench_add(report, "raysVsBullet", rays, 2); /* each at the site where it is worse */
    bench_add(report, "sweepsVsBullet", sweeps, 2);
}
