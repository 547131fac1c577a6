/* Materials as the formats before glTF describe them. */
#ifndef VISTA_BAKE_IMPORT_PHONG_H
#define VISTA_BAKE_IMPORT_PHONG_H

#include "bake/model/import/import.h"

typedef enum vista_phong_slot {
    VISTA_PHONG_DIFFUSE,
    VISTA_PHONG_OPACITY,
    VISTA_PHONG_EMISSIVE,
    VISTA_PHONG_NORMAL,
    VISTA_PHONG_BUMP, /* heights, which are left out, or normals under that name */
    VISTA_PHONG_SLOTS
} vista_phong_slot;

typedef struct vista_phong_map {
    const char *file;     /* NULL: there is none */
    vista_bytes embedded; /* that file, if the model holds it */
    vista_map map;        /* its texture is unset */
} vista_phong_map;

typedef struct vista_phong {
    const char *name;
    const char *library;          /* the file that its maps lie beside, if not the model */
    vista_material_record record; /* its maps and alpha mode are unset */
    vista_phong_map maps[VISTA_PHONG_SLOTS];
    bool tints; /* the colour multiplies a diffuse map, which otherwise takes its place */
} vista_phong;

/* Matt and of one grey. */
vista_phong vista_phong_plain(const char *name, float grey);

/* For a scale and an offset of texture coordinates whose v counts from the bottom. */
void vista_phong_transform(vista_map *map, const double scale[2], const double offset[2]);

/* Appends it to the source's materials. */
vista_status vista_phong_add(vista_source_model *source, const vista_phong *phong,
                             vista_error *error);

#endif
