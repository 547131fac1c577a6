/* The player's keys and mouse. */
#ifndef VISTA_TOOLS_PLAY_CONTROLS_H
#define VISTA_TOOLS_PLAY_CONTROLS_H

#include <SDL_scancode.h>

#include "tools/flight/path.h"
#include "tools/play/builder.h"
#include "tools/play/routes.h"
#include "tools/play/walker.h"
#include "tools/player/player.h"

#define CONTROLS_HELP                                                                              \
    "WASD, Q and E fly; drag to look; V walk; 1-4 profile; L levels; F freeze; B boxes; H "        \
    "shadows; G flames; O overlay; R route; X block; N walkable edges"

typedef struct controls {
    path_point camera;
    routes routes;
    double speed;
    bool is_free, keeps_profiling, quits; /* it is free once the user has moved it off its path */
    bool is_down[SDL_NUM_SCANCODES];

    bool walks, jumps;
    walker walker;
    builder builder;
    vista_error refusal; /* of the last key, if its status is not VISTA_OK */
    char caption[2048];
} controls;

/* A key by its character, in lower case. */
void controls_press(controls *c, player *p, int key);
/* Takes the events that have come, and moves the camera for `seconds`. */
void controls_poll(controls *c, player *p, double seconds);

#endif
