/* The calls of edit.h that make one edit. */
#include <inttypes.h>

#include "src/content/instance_tile.h"
#include "src/edit/find.h"
#include "src/scene/changes.h"

/* An instance or a building as it stands now. */
typedef struct thing {
    vista_edit_record removal;
    vista_edit_record addition; /* that would put it there; it has no model for a building */
} thing;

static vista_status check_world(const vista_scene *scene, vista_error *error)
{
    if (!scene->worlds.shown)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "the scene has no world to edit");
    return vista_scene_check_flat(scene, error);
}

static void put_at(vista_edit_record *edit, const double position[3])
{
    for (int axis = 0; axis < 3; axis++)
        edit->place[axis] = floor(position[axis] * VISTA_LATTICE + 0.5) / VISTA_LATTICE;
}

/* One that is zero or not finite stays zero, and is refused. */
static void turn(vista_edit_record *edit, const float q[4])
{
    const double length =
        sqrt((double)q[0] * q[0] + (double)q[1] * q[1] + (double)q[2] * q[2] + (double)q[3] * q[3]);
    for (int i = 0; i < 4; i++)
        edit->rotation[i] =
            length > 0 && isfinite(length) ? (int16_t)floor(q[i] / length * INT16_MAX + 0.5) : 0;
}

static vista_status append(vista_scene *scene, vista_edit_record *edits, size_t count,
                           vista_error *error)
{
    vista_journal *journal = &scene->edits.journal;
    for (size_t i = 0; i < count; i++) {
        const char *fault = vista_edit_fault(&edits[i], journal->names.count);
        if (fault)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the edit is refused: %s", fault);
    }
    VISTA_TRY(vista_journal_append(journal, edits, count, error));
    vista_scene_announce_edits(scene, edits, count);
    return VISTA_OK;
}

static vista_status name_addition(vista_scene *scene, uint32_t model, const char *set,
                                  vista_edit_record *added, vista_error *error)
{
    const vista_model *own = scene->worlds.shown->world.models[model];
    char buffer[VISTA_LASTING_NAME_SIZE];
    added->flags = strcmp(own->category, "vegetation") ? 0 : VISTA_EDIT_FOLLOWS;
    VISTA_TRY(vista_journal_name(&scene->edits.journal,
                                 vista_lasting_name(scene->worlds.shown, model, buffer),
                                 &added->model, error));
    return vista_journal_name(&scene->edits.journal, set, &added->set, error);
}

static vista_status describe_instance(vista_scene *scene, vista_found_thing target, thing *found,
                                      vista_error *error)
{
    const vista_world *world = &scene->worlds.shown->world;
    const vista_instance_tile *tile = target.entry->content;
    const vista_instance instance = vista_instance_read(tile, target.cluster, target.lane);
    const uint32_t index = tile->clusters[target.cluster].first + target.lane;
    const vista_vec3 center = vista_add(tile->origin, vista_sphere_center(&tile->spheres, index));
    put_at(&found->removal, instance.position);
    found->removal.size[VISTA_EDIT_RADIUS] =
        (float)vista_length(vista_sub(center, vista_vec3_load(instance.position))) +
        tile->spheres.radius[index];
    if (target.entry->source != VISTA_EDITS_SOURCE &&
        !strcmp(world->models[instance.model]->category, "structures"))
        found->removal.flags = VISTA_EDIT_MERGED;
    memcpy(found->addition.size, instance.scale, sizeof instance.scale);
    memcpy(found->addition.rotation, tile->slots[index].rotation, sizeof found->addition.rotation);
    return name_addition(scene, instance.model,
                         instance.set < world->set_count ? world->sets[instance.set] : NULL,
                         &found->addition, error);
}

/* A mesh may have given up its positions, so all that is known of a feature is its tile. */
static void describe_feature(const vista_entry *entry, thing *found)
{
    const vista_box *box = &entry->box;
    const vista_vec3 half =
        vista_times(vista_sub(vista_vec3_load(box->max), vista_vec3_load(box->min)), 0.5);
    put_at(&found->removal,
           (double[]){box->min[0] + half.x, box->min[1] + half.y, box->min[2] + half.z});
    found->removal.size[VISTA_EDIT_RADIUS] = (float)VISTA_MAX(half.x, half.z);
    found->removal.flags = VISTA_EDIT_MERGED;
}

static void describe_added(const vista_scene *scene, const vista_edit_record *added, thing *found)
{
    put_at(&found->removal, added->place);
    found->removal.size[VISTA_EDIT_RADIUS] = (float)vista_edit_reach(&scene->edits, added);
    found->addition = *added;
}

static vista_status fail_to_find(const vista_scene *scene, uint64_t id, vista_error *error)
{
    return VISTA_FAIL(
        error, VISTA_ERROR_NOT_FOUND, "no instance or building in memory has the id %" PRIu64 "%s",
        id, scene->edits.was_replaced ? "; after edits are loaded, update the scene first" : "");
}

/* The last resort, which reads the whole save. */
static vista_status find_in_save(vista_scene *scene, uint64_t id, thing *found, vista_error *error)
{
    vista_edit_record last;
    VISTA_TRY(vista_journal_search(&scene->edits.journal, id, &last, error));
    if (!last.serial || last.kind != VISTA_EDIT_ADD)
        return fail_to_find(scene, id, error);
    describe_added(scene, &last, found);
    return VISTA_OK;
}

static vista_status find(vista_scene *scene, uint64_t id, thing *found, vista_error *error)
{
    const vista_edit_record *latest = vista_journal_latest(&scene->edits.journal, id);
    *found = (thing){{id, .kind = VISTA_EDIT_REMOVE}, {id, .kind = VISTA_EDIT_ADD}};
    if (latest && latest->kind != VISTA_EDIT_ADD)
        return fail_to_find(scene, id, error);
    if (latest) {
        describe_added(scene, latest, found);
        return VISTA_OK;
    }
    /* Until the next update, the tiles are still those of the edits that were replaced. */
    const vista_found_thing target =
        scene->edits.was_replaced
            ? (vista_found_thing){0}
            : vista_find_thing(&scene->step, id, vista_area_everywhere(), false);
    if (!target.entry)
        return find_in_save(scene, id, found, error);
    if (vista_entry_is(target.entry, VISTA_NODE_INSTANCES))
        return describe_instance(scene, target, found, error);
    describe_feature(target.entry, found);
    return VISTA_OK;
}

static vista_status check_new_id(vista_scene *scene, uint64_t id, vista_error *error)
{
    const vista_edit_record *latest = vista_journal_latest(&scene->edits.journal, id);
    if (latest ? latest->kind == VISTA_EDIT_ADD
               : vista_find_thing(&scene->step, id, vista_area_everywhere(), false).entry != NULL)
        return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "the id %" PRIu64 " is taken", id);
    return VISTA_OK;
}

static vista_status check_names(const vista_scene *scene, const vista_instance_def *def,
                                uint32_t *model, vista_error *error)
{
    if ((*model = vista_meaning_of(&scene->step, def->model).model) == VISTA_NONE)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "the world has no model \"%.100s\"%s",
                          def->model ? def->model : "",
                          scene->worlds.next ? "; a mount or reload has yet to show" : "");
    if (def->set && vista_meaning_of(&scene->step, def->set).set == VISTA_NONE)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "the world has no set \"%.100s\"",
                          def->set);
    return VISTA_OK;
}

vista_status vista_edit_add(vista_scene *scene, const vista_instance_def *def, uint64_t *id,
                            vista_error *error)
{
    vista_instance_def given;
    uint32_t model;
    VISTA_TRY(vista_check_sized(def, "vista_instance_def", error));
    vista_read_sized(&given, sizeof given, def);
    VISTA_TRY(check_world(scene, error));
    VISTA_TRY(check_names(scene, &given, &model, error));
    if (given.id)
        VISTA_TRY(check_new_id(scene, given.id, error));
    const float *q = given.rotation, *s = given.scale;
    vista_edit_record added = {given.id, .size = {1, 1, 1}, {0, 0, 0, INT16_MAX}};
    put_at(&added, given.position);
    if (q[0] != 0 || q[1] != 0 || q[2] != 0 || q[3] != 0)
        turn(&added, q);
    if (s[0] != 0 || s[1] != 0 || s[2] != 0)
        memcpy(added.size, s, sizeof added.size);
    if (!added.id)
        added.id = vista_hash_mix(
            vista_hash_bytes(vista_hash_string(given.model), added.place, sizeof added.place),
            scene->edits.journal.serial);
    VISTA_TRY(name_addition(scene, model, given.set, &added, error));
    VISTA_TRY(append(scene, &added, 1, error));
    if (id)
        *id = added.id;
    return VISTA_OK;
}

vista_status vista_edit_move(vista_scene *scene, uint64_t id, const double position[3],
                             const float rotation[4], const float scale[3], vista_error *error)
{
    thing found;
    VISTA_TRY(check_world(scene, error));
    VISTA_TRY(find(scene, id, &found, error));
    if (!position)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the position is NULL");
    if (!found.addition.model)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "%" PRIu64 " is a building, or is in memory only as part of a proxy; it "
                          "can be removed, but not moved",
                          id);
    found.removal.flags |= VISTA_EDIT_MOVES;
    put_at(&found.addition, position);
    if (rotation)
        turn(&found.addition, rotation);
    if (scale)
        memcpy(found.addition.size, scale, sizeof found.addition.size);
    return append(scene, (vista_edit_record[]){found.removal, found.addition}, 2, error);
}

vista_status vista_edit_remove(vista_scene *scene, uint64_t id, vista_error *error)
{
    thing found;
    VISTA_TRY(check_world(scene, error));
    VISTA_TRY(find(scene, id, &found, error));
    return append(scene, &found.removal, 1, error);
}

static vista_status stroke(vista_scene *scene, vista_edit_kind kind, const double center[3],
                           double radius, double height, vista_error *error)
{
    VISTA_TRY(check_world(scene, error));
    if (!center)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the centre is NULL");
    vista_edit_record edit = {.size = {vista_is_length(radius) ? (float)radius : NAN,
                                       vista_is_length(height) ? (float)height : NAN},
                              .kind = (uint16_t)kind};
    put_at(&edit, (double[]){center[0], 0, center[2]});
    return append(scene, &edit, 1, error);
}

vista_status vista_edit_raise(vista_scene *scene, const double center[3], double radius,
                              double height, vista_error *error)
{
    return stroke(scene, VISTA_EDIT_RAISE, center, radius, height, error);
}

vista_status vista_edit_hole(vista_scene *scene, const double center[3], double radius,
                             vista_error *error)
{
    return stroke(scene, VISTA_EDIT_HOLE, center, radius, 0, error);
}

vista_status vista_edit_fill(vista_scene *scene, const double center[3], double radius,
                             vista_error *error)
{
    return stroke(scene, VISTA_EDIT_FILL, center, radius, 0, error);
}
