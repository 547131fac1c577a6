/* The ground under buildings and structures, where no cover grows. */
#include "bake/paint/sheet.h"

static bool add_base(vista_built_ground *built, const vista_placed *placed, const vista_box *box)
{
    const int16_t *q = placed->rotation;
    const double length =
        sqrt((double)q[0] * q[0] + (double)q[1] * q[1] + (double)q[2] * q[2] + (double)q[3] * q[3]);
    const double rotation[4] = {q[0] / length, q[1] / length, q[2] / length, q[3] / length};
    vista_point c[4];
    for (int i = 0; i < 4; i++) {
        const vista_vec3 own = {(i & 1 ? box->max : box->min)[0], 0,
                                (i & 2 ? box->max : box->min)[2]};
        const vista_vec3 corner =
            vista_add(vista_placed_position(placed),
                      vista_rotate(rotation, vista_mul(own, vista_vec3_widen(placed->scale))));
        c[i] = (vista_point){corner.x, corner.z};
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
        if (!strcmp(facts->category, "structures") && !add_base(built, placed, &facts->bounds))
            return false;
    }
    return true;
}

static bool hand_down(const vista_ground *ground, uint32_t first, uint32_t count, vista_rect reach,
                      uint32_t triangle, vista_keys *keys)
{
    for (uint32_t i = first; i < first + count; i++) {
        const vista_ground_tile *tile = &ground->tiles.items[i];
        if (vista_rect_has_area(vista_rect_overlap(vista_rect_under(&tile->plan), reach)) &&
            !(tile->child_count
                  ? hand_down(ground, tile->first_child, tile->child_count, reach, triangle, keys)
                  : VISTA_PUSH(NULL, *keys, (uint64_t)i << 32 | triangle)))
            return false;
    }
    return true;
}

bool vista_built_ground_make(const vista_stage *stage, vista_built_ground *built)
{
    VISTA_EACH (const vista_cover_spec, cover, stage->description->cover)
        built->margin = fmax(built->margin, cover->scatter.keep_clear);
    if (stage->description->cover.count && !list_triangles(stage, built))
        return false;
    for (uint32_t i = 0; i < built->triangles.count; i++)
        if (!hand_down(
                stage->ground, 0, stage->ground->root_count,
                vista_rect_grown(vista_triangle_bounds(&built->triangles.items[i]), built->margin),
                i, &built->by_leaf))
            return false;
    vista_sort(built->by_leaf.items, built->by_leaf.count);
    return true;
}

/* A record reaches less than one tile's side past its own, so a larger triangle goes in pieces. */
bool vista_add_clearing(vista_clearing_list *list, vista_rect square, double margin,
                        const vista_triangle *triangle)
{
    const double side = square.max.x - square.min.x;
    const vista_rect bounds = vista_triangle_bounds(triangle),
                     reach = vista_rect_grown(square, 0.99 * side);
    if (!vista_rect_has_area(
            vista_rect_overlap(bounds, vista_rect_grown(square, fmin(margin, side / 2)))))
        return true;
    if (!vista_rect_holds(reach, bounds.min) || !vista_rect_holds(reach, bounds.max)) {
        vista_triangle halves[2];
        vista_triangle_halve(triangle, halves);
        return vista_add_clearing(list, square, margin, &halves[0]) &&
               vista_add_clearing(list, square, margin, &halves[1]);
    }
    vista_clearing_record record;
    for (int i = 0; i < 3; i++) {
        record.corners[i][0] =
            (int16_t)lround((triangle->corners[i].x - square.min.x) / side * VISTA_CLEARING_STEPS);
        record.corners[i][1] =
            (int16_t)lround((triangle->corners[i].z - square.min.z) / side * VISTA_CLEARING_STEPS);
    }
    return VISTA_PUSH(NULL, *list, record);
}

bool vista_list_clearings(const vista_built_ground *built, uint32_t leaf, vista_rect square,
                          vista_clearing_list *list)
{
    const vista_keys *keys = &built->by_leaf;
    for (size_t i = vista_keys_from(keys, (uint64_t)leaf << 32);
         i < keys->count && keys->items[i] >> 32 == leaf; i++)
        if (!vista_add_clearing(list, square, built->margin,
                                &built->triangles.items[(uint32_t)keys->items[i]]))
            return false;
    return true;
}
