/* Lowering a tile's skirts without making it anew: the whole mesh goes down, and all but the
 * skirts' feet go up again. */
#include "src/remesh/remesh.h"
#include "src/tiles/tables.h"

/* Skirts' feet come after the vertices of the surface. */
static uint32_t count_tops(const vista_mesh *mesh)
{
    uint32_t last = 0;
    for (uint32_t at = 0; at < mesh->surface_index_count; at++)
        last = VISTA_MAX(last, vista_mesh_index(mesh, at));
    return last + 1;
}

/* Whether the skirts' upper edges are as long as the way round the rectangle. */
static bool has_skirts_all_round(const vista_mesh *mesh, uint32_t tops)
{
    int32_t min[2] = {UINT16_MAX, UINT16_MAX}, max[2] = {0};
    int64_t length = 0;
    for (uint32_t at = mesh->surface_index_count; at < mesh->index_count; at++) {
        const size_t a = vista_mesh_index(mesh, at),
                     b = vista_mesh_index(mesh, at % 3 == 2 ? at - 2 : at + 1);
        for (size_t axis = 0; a < tops && b < tops && axis < 2; axis++) {
            const int32_t from = mesh->positions[4 * a + 2 * axis],
                          to = mesh->positions[4 * b + 2 * axis];
            min[axis] = VISTA_MIN(min[axis], VISTA_MIN(from, to));
            max[axis] = VISTA_MAX(max[axis], VISTA_MAX(from, to));
            length += VISTA_MAX(from, to) - VISTA_MIN(from, to);
        }
    }
    return min[0] < max[0] && min[1] < max[1] && length == 2 * (max[0] - min[0] + max[1] - min[1]);
}

bool vista_lower_skirts(void *blob, size_t size, double lowering)
{
    vista_tables tables = vista_tables_open((vista_bytes){blob, size});
    vista_mesh_blob parsed;
    if (vista_parse_mesh(tables.blob, &parsed, NULL) != VISTA_OK ||
        !parsed.mesh.surface_index_count)
        return false;
    const vista_mesh *mesh = &parsed.mesh;
    uint16_t *positions = (uint16_t *)mesh->positions, *lowest = (uint16_t *)parsed.lowest,
             highest = 0;
    const uint32_t tops = count_tops(mesh);
    const double steps = ceil(lowering / mesh->scale[1]);
    for (size_t i = 0; i < tops; i++)
        highest = VISTA_MAX(highest, positions[4 * i + 1]);
    if (!(steps > 0 && steps <= UINT16_MAX - highest) || !has_skirts_all_round(mesh, tops))
        return false;
    for (size_t i = 0; i < tops; i++)
        positions[4 * i + 1] += (uint16_t)steps;
    for (size_t i = 0; lowest && i < (size_t)VISTA_HEIGHT_CELLS * VISTA_HEIGHT_CELLS; i++)
        lowest[i] = (uint16_t)VISTA_MIN(lowest[i] + steps, UINT16_MAX);
    vista_mesh_record *record =
        (vista_mesh_record *)vista_table_of(&tables, VISTA_TAG_MESH, sizeof *record, 1, true);
    record->offset[1] -= (float)(steps * mesh->scale[1]);
    return true;
}
