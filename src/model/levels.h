/* Looking at a chain's levels, for requests.c and substitutes.c. */
#ifndef VISTA_MODEL_LEVELS_H
#define VISTA_MODEL_LEVELS_H

#include "src/model/chains.h"

static inline vista_entry *peek_level(const vista_lod_chain *chain, unsigned level)
{
    return level < VISTA_CHAIN_LEVELS ? vista_handle_entry(chain->entries[level]) : NULL;
}

/* Of two as near, the coarser. VISTA_NO_LEVEL if there is none. */
static inline unsigned nearest_level(unsigned level, unsigned among)
{
    for (unsigned step = 0; step < VISTA_CHAIN_LEVELS; step++) {
        if (among >> (level + step) & 1)
            return level + step;
        if (step <= level && among >> (level - step) & 1)
            return level - step;
    }
    return VISTA_NO_LEVEL;
}

typedef struct survey {
    unsigned ready, usable, failing, done_without; /* levels */
} survey;

static inline survey survey_of(const vista_cache *cache, const vista_lod_chain *chain)
{
    survey found = {0};
    VISTA_EACH_BIT (level, chain->present) {
        const vista_entry *entry = peek_level(chain, (unsigned)level);
        found.ready |= (unsigned)vista_entry_is_ready(entry) << level;
        found.usable |= (unsigned)vista_cache_can_use(cache, entry) << level;
        found.failing |= (unsigned)(entry && entry->failing) << level;
        found.done_without |= (unsigned)vista_entry_is_done_without(entry) << level;
    }
    return found;
}

/* Steps through the textures of a loaded mesh. Start from zero. */
typedef struct texture_cursor {
    uint32_t next_part;
    unsigned maps; /* of `part`, that are still to come */
    const vista_part *part;
    vista_lod_chain *texture;
} texture_cursor;

static inline bool next_texture(const vista_stack *stack, const vista_entry *entry,
                                texture_cursor *at)
{
    if (vista_is_plain(stack, entry))
        return false;
    const vista_mesh *mesh = entry->node.mesh;
    while (!at->maps) {
        if (at->next_part == mesh->part_count) {
            if (VISTA_IS_FULL && stack->is_shown)
                vista_asset_of(entry)->entry.is_plain = !at->texture;
            return false;
        }
        at->part = &mesh->parts[at->next_part++];
        at->maps =
            at->part->material < stack->world.material_count ? stack->maps[at->part->material] : 0;
    }
    at->texture =
        &stack->textures
             [stack->world.materials[at->part->material]->maps[vista_lowest_bit(at->maps)].texture];
    at->maps &= at->maps - 1;
    return true;
}

/* Those of `levels`, which are ready, whose textures are too. */
static inline unsigned with_textures(const vista_step *step, const vista_lod_chain *model,
                                     unsigned levels, bool admitted)
{
    VISTA_EACH_BIT (level, model->is_texture ? 0 : levels)
        if (!vista_mesh_has_textures(step, peek_level(model, (unsigned)level), admitted))
            levels &= ~(1U << level);
    return levels;
}

#endif
