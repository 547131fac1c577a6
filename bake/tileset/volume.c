/* Bounding volumes. They say where a tileset lies, and which tiles need not be read. */
#include "bake/tileset/reader.h"

enum { WEST, SOUTH, EAST, NORTH, LOWEST, HIGHEST }; /* of a region, in radians and metres */

vista_volume vista_volume_read(vista_gltf *g, const cJSON *tile)
{
    const cJSON *json = vista_gltf_member(tile, "boundingVolume");
    vista_volume v = {0};
    if (!cJSON_IsObject(json))
        vista_gltf_fail(g, tile, "it needs a boundingVolume");
    v.kind = vista_gltf_numbers(g, json, "box", v.numbers, 12)     ? VISTA_VOLUME_BOX
             : vista_gltf_numbers(g, json, "region", v.numbers, 6) ? VISTA_VOLUME_REGION
             : vista_gltf_numbers(g, json, "sphere", v.numbers, 4) ? VISTA_VOLUME_SPHERE
                                                                   : VISTA_VOLUME_OTHER;
    if (v.kind == VISTA_VOLUME_REGION && v.numbers[EAST] < v.numbers[WEST])
        v.numbers[EAST] += 360 * VISTA_RADIANS;
    return v;
}

vista_volume vista_volume_divide(vista_volume v, unsigned child, bool is_octree)
{
    static const int ends[3][2] = {{WEST, EAST}, {SOUTH, NORTH}, {LOWEST, HIGHEST}};
    double *n = v.numbers;
    for (int axis = 0; axis < 2 + is_octree; axis++) {
        const bool is_high = child >> axis & 1;
        if (v.kind == VISTA_VOLUME_REGION)
            n[ends[axis][!is_high]] = (n[ends[axis][0]] + n[ends[axis][1]]) / 2;
        for (int k = 0; v.kind == VISTA_VOLUME_BOX && k < 3; k++) {
            n[3 + axis * 3 + k] /= 2;
            n[k] += is_high ? n[3 + axis * 3 + k] : -n[3 + axis * 3 + k];
        }
    }
    return v;
}

/* A tile's transform does not apply to a region. */
static vista_ball ball_of_region(const double *n)
{
    const vista_geodetic middle = {(n[WEST] + n[EAST]) / 2 / VISTA_RADIANS,
                                   (n[SOUTH] + n[NORTH]) / 2 / VISTA_RADIANS,
                                   (n[LOWEST] + n[HIGHEST]) / 2};
    const double angle = hypot(n[EAST] - n[WEST], n[NORTH] - n[SOUTH]);
    return (vista_ball){vista_ellipsoid_point(middle),
                        (angle * VISTA_EQUATOR_RADIUS * 1.01 + fabs(n[HIGHEST] - n[LOWEST])) / 2};
}

vista_ball vista_volume_ball(const vista_volume *v, const vista_affine *transform)
{
    const double *n = v->numbers;
    vista_ball ball = {vista_affine_point(transform, vista_vec3_load(n)), INFINITY};
    if (v->kind == VISTA_VOLUME_REGION)
        return ball_of_region(n);
    if (v->kind == VISTA_VOLUME_SPHERE)
        ball.radius = n[3] * fmax(vista_length(transform->x),
                                  fmax(vista_length(transform->y), vista_length(transform->z)));
    if (v->kind == VISTA_VOLUME_BOX) {
        ball.radius = 0;
        for (int at = 3; at < 12; at += 3)
            ball.radius += vista_length(vista_affine_vector(transform, vista_vec3_load(n + at)));
    }
    return ball;
}
