/* Finds the levels of a model among a node's descendants, and shows one of them. */
#ifndef VISTA_GODOT_LEVELS_H
#define VISTA_GODOT_LEVELS_H

#include "godot.h"

typedef struct levels {
    variant root;
    struct piece *pieces;
    size_t piece_count, capacity;
    variant players; /* an array of pairs: an AnimationMixer, and its own callback mode */
    bool is_animated, has_impostor, shows_impostor, casts_shadows;
    int shown;
    uint32_t count;
    double center[3], radius; /* of level 0, in the node's space */
} levels;

void levels_find(levels *l, variant root);

/* Leaves the nodes as they were found. */
void levels_free(levels *l);

/* A level of -1 hides all. */
void levels_show(levels *l, int level, bool is_impostor, bool casts_shadows);

/* The root's method `_show_again` is called with an index when the game shows or hides a part, and
 * is to pass that on. */
void levels_show_again(const levels *l, size_t index);

void levels_animate(const levels *l, double seconds);

#endif
