/* One scene with no world, and short ways to talk to it. JSON is written with single quotes. */
#ifndef VISTA_TESTS_LOD_FIXTURE_H
#define VISTA_TESTS_LOD_FIXTURE_H

#include <vistalod/store.h>

#include "tests/support/support.h"

extern vista_scene *scene;
extern vista_lod *lod;

const char *double_quoted(const char *json);

/* The caller destroys it. */
vista_config *config_of(const char *json);

/* Each replaces the scene. The second destroys `config`. */
void start(const char *json);
void start_with(vista_config *config, vista_simd simd, const vista_allocator *allocator);

/* Replaces the running scene's configuration. */
vista_status reconfigure(const char *json);

/* The value in force at a dotted path, as text: "60", "true", "30 75". "" if there is none. */
const char *in_force(const char *key);

#define DEF(...) (&(vista_group_def){.size = sizeof(vista_group_def), __VA_ARGS__})
#define TAGS(...)                                                                                  \
    .tags = (const char *const[]){__VA_ARGS__},                                                    \
    .tag_count = VISTA_COUNT_OF(((const char *const[]){__VA_ARGS__}))
#define ADD(...) add(DEF(__VA_ARGS__))
#define ADD_MODEL(...) add_model(&(vista_passport){.size = sizeof(vista_passport), __VA_ARGS__})
#define SET_VIEW(index, ...) set_view(index, &(vista_view){.size = sizeof(vista_view), __VA_ARGS__})
#define POINT(...) ((const double[3]){__VA_ARGS__})

vista_group add(const vista_group_def *def);
void add_model(const vista_passport *passport);
void set_view(uint32_t index, const vista_view *view);

/* A prop of radius 1 with five levels, at this distance along X. */
vista_group add_prop(double distance);

/* With no clock. */
void update(void);

vista_state state_of(vista_group group);
void move(vista_group group, double distance);
void force(vista_group group, int level);

/* Moves the group to this distance along X, and updates. */
vista_state state_at(vista_group group, double distance);

/* The same with its latches cleared, so that no band counts. */
vista_state fresh_state_at(vista_group group, double distance);

/* The first decision on a group like this. */
#define DECIDED(...) decided(DEF(__VA_ARGS__))
vista_state decided(const vista_group_def *def);

#endif
