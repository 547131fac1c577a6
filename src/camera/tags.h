/* Choosing things by their tags, for views and for queries. */
#ifndef VISTA_CAMERA_TAGS_H
#define VISTA_CAMERA_TAGS_H

#include <vistalod/scene.h>

#include "src/lod/class.h"

typedef struct vista_tag_list {
    uint32_t count;
    uint64_t hashes[VISTA_MAX_VIEW_TAGS];
} vista_tag_list;

/* False if one of them is NULL. There are at most VISTA_MAX_VIEW_TAGS. */
bool vista_tags_read(const char *const *tags, uint32_t count, vista_tag_list *list);

/* A thing has its own tags, its category and its name; those two may be NULL. */
typedef struct vista_tagged {
    const char *name, *category;
    vista_strings tags;
} vista_tagged;

/* It needs one of `only`, if there are any, and may have none of `without`. */
bool vista_tags_admit(const vista_tag_list *only, const vista_tag_list *without,
                      const vista_tagged *thing);

#endif
