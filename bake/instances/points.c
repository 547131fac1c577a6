/* Point lists: an instance for each row. */
#include "bake/instances/points.h"

#include "bake/intake/intake.h"

#include <stdlib.h>
#include <strings.h>

#include "bake/intake/intake.h"

#define MAX_HEIGHT 1e6
#define MAX_SCALE 1e6
#define DEEP 20.0     /* metres under the ground, by which no height map is off */
#define STRAY_KM 1000 /* from the origin: more likely a mistake than part of the world */

typedef struct standing {
    const vista_ground_tile *leaf;
    vista_placed placed;
    size_t row; /* if it has its own height, which is only to be checked; else 0 */
} standing;

typedef struct listing {
    const vista_points_spec *spec;
    vista_model_specs models;
    vista_placed_list *placed;
    VISTA_ARRAY(standing) waiting; /* for the height of the ground */
    size_t beyond_count;           /* outside the terrain, with a height of their own */
    size_t stray_count, first_stray;
    size_t deep_count, first_deep;
} listing;

static vista_status choose_model(const listing *list, const vista_intake *intake, uint32_t *model,
                                 vista_error *error)
{

    const char *value = vista_rows_cell(&intake->rows, intake->rows.columns[VISTA_COLUMN_MODEL]);
    VISTA_EACH (const vista_model_choice, choice, list->spec->choices)
        if (!strcasecmp(choice->value, value))
            return vista_model_spec_find(list->models, choice->model, model, error);
    const char *name = list->spec->model;
    VISTA_EACH (const vista_model_spec, spec, list->models) {
        if (!strcasecmp(spec->name, value))
            name = spec->name;
        if (!strcmp(spec->name, value))
            break;
    }
    if (!name && !*value && list->models.count == 1)
        name = list->models.items->name;
    if (!name && !*value)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "it names no model, and the list has no \"model\"");
    return vista_model_spec_find(list->models, name ? name : value, model, error);
}

/* Without a `y`, it is placed at its height above the ground, to which the ground's is added. */
static vista_status read_pose(vista_rows *rows, vista_placed *placed, double *y, vista_error *error)
{
    double yaw = 0, scale = 1;
    vista_elevation elevation;
    VISTA_TRY(vista_rows_elevation(rows, &elevation, error));
    *y = elevation.y;
    const double height = isnan(*y) ? elevation.above_ground : *y;
    VISTA_TRY(vista_rows_number(rows, VISTA_COLUMN_YAW, &yaw, error));
    VISTA_TRY(vista_rows_number(rows, VISTA_COLUMN_SCALE, &scale, error));
    if (fabs(height) > MAX_HEIGHT)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "y must be within %.0f, not %g", MAX_HEIGHT,
                          height);
    if (scale < 1 / MAX_SCALE || scale > MAX_SCALE)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "the scale must be from %g to %.0f, not %g",
                          1 / MAX_SCALE, MAX_SCALE, scale);
    vista_placed_pose(placed, yaw, scale);
    placed->place[1] = vista_to_lattice(height);
    return VISTA_OK;
}

/* A row without an id gets one from its position. A given height counts too, so that instances can
 * be stacked. */
static vista_status choose_id(vista_intake *intake, vista_placed *placed, bool has_y,
                              vista_error *error)
{
    bool is_own;
    placed->id = vista_derived_id(intake->set.seed, placed->place[0], placed->place[2]);
    if (has_y)
        placed->id = vista_hash_mix(placed->id, (uint64_t)placed->place[1]);
    VISTA_TRY(vista_intake_own_id(intake, &placed->id, &is_own, error));
    placed->lists_id = is_own || has_y;
    return vista_intake_claim(intake, placed->id, is_own, error);
}

static vista_point footing(const vista_placed *placed)
{
    vista_vec3 position = vista_placed_position(placed);
    return (vista_point){position.x, position.z};
}

static vista_status read_point(void *user, vista_intake *intake, vista_error *error)
{
    listing *list = user;
    vista_placed placed = {.set = intake->set.index};
    vista_point at;
    double y = NAN;
    VISTA_TRY(vista_rows_point(&intake->rows, &at, error));
    VISTA_TRY(read_pose(&intake->rows, &placed, &y, error));
    VISTA_TRY(choose_model(list, intake, &placed.model, error));
    if (!vista_crs_to_world(&intake->rows.crs, &intake->stage->layout->site, &at)) {
        intake->outside_count++;
        return VISTA_OK;
    }
    if (!vista_area_holds(intake->stage->layout, at)) {
        intake->cropped_count++;
        return VISTA_OK;
    }
    VISTA_TRY(vista_intake_height(intake, at, &y, error));
    if (!isnan(y))
        placed.place[1] = vista_to_lattice(y);
    placed.place[0] = vista_to_lattice(at.x);
    placed.place[2] = vista_to_lattice(at.z);
    bool stands = isnan(y) && vista_has_ground(intake->stage->ground);
    const vista_ground_tile *leaf = vista_ground_leaf(intake->stage->ground, footing(&placed));
    intake->outside_count += stands && !leaf;
    if (stands && !leaf)
        return VISTA_OK;
    list->beyond_count += vista_has_ground(intake->stage->ground) && !leaf;
    if (intake->stage->layout->site.georeferenced && !leaf && hypot(at.x, at.z) > STRAY_KM * 1e3 &&
        !list->stray_count++)
        list->first_stray = intake->rows.number;
    VISTA_TRY(choose_id(intake, &placed, !isnan(y) || placed.place[1], error));
    bool room = stands ? VISTA_PUSH(NULL, list->waiting, (standing){leaf, placed})
                       : VISTA_PUSH(NULL, *list->placed, placed);
    if (room && leaf && y < leaf->plan.max[1] - DEEP &&
        list->spec->rows.on_ground == VISTA_AUTOMATIC)
        room = VISTA_PUSH(NULL, list->waiting, (standing){leaf, placed, intake->rows.number});
    return room ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static int compare_leaves(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t)((const standing *)left)->leaf;
    uintptr_t b = (uintptr_t)((const standing *)right)->leaf;
    return (a > b) - (a < b);
}

static void check_depth(listing *list, const standing *point, double ground)
{
    if (vista_placed_position(&point->placed).y < ground - DEEP)
        list->first_deep =
            list->deep_count++ ? VISTA_MIN(list->first_deep, point->row) : point->row;
}

static vista_status stand_on_ground(listing *list, vista_intake *intake, vista_ground_probe *probe,
                                    vista_error *error)
{
    if (list->waiting.count)
        qsort(list->waiting.items, list->waiting.count, sizeof(standing), compare_leaves);
    VISTA_EACH (standing, each, list->waiting) {
        vista_ground_hit hit;
        VISTA_TRY(vista_ground_height(probe, footing(&each->placed), &hit, error));
        if (each->row) {
            check_depth(list, each, hit.found ? hit.height : -INFINITY);
            continue;
        }
        each->placed.place[1] += vista_to_lattice(hit.height);
        intake->outside_count += !hit.found;
        if (hit.found && !VISTA_PUSH(NULL, *list->placed, each->placed))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

/* A survey's elevations seldom agree with the height map, so they are used only when asked for. */
static void warn_of_unused_elevations(const vista_intake *intake)
{
    const vista_rows *rows = &intake->rows;
    const int column = vista_elevation_column(rows->headers);
    for (int role = 0; role < VISTA_COLUMN_COUNT; role++)
        if (rows->columns[role] == column)
            return;
    if (column != VISTA_NO_COLUMN && rows->columns[VISTA_COLUMN_Y] == VISTA_NO_COLUMN &&
        rows->z_use != VISTA_Z_USED && rows->spec->on_ground != VISTA_YES && !rows->is_kml)
        vista_warn(intake->stage->reporter,
                   "%s: the column %s is not used; name it as \"y\" in \"columns\", or set "
                   "\"onGround\"",
                   rows->spec->source, rows->headers.items[column]);
}

vista_status vista_bake_points(const vista_stage *stage, vista_error *error)
{
    VISTA_EACH (const vista_points_spec, spec, stage->description->instances) {
        listing list = {spec, stage->description->models, stage->placed};
        vista_ground_probe probe = {.ground = stage->ground};
        vista_intake intake;
        vista_status status =
            vista_intake_read(&intake, stage, &spec->rows, read_point, &list, error);
        if (status == VISTA_OK)
            status = stand_on_ground(&list, &intake, &probe, error);
        if (status == VISTA_OK)
            warn_of_unused_elevations(&intake);
        if (status == VISTA_OK && list.beyond_count)
            vista_warn(stage->reporter,
                       "%s: %zu of %zu rows lie outside the terrain, at the y that they give",
                       spec->rows.source, list.beyond_count, intake.row_count);
        if (status == VISTA_OK && list.deep_count)
            vista_warn(stage->reporter,
                       "%s: %zu of %zu rows lie over %.0f m below the terrain, the first at %s "
                       "%zu; set \"onGround\" to true to stand all on it, or to false",
                       spec->rows.source, list.deep_count, intake.row_count, DEEP,
                       vista_intake_row_word(&intake), list.first_deep);
        if (status == VISTA_OK && list.stray_count)
            vista_warn(stage->reporter,
                       "%s: %zu of %zu rows lie over %d km from the origin, the first at %s "
                       "%zu (an \"area\" leaves them out)",
                       spec->rows.source, list.stray_count, intake.row_count, STRAY_KM,
                       vista_intake_row_word(&intake), list.first_stray);
        vista_intake_end(&intake, status);
        vista_ground_probe_free(&probe);
        VISTA_FREE_ARRAY(NULL, list.waiting);
        VISTA_TRY(status);
    }
    return VISTA_OK;
}
