#include "tiles.h"

enum { SEEN = 1, CASTS = 2 };

typedef struct tile {
    rid instance;
    paint *paints; /* its own, since each camera has its fades and its sizes of image */
    uint32_t part_count, stage_version, mesh_version;
    uint8_t roles, shown_roles; /* in this frame, and in the last */
} tile;

static void free_tile(tile *t)
{
    upload_free(&t->instance);
    paints_free(t->paints, t->part_count);
    *t = (tile){0};
}

static void draw_tile(tile *t, const vista_tile_draw *draw, const stage *on, materials *m)
{
    const vista_node *node = draw->node;
    const upload *u = node->user;
    upload_ranges(m->scene, node, draw->parts, draw->part_count);
    if (t->mesh_version != u->mesh_version) {
        free_tile(t);
        *t = (tile){stage_add(on, u->mesh, CASTS_AND_SHOWS),
                    gd_allocate(node->mesh->part_count, sizeof(paint)), node->mesh->part_count,
                    .mesh_version = u->mesh_version};
    }
    materials_paint_tile(m, draw, t->instance, t->paints);
    if (t->stage_version != on->version) {
        const pose p = pose_of(node->origin, node->rotation);
        stage_place(on, t->instance, &p);
        t->stage_version = on->version;
    }
}

static void draw_list(tiles *all, const vista_draw_list *list, uint8_t role, const stage *on,
                      materials *m)
{
    for (uint32_t i = 0; i < list->tile_count; i++) {
        GD_RESERVE(*all, list->tiles[i]->node->index + 1);
        tile *t = &all->items[list->tiles[i]->node->index];
        if (!t->roles)
            draw_tile(t, list->tiles[i], on, m);
        t->roles |= role;
    }
}

static void show_tile(tile *t)
{
    static const casting by_roles[] = {
        [SEEN] = CASTS_NOTHING, [CASTS] = CASTS_ONLY, [SEEN | CASTS] = CASTS_AND_SHOWS};
    if (t->roles != t->shown_roles) {
        rendering("instance_set_visible", gd_rid(t->instance), gd_bool(t->roles));
        rendering("instance_geometry_set_cast_shadows_setting", gd_rid(t->instance),
                  gd_int(by_roles[t->roles]));
    }
    t->shown_roles = t->roles;
    t->roles = 0;
}

void tiles_draw(tiles *t, const vista_draw_list *seen, const vista_draw_list *casters,
                const stage *on, materials *m)
{
    draw_list(t, seen, SEEN, on, m);
    draw_list(t, casters, CASTS, on, m);
    for (size_t i = 0; i < t->capacity; i++)
        show_tile(&t->items[i]);
}

void tiles_forget(tiles *t, const vista_node *node)
{
    if (node->index < t->capacity)
        free_tile(&t->items[node->index]);
}

void tiles_free(tiles *t)
{
    for (size_t i = 0; i < t->capacity; i++)
        free_tile(&t->items[i]);
    gd_free(t->items);
    *t = (tiles){0};
}
