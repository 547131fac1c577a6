#include "tools/flight/ground.h"

#include <string.h>

#include "src/base/error.h"

vista_status wait_for_lease(vista_scene *scene, double *clock, vista_lease lease,
                            vista_error *error)
{
    for (;;) {
        /* Long steps, so that retries are not waited for. */
        const vista_frame *frame = vista_scene_update(scene, *clock += 1);
        const vista_lease_state *state = vista_lease_read(scene, lease);
        vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
        vista_paging_read_stats(scene, &stats);
        if (frame->failure_count)
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s", frame->failures[0]);
        if (stats.out_of_memory)
            return VISTA_FAIL_MEMORY(error);
        if (state->phase == VISTA_LEASE_READY)
            return VISTA_OK;
        if (state->phase != VISTA_LEASE_LOADING)
            return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "the place cannot be loaded: %s",
                              state->reason);
        vista_scene_wait(scene);
    }
}

vista_status load_ground_at(vista_scene *scene, double *clock, const double position[3],
                            double max_error, vista_hit *hit, vista_error *error)
{
    static const char *const layers[] = {"terrain", "water"};
    const vista_world *world = vista_scene_world(scene);
    bool has_water = false;
    for (uint32_t i = 0; max_error == 0 && i < world->layer_count; i++)
        has_water |= !strcmp(world->layers[i], layers[1]);
    const vista_lease_def def = {sizeof def,       {position[0], position[1], position[2]},
                                 .radius = 0.01,   .max_error = max_error,
                                 .layers = layers, .layer_count = 1 + has_water};
    vista_lease lease;
    VISTA_TRY(vista_lease_take(scene, &def, &lease, error));
    vista_status status = wait_for_lease(scene, clock, lease, error);
    vista_ground_under(scene, position, hit);
    vista_lease_release(scene, lease, NULL);
    return status;
}
