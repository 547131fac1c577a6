/* Walking a draw list: tiles, then batches of instances. */
#include <string.h>
#include <vistalod/world.h>

#include "tools/render/canvas.h"

typedef struct drawer {
    render_canvas *canvas;
    const vista_scene *scene;
    const vista_draw_list *list;
    const vista_world *world;
    render_textures textures;
    VISTA_ARRAY(render_vertex) vertices;
    VISTA_ARRAY(float) matrices;
} drawer;

render_camera render_camera_along(vista_vec3 eye, vista_vec3 forward)
{
    render_camera camera = {.eye = eye, .forward = vista_normalize(forward)};
    bool upright = fabs(camera.forward.y) < 0.9999;
    vista_vec3 up = upright ? (vista_vec3){0, 1, 0} : (vista_vec3){0, 0, -1};
    camera.right = vista_normalize(vista_cross(camera.forward, up));
    camera.up = vista_cross(camera.right, camera.forward);
    return camera;
}

vista_view render_camera_view(const render_camera *camera)
{
    vista_view view = VISTA_VIEW_INIT;
    vista_vec3_store(view.position, render_to_world(&camera->stage, camera->eye));
    vista_vec3_narrow(view.forward, vista_rotate(camera->stage.rotation, camera->forward));
    vista_vec3_narrow(view.up, vista_rotate(camera->stage.rotation, camera->up));
    return view;
}

/* `matrix` leads from the mesh's metres to the list's origin. */
static void place_mesh(drawer *d, const float matrix[16], render_job *job)
{
    const vista_mesh *mesh = job->mesh;
    const render_camera *camera = &d->canvas->camera;
    const vista_vec3 placed =
        vista_add(vista_vec3_load(d->list->origin), vista_vec3_widen(matrix + 12));
    vista_vec3 origin = vista_sub(render_to_stage(&camera->stage, placed), camera->eye);
    float steps[3][3], start[3];
    for (int k = 0; k < 3; k++) {
        vista_vec3 axis = vista_unrotate(camera->stage.rotation, vista_vec3_widen(matrix + 4 * k));
        origin = vista_add(origin, vista_times(axis, mesh->offset[k]));
        vista_vec3_narrow(steps[k], render_to_view(camera, vista_times(axis, mesh->scale[k])));
        job->normal_axes[k] = vista_times(axis, 1 / fmax(vista_dot(axis, axis), 1e-30));
    }
    vista_vec3_narrow(start, render_to_view(camera, origin));
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const uint16_t *p = mesh->positions + i * 4;
        render_vertex *vertex = &d->vertices.items[i];
        for (int k = 0; k < 3; k++)
            vertex->view[k] =
                start[k] + steps[0][k] * p[0] + steps[1][k] * p[1] + steps[2][k] * p[2];
        render_project(d->canvas, vertex);
    }
    job->vertices = d->vertices.items;
}

static void draw_parts(drawer *d, render_job job, const vista_part *parts, uint32_t count)
{
    const vista_mips *draped = job.texture;
    for (const vista_part *part = parts; part < parts + count; part++) {
        const vista_material *m =
            part->material == VISTA_NONE ? NULL : d->world->materials[part->material];
        uint32_t texture = m ? m->maps[VISTA_MAP_BASE_COLOR].texture : VISTA_NONE;
        job.material = m;
        job.texture = m ? NULL : draped;
        if (texture != VISTA_NONE && (d->canvas->surfaces || m->alpha_mode != VISTA_ALPHA_OPAQUE))
            job.texture = render_mips(&d->textures, vista_scene_texture(d->scene, texture),
                                      m->alpha_mode == VISTA_ALPHA_MASK ? m->alpha_cutoff : 0);
        render_part(&job, part);
    }
}

static bool make_room(drawer *d, const vista_mesh *mesh, size_t instances)
{
    return VISTA_RESERVE(NULL, d->vertices, (size_t)mesh->vertex_count + 1) && d->vertices.items &&
           VISTA_RESERVE(NULL, d->matrices, instances * 16 + 1) && d->matrices.items;
}

static bool draw_tile(drawer *d, const vista_tile_draw *tile)
{
    render_job job = {.canvas = d->canvas,
                      .mesh = tile->node->mesh,
                      .weight = tile->weight,
                      .is_ground = tile->ground};
    if (!make_room(d, job.mesh, 1))
        return false;
    render_textures own = {0};
    for (uint32_t i = 0; d->canvas->surfaces && i < tile->raster_count; i++)
        if (!strcmp(d->world->rasters[tile->rasters[i]->source], "imagery"))
            job.texture = render_mips(&own, tile->rasters[i], 0);
    float matrix[16] = {[15] = 1};
    for (size_t k = 0; k < 3; k++)
        vista_vec3_narrow(matrix + 4 * k,
                          vista_rotate(tile->node->rotation, (vista_vec3){k == 0, k == 1, k == 2}));
    memcpy(matrix + 12, tile->position, sizeof tile->position);
    place_mesh(d, matrix, &job);
    draw_parts(d, job, tile->parts, tile->part_count);
    render_textures_free(&own);
    return true;
}

static bool draw_batch(drawer *d, const vista_batch *batch)
{
    render_job job = {.canvas = d->canvas, .mesh = batch->node->mesh, .mirrored = batch->mirrored};
    if (!make_room(d, job.mesh, batch->count))
        return false;
    vista_batch_matrices(d->scene, d->list, batch, d->matrices.items);
    for (size_t i = 0; i < batch->count; i++) {
        job.weight = batch->weights ? batch->weights[i] : 1;
        place_mesh(d, d->matrices.items + i * 16, &job);
        draw_parts(d, job, job.mesh->parts, job.mesh->part_count);
    }
    return true;
}

vista_status render_draw(render_canvas *canvas, const vista_scene *scene, uint32_t view,
                         vista_error *error)
{
    drawer d = {canvas, scene, vista_scene_draws(scene, view), .world = vista_scene_world(scene)};
    bool room = true;
    for (uint32_t i = 0; room && i < d.list->tile_count; i++)
        room = draw_tile(&d, d.list->tiles[i]);
    for (uint32_t i = 0; room && i < d.list->batch_count; i++)
        room = draw_batch(&d, d.list->batches[i]);
    render_textures_free(&d.textures);
    VISTA_FREE_ARRAY(NULL, d.vertices);
    VISTA_FREE_ARRAY(NULL, d.matrices);
    return room ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}
