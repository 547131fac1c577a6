/* The debug overlay: Vistalod's figures and log as text, and the box of each tile. */
#ifndef VISTA_GODOT_OVERLAY_H
#define VISTA_GODOT_OVERLAY_H

#include "stage.h"

typedef struct overlay {
    variant label, material;
    rid mesh, instance;
    vista_lines lines;
} overlay;

/* It opens at the first call. `camera` is view 0. */
void overlay_draw(overlay *o, vista_scene *scene, variant owner, const vista_view *camera,
                  const stage *on);
void overlay_close(overlay *o, vista_scene *scene);

variant overlay_text(const vista_scene *scene);

#endif
