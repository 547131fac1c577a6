#include "src/decode/buildings.h"

enum { MESH, PARTS, POSITIONS, NORMALS, COLORS, INDICES, FEATURES, UVS };

static const uint32_t wall_colors[] = {0xe8dcc4, 0xeee8dc, 0xe2c49c, 0xdeb8a4, 0xceccc6, 0xecd6a8};
static const uint32_t roof_colors[] = {0xb06044, 0xbe7454, 0x9c5844, 0x96928c};

typedef struct corner {
    uint16_t at[2], next;
} corner;

typedef struct expansion {
    vista_town_record record;
    vista_table_plan tables[VISTA_TOWN_MESH_TABLES];
    vista_stream streams[VISTA_TOWN_TABLES];
    uint32_t bits, bit_count; /* read from the stream, and not yet used */
    uint32_t vertex_count, index_count, building_count;

    /* Of the building at hand. The next is stored as what it adds to them. */
    uint64_t numbers[2];
    uint16_t start[2], foot;
    corner *corners;
    uint32_t corner_count;
} expansion;

void vista_plan_town(const vista_town_record *record,
                     vista_table_plan tables[VISTA_TOWN_MESH_TABLES])
{
    tables[MESH] = (vista_table_plan){VISTA_TAG_MESH, 1, sizeof record->mesh};
    tables[PARTS] = (vista_table_plan){VISTA_TAG_PARTS, 1, sizeof(vista_part)};
    tables[POSITIONS] = (vista_table_plan){VISTA_TAG_POSITIONS, record->vertex_count, 8};
    tables[NORMALS] = (vista_table_plan){VISTA_TAG_NORMALS, record->vertex_count, 4};
    tables[COLORS] = (vista_table_plan){VISTA_TAG_COLORS, record->vertex_count, 4};
    tables[INDICES] = (vista_table_plan){VISTA_TAG_INDICES, record->mesh.surface_index_count, 2};
    tables[FEATURES] =
        (vista_table_plan){VISTA_TAG_FEATURES, record->building_count, sizeof(vista_feature)};
    tables[UVS] =
        (vista_table_plan){VISTA_TAG_UV0, record->texture_span > 0 ? record->vertex_count : 0, 8};
}

static uint64_t read_value(expansion *e, vista_town_table table)
{
    uint32_t length = vista_stream_byte(&e->streams[table]) % 128;
    uint64_t value = length > 0;
    while (length > 1) {
        const uint32_t count = VISTA_MIN(length - 1, 16);
        for (; e->bit_count < count; e->bit_count += 8)
            e->bits = e->bits << 8 | vista_stream_byte(&e->streams[VISTA_TOWN_BITS]);
        e->bit_count -= count, length -= count;
        value = value << count | (e->bits >> e->bit_count & ((1U << count) - 1));
    }
    return value;
}

/* Modulo 2^64. */
static uint64_t read_signed(expansion *e, vista_town_table table)
{
    const uint64_t code = read_value(e, table);
    return code >> 1 ^ -(code & 1);
}

static uint64_t read_id(expansion *e, const vista_block_record *block)
{
    if (block->id_form == VISTA_ID_BY_PLACE) {
        e->numbers[0] += read_signed(e, VISTA_TOWN_PLACES);
        e->numbers[1] += read_signed(e, VISTA_TOWN_PLACES);
        return vista_derived_id(block->id_seed, (int64_t)e->numbers[0], (int64_t)e->numbers[1]);
    }
    e->numbers[0] += read_value(e, VISTA_TOWN_PLACES);
    return block->id_form == VISTA_ID_IN_SET ? vista_hash_mix(block->id_seed, e->numbers[0])
                                             : e->numbers[0];
}

/* The last of four corners is stored as what a parallelogram lacks. */
static bool read_ring(expansion *e)
{
    const uint32_t count = (uint32_t)read_value(e, VISTA_TOWN_COUNTS);
    corner *c = e->corners + e->corner_count;
    int32_t wall[2] = {0};
    if (count == 0 || count > VISTA_MAX_BUILDING_CORNERS - e->corner_count)
        return false;
    for (int axis = 0; axis < 2; axis++)
        c->at[axis] = e->start[axis] += (uint16_t)read_signed(e, VISTA_TOWN_PLACES);
    for (uint32_t i = 1; i < count; i++) {
        const bool is_fourth = i == 3 && count == 4;
        const int axis = vista_wall_axis(wall);
        const int32_t length =
            (int32_t)(read_signed(e, is_fourth ? VISTA_TOWN_SLANTS : VISTA_TOWN_WALLS));
        uint32_t step[2];
        step[axis] = (uint32_t)length;
        step[!axis] = (uint32_t)read_signed(e, i == 1 ? VISTA_TOWN_WALLS : VISTA_TOWN_SLANTS);
        step[!axis] += is_fourth ? 0 : (uint32_t)vista_predict_slant(wall, axis, length);
        for (int k = 0; k < 2; k++) {
            c[i].at[k] =
                (uint16_t)(c[i - 1].at[k] + step[k] + (is_fourth ? c->at[k] - c[1].at[k] : 0));
            wall[k] = c[i].at[k] - c[i - 1].at[k];
        }
        c[i - 1].next = (uint16_t)(e->corner_count + i);
    }
    c[count - 1].next = (uint16_t)e->corner_count;
    e->corner_count += count;
    return true;
}

static bool has_room(const expansion *e, uint32_t vertices, uint32_t indices)
{
    return vertices <= e->record.vertex_count - e->vertex_count &&
           indices <= e->tables[INDICES].count - e->index_count;
}

static void add_vertex(expansion *e, const corner *c, uint16_t y, const int8_t normal[4],
                       uint32_t rgb)
{
    const size_t vertex = e->vertex_count++;
    const uint8_t color[4] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, UINT8_MAX};
    const uint16_t position[4] = {c->at[0], y, c->at[1], 0};
    memcpy((uint8_t *)e->tables[POSITIONS].records + 8 * vertex, position, 8);
    memcpy((uint8_t *)e->tables[NORMALS].records + 4 * vertex, normal, 4);
    memcpy((uint8_t *)e->tables[COLORS].records + 4 * vertex, color, 4);
}

/* Each wall is one quad, or two: the rows of windows that the ground would cut are left blank. */
static bool add_walls(expansion *e, uint16_t roof, uint32_t color, float storey_height)
{
    static const uint8_t quad[] = {0, 1, 2, 2, 1, 3};
    const float *scale = e->record.mesh.scale;
    const uint16_t height = (uint16_t)(roof - e->foot);
    const float rows = vista_count_bays((float)height * scale[1], storey_height);
    for (const corner *from = e->corners; from < e->corners + e->corner_count; from++) {
        const corner *to = &e->corners[from->next];
        const float x = (float)(to->at[1] - from->at[1]) * scale[2],
                    z = (float)(from->at[0] - to->at[0]) * scale[0];
        const float length = sqrtf(x * x + z * z);
        int8_t outward[4] = {INT8_MAX};
        if (length > 1e-9F && length < 1e9F) {
            outward[0] = (int8_t)((int)(x / length * INT8_MAX + 128.5F) - 128);
            outward[2] = (int8_t)((int)(z / length * INT8_MAX + 128.5F) - 128);
        }
        const float blank = storey_height > 0 ? (uint8_t)read_value(e, VISTA_TOWN_COUNTS) : 0;
        const uint16_t heights[] = {
            roof, (uint16_t)(e->foot + (blank && blank <= rows ? (int)(height * blank / rows) : 0)),
            e->foot};
        for (int part = 0; part <= (blank > 0); part++) {
            if (!has_room(e, 4, VISTA_COUNT_OF(quad)))
                return false;
            for (size_t k = 0; k < VISTA_COUNT_OF(quad); k++)
                ((uint16_t *)e->tables[INDICES].records)[e->index_count++] =
                    (uint16_t)(e->vertex_count + quad[k]);
            if (e->tables[UVS].count && !part && blank <= rows) {
                float *uvs = (float *)e->tables[UVS].records + 2 * (size_t)e->vertex_count;
                uvs[4] = uvs[6] = vista_count_bays(length, storey_height);
                uvs[1] = uvs[5] = rows - blank;
            }
            for (int k = 0; k < 4; k++)
                add_vertex(e, k < 2 ? from : to, heights[part + 1 - k % 2], outward, color);
        }
    }
    return true;
}

/* Each triangle is an ear: three corners in a row, of which the middle one then leaves the ring. */
static bool add_roof(expansion *e, size_t triangles, bool has_underside)
{
    uint16_t *up = (uint16_t *)e->tables[INDICES].records + e->index_count;
    uint16_t *down = up + 3 * triangles;
    uint32_t ear[3] = {0};
    for (size_t i = 0; i < 3 * triangles; i += 3) {
        const uint32_t walk = vista_stream_byte(&e->streams[VISTA_TOWN_ROOFS]);
        for (uint32_t step = 0; walk <= VISTA_LONGEST_ROOF_WALK && step < walk; step++)
            ear[0] = e->corners[ear[0]].next;
        for (size_t k = 0; k < 3; k++) {
            if (walk > VISTA_LONGEST_ROOF_WALK)
                ear[k] = (uint32_t)read_value(e, VISTA_TOWN_COUNTS);
            else if (k)
                ear[k] = e->corners[ear[k - 1]].next;
            if (ear[k] >= e->corner_count)
                return false;
            up[i + 2 - k] = (uint16_t)(e->vertex_count + ear[k]);
            if (has_underside)
                down[i + k] = (uint16_t)(e->vertex_count + e->corner_count + ear[k]);
        }
        e->corners[ear[0]].next = (uint16_t)ear[2];
    }
    e->index_count += (uint32_t)(3 * triangles) << has_underside;
    return true;
}

/* The faces of a pitched roof are convex, and those that stand upright are gables. */
static bool add_pitch(expansion *e, uint16_t y, uint32_t wall_color, uint32_t roof_color)
{
    uint16_t *indices = e->tables[INDICES].records;
    corner c = e->corners[0];
    for (uint32_t count; (count = (uint16_t)read_value(e, VISTA_TOWN_COUNTS));) {
        const uint32_t first = e->vertex_count;
        int8_t normal[4] = {0};
        if (count < 3 || !has_room(e, count, 3 * (count - 2)))
            return false;
        for (int axis = 0; axis < 3; axis++)
            normal[axis] = (int8_t)read_signed(e, VISTA_TOWN_SLANTS);
        for (uint32_t i = 0; i < count; i++) {
            c.at[0] += (uint16_t)read_signed(e, VISTA_TOWN_WALLS);
            y += (uint16_t)read_signed(e, VISTA_TOWN_WALLS);
            c.at[1] += (uint16_t)read_signed(e, VISTA_TOWN_WALLS);
            add_vertex(e, &c, y, normal, normal[1] ? roof_color : wall_color);
            for (uint32_t k = 0; i >= 2 && k < 3; k++)
                indices[e->index_count++] = (uint16_t)(k ? first + i + k - 2 : first);
        }
    }
    return true;
}

static bool add_building(expansion *e, const vista_block_record *block)
{
    static const int8_t up[4] = {0, INT8_MAX}, down[4] = {0, -INT8_MAX};
    const uint64_t id = read_id(e, block);
    const uint32_t first_index = e->index_count;
    const uint32_t shape = (uint32_t)read_value(e, VISTA_TOWN_COUNTS),
                   rings = shape / VISTA_BUILDING_RING + 1;
    const bool has_underside = shape & VISTA_BUILDING_UNDERSIDE;
    e->foot += (uint16_t)read_signed(e, VISTA_TOWN_PLACES);
    const uint16_t roof = (uint16_t)(e->foot + read_value(e, VISTA_TOWN_PLACES));
    e->corner_count = 0;
    for (uint32_t i = 0; i < rings; i++)
        if (!read_ring(e))
            return false;
    const uint32_t corners = e->corner_count;
    const uint32_t triangles = (uint16_t)(corners - 2 + read_signed(e, VISTA_TOWN_COUNTS));
    const uint32_t wall_color =
        shape & VISTA_BUILDING_WALL_COLOR
            ? (uint32_t)read_value(e, VISTA_TOWN_PLACES)
            : wall_colors[vista_hash_mix(1, id) % VISTA_COUNT_OF(wall_colors)];
    const uint32_t roof_color =
        shape & VISTA_BUILDING_ROOF_COLOR
            ? (uint32_t)read_value(e, VISTA_TOWN_PLACES)
            : roof_colors[vista_hash_mix(2, id) % VISTA_COUNT_OF(roof_colors)];
    if (!add_walls(e, roof, wall_color, block->storey_height) ||
        !has_room(e, corners << has_underside, 3 * triangles << has_underside) ||
        !add_roof(e, triangles, has_underside))
        return false;
    for (uint32_t i = 0; i < corners; i++)
        add_vertex(e, &e->corners[i], roof, up, roof_color);
    for (uint32_t i = 0; has_underside && i < corners; i++)
        add_vertex(e, &e->corners[i], e->foot, down, wall_color);
    if (shape & VISTA_BUILDING_PITCH && !add_pitch(e, roof, wall_color, roof_color))
        return false;
    ((vista_feature *)e->tables[FEATURES].records)[e->building_count++] =
        (vista_feature){id, first_index, e->index_count - first_index, block->set, 0};
    return true;
}

static bool add_block(expansion *e)
{
    vista_block_record block;
    vista_stream_read(&e->streams[VISTA_TOWN_HEAD], &block, sizeof block);
    bool is_sound = block.count && block.count <= e->record.building_count - e->building_count;
    e->numbers[0] = e->numbers[1] = 0;
    for (uint32_t i = 0; is_sound && i < block.count; i++)
        is_sound = add_building(e, &block);
    return is_sound;
}

bool vista_expand_buildings(const vista_recipe *recipe)
{
    expansion e = {.corners =
                       vista_recipe_scratch(recipe, VISTA_MAX_BUILDING_CORNERS * sizeof(corner))};
    for (int i = 0; i < VISTA_TOWN_TABLES; i++)
        e.streams[i] = vista_recipe_stream(recipe, vista_town_tag(i));
    vista_stream_read(&e.streams[VISTA_TOWN_HEAD], &e.record, sizeof e.record);
    vista_plan_town(&e.record, e.tables);
    bool is_sound = e.corners && e.record.vertex_count <= UINT16_MAX &&
                    vista_recipe_lay_out(recipe, e.tables, VISTA_TOWN_MESH_TABLES);
    if (is_sound)
        memset(e.tables[UVS].records, 0, 8 * (size_t)e.tables[UVS].count);
    while (is_sound && e.building_count < e.record.building_count)
        is_sound = add_block(&e);
    for (int i = 0; i < VISTA_TOWN_TABLES; i++)
        is_sound &= !e.streams[i].overran;
    if (!is_sound)
        return false;
    *(vista_mesh_record *)e.tables[MESH].records = e.record.mesh;
    *(vista_part *)e.tables[PARTS].records =
        (vista_part){0, e.index_count, e.record.material, e.record.texture_span};
    return e.vertex_count == e.record.vertex_count && e.index_count == e.tables[INDICES].count;
}
