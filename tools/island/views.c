/* From where the island looks its best. */
#include "tools/island/island.h"

typedef enum sight { SKY, WATER, PEAKS, NEAR_WOODS, OTHER, SIGHTS } sight;

static sight follow_ray(const island *land, vista_vec3 eye, vista_vec3 ray)
{
    for (int step = 1; step < 130; step++) {
        double distance = (double)step * step;
        vista_vec3 p = vista_add(eye, vista_times(ray, distance));
        if (p.y < 0)
            return WATER;
        if (p.y < field_at(&land->heights, p.x, p.z))
            return p.y > SNOW_LINE                                        ? PEAKS
                   : distance < 900 && woodland_at(land, p.x, p.z) > 0.5f ? NEAR_WOODS
                                                                          : OTHER;
    }
    return SKY;
}

/* A good picture has a fair share of everything. */
static double rate_view(const island *land, vista_vec3 eye, double yaw)
{
    enum { COLUMNS = 24, ROWS = 14 };
    static const double wanted[] = {[SKY] = 0.2, [WATER] = 0.2, [PEAKS] = 0.12, [NEAR_WOODS] = 0.1};
    double shares[SIGHTS] = {0}, rating = 1;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        int column = i % COLUMNS, row = i / COLUMNS;
        vista_vec3 ray = heading(yaw + 64.0 * (column + 0.5) / COLUMNS - 32);
        ray.y = 0.72 * (row + 0.5) / ROWS - 0.39;
        shares[follow_ray(land, eye, ray)] += 1.0 / (COLUMNS * ROWS);
    }
    for (sight kind = SKY; kind < OTHER; kind++)
        rating *= 0.1 + fmin(shares[kind] / wanted[kind], 1);
    return rating;
}

void write_view(const island *land)
{
    const double standoff = 620, altitude = 165;
    vista_vec3 best = {0, 0, 0};
    double best_yaw = 0, best_rating = -1;
    for (const village *v = land->villages; v < land->villages + land->village_count; v++)
        for (int yaw = 0; yaw < 360; yaw += 10) {
            vista_vec3 eye = vista_sub((vista_vec3){v->x, altitude, v->z},
                                       vista_times(heading(yaw + 8), standoff));
            double rating = field_at(&land->heights, eye.x, eye.z) < altitude - 60
                                ? rate_view(land, eye, yaw)
                                : 0;
            if (rating > best_rating)
                best_rating = rating, best = eye, best_yaw = yaw;
        }
    vista_vec3 look = vista_add(best, vista_times(heading(best_yaw), 1000));
    char text[200];
    int length = snprintf(text, sizeof text,
                          "--eye=%.0f,%.0f,%.0f\n--look=%.0f,%.0f,%.0f\n--fov=40\n--sun=%.0f,21\n"
                          "--width=1600\n--height=800\n",
                          best.x, best.y, best.z, look.x, look.y - 30, look.z, best_yaw - 112);
    island_write(land, "view.txt", text, (size_t)length);
}
