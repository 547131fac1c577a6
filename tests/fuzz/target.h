/* A fuzz target feeds any bytes to one of our parsers, and then uses what that accepted. libFuzzer
 * drives them in scripts/fuzz, and test_seeded.c with a fixed series of mutations. */
#ifndef VISTA_TESTS_FUZZ_TARGET_H
#define VISTA_TESTS_FUZZ_TARGET_H

#include "src/base/array.h"
#include "src/tiles/blob.h"
#include "tests/support/support.h"

typedef VISTA_ARRAY(vista_bytes) seed_list;

typedef struct fuzz_target {
    const char *name;
    void (*prepare)(seed_list *seeds); /* once, before any run; it adds good inputs */
    bool (*run)(vista_bytes input);    /* whether the input was accepted */
    bool is_text;
    int rounds; /* of the seeded run */
} fuzz_target;

extern const fuzz_target *const fuzz_targets[]; /* NULL-ended */
extern const fuzz_target blob_target, manifest_target, page_target, content_target, bundle_target,
    config_target, description_target, csv_target, gltf_target, model_target, trace_target,
    stg_target, btg_target, texture_target, ground_target, changes_target, tileset_target;

/* These copy the input. */
void add_seed(seed_list *seeds, const void *bytes, size_t size);
void add_seed_file(seed_list *seeds, const char *path);
void add_seed_text(seed_list *seeds, const char *text); /* with ' for " */

/* Puts an awkward value in the place of a number, or changes a byte. Returns the new size. */
size_t mutate(uint8_t *bytes, size_t size, size_t room, bool is_text, uint64_t *random);

/* Saves an input for a parser that reads files. `path` is made on the first call. */
const char *save_input(const char **path, const char *name, vista_bytes input);

/* Reads both ends of a range, so that AddressSanitizer sees one that is not there. */
void touch(const void *bytes, size_t size);

#endif
