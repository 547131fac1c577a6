#include "bake/terrain/height_values.h"

#include <cpl_string.h>

#include "bake/geo/units.h"
#include "bake/geo/voids.h"
#include "bake/terrain/height_encoding.h"

/* An image with no height scale is taken to be a tenth as high as it is wide, up to a limit. */
#define DEFAULT_RELIEF_SHARE 0.1
#define DEFAULT_RELIEF_LIMIT 3000.0

/* Many files mark voids with the least or greatest float and do not declare it. */
#define LOWEST_HEIGHT (-30000.0)
#define HIGHEST_HEIGHT 1e6

/* Other such values. Each is a void if no other sample lies beyond its bound. */
static const struct {
    float value, bound;
} markers[] = {{-9999, -9000},   {-999, -500}, {-32768, -30000}, {-32767, -30000},
               {-99999, -90000}, {9999, 9000}, {32767, 30000},   {65535, 60000}};

enum { MARKERS = VISTA_COUNT_OF(markers) };

/* metres = offset + scale * value */
typedef struct units {
    double scale, offset;
} units;

static bool has_height_key(const vista_terrain_spec *spec)
{
    return !isnan(spec->height_range[0]) || !isnan(spec->height_scale) || spec->height_unit;
}

static bool declares_units(const vista_bands *bands)
{
    return bands->color->scale != 1 || bands->color->offset != 0 ||
           vista_unit_look_up(bands->unit) != 0;
}

/* Metres in the unit of its scaled values, negative for depths; 0 if that cannot be told. */
static double unit_of(const vista_terrain_spec *spec, const vista_raster_file *file)
{
    const double named = spec->height_unit ? vista_unit_of_key(spec->height_unit)
                                           : vista_unit_look_up(file->bands.unit);
    return named != 0 ? copysign(named, file->crs.height_unit) : vista_crs_height_unit(&file->crs);
}

static bool names_unknown_unit(const vista_bands *bands)
{
    static const char *const blanks[] = {"", "unknown", "unspecified", "undefined", "none", NULL};
    return CSLFindString((char **)blanks, bands->unit) < 0 && vista_unit_look_up(bands->unit) == 0;
}

vista_status vista_height_unit_check(const vista_terrain_spec *spec, const vista_raster_file *file,
                                     vista_error *error)
{
    if (has_height_key(spec) || vista_is_color_height_map(file))
        return VISTA_OK;
    if (names_unknown_unit(&file->bands))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "%s: its heights are in \"%s\", which is no known unit of length; set "
                          "terrain.heightUnit or terrain.heightScale",
                          file->path, file->bands.unit);
    if (unit_of(spec, file) != 0)
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                      "%s: its CRS is %s, and its heights name no unit; set terrain.heightUnit to "
                      "\"m\", \"ft\" or \"us-ft\"",
                      file->path,
                      fabs(file->crs.unit - VISTA_FOOT) < 1e-3 ? "in feet" : "not in metres");
}

static double white_of(const vista_raster_file *file)
{
    return file->bands.palette && file->is_plain ? UINT8_MAX : file->bands.color->white;
}

static double default_relief(const vista_raster_file *file)
{
    return fmin(DEFAULT_RELIEF_SHARE * file->transform[1] * (file->width - 1) *
                    (file->crs.in_degrees ? VISTA_DEGREE : 1),
                DEFAULT_RELIEF_LIMIT);
}

static bool has_no_scale(const vista_terrain_spec *spec, const vista_raster_file *file)
{
    return file->is_plain && !has_height_key(spec) && !declares_units(&file->bands);
}

static bool holds_shades(const vista_raster_file *file)
{
    return file->is_plain && (file->bands.type == GDT_Byte || file->bands.type == GDT_UInt16);
}

static units guessed_units(const vista_terrain_spec *spec, const vista_raster_file *file)
{
    return (units){default_relief(file) / white_of(file), spec->height_offset};
}

static units units_of(const vista_terrain_spec *spec, const vista_raster_file *file)
{
    const vista_band *band = file->bands.color;
    const double *range = spec->height_range;
    if (!isnan(range[0]))
        return (units){(range[1] - range[0]) / white_of(file), range[0] + spec->height_offset};
    if (!isnan(spec->height_scale))
        return (units){spec->height_scale, spec->height_offset};
    if (has_no_scale(spec, file) && holds_shades(file))
        return guessed_units(spec, file);
    const double unit = unit_of(spec, file) != 0 ? unit_of(spec, file) : 1;
    double offset = unit * band->offset;
    /* Maps of other planets give the distance from the centre. */
    const double radius = file->crs.off_earth ? OSRGetSemiMajor(file->crs.off_earth, NULL) : 0;
    if (fabs(offset - radius) < radius / 100)
        offset -= radius;
    return (units){unit * band->scale, offset + spec->height_offset};
}

static void note_guess(const vista_mosaic *mosaic, const vista_reporter *reporter,
                       const vista_raster_file *file)
{
    const double black = mosaic->spec->height_offset;
    vista_warn(reporter, "%s: black to white is taken to be %g to %g m (terrain.heightRange)",
               file->path, black, black + default_relief(file));
}

void vista_height_values_warn(const vista_mosaic *mosaic, const vista_reporter *reporter,
                              const vista_raster_file *file)
{
    if (has_no_scale(mosaic->spec, file) && holds_shades(file) && !vista_is_color_height_map(file))
        note_guess(mosaic, reporter, file);
}

typedef struct reading {
    units units;
    const vista_reporter *reporter;
    vista_height_encoding encoding; /* unsaid for a plain band of heights */
    float no_data;                  /* the key's, or NaN */
    bool floods, seeks_markers;
    bool is_void[MARKERS];
    bool is_signed; /* though its type is not */

    vista_height_count count;
    uint64_t marked[MARKERS], absurd;
    float least, most;                  /* of the other values */
    uint64_t zeros, near_zero, halfway; /* of those; the last are far from both ends of 16 bits */
    uint64_t midmost; /* near 32768, which unsigned ground from end to end must pass */
} reading;

/* False if it is known to mark a void. */
static bool tally_value(reading *r, float value)
{
    for (size_t k = 0; r->seeks_markers && (value <= -999 || value >= 9999) && k < MARKERS; k++)
        if (value == markers[k].value) {
            r->marked[k]++;
            return !r->is_void[k];
        }
    if (fabsf(value) < 1e30F) {
        r->least = VISTA_MIN(r->least, value);
        r->most = VISTA_MAX(r->most, value);
        r->zeros += value == 0;
        r->near_zero += value < 100;
        r->halfway += value > 12000 && value < 53000;
        r->midmost += value > 30000 && value < 35500;
    }
    return true;
}

static bool read_heights(void *user, const vista_block *b)
{
    reading *r = user;
    const bool is_packed = r->encoding > VISTA_HEIGHTS_FIRST_BAND;
    const float no_data = !isnan(r->no_data) ? r->no_data
                          : is_packed        ? NAN
                                             : b->bands->color->no_data;
    for (size_t i = 0; i < b->count; i++) {
        double value = b->color[0][i];
        if (r->encoding) {
            float rgb[3];
            vista_block_color(b, i, rgb);
            const bool is_black = is_packed && rgb[0] + rgb[1] + rgb[2] == 0;
            value = is_black ? NAN : vista_height_decode(r->encoding, rgb);
        }
        if (r->is_signed && value > INT16_MAX && value != no_data)
            value -= 65536;
        double height = r->units.offset + r->units.scale * value;
        const bool has_value = b->shown[i] && (!b->fourth || b->fourth[i] > 0) && !isnan(value) &&
                               (float)value != no_data && tally_value(r, (float)value);
        const bool known = has_value && height > LOWEST_HEIGHT && height < HIGHEST_HEIGHT;
        height = r->floods ? fmax(height, 0) : height;
        b->cells[i] = vista_height_cell(known ? (float)height : NAN, false);
        r->absurd += has_value && !known;
        r->count.known += known;
        if (known) {
            r->count.lowest = VISTA_MIN(r->count.lowest, height);
            r->count.highest = VISTA_MAX(r->count.highest, height);
        }
    }
    r->count.unknown += b->count;
    return vista_check_stop(r->reporter, NULL) == VISTA_OK;
}

static vista_status read_all(vista_spill *spill, vista_raster *raster,
                             const vista_raster_file *file, reading *r, vista_error *error)
{
    r->count = (vista_height_count){0, vista_lacks_tiles(file->source), INFINITY, -INFINITY};
    r->least = INFINITY, r->most = -INFINITY;
    r->absurd = r->zeros = r->near_zero = r->halfway = r->midmost = 0;
    const vista_block_reader reader = {read_heights, r, .blank = vista_height_cell(NAN, false)};
    VISTA_TRY(vista_raster_load(raster, file, spill, reader, error));
    r->count.unknown -= r->count.known;
    return vista_check_stop(r->reporter, error);
}

/* Sets `again` if it finds one. Among depths that come near it, so many samples of exactly -9999
 * are most likely voids that a resampling has smeared. */
static vista_status find_markers(const vista_reporter *reporter, const vista_raster_file *file,
                                 reading *r, bool *again, vista_error *error)
{
    for (size_t k = 0; k < MARKERS; k++) {
        const float value = markers[k].value, bound = markers[k].bound;
        const double count = (double)r->marked[k];
        r->is_void[k] =
            count > 0 && (value < 0 ? r->least > bound : r->most < bound && r->least <= r->most);
        *again |= r->is_void[k];
        if (r->is_void[k])
            vista_warn(reporter,
                       "%s: %.0f samples of %g are taken as voids, though the file does not "
                       "declare that (terrain.noData)",
                       file->path, count, value);
        else if (value == -9999 && count > 16 && count > (double)r->count.known / 100)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "%s: %.0f samples are -9999, and others come near that; set "
                              "terrain.noData to -9999 if they are voids, or else to a value that "
                              "no sample has",
                              file->path, count);
    }
    return VISTA_OK;
}

/* Saved in an unsigned type, ground below the sea wraps round to 65 km. */
static bool has_wrapped(const vista_terrain_spec *spec, const vista_raster_file *file,
                        const reading *r)
{
    const bool meets_at_ends = r->near_zero && r->most > UINT16_MAX - 100 && !r->midmost;
    return file->bands.type == GDT_UInt16 && (r->units.scale == 1 || !isnan(spec->height_scale)) &&
           (!r->halfway || meets_at_ends) && r->least < INT16_MAX && r->most > INT16_MAX;
}

/* Zeros may be the sea below a cliff, so they are kept. */
static void warn_of_zeros(const vista_reporter *reporter, const vista_raster_file *file,
                          const reading *r)
{
    if (file->crs.on_earth && r->seeks_markers && r->units.scale == 1 && r->zeros &&
        r->zeros == r->near_zero && r->most > 0)
        vista_warn(reporter,
                   "%s: %.0f samples are 0, and all others at least 100; if they are a "
                   "border or voids, set terrain.noData to 0",
                   file->path, (double)r->zeros);
}

static vista_status choose_encoding(const vista_mosaic *mosaic, const vista_reporter *reporter,
                                    const vista_raster *raster, const vista_raster_file *file,
                                    reading *r, vista_error *error)
{
    const vista_terrain_spec *spec = mosaic->spec;
    if (!vista_is_color_height_map(file))
        return VISTA_OK;
    r->encoding = spec->height_encoding;
    if (!r->encoding)
        VISTA_TRY(vista_height_encoding_find(raster, file, &r->encoding, error));
    if (r->encoding == VISTA_HEIGHTS_FIRST_BAND) {
        if (has_no_scale(spec, file) && holds_shades(file))
            note_guess(mosaic, reporter, file);
        else if (!spec->height_encoding && !file->is_plain && !has_height_key(spec))
            vista_warn(reporter, "%s: its first band is taken as heights (terrain.heightEncoding)",
                       file->path);
        return VISTA_OK;
    }
    const char *name = r->encoding == VISTA_HEIGHTS_TERRARIUM ? "Terrarium" : "terrain-RGB";
    if (!isnan(spec->height_range[0]))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "%s: as %s it holds metres; remove terrain.heightRange, or set "
                          "terrain.heightEncoding to \"first-band\"",
                          file->path, name);
    if (!spec->height_encoding)
        vista_warn(reporter, "%s: its colours are read as %s (terrain.heightEncoding)", file->path,
                   name);
    r->units = (units){isnan(spec->height_scale) ? 1 : spec->height_scale, spec->height_offset};
    r->seeks_markers = false;
    return VISTA_OK;
}

vista_status vista_height_values_load(const vista_mosaic *mosaic, vista_spill *spill,
                                      const vista_reporter *reporter, vista_raster *raster,
                                      const vista_raster_file *file, vista_height_count *count,
                                      vista_error *error)
{
    const vista_terrain_spec *spec = mosaic->spec;
    reading r = {units_of(spec, file), reporter, .no_data = vista_no_data_value(spec->no_data),
                 .floods = spec->flood,
                 .seeks_markers = isnan(spec->no_data) && !holds_shades(file) &&
                                  (isnan(spec->height_range[0]) || white_of(file) == 1)};
    bool again = false;
    VISTA_TRY(choose_encoding(mosaic, reporter, raster, file, &r, error));
    VISTA_TRY(read_all(spill, raster, file, &r, error));
    VISTA_TRY(find_markers(reporter, file, &r, &again, error));
    /* Terrain editors save floats from 0 to 1, and may overshoot a little. */
    if (has_no_scale(spec, file) && GDALDataTypeIsFloating(file->bands.type) && r.least > -0.1F &&
        r.most < 1.1F && r.least < r.most) {
        r.units = guessed_units(spec, file);
        note_guess(mosaic, reporter, file);
        again = true;
    }
    if (has_wrapped(spec, file, &r)) {
        vista_warn(reporter, "%s: its values near 65535 are taken as heights below 0", file->path);
        r.is_signed = again = true;
    }
    if (again)
        VISTA_TRY(read_all(spill, raster, file, &r, error));
    warn_of_zeros(reporter, file, &r);
    if (r.absurd && r.count.known)
        vista_warn(reporter,
                   "%s: %.0f samples lie below %.0f m or above %.0f m, and are taken as voids "
                   "(terrain.noData)",
                   file->path, (double)r.absurd, LOWEST_HEIGHT, HIGHEST_HEIGHT);
    *count = r.count;
    return VISTA_OK;
}
