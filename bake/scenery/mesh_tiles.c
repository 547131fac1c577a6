/* A large mesh as a tree of tiles. Each triangle goes whole to the tile that holds its middle, and
 * a parent is its children merged and simplified.
 *
 * There are no cracks because a position that two tiles share never moves. The simplifier leaves it
 * locked, and it is rounded beforehand to the coarsest grid that either side is stored on. Grids
 * are powers of two, so all the finer ones hold it exactly. */
#include <stdlib.h>

#include "bake/model/levels.h"
#include "bake/scenery/scenery.h"
#include "src/tiles/geodetic.h"

enum { TILE_TRIANGLES = 8000, FINEST_LEVEL = -20, GRID_STEPS = 65000 };

typedef struct point {
    float at[3];
    uint32_t quarter;
} point;

/* The positions that a tile shares with any other; sorted. */
typedef VISTA_ARRAY(point) border;

typedef struct tiler {
    const vista_layout *layout;
    vista_writer *writer;
    const vista_palette *palette;
    vista_owners owners;
    vista_tangent frame; /* that the positions are in */
    double longitude;    /* on the plane, near which they lie */
    vista_tile_tree tree;
    VISTA_ARRAY(vista_feature) features; /* of the tile that is being stored */
} tiler;

typedef struct piece {
    vista_tile_draft tile;
    vista_geometry geometry; /* all of its triangles; once built, those that stand for them */
    border border;
    double step;
    uint32_t index; /* in the tree */
    bool is_forest; /* it is no tile, and its quarters are roots */
    bool is_stored; /* false if it would not simplify enough to fit in a tile */
} piece;

static int compare_points(const void *first, const void *second)
{
    const float *a = ((const point *)first)->at, *b = ((const point *)second)->at;
    for (int axis = 0; axis < 3; axis++)
        if (a[axis] != b[axis])
            return a[axis] < b[axis] ? -1 : 1;
    return 0;
}

static point point_of(const vista_vertex *vertex, uint32_t quarter)
{
    return (point){{vertex->position[0], vertex->position[1], vertex->position[2]}, quarter};
}

static bool is_on(const void *list, const vista_vertex *vertex)
{
    const border *b = list;
    point key = point_of(vertex, 0);
    return b->count && bsearch(&key, b->items, b->count, sizeof key, compare_points);
}

static void sort_points(border *points)
{
    if (points->count)
        qsort(points->items, points->count, sizeof(point), compare_points);
}

static double step_for(const vista_geometry *geometry)
{
    vista_box box = vista_geometry_bounds(geometry);
    double needed = 1e-9;
    for (int axis = 0; geometry->indices.count && axis < 3; axis++) {
        double farthest =
            fmax(fabs(box.min[axis]), fabs(box.max[axis])); /* floats must hold the grid */
        needed =
            fmax(needed, fmax((box.max[axis] - box.min[axis]) / GRID_STEPS, ldexp(farthest, -22)));
    }
    return ldexp(1, ilogb(needed) + 1);
}

static vista_status find_shared(const piece quarters[4], border *shared, vista_error *error)
{
    for (uint32_t q = 0; q < 4; q++)
        VISTA_EACH (const vista_vertex, vertex, quarters[q].geometry.vertices)
            if (!VISTA_PUSH(NULL, *shared, point_of(vertex, q)))
                return VISTA_FAIL_MEMORY(error);
    sort_points(shared);
    size_t kept = 0;
    point last = shared->count ? shared->items[0] : (point){0};
    VISTA_EACH (const point, p, *shared) {
        point next = *p;
        if (!compare_points(&last, &next) && last.quarter != next.quarter)
            shared->items[kept++] = next;
        last = next;
    }
    shared->count = kept;
    return VISTA_OK;
}

/* Rounds what the quarters share, and gives each its border. */
static vista_status settle_borders(const piece *parent, piece quarters[4], const border *shared,
                                   vista_error *error)
{
    double step = 0;
    for (int q = 0; q < 4; q++) {
        quarters[q].step = fmin(step_for(&quarters[q].geometry), parent->step);
        step = fmax(step, quarters[q].step);
    }
    for (piece *q = quarters; q < quarters + 4; q++) {
        VISTA_EACH (vista_vertex, vertex, q->geometry.vertices) {
            if (!is_on(shared, vertex) && !is_on(&parent->border, vertex))
                continue;
            for (int axis = 0; axis < 3; axis++)
                vertex->position[axis] = (float)(round(vertex->position[axis] / step) * step);
            if (!VISTA_PUSH(NULL, q->border, point_of(vertex, 0)))
                return VISTA_FAIL_MEMORY(error);
        }
        sort_points(&q->border);
    }
    return VISTA_OK;
}

static vista_point on_plane(const tiler *t, vista_vec3 local)
{
    const vista_vec3 at =
        t->layout->site.grid->unwrap(vista_tangent_leave(&t->frame, local), t->longitude);
    return (vista_point){at.x, at.z};
}

/* Tiles, row by row from the north-west. */
typedef struct tile_list {
    vista_tile_key keys[4];
    unsigned count;
} tile_list;

static vista_status split(const tiler *t, piece *parent, const tile_list *tiles, piece quarters[4],
                          vista_error *error)
{
    const vista_geometry *whole = &parent->geometry;
    vista_point corners[4];
    for (unsigned q = 0; q < tiles->count; q++)
        corners[q] = t->layout->site.grid->square(t->layout->bucket_size, tiles->keys[q]).min;
    for (size_t at = 0; at < whole->indices.count; at += 3) {
        vista_vec3 middle = {0, 0, 0};
        for (size_t k = 0; k < 3; k++)
            middle = vista_add(
                middle,
                vista_times(vista_vec3_widen(vista_geometry_corner(whole, at + k)->position),
                            1.0 / 3));
        VISTA_TRY(vista_geometry_copy_triangle(
            &quarters[vista_tile_among(corners, tiles->count, on_plane(t, middle))].geometry, whole,
            at, error));
    }
    vista_geometry_free(&parent->geometry);
    for (unsigned q = 0; q < tiles->count; q++) {
        quarters[q].tile =
            (vista_tile_draft){tiles->keys[q].level, tiles->keys[q].x, tiles->keys[q].z};
        VISTA_TRY(vista_geometry_tidy(&quarters[q].geometry, error));
    }
    border shared = {0};
    vista_status status = find_shared(quarters, &shared, error);
    if (status == VISTA_OK)
        status = settle_borders(parent, quarters, &shared, error);
    VISTA_FREE_ARRAY(NULL, shared);
    return status;
}

static vista_status simplify(const tiler *t, piece *p, vista_error *error)
{
    double share = (double)TILE_TRIANGLES / vista_geometry_triangles(&p->geometry);
    if (share >= 2)
        return vista_geometry_tidy(&p->geometry, error);
    vista_levels levels = {.geometry = {p->geometry}};
    vista_level_plan plan = {2, (float)VISTA_CLAMP(share, 0.05, 0.5), 0, is_on, &p->border, 1};
    vista_status status = vista_geometry_tidy(levels.geometry, error);
    if (status == VISTA_OK)
        status = vista_levels_simplify(&levels, plan, t->palette, error);
    uint32_t last = levels.count > 1;
    p->geometry = levels.geometry[last];
    p->tile.error += levels.errors[last]; /* on top of its children's */
    levels.geometry[last] = (vista_geometry){0};
    vista_levels_free(&levels);
    return status;
}

/* Rounds the box outwards to values that a world stores exactly, so that a copy is the same. */
static void round_box(vista_tile_draft *tile)
{
    for (int axis = 0; axis < 3 && tile->box.min[axis] <= tile->box.max[axis]; axis++) {
        double low = tile->box.min[axis] - tile->origin[axis];
        double high = tile->box.max[axis] - tile->origin[axis];
        double step = fmax(1.0 / VISTA_LATTICE, ldexp(1, ilogb(fabs(low) + fabs(high) + 1) - 22));
        tile->box.min[axis] = tile->origin[axis] + floor(low / step) * step;
        tile->box.max[axis] = tile->origin[axis] + ceil(high / step) * step;
    }
}

static vista_status put_mesh(tiler *t, const piece *p, vista_blob_ref *mesh, vista_error *error)
{
    t->features.count = 0;
    for (size_t at = 0, end; t->owners.ids && at < p->geometry.indices.count; at = end) {
        const uint32_t owner = vista_geometry_corner(&p->geometry, at)->owner;
        end = vista_geometry_run_end(&p->geometry, at, true);
        if (owner && !VISTA_PUSH(NULL, t->features,
                                 (vista_feature){t->owners.ids[owner - 1], (uint32_t)at,
                                                 (uint32_t)(end - at), t->owners.set}))
            return VISTA_FAIL_MEMORY(error);
    }
    const vista_quantizing how = {
        .step = p->step, .features = t->features.items, .feature_count = t->features.count};
    return vista_palette_put_mesh(t->palette, t->writer, &p->geometry, how, mesh, error);
}

static vista_status store(tiler *t, piece *p, const uint32_t *children, size_t child_count,
                          vista_error *error)
{
    vista_blob_ref mesh = {0};
    p->tile.box = vista_box_empty();
    vista_vec3_store(p->tile.origin, t->frame.origin);
    VISTA_EACH (const vista_vertex, vertex, p->geometry.vertices)
        vista_box_include(&p->tile.box,
                          vista_tangent_leave(&t->frame, vista_vec3_widen(vertex->position)),
                          p->step);
    round_box(&p->tile);
    p->is_stored = !child_count || (p->is_stored && vista_geometry_packed_size(&p->geometry) <=
                                                        VISTA_MAX_TILE_BLOB_BYTES);
    if (p->is_stored)
        VISTA_TRY(put_mesh(t, p, &mesh, error));
    return vista_tree_add(&t->tree, &p->tile, &mesh, p->is_stored, children, child_count, &p->index,
                          error);
}

static vista_status build(tiler *t, piece *p, vista_error *error);

/* Makes `parent` a tile over the quarters, or the same tile if only one has anything. */
static vista_status join(tiler *t, piece *parent, piece quarters[4], vista_error *error)
{
    uint32_t children[4];
    size_t count = 0;
    parent->is_stored = true;
    for (piece *q = quarters; q < quarters + 4; q++) {
        if (!q->geometry.indices.count)
            continue;
        VISTA_TRY(build(t, q, error));
        parent->index = children[count++] = q->index;
        parent->is_stored &= q->is_stored;
        parent->tile.error = fmaxf(parent->tile.error, q->tile.error);
        if (parent->is_stored)
            VISTA_TRY(vista_geometry_append(&parent->geometry, &q->geometry, NULL, error));
    }
    if (count == 1 || parent->is_forest)
        return VISTA_OK;
    parent->tile.error += (float)parent->step;
    if (parent->is_stored)
        VISTA_TRY(simplify(t, parent, error));
    return store(t, parent, children, count, error);
}

static vista_status divide(tiler *t, piece *p, const tile_list *tiles, vista_error *error)
{
    piece quarters[4] = {0};
    vista_status status = split(t, p, tiles, quarters, error);
    if (status == VISTA_OK)
        status = join(t, p, quarters, error);
    for (int q = 0; q < 4; q++) {
        vista_geometry_free(&quarters[q].geometry);
        VISTA_FREE_ARRAY(NULL, quarters[q].border);
    }
    return status;
}

static vista_status build(tiler *t, piece *p, vista_error *error)
{
    const vista_bake_grid *grid = t->layout->site.grid;
    bool small = vista_geometry_triangles(&p->geometry) <= TILE_TRIANGLES &&
                 p->tile.level <= grid->leaf_level;
    if (small || p->tile.level == FINEST_LEVEL || labs(p->tile.x) >> 29 || labs(p->tile.z) >> 29)
        return store(t, p, NULL, 0, error);
    tile_list children;
    children.count =
        vista_tiling_of(grid->kind)
            ->children((vista_tile_key){p->tile.level, p->tile.x, p->tile.z}, children.keys);
    return divide(t, p, &children, error);
}

static vista_status crop(const tiler *t, const vista_geometry *all, vista_geometry *kept,
                         vista_error *error)
{
    for (size_t at = 0; at < all->indices.count; at += 3) {
        vista_rect span = vista_rect_empty();
        for (size_t k = 0; k < 3; k++) {
            const float *p = vista_geometry_corner(all, at + k)->position;
            vista_rect_include(&span, on_plane(t, vista_vec3_widen(p)));
        }
        if (vista_area_meets(t->layout, span))
            VISTA_TRY(vista_geometry_copy_triangle(kept, all, at, error));
    }
    return VISTA_OK;
}

/* No tile holds a plane's origin inside it, so the top is over the four that meet there. */
static vista_status build_on_plane(tiler *t, piece *top, vista_error *error)
{
    const vista_box box = vista_geometry_bounds(&top->geometry);
    const double reach = vista_length(t->frame.origin) + vista_length(vista_vec3_load(box.min)) +
                         vista_length(vista_vec3_load(box.max));
    vista_tile_key roots[VISTA_MAX_GRID_ROOTS];
    top->tile.level = ilogb(1 + reach / t->layout->bucket_size) + 2;
    t->layout->site.grid->roots(top->tile.level - 1, roots);
    return divide(t, top, &(tile_list){{roots[0], roots[1], roots[2], roots[3]}, 4}, error);
}

static tile_list tiles_at_corners(const tiler *t, vista_rect plan, int level)
{
    tile_list tiles = {0};
    for (int i = 0; i < 4; i++) {
        const vista_tile_key key = t->layout->site.grid->tile_at(
            t->layout->bucket_size, level, vista_rect_at(plan, i & 1, i >> 1));
        bool is_new = true;
        for (unsigned k = 0; k < tiles.count; k++)
            is_new &= key.x != tiles.keys[k].x || key.z != tiles.keys[k].z;
        if (is_new)
            tiles.keys[tiles.count++] = key;
    }
    return tiles;
}

/* It starts from the smallest tile that holds it all. Across the equator or the prime meridian none
 * does. */
static vista_status build_on_globe(tiler *t, piece *top, vista_error *error)
{
    vista_rect plan = vista_rect_empty();
    VISTA_EACH (const vista_vertex, vertex, top->geometry.vertices)
        vista_rect_include(&plan, on_plane(t, vista_vec3_widen(vertex->position)));
    int level = t->layout->site.grid->leaf_level;
    while (level < VISTA_GEODETIC_ROOT_LEVEL && tiles_at_corners(t, plan, level).count > 1)
        level++;
    const tile_list roots = tiles_at_corners(t, plan, level);
    top->is_forest = true;
    return divide(t, top, &roots, error);
}

vista_status vista_bake_mesh_tiles(const vista_layout *layout, vista_writer *writer,
                                   const char *layer, vista_vec3 origin, vista_geometry *geometry,
                                   const vista_palette *palette, vista_owners owners,
                                   vista_error *error)
{
    const vista_bake_grid *grid = layout->site.grid;
    tiler t = {layout,
               writer,
               palette,
               owners,
               vista_frame_at(grid, origin),
               grid->unwrap(origin, 0).x,
               .tree.grid = grid->kind};
    piece top = {.step = step_for(geometry)};
    vista_status status = VISTA_OK;
    if (isinf(layout->area.min.x))
        top.geometry = *geometry, *geometry = (vista_geometry){0};
    else
        status = crop(&t, geometry, &top.geometry, error);
    vista_geometry_free(geometry);
    if (status == VISTA_OK && top.geometry.indices.count)
        status = (vista_has_map_axes(grid) ? build_on_plane : build_on_globe)(&t, &top, error);
    if (status == VISTA_OK)
        status = vista_writer_add_layer(writer, layer, VISTA_ROLE_MESHES, 0, &t.tree, error);
    vista_geometry_free(&top.geometry);
    vista_tree_free(&t.tree);
    VISTA_FREE_ARRAY(NULL, t.features);
    return status;
}
