/* Smooth noise over the plane, the same on every platform. */
#ifndef VISTA_PIXELS_NOISE_H
#define VISTA_PIXELS_NOISE_H

#include <math.h>
#include <stdint.h>

typedef struct vista_noise {
    float value;  /* from about -1 to 1 */
    float dx, dy; /* its slopes */
} vista_noise;

/* 0 up to `from`, 1 from `to` on, and an S between. `to` may be the lower. */
static inline float vista_ramp(float from, float to, float x)
{
    float t = (x - from) / (to - from);
    return t > 0 ? t < 1 ? t * t * (3 - 2 * t) : 1 : 0;
}

/* Gradient noise with features about 1 apart. */
static inline vista_noise vista_noise_at(double x, double y, uint32_t seed)
{
    int64_t column = (int64_t)x - (x < 0), row = (int64_t)y - (y < 0);
    float u = (float)(x - (double)column), v = (float)(y - (double)row);
    vista_noise sum = {0, 0, 0};
    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1, up = corner >> 1;
        uint32_t bits = ((uint32_t)(column + right) * 0x9e3779b1u) ^
                        ((uint32_t)(row + up) * 0x85ebca77u + seed * 0xc2b2ae3du);
        bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
        bits = (bits ^ bits >> 13) * 0x297a2d39u;
        float gx = (float)(bits >> 24) / 64 - 2, gy = (float)(bits >> 16 & 255) / 64 - 2;
        float du = u - (float)right, dv = v - (float)up, a = fabsf(du), b = fabsf(dv);
        float along = 1 - a * a * (3 - 2 * a), across = 1 - b * b * (3 - 2 * b);
        float height = gx * du + gy * dv;
        sum.value += along * across * height;
        sum.dx += across * (along * gx - 6 * du * (1 - a) * height);
        sum.dy += along * (across * gy - 6 * dv * (1 - b) * height);
    }
    return sum;
}

/* Layers of noise, each twice as fine as the last and `gain` times as strong. */
static inline float vista_fractal(double x, double y, uint32_t seed, int octaves, float gain)
{
    float sum = 0, strength = 1 - gain;
    for (int i = 0; i < octaves; i++) {
        sum += strength * vista_noise_at(x, y, seed + (uint32_t)i).value;
        double turned = 1.6 * x - 1.2 * y;
        y = 1.2 * x + 1.6 * y, x = turned;
        strength *= gain;
    }
    return sum;
}

#endif
