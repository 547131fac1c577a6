#include "bake/rows/columns.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "bake/geo/crs.h"
#include "bake/geo/units.h"
#include "src/base/spelling.h"

enum { LONGEST_NAME = 128, MOST_NAMES = 11, SHAPEFILE_NAME = 10 };

/* By role, the likelier first. */
static const char *const usual_names[VISTA_COLUMN_COUNT][MOST_NAMES] = {
    [VISTA_COLUMN_X] = {"x", "posx", "positionx"},
    [VISTA_COLUMN_Y] = {"y", "posy", "positiony"},
    [VISTA_COLUMN_Z] = {"z", "posz", "positionz"},
    [VISTA_COLUMN_LON] = {"lon", "longitude", "lng", "long", "decimallongitude", "londeg"},
    [VISTA_COLUMN_LAT] = {"lat", "latitude", "decimallatitude", "latdeg"},
    [VISTA_COLUMN_YAW] = {"yaw", "heading", "yawdeg"},
    [VISTA_COLUMN_SCALE] = {"scale"},
    [VISTA_COLUMN_MODEL] = {"model"},
    [VISTA_COLUMN_ID] = {"id", "osmid", "treeid", "objectid"},
    [VISTA_COLUMN_HEIGHT] = {"height", "buildingheight", "renderheight"},
    [VISTA_COLUMN_STOREYS] = {"buildinglevels", "storeys", "stories", "floors", "numfloors",
                              "levels"},
    [VISTA_COLUMN_MIN_HEIGHT] = {"minheight", "renderminheight"},
    [VISTA_COLUMN_MIN_STOREY] = {"buildingminlevel", "minlevel", "minfloor"},
    [VISTA_COLUMN_WKT] = {"wkt", "geometry", "geom", "thegeom", "wktgeom", "wkbgeometry",
                          "geoshape", ".geo", "geopoint2d", "geopoint"},
    [VISTA_COLUMN_WALL_COLOR] = {"facade_color", "building_colour", "building_color", "wallcolour",
                                 "wallcolor", "colour", "color"},
    [VISTA_COLUMN_ROOF_COLOR] = {"roof_color", "roof_colour"},
    [VISTA_COLUMN_ROOF_SHAPE] = {"roof_shape"},
    [VISTA_COLUMN_ROOF_HEIGHT] = {"roof_height"},
    [VISTA_COLUMN_ROOF_ANGLE] = {"roof_angle"},
    [VISTA_COLUMN_ROOF_STOREYS] = {"roof_levels"},
    [VISTA_COLUMN_ROOF_DIRECTION] = {"roof_direction"},
    [VISTA_COLUMN_ROOF_ORIENTATION] = {"roof_orientation"}};
static const char *const eastings[MOST_NAMES] = {"x", "easting", "east", "e", "xcoord", "pointx"};
static const char *const northings[MOST_NAMES] = {"y", "northing", "north",
                                                  "n", "ycoord",   "pointy"};
static const char *const pairs[] = {"latlon",  "latlng",  "latlong",
                                    "lat_lon", "lat_lng", "lat_long"};
static const char *const map_heights[MOST_NAMES] = {"z", "zcoord", "pointz"};

static void simplify_name(const char *name, char out[LONGEST_NAME])
{
    size_t length = 0;
    for (; *name && length + 1 < LONGEST_NAME && !(length && strchr("([", *name)); name++)
        if (isalnum((unsigned char)*name) || (unsigned char)*name >= 0x80)
            out[length++] = (char)tolower((unsigned char)*name);
    out[length] = '\0';
}

/* Where the unit of "height_ft" or "Height (ft)" starts, or NULL. In brackets it may be unknown. */
static const char *unit_in(const char *header)
{
    const char *bracket = *header ? strpbrk(header + 1, "([") : NULL;
    const char *word = header + strlen(header);
    while (word > header && !strchr("_ ", word[-1]))
        word--;
    if (bracket)
        return bracket + 1;
    const bool is_unit = vista_unit_metres(word) != 0 || vista_unit_degrees(word) != 0 ||
                         vista_unit_share(word) != 0;
    return word > header && is_unit ? word : NULL;
}

double vista_header_unit(const char *header, vista_column role)
{
    const char *unit = unit_in(header);
    double factor;
    if (!unit)
        return 0;
    switch (role) {
    case VISTA_COLUMN_X:
    case VISTA_COLUMN_Y:
    case VISTA_COLUMN_Z:
    case VISTA_COLUMN_HEIGHT:
    case VISTA_COLUMN_ROOF_HEIGHT:
    case VISTA_COLUMN_MIN_HEIGHT: factor = vista_unit_look_up(unit); break;
    case VISTA_COLUMN_ROOF_ANGLE:
    case VISTA_COLUMN_YAW: factor = vista_unit_degrees(unit); break;
    case VISTA_COLUMN_SCALE: factor = vista_unit_share(unit); break;
    default: return 0;
    }
    return factor != 0 ? factor : NAN;
}

bool vista_header_may_be_cut(const char *header)
{
    return strlen(header) == SHAPEFILE_NAME && !strpbrk(header, "([ ");
}

typedef enum likeness { UNLIKE, CUT_SHORT, WITH_UNIT, SAME_LETTERS, SAME } likeness;

static likeness likeness_of(const char *header, const char *name)
{
    char wanted[LONGEST_NAME], simple[LONGEST_NAME], rest[LONGEST_NAME];
    simplify_name(name, wanted);
    simplify_name(header, simple);
    if (!strcmp(header, name))
        return SAME;
    if (!*wanted || !*simple)
        return UNLIKE;
    if (!strcmp(simple, wanted))
        return SAME_LETTERS;
    if (!strncmp(simple, wanted, strlen(wanted)) && unit_in(header)) {
        simplify_name(unit_in(header), rest);
        const char *after = simple + strlen(wanted);
        return !strcmp(after, rest) || (!strncmp(after, "in", 2) && !strcmp(after + 2, rest))
                   ? WITH_UNIT
                   : UNLIKE;
    }
    /* "building:levels" is cut to "building_l", and "building" is not a cut name at all. */
    return vista_header_may_be_cut(header) && strlen(simple) >= SHAPEFILE_NAME - 1 &&
                   !strncmp(simple, wanted, strlen(simple))
               ? CUT_SHORT
               : UNLIKE;
}

vista_status vista_column_find(vista_texts headers, const char *name, int *column,
                               vista_error *error)
{
    likeness best = UNLIKE;
    int rival = VISTA_NO_COLUMN;
    *column = VISTA_NO_COLUMN;
    for (int i = 0; i < (int)headers.count; i++) {
        const likeness found = likeness_of(headers.items[i], name);
        if (found > best)
            best = found, *column = i, rival = VISTA_NO_COLUMN;
        else if (found >= SAME_LETTERS && found == best)
            rival = i;
    }
    if (rival == VISTA_NO_COLUMN)
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "columns %d and %d are both named \"%s\"",
                      *column + 1, rival + 1, name);
}

vista_status vista_column_require(vista_texts headers, const char *name, int *column,
                                  vista_error *error)
{
    VISTA_TRY(vista_column_find(headers, name, column, error));
    if (*column != VISTA_NO_COLUMN)
        return VISTA_OK;
    vista_spelling spelling = {.typed = name};
    for (size_t i = 0; i < headers.count; i++)
        vista_spelling_offer(&spelling, headers.items[i]);
    return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "no column \"%s\"; the nearest is \"%s\"", name,
                      spelling.nearest ? spelling.nearest : "");
}

static vista_status find_any(vista_texts headers, const char *const *names, int *column,
                             vista_error *error)
{
    for (; *names && *column == VISTA_NO_COLUMN; names++)
        VISTA_TRY(vista_column_find(headers, *names, column, error));
    return VISTA_OK;
}

int vista_elevation_column(vista_texts headers)
{
    static const char *const names[] = {"elevation", "altitude", "elev", "ele", "alt", "z", NULL};
    int column = VISTA_NO_COLUMN, x;
    find_any(headers, names, &column, NULL);
    if (!vista_column_find(headers, "x", &x, NULL) && x == VISTA_NO_COLUMN)
        find_any(headers, usual_names[VISTA_COLUMN_Y], &column, NULL);
    return column;
}

static vista_status fail_positions(vista_texts headers, const int columns[], vista_error *error)
{
    char found[256] = "";
    for (size_t i = 0; i < headers.count; i++)
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s%.40s", i ? ", " : "",
                 headers.items[i]);
    bool on_a_map =
        columns[VISTA_COLUMN_X] != VISTA_NO_COLUMN && columns[VISTA_COLUMN_Y] != VISTA_NO_COLUMN;
    return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                      "no columns x and z, or lon and lat, among: %s; %s", found,
                      on_a_map ? "if x and y are map coordinates, give their \"crs\""
                               : "name them in \"columns\"");
}

static bool is_on_a_map(const vista_rows_spec *spec)
{
    return spec->crs && !vista_crs_is_local(spec->crs);
}

/* Leaves one way to a position: geometry, lon and lat, x and z, or a column of WKT. */
static vista_status settle_position(vista_texts headers, const vista_rows_spec *spec,
                                    bool has_geometry, int c[], vista_error *error)
{
    const bool has_x = c[VISTA_COLUMN_X] != VISTA_NO_COLUMN;
    const bool has_xz = has_x && c[VISTA_COLUMN_Z] != VISTA_NO_COLUMN;
    const bool has_lonlat =
        c[VISTA_COLUMN_LON] != VISTA_NO_COLUMN && c[VISTA_COLUMN_LAT] != VISTA_NO_COLUMN;
    const bool in_world =
        has_xz && !is_on_a_map(spec) && (!has_lonlat || spec->columns[VISTA_COLUMN_X]);
    if (has_geometry || (!spec->needs_shapes && (in_world || has_lonlat)))
        c[VISTA_COLUMN_WKT] = VISTA_NO_COLUMN;
    has_geometry |= c[VISTA_COLUMN_WKT] != VISTA_NO_COLUMN;
    if (has_geometry || in_world)
        c[VISTA_COLUMN_LON] = c[VISTA_COLUMN_LAT] = VISTA_NO_COLUMN;
    else if (!has_lonlat)
        return fail_positions(headers, c, error);
    if (in_world && !has_geometry)
        return VISTA_OK;
    /* On a map, y is north and z is up. */
    const bool y_is_north =
        is_on_a_map(spec) || (has_x && !has_xz) || c[VISTA_COLUMN_Y] == c[VISTA_COLUMN_LAT];
    if (!spec->columns[VISTA_COLUMN_Y] &&
        (has_geometry || y_is_north || c[VISTA_COLUMN_Y] == VISTA_NO_COLUMN)) {
        c[VISTA_COLUMN_Y] = spec->columns[VISTA_COLUMN_Z] ? c[VISTA_COLUMN_Z] : VISTA_NO_COLUMN;
        if (!has_geometry) /* beside one, "z" may as well be a zoom level */
            VISTA_TRY(find_any(headers, map_heights, &c[VISTA_COLUMN_Y], error));
    }
    c[VISTA_COLUMN_X] = c[VISTA_COLUMN_Z] = VISTA_NO_COLUMN;
    return VISTA_OK;
}

vista_status vista_columns_match(vista_texts headers, const vista_rows_spec *spec,
                                 bool has_geometry, int columns[VISTA_COLUMN_COUNT],
                                 vista_error *error)
{
    for (int role = 0; role < VISTA_COLUMN_COUNT; role++) {
        columns[role] = VISTA_NO_COLUMN;
        if (role >= VISTA_COLUMN_WALL_COLOR && !spec->needs_shapes)
            continue;
        if (spec->columns[role])
            VISTA_TRY(vista_column_require(headers, spec->columns[role], &columns[role], error));
        if (is_on_a_map(spec) && (role == VISTA_COLUMN_LON || role == VISTA_COLUMN_LAT))
            VISTA_TRY(find_any(headers, role == VISTA_COLUMN_LON ? eastings : northings,
                               &columns[role], error));
        /* Merged files spell a tag in several ways, and a building's looks are not worth a stop. */
        const vista_status found = find_any(headers, usual_names[role], &columns[role], error);
        if (found != VISTA_OK && role < VISTA_COLUMN_WALL_COLOR)
            return found;
    }
    /* On a local grid, x and z together are still the world's own. */
    if (vista_crs_is_local(spec->crs) && (columns[VISTA_COLUMN_X] == VISTA_NO_COLUMN ||
                                          columns[VISTA_COLUMN_Z] == VISTA_NO_COLUMN)) {
        VISTA_TRY(find_any(headers, eastings, &columns[VISTA_COLUMN_LON], error));
        VISTA_TRY(find_any(headers, northings, &columns[VISTA_COLUMN_LAT], error));
    }
    /* These must match exactly. Otherwise "lat;lon" would match while a wrong delimiter is
     * tried. */
    for (int i = 0; i < (int)headers.count && columns[VISTA_COLUMN_WKT] == VISTA_NO_COLUMN; i++)
        for (size_t k = 0; k < VISTA_COUNT_OF(pairs); k++)
            if (!strcasecmp(headers.items[i], pairs[k]))
                columns[VISTA_COLUMN_WKT] = i;
    return settle_position(headers, spec, has_geometry, columns, error);
}
