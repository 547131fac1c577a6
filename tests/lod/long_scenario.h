/* A long, busy scenario whose answers must be the same bits everywhere. It needs the core alone,
 * so that scripts/golden can build it for other compilers and CPUs. */
#ifndef VISTA_TESTS_LOD_LONG_SCENARIO_H
#define VISTA_TESTS_LOD_LONG_SCENARIO_H

#include <vistalod/scene.h>

/* It changes only when the LOD model is meant to. */
#define LONG_SCENARIO_HASH UINT64_C(0x67d963232abb6bae)

/* Hashes every state, event and count of every update. Ends the program if a call fails. */
uint64_t run_long_scenario(vista_scene *scene);

#endif
