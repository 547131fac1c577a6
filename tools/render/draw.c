/* Walking a draw list: tiles, then batches of instances. */
#include <stdlib.h>
#include <string.h>
#include <vistalod/world.h>

#include "tools/render/shading.h"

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

void render_canvas_free(render_canvas *canvas)
{
    free(canvas->nearness);
    free(canvas->surfaces);
    free(canvas->waters);
    VISTA_FREE_ARRAY(NULL, canvas->painted);
    render_textures_free(&canvas->kept);
}

/* A mesh's origin from the eye, and its axes, on the stage. */
typedef struct placement {
    vista_vec3 origin, axes[3];
} placement;

/* `matrix` leads from the mesh's metres to the list's origin. */
static placement place(const drawer *d, const float matrix[16], render_job *job)
{
    const render_camera *camera = &d->canvas->camera;
    const vista_vec3 placed =
        vista_add(vista_vec3_load(d->list->origin), vista_vec3_widen(matrix + 12));
    placement p = {vista_sub(render_to_stage(&camera->stage, placed), camera->eye)};
    for (size_t k = 0; k < 3; k++) {
        p.axes[k] = vista_unrotate(camera->stage.rotation, vista_vec3_widen(matrix + 4 * k));
        job->normal_axes[k] =
            vista_times(p.axes[k], 1 / fmax(vista_dot(p.axes[k], p.axes[k]), 1e-30));
    }
    job->vertices = d->vertices.items;
    return p;
}

static vista_vec3 from_eye(const placement *p, vista_vec3 own)
{
    return vista_add(vista_add(p->origin, vista_times(p->axes[0], own.x)),
                     vista_add(vista_times(p->axes[1], own.y), vista_times(p->axes[2], own.z)));
}

static void place_mesh(drawer *d, const float matrix[16], render_job *job)
{
    const vista_mesh *mesh = job->mesh;
    const render_camera *camera = &d->canvas->camera;
    const placement at = place(d, matrix, job);
    float steps[3][3], start[3];
    for (int k = 0; k < 3; k++)
        vista_vec3_narrow(steps[k],
                          render_to_view(camera, vista_times(at.axes[k], mesh->scale[k])));
    vista_vec3_narrow(start, render_to_view(camera, from_eye(&at, vista_vec3_widen(mesh->offset))));
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const uint16_t *p = mesh->positions + i * 4;
        render_vertex *vertex = &d->vertices.items[i];
        for (int k = 0; k < 3; k++)
            vertex->view[k] =
                start[k] + steps[0][k] * p[0] + steps[1][k] * p[1] + steps[2][k] * p[2];
        render_project(d->canvas, vertex);
    }
}

static void place_impostor(drawer *d, const float matrix[16], const vista_model *model,
                           render_impostor *impostor, render_job *job)
{
    const render_camera *camera = &d->canvas->camera;
    const placement at = place(d, matrix, job);
    const vista_vec3 away =
        camera->ortho_depth > 0 ? camera->forward : from_eye(&at, vista_vec3_load(model->center));
    const vista_vec3 toward = {-vista_dot(away, job->normal_axes[0]),
                               -vista_dot(away, job->normal_axes[1]),
                               -vista_dot(away, job->normal_axes[2])};
    render_face_impostor(job->mesh, toward, job->material->shading_value, !d->canvas->surfaces,
                         impostor);
    for (int i = 0; i < RENDER_IMPOSTOR_CORNERS; i++) {
        vista_vec3_narrow(d->vertices.items[i].view,
                          render_to_view(camera, from_eye(&at, impostor->corners[i])));
        render_project(d->canvas, &d->vertices.items[i]);
    }
}

static const vista_material *material_of(const drawer *d, const vista_part *part)
{
    return part->material == VISTA_NONE ? NULL : d->world->materials[part->material];
}

static const vista_mips *map_of(drawer *d, const vista_material *m, vista_map_kind kind)
{
    const bool is_tested = kind == VISTA_MAP_BASE_COLOR && m->alpha_mode == VISTA_ALPHA_MASK;
    const uint32_t texture = m->maps[kind].texture;
    return texture == VISTA_NONE ? NULL
                                 : render_mips(&d->textures, vista_scene_texture(d->scene, texture),
                                               is_tested ? m->alpha_cutoff : 0);
}

/* The job comes with the tile's imagery. */
static void draw_part(drawer *d, render_job job, const vista_part *part)
{
    const vista_material *m = job.material = material_of(d, part);
    if (m && !job.painted)
        job.texture = d->canvas->surfaces || m->alpha_mode != VISTA_ALPHA_OPAQUE
                          ? map_of(d, m, VISTA_MAP_BASE_COLOR)
                          : NULL;
    render_part(&job, part);
}

static bool make_room(drawer *d, const vista_mesh *mesh, size_t instances)
{
    return VISTA_RESERVE(NULL, d->vertices, (size_t)mesh->vertex_count + 1) && d->vertices.items &&
           VISTA_RESERVE(NULL, d->matrices, instances * 16 + 1) && d->matrices.items;
}

/* What the parts of a tile share. It lacks its textures unless it has ground materials. */
static render_painted painted_tile(drawer *d, const vista_tile_draw *tile)
{
    const vista_node *node = tile->node;
    const vista_ground_palette *palette =
        tile->ground && d->canvas->surfaces ? vista_node_palette(d->scene, node) : NULL;
    render_textures *kept = &d->canvas->kept;
    if (!palette)
        return (render_painted){0};
    render_painted painted = {
        .albedos = render_kept_mips(kept, vista_scene_texture(d->scene, palette->albedos)),
        .surfaces = render_kept_mips(kept, vista_scene_texture(d->scene, palette->surfaces)),
        .frame = VISTA_GROUND_FRAME_INIT,
        .origin = vista_vec3_load(node->origin)};
    vista_node_ground_frame(d->scene, node, &painted.frame);
    memcpy(painted.rotation, node->rotation, sizeof painted.rotation);
    memcpy(painted.uniforms, palette->uniforms, palette->layer_count * sizeof *painted.uniforms);
    for (uint32_t i = 0; i < tile->raster_count; i++)
        if (tile->rasters[i]->source == palette->weights &&
            (painted.weights = render_kept_mips(kept, tile->rasters[i])))
            painted.weights_spacing = (float)ldexp(palette->bucket_size, node->tile.level) /
                                      (float)(painted.weights->sizes->width - 1);
    return painted;
}

static bool draw_tile_part(drawer *d, render_job job, render_painted *painted,
                           const vista_part *part)
{
    render_canvas *canvas = d->canvas;
    const vista_material *m = material_of(d, part);
    if (m && m->shading == VISTA_SHADING_WATER && !canvas->surfaces)
        return true;
    if (m && m->shading == VISTA_SHADING_WATER && !canvas->waters &&
        !(canvas->waters = calloc((size_t)canvas->width * canvas->height, sizeof *canvas->waters)))
        return false;
    if (painted->albedos && painted->surfaces &&
        (m ? m->shading == VISTA_SHADING_GROUND : painted->weights && job.texture)) {
        painted->layer = m ? m->shading_value : UINT8_MAX;
        if (m)
            memcpy(painted->color, m->base_color, sizeof painted->color);
        if (!VISTA_PUSH(NULL, canvas->painted, *painted))
            return false;
        job.painted = &canvas->painted.items[canvas->painted.count - 1];
    }
    draw_part(d, job, part);
    return true;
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
    render_painted painted = painted_tile(d, tile);
    bool room = true;
    for (uint32_t i = 0; room && i < tile->part_count; i++)
        room = draw_tile_part(d, job, &painted, &tile->parts[i]);
    render_textures_free(&own);
    return room;
}

static void draw_impostors(drawer *d, const vista_batch *batch, render_job job)
{
    render_impostor impostor = {map_of(d, job.material, VISTA_MAP_BASE_COLOR),
                                map_of(d, job.material, VISTA_MAP_NORMAL)};
    job.impostor = &impostor;
    for (size_t i = 0; impostor.colors && impostor.normals && i < batch->count; i++) {
        job.weight = batch->weights ? batch->weights[i] : 1;
        place_impostor(d, d->matrices.items + i * 16, d->world->models[batch->node->source],
                       &impostor, &job);
        render_part(&job, job.mesh->parts);
    }
}

static bool draw_batch(drawer *d, const vista_batch *batch)
{
    const vista_mesh *mesh = batch->node->mesh;
    render_job job = {.canvas = d->canvas,
                      .mesh = mesh,
                      .material = mesh->part_count ? material_of(d, mesh->parts) : NULL,
                      .mirrored = batch->mirrored};
    if (!make_room(d, mesh, batch->count))
        return false;
    vista_batch_matrices(d->scene, d->list, batch, d->matrices.items);
    if (job.material && job.material->shading == VISTA_SHADING_OCTAHEDRAL && mesh->uvs[0] &&
        mesh->vertex_count == RENDER_IMPOSTOR_CORNERS) {
        draw_impostors(d, batch, job);
        return true;
    }
    for (size_t i = 0; i < batch->count; i++) {
        job.weight = batch->weights ? batch->weights[i] : 1;
        place_mesh(d, d->matrices.items + i * 16, &job);
        for (uint32_t part = 0; part < mesh->part_count; part++)
            draw_part(d, job, &mesh->parts[part]);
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
