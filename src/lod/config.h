/* A configuration as it was given: checked assignments, to be laid over the defaults. */
#ifndef VISTA_LOD_CONFIG_H
#define VISTA_LOD_CONFIG_H

#include "src/base/array.h"
#include "src/base/index.h"
#include "src/lod/keys.h"

typedef struct vista_assignment {
    vista_place place;
    vista_value value;
    bool from_mod;
    void *storage; /* holds the name and all that the value points to */
} vista_assignment;

struct vista_config {
    vista_allocator allocator;
    VISTA_ARRAY(vista_assignment) assignments; /* at most one for each place and `from_mod` */
    vista_index index;
    VISTA_ARRAY(char *) warnings;
};

typedef struct vista_key_path {
    const char *names[VISTA_MAX_KEY_DEPTH];
    uint32_t depth;
    char text[1024]; /* holds the names */
} vista_key_path;

/* Splits the first `length` bytes of a dotted key. */
vista_status vista_key_split(const char *key, size_t length, bool names_an_object,
                             vista_key_path *path, vista_error *error);

/* As vista_config_set, for names that the caller has already told apart. */
vista_status vista_config_set_path(vista_config *config, const char *const *path, uint32_t depth,
                                   const vista_value *value, vista_error *error);

/* Lays all of `over`, which may be NULL, on `config`; or, if memory runs out, nothing. */
vista_status vista_config_merge(vista_config *config, const vista_config *over, vista_error *error);

#endif
