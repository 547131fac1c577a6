#include "bake/scenery/scene_place.h"

#include <stdlib.h>

#include "bake/terrain/heights.h"

typedef struct placing {
    const vista_layout *layout;
    const vista_mosaic *mosaic;
    const vista_scene_spec *spec;
    const vista_source_model *source;
    vista_affine transform; /* so far */
    vista_box box;          /* before it */
} placing;

static vista_status measure(const vista_source_model *source, vista_box *box, vista_error *error)
{
    vista_box *boxes = calloc(source->meshes.count, sizeof *boxes);
    if (!boxes)
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < source->meshes.count; i++)
        boxes[i] = vista_geometry_bounds(&source->meshes.items[i].geometry);
    *box = vista_box_empty();
    VISTA_EACH (const vista_mesh_place, p, source->placements)
        vista_box_include_moved(box, &boxes[p->mesh], &p->transform);
    free(boxes);
    return VISTA_OK;
}

static vista_rect plan_of(const placing *p)
{
    vista_box box = vista_box_empty();
    vista_box_include_moved(&box, &p->box, &p->transform);
    return vista_rect_under(&box);
}

/* A scene in degrees is either far taller than it is wide, or tiny and at the site's longitude and
 * latitude. */
static bool is_in_degrees(const vista_site *site, vista_rect plan, double rise)
{
    const vista_point middle = vista_rect_at(plan, 0.5, 0.5);
    const double side = vista_rect_longest_side(plan);
    if (!vista_could_be_degrees(plan) || !vista_rect_has_area(plan) || side >= 0.5 ||
        (fabs(middle.x) < 1 && fabs(middle.z) < 1))
        return false;
    return rise > 500 * side ||
           (site->georeferenced && vista_point_distance(middle, site->origin) < 1);
}

static vista_status check_degrees(const placing *p, vista_error *error)
{
    const double *low = p->box.min, *high = p->box.max;
    const vista_rect z_up = {{low[0], low[1]}, {high[0], high[1]}};
    const vista_rect y_up = {{low[0], -high[2]}, {high[0], -low[2]}};
    if (p->spec->crs || (!is_in_degrees(&p->layout->site, z_up, high[2] - low[2]) &&
                         !is_in_degrees(&p->layout->site, y_up, high[1] - low[1])))
        return VISTA_OK;
    return VISTA_FAIL(
        error, VISTA_ERROR_ARGUMENT,
        "its coordinates (x from %.7g to %.7g) look like degrees; export it in a "
        "projected CRS and give that as \"crs\", or set \"crs\" to \"local\" for metres",
        low[0], high[0]);
}

static bool names_a_map(const vista_scene_spec *spec)
{
    return spec->crs && !vista_crs_is_local(spec->crs);
}

static void stand_upright(placing *p)
{
    const vista_source_model *source = p->source;
    const vista_vec3 at = vista_placement_anchor(source, source->placements.items);
    if (source->options->up != VISTA_UP_DEFAULT || source->z_up)
        return;
    if (names_a_map(p->spec)
            ? fabs(at.y) <= fabs(at.z)
            : !vista_is_northing(fmin(fabs(at.y), fabs(at.y + p->spec->position[1])), at.z))
        return;
    vista_source_warn(source,
                      "its coordinates are a map's, so Z is taken as up; \"up\" settles it");
    p->transform = VISTA_AFFINE_FROM_Z_UP;
}

static double crs_units_in_one(const placing *p, const vista_crs *crs)
{
    const bool is_in_metres =
        p->source->options->unit > 0 || (p->source->unit > 0 && p->source->unit != 1);
    return is_in_metres && crs->unit != 0 ? 1 / crs->unit : 1;
}

/* Its longitude and latitude by its own CRS, or NaN. */
static vista_status find_middle(const placing *p, vista_point *lonlat, vista_error *error)
{
    vista_crs crs;
    *lonlat = (vista_point){NAN, NAN};
    if (!names_a_map(p->spec))
        return VISTA_OK;
    const vista_status status = vista_crs_open(&crs, p->spec->crs, NULL, error);
    const vista_point middle = vista_rect_at(plan_of(p), 0.5, 0.5);
    vista_point at = {middle.x * crs_units_in_one(p, &crs), -middle.z * crs_units_in_one(p, &crs)};
    if (status == VISTA_OK && crs.on_earth && vista_crs_to_lonlat(&crs, &at))
        *lonlat = at;
    vista_crs_close(&crs);
    return status;
}

/* The transform that matches the projection at the scene's middle, with the yaw about that. */
static bool fit_projection(const placing *p, const vista_crs *crs, const vista_affine *yaw,
                           vista_affine *fit)
{
    const double step = 100, unit = crs->unit != 0 ? crs->unit : 1;
    const double to_crs = crs_units_in_one(p, crs);
    const vista_point middle = vista_rect_at(plan_of(p), 0.5, 0.5);
    const vista_point ways[] = {{0, 0}, {step, 0}, {-step, 0}, {0, step}, {0, -step}};
    vista_vec3 found[VISTA_COUNT_OF(ways)];
    for (size_t i = 0; i < VISTA_COUNT_OF(ways); i++) {
        vista_point at = {(middle.x + ways[i].x) * to_crs, -(middle.z + ways[i].z) * to_crs};
        if (!vista_crs_to_world(crs, &p->layout->site, &at))
            return false;
        found[i] = (vista_vec3){at.x, 0, at.z};
    }
    const vista_affine linear = {vista_times(vista_sub(found[1], found[2]), 0.5 / step),
                                 {0, to_crs * unit, 0},
                                 vista_times(vista_sub(found[3], found[4]), 0.5 / step)};
    *fit = vista_affine_join(yaw, &linear);
    fit->origin =
        vista_sub(found[0], vista_affine_vector(fit, (vista_vec3){middle.x, 0, middle.z}));
    return true;
}

static vista_status use_own_crs(const placing *p, vista_affine *turn, vista_error *error)
{
    vista_crs crs;
    const vista_affine yaw = *turn;
    vista_status status = vista_crs_open(&crs, p->spec->crs, NULL, error);
    if (status == VISTA_OK && crs.in_degrees)
        status = VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "crs: a scene's must be projected");
    if (status == VISTA_OK)
        status = vista_crs_join_site(&crs, &p->layout->site, error);
    if (status == VISTA_OK && !fit_projection(p, &crs, &yaw, turn))
        status =
            VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "crs: it lies off the map in %s", p->spec->crs);
    vista_crs_close(&crs);
    return status;
}

static bool misses_terrain(const placing *p, const vista_affine *turn)
{
    placing moved = *p;
    moved.transform = vista_affine_join(turn, &p->transform);
    moved.transform.origin = vista_add(moved.transform.origin, vista_vec3_load(p->spec->position));
    return p->mosaic->maps.count && vista_has_map_axes(p->mosaic->grid) &&
           !vista_rects_meet(p->mosaic->extent, plan_of(&moved));
}

/* Changes `turn` only if that brings the scene onto the terrain. */
static vista_status try_terrain_crs(const placing *p, vista_affine *turn, vista_error *error)
{
    vista_raster_file file;
    vista_affine fit;
    VISTA_TRY(vista_heights_open(p->mosaic, p->mosaic->maps.items->source, &file, error));
    if (!file.crs.in_degrees && !vista_crs_join_site(&file.crs, &p->layout->site, NULL) &&
        fit_projection(p, &file.crs, turn, &fit) && !misses_terrain(p, &fit)) {
        vista_source_warn(p->source, "it is taken to be in the terrain's CRS; \"crs\" settles it");
        *turn = fit;
    }
    vista_raster_file_close(&file);
    return VISTA_OK;
}

vista_status vista_scene_place(const vista_stage *stage, const vista_scene_spec *spec,
                               vista_scene_map *map, vista_source_model *source,
                               vista_affine *applied, vista_error *error)
{
    placing p = {stage->layout, stage->mosaic, spec, source, .transform = vista_affine_scaling(1)};
    vista_point middle;
    VISTA_TRY(measure(source, &p.box, error));
    VISTA_TRY(check_degrees(&p, error));
    stand_upright(&p);
    VISTA_TRY(find_middle(&p, &middle, error));
    VISTA_TRY(vista_scene_map_open(map, stage, spec, middle, spec->datum, error));
    p.layout = &map->flat, p.spec = &map->spec;
    const double half = -p.spec->yaw * VISTA_RADIANS / 2;
    vista_affine turn = vista_affine_compose(
        (vista_vec3){0, 0, 0}, (double[]){0, sin(half), 0, cos(half)}, (vista_vec3){1, 1, 1});
    if (names_a_map(spec))
        VISTA_TRY(use_own_crs(&p, &turn, error));
    else if (!spec->crs && isnan(spec->lon) && misses_terrain(&p, &turn))
        VISTA_TRY(try_terrain_crs(&p, &turn, error));
    if (misses_terrain(&p, &turn))
        vista_source_warn(source,
                          "it lies outside the terrain; check its \"crs\" and \"position\"");
    *applied = vista_affine_join(&turn, &p.transform);
    VISTA_EACH (vista_mesh_place, each, source->placements)
        each->transform = vista_affine_join(applied, &each->transform);
    return VISTA_OK;
}
