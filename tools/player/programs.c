/* One text gives every program, by SHADING. Each draws tiles and instances, for the picture and for
 * the shadow map. */
#include "tools/player/programs.h"

#include <stdio.h>

#include "ground_glsl.h"
#include "impostor_glsl.h"
#include "tools/player/backdrop.h"
#include "water_glsl.h"
#include "weights_glsl.h"

/* clang-format off */

/* The slots are a buffer texture, in which each is 5 pairs of words. The functions that start with
 * vista_ are in the .glsl files under src/. */
static const char scene_vertex_shader[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec4 normal;
    layout(location = 2) in vec2 uv;
    layout(location = 3) in vec4 color;
    layout(location = 4) in int slot;
    layout(location = 5) in float weight;
    uniform mat4 to_clip, to_shadow;
    uniform vec3 mesh_offset, mesh_scale, tile_position, eye, to_sun;
    uniform vec4 drape, tile_rotation;
    uniform float shadow_texel;
    uniform mat3x2 uv_transform;
    uniform ivec3 origin_cell;
    uniform bool instanced, ground, depth_only;
    uniform usamplerBuffer slots;
    out vec3 place, facing, in_shadow_map;
    out vec4 own; /* in a tile: the position and the depth in a road. Of an impostor: the spoke */
    out vec2 texel;
    centroid out vec4 tint;
    flat out float fade;
    flat out vec4 rotation;
    flat out vec3 toward;

    uvec2 words(int pair) { return texelFetch(slots, 5 * slot + pair).xy; }

    void main()
    {
        place = mesh_offset + mesh_scale * position;
        own = vec4(place, normal.w);
        if (instanced) {
            vista_slot s = vista_read_slot(uvec4(words(0), words(1)), uvec4(words(2), words(3)), words(4), origin_cell);
            if (SHADING == OCTAHEDRAL) {
                vec3 way = depth_only ? to_sun : eye - vista_slot_vertex(s, place - vec3(uv, 0.0));
                toward = vista_rotate(vec4(-s.rotation.xyz, s.rotation.w), way) / s.scale;
                own.xyz = vista_impostor_spoke(uv, toward);
                place = vista_impostor_vertex(place, uv, toward, depth_only);
            }
            place = vista_slot_vertex(s, place);
            facing = SHADING == OCTAHEDRAL ? to_sun : vista_slot_normal(s, normal.xyz);
            rotation = s.rotation;
        } else {
            place = tile_position + vista_rotate(tile_rotation, place);
            facing = vista_rotate(tile_rotation, normal.xyz);
            rotation = tile_rotation;
        }
        texel = ground ? drape.xz + drape.yw * position.xz : uv_transform * vec3(uv, 1.0);
        tint = vec4(pow(color.rgb, vec3(2.2)), color.a);
        fade = weight;
        in_shadow_map = (to_shadow * vec4(place + 1.2 * shadow_texel * normalize(facing + 1e-9), 1.0)).xyz * 0.5 + 0.5;
        gl_Position = to_clip * vec4(place, 1.0);
    });

static const char scene_fragment_shader[] = GLSL(
    in vec3 place, facing, in_shadow_map;
    in vec4 own;
    in vec2 texel;
    centroid in vec4 tint;
    flat in float fade;
    flat in vec4 rotation;
    flat in vec3 toward;
    uniform sampler2D color_map, normal_map;
    uniform sampler2DShadow shadow_map;
    uniform vec4 base_color, level_color, to_weights;
    uniform mat4 to_pattern;
    uniform vec3 eye, origin, to_sun, sky;
    uniform float alpha_cutoff, haze_metres, seconds, sea_level;
    uniform int shading_value;
    uniform bool ground, textured, shadows, depth_only, unlit, has_material, on_globe, leaves;
    out vec4 pixel;

    vec3 bare_ground(float flatness)
    {
        vec3 p = origin + place;
        float height = on_globe ? length(p) * (1.0 - 1.0 / length(p / vec3(6378137.0, 6378137.0, 6356752.3))) : p.y;
        vec3 color = mix(vec3(0.09, 0.15, 0.035), vec3(0.17, 0.16, 0.07), smoothstep(1400.0, 2200.0, height));
        color = mix(color, vec3(0.16, 0.145, 0.13), 1.0 - smoothstep(0.72, 0.84, flatness));
        return mix(color, vec3(0.66, 0.69, 0.74), smoothstep(2700.0, 2900.0, height) * smoothstep(0.7, 0.8, flatness));
    }

    /* The steps between pixels come from `place`, which is small where the camera is. */
    void shade_ground(inout vec4 color, inout vec3 up)
    {
        vec4 back = vec4(-rotation.xyz, rotation.w);
        vec3 far_color = textured ? texture(color_map, texel).rgb : base_color.rgb;
        vista_ground_look look = vista_shade_ground(vista_ground_point(
            (to_pattern * vec4(own.xyz, 1.0)).xyz, vista_rotate(back, dFdx(place)), vista_rotate(back, dFdy(place)),
            vista_rotate(back, up), own.xz * to_weights.xy + to_weights.zw, far_color, has_material ? shading_value : 255, base_color.rgb, own.w));
        color = vec4(look.color, 1.0);
        up = vista_rotate(rotation, look.normal);
    }

    void shade_impostor(out vec4 color, out vec3 up)
    {
        vista_impostor_look look = vista_shade_impostor(
            color_map, normal_map, vista_impostor_choose(toward, float(shading_value)), own.xyz, length(dFdx(own.xyz)));
        color = look.color;
        up = normalize(vista_rotate(rotation, look.normal));
    }

    vec4 shade_water(vec4 lit)
    {
        vec3 to_eye = normalize(eye - place);
        vec3 normal = vista_rotate(rotation, vista_water_normal((to_pattern * vec4(own.xyz, 1.0)).xyz, sqrt(length(dFdx(place)) * length(dFdy(place))), seconds));
        float rise = dot(reflect(-to_eye, normal), vista_rotate(rotation, vec3(0.0, 1.0, 0.0)));
        return vista_water_color(lit.rgb, lit.a, sky * (1.0 - 0.5 * rise), vista_water_mirror(normal, to_eye));
    }

    /* White walls in the sun would clip, and lose their colour. */
    vec3 roll_off(vec3 light) { return min(light, 1.0 - 0.4 * exp(min(0.6 - light, 0.0) / 0.4)); }

    /* Shadows fade towards the edge of their map, so that they end in no line. */
    float sunlit_share()
    {
        vec3 off = 2.0 * abs(in_shadow_map - 0.5);
        float lost = smoothstep(0.7, 1.0, max(off.x, max(off.y, off.z)));
        return lost < 1.0 ? mix(texture(shadow_map, in_shadow_map - vec3(0.0, 0.0, 0.0002)), 1.0, lost) : 1.0;
    }

    void main()
    {
        float n = vista_dither(gl_FragCoord.xy);
        vec4 color = base_color * tint * (textured ? texture(color_map, texel) : vec4(1.0));
        vec3 up = normalize(dot(facing, facing) > 1e-9 ? facing : cross(dFdx(place), dFdy(place)));
        if (SHADING == GROUND)
            shade_ground(color, up);
        if (SHADING == OCTAHEDRAL)
            shade_impostor(color, up);
        if (vista_fade_hides(fade, n) || (SHADING != WATER && color.a < (alpha_cutoff < 0.0 ? n : alpha_cutoff)))
            discard;
        if (depth_only)
            return;
        float flatness = on_globe ? dot(up, normalize(origin + place)) : up.y;
        color.rgb = mix(ground && !textured && !has_material ? bare_ground(flatness) : color.rgb, level_color.rgb, level_color.a);
        float sun = leaves ? 0.25 + 0.5 * abs(dot(up, to_sun)) : max(dot(up, to_sun), 0.0);
        if (shadows)
            sun *= sunlit_share();
        if (!unlit)
            color.rgb *= vec3(2.0, 1.85, 1.6) * sun + mix(vec3(0.36, 0.31, 0.22), 0.88 * sky, 0.5 + 0.5 * flatness);
        float under_sea = max(sea_level - origin.y - place.y, 0.0) * (sea_level > 0.0 ? 50.0 : 1.0); /* it has no floor */
        color.rgb = mix(deep_sea, color.rgb, exp(-under_sea * vec3(0.8, 0.22, 0.19)));
        color = SHADING == WATER ? shade_water(color) : vec4(color.rgb, 1.0);
        color.rgb = mix(sky, color.rgb, clearness(distance(place, eye) / haze_metres));
        pixel = vec4(pow(roll_off(color.rgb), vec3(1.0 / 2.2)), color.a);
    });

/* clang-format on */

GLuint scene_program(vista_shading shading, vista_error *error)
{
    static const char *const samplers[] = {[UNIT_COLOR] = "color_map",
                                           [UNIT_SHADOW] = "shadow_map",
                                           [UNIT_SLOTS] = "slots",
                                           [UNIT_NORMALS] = "normal_map",
                                           [UNIT_ALBEDOS] = "vista_albedos",
                                           [UNIT_SURFACES] = "vista_surfaces",
                                           [UNIT_WEIGHTS] = "vista_weights_map"};
    char shared[sizeof weights_glsl + sizeof ground_glsl + sizeof water_glsl +
                sizeof impostor_glsl + 300];
    snprintf(
        shared, sizeof shared,
        "const int SHADING = %d, GROUND = %d, WATER = %d, OCTAHEDRAL = %d;\n%s%s%s%s" DEEP_SEA_GLSL
            HAZE_GLSL,
        shading, VISTA_SHADING_GROUND, VISTA_SHADING_WATER, VISTA_SHADING_OCTAHEDRAL, weights_glsl,
        ground_glsl, water_glsl, impostor_glsl);
    const GLuint program =
        renderer_program(shared, scene_vertex_shader, scene_fragment_shader, error);
    glUseProgram(program);
    for (int unit = 0; program && unit <= UNIT_WEIGHTS; unit++)
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    return program;
}
