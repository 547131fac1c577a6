/* The fixed sequence of places that a scatter chooses from: progressive jittered samples.
 *
 * The plane is cut into root cells, each with one candidate at a random place. At each level a cell
 * is cut into quarters. Quarter 0 is the one that holds its candidate, and keeps it. Quarter 1 lies
 * diagonally across from that, and it and the other two each get a new candidate. So every cell of
 * every level has exactly one, and taking them in this order spreads any number of them evenly. */
#ifndef VISTA_DECODE_CANDIDATES_H
#define VISTA_DECODE_CANDIDATES_H

#include "src/base/hash.h"

enum {
    VISTA_ROOT_BITS = 20,       /* a root cell's side on the lattice: 1,024 m */
    VISTA_CANDIDATE_LEVELS = 14 /* the finest cells are 1/16 m wide */
};

enum { VISTA_CANDIDATE_YAWS = 64, VISTA_CANDIDATE_SCALES = 16 };

typedef struct vista_candidate {
    uint32_t x, z; /* on the lattice, from the corner of some root cell */
    /* Random. From the lowest: 20 bits each for x and z, 6 for the yaw, 4 for the scale, and for
     * each level one that says where quarter 2 lies. */
    uint64_t bits;
} vista_candidate;

/* A new candidate in the cell of `side` that holds the place x, z. */
static inline vista_candidate vista_candidate_in(uint32_t x, uint32_t z, uint32_t side,
                                                 uint64_t bits)
{
    const uint32_t within = side - 1;
    return (vista_candidate){(x & ~within) | ((uint32_t)bits & within),
                             (z & ~within) | ((uint32_t)(bits >> VISTA_ROOT_BITS) & within), bits};
}

/* That of the root cell at `column` and `row`, which count from the root cell `first`. */
static inline vista_candidate vista_root_candidate(uint64_t seed, const int64_t first[2],
                                                   uint32_t column, uint32_t row)
{
    const uint64_t bits =
        vista_hash_mix(vista_hash_mix(seed, (uint64_t)first[0] + column), (uint64_t)first[1] + row);
    return vista_candidate_in(column << VISTA_ROOT_BITS, row << VISTA_ROOT_BITS,
                              1 << VISTA_ROOT_BITS, bits);
}

/* Those of the four quarters of the cell of `level` that holds `own`. */
static inline void vista_quarter_candidates(vista_candidate own, uint32_t level,
                                            vista_candidate quarters[4])
{
    const uint32_t side = 1U << (VISTA_ROOT_BITS - 1 - level);
    const uint32_t across = side & -(uint32_t)(own.bits >> (50 + level) & 1), down = side - across;
    const uint64_t first = vista_hash_mix(own.bits, level);
    const uint64_t second = first * UINT64_C(0xbf58476d1ce4e5b9);
    const uint64_t third = first * UINT64_C(0x94d049bb133111eb);
    quarters[0] = own;
    quarters[1] = vista_candidate_in(own.x ^ side, own.z ^ side, side, first);
    quarters[2] = vista_candidate_in(own.x ^ across, own.z ^ down, side, second ^ second >> 32);
    quarters[3] = vista_candidate_in(own.x ^ down, own.z ^ across, side, third ^ third >> 32);
}

static inline uint32_t vista_candidate_yaw(vista_candidate candidate)
{
    return (candidate.bits >> 40) % VISTA_CANDIDATE_YAWS;
}

static inline uint32_t vista_candidate_scale(vista_candidate candidate)
{
    return (candidate.bits >> 46) % VISTA_CANDIDATE_SCALES;
}

static inline float vista_scale_in(const float range[2], uint32_t step)
{
    return (float)(range[0] + ((double)range[1] - range[0]) * step / (VISTA_CANDIDATE_SCALES - 1));
}

#endif
