/* The models of ground cover. Their blades are triangles, so they need no alpha test, and their
 * normals point up, so they are lit like the ground. */
#include "tools/island/shapes.h"

static const vista_vec3 up = {0, 1, 0};

static vista_vec3 any_way(uint64_t *chance)
{
    const double yaw = 2 * VISTA_PI * random_share(chance);
    return (vista_vec3){sin(yaw), 0, cos(yaw)};
}

/* Both of its sides. */
static void add_blade(vista_geometry *shape, vista_vec3 foot, vista_vec3 half_width, vista_vec3 tip,
                      vista_color low, vista_color high)
{
    const vista_vertex left = shape_vertex(vista_sub(foot, half_width), up, low),
                       right = shape_vertex(vista_add(foot, half_width), up, low),
                       top = shape_vertex(tip, up, high);
    shape_triangle(shape, left, right, top);
    shape_triangle(shape, right, left, top);
}

/* Returns its tip. */
static vista_vec3 add_stalk(vista_geometry *shape, double height, double radius, double width,
                            vista_color color, uint64_t *chance)
{
    const vista_vec3 foot = vista_times(any_way(chance), radius * sqrt(random_share(chance)));
    const double length = height * (0.45 + 0.55 * random_share(chance));
    const vista_vec3 tip =
        vista_add(vista_add(foot, vista_times(up, length)),
                  vista_times(any_way(chance), 0.5 * length * random_share(chance)));
    const vista_color own = vista_color_times(color, (float)(0.8 + 0.5 * random_share(chance)));
    add_blade(shape, foot, vista_times(any_way(chance), width / 2), tip,
              vista_color_times(own, 0.62F),
              vista_color_tint(own, (vista_color){1.55F, 1.35F, 1.3F}));
    return tip;
}

void make_grass(vista_geometry *shape, double height, double radius, vista_color color)
{
    enum { BLADES = 36 };
    uint64_t chance = 1;
    for (int i = 0; i < BLADES; i++)
        add_stalk(shape, height, radius, 0.012 + height / 30, color, &chance);
}

void make_flowers(vista_geometry *shape, double height, double radius, vista_color color)
{
    enum { HEADS = 5, PETALS = 6 };
    static const vista_color stem = {.08F, .17F, .03F}, heart = {.7F, .45F, .02F};
    uint64_t chance = (uint64_t)(height * 100);
    for (int i = 0; i < HEADS; i++) {
        const vista_vec3 head = add_stalk(shape, height, radius, 0.014, stem, &chance),
                         lean = any_way(&chance);
        for (int petal = 0; petal < PETALS; petal++) {
            const double yaw = 2 * VISTA_PI * petal / PETALS;
            vista_vec3 out = {sin(yaw), 0, cos(yaw)}, side = {out.z, 0, -out.x};
            out.y = 0.25 + 0.6 * vista_dot(out, lean), side.y = 0.6 * vista_dot(side, lean);
            add_blade(shape, vista_add(head, vista_times(out, 0.028)), vista_times(side, 0.012),
                      head, color, vista_color_mix(color, heart, 0.7F));
        }
    }
}

void make_fern(vista_geometry *shape, double height, double radius, vista_color color)
{
    enum { FRONDS = 7, PAIRS = 5 };
    uint64_t chance = 3;
    for (int frond = 0; frond < FRONDS; frond++) {
        const vista_vec3 out = any_way(&chance), side = {out.z, 0, -out.x};
        const double size = 0.7 + 0.3 * random_share(&chance);
        for (int i = 0; i < 2 * PAIRS; i++) {
            const int pair = i / 2;
            const double along = (pair + 1.0) / PAIRS,
                         spread = (i % 2 ? 0.3 : -0.3) * radius * (1.15 - along);
            const vista_vec3 rib = vista_add(vista_times(out, size * radius * along),
                                             vista_times(up, size * height * sin(2 * along)));
            const vista_vec3 tip = vista_add(vista_add(rib, vista_times(side, spread)),
                                             vista_times(out, 0.15 * radius));
            add_blade(shape, rib,
                      vista_times(vista_add(out, vista_times(up, cos(2 * along))),
                                  0.55 * size * radius / PAIRS),
                      tip, vista_color_times(color, (float)(0.6 + 0.5 * along)),
                      vista_color_times(color, 1.4F));
        }
    }
}
