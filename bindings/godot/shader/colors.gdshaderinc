vec3 to_linear(vec3 c) {
	return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

// The Compatibility renderer gives and takes colours in sRGB.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
vec4 from_godot(vec4 c) { return vec4(to_linear(c.rgb), c.a); }
vec3 to_godot(vec3 c) {
	return mix(c * 12.92, 1.055 * pow(max(c, vec3(0.0)), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}
#else
vec4 from_godot(vec4 c) { return c; }
vec3 to_godot(vec3 c) { return c; }
#endif
