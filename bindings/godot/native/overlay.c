#include "overlay.h"

enum { VERTEX = 0, COLOR = 3, ARRAY_COUNT = 13, LINES = 1, UNSHADED = 0, INTERNAL_BACK = 2 };

variant overlay_text(const vista_scene *scene)
{
    char text[4096] = "";
    if (scene)
        vista_overlay_text(scene,
                           gd_to_text(gd_ask(gd_singleton("TranslationServer"), "get_locale")),
                           text, sizeof text);
    return gd_string(text);
}

static void open_label(overlay *o, variant owner)
{
    o->label = gd_new("Label");
    gd_call(o->label, "set_position", gd_floats(GD(VECTOR2), (float[]){12, 8}));
    gd_call(o->label, "add_theme_constant_override", gd_name("outline_size"), gd_int(6));
    gd_call(owner, "add_child", o->label, gd_bool(false), gd_int(INTERNAL_BACK));
}

static void open_lines(overlay *o, vista_scene *scene, const stage *on)
{
    gd_keep(&o->material, gd_new("StandardMaterial3D"));
    gd_put(o->material, "shading_mode", gd_int(UNSHADED));
    gd_put(o->material, "vertex_color_use_as_albedo", gd_bool(true));
    gd_put(o->material, "vertex_color_is_srgb", gd_bool(true));
    o->mesh = gd_to_rid(gd_ask(gd.rendering, "mesh_create"));
    o->instance = stage_add(on, o->mesh, CASTS_NOTHING);
    rendering("instance_geometry_set_material_override", gd_rid(o->instance),
              gd_ask(o->material, "get_rid"));
    vista_lines_create(scene, VISTA_SPACE_WORLD, &o->lines, NULL);
}

static variant arrays_of(const vista_line_vertex *vertices, size_t count)
{
    variant arrays = gd_empty(GD(ARRAY)), positions, colors;
    float *position = gd_packed(GD(PACKED_VECTOR3_ARRAY), count, &positions);
    float *color = gd_packed(GD(PACKED_COLOR_ARRAY), count, &colors);
    for (const vista_line_vertex *v = vertices; v < vertices + count; v++) {
        for (int k = 0; k < 3; k++)
            *position++ = v->position[k];
        for (int k = 0; k < 4; k++)
            *color++ = (float)v->color[k] / 255;
    }
    gd_call(arrays, "resize", gd_int(ARRAY_COUNT));
    gd_set(arrays, gd_int(VERTEX), positions);
    gd_set(arrays, gd_int(COLOR), colors);
    return arrays;
}

static void draw_lines(const overlay *o, vista_scene *scene, const vista_view *camera,
                       const stage *on)
{
    const pose origin = pose_of(camera->position, NO_ROTATION);
    vista_lines_clear(scene, o->lines, NULL);
    vista_lines_add_tiles(scene, o->lines, 0, NULL);
    const size_t count = vista_lines_read(scene, camera, origin.origin, NULL, 0);
    vista_line_vertex *vertices = gd_allocate(count, sizeof *vertices);
    vista_lines_read(scene, camera, origin.origin, vertices, count);
    rendering("mesh_clear", gd_rid(o->mesh));
    if (count)
        rendering("mesh_add_surface_from_arrays", gd_rid(o->mesh), gd_int(LINES),
                  arrays_of(vertices, count));
    stage_place(on, o->instance, &origin);
    gd_free(vertices);
}

void overlay_draw(overlay *o, vista_scene *scene, variant owner, const vista_view *camera,
                  const stage *on)
{
    if (!o->mesh) {
        open_label(o, owner);
        open_lines(o, scene, on);
    }
    gd_call(o->label, "set_text", overlay_text(scene));
    draw_lines(o, scene, camera, on);
}

void overlay_close(overlay *o, vista_scene *scene)
{
    if (!o->mesh)
        return;
    if (gd_is_true(o->label))
        gd_ask(o->label, "queue_free");
    upload_free(&o->instance);
    upload_free(&o->mesh);
    gd_keep(&o->material, gd_null);
    vista_lines_destroy(scene, o->lines, NULL);
    *o = (overlay){0};
}
