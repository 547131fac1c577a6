/* Holes in the ground. A leaf has a vertex at each sample on either side of a hole's edge, so that
 * no triangle straddles it by more than a sample's width; those whose middle is in it are dropped.
 * A globe's shores get such vertices too, since an error in height says nothing of where they run.
 */
#include "bake/terrain/tile.h"

bool vista_tile_is_hole(vista_tile_work *w, double x_steps, double z_steps)
{
    return vista_mask_holds(&w->terrain->holes, &w->cache, vista_tile_place(w, x_steps, z_steps));
}

static vista_surface_kind kind_at(vista_tile_work *w, double x_steps, double z_steps)
{
    const vista_mosaic *mosaic = w->terrain->mosaic;
    if (vista_tile_is_hole(w, x_steps, z_steps))
        return VISTA_SURFACE_HOLE;
    const vista_point at = vista_rect_nearest(w->rect, vista_tile_place(w, x_steps, z_steps));
    const bool is_sea = mosaic->grid->has_sea &&
                        fabs(vista_mosaic_height(mosaic, &w->cache, at)) < VISTA_SHORE_SLACK &&
                        !vista_tile_has_imagery(w, at);
    return is_sea ? VISTA_SURFACE_SEA : VISTA_SURFACE_LAND;
}

static bool is_by_an_edge(vista_tile_work *w, vista_tin_point sample)
{
    double x = (double)sample.x / VISTA_SUBSTEPS, z = (double)sample.z / VISTA_SUBSTEPS;
    vista_point reach = {w->spacing / w->step.x, w->spacing / w->step.z};
    const vista_surface_kind own = kind_at(w, x, z);
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++)
            if (kind_at(w, x + across * reach.x, z + down * reach.z) != own)
                return true;
    return false;
}

bool vista_tile_pin_edges(vista_tile_work *w)
{
    vista_greedy *g = &w->greedy;
    if (w->takes_earthworks && !vista_tile_pin_earthworks(w))
        return false;
    if (!w->has_holes && !(w->has_wet && w->has_dry))
        return true;
    VISTA_EACH (const vista_candidate, c, g->candidates) {
        if (!is_by_an_edge(w, c->point))
            continue;
        if (g->tin.vertex_count == VISTA_TIN_VERTICES)
            return false;
        vista_greedy_pin(g, c->point, (uint16_t)(g->tin.triangle_count - 1));
    }
    return true;
}

bool vista_tile_drops(vista_tile_work *w, const uint16_t corners[3])
{
    if (!w->has_holes && w->has_ground)
        return false;
    double x = 0, z = 0;
    for (int i = 0; i < 3; i++) {
        const vista_tin_point *p = &w->greedy.tin.vertices[corners[i]];
        if (!w->is_exact && !vista_tile_is_hole(w, p->x, p->z))
            return false;
        x += p->x, z += p->z;
    }
    return vista_tile_is_hole(w, x / 3, z / 3);
}
