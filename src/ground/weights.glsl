// Which ground materials lie at a point. The core compiles this as C too, so that queries and cover
// agree with what is drawn. That is why it has no vectors.
// GLSL 3.30, or ES 3.00 with high precision. It declares no inputs.
#ifndef VISTA_SHADER
#define VISTA_SHADER
#define vista_float(x) float(x)
#define vista_int(x) int(x)
#define vista_uint(x) uint(x)
#endif

// Two smooth, unrelated numbers from -1 to 1.
struct vista_pair { float a; float b; };

// The two layers of each of four texels. Their shares add up to 1. Layer 255 is no material.
struct vista_weights { int layers[8]; float shares[8]; };

// The layer that lies on top, and its nearest rival. `lead` is from 0, a tie, to 1.
struct vista_layer_choice { int first; int second; float lead; };

VISTA_SHADER float vista_ease(float t) { return t * t * (3.f - 2.f * t); }

// `per_metre` is a power of two, so the noise repeats after 4,096 m, as places do. Each slice has
// noise of its own.
VISTA_SHADER vista_pair vista_noise_slice(float x, float z, float per_metre, int slice)
{
    float west = floor(x * per_metre), north = floor(z * per_metre);
    float across = vista_ease(x * per_metre - west), down = vista_ease(z * per_metre - north);
    int wrap = vista_int(4096.f * per_metre) - 1;
    vista_pair sum;
    sum.a = -1.f;
    sum.b = -1.f;
    for (int i = 0; i < 4; i++) {
        uint bits = vista_uint((vista_int(west) + (i & 1)) & wrap) * 0x9e3779b1u ^
                    vista_uint((vista_int(north) + (i >> 1)) & wrap) * 0x85ebca77u ^
                    vista_uint(slice & wrap) * 0xc2b2ae3du;
        bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
        bits = (bits ^ bits >> 13) * 0x297a2d39u;
        float share = ((i & 1) == 1 ? across : 1.f - across) * (i > 1 ? down : 1.f - down) / 2047.5f;
        sum.a += share * vista_float(bits >> 20);
        sum.b += share * vista_float(bits >> 8 & 4095u);
    }
    return sum;
}

VISTA_SHADER vista_pair vista_noise_pair(float x, float z, float per_metre)
{
    return vista_noise_slice(x, z, per_metre, 0);
}

// What frays the borders between materials, at a place. Whatever is finer than a pixel `grain`
// metres wide is left out. It varies with the height too, so that no slope stretches it.
VISTA_SHADER vista_pair vista_fraying(float x, float y, float z, float grain)
{
    vista_pair sum;
    sum.a = 0.f;
    sum.b = 0.f;
    float per_metre = .0625f, strength = .6f;
    for (int octave = 0; octave < 3 && grain * per_metre < .5f; octave++) {
        float level = floor(y * per_metre), up = vista_ease(y * per_metre - level);
        float kept = grain * per_metre < .25f ? strength : strength * (2.f - 4.f * grain * per_metre);
        for (int i = 0; i < 2; i++) {
            // The axes are turned, or borders would run along those of the texels.
            vista_pair one = vista_noise_slice(x + z, z - x, per_metre, vista_int(level) + i);
            sum.a += kept * (i == 1 ? up : 1.f - up) * one.a;
            sum.b += kept * (i == 1 ? up : 1.f - up) * one.b;
        }
        per_metre *= 4.f;
        strength *= .6f;
    }
    return sum;
}

// Between four texels, row by row. Each is red + 256 green + 65,536 blue: two layers, and the
// second one's share in 255ths.
VISTA_SHADER vista_weights vista_weights_between(uint texels[4], float across, float down)
{
    vista_weights w;
    for (int i = 0; i < 4; i++) {
        float own = ((i & 1) == 1 ? across : 1.f - across) * (i > 1 ? down : 1.f - down);
        w.layers[i] = vista_int(texels[i] & 255u);
        w.layers[i + 4] = vista_int(texels[i] >> 8 & 255u);
        w.shares[i + 4] = own * vista_float(texels[i] >> 16 & 255u) / 255.f;
        w.shares[i] = own - w.shares[i + 4];
    }
    return w;
}

// Whether one layer has all four texels to itself, which is the usual case.
VISTA_SHADER bool vista_is_one_layer(uint texels[4])
{
    return ((texels[0] ^ texels[1]) | (texels[0] ^ texels[2]) | (texels[0] ^ texels[3]) |
            (texels[0] >> 16 & 255u)) == 0u;
}

// From -1 to 1 and back as `turns` grows by 1.
VISTA_SHADER float vista_zigzag_wave(float turns)
{
    float part = turns - floor(turns);
    return part < .5f ? 4.f * part - 1.f : 3.f - 4.f * part;
}

// Each layer takes the fraying from a direction of its own, so that any two differ.
VISTA_SHADER vista_layer_choice vista_choose_layers(vista_weights w, vista_pair fraying)
{
    vista_layer_choice choice;
    choice.first = 255;
    choice.second = 255;
    float best = 0.f, rival = 0.f;
    for (int i = 0; i < 8; i++) {
        int layer = w.layers[i];
        float turns = .381966f * vista_float(layer), score = 0.f;
        for (int k = 0; k < 8; k++)
            score += w.layers[k] == layer ? w.shares[k] : 0.f;
        float luck = 1.f + fraying.a * vista_zigzag_wave(turns) + fraying.b * vista_zigzag_wave(turns + .25f);
        score *= luck * luck + .01f;
        if (score > best) {
            choice.second = choice.first;
            choice.first = layer;
            rival = best;
            best = score;
        } else if (score > rival && layer != choice.first) {
            choice.second = layer;
            rival = score;
        }
    }
    choice.lead = (best - rival) / (best + rival);
    return choice;
}
