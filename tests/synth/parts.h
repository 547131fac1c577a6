#ifndef VISTA_TESTS_SYNTH_PARTS_H
#define VISTA_TESTS_SYNTH_PARTS_H

#include <stdlib.h>

#include "src/base/error.h"
#include "src/base/vector.h"
#include "store/write/writer.h"
#include "tests/synth/synth.h"

typedef struct synth {
    synth_spec spec;
    vista_writer *writer;
    vista_error *error;
    vista_tile_tree tree;
    vista_blob_ref shared[32]; /* by level, in a flat world */
    uint64_t last_id;
} synth;

/* A tile, counted from the corner of the square. */
typedef struct synth_tile {
    int level, x, z;
} synth_tile;

/* A square of `cells` by `cells` with a skirt, or if `heights` is NULL a model's stand-in. */
typedef struct synth_patch {
    int cells;
    double side, bottom, top;
    const double *heights;
    uint32_t material;
    const vista_feature *features;
    size_t feature_count;
} synth_patch;

/* These store a blob and give its reference. */
vista_status synth_put(synth *s, vista_packed *packed, vista_blob_ref *ref);
vista_status synth_put_patch(synth *s, const synth_patch *patch, vista_blob_ref *ref);
vista_status synth_put_texture(synth *s, uint32_t width, uint64_t seed, vista_blob_ref *ref);

vista_status synth_add_models(synth *s);

vista_tile_draft synth_draft(const synth *s, synth_tile tile);

/* These add one bucket to the tree. */
vista_status synth_add_trees(synth *s, synth_tile tile, uint32_t *index);
vista_status synth_add_objects(synth *s, synth_tile tile, uint32_t *index);

#endif
