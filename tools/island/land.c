/* The shape of the land. Rivers cut down until their slope balances the uplift, and a river with
 * more land behind it needs less slope. Solving that on finer and finer grids gives branching
 * valleys and sharp ridges. The sea then rises and drowns the lowest valleys. */
#include <stdlib.h>

#include "tools/island/island.h"

enum { FIRST_SIDE = 129, SEA_RISE = 170, HEIGHT_STEPS = 1 << 16 };
static const float steepest = 1.0f;

typedef struct rivers {
    uint32_t *order;    /* each sample comes after the one that it drains to */
    uint32_t *receiver; /* that one; itself in the sea */
    uint32_t *next;     /* links the samples that wait at one height */
    float *drainage;
} rivers;

/* Positive on land, and about 1 in the island's heart. */
static float inland(uint32_t seed, double x, double z)
{
    double u = x / (ISLAND_SIDE / 2.0), v = z / (ISLAND_SIDE / 2.0);
    float coast = vista_fractal(u * 2.3, v * 2.3, seed, 5, 0.5f),
          reach = (float)sqrt(u * u + v * v);
    return (0.86f - reach + 0.5f * coast - 2 * VISTA_MAX(reach - 0.9f, 0)) / 0.75f;
}

/* The slope of a stream that drains a hectare. */
static float uplift(uint32_t seed, double x, double z)
{
    float ranges = vista_fractal(x / 9000, z / 9000, seed + 20, 3, 0.5f);
    float beds = vista_fractal(x / 700, z / 700, seed + 30, 3, 0.5f);
    float height = vista_ramp(-0.05f, 0.75f, inland(seed, x, z) + 0.9f * ranges);
    return (0.22f + 1.9f * height * height) * (1 + 0.8f * beds);
}

/* The steepest way down among the neighbours that already drain, with some chance in it so that
 * streams do not follow the grid. */
static uint32_t choose_receiver(const field *heights, const rivers *r, uint32_t at,
                                uint64_t *chance)
{
    uint32_t best = at;
    float best_drop = -INFINITY;
    for (int i = 0; i < 9; i++) {
        uint32_t other = at + (uint32_t)((i / 3 - 1) * heights->side + i % 3 - 1);
        if (r->receiver[other] == VISTA_NONE)
            continue;
        float drop = (heights->values[at] - heights->values[other]) * (i % 2 ? 1 : 0.7071f);
        drop *= 0.6f + 0.4f * (float)random_share(chance);
        if (drop > best_drop)
            best_drop = drop, best = other;
    }
    return best;
}

/* Floods the land from the sea upwards, so that hollows too find an outlet. */
static void route_rivers(const field *heights, const field *uplifts, rivers *r, uint64_t *chance)
{
    uint32_t side = (uint32_t)heights->side, count = side * side, done = 0;
    uint32_t *waiting = need(malloc(HEIGHT_STEPS * sizeof *waiting));
    bool *seen = need(calloc(count, sizeof *seen));
    memset(waiting, 0xff, HEIGHT_STEPS * sizeof *waiting);
    for (uint32_t at = 0; at < count; at++) {
        seen[at] = uplifts->values[at] == 0;
        r->receiver[at] = seen[at] ? at : VISTA_NONE;
        if (seen[at])
            r->next[at] = waiting[0], waiting[0] = at;
    }
    for (uint32_t step = 0; step < HEIGHT_STEPS; step++)
        for (uint32_t at; (at = waiting[step]) != VISTA_NONE;) {
            waiting[step] = r->next[at];
            r->order[done++] = at;
            if (r->receiver[at] == VISTA_NONE)
                r->receiver[at] = choose_receiver(heights, r, at, chance);
            for (uint32_t i = 0; i < 9; i++) {
                uint32_t other = at + (i / 3 - 1) * side + i % 3 - 1;
                if (other >= count || seen[other])
                    continue;
                float own = heights->values[other] * 8;
                uint32_t when = (uint32_t)VISTA_CLAMP(own, (float)step, HEIGHT_STEPS - 1);
                seen[other] = true;
                r->next[other] = waiting[when], waiting[when] = other;
            }
        }
    free(waiting);
    free(seen);
}

/* Moves each sample by `share` of the way to its balance with the one below. */
static void erode(field *heights, const field *uplifts, const rivers *r, float share)
{
    uint32_t side = (uint32_t)heights->side, count = side * side;
    float spacing = (float)ISLAND_SIDE / (float)(side - 1), *h = heights->values;
    for (uint32_t at = 0; at < count; at++)
        r->drainage[at] = spacing * spacing;
    for (uint32_t i = count; i-- > 0;)
        if (r->receiver[r->order[i]] != r->order[i])
            r->drainage[r->receiver[r->order[i]]] += r->drainage[r->order[i]];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = r->order[i], below = r->receiver[at],
                 apart = at > below ? at - below : below - at;
        float run = apart == 1 || apart == side ? spacing : spacing * 1.4142f;
        float lift = uplifts->values[at], limit = steepest * VISTA_MIN(0.55f * lift, 1);
        float root = sqrtf(1e4f / r->drainage[at]), gully = limit * sqrtf(sqrtf(root));
        h[at] += share * (h[below] + run * VISTA_MIN(2.2f * lift * root, gully) - h[at]);
    }
}

static void smooth(field *heights, float share)
{
    field blurred = field_blur(heights, 1);
    for (int i = 0; i < heights->side * heights->side; i++)
        heights->values[i] += share * (blurred.values[i] - heights->values[i]);
    free(blurred.values);
}

static void refine(island *land, int side, rivers *r, uint64_t *chance)
{
    field heights = field_create(side), uplifts = field_create(side);
    double spacing = (double)ISLAND_SIDE / (side - 1);
    for (int i = 0; i < side * side; i++) {
        double x = field_position(&heights, i % side), z = field_position(&heights, i / side);
        if (fmax(fabs(x), fabs(z)) > ISLAND_SIDE / 2.0 - 2 * spacing ||
            inland(land->seed, x, z) <= 0)
            continue;
        uplifts.values[i] = fmaxf(uplift(land->seed, x, z), 0.05f);
        float rough = vista_noise_at(x / spacing / 3.3, z / spacing / 3.3, land->seed + side).value;
        heights.values[i] = (land->heights.values ? field_at(&land->heights, x, z) : 0) +
                            (float)spacing * 0.25f * uplifts.values[i] * rough;
    }
    int rounds = side < 300 ? 40 : side < 600 ? 14 : side < 1200 ? 8 : 4;
    for (int i = 0; i < rounds; i++) {
        route_rivers(&heights, &uplifts, r, chance);
        erode(&heights, &uplifts, r, side < 600 ? 0.5f : 0.35f);
    }
    smooth(&heights, 0.25f);
    free(uplifts.values);
    free(land->heights.values);
    land->heights = heights;
}

/* Sharp crests where the noise crosses zero. */
static float crags(uint32_t seed, double x, double z)
{
    float sum = 0;
    for (uint32_t size = 520; size > 50; size /= 2) {
        double turned = 0.8 * x + 0.6 * z;
        z = 0.8 * z - 0.6 * x, x = turned;
        sum += (float)size * (0.25f - fabsf(vista_noise_at(x / size, z / size, seed + size).value));
    }
    return 0.16f * sum;
}

/* Rounds off the lowlands, where soil gathers, and lets in the sea. */
static void weather(island *land)
{
    field *heights = &land->heights, soft = field_blur(heights, 4);
    for (int i = 0; i < heights->side * heights->side; i++) {
        double x = field_position(heights, i % heights->side);
        double z = field_position(heights, i / heights->side);
        float h = heights->values[i];
        h += (soft.values[i] - h) * 0.8f * vista_ramp(600, 200, h) - SEA_RISE;
        if (h > 0)
            h += (0.1f * vista_ramp(0, 150, h) + 0.9f * vista_ramp(300, 1400, h)) *
                 crags(land->seed, x, z);
        /* Gentle at the shore, to leave room for fields. */
        heights->values[i] = h > 0 ? h * (0.35f + 0.65f * h / (h + 260)) : h * 0.5f;
        heights->values[i] += 5 * vista_fractal(x / 170, z / 170, land->seed + 40, 3, 0.5f);
    }
    free(soft.values);
    land->relief = field_blur(heights, 5);
    for (int i = 0; i < heights->side * heights->side; i++)
        land->relief.values[i] = heights->values[i] - land->relief.values[i];
}

void raise_land(island *land)
{
    size_t count = (size_t)ISLAND_SAMPLES * ISLAND_SAMPLES;
    rivers r = {need(calloc(count, sizeof(uint32_t))), need(calloc(count, sizeof(uint32_t))),
                need(calloc(count, sizeof(uint32_t))), need(calloc(count, sizeof(float)))};
    uint64_t chance = land->seed;
    for (int side = FIRST_SIDE; side <= ISLAND_SAMPLES; side = 2 * side - 1)
        refine(land, side, &r, &chance);
    weather(land);
    free(r.order);
    free(r.receiver);
    free(r.next);
    free(r.drainage);
}
