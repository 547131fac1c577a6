#include "renderer.h"

#include <stdlib.h>
#include <string.h>

typedef struct tile {
    rid instance;
    uint32_t stage_version;
    uint8_t views, shown_views; /* a bit for each that lists it: in this frame, and in the last */
    uint64_t ranges;            /* a hash of those that its surfaces hold */
} tile;

void renderer_open(renderer *r, vista_scene *scene, rid scenario)
{
    *r = (renderer){scene, {scenario, .version = 1}, {scene, .version = 1}};
}

void renderer_place(renderer *r, const pose *to_godot, uint32_t layers)
{
    r->stage = (stage){r->stage.scenario, layers, *to_godot, r->stage.version + 1};
}

void renderer_override(renderer *r, variant materials_by_name)
{
    gd_keep(&r->materials.overrides, gd_ask(materials_by_name, "duplicate"));
    r->materials.version++;
}

static uint64_t hash_of(const vista_part *ranges, uint32_t count)
{
    uint64_t hash = count;
    for (uint32_t i = 0; i < count; i++) {
        hash ^= (uint64_t)ranges[i].first_index << 32 | ranges[i].index_count;
        hash = (hash ^ hash >> 31) * 0x9e3779b97f4a7c15u;
    }
    return hash;
}

static void fill_mesh(renderer *r, const vista_node *node, const vista_part *ranges, uint32_t count)
{
    const upload *u = node->user;
    int added = 0;
    for (uint32_t i = 0; i < u->surface_count; i++) {
        const vista_part *part = &node->mesh->parts[i];
        const bool is_draped = material_is_draped(r->scene, part);
        u->surfaces[i].version = 0;
        u->surfaces[i].index =
            upload_surface(u->mesh, node->mesh, part, is_draped, ranges, count) ? added++ : -1;
    }
    r->tiles[node->index].ranges = hash_of(ranges, count);
}

/* The scene keeps its meshes, since hiding a building makes the tile's surfaces anew. */
static void load(renderer *r, vista_node *node)
{
    if (!node->mesh && !node->texture)
        return;
    const size_t mark = gd_enter();
    upload *u = node->user = gd_allocate(1, sizeof *u);
    if (node->mesh) {
        r->tiles = gd_grow(r->tiles, &r->tile_count, node->index + 1, sizeof *r->tiles);
        u->mesh = gd_to_rid(gd_ask(gd.rendering, "mesh_create"));
        u->surface_count = node->mesh->part_count;
        u->surfaces = gd_allocate(u->surface_count, sizeof *u->surfaces);
        fill_mesh(r, node, node->mesh->parts, node->mesh->part_count);
    } else {
        u->texture = upload_texture(r->scene, node);
        vista_node_release_data(r->scene, node);
    }
    gd_leave(mark);
}

static void unload(renderer *r, vista_node *node)
{
    upload *u = node->user;
    if (!u)
        return;
    if (u->surfaces) {
        upload_free(&r->tiles[node->index].instance);
        r->tiles[node->index] = (tile){0};
        for (int view = 0; view < VIEW_COUNT; view++)
            batches_forget(&r->batches[view], u->mesh);
        upload_free(&u->mesh);
        for (uint32_t i = 0; i < u->surface_count; i++)
            upload_free(&u->surfaces[i].material);
    }
    upload_free(&u->texture);
    free(u->surfaces);
    free(u);
    node->user = NULL;
}

static void draw_tile(renderer *r, const vista_tile_draw *draw)
{
    const vista_node *node = draw->node;
    const rid mesh = ((const upload *)node->user)->mesh;
    tile *t = &r->tiles[node->index];
    if (t->ranges != hash_of(draw->parts, draw->part_count)) {
        rendering("mesh_clear", gd_rid(mesh));
        fill_mesh(r, node, draw->parts, draw->part_count);
    }
    materials_apply(&r->materials, node, draw);
    if (!t->instance)
        t->instance =
            gd_to_rid(rendering("instance_create2", gd_rid(mesh), gd_rid(r->stage.scenario)));
    if (t->stage_version != r->stage.version) {
        const pose p = pose_of(node->origin, node->rotation);
        stage_place(&r->stage, t->instance, &p);
        t->stage_version = r->stage.version;
    }
}

static void show_tile(tile *t)
{
    static const casting by_views[] = {CASTS_NOTHING, CASTS_NOTHING, CASTS_ONLY, CASTS_AND_SHOWS};
    if (t->views != t->shown_views) {
        rendering("instance_set_visible", gd_rid(t->instance), gd_bool(t->views));
        rendering("instance_geometry_set_cast_shadows_setting", gd_rid(t->instance),
                  gd_int(by_views[t->views]));
    }
    t->shown_views = t->views;
    t->views = 0;
}

static void draw_tiles(renderer *r)
{
    for (uint32_t view = 0; view < VIEW_COUNT; view++) {
        const vista_draw_list *list = vista_scene_draws(r->scene, view);
        for (uint32_t i = 0; i < list->tile_count; i++) {
            tile *t = &r->tiles[list->tiles[i]->node->index];
            if (!t->views)
                draw_tile(r, list->tiles[i]);
            t->views |= 1 << view;
        }
    }
    for (size_t i = 0; i < r->tile_count; i++)
        show_tile(&r->tiles[i]);
}

static void mark_moved_slots(renderer *r, const vista_frame *frame, bool has_moved)
{
    r->moved_slots = gd_grow(r->moved_slots, &r->slot_count, frame->slot_capacity, 1);
    for (uint32_t i = 0; i < frame->slot_range_count; i++)
        memset(r->moved_slots + frame->slot_ranges[i]->first, has_moved,
               frame->slot_ranges[i]->count);
}

static void draw_batches(renderer *r, const vista_frame *frame)
{
    mark_moved_slots(r, frame, true);
    const batch_context context = {&r->stage, &r->materials,
                                   frame->slot_range_count ? r->moved_slots : NULL};
    for (uint32_t view = 0; view < VIEW_COUNT; view++)
        batches_draw(&r->batches[view], vista_scene_draws(r->scene, view),
                     view == SHADOW_VIEW ? CASTS_ONLY : CASTS_NOTHING, &context);
    mark_moved_slots(r, frame, false);
}

void renderer_draw(renderer *r, const vista_frame *frame)
{
    if (frame->world_changed) {
        r->materials.version++;
        r->stage.version++;
    }
    for (uint32_t i = 0; i < frame->loaded_count; i++)
        load(r, frame->loaded[i]);
    for (uint32_t i = 0; i < frame->unloaded_count; i++)
        unload(r, frame->unloaded[i]);
    draw_tiles(r);
    draw_batches(r, frame);
}

void renderer_close(renderer *r)
{
    for (int view = 0; view < VIEW_COUNT; view++)
        batches_free(&r->batches[view]);
    for (vista_node *node = NULL; (node = vista_node_next(r->scene, node));)
        unload(r, node);
    materials_free(&r->materials);
    free(r->tiles);
    free(r->moved_slots);
    *r = (renderer){0};
}
