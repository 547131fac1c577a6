/* What an entry holds once it has loaded. All of it is prepared on the thread that loaded the blob,
 * and its size follows from the blob's reference alone, so it is counted before it is requested. */
#ifndef VISTA_CONTENT_CONTENT_H
#define VISTA_CONTENT_CONTENT_H

#include "src/content/asset.h"
#include "src/content/mesh_shapes.h"

/* What the evaluator says of a tile. */
typedef struct vista_tile_decision {
    float distance;
    bool in_range;
    bool detailed; /* it is within ranges.detailed */
    bool refine;
} vista_tile_decision;

/* One viewer's memory of a tile. The stamps are rounds of the cache. */
typedef struct vista_tile_state {
    uint32_t evaluated_at, shown_at;
    vista_tile_decision decision;
    float blend;      /* from 0, the tile itself, to 1, its children */
    float presence;   /* from 0, out of range, to 1 */
    bool busy;        /* a tile below it is between two levels */
    bool is_selected; /* in the round of `evaluated_at`, its instances went to be decided */
    bool whole; /* in that round the viewer requested all in and below it, so prefetching can skip
                   it */
} vista_tile_state;

typedef struct vista_page_content {
    vista_page page;
    uint64_t key;              /* its entry's */
    vista_handle *handles;     /* for each of its references */
    vista_tile_state *states;  /* each viewer's, for each tile */
    float (*baked_heights)[2]; /* each tile's min and max in y, before edits stretch its box */
} vista_page_content;

typedef struct vista_mesh_content {
    vista_mesh_blob blob;
    /* Terrain, buildings and scans have one of these two: the finest tiles a hierarchy. */
    vista_chunk *chunks;
    vista_bvh_node *bvh;
    vista_min_heights *min_heights;       /* of terrain; else NULL */
    vista_face *faces;                    /* of buildings, scans and models */
    uint32_t *face_places, *face_normals; /* see vista_face_filter */
    uint32_t face_count;
    vista_chunk extent;                  /* of a model, or of a tile that is turned */
    VISTA_ARRAY(vista_part) shown_parts; /* used only while a feature is hidden */
    uint32_t hidden_hash;                /* of which features are hidden; 0: none */
    struct vista_solid *solid;           /* NULL until a lease holds it with a feature hidden */
} vista_mesh_content;

/* Whether rays and leases use it, and so it keeps its triangles. */
static inline bool vista_mesh_is_solid(const vista_mesh_content *mesh)
{
    return mesh->chunks || (VISTA_IS_FULL && mesh->bvh);
}

/* Raises its materials and sets to the scene's numbers. The tables lie in a job's own blob. */
void vista_mesh_renumber(const vista_mesh_blob *blob, const vista_asset *asset);

/* Sets the depths in the normals of ground, which lie in a job's own blob. */
void vista_mesh_mark_depths(const vista_mesh_blob *blob);

/* Says which blob of which world a new entry is. */
void vista_entry_name(vista_entry *entry, const vista_blob_ref *ref,
                      const vista_numbering *numbering);

/* Fills in a new entry's reference, cost and preparer. Set its role, tile and recipe first. */
void vista_entry_describe(const vista_cache *cache, vista_entry *entry, const vista_blob_ref *ref,
                          const vista_numbering *numbering);

/* Keys are hashes, and a hostile world can make two alike: so what a key finds is checked. */
bool vista_entry_is_blob(const vista_entry *entry, const vista_blob_ref *ref);

/* Of a mesh as its reference describes it. */
uint64_t vista_mesh_cost(const vista_entry *entry);

/* What the source keeps for the page is included. */
uint64_t vista_page_cost(const vista_blob_ref *ref, const vista_source *source);

/* Whether a loaded entry names only models, materials and so on that its world has. */
bool vista_entry_fits(const vista_entry *entry, vista_limits limits);

/* Frees what the host has copied, and keeps what the scene goes on reading. */
bool vista_entry_release_data(const vista_allocator *allocator, vista_entry *entry);

#endif
