/* The player's route: its ends, its blocks, and the lines that show them. */
#ifndef VISTA_TOOLS_PLAY_ROUTES_H
#define VISTA_TOOLS_PLAY_ROUTES_H

#include <vistalod/vistalod.h>

/* Set `scene` and `agent`, and zero the rest. Navigation starts when it is first used. */
typedef struct routes {
    vista_scene *scene;
    vista_nav_options agent;

    bool has_started, awaits_goal, has_ends, shows_edges;
    vista_route_def def;
    vista_route request;
    vista_nav_block block;
    vista_lines route_lines, block_lines, edge_lines;
    double length; /* of the last route that was found */
} routes;

vista_status routes_ask(routes *r, const double from[3], const double to[3], vista_error *error);

/* These act on what the camera looks at, and log what goes wrong. */
void routes_mark_end(routes *r, const vista_view *camera);
void routes_toggle_block(routes *r, const vista_view *camera);

/* Call it in each frame. */
void routes_draw_edges(routes *r, const vista_view *camera);

#endif
