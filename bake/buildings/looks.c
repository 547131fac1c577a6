#include "bake/buildings/looks.h"

#include <strings.h>

#include "bake/base/color.h"

#define LEAST_RISE 0.05
#define LEAST_SIDE 0.1

typedef struct reading {
    const vista_rows *rows;
    vista_unread_looks *unread;
} reading;

static void count_unread(const reading *r, vista_column role)
{
    if (r->unread->count++)
        return;
    r->unread->first_row = r->rows->number;
    snprintf(r->unread->first, sizeof r->unread->first, "%s \"%.60s\"", vista_column_tag(role),
             vista_rows_text(r->rows, role));
}

static uint32_t read_color(const reading *r, vista_column role)
{
    const char *text = vista_rows_text(r->rows, role);
    uint32_t color;
    if (*text && vista_color_parse(text, &color))
        return color;
    if (*text)
        count_unread(r, role);
    return VISTA_NONE;
}

/* 0 if it has none. */
static double read_measure(const reading *r, vista_column role)
{
    double value = 0;
    if (vista_rows_measure(r->rows, role, &value, NULL) == VISTA_OK)
        return value;
    count_unread(r, role);
    return 0;
}

/* Degrees clockwise from north, or NaN. */
static double read_direction(const reading *r)
{
    static const char *const points[] = {"N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE",
                                         "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"};
    const char *text = vista_rows_text(r->rows, VISTA_COLUMN_ROOF_DIRECTION);
    if (!*text)
        return NAN;
    for (int i = 0; i < (int)VISTA_COUNT_OF(points); i++)
        if (!strcasecmp(text, points[i]))
            return 22.5 * i;
    return read_measure(r, VISTA_COLUMN_ROOF_DIRECTION);
}

/* Directions are mapped roughly, so the roof turns to the nearest side, and its eaves stay level.
 */
static uint32_t choose_front(const reading *r, const vista_corner box[4])
{
    const double angle = read_direction(r) * VISTA_PI / 180;
    const bool is_across =
        !strcasecmp(vista_rows_text(r->rows, VISTA_COLUMN_ROOF_ORIENTATION), "across");
    double best = -INFINITY;
    uint32_t front = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const vista_point a = box[i].at, b = box[box[i].next].at;
        const double length = vista_point_distance(a, b);
        const double facing = ((b.z - a.z) * sin(angle) + (b.x - a.x) * cos(angle)) / length;
        const double merit = !isnan(angle) ? facing : is_across ? -length : length;
        if (merit > best + 1e-6)
            best = merit, front = i;
    }
    return front;
}

/* 0 if the row does not say. */
static double read_rise(const reading *r, double run, double storey_height)
{
    const double height = read_measure(r, VISTA_COLUMN_ROOF_HEIGHT);
    const double angle = read_measure(r, VISTA_COLUMN_ROOF_ANGLE);
    if (height > 0)
        return height;
    if (angle > 0 && angle < 90)
        return run * tan(angle * VISTA_PI / 180);
    return read_measure(r, VISTA_COLUMN_ROOF_STOREYS) * storey_height;
}

static bool can_be_pitched(const vista_building *b)
{
    return b->corner_count <= VISTA_PITCHED_CORNERS &&
           vista_point_distance(b->box[0].at, b->box[1].at) > LEAST_SIDE &&
           vista_point_distance(b->box[1].at, b->box[2].at) > LEAST_SIDE;
}

static void read_pitch(const reading *r, double storey_height, bool is_to_eaves, vista_building *b)
{
    const char *word = vista_rows_text(r->rows, VISTA_COLUMN_ROOF_SHAPE);
    if (!*word || !strcasecmp(word, "flat"))
        return;
    vista_pitch pitch = {vista_roof_shape_named(word)};
    if (!pitch.shape || !can_be_pitched(b)) {
        count_unread(r, VISTA_COLUMN_ROOF_SHAPE);
        return;
    }
    pitch.front = choose_front(r, b->box);
    const double run = vista_pitch_run(&pitch, b->box), walls = b->height - b->min_height;
    pitch.rise = read_rise(r, run, storey_height);
    if (!(pitch.rise > 0))
        pitch.rise = fmin(vista_pitch_usual_rise(&pitch, b->box), is_to_eaves ? walls : walls / 2);
    pitch.rise = fmin(pitch.rise, is_to_eaves ? VISTA_TALLEST_BUILDING - b->height : walls);
    if (pitch.rise < LEAST_RISE)
        return;
    b->pitch = pitch;
    b->height += is_to_eaves ? pitch.rise : 0;
}

void vista_looks_read(const vista_rows *rows, double storey_height, bool is_to_eaves,
                      vista_building *building, vista_unread_looks *unread)
{
    const reading r = {rows, unread};
    building->wall_color = read_color(&r, VISTA_COLUMN_WALL_COLOR);
    building->roof_color = read_color(&r, VISTA_COLUMN_ROOF_COLOR);
    read_pitch(&r, storey_height, is_to_eaves, building);
}
