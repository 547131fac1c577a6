#include "bake/model/impostor.h"

#include <stdlib.h>

#include "pixels/fill.h"
#include "store/world_file.h"

/* Each view is drawn four times as large as it is kept, with a margin for filtering. */
enum { VIEWS = 5, COLUMNS = 4, ROWS = 2, HALVINGS = 2, CELL = 128 << HALVINGS, MARGIN = CELL / 32 };
enum { CLAMP_TO_EDGE = 33071 };

static const struct axes {
    vista_vec3 right, up;
} view_axes[VIEWS] = {{{1, 0, 0}, {0, 1, 0}},
                      {{0, 0, -1}, {0, 1, 0}},
                      {{-1, 0, 0}, {0, 1, 0}},
                      {{0, 0, 1}, {0, 1, 0}},
                      {{1, 0, 0}, {0, 0, -1}}};

typedef struct view {
    const vista_geometry *model;
    const vista_palette *palette;
    vista_image *atlas;
    float *depths; /* of one cell; greater is nearer */
    int left, top; /* the cell in the atlas */
    vista_vec3 centre, right, up, out;
    double width, height;

    const vista_vertex *corners[3]; /* the triangle being drawn */
    float points[3][3], uv_area;
} view;

static void project(const view *v, const float position[3], float point[3])
{
    vista_vec3 p = vista_sub(vista_vec3_widen(position), v->centre);
    point[0] = (float)(CELL / 2.0 + vista_dot(p, v->right) / v->width * (CELL - 2 * MARGIN));
    point[1] = (float)(CELL / 2.0 - vista_dot(p, v->up) / v->height * (CELL - 2 * MARGIN));
    point[2] = (float)vista_dot(p, v->out);
}

static uint8_t *cell_pixel(const view *v, int x, int y)
{
    return v->atlas->pixels + ((size_t)(v->top + y) * v->atlas->width + v->left + x) * 4;
}

static void paint(void *user, int x, int y, const float weights[3])
{
    view *v = user;
    float depth = 0, color[4];
    for (int k = 0; k < 3; k++)
        depth += weights[k] * v->points[k][2];
    if (depth <= v->depths[y * CELL + x])
        return;
    vista_vertex here = {.material = v->corners[0]->material};
    for (int k = 0; k < 3; k++)
        for (int i = 0; i < 4; i++) {
            here.uvs[i / 2][i % 2] += weights[k] * v->corners[k]->uvs[i / 2][i % 2];
            here.color[i] += weights[k] * v->corners[k]->color[i];
        }
    vista_palette_color(v->palette, &here, v->uv_area, color);
    const vista_material_record *m = &v->palette->entries.items[here.material].material.record;
    if (m->alpha_mode != VISTA_ALPHA_OPAQUE &&
        color[3] < (m->alpha_mode == VISTA_ALPHA_MASK ? m->alpha_cutoff : 0.5f))
        return;
    v->depths[y * CELL + x] = depth;
    uint8_t *pixel = cell_pixel(v, x, y);
    for (int i = 0; i < 3; i++)
        pixel[i] = vista_srgb_encode(color[i]);
    pixel[3] = 255;
}

static void draw_model(view *v)
{
    for (int i = 0; i < CELL * CELL; i++)
        v->depths[i] = -INFINITY;
    for (size_t at = 0; at < v->model->indices.count; at += 3) {
        for (int k = 0; k < 3; k++) {
            v->corners[k] = vista_geometry_corner(v->model, at + k);
            project(v, v->corners[k]->position, v->points[k]);
        }
        const vista_palette_entry *entry = &v->palette->entries.items[v->corners[0]->material];
        vista_fill fill;
        if (!vista_fill_begin(&fill, (const float *[]){v->points[0], v->points[1], v->points[2]},
                              CELL, CELL) ||
            (!fill.front && !entry->material.record.double_sided))
            continue;
        v->uv_area = vista_palette_uv_area(v->palette, v->model, at) / fill.area;
        vista_fill_run(&fill, paint, v);
    }
}

/* Gives the cell's empty pixels its mean colour, so that filtering draws no dark fringe. Yields the
 * mean depth, or returns false if nothing was drawn. */
static bool fill_background(const view *v, double *depth)
{
    double sums[4] = {0}, count = 0;
    for (int i = 0; i < CELL * CELL; i++) {
        const uint8_t *pixel = cell_pixel(v, i % CELL, i / CELL);
        for (int c = 0; pixel[3] && c < 4; c++)
            sums[c] += c < 3 ? (float)pixel[c] : v->depths[i];
        count += pixel[3] > 0;
    }
    if (count == 0)
        return false;
    for (int i = 0; i < CELL * CELL; i++) {
        uint8_t *pixel = cell_pixel(v, i % CELL, i / CELL);
        for (int c = 0; !pixel[3] && c < 3; c++)
            pixel[c] = (uint8_t)(sums[c] / count);
    }
    *depth = sums[3] / count;
    return true;
}

/* The normals are those of a dome, so that the cards are lit as one rounded thing. */
static void add_card(const view *v, double depth, uint32_t material, vista_geometry *cards)
{
    static const uint32_t corners[] = {0, 1, 3, 0, 3, 2};
    for (int i = 0; i < 6; i++)
        cards->indices.items[cards->indices.count++] = (uint32_t)cards->vertices.count + corners[i];
    for (int i = 0; i < 4; i++) {
        double x = i % 2 - 0.5, y = (i >= 2) - 0.5;
        vista_vec3 across =
            vista_add(vista_times(v->right, x * v->width), vista_times(v->up, y * v->height));
        vista_vec3 normal = vista_add(vista_times(v->right, 2 * x), vista_times(v->up, y));
        normal = vista_add(vista_add(normal, vista_times(v->out, 0.7)), (vista_vec3){0, 0.6, 0});
        vista_vertex made = VISTA_PLAIN_VERTEX;
        made.material = material;
        vista_vec3_narrow(made.position,
                          vista_add(vista_add(v->centre, across), vista_times(v->out, depth)));
        vista_vec3_narrow(made.normal, vista_normalize(normal));
        made.uvs[0][0] = (float)(v->left + CELL / 2.0 + x * (CELL - 2 * MARGIN)) / (CELL * COLUMNS);
        made.uvs[0][1] = (float)(v->top + CELL / 2.0 - y * (CELL - 2 * MARGIN)) / (CELL * ROWS);
        cards->vertices.items[cards->vertices.count++] = made;
    }
}

static void draw_views(view *v, uint32_t material, vista_geometry *cards)
{
    vista_box box = vista_geometry_bounds(v->model);
    vista_vec3 size = vista_sub(vista_vec3_load(box.max), vista_vec3_load(box.min));
    v->centre = vista_add(vista_vec3_load(box.min), vista_times(size, 0.5));
    for (int i = 0; i < VIEWS; i++) {
        v->right = view_axes[i].right, v->up = view_axes[i].up;
        v->out = vista_cross(v->right, v->up);
        v->width = fabs(vista_dot(size, v->right)), v->height = fabs(vista_dot(size, v->up));
        v->left = i % COLUMNS * CELL, v->top = i / COLUMNS * CELL;
        if (!(v->width > 0 && v->height > 0))
            continue;
        draw_model(v);
        double depth;
        if (fill_background(v, &depth)) /* the upright cards cross in the middle */
            add_card(v, v->out.y > 0 ? depth : 0, material, cards);
    }
}

static bool encode_atlas(vista_image large, vista_bytes *file)
{
    vista_mips mips;
    uint8_t *bytes = NULL;
    bool done = vista_mips_build(&mips, large, true, 0.5f) &&
                vista_image_encode(&mips.sizes[HALVINGS], 0, &bytes, &file->size);
    file->data = bytes;
    vista_mips_free(&mips);
    return done;
}

vista_status vista_impostor_bake(const vista_geometry *model, const vista_palette *palette,
                                 uint32_t material, vista_impostor *impostor, vista_error *error)
{
    *impostor =
        (vista_impostor){.cards.attributes = VISTA_HAS_UV0, .material = vista_default_material()};
    vista_material_record *record = &impostor->material.record;
    impostor->material.name = "Impostor";
    record->alpha_mode = VISTA_ALPHA_MASK;
    record->metallic = 0;
    record->maps[VISTA_MAP_BASE_COLOR].wrap_u = CLAMP_TO_EDGE;
    record->maps[VISTA_MAP_BASE_COLOR].wrap_v = CLAMP_TO_EDGE;
    VISTA_TRY(vista_geometry_grow(&impostor->cards, 4 * VIEWS, 6 * VIEWS, error));

    vista_image atlas = {0};
    view v = {model, palette, &atlas, .depths = malloc(sizeof(float) * CELL * CELL)};
    bool room = v.depths && vista_image_create(&atlas, CELL * COLUMNS, CELL * ROWS);
    if (room)
        draw_views(&v, material, &impostor->cards);
    room = room && encode_atlas(atlas, &impostor->atlas);
    free(v.depths);
    free(atlas.pixels);
    return room ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

void vista_impostor_free(vista_impostor *impostor)
{
    vista_geometry_free(&impostor->cards);
    vista_bytes_free(&impostor->atlas);
}
