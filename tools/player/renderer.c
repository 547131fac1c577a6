#include "tools/player/renderer.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "tools/player/backdrop.h"
#include "tools/player/gpu_culler.h"
#include "tools/player/programs.h"
#include "tools/player/uploads.h"

static const float TO_SUN[3] = {-0.62f, 0.55f, 0.56f}, SKY[3] = {0.42f, 0.56f, 0.8f};
static const float SHADOW_METRES = 400, SHADOW_TEXELS = 1024, AIR_HALVING_METRES = 20000;

/* The ground costs most for each pixel, so it comes after what hides it. Water is blended. */
enum { SOLID_PASSES = 3 };
static const vista_shading PASSES[SHADINGS] = {VISTA_SHADING_PLAIN, VISTA_SHADING_OCTAHEDRAL,
                                               VISTA_SHADING_GROUND, VISTA_SHADING_WATER};

struct renderer {
    vista_scene *scene;
    GLuint programs[SHADINGS], program; /* the second is that of the pass */
    vista_shading pass;
    GLuint shadow_map, shadow_target;
    GLuint slot_texture;
    gpu_buffer slots;
    gpu_culler culler;
    backdrop backdrop;
    GLuint *batch_buffers[RENDERER_VIEWS]; /* by key: its slots, then its weights */
    size_t key_counts[RENDERER_VIEWS];
    vista_view sun;
    bool by_level, is_casting;
};

static GLint uniform(const renderer *r, const char *name)
{
    return glGetUniformLocation(r->program, name);
}

static void size_shadow_map(const renderer *r, GLsizei texels)
{
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOW);
    glBindTexture(GL_TEXTURE_2D, r->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, texels, texels, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
}

static void create_shadow_map(renderer *r)
{
    glGenTextures(1, &r->shadow_map);
    size_shadow_map(r, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &r->shadow_target);
    glBindFramebuffer(GL_FRAMEBUFFER, r->shadow_target);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, r->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

renderer *renderer_create(vista_scene *scene, bool clusters, vista_error *error)
{
    const GLuint program = scene_program(VISTA_SHADING_PLAIN, error);
    renderer *r = program ? calloc(1, sizeof *r) : NULL;
    if (program && !r)
        player_fail_memory(error);
    if (!r)
        return NULL;
    *r = (renderer){scene, {program}};
    glGenTextures(1, &r->slot_texture);
    create_shadow_map(r);
    if (backdrop_open(&r->backdrop, error) && (!clusters || gpu_culler_open(&r->culler, error)))
        return r;
    renderer_destroy(r);
    return NULL;
}

void renderer_destroy(renderer *r)
{
    if (!r)
        return;
    for (vista_node *node = NULL; (node = vista_node_next(r->scene, node));)
        upload_free(node);
    for (int view = 0; view < RENDERER_VIEWS; view++) {
        glDeleteBuffers((GLsizei)r->key_counts[view], r->batch_buffers[view]);
        free(r->batch_buffers[view]);
    }
    gpu_culler_close(&r->culler);
    backdrop_close(&r->backdrop);
    gpu_buffer_free(&r->slots);
    glDeleteTextures(1, &r->slot_texture);
    glDeleteTextures(1, &r->shadow_map);
    glDeleteFramebuffers(1, &r->shadow_target);
    for (int i = 0; i < SHADINGS; i++)
        glDeleteProgram(r->programs[i]);
    free(r);
}

static void upload_slots(renderer *r, const vista_frame *frame)
{
    if (gpu_buffer_reserve(&r->slots, sizeof(vista_slot) * frame->slot_capacity)) {
        glActiveTexture(GL_TEXTURE0 + UNIT_SLOTS);
        glBindTexture(GL_TEXTURE_BUFFER, r->slot_texture);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RG32UI, r->slots.name);
    }
    for (uint32_t i = 0; i < frame->slot_range_count; i++) {
        const vista_slot_range *range = frame->slot_ranges[i];
        gpu_buffer_write(&r->slots, sizeof(vista_slot) * range->first, range->slots,
                         sizeof(vista_slot) * range->count);
    }
}

static bool upload_batch(renderer *r, int view, const vista_batch *batch)
{
    const GLsizeiptr bytes = (GLsizeiptr)sizeof(uint32_t) * batch->count;
    GLuint *buffers =
        player_grow(r->batch_buffers[view], &r->key_counts[view], batch->key + 1, sizeof *buffers);
    if (!buffers)
        return false;
    r->batch_buffers[view] = buffers;
    GLuint *buffer = &buffers[batch->key];
    if (!*buffer)
        glGenBuffers(1, buffer);
    glBindBuffer(GL_ARRAY_BUFFER, *buffer);
    glBufferData(GL_ARRAY_BUFFER, batch->weights ? 2 * bytes : bytes, NULL, GL_STREAM_DRAW);
    glBufferSubData(GL_ARRAY_BUFFER, 0, bytes, batch->slots);
    if (batch->weights)
        glBufferSubData(GL_ARRAY_BUFFER, bytes, bytes, batch->weights);
    return true;
}

/* A world that has no use for a program does not wait for it to compile. */
static vista_status make_programs(renderer *r, vista_error *error)
{
    const vista_world *world = vista_scene_world(r->scene);
    for (uint32_t i = 0; world && i < world->material_count; i++) {
        const vista_shading shading = world->materials[i]->shading;
        if (!r->programs[shading] && !(r->programs[shading] = scene_program(shading, error)))
            return VISTA_ERROR_IO;
    }
    return VISTA_OK;
}

vista_status renderer_take_frame(renderer *r, const vista_frame *frame, vista_error *error)
{
    bool whole = true;
    for (uint32_t i = 0; i < frame->loaded_count; i++) {
        whole &= upload_node(r->scene, frame->loaded[i]);
        vista_node_release_data(r->scene, frame->loaded[i]);
    }
    for (uint32_t i = 0; i < frame->unloaded_count; i++)
        upload_free(frame->unloaded[i]);
    upload_slots(r, frame);
    gpu_culler_run(&r->culler, r->scene, frame, &r->slots);
    for (int view = 0; view < RENDERER_VIEWS; view++) {
        const vista_draw_list *list = vista_scene_draws(r->scene, (uint32_t)view);
        for (uint32_t i = 0; i < list->batch_count; i++)
            whole &= !list->batches[i]->changed || upload_batch(r, view, list->batches[i]);
    }
    return whole ? make_programs(r, error) : player_fail_memory(error);
}

static GLuint bind_node(int unit, GLenum target, const vista_node *node)
{
    const GLuint texture = node ? ((const upload *)node->user)->texture : 0;
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    return texture;
}

static void bind_texture(const renderer *r, const vista_node *node, GLint wrap_u, GLint wrap_v)
{
    glUniform1i(uniform(r, "textured"), bind_node(UNIT_COLOR, GL_TEXTURE_2D, node) != 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_u ? wrap_u : GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_v ? wrap_v : GL_REPEAT);
}

static const vista_material *material_of(const renderer *r, uint32_t index)
{
    static const vista_material plain = {.base_color = {1, 1, 1, 1}};
    return index == VISTA_NONE ? &plain : vista_scene_world(r->scene)->materials[index];
}

/* But for water, blending is done by dithering, like fades, so that nothing need be sorted. */
static void bind_material(const renderer *r, uint32_t index)
{
    const vista_material *material = material_of(r, index);
    const bool is_cut_out = material->alpha_mode == VISTA_ALPHA_MASK;
    glUniform4fv(uniform(r, "base_color"), 1, material->base_color);
    glUniform1i(uniform(r, "unlit"), material->unlit);
    glUniform1i(uniform(r, "has_material"), index != VISTA_NONE);
    glUniform1i(uniform(r, "shading_value"), (GLint)material->shading_value);
    glUniform1i(uniform(r, "leaves"),
                r->pass == VISTA_SHADING_OCTAHEDRAL ? material->double_sided : is_cut_out);
    glUniform1f(uniform(r, "alpha_cutoff"), is_cut_out ? material->alpha_cutoff
                                            : material->alpha_mode == VISTA_ALPHA_BLEND ? -1
                                                                                        : 0);
    (material->double_sided ? glDisable : glEnable)(GL_CULL_FACE);
    if (index == VISTA_NONE || r->pass == VISTA_SHADING_GROUND)
        return;
    const vista_map *map = &material->maps[VISTA_MAP_BASE_COLOR];
    glUniformMatrix3x2fv(uniform(r, "uv_transform"), 1, GL_TRUE, map->transform);
    bind_texture(r, vista_scene_texture(r->scene, map->texture), map->wrap_u, map->wrap_v);
    if (r->pass == VISTA_SHADING_OCTAHEDRAL)
        bind_node(UNIT_NORMALS, GL_TEXTURE_2D,
                  vista_scene_texture(r->scene, material->maps[VISTA_MAP_NORMAL].texture));
}

static void bind_mesh(const renderer *r, const vista_node *node, int32_t level)
{
    const uint32_t color = vista_level_color(level);
    glBindVertexArray(((const upload *)node->user)->vertex_array);
    glVertexAttrib4f(AT_COLOR, 1, 1, 1, 1);
    glVertexAttrib3f(AT_NORMAL, 0, 0, 0);
    glUniform3fv(uniform(r, "mesh_offset"), 1, node->mesh->offset);
    glUniform3fv(uniform(r, "mesh_scale"), 1, node->mesh->scale);
    glUniform4f(uniform(r, "level_color"), (float)(color >> 24) / 600,
                (float)(color >> 16 & 255) / 600, (float)(color >> 8 & 255) / 600,
                r->by_level ? 0.85f : 0);
}

static GLenum index_type(const vista_mesh *mesh)
{
    return mesh->index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
}

static void draw_parts(const renderer *r, const vista_mesh *mesh, const vista_part *parts,
                       uint32_t count, uint32_t instances)
{
    for (uint32_t i = 0; i < count; i++) {
        bind_material(r, parts[i].material);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)parts[i].index_count, index_type(mesh),
                                buffer_offset((size_t)parts[i].first_index * mesh->index_size),
                                (GLsizei)instances);
    }
}

/* What a tile has to be shaded with. It has no palette until the palette's textures are there. */
typedef struct tile_maps {
    const vista_ground_palette *palette;
    const vista_node *imagery, *weights, *albedos, *surfaces;
} tile_maps;

static tile_maps maps_of(const renderer *r, const vista_tile_draw *tile)
{
    const vista_ground_palette *palette =
        tile->ground ? vista_node_palette(r->scene, tile->node) : NULL;
    tile_maps maps = {.albedos = palette ? vista_scene_texture(r->scene, palette->albedos) : NULL,
                      .surfaces =
                          palette ? vista_scene_texture(r->scene, palette->surfaces) : NULL};
    maps.palette = maps.albedos && maps.surfaces ? palette : NULL;
    for (uint32_t i = 0; i < tile->raster_count; i++)
        if (!strcmp(vista_scene_world(r->scene)->rasters[tile->rasters[i]->source], "imagery"))
            maps.imagery = tile->rasters[i];
        else if (palette && tile->rasters[i]->source == palette->weights)
            maps.weights = tile->rasters[i];
    return maps;
}

static vista_shading shading_of(const renderer *r, const tile_maps *maps, const vista_part *part)
{
    const vista_shading own = material_of(r, part->material)->shading;
    if (part->material == VISTA_NONE ? maps->weights && maps->imagery : own == VISTA_SHADING_GROUND)
        return maps->palette && !r->is_casting ? VISTA_SHADING_GROUND : VISTA_SHADING_PLAIN;
    return own;
}

static void bind_ground(const renderer *r, const tile_maps *maps, const vista_tile_key *key)
{
    const double side = ldexp(maps->palette->bucket_size, key->level);
    bind_node(UNIT_ALBEDOS, GL_TEXTURE_2D_ARRAY, maps->albedos);
    bind_node(UNIT_SURFACES, GL_TEXTURE_2D_ARRAY, maps->surfaces);
    bind_node(UNIT_WEIGHTS, GL_TEXTURE_2D, maps->weights);
    glUniform4fv(uniform(r, "vista_layers"), (GLsizei)maps->palette->layer_count,
                 maps->palette->uniforms);
    glUniform1f(uniform(r, "vista_weights_spacing"),
                maps->weights ? (float)side / (float)(maps->weights->texture->width - 1) : 0);
}

static void bind_tile(const renderer *r, const vista_tile_draw *tile, const tile_maps *maps)
{
    const double *turn = tile->node->rotation;
    bind_mesh(r, tile->node, tile->node->tile.level);
    glVertexAttrib1f(AT_WEIGHT, tile->weight);
    glUniform1i(uniform(r, "ground"), tile->ground);
    glUniform3fv(uniform(r, "tile_position"), 1, tile->position);
    glUniform4fv(uniform(r, "drape"), 1, tile->node->mesh->drape);
    glUniform4f(uniform(r, "tile_rotation"), (float)turn[0], (float)turn[1], (float)turn[2],
                (float)turn[3]);
    vista_ground_frame frame = VISTA_GROUND_FRAME_INIT;
    if (r->pass != VISTA_SHADING_PLAIN && vista_node_ground_frame(r->scene, tile->node, &frame)) {
        glUniformMatrix4fv(uniform(r, "to_pattern"), 1, GL_FALSE, frame.place);
        glUniform4fv(uniform(r, "to_weights"), 1, frame.in_tile);
    }
    if (r->pass == VISTA_SHADING_GROUND)
        bind_ground(r, maps, &tile->node->tile);
}

static void draw_tile(const renderer *r, const vista_tile_draw *tile)
{
    const tile_maps maps = maps_of(r, tile);
    bool is_bound = false;
    for (const vista_part *part = tile->parts; part < tile->parts + tile->part_count; part++) {
        if (shading_of(r, &maps, part) != r->pass)
            continue;
        if (!is_bound)
            bind_tile(r, tile, &maps);
        is_bound = true;
        if (part->material == VISTA_NONE || r->pass == VISTA_SHADING_GROUND)
            bind_texture(r, maps.imagery, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
        draw_parts(r, tile->node->mesh, part, 1, 1);
    }
}

static bool is_in_pass(const renderer *r, const vista_mesh *model)
{
    return model->part_count && material_of(r, model->parts->material)->shading == r->pass;
}

static void draw_batch(const renderer *r, int view, const vista_batch *batch)
{
    const vista_mesh *mesh = batch->node->mesh;
    bind_mesh(r, batch->node, (int32_t)batch->node->level);
    glBindBuffer(GL_ARRAY_BUFFER, r->batch_buffers[view][batch->key]);
    glVertexAttribIPointer(AT_SLOT, 1, GL_INT, 0, NULL);
    glEnableVertexAttribArray(AT_SLOT);
    glVertexAttribPointer(AT_WEIGHT, 1, GL_FLOAT, GL_FALSE, 0,
                          buffer_offset(batch->weights ? sizeof(uint32_t) * batch->count : 0));
    (batch->weights ? glEnableVertexAttribArray : glDisableVertexAttribArray)(AT_WEIGHT);
    glVertexAttrib1f(AT_WEIGHT, 1);
    glFrontFace(batch->mirrored ? GL_CW : GL_CCW);
    draw_parts(r, mesh, mesh->parts, mesh->part_count, batch->count);
}

static void draw_cluster_batch(const renderer *r, const vista_cluster_batch *batch)
{
    const vista_mesh *mesh = batch->node->mesh;
    bind_mesh(r, batch->node, (int32_t)batch->node->level);
    glVertexAttribIPointer(AT_SLOT, 1, GL_INT, sizeof(vista_drawn_instance), NULL);
    glEnableVertexAttribArray(AT_SLOT);
    glVertexAttribPointer(AT_WEIGHT, 1, GL_FLOAT, GL_FALSE, sizeof(vista_drawn_instance),
                          buffer_offset(offsetof(vista_drawn_instance, weight)));
    glEnableVertexAttribArray(AT_WEIGHT);
    glFrontFace(batch->mirrored ? GL_CW : GL_CCW);
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        bind_material(r, mesh->parts[i].material);
        glDrawElementsIndirect(
            GL_TRIANGLES, index_type(mesh),
            buffer_offset(sizeof(vista_indirect_draw) * (batch->first_draw + i)));
    }
}

static void draw_clusters(const renderer *r, int view)
{
    const vista_cluster_list *list = vista_scene_clusters(r->scene, (uint32_t)view);
    if (!list)
        return;
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, r->culler.draws[view].name);
    glBindBuffer(GL_ARRAY_BUFFER, r->culler.instances[view].name);
    for (uint32_t i = 0; i < list->batch_count; i++)
        if (is_in_pass(r, list->batches[i]->node->mesh))
            draw_cluster_batch(r, list->batches[i]);
}

static void draw_list(const renderer *r, int view)
{
    const vista_draw_list *list = vista_scene_draws(r->scene, (uint32_t)view);
    glUniform1i(uniform(r, "instanced"), true);
    glUniform1i(uniform(r, "ground"), false);
    for (uint32_t i = 0; i < list->batch_count; i++)
        if (is_in_pass(r, list->batches[i]->node->mesh))
            draw_batch(r, view, list->batches[i]);
    draw_clusters(r, view);
    glFrontFace(GL_CCW);
    glUniform1i(uniform(r, "instanced"), false);
    for (uint32_t i = 0; i < list->tile_count; i++)
        draw_tile(r, list->tiles[i]);
}

/* False if no material has that shading. */
static bool begin_pass(renderer *r, vista_shading shading, int view, const vista_view *from)
{
    const vista_draw_list *list = vista_scene_draws(r->scene, (uint32_t)view);
    float matrix[16];
    if (!r->programs[shading])
        return false;
    r->pass = shading;
    r->is_casting = view == SHADOW_VIEW;
    glUseProgram(r->program = r->programs[shading]);
    renderer_matrix(from, list->origin, matrix);
    glUniformMatrix4fv(uniform(r, "to_clip"), 1, GL_FALSE, matrix);
    glUniform3i(uniform(r, "origin_cell"), list->origin_cell[0], list->origin_cell[1],
                list->origin_cell[2]);
    glUniform1i(uniform(r, "depth_only"), r->is_casting);
    glEnable(GL_DEPTH_TEST);
    return true;
}

/* The sun stands in the same part of the sky wherever the camera is. */
static void turn_to_level(const vista_scene *scene, const vista_view *camera, const float local[3],
                          float out[3])
{
    double frame[4];
    vista_world_frame(vista_scene_world(scene), camera->position, frame);
    const vec3 axis = {frame[0], frame[1], frame[2]};
    const vec3 a = vec3_times(vec3_cross(axis, vec3_of(local)), 2), b = vec3_cross(axis, a);
    out[0] = (float)(local[0] + frame[3] * a.x + b.x);
    out[1] = (float)(local[1] + frame[3] * a.y + b.y);
    out[2] = (float)(local[2] + frame[3] * a.z + b.z);
}

/* It doubles, since shadows would shimmer in a map that grew smoothly. */
static float shadow_metres(const vista_scene *scene, const double eye[3], double *ground_y)
{
    vista_hit ground = VISTA_HIT_INIT;
    if (vista_scene_world(scene) && !vista_scene_world(scene)->geodetic &&
        vista_ground_under(scene, eye, &ground))
        *ground_y = ground.position[1];
    const double wanted = fmin(fmax(12 * (eye[1] - *ground_y) / SHADOW_METRES, 1), 16);
    return SHADOW_METRES * (float)exp2(ceil(log2(wanted)));
}

/* By whole texels, or the edges of shadows would crawl. */
static void snap_along(vista_view *sun, vec3 axis)
{
    const double texel = sun->ortho_height / sun->viewport_height;
    const double off =
        remainder(vec3_dot(vec3_between((double[3]){0}, sun->position), axis), texel);
    sun->position[0] -= off * axis.x;
    sun->position[1] -= off * axis.y;
    sun->position[2] -= off * axis.z;
}

vista_view renderer_sun_view(const vista_scene *scene, const vista_view *camera, bool is_fine)
{
    double middle[3] = {camera->position[0], camera->position[1], camera->position[2]};
    const float metres =
        is_fine ? shadow_metres(scene, camera->position, &middle[1]) : SHADOW_METRES;
    vista_view sun = {sizeof sun,
                      .aspect = 1,
                      .ortho_height = metres,
                      .viewport_height = is_fine ? 2 * SHADOW_TEXELS : SHADOW_TEXELS,
                      .near_distance = -2.5f * metres,
                      .far_distance = 2.5f * metres,
                      .shadow = true,
                      .clusters = camera->clusters};
    turn_to_level(scene, camera, (float[]){0, 1, 0}, sun.up);
    turn_to_level(scene, camera, (float[]){-TO_SUN[0], -TO_SUN[1], -TO_SUN[2]}, sun.forward);
    for (int axis = 0; axis < 3; axis++)
        sun.position[axis] =
            middle[axis] + (is_fine && axis == 1 ? 0 : camera->forward[axis] * metres / 4);
    const vec3 forward = vec3_normalize(vec3_of(sun.forward)),
               right = vec3_normalize(vec3_cross(forward, vec3_of(sun.up)));
    snap_along(&sun, right);
    snap_along(&sun, vec3_cross(right, forward));
    return sun;
}

void renderer_draw_shadows(renderer *r, const vista_view *sun)
{
    const GLsizei texels = (GLsizei)sun->viewport_height;
    if (sun->viewport_height != r->sun.viewport_height)
        size_shadow_map(r, texels);
    r->sun = *sun;
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOW);
    glBindTexture(GL_TEXTURE_2D, 0); /* it cannot be read while it is written */
    glBindFramebuffer(GL_FRAMEBUFFER, r->shadow_target);
    glViewport(0, 0, texels, texels);
    glClear(GL_DEPTH_BUFFER_BIT);
    for (int i = 0; i < SOLID_PASSES; i++)
        if (PASSES[i] != VISTA_SHADING_GROUND && begin_pass(r, PASSES[i], SHADOW_VIEW, sun)) {
            glUniform3f(uniform(r, "to_sun"), -sun->forward[0], -sun->forward[1], -sun->forward[2]);
            draw_list(r, SHADOW_VIEW);
        }
}

static float height_over_globe(const vista_world *world, const double eye[3])
{
    double place[3] = {0};
    if (world && world->geodetic)
        vista_world_to_lonlat(world, eye, place);
    return fmaxf((float)place[2], 0);
}

static void set_light(const renderer *r, const look *l)
{
    const double *origin = vista_scene_draws(r->scene, MAIN_VIEW)->origin,
                 *eye = l->camera.position;
    const vista_world *world = vista_scene_world(r->scene);
    float to_shadow[16] = {0}, to_sun[3];
    turn_to_level(r->scene, &l->camera, TO_SUN, to_sun);
    if (l->shadows)
        renderer_matrix(&r->sun, origin, to_shadow);
    glUniformMatrix4fv(uniform(r, "to_shadow"), 1, GL_FALSE, to_shadow);
    glUniform1i(uniform(r, "shadows"), l->shadows);
    glUniform1f(uniform(r, "shadow_texel"),
                l->shadows ? r->sun.ortho_height / r->sun.viewport_height : 0);
    glUniform1f(uniform(r, "haze_metres"), l->haze_metres + 15 * height_over_globe(world, eye));
    glUniform1f(uniform(r, "seconds"), l->seconds);
    glUniform1f(uniform(r, "sea_level"), fmaxf(backdrop_sea_level(world), -1e9F));
    glUniform1i(uniform(r, "on_globe"), world && world->geodetic);
    glUniform3fv(uniform(r, "sky"), 1, SKY);
    glUniform3fv(uniform(r, "to_sun"), 1, to_sun);
    glUniform3f(uniform(r, "origin"), (float)origin[0], (float)origin[1], (float)origin[2]);
    glUniform3f(uniform(r, "eye"), (float)(eye[0] - origin[0]), (float)(eye[1] - origin[1]),
                (float)(eye[2] - origin[2]));
}

void renderer_draw(renderer *r, const look *l)
{
    const vista_world *world = vista_scene_world(r->scene);
    const float air = exp2f(-height_over_globe(world, l->camera.position) / AIR_HALVING_METRES);
    r->by_level = l->by_level;
    glClearColor(powf(air * SKY[0], 1 / 2.2f), powf(air * SKY[1], 1 / 2.2f),
                 powf(air * SKY[2], 1 / 2.2f), 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOW);
    glBindTexture(GL_TEXTURE_2D, r->shadow_map);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (int i = 0; i < SHADINGS; i++) {
        (i < SOLID_PASSES ? glDisable : glEnable)(GL_BLEND);
        if (i == SOLID_PASSES && world && !world->geodetic)
            backdrop_draw(&r->backdrop, l, backdrop_sea_level(world), SKY);
        if (!begin_pass(r, PASSES[i], MAIN_VIEW, &l->camera))
            continue;
        set_light(r, l);
        draw_list(r, MAIN_VIEW);
    }
    glDisable(GL_BLEND);
}

uint64_t renderer_count_triangles(const renderer *r)
{
    return vista_scene_draws(r->scene, MAIN_VIEW)->triangle_count +
           gpu_culler_count_triangles(&r->culler, r->scene, MAIN_VIEW);
}
