/* A cell of cover, whose bytes every compiler and CPU must agree on. It needs only the core. */
#ifndef VISTA_TESTS_GROUND_GOLDEN_H
#define VISTA_TESTS_GROUND_GOLDEN_H

#include "src/cover/cell.h"

#define GOLDEN_COVER_HASH UINT64_C(0xe16d347e7c152273)

static inline uint64_t hash_golden_cover(void)
{
    vista_ground_triangle triangles[] = {
        {{0, 0, 20}, {7.1F, 9.3F, 5.7F}, {0, 20, 0}, VISTA_NONE},
        {{20, 0, 20}, {5.7F, 9.3F, 11.9F}, {0, 20, 20}, VISTA_NONE}};
    vista_clearing clearing = {{3, 9, 4}, {2, 5, 11}};
    uint8_t texels[] = {1, 2, 90, 255, 2, 1, 40, 255, 1, 1, 0, 255, 2, 1, 120, 255},
            mask[] = {255, 90, 200, 30};
    vista_cover_order order = {{7, 0, 1, 0, 3, 6, 0.6F, 4, 50, {0.7F, 1.3F}, {0, 1}, {0, 11}, 0.5F},
                               &vista_planar_grid,
                               {.rotation = {0, 0, 0, 1}, .pattern = {0, 0, 0, 1}},
                               {-51220, 0, 9000},
                               .side = 20,
                               1,
                               {triangles, 2},
                               {&clearing, 1},
                               {{-51220, 9000}, {0.05, 0.05}, 2, 2},
                               {texels, sizeof texels},
                               {mask, sizeof mask}};
    vista_entry entry = {0};
    vista_job job = {.entry = &entry, .order = &order};
    if (vista_sow_cell(&job, NULL) != VISTA_OK)
        return 0;
    const vista_cover_cell *cell = job.content;
    const uint64_t hash =
        vista_hash_bytes(vista_hash_bytes(cell->count, cell->patches, sizeof cell->patches),
                         vista_cell_slots(cell), cell->count * sizeof(vista_slot));
    const bool is_telling = cell->count > 100;
    vista_release(NULL, job.content);
    return is_telling ? hash : 0;
}

#endif
