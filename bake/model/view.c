#include "bake/model/view.h"

#include "pixels/fill.h"
#include "src/base/hash.h"

vista_vec3 vista_view_side(int index)
{
    static const vista_vec3 sides[VISTA_SIDE_VIEWS] = {
        {0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 1, 0}};
    return sides[index];
}

static double span(vista_vec3 size, vista_vec3 way)
{
    return size.x * fabs(way.x) + size.y * fabs(way.y) + size.z * fabs(way.z);
}

bool vista_view_frame(vista_model_view *view, const vista_box *box, vista_vec3 out)
{
    const vista_vec3 size = vista_sub(vista_vec3_load(box->max), vista_vec3_load(box->min));
    view->centre = vista_add(vista_vec3_load(box->min), vista_times(size, 0.5));
    view->out = vista_normalize(out);
    view->right = out.x == 0 && out.z == 0 ? (vista_vec3){1, 0, 0}
                                           : vista_normalize((vista_vec3){out.z, 0, -out.x});
    view->up = vista_cross(view->out, view->right);
    view->width = span(size, view->right);
    view->height = span(size, view->up);
    return view->width > 0 && view->height > 0;
}

typedef struct drawing {
    const vista_model_view *view;
    const vista_palette *palette;
    size_t at; /* the triangle being drawn */
    const vista_vertex *corners[3];
    float points[3][3], uv_area;
    bool is_front;
} drawing;

static void project(const vista_model_view *v, const float position[3], float point[3])
{
    const vista_vec3 p = vista_sub(vista_vec3_widen(position), v->centre);
    const double x = vista_dot(p, v->right) / v->width, y = vista_dot(p, v->up) / v->height;
    point[0] = (float)(v->side * (0.5 + VISTA_CLAMP(x, -1000, 1000)));
    point[1] = (float)(v->side * (0.5 - VISTA_CLAMP(y, -1000, 1000)));
    point[2] = (float)vista_dot(p, v->out);
}

static void paint(void *user, int x, int y, const float weights[3])
{
    const drawing *d = user;
    const int index = y * d->view->side + x;
    vista_view_pixel *pixel = &d->view->pixels[index];
    float depth = 0, color[4];
    for (int k = 0; k < 3; k++)
        depth += weights[k] * d->points[k][2];
    if (depth <= pixel->depth)
        return;
    const vista_vertex here = vista_vertex_between(d->corners, weights);
    if (d->palette) {
        const float opacity = vista_palette_look(d->palette, &here, d->uv_area, color);
        if (opacity < 1 &&
            opacity * 0x1p16f <= (float)(vista_hash_mix(d->at << 32, (uint64_t)index) >> 48))
            return;
    }
    memcpy(pixel->color, d->palette ? color : here.color, sizeof pixel->color);
    pixel->depth = depth;
    for (int k = 0; d->view->normals && k < 3; k++)
        d->view->normals[index][k] =
            (d->is_front ? 1.0f : -1.0f) *
            (weights[0] * d->corners[0]->normal[k] + weights[1] * d->corners[1]->normal[k] +
             weights[2] * d->corners[2]->normal[k]);
}

void vista_view_draw(const vista_model_view *view, vista_subject subject)
{
    const vista_palette *palette = subject.palette;
    const size_t count =
        subject.triangles ? subject.count : vista_geometry_triangles(subject.geometry);
    for (int i = 0; i < view->side * view->side; i++)
        view->pixels[i] = (vista_view_pixel){.depth = -INFINITY};
    for (size_t i = 0; i < count; i++) {
        drawing d = {view, palette, 3 * (subject.triangles ? subject.triangles[i] : i)};
        for (int k = 0; k < 3; k++) {
            d.corners[k] = vista_geometry_corner(subject.geometry, d.at + k);
            project(view, d.corners[k]->position, d.points[k]);
        }
        vista_fill fill;
        if (!vista_fill_begin(&fill, (const float *[]){d.points[0], d.points[1], d.points[2]},
                              view->side, view->side))
            continue;
        if (palette) {
            if (!fill.front && !subject.shows_backs &&
                !palette->entries.items[d.corners[0]->material].material.record.double_sided)
                continue;
            d.uv_area = vista_palette_uv_area(palette, subject.geometry, d.at) / fill.area;
            if (view->blur > 0)
                d.uv_area *= (float)(pow(view->blur * view->side, 2) / view->width / view->height);
        }
        d.is_front = fill.front;
        vista_fill_run(&fill, paint, &d);
    }
}

double vista_view_mean(const vista_model_view *view, vista_view_pixel *mean)
{
    const int all = view->side * view->side;
    double sums[4] = {0}, count = 0;
    for (const vista_view_pixel *pixel = view->pixels; pixel < view->pixels + all; pixel++) {
        if (pixel->depth == -INFINITY)
            continue;
        for (int c = 0; c < 3; c++)
            sums[c] += pixel->color[c];
        sums[3] += pixel->depth;
        count++;
    }
    vista_vec3_narrow(mean->color, vista_times(vista_vec3_load(sums), 1 / fmax(count, 1)));
    mean->depth = (float)(sums[3] / fmax(count, 1));
    return count / all * view->width * view->height;
}
