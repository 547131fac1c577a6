#include "src/camera/cameras.h"

/* A viewer that turns up this many metres from where it was heading has been teleported: nothing on
 * screen is worth fading from. */
static const double JUMP = 500;

static vista_status read_tags(const char *const *tags, uint32_t count, vista_tag_list *list,
                              vista_error *error)
{
    if (count > VISTA_MAX_VIEW_TAGS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "a view's list has at most %d tags",
                          VISTA_MAX_VIEW_TAGS);
    return vista_tags_read(tags, count, list)
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "one of the view's tags is NULL");
}

vista_status vista_camera_set(vista_camera *camera, const vista_view *view, vista_error *error)
{
    vista_view given;

    if (view)
        VISTA_TRY(vista_check_sized(view, "vista_view", error));
    vista_read_sized(&given, sizeof given, view);
    VISTA_TRY(vista_view_complete(&given, error));
    vista_tag_list only = {0}, without = {0};
    VISTA_TRY(read_tags(given.only_tags, given.only_tag_count, &only, error));
    VISTA_TRY(read_tags(given.without_tags, given.without_tag_count, &without, error));

    camera->only = only;
    camera->without = without;
    camera->is_current &= view && given.viewer == camera->view.viewer &&
                          vista_length(vista_sub(vista_vec3_load(given.position),
                                                 vista_vec3_load(camera->view.position))) <= JUMP;
    camera->view = given;
    camera->set = view != NULL;
    return VISTA_OK;
}

static void begin_service(const vista_cameras *cameras, vista_lod *lod, double elapsed)
{
    vista_eye eyes[VISTA_MAX_VIEWS] = {0};
    for (int i = VISTA_MAX_VIEWS - 1; i >= 0; i--) {
        const vista_view *view = &cameras->views[i].view;
        if (!cameras->views[i].set || view->shadow)
            continue;
        vista_eye *eye = &eyes[view->viewer];
        *eye = (vista_eye){true, {0}, view->fov, view->viewport_height, view->ortho_height};
        memcpy(eye->position, view->position, sizeof eye->position);
    }
    vista_lod_begin(lod, elapsed, eyes);
}

static uint8_t frame_views_of(vista_cameras *cameras, const vista_lod *lod, uint32_t viewer)
{
    uint8_t views = 0;
    for (int i = 0; i < VISTA_MAX_VIEWS; i++) {
        vista_camera *camera = &cameras->views[i];
        camera->is_current = camera->set;
        if (camera->set && camera->view.viewer == viewer && lod->viewers[viewer].active) {
            camera->frustum = vista_frustum_of(&camera->view, vista_default_fov(lod));
            views |= 1U << i;
        }
    }
    return views;
}

/* Returns whether it jumped. */
static bool move_viewer(vista_viewer *own, vista_vec3 position, double elapsed, bool is_new)
{
    const vista_vec3 step = vista_sub(position, own->position);
    const bool jumped = is_new || vista_is_jump(step, vista_times(own->course, elapsed), JUMP);
    if (jumped || elapsed > 0) {
        own->course = vista_times(step, is_new || elapsed == 0 ? 0 : 1 / elapsed);
        own->last_velocity = own->velocity;
        own->velocity = jumped ? (vista_vec3){0} : own->course;
    }
    own->position = position;
    own->speed = vista_length(own->velocity);
    return jumped && !is_new;
}

static void follow_service(vista_viewer *own, const vista_lod *lod, uint32_t viewer, bool is_new)
{
    own->decision_count += is_new; /* what it decided before it went is void */
    if (lod->deciding) {
        own->odometer += vista_length(vista_sub(own->position, own->decided_from));
        own->decided_from = own->position;
        own->decision_count++;
    }
    own->latches_cleared = own->latch_revision != lod->latch_revision;
    own->latch_revision = lod->latch_revision;
    own->thresholds_changed = is_new || own->revision != lod->viewers[viewer].revision;
    own->revision = lod->viewers[viewer].revision;
}

void vista_cameras_begin(vista_cameras *cameras, vista_lod *lod, const vista_grid *grid,
                         const vista_time *time, bool snap)
{
    begin_service(cameras, lod, time->elapsed);
    for (uint32_t viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++) {
        vista_viewer *own = &cameras->viewers[viewer];
        const bool is_new = !own->views;
        own->views = frame_views_of(cameras, lod, viewer);
        if (!own->views)
            continue;
        const vista_vec3 position = vista_vec3_load(lod->viewers[viewer].position);
        own->snap =
            move_viewer(own, position, time->elapsed, is_new) || snap || time->fade_step == 1;
        own->bare_range = fmax(vista_bare_range(lod), grid->horizon_distance(position));
        follow_service(own, lod, viewer, is_new);
    }
}

bool vista_views_see(const vista_cameras *cameras, uint8_t views, const vista_box *box)
{
    VISTA_EACH_BIT (view, views)
        if (vista_frustum_touches(&cameras->views[view].frustum, box, NULL))
            return true;
    return false;
}
