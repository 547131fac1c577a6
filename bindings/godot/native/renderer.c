#include "renderer.h"

#include <string.h>

void renderer_open(renderer *r, vista_scene *scene, rid scenario)
{
    *r = (renderer){scene};
    materials_open(&r->materials, scene);
    sprites_open(&r->sprites, scene);
    for (picture *p = r->pictures; p < r->pictures + MAX_CAMERAS; p++)
        p->stage = (stage){scenario, .version = 1};
}

void renderer_place(renderer *r, const pose *to_godot)
{
    for (picture *p = r->pictures; p < r->pictures + MAX_CAMERAS; p++) {
        p->stage.to_godot = *to_godot;
        p->stage.version++;
    }
}

void renderer_set_layers(renderer *r, uint32_t camera, uint32_t layers)
{
    stage *s = &r->pictures[camera].stage;
    s->version += s->layers != layers;
    s->layers = layers;
}

void renderer_override(renderer *r, variant materials_by_name)
{
    gd_keep(&r->materials.overrides, gd_ask(materials_by_name, "duplicate"));
    r->materials.version++;
}

static void unload(renderer *r, vista_node *node)
{
    upload *u = node->user;
    if (!u)
        return;
    for (picture *p = r->pictures; u->mesh && p < r->pictures + MAX_CAMERAS; p++) {
        tiles_forget(&p->tiles, node);
        for (int view = 0; u->paints && view < VIEWS_PER_CAMERA; view++)
            batches_forget(&p->batches[view], node);
    }
    upload_free(&u->mesh);
    upload_free(&u->texture);
    paints_free(u->paints, u->part_count);
    gd_free(u->surfaces);
    gd_free(u);
    node->user = NULL;
}

/* The scene keeps its meshes, since hiding a building makes the tile's surfaces anew. */
static void load(renderer *r, vista_node *node)
{
    const size_t mark = gd_enter();
    upload *u = node->user = gd_allocate(1, sizeof *u);
    if (node->mesh) {
        upload_ranges(r->scene, node, node->mesh->parts, node->mesh->part_count);
    } else {
        u->texture = upload_texture(r->scene, node);
        vista_node_release_data(r->scene, node);
    }
    vista_node_confirm(r->scene, node);
    gd_leave(mark);
}

void renderer_upload(renderer *r, int64_t deadline)
{
    if (!r->waiting.count)
        return;
    size_t done = 0;
    do
        load(r, r->waiting.items[done++]);
    while (done < r->waiting.count && gd_microseconds() < deadline);
    r->waiting.count -= done;
    memmove(r->waiting.items, r->waiting.items + done, r->waiting.count * sizeof(void *));
}

static void draw_picture(renderer *r, uint32_t camera, const vista_frame *frame)
{
    picture *p = &r->pictures[camera];
    const batch_context context = {frame, &p->stage, &r->materials};
    const vista_draw_list *seen = vista_scene_draws(r->scene, VIEWS_PER_CAMERA * camera);
    const vista_draw_list *casters =
        vista_scene_draws(r->scene, VIEWS_PER_CAMERA * camera + SHADOW_VIEW);
    p->stage.version += frame->world_changed;
    tiles_draw(&p->tiles, seen, casters, &p->stage, &r->materials);
    batches_draw(&p->batches[CAMERA_VIEW], seen, CASTS_NOTHING, &context);
    batches_draw(&p->batches[SHADOW_VIEW], casters, CASTS_ONLY, &context);
}

void renderer_draw(renderer *r, const vista_frame *frame)
{
    uint32_t layers_by_view[VISTA_MAX_VIEWS] = {0};
    if (frame->world_changed)
        materials_take_world(&r->materials);
    for (uint32_t i = 0; i < frame->loaded_count; i++)
        if (frame->loaded[i]->mesh || frame->loaded[i]->texture)
            GD_PUSH(r->waiting, frame->loaded[i]); /* NOLINT(bugprone-sizeof-expression) */
        else
            vista_node_confirm(r->scene, frame->loaded[i]);
    for (uint32_t i = 0; i < frame->unloaded_count; i++)
        unload(r, frame->unloaded[i]);
    for (uint32_t camera = 0; camera < MAX_CAMERAS; camera++) {
        draw_picture(r, camera, frame);
        layers_by_view[VIEWS_PER_CAMERA * camera] = r->pictures[camera].stage.layers;
    }
    sprites_draw(&r->sprites, &r->pictures[0].stage, layers_by_view);
}

void renderer_close(renderer *r)
{
    sprites_close(&r->sprites);
    for (picture *p = r->pictures; p < r->pictures + MAX_CAMERAS; p++) {
        tiles_free(&p->tiles);
        for (int view = 0; view < VIEWS_PER_CAMERA; view++)
            batches_free(&p->batches[view]);
    }
    for (vista_node *node = NULL; (node = vista_node_next(r->scene, node));)
        unload(r, node);
    materials_close(&r->materials);
    gd_free(r->waiting.items);
    *r = (renderer){0};
}
