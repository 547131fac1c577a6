/* Trees on land cover. */
#ifndef VISTA_BAKE_TREES_H
#define VISTA_BAKE_TREES_H

#include "bake/globe/cover.h"
#include "bake/globe/patch.h"
#include "bake/world/baker.h"

#define VISTA_TREE_SET "flightgear.trees"

/* Appends the trees that stand on a facet. Their models are slots: the description's models, and
 * after those the built-in kinds. False when memory runs out. */
bool vista_trees_plant(const vista_baker *baker, const vista_cover *cover, const vista_facet *facet,
                       vista_placed_list *trees);

/* Gives all that the baker has placed, which must be such trees, their set and models. */
vista_status vista_trees_settle(vista_baker *baker, vista_error *error);

#endif
