/* The layer "buildings": whole buildings in the leaves, and above them the larger ones, boxed. */
#include "bake/buildings/layer.h"

#include <stdlib.h>

#include "bake/base/parallel.h"
#include "bake/buildings/facade.h"

enum { FINEST_LEVEL = -16, FIRST_ERRORS_IN_TILE = 1024 };

typedef struct district {
    vista_town_tile tile;
    vista_building *buildings;
    size_t count;
    uint32_t children[VISTA_MAX_GRID_ROOTS], child_count;
} district;

typedef struct layer {
    const vista_stage *stage;
    vista_town town;
    VISTA_ARRAY(district) districts; /* children first, numbered as in the tree */
    vista_tile_notes notes;
    vista_tile_tree tree;
} layer;

static bool is_too_full(const layer *l, const district *d)
{
    size_t count = 0;
    for (size_t i = 0; i < d->count; i++)
        count += vista_building_cost(&d->buildings[i], d->tile.draft.error);
    return d->count > 1 &&
           count > (l->town.widest_bay > 0 ? VISTA_TEXTURED_TILE_CORNERS : VISTA_TILE_CORNERS);
}

/* Moves to the front those in a tile, and returns how many. */
static size_t gather(const vista_layout *layout, vista_building *buildings, size_t count,
                     vista_tile_key key)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        const vista_tile_key own = layout->site.grid->tile_at(layout->bucket_size, key.level,
                                                              vista_building_middle(&buildings[i]));
        if (own.x == key.x && own.z == key.z) {
            const vista_building b = buildings[i];
            buildings[i] = buildings[found];
            buildings[found++] = b;
        }
    }
    return found;
}

static vista_status add_district(layer *l, district d, vista_error *error);

/* Shares the buildings of `parent` among some tiles, which become its children. */
static vista_status add_children(layer *l, district *parent, const vista_tile_key *keys,
                                 unsigned count, vista_error *error)
{
    size_t done = 0;
    for (const vista_tile_key *key = keys; key < keys + count; key++) {
        district d = {.tile.draft = {key->level, key->x, key->z},
                      .buildings = parent->buildings + done};
        d.count = gather(l->stage->layout, d.buildings, parent->count - done, *key);
        done += d.count;
        if (d.count == 0)
            continue;
        VISTA_TRY(add_district(l, d, error));
        parent->children[parent->child_count++] = (uint32_t)l->districts.count - 1;
    }
    return VISTA_OK;
}

static vista_status add_district(layer *l, district d, vista_error *error)
{
    const vista_layout *layout = l->stage->layout;
    const vista_bake_grid *grid = layout->site.grid;
    const vista_tile_key key = {d.tile.draft.level, d.tile.draft.x, d.tile.draft.z};
    vista_vec3_store(d.tile.draft.origin, grid->origin(layout->bucket_size, key));
    if (key.level > grid->leaf_level || is_too_full(l, &d)) {
        const vista_point corner = grid->square(layout->bucket_size, key).min;
        vista_tile_key keys[4];
        if (key.level == FINEST_LEVEL || labs(key.x) >> 29 || labs(key.z) >> 29)
            return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "too many buildings stand at %.2f, %.2f",
                              corner.x, corner.z);
        VISTA_TRY(
            add_children(l, &d, keys, vista_tiling_of(grid->kind)->children(key, keys), error));
        if (d.child_count == 1) /* the child takes its place */
            return VISTA_OK;
        d.tile.draft.error = (float)(vista_tile_side(layout, key.level) / FIRST_ERRORS_IN_TILE);
        while (is_too_full(l, &d))
            d.tile.draft.error *= 1.25F;
    }
    return VISTA_PUSH(NULL, l->districts, d) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status pack_district(void *user, size_t index, unsigned worker, vista_error *error)
{
    (void)worker;
    layer *l = user;
    district *d = &l->districts.items[index];
    return (vista_has_map_axes(l->town.grid) ? vista_town_pack : vista_town_pack_turned)(
        &l->town, d->buildings, d->count, &l->notes, &d->tile, error);
}

static vista_status store_district(void *user, size_t index, vista_error *error)
{
    layer *l = user;
    district *d = &l->districts.items[index];
    const vista_made_tiles mesh = d->tile.mesh;
    if (mesh.count && mesh.items->content.frame)
        VISTA_TRY(vista_report_progress(l->stage->reporter, "buildings",
                                        (index + 1.0) / (double)l->districts.count, error));
    if (mesh.count)
        VISTA_TRY(vista_tile_notes_put(&l->notes, d->tile.recipe, mesh, error));
    return vista_tree_add(&l->tree, &d->tile.draft, mesh.count ? &mesh.items->content.ref : NULL,
                          mesh.count, d->children, d->child_count, NULL, error);
}

/* Records the building's id and roof, so that later stages reuse neither its id nor its ground. */
static bool reserve_id_and_ground(layer *l, const vista_building *b)
{
    const vista_corner *corners = &l->town.corners.items[b->first_corner];
    vista_point middle = vista_building_middle(b);
    vista_placed marker = {.place = {vista_to_lattice(middle.x), 0, vista_to_lattice(middle.z)},
                           .id = b->id,
                           .set = b->set};
    for (uint32_t i = 0; i < b->index_count; i += 3) {
        const uint16_t *t = &l->town.roofs.items[b->first_index + i];
        vista_obstacle roof = {0};
        for (int k = 0; k < 3; k++)
            roof.corners[k] = vista_building_place(&l->town, b, corners[t[k]].at);
        if (!VISTA_PUSH(NULL, l->stage->obstacles->list, roof))
            return false;
    }
    return VISTA_PUSH(NULL, *l->stage->merged, marker);
}

static vista_status build(layer *l, vista_buildings_specs specs, vista_error *error)
{
    static const char *const name = "buildings";
    VISTA_EACH (const vista_buildings_spec, spec, specs)
        VISTA_TRY(vista_town_read(&l->town, l->stage, spec, error));
    if (!l->town.buildings.items || l->town.buildings.count == 0)
        return VISTA_OK;
    double farthest = 0;
    VISTA_EACH (const vista_building, b, l->town.buildings) {
        vista_point middle = vista_building_middle(b);
        farthest = fmax(farthest, fmax(fabs(middle.x), fabs(middle.z)));
        if (!reserve_id_and_ground(l, b))
            return VISTA_FAIL_MEMORY(error);
    }
    district all = {.buildings = l->town.buildings.items, .count = l->town.buildings.count};
    VISTA_TRY(vista_town_add_material(&l->town, l->stage->writer, error));
    vista_tile_key roots[VISTA_MAX_GRID_ROOTS];
    const unsigned root_count =
        l->town.grid->roots(vista_level_reaching(l->stage->layout, farthest), roots);
    VISTA_TRY(add_children(l, &all, roots, root_count, error));
    vista_jobs jobs = {l->districts.count, l->stage->options->threads, l, pack_district,
                       store_district};
    vista_tile_notes_open(&l->notes, l->stage->previous, l->stage->writer, name, &name, 1);
    VISTA_TRY(vista_tile_notes_close(&l->notes, vista_jobs_run(&jobs, error), error));
    return vista_writer_add_layer(l->stage->writer, name, VISTA_ROLE_MESHES, 0, &l->tree, error);
}

vista_status vista_bake_buildings(const vista_stage *stage, vista_error *error)
{
    layer l = {stage, {stage->layout->site.grid}, .tree.grid = stage->layout->site.grid->kind};
    vista_status status = build(&l, stage->description->buildings, error);
    VISTA_EACH (district, d, l.districts)
        vista_made_tiles_free(&d->tile.mesh);
    VISTA_FREE_ARRAY(NULL, l.districts);
    VISTA_FREE_ARRAY(NULL, l.town.buildings);
    VISTA_FREE_ARRAY(NULL, l.town.corners);
    VISTA_FREE_ARRAY(NULL, l.town.roofs);
    vista_tree_free(&l.tree);
    return status;
}
