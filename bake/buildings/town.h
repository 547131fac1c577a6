/* Buildings made from footprints, and the merged meshes that they are stored in. */
#ifndef VISTA_BAKE_TOWN_H
#define VISTA_BAKE_TOWN_H

#include "bake/buildings/roof.h"
#include "bake/intake/intake.h"
#include "bake/reuse/tile_notes.h"
#include "bake/rows/rows.h"
#include "src/decode/buildings.h"

#define VISTA_TALLEST_BUILDING 2000.0

/* What an id follows from, which is shorter to store than the id. */
typedef struct vista_id_source {
    vista_id_form form;
    uint64_t seed, numbers[2];
    uint64_t order; /* sorted by this, neighbours have close numbers */
} vista_id_source;

/* Its corners and boxes are in metres about its middle, which has its place on the plane. So on a
 * globe only the middle is where it seems; see vista_building_place. */
typedef struct vista_building {
    uint64_t id;
    vista_id_source id_source;
    uint32_t set, corner_count, index_count;
    size_t first_corner, first_index; /* in the town's arrays */
    vista_rect extent;
    double span;               /* its longest side, which no change of frame alters */
    double height, min_height; /* of its roof and its underside, over its base */
    vista_elevation base;      /* as given */
    bool has_height;           /* or it is the list's default */
    bool is_raised;            /* off the ground, so that it needs an underside */
    double foot, roof;         /* the y of each, once it stands */
    double misfit; /* of its Z over the ground, if that buries its roof or floats it; else 0 */
    size_t row;
    uint32_t wall_color, roof_color; /* 0xRRGGBB, or VISTA_NONE for one that follows from the id */
    float storey_height;             /* from one row of windows to the next; 0 for blank walls */
    uint32_t sunken_walls;           /* whose lowest windows the ground may reach */
    vista_pitch pitch;               /* under `roof` */
    uint32_t pitch_vertices[2];      /* over its own corners, and over its box */
    vista_corner box[4];
    double box_error;
    const vista_ground_tile *leaf; /* under its middle */
} vista_building;

typedef struct vista_town {
    const vista_bake_grid *grid;
    VISTA_ARRAY(vista_building) buildings;
    VISTA_ARRAY(vista_corner) corners;
    vista_roof_indices roofs;
    uint32_t material;
    float widest_bay; /* 0 if none of its lists has windows */
} vista_town;

#define VISTA_LOWEST_SILL 0.5 /* metres over a building's foot */

/* So that a tile's mesh has 16-bit indices and decodes to under VISTA_MAX_TILE_BLOB_BYTES. */
enum { VISTA_TILE_CORNERS = 8000, VISTA_TEXTURED_TILE_CORNERS = 6900 };

static inline vista_point vista_building_middle(const vista_building *building)
{
    return vista_rect_at(building->extent, 0.5, 0.5);
}

/* Where one of its corners lies on the plane. */
static inline vista_point vista_building_place(const vista_town *town,
                                               const vista_building *building, vista_point corner)
{
    const vista_point middle = vista_building_middle(building);
    const double stretch = 1 / vista_x_metres(town->grid, middle.z) - 1;
    return (vista_point){corner.x + (corner.x - middle.x) * stretch, corner.z};
}

/* Reads a file of footprints, and stands its buildings on the ground. */
vista_status vista_town_read(vista_town *town, const vista_stage *stage,
                             const vista_buildings_spec *spec, vista_error *error);

/* The corners that a building has in a mesh that may be off by `tolerance`: all of them, the four
 * of its box, or none. */
uint32_t vista_building_corners(const vista_building *building, double tolerance);

/* Those corners as they count against VISTA_TILE_CORNERS, with an underside and a pitched roof. */
uint32_t vista_building_cost(const vista_building *building, double tolerance);

/* Sets `pitch_vertices`. */
void vista_building_count_pitch(const vista_town *town, vista_building *building);

typedef struct vista_town_tile {
    vista_tile_draft draft;
    vista_made_tiles mesh; /* one, unless nothing is left of its buildings */
    uint64_t recipe;
} vista_town_tile;

/* Merges buildings, within the draft's error, and sets its box. The mesh is taken from `notes` if
 * it is there. Any thread may call it. */
vista_status vista_town_pack(const vista_town *town, const vista_building *buildings, size_t count,
                             const vista_tile_notes *notes, vista_town_tile *tile,
                             vista_error *error);

/* As vista_town_pack, for a grid whose tiles have frames of their own. */
vista_status vista_town_pack_turned(const vista_town *town, const vista_building *buildings,
                                    size_t count, const vista_tile_notes *notes,
                                    vista_town_tile *tile, vista_error *error);

#endif
