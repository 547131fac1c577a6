#include "src/decode/scatter.h"

#include "src/tiles/ellipsoid.h"

enum { ORIGIN, RUNS, PLACES, ROTATIONS, SCALES, IDS };
enum { CURVE_BITS = 5, CURVE_SIDE = 1 << CURVE_BITS, CURVE_CELLS = CURVE_SIDE * CURVE_SIDE };
enum { SPARE_CANDIDATES = 4 }; /* a cell's quarters are written before they are counted */

typedef struct angle {
    double cos, sin;
} angle;

typedef struct spot {
    int32_t ground; /* what the height grid says */
    uint32_t along; /* the curve */
} spot;

typedef struct expansion {
    vista_scatter_record record;
    vista_scatter_frame frame;
    vista_table_plan tables[VISTA_INSTANCE_TABLES];
    vista_stream rules, quarters, rises;
    uint32_t done, ids_done;
    vista_candidate *cells, *next_cells;
    int32_t *nodes;
    angle tilt, turn; /* on a globe, half of those of the local frame at the tile's corner */
    int16_t yaws[VISTA_CANDIDATE_YAWS][4];
    uint16_t curve[CURVE_CELLS]; /* how far along a Hilbert curve each cell is */
    uint32_t starts[CURVE_CELLS + 1];
} expansion;

void vista_plan_instances(const vista_scatter_record *record,
                          vista_table_plan tables[VISTA_INSTANCE_TABLES])
{
    tables[ORIGIN] = (vista_table_plan){VISTA_TAG_ORIGIN, 1, 24};
    tables[RUNS] = (vista_table_plan){VISTA_TAG_RUNS, record->run_count, sizeof(vista_run_record)};
    tables[PLACES] = (vista_table_plan){VISTA_TAG_PLACES, record->count, 12};
    tables[ROTATIONS] = (vista_table_plan){VISTA_TAG_ROTATIONS, record->count, 8};
    tables[SCALES] = (vista_table_plan){VISTA_TAG_SCALES, record->count, 12};
    tables[IDS] = (vista_table_plan){VISTA_TAG_IDS, record->id_count, 8};
}

static angle add_angles(angle a, angle b)
{
    return (angle){a.cos * b.cos - a.sin * b.sin, a.sin * b.cos + a.cos * b.sin};
}

/* Exact to rounding within a hundredth of a radian. The C library's differ between platforms. */
static angle small_angle(double radians)
{
    const double square = radians * radians;
    return (angle){1 - square * (1.0 / 2 - square * (1.0 / 24 - square * (1.0 / 720))),
                   radians * (1 - square * (1.0 / 6 - square * (1.0 / 120)))};
}

static angle angle_of(double radians)
{
    enum { DOUBLINGS = 8 };
    angle a = small_angle(radians / (1 << DOUBLINGS));
    for (int i = 0; i < DOUBLINGS; i++)
        a = add_angles(a, a);
    return a;
}

/* The nearest whole number, modulo 2^32, of a value within 2^51. No value is undefined. */
static uint32_t nearest(double value)
{
    const double shifted = value + 0x1.8p52;
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return (uint32_t)bits;
}

#define HALF_ANGLE_IN_STEP (VISTA_RADIANS / 2 / VISTA_PLANE_DEGREE / VISTA_LATTICE)

static void prepare_angles(expansion *e)
{
    const angle step = angle_of(-VISTA_PI / VISTA_CANDIDATE_YAWS);
    angle half = {0, 1};
    for (int i = 0; i < VISTA_CANDIDATE_YAWS; i++, half = add_angles(half, step)) {
        e->yaws[i][1] = (int16_t)nearest(half.sin * INT16_MAX);
        e->yaws[i][3] = (int16_t)nearest(half.cos * INT16_MAX);
    }
    e->turn = angle_of(VISTA_PI / 4 + (double)e->record.corner[0] * HALF_ANGLE_IN_STEP);
    e->tilt = angle_of(VISTA_PI / 2 + (double)e->record.corner[1] * HALF_ANGLE_IN_STEP);
}

/* Each doubling lays four turned copies of the curve so far end to end. */
static void prepare_curve(expansion *e)
{
    uint32_t *path = e->starts; /* of z * CURVE_SIDE + x */
    path[0] = 0;
    for (uint32_t side = 1, count = 1; side < CURVE_SIDE; side *= 2, count *= 4)
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t swapped = path[i] % CURVE_SIDE * CURVE_SIDE + path[i] / CURVE_SIDE;
            path[count + i] = path[i] + side * CURVE_SIDE;
            path[2 * count + i] = path[count + i] + side;
            path[3 * count + i] = (side - 1) * CURVE_SIDE + 2 * side - 1 - swapped;
            path[i] = swapped;
        }
    for (uint32_t i = 0; i < CURVE_CELLS; i++)
        e->curve[path[i]] = (uint16_t)i;
}

static bool read_nodes(expansion *e, vista_stream stream)
{
    const size_t side = ((size_t)1 << e->record.node_bits) + 1;
    int32_t *node = e->nodes;
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side; column++, node++) {
            const uint32_t steps = (uint32_t)vista_unzigzag(vista_stream_number(&stream));
            *node = (int32_t)(vista_predict_node(node, side, column, row) +
                              (steps << e->record.node_step_bits));
        }
    return !stream.overran;
}

/* The records' first bytes come first, and each byte is what it adds to that of the last record. */
static bool read_listed(expansion *e, vista_stream stream)
{
    for (int i = PLACES; i <= IDS; i++) {
        const vista_table_plan *table = &e->tables[i];
        const size_t count = i == IDS ? e->record.listed_id_count : e->record.listed_count;
        if (count > table->count)
            return false;
        for (size_t byte = 0; byte < table->stride; byte++)
            for (size_t at = 0, sum = 0; at < count; at++) {
                sum += vista_stream_byte(&stream);
                ((uint8_t *)table->records)[at * table->stride + byte] = (uint8_t)sum;
            }
    }
    return !stream.overran;
}

/* Replaces the cells of a level with those of their quarters that hold a survivor. Returns how many
 * those are, or more than `most`. */
static uint32_t descend(expansion *e, uint32_t level, uint32_t count, uint32_t most)
{
    vista_candidate *cells = e->cells, *next = e->next_cells;
    const uint8_t *taken = e->quarters.next;
    uint32_t found = 0;
    if ((count + 1) / 2 > (size_t)(e->quarters.end - taken))
        return UINT32_MAX;
    e->quarters.next += (count + 1) / 2;
    for (uint32_t i = 0; i < count && found <= most; i++) {
        const uint32_t bits = taken[i / 2] >> 4 * (i % 2);
        vista_candidate quarters[4];
        vista_quarter_candidates(cells[i], level, quarters);
        for (int k = 0; k < 4; k++) {
            next[found] = quarters[k];
            found += bits >> k & 1;
        }
    }
    e->cells = next, e->next_cells = cells;
    return found;
}

static bool find_survivors(expansion *e, const vista_rule_record *rule, uint32_t wanted)
{
    uint32_t count = rule->root_count, root = 0;
    if (count > wanted || rule->levels > VISTA_CANDIDATE_LEVELS)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        root += vista_stream_number(&e->rules);
        e->cells[i] =
            vista_root_candidate(rule->seed, e->frame.first_root, root % e->frame.roots_in_row,
                                 root / e->frame.roots_in_row);
    }
    for (uint32_t level = 0; level < rule->levels && count <= wanted; level++)
        count = descend(e, level, count, wanted);
    return count == wanted;
}

/* Begins a counting sort along the curve, so that each 64 of a run will lie close together. */
static void locate_survivors(expansion *e, uint32_t count, spot *spots)
{
    const vista_scatter_frame frame = e->frame;
    const uint32_t node_bits = e->record.node_bits;
    memset(e->starts, 0, sizeof e->starts);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t u = vista_scatter_share(&frame, 0, e->cells[i].x),
                       v = vista_scatter_share(&frame, 1, e->cells[i].z);
        const uint32_t along =
            e->curve[(v >> (16 - CURVE_BITS)) * CURVE_SIDE + (u >> (16 - CURVE_BITS))];
        spots[i] = (spot){vista_nodes_height(e->nodes, node_bits, u, v), along};
        e->starts[1 + along]++;
    }
    for (uint32_t i = 1, sum = 0; i < CURVE_CELLS; i++)
        e->starts[i] = sum += e->starts[i];
}

/* Moves an instance from the plane, where it is placed from the tile's corner, onto the globe. */
static void wrap(const expansion *e, uint32_t place[3], int16_t rotation[4])
{
    const double squash =
        VISTA_POLE_RADIUS * VISTA_POLE_RADIUS / (VISTA_EQUATOR_RADIUS * VISTA_EQUATOR_RADIUS);
    const angle turn = add_angles(e->turn, small_angle(place[0] * HALF_ANGLE_IN_STEP));
    const angle tilt = add_angles(e->tilt, small_angle(place[2] * HALF_ANGLE_IN_STEP));
    /* These are 90 degrees more than the longitude, and 180 less the latitude. */
    const angle east = add_angles(turn, turn), south = add_angles(tilt, tilt);
    const double normal =
        VISTA_EQUATOR_RADIUS * VISTA_LATTICE / sqrt(1 - (1 - squash) * south.sin * south.sin);
    const double height = (int32_t)place[1], from_axis = -(normal + height) * south.cos;
    place[0] = nearest(from_axis * east.sin);
    place[1] = nearest(-from_axis * east.cos);
    place[2] = nearest((normal * squash + height) * south.sin);
    const double frame[4] = {turn.cos * tilt.sin, turn.sin * tilt.sin, turn.sin * tilt.cos,
                             turn.cos * tilt.cos};
    const double y = rotation[1], w = rotation[3];
    rotation[0] = (int16_t)nearest(frame[0] * w - frame[2] * y);
    rotation[1] = (int16_t)nearest(frame[1] * w + frame[3] * y);
    rotation[2] = (int16_t)nearest(frame[2] * w + frame[0] * y);
    rotation[3] = (int16_t)nearest(frame[3] * w - frame[1] * y);
}

/* Places them on the plane, from `origin`, which counts from the first root cell. */
static void place_survivors(expansion *e, uint32_t count, const vista_rule_record *rule,
                            const uint32_t origin[3])
{
    uint32_t(*places)[3] = (uint32_t(*)[3])e->tables[PLACES].records + e->done;
    int16_t(*rotations)[4] = (int16_t(*)[4])e->tables[ROTATIONS].records + e->done;
    float(*scales)[3] = (float(*)[3])e->tables[SCALES].records + e->done;
    const vista_candidate *cells = e->cells;
    const uint32_t shift = rule->step_bits, x = origin[0], y = origin[1], z = origin[2];
    spot *spots = (spot *)e->next_cells;
    vista_stream rises = e->rises;
    float steps[VISTA_CANDIDATE_SCALES];
    for (uint32_t i = 0; i < VISTA_CANDIDATE_SCALES; i++)
        steps[i] = vista_scale_in(rule->scale, i);
    locate_survivors(e, count, spots);
    for (uint32_t i = 0; i < count; i++) {
        const vista_candidate c = cells[i];
        const uint32_t at = e->starts[spots[i].along]++;
        const uint32_t rise = rises.next < rises.end && *rises.next < 128
                                  ? *rises.next++
                                  : vista_stream_number(&rises);
        places[at][0] = c.x - x;
        places[at][1] =
            (((uint32_t)(spots[i].ground >> shift) + vista_unzigzag(rise)) << shift) - y;
        places[at][2] = c.z - z;
        memcpy(rotations[at], e->yaws[vista_candidate_yaw(c)], sizeof *rotations);
        scales[at][0] = scales[at][1] = scales[at][2] = steps[vista_candidate_scale(c)];
    }
    e->rises = rises;
}

/* The two hemispheres share their x and z, so the ids follow from the places on the plane. */
static void wrap_run(expansion *e, const vista_run_record *run)
{
    const vista_scatter_record *r = &e->record;
    for (size_t i = e->done; i < e->done + run->count; i++) {
        uint32_t *place = (uint32_t *)e->tables[PLACES].records + 3 * i;
        ((uint64_t *)e->tables[IDS].records)[e->ids_done++] =
            vista_derived_id(run->id_seed, (int64_t)((uint64_t)r->corner[0] + place[0]),
                             (int64_t)((uint64_t)r->corner[1] + place[2]));
        wrap(e, place, (int16_t *)e->tables[ROTATIONS].records + 4 * i);
        for (int axis = 0; axis < 3; axis++)
            place[axis] -= (uint32_t)r->origin[axis];
    }
}

static bool expand_run(expansion *e, const vista_run_record *run)
{
    const vista_scatter_record *r = &e->record;
    const bool is_on_globe = r->grid == VISTA_GRID_GEODETIC;
    vista_rule_record rule;
    vista_stream_read(&e->rules, &rule, sizeof rule);
    if (run->count > r->count - e->done ||
        (is_on_globe && run->count > r->id_count - e->ids_done) ||
        rule.step_bits > VISTA_MAX_STEP_BITS || !find_survivors(e, &rule, run->count))
        return false;
    uint32_t origin[3] = {e->frame.corner[0], 0, e->frame.corner[1]};
    if (!is_on_globe) {
        origin[0] += (uint32_t)r->origin[0] - (uint32_t)r->corner[0];
        origin[1] += (uint32_t)r->origin[1];
        origin[2] += (uint32_t)r->origin[2] - (uint32_t)r->corner[1];
    }
    place_survivors(e, run->count, &rule, origin);
    if (is_on_globe)
        wrap_run(e, run);
    e->done += run->count;
    return !e->rules.overran && !e->rises.overran;
}

static bool expand_runs(expansion *e)
{
    vista_run_record *runs = e->tables[RUNS].records;
    uint64_t first = 0;
    vista_stream_read(&e->rules, runs, e->record.run_count * sizeof *runs);
    e->done = e->record.listed_count, e->ids_done = e->record.listed_id_count;
    for (uint32_t i = 0; i < e->record.run_count; first += runs[i++].count)
        if (first >= e->record.listed_count && !expand_run(e, &runs[i]))
            return false;
    return e->done == e->record.count && e->ids_done == e->record.id_count && !e->rules.overran;
}

bool vista_expand_scatter(const vista_recipe *recipe)
{
    expansion e = {.rules = vista_recipe_stream(recipe, VISTA_TAG_SCATTER),
                   .quarters = vista_recipe_stream(recipe, VISTA_TAG_QUARTERS),
                   .rises = vista_recipe_stream(recipe, VISTA_TAG_RISES)};
    vista_stream_read(&e.rules, &e.record, sizeof e.record);
    vista_plan_instances(&e.record, e.tables);
    if (e.record.node_bits > VISTA_MAX_NODE_BITS || e.record.node_step_bits > VISTA_MAX_STEP_BITS ||
        !vista_recipe_lay_out(recipe, e.tables, VISTA_INSTANCE_TABLES))
        return false;
    const size_t room = (size_t)e.record.count + SPARE_CANDIDATES;
    const size_t side = ((size_t)1 << e.record.node_bits) + 1;
    e.cells =
        vista_recipe_scratch(recipe, 2 * room * sizeof *e.cells + side * side * sizeof *e.nodes);
    if (!e.cells)
        return false;
    e.next_cells = e.cells + room;
    e.nodes = (int32_t *)(e.next_cells + room);
    e.frame = vista_scatter_frame_of(&e.record);
    memcpy(e.tables[ORIGIN].records, e.record.origin, sizeof e.record.origin);
    prepare_angles(&e);
    prepare_curve(&e);
    return read_nodes(&e, vista_recipe_stream(recipe, VISTA_TAG_NODES)) &&
           read_listed(&e, vista_recipe_stream(recipe, VISTA_TAG_LISTED)) && expand_runs(&e);
}
