/* Keys and mouse from a file, which reach the player as a person's would. Each line is a time in
 * seconds and then `down KEY`, `up KEY`, `press KEY` or `drag X,Y`. */
#ifndef VISTA_TOOLS_PLAY_SCRIPT_H
#define VISTA_TOOLS_PLAY_SCRIPT_H

#include <SDL.h>

#include "src/base/array.h"

typedef struct script_line {
    double time;
    SDL_Event event;
} script_line;

/* A zeroed one is empty. */
typedef struct script {
    VISTA_ARRAY(script_line) lines;
    size_t next;
} script;

/* Once SDL has started. Free it whatever the outcome. */
vista_status script_read(script *s, const char *file, vista_error *error);
void script_free(script *s);

/* Sends the events that are due, and returns whether any are left. */
bool script_play(script *s, double time);

#endif
