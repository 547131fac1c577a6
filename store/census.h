/* A world's sizes as JSON: byLayer, byLevel, byModel, heaviestTiles and duplicates. */
#ifndef VISTA_STORE_CENSUS_H
#define VISTA_STORE_CENSUS_H

#include <cJSON.h>

#include "store/archive.h"

/* Walks every page. NULL on failure. */
cJSON *vista_census_take(vista_archive *world, vista_error *error);

/* The one that a world file was written with, at once; for anything else, it is taken now. */
cJSON *vista_census_of(vista_archive *world, vista_error *error);

#endif
