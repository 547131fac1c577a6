#include "bake/scenery/proxy_shapes.h"

#include <stdlib.h>

#include "bake/model/restore.h"

/* A level with more than the usual triangles is taken only where no coarser one is close. */
enum { USUAL_TRIANGLES = 2000, MOST_TRIANGLES = 40000, BOX_TRIANGLES = 10 };
enum { SIDE = 96 }; /* of the pictures in which a shape is compared with its model */
/* The factor by which a level may hide more or less than the model does. */
static const double most_change = 1.3;

vista_vec3 vista_proxy_view(int index)
{
    static const vista_vec3 views[VISTA_PROXY_VIEWS] = {
        {9, 1, 3}, {-5, 3, 8}, {-8, 5, -3}, {4, 9, -6}};
    return vista_normalize(views[index]);
}

vista_vertex vista_proxy_vertex(vista_vec3 position, vista_vec3 normal, vista_vec3 color)
{
    vista_vertex vertex = VISTA_PLAIN_VERTEX;
    vista_vec3_narrow(vertex.position, position);
    vista_vec3_narrow(vertex.normal, normal);
    vista_vec3_narrow(vertex.color, color);
    return vertex;
}

typedef struct look {
    double area;
    vista_vec3 color;
} look;

typedef struct maker {
    const vista_baked_model *model;
    vista_proxy_shapes *made;
    vista_model_view view;
    look wanted;
} maker;

static look look_of(maker *m, vista_subject subject)
{
    const vista_box box = vista_geometry_bounds(subject.geometry);
    look sum = {0};
    for (int i = 0; i < VISTA_PROXY_VIEWS; i++) {
        vista_view_pixel mean;
        if (!vista_view_frame(&m->view, &box, vista_proxy_view(i)))
            continue;
        vista_view_draw(&m->view, subject);
        const double area = vista_view_mean(&m->view, &mean);
        sum.area += area;
        sum.color = vista_add(sum.color, vista_times(vista_vec3_widen(mean.color), area));
    }
    return (look){sum.area, vista_times(sum.color, 1 / fmax(sum.area, 1e-30))};
}

/* Simplifying uncovers parts and stretches textures, which shifts the mean colour. */
static void tint(vista_geometry *shape, vista_vec3 has, vista_vec3 wanted)
{
    double from[3], to[3];
    vista_vec3_store(from, has);
    vista_vec3_store(to, wanted);
    VISTA_EACH (vista_vertex, vertex, shape->vertices)
        for (int c = 0; c < 3; c++)
            if (to[c] < from[c])
                vertex->color[c] *= (float)(to[c] / from[c]);
            else if (from[c] < 1)
                vertex->color[c] +=
                    (1 - vertex->color[c]) * (float)((to[c] - from[c]) / (1 - from[c]));
}

static vista_status keep(maker *m, vista_proxy_shape *shape, look has, vista_error *error)
{
    tint(&shape->geometry, has.color, m->wanted.color);
    shape->geometry.attributes = VISTA_HAS_COLORS;
    VISTA_TRY(vista_geometry_tidy(&shape->geometry, error));
    shape->bytes = vista_geometry_packed_size(&shape->geometry) -
                   vista_geometry_packed_size(&(vista_geometry){0});
    m->made->count++;
    return VISTA_OK;
}

/* A level is left out if it covers much more or less than the model, as when simplifying has closed
 * gaps or lost thin bars. */
static vista_status add_level(maker *m, uint32_t level, vista_error *error)
{
    const vista_levels *levels = &m->model->levels;
    vista_proxy_shape *shape = &m->made->shapes[m->made->count];
    VISTA_TRY(vista_proxy_paint(m->model->palette, &levels->geometry[level], shape, error));
    shape->error += levels->errors[level];
    const look has = look_of(m, (vista_subject){&shape->geometry});
    if (shape->geometry.indices.count && (level == 0 || (has.area <= m->wanted.area * most_change &&
                                                         m->wanted.area <= has.area * most_change)))
        return keep(m, shape, has, error);
    vista_geometry_free(&shape->geometry);
    return VISTA_OK;
}

static vista_status add_blocks(maker *m, size_t most, vista_error *error)
{
    const vista_geometry *full = m->model->levels.geometry;
    vista_proxy_shape *shape = &m->made->shapes[m->made->count];
    VISTA_TRY(vista_proxy_blocks(m->model->palette, full, most, &shape->geometry, error));
    if (!shape->geometry.indices.count)
        return VISTA_OK;
    VISTA_TRY(vista_geometry_distance(full, &shape->geometry, &shape->error, error));
    return keep(m, shape, look_of(m, (vista_subject){&shape->geometry}), error);
}

static int compare_shapes(const void *left, const void *right)
{
    const vista_proxy_shape *a = left, *b = right;
    return a->bytes != b->bytes ? (a->bytes < b->bytes) - (a->bytes > b->bytes)
                                : (a->error > b->error) - (a->error < b->error);
}

static vista_status add_shapes(maker *m, vista_error *error)
{
    const vista_levels *levels = &m->model->levels;
    vista_proxy_shapes *made = m->made;
    m->wanted = look_of(m, (vista_subject){levels->geometry, m->model->palette, true});
    for (uint32_t i = levels->count; i-- > 0;) {
        const bool is_close =
            made->count && made->shapes[made->count - 1].error <= VISTA_FINEST_PROXY_ERROR;
        if (vista_geometry_triangles(&levels->geometry[i]) <=
            (is_close ? USUAL_TRIANGLES : MOST_TRIANGLES))
            VISTA_TRY(add_level(m, i, error));
    }
    const size_t fewest =
        vista_geometry_triangles(made->count ? &made->shapes->geometry : levels->geometry);
    for (size_t i = 0, boxes = 1; i < VISTA_BLOCK_SHAPES; i++, boxes *= 4)
        if (boxes * BOX_TRIANGLES * (i ? 4 : 1) < fewest)
            VISTA_TRY(add_blocks(m, boxes, error));
    qsort(made->shapes, made->count, sizeof *made->shapes, compare_shapes);
    return VISTA_OK;
}

vista_status vista_proxy_shapes_make(vista_baked_model *model, vista_proxy_shapes *made,
                                     vista_error *error)
{
    made->is_made = true;
    VISTA_TRY(vista_model_restore(model, error));
    maker m = {model, made, {.side = SIDE, .pixels = malloc(sizeof *m.view.pixels * SIDE * SIDE)}};
    const vista_status status = m.view.pixels ? add_shapes(&m, error) : VISTA_FAIL_MEMORY(error);
    free(m.view.pixels);
    return status;
}

void vista_proxy_shapes_free(vista_proxy_shapes *made)
{
    for (size_t i = 0; i < VISTA_COUNT_OF(made->shapes); i++)
        vista_geometry_free(&made->shapes[i].geometry);
}
