/* A cache entry as the scene knows it: what kind of blob it is, and which world it is of. */
#ifndef VISTA_CONTENT_ASSET_H
#define VISTA_CONTENT_ASSET_H

#include "src/base/hash.h"
#include "src/cache/cache.h"
#include "src/texture/plan.h"
#include "src/tiles/blob.h"

/* Where a world lies in the scene. It is applied to each blob as it loads. */
typedef struct vista_placement {
    int64_t offset[3]; /* on the lattice */
    uint64_t id_mask;  /* XORed into its ids */
} vista_placement;

/* A world numbers its models, materials, sets and rasters from 0. The scene numbers those of all
 * its worlds in one row, so a blob's numbers are raised by `first` as it loads. */
typedef struct vista_numbering {
    uint32_t mount; /* its slot among the scene's worlds, and so the index of its source */
    vista_limits first;
    vista_placement placement;
} vista_numbering;

enum { VISTA_EDITS_SOURCE = VISTA_MAX_SOURCES - 1 }; /* it makes the tiles of added instances */

/* How an entry stands to the scene's edits, and to the borders between its worlds. */
typedef struct vista_edit_state {
    uint64_t base_key; /* its key, were it the first version of its tile */
    uint64_t borders;  /* a hash of those that reach it; or 0 */
    uint32_t serial;   /* of the journal: it has, or is known to lack, the edits up to here */
    /* Of ground, in metres. It leaves out strokes whose error is less than its level's `tolerance`,
     * and also those that are too small for whoever has come nearest: `unseen`. The second kind has
     * come to `omitted` at most. */
    float tolerance, unseen, omitted;
    bool is_edited;    /* some may bear on it */
    bool is_stale;     /* it lacks some, or has others */
    bool is_successor; /* it is to take the place of stale ground */
    bool is_remeshed;  /* its loader has made its mesh anew */
    bool is_retired;   /* no tile leads to it any more */
} vista_edit_state;

static inline bool vista_lacks_detail(const vista_edit_state *ground)
{
    return ground->omitted > ground->unseen && ground->omitted > ground->tolerance;
}

typedef struct vista_asset {
    vista_entry entry;
    vista_layer_role role; /* of its layer, if it is a tile's */
    bool is_finest;        /* its tile has no children */
    uint32_t traced_at;    /* the last round in which a recording saw it drawn */
    vista_limits first;
    vista_texture_recipe recipe; /* of a texture */
    uint64_t tree, link;         /* the tile tree that reached it last, and from which tile */
    vista_placement placement;
    vista_edit_state edits;
} vista_asset;

static inline vista_asset *vista_asset_of(const vista_entry *entry)
{
    return (vista_asset *)entry;
}

/* Makes a new entry one of that world's. */
static inline void vista_entry_assign(vista_entry *entry, const vista_numbering *numbering)
{
    entry->source = (uint8_t)numbering->mount;
    vista_asset_of(entry)->first = numbering->first;
    if (VISTA_IS_FULL)
        vista_asset_of(entry)->placement = numbering->placement;
}

static inline bool vista_is_tile_of(const vista_entry *entry, vista_layer_role role)
{
    return entry->is_tile && vista_asset_of(entry)->role == role;
}

/* Its content is then a vista_weights_blob. */
static inline bool vista_is_weights(const vista_entry *entry)
{
    return VISTA_IS_FULL && vista_asset_of(entry)->recipe.uses & VISTA_USE_WEIGHTS;
}

static inline uint32_t vista_renumber(uint32_t number, uint32_t first)
{
    return VISTA_IS_FULL && number != VISTA_NONE ? first + number : number;
}

static inline bool vista_is_moved(const vista_placement *placement)
{
    return VISTA_IS_FULL && (placement->offset[0] || placement->offset[1] || placement->offset[2]);
}

static inline vista_vec3 vista_placement_metres(const vista_placement *placement)
{
    const int64_t *steps = placement->offset;
    return vista_times((vista_vec3){(double)steps[0], (double)steps[1], (double)steps[2]},
                       1.0 / VISTA_LATTICE);
}

/* Mixed into keys, since one blob under two numberings is two entries. The first world's is 0. */
static inline uint64_t vista_numbering_salt(const vista_numbering *numbering)
{
    if (!VISTA_IS_FULL || !numbering->mount)
        return 0;
    const uint64_t hash = vista_hash_bytes(vista_hash_mix(0, numbering->mount), &numbering->first,
                                           sizeof numbering->first);
    return vista_hash_bytes(hash, &numbering->placement, sizeof numbering->placement);
}

static inline vista_bytes vista_job_bytes(const vista_job *job)
{
    return (vista_bytes){job->blob, job->entry->ref.size};
}

#endif
