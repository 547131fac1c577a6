/* The material libraries of an OBJ file. */
#ifndef VISTA_BAKE_IMPORT_MTL_H
#define VISTA_BAKE_IMPORT_MTL_H

#include "bake/model/import/lines.h"
#include "bake/model/import/phong.h"

#define VISTA_MTL_GREY 0.6f /* of a material that gives no colour */

typedef struct vista_mtl_material {
    vista_phong phong;
    uint64_t hash; /* of its name */
    bool is_defined, has_dissolve;
    uint32_t index; /* among the source's materials; VISTA_NONE until a face uses it */
} vista_mtl_material;

/* A zeroed one is empty. */
typedef struct vista_mtl {
    vista_arena arena;
    VISTA_ARRAY(vista_mtl_material) materials;
    VISTA_ARRAY(const char *) libraries;
    bool lacks_library;
} vista_mtl;

/* Reads the libraries that the rest of a "mtllib" line names. A missing one gets a warning. */
vista_status vista_mtl_read(vista_mtl *mtl, vista_source_model *source, vista_lines *names,
                            vista_error *error);

/* The material's place in `materials`, where it is added if it is new. The name must last. */
vista_status vista_mtl_find(vista_mtl *mtl, const char *name, uint32_t *place, vista_error *error);

void vista_mtl_free(vista_mtl *mtl);

#endif
