/* Finding and parsing the blobs of the layer "nav". */
#include <vistalod/scene.h>

#include "src/nav/grid/world.h"
#include "src/tiles/tables.h"

const char *vista_nav_layer_name(uint32_t agent)
{
    static const char names[VISTA_NAV_MAX_AGENTS][6] = {VISTA_NAV_LAYER, "nav.2", "nav.3", "nav.4",
                                                        "nav.5",         "nav.6", "nav.7", "nav.8"};
    return names[agent];
}

/* In format 1, a name such as "nav.2" was the host's to use. */
const vista_layer_record *vista_nav_layer(const vista_manifest *manifest, uint32_t agent)
{
    const uint32_t agents = manifest->version > 1 ? VISTA_NAV_MAX_AGENTS : 1;
    for (uint32_t i = 0; agent < agents && i < manifest->layer_count; i++)
        if (manifest->layers[i].role == VISTA_ROLE_DATA &&
            !strcmp(manifest->strings + manifest->layers[i].name, vista_nav_layer_name(agent)))
            return &manifest->layers[i];
    return NULL;
}

static vista_status parse_record(vista_bytes blob, vista_nav_record *spec, vista_error *error)
{
    vista_tables tables = vista_tables_open(blob);
    const vista_nav_record *record =
        vista_table_of(&tables, VISTA_TAG_BYTES, 1, sizeof *record, true);
    if (tables.damaged || !vista_nav_record_is_sound(record))
        return VISTA_DAMAGED(error, "nav: its record is missing or out of range");
    *spec = *record;
    return VISTA_OK;
}

static bool floors_are_in_order(const vista_nav_grid *grid)
{
    const size_t cells = vista_nav_cell_count(grid);
    bool sound = grid->starts[0] == 0 && grid->starts[cells] == grid->floor_count;
    for (size_t cell = 0; cell < cells; cell++) /* one that falls wraps round to a large count */
        sound &= grid->starts[cell + 1] - grid->starts[cell] <= VISTA_NAV_MAX_FLOORS;
    if (!sound)
        return false;
    for (size_t cell = 0; cell < cells; cell++)
        for (uint32_t at = grid->starts[cell] + 1; at < grid->starts[cell + 1]; at++)
            sound &= vista_nav_height(grid->floors[at - 1]) < vista_nav_height(grid->floors[at]);
    return sound;
}

/* A link that leads to no floor is harmless: whoever follows one checks. */
static vista_status parse_grid(vista_bytes blob, vista_nav_grid *grid, vista_error *error)
{
    vista_tables tables = vista_tables_open(blob);
    grid->starts = (uint32_t *)vista_table_of(&tables, VISTA_TAG_NAV_STARTS, sizeof(uint32_t),
                                              (uint32_t)vista_nav_cell_count(grid) + 1, true);
    grid->floors = (vista_nav_floor *)vista_table(&tables, VISTA_TAG_NAV_FLOORS,
                                                  sizeof *grid->floors, &grid->floor_count);
    grid->materials = (uint16_t *)vista_table_of(&tables, VISTA_TAG_NAV_MATERIALS, sizeof(uint16_t),
                                                 grid->floor_count, false);
    grid->has_materials = grid->materials != NULL;
    if (tables.damaged || !floors_are_in_order(grid))
        return VISTA_DAMAGED(error, "nav: a tile's floors do not match its cells");
    return VISTA_OK;
}

static bool is_height(int32_t height)
{
    return height >= -VISTA_NAV_MAX_HEIGHT && height <= VISTA_NAV_MAX_HEIGHT;
}

static bool portal_is_sound(const vista_nav_record *spec, const vista_nav_portal *portal)
{
    const int last = spec->cells - 1;
    const bool on_side[] = {portal->x == last, portal->z == last, portal->x == 0, portal->z == 0};
    return portal->side < VISTA_NAV_SIDES && on_side[portal->side] && portal->x <= last &&
           portal->z <= last && is_height(portal->height) && is_height(portal->height_beyond);
}

/* NULL if the region has no such table. */
static const uint64_t *uses_in(vista_tables *region)
{
    return vista_table_of(region, VISTA_TAG_NAV_USES, sizeof(uint64_t), VISTA_NAV_REGION_TILES,
                          false);
}

static vista_status parse_graph(vista_bytes blob, const vista_nav_record *spec, int index,
                                vista_nav_graph *graph, vista_error *error)
{
    vista_tables tables = vista_tables_open(blob);
    uint32_t portal_count, cost_count;
    const vista_nav_member *members = vista_table_of(&tables, VISTA_TAG_NAV_MEMBERS,
                                                     sizeof *members, VISTA_NAV_REGION_TILES, true);
    const vista_nav_portal *portals =
        vista_table(&tables, VISTA_TAG_NAV_PORTALS, sizeof *portals, &portal_count);
    const uint16_t *costs = vista_table(&tables, VISTA_TAG_NAV_COSTS, sizeof *costs, &cost_count);
    uses_in(&tables);
    if (tables.damaged)
        return VISTA_DAMAGED(error, "nav: a region's table is missing or has the wrong length");
    const vista_nav_member *member = &members[index];
    const uint64_t count = member->portal_count;
    bool sound = count <= VISTA_NAV_MAX_PORTALS && member->first_portal + count <= portal_count &&
                 member->first_cost + count * count <= cost_count;
    for (uint32_t i = 0; sound && i < count; i++)
        sound = portal_is_sound(spec, &portals[member->first_portal + i]);
    if (!sound)
        return VISTA_DAMAGED(error, "nav: a region has a bad portal");
    if (count)
        *graph = (vista_nav_graph){member->portal_count,
                                   (vista_nav_portal *)portals + member->first_portal,
                                   (uint16_t *)costs + member->first_cost};
    return VISTA_OK;
}

vista_status vista_nav_check_blob(const vista_nav_record *spec, const vista_tile_record *tile,
                                  vista_bytes blob, vista_error *error)
{
    if (tile->level == VISTA_NAV_RECORD_LEVEL)
        return parse_record(blob, &(vista_nav_record){0}, error);
    if (tile->level == spec->level)
        return parse_grid(blob, &(vista_nav_grid){.width = spec->cells + 2}, error);
    if (tile->level == spec->level + VISTA_NAV_REGION_LEVELS)
        for (int index = 0; index < VISTA_NAV_REGION_TILES; index++)
            VISTA_TRY(parse_graph(blob, spec, index, &(vista_nav_graph){0}, error));
    return VISTA_OK;
}

typedef struct lookup {
    const vista_nav_world *world;
    vista_tile_key key;
    const vista_parsed *found;
} lookup;

static vista_status take_if_sought(void *user, const vista_tile_record *tile,
                                   const vista_blob_ref *content, bool is_leaf, vista_error *error)
{
    lookup *l = user;
    (void)is_leaf;
    const bool is_sought =
        tile->level == l->key.level && tile->x == l->key.x && tile->z == l->key.z;
    return is_sought ? vista_nav_fetch(l->world, content, &l->found, error) : VISTA_OK;
}

/* `blob` is left empty if the layer has no such tile. */
static vista_status find(const vista_nav_world *world, const vista_layer_record *layer,
                         vista_tile_key key, double side, vista_bytes *blob, vista_error *error)
{
    const double x = (key.x + 0.5) * side, z = (key.z + 0.5) * side;
    lookup l = {world, key};
    VISTA_TRY(vista_nav_visit(world, layer, &(vista_box){{x, 0, z}, {x, 0, z}}, key.level,
                              take_if_sought, &l, error));
    *blob = l.found ? l.found->bytes : (vista_bytes){0};
    return VISTA_OK;
}

vista_status vista_nav_read_record(const vista_nav_world *world, const vista_layer_record *layer,
                                   vista_nav_record *spec, vista_error *error)
{
    vista_bytes blob;
    VISTA_TRY(find(world, layer, (vista_tile_key){VISTA_NAV_RECORD_LEVEL}, 0, &blob, error));
    return parse_record(blob, spec, error);
}

vista_status vista_nav_read_grid(vista_nav_address at, vista_nav_grid *grid, vista_error *error)
{
    const vista_tile_key key = {at.spec->level, at.tile.x, at.tile.z};
    vista_bytes blob;
    VISTA_TRY(find(at.world, at.layer, key, at.spec->cell * at.spec->cells, &blob, error));
    *grid = blob.size ? vista_nav_grid_at(at.spec, at.tile) : (vista_nav_grid){0};
    return blob.size ? parse_grid(blob, grid, error) : VISTA_OK;
}

/* `index` is the tile's among the members. */
static vista_status find_region(vista_nav_address at, vista_bytes *blob, int *index,
                                vista_error *error)
{
    enum { SIDE = VISTA_NAV_REGION_SIDE };
    const vista_tile_key region = {at.spec->level + VISTA_NAV_REGION_LEVELS,
                                   vista_nav_divide_down(at.tile.x, SIDE),
                                   vista_nav_divide_down(at.tile.z, SIDE)};
    *index = (at.tile.z - region.z * SIDE) * SIDE + at.tile.x - region.x * SIDE;
    return find(at.world, at.layer, region, at.spec->cell * at.spec->cells * SIDE, blob, error);
}

vista_status vista_nav_read_graph(vista_nav_address at, vista_nav_graph *graph, vista_error *error)
{
    vista_bytes blob;
    int index;
    VISTA_TRY(find_region(at, &blob, &index, error));
    *graph = (vista_nav_graph){0};
    return blob.size ? parse_graph(blob, at.spec, index, graph, error) : VISTA_OK;
}

vista_status vista_nav_read_uses(vista_nav_address at, uint64_t *uses, bool *known,
                                 vista_error *error)
{
    vista_bytes blob;
    int index;
    *uses = 0, *known = true;
    VISTA_TRY(find_region(at, &blob, &index, error));
    if (!blob.size)
        return VISTA_OK;
    vista_tables tables = vista_tables_open(blob);
    const uint64_t *all = uses_in(&tables);
    *known = all && !tables.damaged;
    *uses = *known ? all[index] : 0;
    return VISTA_OK;
}
