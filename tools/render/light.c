#include "tools/render/light.h"

#include "pixels/noise.h"
#include "store/platform/thread_pool.h"
#include "tools/render/shading.h"

static const vista_color sunlight = {2.75f, 2.3f, 1.72f}, skylight = {.3f, .42f, .64f},
                         bounce = {.17f, .16f, .11f}, deep_sea = {.004f, .032f, .068f},
                         shallows = {.02f, .24f, .23f}, foam = {.75f, .78f, .78f};
/* Haze halves with every so many metres of height, and hides blue sooner than red. */
static const double haze_halving = 1500;
static const vista_color haze_per_metre = {1.7e-5f, 2.4e-5f, 3.8e-5f};

/* What one sample sees. */
typedef struct sight {
    vista_vec3 direction, point;
    double depth, distance;
    double grain; /* the sample's width there */
} sight;

static sight sight_along(const render_canvas *canvas, vista_vec3 ray, double depth)
{
    double length = vista_length(ray);
    return (sight){vista_times(ray, 1 / length),
                   vista_add(canvas->camera.eye, vista_times(ray, depth)), depth, depth * length,
                   depth / canvas->camera.zoom};
}

static vista_color light_surface(const render_lighting *l, const render_surface *surface,
                                 const sight *s)
{
    vista_color color = {vista_srgb_decode(surface->color[0]), vista_srgb_decode(surface->color[1]),
                         vista_srgb_decode(surface->color[2])};
    if (surface->stuff == RENDER_UNLIT)
        return color;
    vista_vec3 normal =
        vista_normalize((vista_vec3){surface->normal[0], surface->normal[1], surface->normal[2]});
    bool leaves = surface->stuff == RENDER_LEAVES;
    float sun = render_sunlight(&l->shadows, s->point, leaves ? l->to_sun : normal, s->depth);
    if (surface->stuff == RENDER_PAINTED_GROUND && isfinite(s->grain))
        render_shade_ground(l->canvas, surface, s->point, s->grain, &color, &normal);
    else if (surface->stuff >= RENDER_BARE_GROUND)
        render_ground(l, s->point, s->grain, surface->stuff == RENDER_BARE_GROUND, &color, &normal);
    float facing = (float)vista_dot(normal, l->to_sun);
    if (leaves) /* they let light through */
        facing = 0.3f + 0.6f * facing, sun = 0.06f + 0.94f * sun;
    vista_color light =
        vista_color_add(vista_color_times(sunlight, sun * VISTA_MAX(facing, 0)),
                        vista_color_mix(bounce, skylight, (float)(normal.y + 1) / 2));
    return vista_color_tint(color, light);
}

static vista_vec3 wave_normal(const sight *s)
{
    static const double sizes[] = {140, 31, 8, 2.1};
    vista_vec3 normal = {0, 1, 0};
    for (uint32_t i = 0; i < VISTA_COUNT_OF(sizes) && sizes[i] > 4 * s->grain; i++) {
        vista_noise n = vista_noise_at(s->point.x / sizes[i] / 2, s->point.z / sizes[i], 20 + i);
        double strength = 0.0022 * (1 + i) * vista_ramp(4, 12, (float)(sizes[i] / s->grain));
        normal = vista_add(normal, (vista_vec3){n.dx * strength, 0, n.dy * strength});
    }
    return vista_normalize(normal);
}

/* The length of air at sea level that hides as much as a sight line does. */
static float air_along(const render_lighting *l, const sight *s)
{
    const double from = fmax(render_height(l, l->canvas->camera.eye), 0) / haze_halving,
                 to = fmax(render_height(l, s->point), 0) / haze_halving;
    const double mean = fabs(from - to) > 4 ? (exp2(-to) - exp2(-from)) / ((from - to) * log(2))
                                            : 0; /* from far above, the last stretch is all */
    return (float)(s->distance * fmax(exp2(-(from + 2 * to) / 3), l->grid->radius > 0 ? mean : 0));
}

static vista_color add_haze(const render_lighting *l, const sight *s, vista_color color,
                            vista_color haze)
{
    const float metres = air_along(l, s);
    vista_color kept = {expf(-metres * haze_per_metre.r), expf(-metres * haze_per_metre.g),
                        expf(-metres * haze_per_metre.b)};
    return vista_color_add(
        vista_color_tint(color, kept),
        vista_color_tint(haze, (vista_color){1 - kept.r, 1 - kept.g, 1 - kept.b}));
}

/* Where the steps along a reflected ray fall on the canvas. */
typedef struct march {
    float x[RENDER_MARCH_STEPS], y[RENDER_MARCH_STEPS], depth[RENDER_MARCH_STEPS];
} march;

/* All at once and with no branch, so that the compiler takes several steps to an instruction. */
static void lay_march(const render_lighting *l, const sight *from, vista_vec3 way, march *m)
{
    const render_canvas *canvas = l->canvas;
    const float *reaches = l->march_reaches;
    const render_camera *c = &canvas->camera;
    float start[3], step[3];
    vista_vec3_narrow(start, render_to_view(c, vista_sub(from->point, c->eye)));
    vista_vec3_narrow(step, render_to_view(c, vista_times(way, from->depth)));
    const float middle_x = (float)canvas->width / 2, middle_y = (float)canvas->height / 2;
    const float last_x = (float)canvas->width - 1, zoom = (float)c->zoom;
    for (int i = 0; i < RENDER_MARCH_STEPS; i++) {
        const float depth = start[2] + step[2] * reaches[i], scale = zoom / depth;
        const float x = middle_x + (start[0] + step[0] * reaches[i]) * scale;
        const float within = x > 0 ? x : 0; /* what lies beside the canvas is much the same */
        m->x[i] = within < last_x ? within : last_x;
        m->y[i] = middle_y - (start[1] + step[1] * reaches[i]) * scale;
        m->depth[i] = depth;
    }
}

/* Follows a ray from the sea across the canvas, to the land that it mirrors or else the sky. */
static vista_color reflection(const render_lighting *l, const sight *from, vista_vec3 way)
{
    const render_canvas *canvas = l->canvas;
    const float height = (float)canvas->height, nearest = (float)from->depth;
    march m;
    lay_march(l, from, way, &m);
    for (int i = 0; i < RENDER_MARCH_STEPS && m.depth[i] > 0 && m.y[i] >= 0 && m.y[i] < height;
         i++) {
        const float x = m.x[i], y = m.y[i];
        const size_t at = (size_t)(int)y * canvas->width + (int)x;
        if (canvas->nearness[at] * m.depth[i] < 1 || canvas->nearness[at] * nearest > 1)
            continue;
        sight land = sight_along(canvas, render_ray(canvas, x, y), 1 / canvas->nearness[at]);
        land.grain = INFINITY;
        return add_haze(l, &land, light_surface(l, &canvas->surfaces[at], &land),
                        render_clear_sky(l->to_sun, (vista_vec3){way.x, 0, way.z}));
    }
    /* Waves too small to see tilt towards the eye, and show it higher sky. */
    return render_clear_sky(l->to_sun, vista_normalize((vista_vec3){way.x, way.y + 0.12, way.z}));
}

/* `floor` is the lit ground that lies `metres` below the surface. */
static vista_color light_sea(const render_lighting *l, const sight *s, vista_color floor,
                             float metres)
{
    float sun = render_sunlight(&l->shadows, s->point, (vista_vec3){0, 1, 0}, s->depth);
    vista_color light =
        vista_color_add(vista_color_times(sunlight, sun * (float)l->to_sun.y), skylight);
    vista_color water = vista_color_mix(deep_sea, shallows, expf(-metres / 9));
    vista_color color =
        vista_color_mix(vista_color_tint(water, light), floor, expf(-metres / 1.6f));
    vista_vec3 normal = wave_normal(s);
    double facing = fmax(-vista_dot(s->direction, normal), 0);
    vista_vec3 mirrored = vista_add(s->direction, vista_times(normal, 2 * facing));
    mirrored.y = fabs(mirrored.y);
    float grazing = (float)(1 - facing), squared = grazing * grazing;
    color = vista_color_mix(color, reflection(l, s, mirrored),
                            0.03f + 0.75f * squared * squared * grazing);
    float glint = vista_ramp(.97f, 1, (float)vista_dot(mirrored, l->to_sun));
    color = vista_color_add(color, vista_color_times(sunlight, 0.4f * sun * glint * glint));
    return vista_color_mix(color, vista_color_tint(foam, light), 0.3f * vista_ramp(.2f, 0, metres));
}

static vista_color light_lake(const render_lighting *l, const sight *s, const uint8_t own[4],
                              vista_color bed)
{
    const float sun = render_sunlight(&l->shadows, s->point, (vista_vec3){0, 1, 0}, s->depth);
    const vista_color light =
        vista_color_add(vista_color_times(sunlight, sun * (float)l->to_sun.y), skylight);
    const vista_color color = {vista_srgb_decode(own[0]), vista_srgb_decode(own[1]),
                               vista_srgb_decode(own[2])};
    const vista_vec3 normal =
        render_water_normal(s->point, s->grain / sqrt(fmax(fabs(s->direction.y), 0.02)));
    vista_vec3 mirrored =
        vista_sub(s->direction, vista_times(normal, 2 * vista_dot(s->direction, normal)));
    mirrored.y = fabs(mirrored.y);
    return render_blend_water(bed, vista_color_tint(color, light), (float)own[3] / UINT8_MAX,
                              reflection(l, s, mirrored), normal, vista_times(s->direction, -1));
}

/* False if the sample shows the sky. */
static bool light_sample(const render_lighting *l, int x, int y, vista_color haze,
                         vista_color *color)
{
    const render_canvas *canvas = l->canvas;
    size_t at = (size_t)y * canvas->width + x;
    vista_vec3 ray = render_ray(canvas, x + 0.5, y + 0.5);
    double depth = canvas->nearness[at] > 0 ? 1 / canvas->nearness[at] : INFINITY;
    double sea_depth = render_sea_depth(l, ray), under = (sea_depth - depth) * ray.y;
    const render_water *lake = canvas->waters ? &canvas->waters[at] : NULL;
    if (lake && lake->nearness > canvas->nearness[at] && lake->nearness * sea_depth > 1) {
        const sight top = sight_along(canvas, ray, 1 / lake->nearness),
                    bed = sight_along(canvas, ray, depth);
        *color = isinf(depth) || lake->color[3] == UINT8_MAX
                     ? deep_sea
                     : light_surface(l, &canvas->surfaces[at], &bed);
        *color = add_haze(l, &top, light_lake(l, &top, lake->color, *color), haze);
        return true;
    }
    if (isinf(depth) && isinf(sea_depth))
        return false;
    sight s = sight_along(canvas, ray, fmin(depth, sea_depth));
    bool wet = sea_depth < depth;
    float metres = wet && l->sea_has_floor ? (float)fmin(under, 1000) : 40;
    *color = !wet || metres < 10 ? light_surface(l, &canvas->surfaces[at], &s) : deep_sea;
    *color = add_haze(l, &s, wet ? light_sea(l, &s, *color, metres) : *color, haze);
    return true;
}

/* Deepens the darks a little, and rolls off the highlights. */
static vista_color expose(vista_color c)
{
    float values[] = {c.r, c.g, c.b};
    for (int i = 0; i < 3; i++) {
        float x = VISTA_MAX(values[i], 0);
        x *= 1.2f * (x + 0.015f) / (x + 0.03f);
        values[i] = x / sqrtf(1 + x * x * 0.85f);
    }
    return (vista_color){values[0], values[1], values[2]};
}

/* Above a globe the sky thins out, to a glow along the horizon. */
static vista_color sky_along(const render_lighting *l, vista_vec3 direction)
{
    const double cloud_top = 4000, air_halving = 12000;
    const vista_vec3 eye = l->canvas->camera.eye;
    if (l->grid->radius == 0 || eye.y < cloud_top)
        return render_cloudy_sky(l->to_sun, direction);
    const double to_lowest = fmax(-direction.y, 0) * (l->grid->radius + eye.y);
    const double lowest = render_height(l, vista_add(eye, vista_times(direction, to_lowest)));
    direction.y = fmax(direction.y, 0) + fmin(fmax(lowest, 0) / 1e5, 1);
    return vista_color_times(render_clear_sky(l->to_sun, vista_normalize(direction)),
                             (float)exp2(-fmax(lowest - cloud_top, 0) / air_halving));
}

/* Whether every sample of a pixel shows the sea, and nothing through it. */
static bool is_open_sea(const render_lighting *l, int left, int top, int samples)
{
    for (int i = 0; i < samples * samples; i++) {
        const int x = left + i % samples, y = top + i / samples;
        const float nearness = l->canvas->nearness[(size_t)y * l->canvas->width + x];
        const double depth = render_sea_depth(l, render_ray(l->canvas, x + 0.5, y + 0.5));
        if (isinf(depth) || depth * nearness >= 1 || (l->sea_has_floor && nearness > 0))
            return false;
    }
    return true;
}

/* Open sea has no edge but those of shadows and reflections. Where the two ends of a pixel's
 * diagonal look alike it has none of those either, and needs no more samples. */
static bool light_calm_sea(const render_lighting *l, int left, int top, int samples,
                           vista_color haze, vista_color *color)
{
    const float alike = 0.002f;
    vista_color a, b;
    if (samples == 1 || !is_open_sea(l, left, top, samples) ||
        !light_sample(l, left, top, haze, &a) ||
        !light_sample(l, left + samples - 1, top + samples - 1, haze, &b))
        return false;
    *color = expose(vista_color_mix(a, b, 0.5f));
    return fabsf(a.r - b.r) + fabsf(a.g - b.g) + fabsf(a.b - b.b) < 3 * alike;
}

static vista_color light_pixel(const render_lighting *l, int left, int top, int samples)
{
    vista_vec3 direction =
        vista_normalize(render_ray(l->canvas, left + samples / 2.0, top + samples / 2.0));
    vista_color haze = render_clear_sky(l->to_sun, (vista_vec3){direction.x, 0, direction.z});
    vista_color sum = {0, 0, 0}, color;
    int open = 0;
    if (light_calm_sea(l, left, top, samples, haze, &color))
        return color;
    for (int i = 0; i < samples * samples; i++)
        if (light_sample(l, left + i % samples, top + i / samples, haze, &color))
            sum = vista_color_add(sum, expose(color));
        else
            open++;
    if (open)
        sum = vista_color_add(sum, vista_color_times(expose(sky_along(l, direction)), (float)open));
    return vista_color_times(sum, 1 / (float)(samples * samples));
}

/* One thread's rows: every so many, so that all get as much sky as land. */
typedef struct share {
    const render_lighting *lighting;
    vista_image *picture;
    int first, stride;
} share;

static void light_rows(void *argument)
{
    const share *own = argument;
    const vista_image *picture = own->picture;
    const int samples = own->lighting->canvas->width / (int)picture->width;
    for (int y = own->first; y < (int)picture->height; y += own->stride) {
        uint8_t *pixel = picture->pixels + (size_t)4 * y * picture->width;
        for (int x = 0; x < (int)picture->width; x++) {
            vista_color color = light_pixel(own->lighting, x * samples, y * samples, samples);
            *pixel++ = vista_srgb_encode(color.r);
            *pixel++ = vista_srgb_encode(color.g);
            *pixel++ = vista_srgb_encode(color.b);
            *pixel++ = 255;
        }
    }
}

void render_light(render_lighting *lighting, vista_image *picture)
{
    const int count = (int)VISTA_CLAMP(vista_core_count(), 1, VISTA_MAX_THREADS);
    share shares[VISTA_MAX_THREADS];
    vista_thread *threads[VISTA_MAX_THREADS];
    for (int i = 0; i < RENDER_MARCH_STEPS; i++)
        lighting->march_reaches[i] = i ? 1.2f * lighting->march_reaches[i - 1] : 0.02f;
    for (int i = 0; i < count; i++) {
        shares[i] = (share){lighting, picture, i, count};
        threads[i] = i ? vista_thread_start(NULL, light_rows, &shares[i]) : NULL;
    }
    for (int i = 0; i < count;
         i++) /* this thread takes the first share, and any that were refused */
        if (threads[i])
            vista_thread_join(threads[i]);
        else
            light_rows(&shares[i]);
}
