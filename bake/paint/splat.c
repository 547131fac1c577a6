/* Spreading trees, roads and water over the texels round them. Their area is kept, so a lane that
 * is far narrower than a texel still shows, evenly and as faintly as it should. */
#include "bake/paint/sheet.h"

vista_rect vista_triangle_bounds(const vista_triangle *triangle)
{
    vista_rect bounds = vista_rect_empty();
    for (int i = 0; i < 3; i++)
        vista_rect_include(&bounds, triangle->corners[i]);
    return bounds;
}

void vista_triangle_halve(const vista_triangle *triangle, vista_triangle halves[2])
{
    const vista_point *c = triangle->corners;
    int longest = 0;
    double most = 0;
    for (int i = 0; i < 3; i++) {
        const double x = c[(i + 1) % 3].x - c[i].x, z = c[(i + 1) % 3].z - c[i].z;
        if (x * x + z * z > most)
            most = x * x + z * z, longest = i;
    }
    const int next = (longest + 1) % 3;
    halves[0] = halves[1] = *triangle;
    halves[0].corners[next] = halves[1].corners[longest] =
        vista_rect_at((vista_rect){c[longest], c[next]}, 0.5, 0.5);
}

void vista_splat_point(const vista_texel_grid *grid, vista_coat *coats, vista_point at, double area,
                       const float color[3])
{
    const int last = grid->size - 1;
    const vista_point step = vista_texel_step(grid);
    const double x = VISTA_CLAMP((at.x - grid->square.min.x) / step.x, 0, last),
                 z = VISTA_CLAMP((at.z - grid->square.min.z) / step.z, 0, last);
    const int left = VISTA_MIN((int)x, last - 1), top = VISTA_MIN((int)z, last - 1);
    for (int i = 0; i < 4; i++) {
        const int column = left + (i & 1), row = top + (i >> 1);
        /* Only half of a texel on a border lies in the square. */
        const double scale = (column % last ? 1 : 2) * (row % last ? 1 : 2) / (step.x * step.z);
        const float share = (float)((1 - fabs(x - column)) * (1 - fabs(z - row)) * area * scale);
        vista_coat *coat = &coats[(size_t)row * grid->size + column];
        for (int k = 0; k < 3; k++)
            coat->color[k] += share * color[k];
        coat->share += share;
    }
}

void vista_splat_triangle(const vista_texel_grid *grid, vista_coat *coats,
                          const vista_triangle *triangle, const float color[3])
{
    const vista_point *c = triangle->corners;
    if (vista_rect_longest_side(vista_triangle_bounds(triangle)) > vista_texel_width(grid)) {
        vista_triangle halves[2];
        vista_triangle_halve(triangle, halves);
        vista_splat_triangle(grid, coats, &halves[0], color);
        vista_splat_triangle(grid, coats, &halves[1], color);
        return;
    }
    const double area =
        fabs((c[1].x - c[0].x) * (c[2].z - c[0].z) - (c[1].z - c[0].z) * (c[2].x - c[0].x)) / 2;
    vista_splat_point(grid, coats,
                      (vista_point){(c[0].x + c[1].x + c[2].x) / 3, (c[0].z + c[1].z + c[2].z) / 3},
                      area, color);
}
