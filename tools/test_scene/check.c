/* Renderers light things in their own ways, so only hues are compared. */
#include "src/base/memory.h"
#include "src/base/vector.h"
#include "tools/command/command.h"
#include "tools/test_scene/test_scene.h"

enum { RED = 1, GREEN = 2, BLUE = 4, YELLOW = RED | GREEN, MAGENTA = RED | BLUE };

static const char *const hue_names[] = {"black", "red",     "green", "yellow",
                                        "blue",  "magenta", "cyan",  "grey"};

/* Within `radius` metres of a point, at least this share of the picture has the hue. */
static const struct probe {
    const char *feature;
    vista_vec3 at; /* y is above the ground */
    double radius;
    int hue;
    double share;
} probes[] = {{"the ground's far colour", {-4.5, 0, -12}, 0.7, GREEN, 0.9},
              {"a ground material's texture", {-12, 0, 11}, 3.5, RED, 0.2},
              {"a ground material's texture", {-12, 0, 11}, 3.5, BLUE, 0.2},
              {"a part of a tile that has a material", {0, 0, 12}, 0.7, YELLOW, 0.9},
              {"water", {13, 0, 7}, 0.7, BLUE, 0.7},
              {"ground cover", {7, 0, 17.5}, 1.2, MAGENTA, 0.25},
              {"the gaps in ground cover", {7, 0, 17.5}, 1.2, GREEN, 0.05},
              {"a building's wall", {-33, 3, -28}, 1.5, BLUE, 0.9},
              {"a building's roof", {-33, 8.5, -30.5}, 0.7, RED, 0.9},
              {"a turned instance", {-24.1, 3, -1.9}, 0.4, RED, 0.9},
              {"a turned instance", {-19.9, 3, -1.9}, 0.6, BLUE, 0.9},
              {"a scaled instance", {8, 7.5, -25.5}, 0.8, MAGENTA, 0.9},
              {"vertex colours", {-13, 3, -26}, 1, RED, 0.9},
              {"vertex colours", {-9, 3, -26}, 1, BLUE, 0.9},
              {"a mirrored instance", {7, 3, -4}, 1, BLUE, 0.9},
              {"a mirrored instance", {11, 3, -4}, 1, RED, 0.9},
              {"a texture", {-8, 3, -4}, 1, MAGENTA, 0.9},
              {"an alpha test", {-12, 3, -4}, 1, GREEN, 0.9},
              {"an impostor", {19.9, 3, -1.9}, 0.6, RED, 0.8},
              {"an impostor", {22, 6, -4}, 0.3, YELLOW, 0.8}};

/* The channels that stand out. */
static int hue_at(const vista_image *picture, int x, int y)
{
    const uint8_t *rgb = picture->pixels + 4 * ((size_t)y * picture->width + x);
    const int most = VISTA_MAX(VISTA_MAX(rgb[0], rgb[1]), VISTA_MAX(rgb[2], 16));
    return (3 * rgb[0] > 2 * most) * RED | (3 * rgb[1] > 2 * most) * GREEN |
           (3 * rgb[2] > 2 * most) * BLUE;
}

static double share_at(const vista_image *picture, const struct probe *p)
{
    const vista_vec3 forward = vista_normalize((vista_vec3){0, GROUND_Y - EYE_Y, -EYE_Z}),
                     up = {0, -forward.z, forward.y};
    const vista_vec3 way = vista_add(p->at, (vista_vec3){0, GROUND_Y - EYE_Y, -EYE_Z});
    const double zoom =
        picture->height / 2.0 / tan(FOV * VISTA_RADIANS / 2) / vista_dot(way, forward);
    const int column = (int)(picture->width / 2.0 + way.x * zoom),
              row = (int)(picture->height / 2.0 - vista_dot(way, up) * zoom);
    const int reach = (int)(p->radius * zoom);
    int count = 0;
    for (int y = row - reach; y <= row + reach; y++)
        for (int x = column - reach; x <= column + reach; x++)
            count += (uint32_t)x < picture->width && (uint32_t)y < picture->height &&
                     hue_at(picture, x, y) == p->hue;
    return count / pow(2 * reach + 1, 2);
}

bool check_features(const vista_image *picture)
{
    bool holds = true;
    for (const struct probe *p = probes; p < probes + VISTA_COUNT_OF(probes); p++) {
        const double share = share_at(picture, p);
        if (share < p->share)
            command_warn("%s: %.0f%% is %s round %g, %g, %g, and at least %.0f%% should be",
                         p->feature, 100 * share, hue_names[p->hue], p->at.x, p->at.y + GROUND_Y,
                         p->at.z, 100 * p->share);
        holds &= share >= p->share;
    }
    return holds;
}

/* The top fifth shows the sky. What differs in the rest is edges, and dithered fades. */
bool check_likeness(const vista_image *picture, const vista_image *other)
{
    const double least = 0.93;
    const uint32_t top = picture->height / 5;
    size_t alike = 0;
    for (uint32_t y = top; y < picture->height; y++)
        for (uint32_t x = 0; x < picture->width; x++)
            alike += hue_at(picture, (int)x, (int)y) ==
                     hue_at(other, (int)(x * other->width / picture->width),
                            (int)(y * other->height / picture->height));
    const double share = (double)alike / picture->width / (picture->height - top);
    if (share < least)
        command_warn("%.1f%% of the two pictures agree, and at least %.0f%% should", 100 * share,
                     100 * least);
    return share >= least;
}
