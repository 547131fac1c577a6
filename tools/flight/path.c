#include "tools/flight/path.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "src/tiles/ellipsoid.h"
#include "store/offline/csv.h"
#include "store/text/text.h"

enum { COLUMNS = 6, MAX_FILE_BYTES = 1 << 28, MAX_TITLE_ROWS = 20 };
static const char *const in_metres[COLUMNS] = {"time", "x", "y", "z", "yaw", "pitch"};
static const char *const in_degrees[COLUMNS] = {"time", "lon", "lat", "alt", "yaw", "pitch"};

typedef struct header {
    const char *const *names;
    size_t places[COLUMNS];
    double units[COLUMNS];
    char mark; /* the decimal mark of the rows so far, or 0 */
} header;

/* A name may be spelt out, and a unit may follow it, as in "altitude (m)". */
static bool is_named(const char *cell, const char *name)
{
    const size_t length = strlen(name);
    if (strncasecmp(cell, name, length) != 0)
        return false;
    const char *rest = cell + length, *ending = !strcmp(name, "lon") ? "gitude" : "itude";
    rest += strncasecmp(rest, ending, strlen(ending)) ? 0 : strlen(ending);
    return strchr(" ([", *rest);
}

static bool match_header(const vista_cells *cells, const char *const *names, header *h)
{
    h->names = names;
    for (int column = 0; column < COLUMNS; column++) {
        size_t at = 0;
        while (at < cells->count && !is_named(cells->items[at], names[column]))
            at++;
        if (at == cells->count)
            return false;
        h->places[column] = at;
    }
    return true;
}

/* What to multiply a column by, to get seconds, metres or degrees; 0 for a unit that is unknown. */
static double unit_of(const char *cell, char kind)
{
    static const struct {
        char kind;
        const char *names;
        double factor;
    } units[] = {{'t', " s sec secs seconds ", 1},
                 {'t', " ms milliseconds ", 1e-3},
                 {'t', " min minutes ", 60},
                 {'l', " m metres meters ", 1},
                 {'l', " cm ", 0.01},
                 {'l', " km ", 1000},
                 {'l', " ft feet ", 0.3048},
                 {'a', " deg degrees ° ", 1},
                 {'a', " rad radians ", 1 / VISTA_RADIANS}};
    char word[32];
    cell += strcspn(cell, " ([");
    cell += strspn(cell, " ([");
    cell += strncasecmp(cell, "in ", 3) ? 0 : 3;
    const int length = snprintf(word, sizeof word, " %.*s ", (int)strcspn(cell, " )]"), cell);
    for (char *c = word; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    for (size_t i = 0; i < VISTA_COUNT_OF(units); i++)
        if (units[i].kind == kind && strstr(units[i].names, word))
            return units[i].factor;
    return length == 2;
}

static vista_status read_units(const vista_csv *csv, header *h, vista_error *error)
{
    for (int column = 0; column < COLUMNS; column++) {
        const char *cell = csv->cells.items[h->places[column]];
        h->units[column] = unit_of(cell, (h->names == in_metres ? "tlllaa" : "taalaa")[column]);
        if (h->units[column] == 0)
            return VISTA_FAIL(
                error, VISTA_ERROR_FORMAT,
                "line %zu: the unit of \"%.40s\" is unknown; use seconds, metres and degrees",
                csv->line, cell);
    }
    return VISTA_OK;
}

static vista_status find_header(vista_csv *csv, const char *text, header *h, vista_error *error)
{
    for (const char *delimiter = VISTA_CSV_DELIMITERS; *delimiter; delimiter++) {
        csv->next = (vista_csv_place){text, 1};
        csv->delimiter = *delimiter;
        for (int row = 0; row < MAX_TITLE_ROWS && !vista_csv_next(csv, NULL); row++)
            if (match_header(&csv->cells, in_metres, h) || match_header(&csv->cells, in_degrees, h))
                return read_units(csv, h, error);
    }
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                      "it has no header time,x,y,z,yaw,pitch or time,lon,lat,alt,yaw,pitch");
}

static bool parse_number(const char *cell, double *value)
{
    char text[64], *end;
    const size_t length = strlen(cell);
    if (length == 0 || length >= sizeof text)
        return false;
    memcpy(text, cell, length + 1);
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    *value = strtod(text, &end);
    return !*end && vista_is_length(*value);
}

static vista_status read_row(const vista_csv *csv, header *h, const vista_world *world,
                             camera_path *path, vista_error *error)
{
    double v[COLUMNS];
    for (int column = 0; column < COLUMNS; column++) {
        const char *cell =
            h->places[column] < csv->cells.count ? csv->cells.items[h->places[column]] : "";
        /* Between commas, "1,234" is as likely a thousand as a fraction. */
        if ((csv->delimiter == ',' && strchr(cell, ',')) || !parse_number(cell, &v[column]))
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "line %zu: %s is \"%.40s\", not a number",
                              csv->line, h->names[column], cell);
        const char mark = cell[strcspn(cell, ".,")];
        if (mark && h->mark && mark != h->mark)
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                              "line %zu: %s is \"%.40s\", and the decimal mark was '%c' before; "
                              "write thousands without a mark",
                              csv->line, h->names[column], cell, h->mark);
        if (mark)
            h->mark = mark;
        v[column] *= h->units[column];
    }
    if (path->count && v[0] < path->items[path->count - 1].time)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "line %zu: time goes back, to %g", csv->line,
                          v[0]);
    if (fabs(v[5]) > 90)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "line %zu: pitch is %g; it must be within 90 degrees", csv->line, v[5]);
    if (h->names == in_degrees && !vista_world_from_lonlat(world, v + 1, v + 1))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "line %zu: lon %g, lat %g is %s", csv->line,
                          v[1], v[2],
                          fabs(v[2]) > 90        ? "beyond a pole"
                          : world->georeferenced ? "nowhere near the world"
                                                 : "of no use, as the world is not georeferenced");
    return VISTA_PUSH(NULL, *path,
                      (path_point){v[0], {v[1], v[2], v[3]}, v[4], v[5], vista_grid_kind_of(world)})
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

static vista_status read_rows(vista_csv *csv, const char *text, const vista_world *world,
                              camera_path *path, vista_error *error)
{
    header h = {0};
    VISTA_TRY(find_header(csv, text, &h, error));
    for (;;) {
        VISTA_TRY(vista_csv_next(csv, error));
        if (!csv->cells.count)
            return path->count ? VISTA_OK : VISTA_FAIL(error, VISTA_ERROR_FORMAT, "it has no rows");
        VISTA_TRY(read_row(csv, &h, world, path, error));
    }
}

vista_status path_read(const char *file, const vista_world *world, camera_path *path,
                       vista_error *error)
{
    char *text;
    size_t length;
    vista_csv csv = {0};
    VISTA_TRY(vista_text_read(file, MAX_FILE_BYTES, &text, &length, error));
    vista_status status = read_rows(&csv, text, world, path, error);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", file);
    vista_csv_free(&csv);
    free(text);
    return status;
}

static vista_vec3 along_great_circle(vista_vec3 from, vista_vec3 to, double share)
{
    const vista_geodetic start = vista_ellipsoid_place(from), end = vista_ellipsoid_place(to);
    const vista_vec3 a = vista_ellipsoid_up(
                         vista_ellipsoid_point((vista_geodetic){start.longitude, start.latitude})),
                     b = vista_ellipsoid_up(
                         vista_ellipsoid_point((vista_geodetic){end.longitude, end.latitude}));
    const vista_vec3 axis = vista_cross(a, b);
    const double angle = share * atan2(vista_length(axis), vista_dot(a, b));
    const vista_vec3 onward = vista_normalize(vista_cross(axis, a));
    const vista_vec3 up = vista_add(vista_times(a, cos(angle)), vista_times(onward, sin(angle)));
    return vista_ellipsoid_point((vista_geodetic){
        atan2(up.y, up.x) / VISTA_RADIANS, atan2(up.z, hypot(up.x, up.y)) / VISTA_RADIANS,
        start.height + share * (end.height - start.height)});
}

path_point path_at(const camera_path *path, double time)
{
    size_t low = 0, high = path->count - 1;
    while (low < high) {
        size_t middle = high - (high - low) / 2;
        if (path->items[middle].time <= time)
            low = middle;
        else
            high = middle - 1;
    }
    const path_point *from = &path->items[low], *to = from + (low + 1 < path->count);
    const double share =
        to->time > from->time ? VISTA_MAX(time - from->time, 0) / (to->time - from->time) : 0;
    path_point point = {time, .yaw = from->yaw + share * remainder(to->yaw - from->yaw, 360),
                        .pitch = from->pitch + share * (to->pitch - from->pitch),
                        .grid = from->grid};
    const vista_vec3 start = vista_vec3_load(from->position), end = vista_vec3_load(to->position);
    vista_vec3_store(point.position,
                     vista_grid_of(point.grid)->radius > 0
                         ? along_great_circle(start, end, share)
                         : vista_add(start, vista_times(vista_sub(end, start), share)));
    return point;
}

vista_view path_view(const camera_path *path, double time)
{
    const path_point point = path_at(path, time);
    return path_point_view(&point);
}

vista_vec3 path_point_turn(const path_point *point, vista_vec3 local)
{
    double frame[4];
    vista_grid_of(point->grid)->frame(vista_vec3_load(point->position), frame);
    return vista_is_unturned(frame) ? local : vista_rotate(frame, local);
}

vista_view path_point_view(const path_point *point)
{
    const double yaw = point->yaw * VISTA_RADIANS, pitch = point->pitch * VISTA_RADIANS;
    const vista_vec3 forward = {sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)},
                     up = {-sin(yaw) * sin(pitch), cos(pitch), cos(yaw) * sin(pitch)};
    vista_view view = VISTA_VIEW_INIT;
    memcpy(view.position, point->position, sizeof view.position);
    vista_vec3_narrow(view.forward, path_point_turn(point, forward));
    vista_vec3_narrow(view.up, path_point_turn(point, up));
    return view;
}
