/* Between heights above the sea and heights above the ellipsoid. */
#include "src/world/stack.h"

static const vista_manifest *own_manifest(const vista_world *world)
{
    return world ? &((const vista_stack *)world)->mounts[0]->manifest : NULL;
}

vista_heights vista_world_heights(const vista_world *world)
{
    const vista_manifest *m = own_manifest(world);
    return m && m->geoid ? (vista_heights)m->geoid->heights : VISTA_HEIGHTS_UNKNOWN;
}

/* How far the sea lies above the ellipsoid; NaN beyond the samples. */
static double sea_level(const vista_manifest *m, double longitude, double latitude)
{
    const vista_geoid_record *g = m->geoid;
    const double east = longitude - g->west - 360 * floor((longitude - g->west) / 360);
    const double x = east / g->step, y = (latitude - g->south) / g->step;
    if (!(x <= g->columns - 1 && y >= 0 && y <= g->rows - 1))
        return NAN;
    const uint32_t column = VISTA_MIN((uint32_t)x, g->columns - 2),
                   row = VISTA_MIN((uint32_t)y, g->rows - 2);
    const int16_t *low = m->geoid_samples + (size_t)row * g->columns + column,
                  *high = low + g->columns;
    const double across = x - column, up = y - row;
    return ((low[0] + (low[1] - low[0]) * across) * (1 - up) +
            (high[0] + (high[1] - high[0]) * across) * up) /
           VISTA_GEOID_STEPS;
}

static bool is_known(vista_heights heights)
{
    return heights == VISTA_HEIGHTS_SEA || heights == VISTA_HEIGHTS_ELLIPSOID;
}

bool vista_world_convert_height(const vista_world *world, const double place[3], vista_heights from,
                                vista_heights to, double *height)
{
    const vista_manifest *m = own_manifest(world);
    if (!m || !m->geoid || !is_known(from) || !is_known(to) || !vista_is_point(place))
        return false;
    const double rise = from == to ? 0 : sea_level(m, place[0], place[1]);
    if (!isnan(rise))
        *height = place[2] + (to == VISTA_HEIGHTS_ELLIPSOID ? rise : -rise);
    return !isnan(rise);
}
