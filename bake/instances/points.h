/* Point lists. Each row adds an instance to `placed`. */
#ifndef VISTA_BAKE_INSTANCES_POINTS_H
#define VISTA_BAKE_INSTANCES_POINTS_H

#include "bake/stage/stage.h"

vista_status vista_bake_points(const vista_stage *stage, vista_error *error);

#endif
