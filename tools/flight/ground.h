/* For tools that ask a world a question and draw nothing. */
#ifndef VISTA_TOOLS_FLIGHT_GROUND_H
#define VISTA_TOOLS_FLIGHT_GROUND_H

#include <vistalod/vistalod.h>

/* Updates until the lease is ready. `clock` is the scene's time, which it advances. */
vista_status wait_for_lease(vista_scene *scene, double *clock, vista_lease lease,
                            vista_error *error);

/* The ground under a position, from terrain within `max_error` metres, loaded for the purpose.
 * Where there is no ground, the hit's kind says so. */
vista_status load_ground_at(vista_scene *scene, double *clock, const double position[3],
                            double max_error, vista_hit *hit, vista_error *error);

#endif
