/* What the renderer makes up about the ground, below the detail of its mesh and imagery. */
#include "pixels/noise.h"
#include "tools/render/light.h"

static const vista_color sand = {.46f, .39f, .26f}, meadow = {.11f, .17f, .035f},
                         scrub = {.055f, .105f, .03f}, heath = {.17f, .16f, .07f},
                         rock = {.16f, .145f, .13f}, snow = {.66f, .69f, .74f};

static vista_color natural_color(const render_lighting *lighting, vista_vec3 point, float flatness,
                                 float mottle)
{
    float patches = vista_fractal(point.x / 900, point.z / 900, 11, 3, 0.6f);
    const double metres = render_height(lighting, point);
    float height = ((float)metres + 350 * patches + 120 * mottle) / lighting->snow_line;
    vista_color color =
        vista_color_mix(meadow, scrub, vista_ramp(-.15f, .25f, patches + .5f * mottle));
    color = vista_color_mix(color, heath, vista_ramp(.54f, .79f, height));
    color = vista_color_mix(color, sand, vista_ramp(4, 1, (float)(metres - lighting->sea_level)));
    float rocky =
        fmaxf(vista_ramp(.84f, .72f, flatness + .1f * mottle), vista_ramp(.79f, .96f, height));
    color = vista_color_mix(color, rock, rocky);
    return vista_color_mix(color, snow,
                           vista_ramp(.96f, 1.04f, height) *
                               vista_ramp(.72f, .82f, flatness + .1f * mottle));
}

/* Noise laid on from the three axes, each as far as the ground faces it, so that no slope stretches
 * it. Adds its gradient to `slope`. */
static float noise_on_ground(vista_vec3 p, vista_vec3 normal, uint32_t seed, vista_vec3 *slope)
{
    const double at[] = {p.x, p.y, p.z}, facing[] = {normal.x, normal.y, normal.z};
    double gradient[3] = {0};
    float value = 0;
    for (int axis = 0; axis < 3; axis++) {
        float weight = vista_ramp(.3f, .75f, fabsf((float)facing[axis]));
        if (weight == 0)
            continue;
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        vista_noise n = vista_noise_at(at[u], at[v], seed);
        float fold = n.value < 0 ? -weight : weight; /* turns bumps into crags */
        value += weight * n.value;
        gradient[u] += fold * n.dx, gradient[v] += fold * n.dy;
    }
    *slope = vista_vec3_load(gradient);
    return value;
}

void render_ground(const render_lighting *lighting, vista_vec3 point, double grain, bool bare,
                   vista_color *color, vista_vec3 *normal)
{
    static const double sizes[] = {130, 47, 17, 6.1, 2.2, 0.8};
    const float flatness = render_flatness(lighting, point, *normal);
    float mottle = 0, steep = vista_ramp(.88f, .68f, flatness);
    vista_vec3 bent = *normal, slope;
    for (uint32_t i = steep > 0 ? 0 : 1; i < VISTA_COUNT_OF(sizes) && sizes[i] > 4 * grain; i++) {
        float strength = vista_ramp(4, 10, (float)(sizes[i] / grain)) * (i ? 1 : steep);
        mottle += 0.35f * strength *
                  noise_on_ground(vista_times(point, 1 / sizes[i]), *normal, i, &slope);
        bent = vista_add(bent, vista_times(slope, strength * (0.012 + 0.1 * steep)));
    }
    if (bare)
        *color = natural_color(lighting, point, flatness, mottle);
    *color = vista_color_times(*color, 1 + 0.4f * mottle * (1 - VISTA_MIN(color->b, 1)));
    *normal = vista_normalize(bent);
}
