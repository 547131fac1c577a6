#include "tools/play/builder.h"

#include <string.h>
#include <unistd.h>

#include "src/base/error.h"
#include "tools/command/command.h"
#include "tools/play/walker.h"

static const double REACH_METRES = 40, BRUSH_RADIUS = 4, BRUSH_HEIGHT = 0.5, HOLE_RADIUS = 2;
static const double SECONDS_BETWEEN_SAVES = 10;

static vista_status save(builder *b, vista_error *error)
{
    VISTA_TRY(vista_edits_save(b->scene, b->file, error));
    b->saved = vista_edits_moment(b->scene);
    return VISTA_OK;
}

vista_status builder_begin(builder *b, vista_scene *scene, const char *file, vista_error *error)
{
    const vista_world *world = vista_scene_world(scene);
    *b = (builder){scene, file, .saved = vista_edits_moment(scene), -INFINITY};
    for (uint32_t i = world->model_count; i-- > 0;)
        b->model = strcmp(world->models[i]->category, "structures") ? b->model : i;
    return file && access(file, F_OK) != 0 ? save(b, error) : VISTA_OK;
}

void builder_choose(builder *b, int steps)
{
    const int64_t count = vista_scene_world(b->scene)->model_count;
    if (count)
        b->model = (uint32_t)((b->model + steps % count + count) % count);
}

const vista_model *builder_model(const builder *b)
{
    const vista_world *world = vista_scene_world(b->scene);
    return world->model_count ? world->models[b->model % world->model_count] : NULL;
}

static vista_status aim(const builder *b, const vista_view *camera, bool ground_only,
                        vista_hit *hit, vista_error *error)
{
    vista_ray ray = {sizeof ray, .max_distance = REACH_METRES, ground_only};
    memcpy(ray.origin, camera->position, sizeof ray.origin);
    vista_vec3_store(ray.direction, vista_vec3_widen(camera->forward));
    return vista_ray_cast(b->scene, &ray, hit)
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "aim at %s within %.0f m",
                            ground_only ? "the ground" : "something", REACH_METRES);
}

/* Its front, which is +Z, is towards the player. */
static vista_status build(const builder *b, const vista_view *camera, const vista_hit *at,
                          vista_error *error)
{
    const vista_model *model = builder_model(b);
    if (!model)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "the world has no models");
    const double x = camera->position[0] - at->position[0],
                 z = camera->position[2] - at->position[2];
    const double half_turn = atan2(x, z) / 2;
    if (hypot(x, z) < model->bounds.max[2] + WALKER_RADIUS)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "aim farther off, or it would stand on you");
    const vista_instance_def def = {sizeof def,
                                    model->name,
                                    {at->position[0], at->position[1], at->position[2]},
                                    {0, (float)sin(half_turn), 0, (float)cos(half_turn)}};
    return vista_edit_add(b->scene, &def, NULL, error);
}

vista_status builder_use(builder *b, tool chosen, const vista_view *camera, vista_error *error)
{
    vista_hit hit = VISTA_HIT_INIT;
    VISTA_TRY(aim(b, camera, chosen >= TOOL_DIG, &hit, error));
    switch (chosen) {
    case TOOL_REMOVE:
        return hit.id ? vista_edit_remove(b->scene, hit.id, error)
                      : VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                                   "aim at a trunk, a building or another solid thing");
    case TOOL_BUILD: return build(b, camera, &hit, error);
    case TOOL_HOLE: return vista_edit_hole(b->scene, hit.position, HOLE_RADIUS, error);
    case TOOL_FILL: /* no ray meets a hole, so this reaches across one from its rim */
        return vista_edit_fill(b->scene, hit.position, 3 * HOLE_RADIUS, error);
    default:
        return vista_edit_raise(b->scene, hit.position, BRUSH_RADIUS,
                                chosen == TOOL_DIG ? -BRUSH_HEIGHT : BRUSH_HEIGHT, error);
    }
}

bool builder_has_unsaved(const builder *b)
{
    return vista_edits_moment(b->scene) != b->saved;
}

void builder_keep(builder *b, double time)
{
    const bool was_well = b->trouble.status == VISTA_OK;
    if (!b->file || !builder_has_unsaved(b) || time < b->saved_at + SECONDS_BETWEEN_SAVES)
        return;
    b->saved_at = time;
    b->trouble.status = save(b, &b->trouble);
    if (was_well && b->trouble.status != VISTA_OK)
        command_warn("the edits are not saved: %s", b->trouble.message);
}

vista_status builder_end(builder *b, vista_error *error)
{
    if (!builder_has_unsaved(b))
        return VISTA_OK;
    if (b->file)
        VISTA_TRY_IN(save(b, error), error, "the last edits are not saved");
    else
        command_warn("the edits were not saved; --edits FILE keeps them");
    return VISTA_OK;
}
