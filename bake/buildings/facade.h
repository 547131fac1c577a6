/* The material of buildings. */
#ifndef VISTA_BAKE_FACADE_H
#define VISTA_BAKE_FACADE_H

#include "bake/buildings/town.h"

/* Sets the town's `material`. If the town has windows, it has a texture of one. */
vista_status vista_town_add_material(vista_town *town, vista_writer *writer, vista_error *error);

#endif
