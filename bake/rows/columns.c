#include "bake/rows/columns.h"

#include <ctype.h>
#include <stdio.h>

#include "src/base/spelling.h"

enum { LONGEST_NAME = 128, MOST_NAMES = 10 };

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
    [VISTA_COLUMN_HEIGHT] = {"height", "buildingheight"},
    [VISTA_COLUMN_STOREYS] = {"buildinglevels", "storeys", "stories", "floors", "numfloors",
                              "levels"}};
static const char *const eastings[MOST_NAMES] = {"x", "easting", "east", "e", "xcoord"};
static const char *const northings[MOST_NAMES] = {"y", "northing", "north", "n", "ycoord"};

static void simplify_name(const char *name, char out[LONGEST_NAME])
{
    size_t length = 0;
    for (; *name && length + 1 < LONGEST_NAME && !(length && strchr("([", *name)); name++)
        if (isalnum((unsigned char)*name) || (unsigned char)*name >= 0x80)
            out[length++] = (char)tolower((unsigned char)*name);
    out[length] = '\0';
}

vista_status vista_column_find(vista_texts headers, const char *name, int *column,
                               vista_error *error)
{
    char wanted[LONGEST_NAME], simple[LONGEST_NAME];
    int best = 0, rival = VISTA_NO_COLUMN;
    simplify_name(name, wanted);
    *column = VISTA_NO_COLUMN;
    for (int i = 0; i < (int)headers.count; i++) {
        simplify_name(headers.items[i], simple);
        int likeness = !strcmp(headers.items[i], name) ? 2 : *wanted && !strcmp(simple, wanted);
        if (likeness > best)
            best = likeness, *column = i, rival = VISTA_NO_COLUMN;
        else if (likeness && likeness == best)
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

/* Leaves one way to a position: geometry, lon and lat, or x and z. */
static vista_status settle_position(vista_texts headers, const vista_rows_spec *spec,
                                    bool has_geometry, int c[], vista_error *error)
{
    bool has_xz = c[VISTA_COLUMN_X] != VISTA_NO_COLUMN && c[VISTA_COLUMN_Z] != VISTA_NO_COLUMN;
    bool has_lonlat =
        c[VISTA_COLUMN_LON] != VISTA_NO_COLUMN && c[VISTA_COLUMN_LAT] != VISTA_NO_COLUMN;
    if (!has_geometry && has_xz && !spec->crs && (!has_lonlat || spec->columns[VISTA_COLUMN_X])) {
        c[VISTA_COLUMN_LON] = c[VISTA_COLUMN_LAT] = VISTA_NO_COLUMN;
        return VISTA_OK;
    }
    if (!has_geometry && !has_lonlat)
        return fail_positions(headers, c, error);
    bool y_is_north = spec->crs || (c[VISTA_COLUMN_X] != VISTA_NO_COLUMN && !has_xz);
    if (y_is_north && !spec->columns[VISTA_COLUMN_Y])
        c[VISTA_COLUMN_Y] = VISTA_NO_COLUMN;
    c[VISTA_COLUMN_X] = c[VISTA_COLUMN_Z] = VISTA_NO_COLUMN;
    return VISTA_OK;
}

vista_status vista_columns_match(vista_texts headers, const vista_rows_spec *spec,
                                 bool has_geometry, int columns[VISTA_COLUMN_COUNT],
                                 vista_error *error)
{
    for (int role = 0; role < VISTA_COLUMN_COUNT; role++) {
        columns[role] = VISTA_NO_COLUMN;
        if (spec->columns[role])
            VISTA_TRY(vista_column_require(headers, spec->columns[role], &columns[role], error));
        if (spec->crs && (role == VISTA_COLUMN_LON || role == VISTA_COLUMN_LAT))
            VISTA_TRY(find_any(headers, role == VISTA_COLUMN_LON ? eastings : northings,
                               &columns[role], error));
        VISTA_TRY(find_any(headers, usual_names[role], &columns[role], error));
    }
    return settle_position(headers, spec, has_geometry, columns, error);
}
