/* Ids and properties in a GLB file, by EXT_structural_metadata. */
#ifndef VISTA_BAKE_EXPORT_TABLE_H
#define VISTA_BAKE_EXPORT_TABLE_H

#include "bake/export/columns.h"
#include "bake/model/gltf/glb.h"

/* Adds the file's one table, with a row for each feature. There must be some. */
void vista_glb_add_table(vista_glb *glb, const vista_export_feature *features, size_t count,
                         const vista_property_texts *properties);

/* Says in `extension` of a primitive or node that its first feature ids are rows of that table.
 * Returns what it adds. */
cJSON *vista_glb_use_table(vista_glb *glb, cJSON *owner, const char *extension,
                           uint32_t feature_count);

#endif
