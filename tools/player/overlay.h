/* Draws the debug tools: lines, the overlay's text, and a flame graph of the last frame. */
#ifndef VISTA_TOOLS_PLAYER_OVERLAY_H
#define VISTA_TOOLS_PLAYER_OVERLAY_H

#include "tools/player/renderer.h"

typedef struct overlay {
    GLuint program, vertex_array, buffer;
    vista_line_vertex *vertices;
    size_t count, capacity;
    int width, height;
} overlay;

vista_status overlay_create(overlay *o, vista_error *error);
void overlay_destroy(overlay *o);

void overlay_draw_lines(overlay *o, const vista_scene *scene, const vista_view *camera);
void overlay_draw_text(overlay *o, const char *text);
/* At the bottom. Each of its lines ends in a newline. */
void overlay_draw_caption(overlay *o, const char *text);
void overlay_draw_sight(overlay *o);
/* The zones that ended between two times on the profiler's clock. */
void overlay_draw_flames(overlay *o, vista_profiler *profiler, double from, double to);

#endif
