/* The scenery's static and shared objects: each model file once, and an instance for each use. */
#include "bake/flightgear/objects.h"

#include <cpl_conv.h>
#include <stdlib.h>
#include <xxhash.h>

#include "bake/base/parallel.h"
#include "bake/geodetic/plane.h"
#include "bake/world/sets.h"
#include "src/base/index.h"

#define OBJECT_SET "flightgear.objects"

/* A model file, less the nodes that its wrapper hides. */
typedef struct model {
    vista_model_options options;
    vista_baked_model *baked;
    vista_arena warnings;
    vista_error failure;
    uint32_t index; /* in the table of models, or VISTA_NONE if it could not be baked */
} model;

/* What the objects that name one file share. */
typedef struct kind {
    const vista_stg_object *first, *end;
    size_t first_part, end_part;
} kind;

typedef struct placing {
    const vista_stage *stage;
    vista_scenery *scenery;
    vista_unwrapper unwrapper;
    VISTA_ARRAY(uint32_t) part_models;
    VISTA_ARRAY(model) models;
    vista_index known; /* models, by a hash of all that their parts say of them */
    VISTA_ARRAY(kind) kinds;
    vista_placed_list placed;
} placing;

static const char *folder_of(const vista_stg_object *o)
{
    return o->line.kind == VISTA_STG_STATIC ? o->file->folder : NULL;
}

/* The order must not depend on where the scenery lies. */
static int compare_objects(const void *left, const void *right)
{
    const vista_stg_object *a = left, *b = right;
    const int by_name = strcmp(a->line.name, b->line.name);
    if (by_name || a->line.kind != b->line.kind)
        return by_name ? by_name : (int)a->line.kind - (int)b->line.kind;
    return a->file != b->file ? (a->file > b->file) - (a->file < b->file)
                              : (a->number > b->number) - (a->number < b->number);
}

static bool omit(placing *p, const kind *k, const char *cause, const char *what)
{
    bool room = true;
    for (const vista_stg_object *o = k->first; o < k->end; o++)
        room &= vista_scenery_omit(p->scenery, cause, what, o->file->path, o->number);
    return room;
}

static bool list_model(placing *p, const vista_model_part *part)
{
    const char *const texts[] = {part->path, part->hidden, part->texture_folder, part->texture};
    uint64_t key = 0;
    for (size_t i = 0; i < VISTA_COUNT_OF(texts); i++)
        key = vista_hash_mix(key, texts[i] ? vista_hash_string(texts[i]) : 0);
    uint32_t index = vista_index_find(&p->known, key);
    if (index == VISTA_NONE) {
        const char *folder = CPLGetFilename(CPLGetPath(part->path));
        const model made = {{.source = part->path,
                             .category = strcmp(folder, "Trees") ? "structures" : "vegetation",
                             .hidden = part->hidden,
                             .texture_folder = part->texture_folder,
                             .texture = part->texture}};
        index = (uint32_t)p->models.count;
        if (!VISTA_PUSH(NULL, p->models, made) || !vista_index_put(NULL, &p->known, key, index))
            return false;
    }
    return VISTA_PUSH(NULL, p->part_models, index);
}

static bool list_kind(placing *p, kind k)
{
    vista_error cause;
    k.first_part = p->unwrapper.parts.count;
    const vista_status status =
        vista_unwrap_model(&p->unwrapper, folder_of(k.first), k.first->line.name, &cause);
    if (status != VISTA_OK) {
        p->unwrapper.parts.count = k.first_part;
        if (status == VISTA_ERROR_NOT_FOUND)
            return omit(p, &k, "objects left out, as their models are missing", cause.message);
        vista_warn(p->stage->reporter, "%s; its objects are left out", cause.message);
        return status != VISTA_ERROR_MEMORY;
    }
    k.end_part = p->unwrapper.parts.count;
    if (p->unwrapper.missing &&
        !omit(p, &k, "objects that lack an inner model", p->unwrapper.missing))
        return false;
    if (k.end_part == k.first_part)
        return omit(p, &k,
                    p->unwrapper.hides
                        ? "objects left out, as they do not show by day and from close by"
                        : "objects left out, as their XML wraps no model",
                    k.first->line.name);
    for (size_t i = k.first_part; i < k.end_part; i++)
        if (!list_model(p, &p->unwrapper.parts.items[i]))
            return false;
    return VISTA_PUSH(NULL, p->kinds, k);
}

static bool list_kinds(placing *p)
{
    vista_scenery *s = p->scenery;
    const vista_stg_object *end = s->objects.items + s->objects.count;
    qsort(s->objects.items, s->objects.count, sizeof *end, compare_objects);
    for (kind k = {.end = s->objects.items}; (k.first = k.end) < end;) {
        while (k.end < end && !strcmp(k.end->line.name, k.first->line.name) &&
               folder_of(k.end) == folder_of(k.first))
            k.end++;
        if (!list_kind(p, k))
            return false;
    }
    return true;
}

static vista_status bake_model(void *user, size_t index, unsigned worker, vista_error *error)
{
    (void)worker;
    model *m = &((placing *)user)->models.items[index];
    m->options.warn = vista_defer_warning;
    m->options.user = &m->warnings;
    return vista_model_bake(&m->options, &m->baked, &m->failure) == VISTA_ERROR_MEMORY
               ? VISTA_FAIL_MEMORY(error)
               : VISTA_OK;
}

static vista_status add_model(void *user, size_t index, vista_error *error)
{
    placing *p = user;
    model *m = &p->models.items[index];
    vista_baked_model *baked = m->baked;
    vista_report_deferred(p->stage->reporter, &m->warnings);
    VISTA_TRY(vista_report_progress(p->stage->reporter, "objects",
                                    ((double)index + 1) / (double)p->models.count, error));
    m->index = baked ? (uint32_t)p->stage->models->list.count : VISTA_NONE;
    m->baked = NULL;
    if (!baked && m->failure.status != VISTA_ERROR_NOT_FOUND) /* else it is all lights */
        vista_warn(p->stage->reporter, "%s; its objects are left out", m->failure.message);
    return baked ? vista_models_add(p->stage->models, p->stage->writer, p->stage->reporter, baked,
                                    error)
                 : VISTA_OK;
}

/* An object's id comes from its line, whichever file holds that. */
static uint64_t id_of(const vista_stg_line *line, size_t part)
{
    const double numbers[] = {line->place.longitude, line->place.latitude, line->place.height,
                              line->heading,         line->pitch,          line->roll};
    const uint64_t named =
        vista_hash_mix(vista_hash_string(OBJECT_SET), vista_hash_string(line->name));
    return vista_hash_mix(XXH64(numbers, sizeof numbers, named), 2 * part + line->is_above_ground);
}

vista_placed vista_stg_place(const vista_stg_line *line, size_t part, vista_stance stance,
                             double ground)
{
    const vista_stance own = vista_stance_turned(line->heading - 90, line->pitch, line->roll);
    stance = vista_stance_within(&own, stance);
    vista_geodetic place = line->place;
    place.height += ground;
    const vista_tangent frame = vista_tangent_at(vista_ellipsoid_point(place));
    const vista_vec3 at = vista_plane_unwrap(vista_tangent_leave(&frame, stance.position), 0);
    vista_placed placed = {{vista_to_lattice(at.x), vista_to_lattice(at.y), vista_to_lattice(at.z)},
                           .id = id_of(line, part),
                           .scale = {1, 1, 1},
                           .lists_id = true};
    for (int i = 0; i < 4; i++)
        placed.rotation[i] = (int16_t)lround(stance.rotation[i] * INT16_MAX);
    return placed;
}

vista_status vista_stg_ground(const vista_stg_line *line, vista_ground_probe *probe, double *ground,
                              vista_error *error)
{
    const vista_point at =
        vista_plane_point(remainder(line->place.longitude, 360), line->place.latitude);
    vista_ground_hit hit = {0};
    if (line->is_above_ground)
        VISTA_TRY(vista_ground_height(probe, at, &hit, error));
    *ground = hit.height;
    return VISTA_OK;
}

vista_status vista_scenery_keep(const vista_stage *stage, const char *set_name,
                                vista_placed_list *placed, vista_error *error)
{
    vista_set set;
    if (!placed->count)
        return VISTA_OK;
    VISTA_TRY(vista_set_add(stage->writer, stage->reporter, set_name, NULL, &set, error));
    vista_placed_drop_duplicates(placed);
    VISTA_EACH (vista_placed, each, *placed) {
        each->set = set.index;
        if (!VISTA_PUSH(NULL, *stage->placed, *each))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

static vista_status place(placing *p, const kind *k, const vista_stg_line *line,
                          vista_ground_probe *probe, vista_error *error)
{
    double ground;
    VISTA_TRY(vista_stg_ground(line, probe, &ground, error));
    for (size_t i = k->first_part; i < k->end_part; i++) {
        vista_placed placed =
            vista_stg_place(line, i - k->first_part, p->unwrapper.parts.items[i].stance, ground);
        placed.model = p->models.items[p->part_models.items[i]].index;
        if (placed.model != VISTA_NONE && !VISTA_PUSH(NULL, p->placed, placed))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

static vista_status place_all(placing *p, vista_ground_probe *probe, vista_error *error)
{
    if (!list_kinds(p))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_jobs_run(
        &(vista_jobs){p->models.count, p->stage->options->threads, p, bake_model, add_model},
        error));
    VISTA_EACH (const kind, k, p->kinds)
        for (const vista_stg_object *o = k->first; o < k->end; o++)
            VISTA_TRY(place(p, k, &o->line, probe, error));
    return vista_scenery_keep(p->stage, OBJECT_SET, &p->placed, error);
}

vista_status vista_scenery_objects(const vista_stage *stage, vista_scenery *scenery,
                                   vista_error *error)
{
    placing p = {stage, scenery, {&stage->description->flightgear, &scenery->arena}};
    vista_ground_probe probe = {.ground = stage->ground};
    const vista_status status = scenery->objects.count ? place_all(&p, &probe, error) : VISTA_OK;
    VISTA_EACH (model, m, p.models) {
        if (m->baked)
            vista_baked_model_free(m->baked);
        vista_arena_free(&m->warnings);
    }
    vista_ground_probe_free(&probe);
    vista_index_free(NULL, &p.known);
    VISTA_FREE_ARRAY(NULL, p.unwrapper.parts);
    VISTA_FREE_ARRAY(NULL, p.part_models);
    VISTA_FREE_ARRAY(NULL, p.models);
    VISTA_FREE_ARRAY(NULL, p.kinds);
    VISTA_FREE_ARRAY(NULL, p.placed);
    return status;
}
