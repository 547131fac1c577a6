/* A leaf of instances as a tree of tiles. A viewer chooses levels by tile and not by instance, so
 * the top has them all at their coarsest, and finer levels come in ever smaller tiles. */
#include <stdio.h>
#include <stdlib.h>

#include "bake/earth/metadata.h"
#include "bake/export/table.h"
#include "bake/export/tileset.h"

enum {
    MOST_TRIANGLES = 400000, /* that a tile below the top draws, unless it is one instance */
    MOST_HALVINGS = 2,       /* of a tile into its children */
    COARSEST = VISTA_IMPOSTOR
};

typedef struct instance {
    vista_posed posed; /* in the leaf's frame; or if it is mirrored, in that frame's mirror image */
    vista_export_feature feature;
    uint32_t model, order;
    bool is_mirrored;
    double key; /* to sort by */
} instance;

typedef struct leaf {
    vista_tileset *set;
    vista_export_worker *worker;
    const vista_model_record *models;
    size_t index;
    bool is_vegetation;
    unsigned file_count;
    vista_affine frame;
    vista_posed *poses; /* room for one tile's */
    vista_export_feature *features;
} leaf;

typedef struct span {
    instance *items;
    size_t count;
} span;

static const vista_affine mirror = {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* The nearest to `wanted` that the model has. */
static uint32_t level_of(const vista_model_record *model, uint32_t wanted)
{
    return wanted == COARSEST && model->meshes[COARSEST].size
               ? wanted
               : VISTA_MIN(wanted, model->level_count - 1);
}

static double largest_scale(const instance *i)
{
    const vista_vec3 scale = i->posed.pose.scale;
    return fmax(scale.x, fmax(scale.y, scale.z));
}

/* Thinning a crown moves leaves by metres and hardly changes its look, so its errors come from its
 * size. At 2 pixels in 1,080, they give the switches that a scene has by default. */
static double error_of(const leaf *l, const vista_model_record *model, uint32_t level)
{
    static const double in_radii[] = {0, 1.0 / 72, 1.0 / 36, 1.0 / 14, 1.0 / 12};
    const double by_size = model->radius * in_radii[VISTA_MIN(level, VISTA_COUNT_OF(in_radii) - 1)];
    if (l->is_vegetation)
        return level == VISTA_IMPOSTOR ? by_size : fmin(by_size, model->errors[level]);
    return level == VISTA_IMPOSTOR ? fmaxf(model->errors[model->level_count - 1], model->radius / 2)
                                   : model->errors[level];
}

static double error_at(const leaf *l, span s, uint32_t wanted)
{
    double most = 0;
    for (const instance *i = s.items; i < s.items + s.count; i++) {
        const vista_model_record *model = &l->models[i->model];
        most = fmax(most, error_of(l, model, level_of(model, wanted)) * largest_scale(i));
    }
    return most;
}

static uint64_t triangles_at(const leaf *l, span s, uint32_t wanted)
{
    uint64_t count = 0;
    for (const instance *i = s.items; i < s.items + s.count; i++)
        count += l->models[i->model].meshes[level_of(&l->models[i->model], wanted)].count;
    return count;
}

static int compare_keys(const void *first, const void *second)
{
    const instance *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static vista_vec3 position_of(const instance *i)
{
    return i->is_mirrored ? vista_affine_point(&mirror, i->posed.position) : i->posed.position;
}

/* Sorts them along the longer side of their box, and returns the first half. */
static span halve(span s)
{
    vista_box box = vista_box_empty();
    for (const instance *i = s.items; i < s.items + s.count; i++)
        vista_box_include(&box, position_of(i), 0);
    const bool is_wide = box.max[0] - box.min[0] > box.max[2] - box.min[2];
    for (instance *i = s.items; i < s.items + s.count; i++)
        i->key = is_wide ? position_of(i).x : position_of(i).z;
    qsort(s.items, s.count, sizeof *s.items, compare_keys);
    return (span){s.items, s.count / 2};
}

static void include_instance(vista_tile_node *node, const instance *i, const vista_box *own,
                             const vista_model_record *model)
{
    vista_affine placed =
        vista_affine_compose(i->posed.position, i->posed.pose.rotation, i->posed.pose.scale);
    if (i->is_mirrored)
        placed = vista_affine_join(&mirror, &placed);
    vista_box_include_moved(&node->box, own, &placed);
    node->size = fmax(node->size, 2 * model->radius * largest_scale(i));
}

/* Adds instances of one model and winding. Viewers take the winding from the node. */
static vista_status add_run(leaf *l, vista_tile_content *c, span run, uint32_t wanted,
                            vista_instance_packing how, vista_error *error)
{
    const vista_model_record *model = &l->models[run.items->model];
    const vista_shared_mesh *shared;
    VISTA_TRY(vista_tileset_share_mesh(l->set, l->worker, run.items->model, level_of(model, wanted),
                                       &shared, error));
    if (!shared->streams.groups.count)
        return VISTA_OK;
    VISTA_TRY(vista_content_add_mesh(c, l->set->reader.manifest.strings + model->name,
                                     &shared->mesh, &shared->streams, shared->name, error));
    vista_glb_set_text(
        &c->glb, vista_glb_object(&c->glb, vista_glb_last_object(&c->glb, GLTF_MESHES), "extras"),
        VISTA_CATEGORY_EXTRA, l->set->reader.manifest.strings + model->category);
    for (size_t i = 0; i < run.count; i++) {
        l->poses[i] = run.items[i].posed;
        include_instance(c->node, &run.items[i], &shared->box, model);
    }
    const vista_affine within = run.items->is_mirrored ? mirror : vista_affine_scaling(1);
    cJSON *node = vista_content_add_node(c, &within);
    vista_streams streams = {0};
    vista_streams_add_instances(&streams, l->poses, run.count, how);
    const uint32_t first = vista_glb_add_streams(&c->glb, &streams, NULL);
    VISTA_EACH (const vista_stream_group, group, streams.groups)
        vista_glb_use_group(&c->glb, node, &streams, group, first);
    if (how.first_id != VISTA_NONE)
        vista_glb_use_table(&c->glb, node, "EXT_instance_features", (uint32_t)run.count);
    vista_streams_free(&streams);
    return VISTA_OK;
}

static vista_status add_runs(leaf *l, vista_tile_content *c, span s, uint32_t wanted,
                             bool is_finest, vista_error *error)
{
    /* An id is half of what a tree takes, so far ones go without. */
    const bool is_rough = l->is_vegetation && !is_finest;
    for (instance *i = s.items; i < s.items + s.count; i++)
        i->key = 2.0 * i->model + i->is_mirrored;
    qsort(s.items, s.count, sizeof *s.items, compare_keys);
    for (size_t at = 0, end = 0; at < s.count; at = end) {
        for (; end < s.count && s.items[end].key == s.items[at].key; end++)
            l->features[end] = s.items[end].feature;
        const vista_instance_packing how = is_rough
                                               ? (vista_instance_packing){-4, 8, VISTA_NONE}
                                               : (vista_instance_packing){-10, 16, (uint32_t)at};
        VISTA_TRY(add_run(l, c, (span){s.items + at, end - at}, wanted, how, error));
    }
    if (!is_rough)
        vista_glb_add_table(&c->glb, l->features, s.count, &l->set->properties);
    c->node->box = vista_box_grown(c->node->box, is_rough ? 0.05 + c->node->size / 50 : 0.01);
    return VISTA_OK;
}

static vista_status add_below(leaf *l, vista_tile_node *parent, span s, uint32_t above,
                              unsigned halvings, vista_error *error);

static vista_status fill_tile(leaf *l, vista_tile_node *node, span s, uint32_t level,
                              vista_error *error)
{
    const bool is_finest = triangles_at(l, s, level) == triangles_at(l, s, 0);
    vista_tile_content content = {l->set, l->worker, node};
    level = is_finest ? 0 : level;
    *node = (vista_tile_node){l->frame, vista_box_empty(), error_at(l, s, level)};
    snprintf(node->content, sizeof node->content, "%zu-%u.glb", l->index, l->file_count++);
    vista_glb_begin(&content.glb, NULL);
    VISTA_TRY(
        vista_content_finish(&content, add_runs(l, &content, s, level, is_finest, error), error));
    return is_finest ? VISTA_OK : add_below(l, node, s, level, 0, error);
}

/* The finest level that fits in a tile. */
static uint32_t affordable_level(const leaf *l, span s)
{
    uint32_t level = 0;
    while (s.count > 1 && level < COARSEST && triangles_at(l, s, level) > MOST_TRIANGLES)
        level++;
    return level;
}

/* Gives `parent` children that are worth their requests: the finest, or three times as fine. All
 * children replace it at once, so where those would be many, a few of its own level come between.
 */
static vista_status add_below(leaf *l, vista_tile_node *parent, span s, uint32_t above,
                              unsigned halvings, vista_error *error)
{
    const uint32_t level = affordable_level(l, s);
    const bool is_worth_it = !level || triangles_at(l, s, level) >= 3 * triangles_at(l, s, above);
    if (!is_worth_it && halvings < MOST_HALVINGS) {
        const span first = halve(s), second = {s.items + first.count, s.count - first.count};
        VISTA_TRY(add_below(l, parent, first, above, halvings + 1, error));
        return add_below(l, parent, second, above, halvings + 1, error);
    }
    vista_tile_node child;
    vista_status status = fill_tile(l, &child, s, is_worth_it ? level : above, error);
    if (status == VISTA_OK)
        status = vista_tile_adopt(parent, &child, error);
    vista_tile_node_free(&child);
    return status;
}

/* False for one that is flattened to nothing. */
static bool move_to_earth(const leaf *l, const vista_affine *to_leaf, const vista_placed *placed,
                          instance *out)
{
    vista_affine own = vista_placed_transform(placed);
    const vista_affine near = vista_earth_near(&l->worker->earth, own.origin);
    own.origin = (vista_vec3){0, 0, 0};
    own = vista_affine_join(&near, &own);
    own = vista_affine_join(to_leaf, &own);
    if ((out->is_mirrored = vista_affine_determinant(&own) < 0))
        own = vista_affine_join(&mirror, &own);
    out->posed.position = own.origin;
    out->feature = (vista_export_feature){placed->id, placed->set};
    out->model = placed->model;
    return vista_affine_split(&own, &out->posed.pose);
}

static vista_status add_leaf(leaf *l, const vista_placed_list *list, vista_arena *arena,
                             vista_error *error)
{
    const vista_affine to_leaf = vista_affine_invert(&l->frame);
    span all = {0};
    if (!VISTA_TAKE(arena, all.items, list->count) || !VISTA_TAKE(arena, l->poses, list->count) ||
        !VISTA_TAKE(arena, l->features, list->count))
        return VISTA_FAIL_MEMORY(error);
    VISTA_EACH (const vista_placed, placed, *list) {
        all.items[all.count].order = (uint32_t)all.count;
        all.count += move_to_earth(l, &to_leaf, placed, &all.items[all.count]);
    }
    l->set->instances += all.count;
    return all.count ? fill_tile(l, &l->set->nodes[l->index], all, COARSEST, error) : VISTA_OK;
}

vista_status vista_tileset_add_instances(vista_tileset *set, vista_export_worker *worker,
                                         size_t index, vista_error *error)
{
    const vista_listed_tile *tile = &set->reader.tiles.items[index];
    leaf l = {set,
              worker,
              set->reader.manifest.models,
              index,
              tile->layer->role == VISTA_ROLE_TREES,
              .frame = set->nodes[index].frame};
    vista_placed_list list = {0};
    vista_arena arena = {0};
    vista_status status = vista_export_read_instances(worker, &tile->content, &list, error);
    if (status == VISTA_OK)
        status = add_leaf(&l, &list, &arena, error);
    vista_arena_free(&arena);
    VISTA_FREE_ARRAY(NULL, list);
    return status;
}
