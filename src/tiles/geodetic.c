/* The geodetic grid: the WGS 84 ellipsoid, divided into FlightGear's buckets. */
#include "src/tiles/geodetic.h"

enum { ROWS_IN_DEGREE = 8, WIDEST_TILE = 4, FARTHEST_LEVEL = 200 };

/* In degrees. The latitude must not lie on the edge of a band. */
static double bucket_width(double latitude)
{
    static const double edges[] = {22, 62, 76, 83, 86, 89};
    double width = 1.0 / ROWS_IN_DEGREE;
    for (size_t i = 0; i < sizeof edges / sizeof *edges && fabs(latitude) > edges[i]; i++)
        width *= 2;
    return width > WIDEST_TILE ? 12 : width;
}

static double tile_height(int level)
{
    return ldexp(1.0 / ROWS_IN_DEGREE, VISTA_CLAMP(level, -FARTHEST_LEVEL, FARTHEST_LEVEL));
}

static double tile_width(int level, int32_t z)
{
    const double height = tile_height(level), row = fmin(height, tile_height(0));
    const double poleward = (fabs(z + 0.5) + 0.5) * height - row / 2;
    const double bucket = fmin(bucket_width(poleward), WIDEST_TILE);
    return level < 0 ? bucket * height * ROWS_IN_DEGREE : fmax(bucket, height);
}

vista_degrees vista_geodetic_square(vista_tile_key key)
{
    const double width = tile_width(key.level, key.z), height = tile_height(key.level);
    return (vista_degrees){key.x * width, -(key.z + 1.0) * height, (key.x + 1.0) * width,
                           0 - key.z * height};
}

vista_degrees vista_geodetic_tile(vista_tile_key key)
{
    const vista_degrees d = vista_geodetic_square(key);
    return (vista_degrees){fmax(d.west, -180), fmax(d.south, -90), fmin(d.east, 180),
                           fmin(d.north, 90)};
}

/* Each axis peaks at an edge, on the equator or at a quarter turn. */
vista_box vista_geodetic_box(vista_degrees area, double lowest, double highest)
{
    vista_box box = vista_box_empty();
    for (int quarter = -2; quarter <= 2; quarter++)
        for (int half = -1; half <= 1; half++) {
            const double longitude = VISTA_CLAMP(90.0 * quarter, area.west, area.east);
            const double latitude = VISTA_CLAMP(90.0 * half, area.south, area.north);
            vista_box_include(
                &box, vista_ellipsoid_point((vista_geodetic){longitude, latitude, lowest}), 0);
            vista_box_include(
                &box, vista_ellipsoid_point((vista_geodetic){longitude, latitude, highest}), 0);
        }
    return box;
}

/* The last cell takes in its far edge. */
static int32_t cell_of(double degrees, double size, double end)
{
    return (int32_t)VISTA_CLAMP(fmin(floor(degrees / size), ceil(end / size) - 1), INT32_MIN,
                                INT32_MAX);
}

vista_tile_key vista_geodetic_tile_at(int level, double longitude, double latitude)
{
    const int32_t z = -1 - cell_of(latitude, tile_height(level), 90);
    return (vista_tile_key){level, cell_of(longitude, tile_width(level, z), 180), z};
}

unsigned vista_geodetic_children(vista_tile_key key, vista_tile_key children[4])
{
    unsigned count = 0;
    for (int32_t z = 2 * key.z; z < 2 * key.z + 2; z++) {
        const int32_t across = tile_width(key.level - 1, z) < tile_width(key.level, key.z) ? 2 : 1;
        for (int32_t x = across * key.x; x < across * (key.x + 1); x++) {
            const vista_tile_key child = {key.level - 1, x, z};
            const vista_degrees square = vista_geodetic_square(child);
            if (square.west < 180 && square.east > -180 && square.south < 90 && square.north > -90)
                children[count++] = child;
        }
    }
    return count;
}

vista_tile_key vista_geodetic_root(unsigned index)
{
    enum { ACROSS = 6, DOWN = VISTA_GEODETIC_ROOTS / ACROSS };
    return (vista_tile_key){VISTA_GEODETIC_ROOT_LEVEL, (int32_t)(index % ACROSS) - ACROSS / 2,
                            (int32_t)(index / ACROSS) - DOWN / 2};
}

static vista_tile_key parent_of(vista_tile_key key)
{
    const int32_t z = vista_half_down(key.z);
    const bool is_wider = tile_width(key.level + 1, z) > tile_width(key.level, key.z);
    return (vista_tile_key){key.level + 1, is_wider ? vista_half_down(key.x) : key.x, z};
}

static vista_box footprint(vista_tile_key key, vista_box box)
{
    const vista_degrees square = vista_geodetic_square(key);
    (void)box;
    return (vista_box){{square.west, 0, square.south}, {square.east, 0, square.north}};
}

const vista_tiling vista_geodetic_tiling = {parent_of, vista_geodetic_children, footprint};

static vista_segment plumb_line(const vista_world *world, vista_vec3 point)
{
    const double spare = 2000; /* coarse ground may stray this far */
    const vista_vec3 up = vista_ellipsoid_up(point);
    const double climb = world->highest + spare - vista_ellipsoid_height(point);
    return (vista_segment){vista_add(point, vista_times(up, climb)), vista_times(up, -1), 0,
                           world->highest - world->lowest + 10 * spare};
}

/* The radius is measured along each axis, from the vertical through the point. */
static bool is_within(const vista_box *box, vista_vec3 point, double radius, double *distance)
{
    vista_segment vertical = {point, vista_ellipsoid_up(point),
                              -vista_ellipsoid_height(point) - VISTA_POLE_RADIUS / 2, INFINITY};
    const vista_box grown = vista_box_grown(*box, radius);
    *distance = vista_box_distance(box, point);
    return vista_clip_box(&vertical, &grown);
}

static bool from_lonlat(const vista_mercator *map, vista_geodetic place, vista_vec3 *point)
{
    (void)map;
    *point = vista_ellipsoid_point(place);
    return true;
}

static bool to_lonlat(const vista_mercator *map, vista_vec3 point, vista_geodetic *place)
{
    (void)map;
    *place = vista_ellipsoid_place(point);
    return true;
}

const vista_grid vista_geodetic_grid = {false,
                                        VISTA_EQUATOR_RADIUS,
                                        vista_ellipsoid_height,
                                        vista_ellipsoid_up,
                                        vista_ellipsoid_frame,
                                        vista_horizon_distance,
                                        vista_horizon_of,
                                        plumb_line,
                                        vista_box_grown,
                                        is_within,
                                        from_lonlat,
                                        to_lonlat};

/* FlightGear nudges every rounding, so that a place just short of an edge counts as on it. */
static double nudged_floor(double value)
{
    return floor(value + 1e-7);
}

uint32_t vista_bucket_index(double longitude, double latitude)
{
    if (!isfinite(longitude) || !(fabs(latitude) <= 90))
        return VISTA_NONE;
    longitude -= 360 * floor((longitude + 180) / 360);
    const double south = fmin(nudged_floor(latitude), 89);
    const double row = fmin(nudged_floor((latitude - south) * ROWS_IN_DEGREE), ROWS_IN_DEGREE - 1);
    const double width = bucket_width(floor(latitude) + 0.5);
    double west = nudged_floor(longitude), column = 0;
    if (width <= 1)
        column = nudged_floor((longitude - west) / width);
    else
        west = floor(west / width) * width;
    return (uint32_t)(16384 * (west + 180) + 64 * (south + 90) + 8 * row + column);
}

bool vista_bucket_area(uint32_t index, double area[4])
{
    const uint32_t column = index & 7, row = index >> 3 & 7, north_of_pole = index >> 6 & 255;
    const uint32_t east_of_date_line = index >> 14;
    const double south = north_of_pole - 90.0 + (double)row / ROWS_IN_DEGREE;
    const double width = bucket_width(south + tile_height(0) / 2);
    const double west = east_of_date_line - 180.0 + column * width;
    if (east_of_date_line >= 360 || north_of_pole >= 180 || column * width >= 1 ||
        fmod(west, width) != 0)
        return false;
    area[0] = west, area[1] = south, area[2] = west + width, area[3] = south + tile_height(0);
    return true;
}
