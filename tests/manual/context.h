/* What the manual's fragments of C take for granted. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <vistalod/bake.h>
#include <vistalod/chain.h>
#include <vistalod/vistalod.h>

extern vista_scene *scene;
extern vista_error error;
extern vista_view view;
extern vista_emitter fountain;
extern vista_line_vertex *vertices;
extern double seconds, x, y, z, goal_x, goal_z, from[3], to[3];
extern const float *positions;
extern const uint32_t *indices;
extern uint32_t vertex_count, index_count;
extern size_t capacity, player, player_count;
extern const double *players;
extern vista_lease *leases;
extern uint64_t sent;
extern const vista_texture *texture;
extern struct npc {
    vista_route route;
} * npc;

int fail(const char *message);
void upload_mip(const vista_texture *of, uint32_t mip, const uint8_t *data, size_t size);
vista_route_callback steer_cart;
void send_to_players(const void *bytes, size_t size);
void draw_loading_bar(float progress);
void set_waypoints(void *npc, const double *points, size_t count);
