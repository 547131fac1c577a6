#include <stdlib.h>
#include <string.h>

#include "bench/play/play.h"
#include "src/base/hash.h"

double play_between(uint64_t *random, double low, double high)
{
    *random = vista_hash_mix(*random, 1);
    return low + (high - low) * (double)(*random >> 11) * 0x1p-53;
}

vista_lease play_hold(vista_scene *scene, const double center[3], double radius, double *clock,
                      play_lease_visitor *entered, void *user)
{
    const vista_lease_def def = {sizeof def, {center[0], center[1], center[2]}, radius};
    vista_lease lease;
    const vista_lease_state *state;
    bench_check(vista_lease_take(scene, &def, &lease, &bench_error));
    do {
        vista_scene_wait(scene);
        vista_scene_update(scene, *clock += 1.0 / BENCH_FPS);
        state = vista_lease_read(scene, lease);
        if (entered)
            entered(user, state);
    } while (state->phase == VISTA_LEASE_LOADING);
    if (state->phase != VISTA_LEASE_READY)
        exit(command_fail("the lease is not ready: %s", state->reason));
    return lease;
}

typedef struct census {
    const vista_world *world;
    const char *category;
    size_t count;
} census;

static void count_instance(void *user, const vista_instance *instance)
{
    census *c = user;
    c->count += !strcmp(c->world->models[instance->model]->category, c->category);
}

size_t play_count(const vista_scene *scene, const double center[3], double radius,
                  const char *category)
{
    census c = {vista_scene_world(scene), category};
    vista_instances_within(scene, center, radius, count_instance, &c);
    return c.count;
}

static play_site densest(const vista_scene *scene, const char *name, const char *category)
{
    enum { STEP = 200, RADIUS = 150 };
    const vista_world *world = vista_scene_world(scene);
    play_site site = {name};
    size_t most = 0;
    for (int z = (int)world->bounds.min[2]; z < world->bounds.max[2]; z += STEP)
        for (int x = (int)world->bounds.min[0]; x < world->bounds.max[0]; x += STEP) {
            vista_hit ground = VISTA_HIT_INIT;
            const size_t count = vista_ground_at(scene, x, z, &ground)
                                     ? play_count(scene, ground.position, RADIUS, category)
                                     : 0;
            if (count > most)
                most = count, memcpy(site.center, ground.position, sizeof site.center);
        }
    return site;
}

vista_scene *play_open_all(const char *world)
{
    double clock = 0;
    vista_scene *scene =
        bench_open(world, "{\"paging\": {\"maxBytes\": 2e9}}", (vista_scene_options){0});
    play_hold(scene, (const double[]){0, 0, 0}, 1e5, &clock, NULL, NULL);
    return scene;
}

void play_find_sites(play_island *island)
{
    vista_scene *scene = play_open_all(island->world);
    island->sites[0] = densest(scene, "village", "structures");
    island->sites[1] = densest(scene, "forest", "vegetation");
    vista_scene_destroy(scene);
}
