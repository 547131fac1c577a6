#include "bake/buildings/looks.h"

#include <strings.h>

#include "bake/base/color.h"

#define LEAST_RISE 0.05
#define LEAST_SIDE 0.1
#define WIDEST_HOUSE 25.0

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

/* NaN if it has none from 0 to before `limit`. */
static double read_measure(const reading *r, vista_column role, double limit)
{
    double value = NAN;
    const char *text = vista_rows_text(r->rows, role);
    if (!*text)
        return NAN;
    if (!strchr(text, '%') && vista_rows_measure(r->rows, role, &value, NULL) == VISTA_OK &&
        value >= 0 && value < limit)
        return value;
    count_unread(r, role);
    return NAN;
}

/* Degrees clockwise from north, or NaN. */
static double read_direction(const reading *r)
{
    static const char *const points[] = {"N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE",
                                         "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"};
    static const char *const words[] = {"north", "east", "south", "west"};
    const char *text = vista_rows_text(r->rows, VISTA_COLUMN_ROOF_DIRECTION);
    for (size_t i = 0; i < VISTA_COUNT_OF(points); i++)
        if (!strcasecmp(text, points[i]) || (i % 4 == 0 && !strcasecmp(text, words[i / 4])))
            return 22.5 * (double)i;
    return read_measure(r, VISTA_COLUMN_ROOF_DIRECTION, 361);
}

static bool read_is_across(const reading *r)
{
    const char *text = vista_rows_text(r->rows, VISTA_COLUMN_ROOF_ORIENTATION);
    const bool is_across = !strcasecmp(text, "across");
    if (*text && !is_across && strcasecmp(text, "along") != 0)
        count_unread(r, VISTA_COLUMN_ROOF_ORIENTATION);
    return is_across;
}

/* NaN if the row does not say. A roof with no storeys in it is low, not flat. */
static double read_rise(const reading *r, double run, double storey_height)
{
    const double height = read_measure(r, VISTA_COLUMN_ROOF_HEIGHT, VISTA_TALLEST_BUILDING);
    const double angle = read_measure(r, VISTA_COLUMN_ROOF_ANGLE, 90);
    const double storeys = read_measure(r, VISTA_COLUMN_ROOF_STOREYS, 100);
    return !isnan(height)  ? height
           : !isnan(angle) ? run * tan(angle * VISTA_PI / 180)
           : storeys > 0   ? storeys * storey_height
                           : NAN;
}

static bool can_be_pitched(const vista_building *b)
{
    return b->corner_count <= VISTA_PITCHED_CORNERS &&
           vista_point_distance(b->box[0].at, b->box[1].at) > LEAST_SIDE &&
           vista_point_distance(b->box[1].at, b->box[2].at) > LEAST_SIDE;
}

/* One roof over a wide or winding block would look like a tent. */
static bool is_like_a_house(const vista_building *b)
{
    const double width = fmin(vista_point_distance(b->box[0].at, b->box[1].at),
                              vista_point_distance(b->box[1].at, b->box[2].at));
    return can_be_pitched(b) && width <= WIDEST_HOUSE && b->box_error < width / 2;
}

static void read_pitch(const reading *r, const vista_buildings_spec *spec, bool is_to_eaves,
                       vista_building *b)
{
    const char *word = vista_rows_text(r->rows, VISTA_COLUMN_ROOF_SHAPE);
    if (!*word && spec->roof_shape && is_like_a_house(b)) {
        word = spec->roof_shape;
        is_to_eaves |= !b->has_height;
    }
    if (!*word || !strcasecmp(word, "flat"))
        return;
    vista_pitch pitch = {vista_roof_shape_named(word)};
    if (!pitch.shape || !can_be_pitched(b)) {
        count_unread(r, VISTA_COLUMN_ROOF_SHAPE);
        return;
    }
    pitch.bearing = read_direction(r) * VISTA_PI / 180;
    pitch.is_across = read_is_across(r);
    const double walls = b->height - b->min_height;
    pitch.rise = read_rise(r, vista_pitch_run(&pitch, b->box), spec->storey_height);
    if (isnan(pitch.rise))
        pitch.rise = fmin(vista_pitch_usual_rise(&pitch, b->box), is_to_eaves ? walls : walls / 2);
    else /* a default height must not squash a roof that was measured */
        is_to_eaves |= !b->has_height;
    pitch.rise = fmin(pitch.rise, is_to_eaves ? VISTA_TALLEST_BUILDING - b->height : walls);
    if (pitch.rise < LEAST_RISE)
        return;
    b->pitch = pitch;
    b->height += is_to_eaves ? pitch.rise : 0;
}

void vista_looks_read(const vista_rows *rows, const vista_buildings_spec *spec, bool is_to_eaves,
                      vista_building *building, vista_unread_looks *unread)
{
    const reading r = {rows, unread};
    building->wall_color = read_color(&r, VISTA_COLUMN_WALL_COLOR);
    building->roof_color = read_color(&r, VISTA_COLUMN_ROOF_COLOR);
    read_pitch(&r, spec, is_to_eaves, building);
}
