/* Building the layer "nav" from the layers that the writer has already. */
#ifndef VISTA_BAKE_NAV_STAGE_H
#define VISTA_BAKE_NAV_STAGE_H

#include "bake/stage/stage.h"

/* Refuses bad settings and seeds, before any time is spent. */
vista_status vista_check_nav(const vista_stage *stage, vista_error *error);
vista_status vista_bake_nav(const vista_stage *stage, vista_error *error);

#endif
