/* Impostors: five single-sided cards through a model, each showing it from that side. They are an
 * ordinary alpha-tested mesh, and need no shader of their own. */
#ifndef VISTA_BAKE_MODEL_IMPOSTOR_H
#define VISTA_BAKE_MODEL_IMPOSTOR_H

#include "bake/model/source/palette.h"

typedef struct vista_impostor {
    vista_geometry cards;           /* tidy; empty if the model cannot be drawn */
    vista_source_material material; /* its base colour map lacks only the texture */
    vista_bytes atlas;              /* a PNG file */
} vista_impostor;

/* The cards get the number `material`, and warnings go to `source`. Free the impostor whatever the
 * outcome. */
vista_status vista_impostor_bake(const vista_source_model *source, const vista_geometry *model,
                                 const vista_palette *palette, uint32_t material,
                                 vista_impostor *impostor, vista_error *error);
void vista_impostor_free(vista_impostor *impostor);

/* As a PNG file, which is released with free. It rounds the pixels. */
bool vista_impostor_encode(vista_image atlas, uint8_t **file, size_t *size);

#endif
