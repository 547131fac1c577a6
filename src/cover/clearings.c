/* The ground that cover keeps off. */
#include "src/cover/cell.h"
#include "src/view/lister.h"

static bool is_removed_later(const vista_edit_record *added, const vista_edit_record *end)
{
    for (const vista_edit_record *later = added + 1; later < end; later++)
        if (later->kind == VISTA_EDIT_REMOVE && later->id == added->id)
            return true;
    return false;
}

static bool clear_base(vista_cover_order *order, const vista_allocator *allocator,
                       const vista_edit_record *added)
{
    const vista_base *base = &order->bases.items[added->model];
    vista_slot turned;
    double rotation[4];
    float x[4], z[4];
    memcpy(turned.rotation, added->rotation, sizeof turned.rotation);
    vista_slot_rotation(&turned, rotation);
    for (int i = 0; i < 4; i++) {
        const vista_vec3 own = {(i & 1 ? base->max : base->min)[0], 0,
                                (i & 2 ? base->max : base->min)[1]};
        const vista_vec3 way =
            vista_rotate(rotation, vista_mul(own, vista_vec3_widen(added->size)));
        const vista_vec3 corner =
            vista_space_enter(&order->space, vista_add(vista_vec3_load(added->place), way));
        x[i] = (float)(corner.x - order->corner.x);
        z[i] = (float)(corner.z - order->corner.z);
    }
    const vista_clearing halves[] = {{{x[0], x[1], x[2]}, {z[0], z[1], z[2]}},
                                     {{x[1], x[2], x[3]}, {z[1], z[2], z[3]}}};
    return VISTA_PUSH(allocator, order->clearings, halves[0]) &&
           VISTA_PUSH(allocator, order->clearings, halves[1]);
}

vista_status vista_clear_additions(vista_cover_order *order, const vista_allocator *allocator,
                                   vista_error *error)
{
    const vista_edit_list *edits = &order->additions.edits;
    VISTA_TRY(vista_excerpt_finish(&order->additions, allocator, error));
    VISTA_EACH (const vista_edit_record, edit, *edits) {
        if (edit->kind != VISTA_EDIT_ADD || edit->model >= order->bases.count)
            continue;
        const vista_base *base = &order->bases.items[edit->model];
        if (base->min[0] < base->max[0] && !is_removed_later(edit, edits->items + edits->count) &&
            !clear_base(order, allocator, edit))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

bool vista_clearing_is_near(const vista_clearing *c, float x, float z, float distance)
{
    int left = 0, right = 0;
    for (int i = 0; i < 3; i++) {
        const float dx = c->x[(i + 1) % 3] - c->x[i], dz = c->z[(i + 1) % 3] - c->z[i];
        const float px = x - c->x[i], pz = z - c->z[i], square = dx * dx + dz * dz;
        const float along = square > 0 ? VISTA_CLAMP((px * dx + pz * dz) / square, 0, 1) : 0;
        const float off_x = px - along * dx, off_z = pz - along * dz;
        if (off_x * off_x + off_z * off_z <= distance * distance)
            return true;
        left += dx * pz - dz * px > 0;
        right += dx * pz - dz * px < 0;
    }
    return left == 3 || right == 3;
}
