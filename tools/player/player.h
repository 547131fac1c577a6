/* A window, or none, and the steps of a frame in it. */
#ifndef VISTA_TOOLS_PLAYER_PLAYER_H
#define VISTA_TOOLS_PLAYER_PLAYER_H

#include "tools/player/overlay.h"
#include "tools/player/sprites.h"

enum { PLAYER_PASSES = 2 };

typedef struct player {
    /* The caller's to set. */
    vista_scene *scene;
    int width, height;
    bool offscreen;
    look look; /* all but its camera's aspect */
    bool frozen, boxes, flames;
    bool is_on_foot;       /* it shows a sight, and what is nearer to the eye */
    const char *caption;   /* lines for the bottom of the picture; or NULL */
    bool chooses_textures; /* otherwise the player sets the `textures` keys to suit the GPU */
    bool clusters;         /* baked instances are culled on the GPU; set it before opening */
    bool is_fine;          /* smooth edges and fine shadows; likewise */

    struct SDL_Window *window;
    void *context;
    GLuint target, resolved; /* off screen; the second has one sample for each pixel */
    renderer *renderer;
    vista_particles *particles; /* the world's emitters, and any that the caller adds */
    sprites *sprites;
    overlay overlay;
    vista_lines lines;
    vista_view culled_from, sun;

    vista_profiler *profiler;
    uint32_t batch, gpu_batch;
    GLuint timers[PLAYER_PASSES];
    double frame_starts[2];
    bool is_timing;
} player;

/* Close it whatever the outcome; that destroys the scene too. */
vista_status player_open(player *p, vista_error *error);
void player_close(player *p);

/* Switches all batches of zones. */
void player_profile(player *p, bool on);

/* Updates and draws, and waits for the GPU. `milliseconds` receives how long that took, which is
 * also reported to the budget. */
vista_status player_frame(player *p, double time, double *milliseconds, vista_error *error);
/* Shows the frame in the window, if there is one. */
void player_present(player *p);

/* Rows from the top, 4 bytes a pixel. */
void player_read_pixels(const player *p, uint8_t *pixels);

#endif
