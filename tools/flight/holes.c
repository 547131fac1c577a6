#include "tools/flight/holes.h"

#include <stdlib.h>

#include "src/base/error.h"
#include "src/base/index.h"
#include "src/tiles/ellipsoid.h"
#include "store/archive/archive.h"

enum { MAX_PAGES = 256 }; /* kept between checks */
static const float TOLERANCE = 0.002f;

typedef struct read_page {
    vista_bytes blob;
    vista_page page;
    uint64_t check; /* the last that came to it */
} read_page;

struct hole_finder {
    vista_archive world;
    vista_grid_kind grid;
    vista_blob_ref roots; /* of size 0 if there is no terrain */
    VISTA_ARRAY(read_page) pages;
    vista_index page_index, drawn;
    const vista_scene *scene; /* NULL if all ground is of this world */
    uint32_t slot;
    vista_vec3 offset;

    /* For one check. */
    uint64_t check;
    const vista_draw_list *list;
    vista_vec3 eye, planes[5]; /* inward normals: the sides, then the front */
    double range;
    ground_cover cover;
};

hole_finder *holes_open(const char *world, const vista_scene_options *options, vista_error *error)
{
    hole_finder *finder = calloc(1, sizeof *finder);
    vista_bytes blob = {0};
    vista_manifest manifest;
    vista_archive opened = {0};
    vista_status status =
        finder ? vista_archive_open(&opened, world, options, error) : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = vista_archive_manifest(&opened, &blob, &manifest, error);
    if (status == VISTA_OK) /* a clone does not wait for a host that is down */
        status = vista_archive_clone(&opened, &finder->world, error);
    vista_archive_close(&opened);
    if (status == VISTA_OK)
        finder->grid = manifest.world->grid;
    for (uint32_t i = 0; status == VISTA_OK && i < manifest.layer_count; i++)
        if (manifest.layers[i].role == VISTA_ROLE_TERRAIN)
            finder->roots = manifest.layers[i].roots;
    vista_bytes_free(&blob);
    if (status == VISTA_OK)
        return finder;
    holes_close(finder);
    return NULL;
}

void holes_follow(hole_finder *finder, const vista_scene *scene, vista_mount mount)
{
    vista_mount_state state = VISTA_MOUNT_STATE_INIT;
    vista_mount_read(scene, mount, &state);
    finder->scene = scene;
    finder->slot = mount.slot;
    finder->offset = vista_vec3_load(state.offset);
}

static void forget_pages(hole_finder *finder)
{
    VISTA_EACH (read_page, page, finder->pages)
        vista_bytes_free(&page->blob);
    finder->pages.count = 0;
    vista_index_clear(&finder->page_index);
}

void holes_close(hole_finder *finder)
{
    if (!finder)
        return;
    forget_pages(finder);
    VISTA_FREE_ARRAY(NULL, finder->pages);
    vista_index_free(NULL, &finder->page_index);
    vista_index_free(NULL, &finder->drawn);
    vista_archive_close(&finder->world);
    free(finder);
}

/* One with no tiles if it cannot be read, or if another tile has named it. */
static vista_page page_named(hole_finder *finder, const vista_blob_ref *ref)
{
    const uint32_t known = vista_index_find(&finder->page_index, ref->hash);
    if (known != VISTA_NONE) {
        read_page *kept = &finder->pages.items[known];
        const bool is_first = kept->check != finder->check;
        kept->check = finder->check;
        return is_first ? kept->page : (vista_page){0};
    }
    read_page page = {.check = finder->check};
    if (vista_archive_read(&finder->world, ref, &page.blob, NULL))
        return (vista_page){0}; /* the next check tries again */
    if (vista_parse_page(page.blob, &page.page, NULL))
        page.page = (vista_page){0};
    if (!VISTA_PUSH(NULL, finder->pages, page)) {
        vista_bytes_free(&page.blob);
        return (vista_page){0};
    }
    vista_index_put(NULL, &finder->page_index, ref->hash, (uint32_t)finder->pages.count - 1);
    return page.page;
}

/* Ground that is hidden behind other ground is no hole. */
static uint32_t tiles_in(const vista_draw_list *list)
{
    return list->tile_count + list->tiles_removed[VISTA_CULL_OCCLUSION];
}

static const vista_tile_draw *tile_at(const vista_draw_list *list, uint32_t at)
{
    return at < list->tile_count ? list->tiles[at] : list->occluded_tiles[at - list->tile_count];
}

static bool is_own_ground(const hole_finder *finder, const vista_tile_draw *tile)
{
    return tile->ground &&
           (!finder->scene || vista_node_mount(finder->scene, tile->node).slot == finder->slot);
}

static uint64_t key_of(int32_t level, int32_t x, int32_t z)
{
    return vista_hash_mix(vista_hash_mix(0, (uint64_t)level),
                          (uint64_t)(uint32_t)x << 32 | (uint32_t)z);
}

static bool is_seen(const hole_finder *finder, const vista_box *box)
{
    for (int i = 0; i < 5; i++) {
        const vista_vec3 n = finder->planes[i];
        const vista_vec3 innermost = {n.x > 0 ? box->max[0] : box->min[0],
                                      n.y > 0 ? box->max[1] : box->min[1],
                                      n.z > 0 ? box->max[2] : box->min[2]};
        if (vista_dot(n, vista_sub(innermost, finder->eye)) <= 0.01)
            return false;
    }
    return vista_box_distance(box, finder->eye) <= finder->range;
}

static void check_tiles(hole_finder *finder, const vista_page *page, uint32_t first, uint32_t count,
                        float above, int depth);

static void check_tile(hole_finder *finder, const vista_page *page, const vista_tile_record *tile,
                       float weight, int depth)
{
    const vista_box box = vista_tile_box(tile);
    if (!is_seen(finder, &box))
        return;
    const uint32_t draw = vista_index_find(&finder->drawn, key_of(tile->level, tile->x, tile->z));
    if (draw != VISTA_NONE)
        weight += fabsf(tile_at(finder->list, draw)->weight);
    const vista_blob_ref *below = vista_tile_child_page(page, tile);
    if (weight >= 1 - TOLERANCE)
        return;
    if (below) {
        const vista_page children = page_named(finder, below);
        finder->cover.holes += !children.top_count && weight == 0;
        check_tiles(finder, &children, 0, children.top_count, weight, depth + 1);
    } else if (tile->child_count) {
        check_tiles(finder, page, tile->first_child, tile->child_count, weight, depth + 1);
    } else if (tile->blob_count) {
        ++*(weight == 0 ? &finder->cover.holes : &finder->cover.faint);
    }
}

static void check_tiles(hole_finder *finder, const vista_page *page, uint32_t first, uint32_t count,
                        float above, int depth)
{
    for (uint32_t i = 0; i < count && depth < VISTA_MAX_TREE_DEPTH; i++)
        check_tile(finder, page, &page->tiles[first + i], above, depth);
}

static void aim(hole_finder *finder, const vista_view *view)
{
    const vista_vec3 forward = vista_normalize(vista_vec3_widen(view->forward));
    const vista_vec3 right = vista_normalize(vista_cross(forward, vista_vec3_widen(view->up)));
    const vista_vec3 up = vista_cross(right, forward);
    const double tangent = tan(view->fov / 2.0 * VISTA_RADIANS);
    finder->eye = vista_sub(vista_vec3_load(view->position), finder->offset);
    finder->planes[4] = forward;
    for (int i = 0; i < 4; i++) {
        const vista_vec3 across = vista_times(i < 2 ? right : up, i % 2 ? 1 : -1);
        finder->planes[i] = vista_normalize(
            vista_add(across, vista_times(forward, tangent * (i < 2 ? view->aspect : 1))));
    }
}

/* The walk ends where the ground is solid, so it cannot see a tile that is drawn below that. */
static uint32_t count_covered_tiles(const hole_finder *finder)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < tiles_in(finder->list); i++) {
        const vista_tile_draw *tile = tile_at(finder->list, i);
        vista_tile_key key = tile->node->tile;
        float weight = 0;
        for (int up = 0; is_own_ground(finder, tile) && up < 24; up++) {
            const uint32_t draw = vista_index_find(&finder->drawn, key_of(key.level, key.x, key.z));
            weight += draw == VISTA_NONE ? 0 : fabsf(tile_at(finder->list, draw)->weight);
            key = vista_tiling_of(finder->grid)->parent(key);
        }
        count += weight > 1 + TOLERANCE;
    }
    return count;
}

ground_cover holes_count(hole_finder *finder, const vista_view *view, double range,
                         const vista_draw_list *list)
{
    finder->cover = (ground_cover){0};
    if (!finder->roots.size)
        return finder->cover;
    if (finder->pages.count > MAX_PAGES)
        forget_pages(finder);
    finder->check++;
    finder->list = list;
    aim(finder, view);
    finder->range = fmax(range, vista_grid_of(finder->grid)->horizon_distance(finder->eye));
    vista_index_clear(&finder->drawn);
    for (uint32_t i = 0; i < tiles_in(list); i++) {
        const vista_tile_key key = tile_at(list, i)->node->tile;
        if (is_own_ground(finder, tile_at(list, i)))
            vista_index_put(NULL, &finder->drawn, key_of(key.level, key.x, key.z), i);
    }
    const vista_page roots = page_named(finder, &finder->roots);
    finder->cover.holes = !roots.top_count;
    check_tiles(finder, &roots, 0, roots.top_count, 0, 0);
    finder->cover.doubled = count_covered_tiles(finder);
    return finder->cover;
}
