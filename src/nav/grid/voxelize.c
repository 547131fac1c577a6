/* Samples the gentle faces at each cell's middle, keeps the samples that have room for the agent,
 * and links them. Faces are tested exactly, so nothing is too thin to be in the way. */
#include "src/base/tangent.h"
#include "src/nav/grid/voxels.h"

enum { RUN = 32 }; /* triangles */

/* The box about a run of a survey's triangles, in their mesh's coordinates. Those that follow each
 * other lie together, so most of a dense mesh is passed over a run at a time. */
typedef struct run_box {
    uint16_t min[3], max[3];
} run_box;

typedef struct pass {
    vista_nav_voxels *voxels;
    vista_box box;
    double steepest; /* a tangent */
    run_box *runs;
    const vista_nav_survey *survey;
    vista_nav_shape shape;
} pass;

static void bound_runs(const vista_nav_survey *survey, run_box *runs)
{
    for (size_t first = 0; first < survey->triangles.count; first += RUN) {
        run_box box = {{UINT16_MAX, UINT16_MAX, UINT16_MAX}};
        for (size_t i = first; i < VISTA_MIN(first + RUN, survey->triangles.count); i++) {
            const vista_nav_triangle *triangle = &survey->triangles.items[i];
            const uint16_t(*c)[3] = triangle->corners;
            for (int k = 0; k < 3; k++) {
                const uint16_t low = VISTA_MIN(c[0][k], c[1][k]),
                               high = VISTA_MAX(c[0][k], c[1][k]);
                box.min[k] = VISTA_MIN(box.min[k], VISTA_MIN(low, c[2][k]));
                box.max[k] = VISTA_MAX(box.max[k], VISTA_MAX(high, c[2][k]));
            }
        }
        runs[first / RUN] = box;
    }
}

/* With a margin for rounding, so that it holds every face as place_face gives it. */
static vista_box place_run(const vista_nav_body *body, const run_box *run)
{
    vista_vec3 middle = body->origin, half = {1e-4, 1e-4, 1e-4};
    for (int k = 0; k < 3; k++) {
        const vista_vec3 axis = body->axes[k], size = {fabs(axis.x), fabs(axis.y), fabs(axis.z)};
        middle = vista_add(middle, vista_times(axis, (run->min[k] + run->max[k]) / 2.0));
        half = vista_add(half, vista_times(size, (run->max[k] - run->min[k]) / 2.0));
    }
    vista_box box;
    vista_vec3_store(box.min, vista_sub(middle, half));
    vista_vec3_store(box.max, vista_add(middle, half));
    return box;
}

/* False if it lies clear of the tile. */
static bool place_face(const pass *p, const vista_nav_body *body,
                       const vista_nav_triangle *triangle, vista_nav_face *face)
{
    face->box = vista_box_empty();
    for (int i = 0; i < 3; i++) {
        vista_vec3 corner = body->origin;
        for (int axis = 0; axis < 3; axis++)
            corner = vista_add(corner, vista_times(body->axes[axis], triangle->corners[i][axis]));
        face->corners[i] = corner;
        vista_box_include(&face->box, corner, 0);
    }
    return vista_nav_boxes_meet(&face->box, &p->box);
}

static void measure_face(const pass *p, bool two_sided, bool mirrored, vista_nav_face *face)
{
    const vista_vec3 *c = face->corners;
    const vista_vec3 normal = vista_cross(vista_sub(c[1], c[0]), vista_sub(c[2], c[0]));
    const bool faces_up = two_sided || (normal.y > 0) != mirrored;
    const double limit = p->steepest * normal.y;
    face->is_gentle = face->matter != VISTA_NAV_PLANT && faces_up && normal.y != 0 &&
                      normal.x * normal.x + normal.z * normal.z <= limit * limit;
    face->tilt = face->is_gentle ? (vista_nav_tilt){(float)(-normal.x / normal.y),
                                                    (float)(-normal.z / normal.y)}
                                 : (vista_nav_tilt){0};
}

static inline void visit_face(const pass *p, const vista_nav_body *body, uint16_t material,
                              bool mirrored, vista_nav_face *face, bool is_sampling)
{
    const bool is_ground = body->matter == VISTA_NAV_GROUND;
    const size_t cuts = body->matter >= VISTA_NAV_WATER ? p->survey->grounds.count - body->rank : 0;
    face->matter = is_ground ? vista_nav_ground_of(body->rank) : (uint8_t)body->matter;
    face->material = material & ~VISTA_NAV_TWO_SIDED;
    measure_face(p, material & VISTA_NAV_TWO_SIDED, mirrored, face);
    if (is_sampling && !face->is_gentle)
        return;
    vista_nav_face_visitor *visit = is_sampling ? vista_nav_sample_face : vista_nav_obstruct;
    if (cuts)
        vista_nav_cut_face(p->voxels, face, p->survey->grounds.items + body->rank, cuts, visit);
    else
        visit(p->voxels, face);
}

static void for_each_in_run(const pass *p, const vista_nav_body *body,
                            const vista_nav_triangle *first, uint32_t count, bool is_sampling)
{
    const bool mirrored = vista_dot(vista_cross(body->axes[0], body->axes[1]), body->axes[2]) < 0;
    for (const vista_nav_triangle *triangle = first; triangle < first + count; triangle++) {
        const uint16_t(*c)[3] = triangle->corners;
        vista_nav_face face;
        face.is_shaped = false;
        if (VISTA_MIN(c[0][1], VISTA_MIN(c[1][1], c[2][1])) <= body->top &&
            place_face(p, body, triangle, &face))
            visit_face(p, body, triangle->material, mirrored, &face, is_sampling);
    }
}

static void for_each_shaped(const pass *p, bool is_sampling)
{
    VISTA_EACH (const vista_nav_shaped_face, shaped, p->shape) {
        vista_nav_face face = {.box = vista_box_empty(), .is_shaped = true};
        for (int i = 0; i < 3; i++)
            vista_box_include(&face.box, face.corners[i] = shaped->corners[i], 0);
        if (vista_nav_boxes_meet(&face.box, &p->box))
            visit_face(p, shaped->body, shaped->material, false, &face, is_sampling);
    }
}

static void for_each_face(const pass *p, bool is_sampling)
{
    const vista_nav_survey *survey = p->survey;
    for_each_shaped(p, is_sampling);
    VISTA_EACH (const vista_nav_body, body, survey->bodies) {
        const bool is_skipped = body->matter == (is_sampling ? VISTA_NAV_PLANT : VISTA_NAV_WATER);
        const uint32_t end = body->first + (is_skipped ? 0 : body->count);
        for (uint32_t at = body->first, count; at < end; at += count) {
            const vista_box box = place_run(body, &p->runs[at / RUN]);
            count = VISTA_MIN(RUN - at % RUN, end - at);
            if (is_sampling
                    ? vista_nav_may_sample(p->voxels, &box)
                    : body->matter == VISTA_NAV_GROUND || vista_nav_may_obstruct(p->voxels, &box))
                for_each_in_run(p, body, &survey->triangles.items[at], count, is_sampling);
        }
    }
}

/* At one height, what is built lies on the ground. */
static int order_of(const vista_nav_sample *sample)
{
    return sample->matter + (sample->matter < VISTA_NAV_GROUND ? UINT8_MAX : 0);
}

/* Lowest first. All that a sample holds counts, so the order of the triangles does not. */
static int compare_samples(const void *left, const void *right)
{
    const vista_nav_sample *a = left, *b = right;
    const double differences[] = {a->y - b->y, order_of(a) - order_of(b), a->tilt.x - b->tilt.x,
                                  a->tilt.z - b->tilt.z, a->material - b->material};
    for (size_t i = 0; i < VISTA_COUNT_OF(differences); i++)
        if (differences[i] != 0)
            return differences[i] < 0 ? -1 : 1;
    return 0;
}

/* Sorts the samples by cell, and sets the grid's starts. */
static bool sort_samples(vista_nav_voxels *v)
{
    const size_t cells = vista_nav_cell_count(v->grid), count = v->samples.count;
    uint32_t *starts = v->grid->starts;
    vista_nav_sample *sorted = vista_allocate(v->allocator, count * sizeof *sorted);
    if (!sorted)
        return false;
    memset(starts, 0, (cells + 1) * sizeof *starts);
    VISTA_EACH (const vista_nav_sample, sample, v->samples)
        starts[sample->cell]++;
    for (size_t cell = 0; cell < cells; cell++)
        starts[cell + 1] += starts[cell];
    VISTA_EACH (const vista_nav_sample, sample, v->samples)
        sorted[--starts[sample->cell]] = *sample;
    vista_release(v->allocator, v->samples.items);
    v->samples.items = sorted;
    v->samples.capacity = count;
    return true;
}

/* Marks those of one cell's samples that are under water, under a roof or short of headroom. */
static void judge_column(vista_nav_voxels *v, vista_nav_sample *samples, uint32_t count)
{
    if (count > 1)
        qsort(samples, count, sizeof *samples, compare_samples);
    bool is_covered = false;
    for (uint32_t i = count; i-- > 0;) {
        const double y = samples[i].y, room = i + 1 < count ? samples[i + 1].y - y : INFINITY;
        is_covered |= samples[i].matter == VISTA_NAV_WATER;
        samples[i].is_obstructed = is_covered || room < v->spec->height ||
                                   y <= v->spec->sea_level + 1.0 / VISTA_NAV_HEIGHT_STEPS ||
                                   !(fabs(y) * VISTA_NAV_HEIGHT_STEPS < VISTA_NAV_MAX_HEIGHT);
        is_covered |= samples[i].matter == VISTA_NAV_BUILDING;
        v->has_built_floors |= samples[i].matter < VISTA_NAV_WATER;
    }
}

static void drop_obstructed(vista_nav_voxels *v)
{
    uint32_t *starts = v->grid->starts, kept = 0;
    for (uint32_t cell = 0, at = 0; cell < vista_nav_cell_count(v->grid); cell++) {
        for (; at < starts[cell + 1]; at++)
            if (!v->samples.items[at].is_obstructed && kept - starts[cell] < VISTA_NAV_MAX_FLOORS)
                v->samples.items[kept++] = v->samples.items[at];
        starts[cell + 1] = kept;
    }
    v->samples.count = v->grid->floor_count = kept;
}

static bool make_floors(const pass *p)
{
    vista_nav_voxels *v = p->voxels;
    vista_nav_grid *grid = v->grid;
    VISTA_EACH (const vista_nav_sample, sample, v->samples)
        grid->has_materials |= sample->material != VISTA_NAV_BARE;
    if (v->samples.count > UINT32_MAX / sizeof(vista_nav_sample) ||
        !vista_nav_grid_allocate(v->allocator, grid, (uint32_t)v->samples.count) ||
        !sort_samples(v))
        return false;
    for (const uint32_t *start = grid->starts; start < grid->starts + vista_nav_cell_count(grid);
         start++)
        judge_column(v, v->samples.items + start[0], start[1] - start[0]);
    drop_obstructed(v);
    for_each_face(p, false);
    drop_obstructed(v);
    for (uint32_t i = 0; i < grid->floor_count; i++) {
        const double height = floor(v->samples.items[i].y * VISTA_NAV_HEIGHT_STEPS + 0.5);
        grid->floors[i] = (uint32_t)(int32_t)height << VISTA_NAV_WAYS;
        if (grid->has_materials)
            grid->materials[i] = v->samples.items[i].material;
    }
    vista_nav_link(v);
    return true;
}

static bool apply_strokes(pass *p)
{
    vista_nav_voxels *v = p->voxels;
    if (!p->survey->strokes.count)
        return true;
    v->is_shaped = vista_allocate_zeroed(v->allocator, vista_nav_cell_count(v->grid), sizeof(bool));
    if (!v->is_shaped)
        return false;
    VISTA_EACH (const vista_edit_record, stroke, p->survey->strokes)
        vista_nav_mark_shaped(v, stroke);
    return vista_nav_shape_ground(v->allocator, p->survey, &p->shape);
}

bool vista_nav_voxelize(const vista_allocator *allocator, const vista_nav_record *spec,
                        vista_nav_place tile, const vista_nav_survey *survey, vista_nav_grid *grid)
{
    vista_nav_voxels v = {allocator, spec, grid, .has_built_floors = survey->grounds.count > 1};
    pass p = {&v, vista_nav_surroundings(spec, tile), vista_half_fov_tangent(2 * spec->slope),
              vista_allocate(allocator, (survey->triangles.count / RUN + 1) * sizeof(run_box)),
              survey};
    *grid = vista_nav_grid_at(spec, tile);
    if (!p.runs)
        return false;
    bound_runs(survey, p.runs);
    v.out_of_memory = !apply_strokes(&p);
    if (!v.out_of_memory)
        for_each_face(&p, true);
    const bool made = !v.out_of_memory && (!v.samples.count || make_floors(&p));
    if (!made || !grid->floor_count)
        vista_nav_grid_free(allocator, grid);
    VISTA_FREE_ARRAY(allocator, v.samples);
    VISTA_FREE_ARRAY(allocator, p.shape);
    vista_release(allocator, v.is_shaped);
    vista_release(allocator, p.runs);
    return made;
}
