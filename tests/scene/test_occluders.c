/* What occluders are said to hide, against lines of sight from every eye that they serve. */
#include "src/base/ray.h"
#include "src/view/occlusion.h"
#include "tests/support/support.h"

enum { CELLS = VISTA_HEIGHT_CELLS, EYES = 6 };
static const double FOV = 60, CELL = 10;

static vista_vec3 random_within(uint64_t *seed, double x, double y, double z)
{
    return (vista_vec3){random_between(seed, -x, x), random_between(seed, -y, y),
                        random_between(seed, -z, z)};
}

/* From the origin, looking along -Z, with the eyes of a random course. */
static vista_occlusion *begin(uint64_t *seed, double pace, vista_vec3 eyes[EYES])
{
    static vista_occlusion o;
    vista_view view = {sizeof view, .forward = {0, 0, -1}, .up = {0, 1, 0}, .aspect = 1.5F};
    const vista_view_course course = {random_within(seed, pace, pace, pace)};
    o.kernels = VISTA_PICK_KERNELS(vista_view_kernels, VISTA_SIMD_SCALAR);
    require(vista_occlusion_begin(&o, &view, FOV, (vista_vec3){0, 1, 0}, course));
    vista_skyline_begin(&o.occluders.skyline, &o.occluders.frame, INFINITY);
    for (int i = 0; i < EYES; i++) {
        const vista_vec3 astray = vista_normalize(random_within(seed, 1, 1, 1));
        eyes[i] = vista_add(vista_times(course.sweep, i % 3),
                            vista_times(astray, 0.99 * o.occluders.frame.slack));
        vista_vec3_store(view.position, eyes[i]);
        require(vista_occlusion_serves(&o, &view, FOV));
    }
    vista_vec3_store(view.position, vista_times(course.sweep, 2.5));
    require(pace == 0 || !vista_occlusion_serves(&o, &view, FOV));
    return &o;
}

static bool hides(const vista_occlusion *o, vista_vec3 point)
{
    vista_box speck = vista_box_empty();
    vista_box_include(&speck, point, 0);
    return vista_occlusion_hides_box(o, &speck, NULL, (vista_vec3){0});
}

static vista_vec3 random_point_in_view(uint64_t *seed, double nearest, double farthest)
{
    const vista_vec3 aside = random_within(seed, 0.8, 0.5, 0);
    return vista_times((vista_vec3){aside.x, aside.y, -1}, random_between(seed, nearest, farthest));
}

/* Whether the line from `eye` to `point` passes through a parallelogram. */
static bool meets(vista_vec3 eye, vista_vec3 point, vista_vec3 corner, const vista_vec3 sides[2])
{
    const vista_vec3 normal = vista_cross(sides[0], sides[1]), way = vista_sub(point, eye);
    const double share = vista_dot(normal, vista_sub(corner, eye)) / vista_dot(normal, way);
    const vista_vec3 at = vista_sub(vista_add(eye, vista_times(way, share)), corner);
    const double u = vista_dot(vista_cross(at, sides[1]), normal) / vista_dot(normal, normal),
                 v = vista_dot(vista_cross(sides[0], at), normal) / vista_dot(normal, normal);
    return share > 0 && share < 1 && u >= 0 && u <= 1 && v >= 0 && v <= 1;
}

TEST(a_quad_hides_only_what_no_eye_of_the_course_can_see)
{
    uint64_t seed = 1, hidden = 0;
    for (int round = 0; round < 100; round++) {
        vista_vec3 eyes[EYES];
        vista_occlusion *o = begin(&seed, 0.2 * (round % 4), eyes);
        const vista_vec3 corner = random_point_in_view(&seed, 5, 30);
        const vista_vec3 sides[2] = {random_within(&seed, 20, 20, 20),
                                     random_within(&seed, 20, 20, 20)};
        vista_seen corners[4];
        for (int i = 0; i < 4; i++) {
            const vista_vec3 from_corner =
                vista_add(vista_times(sides[0], i == 1 || i == 2), vista_times(sides[1], i >= 2));
            corners[i] =
                vista_see(&o->occluders.frame, vista_sub(vista_add(corner, from_corner), o->eye));
        }
        vista_occlusion_add_quad(o, corners, true);
        for (int i = vista_occlusion_end(o) ? 2000 : 0; i > 0; i--) {
            const vista_vec3 point = random_point_in_view(&seed, 10, 600);
            for (int eye = 0; eye < EYES && hides(o, point); eye++, hidden++)
                require(meets(eyes[eye], point, corner, sides));
        }
    }
    require(hidden > 20000);
}

/* The ground is the field's cells, each at its own height. */
static bool passes_under(const vista_height_field *field, vista_vec3 corner, vista_vec3 eye,
                         vista_vec3 point)
{
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        const int x = cell % CELLS, z = cell / CELLS;
        const vista_box column = {{corner.x + x * CELL, -INFINITY, corner.z + z * CELL},
                                  {corner.x + (x + 1) * CELL,
                                   corner.y + field->heights[cell] * field->rise.y,
                                   corner.z + (z + 1) * CELL}};
        vista_segment line = {eye, vista_sub(point, eye), 0, 1};
        if (vista_clip_box(&line, &column))
            return true;
    }
    return false;
}

TEST(the_ground_hides_only_what_no_eye_of_the_course_can_see)
{
    uint64_t seed = 2, hidden = 0;
    for (int round = 0; round < 40; round++) {
        vista_vec3 eyes[EYES];
        uint16_t heights[CELLS * CELLS];
        vista_occlusion *o = begin(&seed, 0.6 * (round % 4), eyes);
        const vista_vec3 corner =
            vista_add((vista_vec3){-160, -50, -400}, random_within(&seed, 200, 0, 150));
        for (int i = 0; i < CELLS * CELLS; i++) /* a few pillars, whose sides count too */
            heights[i] = (uint16_t)(random_below(&seed, 30) ? 0 : random_below(&seed, 10000));
        const vista_height_field field = {
            vista_sub(corner, o->eye), {{CELL, 0, 0}, {0, 0, CELL}}, {0, 0.01, 0}, heights, 10000};
        vista_occlusion_add_field(o, &field);
        for (int i = vista_occlusion_end(o) ? 400 : 0; i > 0; i--) {
            const vista_vec3 point = random_point_in_view(&seed, 100, 3000);
            for (int eye = 0; eye < EYES && hides(o, point); eye++, hidden++)
                require(passes_under(&field, corner, eyes[eye], point));
        }
    }
    require(hidden > 10000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quad_hides_only_what_no_eye_of_the_course_can_see),
        cmocka_unit_test(the_ground_hides_only_what_no_eye_of_the_course_can_see)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
