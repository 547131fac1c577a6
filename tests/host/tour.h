/* What the tests of a host's own memory and files share. */
#ifndef VISTA_TESTS_HOST_TOUR_H
#define VISTA_TESTS_HOST_TOUR_H

#include <vistalod/vistalod.h>

#include "tests/support/support.h"

/* It has images, models and properties. */
#define HAMLET SOURCE_DIR "/tests/compat/0.1/world.vista"

/* Looks from the middle of the world until all has loaded, and returns the bytes that this took. */
uint64_t settle(vista_scene *scene);

#endif
