/* How far a world's own configuration lets its models be seen. */
#ifndef VISTA_BAKE_INSTANCES_RANGES_H
#define VISTA_BAKE_INSTANCES_RANGES_H

#include "bake/world/models.h"

/* Fills in each model's range in metres, at the scale that `scales` gives for it. */
vista_status vista_find_ranges(const vista_model_table *models,
                               const vista_manifest_draft *manifest, const double *scales,
                               double *ranges, vista_error *error);

#endif
