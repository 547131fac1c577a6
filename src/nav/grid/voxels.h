/* The stages of voxelizing a tile. voxelize.c runs them in order. */
#ifndef VISTA_NAV_GRID_VOXELS_H
#define VISTA_NAV_GRID_VOXELS_H

#include "src/nav/grid/survey.h"

/* Metres up for each metre along X and Z. */
typedef struct vista_nav_tilt {
    float x, z;
} vista_nav_tilt;

/* Where a face that is gentle enough to stand on passes over the middle of a cell. */
typedef struct vista_nav_sample {
    double y;
    vista_nav_tilt tilt;
    uint32_t cell;
    uint16_t material;
    uint8_t matter; /* see vista_nav_ground_of */
    bool is_obstructed;
} vista_nav_sample;

/* Each world's ground is a matter of its own, since there may be a cliff where two meet. */
static inline uint8_t vista_nav_ground_of(uint32_t rank)
{
    return (uint8_t)(VISTA_NAV_GROUND + rank);
}

static inline bool vista_nav_are_one_ground(uint8_t a, uint8_t b)
{
    return a == b && a >= VISTA_NAV_GROUND;
}

typedef struct vista_nav_voxels {
    const vista_allocator *allocator;
    const vista_nav_record *spec;
    vista_nav_grid *grid;
    VISTA_ARRAY(vista_nav_sample) samples; /* in the end, one for each of the grid's floors */
    bool has_built_floors;                 /* some may not be of one world's ground */
    /* By cell; or NULL. Where a stroke reaches, the ground is the shaped one. Elsewhere it is as it
     * was baked, so that the tile agrees with a neighbour that no stroke reaches. */
    bool *is_shaped;
    bool out_of_memory;
} vista_nav_voxels;

/* A triangle in the world. */
typedef struct vista_nav_face {
    vista_vec3 corners[3];
    vista_box box;
    uint8_t matter; /* as a sample has it */
    uint16_t material;
    bool is_gentle; /* it faces up, and is within the agent's slope */
    vista_nav_tilt tilt;
    bool is_shaped;
} vista_nav_face;

typedef void vista_nav_face_visitor(vista_nav_voxels *voxels, const vista_nav_face *face);

/* faces.c: visits the pieces of a face that lie outside all the boxes, seen from above. */
void vista_nav_cut_face(vista_nav_voxels *voxels, const vista_nav_face *face, const vista_box *cuts,
                        size_t count, vista_nav_face_visitor *visit);

/* faces.c: adds a sample to each cell that the face covers the middle of. */
void vista_nav_sample_face(vista_nav_voxels *voxels, const vista_nav_face *face);
/* faces.c: marks the samples on which the agent would run into the face. */
void vista_nav_obstruct(vista_nav_voxels *voxels, const vista_nav_face *face);
/* faces.c: false if no face in the box could change anything in those two. The second is not for
 * faces of the ground. */
bool vista_nav_may_sample(const vista_nav_voxels *voxels, const vista_box *box);
bool vista_nav_may_obstruct(const vista_nav_voxels *voxels, const vista_box *box);

/* links.c: sets the ways that lead from each floor. */
void vista_nav_link(const vista_nav_voxels *voxels);

/* Sets `is_shaped` for the cells that a stroke reaches. */
void vista_nav_mark_shaped(vista_nav_voxels *v, const vista_edit_record *stroke);

typedef struct vista_nav_shaped_face {
    vista_vec3 corners[3];
    const vista_nav_body *body;
    uint16_t material; /* as a triangle's */
} vista_nav_shaped_face;

typedef VISTA_ARRAY(vista_nav_shaped_face) vista_nav_shape;

/* shape.c: all the survey's ground, with its strokes. False when memory runs out. */
bool vista_nav_shape_ground(const vista_allocator *allocator, const vista_nav_survey *survey,
                            vista_nav_shape *shape);

#endif
