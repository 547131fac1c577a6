/* A skin round a heap of parts. Collapsing edges deletes planks and bricks one by one, until a wall
 * built of them is gone; the skin closes the gaps between them, and so simplifies as one wall. */
#include "bake/model/chain/shape.h"

enum { CELLS = 32, SIDE = CELLS + 3, CELL_COUNT = SIDE * SIDE * SIDE }; /* with a margin */

static const int strides[3] = {1, SIDE, SIDE *SIDE};
/* How far a corner of the grid moves to the surface. All the way would make sheets touch. */
static const double pull = 0.8;

typedef struct cell {
    vista_vec3 sum; /* of the surface's samples in it */
    uint32_t samples;
    uint32_t vertex; /* 1 + that of the skin at its lowest corner, or 0 */
    bool outside;
} cell;

typedef struct grid {
    vista_vec3 origin;
    double step;
    cell *cells;
} grid;

static void mark_triangle(grid *g, vista_vec3 a, vista_vec3 b, vista_vec3 c)
{
    vista_vec3 ab = vista_sub(b, a), ac = vista_sub(c, a);
    int steps = 1 + (int)(2 * fmax(vista_length(ab), vista_length(ac)) / g->step);
    for (int u = 0; u <= steps; u++)
        for (int v = 0; u + v <= steps; v++) {
            vista_vec3 p = vista_add(a, vista_add(vista_times(ab, (double)u / steps),
                                                  vista_times(ac, (double)v / steps)));
            vista_vec3 at = vista_times(vista_sub(p, g->origin), 1 / g->step);
            cell *in = &g->cells[(int)at.x + SIDE * ((int)at.y + SIDE * (int)at.z)];
            in->sum = vista_add(in->sum, p);
            in->samples++;
        }
}

static void mark_surface(grid *g, const vista_shape *shape)
{
    const uint32_t *indices = shape->solid_indices, count = shape->solid_count * 3;
    const float *p = shape->positions;
    vista_box box = vista_surface_box(&shape->solid);
    g->step = (double)vista_surface_extent(&shape->solid) / CELLS;
    g->origin =
        vista_sub(vista_vec3_load(box.min), vista_times((vista_vec3){1, 1, 1}, 1.5 * g->step));
    for (const uint32_t *t = indices; t < indices + count; t += 3)
        mark_triangle(g, vista_vec3_widen(p + t[0] * 3), vista_vec3_widen(p + t[1] * 3),
                      vista_vec3_widen(p + t[2] * 3));
}

/* A step off one side of the grid wraps round to the other. Both cells are in the margin. */
static void flood_outside(grid *g, uint32_t *queue)
{
    g->cells[0].outside = true;
    for (uint32_t next = 0, end = 1; next < end; next++)
        for (int way = 0; way < 6; way++) {
            int to = (int)queue[next] + (way < 3 ? strides[way] : -strides[way - 3]);
            if (to >= 0 && to < CELL_COUNT && !g->cells[to].outside && !g->cells[to].samples) {
                g->cells[to].outside = true;
                queue[end++] = (uint32_t)to;
            }
        }
}

static uint32_t vertex_at(grid *g, int corner, vista_weld *skin)
{
    if (g->cells[corner].vertex)
        return g->cells[corner].vertex - 1;
    vista_vec3 sum = {0, 0, 0};
    double count = 0;
    for (int k = 0; k < 8; k++) {
        const cell *c = &g->cells[corner - (k & 1) - (k >> 1 & 1) * SIDE - (k >> 2) * SIDE * SIDE];
        sum = c->samples ? vista_add(sum, vista_times(c->sum, 1.0 / c->samples)) : sum;
        count += c->samples > 0;
    }
    int x = corner % SIDE, y = corner / SIDE % SIDE, z = corner / (SIDE * SIDE);
    vista_vec3 own = vista_add(g->origin, vista_times((vista_vec3){x, y, z}, g->step));
    vista_vec3_narrow(skin->positions + skin->count * 3,
                      vista_add(vista_times(own, 1 - pull), vista_times(sum, pull / count)));
    g->cells[corner].vertex = ++skin->count;
    return skin->count - 1;
}

/* With `skin` NULL it only counts them. */
static uint32_t list_triangles(grid *g, vista_weld *skin)
{
    uint32_t count = 0;
    for (int at = SIDE * SIDE; at < CELL_COUNT; at++)
        for (int axis = 0; axis < 3; axis++) {
            bool faces_up = g->cells[at].outside;
            if (faces_up == g->cells[at - strides[axis]].outside)
                continue;
            int u = strides[(axis + 2 - faces_up) % 3], v = strides[(axis + 1 + faces_up) % 3];
            const int corners[] = {at, at + u, at + u + v, at, at + u + v, at + v};
            for (int k = 0; skin && k < 6; k++)
                skin->indices[count * 3 + k] = vertex_at(g, corners[k], skin);
            count += 2;
        }
    return count;
}

bool vista_wrap(const vista_shape *shape, vista_weld *skin, uint32_t *triangles, vista_arena *arena)
{
    grid g;
    uint32_t *queue;
    *skin = (vista_weld){0};
    if (!VISTA_TAKE(arena, g.cells, CELL_COUNT) || !VISTA_TAKE(arena, queue, CELL_COUNT))
        return false;
    mark_surface(&g, shape);
    flood_outside(&g, queue);
    *triangles = list_triangles(&g, NULL);
    if (!VISTA_TAKE(arena, skin->indices, *triangles * 3) ||
        !VISTA_TAKE(arena, skin->positions, *triangles * 6))
        return false;
    list_triangles(&g, skin);
    return true;
}
