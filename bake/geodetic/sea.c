#include "bake/geodetic/sea.h"

#include <stdlib.h>

#include "bake/geodetic/ground.h"
#include "bake/geodetic/patch.h"
#include "src/tiles/geodetic.h"

enum { LEAF_CELLS = 96 };

#define LEAF_ERROR 0.25 /* metres, as far as LEAF_CELLS allow */
#define HEIGHT_STEP (1.0 / 32)

/* In its own frame, the sea is the same all along a row of tiles. */
typedef struct row {
    int32_t level, z;
    double width;
    vista_blob_ref mesh;
    float error;
} row;

typedef struct builder {
    vista_ground *ground;
    vista_writer *writer;
    double depth; /* of skirts */
    VISTA_ARRAY(row) rows;
    vista_facets facets;
    vista_tile_tree tree;
    uint64_t leaf_triangles;
} builder;

double vista_curve_error(vista_rect rect, double cells)
{
    const vista_point size = vista_plane_size(rect);
    return vista_chord_sag(hypot(size.x, size.z) / cells);
}

static int cells_along(double metres, int level)
{
    const double cell = sqrt(LEAF_ERROR / vista_chord_sag(sqrt(2)));
    return (int)VISTA_CLAMP(ceil(metres / cell), 2,
                            level > VISTA_SEA_LEAF_LEVEL ? VISTA_SEA_CELLS : LEAF_CELLS);
}

static bool list_facets(builder *f, vista_rect rect, int across, int down)
{
    vista_facet_corner *corners = calloc((size_t)(across + 1) * (down + 1), sizeof *corners);
    for (int i = 0; corners && i < (across + 1) * (down + 1); i++) {
        const int column = i % (across + 1), line = i / (across + 1);
        corners[i].at = vista_rect_at(rect, (double)column / across, (double)line / down);
        corners[i].skirt = (float)f->depth;
        vista_vec3_narrow(corners[i].normal,
                          vista_ellipsoid_up(vista_plane_wrap(corners[i].at, 0)));
    }
    f->facets.count = 0;
    const bool room =
        corners && vista_facets_add_grid(&f->facets, corners, across, down, VISTA_SEA_MATERIAL);
    free(corners);
    return room;
}

static vista_status store_row(builder *f, vista_tile_key key, row *out, vista_error *error)
{
    const vista_rect rect = vista_plane_tile(key);
    const vista_point size = vista_plane_size(rect);
    const int across = cells_along(size.x, key.level), down = cells_along(size.z, key.level);
    if (!list_facets(f, rect, across, down))
        return VISTA_FAIL_MEMORY(error);
    vista_patch patch;
    vista_packed packed = {0};
    vista_status status = vista_patch_wrap(&patch, key, &f->facets, HEIGHT_STEP, error);
    if (status == VISTA_OK)
        status = vista_pack_mesh(&patch.mesh, NULL, 0, &packed, error);
    if (status == VISTA_OK)
        status = vista_writer_put(f->writer, &packed, error);
    out->mesh = packed.ref;
    out->error =
        (float)vista_chord_sag(hypot(size.x / across, size.z / down)) + patch.mesh.scale[1] / 2;
    free(packed.frame);
    vista_patch_free(&patch);
    return status;
}

static vista_status find_row(builder *f, vista_tile_key key, row *found, vista_error *error)
{
    const vista_rect rect = vista_plane_tile(key);
    *found = (row){key.level, key.z, rect.max.x - rect.min.x};
    VISTA_EACH (const row, known, f->rows)
        if (known->level == found->level && known->z == found->z && known->width == found->width) {
            *found = *known;
            return VISTA_OK;
        }
    VISTA_TRY(store_row(f, key, found, error));
    return VISTA_PUSH(NULL, f->rows, *found) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status add_sea(builder *f, vista_tile_key key, const uint32_t *children,
                            unsigned child_count, uint32_t *index, vista_error *error)
{
    const vista_rect rect = vista_plane_tile(key);
    row sea;
    VISTA_TRY(find_row(f, key, &sea, error));
    vista_tile_draft tile = {key.level, key.x, key.z, .error = sea.error};
    vista_vec3_store(tile.origin, vista_tangent_of_tile(key).origin);
    /* The mesh reaches over its borders, and is rounded. */
    tile.box = vista_box_grown(vista_plane_box(rect, -f->depth, 0),
                               2 * sea.error + vista_rect_longest_side(rect) / 1000);
    f->leaf_triangles += child_count ? 0 : sea.mesh.count;
    return vista_tree_add(&f->tree, &tile, &sea.mesh, 1, children, child_count, index, error);
}

static vista_status add_branch(builder *f, vista_tile_key key, uint32_t *index, vista_error *error)
{
    const vista_ground *ground = f->ground;
    const vista_ground_tile *land = vista_ground_find(ground, key);
    const bool is_leaf = land ? !land->child_count : key.level <= VISTA_SEA_LEAF_LEVEL;
    vista_tile_key keys[4];
    uint32_t children[4];
    const unsigned count = is_leaf ? 0 : vista_geodetic_children(key, keys);
    for (unsigned i = 0; i < count; i++)
        VISTA_TRY(add_branch(f, keys[i], &children[i], error));
    if (!land)
        return add_sea(f, key, children, count, index, error);
    return vista_tree_add(&f->tree, &land->draft,
                          land->blob_count ? &ground->blobs.items[land->first_blob] : NULL,
                          land->blob_count, children, count, index, error);
}

static void note_heights(const vista_ground *ground, vista_world_record *world)
{
    VISTA_EACH (const vista_ground_tile, tile, ground->tiles) {
        world->lowest = fmin(world->lowest, tile->plan.min[1]);
        world->highest = fmax(world->highest, tile->plan.max[1]);
    }
}

void vista_note_area(vista_rect area, vista_world_record *world)
{
    if (area.max.x - area.min.x > 350)
        area.min.x = -180, area.max.x = 180;
    const vista_point middle = vista_span_middle(&(vista_span){true, area});
    const double half = (area.max.x - area.min.x) / 2;
    const double west = middle.x - half < -180.000001 ? middle.x - half + 360 : middle.x - half;
    const double sides[4] = {west, area.min.z, west + 2 * half, area.max.z};
    memcpy(world->area, sides, sizeof sides);
    world->longitude = middle.x;
    world->latitude = middle.z;
}

/* Records the area where tours and viewers start: that of the finest maps, or else of all the
 * ground. */
static void note_area(const vista_mosaic *mosaic, const vista_ground *ground,
                      vista_world_record *world)
{
    vista_span span = {0};
    VISTA_EACH (const vista_ground_tile, tile, ground->tiles) {
        const vista_rect rect = vista_rect_under(&tile->plan);
        const double spacing = vista_mosaic_spacing(mosaic, vista_rect_grown(rect, -1e-3));
        const bool counts = !tile->child_count && !(spacing > 1.5 * mosaic->spacing);
        for (int i = 0; counts && i < 2; i++) {
            const vista_geodetic corner = vista_plane_place(i ? rect.max : rect.min, 0);
            vista_span_include(&span, (vista_point){corner.longitude, corner.latitude});
        }
    }
    vista_note_area(span.started ? span.lonlat : (vista_rect){{-180, -90}, {180, 90}}, world);
}

vista_status vista_sea_finish(const vista_mosaic *mosaic, vista_ground *ground,
                              vista_writer *writer, const vista_reporter *reporter,
                              vista_error *error)
{

    vista_world_record *world = &vista_writer_manifest(writer)->world;
    vista_ground_sort(ground);
    note_heights(ground, world);
    note_area(mosaic, ground, world);
    builder f = {ground, writer, VISTA_SEA_SAG - world->lowest,
                 .tree = {.grid = VISTA_GRID_GEODETIC}};
    vista_status status = VISTA_OK;
    for (unsigned i = 0; i < VISTA_GEODETIC_ROOTS && status == VISTA_OK; i++) {
        status = add_branch(&f, vista_geodetic_root(i), NULL, error);
        if (status == VISTA_OK)
            status =
                vista_report_progress(reporter, "sea", (i + 1.0) / VISTA_GEODETIC_ROOTS, error);
    }
    if (status == VISTA_OK)
        status = vista_writer_add_layer(writer, "terrain", VISTA_ROLE_TERRAIN, 0, &f.tree, error);
    world->terrain_triangles -= f.leaf_triangles; /* they would swamp those of the data */
    VISTA_FREE_ARRAY(NULL, f.rows);
    VISTA_FREE_ARRAY(NULL, f.facets);
    vista_tree_free(&f.tree);
    return status;
}
