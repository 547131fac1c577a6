/* Levels of detail from plain arrays, with no files. These need vistalod::bake.
 *
 * A chain is one buffer that holds no pointers, so it can be stored and read back. Equal inputs
 * give equal bytes. Any thread may call any function here. */
#ifndef VISTALOD_CHAIN_H
#define VISTALOD_CHAIN_H

#include "content.h"

typedef struct vista_chain_input {
    uint32_t size;
    uint32_t vertex_count, index_count; /* at most 2^26 vertices and 2^24 triangles */
    const uint32_t *indices;
    const float *positions; /* x, y, z */
    const float *normals;   /* x, y, z; may be NULL */
    /* Bytes that must not be blended across: texture coordinates, colours, a material's number.
     * Where they differ at one position there is a seam. The corners of a level's triangle always
     * come from the same side of every seam. May be NULL. */
    const void *attributes;
    uint32_t attribute_size; /* at most 256 */
    uint32_t stride; /* bytes from vertex to vertex in all three, at most 256; 0: each is packed */
    /* One for each vertex, or NULL: true on leaves. Their cards are not simplified. Some are
     * dropped, and the others grow to cover the same area. */
    const bool *foliage;
    /* One for each vertex, or NULL: true where the mesh meets another, and so must not move. */
    const bool *locked;

    uint32_t levels;  /* up to VISTA_MAX_LEVELS, with the input as level 0; 0: 3 */
    float ratio;      /* of each level's triangles to those of the one before; 0: one half */
    float max_error;  /* above 0: end the chain before a level that is further off */
    uint32_t threads; /* that may share the levels; 0: only the caller's. The bytes are the same */
} vista_chain_input;
#define VISTA_CHAIN_INPUT_INIT VISTA_INIT(vista_chain_input)

/* This layout never changes. */
typedef struct vista_chain_vertex {
    float position[3], normal[3]; /* the normal is zero if the input has none */
    uint32_t source;              /* the input's vertex to take everything else from */
} vista_chain_vertex;

typedef struct vista_chain_level {
    uint32_t size;
    uint32_t vertex_count, index_count;
    /* The greatest distance found from the input's surface to this one, or back. It never falls
     * from level to level. */
    float error;
    size_t offset, bytes; /* of the level in the chain */
    const vista_chain_vertex *vertices;
    const uint32_t *indices;
} vista_chain_level;
#define VISTA_CHAIN_LEVEL_INIT VISTA_INIT(vista_chain_level)

/* The most bytes that the input's chain can take; 0 if its counts or options are out of range. */
VISTA_API size_t vista_chain_bound(const vista_chain_input *input);

/* Writes the chain to `buffer`, which must be aligned to 4 bytes, and its length to `size`. It has
 * fewer levels than asked for if the mesh cannot get any smaller. */
VISTA_API vista_status vista_chain_build(const vista_chain_input *input, void *buffer,
                                         size_t capacity, size_t *size, vista_error *error);

/* 0 if the bytes are not a chain. */
VISTA_API uint32_t vista_chain_level_count(const void *chain, size_t size);

/* Checks one level and describes it. The pointers lead into the chain. */
VISTA_API vista_status vista_chain_parse(const void *chain, size_t size, uint32_t index,
                                         vista_chain_level *level, vista_error *error);

/* 64-bit FNV-1a of the chain's bytes. */
VISTA_API uint64_t vista_chain_hash(const void *chain, size_t size);

#endif
