/* Linear colours. */
#ifndef VISTA_PIXELS_COLOR_H
#define VISTA_PIXELS_COLOR_H

typedef struct vista_color {
    float r, g, b;
} vista_color;

static inline vista_color vista_color_add(vista_color a, vista_color b)
{
    return (vista_color){a.r + b.r, a.g + b.g, a.b + b.b};
}

static inline vista_color vista_color_tint(vista_color a, vista_color b)
{
    return (vista_color){a.r * b.r, a.g * b.g, a.b * b.b};
}

static inline vista_color vista_color_times(vista_color a, float factor)
{
    return (vista_color){a.r * factor, a.g * factor, a.b * factor};
}

static inline vista_color vista_color_mix(vista_color from, vista_color to, float share)
{
    return vista_color_add(vista_color_times(from, 1 - share), vista_color_times(to, share));
}

#endif
