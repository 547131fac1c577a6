/* Looking through the tiles that are in memory. It goes by the trees and not by the cache,
 * which may still hold tiles of a world that was replaced. */
#ifndef VISTA_QUERY_SEARCH_H
#define VISTA_QUERY_SEARCH_H

#include "src/query/queries.h"

/* A tile that a search has come to, and those above it. */
typedef struct vista_lineage {
    vista_page_content *page;
    const vista_tile_record *record;
    const struct vista_lineage *parent; /* or NULL */
    uint32_t depth;
} vista_lineage;

typedef struct vista_search vista_search;
struct vista_search {
    void *user;
    /* A tile is passed over unless it comes within `margin`, and `overhang` of its largest radius,
     * of the bounds, and of the ray if there is one. A visitor may narrow both. */
    const vista_box *bounds;
    const vista_slabs *ray;
    double margin, overhang;
    /* For a tile that has no children in memory. `line` is NULL for a layer whose roots are not. */
    void (*visit)(const vista_search *search, const vista_lineage *line);

    const vista_cache *cache;
    vista_layer *layer;
};

static inline vista_tile vista_tile_of(const vista_search *search, const vista_lineage *line)
{
    return (vista_tile){search->layer, line->page, line->record, .depth = (uint8_t)line->depth};
}

/* As vista_tile_peek, which is slower: to pass it a tile that was only just made would stall. */
static inline const vista_entry *vista_entry_at(const vista_search *search,
                                                const vista_lineage *line, uint32_t blob)
{
    const vista_entry *entry =
        VISTA_IS_FULL ? vista_handle_entry(line->page->handles[line->record->first_blob + blob])
                      : NULL;
    return entry ? entry : vista_tile_peek(search->cache, vista_tile_of(search, line), blob);
}

void vista_search_layer(vista_search *search, const vista_step *step, vista_layer *layer);

/* All layers of trees and objects. */
void vista_search_instances(vista_search *search, const vista_step *step);

/* What a visitor has come to; NULL if that is no tile of instances, or is not in memory. */
const vista_instance_tile *vista_instances_at(const vista_search *search,
                                              const vista_lineage *line);

#endif
