/* Affine transforms. */
#ifndef VISTA_BAKE_MODEL_AFFINE_H
#define VISTA_BAKE_MODEL_AFFINE_H

#include "src/base/vector.h"

/* Where the three axes and the origin go. */
typedef struct vista_affine {
    vista_vec3 x, y, z, origin;
} vista_affine;

static inline vista_affine vista_affine_scaling(double scale)
{
    return (vista_affine){{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}, {0, 0, 0}};
}

static inline vista_affine vista_affine_translation(vista_vec3 way)
{
    return (vista_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, way};
}

/* Turns +Z into +Y, and so a map's north into -Z. */
#define VISTA_AFFINE_FROM_Z_UP ((vista_affine){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}})
#define VISTA_AFFINE_TO_Z_UP ((vista_affine){{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0}})

static inline vista_affine vista_affine_compose(vista_vec3 position, const double rotation[4],
                                                vista_vec3 scale)
{
    return (vista_affine){vista_rotate(rotation, (vista_vec3){scale.x, 0, 0}),
                          vista_rotate(rotation, (vista_vec3){0, scale.y, 0}),
                          vista_rotate(rotation, (vista_vec3){0, 0, scale.z}), position};
}

static inline vista_affine vista_affine_from_columns(const double matrix[16])
{
    return (vista_affine){vista_vec3_load(matrix), vista_vec3_load(matrix + 4),
                          vista_vec3_load(matrix + 8), vista_vec3_load(matrix + 12)};
}

static inline vista_vec3 vista_affine_vector(const vista_affine *a, vista_vec3 v)
{
    return vista_add(vista_add(vista_times(a->x, v.x), vista_times(a->y, v.y)),
                     vista_times(a->z, v.z));
}

static inline vista_vec3 vista_affine_point(const vista_affine *a, vista_vec3 p)
{
    return vista_add(vista_affine_vector(a, p), a->origin);
}

/* Grows `all` round the corners of `own` under the transform. */
void vista_box_include_moved(vista_box *all, const vista_box *own, const vista_affine *transform);

/* Applies `inner` first. */
static inline vista_affine vista_affine_join(const vista_affine *outer, const vista_affine *inner)
{
    return (vista_affine){
        vista_affine_vector(outer, inner->x), vista_affine_vector(outer, inner->y),
        vista_affine_vector(outer, inner->z), vista_affine_point(outer, inner->origin)};
}

/* Negative if it mirrors. */
static inline double vista_affine_determinant(const vista_affine *a)
{
    return vista_dot(vista_cross(a->x, a->y), a->z);
}

/* What turns normals: the inverse transpose, times the size of the determinant. */
static inline vista_affine vista_affine_for_normals(const vista_affine *a)
{
    double sign = vista_affine_determinant(a) < 0 ? -1 : 1;
    return (vista_affine){vista_times(vista_cross(a->y, a->z), sign),
                          vista_times(vista_cross(a->z, a->x), sign),
                          vista_times(vista_cross(a->x, a->y), sign),
                          {0, 0, 0}};
}

/* The determinant must not be 0. */
static inline vista_affine vista_affine_invert(const vista_affine *a)
{
    vista_affine n = vista_affine_for_normals(a);
    double k = 1 / fabs(vista_affine_determinant(a));
    vista_affine inverse = {{n.x.x * k, n.y.x * k, n.z.x * k},
                            {n.x.y * k, n.y.y * k, n.z.y * k},
                            {n.x.z * k, n.y.z * k, n.z.z * k},
                            {0, 0, 0}};
    inverse.origin = vista_times(vista_affine_vector(&inverse, a->origin), -1);
    return inverse;
}

typedef struct vista_pose {
    double rotation[4];
    vista_vec3 scale; /* x is negative if it mirrors */
} vista_pose;

/* Undoes vista_affine_compose. False if the transform shears or flattens. */
bool vista_affine_split(const vista_affine *a, vista_pose *pose);

/* Points out of the triangle's front, and is twice its area long. */
static inline vista_vec3 vista_face_vector(const float *a, const float *b, const float *c)
{
    vista_vec3 first = vista_vec3_widen(a);
    return vista_cross(vista_sub(vista_vec3_widen(b), first),
                       vista_sub(vista_vec3_widen(c), first));
}

#endif
