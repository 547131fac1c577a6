/* Writing the recipe that src/decode/buildings.c expands. */
#include <stdlib.h>
#include <xxhash.h>

#include "bake/buildings/town.h"
#include "store/write/streams.h"

_Static_assert((int)VISTA_OUTLINE_CORNERS <= (int)VISTA_MAX_BUILDING_CORNERS, "any must fit");

enum { VERTICES_IN_CORNER = 5 };
enum { STEPS_IN_ERROR = 8 }; /* a coarser tile's lattice has at least this many */

typedef struct writing {
    const vista_town *town;
    const vista_tile_draft *tile;
    vista_town_record record;
    vista_buffer streams[VISTA_TOWN_TABLES];
    unsigned free_bits; /* in the last byte of the bits */
    bool out_of_memory;

    /* Of the last building. */
    uint64_t numbers[2];
    int32_t start[2], foot;

    /* Of the building at hand, by its corners' numbers in the recipe, which follow each ring. */
    int32_t places[VISTA_OUTLINE_CORNERS][2];
    uint16_t next[VISTA_OUTLINE_CORNERS];
    uint16_t renumbered[VISTA_OUTLINE_CORNERS]; /* by their numbers in the town */
    double eaves;
    int32_t last_point[3]; /* of its roof's faces */

    const vista_building *kept[VISTA_TILE_CORNERS];
} writing;

uint32_t vista_building_corners(const vista_building *b, double tolerance)
{
    /* Leaving it out moves its roof to the ground, or its walls to its middle. */
    if (fmin(b->roof - b->foot + b->min_height, b->span) < tolerance)
        return 0;
    return b->box_error < tolerance ? VISTA_MIN(b->corner_count, 4) : b->corner_count;
}

/* A flat roof at half the rise is off by the other half. */
static bool is_pitched(const vista_building *b, double tolerance)
{
    return b->pitch.shape && b->pitch.rise / 2 >= tolerance;
}

/* From where a sill's height is no error, nobody sees that the ground cuts a window. */
static bool has_plinths(const vista_building *b, double tolerance)
{
    return tolerance < VISTA_LOWEST_SILL && vista_building_corners(b, tolerance) == b->corner_count;
}

uint32_t vista_building_cost(const vista_building *b, double tolerance)
{
    const uint32_t corners = vista_building_corners(b, tolerance);
    const uint32_t plinths = has_plinths(b, tolerance) ? 4 * b->sunken_walls : 0;
    const uint32_t roof =
        corners && is_pitched(b, tolerance) ? b->pitch_vertices[corners != b->corner_count] : 0;
    return corners * (b->is_raised ? 2 : 1) +
           (roof + plinths + VERTICES_IN_CORNER - 1) / VERTICES_IN_CORNER;
}

static vista_footprint footprint_of(const vista_town *town, const vista_building *b, bool is_boxed)
{
    static const uint16_t box_roof[] = {0, 1, 2, 0, 2, 3};
    if (is_boxed)
        return (vista_footprint){b->box, box_roof, 4, VISTA_COUNT_OF(box_roof)};
    return (vista_footprint){&town->corners.items[b->first_corner],
                             &town->roofs.items[b->first_index], b->corner_count, b->index_count};
}

static void count_face(void *user, const vista_roof_face *face)
{
    *(uint32_t *)user += face->count;
}

void vista_building_count_pitch(const vista_town *town, vista_building *b)
{
    for (int is_boxed = 0; b->pitch.shape && is_boxed < 2; is_boxed++) {
        const vista_footprint footprint = footprint_of(town, b, is_boxed);
        vista_roof_faces(&b->pitch, &footprint, count_face, &b->pitch_vertices[is_boxed]);
    }
}

static void put_byte(writing *w, vista_town_table table, uint32_t byte)
{
    w->out_of_memory |= !vista_put_byte(&w->streams[table], byte);
}

static void put_value(writing *w, vista_town_table table, uint64_t value)
{
    vista_buffer *bits = &w->streams[VISTA_TOWN_BITS];
    unsigned length = 0;
    while (length < 64 && value >> length)
        length++;
    put_byte(w, table, length);
    while (length > 1) {
        if (!w->free_bits)
            put_byte(w, VISTA_TOWN_BITS, 0), w->free_bits = 8;
        if (w->out_of_memory)
            return;
        const unsigned count = VISTA_MIN(length - 1, w->free_bits);
        length -= count, w->free_bits -= count;
        bits->items[bits->count - 1] |=
            (uint8_t)((value >> (length - 1) & ((1U << count) - 1)) << w->free_bits);
    }
}

static void put_signed(writing *w, vista_town_table table, int64_t value)
{
    put_value(w, table, (uint64_t)value << 1 ^ (value < 0 ? UINT64_MAX : 0));
}

static void put_id(writing *w, const vista_building *b)
{
    const uint64_t *numbers = b->id_source.numbers;
    if (b->id_source.form == VISTA_ID_BY_PLACE) {
        put_signed(w, VISTA_TOWN_PLACES, (int64_t)(numbers[0] - w->numbers[0]));
        put_signed(w, VISTA_TOWN_PLACES, (int64_t)(numbers[1] - w->numbers[1]));
    } else {
        put_value(w, VISTA_TOWN_PLACES, numbers[0] - w->numbers[0]);
    }
    memcpy(w->numbers, numbers, sizeof w->numbers);
}

/* Heights are rounded down, so that a wall's foot never hangs above the ground. */
static int32_t to_steps(const writing *w, int axis, double metres)
{
    const vista_mesh_record *mesh = &w->record.mesh;
    const double steps = (metres - w->tile->origin[axis] - mesh->offset[axis]) / mesh->scale[axis];
    return (int32_t)(axis == 1 ? steps : steps + 0.5);
}

/* Returns how many rings there are. Each is a stretch of the corners, in one order or the other. */
static uint32_t follow_rings(writing *w, const vista_corner *corners, uint32_t count)
{
    uint32_t rings = 0;
    for (uint32_t done = 0; done < count; rings++) {
        const uint32_t first = done;
        for (uint32_t i = first; done == first || i != first; i = corners[i].next, done++) {
            w->renumbered[i] = (uint16_t)done;
            w->places[done][0] = to_steps(w, 0, corners[i].at.x);
            w->places[done][1] = to_steps(w, 2, corners[i].at.z);
            w->next[done] = (uint16_t)(corners[i].next == first ? first : done + 1);
        }
    }
    return rings;
}

/* Returns how many corners it has. */
static uint32_t put_ring(writing *w, uint32_t first)
{
    int32_t(*c)[2] = w->places + first, wall[2] = {0};
    uint32_t count = 1;
    while (w->next[first + count - 1] != first)
        count++;
    put_value(w, VISTA_TOWN_COUNTS, count);
    for (int axis = 0; axis < 2; axis++) {
        put_signed(w, VISTA_TOWN_PLACES, c[0][axis] - w->start[axis]);
        w->start[axis] = c[0][axis];
    }
    for (uint32_t i = 1; i < count; i++) {
        const int axis = vista_wall_axis(wall);
        const int32_t step[2] = {c[i][0] - c[i - 1][0], c[i][1] - c[i - 1][1]};
        if (i == 3 && count == 4) {
            put_signed(w, VISTA_TOWN_SLANTS, step[axis] - c[0][axis] + c[1][axis]);
            put_signed(w, VISTA_TOWN_SLANTS, step[!axis] - c[0][!axis] + c[1][!axis]);
        } else {
            put_signed(w, VISTA_TOWN_WALLS, step[axis]);
            put_signed(w, i == 1 ? VISTA_TOWN_WALLS : VISTA_TOWN_SLANTS,
                       step[!axis] - vista_predict_slant(wall, axis, step[axis]));
        }
        memcpy(wall, step, sizeof wall);
    }
    return count;
}

static void put_roof(writing *w, const uint16_t *indices, uint32_t count)
{
    for (uint32_t i = 0, at = 0; i < count; i += 3) {
        const uint16_t ear[] = {w->renumbered[indices[i]], w->renumbered[indices[i + 1]],
                                w->renumbered[indices[i + 2]]};
        uint32_t walk = 0;
        for (; at != ear[0] && walk <= VISTA_LONGEST_ROOF_WALK; walk++)
            at = w->next[at];
        if (w->next[ear[0]] != ear[1] || w->next[ear[1]] != ear[2])
            walk = VISTA_LONGEST_ROOF_WALK + 1;
        put_byte(w, VISTA_TOWN_ROOFS, walk);
        for (int k = 0; k < 3 && walk > VISTA_LONGEST_ROOF_WALK; k++)
            put_value(w, VISTA_TOWN_COUNTS, ear[k]);
        at = ear[0];
        w->next[at] = ear[2];
    }
}

static void put_face(void *user, const vista_roof_face *face)
{
    writing *w = user;
    const double normal[] = {face->normal.x, face->normal.y, face->normal.z};
    put_value(w, VISTA_TOWN_COUNTS, face->count);
    for (int axis = 0; axis < 3; axis++)
        put_signed(w, VISTA_TOWN_SLANTS, lround(normal[axis] * INT8_MAX));
    for (const vista_vec3 *p = face->points; p < face->points + face->count; p++) {
        const double point[] = {p->x, w->eaves + fmax(p->y, 0), p->z};
        for (int axis = 0; axis < 3; axis++) {
            const int32_t steps = to_steps(w, axis, point[axis]);
            put_signed(w, VISTA_TOWN_WALLS, steps - w->last_point[axis]);
            w->last_point[axis] = steps;
        }
    }
    w->record.vertex_count += face->count;
    w->record.mesh.surface_index_count += 3 * (face->count - 2);
}

static void put_pitch(writing *w, const vista_building *b, const vista_footprint *footprint)
{
    w->last_point[0] = w->places[0][0];
    w->last_point[1] = to_steps(w, 1, w->eaves);
    w->last_point[2] = w->places[0][1];
    vista_roof_faces(&b->pitch, footprint, put_face, w);
    put_value(w, VISTA_TOWN_COUNTS, 0);
}

/* For each wall, how many rows of windows are left out since the ground reaches their sills. */
static void put_plinths(writing *w, const vista_building *b, const vista_footprint *footprint)
{
    const double height = w->eaves - b->foot, sill = 0.2; /* of a row */
    const double rows = vista_count_bays((float)height, b->storey_height);
    uint8_t blank[VISTA_OUTLINE_CORNERS];
    for (uint32_t i = 0; i < footprint->corner_count; i++) {
        const double ground = footprint->corners[i].ground;
        const bool is_sunken = has_plinths(b, w->tile->error) && rows && ground > VISTA_LOWEST_SILL;
        blank[w->renumbered[i]] =
            is_sunken ? (uint8_t)fmin(ceil(ground / height * rows - sill), fmin(rows, UINT8_MAX))
                      : 0;
    }
    for (uint32_t i = 0; i < footprint->corner_count; i++) {
        put_value(w, VISTA_TOWN_COUNTS, blank[i]);
        w->record.vertex_count += blank[i] ? 4 : 0;
        w->record.mesh.surface_index_count += blank[i] ? 6 : 0;
    }
}

static void put_building(writing *w, const vista_building *b)
{
    const uint32_t count = vista_building_corners(b, w->tile->error);
    const vista_footprint footprint = footprint_of(w->town, b, count != b->corner_count);
    const bool has_pitch = is_pitched(b, w->tile->error),
               has_wall_color = b->wall_color != VISTA_NONE,
               has_roof_color = b->roof_color != VISTA_NONE;
    /* A pitched roof needs no ceiling, but an underside has the same triangles. */
    const uint32_t index_count = has_pitch && !b->is_raised ? 0 : footprint.index_count;
    const uint32_t rings = follow_rings(w, footprint.corners, count);
    const int32_t foot = to_steps(w, 1, b->foot);
    w->eaves = fmax(b->roof - b->pitch.rise / (has_pitch ? 1 : 2), b->foot);
    put_id(w, b);
    put_value(w, VISTA_TOWN_COUNTS,
              VISTA_BUILDING_RING * (rings - 1) + VISTA_BUILDING_UNDERSIDE * b->is_raised +
                  VISTA_BUILDING_PITCH * has_pitch + VISTA_BUILDING_WALL_COLOR * has_wall_color +
                  VISTA_BUILDING_ROOF_COLOR * has_roof_color);
    put_signed(w, VISTA_TOWN_PLACES, foot - w->foot);
    put_value(w, VISTA_TOWN_PLACES, (uint16_t)(to_steps(w, 1, w->eaves) - foot));
    w->foot = foot;
    for (uint32_t done = 0; done < count;)
        done += put_ring(w, done);
    put_signed(w, VISTA_TOWN_COUNTS, (int64_t)(index_count / 3) + 2 - count);
    if (has_wall_color)
        put_value(w, VISTA_TOWN_PLACES, b->wall_color);
    if (has_roof_color)
        put_value(w, VISTA_TOWN_PLACES, b->roof_color);
    if (b->storey_height > 0)
        put_plinths(w, b, &footprint);
    put_roof(w, footprint.indices, index_count);
    w->record.vertex_count += count * (VERTICES_IN_CORNER + b->is_raised);
    w->record.mesh.surface_index_count += 6 * count + (index_count << b->is_raised);
    if (has_pitch)
        put_pitch(w, b, &footprint);
}

static bool share_block(const vista_building *a, const vista_building *b)
{
    return a->set == b->set && a->id_source.form == b->id_source.form &&
           a->storey_height == b->storey_height;
}

static int compare_buildings(const void *left, const void *right)
{
    const vista_building *a = *(const vista_building *const *)left;
    const vista_building *b = *(const vista_building *const *)right;
    const uint64_t keys[][2] = {{a->set, b->set},
                                {a->id_source.form, b->id_source.form},
                                {a->id_source.order, b->id_source.order},
                                {a->id, b->id}};
    for (size_t i = 0; i < VISTA_COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static void put_buildings(writing *w, size_t count)
{
    vista_buffer *head = &w->streams[VISTA_TOWN_HEAD];
    qsort(w->kept, count, sizeof(void *), compare_buildings);
    w->record.building_count = (uint32_t)count;
    w->out_of_memory = !vista_buffer_append(head, &w->record, sizeof w->record);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const vista_building *b = w->kept[first];
        w->numbers[0] = w->numbers[1] = 0;
        for (; end < count && share_block(w->kept[end], b); end++)
            put_building(w, w->kept[end]);
        const vista_block_record block = {b->id_source.seed, (uint32_t)(end - first), b->set,
                                          b->id_source.form, b->storey_height};
        w->out_of_memory |= !vista_buffer_append(head, &block, sizeof block);
    }
    if (!w->out_of_memory)
        memcpy(head->items, &w->record, sizeof w->record); /* now that it has counted them */
}

static void include_building(vista_box *box, const vista_building *b)
{
    vista_rect r = b->extent;
    for (int i = 0; i < 4; i++)
        vista_rect_include(&r, b->box[i].at);
    vista_box_join(box, &(vista_box){{r.min.x, b->foot, r.min.z}, {r.max.x, b->roof, r.max.z}});
}

/* Steps are powers of two, so that walls that touch in the world touch in the mesh. */
static void choose_lattice(vista_mesh_record *mesh, vista_tile_draft *tile)
{
    const double finest = 1.0 / 128;
    for (int axis = 0; axis < 3; axis++) {
        double low = tile->box.min[axis] - tile->origin[axis], step = finest;
        double high = tile->box.max[axis] - tile->origin[axis];
        while ((high - low) / step > UINT16_MAX - 4 || 2 * step * STEPS_IN_ERROR <= tile->error)
            step *= 2;
        mesh->scale[axis] = (float)step;
        mesh->offset[axis] = (float)((floor(low / step) - 1) * step);
        tile->box.min[axis] -= step;
        tile->box.max[axis] += step;
    }
}

/* The tables are quick to write, and their hash is the simplest recipe that cannot miss an edit. */
static vista_status pack(const writing *w, const vista_tile_notes *notes, uint64_t *recipe,
                         vista_made_tiles *made, vista_error *error)
{
    vista_table_draft tables[VISTA_TOWN_TABLES];
    vista_table_plan plan[VISTA_TOWN_MESH_TABLES];
    const int32_t key[] = {w->tile->level, w->tile->x, w->tile->z};
    *recipe = XXH64(key, sizeof key, vista_code_hash());
    for (int i = 0; i < VISTA_TOWN_TABLES; i++) {
        tables[i] = vista_stream_table(vista_town_tag(i), &w->streams[i]);
        *recipe = XXH64(tables[i].records, tables[i].count, *recipe);
    }
    if (vista_tile_notes_find(notes, *recipe, made))
        return VISTA_OK;
    if (!VISTA_PUSH(NULL, *made, (vista_made_tile){*w->tile}))
        return VISTA_FAIL_MEMORY(error);
    vista_packed *packed = &made->items->content;
    vista_plan_town(&w->record, plan);
    VISTA_TRY(vista_pack_recipe(VISTA_BLOB_MESH, tables, VISTA_TOWN_TABLES,
                                vista_planned_size(plan, VISTA_TOWN_MESH_TABLES), packed, error));
    packed->ref.count = w->record.mesh.surface_index_count / 3;
    return VISTA_OK;
}

vista_status vista_town_pack(const vista_town *town, const vista_building *buildings, size_t count,
                             const vista_tile_notes *notes, vista_town_tile *tile,
                             vista_error *error)
{
    writing *w = calloc(1, sizeof *w);
    if (!w)
        return VISTA_FAIL_MEMORY(error);
    size_t kept = 0;
    w->town = town, w->tile = &tile->draft, w->record.material = town->material;
    w->record.texture_span = town->widest_bay;
    tile->draft.box = vista_box_empty();
    for (size_t i = 0; i < count; i++) {
        include_building(&tile->draft.box, &buildings[i]);
        if (vista_building_corners(&buildings[i], tile->draft.error))
            w->kept[kept++] = &buildings[i];
    }
    choose_lattice(&w->record.mesh, &tile->draft);
    put_buildings(w, kept);
    const vista_status status = w->out_of_memory ? VISTA_FAIL_MEMORY(error)
                                : kept           ? pack(w, notes, &tile->recipe, &tile->mesh, error)
                                                 : VISTA_OK;
    for (int i = 0; i < VISTA_TOWN_TABLES; i++)
        vista_buffer_free(&w->streams[i]);
    free(w);
    return status;
}
