#include "bake/flightgear/lights.h"

#include "bake/flightgear/btg.h"
#include "bake/flightgear/built_in.h"
#include "bake/flightgear/objects.h"
#include "bake/geodetic/plane.h"
#include "src/base/index.h"

#define RADIUS 0.15 /* metres */
#define LIFT 0.3    /* of the lens over the point, which is on the ground */
#define HIGHEST 1e5
#define STEEPEST_BEAM 0.8 /* the sine of its angle; a steeper light shines all round */

typedef struct lamp {
    uint32_t color;
    bool has_beam;
} lamp;

typedef struct lighting {
    const vista_stage *stage;
    vista_index models; /* by material and beam */
    vista_placed_list placed;
} lighting;

static uint32_t color_of(const char *material)
{
    static const struct {
        const char *word;
        uint32_t color;
    } colors[] = {{"RED", 0xff2a1a},
                  {"GREEN", 0x2aff6a},
                  {"BLUE", 0x3a5aff},
                  {"YELLOW", 0xffc42a},
                  {"GUARD", 0xffc42a}};
    for (size_t i = 0; i < VISTA_COUNT_OF(colors); i++)
        if (strstr(material, colors[i].word))
            return colors[i].color;
    return 0xfff4dc;
}

/* An eight-sided lens on a stem. One with a beam is only the half towards +X, as a threshold has a
 * red and a green one back to back. */
static vista_status shape_lamp(const void *subject, vista_geometry *geometry, vista_error *error)
{
    const uint32_t color = ((const lamp *)subject)->color;
    const bool has_beam = ((const lamp *)subject)->has_beam;
    static const vista_vec3 round[] = {{0, LIFT, RADIUS},
                                       {RADIUS, LIFT, 0},
                                       {0, LIFT, -RADIUS},
                                       {-RADIUS, LIFT, 0},
                                       {0, LIFT, RADIUS}};
    static const vista_vec3 top = {0, LIFT + RADIUS, 0}, bottom = {0, LIFT - RADIUS, 0},
                            foot = {0, -LIFT, 0};
    const uint32_t metal = 0x303030;
    for (int i = 0; i < (has_beam ? 2 : 4); i++) {
        const vista_vec3 a = round[i], b = round[i + 1];
        VISTA_TRY(vista_built_in_face(geometry, (vista_vec3[]){a, b, top}, 3, color, error));
        VISTA_TRY(vista_built_in_face(geometry, (vista_vec3[]){b, a, bottom}, 3, color, error));
        const vista_vec3 stem[] = {{b.x / 3, LIFT, b.z / 3}, {a.x / 3, LIFT, a.z / 3}, foot};
        VISTA_TRY(vista_built_in_face(geometry, stem, 3, metal, error));
    }
    return has_beam ? vista_built_in_face(geometry, (vista_vec3[]){round[0], top, round[2], bottom},
                                          4, metal, error)
                    : VISTA_OK;
}

static vista_status find_model(lighting *l, const char *material, bool has_beam, uint32_t *model,
                               vista_error *error)
{
    const uint64_t key = vista_hash_mix(vista_hash_string(material), has_beam);
    if ((*model = vista_index_find(&l->models, key)) != VISTA_NONE)
        return VISTA_OK;
    if (vista_model_spec_find(l->stage->description->models, material, model, NULL) != VISTA_OK) {
        const vista_model_options options = {.name = *material ? material : "light",
                                             .tags = "light",
                                             .levels = 1,
                                             .casts_shadows = VISTA_NO,
                                             .collider = VISTA_COLLIDER_NONE + 1};
        const lamp kind = {color_of(material), has_beam};
        VISTA_TRY(vista_built_in_add(l->stage, (vista_built_in){options, shape_lamp, &kind, true},
                                     model, error));
    }
    return vista_index_put(NULL, &l->models, key, *model) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status add_light(lighting *l, const vista_btg *btg, const vista_btg_light *light,
                              vista_error *error)
{
    const vista_btg_group *group = &btg->light_groups.items[light->group];
    const vista_vec3 point = vista_add(btg->center, btg->vertices.items[light->vertex]);
    const vista_vec3 at = vista_plane_unwrap(point, 0);
    if (!(fabs(at.y) < HIGHEST))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "at byte %zu: a light lies %.0f m from sea level", group->offset, at.y);
    const vista_tangent frame = vista_tangent_at(point);
    const vista_vec3 beam =
        light->normal == VISTA_NONE
            ? (vista_vec3){0, 1, 0}
            : vista_tangent_enter(&frame, vista_add(point, btg->normals.items[light->normal]));
    const bool has_beam = fabs(beam.y) < STEEPEST_BEAM;
    const double yaw = has_beam ? atan2(beam.z, beam.x) * 180 / VISTA_PI : 0;
    vista_placed placed = {{vista_to_lattice(at.x), vista_to_lattice(at.y), vista_to_lattice(at.z)},
                           .lists_id = true};
    vista_placed_pose(&placed, yaw, 1);
    placed.id =
        vista_derived_id(vista_hash_mix(vista_hash_string(group->material), (uint64_t)lround(yaw)),
                         placed.place[0], placed.place[2]);
    VISTA_TRY(find_model(l, group->material, has_beam, &placed.model, error));
    return VISTA_PUSH(NULL, l->placed, placed) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status add_airport(lighting *l, const char *path, vista_error *error)
{
    vista_btg btg;
    vista_status status = vista_btg_read(path, &btg, error);
    for (size_t i = 0; status == VISTA_OK && i < btg.lights.count; i++)
        if ((status = add_light(l, &btg, &btg.lights.items[i], error)) != VISTA_OK)
            vista_error_prefix(error, "%s", path);
    vista_btg_free(&btg);
    return status;
}

vista_status vista_scenery_lights(const vista_stage *stage, const vista_scenery *scenery,
                                  vista_error *error)
{
    lighting l = {stage};
    vista_status status = VISTA_OK;
    VISTA_EACH (const vista_btg_file, file, scenery->ground)
        if (status == VISTA_OK && !file->is_base &&
            vista_scenery_has_terrain(scenery, file->bucket))
            status = add_airport(&l, file->path, error);
    if (status == VISTA_OK)
        status = vista_scenery_keep(stage, "flightgear.lights", &l.placed, error);
    vista_index_free(NULL, &l.models);
    VISTA_FREE_ARRAY(NULL, l.placed);
    return status;
}
