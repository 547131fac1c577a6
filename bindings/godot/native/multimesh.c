#include "multimesh.h"

#include <math.h>
#include <string.h>

/* A fading instance has a colour and custom data after its transform. It has no use for the colour,
 * but the Compatibility renderer takes a missing one as black. */
enum { TRANSFORM_3D = 1, SOLID_FLOATS = 12, FADING_FLOATS = 20 };
enum { AT_A_TIME = 256 };
static const int64_t SET_TRANSFORM_HASH = 675327471;

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static float smaller(float a, float b)
{
    return a < b ? a : b;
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

static void allocate(multimesh *m, uint32_t count)
{
    const uint32_t roomy = count + count / 2 + 16;
    m->capacity = roomy < MULTIMESH_SIZE ? roomy : MULTIMESH_SIZE;
    m->shown_count = VISTA_NONE;
    rendering("multimesh_allocate_data", gd_rid(m->multimesh), gd_int(m->capacity),
              gd_int(TRANSFORM_3D), gd_bool(m->is_fading), gd_bool(m->is_fading));
    /* This makes Godot keep a copy. At the first patch it would fetch one from the GPU, and wait.
     */
    if (!m->is_fading)
        rendering("multimesh_instance_set_transform", gd_rid(m->multimesh), gd_int(0),
                  gd_empty(GD(TRANSFORM3D)));
}

void multimesh_create(multimesh *m, const vista_scene *scene, const vista_batch *batch,
                      const stage *on, casting casts)
{
    *m = (multimesh){.scene = scene,
                     .node = batch->node,
                     .multimesh = gd_to_rid(gd_ask(gd.rendering, "multimesh_create")),
                     .set_transform = gd_find_direct(
                         "RenderingServer", "multimesh_instance_set_transform", SET_TRANSFORM_HASH),
                     .is_mirrored = batch->mirrored,
                     .is_fading = batch->weights,
                     .reach = reach_of(batch->node->mesh)};
    rendering("multimesh_set_mesh", gd_rid(m->multimesh),
              gd_rid(((const upload *)batch->node->user)->mesh));
    m->instance = stage_add(on, m->multimesh, casts);
}

void multimesh_free(multimesh *m)
{
    upload_free(&m->instance);
    upload_free(&m->multimesh);
    *m = (multimesh){0};
}

/* Gives at most AT_A_TIME matrices, and widens the bounds to hold them. Godot turns the winding for
 * a whole MultiMesh, by its own transform. So a mirrored batch is mirrored there, and back here. */
static void read_matrices(multimesh *m, const uint32_t *slots, size_t count, float (*matrices)[16])
{
    const vista_batch part = {m->node, .count = (uint32_t)count, .slots = slots};
    float stretch = 0, low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    vista_batch_matrices(m->scene, &m->from, &part, *matrices);
    for (float *x = *matrices; x < *matrices + 16 * count; x += 16) {
        for (int column = 0; m->is_mirrored && column < 4; column++)
            x[4 * column] = -x[4 * column];
        for (int i = 0; i < 3; i++) {
            stretch = larger(stretch, x[i] * x[i] + x[4 + i] * x[4 + i] + x[8 + i] * x[8 + i]);
            low[i] = smaller(low[i], x[12 + i]);
            high[i] = larger(high[i], x[12 + i]);
        }
    }
    const float reach = sqrtf(stretch) * m->reach;
    for (int i = 0; i < 3; i++) {
        m->has_grown |= low[i] - reach < m->low[i] || high[i] + reach > m->high[i];
        m->low[i] = smaller(m->low[i], low[i] - reach);
        m->high[i] = larger(m->high[i], high[i] + reach);
    }
}

static void begin_anew(multimesh *m, const vista_draw_list *list)
{
    if (distance_between(m->from.origin, list->origin) != 0)
        m->stage_version = 0;
    memcpy(m->from.origin, list->origin, sizeof list->origin);
    memcpy(m->from.origin_cell, list->origin_cell, sizeof list->origin_cell);
    for (int i = 0; i < 3; i++)
        m->high[i] = -(m->low[i] = INFINITY);
}

static float *write_instance(const float matrix[16], const float *weight, float *out)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            *out++ = matrix[4 * column + row];
    if (!weight)
        return out;
    memcpy(out, (float[]){1, 1, 1, 1, *weight - 1, 0, 0, 0}, 8 * sizeof *out);
    return out + 8;
}

void multimesh_fill(multimesh *m, const vista_draw_list *list, const uint32_t *slots,
                    const float *weights, uint32_t count)
{
    const size_t mark = gd_enter(), each = m->is_fading ? FADING_FLOATS : SOLID_FLOATS;
    if (count > m->capacity || m->capacity > 3 * count + 64)
        allocate(m, count);
    begin_anew(m, list);
    variant buffer;
    float *out = gd_packed(GD(PACKED_FLOAT32_ARRAY), each * m->capacity, &buffer);
    for (uint32_t first = 0; first < count; first += AT_A_TIME) {
        const uint32_t some = count - first < AT_A_TIME ? count - first : AT_A_TIME;
        float matrices[AT_A_TIME][16];
        read_matrices(m, slots + first, some, matrices);
        for (uint32_t i = 0; i < some; i++)
            out = write_instance(matrices[i], weights ? weights + first + i : NULL, out);
    }
    multimesh_show(m, count, NULL); /* with bounds given, Godot works out none */
    rendering("multimesh_set_buffer", gd_rid(m->multimesh), buffer);
    gd_leave(mark);
}

void multimesh_patch(multimesh *m, const uint32_t *slots, const uint32_t *indices, size_t count)
{
    for (size_t first = 0; first < count; first += AT_A_TIME) {
        const size_t some = count - first < AT_A_TIME ? count - first : AT_A_TIME;
        uint32_t chosen[AT_A_TIME];
        float matrices[AT_A_TIME][16];
        for (size_t i = 0; i < some; i++)
            chosen[i] = slots[indices[first + i]];
        read_matrices(m, chosen, some, matrices);
        for (size_t i = 0; i < some; i++) {
            const float *x = matrices[i];
            const float transform[12] = {x[0], x[4], x[8],  x[1],  x[5],  x[9],
                                         x[2], x[6], x[10], x[12], x[13], x[14]};
            const int64_t index = indices[first + i];
            gd_call_direct(m->set_transform, (const void *[]){&m->multimesh, &index, transform});
        }
    }
}

void multimesh_show(multimesh *m, uint32_t count, const stage *on)
{
    if (m->has_grown)
        rendering(
            "multimesh_set_custom_aabb", gd_rid(m->multimesh),
            gd_floats(GD(AABB), (float[]){m->low[0], m->low[1], m->low[2], m->high[0] - m->low[0],
                                          m->high[1] - m->low[1], m->high[2] - m->low[2]}));
    m->has_grown = false;
    if (count != m->shown_count)
        rendering("multimesh_set_visible_instances", gd_rid(m->multimesh), gd_int(count));
    if (!count != !m->shown_count || m->shown_count == VISTA_NONE)
        rendering("instance_set_visible", gd_rid(m->instance), gd_bool(count));
    m->shown_count = count;
    if (!on || !count || m->stage_version == on->version)
        return;
    pose p = pose_of(m->from.origin, NO_ROTATION);
    p.basis[0][0] = m->is_mirrored ? -1 : 1;
    stage_place(on, m->instance, &p);
    m->stage_version = on->version;
}
