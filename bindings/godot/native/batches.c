#include "batches.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A fading instance has a colour and custom data after its transform. It has no use for the colour,
 * but the Compatibility renderer takes a missing one as black. */
enum { TRANSFORM_3D = 1, SOLID_FLOATS = 12, FADING_FLOATS = 20 };

typedef struct multimesh {
    rid instance, multimesh, mesh;
    uint32_t capacity, stage_version;
    double origin[3];
    bool is_listed, is_visible;
} multimesh;

void stage_place(const stage *s, rid instance, const pose *in_world)
{
    const pose placed = pose_product(&s->to_godot, in_world);
    rendering("instance_set_transform", gd_rid(instance), pose_to_godot(&placed));
    rendering("instance_set_layer_mask", gd_rid(instance), gd_int(s->layers));
}

static void free_multimesh(multimesh *m)
{
    upload_free(&m->instance);
    upload_free(&m->multimesh);
    *m = (multimesh){0};
}

/* Godot copies the whole buffer, so it is kept near the size that is needed. */
static void reserve(multimesh *m, const vista_batch *batch)
{
    if (batch->count <= m->capacity && m->capacity <= 2 * batch->count + 64)
        return;
    m->capacity = batch->count + batch->count / 4 + 16;
    rendering("multimesh_allocate_data", gd_rid(m->multimesh), gd_int(m->capacity),
              gd_int(TRANSFORM_3D), gd_bool(batch->weights), gd_bool(batch->weights));
}

static void create_multimesh(multimesh *m, const vista_batch *batch, casting casts, const stage *on)
{
    free_multimesh(m);
    m->mesh = ((const upload *)batch->node->user)->mesh;
    m->multimesh = gd_to_rid(gd_ask(gd.rendering, "multimesh_create"));
    reserve(m, batch);
    rendering("multimesh_set_mesh", gd_rid(m->multimesh), gd_rid(m->mesh));
    m->instance =
        gd_to_rid(rendering("instance_create2", gd_rid(m->multimesh), gd_rid(on->scenario)));
    rendering("instance_geometry_set_cast_shadows_setting", gd_rid(m->instance), gd_int(casts));
    m->is_visible = true;
}

static float larger(float a, float b)
{
    return a > b ? a : b;
}

/* How far the mesh reaches from its origin, however it is turned. */
static float reach_of(const vista_mesh *mesh)
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float low = mesh->offset[axis], high = low + mesh->scale[axis] * UINT16_MAX;
        sum += larger(low * low, high * high);
    }
    return sqrtf(sum);
}

/* Writes the transforms as Godot's rows, and gives their bounds as a corner and a size. */
static void write_instances(const vista_batch *batch, const float *matrices, float *out,
                            float bounds[6])
{
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    float stretch = 0;
    for (uint32_t i = 0; i < batch->count; i++, matrices += 16) {
        for (int row = 0; row < 3; row++, out += 4) {
            const float sign = row == 0 && batch->mirrored ? -1 : 1;
            for (int column = 0; column < 4; column++)
                out[column] = sign * matrices[4 * column + row];
            low[row] = -larger(-low[row], -out[3]);
            high[row] = larger(high[row], out[3]);
            stretch = larger(stretch, out[0] * out[0] + out[1] * out[1] + out[2] * out[2]);
        }
        if (batch->weights) {
            memcpy(out, (float[]){1, 1, 1, 1, batch->weights[i] - 1, 0, 0, 0}, 8 * sizeof *out);
            out += 8;
        }
    }
    const float reach = sqrtf(stretch) * reach_of(batch->node->mesh);
    for (int axis = 0; axis < 3; axis++) {
        bounds[axis] = low[axis] - reach;
        bounds[3 + axis] = high[axis] - low[axis] + 2 * reach;
    }
}

static void fill(batches *b, multimesh *m, const vista_scene *scene, const vista_draw_list *list,
                 const vista_batch *batch)
{
    const size_t mark = gd_enter(), each = batch->weights ? FADING_FLOATS : SOLID_FLOATS;
    variant buffer;
    float bounds[6];
    reserve(m, batch);
    b->matrices = gd_grow(b->matrices, &b->matrix_count, batch->count, 16 * sizeof(float));
    vista_batch_matrices(scene, list, batch, b->matrices);
    write_instances(batch, b->matrices,
                    gd_packed(GD(PACKED_FLOAT32_ARRAY), each * m->capacity, &buffer), bounds);
    rendering("multimesh_set_custom_aabb", gd_rid(m->multimesh), gd_floats(GD(AABB), bounds));
    rendering("multimesh_set_buffer", gd_rid(m->multimesh), buffer);
    rendering("multimesh_set_visible_instances", gd_rid(m->multimesh), gd_int(batch->count));
    gd_leave(mark);
}

static bool has_moved(const vista_batch *batch, const uint8_t *moved_slots)
{
    for (uint32_t i = 0; moved_slots && i < batch->count; i++)
        if (moved_slots[batch->slots[i]])
            return true;
    return false;
}

/* Godot turns the winding for a whole MultiMesh, by its own transform. So a mirrored batch is
 * mirrored there, and back in each instance. */
static void place(multimesh *m, const vista_draw_list *list, bool is_mirrored, const stage *on)
{
    pose p = pose_of(list->origin, NO_ROTATION);
    p.basis[0][0] = is_mirrored ? -1 : 1;
    stage_place(on, m->instance, &p);
    memcpy(m->origin, list->origin, sizeof m->origin);
    m->stage_version = on->version;
}

static void draw_batch(batches *b, const vista_draw_list *list, const vista_batch *batch,
                       casting casts, const batch_context *c)
{
    b->by_key = gd_grow(b->by_key, &b->key_count, batch->key + 1, sizeof *b->by_key);
    multimesh *m = &b->by_key[batch->key];
    materials_apply(c->materials, batch->node, NULL);
    if (m->mesh != ((const upload *)batch->node->user)->mesh)
        create_multimesh(m, batch, casts, c->stage);
    const bool is_displaced =
        m->stage_version != c->stage->version || distance_between(m->origin, list->origin) != 0;
    if (is_displaced)
        place(m, list, batch->mirrored, c->stage);
    if (is_displaced || batch->changed || has_moved(batch, c->moved_slots))
        fill(b, m, c->materials->scene, list, batch);
    m->is_listed = true;
}

void batches_draw(batches *b, const vista_draw_list *list, casting casts, const batch_context *c)
{
    for (uint32_t i = 0; i < list->batch_count; i++)
        draw_batch(b, list, list->batches[i], casts, c);
    for (size_t key = 0; key < b->key_count; key++) {
        multimesh *m = &b->by_key[key];
        if (m->is_visible != m->is_listed)
            rendering("instance_set_visible", gd_rid(m->instance), gd_bool(m->is_listed));
        m->is_visible = m->is_listed;
        m->is_listed = false;
    }
}

void batches_forget(batches *b, rid mesh)
{
    for (size_t key = 0; key < b->key_count; key++)
        if (b->by_key[key].mesh == mesh)
            free_multimesh(&b->by_key[key]);
}

void batches_free(batches *b)
{
    for (size_t key = 0; key < b->key_count; key++)
        free_multimesh(&b->by_key[key]);
    free(b->by_key);
    free(b->matrices);
    *b = (batches){0};
}
