/* Trees on land cover. */
#ifndef VISTA_BAKE_TREES_H
#define VISTA_BAKE_TREES_H

#include "bake/description/land_cover.h"
#include "bake/geodetic/patch.h"
#include "bake/stage/stage.h"

#define VISTA_TREE_SET "flightgear.trees"

/* Appends the trees that stand on a facet. Their models are slots: the description's models, and
 * after those the built-in kinds. False when memory runs out. */
bool vista_trees_plant(vista_model_specs model_specs, const vista_land_cover *cover,
                       const vista_facet *facet, vista_placed_list *trees);

/* Sets each tree's set, and turns its slot into a model. Only planted trees may be placed so far.
 */
vista_status vista_trees_settle(const vista_stage *stage, vista_error *error);

#endif
