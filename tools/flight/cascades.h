/* The sun's shadow cascades, fitted to a camera as engines do. */
#ifndef VISTA_TOOLS_FLIGHT_CASCADES_H
#define VISTA_TOOLS_FLIGHT_CASCADES_H

#include <vistalod/vistalod.h>

enum { MAX_CASCADES = 4 };

/* Cascade `index` of `count`: an orthographic view round the sphere that holds one slice of the
 * camera's frustum. The camera needs its `fov` and `aspect`, and a `forward` of unit length. */
vista_view cascade_view(const vista_world *world, const vista_view *camera, uint32_t index,
                        uint32_t count);

#endif
