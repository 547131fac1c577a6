/* The boxes of tiles of ground and of instances, as strokes and walls stretch them. */
#include "src/edit/edits.h"

typedef struct fitter {
    const vista_journal *journal;
    const vista_page_content *page;
    vista_borders borders;
    uint32_t serial;
} fitter;

static bool has_walls(const vista_borders *borders, vista_area tile)
{
    tile = vista_area_grown(tile, 0.01);
    for (uint32_t i = 0; i < borders->cut_count; i++)
        if (vista_areas_meet(&borders->cuts[i], &tile))
            return true;
    return !vista_area_is_inside(&tile, &borders->own);
}

/* The tiles lie in the entry's own blob. */
static void fit_tile(const fitter *f, uint32_t index)
{
    vista_tile_record *tile = (vista_tile_record *)&f->page->page.tiles[index];
    const float *baked = f->page->baked_heights[index];
    const vista_box box = vista_tile_box(tile);
    const vista_edit_filter newer = {1U << VISTA_STROKES, vista_area_of(&box), f->serial,
                                     UINT32_MAX};
    if (f->serial && !vista_journal_may_pass(f->journal, &newer))
        return;
    const vista_ground_shift shift = vista_journal_shift(f->journal, newer.area);
    const float floor =
        has_walls(&f->borders, newer.area) ? (float)(f->borders.floor - tile->origin[1]) : INFINITY;
    const float least = VISTA_MIN(baked[0], floor) - shift.depth, most = baked[1] + shift.rise;
    if (least == baked[0] && most == baked[1] && tile->min[1] == least && tile->max[1] == most)
        return;
    /* Heights are rounded anew to 16 bits. */
    const float rounding = least == baked[0] && most == baked[1] ? 0 : (most - least) / 8192;
    tile->min[1] = least - rounding;
    tile->max[1] = most + rounding;
    vista_entry *entry =
        tile->blob_count ? vista_handle_entry(f->page->handles[tile->first_blob]) : NULL;
    if (entry)
        entry->box = vista_tile_box(tile);
    for (uint32_t i = 0; i < tile->child_count; i++)
        fit_tile(f, tile->first_child + i);
}

void vista_edits_fit_page(const vista_edits *edits, const vista_entry *page, uint32_t serial)
{
    if (page->blank || page->ref.kind != VISTA_BLOB_PAGE ||
        vista_asset_of(page)->role > VISTA_ROLE_OBJECTS)
        return;
    fitter f = {&edits->journal, page->content, .serial = serial};
    vista_borders_of(edits->step->worlds, page, &f.borders);
    for (uint32_t i = 0; i < f.page->page.top_count; i++)
        fit_tile(&f, i);
}
