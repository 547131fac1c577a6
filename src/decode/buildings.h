/* The recipe of a tile of buildings: footprints, which become prisms with roofs in one mesh.
 * docs/formats.md describes its tables. */
#ifndef VISTA_DECODE_BUILDINGS_H
#define VISTA_DECODE_BUILDINGS_H

#include "src/decode/recipe.h"

/* A value is a byte that gives its length in bits, in the table of its kind, and the bits under its
 * highest, in `BITS`. So each kind of value gets a Huffman code of its own. */
typedef enum vista_town_table {
    VISTA_TOWN_HEAD,   /* the record, and the blocks' */
    VISTA_TOWN_PLACES, /* ids, first corners and heights */
    VISTA_TOWN_COUNTS, /* of rings, corners and triangles */
    VISTA_TOWN_WALLS,
    VISTA_TOWN_SLANTS,
    VISTA_TOWN_ROOFS,
    VISTA_TOWN_BITS,
    VISTA_TOWN_TABLES
} vista_town_table;

enum { VISTA_TAG_TOWN = VISTA_TAG('B', 'L', 'D', '0') }; /* the others follow: BLD1 to BLD6 */

static inline uint32_t vista_town_tag(vista_town_table table)
{
    return VISTA_TAG_TOWN + ((uint32_t)table << 24);
}

enum { VISTA_MAX_BUILDING_CORNERS = 4000, VISTA_LONGEST_ROOF_WALK = 63 };

/* What a building has, summed in one value. */
enum {
    VISTA_BUILDING_UNDERSIDE = 1,
    VISTA_BUILDING_PITCH = 2,
    VISTA_BUILDING_WALL_COLOR = 4,
    VISTA_BUILDING_ROOF_COLOR = 8,
    VISTA_BUILDING_RING = 16 /* for each after its first */
};

typedef struct vista_town_record {
    vista_mesh_record mesh;
    uint32_t material, vertex_count, building_count;
    float texture_span; /* of its part; 0 for a mesh without texture coordinates */
} vista_town_record;

/* How the ids of a block follow from its stored numbers, each of which adds to the last. */
typedef enum vista_id_form {
    VISTA_ID_PLAIN,    /* the number */
    VISTA_ID_IN_SET,   /* mixed with the seed */
    VISTA_ID_BY_PLACE, /* two signed numbers, x and z, for vista_derived_id */
} vista_id_form;

/* Consecutive buildings of one set. */
typedef struct vista_block_record {
    uint64_t id_seed;
    uint32_t count, set, id_form;
    float storey_height; /* also the width of a bay, which has one window; 0 for blank walls */
} vista_block_record;

/* The texture is one bay of one storey. It repeats a whole number of times each way, so that no
 * window is cut. A wall that has no room for one gets the texture's blank edge. */
static inline float vista_count_bays(float metres, float storey_height)
{
    return storey_height > 0 ? floorf(metres / storey_height + 0.3F) : 0;
}

/* A wall's slant is stored as what a right angle with the wall before it lacks. Returns the axis
 * along which such a wall runs most. */
static inline int vista_wall_axis(const int32_t before[2])
{
    return (before[0] < 0 ? -before[0] : before[0]) > (before[1] < 0 ? -before[1] : before[1]);
}

static inline int32_t vista_predict_slant(const int32_t before[2], int axis, int32_t length)
{
    return before[!axis] ? (int32_t)(-(int64_t)length * before[axis] / before[!axis]) : 0;
}

enum { VISTA_TOWN_MESH_TABLES = 8 };
void vista_plan_town(const vista_town_record *record,
                     vista_table_plan tables[VISTA_TOWN_MESH_TABLES]);

vista_expander vista_expand_buildings;

#endif
