#include "bake/buildings/facade.h"

#include <stdlib.h>

#include "bake/model/source/palette.h"
#include "pixels/image.h"

enum { SIDE = 128 };

typedef struct patch {
    uint8_t left, top, right, bottom;
    uint8_t upper[3], lower[3]; /* its colour at the top and at the bottom */
} patch;

/* One bay of one storey, in the order of painting. It multiplies the wall's colour. Its corners
 * stay white, since whatever has no windows takes its colour from there. */
static const patch bay[] = {
    {0, 0, SIDE, SIDE, {255, 255, 255}, {255, 255, 255}},
    {0, 119, SIDE, 124, {198, 195, 190}, {255, 255, 255}}, /* the shadow of a band between storeys
                                                            */
    {22, 25, 38, 93, {122, 146, 140}, {136, 158, 152}},    /* the shutters */
    {90, 25, 106, 93, {122, 146, 140}, {136, 158, 152}},
    {25, 29, 35, 57, {88, 110, 106}, {112, 134, 128}},
    {25, 61, 35, 89, {88, 110, 106}, {112, 134, 128}},
    {93, 29, 103, 57, {88, 110, 106}, {112, 134, 128}},
    {93, 61, 103, 89, {88, 110, 106}, {112, 134, 128}},
    {36, 96, 92, 104, {196, 194, 190}, {255, 255, 255}}, /* the sill's shadow */
    {38, 22, 90, 94, {226, 223, 216}, {226, 223, 216}},  /* the surround */
    {42, 26, 86, 92, {120, 118, 116}, {176, 174, 170}},  /* the reveal */
    {44, 29, 84, 92, {244, 244, 240}, {244, 244, 240}},  /* the frame */
    {46, 31, 63, 47, {58, 70, 88}, {96, 120, 150}},
    {65, 31, 82, 47, {58, 70, 88}, {96, 120, 150}},
    {46, 49, 63, 90, {100, 126, 156}, {52, 62, 74}},
    {65, 49, 82, 90, {100, 126, 156}, {52, 62, 74}},
    {35, 92, 93, 96, {250, 249, 246}, {222, 220, 214}}, /* the sill */
};

static void paint(vista_image *image, const patch *p)
{
    for (size_t y = p->top; y < p->bottom; y++) {
        const int down = (int)y - p->top, height = p->bottom - p->top;
        uint8_t texel[4] = {[3] = UINT8_MAX};
        for (int k = 0; k < 3; k++)
            texel[k] = (uint8_t)(p->upper[k] + (p->lower[k] - p->upper[k]) * down / height);
        for (size_t x = p->left; x < p->right; x++)
            memcpy(image->pixels + sizeof texel * (y * SIDE + x), texel, sizeof texel);
    }
}

static bool draw_bay(vista_bytes *png)
{
    vista_image image;
    if (!vista_image_create(&image, SIDE, SIDE))
        return false;
    for (size_t i = 0; i < VISTA_COUNT_OF(bay); i++)
        paint(&image, &bay[i]);
    const bool is_done = vista_image_encode(&image, 0, (uint8_t **)&png->data, &png->size);
    free(image.pixels);
    return is_done;
}

vista_status vista_town_add_material(vista_town *town, vista_writer *writer, vista_error *error)
{
    vista_palette palette = {0};
    vista_bytes images[VISTA_MAP_COUNT] = {0};
    vista_source_material material = vista_default_material();
    material.name = "buildings";
    material.record.metallic = 0;
    if (town->widest_bay > 0 && !draw_bay(&images[VISTA_MAP_BASE_COLOR]))
        return VISTA_FAIL_MEMORY(error);
    town->material = (uint32_t)vista_writer_manifest(writer)->materials.count;
    vista_status status = vista_palette_append(&palette, material, images, error);
    if (status == VISTA_OK)
        status = vista_palette_store(&palette, writer, error);
    vista_palette_free(&palette);
    vista_bytes_free(&images[VISTA_MAP_BASE_COLOR]);
    return status;
}
