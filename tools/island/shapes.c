#include "tools/island/shapes.h"

vista_vertex shape_vertex(vista_vec3 position, vista_vec3 normal, vista_color color)
{
    vista_vertex vertex = {.color = {color.r, color.g, color.b, 1}};
    vista_vec3_narrow(vertex.position, position);
    vista_vec3_narrow(vertex.normal, vista_normalize(normal));
    return vertex;
}

void shape_triangle(vista_geometry *shape, vista_vertex a, vista_vertex b, vista_vertex c)
{
    if (vista_length(vista_face_vector(a.position, b.position, c.position)) < 1e-6)
        return;
    check(vista_geometry_add_triangle(shape, (vista_vertex[]){a, b, c}, &island_error));
    shape->attributes = VISTA_HAS_COLORS;
}

void shape_face(vista_geometry *shape, vista_color color, int count, const vista_vec3 *corners)
{
    for (int i = 2; i < count; i++) {
        vista_vec3 normal =
            vista_cross(vista_sub(corners[i - 1], corners[0]), vista_sub(corners[i], corners[0]));
        shape_triangle(shape, shape_vertex(corners[0], normal, color),
                       shape_vertex(corners[i - 1], normal, color),
                       shape_vertex(corners[i], normal, color));
    }
}

void shape_block(vista_geometry *shape, vista_color color, vista_vec3 base, vista_vec3 size,
                 double top_x, double top_z)
{
    static const vista_vec3 around[] = {{-.5, 0, .5}, {.5, 0, .5}, {.5, 0, -.5}, {-.5, 0, -.5}};
    vista_vec3 low[4], high[4];
    for (int i = 0; i < 4; i++) {
        low[i] = vista_add(base, vista_mul(around[i], size));
        high[i] = vista_add(base, (vista_vec3){around[i].x * top_x, size.y, around[i].z * top_z});
    }
    for (int i = 0; i < 4; i++)
        shape_face(shape, color, 4,
                   (vista_vec3[]){low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]});
    shape_face(shape, color, 4, high);
    shape_face(shape, color, 4, (vista_vec3[]){low[3], low[2], low[1], low[0]});
}

void shape_lathe(vista_geometry *shape, int rings, int sectors, shape_profile *at, const void *user)
{
    for (int i = 0; i < rings * sectors; i++) {
        vista_vertex corners[4];
        for (int k = 0; k < 4; k++) {
            int ring = i / sectors + k / 2, sector = (i + k % 2) % sectors;
            double angle = 2 * VISTA_PI * sector / sectors;
            corners[k] = at(user, (double)ring / rings, (vista_vec3){sin(angle), 0, cos(angle)});
        }
        shape_triangle(shape, corners[0], corners[1], corners[3]);
        shape_triangle(shape, corners[0], corners[3], corners[2]);
    }
}
