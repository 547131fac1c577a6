/* Listing ground cover. It thins out with distance a band at a time, and a band fades as it goes.
 * All of that follows from the distance alone, so cover keeps no state for a viewer. */
#include "src/draw/stages.h"

/* Within this share of its range, cover is whole. */
static const float WHOLE_WITHIN = 0.25F;

/* A fade has this many steps, so that few batches change as one moves. */
enum { FADE_STEPS = 16 };

/* One view's pass over a cell. */
typedef struct cell_pass {
    const vista_cover_cell *cell;
    const vista_lod_chain *model;
    const vista_model *facts;
    vista_vec3 viewer; /* from the cell's corner */
    float range;
    double distance_per_error; /* at the model's largest */
} cell_pass;

/* The coarsest that is within the viewer's pixel error, and so needs no fade; or else the nearest
 * to that which can be drawn. */
static unsigned level_at(const cell_pass *pass, double distance)
{
    unsigned level = 0;
    while (level + 1 < pass->facts->level_count &&
           pass->facts->errors[level + 1] * pass->distance_per_error < distance)
        level++;
    return pass->model->substitute[level];
}

static void list_slots(const vista_culler *c, const cell_pass *pass, unsigned level, uint32_t first,
                       uint32_t end, float weight)
{
    for (; first < end; first += VISTA_LANES)
        vista_gather_range(c->out, vista_model_node(pass->model, level), false,
                           pass->cell->first_slot + first,
                           vista_first_bits(VISTA_MIN(end - first, VISTA_LANES)), weight);
}

static void list_patch(const vista_culler *c, const cell_pass *pass, const vista_patch *patch)
{
    const double distance = vista_length(vista_sub(vista_vec3_widen(patch->center), pass->viewer));
    const float left = VISTA_CLAMP((1 - (float)distance / pass->range) / (1 - WHOLE_WITHIN), 0, 1);
    const unsigned steps = (unsigned)(left * left * VISTA_BANDS * FADE_STEPS),
                   bands = steps / FADE_STEPS;
    const unsigned level = level_at(pass, distance - patch->radius);
    if (level >= VISTA_IMPOSTOR || pass->facts->radius < vista_smallest_radius(c->view, distance))
        return;
    list_slots(c, pass, level, patch->starts[0], patch->starts[bands], 1);
    if (steps % FADE_STEPS)
        list_slots(c, pass, level, patch->starts[bands], patch->starts[bands + 1],
                   (float)(steps % FADE_STEPS) / FADE_STEPS);
}

static void cull_cell(const vista_culler *c, const cell_pass *pass)
{
    enum { COUNT = VISTA_PATCHES * VISTA_PATCHES };
    float x[COUNT + VISTA_SIMD_PADDING] = {0}, y[COUNT + VISTA_SIMD_PADDING] = {0},
                    z[COUNT + VISTA_SIMD_PADDING] = {0}, radius[COUNT + VISTA_SIMD_PADDING] = {0};
    const vista_patch *patches = pass->cell->patches;
    const vista_planes planes = vista_frustum_planes(&c->view->planes, ~0U, pass->cell->corner);
    vista_mask filled = 0, inside;
    for (unsigned i = 0; i < COUNT; i++) {
        x[i] = patches[i].center[0], y[i] = patches[i].center[1], z[i] = patches[i].center[2];
        radius[i] = patches[i].radius;
        filled |= (vista_mask)(patches[i].starts[0] < patches[i].starts[VISTA_BANDS]) << i;
    }
    VISTA_EACH_BIT (i, filled & c->step->kernels->cull(&planes, &(vista_spheres){x, y, z, radius},
                                                       COUNT, &inside))
        list_patch(c, pass, &patches[i]);
}

static bool may_show(const vista_culler *c, const vista_cover_site *site, double range)
{
    return site->viewers >> c->view->camera->view.viewer & 1 &&
           vista_plot_distance(&site->plot,
                               vista_space_enter(&site->plot.space, c->viewer->position)) < range;
}

void vista_cull_cover(const vista_culler *c)
{
    const vista_view *view = &c->view->camera->view;
    VISTA_EACH (const vista_cover_site, site, c->drawing->cover->sites) {
        const vista_cover_cell *cell = vista_site_cell(c->step->cache, site);
        if (!cell || !cell->count ||
            !may_show(c, site, vista_cover_range(c->step, site->plot.rule)))
            continue;
        const cell_pass pass = {cell,
                                vista_model_at(c->step, site->plot.model),
                                c->step->worlds->shown->world.models[site->plot.model],
                                vista_sub(c->viewer->position, cell->corner),
                                (float)vista_cover_range(c->step, site->plot.rule),
                                vista_tile_distance_per_error(c->step, view->viewer) *
                                    site->plot.rule->scale[1]};
        if ((!view->shadow || pass.facts->casts_shadows) &&
            vista_view_takes_class(c->view, pass.model->cls))
            cull_cell(c, &pass);
    }
}
