#include <stdlib.h>

#include "tools/island/island.h"

field field_create(int side)
{
    return (field){side, need(calloc((size_t)side * side, sizeof(float)))};
}

double field_position(const field *f, int index)
{
    return ((double)index / (f->side - 1) - 0.5) * ISLAND_SIDE;
}

float field_at(const field *f, double x, double z)
{
    double last = f->side - 1, u = (x / ISLAND_SIDE + 0.5) * last,
           v = (z / ISLAND_SIDE + 0.5) * last;
    u = VISTA_CLAMP(u, 0, last - 1e-6), v = VISTA_CLAMP(v, 0, last - 1e-6);
    const float *top = f->values + (size_t)v * f->side + (size_t)u, *bottom = top + f->side;
    float right = (float)(u - (int)u), down = (float)(v - (int)v);
    return (top[0] + (top[1] - top[0]) * right) * (1 - down) +
           (bottom[0] + (bottom[1] - bottom[0]) * right) * down;
}

float field_slope(const field *f, double x, double z)
{
    float step = (float)ISLAND_SIDE / (float)(f->side - 1);
    float east = field_at(f, x + step / 2, z) - field_at(f, x - step / 2, z);
    float south = field_at(f, x, z + step / 2) - field_at(f, x, z - step / 2);
    return sqrtf(east * east + south * south) / step;
}

/* Averages along the rows and writes them as columns. */
static void blur_and_turn(const field *from, field *to, int radius)
{
    int side = from->side;
    for (int y = 0; y < side; y++) {
        const float *row = from->values + (size_t)y * side;
        double sum = 0;
        for (int x = -radius; x <= radius; x++)
            sum += row[VISTA_MAX(x, 0)];
        for (int x = 0; x < side; x++) {
            to->values[(size_t)x * side + y] = (float)(sum / (2 * radius + 1));
            sum += row[VISTA_MIN(x + radius + 1, side - 1)] - row[VISTA_MAX(x - radius, 0)];
        }
    }
}

field field_blur(const field *f, int radius)
{
    field turned = field_create(f->side), blurred = field_create(f->side);
    for (int pass = 0; pass < 2; pass++) {
        blur_and_turn(pass ? &blurred : f, &turned, radius);
        blur_and_turn(&turned, &blurred, radius);
    }
    free(turned.values);
    return blurred;
}
