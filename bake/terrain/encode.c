/* What every recipe of ground has: its record and its rim. */
#include "bake/terrain/encode.h"

#include <stdlib.h>

#include "src/decode/sweep.h"

/* The borders in the order of a recipe's sides. */
static const int side_borders[4] = {0, 3, 1, 2};

/* The multiples of `step`, which include a height of 0. */
static vista_height_steps steps_of(const vista_tile_work *w, double step)
{
    const int64_t stride = VISTA_MAX(llrint(step / w->greedy.height_step), 1),
                  zero = llrint(-w->lowest / w->greedy.height_step);
    return (vista_height_steps){(uint16_t)((zero % stride + stride) % stride), (uint16_t)stride};
}

static void list_side(vista_ground_draft *d, uint32_t index, uint32_t first)
{
    const vista_tile_work *w = d->work;
    const int which = side_borders[index];
    const vista_border *border = &w->borders[which];
    vista_side_record *side = &d->record.sides[index];
    float skirt = 0;
    for (uint32_t i = 0; i < border->count && w->has_skirt[which]; i++)
        skirt = fmaxf(skirt, ceilf(border->vertices[i].skirt / w->greedy.height_step));
    *side = (vista_side_record){(uint16_t)(border->count - 1), (uint16_t)fminf(skirt, UINT16_MAX),
                                steps_of(w, border->height_step)};
    for (uint32_t i = 0; i <= side->edges; i++) {
        vista_tin_point *p = &d->rim[first + i];
        *p = vista_tile_border_point(w, which, index < 2 ? i : side->edges - i);
        const int32_t y = vista_steps_up(w, p->y);
        p->y = (float)y;
        vista_draft_note_height(d, y);
        vista_draft_note_height(d, VISTA_MAX(y - side->skirt, 0));
    }
}

static void put_side(vista_ground_draft *d, uint32_t index, const vista_tin_point *points)
{
    const vista_side_record *side = &d->record.sides[index];
    const uint32_t pitch = vista_side_pitch(&d->record, index);
    const double sine_steps = (double)VISTA_RIM_SINE_STEPS / vista_sine_stride(side->steps);
    vista_side_walk walk = {0};
    for (uint32_t i = 0; i <= side->edges; i++) {
        const vista_tin_point *p = &points[i], *before = i ? p - 1 : p;
        const vista_height_steps steps = vista_side_steps(side, i);
        const uint32_t gap = (uint32_t)abs(p->x - before->x + p->z - before->z),
                       pitches = (gap + pitch / 2) / pitch;
        const double slope =
            vista_tile_rim_slope(d->work, vista_tile_place(d->work, p->x, p->z), index % 2);
        const int32_t sine = (int32_t)lrint(sine_steps * slope / sqrt(1 + slope * slope));
        if (i > 0) {
            vista_draft_number(d, &d->gaps, pitches);
            vista_draft_signed(d, &d->gaps, (int32_t)(gap - pitches * pitch));
        }
        vista_draft_signed(d, &d->rim_values,
                           vista_strides_to(steps, p->y) -
                               vista_strides_to(steps, vista_side_guess(&walk, (float)gap)));
        vista_draft_signed(d, &d->rim_values, sine - walk.sine);
        walk.sine = sine;
        vista_side_step(&walk, (float)gap, p->y);
    }
}

void vista_ground_draft_begin(vista_ground_draft *d, vista_tile_work *w, float height_step)
{
    vista_ground_record *r = &d->record;
    *d = (vista_ground_draft){w, .low = UINT16_MAX, .has_room = true};
    *r = (vista_ground_record){(float)w->lowest,
                               {(float)w->step.x, w->greedy.height_step, (float)w->step.z},
                               .map = w->window.map,
                               .min = {(uint16_t)w->corners[0].x, (uint16_t)w->corners[0].z},
                               .max = {(uint16_t)w->corners[1].x, (uint16_t)w->corners[1].z},
                               .steps = steps_of(w, height_step)};
    vista_tile_drape(w, r->drape);
    for (uint32_t side = 0, first = 0; side < 4; first += r->sides[side++].edges) {
        list_side(d, side, first);
        put_side(d, side, d->rim + first);
    }
}

void vista_ground_draft_free(vista_ground_draft *d)
{
    vista_buffer *const streams[] = {&d->gaps, &d->rim_values, &d->moves, &d->columns, &d->heights};
    for (size_t i = 0; i < VISTA_COUNT_OF(streams); i++)
        vista_buffer_free(streams[i]);
}

vista_status vista_ground_draft_pack(const vista_ground_draft *d, const vista_grid_record *grid,
                                     vista_baked_tile *tile, vista_error *error)
{
    const vista_table_draft tables[] = {
        {VISTA_TAG_GROUND, VISTA_CODEC_RAW, &d->record, 1, sizeof d->record},
        {VISTA_TAG_GRID, VISTA_CODEC_RAW, grid, 1, sizeof *grid},
        vista_stream_table(VISTA_TAG_RIM, &d->rim_values),
        vista_stream_table(VISTA_TAG_GAPS, &d->gaps),
        vista_stream_table(VISTA_TAG_MOVES, &d->moves),
        vista_stream_table(VISTA_TAG_COLUMNS, &d->columns),
        vista_stream_table(VISTA_TAG_HEIGHTS, &d->heights)};
    vista_table_plan plan[VISTA_GROUND_TABLES];
    if (!d->has_room)
        return VISTA_FAIL_MEMORY(error);
    vista_ground_plan(&d->record, grid != NULL, plan);
    VISTA_TRY(vista_pack_recipe(VISTA_BLOB_MESH, tables, VISTA_COUNT_OF(tables),
                                vista_planned_size(plan, VISTA_GROUND_TABLES), tile->blobs, error));
    tile->blobs->ref.count = vista_ground_triangles(&d->record);
    tile->blob_count = 1;
    tile->plan = tile->draft.box = vista_tile_box_between(d->work, d->low, d->high);
    return VISTA_OK;
}
