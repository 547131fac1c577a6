#include "bake/model/impostor.h"

#include <stdlib.h>

#include "bake/model/source/png.h"
#include "bake/model/view.h"
#include "store/world/world_file.h"

/* Each view is drawn four times as large as it is kept, with a margin for filtering. */
enum { COLUMNS = 4, ROWS = 2, HALVINGS = 2, CELL = 128 << HALVINGS, MARGIN = CELL / 32 };
enum { SIDE = CELL - 2 * MARGIN };

/* Empty pixels get the mean colour, so that filtering draws no dark fringe. */
static void fill_cell(const vista_model_view *v, vista_view_pixel mean, int cell,
                      vista_image *atlas)
{
    for (int y = -MARGIN; y < SIDE + MARGIN; y++) {
        const size_t row = (size_t)cell / COLUMNS * CELL + MARGIN + y;
        uint8_t *out = atlas->pixels + (row * atlas->width + (size_t)cell % COLUMNS * CELL) * 4;
        for (int x = -MARGIN; x < SIDE + MARGIN; x++, out += 4) {
            const bool is_drawn = x >= 0 && x < SIDE && y >= 0 && y < SIDE &&
                                  v->pixels[y * SIDE + x].depth > -INFINITY;
            for (int c = 0; c < 3; c++)
                out[c] = vista_srgb_encode((is_drawn ? v->pixels[y * SIDE + x] : mean).color[c]);
            out[3] = is_drawn ? 255 : 0;
        }
    }
}

/* The normals are those of a dome, so that the cards are lit as one rounded thing. */
static void add_card(const vista_model_view *v, double depth, int cell, uint32_t material,
                     vista_geometry *cards)
{
    static const uint32_t corners[] = {0, 1, 3, 0, 3, 2};
    const int column = cell % COLUMNS, row = cell / COLUMNS;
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
        made.uvs[0][0] = (float)(column + 0.5 + x * SIDE / CELL) / COLUMNS;
        made.uvs[0][1] = (float)(row + 0.5 - y * SIDE / CELL) / ROWS;
        cards->vertices.items[cards->vertices.count++] = made;
    }
}

static void draw_views(vista_model_view *v, vista_subject model, uint32_t material,
                       vista_image *atlas, vista_geometry *cards)
{
    const vista_box box = vista_geometry_bounds(model.geometry);
    for (int cell = 0; cell < VISTA_SIDE_VIEWS; cell++) {
        vista_view_pixel mean;
        if (!vista_view_frame(v, &box, vista_view_side(cell)))
            continue;
        vista_view_draw(v, model);
        if (vista_view_mean(v, &mean) == 0)
            continue;
        fill_cell(v, mean, cell, atlas);
        /* The upright cards cross in the middle. */
        add_card(v, v->out.y > 0 ? mean.depth : 0, cell, material, cards);
    }
}

/* Fewer shades make half the file, and nobody sees them on a tree so far away. */
bool vista_impostor_encode(vista_image atlas, uint8_t **file, size_t *size)
{
    for (size_t i = 0; i < (size_t)4 * atlas.width * atlas.height; i++) {
        const int step = i % 4 == 3 ? 51 : 5;
        atlas.pixels[i] = (uint8_t)((atlas.pixels[i] + step / 2) / step * step);
    }
    return vista_png_encode(&atlas, file, size);
}

static bool encode_atlas(vista_image large, vista_bytes *file)
{
    vista_mips mips;
    uint8_t *bytes = NULL;
    bool done = vista_mips_build(&mips, large, true, 0.5f) &&
                vista_impostor_encode(mips.sizes[HALVINGS], &bytes, &file->size);
    file->data = bytes;
    vista_mips_free(&mips);
    return done;
}

vista_status vista_impostor_bake(const vista_source_model *source, const vista_geometry *model,
                                 const vista_palette *palette, uint32_t material,
                                 vista_impostor *impostor, vista_error *error)
{
    *impostor =
        (vista_impostor){.cards.attributes = VISTA_HAS_UV0, .material = vista_default_material()};
    vista_material_record *record = &impostor->material.record;
    impostor->material.name = "Impostor";
    record->alpha_mode = VISTA_ALPHA_MASK;
    record->metallic = 0;
    record->maps[VISTA_MAP_BASE_COLOR].wrap_u = VISTA_CLAMP_TO_EDGE;
    record->maps[VISTA_MAP_BASE_COLOR].wrap_v = VISTA_CLAMP_TO_EDGE;
    if (!vista_palette_can_sample(palette, model)) {
        vista_source_warn(source, "it gets no impostor, since " VISTA_CANNOT_SAMPLE);
        return VISTA_OK;
    }
    VISTA_TRY(vista_geometry_grow(&impostor->cards, (size_t)4 * VISTA_SIDE_VIEWS,
                                  (size_t)6 * VISTA_SIDE_VIEWS, error));

    vista_image atlas = {0};
    vista_model_view v = {.side = SIDE, .pixels = malloc(sizeof *v.pixels * SIDE * SIDE)};
    bool room = v.pixels && vista_image_create(&atlas, CELL * COLUMNS, CELL * ROWS);
    if (room)
        draw_views(&v, (vista_subject){model, palette}, material, &atlas, &impostor->cards);
    room = room && encode_atlas(atlas, &impostor->atlas);
    free(v.pixels);
    free(atlas.pixels);
    return room ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

void vista_impostor_free(vista_impostor *impostor)
{
    vista_geometry_free(&impostor->cards);
    vista_bytes_free(&impostor->atlas);
}
