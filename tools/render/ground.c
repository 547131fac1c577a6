/* What the renderer makes up about the ground, below the detail of its mesh and imagery. */
#include "pixels/noise.h"
#include "tools/render/light.h"

static const vista_color sand = {.46f, .39f, .26f}, meadow = {.11f, .17f, .035f},
                         scrub = {.055f, .105f, .03f}, heath = {.17f, .16f, .07f},
                         rock = {.2f, .18f, .16f}, snow = {.82f, .84f, .88f};

static vista_color natural_color(const render_lighting *lighting, vista_vec3 point, float flatness,
                                 float mottle)
{
    float patches = vista_fractal(point.x / 900, point.z / 900, 11, 3, 0.6f);
    float height = (float)point.y + 350 * patches + 120 * mottle;
    vista_color color =
        vista_color_mix(meadow, scrub, vista_ramp(-.15f, .25f, patches + .5f * mottle));
    color = vista_color_mix(color, heath, vista_ramp(1500, 2200, height));
    color = vista_color_mix(color, sand, vista_ramp(4, 1, (float)(point.y - lighting->sea_level)));
    float rocky =
        fmaxf(vista_ramp(.84f, .72f, flatness + .1f * mottle), vista_ramp(2200, 2700, height));
    color = vista_color_mix(color, rock, rocky);
    return vista_color_mix(color, snow,
                           vista_ramp(2700, 2900, height) * vista_ramp(.62f, .74f, flatness));
}

void render_ground(const render_lighting *lighting, vista_vec3 point, double grain, bool bare,
                   vista_color *color, vista_vec3 *normal)
{
    static const double sizes[] = {47, 17, 6.1, 2.2, 0.8, 0.3};
    float mottle = 0, steep = vista_ramp(.92f, .7f, (float)normal->y);
    vista_vec3 slope = {0, 0, 0};
    for (uint32_t i = 0; i < VISTA_COUNT_OF(sizes) && sizes[i] > 3 * grain; i++) {
        float strength = vista_ramp(3, 7, (float)(sizes[i] / grain));
        vista_noise n = vista_noise_at((point.x + point.y * .6) / sizes[i],
                                       (point.z - point.y * .8) / sizes[i], i);
        mottle += 0.35f * strength * n.value;
        /* Folding the noise turns its bumps into crags. */
        float fold = n.value < 0 && steep > 0 ? -strength : strength;
        slope = vista_add(slope, (vista_vec3){n.dx * fold, 0, n.dy * fold});
    }
    if (bare)
        *color = natural_color(lighting, point, (float)normal->y, mottle);
    *color = vista_color_times(*color, 1 + (0.22f + 0.2f * steep) * mottle);
    *normal = vista_normalize(vista_add(*normal, vista_times(slope, 0.015 + 0.13 * steep)));
}
