#include "bake/geo/picture_patch.h"

enum { WINDOW_SIDE = 80 }; /* texels are at most 1.5 pixels apart, at any angle */
enum { PHASES = 64 };      /* places between two pixels that the filter tells apart */
#define MOST_BEND 0.05     /* pixels */

typedef float color __attribute__((vector_size(16)));
typedef int32_t whole_color __attribute__((vector_size(16)));

/* The pixels under a patch, and where its corners lie among them. */
typedef struct window {
    vista_point corners[2][2];
    int width;
    color pixels[WINDOW_SIDE * WINDOW_SIDE];
} window;

static vista_point between(vista_point a, vista_point b, double share)
{
    return (vista_point){a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share};
}

static vista_point within(const window *w, double u, double v)
{
    return between(between(w->corners[0][0], w->corners[1][0], v),
                   between(w->corners[0][1], w->corners[1][1], v), u);
}

static const vista_picture_part *top_part(const vista_picture *picture,
                                          const vista_picture_patch *patch)
{
    vista_rect area = vista_rect_empty();
    for (int i = 0; i < 9; i++)
        vista_rect_include(&area, patch->places[i / 3][i % 3]);
    VISTA_EACH (const vista_picture_part, part, picture->parts)
        if (vista_rects_meet(vista_rect_grown(area, part->raster.spacing), part->raster.extent))
            return part;
    return NULL;
}

static bool place_corners(const vista_picture_part *part, int size,
                          const vista_picture_patch *patch, window *w)
{
    vista_point at[3][3];
    for (int i = 0; i < 9; i++)
        if (!vista_picture_locate(part, size, patch->places[i / 3][i % 3], &at[i / 3][i % 3]))
            return false;
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 2; column++)
            w->corners[row][column] = at[row ? 2 : 0][column ? 2 : 0];
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            const vista_point guess = within(w, column / 2.0, row / 2.0);
            if (fabs(guess.x - at[row][column].x) + fabs(guess.z - at[row][column].z) > MOST_BEND)
                return false;
        }
    return true;
}

/* With two pixels to spare on each side, for the filter. */
static bool read_window(vista_cell_grid_cache *cache, const vista_cell_grid *grid, window *w)
{
    vista_rect area = vista_rect_empty();
    for (int i = 0; i < 4; i++)
        vista_rect_include(&area, w->corners[i / 2][i % 2]);
    const int left = (int)floor(area.min.x) - 2, top = (int)floor(area.min.z) - 2;
    const int height = (int)floor(area.max.z) + 4 - top;
    w->width = (int)floor(area.max.x) + 4 - left;
    if (w->width > WINDOW_SIDE || height > WINDOW_SIDE)
        return false;
    for (int i = 0; i < 4; i++) {
        w->corners[i / 2][i % 2].x -= left;
        w->corners[i / 2][i % 2].z -= top;
    }
    color *pixel = w->pixels;
    uint32_t alpha = UINT8_MAX;
    for (int row = 0; row < height; row++) {
        vista_cell cells[WINDOW_SIDE];
        vista_cell_grid_row(cache, grid, left, top + row, w->width, cells);
        for (const vista_cell *cell = cells; cell < cells + w->width; cell++) {
            const uint8_t *c = cell->rgba;
            *pixel++ = __builtin_convertvector((whole_color){c[0], c[1], c[2], c[3]}, color);
            alpha &= c[3];
        }
    }
    return alpha == UINT8_MAX;
}

/* Catmull-Rom's cubic keeps the picture as sharp as it was. A straight line between pixels would
 * blur it, and the GPU's filter blurs it once more. */
static void fill_weights(color weights[PHASES])
{
    for (int phase = 0; phase < PHASES; phase++) {
        const float t = (float)phase / PHASES, s = 1 - t;
        weights[phase] =
            (color){-t * s * s, 2 + t * t * (3 * t - 5), 2 + s * s * (3 * s - 5), -s * t * t} / 2;
    }
}

static inline color blend(const color *four, color weights)
{
    return four[0] * weights[0] + four[1] * weights[1] + four[2] * weights[2] +
           four[3] * weights[3];
}

static vista_cell filter(const window *w, const color weights[PHASES], vista_point at)
{
    const unsigned x = (unsigned)(at.x * PHASES + 0.5), z = (unsigned)(at.z * PHASES + 0.5);
    const color *corner = w->pixels + (size_t)(z / PHASES - 1) * w->width + (x / PHASES - 1);
    color rows[4];
    for (ptrdiff_t row = 0; row < 4; row++)
        rows[row] = blend(corner + row * w->width, weights[x % PHASES]);
    whole_color value =
        __builtin_convertvector(blend(rows, weights[z % PHASES]) + 0.5F, whole_color);
    value = (value & (value > 0)) | (value > UINT8_MAX);
    return (vista_cell){
        .rgba = {(uint8_t)value[0], (uint8_t)value[1], (uint8_t)value[2], UINT8_MAX}};
}

bool vista_picture_fill_patch(const vista_picture *picture, vista_cell_grid_cache *cache,
                              const vista_picture_patch *patch)
{
    const vista_picture_part *part = top_part(picture, patch);
    const int size = part ? vista_picture_size_for(part, patch->width) : 0;
    window w;
    if (!part || !place_corners(part, size, patch, &w) ||
        !read_window(cache, &part->sizes[size], &w))
        return false;
    color weights[PHASES];
    fill_weights(weights);
    const double step = 1.0 / (patch->size - 1);
    for (int row = 0; row < patch->size; row++) {
        const vista_point first = within(&w, 0, row * step), last = within(&w, 1, row * step);
        for (int column = 0; column < patch->size; column++)
            patch->texels[row * patch->stride + column] =
                filter(&w, weights, between(first, last, column * step));
    }
    return true;
}
