/* A world may come from a stranger, so its configuration cannot raise the host's limits above their
 * defaults. Nor can it say what the host's GPU takes. */
#ifndef VISTA_LOD_LIMITS_H
#define VISTA_LOD_LIMITS_H

#include <vistalod/config.h>

void vista_cap_limits(vista_config *of_world);

typedef struct vista_capped_key {
    const char *group, *name;
    bool is_host_only;
} vista_capped_key;

/* A key that capping would change. It has no name if there is none. */
vista_capped_key vista_raised_limit(const vista_config *of_world);

#endif
