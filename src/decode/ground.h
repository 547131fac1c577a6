/* The recipe of a tile of ground. Its rim is a line of vertices that the neighbours share. Its
 * inner vertices are samples of a height map: all of them (ground_grid.h), or a choice (sweep.h).
 * docs/formats.md describes the tables. */
#ifndef VISTA_DECODE_GROUND_H
#define VISTA_DECODE_GROUND_H

#include "src/base/vector.h"
#include "src/decode/recipe.h"

enum {
    VISTA_TAG_GROUND = VISTA_TAG('G', 'R', 'N', 'D'), /* one vista_ground_record */
    VISTA_TAG_GAPS = VISTA_TAG('G', 'A', 'P', 'S'),   /* between the rim's vertices */
    VISTA_TAG_RIM = VISTA_TAG('R', 'I', 'M', '_'),    /* their heights and slopes */
    VISTA_TAG_HEIGHTS = VISTA_TAG('H', 'G', 'T', 'S') /* of the inner vertices */
};

enum {
    VISTA_RIM_SINE_STEPS = 64, /* of the slope across a border */
    VISTA_GROUND_TABLES = 6    /* of the mesh */
};

/* Where the sample of a column c and a row r lies on the tile's lattice: the factors of 1, c, r,
 * c c, c r and r r. */
typedef struct vista_sample_map {
    float x[6], z[6];
} vista_sample_map;

/* The values of y that are `base` plus a multiple of `stride`. */
typedef struct vista_height_steps {
    uint16_t base, stride;
} vista_height_steps;

typedef struct vista_side_record {
    uint16_t edges, skirt;    /* a skirt's depth; 0 is none */
    vista_height_steps steps; /* of the vertices between its ends */
} vista_side_record;

typedef struct vista_ground_record {
    float lowest, scale[3], drape[2]; /* as in vista_mesh; `lowest` is its offset in y */
    vista_sample_map map;
    uint16_t min[2], max[2];    /* x and z */
    vista_side_record sides[4]; /* clockwise from above: low z, high x, high z, low x */
    vista_height_steps steps;   /* of the inner vertices */
    uint32_t inner_count;
} vista_ground_record;

/* The mesh that is being made. The rim's vertices come first, in the order of the sides. */
typedef struct vista_ground_mesh {
    const vista_recipe *recipe;
    const vista_ground_record *record;
    uint16_t (*positions)[4];
    int8_t (*normals)[4];
    uint16_t *indices;
    uint16_t (*lowest)[VISTA_HEIGHT_CELLS]; /* a dense grid's alone, or NULL */
} vista_ground_mesh;

static inline uint32_t vista_rim_count(const vista_ground_record *r)
{
    return (uint32_t)r->sides[0].edges + r->sides[1].edges + r->sides[2].edges + r->sides[3].edges;
}

static inline uint32_t vista_ground_triangles(const vista_ground_record *r)
{
    return 2 * r->inner_count + vista_rim_count(r) - 2;
}

/* `low` may not be negative. NaN gives it. */
static inline int32_t vista_round_within(float value, float low, float high)
{
    const float above = value > low ? value : low;
    return (int32_t)((above < high ? above : high) + 0.5F);
}

/* How many strides above the base a height is. */
static inline int32_t vista_strides_to(vista_height_steps steps, float y)
{
    return vista_round_within((y - (float)steps.base) / (float)steps.stride, 0, UINT16_MAX);
}

static inline uint16_t vista_height_of(vista_height_steps steps, int32_t strides)
{
    return (uint16_t)(steps.base + (uint32_t)strides * steps.stride);
}

/* A vista_sample_map along one row: the factors of 1, c and c c. */
typedef struct vista_row_map {
    float x[3], z[3];
} vista_row_map;

static inline vista_row_map vista_row_map_at(const vista_sample_map *m, float row)
{
    return (vista_row_map){
        {m->x[0] + row * (m->x[2] + row * m->x[5]), m->x[1] + row * m->x[4], m->x[3]},
        {m->z[0] + row * (m->z[2] + row * m->z[5]), m->z[1] + row * m->z[4], m->z[3]}};
}

static inline float vista_along_row(const float factors[3], float column)
{
    return factors[0] + column * (factors[1] + column * factors[2]);
}

/* An inner vertex keeps off the border, which is shared with the neighbours. */
static inline int32_t vista_inner_place(const float factors[3], float column, float low, float high)
{
    return vista_round_within(vista_along_row(factors, column), low + 1, high - 1);
}

/* The four bytes of a normal, from a vector of any length. */
static inline uint32_t vista_pack_normal(float x, float y, float z)
{
    const float to_steps = 127 / sqrtf(x * x + y * y + z * z);
    return ((uint32_t)vista_round_within(x * to_steps + 128, 1, 255) |
            (uint32_t)vista_round_within(y * to_steps + 128, 1, 255) << 8 |
            (uint32_t)vista_round_within(z * to_steps + 128, 1, 255) << 16) ^
           0x808080;
}

/* The usual gap between the vertices of a side. */
static inline uint32_t vista_side_pitch(const vista_ground_record *r, uint32_t side)
{
    return (uint32_t)vista_round_within(side % 2 ? r->map.z[2] : r->map.x[1], 1, UINT16_MAX);
}

/* What is known of a side as far as one of its vertices. */
typedef struct vista_side_walk {
    float height, rise, gap; /* the last two from the vertex before */
    int32_t sine;
} vista_side_walk;

/* A side with coarse heights has coarse slopes too. */
static inline int32_t vista_sine_stride(vista_height_steps steps)
{
    return steps.stride > 4 ? 4 : 1;
}

static inline vista_height_steps vista_side_steps(const vista_side_record *side, uint32_t vertex)
{
    return vertex % side->edges ? side->steps : (vista_height_steps){0, 1};
}

/* The ground is taken to go on with most of its slope. */
static inline float vista_side_guess(const vista_side_walk *walk, float gap)
{
    return walk->height +
           (walk->gap > 0 ? 0.7F * walk->rise * VISTA_MIN(gap / walk->gap, 1.5F) : 0);
}

static inline void vista_side_step(vista_side_walk *walk, float gap, float height)
{
    *walk = (vista_side_walk){height, height - walk->height, gap, walk->sine};
}

void vista_ground_plan(const vista_ground_record *record, bool is_grid,
                       vista_table_plan tables[VISTA_GROUND_TABLES]);

vista_expander vista_expand_ground;

/* Both add the inner vertices and the surface's triangles to a mesh that has its rim. */
bool vista_expand_grid(const vista_ground_mesh *mesh);
bool vista_expand_sweep(const vista_ground_mesh *mesh);

#endif
