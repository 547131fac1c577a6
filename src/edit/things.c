#include "src/edit/things.h"

#include "src/content/hierarchies.h"

void vista_footing_add(vista_footing *footing, const vista_edit_record *stroke, double x, double z)
{
    const double nearness = vista_stroke_nearness(stroke, x, z);
    if (nearness <= 0)
        return;
    if (stroke->kind == VISTA_EDIT_RAISE)
        footing->lift += (int64_t)floor(vista_stroke_lift(stroke, nearness) * VISTA_LATTICE + 0.5);
    else
        footing->is_in_hole = stroke->kind == VISTA_EDIT_HOLE;
}

static bool remove_from_cluster(vista_instance_tile *tile, uint32_t index,
                                const vista_edit_record *removal)
{
    const float x = (float)(removal->place[0] - tile->origin.x),
                reach = removal->size[VISTA_EDIT_RADIUS] + 1;
    const uint32_t first = tile->clusters[index].first;
    for (unsigned lane = 0; lane < tile->clusters[index].count; lane++)
        if (fabsf(tile->spheres.x[first + lane] - x) <= reach &&
            vista_instance_id(tile, index, lane) == removal->id) {
            tile->edited[index].removed |= vista_bit(lane);
            return true;
        }
    return false;
}

/* That is where it is, unless a patch has moved it. */
static bool remove_at_its_place(vista_instance_tile *tile, const vista_edit_record *removal)
{
    const float x = (float)(removal->place[0] - tile->origin.x),
                z = (float)(removal->place[2] - tile->origin.z);
    for (uint32_t i = 0; i < tile->cluster_count; i++) {
        const float reach = tile->spreads[i] + removal->size[VISTA_EDIT_RADIUS] + 1;
        if (fabsf(tile->cluster_spheres.x[i] - x) <= reach &&
            fabsf(tile->cluster_spheres.z[i] - z) <= reach && remove_from_cluster(tile, i, removal))
            return true;
    }
    return false;
}

/* Those that are left to search for. `tile` may be NULL. */
static bool list_removals(vista_order *order, const vista_allocator *allocator,
                          vista_instance_tile *tile)
{
    vista_index_clear(&order->ids);
    VISTA_EACH (const vista_edit_record, edit, order->excerpt.edits) {
        if (edit->kind != VISTA_EDIT_REMOVE ||
            (tile &&
             (!vista_instance_tile_may_hold(tile, edit->id) || remove_at_its_place(tile, edit))))
            continue;
        if (!vista_index_put(allocator, &order->ids, edit->id, 0))
            return false;
    }
    return true;
}

static void remove_instances(const vista_index *ids, vista_instance_tile *tile)
{
    for (uint32_t i = 0; ids->count && i < tile->cluster_count; i++)
        for (unsigned lane = 0; lane < tile->clusters[i].count; lane++)
            if (vista_index_find(ids, vista_instance_id(tile, i, lane)) != VISTA_NONE)
                tile->edited[i].removed |= vista_bit(lane);
}

/* Leaves only the strokes in the list. */
static void keep_strokes(vista_edit_list *edits)
{
    size_t kept = 0;
    VISTA_EACH (const vista_edit_record, edit, *edits)
        if (vista_topic_of(edit) == VISTA_STROKES)
            edits->items[kept++] = *edit;
    edits->count = kept;
}

static void stroke_cluster(const vista_edit_record *stroke, vista_instance_tile *tile,
                           uint32_t index, int64_t lifts[VISTA_LANES])
{
    const vista_cluster *cluster = &tile->clusters[index];
    const float x = (float)(stroke->place[0] - tile->origin.x),
                z = (float)(stroke->place[2] - tile->origin.z),
                reach = stroke->size[VISTA_EDIT_RADIUS] + 2 * cluster->max_radius + 1;
    vista_cluster_edits *edited = &tile->edited[index];
    for (unsigned lane = 0; lane < cluster->count; lane++) {
        if (fabsf(tile->spheres.x[cluster->first + lane] - x) > reach ||
            fabsf(tile->spheres.z[cluster->first + lane] - z) > reach)
            continue;
        const vista_vec3 foot = vista_instance_position(tile, index, lane);
        vista_footing footing = {lifts[lane], edited->in_hole >> lane & 1};
        vista_footing_add(&footing, stroke, foot.x, foot.z);
        lifts[lane] = footing.lift;
        edited->in_hole = (edited->in_hole & ~vista_bit(lane)) | (vista_mask)footing.is_in_hole
                                                                     << lane;
        edited->lifted |= (vista_mask)(footing.lift != 0) << lane;
    }
}

static void follow_ground(const vista_edit_list *strokes, vista_instance_tile *tile, uint32_t index)
{
    const vista_area area = vista_cluster_area(tile, index);
    int64_t lifts[VISTA_LANES] = {0};
    VISTA_EACH (const vista_edit_record, stroke, *strokes) {
        const vista_area disc =
            vista_area_about(stroke->place[0], stroke->place[2], stroke->size[VISTA_EDIT_RADIUS]);
        if (vista_areas_meet(&disc, &area))
            stroke_cluster(stroke, tile, index, lifts);
    }
    if (tile->edited[index].lifted)
        vista_cluster_lift(tile, index, lifts);
}

/* The table lies in the entry's own blob. */
static void remove_features(const vista_index *ids, const vista_mesh_blob *blob)
{
    vista_feature *features = (vista_feature *)blob->features;
    for (uint32_t i = 0; ids->count && i < blob->feature_count; i++)
        features[i].reserved |= vista_index_find(ids, features[i].id) != VISTA_NONE;
}

bool vista_things_edit(vista_order *order, const vista_allocator *allocator,
                       const vista_entry *entry, void *content)
{
    const bool is_mesh = !vista_entry_is(entry, VISTA_NODE_INSTANCES);
    vista_instance_tile *tile = content;
    if (!list_removals(order, allocator, is_mesh ? NULL : tile))
        return false;
    if (is_mesh) {
        remove_features(&order->ids, &((const vista_mesh_content *)content)->blob);
        return true;
    }
    remove_instances(&order->ids, tile);
    keep_strokes(&order->excerpt.edits);
    vista_mask lifted = 0;
    for (uint32_t i = 0; i < tile->cluster_count; i++) {
        tile->edited[i].lifted = 0;
        const vista_run *run = &tile->runs[tile->clusters[i].run];
        if (order->excerpt.edits.count && (vista_is_tile_of(entry, VISTA_ROLE_TREES) ||
                                           (!run->ids && run->model < order->may_lie_loose.count &&
                                            order->may_lie_loose.items[run->model])))
            follow_ground(&order->excerpt.edits, tile, i);
        lifted |= tile->edited[i].lifted;
    }
    return !lifted || vista_tile_index_instances(allocator, tile, NULL) == VISTA_OK;
}
