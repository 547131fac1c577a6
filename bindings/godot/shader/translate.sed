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
