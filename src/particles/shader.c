/* The twin of kernels.c, which every renderer shares. kernels.h names the fields and uniforms. */
#include "src/particles/kernels.h"

_Static_assert(sizeof(vista_particle_step) == 26 * sizeof(float[4]),
               "the length of vista_uniforms");

#define GLSL(...) #__VA_ARGS__

/* clang-format off */
static const char source[] = GLSL(
    in float vista_field0, vista_field1, vista_field2, vista_field3, vista_field4, vista_field5,
             vista_field6, vista_field7, vista_field8, vista_field9, vista_field10;
    uniform vec4 vista_uniforms[26];

    struct vista_corner { vec3 center; vec2 offset; vec2 uv; vec4 color; float glow; };

    /* `shape` is the width, height, angle and glow. */
    void vista_particle_step(inout vec3 center, out vec4 shape, out vec4 color)
    {
        vec4 motion = vista_uniforms[0], effect = vista_uniforms[1], fade = vista_uniforms[2];
        float age = motion.w - vista_field6, life = age * vista_field7;
        age = min(age, effect.y);
        center += (vec3(vista_field3, vista_field4, vista_field5) + motion.xyz * age) * age;
        shape = vista_uniforms[3];
        color = vista_uniforms[4];
        for (int at = 5; at < 5 + 3 * int(effect.z); at += 3) {
            float climbed = clamp((life - vista_uniforms[at].x) * vista_uniforms[at].y, 0.0, 1.0);
            shape += vista_uniforms[at + 1] * climbed;
            color += vista_uniforms[at + 2] * climbed;
        }
        shape.xy *= life < 1.0 ? vista_field8 * effect.x : 0.0;
        shape.z += vista_field9 + vista_field10 * age;
        color.a *= float(gl_InstanceID) < fade.x ? fade.y : fade.z;
    }

    vista_corner vista_particle_corner()
    {
        vec3 center = vec3(vista_field0, vista_field1, vista_field2);
        vec4 shape = vec4(vista_field3, vista_field4, vista_field5, vista_field6);
        vec4 color = vec4(vista_field7, vista_field8, vista_field9, vista_field10);
        if (vista_uniforms[1].w > 0.0)
            vista_particle_step(center, shape, color);
        vec2 corner = vec2(ivec2(gl_VertexID & 1, gl_VertexID >> 1));
        float angle = radians(mod(shape.z, 360.0)), c = cos(angle), s = sin(angle);
        vec2 offset = mat2(vec2(c, s), vec2(-s, c)) * (shape.xy * (corner - 0.5));
        return vista_corner(center, offset, vec2(corner.x, 1.0 - corner.y), max(color, 0.0), shape.w);
    }) "\n";
/* clang-format on */

const char *vista_particle_glsl(void)
{
    return source;
}
