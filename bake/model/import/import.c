#include "bake/model/import/import.h"

#include <cJSON.h>
#include <cpl_string.h>

vista_branch vista_branch_root(void)
{
    return (vista_branch){
        .placement = {.transform = vista_affine_scaling(1), .object = VISTA_FNV_START}};
}

bool vista_branch_enter(vista_source_model *source, vista_branch *branch, const char *name)
{
    vista_mesh_place *at = &branch->placement;
    size_t stem = strlen(name);
    if (branch->depth++ > 0 && !branch->in_level) {
        branch->in_level = vista_name_has_level(name, &at->level, &stem);
        at->object = vista_hash_bytes(vista_hash_mix(at->object, 0), name, stem);
        branch->name = *name ? name : branch->name;
        at->thing = ++source->thing_count;
    }
    bool hidden = vista_is_listed(source->options->hidden, name);
    source->has_hidden |= hidden;
    return !hidden;
}

static bool keeps_names(const vista_model_options *options)
{
    for (size_t i = 0; i < options->keep_count; i++)
        if (!strcmp(options->keep[i], "name"))
            return true;
    return false;
}

/* NULL when memory runs out. */
static const char *name_as_properties(vista_source_model *source, const char *name)
{
    cJSON *kept = cJSON_CreateObject();
    const char *text = cJSON_AddStringToObject(kept, "name", vista_import_name(source, name))
                           ? vista_arena_keep(&source->arena, cJSON_PrintUnformatted(kept))
                           : NULL;
    cJSON_Delete(kept);
    return text;
}

vista_status vista_branch_place(vista_source_model *source, const vista_branch *branch,
                                uint32_t mesh, vista_vec3 origin, vista_error *error)
{
    vista_mesh_place placement = branch->placement;
    if (branch->name && keeps_names(source->options) &&
        !(placement.properties = name_as_properties(source, branch->name)))
        return VISTA_FAIL_MEMORY(error);
    placement.mesh = mesh;
    placement.transform.origin = vista_affine_point(&placement.transform, origin);
    return VISTA_PUSH(NULL, source->placements, placement) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

const char *vista_import_name(vista_source_model *source, const char *name)
{
    char *copy = vista_arena_text(&source->arena, name, strlen(name));
    if (copy && !CPLIsUTF8(copy, -1))
        for (char *c = copy; *c; c++)
            *c = (char)(*c & 0x80 ? '?' : *c);
    return copy;
}
