// Draws ground materials, as docs/ground.md describes. It follows weights.glsl, in a fragment shader.
// `snapshot` compiles it as C, which is why it has no swizzles.

// From vista_ground_palette. The two arrays repeat, and have mips.
uniform highp sampler2DArray vista_albedos;
uniform highp sampler2DArray vista_surfaces;
uniform vec4 vista_layers[32];
// The tile's "materials" raster, and the metres between its texels; 0 if it has none.
uniform highp sampler2D vista_weights_map;
uniform float vista_weights_spacing;

// The directions are in the tile's own axes.
struct vista_ground_point {
    vec3 place;  // the position, through the `place` of the tile's vista_ground_frame
    vec3 across; // how far that moves from this pixel to the next, and to the one below
    vec3 down;
    vec3 normal;
    vec2 in_tile; // x and z, through its `in_tile`
    vec3 far_color;
    int layer;       // of the part's material; or 255
    vec3 part_color; // that material's base colour
    float depth;     // the normal's fourth component
};

struct vista_ground_look { vec3 color; vec3 normal; float roughness; };

// A material at a point: its colour over its mean, and how it tilts the normal.
struct vista_detail { vec3 ratio; vec3 tilt; float roughness; };

VISTA_SHADER vista_detail vista_no_detail(void)
{
    vista_detail none;
    none.ratio = vec3(1.f, 1.f, 1.f);
    none.tilt = vec3(0.f, 0.f, 0.f);
    none.roughness = 1.f;
    return none;
}

VISTA_SHADER vista_detail vista_mix_details(vista_detail a, vista_detail b, float share)
{
    a.ratio += (b.ratio - a.ratio) * share;
    a.tilt += (b.tilt - a.tilt) * share;
    a.roughness += (b.roughness - a.roughness) * share;
    return a;
}

VISTA_SHADER vec3 vista_rgb(vec4 texel) { return vec3(texel[0], texel[1], texel[2]); }

VISTA_SHADER vec3 vista_mean_of(int layer)
{
    return vista_rgb(vista_layers[layer]) + vec3(.001f, .001f, .001f);
}

// Brighter spots stand in for higher ones.
VISTA_SHADER float vista_height_of(vista_detail detail) { return dot(detail.ratio, vec3(.3f, .6f, .1f)); }

// A plane that a texture lies in: the point and the pixel's size, in repeats.
struct vista_texture_plane { vec3 u; vec3 v; vec2 uv; vec2 across; vec2 down; };

VISTA_SHADER vista_detail vista_read_detail(int layer, vista_texture_plane p, float patch_number)
{
    vec3 at = vec3(p.uv[0] + .618034f * patch_number, p.uv[1] + .414214f * patch_number, vista_float(layer));
    vec4 surface = textureGrad(vista_surfaces, at, p.across, p.down);
    vista_detail detail;
    detail.ratio = vista_rgb(textureGrad(vista_albedos, at, p.across, p.down)) / vista_mean_of(layer);
    detail.tilt = p.u * (2.f * surface[0] - 1.f) - p.v * (2.f * surface[1] - 1.f);
    detail.roughness = surface[2];
    return detail;
}

// Noise cuts the plane into patches, and each shifts the texture its own way, so it never repeats.
VISTA_SHADER vista_detail vista_detail_in_plane(int layer, vista_ground_point at, vec3 u, vec3 v, float repeats, float blur)
{
    vista_texture_plane p;
    vec2 metres = vec2(dot(at.place, u), dot(at.place, v));
    p.u = u;
    p.v = v;
    p.uv = metres * repeats;
    p.across = vec2(dot(at.across, u), dot(at.across, v)) * repeats;
    p.down = vec2(dot(at.down, u), dot(at.down, v)) * repeats;
    if (max(dot(p.across, p.across), dot(p.down, p.down)) < blur * blur) {
        p.across = vec2(blur, 0.f);
        p.down = vec2(0.f, blur);
    }
    float patches = 3.f * vista_noise_pair(metres[0], metres[1], max(exp2(floor(log2(repeats)) - 1.f), 1.f / 2048.f)).a;
    float next = smoothstep(.35f, .65f, patches - floor(patches));
    vista_detail detail = vista_read_detail(layer, p, floor(patches) + (next < 1.f ? 0.f : 1.f));
    if (next > 0.f && next < 1.f)
        detail = vista_mix_details(detail, vista_read_detail(layer, p, floor(patches) + 1.f), next);
    return detail;
}

// From above, and on steep ground from the sides, so that no cliff stretches it.
VISTA_SHADER vista_detail vista_detail_at_scale(int layer, vista_ground_point at, float repeats, float blur)
{
    vista_detail detail = vista_no_detail();
    float most = max(abs(at.normal[1]), max(abs(at.normal[0]), abs(at.normal[2]))), sum = 0.f;
    for (int axis = 0; axis < 3; axis++) {
        float weight = abs(at.normal[axis]) - .8f * most;
        if (weight <= 0.f)
            continue;
        sum += weight;
        vec3 u = axis == 0 ? vec3(0.f, 0.f, 1.f) : vec3(1.f, 0.f, 0.f);
        vec3 v = axis == 1 ? vec3(0.f, 0.f, 1.f) : vec3(0.f, -1.f, 0.f);
        detail = vista_mix_details(detail, vista_detail_in_plane(layer, at, u, v, repeats, blur), weight / sum);
    }
    return detail;
}

// The texture lies over itself 8 and 64 times as large, faintly on level ground and fully on cliffs.
// That keeps it alive from afar, where its own size blurs to the mean.
VISTA_SHADER vista_detail vista_detail_of(int layer, vista_ground_point at, float grain)
{
    vista_detail detail = vista_no_detail();
    float steepness = smoothstep(.1f, .35f, 1.f - at.normal[1]);
    for (int scale = 2; layer != 255 && scale >= 0; scale--) {
        float repeats = vista_layers[layer][3] / vista_float(1 << 3 * scale);
        float kept = 1.f - smoothstep(.06f, .2f, grain * repeats);
        if (kept == 0.f && scale < 2)
            break;
        vista_detail own = vista_detail_at_scale(layer, at, repeats, scale == 0 ? 0.f : .03f - .024f * steepness);
        float strength = scale == 0 ? kept : kept * (.45f + .3f * steepness);
        detail.ratio *= (own.ratio - 1.f) * strength + 1.f;
        detail.tilt += own.tilt * (scale == 0 ? kept : kept * (.1f + .7f * steepness));
        detail.roughness += (own.roughness - detail.roughness) * (scale == 2 ? 1.f : kept);
    }
    return detail;
}

VISTA_SHADER vista_weights vista_weights_at(vec2 in_tile)
{
    float last = vista_float(textureSize(vista_weights_map, 0)[0] - 1);
    float x = clamp(in_tile[0] / vista_weights_spacing, 0.f, last), z = clamp(in_tile[1] / vista_weights_spacing, 0.f, last);
    float left = min(floor(x), last - 1.f), top = min(floor(z), last - 1.f);
    uint texels[4];
    for (int i = 0; i < 4; i++) {
        vec4 bytes = texelFetch(vista_weights_map, ivec2(vista_int(left) + (i & 1), vista_int(top) + (i >> 1)), 0) * 255.f + .5f;
        texels[i] = vista_uint(bytes[0]) | vista_uint(bytes[1]) << 8 | vista_uint(bytes[2]) << 16;
    }
    return vista_weights_between(texels, x - left, z - top);
}

// Compressing the far colour shifts its hue a little, which shows as pink and green on grey stone.
// So a hue that is close to the material's own becomes that, as far as `trust` goes.
VISTA_SHADER vec3 vista_true_hue(vec3 color, int layer, float trust)
{
    if (layer == 255)
        return color;
    float brightness = dot(color, vec3(.3f, .6f, .1f)) + .001f;
    vec3 off = color - vista_mean_of(layer) * (brightness / dot(vista_mean_of(layer), vec3(.3f, .6f, .1f)));
    return color - off * (trust * (1.f - smoothstep(.15f, .6f, length(off) / brightness)));
}

// The two materials that may show at a point, with the colours that they are to average. Together
// all that the weights hold average the far colour, so distance changes nothing.
struct vista_rivals { int layers[2]; vec3 colors[2]; float lead; };

VISTA_SHADER vista_rivals vista_rivals_at(vista_ground_point at, float grain)
{
    vista_rivals r;
    r.layers[0] = r.layers[1] = 255;
    r.colors[0] = r.colors[1] = at.far_color;
    r.lead = 1.f;
    if (vista_weights_spacing == 0.f)
        return r;
    vista_weights w = vista_weights_at(at.in_tile);
    vec3 expected = vec3(0.f, 0.f, 0.f);
    bool is_mixed = false;
    for (int i = 0; i < 8; i++) {
        expected += (w.layers[i] == 255 ? at.far_color + .001f : vista_mean_of(w.layers[i])) * w.shares[i];
        is_mixed = is_mixed || w.layers[i] != w.layers[0];
    }
    // The weights of far tiles have no alpha. They are too coarse to sharpen the far colour with.
    float apart = texelFetch(vista_weights_map, ivec2(0, 0), 0)[3] * (1.f - smoothstep(.15f, .6f, grain / vista_weights_spacing));
    r.layers[0] = w.layers[0];
    if (!is_mixed) {
        r.colors[0] = vista_true_hue(at.far_color, r.layers[0], apart);
        return r;
    }
    vista_layer_choice choice = vista_choose_layers(w, vista_fraying(at.place[0], at.place[1], at.place[2], grain));
    r.layers[0] = choice.first;
    r.layers[1] = choice.second;
    r.lead = choice.lead;
    // Scaling each channel would magnify the far colour's errors in one that a material lacks.
    float gain = apart * dot(at.far_color, vec3(.3f, .6f, .1f)) / dot(expected, vec3(.3f, .6f, .1f));
    for (int i = 0; i < 2; i++) {
        vec3 color = at.far_color + ((r.layers[i] == 255 ? at.far_color : vista_mean_of(r.layers[i])) - expected) * gain;
        r.colors[i] = vista_true_hue(vec3(max(color[0], 0.f), max(color[1], 0.f), max(color[2], 0.f)), r.layers[i], apart);
    }
    return r;
}

VISTA_SHADER vista_ground_look vista_shade_ground(vista_ground_point at)
{
    float grain = sqrt(length(at.across) * length(at.down));
    // A road frays over the outer part of its half, but not once it is only a few pixels wide.
    float inside = at.layer == 255 ? 0.f : at.depth * 4.f + grain * 2.f;
    vista_rivals r = vista_rivals_at(at, grain);
    if (inside > 0.f) {
        r.layers[1] = r.layers[0];
        r.colors[1] = r.colors[0];
        r.layers[0] = at.layer;
        r.colors[0] = at.part_color;
    }
    float softness = 1.f / (.3f + min(grain, 2.f));
    float lead = inside > 0.f ? 3.f * inside - 2.f + 1.2f * vista_noise_pair(at.place[0], at.place[2], 1.f).a : r.lead * 2.f * softness;
    vista_detail details[2];
    details[1] = vista_no_detail();
    for (int i = 0; i < (lead < 1.5f ? 2 : 1); i++)
        details[i] = vista_detail_of(r.layers[i], at, grain);
    float under = (1.f - smoothstep(-.7f, .7f, lead + vista_height_of(details[0]) - vista_height_of(details[1]))) * (1.f - smoothstep(1.f, 1.5f, lead));
    for (int i = 0; i < 2; i++)
        details[i].ratio *= r.colors[i];
    vista_detail both = vista_mix_details(details[0], details[1], under);
    vista_ground_look look;
    look.color = both.ratio;
    look.normal = normalize(at.normal + both.tilt - at.normal * dot(at.normal, both.tilt));
    look.roughness = both.roughness;
    return look;
}
