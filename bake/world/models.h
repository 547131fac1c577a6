/* The models that a world has so far. */
#ifndef VISTA_BAKE_WORLD_MODELS_H
#define VISTA_BAKE_WORLD_MODELS_H

#include <cJSON.h>

#include "bake/base/report.h"
#include "bake/world/footprint.h"

typedef struct vista_world_model {
    vista_baked_model *baked;
    const vista_model_facts *facts;
    uint32_t index; /* here and in the manifest */
    bool is_vegetation;
    vista_footprint *footprint; /* NULL unless scatter keeps clear of it */
} vista_world_model;

typedef struct vista_model_table {
    VISTA_ARRAY(vista_world_model) list; /* the description's come first, in its order */
    const cJSON *config;                 /* the world's, which may name categories of its own */
} vista_model_table;

/* Adds a baked model to the world and to `models`, which owns it whatever the outcome. */
vista_status vista_models_add(vista_model_table *models, vista_writer *writer,
                              const vista_reporter *reporter, vista_baked_model *baked,
                              vista_error *error);

/* Gives one to each model that is not vegetation. */
vista_status vista_models_make_footprints(vista_model_table *models, vista_error *error);

void vista_models_free(vista_model_table *models);

#endif
