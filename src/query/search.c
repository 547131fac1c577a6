#include "src/query/search.h"

/* The axes that part tiles most often come first. */
static inline bool is_near(const vista_tile_record *tile, const vista_box *box, double margin)
{
    for (int i = 0; i < 3; i++) {
        const int axis = 2 * i % 3;
        if (tile->origin[axis] + tile->min[axis] - margin > box->max[axis] ||
            tile->origin[axis] + tile->max[axis] + margin < box->min[axis])
            return false;
    }
    return true;
}

/* A tile that is wider than the ray is long seldom escapes it, and is not worth the test. */
static inline bool reaches(const vista_search *search, const vista_tile_record *tile)
{
    const double margin = search->margin + search->overhang * tile->max_radius;
    if (!is_near(tile, search->bounds, margin))
        return false;
    if (!search->ray || tile->max[0] - tile->min[0] > search->ray->length)
        return true;
    const vista_box box = vista_tile_box(tile);
    return vista_slabs_entry(search->ray, &box, margin) < INFINITY;
}

static void search_tiles(const vista_search *search, const vista_lineage *parent,
                         vista_page_content *page, uint32_t first, uint32_t count);

/* For a tile whose children, if it has any, are in another page. */
static void search_beyond(const vista_search *search, const vista_lineage *line)
{
    const vista_tile tile = vista_tile_of(search, line);
    const vista_entry *below =
        vista_tile_has_children(tile) && !vista_tile_holds(tile, VISTA_BLOB_INSTANCES)
            ? vista_entry_at(search, line, tile.record->blob_count - 1U)
            : NULL;
    vista_page_content *page = below && vista_entry_is_ready(below) ? below->content : NULL;
    if (page && page->page.top_count)
        search_tiles(search, line, page, 0, page->page.top_count);
    else
        search->visit(search, line);
}

/* Within a page it follows the records alone, which is much quicker than to make a tile of each. */
static void search_tiles(const vista_search *search, const vista_lineage *parent,
                         vista_page_content *page, uint32_t first, uint32_t count)
{
    const vista_tile_record *tile = page->page.tiles + first, *end = tile + count;
    for (; tile < end; tile++) {
        if (!reaches(search, tile))
            continue;
        const vista_lineage line = {page, tile, parent, parent ? parent->depth + 1 : 0};
        if (tile->child_count && line.depth < VISTA_MAX_TREE_DEPTH)
            search_tiles(search, &line, page, tile->first_child, tile->child_count);
        else
            search_beyond(search, &line);
    }
}

void vista_search_layer(vista_search *search, const vista_step *step, vista_layer *layer)
{
    const vista_entry *roots = vista_roots_peek(step->cache, layer);
    vista_page_content *page = vista_entry_is_ready(roots) ? roots->content : NULL;
    search->cache = step->cache;
    search->layer = layer;
    if (!page)
        search->visit(search, NULL);
    else if (page->page.top_count)
        search_tiles(search, NULL, page, 0, page->page.top_count);
}

void vista_search_instances(vista_search *search, const vista_step *step)
{
    for (uint32_t i = 0; step->worlds->shown && i < step->worlds->shown->world.layer_count; i++) {
        vista_layer *layer = &step->worlds->shown->layers[i];
        if (vista_layer_has_instances(layer))
            vista_search_layer(search, step, layer);
    }
}

const vista_instance_tile *vista_instances_at(const vista_search *search, const vista_lineage *line)
{
    const vista_entry *entry =
        line && vista_tile_holds(vista_tile_of(search, line), VISTA_BLOB_INSTANCES)
            ? vista_entry_at(search, line, 0)
            : NULL;
    return vista_entry_has_arrived(entry) ? entry->content : NULL;
}

typedef struct ball {
    vista_vec3 center;
    double radius;
    vista_instance_visitor *visit;
    void *user;
    size_t count;
} ball;

static bool touches(const ball *b, vista_vec3 center, const vista_spheres *spheres, size_t index)
{
    return vista_length(vista_sub(vista_sphere_center(spheres, index), center)) <=
           b->radius + spheres->radius[index];
}

static void gather(const vista_search *search, const vista_lineage *line)
{
    ball *b = search->user;
    const vista_instance_tile *tile = vista_instances_at(search, line);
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
    vista_box bounds = vista_box_empty();
    vista_box_include(&bounds, b.center, radius);
    if (radius >= 0)
        vista_search_instances(&(vista_search){&b, &bounds, .visit = gather}, step);
    return b.count;
}

static void look_for_id(const vista_search *search, const vista_lineage *line)
{
    vista_found_instance *found = search->user;
    const vista_instance_tile *tile = found->tile ? NULL : vista_instances_at(search, line);
    if (!tile || !vista_instance_tile_may_hold(tile, found->id))
        return;
    for (uint32_t i = 0; i < tile->cluster_count; i++)
        for (unsigned lane = 0; lane < tile->clusters[i].count; lane++)
            if (vista_instance_id(tile, i, lane) == found->id &&
                !(VISTA_IS_FULL && tile->edited[i].removed >> lane & 1))
                *found = (vista_found_instance){found->id, tile, i, lane};
}

vista_found_instance vista_query_id(const vista_step *step, uint64_t id)
{
    vista_found_instance found = {id};
    const vista_box all = vista_box_grown((vista_box){0}, INFINITY);
    vista_search_instances(&(vista_search){&found, &all, .visit = look_for_id}, step);
    return found;
}
