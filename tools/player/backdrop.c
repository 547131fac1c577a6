#include "tools/player/backdrop.h"

#include <math.h>
#include <stdio.h>

#include "water_glsl.h"
#include "weights_glsl.h"

/* clang-format off */
static const char vertex_shader[] = GLSL(
    out vec2 on_screen;
    void main()
    {
        on_screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
        gl_Position = vec4(on_screen, 1.0, 1.0);
    });

/* The first pass fills what is empty. The second lays the sea's surface over all that is behind it. */
static const char fragment_shader[] = GLSL(
    in vec2 on_screen;
    uniform mat4 to_clip;
    uniform vec3 eye, haze;
    uniform float above_sea, haze_metres, seconds;
    uniform bool is_surface;
    out vec4 pixel;

    vec3 clear_sky(vec3 way) { return mix(haze * vec3(0.25, 0.45, 0.8), haze, pow(1.0 - clamp(way.y, 0.0, 1.0), 5.0)); }

    vec3 cloudy_sky(vec3 way)
    {
        vec2 at = way.xz / (way.y + 0.1);
        float cover = 0.0;
        for (float scale = 1.0; scale < 20.0; scale *= 2.0)
            cover += vista_noise_pair(at.x + 0.3 * at.y + scale, at.y - 0.3 * at.x, scale).a / pow(scale, 0.9);
        vec3 cloud = mix(vec3(1.0, 0.97, 0.93), vec3(0.62, 0.67, 0.78), smoothstep(0.4, 1.2, cover));
        return mix(clear_sky(way), cloud, 0.9 * smoothstep(0.2, 0.7, cover) * smoothstep(0.02, 0.2, way.y));
    }

    void main()
    {
        mat3 rows = transpose(mat3(to_clip[0].xyw, to_clip[1].xyw, to_clip[2].xyw));
        vec3 way = normalize(rows[2] + on_screen.x * rows[0] / dot(rows[0], rows[0]) + on_screen.y * rows[1] / dot(rows[1], rows[1]));
        float metres = min(above_sea / max(-way.y, 1e-6), 1e7);
        vec3 place = way * metres;
        float grain = sqrt(length(dFdx(place)) * length(dFdy(place)));
        bool is_sea = way.y < 0.0 && above_sea > 0.0;
        vec4 color = vec4(is_sea ? deep_sea : way.y > 0.0 && !is_surface ? cloudy_sky(way) : haze, 1.0);
        vec4 clip = to_clip * vec4(place, 1.0);
        gl_FragDepth = is_surface ? min(0.5 + 0.5 * clip.z / clip.w, 1.0) : 1.0;
        if (is_surface && !is_sea)
            discard;
        if (is_surface) {
            vec3 normal = vista_water_normal(eye + place, grain, seconds);
            color = vista_water_color(deep_sea, 0.15, clear_sky(reflect(way, normal) + vec3(0.0, 0.1, 0.0)), vista_water_mirror(normal, -way));
        }
        color.rgb = mix(haze, color.rgb, is_sea ? clearness(metres / haze_metres) : 1.0);
        pixel = vec4(pow(color.rgb, vec3(1.0 / 2.2)), color.a);
    });
/* clang-format on */

bool backdrop_open(backdrop *b, vista_error *error)
{
    char shared[sizeof weights_glsl + sizeof water_glsl + sizeof DEEP_SEA_GLSL HAZE_GLSL];
    snprintf(shared, sizeof shared, "%s%s%s", weights_glsl, water_glsl, DEEP_SEA_GLSL HAZE_GLSL);
    glGenVertexArrays(1, &b->vertex_array);
    return (b->program = renderer_program(shared, vertex_shader, fragment_shader, error)) != 0;
}

void backdrop_close(backdrop *b)
{
    glDeleteVertexArrays(1, &b->vertex_array);
    glDeleteProgram(b->program);
}

/* Elevation data has its sea at 0, often with no floor. Ground that is all near 0 is a plain. */
float backdrop_sea_level(const vista_world *world)
{
    const float above_flat_sea = 0.4F;
    if (!world || world->geodetic || world->bounds.min[1] >= above_flat_sea ||
        world->bounds.max[1] - world->bounds.min[1] <= 60)
        return -INFINITY;
    return world->bounds.min[1] < -30 ? 0 : above_flat_sea;
}

void backdrop_draw(const backdrop *b, const look *l, float sea_level, const float haze[3])
{
    const double *eye = l->camera.position, period = 4096;
    const bool has_sea = isfinite(sea_level);
    float to_clip[16];
    renderer_matrix(&l->camera, eye, to_clip);
    glUseProgram(b->program);
    glUniformMatrix4fv(glGetUniformLocation(b->program, "to_clip"), 1, GL_FALSE, to_clip);
    glUniform3f(glGetUniformLocation(b->program, "eye"), (float)remainder(eye[0], period), 0,
                (float)remainder(eye[2], period));
    glUniform3fv(glGetUniformLocation(b->program, "haze"), 1, haze);
    glUniform1f(glGetUniformLocation(b->program, "above_sea"),
                has_sea ? (float)eye[1] - sea_level : -1);
    glUniform1f(glGetUniformLocation(b->program, "haze_metres"), l->haze_metres);
    glUniform1f(glGetUniformLocation(b->program, "seconds"), l->seconds);
    glBindVertexArray(b->vertex_array);
    glDisable(GL_CULL_FACE);
    glDepthFunc(GL_LEQUAL);
    for (int is_surface = 0; is_surface <= has_sea; is_surface++) {
        glUniform1i(glGetUniformLocation(b->program, "is_surface"), is_surface);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glDepthFunc(GL_LESS);
}
