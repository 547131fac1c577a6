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

/* `tile` may be NULL. */
static bool list_removals(vista_order *order, const vista_allocator *allocator,
                          const vista_instance_tile *tile)
{
    vista_index_clear(&order->ids);
    VISTA_EACH (const vista_edit_record, edit, order->excerpt.edits)
        if (edit->kind == VISTA_EDIT_REMOVE &&
            (!tile || vista_instance_tile_may_hold(tile, edit->id)) &&
            !vista_index_put(allocator, &order->ids, edit->id, 0))
            return false;
    return true;
}

static void remove_instances(const vista_index *ids, vista_instance_tile *tile)
{
    for (uint32_t i = 0; ids->count && i < tile->cluster_count; i++)
        for (unsigned lane = 0; lane < tile->clusters[i].count; lane++)
            if (vista_index_find(ids, vista_instance_id(tile, i, lane)) != VISTA_NONE)
                tile->edited[i].removed |= vista_bit(lane);
}

/* An instance's foot may lie a little outside its sphere. */
static bool reaches(const vista_edit_record *stroke, const vista_instance_tile *tile,
                    uint32_t index)
{
    const vista_vec3 center =
        vista_add(tile->origin, vista_sphere_center(&tile->cluster_spheres, index));
    const double reach = (double)stroke->size[VISTA_EDIT_RADIUS] +
                         tile->cluster_spheres.radius[index] + tile->clusters[index].max_radius;
    return vista_topic_of(stroke) == VISTA_STROKES && fabs(center.x - stroke->place[0]) <= reach &&
           fabs(center.z - stroke->place[2]) <= reach;
}

static void follow_ground(const vista_edit_list *edits, vista_instance_tile *tile, uint32_t index)
{
    const unsigned count = tile->clusters[index].count;
    vista_cluster_edits *edited = &tile->edited[index];
    vista_footing footings[VISTA_LANES];
    vista_vec3 places[VISTA_LANES];
    int64_t lifts[VISTA_LANES];
    bool is_reached = false;
    VISTA_EACH (const vista_edit_record, stroke, *edits) {
        if (!reaches(stroke, tile, index))
            continue;
        for (unsigned lane = 0; lane < count; lane++) {
            if (!is_reached) {
                places[lane] = vista_instance_position(tile, index, lane);
                footings[lane] = (vista_footing){0, edited->in_hole >> lane & 1};
            }
            vista_footing_add(&footings[lane], stroke, places[lane].x, places[lane].z);
        }
        is_reached = true;
    }
    if (!is_reached)
        return;
    edited->in_hole = 0;
    for (unsigned lane = 0; lane < count; lane++) {
        lifts[lane] = footings[lane].lift;
        edited->in_hole |= (vista_mask)footings[lane].is_in_hole << lane;
        edited->lifted |= (vista_mask)(lifts[lane] != 0) << lane;
    }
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
    vista_instance_tile *tile = vista_entry_is(entry, VISTA_NODE_INSTANCES) ? content : NULL;
    if (!list_removals(order, allocator, tile))
        return false;
    if (!tile) {
        remove_features(&order->ids, &((const vista_mesh_content *)content)->blob);
        return true;
    }
    remove_instances(&order->ids, tile);
    vista_mask lifted = 0;
    for (uint32_t i = 0; i < tile->cluster_count; i++) {
        tile->edited[i].lifted = 0;
        follow_ground(&order->excerpt.edits, tile, i);
        lifted |= tile->edited[i].lifted;
    }
    return !lifted || vista_tile_index_instances(allocator, tile, NULL) == VISTA_OK;
}
