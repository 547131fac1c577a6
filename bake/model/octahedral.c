#include "bake/model/octahedral.h"

#include <stdlib.h>

#include "bake/model/impostor.h"
#include "bake/model/view.h"
#include "store/world/world_file.h"

#include "pixels/shaders.h"

/* Each view is drawn twice as large as it is kept. */
enum { VIEWS = 6, CELL = 128, SIDE = VIEWS * CELL, NORMAL_QUALITY = 85 };

typedef struct studio {
    vista_view_pixel pixels[CELL * CELL];
    float normals[CELL * CELL][3];
    uint8_t atlases[2][SIDE * SIDE * 4]; /* colours, and normals */
} studio;

/* Empty pixels get the mean colour, so that filtering draws no dark fringe. */
static void fill_cell(const vista_model_view *v, size_t column, size_t row, studio *s)
{
    vista_view_pixel mean;
    vista_view_mean(v, &mean);
    for (size_t i = 0; i < (size_t)CELL * CELL; i++) {
        const size_t at = 4 * ((row * CELL + i / CELL) * SIDE + column * CELL + i % CELL);
        const bool is_drawn = v->pixels[i].depth > -INFINITY;
        const vista_vec3 normal =
            is_drawn ? vista_normalize(vista_vec3_widen(v->normals[i])) : v->out;
        const vista_vec3 axes[] = {v->right, v->up, v->out};
        for (int k = 0; k < 3; k++) {
            s->atlases[0][at + k] = vista_srgb_encode((is_drawn ? v->pixels[i] : mean).color[k]);
            s->atlases[1][at + k] =
                vista_unit_byte(0.5F + 0.5F * (float)vista_dot(normal, axes[k]));
        }
        s->atlases[0][at + 3] = is_drawn ? UINT8_MAX : 0;
        s->atlases[1][at + 3] = UINT8_MAX;
    }
}

/* The coarsest that is within a pixel of the pictures. */
static const vista_geometry *level_to_draw(const vista_baked_model *model)
{
    uint32_t level = model->levels.count - 1;
    while (level && model->levels.errors[level] > 2 * model->facts.radius / CELL)
        level--;
    return &model->levels.geometry[level];
}

static void draw_views(const vista_baked_model *model, studio *s)
{
    const double width = 2 * model->facts.radius;
    for (size_t row = 0; row < VIEWS; row++)
        for (size_t column = 0; column < VIEWS; column++) {
            const vista_impostor_view axes =
                vista_impostor_view_at(vec2((float)column, (float)row), VIEWS);
            const vista_model_view view = {vista_vec3_widen(model->facts.center),
                                           vista_from_shader(axes.right),
                                           vista_from_shader(axes.up),
                                           vista_from_shader(axes.toward),
                                           width,
                                           width,
                                           CELL,
                                           s->pixels,
                                           s->normals};
            vista_view_draw(&view, (vista_subject){level_to_draw(model), model->palette});
            fill_cell(&view, column, row, s);
        }
}

static bool encode_atlas(uint8_t *pixels, bool is_color, vista_bytes *file)
{
    vista_mips mips;
    uint8_t *bytes = NULL;
    const bool done =
        vista_mips_build(&mips, (vista_image){SIDE, SIDE, pixels}, is_color, is_color ? 0.5F : 0) &&
        (is_color ? vista_impostor_encode(mips.sizes[1], &bytes, &file->size)
                  : vista_image_encode(&mips.sizes[1], NORMAL_QUALITY, &bytes, &file->size));
    file->data = bytes;
    vista_mips_free(&mips);
    return done;
}

static bool has_foliage(const vista_baked_model *model)
{
    VISTA_EACH (const vista_vertex, vertex, model->levels.geometry->vertices)
        if (vista_palette_is_foliage(model->palette, vertex->material))
            return true;
    return false;
}

/* The maps' transform is there so that the scene can tell which size of them it needs. */
static vista_source_material material_for(const vista_baked_model *model)
{
    vista_source_material material = vista_default_material();
    material.name = "Octahedral impostor";
    material.record.alpha_mode = VISTA_ALPHA_MASK;
    material.record.metallic = 0;
    material.shading = (vista_shading_record){VISTA_SHADING_OCTAHEDRAL, VIEWS};
    material.record.double_sided = has_foliage(model);
    for (int kind = VISTA_MAP_BASE_COLOR; kind <= VISTA_MAP_NORMAL; kind += VISTA_MAP_NORMAL) {
        vista_map *map = &material.record.maps[kind];
        map->wrap_u = map->wrap_v = VISTA_CLAMP_TO_EDGE;
        map->transform[0] = map->transform[4] = 1 / (2 * model->facts.radius * VIEWS);
    }
    return material;
}

static vista_status make_square(vista_baked_model *model, vista_error *error)
{
    static const uint32_t corners[] = {0, 1, 3, 0, 3, 2};
    vista_geometry *square = &model->octahedral;
    const float *c = model->facts.center, r = model->facts.radius;
    VISTA_TRY(vista_geometry_grow(square, 4, 6, error));
    square->attributes = VISTA_HAS_UV0;
    for (int i = 0; i < 4; i++) {
        const float u = i & 1 ? r : -r, v = i & 2 ? r : -r;
        square->vertices.items[square->vertices.count++] =
            (vista_vertex){{c[0] + u, c[1] + v, c[2]},
                           {0, 0, 1},
                           .uvs = {{u, v}},
                           .material = (uint32_t)model->palette->entries.count};
    }
    for (int i = 0; i < 6; i++)
        square->indices.items[square->indices.count++] = corners[i];
    return VISTA_OK;
}

vista_status vista_octahedral_bake(vista_baked_model *model, vista_error *error)
{
    vista_bytes images[VISTA_MAP_COUNT] = {0};
    VISTA_TRY(make_square(model, error));
    studio *s = malloc(sizeof *s);
    if (s)
        draw_views(model, s);
    const bool room = s && encode_atlas(s->atlases[0], true, &images[VISTA_MAP_BASE_COLOR]) &&
                      encode_atlas(s->atlases[1], false, &images[VISTA_MAP_NORMAL]);
    const vista_status status =
        room ? vista_palette_append(model->palette, material_for(model), images, error)
             : VISTA_FAIL_MEMORY(error);
    vista_bytes_free(&images[VISTA_MAP_BASE_COLOR]);
    vista_bytes_free(&images[VISTA_MAP_NORMAL]);
    free(s);
    return status;
}
