/* Running a scenario of docs/lod.md on a scene with no world. Errors name the place in the JSON. */
#ifndef VISTA_TOOLS_CLI_SCENARIO_H
#define VISTA_TOOLS_CLI_SCENARIO_H

#include <cJSON.h>
#include <vistalod/scene.h>

#include "src/base/array.h"

typedef struct scenario {
    vista_scene *scene;
    vista_lod *lod;
    VISTA_ARRAY(vista_group) groups; /* in order of addition; the removed ones are stale */
    void (*after_update)(const struct scenario *running); /* or NULL */
} scenario;

/* Lays the configuration and the mods over `config`. */
vista_status scenario_configure(const cJSON *json, vista_config *config, vista_error *error);

/* Adds the models to the scene, which has that configuration, and takes the steps. */
vista_status scenario_run(const cJSON *json, scenario *running, vista_error *error);

#endif
