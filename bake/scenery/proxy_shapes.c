#include "bake/scenery/proxy_shapes.h"

#include "bake/model/restore.h"

enum { MOST_TRIANGLES = 2000, BOX_TRIANGLES = 10 };

/* The colour of the triangle whose first index is `at`. */
static void color_of(const vista_palette *palette, const vista_geometry *geometry, size_t at,
                     float color[4])
{
    vista_vertex middle = {.material = vista_geometry_corner(geometry, at)->material};
    for (size_t k = 0; k < 3; k++)
        for (int i = 0; i < 4; i++) {
            middle.uvs[i / 2][i % 2] +=
                vista_geometry_corner(geometry, at + k)->uvs[i / 2][i % 2] / 3;
            middle.color[i] += vista_geometry_corner(geometry, at + k)->color[i] / 3;
        }
    vista_palette_color(palette, &middle, vista_palette_uv_area(palette, geometry, at), color);
}

static vista_vertex painted(const float position[3], const float normal[3], const float color[3])
{
    vista_vertex vertex = VISTA_PLAIN_VERTEX;
    memcpy(vertex.position, position, sizeof vertex.position);
    memcpy(vertex.normal, normal, sizeof vertex.normal);
    memcpy(vertex.color, color, 3 * sizeof *color);
    return vertex;
}

static vista_status paint_level(const vista_palette *palette, const vista_geometry *level,
                                vista_geometry *out, vista_error *error)
{
    for (size_t at = 0; at < level->indices.count; at += 3) {
        float color[4];
        vista_vertex corners[3];
        color_of(palette, level, at, color);
        for (size_t k = 0; k < 3; k++) {
            const vista_vertex *corner = vista_geometry_corner(level, at + k);
            corners[k] = painted(corner->position, corner->normal, color);
        }
        VISTA_TRY(vista_geometry_add_triangle(out, corners, error));
    }
    return VISTA_OK;
}

/* The mean colour of what faces one way. */
static void color_towards(const vista_baked_model *model, vista_vec3 way, float mean[3])
{
    const vista_geometry *coarsest = &model->levels.geometry[model->levels.count - 1];
    double sums[3] = {0}, total = 1e-30;
    for (size_t at = 0; at < coarsest->indices.count; at += 3) {
        float color[4];
        vista_vec3 face = vista_geometry_face(coarsest, at);
        double weight = fmax(vista_dot(face, way), 0) + vista_length(face) / 1000;
        color_of(model->palette, coarsest, at, color);
        total += weight;
        for (int i = 0; i < 3; i++)
            sums[i] += weight * color[i];
    }
    vista_vec3_narrow(mean, vista_times(vista_vec3_load(sums), 1 / total));
}

/* It has no underside. */
static vista_status paint_box(const vista_baked_model *model, vista_geometry *out,
                              vista_error *error)
{
    static const vista_vec3 sides[][2] = {{{1, 0, 0}, {0, 1, 0}},
                                          {{0, 0, -1}, {0, 1, 0}},
                                          {{-1, 0, 0}, {0, 1, 0}},
                                          {{0, 0, 1}, {0, 1, 0}},
                                          {{1, 0, 0}, {0, 0, -1}}};
    const vista_box *box = &model->facts.bounds;
    vista_vec3 middle = vista_vec3_widen(model->facts.center),
               half = vista_sub(vista_vec3_load(box->max), middle);
    for (size_t side = 0; side < VISTA_COUNT_OF(sides); side++) {
        vista_vec3 right = sides[side][0], up = sides[side][1], out_of = vista_cross(right, up);
        float color[3], normal[3], position[3];
        vista_vertex c[4];
        color_towards(model, out_of, color);
        vista_vec3_narrow(normal, out_of);
        for (int k = 0; k < 4; k++) {
            vista_vec3 way = vista_add(out_of, vista_add(vista_times(right, k % 2 ? 1 : -1),
                                                         vista_times(up, k < 2 ? -1 : 1)));
            vista_vec3_narrow(position, vista_add(middle, vista_mul(way, half)));
            c[k] = painted(position, normal, color);
        }
        VISTA_TRY(vista_geometry_add_triangle(out, (vista_vertex[]){c[0], c[1], c[3]}, error));
        VISTA_TRY(vista_geometry_add_triangle(out, (vista_vertex[]){c[0], c[3], c[2]}, error));
    }
    return VISTA_OK;
}

static vista_status finish_shape(vista_proxy_shape *shape, vista_error *error)
{
    shape->geometry.attributes = VISTA_HAS_COLORS;
    VISTA_TRY(vista_geometry_tidy(&shape->geometry, error));
    shape->bytes = vista_geometry_packed_size(&shape->geometry) -
                   vista_geometry_packed_size(&(vista_geometry){0});
    return VISTA_OK;
}

vista_status vista_proxy_shapes_make(vista_baked_model *model, vista_proxy_shapes *made,
                                     vista_error *error)
{
    const vista_levels *levels = &model->levels;
    VISTA_TRY(vista_model_restore(model, error));
    for (uint32_t i = 0; i < levels->count; i++) {
        if (vista_geometry_triangles(&levels->geometry[i]) > MOST_TRIANGLES)
            continue;
        vista_proxy_shape *shape = &made->shapes[made->count++];
        shape->error = levels->errors[i];
        VISTA_TRY(paint_level(model->palette, &levels->geometry[i], &shape->geometry, error));
        VISTA_TRY(finish_shape(shape, error));
    }
    if (vista_geometry_triangles(&levels->geometry[levels->count - 1]) <= BOX_TRIANGLES)
        return VISTA_OK;
    vista_proxy_shape *box = &made->shapes[made->count++];
    VISTA_TRY(paint_box(model, &box->geometry, error));
    VISTA_TRY(finish_shape(box, error));
    VISTA_TRY(vista_geometry_distance(levels->geometry, &box->geometry, &box->error, error));
    box->error = fmaxf(box->error, levels->errors[levels->count - 1]);
    return VISTA_OK;
}

void vista_proxy_shapes_free(vista_proxy_shapes *made)
{
    for (uint32_t i = 0; i < made->count; i++)
        vista_geometry_free(&made->shapes[i].geometry);
}
