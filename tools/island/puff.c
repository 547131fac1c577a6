/* The texture of smoke and flames: a ragged ball, lit a little from within. */
#include <stdlib.h>

#include "pixels/image.h"
#include "tools/island/island.h"

enum { SIDE = 64 };

void write_puff(const island *land)
{
    vista_image image = {SIDE, SIDE, need(malloc((size_t)4 * SIDE * SIDE))};
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        const size_t column = i % SIDE, row = i / SIDE;
        const double x = (2.0 * (double)column + 1) / SIDE - 1,
                     y = (2.0 * (double)row + 1) / SIDE - 1;
        const float radius = (float)hypot(x, y),
                    billow = vista_fractal(2.2 * x, 2.2 * y, 3, 4, 0.55f);
        const float thickness =
            vista_ramp(1, 0.1f, radius - 0.7f * billow) * vista_ramp(1, 0.7f, radius);
        const uint8_t shade = vista_srgb_encode(0.8f + 0.5f * billow);
        memcpy(image.pixels + 4 * i,
               (uint8_t[]){shade, shade, shade, vista_unit_byte(thickness * (0.85f + billow))}, 4);
    }
    uint8_t *file = NULL;
    size_t size = 0;
    vista_image_encode(&image, 0, &file, &size);
    island_write(land, "puff.png", need(file), size);
    free(file);
    free(image.pixels);
}
