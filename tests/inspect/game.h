/* A small game that records itself, with loads as slow or faulty as a test likes. */
#ifndef VISTA_TESTS_INSPECT_GAME_H
#define VISTA_TESTS_INSPECT_GAME_H

#include "tests/scene/mock.h"
#include "tests/synth/synth.h"

enum { GAME_FPS = 20 };

typedef struct game {
    mock source;
    vista_scene *scene;
    const vista_frame *frame;
    const char *trace;
} game;

/* 8 km square. Edit 0 is the one that games play in. */
const char *game_world(int edit);

/* Set up `source` first. `settings` is JSON, over ranges that are short enough to leave behind. */
void game_begin(game *g, const char *name, const char *settings, bool confirm_uploads);

/* One frame, looking along +X from above x and z = 4000. */
void game_step(game *g, double x);
void game_fly(game *g, double from_x, double to_x, double seconds);

/* Returns the trace's path. */
const char *game_end(game *g);

/* Runs a command on the trace and its world, with --json. */
const cJSON *ask(const char *command, const char *trace, const char *options);

/* The first row of a list whose member `key` is that text, or NULL. */
const cJSON *row_where(const cJSON *list, const char *key, const char *text);

bool matches(const cJSON *replay);

#endif
