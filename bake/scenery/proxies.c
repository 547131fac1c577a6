/* Proxies: for each tile of the objects' tree, its structures as one mesh. Each keeps triangles of
 * its own, listed as a feature, so that hiding an instance hides it here too. */
#include <stdlib.h>
#include <xxhash.h>

#include "bake/grid/tangent.h"
#include "bake/reuse/tile_notes.h"
#include "bake/scenery/proxy_shapes.h"
#include "bake/scenery/scenery.h"

enum { ROOM = VISTA_MAX_TILE_BLOB_BYTES - 1024, WIDEST_TILE = 40000 };

typedef struct member {
    vista_placed placed;
    const vista_proxy_shapes *shapes;
    double scale, size; /* its largest scale, and metres across */
} member;

typedef struct structure {
    uint64_t look; /* a hash of what its shapes are made from; 0 until it is needed */
    vista_proxy_shapes shapes;
} structure;

typedef struct builder {
    const vista_layout *layout;
    const vista_model_table *models;
    vista_writer *writer;
    const vista_reporter *reporter;
    size_t leaf_count;
    vista_tile_tree *tree;
    size_t visited;
    vista_palette palette;
    vista_tile_notes notes;
    bool has_warned;
    structure *structures;       /* by model */
    VISTA_ARRAY(member) members; /* those below a tile lie together */
    uint64_t sum;                /* of the hashes of all members so far */
    VISTA_ARRAY(vista_feature) features;
    vista_geometry geometry;
} builder;

static bool is_structure(const vista_model_table *models, uint32_t model)
{
    return !strcmp(models->list.items[model].facts->category, "structures");
}

bool vista_has_structures(const vista_model_table *models)
{
    for (uint32_t model = 0; model < models->list.count; model++)
        if (is_structure(models, model))
            return true;
    return false;
}

static uint64_t hash_look(const builder *p, uint32_t model)
{
    const vista_manifest_draft *manifest = vista_writer_manifest(p->writer);
    const vista_model_record *record = &manifest->models.items[model];
    const vista_palette *palette = p->models->list.items[model].baked->palette;
    uint64_t hash = XXH64(record, offsetof(vista_model_record, name), 1);
    for (size_t i = 0; i < palette->entries.count; i++) {
        if (!palette->entries.items[i].used)
            continue;
        const vista_material_record *m = &manifest->materials.items[palette->world_indices[i]];
        hash = XXH64(m->base_color, sizeof *m - offsetof(vista_material_record, base_color), hash);
        for (const vista_map *map = m->maps; map < m->maps + VISTA_MAP_COUNT; map++)
            if (map->texture != VISTA_NONE)
                hash = vista_hash_mix(hash, manifest->textures.items[map->texture].sizes[0].hash);
    }
    return hash;
}

static bool add_member(builder *p, vista_placed placed)
{
    structure *s = &p->structures[placed.model];
    const float *scales = placed.scale;
    const double scale = fmaxf(fabsf(scales[0]), fmaxf(fabsf(scales[1]), fabsf(scales[2])));
    const double size = 2 * p->models->list.items[placed.model].facts->radius * scale;
    s->look = s->look ? s->look : hash_look(p, placed.model);
    p->sum += XXH64(&placed, offsetof(vista_placed, model), s->look + placed.set);
    return VISTA_PUSH(NULL, p->members, (member){placed, &s->shapes, scale, size});
}

static bool add_members(builder *p, const vista_instance_blob *b)
{
    const uint64_t *ids = b->ids;
    size_t first = 0;
    for (const vista_run_record *run = b->runs; run < b->runs + b->run_count; run++) {
        const bool lists_ids = run->flags & VISTA_RUN_LISTS_IDS;
        const size_t end = is_structure(p->models, run->model) ? first + run->count : first;
        for (size_t i = first; i < end; i++) {
            vista_placed placed = {.model = run->model, .set = run->set};
            for (int axis = 0; axis < 3; axis++)
                placed.place[axis] = b->origin[axis] + b->places[3 * i + axis];
            placed.id = lists_ids
                            ? ids[i - first]
                            : vista_derived_id(run->id_seed, placed.place[0], placed.place[2]);
            memcpy(placed.rotation, &b->rotations[4 * i], sizeof placed.rotation);
            memcpy(placed.scale, &b->scales[3 * i], sizeof placed.scale);
            if (!add_member(p, placed))
                return false;
        }
        first += run->count;
        ids = lists_ids ? ids + run->count : ids;
    }
    return true;
}

/* Adds a leaf's structures to the members. They are read back, as the leaf may have been copied. */
static vista_status gather(builder *p, uint32_t index, vista_error *error)
{
    const vista_tree_tile *leaf = &p->tree->tiles.items[index];
    bool may_have_any = false;
    for (uint32_t model = 0; !may_have_any && model < p->models->list.count; model++)
        may_have_any = (leaf->draft.model_mask >> model % 64 & 1) && is_structure(p->models, model);
    if (!may_have_any)
        return VISTA_OK;
    vista_bytes bytes;
    vista_instance_blob blob;
    VISTA_TRY(vista_writer_read(p->writer, &p->tree->blobs.items[leaf->first_blob], &bytes, error));
    vista_status status = vista_parse_instances(bytes, &blob, error);
    if (status == VISTA_OK && !add_members(p, &blob))
        status = VISTA_FAIL_MEMORY(error);
    vista_bytes_free(&bytes);
    return status;
}

static vista_status make_shapes(builder *p, uint32_t index, vista_error *error)
{
    vista_baked_model *model = p->models->list.items[index].baked;
    VISTA_TRY(vista_proxy_shapes_make(model, &p->structures[index].shapes, error));
    if (vista_palette_can_sample(model->palette, model->levels.geometry))
        return VISTA_OK;
    vista_warn(p->reporter, "the model %s is grey from afar, since " VISTA_CANNOT_SAMPLE,
               model->facts.name);
    p->has_warned = true;
    return VISTA_OK;
}

/* Moves to the front the members of which anything shows, and makes `count` theirs. */
static vista_status choose_visible(builder *p, member *members, size_t *count, vista_error *error)
{
    size_t visible = 0;
    for (size_t i = 0; i < *count; i++) {
        const member m = members[i];
        if (!m.shapes->is_made)
            VISTA_TRY(make_shapes(p, m.placed.model, error));
        if (m.shapes->count)
            members[i] = members[visible], members[visible++] = m;
    }
    *count = visible;
    return VISTA_OK;
}

static int compare_members(const void *first, const void *second)
{
    const member *a = first, *b = second;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return (a->placed.id > b->placed.id) - (a->placed.id < b->placed.id);
}

/* The coarsest that is within `allowed` metres, or else the finest. */
static const vista_proxy_shape *shape_of(const member *m, double allowed)
{
    const vista_proxy_shape *shape = m->shapes->shapes + m->shapes->count - 1;
    while (shape > m->shapes->shapes && shape->error * m->scale > allowed)
        shape--;
    return shape;
}

/* How many of the members fit in a tile. */
static size_t count_fitting(const member *members, size_t count, double allowed)
{
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        if ((bytes += shape_of(&members[i], allowed)->bytes) > ROOM)
            return i;
    return count;
}

static vista_status append_member(builder *p, const member *m, const vista_proxy_shape *shape,
                                  vista_tile_draft *tile, vista_error *error)
{
    const vista_placed *placed = &m->placed;
    double rotation[4];
    for (int k = 0; k < 4; k++)
        rotation[k] = (double)placed->rotation[k] / INT16_MAX;
    vista_vec3 origin = vista_vec3_load(tile->origin);
    vista_tangent frame = {origin};
    vista_grid_of(p->layout->site.grid->kind)->frame(origin, frame.rotation);
    const double *q = frame.rotation;
    vista_chain_rotations(rotation, (const double[]){-q[0], -q[1], -q[2], q[3]}, rotation);
    vista_affine transform =
        vista_affine_compose(vista_tangent_enter(&frame, vista_placed_position(placed)), rotation,
                             vista_vec3_widen(placed->scale));
    vista_feature feature = {placed->id, (uint32_t)p->geometry.indices.count,
                             (uint32_t)shape->geometry.indices.count, placed->set, 0};
    size_t first = p->geometry.vertices.count;
    VISTA_TRY(vista_geometry_append(&p->geometry, &shape->geometry, &transform, error));
    for (size_t v = first; v < p->geometry.vertices.count; v++)
        vista_box_include(
            &tile->box,
            vista_tangent_leave(&frame, vista_vec3_widen(p->geometry.vertices.items[v].position)),
            0);
    tile->error = fmaxf(tile->error, (float)(shape->error * m->scale));
    return VISTA_PUSH(NULL, p->features, feature) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

/* From where a proxy shows, a grid finer than this cannot be seen, and only costs bytes. */
static double choose_step(const vista_geometry *geometry, double smallest_member)
{
    const vista_box box = vista_geometry_bounds(geometry);
    double step = ldexp(1, ilogb(VISTA_CLAMP(smallest_member / 64, 0x1p-10, 1.0 / 8)));
    for (int axis = 0; axis < 3; axis++)
        while ((box.max[axis] - box.min[axis]) / step > UINT16_MAX - 4)
            step *= 2;
    return step;
}

/* Shapes get coarser until all fit, and only then are the smallest structures left out. */
static vista_status make_proxy(builder *p, member *members, size_t count, vista_made_tile *tile,
                               vista_error *error)
{
    qsort(members, count, sizeof *members, compare_members);
    double allowed = /* it doubles with each level above a bucket */
        ldexp(VISTA_FINEST_PROXY_ERROR,
              VISTA_MAX(tile->draft.level - p->layout->site.grid->leaf_level, 0));
    size_t kept = count_fitting(members, count, allowed);
    while (kept < count && allowed < members->size) {
        allowed *= 1.5;
        kept = count_fitting(members, count, allowed);
    }
    p->features.count = p->geometry.vertices.count = p->geometry.indices.count = 0;
    for (const member *m = members; m < members + kept; m++)
        VISTA_TRY(append_member(p, m, shape_of(m, allowed), &tile->draft, error));
    if (kept < count)
        tile->draft.error = fmaxf(tile->draft.error, (float)members[kept].size);
    const vista_quantizing how = {.step =
                                      choose_step(&p->geometry, members[kept - (kept > 0)].size),
                                  .features = p->features.items,
                                  .feature_count = p->features.count};
    tile->draft.error = fmaxf(tile->draft.error, (float)how.step);
    tile->draft.box = vista_box_grown(tile->draft.box, how.step);
    vista_round_box(&tile->draft.box);
    return vista_palette_pack_mesh(&p->palette, p->writer, &p->geometry, how, &tile->content,
                                   error);
}

/* Lists the tile's proxy in `made`, unless nothing of its members shows. */
static vista_status make_tile(builder *p, size_t first, vista_tile_draft draft, bool is_leafs_own,
                              vista_made_tiles *made, vista_error *error)
{
    size_t count = p->members.count - first;
    VISTA_TRY(choose_visible(p, p->members.items + first, &count, error));
    if (count == 0)
        return VISTA_OK;
    if (!VISTA_PUSH(NULL, *made, (vista_made_tile){draft}))
        return VISTA_FAIL_MEMORY(error);
    vista_made_tile *tile = made->items;
    tile->draft.box = vista_box_empty();
    VISTA_TRY(vista_report_progress(p->reporter, "proxies",
                                    (double)p->visited / (double)p->tree->tiles.count, error));
    VISTA_TRY(make_proxy(p, p->members.items + first, count, tile, error));
    vista_box_join(&tile->draft.box, &draft.box);
    /* A leaf's own proxy gives way to instances by range alone. Any other has an error, if only
     * that of its grid, or it would never be refined. */
    tile->draft.error = is_leafs_own ? 0 : tile->draft.error;
    return VISTA_OK;
}

/* `sum` is that of the hashes of the members from `first` on. */
static vista_status add_proxy(builder *p, vista_tree_tile *tile, size_t first, uint64_t sum,
                              vista_error *error)
{
    const vista_tile_draft *d = &tile->draft;
    const bool is_leafs_own = tile->first_child < p->leaf_count &&
                              p->tree->tiles.items[tile->first_child].draft.level == d->level;
    const double numbers[] = {d->level,
                              d->x,
                              d->z,
                              d->origin[0],
                              d->origin[1],
                              d->origin[2],
                              d->error,
                              is_leafs_own,
                              p->palette.world_indices[0],
                              p->layout->bucket_size,
                              p->layout->site.grid->kind};
    const uint64_t recipe =
        XXH64(&d->box, sizeof d->box, XXH64(numbers, sizeof numbers, vista_code_hash() + sum));
    vista_made_tiles made = {0};
    vista_status status = vista_tile_notes_find(&p->notes, recipe, &made)
                              ? VISTA_OK
                              : make_tile(p, first, *d, is_leafs_own, &made, error);
    if (status == VISTA_OK)
        status = vista_tile_notes_put(&p->notes, recipe, made, error);
    if (status == VISTA_OK && made.count) {
        tile->draft.box = made.items->draft.box;
        tile->draft.error = made.items->draft.error;
        tile->first_blob = (uint32_t)p->tree->blobs.count;
        tile->blob_count = 1;
        if (!VISTA_PUSH(NULL, p->tree->blobs, made.items->content.ref))
            status = VISTA_FAIL_MEMORY(error);
    }
    vista_made_tiles_free(&made);
    return status;
}

static vista_status visit(builder *p, uint32_t index, vista_error *error)
{
    p->visited++;
    if (index < p->leaf_count)
        return gather(p, index, error);
    vista_tree_tile *tiles = p->tree->tiles.items, *tile = &tiles[index];
    const size_t first = p->members.count;
    const uint64_t sum_before = p->sum;
    const bool is_too_wide = vista_tile_side(p->layout, tile->draft.level) > WIDEST_TILE;
    for (uint32_t child = tile->first_child; child != VISTA_NONE;
         child = tiles[child].next_sibling) {
        VISTA_TRY(visit(p, child, error));
        vista_box_join(&tile->draft.box, &tiles[child].draft.box);
        tile->draft.error = fmaxf(tile->draft.error, tiles[child].draft.error);
        p->members.count = is_too_wide ? first : p->members.count;
    }
    return p->members.count > first ? add_proxy(p, tile, first, p->sum - sum_before, error)
                                    : VISTA_OK;
}

static vista_status add_material(builder *p, vista_error *error)
{
    vista_source_material material = vista_default_material();
    material.name = "Proxy";
    material.record.metallic = 0;
    material.record.double_sided = true;
    VISTA_TRY(
        vista_palette_append(&p->palette, material, (vista_bytes[VISTA_MAP_COUNT]){0}, error));
    return vista_palette_store(&p->palette, p->writer, error);
}

static vista_status build(builder *p, vista_error *error)
{
    vista_tile_tree *tree = p->tree;
    for (uint32_t leaf = 0; leaf < p->leaf_count; leaf++) {
        VISTA_TRY(gather(p, leaf, error));
        const bool wanted = p->members.count > 0;
        p->members.count = 0;
        vista_tile_draft own = tree->tiles.items[leaf].draft;
        if (wanted)
            VISTA_TRY(vista_tree_add(tree, &own, NULL, 0, &leaf, 1, NULL, error));
    }
    bool any = tree->tiles.count > p->leaf_count;
    VISTA_TRY(vista_tree_join_roots(tree, error));
    if (any)
        VISTA_TRY(add_material(p, error));
    for (uint32_t i = 0; any && i < tree->tiles.count; i++)
        if (tree->tiles.items[i].parent == VISTA_NONE)
            VISTA_TRY(visit(p, i, error));
    return VISTA_OK;
}

vista_status vista_bake_proxies(const vista_stage *stage, vista_tile_tree *tree, vista_error *error)
{
    static const char *const layer = "objects";
    const size_t model_count = stage->models->list.count;
    builder p = {stage->layout,
                 stage->models,
                 stage->writer,
                 stage->reporter,
                 tree->tiles.count,
                 tree,
                 .structures = calloc(model_count + 1, sizeof *p.structures)};
    vista_tile_notes_open(&p.notes, stage->previous, stage->writer, "proxies", &layer, 1);
    vista_status status = p.structures ? build(&p, error) : VISTA_FAIL_MEMORY(error);
    if (p.has_warned) /* so that they are made again, and it is told every time */
        p.notes.fresh.count = 0;
    status = vista_tile_notes_close(&p.notes, status, error);
    for (size_t i = 0; p.structures && i < model_count; i++)
        vista_proxy_shapes_free(&p.structures[i].shapes);
    free(p.structures);
    VISTA_FREE_ARRAY(NULL, p.members);
    VISTA_FREE_ARRAY(NULL, p.features);
    vista_geometry_free(&p.geometry);
    vista_palette_free(&p.palette);
    return status;
}
