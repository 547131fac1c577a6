/* A baked world under a lease, and its triangles and trunks in a plain list to check casts against.
 */
#ifndef VISTA_TESTS_COLLIDE_YARD_H
#define VISTA_TESTS_COLLIDE_YARD_H

#include <vistalod/vistalod.h>

#include "tests/bake/fixture.h"

/* A triangle; or with a radius a capsule, whose last two corners are one. */
typedef struct piece {
    vista_vec3 corners[3];
    double radius;
    uint64_t id;
    uint32_t material;
} piece;

typedef struct yard {
    vista_scene *scene;
    double time;
    vista_lease lease;
    vista_vec3 center;
    VISTA_ARRAY(piece) pieces;
} yard;

/* As OBJ text. */
const char *obj_box(double x0, double x1, double y0, double y1, double z0, double z1);

/* Writes ell.obj (two walls as an L round a yard), oak.obj, grass.obj and flat.tif, at 10 m. */
void write_yard_files(void);

/* Hills with walls, trees and boxes of all sizes and turns. */
const char *bake_busy_yard(bool on_globe);

void yard_open(yard *y, const char *path, const char *settings, vista_simd simd);
const vista_frame *yard_step(yard *y);
/* Leases all within a radius of the world's middle, and returns how that ended. */
vista_lease_phase yard_hold(yard *y, double radius);
void yard_close(yard *y);

vista_hit yard_ray(const yard *y, vista_vec3 from, vista_vec3 way, const vista_filter *filter);

/* From a segment to the surface of a piece, by search; negative inside a capsule. */
double piece_gap(const piece *p, vista_vec3 from, vista_vec3 to);

#endif
