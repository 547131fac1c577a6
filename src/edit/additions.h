/* Added instances, as one more layer of the stack on show. Its one page mirrors the journal's
 * cells, and the tile of a leaf is made from the leaf's edits where a baked one would be read. */
#ifndef VISTA_EDIT_ADDITIONS_H
#define VISTA_EDIT_ADDITIONS_H

#include "src/edit/orders.h"

/* The source of those tiles. */
typedef struct vista_maker {
    VISTA_ARRAY(vista_load *) loads; /* that it will make itself */
    uint32_t made;                   /* since it last had none to hand back */
    vista_source worker;             /* for those that need the save; it may have no functions */
} vista_maker;

/* For the names that share one bit of a cell's mask. */
typedef struct vista_name_class {
    uint64_t models;     /* as a tile's mask */
    float radius, reach; /* of their spheres; the second from the model's origin */
} vista_name_class;

typedef struct vista_additions {
    vista_meanings meanings;
    vista_name_class classes[64];
    uint32_t revision; /* it counts the times that a name has come to mean another thing */

    vista_layer_record record;
    vista_numbering numbering;
    vista_entry roots; /* it is always ready, and no entry of the cache */
    vista_page_content page;
    void *tables;       /* of the page */
    vista_layer *layer; /* NULL until there are any */
    vista_maker maker;

    uint32_t fresh_after; /* a leaf that changed after this serial is made at once, if it fits */
    uint64_t room;        /* for those, in this update */
} vista_additions;

void vista_additions_free(vista_additions *additions, const vista_allocator *allocator);

/* The places in the cell of a tile. Its side is 2^level metres. */
vista_area vista_additions_square(vista_tile_key key);

/* Brings the page up to the journal, of which it had `serial`. With 0 it begins again, as it must
 * for another stack or journal. False when memory runs out. */
bool vista_additions_update(vista_additions *additions, vista_step *step,
                            const vista_journal *journal, uint32_t serial);

/* maker.c: becomes the cache's source of these tiles, unless it has one. */
void vista_maker_install(vista_maker *maker, vista_cache *cache);
/* Stops its worker, which the cache does too as it is freed. */
void vista_maker_close(void *maker);
/* Makes an entry that has just been created, if its leaf is fresh. */
void vista_additions_make_at_once(vista_additions *additions, const vista_step *step,
                                  const vista_journal *journal, vista_tile tile,
                                  vista_entry *entry);
/* Finishes a load of this layer, on any thread. */
void vista_additions_load(vista_load *load);

/* added_tile.c: how large the blob of so many may be, and writing it. */
vista_blob_ref vista_additions_ref(uint64_t hash, uint32_t count, uint32_t runs);
vista_status vista_additions_write(vista_order *order, const vista_allocator *allocator, void *blob,
                                   vista_error *error);

#endif
