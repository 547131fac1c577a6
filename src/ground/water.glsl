// Draws lakes and rivers, as docs/ground.md describes. It follows weights.glsl.
// `snapshot` compiles it as C, which is why it has no swizzles.

// The normal at a place, which is as in ground.glsl. Ripples that are finer than a pixel `grain`
// metres wide are left out.
VISTA_SHADER vec3 vista_water_normal(vec3 place, float grain, float seconds)
{
    vec3 normal = vec3(0.f, 1.f, 0.f);
    float per_metre = .125f, drift = .3f;
    for (int octave = 0; octave < 4; octave++) {
        vista_pair tilt = vista_noise_pair(place[0] + place[2] + drift * seconds, place[2] - place[0], per_metre);
        normal += vec3(tilt.a, 0.f, tilt.b) * (.012f + .008f * vista_float(octave)) * (1.f - smoothstep(.1f, .4f, grain * per_metre));
        per_metre *= octave == 0 ? 4.f : 2.f;
        drift *= -.8f;
    }
    return normalize(normal);
}

// The share of the sky that it mirrors. `to_eye` is of unit length.
VISTA_SHADER float vista_water_mirror(vec3 normal, vec3 to_eye)
{
    float grazing = 1.f - clamp(dot(normal, to_eye), 0.f, 1.f), squared = grazing * grazing;
    return .03f + .75f * squared * squared * grazing;
}

// The colour and opacity to blend over the bed. `lit` is the vertex colour in the scene's light, and
// `opacity` its alpha. The mirror sets in within the first centimetres of depth.
VISTA_SHADER vec4 vista_water_color(vec3 lit, float opacity, vec3 mirrored, float mirror)
{
    mirror *= smoothstep(0.f, .08f, opacity);
    float both = max(opacity + mirror - opacity * mirror, .0001f);
    vec3 color = lit + (mirrored - lit) * (mirror / both);
    return vec4(color[0], color[1], color[2], both);
}
