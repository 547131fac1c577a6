#include "levels.h"

#include <string.h>
#include <vistalod/base.h>

#include "pose.h"

enum { CALLBACK_MANUAL = 2 };

typedef enum role {
    ROLE_LEVEL, /* shown from its own level until the next of its stem */
    ROLE_IMPOSTOR
} role;

/* One GeometryInstance3D. At level 0 its `visible` is the game's, so it is hidden in the
 * RenderingServer alone. Other levels come hidden from the editor, so theirs is switched. */
typedef struct piece {
    variant node, stem;
    role role;
    int level, end_level;
    const struct piece *finest; /* level 0 of the same part, if it is known */
    variant was_visible;
} piece;

static bool is_finest(const piece *p)
{
    return p->role == ROLE_LEVEL && p->level == 0;
}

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
    return gd_is_same(node, root);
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
 * Where they are not children of level 0, it names the part that they share. */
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
    const variant part = gd_get(extras, gd_string("vistalod_part"));
    gd_keep(&p->stem, gd_is_true(part) ? part : gd_null);
    p->level = (int)level;
    p->end_level = level + 1 < count ? p->level + 1 : VISTA_MAX_LEVELS;
    l->count = count > l->count ? (uint32_t)count : l->count;
}

static void add_piece(levels *l, variant node)
{
    l->pieces = gd_grow(l->pieces, &l->capacity, l->piece_count + 1, sizeof *l->pieces);
    piece *p = &l->pieces[l->piece_count++];
    *p = (piece){node, .end_level = VISTA_MAX_LEVELS, .was_visible = gd_ask(node, "is_visible")};
    read_name(p, gd_construct(GD(STRING), GD_LIST(gd_ask(node, "get_name"))));
    read_extras(l, p);
    l->has_impostor |= p->role == ROLE_IMPOSTOR;
    if ((uint32_t)p->level >= l->count)
        l->count = (uint32_t)p->level + 1;
}

static bool are_siblings(const piece *a, const piece *b)
{
    return gd_is_same(gd_ask(a->node, "get_parent"), gd_ask(b->node, "get_parent"));
}

static void link_levels(const levels *l, piece *p)
{
    const char *stem = gd_to_text(p->stem);
    for (const piece *other = l->pieces; *stem && other < l->pieces + l->piece_count; other++) {
        const bool is_next = other->level > p->level && other->level < p->end_level;
        if (!(is_next || (p->level && is_finest(other))) ||
            strcmp(gd_to_text(other->stem), stem) != 0)
            continue;
        if (is_next)
            p->end_level = other->level;
        else if (!p->finest || are_siblings(p, other))
            p->finest = other;
    }
}

static void measure(levels *l, variant root)
{
    const pose to_root =
        pose_from_godot(gd_ask(gd_ask(root, "get_global_transform"), "affine_inverse"));
    variant bounds = gd_null;
    for (const piece *p = l->pieces; p < l->pieces + l->piece_count; p++) {
        if (!is_finest(p))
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

/* `verb` is connect or disconnect. */
static void watch_visibility(const levels *l, const char *verb)
{
    for (size_t i = 0; i < l->piece_count; i++)
        if (is_finest(&l->pieces[i]) && gd_is_true(l->pieces[i].node))
            gd_call(l->pieces[i].node, verb, gd_name("visibility_changed"),
                    gd_call(gd_callable(l->root, "_show_again"), "bind", gd_int((int64_t)i)));
}

void levels_find(levels *l, variant root)
{
    const variant found = descendants(root, "GeometryInstance3D");
    *l = (levels){.root = root, .count = 1};
    for (int64_t i = 0; i < gd_size(found); i++)
        if (belongs_to(root, gd_get(found, gd_int(i))))
            add_piece(l, gd_get(found, gd_int(i)));
    for (size_t i = 0; i < l->piece_count; i++)
        if (l->pieces[i].role == ROLE_LEVEL)
            link_levels(l, &l->pieces[i]);
    watch_visibility(l, "connect");
    measure(l, root);
    find_players(l, root);
}

static bool is_left_visible(const piece *p)
{
    return gd_is_true(p->node) && gd_is_true(gd_ask(p->node, "is_visible_in_tree"));
}

/* The impostor stands for all parts, so it goes only when the game has hidden each. */
static bool is_any_left_visible(const levels *l)
{
    bool has_any = false;
    for (const piece *p = l->pieces; p < l->pieces + l->piece_count; p++) {
        if (is_finest(p) && is_left_visible(p))
            return true;
        has_any |= is_finest(p);
    }
    return !has_any;
}

static bool is_shown(const levels *l, const piece *p)
{
    if (p->role == ROLE_IMPOSTOR)
        return l->shows_impostor && is_any_left_visible(l);
    return !l->shows_impostor && l->shown >= p->level && l->shown < p->end_level &&
           (!p->finest || is_left_visible(p->finest));
}

static void set_shown(const piece *p, bool is_visible, bool casts_shadows)
{
    const variant node = p->node, instance = gd_ask(node, "get_instance");
    if (is_visible)
        gd_call(gd.rendering, "instance_geometry_set_cast_shadows_setting", instance,
                casts_shadows ? gd_ask(node, "get_cast_shadows_setting") : gd_int(0));
    if (is_finest(p))
        gd_call(gd.rendering, "instance_set_visible", instance,
                gd_bool(is_visible && is_left_visible(p)));
    else
        gd_call(node, "set_visible", gd_bool(is_visible));
}

static void show(const levels *l, const piece *p)
{
    if (gd_is_true(p->node))
        set_shown(p, is_shown(l, p), l->casts_shadows);
}

void levels_show(levels *l, int level, bool is_impostor, bool casts_shadows)
{
    l->shown = level;
    l->shows_impostor = is_impostor && l->has_impostor;
    l->casts_shadows = casts_shadows;
    for (size_t i = 0; i < l->piece_count; i++)
        show(l, &l->pieces[i]);
}

void levels_show_again(const levels *l, size_t index)
{
    for (size_t i = 0; i < l->piece_count && index < l->piece_count; i++)
        if (i == index || l->pieces[i].finest == &l->pieces[index] ||
            l->pieces[i].role == ROLE_IMPOSTOR)
            show(l, &l->pieces[i]);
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
    if (gd_is_true(p->node))
        set_shown(p, is_finest(p) || gd_is_true(p->was_visible), true);
    gd_keep(&p->stem, gd_null);
}

void levels_free(levels *l)
{
    watch_visibility(l, "disconnect");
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
