#include "bake/description/output.h"

#include <string.h>

#include "store/output/output.h"

/* Walks the table of keys, so that a new key that names a file is checked too. */
static vista_status check_paths(const vista_key *key, const char *parent, const char *output,
                                const vista_reporter *reporter, vista_error *error)
{
    const char *value = parent + key->offset;
    if (key->kind == VISTA_KEY_PATH || key->kind == VISTA_KEY_NUMBER_OR_PATH) {
        const char *path = key->kind == VISTA_KEY_PATH
                               ? *(const char *const *)(const void *)value
                               : ((const vista_number_or_text *)(const void *)value)->text;
        vista_report_input(reporter, path);
        return vista_output_check_input(output, path, error);
    }
    if (key->kind == VISTA_KEY_OBJECT)
        for (const vista_key *member = key->keys; member->name; member++)
            VISTA_TRY(check_paths(member, value, output, reporter, error));
    if (key->kind == VISTA_KEY_LIST || key->kind == VISTA_KEY_MAP) {
        VISTA_LIST(const char) list;
        memcpy(&list, value, sizeof list);
        for (size_t i = 0; i < list.count; i++)
            VISTA_TRY(
                check_paths(key->item, list.items + i * key->item_size, output, reporter, error));
    }
    return VISTA_OK;
}

vista_status vista_description_guard(vista_description *d, const char *output,
                                     const vista_reporter *reporter, vista_error *error)
{
    VISTA_EACH (vista_model_spec, model, d->models)
        model->options.output = output, model->options.reporter = reporter;
    VISTA_EACH (vista_scene_spec, scene, d->scenes)
        scene->options.output = output, scene->options.reporter = reporter;
    VISTA_TRY(vista_output_check_input(output, d->path, error));
    return check_paths(&vista_description_key, (const char *)d, output, reporter, error);
}
