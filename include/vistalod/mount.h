/* Add-ons: more worlds in a running scene, each at a place of its own, under the one byte cap.
 * vista_scene_mount (store.h) takes a world file, a bundle or a URL. */
#ifndef VISTALOD_MOUNT_H
#define VISTALOD_MOUNT_H

#include "source.h"

enum { VISTA_MAX_MOUNTS = 31 }; /* the scene's own world is one of them */

/* All zero is none. */
typedef struct vista_mount {
    uint32_t slot, generation;
} vista_mount;

typedef struct vista_mount_def {
    uint32_t size;
    /* Higher lies on top, and of equals the later. The scene's own world has 0. */
    int32_t priority;

    /* Where its origin goes, rounded to 1/1024 m. Without `has_offset`, a georeferenced world over
     * another goes where its longitude and latitude say, and any other stays where it was baked. A
     * globe cannot be moved. */
    bool has_offset;
    double offset[3];

    /* Optional, and unique in the scene. Its ids then follow from the name, wherever it is put.
     * Without one they follow from the offset; at an offset of 0 they are the world's own. */
    const char *name;

    /* What it hides of the worlds below it, besides what it was baked to hide. */
    uint32_t hidden_id_count, hidden_set_count;
    const uint64_t *hidden_ids; /* as the scene gives them */
    const char *const *hidden_sets;

    /* Optional: the mount that this takes the place of, and whose id it keeps. That reloads or
     * moves an add-on in one update. */
    vista_mount replaces;
} vista_mount_def;
#define VISTA_MOUNT_DEF_INIT VISTA_INIT(vista_mount_def)

/* Lays a world over the scene's own. It shows once what the viewers and leases need of it has
 * arrived, in a frame that says `world_changed`. Before the scene's first update it takes effect at
 * once. `def` and `mount` may be NULL. */
VISTA_API vista_status vista_scene_mount_world(vista_scene *scene, const vista_world_def *world,
                                               const vista_mount_def *def, vista_mount *mount,
                                               vista_error *error);

/* Closes the mount's source now. The world leaves in a later frame that says `world_changed`, and
 * what it hid comes back. The scene's own world cannot be unmounted. */
VISTA_API vista_status vista_scene_unmount(vista_scene *scene, vista_mount mount,
                                           vista_error *error);

typedef enum vista_mount_phase {
    VISTA_MOUNT_LOADING, /* it is not on show yet */
    VISTA_MOUNT_SHOWN,
    VISTA_MOUNT_RELOADING, /* it is on show, and what replaces it is loading */
    VISTA_MOUNT_LEAVING    /* it is unmounted, and still on show */
} vista_mount_phase;

/* Part of one of the lists of vista_world. */
typedef struct vista_index_range {
    uint32_t first, count;
} vista_index_range;

/* Of the mount as it is on show; or while it is loading, as it will be. */
typedef struct vista_mount_state {
    uint32_t size;
    vista_mount_phase phase;
    bool failing; /* some blob of it keeps failing to load */

    const char *name;    /* or "" */
    const char *credits; /* like the name, it lasts until the next update, mount or unmount */
    uint64_t content_hash;
    int32_t priority;
    uint32_t rank; /* how many worlds lie below it */
    double offset[3];
    uint64_t id_mask; /* the scene's id of a thing is its id in this world, XOR this */

    vista_box bounds; /* these are in the scene's coordinates */
    bool has_ground;
    vista_box ground;

    /* They may change in any frame that says `world_changed`. */
    vista_index_range layers, models, materials, textures, sets, rasters;
} vista_mount_state;
#define VISTA_MOUNT_STATE_INIT VISTA_INIT(vista_mount_state)

/* False if there is no such mount, as once it has left. */
VISTA_API bool vista_mount_read(const vista_scene *scene, vista_mount mount,
                                vista_mount_state *state);

/* Lists the mounts in the order in which they were made, the scene's own world first, and returns
 * how many they are. */
VISTA_API uint32_t vista_scene_mounts(const vista_scene *scene,
                                      vista_mount mounts[VISTA_MAX_MOUNTS]);

/* The mount that a node is of; none once that has left. A tile's key counts from its own world's
 * origin, while its `origin` is in the scene's coordinates. */
VISTA_API vista_mount vista_node_mount(const vista_scene *scene, const vista_node *node);

#endif
