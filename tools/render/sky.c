#include "pixels/noise.h"
#include "tools/render/light.h"

static const vista_color zenith = {.06f, .19f, .56f}, horizon = {.56f, .68f, .84f},
                         glow = {1, .72f, .42f}, cloud_light = {2.1f, 1.85f, 1.55f},
                         cloud_shade = {.55f, .6f, .72f};

vista_color render_clear_sky(vista_vec3 to_sun, vista_vec3 direction)
{
    float low = 1 - (float)fmax(direction.y, 0),
          sunward = (float)(vista_dot(direction, to_sun) + 1) / 2;
    low *= low, low *= low;
    sunward *= sunward, sunward *= sunward;
    vista_color color = vista_color_mix(zenith, horizon, low * (0.35f + 0.65f * low * low));
    float close = sunward * sunward * sunward * sunward;
    return vista_color_add(color, vista_color_times(glow, 0.5f * sunward * low + 0.7f * close));
}

vista_color render_cloudy_sky(vista_vec3 to_sun, vista_vec3 direction)
{
    vista_color clear = render_clear_sky(to_sun, direction);
    if (direction.y <= 0)
        return clear;
    /* One layer overhead, bent down towards the horizon. */
    double reach = 1.5 / (direction.y + 0.09), x = direction.x * reach, z = direction.z * reach;
    float cover = 0.22f * vista_noise_at(x / 3, z / 3, 40).value;
    float density = cover + vista_fractal(x, z, 41, 7, 0.55f);
    float sunward = cover + vista_fractal(x + to_sun.x * .12, z + to_sun.z * .12, 41, 5, 0.55f);
    vista_color cloud = vista_color_mix(cloud_light, cloud_shade,
                                        vista_ramp(-.2f, .6f, 2.2f * sunward - 1.4f * density));
    float share = vista_ramp(.04f, .42f, density) * vista_ramp(0.01f, 0.14f, (float)direction.y);
    return vista_color_mix(clear, cloud, 0.92f * share);
}
