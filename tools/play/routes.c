#include "tools/play/routes.h"

#include <stdio.h>

#include "src/base/error.h"
#include "src/base/memory.h"
#include "src/base/vector.h"

static const uint32_t ROUTE_COLOR = 0xff2bd6ff, BLOCK_COLOR = 0xff3020ff, EDGE_COLOR = 0x20e0ffc0;
static const double REACH_METRES = 10, BLOCK_METRES = 12, EDGE_METRES = 200;

static vista_status start(routes *r, vista_error *error)
{
    vista_lines *buffers[] = {&r->route_lines, &r->block_lines, &r->edge_lines};
    if (r->has_started)
        return VISTA_OK;
    r->agent.range = EDGE_METRES;
    VISTA_TRY(vista_nav_start_threaded(r->scene, &r->agent, 0, error));
    r->has_started = true;
    for (size_t i = 0; i < VISTA_COUNT_OF(buffers); i++)
        VISTA_TRY(vista_lines_create(r->scene, VISTA_SPACE_WORLD, buffers[i], error));
    return VISTA_OK;
}

static void show_route(void *user, const vista_route_result *result)
{
    routes *r = user;
    char found[64];
    r->length = result->length;
    snprintf(found, sizeof found, "the route is %.0f m long", result->length);
    vista_lines_clear(r->scene, r->route_lines, NULL);
    vista_lines_add_route(r->scene, r->route_lines, result->points, result->point_count,
                          ROUTE_COLOR, NULL);
    vista_log(r->scene, "nav", *result->reason ? VISTA_LOG_ERROR : VISTA_LOG_INFO,
              *result->reason ? result->reason : found);
}

static vista_status ask_again(routes *r, vista_error *error)
{
    VISTA_TRY(start(r, error));
    vista_route_cancel(r->scene, r->request, NULL);
    r->def.size = sizeof r->def;
    r->def.reach = REACH_METRES;
    r->def.done = show_route;
    r->def.user = r;
    return r->has_ends ? vista_route_request(r->scene, &r->def, &r->request, error) : VISTA_OK;
}

vista_status routes_ask(routes *r, const double from[3], const double to[3], vista_error *error)
{
    memcpy(r->def.from, from, sizeof r->def.from);
    memcpy(r->def.to, to, sizeof r->def.to);
    r->has_ends = true;
    return ask_again(r, error);
}

static vista_status aim(routes *r, const vista_view *camera, vista_hit *hit, vista_error *error)
{
    vista_ray ray = VISTA_RAY_INIT;
    memcpy(ray.origin, camera->position, sizeof ray.origin);
    vista_vec3_store(ray.direction, vista_vec3_widen(camera->forward));
    VISTA_TRY(start(r, error));
    return vista_ray_cast(r->scene, &ray, hit)
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "nothing is in the middle of the view");
}

static vista_status mark_end(routes *r, const vista_view *camera, vista_error *error)
{
    vista_hit hit = VISTA_HIT_INIT;
    VISTA_TRY(aim(r, camera, &hit, error));
    double *end = r->awaits_goal ? r->def.to : r->def.from;
    memcpy(end, hit.position, sizeof hit.position);
    if (hit.kind != VISTA_HIT_MESH) /* coarse ground and boxes say nothing of a floor's height */
        end[1] = NAN;
    r->has_ends = r->awaits_goal;
    r->awaits_goal = !r->awaits_goal;
    if (r->awaits_goal)
        vista_lines_clear(r->scene, r->route_lines, NULL);
    VISTA_TRY(vista_lines_add_route(r->scene, r->route_lines, hit.position, 1, ROUTE_COLOR, error));
    return ask_again(r, error);
}

static void outline(const routes *r, const vista_box *box)
{
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            double from[3], to[3];
            for (int i = 0; i < 3; i++)
                from[i] = to[i] = (corner >> i & 1 ? box->max : box->min)[i];
            to[axis] = box->max[axis];
            if (!(corner >> axis & 1))
                vista_lines_add(r->scene, r->block_lines, from, to, BLOCK_COLOR, BLOCK_COLOR, NULL);
        }
    }
}

static vista_status toggle_block(routes *r, const vista_view *camera, vista_error *error)
{
    vista_hit hit = VISTA_HIT_INIT;
    vista_box box = vista_box_empty();
    vista_lines_clear(r->scene, r->block_lines, NULL);
    if (vista_nav_unblock(r->scene, r->block, NULL) != VISTA_OK) {
        VISTA_TRY(aim(r, camera, &hit, error));
        vista_box_include(&box, vista_vec3_load(hit.position), BLOCK_METRES / 2);
        VISTA_TRY(vista_nav_block_box(r->scene, &box, &r->block, error));
        outline(r, &box);
    }
    return ask_again(r, error);
}

void routes_mark_end(routes *r, const vista_view *camera)
{
    vista_error error;
    if (mark_end(r, camera, &error) != VISTA_OK)
        vista_log(r->scene, "nav", VISTA_LOG_ERROR, error.message);
}

void routes_toggle_block(routes *r, const vista_view *camera)
{
    vista_error error;
    if (toggle_block(r, camera, &error) != VISTA_OK)
        vista_log(r->scene, "nav", VISTA_LOG_ERROR, error.message);
}

void routes_draw_edges(routes *r, const vista_view *camera)
{
    vista_error error;
    vista_lines_clear(r->scene, r->edge_lines, NULL);
    if (!r->shows_edges || (start(r, &error) == VISTA_OK &&
                            vista_lines_add_nav(r->scene, r->edge_lines, camera->position,
                                                EDGE_METRES, EDGE_COLOR, &error) == VISTA_OK))
        return;
    r->shows_edges = false;
    vista_log(r->scene, "nav", VISTA_LOG_ERROR, error.message);
}
