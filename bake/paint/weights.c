/* Which materials lie on a leaf, by the description's rules. */
#include "bake/paint/sheet.h"
#include "src/base/bits.h"
#include "src/ground/clumps.h"

enum { NO_MATERIAL = VISTA_MAX_GROUND_MATERIALS };
enum { SHARE_STEP = 42 }; /* of 255: finer shares cost bytes, and fraying hides the steps */

#define SLOPE_RAMP 3.0 /* degrees on either side of a limit, over which a material sets in */
#define LEAST_HEIGHT_RAMP 0.05 /* metres */

static void mix_add(vista_layer_mix *mix, uint32_t layer, float share)
{
    if (share <= 0)
        return;
    mix->shares[layer] += share;
    mix->present |= UINT64_C(1) << layer;
}

void vista_mix_add_texel(vista_layer_mix *mix, const uint8_t weights[4], float share)
{
    const float second = share * (float)weights[2] / UINT8_MAX;
    mix_add(mix, VISTA_MIN(weights[0], NO_MATERIAL), share - second);
    mix_add(mix, VISTA_MIN(weights[1], NO_MATERIAL), second);
}

void vista_mix_to_texel(vista_layer_mix *mix, uint8_t weights[4])
{
    uint8_t layers[2] = {VISTA_NO_LAYER, VISTA_NO_LAYER};
    float shares[2] = {0, 0};
    VISTA_EACH_BIT (i, mix->present) {
        const uint8_t layer = i == NO_MATERIAL ? VISTA_NO_LAYER : (uint8_t)i;
        if (mix->shares[i] > shares[0])
            layers[1] = layers[0], shares[1] = shares[0], layers[0] = layer,
            shares[0] = mix->shares[i];
        else if (mix->shares[i] > shares[1])
            layers[1] = layer, shares[1] = mix->shares[i];
        mix->shares[i] = 0;
    }
    mix->present = 0;
    const int steps =
        shares[1] > 0 ? (int)(shares[1] / (shares[0] + shares[1]) * UINT8_MAX / SHARE_STEP + 0.5F)
                      : 0;
    memcpy(weights,
           (uint8_t[]){layers[0], layers[steps > 0], (uint8_t)(steps * SHARE_STEP), UINT8_MAX}, 4);
}

/* ---- The rules ------------------------------------------------------------------------------- */

static float outline_share(const vista_region *region, vista_point at, vista_point step)
{
    enum { SIDE = 3 };
    int inside = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        inside += vista_region_holds(region, (vista_point){at.x + (i % SIDE - 1) * step.x / SIDE,
                                                           at.z + (row - 1) * step.z / SIDE});
    }
    return (float)inside / (SIDE * SIDE);
}

float vista_brush_mask(vista_brush *b, uint32_t index, unsigned channel, vista_point at)
{
    const vista_picture *mask = &b->painting->masks.items[index];
    const double width = vista_texel_width(&b->grid);
    const vista_point step = vista_texel_step(&b->grid);
    float rgba[4];
    vista_picture_sample(mask, &b->cache, at, width, rgba);
    const float drawn = channel ? rgba[channel - 1] / UINT8_MAX
                                : rgba[0] / (mask->brightest == 1 ? 1.0F : UINT8_MAX);
    return vista_rect_holds(vista_rect_grown(vista_region_bounds(&mask->region), step.x), at)
               ? fmaxf(drawn, outline_share(&mask->region, at, step))
               : drawn;
}

static float share_in_mask(vista_brush *b, uint32_t index, const vista_material_spec *m,
                           vista_point at)
{
    const double width = vista_texel_width(&b->grid), reach = m->margin + width / 2;
    const double gap = m->margin > 0 ? vista_region_gap(&b->painting->masks.items[index].region,
                                                        b->stage->mosaic->grid, at, reach)
                                     : reach;
    const float near = (float)((reach - gap) / width);
    return near >= 1 ? 1 : fmaxf(near, vista_brush_mask(b, index, m->channel, at));
}

typedef struct spot {
    vista_point at;
    double height, slope, height_ramp;
} spot;

static double ramp(double beyond, double half_width)
{
    return VISTA_CLAMP(0.5 + beyond / (2 * half_width), 0, 1);
}

/* The cheapest tests come first. */
static float share_of(vista_brush *b, const vista_placing *placing, const vista_material_spec *m,
                      const spot *s)
{
    const vista_scatter_spec *p = placing->spec;
    double share = ramp(s->height - p->min_height, s->height_ramp) *
                   ramp(p->max_height - s->height, s->height_ramp);
    share *= p->min_slope > 0 ? ramp(s->slope - p->min_slope, fmin(SLOPE_RAMP, p->min_slope)) : 1;
    share *= p->max_slope < 90
                 ? ramp(p->max_slope - s->slope, VISTA_CLAMP(p->max_slope, 0.01, SLOPE_RAMP))
                 : 1;
    if (share > 0 && !isnan(p->clumping.size))
        share *= vista_clump_share(p->clumping.seed, placing->clump_threshold,
                                   s->at.x / p->clumping.size, s->at.z / p->clumping.size);
    return share <= 0
               ? 0
               : (float)share *
                     (placing->mask == VISTA_NONE ? 1 : share_in_mask(b, placing->mask, m, s->at));
}

/* From the topmost down, each takes its share of what still shows. Channels of splat maps that are
 * listed together add up instead. The lowest takes what is left, unless there is imagery. */
static void weigh_spot(vista_brush *b, const spot *s, vista_layer_mix *mix)
{
    const vista_terrain_spec *terrain = &b->stage->description->terrain;
    float showing = 1, under_splats = 1;
    uint32_t lowest = NO_MATERIAL;
    for (uint32_t layer = (uint32_t)terrain->materials.count; layer-- > 0 && showing > 1e-3F;) {
        const vista_material_spec *m = &terrain->materials.items[layer];
        if (!m->is_placed)
            continue;
        const float share =
            fminf(showing, (m->channel ? under_splats : showing) *
                               share_of(b, &b->painting->materials.items[layer], m, s));
        mix_add(mix, layer, share);
        showing -= share;
        under_splats = m->channel ? under_splats : showing;
        lowest = layer;
    }
    mix_add(mix, terrain->imagery.count ? NO_MATERIAL : lowest, showing);
}

static bool has_relief_rules(vista_material_specs materials)
{
    VISTA_EACH (const vista_material_spec, m, materials)
        if (m->where.min_slope > 0 || m->where.max_slope < 90 || m->where.min_height > -VISTA_FAR ||
            m->where.max_height < VISTA_FAR)
            return true;
    return false;
}

/* From the height maps, and not the tile's mesh, whose large triangles would show. */
static void measure_spot(vista_brush *b, spot *s)
{
    const vista_mosaic *mosaic = b->stage->mosaic;
    const double width = vista_texel_width(&b->grid);
    const vista_vec3 normal =
        vista_mosaic_normal(mosaic, &b->cache, s->at, fmax(width, mosaic->spacing) / 2);
    const double gradient = vista_gradient(normal, (vista_vec3){0, 1, 0});
    s->height = vista_mosaic_height(mosaic, &b->cache, s->at);
    s->slope = atan(gradient) / VISTA_RADIANS;
    s->height_ramp = fmax(gradient * width, LEAST_HEIGHT_RAMP);
}

void vista_weigh_leaf(vista_brush *b, vista_daub *daubs)
{
    const bool needs_relief = has_relief_rules(b->stage->description->terrain.materials);
    vista_layer_mix mix = {0};
    for (int row = 0; row < b->grid.size; row++)
        for (int column = 0; column < b->grid.size; column++) {
            spot s = {vista_texel_place(&b->grid, column, row), .height_ramp = LEAST_HEIGHT_RAMP};
            if (needs_relief)
                measure_spot(b, &s);
            weigh_spot(b, &s, &mix);
            vista_mix_to_texel(&mix, daubs[row * b->grid.size + column].weights);
        }
}
