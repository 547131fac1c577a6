#include "src/edit/meanings.h"

#include <inttypes.h>
#include <stdio.h>

const char *vista_lasting_name(const vista_stack *stack, uint32_t model,
                               char buffer[VISTA_LASTING_NAME_SIZE])
{
    const vista_numbering *numbering = stack->models[model].numbering;
    const vista_manifest *manifest = &stack->mounts[numbering->mount]->manifest;
    const char *own = manifest->strings + manifest->models[model - numbering->first.models].name;
    if (!strcmp(own, stack->world.models[model]->name))
        return own;
    snprintf(buffer, VISTA_LASTING_NAME_SIZE, "%.200s@%016" PRIx64, own,
             numbering->placement.id_mask);
    return buffer;
}

static uint32_t model_named(const vista_step *step, const char *name)
{
    const vista_stack *stack = step->worlds->shown;
    const uint32_t passport = vista_lod_find_model(step->lod, name);
    const uint32_t model =
        passport == VISTA_NONE ? VISTA_NONE : step->lod->models.items[passport].paged;
    char buffer[VISTA_LASTING_NAME_SIZE];
    for (uint32_t i = 0; model == VISTA_NONE && strchr(name, '@') && i < stack->world.model_count;
         i++)
        if (!strcmp(vista_lasting_name(stack, i, buffer), name))
            return i;
    return model;
}

vista_meaning vista_meaning_of(const vista_step *step, const char *name)
{
    if (!name || !step->worlds->shown)
        return (vista_meaning){VISTA_NONE, VISTA_NONE};
    const vista_world *world = &step->worlds->shown->world;
    vista_meaning meaning = {model_named(step, name), VISTA_NONE};
    if (meaning.model != VISTA_NONE) {
        vista_vec3_narrow(meaning.center, vista_vec3_load(world->models[meaning.model]->center));
        meaning.radius = (float)world->models[meaning.model]->radius;
    }
    for (uint32_t set = world->set_count; set-- > 0;)
        meaning.set = strcmp(world->sets[set], name) ? meaning.set : set;
    return meaning;
}
