/* Quantizing and compressing. */
#include "bake/export/streams.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#include "pixels/image.h"

enum { MANTISSA_BITS = 24, WIDEST_ELEMENT = 16 };

/* Room for the values of any one stream of a group, before and after a filter. */
typedef struct packer {
    vista_streams *streams;
    size_t count;
    void *values;
    float *unfiltered;
} packer;

static bool begin_group(packer *p, vista_streams *streams, size_t count)
{
    *p = (packer){streams, count, calloc(count + 1, WIDEST_ELEMENT),
                  calloc(count + 1, WIDEST_ELEMENT)};
    streams->failed |= !p->values || !p->unfiltered;
    return p->values && p->unfiltered;
}

static void end_group(packer *p, vista_stream_group group)
{
    group.end = p->streams->list.count;
    p->streams->failed |= !VISTA_PUSH(NULL, p->streams->groups, group);
    free(p->values);
    free(p->unfiltered);
}

/* Where a stream of at most `bound` bytes goes, or NULL. */
static uint8_t *make_room(vista_streams *s, size_t bound)
{
    s->failed |= !VISTA_RESERVE(NULL, s->bytes, s->bytes.count + bound + 4);
    return s->failed ? NULL : s->bytes.items + s->bytes.count;
}

static void list_stream(vista_streams *s, vista_stream stream)
{
    stream.offset = s->bytes.count;
    for (s->bytes.count += stream.size; s->bytes.count % 4;)
        s->bytes.items[s->bytes.count++] = 0;
    s->failed |= !VISTA_PUSH(NULL, s->list, stream);
}

static void add_values(packer *p, vista_stream stream)
{
    const size_t bound = meshopt_encodeVertexBufferBound(p->count, stream.stride);
    uint8_t *out = make_room(p->streams, bound);
    if (!out)
        return;
    stream.count = p->count;
    stream.size = meshopt_encodeVertexBuffer(out, bound, p->values, p->count, stream.stride);
    list_stream(p->streams, stream);
}

/* What the exponential filter turns into the nearest multiple of 2 to the power of `exponent`. */
static uint32_t exponential(double value, int exponent)
{
    const double most = (1 << (MANTISSA_BITS - 1)) - 1;
    const int32_t mantissa = (int32_t)lrint(fmax(-most, fmin(ldexp(value, -exponent), most)));
    return (uint32_t)exponent << MANTISSA_BITS | ((uint32_t)mantissa & ((1u << MANTISSA_BITS) - 1));
}

/* The least exponent that leaves a value at most `bits` bits and a sign. */
static int exponent_for(double value, int bits)
{
    int exponent;
    frexp(value, &exponent);
    return VISTA_CLAMP(exponent - bits, -100, 100);
}

static void add_exponentials(packer *p, const char *name, uint32_t width)
{
    add_values(p, (vista_stream){name, "EXPONENTIAL", GLTF_FLOAT, width, width * 4});
}

static void add_positions(packer *p, const vista_vertex *vertices, const vista_mesh_packing *how)
{
    vista_stream stream = {"POSITION", NULL, GLTF_FLOAT, 3, 12, .box = vista_box_empty()};
    for (size_t i = 0; i < p->count; i++) {
        vista_vec3 at = vista_vec3_widen(vertices[i].position);
        if (how->step > 0) {
            at = vista_times(vista_sub(at, how->low), 1 / how->step);
            at = (vista_vec3){rint(at.x), rint(at.y), rint(at.z)};
            const uint16_t steps[4] = {(uint16_t)at.x, (uint16_t)at.y, (uint16_t)at.z};
            memcpy((uint16_t *)p->values + i * 4, steps, sizeof steps);
        } else {
            vista_vec3_narrow((float *)p->values + i * 3, at);
        }
        vista_box_include(&stream.box, at, 0);
    }
    if (how->step > 0)
        stream.type = GLTF_UNSIGNED_SHORT, stream.stride = 8;
    add_values(p, stream);
}

static void add_directions(packer *p, const vista_vertex *vertices, bool are_tangents)
{
    for (size_t i = 0; i < p->count; i++) {
        float *out = p->unfiltered + i * 4;
        memcpy(out, are_tangents ? vertices[i].tangent : vertices[i].normal, 3 * sizeof *out);
        vista_glb_make_unit(out);
        out[3] = !are_tangents ? 0 : vertices[i].tangent[3] < 0 ? -1 : 1;
    }
    meshopt_encodeFilterOct(p->values, p->count, 4, 8, p->unfiltered);
    add_values(p, (vista_stream){are_tangents ? "TANGENT" : "NORMAL", "OCTAHEDRAL", GLTF_BYTE,
                                 3u + are_tangents, 4, true});
}

static void add_uvs(packer *p, const vista_vertex *vertices, int set)
{
    const char *name = set ? "TEXCOORD_1" : "TEXCOORD_0";
    const int fraction_bits = 14;
    float least = 0, most = 1;
    for (size_t i = 0; i < p->count * 2; i++) {
        least = VISTA_MIN(least, vertices[i / 2].uvs[set][i % 2]);
        most = VISTA_MAX(most, vertices[i / 2].uvs[set][i % 2]);
    }
    const bool repeats = most - least > 1 + ldexp(1, -fraction_bits);
    const int exponent =
        VISTA_MAX(-fraction_bits, exponent_for(fmaxf(most, -least), MANTISSA_BITS - 1));
    for (size_t i = 0; i < p->count * 2; i++) {
        const float value = vertices[i / 2].uvs[set][i % 2];
        if (repeats)
            ((uint32_t *)p->values)[i] = exponential(value, exponent);
        else
            ((uint16_t *)p->values)[i] = (uint16_t)lrintf(VISTA_CLAMP(value, 0, 1) * UINT16_MAX);
    }
    if (repeats)
        add_exponentials(p, name, 2);
    else
        add_values(p, (vista_stream){name, NULL, GLTF_UNSIGNED_SHORT, 2, 4, true});
}

static void add_colors(packer *p, const vista_vertex *vertices)
{
    for (size_t i = 0; i < p->count * 4; i++)
        ((uint8_t *)p->values)[i] = vista_unit_byte(vertices[i / 4].color[i % 4]);
    add_values(p, (vista_stream){"COLOR_0", NULL, GLTF_UNSIGNED_BYTE, 4, 4, true});
}

/* Returns how many different ones there are. In tidy geometry, those of one owner lie together. */
static uint32_t add_owners(packer *p, const vista_vertex *vertices, uint32_t none)
{
    uint32_t count = 0;
    for (size_t i = 0; i < p->count; i++)
        count += vertices[i].owner < none && (!i || vertices[i].owner != vertices[i - 1].owner);
    for (size_t i = 0; i < p->count; i++)
        ((uint32_t *)p->values)[i] = exponential(VISTA_MIN(vertices[i].owner, none), 0);
    if (count)
        add_exponentials(p, "_FEATURE_ID_0", 1);
    return count;
}

static void add_indices(packer *p, const uint32_t *indices, size_t count, uint32_t lowest)
{
    const size_t bound = meshopt_encodeIndexBufferBound(count, p->count);
    const bool is_narrow = p->count <= UINT16_MAX;
    uint32_t *own = calloc(count + 1, sizeof *own);
    p->streams->failed |= !own;
    uint8_t *out = make_room(p->streams, bound);
    for (size_t i = 0; own && i < count; i++)
        own[i] = indices[i] - lowest;
    if (own && out)
        list_stream(p->streams,
                    (vista_stream){.type = is_narrow ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT,
                                   .width = 1,
                                   .stride = is_narrow ? 2 : 4,
                                   .count = count,
                                   .size = meshopt_encodeIndexBuffer(out, bound, own, count)});
    free(own);
}

void vista_streams_add_mesh(vista_streams *streams, const vista_geometry *geometry, bool is_draped,
                            vista_mesh_packing how)
{
    uint32_t low = 0, high = 0;
    for (size_t at = 0, end; at < geometry->indices.count; at = end, low = high) {
        end = vista_geometry_run_end(geometry, at, false);
        for (size_t i = at; i < end; i++)
            high = VISTA_MAX(high, geometry->indices.items[i] + 1);
        const vista_vertex *vertices = geometry->vertices.items + low;
        vista_stream_group group = {streams->list.count, .material = vertices->material};
        const unsigned has =
            geometry->attributes | (is_draped && group.material == VISTA_NONE ? VISTA_HAS_UV0 : 0);
        packer p;
        if (begin_group(&p, streams, high - low)) {
            add_positions(&p, vertices, &how);
            add_directions(&p, vertices, false);
            if (has & VISTA_HAS_TANGENTS)
                add_directions(&p, vertices, true);
            if (has & (VISTA_HAS_UV0 | VISTA_HAS_UV1))
                add_uvs(&p, vertices, 0);
            if (has & VISTA_HAS_UV1)
                add_uvs(&p, vertices, 1);
            if (has & VISTA_HAS_COLORS)
                add_colors(&p, vertices);
            group.feature_count = add_owners(&p, vertices, how.feature_count);
            add_indices(&p, geometry->indices.items + at, end - at, low);
        }
        end_group(&p, group);
    }
}

static void add_vector(packer *p, size_t index, vista_vec3 v, int exponent)
{
    const double longest = fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z)));
    uint32_t *out = (uint32_t *)p->values + index * 3;
    exponent = VISTA_MAX(exponent, exponent_for(longest, MANTISSA_BITS - 2));
    out[0] = exponential(v.x, exponent);
    out[1] = exponential(v.y, exponent);
    out[2] = exponential(v.z, exponent);
}

static void add_poses(packer *p, const vista_posed *instances, vista_instance_packing how)
{
    for (size_t i = 0; i < p->count; i++)
        add_vector(p, i, instances[i].position, how.place_exponent);
    add_exponentials(p, "TRANSLATION", 3);

    for (size_t i = 0; i < p->count * 4; i++)
        p->unfiltered[i] = (float)instances[i / 4].pose.rotation[i % 4];
    meshopt_encodeFilterQuat(p->values, p->count, 8, how.bits, p->unfiltered);
    add_values(p, (vista_stream){"ROTATION", "QUATERNION", GLTF_SHORT, 4, 8, true});

    for (size_t i = 0; i < p->count; i++) {
        const vista_vec3 s = instances[i].pose.scale;
        add_vector(p, i, s, exponent_for(fmin(s.x, fmin(s.y, s.z)), how.bits));
    }
    add_exponentials(p, "SCALE", 3);
}

void vista_streams_add_instances(vista_streams *streams, const vista_posed *instances, size_t count,
                                 vista_instance_packing how)
{
    vista_stream_group group = {streams->list.count};
    packer p;
    streams->is_instances = true;
    if (begin_group(&p, streams, count)) {
        add_poses(&p, instances, how);
        group.feature_count = how.first_id == VISTA_NONE ? 0 : (uint32_t)count;
        for (uint32_t i = 0; i < group.feature_count; i++)
            ((uint32_t *)p.values)[i] = exponential(how.first_id + i, 0);
        if (group.feature_count)
            add_exponentials(&p, "_FEATURE_ID_0", 1);
    }
    end_group(&p, group);
}

void vista_streams_free(vista_streams *streams)
{
    VISTA_FREE_ARRAY(NULL, streams->bytes);
    VISTA_FREE_ARRAY(NULL, streams->list);
    VISTA_FREE_ARRAY(NULL, streams->groups);
}
