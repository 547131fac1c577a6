# Turns the renderers' shared GLSL into Godot's shading language, which is nearly the same.
/^#/d
s/VISTA_SHADER //
s/vista_(float|int|uint)\(/\1(/g
s/\(void\)/()/

# A MultiMesh places the instances, so of slots.glsl only the fades are needed.
/^struct vista_slot /,/^vec3 vista_slot_normal/d

# A sampler says how it is read.
s/^(uniform .* vista_albedos);/\1 : source_color, FILTER, repeat_enable;/
s/^(uniform .* vista_surfaces);/\1 : FILTER, repeat_enable;/
s/textureGrad\(vista_albedos[^)]*\)/from_godot(&)/

# Godot shifts a uint only by a uint. The shared code shifts an int by less than 8.
s/(>>|<<) (8|[1-3][0-9])\b/\1 \2u/g

# The particles' code is a string in C. It reads a texture here, and only vertex() knows the ids.
/^\/\* The twin of kernels.c/,/uniform vec4 vista_uniforms/d
/^    \}\) "/,$ { s/^    \}\).*/}/p; d }
s/vista_uniforms\[([^]]*)\]/uniform_at(\1)/g
s/vista_field([0-9]+)/field_of(particle, \1)/g
s/vista_particle_step\(inout/vista_particle_step(int particle, inout/
s/vista_particle_step\(center/vista_particle_step(particle, center/
s/vista_particle_corner\(\)/vista_particle_corner(int particle, int quad_corner)/
s/gl_InstanceID/particle/
s/gl_VertexID/quad_corner/g
