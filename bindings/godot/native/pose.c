#include "pose.h"

#include <math.h>
#include <string.h>

pose pose_of(const double position[3], const double quaternion[4])
{
    const double x = quaternion[0], y = quaternion[1], z = quaternion[2], w = quaternion[3];
    const double s = 2 / (x * x + y * y + z * z + w * w);
    return (pose){{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
                   {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
                   {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}},
                  {position[0], position[1], position[2]}};
}

pose pose_of_instance(const double position[3], const float quaternion[4])
{
    return pose_of(position,
                   (double[]){quaternion[0], quaternion[1], quaternion[2], quaternion[3]});
}

pose pose_from_godot(variant transform)
{
    const float *floats = gd_inside(&transform);
    pose p;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            p.basis[row][column] = floats[3 * row + column];
        p.origin[row] = floats[9 + row];
    }
    return p;
}

variant pose_to_godot(const pose *p)
{
    float floats[12];
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            floats[3 * row + column] = (float)p->basis[row][column];
        floats[9 + row] = (float)p->origin[row];
    }
    return gd_floats(GD(TRANSFORM3D), floats);
}

pose pose_product(const pose *first, const pose *second)
{
    pose p = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            for (int i = 0; i < 3; i++)
                p.basis[row][column] += first->basis[row][i] * second->basis[i][column];
    pose_move(first, second->origin, p.origin);
    return p;
}

pose pose_inverse(const pose *rigid)
{
    pose p;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            p.basis[row][column] = rigid->basis[column][row];
    pose_turn(&p, (double[]){-rigid->origin[0], -rigid->origin[1], -rigid->origin[2]}, p.origin);
    return p;
}

bool pose_equals(const pose *a, const pose *b)
{
    bool is_equal = distance_between(a->origin, b->origin) == 0;
    for (int row = 0; row < 3; row++)
        is_equal &= distance_between(a->basis[row], b->basis[row]) == 0;
    return is_equal;
}

void pose_turn(const pose *p, const double direction[3], double out[3])
{
    double turned[3];
    for (int row = 0; row < 3; row++)
        turned[row] = p->basis[row][0] * direction[0] + p->basis[row][1] * direction[1] +
                      p->basis[row][2] * direction[2];
    memcpy(out, turned, sizeof turned);
}

void pose_move(const pose *p, const double position[3], double out[3])
{
    pose_turn(p, position, out);
    for (int axis = 0; axis < 3; axis++)
        out[axis] += p->origin[axis];
}

double distance_between(const double a[3], const double b[3])
{
    const double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
    return sqrt(x * x + y * y + z * z);
}
