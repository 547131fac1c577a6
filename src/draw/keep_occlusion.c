/* Keeping a view's occlusion for several updates. A view mostly goes on as it was going, so its
 * occluders are drawn for the next stretch of its course, and serve until it leaves that. */
#include "src/draw/culler.h"

/* A course is twice so many of the view's last steps long, at most. */
enum { MOST_STEPS = 2 };
/* Occluders shrink with the sweep. This bounds it, as a share of the eye's height above the ground,
 * which tells how near they may be; but it may always be a walker's. */
static const double SWEEP_BY_HEIGHT = 0.07, WALKERS_SWEEP = 0.1;
static const double MOST_SWEEP = 10, MOST_TURN = 0.06; /* in metres and radians */

static vista_view_course course_of(vista_vec3 step, double turn, double clearance)
{
    const double longest = VISTA_CLAMP(SWEEP_BY_HEIGHT * clearance, WALKERS_SWEEP, MOST_SWEEP);
    for (int steps = MOST_STEPS; steps > 0; steps--) {
        const vista_view_course course = {vista_times(step, steps), 2.5 * steps * turn};
        if (vista_length(course.sweep) <= longest && course.turn <= MOST_TURN)
            return course;
    }
    return (vista_view_course){0};
}

static uint64_t hash_occluders(const vista_culler *c, vista_occlusion *o, double clearance)
{
    const vista_view_pass *view = c->view;
    uint64_t hash = vista_hash_ground_occluders(c, o, clearance) + vista_hash_face_occluders(c, o);
    hash = vista_hash_mix(hash, (uint64_t)c->viewer->revision << 32 |
                                    vista_float_bits((float)view->smallest_per_metre));
    for (uint32_t i = 0; view->matches_tags && i < VISTA_MAX_VIEW_TAGS; i++)
        hash = vista_hash_mix(hash + view->camera->only.hashes[i], view->camera->without.hashes[i]);
    return hash;
}

bool vista_update_occlusion(const vista_culler *c, vista_view_pass *pass)
{
    const vista_view *view = &pass->camera->view;
    const vista_vec3 eye = vista_vec3_load(view->position), up = vista_vec3_widen(view->up),
                     forward = vista_vec3_widen(view->forward);
    const double fov = view->fov > 0 ? view->fov : vista_default_fov(c->step->lod);
    const double clearance = vista_ground_clearance(c);
    vista_kept_occlusion *kept = &pass->kept;
    vista_occlusion *o = pass->occlusion;
    const vista_vec3 step = vista_sub(eye, kept->eye);
    const double turn =
        vista_length(vista_sub(forward, kept->forward)) + vista_length(vista_sub(up, kept->up));
    kept->eye = eye, kept->forward = forward, kept->up = up;

    /* A view that has come to rest gets the same lists however it came there. */
    const bool has_stopped = kept->is_shrunk && vista_length(step) + turn == 0;
    if (kept->build && !has_stopped && !c->step->worlds->changed &&
        vista_occlusion_serves(o, view, fov) && kept->occluders == hash_occluders(c, o, clearance))
        return kept->occludes;

    const vista_view_course course = course_of(step, turn, clearance);
    kept->build = 0;
    if (!vista_occlusion_begin(o, view, fov, c->step->worlds->shown->grid->up(eye), course))
        return false;
    vista_draw_ground_occluders(c, o, clearance);
    vista_draw_face_occluders(c, o);
    kept->occluders = hash_occluders(c, o, clearance);
    kept->build =
        (++kept->builds * VISTA_MAX_VIEWS + (uint32_t)(pass - c->drawing->views)) | 1U << 31;
    kept->is_shrunk = vista_length(course.sweep) + course.turn > 0;
    return kept->occludes = vista_occlusion_end(o);
}
