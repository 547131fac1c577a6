/* What the tests of edits share: a small world, short ways to edit it, and ways to compare scenes.
 */
#ifndef VISTA_TESTS_EDITS_PLAYER_H
#define VISTA_TESTS_EDITS_PLAYER_H

#include "tests/scene/rig.h"

/* 2 km square from the origin, with trees, rocks, and houses that have proxies. */
const char *village(void);
extern const char village_ranges[];

/* Hills 1 km square about the origin, from the baker, so that their skirts are real. */
const char *baked_hills(void);

uint64_t add_at(vista_scene *scene, const char *model, double x, double y, double z);
void raise_at(vista_scene *scene, double x, double z, double radius, double height);

/* NaN where there is none. */
double ground_at(const vista_scene *scene, double x, double z);

/* The nearest instance of a model that is in memory, within 300 m. */
vista_instance nearest_of(const vista_scene *scene, uint32_t model, double x, double z);

/* One edit of any kind within `reach` of a place. The world must be a synthetic one. */
void edit_at_random(vista_scene *scene, uint64_t *seed, const double near[3], double reach);

/* Takes a lease, and updates a scene that needs no rig until it is ready and all edits show. */
vista_lease hold_area(vista_scene *scene, double x, double z, double radius);
vista_scene *open_scene(const char *path);

/* Of the instances and the ground that are within `radius`, whatever their order. */
uint64_t digest_area(const vista_scene *scene, double x, double z, double radius);

#endif
