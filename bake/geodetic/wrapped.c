#include "bake/geodetic/wrapped.h"

#include <stdlib.h>

#include "bake/geodetic/sea.h"

enum { CELLS = VISTA_SEA_CELLS };

static vista_vec3 extra_sample_at(vista_tile_work *w, vista_point at)
{
    return (vista_vec3){at.x, vista_mosaic_height(w->terrain->mosaic, &w->cache, at), at.z};
}

/* Samples lie just inside and just outside the land's edge, so that land and sea are fitted
 * independently. */
static vista_status prop_shore(vista_tile_work *w, vista_rect land, vista_sample_sink *take,
                               void *user, vista_error *error)
{
    const double margin = 2 * fmax(w->step.x, w->step.z);
    const vista_rect inside = vista_rect_grown(w->rect, -margin);
    vista_vec3 props[8 * CELLS];
    size_t count = 0;
    for (int i = 0; i < 8 * CELLS; i++) {
        const vista_point at =
            vista_rect_outline(vista_rect_grown(land, i % 2 ? margin : -margin), i / 2, CELLS);
        if (vista_rect_holds(inside, at))
            props[count++] = extra_sample_at(w, at);
    }
    return take(user, props, count, error);
}

vista_status vista_wrapped_extra_samples(vista_tile_work *w, vista_sample_sink *take, void *user,
                                         vista_error *error)
{
    const vista_mosaic *mosaic = w->terrain->mosaic;
    const bool is_sparse = vista_mosaic_count(mosaic, w->rect) < CELLS * CELLS;
    for (int row = 1; row < CELLS && (w->is_coast || is_sparse); row++) {
        vista_vec3 props[CELLS];
        for (int column = 1; column < CELLS; column++)
            props[column - 1] = extra_sample_at(
                w, vista_rect_at(w->rect, (double)column / CELLS, (double)row / CELLS));
        VISTA_TRY(take(user, props, CELLS - 1, error));
    }
    VISTA_EACH (const vista_height_map, map, mosaic->maps) {
        const vista_rect land = vista_rect_overlap(map->land, w->rect);
        if (w->is_coast && vista_rect_has_area(land))
            VISTA_TRY(prop_shore(w, land, take, user, error));
    }
    return VISTA_OK;
}

double vista_wrapped_shortfall(const vista_tile_work *w)
{
    double coarsest = 0;
    VISTA_EACH (const vista_height_map, map, w->terrain->mosaic->maps)
        if (vista_rect_has_area(vista_rect_overlap(map->land, w->rect)))
            coarsest = fmax(coarsest, map->raster.spacing);
    const double samples = w->is_coast ? 0 : (w->rect.max.z - w->rect.min.z) / coarsest;
    return vista_curve_error(w->rect, fmax(samples, CELLS));
}

/* Whether there is sea beyond a border. If so, the skirt must reach down to it. */
static bool faces_sea(const vista_tile_work *w, int border)
{
    const double turn = 360 * VISTA_DEGREE, width = w->step.z;
    vista_rect beyond = w->rect;
    double *low = border < 2 ? &beyond.min.z : &beyond.min.x;
    double *high = border < 2 ? &beyond.max.z : &beyond.max.x;
    const double line = border % 2 ? *high : *low - width;
    *low = border < 2 ? line : remainder(line + width / 2, turn) - width / 2;
    *high = *low + width;
    return vista_mosaic_shore(w->terrain->mosaic, beyond) != VISTA_ALL_LAND;
}

static void set_normal(vista_facet_corner *corner, vista_vec3 local)
{
    const vista_tangent frame = vista_tangent_at(vista_plane_wrap(corner->at, 0));
    vista_vec3_narrow(corner->normal, vista_rotate(frame.rotation, local));
}

static void hang_skirts(vista_tile_work *w, const bool at_sea[4], const vista_tin_point *p,
                        vista_facet_corner *corner)
{
    const vista_tin_point *low = &w->greedy.tin.vertices[0], *high = low + 3;
    const bool on[4] = {p->z == low->z, p->z == high->z, p->x == low->x, p->x == high->x};
    for (int border = 0; border < 4; border++) {
        const vista_border_vertex *v = w->borders[border].vertices;
        while (on[border] && v->at != (border < 2 ? p->x : p->z))
            v++;
        if (on[border])
            corner->skirt = fmaxf(fmaxf(corner->skirt, v->skirt),
                                  at_sea[border] ? p->y + (float)VISTA_SEA_SAG : 0);
    }
    if (on[0] || on[1] || on[2] || on[3]) {
        const bool is_pole = fabs(corner->at.z) == vista_plane_earth().max.z;
        set_normal(corner, is_pole ? (vista_vec3){0, 1, 0} : vista_tile_rim_normal(w, corner->at));
    }
}

static vista_point middle_of(const vista_facet_corner c[3])
{
    return (vista_point){(c[0].at.x + c[1].at.x + c[2].at.x) / 3,
                         (c[0].at.z + c[1].at.z + c[2].at.z) / 3};
}

/* Height maps have the sea at exactly 0. Imagery overrides that where it has data. A coarse tile's
 * triangles cross the shore, so each is classed by what covers most of it. */
static bool is_sea(vista_tile_work *w, const vista_facet_corner c[3])
{
    const vista_point middle = middle_of(c);
    if ((c[0].height != 0 && c[1].height != 0 && c[2].height != 0) ||
        (vista_tile_has_imagery(w, middle) &&
         isfinite(vista_mosaic_spacing(w->terrain->mosaic, (vista_rect){middle, middle}))))
        return false;
    int wet = 0;
    for (int i = 0; i < 3; i++)
        wet += vista_is_sea_level(
            extra_sample_at(w, vista_rect_at((vista_rect){middle, c[i].at}, 0.5, 0.5)).y);
    return wet >= 2;
}

/* Where a coast has been drawn, its shore says what is sea, and not the samples. */
static uint32_t material_of(vista_tile_work *w, const uint16_t indices[3],
                            const vista_facet_corner corners[3])
{
    const vista_work *under = vista_tile_work_under(w, indices);
    if (under && under->is_sea)
        return vista_tile_has_imagery(w, middle_of(corners)) ? VISTA_NONE : VISTA_SEA_MATERIAL;
    if (under)
        return under->material == VISTA_NONE ? VISTA_NONE
                                             : VISTA_FIRST_GROUND_MATERIAL + under->material;
    if (vista_tile_shows_earthworks(w) && vista_earthworks_have_sea(w->terrain->earthworks))
        return VISTA_NONE;
    return is_sea(w, corners) ? VISTA_SEA_MATERIAL : VISTA_NONE;
}

/* Otherwise a cliff's shading would be interpolated far out over the water. */
static void level_normals(vista_facet *facet)
{
    for (vista_facet_corner *c = facet->corners; c < facet->corners + 3; c++)
        vista_vec3_narrow(c->normal, vista_ellipsoid_up(vista_plane_wrap(c->at, 0)));
}

static bool list_facets(vista_tile_work *w, bool cuts_holes, vista_facet_corner *corners,
                        vista_facets *facets)
{
    const vista_tin *tin = &w->greedy.tin;
    bool at_sea[4];
    for (int border = 0; border < 4; border++)
        at_sea[border] = w->has_skirt[border] && faces_sea(w, border);
    for (uint32_t i = 0; i < tin->vertex_count; i++) {
        const vista_tin_point *p = &tin->vertices[i];
        corners[i] = (vista_facet_corner){vista_tile_place(w, p->x, p->z), p->y + 0.0};
        hang_skirts(w, at_sea, p, &corners[i]);
        vista_vec3 normal;
        if (vista_tile_road_normal(w, corners[i].at, &normal))
            set_normal(&corners[i], normal);
    }
    for (uint32_t i = 0; i < tin->triangle_count; i++) {
        const uint16_t *c = tin->triangles[i].corners;
        if (cuts_holes && vista_tile_drops(w, c))
            continue;
        vista_facet facet = {{corners[c[0]], corners[c[2]], corners[c[1]]}};
        int at_pole = 0;
        for (int k = 0; k < 3; k++)
            at_pole += fabs(facet.corners[k].at.z) == vista_plane_earth().max.z;
        facet.material = material_of(w, c, facet.corners);
        if (facet.material == VISTA_SEA_MATERIAL)
            level_normals(&facet);
        if (at_pole < 2 && !VISTA_PUSH(NULL, *facets, facet))
            return false;
    }
    return true;
}

vista_status vista_wrapped_patch(vista_tile_work *w, vista_tile_key key, vista_patch *patch,
                                 vista_error *error)
{
    vista_facets facets = {0};
    vista_facet_corner *corners = calloc(w->greedy.tin.vertex_count, sizeof *corners);
    *patch = (vista_patch){0};
    bool room = corners && list_facets(w, true, corners, &facets);
    if (room && !facets.count) /* it may have to stand in for what ground there is */
        room = list_facets(w, false, corners, &facets);
    const vista_status status =
        room ? vista_patch_wrap(patch, key, &facets, w->greedy.height_step, error)
             : VISTA_FAIL_MEMORY(error);
    free(corners);
    VISTA_FREE_ARRAY(NULL, facets);
    return status;
}

typedef struct survey {
    const vista_tile_work *work;
    const vista_tangent *frame;
    vista_bins bins;
    double worst;
} survey;

static vista_status measure_samples(void *user, const vista_vec3 *samples, size_t count,
                                    vista_error *error)
{
    (void)error;
    survey *s = user;
    for (size_t i = 0; i < count; i++) {
        vista_vec3 sample = samples[i];
        if (!vista_tile_shape_sample(s->work, &sample))
            continue;
        const vista_vec3 p = vista_tangent_enter(
            s->frame, vista_plane_wrap((vista_point){sample.x, sample.z}, sample.y));
        vista_vec3 normal;
        double y;
        if (vista_bins_hit(&s->bins, (vista_point){p.x, p.z}, &y, &normal))
            s->worst = fmax(s->worst, fabs(y - p.y));
    }
    return VISTA_OK;
}

vista_status vista_wrapped_error(vista_tile_work *w, const vista_patch *patch, double *worst,
                                 vista_error *error)
{
    survey s = {w, &patch->frame};
    const vista_status status = vista_bins_fill(&s.bins, &patch->mesh)
                                    ? vista_mosaic_scan(w->terrain->mosaic, &w->cache, w->rect, 1,
                                                        measure_samples, &s, error)
                                    : VISTA_FAIL_MEMORY(error);
    VISTA_FREE_ARRAY(NULL, s.bins.lists);
    *worst = s.worst;
    return status;
}
