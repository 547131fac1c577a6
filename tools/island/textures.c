/* The textures of the ground's materials. Each is a relief that wraps round, with blades, leaves
 * and pebbles strewn over it, and its normals follow from that relief. */
#include <stdio.h>
#include <stdlib.h>

#include "pixels/image.h"
#include "tools/island/island.h"

enum { SIDE = 512, TEXELS = SIDE * SIDE }; /* it is saved half as large */

typedef struct relief {
    vista_color colors[TEXELS];
    float heights[TEXELS]; /* in texels */
    uint64_t chance;
} relief;

/* Things of one kind. Sizes are in texels. */
typedef struct litter {
    int count;
    float length, width, height;
    vista_color dark, light;
} litter;

static size_t wrapped(int x, int y)
{
    return (size_t)(y & (SIDE - 1)) * SIDE + (x & (SIDE - 1));
}

/* Value noise with `cells` features across the texture, and finer ones over it. From -1 to 1. */
static float wrapping_noise(size_t texel, int cells_across, int cells_down, uint32_t seed)
{
    const size_t line = texel / SIDE;
    float sum = 0, strength = 0.55F;
    for (; VISTA_MAX(cells_across, cells_down) <= SIDE / 2; cells_across *= 2, cells_down *= 2) {
        const float x = (float)(texel % SIDE) * (float)cells_across / SIDE,
                    y = (float)line * (float)cells_down / SIDE;
        const float right = vista_ramp(0, 1, x - floorf(x)), down = vista_ramp(0, 1, y - floorf(y));
        for (int i = 0; i < 4; i++) {
            const uint64_t bits =
                vista_derived_id(seed + cells_across, ((int)x + (i & 1)) % cells_across,
                                 ((int)y + (i >> 1)) % cells_down);
            sum += strength * (i & 1 ? right : 1 - right) * (i >> 1 ? down : 1 - down) *
                   ((float)(bits >> 48) / 32768 - 1);
        }
        strength *= 0.62F;
    }
    return sum;
}

static void lay_soil(relief *r, vista_color dark, vista_color light, float height)
{
    for (size_t i = 0; i < TEXELS; i++) {
        const float bump = wrapping_noise(i, 8, 8, 1);
        r->colors[i] = vista_color_mix(
            dark, light,
            vista_ramp(-0.8F, 0.8F, 0.6F * bump + 0.5F * wrapping_noise(i, 64, 64, 2)));
        r->heights[i] = height * bump;
    }
}

/* Half an ellipsoid, which hides what is lower and is darker towards its foot. */
static void drop(relief *r, const litter *kind)
{
    const int x = (int)(SIDE * random_share(&r->chance)),
              y = (int)(SIDE * random_share(&r->chance));
    const float size = 0.45F + 0.9F * powf((float)random_share(&r->chance), 2),
                turn = 6.283F * (float)random_share(&r->chance);
    const float lift = (float)random_share(&r->chance), base = 0.6F * kind->height * lift,
                east = cosf(turn), south = sinf(turn);
    const float tone =
        vista_ramp(-0.9F, 0.9F,
                   wrapping_noise(wrapped(x, y), 8, 8, 3) + (float)random_share(&r->chance) - 0.5F);
    const vista_color color =
        vista_color_times(vista_color_mix(kind->dark, kind->light, tone), 0.6F + 0.6F * lift);
    const int reach = (int)(size * kind->length) + 1;
    for (int down = -reach; down <= reach; down++)
        for (int right = -reach; right <= reach; right++) {
            const float along = ((float)right * east + (float)down * south) / (size * kind->length),
                        across = ((float)down * east - (float)right * south) / (size * kind->width);
            const float inside = 1 - along * along - across * across;
            const size_t at = wrapped(x + right, y + down);
            if (inside > 0 && base + size * kind->height * sqrtf(inside) > r->heights[at]) {
                r->heights[at] = base + size * kind->height * sqrtf(inside);
                r->colors[at] = vista_color_times(color, 0.7F + 0.4F * sqrtf(inside));
            }
        }
}

static void strew(relief *r, litter kind)
{
    for (int i = 0; i < kind.count; i++)
        drop(r, &kind);
}

static void make_meadow(relief *r)
{
    lay_soil(r, (vista_color){.03F, .05F, .012F}, (vista_color){.07F, .1F, .02F}, 1);
    strew(r, (litter){14000, 13, 1.5F, 1.6F, {.07F, .17F, .022F}, {.19F, .28F, .045F}});
    strew(r, (litter){260, 4, 3.4F, 2.2F, {.06F, .18F, .04F}, {.1F, .25F, .06F}});
}

static void make_hay(relief *r)
{
    lay_soil(r, (vista_color){.07F, .08F, .02F}, (vista_color){.14F, .14F, .035F}, 1);
    strew(r, (litter){12000, 16, 1.4F, 1.6F, {.17F, .25F, .04F}, {.36F, .35F, .09F}});
}

static void make_wheat(relief *r)
{
    lay_soil(r, (vista_color){.13F, .09F, .03F}, (vista_color){.24F, .17F, .06F}, 2);
    strew(r, (litter){8000, 18, 1.5F, 1.8F, {.4F, .32F, .07F}, {.56F, .45F, .13F}});
}

static void make_heath(relief *r)
{
    lay_soil(r, (vista_color){.06F, .06F, .025F}, (vista_color){.13F, .13F, .045F}, 5);
    strew(r, (litter){9000, 7, 1.6F, 2, {.1F, .15F, .04F}, {.26F, .22F, .08F}});
    strew(r, (litter){50, 9, 6, 5, {.17F, .16F, .15F}, {.3F, .28F, .25F}});
}

static void make_woodland(relief *r)
{
    lay_soil(r, (vista_color){.03F, .03F, .012F}, (vista_color){.06F, .1F, .022F}, 4);
    strew(r, (litter){5000, 9, 1, 1.4F, {.05F, .1F, .02F}, {.16F, .11F, .04F}});
    strew(r, (litter){700, 8, 4.5F, 2, {.1F, .06F, .02F}, {.26F, .15F, .04F}});
    strew(r, (litter){14, 50, 2, 4, {.05F, .035F, .02F}, {.12F, .085F, .05F}});
}

static void make_sand(relief *r)
{
    lay_soil(r, (vista_color){.38F, .31F, .19F}, (vista_color){.52F, .43F, .28F}, 5);
    strew(r, (litter){500, 2.6F, 2, 2, {.25F, .21F, .16F}, {.7F, .64F, .52F}});
}

static void make_snow(relief *r)
{
    lay_soil(r, (vista_color){.8F, .83F, .89F}, (vista_color){.88F, .9F, .93F}, 7);
}

static void make_gravel(relief *r)
{
    lay_soil(r, (vista_color){.23F, .185F, .125F}, (vista_color){.34F, .285F, .2F}, 2.5F);
    strew(r, (litter){5000, 2.8F, 2.1F, 1.6F, {.24F, .21F, .17F}, {.46F, .41F, .33F}});
    strew(r, (litter){160, 7, 5, 3, {.24F, .22F, .2F}, {.44F, .4F, .34F}});
}

/* Beds that lie level on a cliff, broken by joints. Both wander, or they would look woven. */
static void make_rock(relief *r)
{
    static const vista_color slate = {.11F, .108F, .11F}, granite = {.25F, .22F, .185F},
                             lichen = {.2F, .22F, .1F};
    for (size_t i = 0; i < TEXELS; i++) {
        const size_t bent = wrapped((int)(i % SIDE) + (int)(70 * wrapping_noise(i, 2, 2, 8)),
                                    (int)(i / SIDE) + (int)(70 * wrapping_noise(i, 2, 2, 9)));
        const float beds = wrapping_noise(bent, 2, 4, 4), joints = wrapping_noise(bent, 4, 2, 5),
                    grain = wrapping_noise(i, 64, 64, 6);
        const float whole =
            vista_ramp(0, 0.05F, fabsf(beds)) * (0.5F + 0.5F * vista_ramp(0, 0.03F, fabsf(joints)));
        const vista_color stone = vista_color_mix(
            slate, granite, vista_ramp(-0.9F, 0.7F, 0.7F * beds + 0.4F * joints + 0.5F * grain));
        r->colors[i] = vista_color_times(
            vista_color_mix(stone, lichen,
                            0.5F * vista_ramp(0.2F, 0.5F, wrapping_noise(bent, 8, 8, 7))),
            0.7F + 0.3F * whole);
        r->heights[i] = 22 * fabsf(beds) + 14 * fabsf(joints) + grain;
    }
}

/* Flagstones: each holds what is nearest to its own point, and has joints where that is a tie. */
static void make_paving(relief *r)
{
    enum { STONES = 8, PITCH = SIDE / STONES };
    static const vista_color dark = {.27F, .24F, .2F}, light = {.4F, .36F, .3F};
    for (size_t i = 0; i < TEXELS; i++) {
        const int x = (int)(i % SIDE), y = (int)(i / SIDE);
        float nearest = SIDE, next = SIDE, tone = 0;
        for (int k = 0; k < 9; k++) {
            const int column = x / PITCH + k % 3 - 1, row = y / PITCH + k / 3 - 1;
            const uint64_t bits = vista_derived_id(1, column & (STONES - 1), row & (STONES - 1));
            const float away = hypotf((float)(column * PITCH + (int)(bits >> 58) - x),
                                      (float)(row * PITCH + (int)(bits >> 50 & 63) - y));
            next = fminf(next, fmaxf(away, nearest));
            tone = away < nearest ? (float)(bits >> 40 & 255) / 255 : tone;
            nearest = fminf(nearest, away);
        }
        const float whole = vista_ramp(0, 6, next - nearest), grain = wrapping_noise(i, 32, 32, 6);
        r->colors[i] = vista_color_times(vista_color_mix(dark, light, tone),
                                         (0.5F + 0.5F * whole) * (1 + 0.15F * grain));
        r->heights[i] = 2 * whole + 0.8F * grain;
    }
}

static void write_image(const island *land, const char *name, const char *kind, vista_image image,
                        bool srgb)
{
    char file_name[64];
    vista_mips mips;
    uint8_t *file = NULL;
    size_t size = 0;
    if (vista_mips_build(&mips, image, srgb, 0))
        vista_image_encode(&mips.sizes[1], 0, &file, &size);
    snprintf(file_name, sizeof file_name, "%s-%s.png", name, kind);
    island_write(land, file_name, need(file), size);
    vista_mips_free(&mips);
    free(file);
}

static void write_maps(const island *land, const char *name, const relief *r)
{
    const vista_image image = {SIDE, SIDE, need(malloc((size_t)4 * TEXELS))};
    for (size_t i = 0; i < TEXELS; i++) {
        const vista_color c = r->colors[i];
        memcpy(image.pixels + 4 * i,
               (uint8_t[]){vista_srgb_encode(c.r), vista_srgb_encode(c.g), vista_srgb_encode(c.b),
                           255},
               4);
    }
    write_image(land, name, "albedo", image, true);
    for (size_t i = 0; i < TEXELS; i++) {
        const int x = (int)(i % SIDE), y = (int)(i / SIDE);
        const vista_vec3 n = vista_normalize(
            (vista_vec3){r->heights[wrapped(x - 1, y)] - r->heights[wrapped(x + 1, y)],
                         r->heights[wrapped(x, y + 1)] - r->heights[wrapped(x, y - 1)], 2.5});
        memcpy(image.pixels + 4 * i,
               (uint8_t[]){vista_unit_byte((float)n.x / 2 + 0.5F),
                           vista_unit_byte((float)n.y / 2 + 0.5F),
                           vista_unit_byte((float)n.z / 2 + 0.5F), 255},
               4);
    }
    write_image(land, name, "normal", image, false);
    free(image.pixels);
}

static const struct {
    const char *name;
    void (*make)(relief *r);
} materials[] = {{"meadow", make_meadow}, {"hay", make_hay},           {"wheat", make_wheat},
                 {"heath", make_heath},   {"woodland", make_woodland}, {"rock", make_rock},
                 {"sand", make_sand},     {"snow", make_snow},         {"gravel", make_gravel},
                 {"paving", make_paving}};

const char *material_name(size_t index)
{
    return index < VISTA_COUNT_OF(materials) ? materials[index].name : NULL;
}

void write_textures(const island *land)
{
    relief *r = need(calloc(1, sizeof *r));
    for (size_t i = 0; i < VISTA_COUNT_OF(materials); i++) {
        materials[i].make(r);
        write_maps(land, materials[i].name, r);
    }
    free(r);
}
