#include "src/nav/grid/survey.h"

#include "src/edit/things.h"

/* So much more of a plant is copied than is needed, since a smaller one of its kind needs more. */
static const double SPARE_HEIGHT = 1.5;

/* One survey in progress. */
typedef struct outing {
    const vista_allocator *allocator;
    const vista_nav_scenery *scenery;
    const vista_nav_record *spec;
    vista_box box;
    vista_nav_surveyor *surveyor;
    bool only_checks;     /* for alterations */
    vista_index copies;   /* the bodies whose triangles later instances share */
    bool is_waiting;      /* then it only asks for blobs, and copies nothing */
    vista_index removals; /* from an id to the serial of the last */

    const vista_nav_world *world;
    vista_vec3 offset; /* of the world */
    const vista_layer_record *layer;
    bool are_plants, follows_ground;
    uint32_t serial; /* of the edit that added the thing at hand; 0 if it is baked */
} outing;

/* What a triangle must reach into, in its mesh's own coordinates. */
typedef struct window {
    double min[3], max[3];
} window;

static const window everything = {{0, 0, 0}, {UINT16_MAX, UINT16_MAX, UINT16_MAX}};

static vista_status fetch(outing *s, const vista_blob_ref *ref, const vista_parsed **blob,
                          vista_error *error)
{
    const vista_status status = vista_nav_fetch(s->world, ref, blob, error);
    s->is_waiting |= status == VISTA_NAV_LATER;
    return status;
}

static bool reaches(const window *w, const uint16_t *const corners[3], int axis)
{
    const uint16_t a = corners[0][axis], b = corners[1][axis], c = corners[2][axis];
    return VISTA_MAX(a, VISTA_MAX(b, c)) >= w->min[axis] &&
           VISTA_MIN(a, VISTA_MIN(b, c)) <= w->max[axis];
}

/* Copies those of a part's triangles that lie in the window. */
static bool copy_part(const outing *s, vista_nav_survey *into, const vista_mesh *mesh,
                      vista_part part, const window *w)
{
    const size_t end = VISTA_MIN(part.first_index + part.index_count, mesh->surface_index_count);
    const uint32_t in_scene = vista_renumber(part.material, s->world->numbering.first.materials);
    uint16_t material =
        s->scenery->notes_materials ? vista_nav_material_of(in_scene) : VISTA_NAV_BARE;
    if (part.material != VISTA_NONE && s->world->manifest->materials[part.material].double_sided)
        material |= VISTA_NAV_TWO_SIDED;
    for (size_t at = part.first_index; at < end; at += 3) {
        const uint16_t *corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = mesh->positions + 4 * (size_t)vista_mesh_index(mesh, at + i);
        if (w != &everything &&
            (!reaches(w, corners, 0) || !reaches(w, corners, 2) || !reaches(w, corners, 1)))
            continue;
        if (!VISTA_RESERVE(s->allocator, into->triangles, into->triangles.count + 1))
            return false;
        vista_nav_triangle *triangle = &into->triangles.items[into->triangles.count++];
        triangle->material = material;
        for (int i = 0; i < 3; i++)
            memcpy(triangle->corners[i], corners[i], sizeof triangle->corners[i]);
    }
    return true;
}

/* Gives the body a copy of a model's triangles. In a world with no colliders, leaves give way: they
 * are what is cut out by alpha. */
static bool copy_mesh(const outing *s, vista_nav_survey *into, const vista_mesh *mesh,
                      const window *w, vista_nav_body *body)
{
    body->first = (uint32_t)into->triangles.count;
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        const vista_part part = mesh->parts[i];
        const bool is_leaves =
            body->matter == VISTA_NAV_PLANT && !s->world->manifest->colliders &&
            part.material != VISTA_NONE &&
            s->world->manifest->materials[part.material].alpha_mode != VISTA_ALPHA_OPAQUE;
        if (!is_leaves && !copy_part(s, into, mesh, part, w))
            return false;
    }
    body->count = (uint32_t)into->triangles.count - body->first;
    return true;
}

static bool is_removed(const outing *s, uint64_t id)
{
    const uint32_t serial = s->removals.count ? vista_index_find(&s->removals, id) : VISTA_NONE;
    return serial != VISTA_NONE && serial > s->serial;
}

/* Notes a thing that bears on the tile, by its world's own id and set. False when memory runs out.
 */
static bool meet(const outing *s, uint64_t id, uint32_t set, bool *is_hidden)
{
    const vista_numbering *numbering = &s->world->numbering;
    id ^= numbering->placement.id_mask;
    *is_hidden = is_removed(s, id) ||
                 (s->scenery->hides &&
                  s->scenery->hides(s->world, id, vista_renumber(set, numbering->first.sets)));
    s->surveyor->is_altered |= *is_hidden || numbering->mount;
    return VISTA_PUSH(s->allocator, s->surveyor->ids, id);
}

static bool copy_stretch(const outing *s, const vista_mesh *mesh, vista_part part, uint32_t first,
                         uint32_t end, const window *w)
{
    part.first_index = first;
    part.index_count = end - first;
    return first >= end || copy_part(s, &s->surveyor->survey, mesh, part, w);
}

static bool copy_feature(const outing *s, const vista_mesh *mesh, vista_part part,
                         const vista_feature *feature, const window *w)
{
    size_t *count = &s->surveyor->survey.triangles.count;
    const size_t before = *count;
    bool is_hidden = false;
    if (!copy_stretch(s, mesh, part, feature->first_index,
                      feature->first_index + feature->index_count, w) ||
        (*count > before && !meet(s, feature->id, feature->set, &is_hidden)))
        return false;
    *count = is_hidden ? before : *count;
    return true;
}

/* All but the features that are hidden. */
static bool copy_tile(const outing *s, const vista_mesh_blob *blob, const window *w)
{
    bool whole = true;
    for (uint32_t i = 0, next = 0; whole && i < blob->mesh.part_count; i++) {
        const vista_part part = blob->mesh.parts[i];
        uint32_t first = part.first_index, end = first + part.index_count;
        for (; next < blob->feature_count && blob->features[next].first_index < end; next++) {
            const vista_feature *feature = &blob->features[next];
            whole &= copy_stretch(s, &blob->mesh, part, first, feature->first_index, w) &&
                     copy_feature(s, &blob->mesh, part, feature, w);
            first = VISTA_MAX(first, feature->first_index + feature->index_count);
        }
        whole &= copy_stretch(s, &blob->mesh, part, first, end, w);
    }
    return whole;
}

static vista_nav_matter matter_of_tiles(const outing *s)
{
    if (s->layer->role == VISTA_ROLE_TERRAIN)
        return VISTA_NAV_GROUND;
    if (vista_is_water(s->world->manifest, s->layer))
        return VISTA_NAV_WATER;
    return strcmp(s->world->manifest->strings + s->layer->name, "buildings") ? VISTA_NAV_OBJECT
                                                                             : VISTA_NAV_BUILDING;
}

static void measure_extent(const vista_mesh *mesh, uint16_t extent[2])
{
    for (size_t i = 0; i < mesh->vertex_count; i++)
        for (size_t axis = 0; axis < 2; axis++)
            extent[axis] = VISTA_MAX(extent[axis], mesh->positions[4 * i + 2 * axis]);
}

static bool add_tile_mesh(outing *s, const vista_tile_record *tile, const vista_mesh_blob *blob)
{
    vista_nav_survey *survey = &s->surveyor->survey;
    const float *scale = blob->mesh.scale;
    const vista_vec3 origin = vista_add(vista_add(vista_vec3_load(tile->origin), s->offset),
                                        vista_vec3_widen(blob->mesh.offset));
    vista_nav_body body = {origin,
                           {{scale[0], 0, 0}, {0, scale[1], 0}, {0, 0, scale[2]}},
                           (uint32_t)survey->triangles.count,
                           .matter = matter_of_tiles(s),
                           .top = UINT16_MAX,
                           .rank = (uint32_t)survey->grounds.count};
    window w = everything;
    for (int axis = 0; axis < 3; axis += 2) {
        const double start = axis ? origin.z : origin.x;
        if (scale[axis] > 0) {
            w.min[axis] = (s->box.min[axis] - start) / scale[axis];
            w.max[axis] = (s->box.max[axis] - start) / scale[axis];
        }
    }
    if (!copy_tile(s, blob, &w))
        return false;
    if (body.matter == VISTA_NAV_GROUND && survey->strokes.count)
        measure_extent(&blob->mesh, body.extent);
    body.count = (uint32_t)survey->triangles.count - body.first;
    s->surveyor->is_altered |= body.count && s->world->numbering.mount;
    return !body.count || VISTA_PUSH(s->allocator, survey->bodies, body);
}

typedef struct pose {
    vista_vec3 position, scale;
    double rotation[4];
} pose;

static void read_rotation(const int16_t *stored, double rotation[4])
{
    double square = 0;
    for (int i = 0; i < 4; i++)
        square += (double)stored[i] * stored[i];
    for (int i = 0; i < 4; i++)
        rotation[i] = square > 0 ? stored[i] / sqrt(square) : 0;
}

static vista_vec3 turned(const pose *p, vista_vec3 in_model)
{
    return vista_rotate(p->rotation, vista_mul(in_model, p->scale));
}

/* In the mesh's own y: the agent's height above the model's origin, or above its lowest point if
 * that is higher. */
static uint32_t top_of_plant(const outing *s, const vista_mesh *mesh, const pose *p)
{
    const double step = mesh->scale[1] * p->scale.y;
    const double buried = VISTA_MAX(-mesh->offset[1] * p->scale.y, 0);
    const double top = (buried + s->spec->height) / step;
    return step > 0 && top < UINT16_MAX ? (uint32_t)top : UINT16_MAX;
}

/* One that reaches at least as high as the plant needs. NULL when memory runs out. */
static const vista_nav_body *foot_of(const outing *s, uint32_t model, const vista_mesh *mesh,
                                     uint32_t top)
{
    vista_nav_survey *feet = &s->surveyor->feet;
    const uint32_t known = vista_index_find(&s->surveyor->foot_of_model, model);
    if (known != VISTA_NONE && feet->bodies.items[known].top >= top)
        return &feet->bodies.items[known];
    vista_nav_body foot = {.matter = VISTA_NAV_PLANT, .top = (uint32_t)(SPARE_HEIGHT * top)};
    window w = everything;
    w.max[1] = foot.top;
    const uint32_t at = (uint32_t)feet->bodies.count;
    return copy_mesh(s, feet, mesh, &w, &foot) && VISTA_PUSH(s->allocator, feet->bodies, foot) &&
                   vista_index_put(s->allocator, &s->surveyor->foot_of_model, model, at)
               ? &feet->bodies.items[at]
               : NULL;
}

static bool copy_foot(const outing *s, const vista_nav_body *foot, vista_nav_body *body)
{
    vista_nav_survey *survey = &s->surveyor->survey;
    body->first = (uint32_t)survey->triangles.count;
    body->count = foot->count;
    if (!VISTA_RESERVE(s->allocator, survey->triangles, survey->triangles.count + foot->count))
        return false;
    for (uint32_t i = foot->first; i < foot->first + foot->count; i++)
        survey->triangles.items[survey->triangles.count++] = s->surveyor->feet.triangles.items[i];
    return true;
}

/* Gives the body its model's triangles, which are copied into a survey only once. */
static bool share_triangles(outing *s, uint32_t model, const vista_mesh *mesh, vista_nav_body *body)
{
    vista_nav_survey *survey = &s->surveyor->survey;
    const bool is_plant = body->matter == VISTA_NAV_PLANT;
    const vista_nav_body *foot = is_plant ? foot_of(s, model, mesh, body->top) : NULL;
    if (is_plant && !foot)
        return false;
    const uint64_t key = (uint64_t)(foot ? foot->top : UINT32_MAX) << 32 | model;
    const uint32_t earlier = vista_index_find(&s->copies, key);
    if (earlier != VISTA_NONE) {
        body->first = survey->bodies.items[earlier].first;
        body->count = survey->bodies.items[earlier].count;
        return true;
    }
    return (foot ? copy_foot(s, foot, body) : copy_mesh(s, survey, mesh, &everything, body)) &&
           vista_index_put(s->allocator, &s->copies, key, (uint32_t)survey->bodies.count);
}

/* `model` is its number in the scene, and the pose is in the scene's coordinates. */
static bool add_instance(outing *s, uint32_t model, const vista_mesh *mesh, const pose *p)
{
    const bool is_plant = s->are_plants;
    vista_nav_body body = {vista_add(p->position, turned(p, vista_vec3_widen(mesh->offset))),
                           {turned(p, (vista_vec3){mesh->scale[0], 0, 0}),
                            turned(p, (vista_vec3){0, mesh->scale[1], 0}),
                            turned(p, (vista_vec3){0, 0, mesh->scale[2]})},
                           .matter = is_plant ? VISTA_NAV_PLANT : VISTA_NAV_OBJECT,
                           .top = is_plant ? top_of_plant(s, mesh, p) : UINT16_MAX};
    return share_triangles(s, model, mesh, &body) &&
           VISTA_PUSH(s->allocator, s->surveyor->survey.bodies, body);
}

/* A post of eight sides round the capsule, on which nothing can stand. */
static bool add_capsule(outing *s, uint32_t model, const vista_collider_record *capsule,
                        const pose *p)
{
    /* Its sides lie 99 from its axis, or 98.99 where they are askew. */
    static const uint16_t positions[][4] = {
        {58, 0, 0},    {58, 1, 0},    {140, 0, 0},   {140, 1, 0},   {198, 0, 58}, {198, 1, 58},
        {198, 0, 140}, {198, 1, 140}, {140, 0, 198}, {140, 1, 198}, {58, 0, 198}, {58, 1, 198},
        {0, 0, 140},   {0, 1, 140},   {0, 0, 58},    {0, 1, 58}};
    enum { CORNERS = VISTA_COUNT_OF(positions), AXIS = 99 };
    uint16_t indices[3 * CORNERS];
    for (int i = 0; i < 3 * CORNERS; i++)
        indices[i] = (uint16_t)((i / 3 + i % 3) % CORNERS);
    const vista_mesh post = {CORNERS,
                             positions[0],
                             .index_size = 2,
                             .indices = indices,
                             .surface_index_count = 3 * CORNERS,
                             .part_count = 1,
                             .parts = &(vista_part){0, 3 * CORNERS, VISTA_NONE}};
    const double radius = capsule->radius * VISTA_MAX(fabs(p->scale.x), fabs(p->scale.z));
    const vista_vec3 cap =
        vista_rotate(p->rotation, (vista_vec3){0, copysign(radius, p->scale.y), 0});
    const vista_vec3 low = vista_sub(turned(p, vista_vec3_widen(capsule->low)), cap),
                     high = vista_add(turned(p, vista_vec3_widen(capsule->high)), cap);
    const vista_vec3 x = vista_rotate(p->rotation, (vista_vec3){radius / AXIS, 0, 0}),
                     z = vista_rotate(p->rotation, (vista_vec3){0, 0, radius / AXIS});
    vista_nav_body body = {
        vista_sub(vista_add(p->position, low), vista_times(vista_add(x, z), AXIS)),
        {x, vista_sub(high, low), z},
        .matter = VISTA_NAV_PLANT,
        .top = 1};
    return share_triangles(s, model, &post, &body) &&
           VISTA_PUSH(s->allocator, s->surveyor->survey.bodies, body);
}

/* A world of format 1 has none, and its layer was baked from the finest levels. */
static vista_collider_record collider_of(const vista_manifest *manifest, uint32_t model)
{
    return manifest->colliders
               ? manifest->colliders[model]
               : (vista_collider_record){manifest->models[model].meshes[0], VISTA_COLLIDER_MESH};
}

/* What is solid of one of the world's models. */
typedef struct solid {
    vista_collider_record collider;
    uint32_t number;          /* in the scene */
    double reach;             /* from its origin. A box or a capsule may stick out of its sphere */
    const vista_parsed *mesh; /* once it is needed */
} solid;

static solid solid_of(const vista_nav_world *world, uint32_t model, const float center[3],
                      float radius)
{
    const vista_collider_record c = collider_of(world->manifest, model);
    const vista_box box = {{c.low[0], c.low[1], c.low[2]}, {c.high[0], c.high[1], c.high[2]}};
    return (solid){c, world->numbering.first.models + model,
                   VISTA_MAX(radius + vista_length(vista_vec3_widen(center)),
                             vista_box_farthest(&box, (vista_vec3){0}) + 1.5 * c.radius)};
}

static inline bool bears_on_tile(const outing *s, const solid *model, const pose *p)
{
    const double largest =
        VISTA_MAX(fabs(p->scale.x), VISTA_MAX(fabs(p->scale.y), fabs(p->scale.z)));
    return model->collider.shape != VISTA_COLLIDER_NONE &&
           vista_box_ground_distance(&s->box, p->position) <= model->reach * largest;
}

/* Moves a plant with the strokes that came after it. False if it is then in a hole. */
static bool follow_ground(const outing *s, pose *p)
{
    vista_footing footing = {0};
    VISTA_EACH (const vista_edit_record, stroke, s->scenery->strokes)
        if (stroke->serial > s->serial)
            vista_footing_add(&footing, stroke, p->position.x, p->position.z);
    p->position.y += (double)footing.lift / VISTA_LATTICE;
    s->surveyor->is_altered |= footing.lift || footing.is_in_hole;
    return !footing.is_in_hole;
}

/* One that is not hidden. */
static vista_status add_solid(outing *s, solid *model, pose *p, const int16_t rotation[4],
                              vista_error *error)
{
    const bool is_capsule = model->collider.shape == VISTA_COLLIDER_CAPSULE;
    if ((s->follows_ground && !follow_ground(s, p)) || s->only_checks)
        return VISTA_OK;
    if (!model->mesh && !is_capsule)
        VISTA_TRY(fetch(s, &model->collider.mesh, &model->mesh, error));
    if (s->is_waiting)
        return VISTA_NAV_LATER;
    read_rotation(rotation, p->rotation);
    return (is_capsule ? add_capsule(s, model->number, &model->collider, p)
                       : add_instance(s, model->number, &model->mesh->mesh.mesh, p))
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

static bool has_lost_its_ground(const outing *s, vista_vec3 foot)
{
    const vista_nav_world *end = s->scenery->worlds + s->scenery->world_count;
    for (const vista_nav_world *above = s->world + 1; s->world->ground && above < end; above++)
        if (above->ground && vista_box_ground_distance(above->ground, foot) == 0)
            return s->surveyor->is_altered = true;
    return false;
}

/* `ids` are the run's, if it lists them. */
static vista_status add_run(outing *s, const vista_instance_blob *blob, const vista_run_record *run,
                            size_t first, const uint64_t *ids, vista_error *error)
{
    solid model = solid_of(s->world, run->model, run->center, run->radius);
    const int64_t *offset = s->world->numbering.placement.offset;
    const int64_t origin[] = {blob->origin[0] + offset[0], blob->origin[1] + offset[1],
                              blob->origin[2] + offset[2]};
    const size_t end = first + (model.collider.shape == VISTA_COLLIDER_NONE ? 0 : run->count);
    const vista_manifest *manifest = s->world->manifest;
    const bool is_loose =
        vista_lies_loose(manifest->strings + manifest->models[run->model].category, ids != NULL);
    s->follows_ground = is_loose || s->are_plants;
    for (size_t i = first; i < end; i++) {
        const int32_t *place = blob->places + 3 * i;
        pose p = {{(double)(origin[0] + place[0]) / VISTA_LATTICE,
                   (double)(origin[1] + place[1]) / VISTA_LATTICE,
                   (double)(origin[2] + place[2]) / VISTA_LATTICE},
                  vista_vec3_widen(blob->scales + 3 * i)};
        if (!bears_on_tile(s, &model, &p) || (is_loose && has_lost_its_ground(s, p.position)))
            continue;
        const uint64_t id = ids ? ids[i - first]
                                : vista_derived_id(run->id_seed, blob->origin[0] + place[0],
                                                   blob->origin[2] + place[2]);
        bool is_hidden;
        if (!meet(s, id, run->set, &is_hidden))
            return VISTA_FAIL_MEMORY(error);
        if (!is_hidden)
            VISTA_TRY(add_solid(s, &model, &p, blob->rotations + 4 * i, error));
    }
    return VISTA_OK;
}

static vista_status add_instances(outing *s, const vista_instance_blob *blob, vista_error *error)
{
    vista_status status = VISTA_OK;
    size_t first = 0, listed = 0;
    for (uint32_t i = 0; i < blob->run_count && !vista_nav_failed(status); i++) {
        const vista_run_record *run = &blob->runs[i];
        const bool lists_ids = run->flags & VISTA_RUN_LISTS_IDS;
        status = vista_nav_worse(
            status, add_run(s, blob, run, first, lists_ids ? blob->ids + listed : NULL, error));
        first += run->count;
        listed += lists_ids ? run->count : 0;
    }
    return status;
}

static vista_status add_tile(void *user, const vista_tile_record *tile,
                             const vista_blob_ref *content, bool is_leaf, vista_error *error)
{
    outing *s = user;
    const bool has_meshes =
        s->layer->role == VISTA_ROLE_TERRAIN || s->layer->role == VISTA_ROLE_MESHES;
    const vista_parsed *blob;
    if (has_meshes ? !is_leaf || content->kind != VISTA_BLOB_MESH
                   : content->kind != VISTA_BLOB_INSTANCES)
        return VISTA_OK;
    VISTA_TRY(fetch(s, content, &blob, error));
    if (!has_meshes)
        return add_instances(s, &blob->instances, error);
    return s->is_waiting || add_tile_mesh(s, tile, &blob->mesh) ? VISTA_OK
                                                                : VISTA_FAIL_MEMORY(error);
}

/* Terrain cannot be hidden, and its box says where an add-on's is. */
static bool takes_layer(const outing *s)
{
    if (!s->only_checks)
        return vista_role_is_drawn(s->layer->role);
    return vista_role_is_drawn(s->layer->role) && s->layer->role != VISTA_ROLE_TERRAIN &&
           (s->scenery->hides || s->world->numbering.mount || s->removals.count ||
            s->scenery->strokes.count);
}

static vista_status add_world(outing *s, const vista_nav_world *world, vista_error *error)
{
    s->world = world;
    s->offset = vista_placement_metres(&world->numbering.placement);
    if (world->ground && vista_nav_boxes_meet(world->ground, &s->box)) {
        s->surveyor->is_altered |= world->numbering.mount != 0;
        if (!VISTA_PUSH(s->allocator, s->surveyor->survey.grounds, *world->ground))
            return VISTA_FAIL_MEMORY(error);
    }
    const vista_box box = vista_box_moved(s->box, vista_times(s->offset, -1));
    vista_status status = VISTA_OK;
    for (uint32_t i = 0; i < world->manifest->layer_count && !vista_nav_failed(status); i++) {
        s->layer = &world->manifest->layers[i];
        s->are_plants = s->layer->role == VISTA_ROLE_TREES;
        if (takes_layer(s))
            status = vista_nav_worse(
                status, vista_nav_visit(world, s->layer, &box, INT32_MIN, add_tile, s, error));
    }
    return status;
}

/* The world that has the model of that number in the scene; or NULL. */
static const vista_nav_world *world_of_model(const vista_nav_scenery *scenery, uint32_t model)
{
    for (uint32_t i = 0; model != VISTA_NONE && i < scenery->world_count; i++) {
        const vista_nav_world *world = &scenery->worlds[i];
        if (model - world->numbering.first.models < vista_manifest_limits(world->manifest).models)
            return world;
    }
    return NULL;
}

static vista_status add_addition(outing *s, const vista_edit_record *added, vista_error *error)
{
    const vista_meaning *meaning = &s->scenery->meanings[added->model];
    const vista_nav_world *world = world_of_model(s->scenery, meaning->model);
    s->serial = added->serial;
    if (!world || is_removed(s, added->id))
        return VISTA_OK;
    /* It is of no world, and its id and set are the scene's. */
    const vista_nav_world none = {.user = world->user, .numbering.mount = VISTA_EDITS_SOURCE};
    solid model = solid_of(world, meaning->model - world->numbering.first.models, meaning->center,
                           meaning->radius);
    pose p = {vista_vec3_load(added->place), vista_vec3_widen(added->size)};
    bool is_hidden;
    if (!bears_on_tile(s, &model, &p))
        return VISTA_OK;
    s->world = &none;
    const bool is_noted = meet(s, added->id, s->scenery->meanings[added->set].set, &is_hidden);
    s->world = world;
    s->are_plants = s->follows_ground = added->flags & VISTA_EDIT_FOLLOWS;
    if (!is_noted)
        return VISTA_FAIL_MEMORY(error);
    return is_hidden ? VISTA_OK : add_solid(s, &model, &p, added->rotation, error);
}

/* False when memory runs out. */
static bool note_edits(outing *s)
{
    const vista_area area = vista_area_of(&s->box);
    bool is_shaped = false;
    VISTA_EACH (const vista_edit_record, stroke, s->scenery->strokes) {
        const vista_area reach = vista_edit_area(stroke);
        is_shaped |= vista_areas_meet(&reach, &area);
    }
    s->surveyor->survey.strokes = is_shaped ? s->scenery->strokes : (vista_edit_list){0};
    s->surveyor->is_altered = is_shaped;
    VISTA_EACH (const vista_edit_record, edit, s->scenery->things)
        if (edit->kind == VISTA_EDIT_REMOVE &&
            !vista_index_put(s->allocator, &s->removals, edit->id, edit->serial))
            return false;
    return true;
}

static vista_status go_over(outing s, vista_error *error)
{
    vista_nav_survey *survey = &s.surveyor->survey;
    vista_status status = note_edits(&s) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    survey->bodies.count = survey->triangles.count = survey->grounds.count = 0;
    s.surveyor->ids.count = 0;
    for (uint32_t i = 0; i < s.scenery->world_count && !vista_nav_failed(status); i++)
        status = vista_nav_worse(status, add_world(&s, &s.scenery->worlds[i], error));
    VISTA_EACH (const vista_edit_record, edit, s.scenery->things)
        if (edit->kind == VISTA_EDIT_ADD && !vista_nav_failed(status))
            status = vista_nav_worse(status, add_addition(&s, edit, error));
    vista_index_free(s.allocator, &s.removals);
    vista_index_free(s.allocator, &s.copies);
    return status;
}

vista_status vista_nav_take_survey(const vista_allocator *allocator,
                                   const vista_nav_scenery *scenery, const vista_nav_record *spec,
                                   vista_nav_place tile, vista_nav_surveyor *surveyor,
                                   vista_error *error)
{
    return go_over((outing){allocator, scenery, spec, vista_nav_surroundings(spec, tile), surveyor},
                   error);
}

vista_status vista_nav_find_alterations(const vista_allocator *allocator,
                                        const vista_nav_scenery *scenery,
                                        const vista_nav_record *spec, vista_nav_place tile,
                                        vista_nav_surveyor *surveyor, vista_error *error)
{
    return go_over((outing){allocator, scenery, spec, vista_nav_surroundings(spec, tile), surveyor,
                            .only_checks = true},
                   error);
}

void vista_nav_surveyor_free(const vista_allocator *allocator, vista_nav_surveyor *surveyor)
{
    VISTA_FREE_ARRAY(allocator, surveyor->survey.bodies);
    VISTA_FREE_ARRAY(allocator, surveyor->survey.triangles);
    VISTA_FREE_ARRAY(allocator, surveyor->survey.grounds);
    VISTA_FREE_ARRAY(allocator, surveyor->ids);
    VISTA_FREE_ARRAY(allocator, surveyor->feet.bodies);
    VISTA_FREE_ARRAY(allocator, surveyor->feet.triangles);
    vista_index_free(allocator, &surveyor->foot_of_model);
}
