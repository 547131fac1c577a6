/* Keeps an instance for each tile that one camera sees, or has shadows from. */
#ifndef VISTA_GODOT_TILES_H
#define VISTA_GODOT_TILES_H

#include "materials.h"
#include "stage.h"

/* By the node's index. All that it has room for are in use, or zero. */
typedef GD_ARRAY(struct tile) tiles;

void tiles_draw(tiles *t, const vista_draw_list *seen, const vista_draw_list *casters,
                const stage *on, materials *m);

/* Frees the node's instance, if it has one. */
void tiles_forget(tiles *t, const vista_node *node);

void tiles_free(tiles *t);

#endif
