#include "sprites.h"

#include <string.h>

/* scripts/godot makes it of shader/sprite.gdshader and the renderers' shared code. */
extern const char sprite_shader[];

enum { TRANSFORM_3D = 1, IMAGE_RGBAF = 11, DATA_WIDTH = 1024 };

typedef struct sprite {
    rid instance, multimesh, material;
    uint32_t generation, capacity, count, layers, stage_version;
    double origin[3];
    bool is_listed;
} sprite;

/* The shader is made now, since that takes too long for a frame. */
void sprites_open(sprites *s, vista_scene *scene)
{
    *s = (sprites){vista_particles_create(scene, NULL, NULL)};
    gd_keep(&s->images, gd_empty(GD(DICTIONARY)));
    gd_keep(&s->quad, gd_new("QuadMesh"));
    gd_keep(&s->shader, gd_new("Shader"));
    gd_call(s->shader, "set_code", gd_string(sprite_shader));
    gd_ask(s->shader, "get_rid");
}

/* ---- The data ------------------------------------------------------------------------------- */

static size_t texels_of(const vista_particle_draw *draw)
{
    return draw->uniform_count + (draw->float_count + 3) / 4;
}

/* First a texel for each emitter's slot, which says where its data is and how it is laid out. Then
 * for each its uniforms and its floats. */
static void write_data(const vista_particle_frame *frame, size_t at, float *out)
{
    for (uint32_t i = 0; i < frame->draw_count; i++) {
        const vista_particle_draw *draw = frame->draws[i];
        const float header[4] = {(float)at, (float)(at + draw->uniform_count),
                                 (float)draw->field_step, (float)draw->particle_step};
        memcpy(out + 4 * draw->emitter.slot, header, sizeof header);
        memcpy(out + 4 * at, draw->uniforms, draw->uniform_count * sizeof header);
        memcpy(out + 4 * (at + draw->uniform_count), draw->floats, draw->float_count * sizeof *out);
        at += texels_of(draw);
    }
}

static void upload_data(sprites *s, const vista_particle_frame *frame)
{
    size_t texels = s->by_slot.capacity;
    for (uint32_t i = 0; i < frame->draw_count; i++)
        texels += texels_of(frame->draws[i]);
    const uint32_t rows = (uint32_t)(texels / DATA_WIDTH + 1);
    const bool is_resized = rows > s->data_rows || 2 * rows + 2 < s->data_rows;
    if (is_resized)
        s->data_rows = rows + rows / 4;
    variant bytes;
    write_data(
        frame, s->by_slot.capacity,
        gd_packed(GD(PACKED_BYTE_ARRAY), sizeof(float[4]) * DATA_WIDTH * s->data_rows, &bytes));
    const variant image =
        gd_static("Image", "create_from_data", gd_int(DATA_WIDTH), gd_int(s->data_rows),
                  gd_bool(false), gd_int(IMAGE_RGBAF), bytes);
    if (!s->data)
        s->data = gd_to_rid(rendering("texture_2d_create", image));
    else if (is_resized)
        rendering("texture_replace", gd_rid(s->data), rendering("texture_2d_create", image));
    else
        rendering("texture_2d_update", gd_rid(s->data), image, gd_int(0));
}

/* ---- Emitters ------------------------------------------------------------------------------- */

static variant image_of(const sprites *s, const vista_particle_draw *draw)
{
    const variant key = gd_int((int64_t)draw->texture_hash);
    if (!gd_is_true(gd_get(s->images, key)))
        gd_set(s->images, key, gd_rid(upload_flat(draw->texture)));
    return gd_get(s->images, key);
}

static void free_sprite(sprite *it)
{
    upload_free(&it->instance);
    upload_free(&it->multimesh);
    upload_free(&it->material);
    *it = (sprite){0};
}

/* The shader places the quads, so each has the identity. */
static rid make_quads(const sprites *s, uint32_t count)
{
    const variant multimesh = gd_ask(gd.rendering, "multimesh_create");
    variant buffer;
    float *out = gd_packed(GD(PACKED_FLOAT32_ARRAY), 12 * (size_t)count, &buffer);
    for (uint32_t i = 0; i < count; i++)
        memcpy(out + 12 * i, (float[12]){[0] = 1, [5] = 1, [10] = 1}, sizeof(float[12]));
    rendering("multimesh_allocate_data", multimesh, gd_int(count), gd_int(TRANSFORM_3D));
    rendering("multimesh_set_buffer", multimesh, buffer);
    rendering("multimesh_set_mesh", multimesh, gd_ask(s->quad, "get_rid"));
    return gd_to_rid(multimesh);
}

static void create_sprite(const sprites *s, sprite *it, const vista_particle_draw *draw,
                          const stage *on)
{
    const variant material = gd_ask(gd.rendering, "material_create");
    free_sprite(it);
    *it = (sprite){.multimesh = make_quads(s, draw->count),
                   .material = gd_to_rid(material),
                   .generation = draw->emitter.generation,
                   .capacity = draw->count};
    it->instance = stage_add(on, it->multimesh, CASTS_NOTHING);
    rendering("material_set_shader", material, gd_ask(s->shader, "get_rid"));
    rendering("material_set_param", material, gd_name("data"), gd_rid(s->data));
    rendering("material_set_param", material, gd_name("emitter"), gd_int(draw->emitter.slot));
    rendering("material_set_param", material, gd_name("has_image"), gd_bool(draw->texture));
    if (draw->texture)
        rendering("material_set_param", material, gd_name("image"), image_of(s, draw));
    rendering("instance_geometry_set_material_override", gd_rid(it->instance), material);
}

static void place(const sprites *s, sprite *it, const vista_particle_draw *draw, const stage *on)
{
    vista_emitter_state state = VISTA_EMITTER_STATE_INIT;
    const pose p = pose_of(draw->origin, NO_ROTATION);
    float box[6];
    vista_emitter_read(s->particles, draw->emitter, &state, NULL);
    for (int axis = 0; axis < 3; axis++) {
        box[axis] = (float)(state.bounds.min[axis] - draw->origin[axis]);
        box[3 + axis] = (float)(state.bounds.max[axis] - state.bounds.min[axis]);
    }
    rendering("instance_set_custom_aabb", gd_rid(it->instance), gd_floats(GD(AABB), box));
    stage_place(on, it->instance, &p);
    memcpy(it->origin, draw->origin, sizeof it->origin);
    it->stage_version = on->version;
    it->layers = on->layers;
}

static void draw_sprite(sprites *s, const vista_particle_draw *draw, const stage *on)
{
    sprite *it = &s->by_slot.items[draw->emitter.slot];
    if (it->generation != draw->emitter.generation || it->capacity < draw->count)
        create_sprite(s, it, draw, on);
    if (it->stage_version != on->version || it->layers != on->layers ||
        distance_between(it->origin, draw->origin) != 0)
        place(s, it, draw, on);
    if (it->count != draw->count)
        rendering("multimesh_set_visible_instances", gd_rid(it->multimesh), gd_int(draw->count));
    it->count = draw->count;
    it->is_listed = true;
}

void sprites_draw(sprites *s, const stage *on, const uint32_t layers_by_view[VISTA_MAX_VIEWS])
{
    if (!s->particles)
        return;
    const vista_particle_frame *frame = vista_particles_update(s->particles);
    for (uint32_t i = 0; i < frame->failure_count; i++)
        gd_report(frame->failures[i]);
    for (uint32_t i = 0; i < frame->draw_count; i++)
        GD_RESERVE(s->by_slot, frame->draws[i]->emitter.slot + 1);
    if (frame->draw_count)
        upload_data(s, frame);
    for (uint32_t i = 0; i < frame->draw_count; i++) {
        stage shared = {on->scenario, 0, on->to_godot, on->version};
        for (int view = 0; view < VISTA_MAX_VIEWS; view++)
            shared.layers |= frame->draws[i]->views >> view & 1 ? layers_by_view[view] : 0;
        if (shared.layers && frame->draws[i]->count)
            draw_sprite(s, frame->draws[i], &shared);
    }
    for (size_t i = 0; i < s->by_slot.capacity; i++)
        if (s->by_slot.items[i].is_listed)
            s->by_slot.items[i].is_listed = false;
        else if (s->by_slot.items[i].instance)
            free_sprite(&s->by_slot.items[i]);
}

void sprites_close(sprites *s)
{
    const variant textures = gd_ask(s->images, "values");
    for (size_t i = 0; i < s->by_slot.capacity; i++)
        free_sprite(&s->by_slot.items[i]);
    for (int64_t i = gd_size(textures); i-- > 0;)
        rendering("free_rid", gd_get(textures, gd_int(i)));
    upload_free(&s->data);
    gd_keep(&s->images, gd_null);
    gd_keep(&s->quad, gd_null);
    gd_keep(&s->shader, gd_null);
    gd_free(s->by_slot.items);
    vista_particles_destroy(s->particles);
    *s = (sprites){0};
}
