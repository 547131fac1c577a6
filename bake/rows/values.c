/* The numbers of a row. */
#include <cpl_string.h>
#include <strings.h>

#include "bake/geo/number.h"
#include "bake/geo/units.h"
#include "bake/rows/formats.h"

#define VOID_Z (-9999.0)

static char decimal_mark_for(const vista_rows *rows, vista_column role, const char *cell)
{
    bool in_degrees =
        rows->crs.in_degrees && (role == VISTA_COLUMN_LON || role == VISTA_COLUMN_LAT);
    if (rows->spec->decimal)
        return rows->spec->decimal == VISTA_DECIMAL_COMMA ? ',' : '.';
    if (in_degrees || role == VISTA_COLUMN_YAW) /* these never reach a thousand */
        return strchr(cell, ',') ? ',' : '.';
    if (rows->decimal_mark)
        return rows->decimal_mark;
    return rows->csv.delimiter != ';' && !strchr(cell, ',') ? '.' : 0;
}

static bool means_nothing(const char *cell)
{
    static const char *const words[] = {"", "-", "NA", "N/A", "#N/A", "null", "none", "NaN"};
    for (size_t i = 0; i < VISTA_COUNT_OF(words); i++)
        if (!strcasecmp(cell, words[i]))
            return true;
    return false;
}

/* The factor for a number that has no unit after it, or 0 if that cannot be told. */
static double bare_unit(const vista_rows *rows, vista_column role)
{
    const double header = rows->header_units[role];
    const double key = vista_unit_of_key(rows->spec->height_unit);
    const double crs = vista_crs_height_unit(&rows->crs);
    switch (role) {
    case VISTA_COLUMN_YAW:
    case VISTA_COLUMN_ROOF_ANGLE:
    case VISTA_COLUMN_SCALE:
    case VISTA_COLUMN_X:
    case VISTA_COLUMN_Z: return header != 0 ? header : 1;
    case VISTA_COLUMN_Y: return header != 0 ? header : key != 0 ? key : crs;
    case VISTA_COLUMN_HEIGHT:
    case VISTA_COLUMN_ROOF_HEIGHT:
    case VISTA_COLUMN_MIN_HEIGHT: return header != 0 ? header : key != 0 ? key : fabs(crs);
    default: return 1;
    }
}

static vista_status to_metres(const vista_rows *rows, vista_column role, const char *name,
                              double number, double *value, vista_error *error)
{
    const double unit = bare_unit(rows, role);
    if (unit == 0 && number != 0)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "%s: %g has no unit, and the CRS is not in metres; set \"heightUnit\" to "
                          "\"m\", \"ft\" or \"us-ft\"",
                          name, number);
    *value = number * unit;
    return VISTA_OK;
}

static vista_status parse_cell(const vista_rows *rows, vista_column role, const char *name,
                               const char *cell, double *value, vista_error *error)
{
    double number;
    if (means_nothing(cell))
        return VISTA_OK;
    switch (vista_number_parse(cell, decimal_mark_for(rows, role, cell), &number)) {
    case VISTA_NUMBER_READ: break;
    case VISTA_NUMBER_AMBIGUOUS:
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: \"%s\" could be a fraction or thousands; set \"decimal\" to \".\" "
                          "or \",\"",
                          name, cell);
    default:
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: \"%.60s\" is not a number", name, cell);
    }
    if (bare_unit(rows, role) != 1 && !vista_number_has_unit(cell))
        return to_metres(rows, role, name, number, value, error);
    *value = number;
    return VISTA_OK;
}

vista_status vista_rows_number(const vista_rows *rows, vista_column role, double *value,
                               vista_error *error)
{
    const int column = rows->columns[role];
    double number;
    if (column == VISTA_NO_COLUMN)
        return VISTA_OK;
    const char *name = rows->headers.items[column];
    if (rows->feature && vista_features_number(rows, column, &number))
        return to_metres(rows, role, name, number, value, error);
    return parse_cell(rows, role, name, vista_rows_cell(rows, column), value, error);
}

/* Takes the greatest number of a list or range, such as "3;4" or "10-12 m". The unit at the end
 * applies to every part. A "~" marks an estimate, and is ignored. */
static vista_status parse_greatest(const vista_rows *rows, vista_column role, const char *name,
                                   const char *cell, double *value, vista_error *error)
{
    char text[128];
    const char *unit = cell + strlen(cell);
    while (unit > cell && !strchr("0123456789", unit[-1]))
        unit--;
    for (const char *part = cell + strspn(cell, " ~"); *part; part += strspn(part, " ~;-")) {
        size_t length = 1 + strcspn(part + 1, ";-");
        const char *next = part + length;
        while (part[length - 1] == ' ')
            length--;
        const bool is_bare = *next && strchr("0123456789", part[length - 1]);
        double number = NAN;
        snprintf(text, sizeof text, "%.*s%s", (int)length, part, is_bare ? unit : "");
        VISTA_TRY(parse_cell(rows, role, name, text, &number, error));
        *value = fmax(*value, number);
        part = next;
    }
    return VISTA_OK;
}

const char *vista_column_tag(vista_column role)
{
    static const char *const tags[VISTA_COLUMN_COUNT] = {
        [VISTA_COLUMN_HEIGHT] = "height",
        [VISTA_COLUMN_STOREYS] = "building:levels",
        [VISTA_COLUMN_MIN_HEIGHT] = "min_height",
        [VISTA_COLUMN_MIN_STOREY] = "building:min_level",
        [VISTA_COLUMN_WALL_COLOR] = "building:colour",
        [VISTA_COLUMN_ROOF_COLOR] = "roof:colour",
        [VISTA_COLUMN_ROOF_SHAPE] = "roof:shape",
        [VISTA_COLUMN_ROOF_HEIGHT] = "roof:height",
        [VISTA_COLUMN_ROOF_ANGLE] = "roof:angle",
        [VISTA_COLUMN_ROOF_STOREYS] = "roof:levels",
        [VISTA_COLUMN_ROOF_DIRECTION] = "roof:direction",
        [VISTA_COLUMN_ROOF_ORIENTATION] = "roof:orientation"};
    return tags[role];
}

/* A building's looks may be in a column in one row, and in a tag in the next. */
static bool is_in_column(const vista_rows *rows, vista_column role)
{
    const int column = rows->columns[role];
    return column != VISTA_NO_COLUMN &&
           (role < VISTA_COLUMN_WALL_COLOR || *vista_rows_cell(rows, column));
}

const char *vista_rows_text(const vista_rows *rows, vista_column role)
{
    const char *text = is_in_column(rows, role) ? vista_rows_cell(rows, rows->columns[role])
                                                : vista_rows_tag(rows, vista_column_tag(role));
    if (!*text && (role == VISTA_COLUMN_WALL_COLOR || role == VISTA_COLUMN_ROOF_COLOR))
        text =
            vista_rows_tag(rows, role == VISTA_COLUMN_WALL_COLOR ? "building:color" : "roof:color");
    if (!*text || means_nothing(text))
        return "";
    text += strspn(text, " ");
    int length = (int)VISTA_MIN(strcspn(text, ";"), 128);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return CPLSPrintf("%.*s", length, text);
}

vista_status vista_rows_measure(const vista_rows *rows, vista_column role, double *value,
                                vista_error *error)
{
    const char *tag = vista_column_tag(role);
    const int column = rows->columns[role];
    if (!is_in_column(rows, role))
        return parse_greatest(rows, role, tag, vista_rows_tag(rows, tag), value, error);
    const vista_status status = vista_rows_number(rows, role, value, error);
    if (status != VISTA_ERROR_FORMAT)
        return status;
    const char *name = rows->headers.items[column];
    const vista_status again =
        parse_greatest(rows, role, name, vista_rows_cell(rows, column), value, error);
    /* "building_m" may as well be what is left of "building:material". */
    const bool may_be_other = role >= VISTA_COLUMN_MIN_HEIGHT && !rows->spec->columns[role] &&
                              vista_header_may_be_cut(name) && STARTS_WITH_CI(name, "building");
    return may_be_other && again == VISTA_ERROR_FORMAT ? VISTA_OK : again;
}

/* ---- Elevations ----------------------------------------------------------------------------- */

static bool has_z_column(const vista_rows *rows)
{
    const int column = rows->columns[VISTA_COLUMN_Y];
    return column != VISTA_NO_COLUMN && !rows->spec->needs_shapes &&
           !rows->spec->columns[VISTA_COLUMN_Y] && strpbrk(rows->headers.items[column], "zZ");
}

/* NaN if the row has none. */
static vista_status read_z(const vista_rows *rows, double *z, vista_error *error)
{
    OGRGeometryH shape = vista_rows_shape(rows);
    OGREnvelope3D box;
    *z = NAN;
    if (!shape || !OGR_G_Is3D(shape))
        return has_z_column(rows) ? vista_rows_number(rows, VISTA_COLUMN_Y, z, error) : VISTA_OK;
    OGR_G_GetEnvelope3D(shape, &box);
    return isfinite(box.MinZ) ? to_metres(rows, VISTA_COLUMN_Y, "Z", box.MinZ, z, error) : VISTA_OK;
}

static bool is_void_z(const vista_rows *rows, double z)
{
    return z != 0 && z == VOID_Z * bare_unit(rows, VISTA_COLUMN_Y);
}

vista_status vista_rows_rise(const vista_rows *rows, double *rise, vista_error *error)
{
    OGREnvelope3D box;
    OGR_G_GetEnvelope3D(vista_rows_shape(rows), &box);
    VISTA_TRY(to_metres(rows, VISTA_COLUMN_Y, "Z", box.MaxZ - box.MinZ, rise, error));
    *rise = fabs(*rise);
    return VISTA_OK;
}

static vista_z_use find_z_use(const vista_rows_spec *spec)
{
    vista_rows rows;
    vista_z_use use = VISTA_Z_ALL_ZERO;
    bool found = vista_rows_open(&rows, spec, NULL) == VISTA_OK;
    while (found && use != VISTA_Z_USED && !vista_rows_next(&rows, &found, NULL)) {
        vista_point at;
        double z;
        if (found && !vista_rows_point(&rows, &at, NULL) && !read_z(&rows, &z, NULL) &&
            fabs(z) > 0 && !is_void_z(&rows, z))
            use = VISTA_Z_USED;
    }
    vista_rows_close(&rows);
    return use;
}

/* KML's Z counts only where its altitudeMode says so. */
static vista_elevation in_kml(const vista_rows *rows, double z)
{
    const char *mode = vista_rows_cell(rows, rows->altitude_mode_column);
    if (!strcmp(mode, "absolute"))
        return (vista_elevation){z};
    return (vista_elevation){NAN, STARTS_WITH(mode, "relativeTo") ? z : 0};
}

vista_status vista_rows_elevation(vista_rows *rows, vista_elevation *elevation, vista_error *error)
{
    double z;
    *elevation = (vista_elevation){NAN};
    if (rows->spec->on_ground == VISTA_YES)
        return VISTA_OK;
    if (!has_z_column(rows) && !rows->spec->needs_shapes)
        VISTA_TRY(vista_rows_number(rows, VISTA_COLUMN_Y, &elevation->y, error));
    if (!isnan(elevation->y))
        return VISTA_OK;
    VISTA_TRY(read_z(rows, &z, error));
    rows->void_z_count += is_void_z(rows, z);
    if (isnan(z) || is_void_z(rows, z))
        return VISTA_OK;
    if (rows->is_kml) {
        *elevation = in_kml(rows, z);
        return VISTA_OK;
    }
    if (rows->z_use == VISTA_Z_UNKNOWN)
        rows->z_use = z != 0 ? VISTA_Z_USED : find_z_use(rows->spec);
    elevation->y = rows->z_use == VISTA_Z_USED ? z : NAN;
    return VISTA_OK;
}
