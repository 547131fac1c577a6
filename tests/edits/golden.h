/* A tile of ground with strokes and a cut, whose bytes every compiler and CPU must agree on. It
 * needs only the core. */
#ifndef VISTA_TESTS_EDITS_GOLDEN_H
#define VISTA_TESTS_EDITS_GOLDEN_H

#include "src/remesh/remesh.h"

#define GOLDEN_GROUND_HASH UINT64_C(0x33963b5f6ad266e1)

static inline uint64_t hash_golden_ground(void)
{
    enum { CELLS = 12, SIDE = CELLS + 1, STROKES = 60 };
    uint16_t positions[SIDE * SIDE][4], indices[CELLS * CELLS][6];
    vista_edit_record strokes[STROKES];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE, z = i / SIDE;
        const uint16_t own[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        memcpy(positions[i], (uint16_t[4]){x * 401, (uint16_t)vista_hash_mix(1, i), z * 377}, 8);
        if (x < CELLS && z < CELLS)
            memcpy(indices[z * CELLS + x], own, sizeof own);
    }
    for (int i = 0; i < STROKES; i++) {
        const uint64_t dice = vista_hash_mix(2, i);
        strokes[i] = (vista_edit_record){
            .place = {(double)(dice % 1500) / 10, 0, (double)(dice >> 16 & 1023) / 7},
            {1 + (float)(dice >> 32 & 255) / 19, (float)(dice >> 40 & 255) / 30 - 4, 9},
            .kind = i % 5 > 1 ? VISTA_EDIT_RAISE : VISTA_EDIT_HOLE + i % 5};
    }
    const vista_mesh base = {SIDE * SIDE,
                             positions[0],
                             .scale = {0.031F, 0.0003F, 0.029F},
                             .index_count = 6 * CELLS * CELLS,
                             2,
                             indices,
                             6 * CELLS * CELLS};
    const vista_borders borders = {1, {{{20.3, 31.7}, {55.5, 900}}}, vista_area_everywhere(), -7};
    const vista_remesh_order order = {
        {0.1, 0.2, 0.3}, &(vista_edit_list){strokes, STROKES}, 0, 9, &borders, 1 << 17};
    vista_blob_ref ref;
    void *blob;
    if (!vista_remesh(NULL, &base, &order, &blob, &ref))
        return 0;
    const uint64_t hash = vista_hash_bytes(VISTA_FNV_START, blob, ref.size);
    vista_release(NULL, blob);
    return hash;
}

#endif
