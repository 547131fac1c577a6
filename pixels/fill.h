/* Filling a triangle on a grid of pixels. Corners snap to 1/256 of a pixel and the rest is exact,
 * so two triangles that share an edge cover each pixel along it exactly once. */
#ifndef VISTA_PIXELS_FILL_H
#define VISTA_PIXELS_FILL_H

#include "src/base/vector.h"

enum { VISTA_FILL_REACH = 1 << 21 }; /* corners must lie within this many pixels of the origin */

typedef struct vista_fill {
    int left, right, top, bottom; /* the pixels that it may cover, both ends included */
    bool front;                   /* counter-clockwise as seen, with y pointing down */
    float area;                   /* in pixels */
    /* For the edge opposite each corner: its function at the top left pixel, and the steps. */
    int64_t at[3], across[3], down[3];
    float to_weight;
} vista_fill;

/* False if the triangle covers no pixel's centre. */
static inline bool vista_fill_begin(vista_fill *fill, const float *const corners[3], int width,
                                    int height)
{
    int64_t x[3], y[3];
    for (int k = 0; k < 3; k++) { /* from the first pixel's centre */
        x[k] = llrintf(corners[k][0] * 256) - 128;
        y[k] = llrintf(corners[k][1] * 256) - 128;
    }
    fill->left = (int)VISTA_MAX((VISTA_MIN(x[0], VISTA_MIN(x[1], x[2])) + 255) >> 8, 0);
    fill->right = (int)VISTA_MIN(VISTA_MAX(x[0], VISTA_MAX(x[1], x[2])) >> 8, width - 1);
    fill->top = (int)VISTA_MAX((VISTA_MIN(y[0], VISTA_MIN(y[1], y[2])) + 255) >> 8, 0);
    fill->bottom = (int)VISTA_MIN(VISTA_MAX(y[0], VISTA_MAX(y[1], y[2])) >> 8, height - 1);
    int64_t twice_area = (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
    if (fill->left > fill->right || fill->top > fill->bottom || twice_area == 0)
        return false;
    int64_t sign = twice_area < 0 ? -1 : 1;
    fill->front = twice_area < 0;
    fill->area = (float)(twice_area * sign) / (2 * 256 * 256);
    fill->to_weight = 1 / (float)(twice_area * sign);
    for (int k = 0; k < 3; k++) {
        int from = (k + 1) % 3, to = (k + 2) % 3;
        int64_t dx = (x[to] - x[from]) * sign, dy = (y[to] - y[from]) * sign;
        bool owns_its_pixels = dy < 0 || (dy == 0 && dx > 0);
        fill->at[k] =
            dx * (fill->top * 256 - y[from]) - dy * (fill->left * 256 - x[from]) - !owns_its_pixels;
        fill->across[k] = -dy * 256;
        fill->down[k] = dx * 256;
    }
    return true;
}

/* Calls `paint` for each pixel covered, with the weights of the three corners there. */
typedef void vista_painter(void *user, int x, int y, const float weights[3]);

static inline void vista_fill_run(const vista_fill *fill, vista_painter *paint, void *user)
{
    for (int y = fill->top; y <= fill->bottom; y++) {
        int64_t edges[3];
        for (int k = 0; k < 3; k++)
            edges[k] = fill->at[k] + fill->down[k] * (y - fill->top);
        bool entered = false;
        for (int x = fill->left; x <= fill->right; x++) {
            if ((edges[0] | edges[1] | edges[2]) >= 0) {
                float second = (float)edges[1] * fill->to_weight;
                float third = (float)edges[2] * fill->to_weight;
                paint(user, x, y, (float[]){1 - second - third, second, third});
                entered = true;
            } else if (entered) {
                break;
            }
            for (int k = 0; k < 3; k++)
                edges[k] += fill->across[k];
        }
    }
}

#endif
