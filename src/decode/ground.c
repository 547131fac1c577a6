/* What all tiles of ground have: the rim and the skirts. */
#include "src/decode/ground.h"

#include "src/decode/ground_grid.h"

enum { MESH, PARTS, POSITIONS, NORMALS, INDICES, LOWEST };

void vista_ground_plan(const vista_ground_record *r, bool is_grid,
                       vista_table_plan tables[VISTA_GROUND_TABLES])
{
    uint32_t vertices = vista_rim_count(r) + r->inner_count, triangles = vista_ground_triangles(r);
    for (const vista_side_record *side = r->sides; side < r->sides + 4; side++) {
        vertices += side->skirt ? side->edges + 1 : 0;
        triangles += side->skirt ? 2 * side->edges : 0;
    }
    tables[MESH] = (vista_table_plan){VISTA_TAG_MESH, 1, sizeof(vista_mesh_record)};
    tables[PARTS] = (vista_table_plan){VISTA_TAG_PARTS, 1, sizeof(vista_part)};
    tables[POSITIONS] = (vista_table_plan){VISTA_TAG_POSITIONS, vertices, 8};
    tables[NORMALS] = (vista_table_plan){VISTA_TAG_NORMALS, vertices, 4};
    tables[INDICES] = (vista_table_plan){VISTA_TAG_INDICES, 3 * triangles, 2};
    /* Where samples are wider apart than cells, the triangles' planes give tighter heights, and
     * are few enough to measure. */
    const uint32_t cells = VISTA_HEIGHT_CELLS * VISTA_HEIGHT_CELLS;
    tables[LOWEST] =
        (vista_table_plan){VISTA_TAG_LOWEST, is_grid && r->inner_count >= 2 * cells ? cells : 0, 2};
}

static bool is_sound(const vista_ground_record *r)
{
    bool sound = r->inner_count < UINT16_MAX && r->min[0] < r->max[0] && r->min[1] < r->max[1];
    for (int side = 0; side < 4; side++)
        sound &= r->sides[side].edges > 0;
    return sound;
}

typedef struct rim_reader {
    const vista_ground_mesh *mesh;
    vista_stream gaps, values;
    uint32_t count;
    float (*slopes)[2]; /* by vertex: along X and along Z */
} rim_reader;

/* The last vertex of a side is the first of the next. */
static void read_side(rim_reader *rim, uint32_t index, uint32_t first)
{
    const vista_ground_record *r = rim->mesh->record;
    const vista_side_record *side = &r->sides[index];
    const size_t along = index % 2;
    const float most = VISTA_RIM_SINE_STEPS;
    uint16_t at[4] = {index == 1 || index == 2 ? r->max[0] : r->min[0], 0,
                      index < 2 ? r->min[1] : r->max[1]};
    vista_side_walk walk = {0};
    for (uint32_t i = 0, gap = 0; i <= side->edges; i++) {
        const uint32_t vertex = (first + i) % rim->count;
        const vista_height_steps steps = vista_side_steps(side, i);
        if (i > 0) {
            gap = vista_stream_number(&rim->gaps) * vista_side_pitch(r, index);
            gap = (uint16_t)(gap + (uint32_t)vista_stream_signed(&rim->gaps));
        }
        at[2 * along] = (uint16_t)(index < 2 ? at[2 * along] + gap : at[2 * along] - gap);
        at[1] =
            vista_height_of(steps, vista_strides_to(steps, vista_side_guess(&walk, (float)gap)) +
                                       vista_stream_signed(&rim->values));
        vista_side_step(&walk, (float)gap, at[1]);
        walk.sine = (int16_t)(walk.sine + vista_stream_signed(&rim->values));
        const float sine =
            VISTA_CLAMP((float)(walk.sine * vista_sine_stride(side->steps)), 1 - most, most - 1);
        rim->slopes[vertex][!along] = sine / sqrtf(most * most - sine * sine);
        memcpy(rim->mesh->positions[vertex], at, sizeof at);
    }
}

/* Both neighbours find the same slopes, so light does not break at a border. */
static void set_normals(const rim_reader *rim, uint32_t index, uint32_t first)
{
    const vista_ground_record *r = rim->mesh->record;
    const size_t along = index % 2;
    for (uint32_t vertex = first; vertex < first + r->sides[index].edges; vertex++) {
        const uint16_t *before = rim->mesh->positions[(vertex + rim->count - 1) % rim->count],
                       *after = rim->mesh->positions[(vertex + 1) % rim->count];
        float *slope = rim->slopes[vertex];
        if (vertex > first)
            slope[along] = (float)(after[1] - before[1]) * r->scale[1] /
                           ((float)(after[2 * along] - before[2 * along]) * r->scale[2 * along]);
        const uint32_t normal = vista_pack_normal(-slope[0], 1, -slope[1]);
        memcpy(rim->mesh->normals[vertex], &normal, sizeof normal);
    }
}

static bool read_rim(const vista_ground_mesh *mesh)
{
    const vista_ground_record *r = mesh->record;
    rim_reader rim = {mesh, vista_recipe_stream(mesh->recipe, VISTA_TAG_GAPS),
                      vista_recipe_stream(mesh->recipe, VISTA_TAG_RIM), vista_rim_count(r)};
    if (!(rim.slopes = vista_recipe_scratch(mesh->recipe, rim.count * sizeof *rim.slopes)))
        return false;
    for (uint32_t side = 0, first = 0; side < 4; first += r->sides[side++].edges)
        read_side(&rim, side, first);
    for (uint32_t side = 0, first = 0; side < 4; first += r->sides[side++].edges)
        set_normals(&rim, side, first);
    return !rim.gaps.overran && !rim.values.overran;
}

static void hang_skirts(const vista_ground_mesh *mesh)
{
    const vista_ground_record *r = mesh->record;
    const uint32_t rim = vista_rim_count(r);
    uint16_t *index = mesh->indices + (size_t)3 * vista_ground_triangles(r);
    uint32_t first = 0, foot = rim + r->inner_count;
    for (const vista_side_record *side = r->sides; side < r->sides + 4; first += side++->edges)
        for (uint32_t i = 0; side->skirt && i <= side->edges; i++, foot++) {
            const uint32_t top = (first + i) % rim, before = first + i - 1;
            const uint32_t quad[6] = {foot - 1, before, top, foot - 1, top, foot};
            memcpy(mesh->positions[foot], mesh->positions[top], sizeof *mesh->positions);
            memcpy(mesh->normals[foot], mesh->normals[top], sizeof *mesh->normals);
            mesh->positions[foot][1] -= VISTA_MIN(mesh->positions[foot][1], side->skirt);
            for (int corner = 0; i > 0 && corner < 6; corner++)
                *index++ = (uint16_t)quad[corner];
        }
}

bool vista_expand_ground(const vista_recipe *recipe)
{
    vista_stream head = vista_recipe_stream(recipe, VISTA_TAG_GROUND);
    const vista_stream grid = vista_recipe_stream(recipe, VISTA_TAG_GRID);
    const bool is_grid = grid.next < grid.end;
    vista_ground_record r;
    vista_table_plan tables[VISTA_GROUND_TABLES];
    vista_stream_read(&head, &r, sizeof r);
    vista_ground_plan(&r, is_grid, tables);
    if (!is_sound(&r) || tables[POSITIONS].count >= UINT16_MAX ||
        !vista_recipe_lay_out(recipe, tables, VISTA_GROUND_TABLES))
        return false;
    const vista_ground_mesh mesh = {recipe,
                                    &r,
                                    tables[POSITIONS].records,
                                    tables[NORMALS].records,
                                    tables[INDICES].records,
                                    tables[LOWEST].count ? tables[LOWEST].records : NULL};
    if (!read_rim(&mesh) || !(is_grid ? vista_expand_grid : vista_expand_sweep)(&mesh))
        return false;
    hang_skirts(&mesh);
    *(vista_part *)tables[PARTS].records = (vista_part){0, tables[INDICES].count, VISTA_NONE};
    *(vista_mesh_record *)tables[MESH].records =
        (vista_mesh_record){{0, r.lowest, 0},
                            {r.scale[0], r.scale[1], r.scale[2]},
                            {r.drape[0], r.drape[1], r.drape[0], r.drape[1]},
                            3 * vista_ground_triangles(&r)};
    return true;
}
