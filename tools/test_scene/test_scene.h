/* `vistalod-test-scene`: a small world in pure colours that has each feature of the draw lists, and
 * a check of a renderer's picture of it. docs/ground.md says how to use it. */
#ifndef VISTA_TOOLS_TEST_SCENE_H
#define VISTA_TOOLS_TEST_SCENE_H

#include "pixels/image.h"
#include "src/base/error.h"

/* The camera stands at 0, EYE_Y, EYE_Z and looks north at the middle of the ground. */
enum { GROUND_Y = 10, EYE_Y = 26, EYE_Z = 32, FOV = 60 };

/* Writes the inputs, and bakes scene.vista. */
vista_status make_scene(const char *folder, vista_error *error);

/* These warn of each thing that is wrong, and return whether none is. */
bool check_features(const vista_image *picture);
bool check_likeness(const vista_image *picture, const vista_image *other);

#endif
