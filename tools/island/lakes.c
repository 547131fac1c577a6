/* Lakes, on level ground a short walk from some of the villages. */
#include "tools/island/island.h"

enum { SHORE_POINTS = 120 };

static double radius_towards(const lake *l, double east, double south)
{
    const double length = fmax(hypot(east, south), 1e-9);
    return l->radius * (1 + 0.75 * vista_fractal(east / length + 5, south / length + 5,
                                                 (uint32_t)l->radius, 3, 0.5F));
}

static double distance_from(const lake *l, double x, double z)
{
    const double east = x - l->x, south = z - l->z, reach = 4 * l->radius;
    return east * east + south * south > reach * reach
               ? INFINITY
               : hypot(east, south) / radius_towards(l, east, south);
}

double lake_distance(const island *land, double x, double z)
{
    double nearest = INFINITY;
    for (const lake *l = land->lakes; l < land->lakes + land->lake_count; l++)
        nearest = fmin(nearest, distance_from(l, x, z));
    return nearest;
}

/* How uneven the ground is round a site; infinite where no lake may lie. It sets the level. */
static double rate_site(const island *land, lake *l)
{
    float lowest = INFINITY, highest = -INFINITY;
    for (int i = 0; i < 24; i++) {
        const double out = l->radius * (i % 2 ? 0.8 : 1.7), x = l->x + out * sin(i * 0.2618),
                     z = l->z + out * cos(i * 0.2618);
        const float height = field_at(&land->heights, x, z);
        if (height < 3 || remoteness(land, x, z) < 1.5 || lake_distance(land, x, z) < 2)
            return INFINITY;
        lowest = fminf(lowest, height), highest = fmaxf(highest, height);
    }
    l->level = round(lowest + 0.15 * (highest - lowest));
    return highest - lowest;
}

static void dig(island *land, const lake *l)
{
    field *heights = &land->heights;
    for (int i = 0; i < heights->side * heights->side; i++) {
        const float out = (float)distance_from(l, field_position(heights, i % heights->side),
                                               field_position(heights, i / heights->side));
        if (out < 2)
            heights->values[i] += ((float)l->level + 9 * (out - 1) - heights->values[i]) *
                                  vista_ramp(1.7F, 1.05F, out);
    }
}

static void write_shore(const lake *l, FILE *list)
{
    fputs("\"POLYGON((", list);
    for (int i = 0; i <= SHORE_POINTS; i++) {
        const double angle = 2 * VISTA_PI * (i % SHORE_POINTS) / SHORE_POINTS,
                     out = radius_towards(l, sin(angle), cos(angle));
        write_point(list, (vista_vec3){l->x + out * sin(angle), 0, l->z + out * cos(angle)},
                    i == 0);
    }
    fprintf(list, "))\",%g\n", l->level);
}

void dig_lakes(island *land)
{
    enum { TRIALS = 400, MOST_UNEVEN = 45 };
    FILE *list = begin_list(land, "lakes.csv", "WKT,level\n");
    uint64_t chance = land->seed;
    for (const village *v = land->villages;
         v < land->villages + land->village_count && land->lake_count < MAX_LAKES; v++) {
        lake best = {0};
        double least = MOST_UNEVEN;
        for (int i = 0; i < TRIALS; i++) {
            lake site = {v->x + 3000 * (random_share(&chance) - 0.5),
                         v->z + 3000 * (random_share(&chance) - 0.5), 170 + 3 * (i % 20)};
            const double rating = rate_site(land, &site);
            if (rating < least)
                least = rating, best = site;
        }
        if (best.radius == 0)
            continue;
        land->lakes[land->lake_count++] = best;
        dig(land, &best);
        write_shore(&best, list);
    }
    end_list(land, "lakes.csv", list);
}
