#include "bake/instances/leaf_recipe.h"

#include <stdlib.h>

#include "bake/instances/leaf.h"
#include "store/write/streams.h"

enum { PATH_BITS = 2 * VISTA_CANDIDATE_LEVELS, FINEST_CELLS = 1 << VISTA_MAX_NODE_BITS };

/* A finer height grid costs more than it saves. */
enum { SURVIVORS_IN_CELL = 4, MOST_NODES_FOR_SURVIVOR = 2 };

enum { HEAD, QUARTERS, NODES, RISES, LISTED, RULES, STREAMS };

typedef struct writing {
    vista_scatterer *scatterer;
    const vista_survivor *survivors;
    size_t count;
    vista_scatter_record record;
    vista_scatter_frame frame;
    vista_buffer streams[STREAMS];
    uint64_t keys[VISTA_LEAF_INSTANCES]; /* the number of the root cell, and then the path */
    uint16_t shares[VISTA_LEAF_INSTANCES][2];
    uint8_t is_used[FINEST_CELLS + 1]
                   [FINEST_CELLS + 1]; /* of the height grid's cells, then nodes */
    int32_t nodes[(FINEST_CELLS + 1) * (FINEST_CELLS + 1)];
} writing;

static const vista_scatter_rule *rule_of(const writing *w, size_t survivor)
{
    return &w->scatterer->rules->list.items[w->survivors[survivor].rule];
}

static void locate_survivors(writing *w)
{
    const int64_t side = 1 << VISTA_ROOT_BITS;
    for (size_t i = 0; i < w->count; i++) {
        const vista_survivor *s = &w->survivors[i];
        const uint32_t x = (uint32_t)(s->x - w->frame.first_root[0] * side);
        const uint32_t z = (uint32_t)(s->z - w->frame.first_root[1] * side);
        const uint64_t root =
            (z >> VISTA_ROOT_BITS) * w->frame.roots_in_row + (x >> VISTA_ROOT_BITS);
        w->keys[i] = root << PATH_BITS | s->path;
        w->shares[i][0] = (uint16_t)vista_scatter_share(&w->frame, 0, x);
        w->shares[i][1] = (uint16_t)vista_scatter_share(&w->frame, 1, z);
    }
}

/* Marks the cells of a height grid that hold a survivor, and returns how many they are. */
static size_t mark_cells(writing *w, unsigned bits)
{
    size_t marked = 0;
    memset(w->is_used, 0, ((1U << bits) + 1) * sizeof w->is_used[0]);
    for (size_t i = 0; i < w->count; i++) {
        uint8_t *cell = &w->is_used[w->shares[i][1] >> (16 - bits)][w->shares[i][0] >> (16 - bits)];
        marked += !*cell;
        *cell = 1;
    }
    return marked;
}

static void choose_height_grid(writing *w)
{
    unsigned bits = VISTA_MAX_NODE_BITS;
    while (bits && (size_t)1 << 2 * bits > MOST_NODES_FOR_SURVIVOR * w->count)
        bits--;
    while (mark_cells(w, bits) * SURVIVORS_IN_CELL > w->count && bits)
        bits--;
    for (size_t row = 1U << bits; row != SIZE_MAX; row--)
        for (size_t column = 1U << bits; column != SIZE_MAX; column--)
            w->is_used[row][column] |= w->is_used[row - (row > 0)][column] |
                                       w->is_used[row][column - (column > 0)] |
                                       w->is_used[row - (row > 0)][column - (column > 0)];
    w->record.node_bits = (uint8_t)bits;
}

/* The last nodes are moved onto the tile, so that they need no other's ground. */
static double node_place(const writing *w, int axis, size_t index)
{
    const double size = w->record.size[axis];
    const double along = ldexp((size + 1) * (double)index, -w->record.node_bits);
    return ((double)w->record.corner[axis] + VISTA_CLAMP(along, 1, size - 1)) / VISTA_LATTICE;
}

/* A node that no survivor needs is left as it is predicted. */
static vista_status write_nodes(writing *w, vista_error *error)
{
    const size_t side = ((size_t)1 << w->record.node_bits) + 1;
    const unsigned shift = w->record.node_step_bits;
    int32_t *node = w->nodes;
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side; column++, node++) {
            const uint32_t predicted = vista_predict_node(node, side, column, row);
            vista_ground_hit hit = {0};
            if (w->is_used[row][column])
                VISTA_TRY(vista_ground_height(
                    &w->scatterer->probe,
                    (vista_point){node_place(w, 0, column), node_place(w, 1, row)}, &hit, error));
            const uint32_t height = hit.found ? (uint32_t)vista_to_lattice(hit.height) : predicted;
            const int32_t steps = (int32_t)(height - predicted + (1U << shift >> 1)) >> shift;
            *node = (int32_t)(predicted + ((uint32_t)steps << shift));
            if (!vista_put_number(&w->streams[NODES], vista_zigzag(steps)))
                return VISTA_FAIL_MEMORY(error);
        }
    return VISTA_OK;
}

/* For each cell of a level that holds a survivor, four bits: which of its quarters do. */
static bool write_level(vista_buffer *stream, const uint64_t *keys, size_t count, unsigned level)
{
    const unsigned shift = PATH_BITS - 2 - 2 * level;
    if (!VISTA_RESERVE(NULL, *stream, stream->count + count / 2 + 1))
        return false;
    uint8_t *out = stream->items + stream->count;
    size_t cell = 0;
    unsigned pair = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t is_new = i && (keys[i] ^ keys[i - 1]) >> (shift + 2);
        cell += is_new;
        pair &= (unsigned)(is_new & ~cell) - 1; /* a new byte starts empty */
        pair |= 1U << ((keys[i] >> shift & 3) + 4 * (cell & 1));
        out[cell / 2] = (uint8_t)pair;
    }
    stream->count += cell / 2 + 1;
    return true;
}

static bool write_cells(writing *w, vista_rule_record rule, const uint64_t *keys, size_t count)
{
    uint64_t paths = 0;
    for (size_t i = 0; i < count; i++) {
        rule.root_count += !i || (keys[i] ^ keys[i - 1]) >> PATH_BITS;
        paths |= keys[i];
    }
    while (paths % (UINT64_C(1) << (PATH_BITS - 2 * rule.levels)))
        rule.levels++;
    bool room = vista_buffer_append(&w->streams[RULES], &rule, sizeof rule);
    for (size_t i = 0; room && i < count; i++) {
        const uint64_t gap = (keys[i] >> PATH_BITS) - (i ? keys[i - 1] >> PATH_BITS : 0);
        room = (i && !gap) || vista_put_number(&w->streams[RULES], (uint32_t)gap);
    }
    for (unsigned level = 0; room && level < rule.levels; level++)
        room = write_level(&w->streams[QUARTERS], keys, count, level);
    return room;
}

static bool write_run(writing *w, size_t first, size_t end)
{
    const vista_scatter_rule *rule = rule_of(w, first);
    const unsigned shift = rule->record.step_bits;
    vista_run_record run = vista_start_run(rule->model, rule->set, rule->id_seed);
    run.count = (uint32_t)(end - first);
    run.flags = w->record.grid == VISTA_GRID_GEODETIC ? VISTA_RUN_LISTS_IDS : 0;
    w->record.run_count++;
    w->record.id_count += run.flags ? run.count : 0;
    for (size_t i = first; i < end; i++) {
        const int32_t predicted =
            vista_nodes_height(w->nodes, w->record.node_bits, w->shares[i][0], w->shares[i][1]);
        const uint32_t rise =
            (uint32_t)(w->survivors[i].y >> shift) - (uint32_t)(predicted >> shift);
        if (!vista_put_number(&w->streams[RISES], vista_zigzag((int32_t)rise)))
            return false;
    }
    return vista_buffer_append(&w->streams[HEAD], &run, sizeof run) &&
           write_cells(w, rule->record, w->keys + first, end - first);
}

static bool write_listed(vista_buffer *stream, const void *records, size_t count, size_t stride)
{
    const uint8_t *bytes = records;
    for (size_t byte = 0; byte < stride; byte++)
        for (size_t i = 0, at = byte; i < count; i++, at += stride)
            if (!vista_put_byte(stream, (uint8_t)(bytes[at] - (i ? bytes[at - stride] : 0))))
                return false;
    return true;
}

static bool write_instances(writing *w, const vista_instance_blob *listed)
{
    vista_buffer *head = &w->streams[HEAD], *stream = &w->streams[LISTED];
    bool room = vista_buffer_append(head, &w->record, sizeof w->record) &&
                vista_buffer_append(head, listed->runs, listed->run_count * sizeof *listed->runs) &&
                write_listed(stream, listed->places, listed->count, 12) &&
                write_listed(stream, listed->rotations, listed->count, 8) &&
                write_listed(stream, listed->scales, listed->count, 12) &&
                write_listed(stream, listed->ids, listed->id_count, 8);
    for (size_t first = 0, end = 0; room && first < w->count; first = end) {
        while (end < w->count && w->survivors[end].rule == w->survivors[first].rule)
            end++;
        room = write_run(w, first, end);
    }
    if (room)
        memcpy(head->items, &w->record, sizeof w->record); /* now that it has counted the runs */
    return room && vista_buffer_append(head, w->streams[RULES].items, w->streams[RULES].count);
}

static void begin_record(writing *w, vista_rect square, const vista_instance_blob *listed)
{
    const int64_t west = vista_lattice_bound(square.min.x),
                  north = vista_lattice_bound(square.min.z);
    w->record =
        (vista_scatter_record){{listed->origin[0], listed->origin[1], listed->origin[2]},
                               {west, north},
                               {(uint32_t)(vista_lattice_bound(square.max.x) - west),
                                (uint32_t)(vista_lattice_bound(square.max.z) - north)},
                               .count = listed->count + (uint32_t)w->count,
                               .id_count = listed->id_count,
                               .run_count = listed->run_count,
                               .listed_count = listed->count,
                               .listed_id_count = listed->id_count,
                               .grid = (uint8_t)w->scatterer->stage->layout->site.grid->kind,
                               .node_step_bits = VISTA_MAX_STEP_BITS};
    for (size_t i = 0; i < w->count; i++)
        w->record.node_step_bits =
            (uint8_t)VISTA_MIN(w->record.node_step_bits, rule_of(w, i)->record.step_bits + 1);
    w->frame = vista_scatter_frame_of(&w->record);
}

static vista_status write_recipe(writing *w, const vista_instance_blob *listed,
                                 vista_packed *packed, vista_error *error)
{
    locate_survivors(w);
    choose_height_grid(w);
    VISTA_TRY(write_nodes(w, error));
    if (!write_instances(w, listed))
        return VISTA_FAIL_MEMORY(error);
    const vista_table_draft tables[] = {
        vista_stream_table(VISTA_TAG_SCATTER, &w->streams[HEAD]),
        vista_stream_table(VISTA_TAG_QUARTERS, &w->streams[QUARTERS]),
        vista_stream_table(VISTA_TAG_NODES, &w->streams[NODES]),
        vista_stream_table(VISTA_TAG_RISES, &w->streams[RISES]),
        vista_stream_table(VISTA_TAG_LISTED, &w->streams[LISTED])};
    vista_table_plan plan[VISTA_INSTANCE_TABLES];
    vista_plan_instances(&w->record, plan);
    VISTA_TRY(vista_pack_recipe(VISTA_BLOB_INSTANCES, tables, VISTA_COUNT_OF(tables),
                                vista_planned_size(plan, VISTA_INSTANCE_TABLES), packed, error));
    packed->ref.count = w->record.count;
    packed->ref.extra = w->record.run_count;
    return VISTA_OK;
}

vista_status vista_pack_survivors(vista_scatterer *scatterer, vista_rect square,
                                  const vista_survivor *survivors, size_t count,
                                  const vista_instance_blob *listed, vista_packed *packed,
                                  vista_error *error)
{
    writing *w = malloc(sizeof *w);
    if (!w)
        return VISTA_FAIL_MEMORY(error);
    w->scatterer = scatterer, w->survivors = survivors, w->count = count;
    memset(w->streams, 0, sizeof w->streams);
    begin_record(w, square, listed);
    const vista_status status = write_recipe(w, listed, packed, error);
    for (int i = 0; i < STREAMS; i++)
        vista_buffer_free(&w->streams[i]);
    free(w);
    return status;
}
