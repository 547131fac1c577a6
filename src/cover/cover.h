/* Ground cover: grass and stones, made near each viewer from a rule and the finest ground in
 * memory.
 *
 * A rule's cells divide the tiles of ground evenly. A cell is an entry of the cache, whose key
 * names all that it is made from. When some of that changes, the old cell stays on show until the
 * new one has been made. */
#ifndef VISTA_COVER_COVER_H
#define VISTA_COVER_COVER_H

#include "src/cover/cell.h"
#include "src/edit/edits.h"

/* Where a cell lies, and what it is made from. It holds for one round. */
typedef struct vista_cover_plot {
    const vista_cover_record *rule;
    const vista_layer *layer;
    const vista_entry *mesh, *weights;
    vista_tile_space space;
    double x, z, side; /* in that space */
    float heights[2];  /* the least and greatest y that its ground can have there */
    uint32_t model;    /* by the scene's numbers */
} vista_cover_plot;

/* Seen from above. `point` is in the plot's space. */
static inline double vista_plot_distance(const vista_cover_plot *plot, vista_vec3 point)
{
    const vista_box square = {{plot->x, 0, plot->z},
                              {plot->x + plot->side, 0, plot->z + plot->side}};
    return vista_box_ground_distance(&square, point);
}

/* A plot that some viewer is near. */
typedef struct vista_cover_site {
    uint64_t key;
    vista_cover_plot plot;
    vista_handle shown, next;
    uint32_t checked, edited; /* serials of the journal: the last seen, and the last near it */
    uint32_t journal;         /* the round in which that journal came */
    uint8_t viewers;          /* a bit for each that wants it in this round */
} vista_cover_site;

typedef struct vista_cover {
    vista_edits *edits;
    VISTA_ARRAY(vista_cover_site) sites;
    vista_index by_key;
    VISTA_ARRAY(vista_cover_order *) spare_orders;
    size_t order_count;
} vista_cover;

/* After the cache is freed. */
void vista_cover_free(vista_cover *cover, const vista_allocator *allocator);

/* The stages of an update: after the requests for tiles, and after admission. */
void vista_cover_request(vista_cover *cover, vista_step *step);
void vista_cover_show(vista_cover *cover, vista_step *step);

/* How far from a viewer a rule's cover reaches. */
static inline double vista_cover_range(const vista_step *step, const vista_cover_record *rule)
{
    return rule->range * vista_globals_of(step->lod)->ground.cover;
}

/* NULL unless the site is wanted, and has a cell on show. */
static inline const vista_cover_cell *vista_site_cell(const vista_cache *cache,
                                                      const vista_cover_site *site)
{
    const vista_entry *entry = vista_handle_entry(site->shown);
    return site->viewers && vista_cache_can_use(cache, entry) ? entry->content : NULL;
}

/* orders.c: the cache's hooks, for a cell. */
bool vista_cover_begin_load(vista_cover *cover, const vista_step *step, vista_job *job);
void vista_cover_end_load(vista_cover *cover, vista_job *job);
/* The edits that may add or remove a structure on a site, after a serial. */
vista_edit_filter vista_site_filter(const vista_cover_site *site, uint32_t after, uint32_t until);

#endif
