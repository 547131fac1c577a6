/* What is solid of one model of a stack. */
#ifndef VISTA_WORLD_COLLIDER_H
#define VISTA_WORLD_COLLIDER_H

#include "src/content/collider.h"

typedef struct vista_model_collider {
    vista_collider_record record; /* its material is numbered by the scene */
    /* How far it reaches, in the model's radii: from the model's centre, and from the upright
     * through that. */
    float reach, sideways;
    bool is_lent; /* the world has no colliders, so it is this level of the model */
    uint8_t lent_level;
    vista_handle entry;
} vista_model_collider;

vista_model_collider vista_model_collider_of(const vista_manifest *manifest, uint32_t model,
                                             const vista_numbering *numbering);

/* NULL if it has no triangles, or they are not in memory. */
static inline const vista_collider_content *vista_collider_triangles(const vista_model_collider *c)
{
    const vista_entry *entry = vista_handle_entry(c->entry);
    return vista_entry_is_ready(entry) ? entry->content : NULL;
}

/* As vista_collider_read. */
bool vista_collider_show(const vista_model_collider *collider, vista_collider *shown);

#endif
