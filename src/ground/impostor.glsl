// Draws octahedral impostors, as docs/ground.md describes. All of it is in the model's own space.
// The baker and `snapshot` compile it as C, which is why it has no swizzles.
// GLSL 3.30, or ES 3.00 with high precision. It declares no inputs, so it fits any stage.
#ifndef VISTA_SHADER
#define VISTA_SHADER
#define vista_float(x) float(x)
#define vista_int(x) int(x)
#define vista_uint(x) uint(x)
#endif

// The axes of a picture, and of a view its square in the atlas and its share of the blend.
struct vista_impostor_view { vec3 right; vec3 up; vec3 toward; vec2 cell; float share; };

struct vista_impostor_views { vista_impostor_view nearest[3]; float side; };

struct vista_impostor_look { vec4 color; vec3 normal; };

VISTA_SHADER vista_impostor_view vista_impostor_facing(vec3 toward)
{
    vista_impostor_view view;
    view.toward = normalize(toward);
    view.right = normalize(vec3(view.toward[2] + 1e-6f, 0.f, -view.toward[0]));
    view.up = cross(view.toward, view.right);
    view.cell = vec2(0.f, 0.f);
    view.share = 1.f;
    return view;
}

// The atlas is the upper half of an octahedron, laid flat: its rim holds the level views.
VISTA_SHADER vista_impostor_view vista_impostor_view_at(vec2 cell, float side)
{
    vec2 signed_cell = cell * (2.f / (side - 1.f)) - 1.f;
    float x = (signed_cell[0] + signed_cell[1]) * .5f, z = (signed_cell[0] - signed_cell[1]) * .5f;
    vista_impostor_view view = vista_impostor_facing(vec3(x, 1.f - abs(x) - abs(z), z));
    view.cell = cell;
    return view;
}

// The three views round the way to the viewer. `side` is the material's shading value.
VISTA_SHADER vista_impostor_views vista_impostor_choose(vec3 toward, float side)
{
    float sum = abs(toward[0]) + max(toward[1], 0.f) + abs(toward[2]) + 1e-9f;
    vec2 at = (vec2(toward[0] + toward[2], toward[0] - toward[2]) / sum + 1.f) * (.5f * (side - 1.f));
    vec2 first = vec2(clamp(floor(at[0]), 0.f, side - 2.f), clamp(floor(at[1]), 0.f, side - 2.f)), part = at - first;
    vista_impostor_views views;
    views.side = side;
    views.nearest[0] = vista_impostor_view_at(first, side);
    views.nearest[1] = vista_impostor_view_at(first + (part[0] > part[1] ? vec2(1.f, 0.f) : vec2(0.f, 1.f)), side);
    views.nearest[2] = vista_impostor_view_at(first + 1.f, side);
    // Cubes favour the nearest view, so that less of the others shows through it.
    vec3 shares = vec3(1.f - max(part[0], part[1]), abs(part[0] - part[1]), min(part[0], part[1]));
    shares *= shares * shares;
    for (int i = 0; i < 3; i++)
        views.nearest[i].share = shares[i] / (shares[0] + shares[1] + shares[2]);
    return views;
}

// The mesh is a square round the model's sphere, whose texture coordinates are each corner's metres
// from the centre. This gives a corner's way from the centre, in radii, once it faces the viewer.
VISTA_SHADER vec3 vista_impostor_spoke(vec2 uv, vec3 toward)
{
    vista_impostor_view view = vista_impostor_facing(toward);
    return (view.right * uv[0] + view.up * uv[1]) / abs(uv[0]);
}

// Where that corner lies. In a shadow map it stands back, or it would shade half of itself.
VISTA_SHADER vec3 vista_impostor_vertex(vec3 position, vec2 uv, vec3 toward, bool is_caster)
{
    vec3 spoke = vista_impostor_spoke(uv, toward) - normalize(toward) * (is_caster ? .4f : 0.f);
    return position - vec3(uv[0], uv[1], 0.f) + spoke * abs(uv[0]);
}

// `spoke` is blended from the corners', and `grain` is how far it moves from one pixel to the next.
// The colour's alpha is for the material's alpha test.
VISTA_SHADER vista_impostor_look vista_shade_impostor(sampler2D colors, sampler2D normals, vista_impostor_views views, vec3 spoke, float grain)
{
    vista_impostor_look look;
    look.color = vec4(0.f, 0.f, 0.f, 0.f);
    look.normal = views.nearest[0].toward * .001f;
    float texels = vista_float(textureSize(colors, 0)[0]) / views.side;
    float mip = clamp(log2(grain * texels * .5f), 0.f, max(log2(texels) - 2.f, 0.f)), rim = 1.f - exp2(mip) / texels;
    for (int i = 0; i < 3; i++) {
        vista_impostor_view view = views.nearest[i];
        float x = dot(spoke, view.right), y = dot(spoke, view.up);
        if (x * x + y * y > 1.f)
            continue;
        vec2 uv = (view.cell + vec2(.5f + .5f * clamp(x, -rim, rim), .5f - .5f * clamp(y, -rim, rim))) / views.side;
        vec4 color = textureLod(colors, uv, mip);
        float share = view.share * color[3];
        if (share == 0.f)
            continue;
        vec4 tilt = textureLod(normals, uv, mip) * 2.f - 1.f;
        look.color += vec4(color[0], color[1], color[2], 1.f) * share;
        look.normal += (view.right * tilt[0] + view.up * tilt[1] + view.toward * sqrt(max(1.f - tilt[0] * tilt[0] - tilt[1] * tilt[1], 0.f))) * share;
    }
    float alpha = look.color[3];
    look.color /= max(alpha, .001f);
    look.color[3] = alpha;
    return look;
}
