#include "bake/flightgear/sketch.h"

#include <stdlib.h>

#include "bake/geodetic/clip.h"
#include "bake/geodetic/sea.h"
#include "bake/terrain/drape.h"

enum { CELLS = VISTA_SKETCH_CELLS, TEXELS = VISTA_SKETCH_TEXELS };

vista_sketch *vista_sketch_create(vista_tile_key key, vista_cell sea)
{
    vista_sketch *sketch = calloc(1, sizeof *sketch);
    for (int i = 0; sketch && i < TEXELS * TEXELS; i++)
        sketch->texels[i / TEXELS][i % TEXELS] = sea;
    if (sketch)
        sketch->key = key;
    return sketch;
}

/* Points in a square grid over a rectangle: the corners of its cells, or their middles. */
typedef struct lattice {
    vista_rect rect;
    int cells;
    double inset;
} lattice;

static lattice heights_of(const vista_sketch *sketch)
{
    return (lattice){vista_plane_tile(sketch->key), CELLS, 0};
}

static lattice texels_of(const vista_sketch *sketch)
{
    return (lattice){vista_plane_tile(sketch->key), TEXELS, 0.5};
}

static vista_point point_of(const lattice *l, double column, double row)
{
    return vista_rect_at(l->rect, (column + l->inset) / l->cells, (row + l->inset) / l->cells);
}

static vista_point index_of(const lattice *l, vista_point at)
{
    const vista_rect *r = &l->rect;
    const double last = l->cells - 2 * l->inset;
    return vista_rect_nearest(
        (vista_rect){{0, 0}, {last, last}},
        (vista_point){(at.x - r->min.x) / (r->max.x - r->min.x) * l->cells - l->inset,
                      (at.z - r->min.z) / (r->max.z - r->min.z) * l->cells - l->inset});
}

typedef struct window {
    int first_column, last_column, first_row, last_row;
} window;

static window window_of(const lattice *l, vista_rect part)
{
    const double slack = 1e-6;
    const vista_point low = index_of(l, part.min), high = index_of(l, part.max);
    return (window){(int)ceil(low.x - slack), (int)(high.x + slack), (int)ceil(low.z - slack),
                    (int)(high.z + slack)};
}

/* Declares `column` and `row`. */
#define EACH_IN(w)                                                                                 \
    for (int row = (w).first_row; row <= (w).last_row; row++)                                      \
        for (int column = (w).first_column; column <= (w).last_column; column++)

/* On the two triangles of its cell, as vista_facets_add_grid parts it. */
static double height_at(const vista_sketch *sketch, const lattice *l, vista_point at)
{
    const vista_point p = index_of(l, at);
    const int column = VISTA_MIN((int)p.x, CELLS - 1), row = VISTA_MIN((int)p.z, CELLS - 1);
    const double u = p.x - column, v = p.z - row;
    const float *north = &sketch->heights[row][column], *south = &sketch->heights[row + 1][column];
    return u + v <= 1 ? north[0] * (1 - u - v) + north[1] * u + south[0] * v
                      : south[1] * (u + v - 1) + north[1] * (1 - v) + south[0] * (1 - u);
}

static vista_cell texel_at(const vista_sketch *sketch, const lattice *l, vista_point at)
{
    const vista_point p = index_of(l, at);
    return sketch->texels[lround(p.z)][lround(p.x)];
}

void vista_sketch_draw(vista_sketch *sketch, const vista_facets *facets, const vista_cell *colors)
{
    const lattice heights = heights_of(sketch), texels = texels_of(sketch);
    double height;
    VISTA_EACH (const vista_facet, facet, *facets) {
        const vista_rect extent = vista_facet_extent(facet);
        const window raised = window_of(&heights, extent), painted = window_of(&texels, extent);
        EACH_IN (raised)
            if (vista_facet_height(facet, point_of(&heights, column, row), &height))
                sketch->heights[row][column] = (float)height;
        EACH_IN (painted)
            if (vista_facet_height(facet, point_of(&texels, column, row), &height))
                sketch->texels[row][column] = colors[facet->material];
    }
    VISTA_EACH (const vista_facet, facet, *facets)
        for (const vista_facet_corner *c = facet->corners; c < facet->corners + 3; c++)
            sketch->error =
                fmaxf(sketch->error, (float)fabs(height_at(sketch, &heights, c->at) - c->height));
}

static vista_cell mean_texel(const vista_sketch *child, const lattice *from, const lattice *to,
                             int column, int row)
{
    int sums[4] = {2, 2, 2, 3}; /* alpha rounds up, so that no land is lost */
    for (int i = 0; i < 4; i++) {
        const vista_point at =
            point_of(to, column + (i & 1 ? 0.25 : -0.25), row + (i & 2 ? 0.25 : -0.25));
        const vista_cell texel = texel_at(child, from, at);
        for (int k = 0; k < 4; k++)
            sums[k] += texel.rgba[k];
    }
    return (vista_cell){.rgba = {(uint8_t)(sums[0] / 4), (uint8_t)(sums[1] / 4),
                                 (uint8_t)(sums[2] / 4), (uint8_t)(sums[3] / 4)}};
}

void vista_sketch_take_child(vista_sketch *sketch, const vista_sketch *child)
{
    const lattice heights = heights_of(sketch), texels = texels_of(sketch);
    const lattice fine_heights = heights_of(child), fine_texels = texels_of(child);
    const vista_rect part = fine_heights.rect;
    const window raised = window_of(&heights, part), painted = window_of(&texels, part);
    EACH_IN (raised)
        sketch->heights[row][column] =
            (float)height_at(child, &fine_heights, point_of(&heights, column, row));
    EACH_IN (painted)
        sketch->texels[row][column] = mean_texel(child, &fine_texels, &texels, column, row);
    const window all = {0, CELLS, 0, CELLS};
    EACH_IN (all) {
        const double own = height_at(sketch, &heights, point_of(&fine_heights, column, row));
        sketch->error =
            fmaxf(sketch->error, child->error + (float)fabs(own - child->heights[row][column]));
    }
}

/* The neighbour may be the sea, or a much coarser sketch, so skirts reach under both. */
static vista_status wrap(vista_tile_key key, vista_facets *facets, double height_step,
                         vista_patch *patch, vista_baked_tile *tile, vista_error *error)
{
    const double margin = 100 + vista_plane_size(vista_plane_tile(key)).z / 200;
    VISTA_EACH (vista_facet, facet, *facets)
        for (vista_facet_corner *c = facet->corners; c < facet->corners + 3; c++)
            c->skirt = (float)(fmax(c->height, 0) + margin);
    VISTA_TRY(vista_patch_wrap(patch, key, facets, height_step, error));
    tile->draft = patch->draft;
    tile->plan = patch->plan;
    return VISTA_OK;
}

static vista_status pack(const vista_patch *patch, vista_baked_tile *tile, vista_error *error)
{
    VISTA_TRY(vista_pack_mesh(&patch->mesh, NULL, 0, tile->blobs, error));
    tile->blob_count = 1;
    return VISTA_OK;
}

vista_status vista_facets_bake(vista_tile_key key, vista_facets *facets, double height_step,
                               vista_baked_tile *tile, vista_error *error)
{
    vista_patch patch = {0};
    vista_status status = wrap(key, facets, height_step, &patch, tile, error);
    if (status == VISTA_OK)
        status = pack(&patch, tile, error);
    tile->draft.error = (float)vista_length(vista_vec3_widen(patch.mesh.scale)) / 2;
    vista_patch_free(&patch);
    return status;
}

static bool is_open_sea(const vista_sketch *sketch, const lattice *texels, const vista_facet *facet)
{
    const window under = window_of(texels, vista_facet_extent(facet));
    EACH_IN (under)
        if (sketch->texels[row][column].rgba[3])
            return false;
    return true;
}

static bool list_facets(const vista_sketch *sketch, vista_facets *facets)
{
    const lattice heights = heights_of(sketch), texels = texels_of(sketch);
    const window all = {0, CELLS, 0, CELLS};
    vista_facet_corner *corners = calloc((size_t)(CELLS + 1) * (CELLS + 1), sizeof *corners);
    if (!corners)
        return false;
    EACH_IN (all)
        corners[row * (CELLS + 1) + column] =
            (vista_facet_corner){point_of(&heights, column, row), sketch->heights[row][column]};
    const bool room = vista_facets_add_grid(facets, corners, CELLS, CELLS, VISTA_NONE);
    VISTA_EACH (vista_facet, facet, *facets)
        if (is_open_sea(sketch, &texels, facet))
            facet->material = VISTA_SEA_MATERIAL;
    free(corners);
    return room;
}

static vista_status add_picture(const vista_sketch *sketch, const vista_patch *patch,
                                vista_baked_tile *tile, vista_error *error)
{
    const lattice texels = texels_of(sketch);
    const window all = {0, TEXELS - 1, 0, TEXELS - 1};
    const double middle = vista_rect_at(texels.rect, 0.5, 0.5).x;
    vista_cell *picture = malloc(sizeof sketch->texels);
    if (!picture)
        return VISTA_FAIL_MEMORY(error);
    EACH_IN (all) {
        vista_point at = vista_patch_texel(patch, column / (TEXELS - 1.0), row / (TEXELS - 1.0));
        at.x = middle + remainder(at.x - middle, 360 * VISTA_DEGREE);
        picture[row * TEXELS + column] = texel_at(sketch, &texels, at);
    }
    const vista_status status =
        vista_drape_encode(picture, TEXELS, VISTA_DRAPE_PHOTOGRAPH, &tile->blobs[1], error);
    tile->blob_count += status == VISTA_OK;
    free(picture);
    return status;
}

vista_status vista_sketch_bake(const vista_sketch *sketch, vista_baked_tile *tile,
                               vista_error *error)
{
    const vista_rect rect = vista_plane_tile(sketch->key);
    const vista_point size = vista_plane_size(rect);
    const double height_step = size.z / 10000;
    vista_facets facets = {0};
    vista_patch patch = {0};
    vista_status status = list_facets(sketch, &facets)
                              ? wrap(sketch->key, &facets, height_step, &patch, tile, error)
                              : VISTA_FAIL_MEMORY(error);
    vista_patch_drape(&patch, TEXELS);
    if (status == VISTA_OK)
        status = pack(&patch, tile, error);
    if (status == VISTA_OK)
        status = add_picture(sketch, &patch, tile, error);
    tile->draft.error = (float)fmax(sketch->error + height_step + vista_curve_error(rect, CELLS),
                                    fmax(size.x, size.z) / TEXELS);
    tile->child_count = 1; /* which they are follows from its key */
    VISTA_FREE_ARRAY(NULL, facets);
    vista_patch_free(&patch);
    return status;
}
