/* Reading a model or scene with the importer for its format. */
#ifndef VISTA_BAKE_MODEL_READ_H
#define VISTA_BAKE_MODEL_READ_H

#include "bake/model/source/source.h"

bool vista_is_gltf_path(const char *path);

/* Reads `options->source`, and applies the unit, up axis and scale or height. Errors name the
 * file. Free the source whatever the outcome. */
vista_status vista_source_read(vista_source_model *source, const vista_model_options *options,
                               vista_error *error);

#endif
