#include "src/query/search.h"

static void search_tiles(const vista_cache *cache, const vista_search *search, vista_tiles tiles)
{
    for (uint32_t i = 0; i < tiles.count; i++) {
        const vista_tile tile = vista_sibling(tiles, i);
        const vista_box box = vista_tile_box(tile.record);
        vista_tiles children;
        if (!search->reaches(search->user, &box))
            continue;
        if (vista_tile_holds(tile, VISTA_BLOB_INSTANCES)) {
            vista_entry *entry = vista_tile_peek(cache, tile, 0);
            search->visit(search->user, &box, vista_entry_has_arrived(entry) ? entry : NULL);
        } else if (vista_tile_children(cache, &tile, &children)) {
            search_tiles(cache, search, children);
        } else {
            search->visit(search->user, &box, NULL);
        }
    }
}

void vista_search_instances(const vista_step *step, const vista_search *search)
{
    for (uint32_t i = 0; step->worlds->shown && i < step->worlds->shown->world.layer_count; i++) {
        vista_layer *layer = &step->worlds->shown->layers[i];
        if (layer->role != VISTA_ROLE_TREES && layer->role != VISTA_ROLE_OBJECTS)
            continue;
        const vista_entry *page = vista_roots_peek(step->cache, layer);
        const vista_box *bounds = &step->worlds->shown->world.bounds;
        if (!vista_entry_is_ready(page) && search->reaches(search->user, bounds))
            search->visit(search->user, bounds, NULL);
        search_tiles(step->cache, search, vista_top_tiles(layer, page));
    }
}

typedef struct ball {
    vista_vec3 center;
    double radius;
    vista_instance_visitor *visit;
    void *user;
    size_t count;
} ball;

static bool ball_reaches(void *user, const vista_box *box)
{
    const ball *b = user;
    return vista_box_distance(box, b->center) <= b->radius;
}

static bool touches(const ball *b, vista_vec3 center, const vista_spheres *spheres, size_t index)
{
    return vista_length(vista_sub(vista_sphere_center(spheres, index), center)) <=
           b->radius + spheres->radius[index];
}

static void gather(void *user, const vista_box *box, vista_entry *entry)
{
    ball *b = user;
    const vista_instance_tile *tile = entry ? entry->content : NULL;
    (void)box;
    for (uint32_t i = 0; tile && i < tile->cluster_count; i++) {
        const vista_cluster *cluster = &tile->clusters[i];
        const vista_vec3 center = vista_sub(b->center, tile->origin);
        if (!touches(b, center, &tile->cluster_spheres, i))
            continue;
        VISTA_EACH_BIT (lane, vista_first_bits(cluster->count) & ~cluster->hidden) {
            if (!touches(b, center, &tile->spheres, cluster->first + lane))
                continue;
            b->count++;
            if (b->visit) {
                const vista_instance instance = vista_instance_read(tile, i, (unsigned)lane);
                b->visit(b->user, &instance);
            }
        }
    }
}

size_t vista_query_within(const vista_step *step, const double center[3], double radius,
                          vista_instance_visitor *visit, void *user)
{
    ball b = {vista_vec3_load(center), radius, visit, user};
    if (radius >= 0)
        vista_search_instances(step, &(vista_search){&b, ball_reaches, gather});
    return b.count;
}

static bool is_unfound(void *user, const vista_box *box)
{
    (void)box;
    return !((const vista_found_instance *)user)->tile;
}

static void look_for_id(void *user, const vista_box *box, vista_entry *entry)
{
    vista_found_instance *found = user;
    const vista_instance_tile *tile = entry ? entry->content : NULL;
    (void)box;
    if (!tile || !vista_instance_tile_may_hold(tile, found->id))
        return;
    for (uint32_t i = 0; i < tile->cluster_count; i++)
        for (unsigned lane = 0; lane < tile->clusters[i].count; lane++)
            if (vista_instance_id(tile, i, lane) == found->id)
                *found = (vista_found_instance){found->id, tile, i, lane};
}

vista_found_instance vista_query_id(const vista_step *step, uint64_t id)
{
    vista_found_instance found = {id};
    vista_search_instances(step, &(vista_search){&found, is_unfound, look_for_id});
    return found;
}
