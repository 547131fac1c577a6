/* Buildings on a globe. Those of a tile are moved into its frame, and then packed as on a plane.
 * Their walls are as upright as the tile's middle, which in a leaf is within a hundredth of a
 * degree. */
#include <stdlib.h>

#include "bake/buildings/town.h"

static vista_vec3 enter(const vista_town *town, const vista_building *b, const vista_tangent *frame,
                        vista_point corner)
{
    return vista_tangent_enter(frame,
                               town->grid->wrap(vista_building_place(town, b, corner), b->foot));
}

static void turn_corners(const vista_town *town, const vista_building *b,
                         const vista_tangent *frame, vista_corner *corners, uint32_t count)
{
    for (vista_corner *c = corners; c < corners + count; c++) {
        const vista_vec3 local = enter(town, b, frame, c->at);
        c->at = (vista_point){local.x, local.z};
    }
}

/* Appends its corners to those of `turned`, which has room. */
static vista_building turn_building(const vista_town *town, const vista_building *b,
                                    const vista_tangent *frame, vista_town *turned)
{
    vista_building local = *b;
    vista_corner *corners = turned->corners.items + turned->corners.count;
    memcpy(corners, town->corners.items + b->first_corner, b->corner_count * sizeof *corners);
    turn_corners(town, b, frame, corners, b->corner_count);
    turn_corners(town, b, frame, local.box, VISTA_COUNT_OF(local.box));
    local.first_corner = turned->corners.count;
    turned->corners.count += b->corner_count;
    local.extent = vista_rect_empty();
    for (uint32_t i = 0; i < b->corner_count; i++)
        vista_rect_include(&local.extent, corners[i].at);
    local.foot = enter(town, b, frame, vista_building_middle(b)).y;
    local.roof += local.foot - b->foot;
    return local;
}

vista_status vista_town_pack_turned(const vista_town *town, const vista_building *buildings,
                                    size_t count, const vista_tile_notes *notes,
                                    vista_town_tile *tile, vista_error *error)
{
    const vista_tangent frame = vista_frame_at(town->grid, vista_vec3_load(tile->draft.origin));
    size_t corner_count = 0;
    for (size_t i = 0; i < count; i++)
        corner_count += buildings[i].corner_count;
    vista_town turned = *town;
    vista_building *local = malloc(count * sizeof *local + 1);
    turned.corners.items = malloc(corner_count * sizeof(vista_corner) + 1);
    turned.corners.count = 0;
    for (size_t i = 0; local && turned.corners.items && i < count; i++)
        local[i] = turn_building(town, &buildings[i], &frame, &turned);
    memset(tile->draft.origin, 0, sizeof tile->draft.origin);
    const vista_status status = local && turned.corners.items
                                    ? vista_town_pack(&turned, local, count, notes, tile, error)
                                    : VISTA_FAIL_MEMORY(error);
    vista_vec3_store(tile->draft.origin, frame.origin);
    tile->draft.box = vista_tangent_box(&frame, &tile->draft.box);
    free(local);
    free(turned.corners.items);
    return status;
}
