/* What can be set wrongly on a VistaWorld3D that opens all the same. A game reports it, and the
 * editor shows it on the node. */
#include <math.h>
#include <stdio.h>

#include "world.h"

static const char SCALED[] = "a VistaWorld3D cannot be scaled, so its scale is ignored";

void world_refuse(world *w, const char *message)
{
    snprintf(w->error.message, sizeof w->error.message, "%s", message);
    gd_report(message);
}

bool is_place(variant anchor)
{
    bool is_good = gd_size(anchor) == 3;
    for (int axis = 0; is_good && axis < 3; axis++)
        is_good = isfinite(gd_to_float(gd_get(anchor, gd_int(axis))));
    return is_good;
}

variant world_material_names(const world *w)
{
    const vista_world *info = vista_scene_world(w->scene);
    const variant names = gd_empty(GD(PACKED_STRING_ARRAY));
    gd_call(names, "append", gd_string(VISTA_BARE_TERRAIN));
    for (uint32_t i = 0; i < info->material_count; i++)
        if (!gd_is_true(gd_call(names, "has", gd_string(info->materials[i]->name))))
            gd_call(names, "append", gd_string(info->materials[i]->name));
    return names;
}

static const char *mistake_in_overrides(const world *w, variant overrides)
{
    const variant keys = gd_ask(overrides, "keys");
    const variant names = gd_size(keys) ? world_material_names(w) : gd_null;
    char text[400] = "";
    for (int64_t i = 0; i < gd_size(keys) && !*text; i++) {
        const variant key = gd_get(keys, gd_int(i));
        const char *name = gd_to_text(key);
        if (!gd_is_true(gd_call(names, "has", gd_string(name))))
            snprintf(text, sizeof text,
                     "material_overrides: the world has no material \"%.60s\". It has %.250s", name,
                     gd_to_text(gd_call(gd_string(", "), "join", names)));
        else if (!gd_is_class(gd_get(overrides, key), "Material"))
            snprintf(text, sizeof text,
                     "material_overrides: the value for \"%.60s\" is not a Material", name);
    }
    return gd_to_text(gd_string(text));
}

static const char *mistake_in(const world *w, int property)
{
    const variant value = world_value(w, property);
    if (property == WORLD_ANCHOR && gd_size(value) && !is_place(value))
        return "anchor must be three finite numbers, or empty";
    return property == WORLD_MATERIAL_OVERRIDES ? mistake_in_overrides(w, value) : "";
}

const char *world_any_mistake(const world *w)
{
    const char *mistake = w->is_scaled ? SCALED : mistake_in(w, WORLD_ANCHOR);
    return *mistake ? mistake : mistake_in(w, WORLD_MATERIAL_OVERRIDES);
}

static void complain(world *w, const char *mistake)
{
    if (gd_is_editor())
        gd_ask(w->object.self, "update_configuration_warnings");
    else if (*mistake)
        world_refuse(w, mistake);
}

void world_check_property(world *w, int property)
{
    complain(w, mistake_in(w, property));
}

void world_check_scale(world *w, variant global_transform)
{
    const pose p = pose_from_godot(global_transform);
    bool is_scaled = false;
    for (int row = 0; row < 3; row++)
        is_scaled |= fabs(distance_between(p.basis[row], (double[3]){0}) - 1) > 1e-3;
    if (is_scaled == w->is_scaled)
        return;
    w->is_scaled = is_scaled;
    complain(w, is_scaled ? SCALED : "");
}
