#include "levels.h"

#include <string.h>
#include <vistalod/base.h>

#include "pose.h"

enum { CALLBACK_MANUAL = 2 };

typedef enum role {
    ROLE_LEVEL, /* shown from its own level until the next of its stem */
    ROLE_IMPOSTOR
} role;

/* One GeometryInstance3D. */
typedef struct piece {
    variant node, stem;
    role role;
    int level, end_level;
    variant was_visible, own_casting;
} piece;

static variant descendants(variant root, const char *class)
{
    return gd_call(root, "find_children", gd_string("*"), gd_string(class), gd_bool(true),
                   gd_bool(false));
}

/* What lies under another VistaLod3D is that one's. */
static bool belongs_to(variant root, variant node)
{
    do
        node = gd_ask(node, "get_parent");
    while (!gd_is_class(node, "VistaLod3D"));
    return gd_to_int(gd_ask(node, "get_instance_id")) == gd_to_int(gd_ask(root, "get_instance_id"));
}

static void read_name(piece *p, variant name)
{
    const char *text = gd_to_text(name);
    const size_t length = strlen(text);
    const int level = length ? text[length - 1] - '0' : -1;
    const bool has_level = level >= 0 && level < VISTA_MAX_LEVELS;
    variant stem = name;
    if (!strcmp(text, "Impostor")) {
        p->role = ROLE_IMPOSTOR;
    } else if (has_level && length >= 5 && !strncmp(text + length - 5, "_LOD", 4)) {
        p->level = level;
        stem = gd_call(name, "left", gd_int(-5));
    }
    gd_keep(&p->stem, stem);
}

/* gltf_levels.gd gives the nodes of a glTF file's levels their own level, and how many there are.
 */
static void read_extras(levels *l, piece *p)
{
    const variant extras =
        gd_call(p->node, "get_meta", gd_name("extras"), gd_empty(GD(DICTIONARY)));
    const double level = gd_to_float(gd_get(extras, gd_string("vistalod_level")));
    const double count = gd_to_float(gd_get(extras, gd_string("vistalod_levels")));
    if (gd_is_true(gd_get(extras, gd_string("vistalod_impostor"))))
        p->role = ROLE_IMPOSTOR;
    if (!(level >= 0 && level < count && count <= VISTA_MAX_LEVELS))
        return;
    p->level = (int)level;
    p->end_level = level + 1 < count ? p->level + 1 : VISTA_MAX_LEVELS;
    l->count = count > l->count ? (uint32_t)count : l->count;
}

static void add_piece(levels *l, variant node)
{
    l->pieces = gd_grow(l->pieces, &l->capacity, l->piece_count + 1, sizeof *l->pieces);
    piece *p = &l->pieces[l->piece_count++];
    *p = (piece){node, .end_level = VISTA_MAX_LEVELS, .was_visible = gd_ask(node, "is_visible"),
                 .own_casting = gd_ask(node, "get_cast_shadows_setting")};
    read_name(p, gd_construct(GD(STRING), GD_LIST(gd_ask(node, "get_name"))));
    read_extras(l, p);
    l->has_impostor |= p->role == ROLE_IMPOSTOR;
    if ((uint32_t)p->level >= l->count)
        l->count = (uint32_t)p->level + 1;
}

static void link_levels(const levels *l, piece *p)
{
    for (const piece *other = l->pieces; other < l->pieces + l->piece_count; other++)
        if (other->level > p->level && other->level < p->end_level &&
            !strcmp(gd_to_text(other->stem), gd_to_text(p->stem)))
            p->end_level = other->level;
}

static void measure(levels *l, variant root)
{
    const pose to_root =
        pose_from_godot(gd_ask(gd_ask(root, "get_global_transform"), "affine_inverse"));
    variant bounds = gd_null;
    for (const piece *p = l->pieces; p < l->pieces + l->piece_count; p++) {
        if (p->role != ROLE_LEVEL || p->level > 0)
            continue;
        const pose global = pose_from_godot(gd_ask(p->node, "get_global_transform"));
        const pose local = pose_product(&to_root, &global);
        const variant box = gd_ask(p->node, "get_aabb");
        for (int i = 0; i < 8; i++) {
            double corner[3];
            gd_to_vector(gd_call(box, "get_endpoint", gd_int(i)), corner);
            pose_move(&local, corner, corner);
            bounds =
                gd_type_of(bounds) == GD(AABB)
                    ? gd_call(bounds, "expand", gd_vector(corner))
                    : gd_construct(GD(AABB), GD_LIST(gd_vector(corner), gd_empty(GD(VECTOR3))));
        }
    }
    if (gd_type_of(bounds) != GD(AABB))
        return;
    gd_to_vector(gd_ask(bounds, "get_center"), l->center);
    l->radius = gd_to_float(gd_ask(gd_get(bounds, gd_string("size")), "length")) / 2;
}

/* One that the game advances itself is left to it. */
static void find_players(levels *l, variant root)
{
    const variant found = descendants(root, "AnimationMixer");
    gd_keep(&l->players, gd_empty(GD(ARRAY)));
    for (int64_t i = 0; i < gd_size(found); i++) {
        const variant player = gd_get(found, gd_int(i));
        const variant mode = gd_ask(player, "get_callback_mode_process");
        if (!belongs_to(root, player) || gd_to_int(mode) == CALLBACK_MANUAL)
            continue;
        gd_call(l->players, "append", player);
        gd_call(l->players, "append", mode);
        gd_call(player, "set_callback_mode_process", gd_int(CALLBACK_MANUAL));
        l->is_animated = true;
    }
}

void levels_find(levels *l, variant root)
{
    const variant found = descendants(root, "GeometryInstance3D");
    *l = (levels){.count = 1};
    for (int64_t i = 0; i < gd_size(found); i++)
        if (belongs_to(root, gd_get(found, gd_int(i))))
            add_piece(l, gd_get(found, gd_int(i)));
    for (size_t i = 0; i < l->piece_count; i++)
        if (l->pieces[i].role == ROLE_LEVEL)
            link_levels(l, &l->pieces[i]);
    measure(l, root);
    find_players(l, root);
}

/* What the game had hidden at level 0 stays hidden. Other levels are often hidden for the editor.
 */
static bool is_shown(const piece *p, int level, bool is_impostor)
{
    if (p->role != ROLE_LEVEL)
        return p->role == ROLE_IMPOSTOR && is_impostor;
    return !is_impostor && level >= p->level && level < p->end_level &&
           (p->level > 0 || gd_is_true(p->was_visible));
}

void levels_show(levels *l, int level, bool is_impostor, bool casts_shadows)
{
    for (size_t i = 0; i < l->piece_count; i++) {
        const piece *p = &l->pieces[i];
        const bool is_visible = is_shown(p, level, is_impostor && l->has_impostor);
        if (!gd_is_true(p->node))
            continue;
        gd_call(p->node, "set_visible", gd_bool(is_visible));
        if (!is_visible)
            continue;
        gd_call(p->node, "set_cast_shadows_setting", casts_shadows ? p->own_casting : gd_int(0));
    }
}

void levels_animate(const levels *l, double seconds)
{
    const variant players = gd_ask(l->players, "duplicate"); /* a track may free `l` */
    for (int64_t i = 0; i < gd_size(players); i += 2) {
        const variant player = gd_get(players, gd_int(i));
        if (gd_is_true(player) && gd_is_true(gd_ask(player, "is_active")) &&
            gd_is_true(gd_ask(player, "is_inside_tree")) &&
            gd_is_true(gd_ask(player, "can_process")))
            gd_call(player, "advance", gd_float(seconds));
    }
}

static void free_piece(piece *p)
{
    if (gd_is_true(p->node)) {
        gd_call(p->node, "set_visible", p->was_visible);
        gd_call(p->node, "set_cast_shadows_setting", p->own_casting);
    }
    gd_keep(&p->stem, gd_null);
}

void levels_free(levels *l)
{
    for (size_t i = 0; i < l->piece_count; i++)
        free_piece(&l->pieces[i]);
    for (int64_t i = 0; l->is_animated && i < gd_size(l->players); i += 2)
        if (gd_is_true(gd_get(l->players, gd_int(i))))
            gd_call(gd_get(l->players, gd_int(i)), "set_callback_mode_process",
                    gd_get(l->players, gd_int(i + 1)));
    gd_keep(&l->players, gd_null);
    gd_free(l->pieces);
    *l = (levels){0};
}
