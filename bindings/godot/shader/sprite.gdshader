// Particles. scripts/godot puts the renderers' shared code in place of each #include.
shader_type spatial;
render_mode skip_vertex_transform, unshaded, blend_premul_alpha, depth_draw_never, cull_disabled;

// This renderer cannot multiply by alpha after the fog, which would then fill each quad.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
render_mode fog_disabled;
#endif

uniform sampler2D data : filter_nearest, repeat_disable; // sprites.c says what it holds
uniform sampler2D image : source_color, filter_linear_mipmap, repeat_disable;
uniform int emitter;
uniform bool has_image;

varying flat vec4 tint;
varying flat float glow;

vec4 texel_at(int index) {
	return texelFetch(data, ivec2(index & 1023, index >> 10), 0);
}

vec4 uniform_at(int index) {
	return texel_at(int(texel_at(emitter).x) + index);
}

float field_of(int particle, int field) {
	ivec4 header = ivec4(texel_at(emitter));
	int index = field * header.z + particle * header.w;
	vec4 four = texel_at(header.y + (index >> 2));
	vec2 two = (index & 2) == 0 ? four.xy : four.zw;
	return (index & 1) == 0 ? two.x : two.y;
}

#include "colors.gdshaderinc"
#include "src/particles/shader.c"

void vertex() {
	vista_corner corner = vista_particle_corner(INSTANCE_ID, VERTEX_ID);
	vec3 from_eye = MODEL_MATRIX[3].xyz - INV_VIEW_MATRIX[3].xyz + mat3(MODEL_MATRIX) * corner.center;
	VERTEX = mat3(VIEW_MATRIX) * from_eye + vec3(corner.offset, 0.0);
	UV = corner.uv;
	tint = corner.color;
	glow = corner.glow;
}

void fragment() {
	float disc = 1.0 - smoothstep(0.0, 0.5, distance(UV, vec2(0.5)));
	vec4 color = tint * (has_image ? from_godot(texture(image, UV)) : vec4(1.0, 1.0, 1.0, disc));
	ALBEDO = to_godot(color.rgb);
	ALPHA = color.a * (1.0 - glow);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	ALBEDO *= color.a;
#else
	PREMUL_ALPHA_FACTOR = color.a;
#endif
}
