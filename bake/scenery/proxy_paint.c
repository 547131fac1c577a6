/* A level without its textures: each triangle gets its mean colour. A proxy is opaque, so what is
 * see-through is cut into pieces, and each shrinks to the share of it that is solid. */
#include "bake/scenery/proxy_shapes.h"

enum { PIECES = 256, SOLID_SAMPLES = 4, SEE_THROUGH_SAMPLES = 32 };
static const double smallest_piece = 4;    /* square metres */
static const double nearly_all = 15. / 16; /* of a piece: it counts as solid */

typedef struct painter {
    const vista_palette *palette;
    vista_geometry *out;
    double piece_area, widest_gap;
    uint32_t samples; /* taken so far, so that no two pieces have the same pattern */
} painter;

/* Sums over a triangle's samples, each weighted by the solid area that it stands for. */
typedef struct coat {
    vista_vec3 color, middle;
    double area;
} coat;

static double area_of(const vista_vertex c[3])
{
    return vista_length(vista_face_vector(c[0].position, c[1].position, c[2].position)) / 2;
}

static bool is_opaque(const vista_palette *palette, const vista_vertex *corner)
{
    return palette->entries.items[corner->material].material.record.alpha_mode ==
           VISTA_ALPHA_OPAQUE;
}

static vista_vec3 point_at(const vista_vertex c[3], const float weights[3])
{
    vista_vec3 point = {0};
    for (int k = 0; k < 3; k++)
        point = vista_add(point, vista_times(vista_vec3_widen(c[k].position), weights[k]));
    return point;
}

static coat join(coat a, coat b)
{
    return (coat){vista_add(a.color, b.color), vista_add(a.middle, b.middle), a.area + b.area};
}

/* An alpha test is made on the finest texels, since blurred ones would all pass or all fail. */
static coat sample(painter *p, const vista_vertex c[3], float uv_area)
{
    const bool is_solid = is_opaque(p->palette, c);
    const int count = is_solid ? SOLID_SAMPLES : SEE_THROUGH_SAMPLES;
    const double share = area_of(c) / count;
    coat sums = {0};
    for (int i = 0; i < count; i++) {
        /* The R2 sequence, folded into the triangle. */
        const uint32_t n = is_solid ? (uint32_t)i + 1 : ++p->samples;
        float u = (float)(n * 0xc13fa9a9U) / 0x1p32f, v = (float)(n * 0x91e10da6U) / 0x1p32f,
              color[4];
        if (u + v > 1)
            u = 1 - u, v = 1 - v;
        const float weights[3] = {1 - u - v, u, v};
        const vista_vertex here =
            vista_vertex_between((const vista_vertex *[]){c, c + 1, c + 2}, weights);
        const double area =
            share * vista_palette_look(p->palette, &here, is_solid ? uv_area / 8 : 0, color);
        sums = join(sums, (coat){vista_times(vista_vec3_widen(color), area),
                                 vista_times(point_at(c, weights), area), area});
    }
    return sums;
}

static vista_status add_piece(painter *p, const vista_vertex c[3], coat sums, vista_error *error)
{
    if (!(sums.area > 0))
        return VISTA_OK;
    const double area = area_of(c), scale = sqrt(sums.area / area);
    const bool shrinks = sums.area < nearly_all * area;
    const vista_vec3 middle = vista_times(sums.middle, 1 / sums.area);
    vista_vertex made[3];
    for (int k = 0; k < 3; k++) {
        const vista_vec3 corner = vista_vec3_widen(c[k].position);
        made[k] = vista_proxy_vertex(
            shrinks ? vista_add(middle, vista_times(vista_sub(corner, middle), scale)) : corner,
            vista_vec3_widen(c[k].normal), vista_times(sums.color, 1 / sums.area));
    }
    if (shrinks)
        p->widest_gap = fmax(p->widest_gap, (1 - scale) * sqrt(area) / 2);
    return vista_geometry_add_triangle(p->out, made, error);
}

/* Cuts the longest edge. */
static void halve(const vista_vertex c[3], vista_vertex halves[2][3])
{
    int from = 0;
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        const double length = vista_length(
            vista_sub(vista_vec3_widen(c[k].position), vista_vec3_widen(c[(k + 1) % 3].position)));
        if (length > longest)
            from = k, longest = length;
    }
    const int to = (from + 1) % 3;
    float weights[3] = {0};
    weights[from] = weights[to] = 0.5f;
    vista_vertex middle = vista_vertex_between((const vista_vertex *[]){c, c + 1, c + 2}, weights);
    vista_vec3_narrow(middle.position, point_at(c, weights));
    memcpy(middle.normal, c[from].normal, sizeof middle.normal);
    for (int i = 0; i < 2; i++) {
        memcpy(halves[i], c, sizeof halves[i]);
        halves[i][i ? from : to] = middle;
    }
}

/* `area` is halved and not measured again, since rounding can keep a sliver from shrinking. */
static vista_status paint(painter *p, const vista_vertex c[3], double area, float uv_area,
                          coat *sums, vista_error *error)
{
    if (is_opaque(p->palette, c) || area <= p->piece_area)
        return add_piece(p, c, *sums = sample(p, c, uv_area), error);
    const size_t first = p->out->vertices.count;
    vista_vertex halves[2][3];
    coat parts[2];
    halve(c, halves);
    for (int i = 0; i < 2; i++)
        VISTA_TRY(paint(p, halves[i], area / 2, uv_area / 2, &parts[i], error));
    *sums = join(parts[0], parts[1]);
    if (sums->area < nearly_all * area)
        return VISTA_OK;
    p->out->vertices.count = p->out->indices.count = first; /* it needed no cutting */
    return add_piece(p, c, *sums, error);
}

vista_status vista_proxy_paint(const vista_palette *palette, const vista_geometry *level,
                               vista_proxy_shape *shape, vista_error *error)
{
    painter p = {palette, &shape->geometry};
    for (size_t at = 0; at < level->indices.count; at += 3)
        if (!is_opaque(palette, vista_geometry_corner(level, at)))
            p.piece_area += vista_length(vista_geometry_face(level, at)) / 2 / PIECES;
    p.piece_area = fmax(p.piece_area, smallest_piece);
    for (size_t at = 0; at < level->indices.count; at += 3) {
        vista_vertex c[3];
        for (size_t k = 0; k < 3; k++)
            c[k] = *vista_geometry_corner(level, at + k);
        VISTA_TRY(
            paint(&p, c, area_of(c), vista_palette_uv_area(palette, level, at), &(coat){0}, error));
    }
    shape->error = (float)p.widest_gap;
    return VISTA_OK;
}
