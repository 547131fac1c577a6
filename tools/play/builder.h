/* What the player does to the world, and keeping that in a save. */
#ifndef VISTA_TOOLS_PLAY_BUILDER_H
#define VISTA_TOOLS_PLAY_BUILDER_H

#include <vistalod/vistalod.h>

typedef enum tool { TOOL_REMOVE, TOOL_BUILD, TOOL_DIG, TOOL_RAISE, TOOL_HOLE, TOOL_FILL } tool;

typedef struct builder {
    vista_scene *scene;
    const char *file; /* or NULL */
    uint32_t model;   /* that it builds */
    uint64_t saved;   /* the moment that the file has */
    double saved_at;
    vista_error trouble; /* with the last save; its status is VISTA_OK if there was none */
} builder;

/* It makes a file that is missing, so that it is known at once if that cannot be done. */
vista_status builder_begin(builder *b, vista_scene *scene, const char *file, vista_error *error);

/* Goes so many on in the world's models. */
void builder_choose(builder *b, int steps);
/* NULL if the world has no models. */
const vista_model *builder_model(const builder *b);

/* Acts on what is in the middle of the view. */
vista_status builder_use(builder *b, tool chosen, const vista_view *camera, vista_error *error);

bool builder_has_unsaved(const builder *b);
/* Call it in each frame. It saves now and then, and warns if it cannot. */
void builder_keep(builder *b, double time);
/* Saves, or with no file warns of what is lost. */
vista_status builder_end(builder *b, vista_error *error);

#endif
