#include "bake/flightgear/bucket.h"

#include <stdlib.h>
#include <vistalod/world.h>

#include "bake/flightgear/btg.h"
#include "bake/flightgear/trees.h"
#include "bake/geodetic/clip.h"
#include "bake/geodetic/sea.h"
#include "src/tiles/geodetic.h"

enum {
    LEAF_FACETS = 12000,
    FINEST_LEVEL = -10,
    AIRPORT_LEVEL = -3 /* where 16 bits place a runway's markings to a few centimetres */
};

#define SNAP 0.05 /* metres: a vertex this near to the bucket's edge is on it */
#define MARKING_LIFT 0.06
#define MAX_HEIGHT 1e5
#define HEIGHT_STEP (1.0 / 16)
#define AIRPORT_HEIGHT_STEP (1.0 / 128)

typedef struct baking {
    vista_model_specs model_specs;
    const vista_flightgear_spec *flightgear;
    const vista_cell *colors;
    vista_buffer *parcel;
    vista_rect rect;
    vista_facets facets;
    VISTA_ARRAY(vista_rect) airports;
    vista_placed_list trees;
} baking;

static uint32_t bucket_at(vista_point at)
{
    const vista_geodetic place = vista_plane_place(at, 0);
    return vista_bucket_index(place.longitude, place.latitude);
}

static bool add_files(const vista_scenery *scenery, uint32_t bucket, bool bases,
                      vista_btg_files *files)
{
    const vista_btg_file *end = scenery->ground.items + scenery->ground.count;
    for (const vista_btg_file *f = vista_scenery_find(scenery, bucket);
         f < end && f->bucket == bucket; f++) {
        bool wanted = f->is_base == bases;
        for (size_t i = 0; i < files->count; i++)
            wanted &= files->items[i] != f;
        if (wanted && !VISTA_PUSH(NULL, *files, f))
            return false;
    }
    return true;
}

bool vista_bucket_files(const vista_scenery *scenery, vista_tile_key key, vista_btg_files *files)
{
    const vista_rect rect = vista_plane_tile(key);
    const double step = rect.max.z - rect.min.z; /* no bucket is narrower */
    const int across = (int)((rect.max.x - rect.min.x) / step);
    bool room = add_files(scenery, bucket_at(vista_rect_at(rect, 0.5, 0.5)), true, files);
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= across; column++) {
            const vista_point at = vista_rect_at(rect, (column + 0.5) / across, row + 0.5);
            room = room && add_files(scenery, bucket_at(at), false, files);
        }
    return room;
}

static double snapped(double value, double low, double high, double reach)
{
    return fabs(value - low) < reach ? low : fabs(value - high) < reach ? high : value;
}

static vista_facet_corner corner_of(vista_rect rect, vista_vec3 point)
{
    const vista_vec3 p = vista_plane_unwrap(point, (rect.min.x + rect.max.x) / 2);
    const double across = SNAP / fmax(vista_plane_shrink(p.z), 1e-6);
    return (vista_facet_corner){
        {snapped(p.x, rect.min.x, rect.max.x, across), snapped(p.z, rect.min.z, rect.max.z, SNAP)},
        p.y};
}

/* On the plane a pole is a line, so a triangle with a corner there becomes a quadrilateral. */
static bool add_facet(baking *b, vista_facet facet)
{
    for (int i = 0; i < 3; i++) {
        vista_facet_corner *pole = &facet.corners[i];
        if (fabs(pole->at.z) != vista_plane_earth().max.z)
            continue;
        const vista_facet_corner *after = &facet.corners[(i + 1) % 3],
                                 *before = &facet.corners[(i + 2) % 3];
        vista_facet rest = {{*pole, *before, *pole}, facet.material};
        pole->at.x = rest.corners[0].at.x = after->at.x;
        rest.corners[2].at.x = before->at.x;
        return vista_facet_clip(&facet, b->rect, &b->facets) &&
               vista_facet_clip(&rest, b->rect, &b->facets);
    }
    return vista_facet_clip(&facet, b->rect, &b->facets);
}

static vista_status add_group(baking *b, const vista_btg *btg, const vista_facet_corner *corners,
                              size_t first, const vista_btg_group *group, vista_error *error)
{
    const vista_land_cover cover = vista_land_cover_of(b->flightgear, group->material);
    const size_t before = b->facets.count;
    bool room = cover.is_known || vista_parcel_put_item(b->parcel, VISTA_BUCKET_MATERIAL,
                                                        group->material, sizeof group->material);
    for (const vista_btg_triangle *t = btg->triangles.items + first;
         room && t < btg->triangles.items + group->end; t++) {
        vista_facet facet = {.material = cover.material};
        for (int i = 0; i < 3; i++) {
            vista_facet_corner *c = &facet.corners[i];
            *c = corners[t->vertices[i]];
            if (!(fabs(c->height) < MAX_HEIGHT))
                return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                                  "at byte %zu: a triangle lies %.0f m from sea level",
                                  group->offset, c->height);
            c->height += strncmp(group->material, "lf_", 3) ? 0 : MARKING_LIFT;
            if (t->normals[i] != VISTA_NONE)
                vista_vec3_narrow(c->normal, btg->normals.items[t->normals[i]]);
        }
        room = add_facet(b, facet);
    }
    for (size_t i = before; room && cover.tree && i < b->facets.count; i++)
        room = vista_trees_plant(b->model_specs, &cover, &b->facets.items[i], &b->trees);
    return room ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status add_triangles(baking *b, const vista_btg *btg, vista_error *error)
{
    vista_facet_corner *corners = calloc(btg->vertices.count + 1, sizeof *corners);
    vista_status status = corners ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; corners && i < btg->vertices.count; i++)
        corners[i] = corner_of(b->rect, vista_add(btg->center, btg->vertices.items[i]));
    for (size_t i = 0; status == VISTA_OK && i < btg->groups.count; i++)
        status = add_group(b, btg, corners, i ? btg->groups.items[i - 1].end : 0,
                           &btg->groups.items[i], error);
    free(corners);
    return status;
}

static vista_status add_file(baking *b, const vista_btg_file *file, vista_error *error)
{
    const size_t before = b->facets.count;
    vista_btg btg;
    vista_status status = vista_btg_read(file->path, &btg, error);
    if (status == VISTA_OK) {
        status = add_triangles(b, &btg, error);
        if (status == VISTA_OK && file->is_base && b->facets.count == before)
            status = VISTA_FAIL(
                error, VISTA_ERROR_FORMAT, "at byte %zu: none of its triangles lies in bucket %u",
                btg.groups.count ? btg.groups.items->offset : 0, (unsigned)file->bucket);
        if (status != VISTA_OK)
            vista_error_prefix(error, "%s", file->path);
    }
    vista_btg_free(&btg);
    vista_rect reach = vista_rect_empty();
    for (size_t i = 3 * before; !file->is_base && i < 3 * b->facets.count; i++)
        vista_rect_include(&reach, b->facets.items[i / 3].corners[i % 3].at);
    return status != VISTA_OK || VISTA_PUSH(NULL, b->airports, reach) ? status
                                                                      : VISTA_FAIL_MEMORY(error);
}

static bool has_airport(const baking *b, vista_tile_key key)
{
    VISTA_EACH (const vista_rect, airport, b->airports)
        if (vista_rect_has_area(vista_rect_overlap(*airport, vista_plane_tile(key))))
            return true;
    return false;
}

static vista_status bake_branch(baking *b, vista_facets *facets, vista_sketch *sketch,
                                vista_error *error);

/* A tile without facets is not stored, and becomes sea. */
static vista_status bake_child(baking *b, const vista_facets *all, vista_tile_key key,
                               vista_sketch *parent, vista_error *error)
{
    const vista_rect rect = vista_plane_tile(key);
    vista_facets own = {0};
    vista_sketch *sketch = vista_sketch_create(key, b->colors[VISTA_SEA_MATERIAL]);
    bool room = sketch != NULL;
    VISTA_EACH (const vista_facet, facet, *all)
        room = room && vista_facet_clip(facet, rect, &own);
    const vista_status status = !room       ? VISTA_FAIL_MEMORY(error)
                                : own.count ? bake_branch(b, &own, sketch, error)
                                            : VISTA_OK;
    if (room && status == VISTA_OK)
        vista_sketch_take_child(parent, sketch);
    VISTA_FREE_ARRAY(NULL, own);
    free(sketch);
    return status;
}

static vista_status bake_branch(baking *b, vista_facets *facets, vista_sketch *sketch,
                                vista_error *error)
{
    const vista_tile_key key = sketch->key;
    const bool is_airport = has_airport(b, key);
    const bool is_leaf = key.level == FINEST_LEVEL || (facets->count <= LEAF_FACETS &&
                                                       (!is_airport || key.level <= AIRPORT_LEVEL));
    vista_tile_key children[4];
    for (unsigned i = 0, count = is_leaf ? 0 : vista_geodetic_children(key, children); i < count;
         i++)
        VISTA_TRY(bake_child(b, facets, children[i], sketch, error));
    if (is_leaf)
        vista_sketch_draw(sketch, facets, b->colors);
    vista_baked_tile tile = {0};
    vista_status status =
        is_leaf ? vista_facets_bake(key, facets, is_airport ? AIRPORT_HEIGHT_STEP : HEIGHT_STEP,
                                    &tile, error)
                : vista_sketch_bake(sketch, &tile, error);
    if (status == VISTA_OK && !(vista_parcel_put_item(b->parcel, VISTA_BUCKET_TILE, NULL, 0) &&
                                vista_parcel_put_tile(b->parcel, &tile)))
        status = VISTA_FAIL_MEMORY(error);
    vista_baked_tile_free(&tile);
    return status;
}

static vista_status bake(baking *b, const vista_btg_files *files, vista_sketch *sketch,
                         vista_error *error)
{
    for (size_t i = 0; i < files->count; i++)
        VISTA_TRY(add_file(b, files->items[i], error));
    VISTA_TRY(bake_branch(b, &b->facets, sketch, error));
    vista_placed_drop_duplicates(&b->trees);
    bool room = true;
    VISTA_EACH (const vista_placed, tree, b->trees)
        room = room && vista_parcel_put_item(b->parcel, VISTA_BUCKET_TREE, tree, sizeof *tree);
    return room && vista_parcel_put_item(b->parcel, VISTA_BUCKET_SKETCH, sketch, sizeof *sketch)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

vista_status vista_bucket_bake(vista_model_specs model_specs,
                               const vista_flightgear_spec *flightgear, vista_tile_key key,
                               const vista_btg_files *files, const vista_cell *colors,
                               vista_buffer *parcel, vista_error *error)
{
    baking b = {model_specs, flightgear, colors, parcel, vista_plane_tile(key)};
    vista_sketch *sketch = vista_sketch_create(key, colors[VISTA_SEA_MATERIAL]);
    const vista_status status = sketch ? bake(&b, files, sketch, error) : VISTA_FAIL_MEMORY(error);
    free(sketch);
    VISTA_FREE_ARRAY(NULL, b.facets);
    VISTA_FREE_ARRAY(NULL, b.airports);
    VISTA_FREE_ARRAY(NULL, b.trees);
    return status;
}
