/* The readers of every format but glTF, and what they share.
 *
 * assimp holds coordinates as floats, and drops AC3D's sides, PLY's texture seams and much of MTL.
 * So OBJ, PLY and AC3D are read here, and assimp reads FBX, COLLADA and STL. */
#ifndef VISTA_BAKE_IMPORT_H
#define VISTA_BAKE_IMPORT_H

#include "bake/model/source/source.h"

vista_status vista_obj_read(vista_source_model *source, vista_error *error);
vista_status vista_ply_read(vista_source_model *source, vista_error *error);
vista_status vista_ac3d_read(vista_source_model *source, vista_error *error);
vista_status vista_assimp_read(vista_source_model *source, vista_error *error);

/* What a node inherits. */
typedef struct vista_branch {
    vista_mesh_place placement;
    const char *name; /* the nearest node's that has one, or NULL */
    bool in_level;    /* below a node that is one level of a thing */
    int depth;
} vista_branch;

enum { VISTA_MAX_NODE_DEPTH = 256 };

vista_branch vista_branch_root(void);

/* Goes down into a node. False if the options hide it. The root's name is no part of a path, as it
 * is often the file's. */
bool vista_branch_enter(vista_source_model *source, vista_branch *branch, const char *name);

/* Places a mesh whose vertices count from `origin`. */
vista_status vista_branch_place(vista_source_model *source, const vista_branch *branch,
                                uint32_t mesh, vista_vec3 origin, vista_error *error);

/* A copy in the source's pool that is valid UTF-8, as these formats have no encoding. */
const char *vista_import_name(vista_source_model *source, const char *name);

#endif
