/* A cell's model faces +X, reads towards -Z, and has a panel that is one unit high. */
#include "bake/flightgear/signs.h"

#include <stb_easy_font.h>

#include "bake/flightgear/built_in.h"
#include "bake/flightgear/objects.h"
#include "bake/flightgear/sign_text.h"
#include "src/base/index.h"

#define PIXEL 0.1 /* of the font, whose capitals are 7 high */
#define PLINTH 0.26
#define DEPTH 0.13
#define OVERLAP 0.004 /* of neighbours, whose places are rounded */
#define RELIEF 0.015  /* of the ink, so that it does not flicker */

enum { ARROW_PIXELS = 9, CASE_COLOR = 0x28282a, MOST_STROKES = 32 };

typedef struct signing {
    const vista_stage *stage;
    vista_index models; /* by style and glyph */
    vista_ground_probe probe;
    vista_placed_list placed;
} signing;

static double width_of(uint8_t glyph)
{
    char text[] = {(char)glyph, '\0'};
    return PIXEL * (glyph < VISTA_SIGN_ARROWS ? ARROW_PIXELS : stb_easy_font_width(text) + 1);
}

/* In pixels from the panel's middle, to the right and up. */
static vista_vec3 ink_at(double right, double up)
{
    return (vista_vec3){DEPTH + RELIEF, PLINTH + 0.5 + up * PIXEL, -right * PIXEL};
}

static vista_status draw_arrow(vista_geometry *geometry, uint8_t glyph, uint32_t ink,
                               vista_error *error)
{
    static const double outline[7][2] = {{-3.5, -0.6}, {0.5, -0.6}, {0.5, 0.6}, {-3.5, 0.6},
                                         {0.5, -2.6},  {3.5, 0},    {0.5, 2.6}};
    const double c = cos(glyph * VISTA_PI / 4), s = sin(glyph * VISTA_PI / 4);
    vista_vec3 corners[7];
    for (int i = 0; i < 7; i++)
        corners[i] =
            ink_at(outline[i][0] * c - outline[i][1] * s, outline[i][0] * s + outline[i][1] * c);
    VISTA_TRY(vista_built_in_face(geometry, corners, 4, ink, error));
    return vista_built_in_face(geometry, corners + 4, 3, ink, error);
}

static vista_status draw_character(vista_geometry *geometry, uint8_t glyph, uint32_t ink,
                                   vista_error *error)
{
    char text[] = {(char)glyph, '\0'};
    float strokes[MOST_STROKES][4][4]; /* x, y downwards, z and a colour, clockwise */
    const float left = (float)(1 - stb_easy_font_width(text)) / 2;
    const int count = stb_easy_font_print(left, -3.5F, text, NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++) {
        vista_vec3 corners[4];
        for (int k = 0; k < 4; k++)
            corners[3 - k] = ink_at(strokes[i][k][0], -strokes[i][k][1]);
        VISTA_TRY(vista_built_in_face(geometry, corners, 4, ink, error));
    }
    return VISTA_OK;
}

/* The front half of the case. The cells of the sign's back make the other. */
static vista_status draw_case(vista_geometry *geometry, double width, uint32_t paper,
                              vista_error *error)
{
    const double d = DEPTH, h = PLINTH + 1, l = width / 2 + OVERLAP, r = -l;
    const vista_vec3 faces[][4] = {{{d, PLINTH, l}, {d, PLINTH, r}, {d, h, r}, {d, h, l}},
                                   {{d, 0, l}, {d, 0, r}, {d, PLINTH, r}, {d, PLINTH, l}},
                                   {{d, h, l}, {d, h, r}, {0, h, r}, {0, h, l}},
                                   {{0, 0, l}, {d, 0, l}, {d, h, l}, {0, h, l}},
                                   {{d, 0, r}, {0, 0, r}, {0, h, r}, {d, h, r}},
                                   {{0, 0, r}, {0, 0, l}, {0, h, l}, {0, h, r}}};
    for (size_t i = 0; i < VISTA_COUNT_OF(faces); i++)
        VISTA_TRY(vista_built_in_face(geometry, faces[i], 4, i ? CASE_COLOR : paper, error));
    return VISTA_OK;
}

static vista_status draw_cell(const void *subject, vista_geometry *geometry, vista_error *error)
{
    const vista_sign_cell cell = *(const vista_sign_cell *)subject;
    enum { BLACK = 0x101010, WHITE = 0xf4f4f4, YELLOW = 0xf6c414, RED = 0xc8201c };
    const uint32_t paper = cell.style == 'Y' ? YELLOW : cell.style == 'R' ? RED : BLACK;
    const uint32_t ink = cell.style == 'Y' ? BLACK : cell.style == 'L' ? YELLOW : WHITE;
    VISTA_TRY(draw_case(geometry, width_of(cell.glyph), paper, error));
    return (cell.glyph < VISTA_SIGN_ARROWS ? draw_arrow : draw_character)(geometry, cell.glyph, ink,
                                                                          error);
}

static vista_status find_model(signing *s, vista_sign_cell cell, uint32_t *model,
                               vista_error *error)
{
    const uint64_t key = vista_hash_mix((uint64_t)cell.style, cell.glyph);
    if ((*model = vista_index_find(&s->models, key)) != VISTA_NONE)
        return VISTA_OK;
    char name[16];
    snprintf(name, sizeof name, "sign.%c.%d", cell.style, cell.glyph);
    const vista_model_options options = {
        .name = name, .tags = "sign", .levels = 1, .collider = VISTA_COLLIDER_BOX + 1};
    VISTA_TRY(
        vista_built_in_add(s->stage, (vista_built_in){options, draw_cell, &cell}, model, error));
    return vista_index_put(NULL, &s->models, key, *model) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status add_sign(signing *s, const vista_stg_line *line, const vista_sign_text *sign,
                             vista_error *error)
{
    double pen[2] = {0}, ground; /* of the front and the back, from the middle */
    VISTA_TRY(vista_stg_ground(line, &s->probe, &ground, error));
    for (uint32_t i = 0; i < sign->count; i++)
        pen[sign->cells[i].is_on_back] -= width_of(sign->cells[i].glyph) / 2;
    for (uint32_t i = 0; i < sign->count; i++) {
        const vista_sign_cell cell = sign->cells[i];
        const double width = width_of(cell.glyph);
        vista_stance stance = vista_stance_turned(180 * cell.is_on_back, 0, 0);
        stance.position.z =
            (pen[cell.is_on_back] + width / 2) * sign->height * (cell.is_on_back ? 1 : -1);
        pen[cell.is_on_back] += width;
        vista_placed placed = vista_stg_place(line, i, stance, ground);
        for (int axis = 0; axis < 3; axis++)
            placed.scale[axis] = (float)sign->height;
        VISTA_TRY(find_model(s, cell, &placed.model, error));
        if (!VISTA_PUSH(NULL, s->placed, placed))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

static vista_status add_signs(signing *s, vista_scenery *scenery, vista_error *error)
{
    VISTA_EACH (const vista_stg_object, o, scenery->signs) {
        const vista_sign_text sign = vista_sign_parse(o->line.name, o->line.size);
        if (!sign.is_whole &&
            !vista_scenery_omit(scenery, "signs that lack a symbol or a command that is not known",
                                o->line.name, o->file->path, o->number))
            return VISTA_FAIL_MEMORY(error);
        VISTA_TRY(add_sign(s, &o->line, &sign, error));
    }
    return vista_scenery_keep(s->stage, "flightgear.signs", &s->placed, error);
}

vista_status vista_scenery_signs(const vista_stage *stage, vista_scenery *scenery,
                                 vista_error *error)
{
    signing s = {stage, .probe = {.ground = stage->ground}};
    const vista_status status = add_signs(&s, scenery, error);
    vista_ground_probe_free(&s.probe);
    vista_index_free(NULL, &s.models);
    VISTA_FREE_ARRAY(NULL, s.placed);
    return status;
}
