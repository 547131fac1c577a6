/* From rows of polygons to buildings that stand on the ground. */
#include <stdlib.h>

#include "bake/buildings/looks.h"
#include "bake/intake/intake.h"
#include "bake/world/placed.h"
#include "store/archive/properties.h"

#define SAME_CORNER 0.005 /* metres */
#define THINNEST 0.25     /* a canopy is often mapped with its underside at its height */
#define HIGHEST_BASE 1e5
#define GROUND_SLACK 10.0 /* by which a height map may miss a building's own Z */
#define LOWEST_STOREY 2.5 /* a roof clears the uphill ground by this, or by the whole height */
#define GROUND_STRIDE 2.0 /* between the places along a wall where the ground is felt */

typedef struct reading {
    vista_town *town;
    const vista_buildings_spec *spec;
    vista_intake *intake;
    vista_building building;
    vista_point first_place;
    bool off_the_map;
    bool has_walls; /* some of its polygons have no area on the map */
    bool is_by_storeys;
    size_t upside_down_count, other_count;
    vista_unread_looks unread;
} reading;

static vista_corner *corners_of(const vista_town *town, const vista_building *building)
{
    return town->corners.items + building->first_corner;
}

/* Links the corners from `first` on, the right way round, or drops them if they hold no area. */
static void close_ring(reading *r, uint32_t first, bool is_outer)
{
    vista_corner *c = corners_of(r->town, &r->building);
    uint32_t end = r->building.corner_count;
    double area = 0;
    end -= end > first + 1 && vista_point_distance(c[first].at, c[end - 1].at) < SAME_CORNER;
    for (uint32_t i = first + 2; i < end; i++)
        area += vista_turn(c[first].at, c[i - 1].at, c[i].at);
    end = fabs(area) < SAME_CORNER ? first : end;
    for (uint32_t i = first; i < end; i++)
        c[i].next =
            (area > 0) == is_outer ? (i + 1 < end ? i + 1 : first) : (i > first ? i : end) - 1;
    r->building.corner_count = end;
}

static vista_status read_ring(reading *r, OGRGeometryH ring, bool is_outer, vista_error *error)
{
    vista_building *b = &r->building;
    uint32_t first = b->corner_count;
    size_t count = (size_t)OGR_G_GetPointCount(ring);
    if (first + count > VISTA_OUTLINE_CORNERS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "it has more than %d corners",
                          VISTA_OUTLINE_CORNERS);
    r->town->corners.count = b->first_corner + first;
    if (!VISTA_RESERVE(NULL, r->town->corners, r->town->corners.count + count + 1))
        return VISTA_FAIL_MEMORY(error);
    vista_corner *c = corners_of(r->town, b);
    for (int i = 0; i < (int)count; i++) {
        vista_point at = {OGR_G_GetX(ring, i), OGR_G_GetY(ring, i)};
        r->off_the_map |=
            !vista_crs_to_world(&r->intake->rows.crs, &r->intake->stage->layout->site, &at);
        if (i == 0 && first == 0)
            r->first_place = at;
        at.x = vista_x_beside(r->town->grid, at.x, r->first_place.x);
        if (b->corner_count > first &&
            vista_point_distance(at, c[b->corner_count - 1].at) < SAME_CORNER)
            continue;
        c[b->corner_count++].at = at;
        vista_rect_include(&b->extent, at);
    }
    close_ring(r, first, is_outer);
    return VISTA_OK;
}

static vista_status read_polygon(reading *r, OGRGeometryH polygon, vista_error *error)
{
    vista_building *b = &r->building;
    uint32_t first = b->corner_count;
    for (int i = 0; i < OGR_G_GetGeometryCount(polygon) && (i == 0 || b->corner_count > first); i++)
        VISTA_TRY(read_ring(r, OGR_G_GetGeometryRef(polygon, i), i == 0, error));
    r->has_walls |= b->corner_count == first;
    if (b->corner_count > first &&
        !vista_outline_cover(corners_of(r->town, b), first, b->corner_count, &r->town->roofs))
        return VISTA_FAIL_MEMORY(error);
    return VISTA_OK;
}

/* Clipping and repairing leave stray lines and points among the polygons of a collection. */
static vista_status read_polygons(reading *r, OGRGeometryH given, vista_error *error)
{
    if (wkbFlatten(OGR_G_GetGeometryType(given)) == wkbGeometryCollection) {
        for (int i = 0; i < OGR_G_GetGeometryCount(given); i++)
            if (OGR_G_GetDimension(OGR_G_GetGeometryRef(given, i)) == 2)
                VISTA_TRY(read_polygons(r, OGR_G_GetGeometryRef(given, i), error));
        return VISTA_OK;
    }
    OGRGeometryH shape = OGR_G_ForceTo(OGR_G_Clone(given), wkbMultiPolygon, NULL);
    bool is_area = shape && wkbFlatten(OGR_G_GetGeometryType(shape)) == wkbMultiPolygon;
    vista_status status = VISTA_OK;
    for (int i = 0; is_area && i < OGR_G_GetGeometryCount(shape) && status == VISTA_OK; i++)
        status = read_polygon(r, OGR_G_GetGeometryRef(shape, i), error);
    OGR_G_DestroyGeometry(shape);
    return status;
}

/* Roofs and boxes need true angles and lengths. */
static void make_metric(const vista_town *town, vista_building *b)
{
    const vista_point middle = vista_building_middle(b);
    const double shrink = vista_x_metres(town->grid, middle.z) - 1;
    vista_corner *corners = corners_of(town, b);
    for (uint32_t i = 0; i < b->corner_count; i++)
        corners[i].at.x += (corners[i].at.x - middle.x) * shrink;
    b->extent.min.x += (b->extent.min.x - middle.x) * shrink;
    b->extent.max.x += (b->extent.max.x - middle.x) * shrink;
    b->span = vista_rect_longest_side(b->extent);
}

static vista_status read_shape(reading *r, vista_error *error)
{
    vista_point middle;
    VISTA_TRY(vista_rows_point(&r->intake->rows, &middle, error));
    OGRGeometryH given = vista_rows_shape(&r->intake->rows);
    if (given)
        VISTA_TRY(read_polygons(r, given, error));
    if (r->building.corner_count == 0)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "it is not a polygon with an area");
    make_metric(r->town, &r->building);
    return VISTA_OK;
}

/* An extract of OpenStreetMap has parks and car parks among its polygons. */
static bool is_something_else(const vista_rows *rows)
{
    static const char *const kinds[] = {"landuse",  "natural", "leisure", "amenity",
                                        "boundary", "place",   "highway", "waterway"};
    if (!rows->has_osm_tags)
        return false;
    const char *building = vista_rows_tag(rows, "building");
    if (*building && strcmp(building, "no") != 0)
        return false;
    bool has_kind = *building;
    for (size_t i = 0; !has_kind && i < VISTA_COUNT_OF(kinds); i++)
        has_kind = *vista_rows_tag(rows, kinds[i]);
    return has_kind && !*vista_rows_tag(rows, "building:part");
}

/* In metres, from a column of those or else one of storeys; 0 if the row has neither. */
static vista_status read_metres(const reading *r, vista_column metres, vista_column storeys,
                                double *height, bool *is_by_storeys, vista_error *error)
{
    double count = 0;
    *height = 0, *is_by_storeys = false;
    VISTA_TRY(vista_rows_measure(&r->intake->rows, metres, height, error));
    if (*height > 0)
        return VISTA_OK;
    VISTA_TRY(vista_rows_measure(&r->intake->rows, storeys, &count, error));
    *height = fmax(count, 0) * r->spec->storey_height;
    *is_by_storeys = count > 0;
    return VISTA_OK;
}

/* Whole storeys above the least. Most are low, and the larger the footprint the more it may have.
 * Its size stands in for chance, since no other edit changes that. */
static double usual_height(const reading *r)
{
    const double *range = r->spec->height, storey = r->spec->storey_height, tower_side = 40;
    const double side = r->building.span;
    const double luck = (double)(vista_hash_mix(0, (uint64_t)lround(side * 8)) >> 48) / (1 << 16);
    const double most = floor((range[1] - range[0]) / storey * fmin(side / tower_side, 1));
    return range[0] + storey * floor(luck * luck * (most + 1));
}

static vista_status read_height(reading *r, vista_error *error)
{
    vista_building *b = &r->building;
    bool is_raised_by_storeys;
    VISTA_TRY(read_metres(r, VISTA_COLUMN_HEIGHT, VISTA_COLUMN_STOREYS, &b->height,
                          &r->is_by_storeys, error));
    VISTA_TRY(read_metres(r, VISTA_COLUMN_MIN_HEIGHT, VISTA_COLUMN_MIN_STOREY, &b->min_height,
                          &is_raised_by_storeys, error));
    if (!(b->height > 0) && r->has_walls)
        VISTA_TRY(vista_rows_rise(&r->intake->rows, &b->height, error));
    b->has_height = b->height > 0;
    if (!b->has_height)
        b->height =
            fmax(usual_height(r), b->min_height > 0 ? b->min_height + r->spec->storey_height : 0);
    if (b->height > VISTA_TALLEST_BUILDING)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "it is %g m high; the limit is %g", b->height,
                          VISTA_TALLEST_BUILDING);
    r->upside_down_count += b->min_height > b->height;
    b->min_height = fmin(b->min_height, fmax(b->height - THINNEST, 0));
    return VISTA_OK;
}

static vista_status read_base(reading *r, vista_error *error)
{
    vista_elevation *base = &r->building.base;
    VISTA_TRY(vista_rows_elevation(&r->intake->rows, base, error));
    if (fabs(base->y) > HIGHEST_BASE || fabs(base->above_ground) > HIGHEST_BASE)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "its Z must be within %.0f", HIGHEST_BASE);
    return VISTA_OK;
}

/* Interleaves the bits of a place, in steps of 4 m. */
static uint64_t morton(int64_t x, int64_t z)
{
    uint64_t code = 0;
    for (int bit = 0; bit < 32; bit++)
        code |= (((uint64_t)x >> (bit + 12) & 1) | ((uint64_t)z >> (bit + 12) & 1) << 1) << 2 * bit;
    return code;
}

static vista_id_source source_of_id(const vista_intake *intake, uint64_t id, vista_point middle)
{
    const uint64_t seed = intake->set.seed;
    const int64_t x = vista_to_lattice(middle.x), z = vista_to_lattice(middle.z);
    uint64_t number;
    if (id == vista_derived_id(seed, x, z))
        return (vista_id_source){VISTA_ID_BY_PLACE, seed, {(uint64_t)x, (uint64_t)z}, morton(x, z)};
    if (vista_id_parse(vista_rows_cell(&intake->rows, intake->rows.columns[VISTA_COLUMN_ID]),
                       &number) &&
        id == vista_hash_mix(seed, number))
        return (vista_id_source){VISTA_ID_IN_SET, seed, {number}, number};
    return (vista_id_source){VISTA_ID_PLAIN, 0, {id}, id};
}

static vista_status read_building(reading *r, bool *wanted, vista_error *error)
{
    vista_building *b = &r->building;
    bool is_own;
    if (is_something_else(&r->intake->rows)) {
        r->other_count++;
        return VISTA_OK;
    }
    VISTA_TRY(read_shape(r, error));
    VISTA_TRY(read_height(r, error));
    VISTA_TRY(read_base(r, error));
    vista_point middle = vista_building_middle(b);
    if (!r->off_the_map && !vista_area_holds(r->intake->stage->layout, middle)) {
        r->intake->cropped_count++;
        return VISTA_OK;
    }
    b->leaf = vista_ground_leaf(r->intake->stage->ground, middle);
    if (r->off_the_map || (vista_has_ground(r->intake->stage->ground) && !b->leaf)) {
        r->intake->outside_count++;
        return VISTA_OK;
    }
    VISTA_TRY(vista_intake_height(r->intake, middle, &b->base.y, error));
    b->id = vista_derived_id(r->intake->set.seed, vista_to_lattice(middle.x),
                             vista_to_lattice(middle.z));
    if (b->min_height > 0) /* the parts of a tower lie over one another */
        b->id = vista_hash_mix(b->id, (uint64_t)vista_to_lattice(b->min_height));
    VISTA_TRY(vista_intake_own_id(r->intake, &b->id, &is_own, error));
    VISTA_TRY(vista_intake_claim(r->intake, b->id, is_own, error));
    b->id_source = source_of_id(r->intake, b->id, middle);
    b->index_count = (uint32_t)(r->town->roofs.count - b->first_index);
    b->box_error = vista_outline_box(corners_of(r->town, b), b->corner_count, b->box);
    vista_looks_read(&r->intake->rows, r->spec, r->is_by_storeys, b, &r->unread);
    *wanted = true;
    return VISTA_PUSH(NULL, r->town->buildings, *b) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status read_row(void *user, vista_intake *intake, vista_error *error)
{
    reading *r = user;
    vista_town *town = r->town;
    bool wanted = false;
    r->off_the_map = r->has_walls = false;
    r->building =
        (vista_building){.set = intake->set.index,
                         .row = intake->rows.number,
                         .storey_height = r->spec->windows ? (float)r->spec->storey_height : 0,
                         .first_corner = town->corners.count,
                         .first_index = town->roofs.count,
                         .extent = vista_rect_empty()};
    vista_status status = read_building(r, &wanted, error);
    town->corners.count = r->building.first_corner + (wanted ? r->building.corner_count : 0);
    town->roofs.count = r->building.first_index + (wanted ? r->building.index_count : 0);
    return status;
}

static bool is_about(double value, double wanted)
{
    return fabs(value - wanted) < wanted / 2;
}

/* A footprint's Z may be that of its base, its eaves or its top. The ground's height decides which.
 */
static void set_foot_and_roof(vista_building *b, double lowest, double highest, bool has_ground)
{
    const double z = isnan(b->base.y) ? lowest + b->base.above_ground : b->base.y;
    const double gap = z - lowest, walls = b->height - b->pitch.rise;
    const bool is_aloft = has_ground && z - highest > LOWEST_STOREY &&
                          (b->has_height ? is_about(gap, walls) || is_about(gap, b->height)
                                         : gap < VISTA_TALLEST_BUILDING);
    const double top = !b->has_height || gap < (walls + b->height) / 2 ? z + b->pitch.rise : z;
    const double base = is_aloft ? lowest : z;
    const bool is_grounded = has_ground && base - highest < GROUND_SLACK;
    b->is_raised = b->min_height > 0 || (has_ground && !is_grounded);
    b->foot = b->min_height > 0 || !is_grounded ? base + b->min_height : fmin(base, lowest);
    b->roof = is_aloft ? fmax(top, b->foot + THINNEST) : base + b->height;
    const bool is_buried = gap < -GROUND_SLACK && b->roof < lowest;
    b->misfit = has_ground && !isnan(b->base.y) && (is_buried || !is_grounded) ? gap : 0;
    if (has_ground)
        b->roof = fmax(b->roof, highest + fmin(b->height, b->pitch.rise + LOWEST_STOREY));
    b->pitch.rise = fmin(b->pitch.rise, b->roof - b->foot);
}

/* Takes each wall's `ground` as a height, and leaves it over the foot. */
static void count_sunken_walls(vista_building *b, vista_corner *corners)
{
    for (vista_corner *c = corners; c < corners + b->corner_count; c++) {
        const float length = (float)vista_point_distance(c->at, corners[c->next].at);
        const bool has_windows = vista_count_bays(length, b->storey_height) > 0;
        c->ground = b->leaf && has_windows ? fmaxf(c->ground - (float)b->foot, 0) : 0;
        b->sunken_walls += c->ground > VISTA_LOWEST_SILL;
    }
}

/* Leaves `foot` infinite for a building that is off the terrain. */
static vista_status stand(const vista_town *town, vista_building *b, vista_ground_probe *probe,
                          vista_error *error)
{
    vista_corner *corners = corners_of(town, b);
    double highest = vista_has_ground(probe->ground) ? -INFINITY : 0;
    b->foot = -highest;
    for (uint32_t i = 0; i < b->corner_count && b->leaf; i++) {
        vista_rect wall = {vista_building_place(town, b, corners[i].at),
                           vista_building_place(town, b, corners[corners[i].next].at)};
        int steps = (int)fmin(ceil(vista_point_distance(wall.min, wall.max) / GROUND_STRIDE), 256);
        corners[i].ground = -INFINITY;
        for (int step = 0; step < steps; step++) {
            vista_ground_hit hit;
            double share = (double)step / steps;
            VISTA_TRY(vista_ground_height(probe, vista_rect_at(wall, share, share), &hit, error));
            b->foot = hit.found ? fmin(b->foot, hit.height) : b->foot;
            highest = hit.found ? fmax(highest, hit.height) : highest;
            if (hit.found)
                corners[i].ground = fmaxf(corners[i].ground, (float)hit.height);
        }
    }
    if (isfinite(b->foot))
        set_foot_and_roof(b, b->foot, highest, vista_has_ground(probe->ground) > 0);
    count_sunken_walls(b, corners);
    return VISTA_OK;
}

static int compare_leaves(const void *left, const void *right)
{
    const vista_building *a = left, *b = right;
    if (a->leaf != b->leaf)
        return (uintptr_t)a->leaf < (uintptr_t)b->leaf ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static vista_status stand_all(reading *r, size_t first, vista_ground_probe *probe,
                              vista_error *error)
{
    vista_town *town = r->town;
    size_t count = town->buildings.count;
    if (count > first)
        qsort(town->buildings.items + first, count - first, sizeof(vista_building), compare_leaves);
    town->buildings.count = first;
    for (size_t i = first; i < count; i++) {
        vista_building *b = &town->buildings.items[i];
        VISTA_TRY(stand(town, b, probe, error));
        if (isinf(b->foot)) {
            r->intake->outside_count++;
            continue;
        }
        vista_building_count_pitch(town, b);
        town->buildings.items[town->buildings.count++] = *b;
    }
    return VISTA_OK;
}

/* A few buildings may stand on bridges or on others. When most miss the ground, their Z has another
 * datum. */
static vista_status check_bases(const reading *r, size_t first, vista_error *error)
{
    const vista_building *all = r->town->buildings.items, *earliest[2] = {0};
    size_t counts[2] = {0}; /* of those that float, and that are buried */
    for (size_t i = first; i < r->town->buildings.count; i++) {
        const bool is_buried = all[i].misfit < 0;
        if (all[i].misfit != 0 && (!counts[is_buried]++ || all[i].row < earliest[is_buried]->row))
            earliest[is_buried] = &all[i];
    }
    const size_t total = r->town->buildings.count - first;
    const bool buries = counts[1] > 0;
    const vista_building *b = earliest[buries];
    if (!b || (!buries && 2 * counts[0] <= total))
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                      "%s: %s %zu: its Z of %g is %.0f m %s the ground, and %zu of %zu buildings "
                      "would %s; Z may count from another datum. Set \"onGround\" to true to stand "
                      "them on the ground, or to false to keep Z",
                      r->spec->rows.source, vista_intake_row_word(r->intake), b->row, b->base.y,
                      fabs(b->misfit), buries ? "below" : "above", counts[buries], total,
                      buries ? "be buried" : "float");
}

static void warn(const reading *r)
{
    const vista_reporter *reporter = r->intake->stage->reporter;
    const char *source = r->spec->rows.source;
    if (r->upside_down_count)
        vista_warn(reporter,
                   "%s: %zu of %zu rows start above their own height, and are slabs at that height",
                   source, r->upside_down_count, r->intake->row_count);
    if (r->other_count)
        vista_warn(
            reporter,
            "%s: %zu of %zu rows are tagged as something other than a building, and are left out",
            source, r->other_count, r->intake->row_count);
    if (r->unread.count)
        vista_warn(
            reporter,
            "%s: %s %zu: %s is not understood, so the default is used (%zu like it in the file)",
            source, vista_intake_row_word(r->intake), r->unread.first_row, r->unread.first,
            r->unread.count);
}

vista_status vista_town_read(vista_town *town, const vista_stage *stage,
                             const vista_buildings_spec *spec, vista_error *error)
{
    vista_intake intake;
    vista_ground_probe probe = {.ground = stage->ground};
    reading r = {town, spec, .intake = &intake};
    size_t first = town->buildings.count;
    if (spec->roof_shape && strcmp(spec->roof_shape, "flat") != 0 &&
        !vista_roof_shape_named(spec->roof_shape))
        return VISTA_FAIL(
            error, VISTA_ERROR_ARGUMENT,
            "%s: roofShape: \"%s\" is no shape of roof, such as \"gabled\" or \"hipped\"",
            stage->description->path, spec->roof_shape);
    if (spec->windows)
        town->widest_bay = fmaxf(town->widest_bay, (float)spec->storey_height);
    vista_status status = vista_intake_read(&intake, stage, &spec->rows, read_row, &r, error);
    if (status == VISTA_OK)
        status = stand_all(&r, first, &probe, error);
    if (status == VISTA_OK && spec->rows.on_ground == VISTA_AUTOMATIC)
        status = check_bases(&r, first, error);
    if (status == VISTA_OK)
        warn(&r);
    vista_intake_end(&intake, status);
    vista_ground_probe_free(&probe);
    return status;
}
