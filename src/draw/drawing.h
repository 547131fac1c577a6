/* Each view's draw list, and the culling that leads to it. */
#ifndef VISTA_DRAW_DRAWING_H
#define VISTA_DRAW_DRAWING_H

#include "src/cover/cover.h"
#include "src/instance/instances.h"
#include "src/view/occlusion.h"

/* What lets a view keep its occlusion from one update to the next. */
typedef struct vista_kept_occlusion {
    vista_vec3 eye, forward, up; /* in the last update */
    uint64_t occluders;          /* a hash of what they were made from */
    uint32_t build;              /* no other view's is the same; 0 if there is none to keep */
    uint32_t builds;
    bool occludes, is_shrunk;
} vista_kept_occlusion;

/* One view's stages in this update, and its list. */
typedef struct vista_view_pass {
    double smallest, smallest_per_metre; /* of the radii that it draws */
    bool matches_tags, occludes;
    vista_frustum planes; /* the frustum, or none of it */
    vista_horizon horizon;
    vista_occlusion *occlusion; /* NULL until one is needed */
    vista_kept_occlusion kept;
    bool keeps_answers; /* in its viewer's tiles: only one of a viewer's views may */
    vista_lister lister;
    const vista_camera *camera;
} vista_view_pass;

typedef struct vista_drawing {
    vista_view_pass views[VISTA_MAX_VIEWS];
    vista_task_runner tasks;
    const vista_cover *cover;          /* NULL in a lean build */
    VISTA_ARRAY(vista_vec3) occluders; /* the host's: four corners for each */
    uint32_t occluders_revision;
} vista_drawing;

void vista_drawing_init(vista_drawing *drawing, const vista_step *step);
void vista_drawing_free(vista_drawing *drawing, const vista_allocator *allocator);

/* `runner` may be NULL. */
vista_status vista_drawing_set_runner(vista_drawing *drawing, const vista_task_runner *runner,
                                      vista_error *error);
vista_status vista_drawing_set_occluders(vista_drawing *drawing, const vista_allocator *allocator,
                                         const double *corners, size_t count, vista_error *error);

void vista_build_draw_lists(vista_drawing *drawing, vista_step *step,
                            const vista_selection *selection, const vista_instances *instances);

#endif
