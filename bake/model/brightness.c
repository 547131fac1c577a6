#include "bake/model/brightness.h"

#include "bake/model/view.h"

enum { SIDE = 32 };

static const double most_gain =
    1.25; /* beyond it a part is missing, and no tint makes up for that */

/* Trees are mostly seen from the side and a little above. */
static double brightness_of(const vista_geometry *geometry, const vista_palette *palette,
                            const vista_box *box)
{
    static const vista_vec3 directions[] = {{4, 1, 1}, {-1, 2, 4}, {-4, 3, -1}, {1, 2, -4}};
    vista_view_pixel pixels[SIDE * SIDE], mean;
    vista_model_view view = {.side = SIDE, .pixels = pixels};
    double light = 0, area = 0;
    for (size_t i = 0; i < VISTA_COUNT_OF(directions); i++) {
        if (!vista_view_frame(&view, box, directions[i]))
            continue;
        vista_view_draw(&view, (vista_subject){geometry, palette});
        const double seen = vista_view_mean(&view, &mean);
        light += seen * (mean.color[0] + mean.color[1] + mean.color[2]);
        area += seen;
    }
    return area > 0 ? light / area : 0;
}

void vista_levels_match_brightness(vista_levels *levels, const vista_palette *palette)
{
    if (levels->count < 2 || !(levels->geometry->attributes & VISTA_HAS_COLORS))
        return;
    const vista_box box = vista_geometry_bounds(levels->geometry);
    const double wanted = brightness_of(levels->geometry, palette, &box);
    for (uint32_t i = 1; i < levels->count; i++) {
        const double found = brightness_of(&levels->geometry[i], palette, &box);
        const double gain =
            wanted > 0 && found > 0 ? VISTA_CLAMP(wanted / found, 1 / most_gain, most_gain) : 1;
        VISTA_EACH (vista_vertex, vertex, levels->geometry[i].vertices)
            for (int c = 0; c < 3; c++)
                vertex->color[c] = (float)fmin(vertex->color[c] * gain, 1);
    }
}
