/* The shader code that hosts are given, as C: just enough of GLSL, on the compiler's vectors. Only
 * .c files include it, and last. Each thread of each such file has uniforms of its own. */
#ifndef VISTA_PIXELS_SHADERS_H
#define VISTA_PIXELS_SHADERS_H

#include "pixels/image.h"
#include "src/base/vector.h"
#include "src/ground/weights_shader.h"

typedef float vec2 __attribute__((vector_size(8)));
typedef float vec4 __attribute__((vector_size(16)));
typedef int ivec2 __attribute__((vector_size(8)));
typedef vec4 vec3; /* the last is unused */

#define vec2(...) ((vec2){__VA_ARGS__})
#define vec3(...) ((vec3){__VA_ARGS__})
#define vec4(...) ((vec4){__VA_ARGS__})
#define ivec2(...) ((ivec2){__VA_ARGS__})

typedef const vista_mips *sampler2D;
typedef const vista_mips *sampler2DArray; /* of a strip of squares, whose side is a power of two */

/* The first repeats, and the second is clamped. */
vec4 vista_texture_grad(sampler2DArray strip, vec3 at, vec2 across, vec2 down);
vec4 vista_texture_lod(sampler2D mips, vec2 uv, float mip);

static inline vec4 vista_texel_fetch(sampler2D mips, ivec2 at, int mip)
{
    const vista_image *image = &mips->sizes[mip];
    const uint8_t *bytes = image->pixels + 4 * ((size_t)at[1] * image->width + at[0]);
    return vec4(bytes[0], bytes[1], bytes[2], bytes[3]) * (1.F / UINT8_MAX);
}

static inline float vista_dot2(vec2 a, vec2 b)
{
    return a[0] * b[0] + a[1] * b[1];
}

static inline float vista_dot3(vec3 a, vec3 b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline vec3 vista_cross3(vec3 a, vec3 b)
{
    return vec3(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
}

static inline vec3 vista_normalize3(vec3 v)
{
    return v * (1 / sqrtf(vista_dot3(v, v)));
}

static inline float vista_clamp1(float x, float low, float high)
{
    return VISTA_CLAMP(x, low, high);
}

static inline vec3 vista_to_shader(vista_vec3 v)
{
    return vec3((float)v.x, (float)v.y, (float)v.z);
}

static inline vista_vec3 vista_from_shader(vec3 v)
{
    return (vista_vec3){v[0], v[1], v[2]};
}

typedef struct vista_ground_point vista_ground_point;
typedef struct vista_ground_look vista_ground_look;
typedef struct vista_detail vista_detail;
typedef struct vista_texture_plane vista_texture_plane;
typedef struct vista_rivals vista_rivals;
typedef struct vista_impostor_view vista_impostor_view;
typedef struct vista_impostor_views vista_impostor_views;
typedef struct vista_impostor_look vista_impostor_look;

/* These are GLSL's words for the length of those files only. */
#define uniform static _Thread_local __attribute__((unused))
#define highp
#define uint uint32_t
#define abs fabsf
#define floor floorf
#define sqrt sqrtf
#define exp2 exp2f
#define log2 log2f
#define min VISTA_MIN
#define max VISTA_MAX
#define clamp vista_clamp1
#define smoothstep(from, to, x) vista_ease(vista_clamp1(((x) - (from)) / ((to) - (from)), 0, 1))
#define dot(a, b) _Generic((a), vec2 : vista_dot2, default : vista_dot3)(a, b)
#define cross vista_cross3
#define length(v) sqrtf(dot(v, v))
#define normalize vista_normalize3
#define textureGrad vista_texture_grad
#define textureLod vista_texture_lod
#define texelFetch vista_texel_fetch
#define textureSize(mips, mip) ivec2((int)(mips)->sizes[mip].width, (int)(mips)->sizes[mip].height)

#include "src/ground/ground.glsl"
#include "src/ground/impostor.glsl"
#include "src/ground/water.glsl"

#undef uniform
#undef highp
#undef uint
#undef abs
#undef floor
#undef sqrt
#undef exp2
#undef log2
#undef min
#undef max
#undef clamp
#undef smoothstep
#undef dot
#undef cross
#undef length
#undef normalize

#endif
