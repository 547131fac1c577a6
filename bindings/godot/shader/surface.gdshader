// One text gives every shader. materials.c defines SHADING, TWO_SIDED, UNLIT, DETAILED, CLAMPED,
// WRAP and FILTER before it, and scripts/godot puts the shared code in place of each #include.
shader_type spatial;
render_mode skip_vertex_transform;

#define PLAIN 0
#define GROUND 1
#define WATER 2
#define OCTAHEDRAL 3

#if TWO_SIDED || SHADING == OCTAHEDRAL
render_mode cull_disabled;
#endif
#if UNLIT
render_mode unshaded;
#endif

uniform sampler2D color_map : source_color, hint_default_white, FILTER, WRAP;
uniform vec4 base_color;
uniform vec4 map_rows[10];
uniform vec3 emissive;
uniform vec4 ground_frame[5]; // a vista_ground_frame: the columns of `place`, and `in_tile`
uniform float metallic;
uniform float roughness;
uniform float alpha_cutoff; // below 0: it is blended, by dithering
uniform float tile_weight = 1.0;
uniform int shading_value;
uniform bool has_normals;
uniform bool has_color_map;

#if DETAILED || SHADING == OCTAHEDRAL
uniform sampler2D normal_map : hint_normal, FILTER, WRAP;
#endif
#if DETAILED
uniform sampler2D metallic_roughness_map : hint_default_white, FILTER, WRAP;
uniform sampler2D occlusion_map : hint_default_white, FILTER, WRAP;
uniform sampler2D emissive_map : source_color, hint_default_white, FILTER, WRAP;
#endif

varying vec3 own_place; // the place in a tile, or an impostor's spoke
varying vec3 facing; // the normal in view space, which Godot would turn on a back face
varying flat float fade_weight;
#if SHADING == OCTAHEDRAL
varying flat vec3 to_viewer;
#endif
#if SHADING != PLAIN
varying flat mat3 to_view;
#endif

#include "colors.gdshaderinc"
#include "src/view/slots.glsl"
#if SHADING == GROUND || SHADING == WATER || CLAMPED
#include "src/ground/weights.glsl"
#endif
#if SHADING == GROUND
#include "src/ground/ground.glsl"
#elif SHADING == WATER
#include "src/ground/water.glsl"
#elif SHADING == OCTAHEDRAL
#include "src/ground/impostor.glsl"
#endif

void vertex() {
	// The camera is subtracted before anything small is added, so nothing shakes far from the origin.
	vec3 from_eye = MODEL_MATRIX[3].xyz - INV_VIEW_MATRIX[3].xyz;
	mat3 basis = mat3(MODEL_MATRIX);
	mat3 view = mat3(VIEW_MATRIX);
	vec3 squares = vec3(dot(basis[0], basis[0]), dot(basis[1], basis[1]), dot(basis[2], basis[2]));
	own_place = VERTEX;
#if SHADING == OCTAHEDRAL
	bool is_parallel = PROJECTION_MATRIX[3][3] != 0.0;
	vec3 way = is_parallel ? INV_VIEW_MATRIX[2].xyz : -from_eye - basis * (VERTEX - vec3(UV, 0.0));
	to_viewer = way * basis / squares;
	own_place = vista_impostor_spoke(UV, to_viewer);
	VERTEX = vista_impostor_vertex(VERTEX, UV, to_viewer, IN_SHADOW_PASS);
	NORMAL = to_viewer;
#endif
#if SHADING != PLAIN
	to_view = view * basis;
#endif
	VERTEX = view * (from_eye + basis * VERTEX);
	NORMAL = normalize(view * (basis * (NORMAL / squares)));
	facing = NORMAL;
	fade_weight = tile_weight + INSTANCE_CUSTOM.x;
}

vec2 map_uv(int kind, vec2 first, vec2 second) {
	vec3 uv = vec3(map_rows[2 * kind].w == 0.0 ? first : second, 1.0);
	return vec2(dot(map_rows[2 * kind].xyz, uv), dot(map_rows[2 * kind + 1].xyz, uv));
}

#if DETAILED
// The frame comes from derivatives, since not every mesh has tangents. Green points to a lower v.
vec3 mapped_normal(vec3 normal, vec3 across, vec3 down, vec2 uv) {
	vec2 tilt = texture(normal_map, uv).xy * 2.0 - 1.0;
	vec3 a = cross(down, normal);
	vec3 b = cross(normal, across);
	vec3 u = a * dFdx(uv.x) + b * dFdy(uv.x);
	vec3 v = a * dFdx(uv.y) + b * dFdy(uv.y);
	float scale = sign(dot(across, a)) * map_rows[5].w / max(max(length(u), length(v)), 1e-18);
	return normalize((u * tilt.x - v * tilt.y) * scale + normal * sqrt(max(1.0 - dot(tilt, tilt), 0.001)));
}
#endif

#if SHADING == PLAIN && CLAMPED
// Grass, and rock where it is steep. It is mottled, or nothing would show its distance or its shape.
// What is finer than a pixel `grain` metres wide is left out.
vec3 bare_color(vec3 place, float flatness, float grain) {
	vec2 mottle = vec2(0.0);
	for (float per_metre = 1.0 / 64.0; per_metre < 32.0 && grain * per_metre < 1.0; per_metre *= 4.0) {
		vista_pair noise = vista_noise_pair(place.x + place.z, place.z - place.x, per_metre);
		mottle += vec2(noise.a, noise.b) * (1.0 - grain * per_metre);
	}
	vec3 grass = mix(vec3(0.06, 0.12, 0.025), vec3(0.13, 0.14, 0.045), smoothstep(-1.5, 1.5, mottle.x));
	float cover = smoothstep(0.64, 0.78, flatness + 0.04 * mottle.x);
	return mix(vec3(0.13, 0.105, 0.08), grass, cover) * exp2(0.3 * mottle.y);
}
#endif

vec3 in_pattern(vec3 own) {
	return (mat4(ground_frame[0], ground_frame[1], ground_frame[2], ground_frame[3]) * vec4(own, 1.0)).xyz;
}

void fragment() {
	vec3 across = dFdx(VERTEX);
	vec3 down = dFdy(VERTEX);
	vec3 level = normalize(cross(across, down));
	vec3 normal = has_normals ? normalize(facing) : faceforward(level, VERTEX, level);
	vec4 texel = from_godot(texture(color_map, map_uv(0, UV, UV2)));
	vec4 color = base_color * vec4(to_linear(COLOR.rgb), COLOR.a) * texel;
	vec3 glow = emissive;
	METALLIC = metallic;
	ROUGHNESS = roughness;
#if SHADING == GROUND
	vista_ground_look look = vista_shade_ground(vista_ground_point(
			in_pattern(own_place), across * to_view, down * to_view, normal * to_view, own_place.xz * ground_frame[4].xy + ground_frame[4].zw,
			has_color_map ? texel.rgb : base_color.rgb, shading_value, base_color.rgb, UV2.x));
	color = vec4(look.color, 1.0);
	normal = to_view * look.normal;
	ROUGHNESS = look.roughness;
	SPECULAR = 0.2;
#elif SHADING == WATER
	// Godot mirrors its own sky, so the shared code gives only the ripples and the opacity.
	normal = to_view * vista_water_normal(in_pattern(own_place), sqrt(length(across) * length(down)), TIME);
	ALPHA = vista_water_color(color.rgb, color.a, color.rgb, vista_water_mirror(normal, VIEW)).a;
	ROUGHNESS = 0.05;
	SPECULAR = 0.3;
#elif SHADING == OCTAHEDRAL
	vista_impostor_look look = vista_shade_impostor(color_map, normal_map,
			vista_impostor_choose(to_viewer, float(shading_value)), own_place, length(dFdx(own_place)));
	color = from_godot(look.color);
	normal = normalize(to_view * look.normal);
#elif CLAMPED
	if (shading_value == 255 && !has_color_map) {
		color.rgb *= bare_color(in_pattern(own_place), dot(normal, VIEW_MATRIX[1].xyz), length(across) + length(down));
		SPECULAR = 0.0;
	}
#endif
#if DETAILED
	vec4 finish = texture(metallic_roughness_map, map_uv(1, UV, UV2));
	METALLIC *= finish.b;
	ROUGHNESS *= finish.g;
	normal = mapped_normal(normal, across, down, map_uv(2, UV, UV2));
	AO = mix(1.0, texture(occlusion_map, map_uv(3, UV, UV2)).r, map_rows[7].w);
	glow *= from_godot(texture(emissive_map, map_uv(4, UV, UV2))).rgb;
#endif
	float dither = vista_dither(FRAGCOORD.xy);
	if (vista_fade_hides(fade_weight, dither)) {
		discard;
	}
#if SHADING != WATER
	if (color.a < (alpha_cutoff < 0.0 ? dither : alpha_cutoff)) {
		discard;
	}
#endif
	ALBEDO = to_godot(color.rgb);
	EMISSION = to_godot(glow);
	NORMAL = normal;
#if TWO_SIDED && SHADING != WATER
	BACKLIGHT = vec3(0.35);
#endif
}
