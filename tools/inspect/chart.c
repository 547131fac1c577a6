#include "tools/inspect/chart.h"

vista_vec3 chart_place(double longitude, double latitude)
{
    const double degree = VISTA_EQUATOR_RADIUS * VISTA_RADIANS;
    return (vista_vec3){longitude * degree, 0, -latitude * degree};
}

vista_vec3 chart_point(vista_grid_kind kind, vista_vec3 position)
{
    const vista_grid *grid = vista_grid_of(kind);
    vista_geodetic place;
    if (grid->has_map_axes || !grid->to_lonlat(NULL, position, &place))
        return position;
    vista_vec3 point = chart_place(place.longitude, place.latitude);
    point.y = place.height;
    return point;
}

double chart_heading(vista_grid_kind kind, vista_vec3 position, vista_vec3 forward)
{
    double frame[4];
    vista_grid_of(kind)->frame(position, frame);
    const vista_vec3 way = vista_unrotate(frame, forward);
    return atan2(way.x, -way.z);
}

chart_area chart_tile(vista_grid_kind kind, vista_tile_key key, const vista_box *box)
{
    const vista_box f = vista_tiling_of(kind)->footprint(key, *box);
    vista_vec3 low = vista_vec3_load(f.min), high = vista_vec3_load(f.max);
    if (!vista_grid_of(kind)->has_map_axes) {
        low = chart_place(fmax(f.min[0], -180), fmin(f.max[2], 90));
        high = chart_place(fmin(f.max[0], 180), fmax(f.min[2], -90));
    }
    return (chart_area){{floor(low.x), floor(low.z), ceil(high.x), ceil(high.z)}};
}
