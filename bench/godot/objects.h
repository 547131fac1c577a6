/* Writes a world's rocks for objects.gd, which shows them by Godot's own means. */
#ifndef VISTA_BENCH_GODOT_OBJECTS_H
#define VISTA_BENCH_GODOT_OBJECTS_H

#include "bench/support/scene.h"

/* Each level ends where `settings` end it. Returns the file's path. */
const char *write_objects(const char *world, const char *settings);

#endif
