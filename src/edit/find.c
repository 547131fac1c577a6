#include "src/edit/find.h"

#include "src/content/instance_tile.h"

typedef struct finder {
    const vista_cache *cache;
    uint64_t id;
    vista_area area;
    bool as_baked, in_meshes;
    vista_found_thing found;
} finder;

static void find_instance(finder *f, const vista_entry *entry)
{
    const vista_instance_tile *tile = entry->content;
    for (uint32_t i = 0; i < tile->cluster_count && !f->found.entry; i++)
        for (uint32_t lane = 0; lane < tile->clusters[i].count; lane++)
            if (vista_instance_id(tile, i, lane) == f->id &&
                (f->as_baked || !(tile->edited[i].removed >> lane & 1)))
                f->found = (vista_found_thing){entry, i, lane, true};
}

static void find_feature(finder *f, const vista_entry *entry)
{
    const vista_mesh_blob *blob = &((const vista_mesh_content *)entry->content)->blob;
    for (uint32_t i = 0; i < blob->feature_count; i++)
        if (blob->features[i].id == f->id && (f->as_baked || !blob->features[i].reserved))
            f->found = (vista_found_thing){entry, .is_certain = true};
}

static void look_in(finder *f, vista_tile tile)
{
    const bool has_mesh = vista_tile_holds(tile, VISTA_BLOB_MESH);
    if (has_mesh ? !f->in_meshes : !vista_tile_holds(tile, VISTA_BLOB_INSTANCES) || f->in_meshes)
        return;
    const vista_entry *entry = vista_tile_peek(f->cache, tile, 0);
    if (!vista_entry_has_arrived(entry))
        f->found.is_certain &= vista_tile_has_children(tile);
    else if (has_mesh)
        find_feature(f, entry);
    else if (vista_instance_tile_may_hold(entry->content, f->id))
        find_instance(f, entry);
}

static void find_in(finder *f, vista_tiles tiles)
{
    for (uint32_t i = 0; i < tiles.count && !f->found.entry; i++) {
        const vista_tile tile = vista_sibling(tiles, i);
        const vista_box box = vista_tile_box(tile.record);
        const vista_area area = vista_area_of(&box);
        vista_tiles children;
        if (!vista_areas_meet(&area, &f->area))
            continue;
        f->found.is_certain &= vista_tile_children(f->cache, &tile, &children);
        find_in(f, children);
        if (!f->found.entry)
            look_in(f, tile);
    }
}

vista_found_thing vista_find_thing(const vista_step *step, uint64_t id, vista_area area,
                                   bool as_baked)
{
    const vista_stack *stack = step->worlds->shown;
    finder f = {step->cache, id, area, as_baked, .found.is_certain = true};
    /* Instances come first: they are quicker to search, and a proxy only stands for one. */
    for (int pass = 0; pass < 2; pass++, f.in_meshes = true)
        for (uint32_t i = 0; i < stack->world.layer_count; i++) {
            vista_layer *layer = &stack->layers[i];
            const vista_entry *roots = vista_roots_peek(step->cache, layer);
            if (layer->role == VISTA_ROLE_TERRAIN || !vista_role_is_drawn(layer->role) ||
                (as_baked && vista_layer_is_added(layer)))
                continue;
            f.found.is_certain &= vista_entry_is_ready(roots);
            find_in(&f, vista_top_tiles(layer, roots));
        }
    return f.found;
}

double vista_edit_reach(const vista_edits *edits, const vista_edit_record *edit)
{
    if (edit->kind != VISTA_EDIT_ADD)
        return vista_edit_area(edit).max[0] - edit->place[0];
    const vista_meaning model =
        vista_meaning_of(edits->step, vista_journal_text(&edits->journal, edit->model));
    const double scale =
        VISTA_MAX(VISTA_MAX(fabsf(edit->size[0]), fabsf(edit->size[1])), fabsf(edit->size[2]));
    return scale * (vista_length(vista_vec3_widen(model.center)) + model.radius);
}

vista_box vista_edit_box(const vista_edits *edits, const vista_edit_record *edit)
{
    vista_box box = vista_box_empty();
    vista_box_include(&box, vista_vec3_load(edit->place), vista_edit_reach(edits, edit));
    return box;
}
