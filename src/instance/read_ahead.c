/* Asking for tiles of instances before a pass over them needs them.
 *
 * A viewer has more of them than the processor's caches hold, too far apart for it to see the next
 * one coming. Each step of the way to a cluster can be asked for only when the one before has
 * arrived, so each has its own lead, counted in tiles. Nothing here changes any result. */
#include "src/instance/read_ahead.h"

/* Finding a page of memory holds the processor up, but the pages of a batch are found together. */
enum { BATCH = 8, HEAD_LEAD = 6, HEADER_LEAD = 4 };

static uint32_t first_clusters(const vista_instance_tile *tile)
{
    return VISTA_MIN(tile->cluster_count, VISTA_CLUSTERS_AHEAD);
}

/* Up to the header of the first run, in a tile that has few. */
static void read_head(const void *tile, const void *memory)
{
    const size_t stamps_and_header = sizeof(vista_instance_stamps) + sizeof(vista_run_header);
    vista_prefetch(tile, sizeof(vista_instance_tile) + sizeof(vista_run) + stamps_and_header);
    if (memory != tile)
        vista_prefetch(memory, stamps_and_header);
}

void vista_read_headers_ahead(const vista_instance_tile *tile, const vista_instance_view *view)
{
    const size_t count = first_clusters(tile);
    vista_prefetch(view->clusters, count * sizeof *view->clusters);
    vista_prefetch(tile->clusters, count * sizeof *tile->clusters);
    vista_read_spheres_ahead(tile->cluster_spheres, count);
}

void vista_read_selected_ahead(const vista_viewer_tiles *own, size_t index, double odometer)
{
    const vista_selected_tile *selected = &own->selected_tiles.items[index];
    const size_t left = VISTA_PREFETCHES ? own->selected_tiles.count - index : 0;
    for (size_t i = BATCH; index % BATCH == 0 && i < VISTA_MIN(left, (size_t)2 * BATCH); i++)
        vista_prefetch(selected[i].tile, 1);
    if (left <= HEAD_LEAD)
        return;
    read_head(selected[HEAD_LEAD].tile, selected[HEAD_LEAD].memory);
    const vista_instance_view view =
        vista_instance_view_on(selected[HEADER_LEAD].tile, selected[HEADER_LEAD].memory);
    if (odometer >= view.stamps->wake_at)
        vista_read_headers_ahead(selected[HEADER_LEAD].tile, &view);
}

void vista_read_visible_ahead(const vista_viewer_tiles *own, size_t index)
{
    const vista_visible_tile *visible = &own->visible_tiles.items[index];
    if (!VISTA_PREFETCHES || own->visible_tiles.count - index < (size_t)3 * BATCH)
        return;
    for (size_t i = BATCH; index % BATCH == 0 && i < (size_t)2 * BATCH; i++) {
        vista_prefetch(&visible[i + BATCH].entry->content, 1);
        vista_prefetch(visible[i].entry->content, 1);
        vista_prefetch(visible[i].tile.record, sizeof(vista_tile_record));
    }
    if (visible[HEAD_LEAD].instance_memory)
        read_head(visible[HEAD_LEAD].entry->content, visible[HEAD_LEAD].instance_memory);
}

/* False unless the tile is of instances, and its first run has displays to set. */
static bool is_astir(const vista_visible_tile *visible, uint16_t fade_clock,
                     vista_instance_view *view)
{
    const vista_instance_tile *tile = visible->entry->content;
    if (!visible->instance_memory || !tile->run_count)
        return false;
    *view = vista_instance_view_on(tile, visible->instance_memory);
    return vista_run_is_due(view->runs, fade_clock);
}

void vista_read_displays_ahead(const vista_viewer_tiles *own, size_t index, uint16_t fade_clock)
{
    const vista_visible_tile *visible = &own->visible_tiles.items[index];
    vista_instance_view view;
    vista_read_visible_ahead(own, index);
    if (!VISTA_PREFETCHES || own->visible_tiles.count - index <= HEADER_LEAD)
        return;
    if (is_astir(&visible[HEADER_LEAD], fade_clock, &view))
        vista_prefetch(view.clusters,
                       first_clusters(visible[HEADER_LEAD].entry->content) * sizeof *view.clusters);
    if (!is_astir(&visible[VISTA_CLUSTER_LEAD], fade_clock, &view))
        return;
    const vista_instance_tile *tile = visible[VISTA_CLUSTER_LEAD].entry->content;
    for (uint32_t i = 0; i < first_clusters(tile); i++)
        vista_read_display_ahead(tile, &view, i, fade_clock);
}
