/* What covers the land: masks for its materials, and for where things are scattered. */
#include <stdio.h>
#include <stdlib.h>

#include "bake/base/parallel.h"
#include "pixels/image.h"
#include "tools/island/island.h"

enum { MASK_SIDE = 2048 };
enum { CONIFERS, BROADLEAVES, BOULDERS, HAY, WHEAT, HEATH, ROCK, WOODLAND, SNOW, MASKS };

static const char *const mask_names[MASKS] = {"conifers.pgm", "broadleaves.pgm", "rocks.pgm",
                                              "hay.pgm",      "wheat.pgm",       "heath.pgm",
                                              "rock.pgm",     "woodland.pgm",    "snow.pgm"};

float remoteness(const island *land, double x, double z)
{
    double nearest = INFINITY;
    for (const village *v = land->villages; v < land->villages + land->village_count; v++) {
        double squared =
            ((x - v->x) * (x - v->x) + (z - v->z) * (z - v->z)) / (v->radius * v->radius);
        nearest = VISTA_MIN(nearest, squared);
    }
    return (float)sqrt(nearest);
}

float woodland_at(const island *land, double x, double z)
{
    float height = field_at(&land->heights, x, z), slope = field_slope(&land->heights, x, z);
    if (height < 3 || height > TREE_LINE + 300)
        return 0;
    float patches = vista_fractal(x / 800, z / 800, land->seed + 50, 4, 0.6f);
    float wild = vista_ramp(0.9f, 2.2f, remoteness(land, x, z));
    float wanted = patches + 0.7f * VISTA_MIN(slope, 0.4f) - 0.1f - 0.42f * (1 - wild) -
                   0.7f * vista_ramp(TREE_LINE - 500, TREE_LINE + 300, height);
    return vista_ramp(-0.02f, 0.05f, wanted) * vista_ramp(1.2f, 0.9f, slope) *
           vista_ramp(3, 7, height);
}

/* A patchwork of fields, each of which has one of these masks, or none. */
static int crop_at(const island *land, double x, double z)
{
    static const int crops[] = {HAY, WHEAT, MASKS, HAY, MASKS};
    double bend = 60 * vista_noise_at(x / 500, z / 500, land->seed + 60).value;
    int64_t row = (int64_t)floor((0.8 * x + 0.6 * z + bend) / 90);
    int64_t column = (int64_t)floor((0.8 * z - 0.6 * x - bend) / 140 + 0.37 * (double)row);
    return crops[vista_derived_id(land->seed, row, column) % VISTA_COUNT_OF(crops)];
}

static void place_materials(const island *land, double x, double z, float height, float *shares)
{
    float slope = field_slope(&land->heights, x, z), relief = field_at(&land->relief, x, z);
    float grain = vista_fractal(x / 110, z / 110, land->seed + 62, 3, 0.65f),
          remote = remoteness(land, x, z);
    float felt = height + 300 * grain; /* the height as plants and snow take it */
    float dry = vista_fractal(x / 420, z / 420, land->seed + 61, 2, 0.5f) + 0.5f * grain;
    shares[HAY] = vista_ramp(0, 0.35f, dry) * vista_ramp(0.7f, 1.2f, remote);
    if (remote > 1 && remote + 2 * dry < 3.5f && slope < 0.24f && lake_distance(land, x, z) > 1.3)
        for (int crop = HAY; crop <= WHEAT; crop++)
            shares[crop] = crop == crop_at(land, x, z) ? 1 : 0;
    shares[HEATH] = vista_ramp(TREE_LINE - 500, TREE_LINE + 100, felt);
    shares[ROCK] = vista_ramp(0.95f, 1.15f,
                              slope + 0.5f * grain + 0.006f * relief +
                                  0.5f * vista_ramp(TREE_LINE - 200, TREE_LINE + 500, felt));
    shares[SNOW] = vista_ramp(SNOW_LINE - 60, SNOW_LINE + 60,
                              felt - 9 * relief - 520 * VISTA_MAX(slope - 0.9f, 0));
}

static void place_things(const island *land, double x, double z, float height, float *shares)
{
    float wood = shares[WOODLAND] = woodland_at(land, x, z);
    float mix = height > 3 ? vista_fractal(x / 300, z / 300, land->seed + 70, 2, 0.5f) : 0;
    float conifers = vista_ramp(-60, 260, height + 450 * mix);
    float remote = remoteness(land, x, z), loose = vista_ramp(2, 4, height);
    float strays =
        loose * vista_ramp(TREE_LINE, TREE_LINE - 300, height) *
        (0.015f + 0.1f * vista_ramp(0.15f, 0.3f, mix) + 0.09f * vista_ramp(1.4f, 0.7f, remote));
    shares[CONIFERS] = VISTA_MAX(wood, strays) * conifers;
    shares[BROADLEAVES] = VISTA_MAX(wood, strays) * (1 - conifers);
    shares[BOULDERS] = (1 - wood) * loose * vista_ramp(0.8f, 1.2f, remote) *
                       (0.1f + vista_ramp(300, TREE_LINE, height));
}

typedef struct painting {
    const island *land;
    uint8_t *masks[MASKS];
} painting;

static double pixel_centre(size_t index)
{
    return (((double)index + 0.5) / MASK_SIDE - 0.5) * ISLAND_SIDE;
}

static vista_status paint_row(void *user, size_t row, unsigned worker, vista_error *error)
{
    (void)worker, (void)error;
    const painting *p = user;
    for (size_t column = 0; column < MASK_SIDE; column++) {
        const double x = pixel_centre(column), z = pixel_centre(row);
        const float height = field_at(&p->land->heights, x, z);
        float shares[MASKS] = {0};
        if (height < 0)
            continue;
        place_materials(p->land, x, z, height, shares);
        place_things(p->land, x, z, height, shares);
        for (int mask = 0; mask < MASKS; mask++)
            p->masks[mask][row * MASK_SIDE + column] = vista_unit_byte(shares[mask]);
    }
    return VISTA_OK;
}

/* A binary PGM file. Samples of two bytes have the high one first. */
static void write_gray(const island *land, const char *name, int side, int depth,
                       const uint8_t *samples)
{
    size_t size = (size_t)side * side * depth;
    char *file = need(malloc(size + 32));
    size_t header = (size_t)snprintf(file, 32, "P5\n%d %d\n%d\n", side, side, (1 << 8 * depth) - 1);
    memcpy(file + header, samples, size);
    island_write(land, name, file, header + size);
    free(file);
}

/* In steps of 1/16 m from -256 m, as world.json says. */
static void write_heights(const island *land)
{
    size_t count = (size_t)ISLAND_SAMPLES * ISLAND_SAMPLES;
    uint8_t *samples = need(malloc(count * 2));
    for (size_t i = 0; i < count; i++) {
        long steps = lroundf((land->heights.values[i] + 256) * 16);
        steps = VISTA_CLAMP(steps, 0, UINT16_MAX);
        samples[2 * i] = (uint8_t)(steps >> 8), samples[2 * i + 1] = (uint8_t)steps;
    }
    write_gray(land, "heights.pgm", ISLAND_SAMPLES, 2, samples);
    free(samples);
}

void paint_land(const island *land)
{
    painting p = {land};
    for (int i = 0; i < MASKS; i++)
        p.masks[i] = need(calloc(MASK_SIDE, MASK_SIDE));
    check(vista_jobs_run(&(vista_jobs){.count = MASK_SIDE, .user = &p, .work = paint_row},
                         &island_error));
    for (int i = 0; i < MASKS; i++) {
        write_gray(land, mask_names[i], MASK_SIDE, 1, p.masks[i]);
        free(p.masks[i]);
    }
    write_heights(land);
}
