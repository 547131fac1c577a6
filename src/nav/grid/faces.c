/* What one triangle does to the cells below it. */
#include "src/nav/grid/voxels.h"

/* Meshes that meet are placed by floats, so they may miss each other by this much. */
static const double SEAM = 1e-3;

/* The cells whose square of a given half side meets a face, seen from above. */
typedef struct footprint {
    int32_t min_x, max_x, min_z, max_z;
    struct edge {
        double x, z;         /* a point on it */
        double out_x, out_z; /* away from the face */
        double reach;        /* of the square, in that direction */
    } edges[3];
} footprint;

static int32_t first_cell(const vista_nav_voxels *v, double from, int32_t corner)
{
    const double cell = ceil(from / v->spec->cell - 0.5);
    return (int32_t)VISTA_CLAMP(cell, corner, corner + v->grid->width);
}

static int32_t last_cell(const vista_nav_voxels *v, double to, int32_t corner)
{
    const double cell = floor(to / v->spec->cell - 0.5);
    return (int32_t)VISTA_CLAMP(cell, corner - 1, corner + v->grid->width - 1);
}

/* Of a box, so it has no edges. */
static footprint footprint_of_box(const vista_nav_voxels *v, const vista_box *box, double half)
{
    const vista_nav_place corner = v->grid->corner;
    return (footprint){
        first_cell(v, box->min[0] - half, corner.x), last_cell(v, box->max[0] + half, corner.x),
        first_cell(v, box->min[2] - half, corner.z), last_cell(v, box->max[2] + half, corner.z)};
}

static footprint footprint_of(const vista_nav_voxels *v, const vista_nav_face *face, double half)
{
    const vista_vec3 *c = face->corners;
    footprint f = footprint_of_box(v, &face->box, half);
    const double turn = vista_cross(vista_sub(c[1], c[0]), vista_sub(c[2], c[0])).y < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        const vista_vec3 along = vista_times(vista_sub(c[(i + 1) % 3], c[i]), turn);
        f.edges[i] = (struct edge){c[i].x, c[i].z, -along.z, along.x,
                                   half * (fabs(along.x) + fabs(along.z))};
    }
    return f;
}

static bool covers(const footprint *f, vista_vec3 middle)
{
    for (const struct edge *e = f->edges; e < f->edges + 3; e++)
        if ((middle.x - e->x) * e->out_x + (middle.z - e->z) * e->out_z > e->reach)
            return false;
    return true;
}

static uint32_t index_of(const vista_nav_grid *grid, vista_nav_spot cell)
{
    return (uint32_t)((cell.z - grid->corner.z) * grid->width + cell.x - grid->corner.x);
}

void vista_nav_mark_shaped(vista_nav_voxels *v, const vista_edit_record *stroke)
{
    const vista_area reach = vista_edit_area(stroke);
    const vista_box box = {{reach.min[0], 0, reach.min[1]}, {reach.max[0], 0, reach.max[1]}};
    const footprint f = footprint_of_box(v, &box, vista_nav_clearance(v->spec));
    for (vista_nav_spot cell = {.z = f.min_z}; cell.z <= f.max_z; cell.z++)
        for (cell.x = f.min_x; cell.x <= f.max_x; cell.x++)
            v->is_shaped[index_of(v->grid, cell)] = true;
}

/* Of the two grounds, a cell has one. */
static bool is_other_ground(const vista_nav_voxels *v, const vista_nav_face *face,
                            vista_nav_spot cell)
{
    return v->is_shaped && face->matter >= VISTA_NAV_GROUND &&
           v->is_shaped[index_of(v->grid, cell)] != face->is_shaped;
}

bool vista_nav_may_sample(const vista_nav_voxels *v, const vista_box *box)
{
    const footprint f = footprint_of_box(v, box, SEAM);
    return f.min_x <= f.max_x && f.min_z <= f.max_z;
}

void vista_nav_sample_face(vista_nav_voxels *v, const vista_nav_face *face)
{
    const footprint f = footprint_of(v, face, SEAM);
    for (vista_nav_spot cell = {.z = f.min_z}; cell.z <= f.max_z; cell.z++) {
        for (cell.x = f.min_x; cell.x <= f.max_x; cell.x++) {
            const vista_vec3 middle = vista_nav_position(v->spec, cell);
            if (!covers(&f, middle) || is_other_ground(v, face, cell))
                continue;
            const vista_vec3 off = vista_sub(middle, face->corners[0]);
            const double y = face->corners[0].y + off.x * face->tilt.x + off.z * face->tilt.z;
            const vista_nav_sample sample = {y, face->tilt, index_of(v->grid, cell), face->material,
                                             face->matter};
            v->out_of_memory |= !VISTA_PUSH(v->allocator, v->samples, sample);
        }
    }
}

enum { MAX_CORNERS = 16 }; /* of a clipped triangle: 7, but rounding may bend it */

typedef struct polygon {
    vista_vec3 corners[MAX_CORNERS];
    int count;
} polygon;

/* Keeps the part of `in` that lies no farther than `limit` one way from the origin. */
static void clip(const polygon *in, int way, double limit, polygon *out)
{
    const vista_vec3 direction = {vista_nav_dx[way], 0, vista_nav_dz[way]};
    out->count = 0;
    for (int i = 0; i < in->count && out->count + 2 <= MAX_CORNERS; i++) {
        const vista_vec3 a = in->corners[i], b = in->corners[i + 1 < in->count ? i + 1 : 0];
        const double over_a = vista_dot(a, direction) - limit;
        const double over_b = vista_dot(b, direction) - limit;
        if (over_a <= 0)
            out->corners[out->count++] = a;
        if ((over_a <= 0) != (over_b <= 0))
            out->corners[out->count++] =
                vista_add(a, vista_times(vista_sub(b, a), over_a / (over_a - over_b)));
    }
}

/* Seen from above. What only touches a cut leaves pieces that have none. */
static bool has_area(const vista_nav_face *face)
{
    const vista_vec3 *c = face->corners;
    return fabs(vista_cross(vista_sub(c[1], c[0]), vista_sub(c[2], c[0])).y) > SEAM * SEAM;
}

void vista_nav_cut_face(vista_nav_voxels *v, const vista_nav_face *face, const vista_box *cuts,
                        size_t count, vista_nav_face_visitor *visit)
{
    while (count && !vista_nav_boxes_meet(&face->box, cuts))
        cuts++, count--;
    if (!count) {
        visit(v, face);
        return;
    }
    const double limits[] = {cuts->max[0], cuts->max[2], -cuts->min[0], -cuts->min[2]};
    polygon inside[2] = {{{face->corners[0], face->corners[1], face->corners[2]}, 3}}, outside;
    for (int way = 0; way < VISTA_NAV_SIDES; way++) {
        clip(&inside[way % 2], vista_nav_opposite(way), -limits[way], &outside);
        clip(&inside[way % 2], way, limits[way], &inside[1 - way % 2]);
        for (int i = 2; i < outside.count; i++) {
            vista_nav_face piece = *face;
            piece.box = vista_box_empty();
            for (int k = 0; k < 3; k++) {
                piece.corners[k] = outside.corners[k ? i - 2 + k : 0];
                vista_box_include(&piece.box, piece.corners[k], 0);
            }
            if (has_area(&piece))
                vista_nav_cut_face(v, &piece, cuts + 1, count - 1, visit);
        }
    }
}

/* How far a face may rise above a floor's plane. A gentle one may be the floor going on uphill. */
static double allowance(const vista_nav_voxels *v, const vista_nav_face *face,
                        const vista_nav_sample *floor, double half)
{
    const double bend = fabsf(face->tilt.x - floor->tilt.x) + fabsf(face->tilt.z - floor->tilt.z);
    return face->is_gentle ? VISTA_MAX(v->spec->step, 2 * half * bend) : v->spec->step;
}

/* Whether a box may reach between two heights above a floor's square. */
static bool is_level_with(const vista_box *box, const vista_nav_sample *floor, double half,
                          double lowest, double highest)
{
    const double lean = half * (fabsf(floor->tilt.x) + fabsf(floor->tilt.z));
    return box->max[1] + lean > floor->y + lowest && box->min[1] - lean < floor->y + highest;
}

static bool is_in_the_way(const vista_nav_voxels *v, const vista_nav_face *face,
                          const vista_nav_sample *floor, vista_vec3 middle, double half)
{
    if (vista_nav_are_one_ground(face->matter, floor->matter))
        return !face->is_gentle;
    /* A wall joins the ground of one world to another's. */
    const bool is_walled = face->matter >= VISTA_NAV_GROUND && floor->matter >= VISTA_NAV_GROUND;
    const double lowest = allowance(v, face, floor, half),
                 highest = is_walled ? INFINITY : v->spec->height;
    if (!is_level_with(&face->box, floor, half, lowest, highest))
        return false;
    middle.y = floor->y;
    polygon part[2];
    part[0].count = 3;
    for (int i = 0; i < 3; i++)
        part[0].corners[i] = vista_sub(face->corners[i], middle);
    for (int way = 0; way < VISTA_NAV_SIDES; way++)
        clip(&part[way % 2], way, half, &part[1 - way % 2]);
    bool reaches_up = false, reaches_down = false;
    for (const vista_vec3 *c = part[0].corners; c < part[0].corners + part[0].count; c++) {
        const double above = c->y - c->x * floor->tilt.x - c->z * floor->tilt.z;
        reaches_up |= above > lowest;
        reaches_down |= above < highest;
    }
    return reaches_up && reaches_down;
}

bool vista_nav_may_obstruct(const vista_nav_voxels *v, const vista_box *box)
{
    const double half = vista_nav_clearance(v->spec);
    const footprint f = footprint_of_box(v, box, half);
    for (int32_t z = f.min_z; z <= f.max_z && f.min_x <= f.max_x; z++) {
        const uint32_t *start = &v->grid->starts[index_of(v->grid, (vista_nav_spot){f.min_x, z})];
        for (uint32_t at = start[0]; at < start[f.max_x - f.min_x + 1]; at++) {
            const vista_nav_sample *floor = &v->samples.items[at];
            if (!floor->is_obstructed &&
                is_level_with(box, floor, half, v->spec->step, v->spec->height))
                return true;
        }
    }
    return false;
}

void vista_nav_obstruct(vista_nav_voxels *v, const vista_nav_face *face)
{
    if (face->matter >= VISTA_NAV_GROUND && face->is_gentle && !v->has_built_floors)
        return;
    const double half = vista_nav_clearance(v->spec);
    const footprint f = footprint_of(v, face, half);
    for (vista_nav_spot cell = {.z = f.min_z}; cell.z <= f.max_z; cell.z++) {
        for (cell.x = f.min_x; cell.x <= f.max_x; cell.x++) {
            const vista_vec3 middle = vista_nav_position(v->spec, cell);
            if (!covers(&f, middle) || is_other_ground(v, face, cell))
                continue;
            const uint32_t *start = &v->grid->starts[index_of(v->grid, cell)];
            for (uint32_t at = start[0]; at < start[1]; at++) {
                vista_nav_sample *floor = &v->samples.items[at];
                floor->is_obstructed =
                    floor->is_obstructed || is_in_the_way(v, face, floor, middle, half);
            }
        }
    }
}
