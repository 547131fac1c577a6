/* The records that blobs hold. docs/formats.md describes the file around them.
 *
 * A blob is a list of tables, each an array of one record type under a four-letter tag. Records
 * are little-endian, have no hidden padding and are read in place. A record never changes: the
 * format grows by new tags, which older readers skip. */
#ifndef VISTA_TILES_LAYOUT_H
#define VISTA_TILES_LAYOUT_H

#include <vistalod/content.h>

#include "src/base/blob_ref.h"
#include "src/base/hash.h"

#define VISTA_TAG(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

enum {
    VISTA_FORMAT_VERSION = 2,
    VISTA_MAX_TABLES = 64,
    VISTA_MAX_BLOB_BYTES = 1 << 29,      /* decoded */
    VISTA_MAX_TILE_BLOB_BYTES = 1 << 20, /* the baker splits a tile that would decode to more */
    VISTA_MAX_TREE_DEPTH = 48,
    VISTA_MAX_TILE_LEVEL = 128, /* either way */
    VISTA_MAX_LAYERS = 1024,
    VISTA_MAX_TILE_BLOBS = 12,
    VISTA_MAX_TEXTURE_SIZES = 8,
    VISTA_LATTICE = 1024 /* instances stand on a world-wide lattice of this many steps a metre */
};

/* ---- Any blob: this header, the directory, then the tables ---------------------------------- */

typedef struct vista_blob_header {
    uint32_t table_count;
    uint32_t expanded_size; /* of a stored recipe, and otherwise 0: see src/decode/recipe.h */
} vista_blob_header;

/* How a table is stored. A decoded blob holds the plain records whatever this says. */
typedef enum vista_codec {
    VISTA_CODEC_RAW,
    VISTA_CODEC_VERTEX, /* meshoptimizer's vertex codec, version 0 */
    VISTA_CODEC_INDEX,  /* its triangle codec, version 1 */
    VISTA_CODEC_UNIT,   /* its vertex codec, then its octahedral filter: 4 bytes a vector */
    VISTA_CODEC_IMAGE   /* a PNG or JPEG file, decoded to 4 bytes a pixel */
} vista_codec;

typedef struct vista_table_entry {
    uint32_t tag, count;
    uint16_t stride, codec;
    uint32_t extent; /* stored: the table's length in bytes. Decoded: its offset in the blob */
} vista_table_entry;

/* ---- Mesh ----------------------------------------------------------------------------------- */

enum {
    VISTA_TAG_MESH = VISTA_TAG('M', 'E', 'S', 'H'),      /* one vista_mesh_record */
    VISTA_TAG_POSITIONS = VISTA_TAG('P', 'O', 'S', 'I'), /* the attributes of vista_mesh */
    VISTA_TAG_NORMALS = VISTA_TAG('N', 'O', 'R', 'M'),
    VISTA_TAG_TANGENTS = VISTA_TAG('T', 'A', 'N', 'G'),
    VISTA_TAG_UV0 = VISTA_TAG('U', 'V', '_', '0'),
    VISTA_TAG_UV1 = VISTA_TAG('U', 'V', '_', '1'),
    VISTA_TAG_COLORS = VISTA_TAG('C', 'O', 'L', 'R'),
    VISTA_TAG_INDICES = VISTA_TAG('I', 'N', 'D', 'X'),
    VISTA_TAG_LOWEST = VISTA_TAG('L', 'O', 'W', 'S'),  /* see VISTA_HEIGHT_CELLS */
    VISTA_TAG_PARTS = VISTA_TAG('P', 'A', 'R', 'T'),   /* vista_part */
    VISTA_TAG_FEATURES = VISTA_TAG('F', 'E', 'A', 'T') /* vista_feature, by rising first_index */
};

/* Ground that covers its whole rectangle may come with a uint16 for each of this many cells on a
 * side, by z and then x: a y that it is nowhere below there. */
enum { VISTA_HEIGHT_CELLS = 32 };

/* A tile's mesh is placed relative to the tile's origin, on a globe in the vista_ellipsoid_frame
 * there. A model's is relative to the model's. */
typedef struct vista_mesh_record {
    float offset[3], scale[3], drape[4];
    uint32_t surface_index_count;
} vista_mesh_record;

/* The triangles of a merged mesh that stand for one building or instance, within one part. */
typedef struct vista_feature {
    uint64_t id;
    uint32_t first_index, index_count;
    uint32_t set, reserved;
} vista_feature;

/* ---- Texture and data ----------------------------------------------------------------------- */

enum {
    VISTA_TAG_TEXTURE = VISTA_TAG('T', 'E', 'X', 'R'), /* one vista_texture_record */
    VISTA_TAG_BYTES = VISTA_TAG('B', 'Y', 'T', 'E')    /* the pixels, or a data blob's bytes */
};

typedef struct vista_texture_record {
    uint32_t width, height, format, srgb;
} vista_texture_record;

/* ---- Instances ------------------------------------------------------------------------------ */

enum {
    VISTA_TAG_ORIGIN = VISTA_TAG('O', 'R', 'I', 'G'),    /* one of int64 x, y, z on the lattice */
    VISTA_TAG_RUNS = VISTA_TAG('R', 'U', 'N', 'S'),      /* vista_run_record */
    VISTA_TAG_PLACES = VISTA_TAG('P', 'L', 'A', 'C'),    /* int32 x, y, z from the origin */
    VISTA_TAG_ROTATIONS = VISTA_TAG('R', 'O', 'T', 'A'), /* int16 x, y, z, w; 32767 is 1 */
    VISTA_TAG_SCALES = VISTA_TAG('S', 'C', 'A', 'L'),    /* float x, y, z */
    VISTA_TAG_IDS = VISTA_TAG('I', 'D', 'E', 'N')        /* uint64, for the runs that list ids */
};

enum {
    VISTA_RUN_LISTS_IDS = 1, /* otherwise they follow from vista_derived_id */
    VISTA_RUN_MIRRORED = 2   /* the product of each instance's scales is negative */
};

/* Consecutive instances of one model, set and winding, in spatial order: the scene culls and
 * decides them 64 at a time, so each 64 should lie close together. */
typedef struct vista_run_record {
    uint64_t id_seed; /* vista_hash_string of the set's name */
    uint32_t count, model, set, flags;
    float center[3], radius; /* the model's bounding sphere */
} vista_run_record;

/* The id of an instance that was given none, from its place on the lattice. */
static inline uint64_t vista_derived_id(uint64_t seed, int64_t x, int64_t z)
{
    return vista_hash_mix(vista_hash_mix(seed, (uint64_t)x), (uint64_t)z);
}

/* ---- A page of a layer's tile tree ---------------------------------------------------------- */

enum {
    VISTA_TAG_PAGE = VISTA_TAG('P', 'A', 'G', 'E'),  /* one uint32: how many tiles are topmost */
    VISTA_TAG_TILES = VISTA_TAG('T', 'I', 'L', 'E'), /* vista_tile_record, breadth first */
    VISTA_TAG_REFS = VISTA_TAG('R', 'E', 'F', 'S')   /* vista_blob_ref */
};

/* A tile's first blob is its content: a mesh, instances or data. Draped textures follow. A mesh
 * stands for everything below the tile and is replaced by it. If the children are the topmost
 * tiles of another page, that page is the last blob and child_count is 0. */
typedef struct vista_tile_record {
    double origin[3];
    float min[3], max[3]; /* from the origin; holds the tile and all below it */
    uint64_t model_mask;  /* bit (model % 64) for each instance in or below the tile */
    float max_radius;     /* of those instances */
    float error;          /* metres; never less than a child's */
    int32_t level, x, z;  /* a planar tile's side is bucket_size * 2^level; see grid.h */
    uint32_t first_child, first_blob;
    uint16_t child_count, blob_count;
} vista_tile_record;

/* ---- The manifest --------------------------------------------------------------------------- */

enum {
    VISTA_TAG_WORLD = VISTA_TAG('W', 'R', 'L', 'D'),     /* one vista_world_record */
    VISTA_TAG_VERSION = VISTA_TAG('V', 'E', 'R', 'S'),   /* one uint32; 1 if it is missing */
    VISTA_TAG_STRINGS = VISTA_TAG('S', 'T', 'R', 'S'),   /* NUL-ended UTF-8; offset 0 is "" */
    VISTA_TAG_LAYERS = VISTA_TAG('L', 'A', 'Y', 'R'),    /* vista_layer_record */
    VISTA_TAG_MODELS = VISTA_TAG('M', 'O', 'D', 'L'),    /* vista_model_record */
    VISTA_TAG_COLLIDERS = VISTA_TAG('C', 'O', 'L', 'L'), /* vista_collider_record, by model */
    VISTA_TAG_MATERIALS = VISTA_TAG('M', 'A', 'T', 'L'), /* vista_material_record */
    VISTA_TAG_TEXTURES = VISTA_TAG('T', 'E', 'X', 'S'),  /* vista_texture_chain */
    VISTA_TAG_SETS = VISTA_TAG('S', 'E', 'T', 'S'),      /* vista_text: names of instance sets */
    VISTA_TAG_RASTERS = VISTA_TAG('R', 'A', 'S', 'T')    /* vista_text: names of draped images */
};

/* For when the world is mounted over others. */
enum {
    VISTA_TAG_GROUND_BOX = VISTA_TAG('G', 'B', 'O', 'X'), /* one vista_box, round the terrain */
    VISTA_TAG_HIDDEN_IDS = VISTA_TAG('H', 'I', 'D', 'I'), /* uint64, rising */
    VISTA_TAG_HIDDEN_SETS = VISTA_TAG('H', 'I', 'D', 'S') /* vista_text */
};

/* Of a world that is on the Earth. */
enum {
    VISTA_TAG_GEOID = VISTA_TAG('G', 'E', 'O', 'I'),        /* one vista_geoid_record */
    VISTA_TAG_GEOID_SAMPLES = VISTA_TAG('G', 'E', 'O', 'S') /* int16, in rows from the south */
};

enum { VISTA_GEOID_STEPS = 256 }; /* of a sample in a metre: the sea's height over the ellipsoid */

typedef struct vista_geoid_record {
    double west, south, step; /* degrees: of the first sample, and between samples */
    uint32_t columns, rows;
    uint32_t heights, reserved; /* a vista_heights: what the world's own count from */
} vista_geoid_record;

typedef uint32_t vista_text; /* an offset into the strings */

typedef struct vista_world_record {
    vista_box bounds;
    double bucket_size;
    double longitude, latitude; /* of x = z = 0, if georeferenced; or of a globe's data */
    double area[4];             /* of a globe's data: west, south, east, north */
    double lowest, highest;     /* of a globe's ground */
    uint32_t georeferenced;
    uint32_t grid;      /* a vista_grid_kind */
    vista_text config;  /* JSON, under the host's own configuration */
    vista_text credits; /* one to a line */
    uint64_t tile_count, terrain_triangles, instance_count;
} vista_world_record;

typedef enum vista_layer_role {
    VISTA_ROLE_TERRAIN, /* meshes; every tile has one, unless it is a hole all over */
    VISTA_ROLE_TREES,   /* instances, in the leaves */
    /* Instances, in the leaves. Tiles above may hold proxy meshes; a leaf's own proxy is in a
     * parent that has the same key, no error and no other child. A tile above that has an error
     * if any proxy lies in or below it. */
    VISTA_ROLE_OBJECTS,
    VISTA_ROLE_MESHES, /* buildings and scans: refined like terrain, but not ground */
    VISTA_ROLE_DATA    /* bytes for the host, in tiles of any level */
} vista_layer_role;

static inline bool vista_role_is_drawn(uint32_t role)
{
    return role < VISTA_ROLE_DATA;
}

/* Each layer has a tree of its own over the world's one grid. */
typedef struct vista_layer_record {
    vista_blob_ref roots; /* a page */
    vista_text name;
    uint32_t role;
    float range;          /* of a data layer, in metres; with 0 only leases load it */
    uint32_t floor_bytes; /* of terrain, decoded: the roots, and the largest refinement of one */
} vista_layer_record;

typedef struct vista_model_record {
    vista_blob_ref meshes[VISTA_MAX_LEVELS + 1]; /* the levels, and at VISTA_IMPOSTOR that mesh */
    float errors[VISTA_MAX_LEVELS];              /* metres; they never fall */
    float min[3], max[3], center[3], radius;
    vista_text name, category;
    vista_text tags; /* one to a line */
    uint32_t level_count;
    uint32_t casts_shadows, reserved;
} vista_model_record;

/* What is solid of a model: see vista_collider. A world of format 1 has none. */
typedef struct vista_collider_record {
    vista_blob_ref mesh; /* of a mesh, a hull or a box: a mesh that needs no attributes */
    uint32_t shape;      /* a vista_collider_shape */
    uint32_t material;   /* of a capsule, or VISTA_NONE */
    float error;
    float low[3], high[3], radius;
} vista_collider_record;

typedef struct vista_material_record {
    vista_text name, extras;
    float base_color[4], emissive[3], metallic, roughness, alpha_cutoff;
    uint32_t alpha_mode, double_sided, unlit;
    vista_map maps[VISTA_MAP_COUNT];
} vista_material_record;

/* One image in several sizes, the largest first; unused ones are zero. */
typedef struct vista_texture_chain {
    vista_blob_ref sizes[VISTA_MAX_TEXTURE_SIZES];
} vista_texture_chain;

#endif
