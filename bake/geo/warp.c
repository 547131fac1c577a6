#include "bake/geo/warp.h"

#include <stdlib.h>

#define NODE_METRES 10000.0

vista_status vista_warp_build(vista_warp *warp, vista_rect domain, double metres,
                              vista_mapping *map, const void *user, vista_error *error)
{
    int size = (int)fmin(4 + metres / NODE_METRES, VISTA_MAX_WARP_NODES);
    *warp = (vista_warp){domain, size, malloc(sizeof(vista_point) * size * size)};
    if (!warp->nodes)
        return VISTA_FAIL_MEMORY(error);
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++) {
            vista_point *node = &warp->nodes[row * size + column];
            *node = vista_rect_at(domain, column / (size - 1.0), row / (size - 1.0));
            if (!map(user, node))
                return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                                  "it reaches too far round the Earth for a flat world; "
                                  "choose a part with \"area\"");
        }
    return VISTA_OK;
}

void vista_warp_free(vista_warp *warp)
{
    free(warp->nodes);
    warp->nodes = NULL;
}

/* Four nodes in a row and their Lagrange weights. */
typedef struct stencil {
    int first;
    double weights[4];
} stencil;

static inline stencil stencil_at(double position, int size)
{
    position = VISTA_CLAMP(position, 0, size - 1);
    int first = VISTA_CLAMP((int)position - 1, 0, size - 4);
    double a = position - first, b = a - 1, c = a - 2, d = a - 3;
    return (stencil){
        first, {b * c * d * (-1.0 / 6), a * c * d / 2, a * b * d / -2, a * b * c * (1.0 / 6)}};
}

static inline vista_point blend(const stencil *s, const vista_point *nodes, ptrdiff_t stride)
{
    vista_point sum = {0, 0};
    for (int i = 0; i < 4; i++) {
        sum.x += s->weights[i] * nodes[i * stride].x;
        sum.z += s->weights[i] * nodes[i * stride].z;
    }
    return sum;
}

static stencil stencil_between(double value, double low, double high, int size)
{
    return stencil_at((value - low) / (high - low) * (size - 1), size);
}

vista_point vista_warp_at(const vista_warp *warp, vista_point point)
{
    stencil across = stencil_between(point.x, warp->domain.min.x, warp->domain.max.x, warp->size);
    stencil down = stencil_between(point.z, warp->domain.min.z, warp->domain.max.z, warp->size);
    const vista_point *corner = &warp->nodes[down.first * warp->size + across.first];
    vista_point columns[4];
    for (int i = 0; i < 4; i++)
        columns[i] = blend(&down, corner + i, warp->size);
    return blend(&across, columns, 1);
}

vista_rect vista_warp_rect(const vista_warp *warp, vista_rect rect)
{
    enum { PER_SIDE = 16 };
    vista_rect image = vista_rect_empty();
    for (int i = 0; i < 4 * PER_SIDE; i++)
        vista_rect_include(&image, vista_warp_at(warp, vista_rect_outline(rect, i, PER_SIDE)));
    return image;
}

void vista_warp_cut(const vista_warp *warp, double z, vista_warp_line *line)
{
    stencil down = stencil_between(z, warp->domain.min.z, warp->domain.max.z, warp->size);
    line->start = warp->domain.min.x;
    line->nodes_per_unit = (warp->size - 1) / (warp->domain.max.x - line->start);
    line->size = warp->size;
    for (int i = 0; i < warp->size; i++)
        line->nodes[i] = blend(&down, &warp->nodes[down.first * warp->size + i], warp->size);
}

vista_point vista_warp_along(const vista_warp_line *line, double x)
{
    stencil across = stencil_at((x - line->start) * line->nodes_per_unit, line->size);
    return blend(&across, &line->nodes[across.first], 1);
}
