/* One triangle: clipping, the depth, fade and alpha tests, and its colour and normal. */
#include <string.h>

#include "pixels/fill.h"
#include "tools/render/shading.h"

enum { PLANES = 5, GUARD = VISTA_FILL_REACH / 16 };
static const float near_depth = 0.001f;

/* A corner of what is left after clipping, and its blend of the triangle's own corners. */
typedef struct corner {
    render_vertex vertex;
    float blend[3];
} corner;

typedef struct triangle {
    const render_job *job;
    uint32_t indices[3];
    const corner *corners[3];
    bool from_behind;
    float screen_area;
    /* These are fetched for the first sample that is not hidden. */
    bool fetched;
    float uvs[3][2], colors[3][4], normals[3][4];
    float uv_density; /* a sample's share of the texture, over the cube of its depth */
} triangle;

/* How far inside the near plane, or a side of a band far around the canvas, the point lies. */
static float inside_by(const render_camera *camera, const float view[3], int plane)
{
    if (plane == 0)
        return view[2] - near_depth;
    float reach = GUARD / (float)camera->zoom * (camera->ortho_depth > 0 ? 1 : view[2]);
    return reach + (plane % 2 ? view[plane > 2] : -view[plane > 2]);
}

void render_project(const render_canvas *canvas, render_vertex *vertex)
{
    const render_camera *camera = &canvas->camera;
    bool ortho = camera->ortho_depth > 0, behind = vertex->view[2] < near_depth;
    float depth = behind ? near_depth : vertex->view[2];
    vertex->nearness = ortho ? (float)camera->ortho_depth - depth : 1 / depth;
    float zoom = (float)camera->zoom * (ortho ? 1 : vertex->nearness);
    float x = vertex->view[0] * zoom, y = vertex->view[1] * zoom;
    float half_width = (float)canvas->width / 2, half_height = (float)canvas->height / 2;
    vertex->screen[0] = half_width + x;
    vertex->screen[1] = half_height - y;
    vertex->outside = behind ? 16
                             : (x < -half_width) | (x > half_width) << 1 | (y < -half_height) << 2 |
                                   (y > half_height) << 3;
    vertex->needs_clipping = behind || !(fabsf(x) + fabsf(y) < 4 * GUARD);
}

/* An 8 x 8 ordered dither, in [0, 1). */
static float dither_at(int x, int y)
{
    int rank = 0;
    for (int bit = 0; bit < 3; bit++)
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return ((float)rank + 0.5f) / 64;
}

static vista_vec3 turn_normal(const render_job *job, vista_vec3 own)
{
    return vista_normalize(vista_add(
        vista_add(vista_times(job->normal_axes[0], own.x), vista_times(job->normal_axes[1], own.y)),
        vista_times(job->normal_axes[2], own.z)));
}

static vista_vec3 normal_of(const triangle *t, int k)
{
    const render_job *job = t->job;
    const vista_mesh *mesh = job->mesh;
    vista_vec3 own, points[3];
    if (mesh->normals) {
        const int8_t *n = mesh->normals + t->indices[k] * 4;
        own = (vista_vec3){n[0], n[1], n[2]};
    } else {
        for (int i = 0; i < 3; i++) {
            const uint16_t *p = mesh->positions + t->indices[i] * 4;
            points[i] = vista_mul((vista_vec3){p[0], p[1], p[2]}, vista_vec3_widen(mesh->scale));
        }
        own = vista_cross(vista_sub(points[1], points[0]), vista_sub(points[2], points[0]));
    }
    return turn_normal(job, own);
}

static void fetch_corner(triangle *t, int k)
{
    const vista_mesh *mesh = t->job->mesh;
    const vista_material *material = t->job->painted && t->job->texture ? NULL : t->job->material;
    const float *uvs = material ? mesh->uvs[material->maps[VISTA_MAP_BASE_COLOR].uv_set] : NULL;
    size_t index = t->indices[k];
    for (int i = 0; i < 2; i++) {
        float draped =
            mesh->drape[i * 2] + mesh->drape[i * 2 + 1] * mesh->positions[index * 4 + i * 2];
        t->uvs[k][i] = uvs ? uvs[index * 2 + i] : draped;
    }
    for (int i = 0; i < 4; i++) {
        uint8_t own = mesh->colors ? mesh->colors[index * 4 + i] : 255;
        t->colors[k][i] = (i < 3 ? vista_srgb_decode(own) : (float)own / 255) *
                          (material ? material->base_color[i] : 1);
    }
    if (t->job->canvas->surfaces)
        vista_vec3_narrow(t->normals[k], vista_times(normal_of(t, k), t->from_behind ? -1 : 1));
    t->normals[k][3] = t->job->painted && mesh->normals ? (float)mesh->normals[index * 4 + 3] : 0;
}

static void fetch(triangle *t)
{
    float uvs[3][2] = {{0}}, nearness = 1;
    for (int k = 0; k < 3; k++)
        fetch_corner(t, k);
    for (int k = 0; k < 3; k++) {
        nearness *= t->job->canvas->camera.ortho_depth > 0 ? 1 : t->corners[k]->vertex.nearness;
        for (int i = 0; i < 6; i++)
            uvs[k][i % 2] += t->corners[k]->blend[i / 2] * t->uvs[i / 2][i % 2];
    }
    float twice_area = (uvs[1][0] - uvs[0][0]) * (uvs[2][1] - uvs[0][1]) -
                       (uvs[1][1] - uvs[0][1]) * (uvs[2][0] - uvs[0][0]);
    if (t->job->material && !t->job->painted) {
        const float *m = t->job->material->maps[VISTA_MAP_BASE_COLOR].transform;
        twice_area *= m[0] * m[4] - m[1] * m[3];
    }
    t->uv_density = fabsf(twice_area) / 2 / t->screen_area * nearness;
    t->fetched = true;
}

static void color_at(const triangle *t, const float blend[3], float depth, float color[4])
{
    const render_job *job = t->job;
    float uv[2], texel[4] = {1, 1, 1, 1};
    for (int i = 0; i < 2; i++)
        uv[i] = blend[0] * t->uvs[0][i] + blend[1] * t->uvs[1][i] + blend[2] * t->uvs[2][i];
    if (job->texture)
        vista_mips_sample(
            job->texture, vista_mips_choose(job->texture, t->uv_density * depth * depth * depth),
            job->material && !job->painted ? &job->material->maps[VISTA_MAP_BASE_COLOR] : NULL,
            uv[0], uv[1], texel);
    for (int i = 0; i < 4; i++)
        color[i] = texel[i] * (blend[0] * t->colors[0][i] + blend[1] * t->colors[1][i] +
                               blend[2] * t->colors[2][i]);
}

static render_stuff stuff_of(const render_job *job)
{
    const vista_material *m = job->material;
    if (job->painted)
        return RENDER_PAINTED_GROUND;
    if (!m || job->is_ground)
        return m || job->texture ? RENDER_DRAPED_GROUND : RENDER_BARE_GROUND;
    if (m->unlit)
        return RENDER_UNLIT;
    return (job->impostor ? m->double_sided : m->alpha_mode == VISTA_ALPHA_MASK) ? RENDER_LEAVES
                                                                                 : RENDER_SOLID;
}

/* The normal is of unit length or less, and its fourth is the depth in a road. */
static render_surface surface_of(const render_job *job, const float color[3], const float normal[4])
{
    render_surface surface = {
        .stuff = stuff_of(job),
        .depth = (int8_t)normal[3],
        .painted = job->painted ? (uint32_t)(job->painted - job->canvas->painted.items) : 0};
    for (int i = 0; i < 3; i++) {
        surface.color[i] = vista_srgb_encode(color[i]);
        surface.normal[i] = (int8_t)lrintf(normal[i] * 126);
    }
    return surface;
}

/* False where it is cut out. */
static bool paint_impostor(const triangle *t, const float blend[3], size_t at)
{
    const render_job *job = t->job;
    float spoke[3] = {0}, color[4], normal[4] = {0};
    vista_vec3 own;
    for (int i = 0; i < 9; i++)
        spoke[i % 3] += blend[i / 3] * job->impostor->spokes[t->indices[i / 3]][i % 3];
    /* A whole triangle is half of a square two radii wide. */
    render_shade_impostor(job->impostor, spoke, sqrtf(2 / t->screen_area), color, &own);
    if (color[3] < job->material->alpha_cutoff)
        return false;
    vista_vec3_narrow(normal, turn_normal(job, own));
    if (job->canvas->surfaces)
        job->canvas->surfaces[at] = surface_of(job, color, normal);
    return true;
}

/* False where it hides nothing. */
static inline bool paint_mesh(triangle *t, const float blend[3], int x, int y, float nearness)
{
    const render_job *job = t->job;
    render_canvas *canvas = job->canvas;
    const size_t at = (size_t)y * canvas->width + x;
    const vista_material *m = job->material;
    float color[4], normal[4];
    if (!t->fetched)
        fetch(t);
    color_at(t, blend, canvas->camera.ortho_depth > 0 ? 1 : 1 / nearness, color);
    if (m && m->shading == VISTA_SHADING_WATER && canvas->waters) {
        if (nearness > canvas->waters[at].nearness)
            canvas->waters[at] =
                (render_water){nearness,
                               {vista_srgb_encode(color[0]), vista_srgb_encode(color[1]),
                                vista_srgb_encode(color[2]), vista_unit_byte(color[3])}};
        return false;
    }
    /* Blending is dithered too, crosswise to the fades. */
    if (m && m->alpha_mode != VISTA_ALPHA_OPAQUE &&
        color[3] < (m->alpha_mode == VISTA_ALPHA_MASK ? m->alpha_cutoff : dither_at(y, x)))
        return false;
    if (!canvas->surfaces)
        return true;
    for (int i = 0; i < 4; i++)
        normal[i] =
            blend[0] * t->normals[0][i] + blend[1] * t->normals[1][i] + blend[2] * t->normals[2][i];
    canvas->surfaces[at] = surface_of(job, color, normal);
    return true;
}

static inline void paint(void *user, int x, int y, const float weights[3])
{
    triangle *t = user;
    const render_job *job = t->job;
    render_canvas *canvas = job->canvas;
    size_t at = (size_t)y * canvas->width + x;
    float nearness = 0, blend[3] = {0};
    for (int k = 0; k < 3; k++)
        nearness += weights[k] * t->corners[k]->vertex.nearness;
    if (nearness <= canvas->nearness[at])
        return;
    if (job->weight < 1 &&
        (job->weight >= 0 ? dither_at(x, y) >= job->weight : dither_at(x, y) < 1 + job->weight))
        return;
    if (canvas->surfaces || (job->material && job->material->alpha_mode != VISTA_ALPHA_OPAQUE)) {
        bool ortho = canvas->camera.ortho_depth > 0;
        float depth = ortho ? 1 : 1 / nearness;
        for (int k = 0; k < 3; k++) {
            float weight = weights[k] * (ortho ? 1 : t->corners[k]->vertex.nearness * depth);
            for (int i = 0; i < 3; i++)
                blend[i] += weight * t->corners[k]->blend[i];
        }
        if (!(job->impostor ? paint_impostor(t, blend, at) : paint_mesh(t, blend, x, y, nearness)))
            return;
    }
    canvas->nearness[at] = nearness;
}

static void fill(triangle *t, const corner *a, const corner *b, const corner *c)
{
    const render_job *job = t->job;
    vista_fill area;
    if (!vista_fill_begin(&area,
                          (const float *[]){a->vertex.screen, b->vertex.screen, c->vertex.screen},
                          job->canvas->width, job->canvas->height))
        return;
    t->from_behind = area.front == job->mirrored;
    /* Both sides cast shadows. */
    if (t->from_behind && job->canvas->surfaces && !(job->material && job->material->double_sided))
        return;
    t->corners[0] = a, t->corners[1] = b, t->corners[2] = c;
    t->screen_area = area.area;
    t->fetched = false;
    vista_fill_run(&area, paint, t);
}

/* Always from the inner end, so that two triangles cut the edge they share at the same point. */
static corner cut_edge(const corner *inner, const corner *outer, float inside, float outside)
{
    corner cut = *inner;
    double share = inside / ((double)inside - outside);
    for (int i = 0; i < 3; i++) {
        cut.vertex.view[i] +=
            (float)(share * ((double)outer->vertex.view[i] - inner->vertex.view[i]));
        cut.blend[i] += (float)(share * (outer->blend[i] - inner->blend[i]));
    }
    return cut;
}

static void clip_and_fill(triangle *t, const corner three[3])
{
    const render_canvas *canvas = t->job->canvas;
    corner polygon[3 << PLANES], kept[3 << PLANES];
    int count = 3;
    memcpy(polygon, three, 3 * sizeof *three);
    for (int plane = 0; plane < PLANES; plane++) {
        int made = 0;
        for (int i = 0; i < count; i++) {
            const corner *from = &polygon[i], *to = &polygon[(i + 1) % count];
            float a = inside_by(&canvas->camera, from->vertex.view, plane);
            float b = inside_by(&canvas->camera, to->vertex.view, plane);
            if (a >= 0)
                kept[made++] = *from;
            if ((a >= 0) != (b >= 0))
                kept[made++] = a >= 0 ? cut_edge(from, to, a, b) : cut_edge(to, from, b, a);
        }
        count = made;
        memcpy(polygon, kept, (size_t)count * sizeof *kept);
    }
    for (int i = 0; i < count; i++) {
        render_project(canvas, &polygon[i].vertex);
        if (!(fabsf(polygon[i].vertex.screen[0]) + fabsf(polygon[i].vertex.screen[1]) <
              VISTA_FILL_REACH))
            return;
    }
    for (int i = 2; i < count; i++)
        fill(t, &polygon[0], &polygon[i - 1], &polygon[i]);
}

void render_part(const render_job *job, const vista_part *part)
{
    const vista_mesh *mesh = job->mesh;
    triangle t = {.job = job};
    corner three[3] = {{.blend = {1, 0, 0}}, {.blend = {0, 1, 0}}, {.blend = {0, 0, 1}}};
    for (uint32_t at = part->first_index; at < part->first_index + part->index_count; at += 3) {
        uint32_t outside = UINT32_MAX;
        bool needs_clipping = false;
        for (int k = 0; k < 3; k++) {
            t.indices[k] = render_index(mesh, at + k);
            three[k].vertex = job->vertices[t.indices[k]];
            outside &= three[k].vertex.outside;
            needs_clipping |= three[k].vertex.needs_clipping;
        }
        if (!outside && needs_clipping)
            clip_and_fill(&t, three);
        else if (!outside)
            fill(&t, &three[0], &three[1], &three[2]);
    }
}
