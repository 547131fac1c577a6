/* Simple shapes that stand for a mesh in ray casts and in occlusion. They are worked out on the
 * thread that loads the mesh, and are in the units of its positions. */
#ifndef VISTA_CONTENT_MESH_SHAPES_H
#define VISTA_CONTENT_MESH_SHAPES_H

#include "src/collide/bvh.h"
#include "src/tiles/blob.h"

static inline const uint16_t *vista_mesh_corner(const vista_mesh *mesh, size_t at)
{
    return mesh->positions + (size_t)4 * vista_mesh_index(mesh, at);
}

static inline vista_vec3 vista_mesh_metres(const vista_mesh *mesh, const uint16_t *p)
{
    return vista_add(vista_vec3_widen(mesh->offset),
                     vista_mul(vista_vec3_widen(mesh->scale), (vista_vec3){p[0], p[1], p[2]}));
}

/* A chunk bounds so many indices of a mesh's surface, for rays to skip. */
enum { VISTA_CHUNK_INDICES = 3 * 64 };

static inline vista_box vista_chunk_box(const vista_mesh *mesh, const vista_chunk *chunk)
{
    vista_box box;
    vista_vec3_store(box.min, vista_mesh_metres(mesh, chunk->min));
    vista_vec3_store(box.max, vista_mesh_metres(mesh, chunk->max));
    return box;
}

/* Of all its vertices. */
vista_chunk vista_mesh_extent(const vista_mesh *mesh);

/* A grid of heights that the ground never falls below. */
typedef struct vista_min_heights {
    uint16_t min[2], max[2]; /* x and z */
    uint16_t highest;
    uint16_t inset;   /* 0 unless the tile is turned, and so narrower towards the pole */
    bool is_unbroken; /* the ground covers all of that rectangle, less the inset */
    uint16_t heights[VISTA_HEIGHT_CELLS][VISTA_HEIGHT_CELLS]; /* by z, then x */
} vista_min_heights;

/* Fills in a chunk for each stretch of the surface, and `min_heights`. Either may be NULL. */
void vista_mesh_measure(const vista_mesh_blob *blob, vista_chunk *chunks,
                        vista_min_heights *min_heights, bool is_turned);

/* Two triangles of the mesh, 0 1 2 and 0 2 3; or one, and then corner 3 is corner 2. */
typedef struct vista_face {
    uint16_t corners[4][3];
    uint32_t material;
    float area; /* in square metres */
} vista_face;

/* Finds up to `capacity` of the largest, largest first, and returns how many. */
uint32_t vista_faces_find(const vista_mesh *mesh, vista_face *faces, uint32_t capacity);

/* Fills in what a kernel reads of each face: see vista_face_filter. */
void vista_faces_sketch(const vista_mesh *mesh, const vista_face *faces, uint32_t count,
                        uint32_t *places, uint32_t *normals);

#endif
