/* The forest as a colour, so that it stays in the ground's where its trees are no longer drawn. */
#include <stdlib.h>

#include "bake/model/restore.h"
#include "bake/model/view.h"
#include "bake/paint/sheet.h"

enum { VIEW_SIDE = 64, MOST_TEXELS = 2048 };

#define FINEST_PITCH 24.0 /* metres: wide enough for a few trees */
#define CROWN_SHADE 0.6F  /* a crown is darker than level ground of its colour */

/* What one instance hides of the ground, from a low flight. */
typedef struct crown {
    float color[3], area;
} crown;

static vista_status measure_crown(const vista_world_model *model, crown *out, vista_error *error)
{
    vista_view_pixel pixels[VIEW_SIDE * VIEW_SIDE], mean;
    vista_model_view view = {.side = VIEW_SIDE, .pixels = pixels};
    const vista_vec3 slant = vista_normalize((vista_vec3){1, 0.6, 0.4});
    VISTA_TRY(vista_model_restore(model->baked, error));
    if (!vista_view_frame(&view, &model->facts->bounds, slant))
        return VISTA_OK;
    vista_view_draw(&view, (vista_subject){model->baked->levels.geometry, model->baked->palette});
    out->area = (float)(vista_view_mean(&view, &mean) / slant.y);
    for (int k = 0; k < 3; k++)
        out->color[k] = CROWN_SHADE * mean.color[k];
    return VISTA_OK;
}

static void splat_trees(const vista_canopy *canopy, const crown *crowns,
                        const vista_instance_blob *trees)
{
    const double middle = vista_rect_at(canopy->grid.square, 0.5, 0.5).x;
    size_t i = 0;
    for (const vista_run_record *run = trees->runs; run < trees->runs + trees->run_count; run++)
        for (const size_t end = i + run->count; i < end; i++) {
            double place[3];
            for (size_t k = 0; k < 3; k++)
                place[k] = (double)(trees->origin[k] + trees->places[3 * i + k]) / VISTA_LATTICE;
            const vista_vec3 foot = canopy->world->unwrap(vista_vec3_load(place), middle);
            const vista_point at = {foot.x, foot.z};
            const float scale = trees->scales ? trees->scales[3 * i] : 1;
            if (vista_rect_holds(canopy->grid.square, at))
                vista_splat_point(&canopy->grid, canopy->coats, at,
                                  crowns[run->model].area * scale * scale /
                                      vista_x_metres(canopy->world, at.z),
                                  crowns[run->model].color);
        }
}

static vista_status splat_tile(const vista_stage *stage, const vista_blob_ref *ref,
                               const crown *crowns, vista_canopy *canopy, vista_error *error)
{
    vista_bytes blob;
    vista_instance_blob trees;
    VISTA_TRY(vista_writer_read(stage->writer, ref, &blob, error));
    const vista_status status = vista_parse_instances(blob, &trees, error);
    if (status == VISTA_OK)
        splat_trees(canopy, crowns, &trees);
    vista_bytes_free(&blob);
    return status;
}

/* Crowns that stand at random overlap more and more. */
static void saturate(vista_coat *coat)
{
    const float kept = coat->share > 0 ? -expm1f(-coat->share) / coat->share : 0;
    for (int k = 0; k < 3; k++)
        coat->color[k] *= kept;
    coat->share *= kept;
}

vista_status vista_canopy_make(const vista_stage *stage, vista_canopy *canopy, vista_error *error)
{
    const vista_rect extent = vista_mosaic_span(stage->mosaic);
    const double side = vista_rect_longest_side(extent);
    const int size = (int)VISTA_CLAMP(side / FINEST_PITCH, 2, MOST_TEXELS);
    if (!stage->tree_tiles->count)
        return VISTA_OK;
    crown *crowns = vista_arena_take(stage->arena, stage->models->list.count, sizeof *crowns);
    *canopy = (vista_canopy){{{extent.min, {extent.min.x + side, extent.min.z + side}}, size},
                             stage->mosaic->grid,
                             calloc((size_t)size * size, sizeof *canopy->coats)};
    if (!crowns || !canopy->coats)
        return VISTA_FAIL_MEMORY(error);
    VISTA_EACH (const vista_world_model, model, stage->models->list)
        if (model->is_vegetation)
            VISTA_TRY(measure_crown(model, &crowns[model->index], error));
    VISTA_EACH (const vista_blob_ref, ref, *stage->tree_tiles)
        VISTA_TRY(splat_tile(stage, ref, crowns, canopy, error));
    for (size_t i = 0; i < (size_t)size * size; i++)
        saturate(&canopy->coats[i]);
    return VISTA_OK;
}

void vista_canopy_shade(const vista_canopy *canopy, vista_point at, float color[3])
{
    const vista_texel_grid *grid = &canopy->grid;
    if (!canopy->coats)
        return;
    const vista_texel_window window = vista_window_of(grid);
    const double x = vista_x_beside(canopy->world, at.x, vista_rect_at(grid->square, 0.5, 0.5).x);
    const vista_texel_square round = vista_texels_round(&window, x, at.z);
    const float ground[3] = {color[0], color[1], color[2]};
    for (int i = 0; i < 4; i++) {
        const vista_coat *coat = &canopy->coats[round.indices[i]];
        for (int k = 0; k < 3; k++)
            color[k] += vista_corner_share(&round, i) * (coat->color[k] - coat->share * ground[k]);
    }
}
