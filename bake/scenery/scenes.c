/* Scenes. Each thing in the file becomes an instance, and things that are made of the same meshes
 * share a model. What is too large for a model goes into a tree of tiles. */
#include "bake/scenery/scenes.h"

#include <stdlib.h>

#include "bake/base/parallel.h"
#include "bake/model/baked.h"
#include "bake/model/read.h"
#include "bake/reuse/model_reuse.h"
#include "bake/reuse/old_tiles.h"
#include "bake/scenery/scene_place.h"
#include "bake/scenery/scenery.h"
#include "bake/scenery/tilesets.h"
#include "bake/world/sets.h"

enum { MOST_TRIANGLES_IN_MODEL = 250000 }; /* unless it is repeated */

/* Placements that make one instance. */
typedef struct thing {
    const vista_mesh_place *placements;
    size_t count;
    uint64_t path, kind; /* things of one kind share a model */
    bool is_posed;       /* otherwise its transform is sheared, and baked into a model of its own */
    vista_pose pose;
} thing;

/* The things of one kind. */
typedef struct kind {
    const thing *things;
    size_t count;
    vista_affine to_own; /* from the scene to the first thing's space */
    vista_vec3 pivot;    /* there: the middle of its underside, which becomes the model's origin */
    const char *name;
    vista_baked_model *model;
} kind;

typedef struct scene {
    const vista_stage *stage;
    const vista_scene_spec *spec;
    vista_scene_map map;
    vista_model_options options;
    vista_set set;
    vista_source_model source;
    vista_affine turn; /* by its CRS and yaw, which its placements include */
    vista_palette palette;
    VISTA_ARRAY(thing) things;
    VISTA_ARRAY(kind) kinds;
    vista_geometry large;
    vista_vec3 large_anchor;   /* which its vertices count from */
    const char *layer;         /* of that, and the name that the world notes the scene under */
    vista_old_tiles old_tiles; /* instead of it, if the scene is copied */
    bool has_warned;
} scene;

static void tell_warning(void *user, const char *message)
{
    scene *s = user;
    s->has_warned = true;
    vista_warn(s->stage->reporter, "%s", message);
}

static uint64_t hash_vector(uint64_t hash, vista_vec3 v)
{
    const double steps = 4096;
    hash = vista_hash_mix(hash, (uint64_t)llround(v.x * steps));
    hash = vista_hash_mix(hash, (uint64_t)llround(v.y * steps));
    return vista_hash_mix(hash, (uint64_t)llround(v.z * steps));
}

static thing make_thing(const vista_mesh_place *first, size_t count, size_t number)
{
    thing made = {first, count, .path = first->object, .kind = VISTA_FNV_START};
    made.is_posed = vista_affine_split(&first->transform, &made.pose);
    if (!made.is_posed) {
        made.pose = (vista_pose){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
        made.kind = number;
        return made;
    }
    vista_affine to_own = vista_affine_invert(&first->transform);
    for (const vista_mesh_place *p = first; p < first + count; p++) {
        vista_affine own = vista_affine_join(&to_own, &p->transform);
        made.kind = vista_hash_mix(vista_hash_mix(made.kind, p->mesh), p->level);
        made.kind = hash_vector(
            hash_vector(hash_vector(hash_vector(made.kind, own.x), own.y), own.z), own.origin);
    }
    return made;
}

/* Things that share a path are told apart by their places and meshes. */
static vista_status list_object(scene *s, const vista_mesh_place *first, size_t count,
                                vista_error *error)
{
    for (size_t at = 0, end = 0; at < count; at = end) {
        while (end < count && first[end].thing == first[at].thing)
            end++;
        thing made = make_thing(first + at, end - at, s->things.count);
        const vista_affine *t = &first[at].transform;
        if (end - at < count)
            made.path = hash_vector(hash_vector(hash_vector(made.path, t->origin), t->x), t->z) +
                        first[at].mesh;
        if (!VISTA_PUSH(NULL, s->things, made))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

static int compare_things(const void *first, const void *second)
{
    const thing *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->path > b->path) - (a->path < b->path);
}

static vista_status list_things(scene *s, vista_error *error)
{
    const vista_mesh_place *all = s->source.placements.items;
    for (size_t at = 0, end = 0; at < s->source.placements.count; at = end) {
        while (end < s->source.placements.count && all[end].object == all[at].object)
            end++;
        VISTA_TRY(list_object(s, all + at, end - at, error));
    }
    if (s->things.count)
        qsort(s->things.items, s->things.count, sizeof(thing), compare_things);
    size_t kept = 0; /* a copy left exactly on top of its original is dropped */
    VISTA_EACH (const thing, t, s->things)
        if (!kept || compare_things(t, &s->things.items[kept - 1]))
            s->things.items[kept++] = *t;
    s->things.count = kept;
    return VISTA_OK;
}

static vista_status sort_kind(scene *s, kind k, vista_error *error)
{
    const thing *first = k.things;
    k.to_own = first->is_posed ? vista_affine_invert(&first->placements->transform)
                               : vista_affine_scaling(1);
    vista_geometry own = {0};
    vista_status status =
        vista_source_merge(&s->source, first->placements, first->count, 0, &k.to_own, &own, error);
    vista_box box = vista_geometry_bounds(&own);
    bool dense = k.count == 1 && vista_geometry_triangles(&own) > MOST_TRIANGLES_IN_MODEL;
    vista_geometry_free(&own);
    VISTA_TRY(status);
    vista_vec3 size = vista_sub(vista_vec3_load(box.max), vista_vec3_load(box.min));
    k.pivot = vista_add(vista_vec3_load(box.min), (vista_vec3){size.x / 2, 0, size.z / 2});
    size = vista_mul(size, first->pose.scale);
    if (!dense && fmax(fabs(size.x), fmax(fabs(size.y), fabs(size.z))) <= s->map.flat.bucket_size)
        return VISTA_PUSH(NULL, s->kinds, k) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    if (!s->large.indices.count)
        s->large_anchor = vista_placement_anchor(&s->source, first->placements);
    vista_affine near = vista_affine_translation(vista_times(s->large_anchor, -1));
    for (const thing *t = first; t < first + k.count; t++)
        VISTA_TRY(
            vista_source_merge(&s->source, t->placements, t->count, 0, &near, &s->large, error));
    return VISTA_OK;
}

static vista_status list_kinds(scene *s, vista_error *error)
{
    const thing *all = s->things.items;
    for (size_t at = 0, end = 0; at < s->things.count; at = end) {
        while (end < s->things.count && all[end].kind == all[at].kind)
            end++;
        kind k = {.things = all + at, .count = end - at};
        k.name = vista_arena_print(s->stage->arena, "%s/%zu %s",
                                   vista_set_name(s->stage->writer, s->set.index), s->kinds.count,
                                   s->source.meshes.items[k.things->placements->mesh].name);
        VISTA_TRY(k.name ? sort_kind(s, k, error) : VISTA_FAIL_MEMORY(error));
    }
    return VISTA_OK;
}

static vista_status assemble_kind(void *user, size_t index, unsigned worker, vista_error *error)
{
    (void)worker;
    scene *s = user;
    kind *k = &s->kinds.items[index];
    vista_affine to_model = k->to_own;
    to_model.origin = vista_sub(to_model.origin, k->pivot);
    vista_selection selection = {&s->source, k->things->placements, k->things->count, &to_model};
    return vista_model_assemble(&selection, k->name, &s->palette, &k->model, error);
}

static vista_status assemble(scene *s, vista_error *error)
{
    VISTA_TRY(vista_report_progress(s->stage->reporter, "scenes",
                                    (double)(s->spec - s->stage->description->scenes.items) /
                                        (double)s->stage->description->scenes.count,
                                    error));
    VISTA_TRY_IN(vista_palette_bake(&s->palette, &s->source, error), error, "%s",
                 s->options.source);
    /* Impostors are appended to the palette, which takes them one at a time. */
    unsigned threads = vista_source_wants_impostor(&s->source) ? 1 : s->stage->options->threads;
    return vista_jobs_run(&(vista_jobs){s->kinds.count, threads, s, assemble_kind, NULL}, error);
}

static void discard_baked(scene *s)
{
    VISTA_EACH (kind, k, s->kinds) {
        vista_baked_model_free(k->model);
        k->model = NULL;
    }
    VISTA_FREE_ARRAY(NULL, s->old_tiles);
    vista_palette_free(&s->palette);
    s->palette = (vista_palette){0};
    s->old_tiles = (vista_old_tiles){0};
}

/* The scene's position is hashed only if it has tiles, since its models do not depend on it. */
static uint64_t recipe_of(const scene *s)
{
    uint64_t recipe = vista_model_recipe(&s->source);
    recipe = vista_hash_bytes(recipe, &s->turn, sizeof s->turn);
    recipe = vista_hash_bytes(recipe, &s->stage->layout->bucket_size,
                              sizeof s->stage->layout->bucket_size);
    if (!s->large.indices.count)
        return recipe;
    recipe = vista_hash_bytes(recipe, s->map.spec.position, sizeof s->map.spec.position);
    recipe = vista_hash_bytes(recipe, &s->map.flat.site.origin, sizeof s->map.flat.site.origin);
    recipe =
        vista_hash_bytes(recipe, &s->stage->layout->far_area, sizeof s->stage->layout->far_area);
    return vista_hash_bytes(recipe, &s->stage->layout->area, sizeof s->stage->layout->area);
}

/* Takes the palette, models and tiles from the world that the bake replaces: all, or none. */
static bool reuse(scene *s, uint64_t recipe)
{
    vista_model_note old = vista_model_note_read(s->stage->previous, s->layer);
    bool sound = old.recipe == recipe &&
                 vista_palette_reuse(s->stage->writer, s->stage->previous, old, &s->palette);
    for (size_t i = 0; sound && i < s->kinds.count; i++) {
        kind *k = &s->kinds.items[i];
        sound = (k->model = vista_meshes_reuse(s->stage->previous, k->name,
                                               s->stage->models->list.count + i));
    }
    if (sound && s->large.indices.count) {
        vista_old_tiles_read(s->stage->previous, s->layer, recipe, &s->old_tiles);
        sound = s->old_tiles.count;
    }
    if (!sound)
        discard_baked(s);
    return sound;
}

static void warn_of_unmatched_keys(const scene *s)
{
    for (size_t i = 0; i < s->options.keep_count; i++) {
        bool found = false;
        for (size_t k = 0; !found && k < s->source.placements.count; k++) {
            cJSON *properties = cJSON_Parse(s->source.placements.items[k].properties);
            found = cJSON_GetObjectItemCaseSensitive(properties, s->options.keep[i]);
            cJSON_Delete(properties);
        }
        if (!found)
            vista_source_warn(&s->source, "keep: no glTF node has \"%s\" in its extras",
                              s->options.keep[i]);
    }
}

static vista_status place_things(scene *s, const kind *k, vista_vec3 origin, vista_error *error)
{
    for (const thing *t = k->things; t < k->things + k->count; t++) {
        vista_vec3 at =
            vista_add(origin, t->is_posed ? vista_affine_point(&t->placements->transform, k->pivot)
                                          : k->pivot);
        vista_placed placed;
        if (!vista_scene_map_place(&s->map, at, &t->pose, &placed))
            continue;
        placed.id = vista_hash_mix(s->set.seed, t->path);
        placed.model = (uint32_t)s->stage->models->list.count - 1;
        placed.set = s->set.index;
        if (!VISTA_PUSH(NULL, *s->stage->placed, placed))
            return VISTA_FAIL_MEMORY(error);
        if (t->placements->properties)
            VISTA_TRY(vista_properties_keep_text(s->stage->properties, placed.id,
                                                 t->placements->properties, error));
    }
    return VISTA_OK;
}

static vista_status store_tiles(scene *s, uint64_t recipe, vista_error *error)
{
    vista_placed on_lattice = {0};
    for (int axis = 0; axis < 3; axis++)
        on_lattice.place[axis] = vista_to_lattice(s->map.spec.position[axis]);
    const vista_vec3 origin = vista_scene_map_wrap(
        &s->map, vista_add(vista_placed_position(&on_lattice), s->large_anchor), &s->large);
    VISTA_TRY(s->old_tiles.count
                  ? vista_old_tiles_copy(s->stage->writer, s->stage->previous, s->layer,
                                         &s->old_tiles, error)
                  : vista_bake_mesh_tiles(s->stage->layout, s->stage->writer, s->layer, origin,
                                          &s->large, &s->palette, (vista_owners){0}, error));
    return vista_writer_note_recipe(s->stage->writer, s->layer, recipe, error);
}

static vista_status store(scene *s, uint64_t recipe, vista_error *error)
{
    vista_vec3 origin = vista_vec3_load(s->map.spec.position);
    const vista_manifest_draft *manifest = vista_writer_manifest(s->stage->writer);
    vista_model_note note = {recipe, (uint32_t)manifest->materials.count, 0};
    VISTA_TRY(vista_palette_store(&s->palette, s->stage->writer, error));
    note.material_count = (uint32_t)manifest->materials.count - note.first_material;
    if (!s->has_warned)
        VISTA_TRY(vista_model_note_write(s->stage->writer, s->layer, note, error));
    if (s->large.indices.count)
        VISTA_TRY(store_tiles(s, recipe, error));
    vista_palette *shared = NULL;
    VISTA_EACH (kind, k, s->kinds) {
        vista_baked_model *model = k->model;
        vista_baked_model_share_palette(model, &s->palette, &shared);
        k->model = NULL;
        VISTA_TRY(
            vista_models_add(s->stage->models, s->stage->writer, s->stage->reporter, model, error));
        VISTA_TRY(place_things(s, k, origin, error));
    }
    return VISTA_OK;
}

static vista_status bake_scene(scene *s, vista_error *error)
{
    s->options.warn = tell_warning;
    s->options.user = s;
    s->options.category = s->options.category ? s->options.category : "structures";
    s->options.keep = s->spec->keep.items;
    s->options.keep_count = s->spec->keep.count;
    VISTA_TRY(vista_source_read(&s->source, &s->options, error));
    warn_of_unmatched_keys(s);
    VISTA_TRY(vista_set_add(s->stage->writer, s->stage->reporter, s->spec->name, s->source.name,
                            &s->set, error));
    s->layer = vista_arena_print(s->stage->arena, "meshes/%s",
                                 vista_set_name(s->stage->writer, s->set.index));
    vista_status status =
        s->layer ? vista_scene_place(s->stage, s->spec, &s->map, &s->source, &s->turn, error)
                 : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = list_things(s, error);
    if (status == VISTA_OK)
        status = list_kinds(s, error);
    VISTA_TRY_IN(status, error, "%s", s->options.source);
    uint64_t recipe = recipe_of(s);
    s->has_warned = false; /* only warnings from here on would be lost by copying */
    if (!reuse(s, recipe))
        VISTA_TRY(assemble(s, error));
    return store(s, recipe, error);
}

vista_status vista_bake_scenes(const vista_stage *stage, vista_error *error)
{
    VISTA_EACH (const vista_scene_spec, spec, stage->description->scenes) {
        if (spec->is_tileset) {
            VISTA_TRY(vista_bake_tileset(stage, spec, error));
            continue;
        }
        scene s = {stage, spec, .options = spec->options};
        vista_status status = bake_scene(&s, error);
        discard_baked(&s);
        VISTA_FREE_ARRAY(NULL, s.kinds);
        VISTA_FREE_ARRAY(NULL, s.things);
        vista_geometry_free(&s.large);
        vista_source_free(&s.source);
        VISTA_TRY(status);
    }
    return VISTA_OK;
}
