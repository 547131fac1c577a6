#include "tools/flight/path.h"

#include <stdlib.h>
#include <strings.h>

#include "src/base/vector.h"
#include "store/csv.h"
#include "store/text.h"

enum { COLUMNS = 6, MAX_FILE_BYTES = 1 << 28, MAX_TITLE_ROWS = 20 };
static const char *const names[COLUMNS] = {"time", "x", "y", "z", "yaw", "pitch"};

/* A unit may follow the name, as in "time (s)". */
static bool is_named(const char *cell, const char *name)
{
    const size_t length = strlen(name);
    return !strncasecmp(cell, name, length) && strchr(" ([", cell[length]);
}

/* Returns how many of the columns the record names. */
static int match_header(const vista_cells *cells, size_t places[COLUMNS])
{
    int found = 0;
    for (int column = 0; column < COLUMNS; column++) {
        size_t at = 0;
        while (at < cells->count && !is_named(cells->items[at], names[column]))
            at++;
        places[column] = at;
        found += at < cells->count;
    }
    return found;
}

static vista_status find_header(vista_csv *csv, const char *text, size_t places[COLUMNS],
                                vista_error *error)
{
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        csv->next = (vista_csv_place){text, 1};
        csv->delimiter = *delimiter;
        for (int row = 0; row < MAX_TITLE_ROWS && !vista_csv_next(csv, NULL); row++)
            if (match_header(&csv->cells, places) == COLUMNS)
                return VISTA_OK;
    }
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "it has no header time,x,y,z,yaw,pitch");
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

static vista_status read_row(const vista_csv *csv, const size_t places[COLUMNS], camera_path *path,
                             vista_error *error)
{
    double v[COLUMNS];
    for (int column = 0; column < COLUMNS; column++) {
        const char *cell =
            places[column] < csv->cells.count ? csv->cells.items[places[column]] : "";
        /* Between commas, "1,234" is as likely a thousand as a fraction. */
        if ((csv->delimiter == ',' && strchr(cell, ',')) || !parse_number(cell, &v[column]))
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "line %zu: %s is \"%.40s\", not a number",
                              csv->line, names[column], cell);
    }
    if (path->count && v[0] < path->items[path->count - 1].time)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "line %zu: time goes back, to %g", csv->line,
                          v[0]);
    if (fabs(v[5]) > 90)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "line %zu: pitch is %g; it must be within 90 degrees", csv->line, v[5]);
    return VISTA_PUSH(NULL, *path, (path_point){v[0], {v[1], v[2], v[3]}, v[4], v[5]})
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

static vista_status read_rows(vista_csv *csv, const char *text, camera_path *path,
                              vista_error *error)
{
    size_t places[COLUMNS];
    VISTA_TRY(find_header(csv, text, places, error));
    for (;;) {
        VISTA_TRY(vista_csv_next(csv, error));
        if (!csv->cells.count)
            return path->count ? VISTA_OK : VISTA_FAIL(error, VISTA_ERROR_FORMAT, "it has no rows");
        VISTA_TRY(read_row(csv, places, path, error));
    }
}

vista_status path_read(const char *file, camera_path *path, vista_error *error)
{
    char *text;
    size_t length;
    vista_csv csv = {0};
    VISTA_TRY(vista_text_read(file, MAX_FILE_BYTES, &text, &length, error));
    vista_status status = read_rows(&csv, text, path, error);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", file);
    vista_csv_free(&csv);
    free(text);
    return status;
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
                        .pitch = from->pitch + share * (to->pitch - from->pitch)};
    for (int axis = 0; axis < 3; axis++)
        point.position[axis] =
            from->position[axis] + share * (to->position[axis] - from->position[axis]);
    return point;
}

vista_view path_view(const camera_path *path, double time)
{
    const path_point point = path_at(path, time);
    return path_point_view(&point);
}

vista_view path_point_view(const path_point *point)
{
    const double yaw = point->yaw * VISTA_RADIANS, pitch = point->pitch * VISTA_RADIANS;
    vista_view view = VISTA_VIEW_INIT;
    memcpy(view.position, point->position, sizeof view.position);
    vista_vec3_narrow(view.forward,
                      (vista_vec3){sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)});
    vista_vec3_narrow(view.up,
                      (vista_vec3){-sin(yaw) * sin(pitch), cos(pitch), cos(yaw) * sin(pitch)});
    return view;
}
