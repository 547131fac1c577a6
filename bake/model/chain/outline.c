/* How much of a model's silhouette a level loses or adds. Distances cannot tell a wall from a few
 * bars across it. */
#include "bake/model/chain/shape.h"

/* Coverage is compared in blocks, as it is seen from afar. */
enum { BLOCK = 8, BLOCKS = 16, SIDE = BLOCK * BLOCKS };

typedef struct frame {
    vista_vec3 centre, right, up; /* a step along those is a sample */
} frame;

typedef struct silhouette {
    bool covered[SIDE][SIDE];
} silhouette;

static void cover(silhouette *s, const double x[3], const double y[3])
{
    int top = (int)ceil(VISTA_CLAMP(fmin(y[0], fmin(y[1], y[2])), 0, SIDE));
    int bottom = (int)ceil(VISTA_CLAMP(fmax(y[0], fmax(y[1], y[2])), 0, SIDE));
    for (int row = top; row < bottom; row++) {
        double left = SIDE, right = 0;
        for (int a = 2, b = 0; b < 3; a = b++)
            if ((y[a] <= row) != (y[b] <= row)) {
                double crossing = x[a] + (x[b] - x[a]) * (row - y[a]) / (y[b] - y[a]);
                left = fmin(left, crossing), right = fmax(right, crossing);
            }
        for (int column = (int)ceil(fmax(left, 0)); column < fmin(right, SIDE); column++)
            s->covered[row][column] = true;
    }
}

static void draw(silhouette *s, const frame *f, vista_triangles triangles)
{
    for (const uint32_t *t = triangles.indices; t < triangles.indices + triangles.count * 3;
         t += 3) {
        double x[3], y[3];
        for (int k = 0; k < 3; k++) {
            vista_vec3 p = vista_sub(vista_vec3_widen(triangles.positions + t[k] * 3), f->centre);
            x[k] = vista_dot(p, f->right) + SIDE / 2.0, y[k] = vista_dot(p, f->up) + SIDE / 2.0;
        }
        cover(s, x, y);
    }
}

static int coverage(const silhouette *s, int block)
{
    int count = 0;
    for (int i = 0; i < BLOCK * BLOCK; i++)
        count += s->covered[block / BLOCKS * BLOCK + i / BLOCK][block % BLOCKS * BLOCK + i % BLOCK];
    return count;
}

float vista_outline_change(const vista_shape *shape, vista_triangles level)
{
    static const vista_vec3 directions[] = {{4, 1, 1}, {-1, 1, 4}, {-3, 4, -2}};
    vista_box box = vista_surface_box(&shape->solid);
    vista_vec3 size = vista_sub(vista_vec3_load(box.max), vista_vec3_load(box.min));
    double zoom = SIDE / fmax(vista_length(size), 1e-30), changed = 0, whole = 1;
    for (size_t i = 0; i < VISTA_COUNT_OF(directions); i++) {
        vista_vec3 right = vista_normalize(vista_cross(directions[i], (vista_vec3){0, 1, 0}));
        vista_vec3 up = vista_normalize(vista_cross(right, directions[i]));
        frame f = {vista_add(vista_vec3_load(box.min), vista_times(size, 0.5)),
                   vista_times(right, zoom), vista_times(up, zoom)};
        silhouette before = {0}, after = {0};
        draw(&before, &f,
             (vista_triangles){shape->positions, shape->solid_indices, shape->solid_count});
        draw(&after, &f, level);
        for (int block = 0; block < BLOCKS * BLOCKS; block++) {
            int had = coverage(&before, block), has = coverage(&after, block);
            whole += had, changed += VISTA_MAX(had - has, has - had);
        }
    }
    return (float)(changed / whole);
}
