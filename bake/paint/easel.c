/* Tiles are painted on the plane. On a globe their meshes lie in frames of their own, and their
 * textures span the mesh's x and z there, as imagery does. */
#include "bake/paint/sheet.h"

enum { CELLS = VISTA_EASEL_CELLS };

static void lay_texels(vista_easel *e)
{
    const float *offset = e->mesh->offset, *scale = e->mesh->scale;
    const double middle = vista_rect_at(e->square, 0.5, 0.5).x;
    e->span = (vista_rect){
        {offset[0], offset[2]},
        {offset[0] + (double)scale[0] * UINT16_MAX, offset[2] + (double)scale[2] * UINT16_MAX}};
    for (int row = 0; row <= CELLS; row++)
        for (int column = 0; column <= CELLS; column++) {
            const vista_point at = e->grid->terrain->draped_at(
                &e->frame, vista_rect_at(e->span, (double)column / CELLS, (double)row / CELLS));
            e->places[row][column] = (vista_point){vista_x_beside(e->grid, at.x, middle), at.z};
        }
}

void vista_easel_set(vista_easel *e, const vista_bake_grid *grid, const vista_ground_tile *tile,
                     vista_rect square, const vista_mesh *mesh)
{
    e->grid = grid;
    e->mesh = mesh;
    e->span = e->square = square;
    e->is_wrapped = grid->terrain->draped_at != NULL;
    e->frame = vista_frame_at(grid, vista_vec3_load(tile->draft.origin));
    e->height = (tile->plan.min[1] + tile->plan.max[1]) / 2;
    if (e->is_wrapped)
        lay_texels(e);
}

vista_vec3 vista_easel_vertex(const vista_easel *e, size_t vertex)
{
    const uint16_t *p = e->mesh->positions + 4 * vertex;
    const vista_vec3 local =
        vista_add(vista_vec3_widen(e->mesh->offset),
                  vista_mul(vista_vec3_widen(e->mesh->scale), (vista_vec3){p[0], p[1], p[2]}));
    if (!e->is_wrapped)
        return local;
    const vista_vec3 at = e->grid->unwrap(vista_tangent_leave(&e->frame, local), e->square.min.x);
    return vista_sub(at, (vista_vec3){e->square.min.x, 0, e->square.min.z});
}

vista_vec3 vista_easel_enter(const vista_easel *e, vista_vec3 point)
{
    const vista_point at = {e->square.min.x + point.x, e->square.min.z + point.z};
    return e->is_wrapped ? vista_tangent_enter(&e->frame, e->grid->wrap(at, point.y)) : point;
}

vista_point vista_easel_in_span(const vista_easel *e, vista_point at)
{
    if (!e->is_wrapped)
        return at;
    const vista_vec3 local = vista_tangent_enter(&e->frame, e->grid->wrap(at, e->height));
    return (vista_point){local.x, local.z};
}

static vista_point between(vista_point a, vista_point b, double share)
{
    return vista_rect_at((vista_rect){a, b}, share, share);
}

vista_point vista_easel_texel(const void *easel, double u, double v)
{
    const vista_easel *e = easel;
    if (!e->is_wrapped)
        return vista_rect_at(e->square, u, v);
    const int column = VISTA_MIN((int)(u * CELLS), CELLS - 1),
              row = VISTA_MIN((int)(v * CELLS), CELLS - 1);
    const vista_point *north = &e->places[row][column], *south = &e->places[row + 1][column];
    const double across = u * CELLS - column;
    return between(between(north[0], north[1], across), between(south[0], south[1], across),
                   v * CELLS - row);
}
