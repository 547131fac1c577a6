/* The ground under buildings and structures, where no cover grows. */
#include "bake/paint/sheet.h"

static bool add_base(vista_built_ground *built, const vista_bake_grid *grid,
                     const vista_placed *placed, const vista_box *box)
{
    const int16_t *q = placed->rotation;
    const double length =
        sqrt((double)q[0] * q[0] + (double)q[1] * q[1] + (double)q[2] * q[2] + (double)q[3] * q[3]);
    const double rotation[4] = {q[0] / length, q[1] / length, q[2] / length, q[3] / length};
    const vista_vec3 foot = vista_placed_position(placed);
    vista_point c[4];
    for (int i = 0; i < 4; i++) {
        const vista_vec3 own = {(i & 1 ? box->max : box->min)[0], 0,
                                (i & 2 ? box->max : box->min)[2]};
        const vista_vec3 way =
            vista_rotate(rotation, vista_mul(own, vista_vec3_widen(placed->scale)));
        c[i] = (vista_point){foot.x + way.x / vista_x_metres(grid, foot.z), foot.z + way.z};
    }
    return VISTA_PUSH(NULL, built->triangles, ((vista_triangle){{c[0], c[1], c[2]}})) &&
           VISTA_PUSH(NULL, built->triangles, ((vista_triangle){{c[1], c[2], c[3]}}));
}

static bool list_triangles(const vista_stage *stage, vista_built_ground *built)
{
    VISTA_EACH (const vista_obstacle, o, stage->obstacles->list)
        if (o->radius == 0 &&
            !VISTA_PUSH(NULL, built->triangles,
                        ((vista_triangle){{o->corners[0], o->corners[1], o->corners[2]}})))
            return false;
    VISTA_EACH (const vista_placed, placed, *stage->placed) {
        const vista_model_facts *facts = stage->models->list.items[placed->model].facts;
        if (!strcmp(facts->category, "structures") &&
            !add_base(built, stage->ground->grid, placed, &facts->bounds))
            return false;
    }
    return true;
}

static bool hand_down(const vista_ground *ground, uint32_t index, vista_rect reach,
                      uint32_t triangle, vista_keys *keys)
{
    const vista_ground_tile *tile = &ground->tiles.items[index];
    const double shift = vista_x_beside(ground->grid, reach.min.x, tile->plan.min[0]) - reach.min.x;
    reach.min.x += shift, reach.max.x += shift;
    if (!vista_rect_has_area(vista_rect_overlap(vista_rect_under(&tile->plan), reach)))
        return true;
    uint32_t children[4];
    const unsigned count = vista_ground_children(ground, tile, children);
    for (unsigned i = 0; i < count; i++)
        if (!hand_down(ground, children[i], reach, triangle, keys))
            return false;
    return count || VISTA_PUSH(NULL, *keys, (uint64_t)index << 32 | triangle);
}

bool vista_built_ground_make(const vista_stage *stage, vista_built_ground *built)
{
    VISTA_EACH (const vista_cover_spec, cover, stage->description->cover)
        built->margin = fmax(built->margin, cover->scatter.keep_clear);
    if (stage->description->cover.count && !list_triangles(stage, built))
        return false;
    for (uint32_t i = 0; i < built->triangles.count; i++) {
        const vista_rect reach = vista_rect_widened(
            stage->ground->grid, vista_triangle_bounds(&built->triangles.items[i]), built->margin);
        for (uint32_t root = 0; root < stage->ground->root_count; root++)
            if (!hand_down(stage->ground, root, reach, i, &built->by_leaf))
                return false;
    }
    vista_sort(built->by_leaf.items, built->by_leaf.count);
    return true;
}

/* A record reaches less than one tile's side past its own, so a larger triangle goes in pieces. */
static bool add_pieces(vista_clearing_list *list, vista_rect square, double margin,
                       const vista_triangle *triangle)
{
    const vista_point size = {square.max.x - square.min.x, square.max.z - square.min.z};
    const double side = fmin(size.x, size.z);
    const vista_rect bounds = vista_triangle_bounds(triangle),
                     reach = vista_rect_grown(square, 0.99 * side);
    if (!vista_rect_has_area(
            vista_rect_overlap(bounds, vista_rect_grown(square, fmin(margin, side / 2)))))
        return true;
    if (!vista_rect_holds(reach, bounds.min) || !vista_rect_holds(reach, bounds.max)) {
        vista_triangle halves[2];
        vista_triangle_halve(triangle, halves);
        return add_pieces(list, square, margin, &halves[0]) &&
               add_pieces(list, square, margin, &halves[1]);
    }
    vista_clearing_record record;
    for (int i = 0; i < 3; i++) {
        record.corners[i][0] = (int16_t)lround((triangle->corners[i].x - square.min.x) / size.x *
                                               VISTA_CLEARING_STEPS);
        record.corners[i][1] = (int16_t)lround((triangle->corners[i].z - square.min.z) / size.z *
                                               VISTA_CLEARING_STEPS);
    }
    return VISTA_PUSH(NULL, *list, record);
}

bool vista_add_clearing(vista_clearing_list *list, const vista_easel *easel, double margin,
                        const vista_triangle *triangle)
{
    vista_triangle own;
    for (int i = 0; i < 3; i++)
        own.corners[i] = vista_easel_in_span(easel, triangle->corners[i]);
    return add_pieces(list, easel->span, margin, &own);
}

bool vista_list_clearings(const vista_built_ground *built, uint32_t leaf, const vista_easel *easel,
                          vista_clearing_list *list)
{
    const vista_keys *keys = &built->by_leaf;
    for (size_t i = vista_keys_from(keys, (uint64_t)leaf << 32);
         i < keys->count && keys->items[i] >> 32 == leaf; i++)
        if (!vista_add_clearing(list, easel, built->margin,
                                &built->triangles.items[(uint32_t)keys->items[i]]))
            return false;
    return true;
}
