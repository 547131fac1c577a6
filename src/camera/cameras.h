/* The host's views, and the viewers that levels are chosen for. */
#ifndef VISTA_CAMERA_CAMERAS_H
#define VISTA_CAMERA_CAMERAS_H

#include "src/camera/tags.h"
#include "src/lod/lod.h"
#include "src/tiles/grid.h"
#include "src/view/frustum.h"
#include "src/view/time.h"

typedef struct vista_camera {
    bool set;
    bool is_current; /* the last update saw it, about where it is now */
    vista_view view;
    vista_tag_list only, without;
    vista_frustum frustum;
} vista_camera;

/* What the scene adds to the LOD service's viewer of the same index. */
typedef struct vista_viewer {
    uint8_t views;         /* a bit for each that draws its choice; with none it pages nothing */
    uint8_t cluster_views; /* those of them that get clusters in this update */
    vista_vec3 position, velocity, last_velocity;
    vista_vec3 course; /* its velocity even after a jump, which may begin a fast flight */
    double speed;
    double bare_range; /* from high above a globe, as far as the horizon */

    vista_vec3 decided_from;
    double odometer; /* metres between all its decisions */
    uint32_t decision_count;
    uint32_t revision, latch_revision; /* of the service, as last seen */

    /* In this update. */
    bool thresholds_changed, latches_cleared;
    bool snap; /* nothing fades */
} vista_viewer;

typedef struct vista_cameras {
    vista_camera views[VISTA_MAX_VIEWS];
    vista_viewer viewers[VISTA_MAX_VIEWS];
} vista_cameras;

/* `view` may be NULL. */
vista_status vista_camera_set(vista_camera *camera, const vista_view *view, vista_error *error);

/* Begins the LOD service's update, and moves the viewers. With `snap` nothing fades. */
void vista_cameras_begin(vista_cameras *cameras, vista_lod *lod, const vista_grid *grid,
                         const vista_time *time, bool snap);

/* `views` has a bit for each to ask. */
bool vista_views_see(const vista_cameras *cameras, uint8_t views, const vista_box *box);

#endif
