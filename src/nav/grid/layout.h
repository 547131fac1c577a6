/* The records of the layer "nav". docs/formats.md describes the tiles that hold them. */
#ifndef VISTA_NAV_GRID_LAYOUT_H
#define VISTA_NAV_GRID_LAYOUT_H

#include "src/tiles/layout.h"

#define VISTA_NAV_LAYER "nav" /* further agents have "nav.2" and so on */

enum {
    VISTA_NAV_MAX_CELLS = 96,  /* on a tile's side */
    VISTA_NAV_MAX_FLOORS = 64, /* in one cell */
    VISTA_NAV_MAX_AGENTS = 8,
    VISTA_NAV_MAX_PORTALS = 2048,
    VISTA_NAV_HEIGHT_STEPS = 128, /* in a metre */
    VISTA_NAV_MAX_HEIGHT = (1 << 23) - 1,
    VISTA_NAV_COST_STEPS = 8, /* in a cell's side */
    VISTA_NAV_NO_WAY = UINT16_MAX,
    VISTA_NAV_REGION_LEVELS = 3, /* a region is the tile this far above those with cells */
    VISTA_NAV_REGION_SIDE = 1 << VISTA_NAV_REGION_LEVELS,
    VISTA_NAV_REGION_TILES = VISTA_NAV_REGION_SIDE * VISTA_NAV_REGION_SIDE,
    VISTA_NAV_RECORD_LEVEL = 64 /* of the root that holds the vista_nav_record */
};

/* All are blobs of kind data, whose bytes are the record or else empty. */
enum {
    VISTA_TAG_NAV_STARTS = VISTA_TAG('N', 'C', 'O', 'L'), /* uint32: each cell's first floor */
    VISTA_TAG_NAV_FLOORS = VISTA_TAG('N', 'F', 'L', 'R'), /* vista_nav_floor, lowest first */
    VISTA_TAG_NAV_MATERIALS =
        VISTA_TAG('N', 'M', 'A', 'T'),                  /* uint16 by floor, unless all are bare */
    VISTA_TAG_NAV_USES = VISTA_TAG('N', 'U', 'S', 'E'), /* uint64 by member: its materials' bits */
    VISTA_TAG_NAV_MEMBERS = VISTA_TAG('N', 'T', 'I', 'L'), /* vista_nav_member, row by row */
    VISTA_TAG_NAV_PORTALS = VISTA_TAG('N', 'P', 'O', 'R'), /* vista_nav_portal */
    VISTA_TAG_NAV_COSTS = VISTA_TAG('N', 'C', 'S', 'T')    /* uint16, from each portal to each */
};

typedef struct vista_nav_record {
    double radius, height, step, slope;
    double sea_level; /* -infinity for none */
    double cell;      /* metres */
    int32_t level;    /* of the tiles that have cells */
    int32_t cells;    /* on their side */
    /* The floors that the agent could stand on, and those of them that the seeds lead to. */
    uint64_t walkable, reachable;
} vista_nav_record;

/* The height in the upper 24 bits, signed; below them a bit for each way that the agent can go. */
typedef uint32_t vista_nav_floor;

/* What a floor is made of: nothing, or one of the scene's materials, counted from 1. */
enum { VISTA_NAV_BARE = 0, VISTA_NAV_MAX_MATERIALS = 1 << 15 };

/* `material` may be VISTA_NONE. */
static inline uint16_t vista_nav_material_of(uint32_t material)
{
    return material < VISTA_NAV_MAX_MATERIALS - 1 ? (uint16_t)(material + 1) : VISTA_NAV_BARE;
}

static inline uint64_t vista_nav_material_bit(uint32_t material)
{
    return UINT64_C(1) << material % 64;
}

/* Ways 0 to 3 go +X, +Z, -X and -Z. Way 4 + n goes diagonally, between way n and the next, and says
 * that all of the square between those four floors is walkable. */
enum { VISTA_NAV_SIDES = 4, VISTA_NAV_WAYS = 8 };

/* A floor on a tile's border from which the agent can leave it. The tile beyond has its twin. */
typedef struct vista_nav_portal {
    uint8_t x, z; /* cells from the tile's corner */
    uint8_t side, reserved;
    int32_t height, height_beyond;
} vista_nav_portal;

/* One tile's part of its region's tables. */
typedef struct vista_nav_member {
    uint32_t first_portal, portal_count, first_cost;
} vista_nav_member;

#endif
