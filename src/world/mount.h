/* One world that a scene has opened: its manifest, its configuration, and how it is mounted. */
#ifndef VISTA_WORLD_MOUNT_H
#define VISTA_WORLD_MOUNT_H

#include <vistalod/mount.h>

#include "src/base/sort.h"
#include "src/content/asset.h"

/* The manifest's bytes follow it. */
typedef struct vista_mounted {
    vista_manifest manifest;
    uint64_t content_hash;
    vista_config *config;
    /* The base level of the ground and room for one refinement: no cap or lease may take them. */
    uint64_t base_bytes;
    uint32_t users; /* the stacks that hold it, and whoever opened it */

    /* These are all zero for the scene's own world. Names are the LOD service's to keep. */
    uint32_t sequence; /* counts the scene's mounts; a replacement keeps it */
    int32_t priority;
    const char *name; /* or NULL */
    vista_placement placement;
    vista_keys hidden_ids; /* rising */
    VISTA_ARRAY(const char *) hidden_sets;
} vista_mounted;

/* `def` and its source must be whole structs. Release `mount` even if this fails. */
vista_status vista_mount_open(const vista_allocator *allocator, const vista_world_def *def,
                              vista_mounted **mount, vista_error *error);
/* `mount` may be NULL. */
void vista_mount_release(const vista_allocator *allocator, vista_mounted *mount);

#endif
