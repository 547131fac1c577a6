/* Rays and sweeps against the triangles of one mesh. */
#ifndef VISTA_CONTENT_MESH_RAY_H
#define VISTA_CONTENT_MESH_RAY_H

#include "src/collide/contact.h"
#include "src/collide/kernels.h"
#include "src/content/content.h"

/* A thing is scaled, turned, and then moved to its origin. */
typedef struct vista_transform {
    vista_vec3 origin;
    double rotation[4];
    vista_vec3 scale;
} vista_transform;

static inline vista_transform vista_transform_of(const vista_node *node)
{
    const double *q = node->rotation;
    return (vista_transform){vista_vec3_load(node->origin), {q[0], q[1], q[2], q[3]}, {1, 1, 1}};
}

/* These two turn and move, and leave the scale to the caller. */
vista_probe vista_probe_into(const vista_transform *at, const vista_probe *probe);
void vista_contact_out_of(const vista_transform *at, vista_contact *contact);

/* Takes a contact in the world's space, and returns the distance beyond which no more are wanted.
 */
typedef double vista_contact_visitor(void *user, const vista_contact *contact);

typedef struct vista_mesh_query {
    const vista_collide_kernels *kernels;
    const vista_probe *probe;
    vista_contact_visitor *visit;
    void *user;
} vista_mesh_query;

/* Visits the triangles that it meets and that are not hidden, in no set order. The mesh must have
 * kept them. */
void vista_mesh_cast(const vista_mesh_query *query, const vista_mesh_content *content,
                     const vista_transform *at);

/* The distance to the nearest triangle of a tile, or INFINITY. */
double vista_mesh_distance(const vista_collide_kernels *kernels, const vista_entry *tile,
                           vista_segment ray);

/* Of the triangle that starts at an index: the id of its building or 0, and its material. */
uint64_t vista_mesh_id_at(const vista_mesh_blob *blob, uint32_t index);
uint32_t vista_mesh_material_at(const vista_mesh *mesh, uint32_t index);

#endif
