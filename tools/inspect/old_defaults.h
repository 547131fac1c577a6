/* A trace records only what the host configured, so its version says which defaults lay beneath. */
#ifndef VISTA_TOOLS_INSPECT_OLD_DEFAULTS_H
#define VISTA_TOOLS_INSPECT_OLD_DEFAULTS_H

#include <vistalod/scene.h>

/* Sets each key whose default has changed since traces had `version` to what it was then. */
vista_status old_defaults_set(vista_config *config, uint32_t version, vista_error *error);

#endif
