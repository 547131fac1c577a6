/* Making a tile of flat ground anew, with strokes on it and other worlds' ground cut out. It runs
 * on the thread that loaded the tile, and gives the same bytes on every CPU. */
#ifndef VISTA_REMESH_REMESH_H
#define VISTA_REMESH_REMESH_H

#include "src/journal/edit.h"
#include "src/tiles/blob.h"

enum { VISTA_MAX_CUTS = 32 };

/* Where one world's ground meets that of others. */
typedef struct vista_borders {
    uint32_t cut_count;
    vista_area cuts[VISTA_MAX_CUTS]; /* where higher ones replace it */
    vista_area own;                  /* its whole ground */
    double floor; /* walls at these borders go down to here; infinity if it meets none */
} vista_borders;

typedef struct vista_remesh_order {
    vista_vec3 origin; /* of the tile */
    const vista_edit_list *strokes;
    double tolerance; /* how far the mesh may stray from them; 0 for the finest tiles */
    double lowering;  /* how far any level may have lowered the ground at the tile's border */
    const vista_borders *borders;
    uint32_t max_vertices; /* that strokes may add. Past it they get less detail */
} vista_remesh_order;

/* Allocates a decoded blob, and sets the size and count of `ref`. False when memory runs out. */
bool vista_remesh(const vista_allocator *allocator, const vista_mesh *base,
                  const vista_remesh_order *order, void **blob, vista_blob_ref *ref);

/* For a tile that needs only deeper skirts: changes its decoded blob, which must be sound, in
 * place. False, with nothing changed, unless it has skirts all round and its heights have room. */
bool vista_lower_skirts(void *blob, size_t size, double lowering);

#endif
