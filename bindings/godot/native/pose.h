/* Transforms in doubles. Only what is near the camera, or relative to it, is rounded to floats. */
#ifndef VISTA_GODOT_POSE_H
#define VISTA_GODOT_POSE_H

#include "godot.h"

/* The basis is in rows, as Godot's is. */
typedef struct pose {
    double basis[3][3], origin[3];
} pose;

static const double NO_ROTATION[4] = {0, 0, 0, 1};

pose pose_of(const double position[3], const double quaternion[4]);
pose pose_of_instance(const double position[3], const float quaternion[4]);
pose pose_from_godot(variant transform);
variant pose_to_godot(const pose *p);

/* `first` is applied last. */
pose pose_product(const pose *first, const pose *second);
pose pose_inverse(const pose *rigid);
bool pose_equals(const pose *a, const pose *b);

/* `out` may be the input. */
void pose_turn(const pose *p, const double direction[3], double out[3]);
void pose_move(const pose *p, const double position[3], double out[3]);

double distance_between(const double a[3], const double b[3]);

#endif
