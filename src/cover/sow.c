/* Making a cell of cover. Each square of a grid has one candidate, at a place that follows from a
 * hash. The ground's triangles are laid over the grid, and then the clearings. */
#include "src/cover/cell.h"
#include "src/ground/clumps.h"
#include "src/view/lister.h"

typedef enum fate { OFF_GROUND, REFUSED, SOWN } fate;

typedef struct candidate {
    uint64_t
        bits; /* from the lowest, 12 each: x, z, its chance, its scale and yaw; 3 for its band */
    float x, y, z;
    uint32_t triangle;
    fate fate;
} candidate;

typedef struct sowing {
    const vista_cover_order *order;
    candidate *grid;
    uint32_t side; /* of the grid */
    float pitch;
} sowing;

/* Squares of the grid. The ends are not included. */
typedef struct span {
    uint32_t first[2], end[2];
} span;

static float share_of(uint64_t bits, int index)
{
    return ((float)(bits >> 12 * index & 4095) + 0.5F) / 4096;
}

static void place_candidates(const sowing *s)
{
    const vista_cover_order *o = s->order;
    const vista_vec3 corner =
        vista_times(vista_sub(vista_space_leave(&o->space, o->corner), o->offset), VISTA_LATTICE);
    const uint64_t seed = vista_derived_id(o->rule.seed, (int64_t)floor(corner.x + 0.5),
                                           (int64_t)floor(corner.z + 0.5));
    for (uint32_t i = 0; i < s->side * s->side; i++) {
        const uint64_t bits = vista_hash_mix(seed, i);
        const uint32_t row = i / s->side;
        s->grid[i] = (candidate){bits, ((float)(i % s->side) + share_of(bits, 0)) * s->pitch, 0,
                                 ((float)row + share_of(bits, 1)) * s->pitch};
    }
}

static span span_under(const sowing *s, const float x[3], const float z[3], float margin)
{
    span under;
    for (int axis = 0; axis < 2; axis++) {
        const float *v = axis ? z : x, side = (float)s->side;
        const float low = VISTA_MIN(v[0], VISTA_MIN(v[1], v[2])) - margin,
                    high = VISTA_MAX(v[0], VISTA_MAX(v[1], v[2])) + margin;
        under.first[axis] = (uint32_t)(low > 0 ? VISTA_MIN(low / s->pitch, side) : 0);
        under.end[axis] = (uint32_t)(high > 0 ? VISTA_MIN(high / s->pitch + 1, side) : 0);
    }
    return under;
}

/* Metres up for each along X and Z. False for a wall. */
static bool slope_of(const vista_ground_triangle *t, float slope[2])
{
    const float bx = t->x[1] - t->x[0], bz = t->z[1] - t->z[0], by = t->y[1] - t->y[0];
    const float cx = t->x[2] - t->x[0], cz = t->z[2] - t->z[0], cy = t->y[2] - t->y[0];
    const float area = bx * cz - bz * cx;
    slope[0] = area != 0 ? (by * cz - cy * bz) / area : 0;
    slope[1] = area != 0 ? (cy * bx - by * cx) / area : 0;
    return area != 0;
}

static bool lies_on(const vista_ground_triangle *t, const candidate *c)
{
    bool left = true, right = true;
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        const float turn =
            (t->x[next] - t->x[i]) * (c->z - t->z[i]) - (t->z[next] - t->z[i]) * (c->x - t->x[i]);
        left &= turn >= 0;
        right &= turn <= 0;
    }
    return left || right;
}

static float mask_at(const uint8_t *mask, const vista_texel_square *at)
{
    const size_t *i = at->indices;
    const float top = (float)mask[i[0]] + (float)(mask[i[1]] - mask[i[0]]) * at->across,
                bottom = (float)mask[i[2]] + (float)(mask[i[3]] - mask[i[2]]) * at->across;
    return (top + (bottom - top) * at->down) / UINT8_MAX;
}

/* The cheapest tests come first. */
static bool survives(const sowing *s, const candidate *c, uint32_t layer)
{
    const vista_cover_order *o = s->order;
    const vista_cover_record *rule = &o->rule;
    const vista_vec3 local = {o->corner.x + c->x, c->y, o->corner.z + c->z};
    const vista_texel_square square = vista_texels_round(&o->window, local.x, local.z);
    const float chance = share_of(c->bits, 2);
    float allowed = rule->density * s->pitch * s->pitch;
    allowed *= o->mask.count ? mask_at(o->mask.items, &square) : 1;
    if (chance >= allowed)
        return false;
    const vista_vec3 point = vista_space_leave(&o->space, local),
                     in_world = vista_sub(point, o->offset);
    const double height = o->grid->height(in_world);
    if (height < rule->height[0] || height > rule->height[1])
        return false;
    if (rule->layer != VISTA_NONE && layer == VISTA_NONE &&
        vista_layer_at(o->texels.items, &square, vista_pattern_place(&o->space, point)) !=
            rule->layer)
        return false;
    const vista_vec3 place = vista_pattern_place(&o->space, in_world);
    return rule->clump_size == 0 ||
           chance < allowed * vista_clump_share(rule->clump_seed, rule->clump_threshold,
                                                place.x / rule->clump_size,
                                                place.z / rule->clump_size);
}

static void sow_triangle(const sowing *s, uint32_t index)
{
    const vista_ground_triangle *t = &s->order->triangles.items[index];
    const float *allowed = s->order->rule.gradient;
    float slope[2];
    if (!slope_of(t, slope))
        return;
    const float gradient = sqrtf(slope[0] * slope[0] + slope[1] * slope[1]);
    if (gradient < allowed[0] || gradient > allowed[1])
        return;
    const span under = span_under(s, t->x, t->z, 0);
    for (uint32_t row = under.first[1]; row < under.end[1]; row++)
        for (uint32_t column = under.first[0]; column < under.end[0]; column++) {
            candidate *c = &s->grid[row * s->side + column];
            if (c->fate != OFF_GROUND || !lies_on(t, c))
                continue;
            c->y = t->y[0] + slope[0] * (c->x - t->x[0]) + slope[1] * (c->z - t->z[0]);
            c->triangle = index;
            c->fate = survives(s, c, t->layer) ? SOWN : REFUSED;
        }
}

static void clear(const sowing *s, const vista_clearing *clearing)
{
    const float margin = s->order->rule.keep_clear;
    const span under = span_under(s, clearing->x, clearing->z, margin);
    for (uint32_t row = under.first[1]; row < under.end[1]; row++)
        for (uint32_t column = under.first[0]; column < under.end[0]; column++) {
            candidate *c = &s->grid[row * s->side + column];
            if (c->fate == SOWN && vista_clearing_is_near(clearing, c->x, c->z, margin))
                c->fate = REFUSED;
        }
}

/* A turn about Y, and then the shortest from Y to the ground's normal. The yaw is a point on a
 * square round the origin, which needs no sine. */
static void turn_slot(const vista_tile_space *space, const vista_ground_triangle *t, uint64_t bits,
                      vista_slot *slot)
{
    float slope[2];
    slope_of(t, slope);
    const double way = 4.0 * share_of(bits, 4) - 2;
    const double y = fabs(way) > 1 ? copysign(1, way) : way, w = VISTA_MIN(2 - fabs(way), 1);
    const double tilt_x = -slope[1], tilt_z = slope[0],
                 tilt_w = 1 + sqrt(1 + tilt_x * tilt_x + tilt_z * tilt_z);
    double q[4] = {tilt_x * w - tilt_z * y, tilt_w * y, tilt_z * w + tilt_x * y, tilt_w * w};
    vista_chain_rotations(q, space->rotation, q);
    const double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (int i = 0; i < 4; i++)
        slot->rotation[i] = (int16_t)(q[i] / length * INT16_MAX);
}

static vista_slot slot_of(const vista_cover_order *o, const candidate *c)
{
    double place[3];
    vista_vec3_store(place, vista_space_leave(&o->space, (vista_vec3){o->corner.x + c->x, c->y,
                                                                      o->corner.z + c->z}));
    const float *scales = o->rule.scale,
                scale = scales[0] + (scales[1] - scales[0]) * share_of(c->bits, 3);
    vista_slot slot = {.scale = {scale, scale, scale}};
    for (int axis = 0; axis < 3; axis++) {
        double corner;
        slot.cell[axis] = vista_cell_of(place[axis], &corner);
        slot.offset[axis] = (float)(place[axis] - corner);
    }
    turn_slot(&o->space, &o->triangles.items[c->triangle], c->bits, &slot);
    return slot;
}

static void fill_patch(const sowing *s, uint32_t index, vista_cover_cell *cell)
{
    const uint32_t side = s->side / VISTA_PATCHES;
    const candidate *first =
        s->grid + (size_t)(index / VISTA_PATCHES * s->side + index % VISTA_PATCHES) * side;
    vista_patch *patch = &cell->patches[index];
    vista_box box = vista_box_empty();
    for (uint32_t band = 0; band < VISTA_BANDS; band++) {
        patch->starts[band] = cell->count;
        for (const candidate *row = first; row < first + (size_t)side * s->side; row += s->side)
            for (const candidate *c = row; c < row + side; c++) {
                if (c->fate != SOWN || (c->bits >> 60) % VISTA_BANDS != band)
                    continue;
                vista_cell_slots(cell)[cell->count++] = slot_of(s->order, c);
                vista_box_include(&box, (vista_vec3){c->x, c->y, c->z}, 0);
            }
    }
    patch->starts[VISTA_BANDS] = cell->count;
    if (patch->starts[0] == cell->count)
        return;
    const vista_vec3 low = vista_vec3_load(box.min),
                     size = vista_sub(vista_vec3_load(box.max), low);
    vista_vec3_narrow(patch->center, vista_rotate(s->order->space.rotation,
                                                  vista_add(low, vista_times(size, 0.5))));
    patch->radius = (float)(vista_length(size) / 2) + s->order->reach;
}

static vista_status harvest(const sowing *s, vista_job *job, vista_error *error)
{
    size_t count = 0;
    for (uint32_t i = 0; i < s->side * s->side; i++)
        count += s->grid[i].fate == SOWN;
    vista_cover_cell *cell = job->content = vista_allocate(job->allocator, vista_cell_bytes(count));
    if (!cell)
        return VISTA_FAIL_MEMORY(error);
    *cell = (vista_cover_cell){vista_space_leave(&s->order->space, s->order->corner)};
    for (uint32_t patch = 0; patch < VISTA_PATCHES * VISTA_PATCHES; patch++)
        fill_patch(s, patch, cell);
    job->bytes = sizeof(vista_asset) + job->entry->ref.size + vista_cell_bytes(count);
    return VISTA_OK;
}

vista_status vista_sow_cell(vista_job *job, vista_error *error)
{
    vista_cover_order *order = job->order;
    VISTA_TRY(vista_clear_additions(order, job->allocator, error));
    const uint32_t side = vista_cell_candidates(&order->rule, order->side);
    const sowing s = {order, vista_allocate(job->allocator, sizeof *s.grid * side * side), side,
                      (float)(order->side / side)};
    if (!s.grid)
        return VISTA_FAIL_MEMORY(error);
    place_candidates(&s);
    for (uint32_t i = 0; i < order->triangles.count; i++)
        sow_triangle(&s, i);
    VISTA_EACH (const vista_clearing, clearing, order->clearings)
        clear(&s, clearing);
    const vista_status status = harvest(&s, job, error);
    vista_release(job->allocator, s.grid);
    return status;
}
