/* A file is a list of objects, each a type, a list of properties and a list of elements. */
#include "bake/flightgear/btg.h"

#include <errno.h>
#include <stdio.h>
#include <zlib.h>

enum { SPHERE, VERTICES, NORMALS, POINTS = 9, TRIANGLES, STRIPS, FANS };
enum { MATERIAL, INDEX_MASK, ATTRIBUTE_MASK };
enum { HAS_VERTEX = 1, HAS_NORMAL = 2, HAS_UV = 8, INDEX_BITS = 0x7f, ATTRIBUTE_BITS = 0xf0f };

#define FARTHEST 1e7 /* metres, from the Earth's centre or the file's */

typedef struct reader {
    const uint8_t *start, *at, *end;
    size_t word; /* the size of counts and indices */
    bool has_center;
    vista_btg *btg;
    vista_error *error;
} reader;

typedef struct object {
    uint32_t type, index_mask, attribute_mask;
    vista_btg_group group;
} object;

#define FAIL_AT(r, where, format, ...)                                                             \
    VISTA_FAIL((r)->error, VISTA_ERROR_FORMAT, "at byte %zu: " format,                             \
               (size_t)((where) - (r)->start), __VA_ARGS__)

static uint32_t little_endian(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

static vista_status take(reader *r, size_t size, const char *what, vista_bytes *bytes)
{
    if (size > (size_t)(r->end - r->at))
        return FAIL_AT(r, r->at, "cut short: %s needs %zu bytes, and %zu are left", what, size,
                       (size_t)(r->end - r->at));
    *bytes = (vista_bytes){r->at, size};
    r->at += size;
    return VISTA_OK;
}

static vista_status take_number(reader *r, size_t size, const char *what, uint32_t *number)
{
    vista_bytes bytes;
    VISTA_TRY(take(r, size, what, &bytes));
    *number = little_endian(bytes.data, size);
    return VISTA_OK;
}

static vista_status take_sized(reader *r, const char *what, vista_bytes *bytes)
{
    uint32_t size;
    VISTA_TRY(take_number(r, 4, what, &size));
    return take(r, size, what, bytes);
}

static vista_status read_property(reader *r, object *o)
{
    uint32_t type;
    vista_bytes value;
    VISTA_TRY(take_number(r, 1, "a property", &type));
    VISTA_TRY(take_sized(r, "a property", &value));
    if (o->type < POINTS || o->type > FANS)
        return VISTA_OK;
    if (type == MATERIAL)
        snprintf(o->group.material, sizeof o->group.material, "%.*s",
                 (int)VISTA_MIN(value.size, sizeof o->group.material), (const char *)value.data);
    if (type == INDEX_MASK && value.size == 1)
        o->index_mask = *value.data & INDEX_BITS;
    if (type == ATTRIBUTE_MASK && value.size == 4)
        o->attribute_mask = little_endian(value.data, 4) & ATTRIBUTE_BITS;
    return VISTA_OK;
}

static vista_status check_whole(reader *r, vista_bytes element, size_t size, const char *what)
{
    return element.size % size == 0
               ? VISTA_OK
               : FAIL_AT(r, element.data, "%zu bytes are not a whole number of %s of %zu bytes",
                         element.size, what, size);
}

static vista_status read_sphere(reader *r, vista_bytes element)
{
    double center[3] = {NAN};
    if (element.size >= sizeof center)
        memcpy(center, element.data, sizeof center);
    r->btg->center = vista_vec3_load(center);
    r->has_center = true;
    return vista_length(r->btg->center) < FARTHEST
               ? VISTA_OK
               : FAIL_AT(r, element.data, "%s", "its centre is not a place near the Earth");
}

static vista_status read_vertices(reader *r, vista_bytes element)
{
    float xyz[3];
    VISTA_TRY(check_whole(r, element, sizeof xyz, "vertices"));
    for (const uint8_t *at = element.data; at < element.data + element.size; at += sizeof xyz) {
        memcpy(xyz, at, sizeof xyz);
        if (!(vista_length(vista_vec3_widen(xyz)) < FARTHEST))
            return FAIL_AT(r, at, "%s", "a vertex is not a place near the Earth");
        if (!VISTA_PUSH(NULL, r->btg->vertices, vista_vec3_widen(xyz)))
            return VISTA_FAIL_MEMORY(r->error);
    }
    return VISTA_OK;
}

static vista_status read_normals(reader *r, vista_bytes element)
{
    VISTA_TRY(check_whole(r, element, 3, "normals"));
    for (const uint8_t *at = element.data; at < element.data + element.size; at += 3) {
        const vista_vec3 normal = {at[0] - 127.5, at[1] - 127.5, at[2] - 127.5};
        if (!VISTA_PUSH(NULL, r->btg->normals, vista_normalize(normal)))
            return VISTA_FAIL_MEMORY(r->error);
    }
    return VISTA_OK;
}

static vista_status read_index(reader *r, const object *o, const uint8_t *at, const char *what,
                               size_t count, uint32_t *index)
{
    *index = little_endian(at, r->word);
    return *index < count
               ? VISTA_OK
               : FAIL_AT(r, at, "a %s names %s %u, and there are %zu",
                         o->type == POINTS ? "light" : "triangle", what, (unsigned)*index, count);
}

static vista_status read_corner(reader *r, const object *o, const uint8_t *at, uint32_t *vertex,
                                uint32_t *normal)
{
    VISTA_TRY(read_index(r, o, at, "vertex", r->btg->vertices.count, vertex));
    if (o->index_mask & HAS_NORMAL)
        return read_index(r, o, at + r->word, "normal", r->btg->normals.count, normal);
    *normal = o->type != POINTS && *vertex < r->btg->normals.count ? *vertex : VISTA_NONE;
    return VISTA_OK;
}

static vista_status add_triangle(reader *r, const object *o, const uint8_t *corners[3])
{
    vista_btg *btg = r->btg;
    vista_btg_triangle t;
    for (int i = 0; i < 3; i++)
        VISTA_TRY(read_corner(r, o, corners[i], &t.vertices[i], &t.normals[i]));
    const uint32_t *v = t.vertices;
    if (v[0] == v[1] || v[1] == v[2] || v[0] == v[2])
        return VISTA_OK;
    if (btg->triangles.count == VISTA_MAX_BTG_TRIANGLES)
        return FAIL_AT(r, corners[0], "more than %d triangles", VISTA_MAX_BTG_TRIANGLES);
    return VISTA_PUSH(NULL, btg->triangles, t) ? VISTA_OK : VISTA_FAIL_MEMORY(r->error);
}

static size_t count_bits(uint32_t bits)
{
    return bits ? (bits & 1) + count_bits(bits >> 1) : 0;
}

static size_t stride_of(const reader *r, const object *o)
{
    return r->word * (count_bits(o->index_mask) + count_bits(o->attribute_mask));
}

static vista_status read_lights(reader *r, const object *o, vista_bytes element)
{
    if (!(o->index_mask & HAS_VERTEX))
        return FAIL_AT(r, element.data, "%s", "lights that name no vertices");
    VISTA_TRY(check_whole(r, element, stride_of(r, o), "lights"));
    for (size_t at = 0; at < element.size; at += stride_of(r, o)) {
        vista_btg_light light = {.group = (uint32_t)r->btg->light_groups.count};
        VISTA_TRY(read_corner(r, o, element.data + at, &light.vertex, &light.normal));
        if (r->btg->lights.count == VISTA_MAX_BTG_LIGHTS)
            return FAIL_AT(r, element.data + at, "more than %d lights", VISTA_MAX_BTG_LIGHTS);
        if (!VISTA_PUSH(NULL, r->btg->lights, light))
            return VISTA_FAIL_MEMORY(r->error);
    }
    return VISTA_OK;
}

static vista_status read_triangles(reader *r, const object *o, vista_bytes element)
{
    if (!(o->index_mask & HAS_VERTEX))
        return FAIL_AT(r, element.data, "%s", "triangles that name no vertices");
    const size_t stride = stride_of(r, o);
    const bool is_list = o->type == TRIANGLES;
    VISTA_TRY(
        check_whole(r, element, is_list ? 3 * stride : stride, is_list ? "triangles" : "corners"));
    for (size_t last = 2; last * stride < element.size; last += is_list ? 3 : 1) {
        const bool is_turned = o->type == STRIPS && last % 2;
        const size_t first = o->type == FANS ? 0 : last - 2 + is_turned;
        const uint8_t *corners[3] = {element.data + first * stride,
                                     element.data + (last - 1 - is_turned) * stride,
                                     element.data + last * stride};
        VISTA_TRY(add_triangle(r, o, corners));
    }
    return VISTA_OK;
}

static vista_status read_element(reader *r, const object *o)
{
    vista_bytes element;
    VISTA_TRY(take_sized(r, "an element", &element));
    switch (o->type) {
    case SPHERE: return read_sphere(r, element);
    case VERTICES: return read_vertices(r, element);
    case NORMALS: return read_normals(r, element);
    case POINTS: return read_lights(r, o, element);
    case TRIANGLES:
    case STRIPS:
    case FANS: return read_triangles(r, o, element);
    default: return VISTA_OK;
    }
}

static vista_status read_object(reader *r)
{
    object o = {.group.offset = (size_t)(r->at - r->start)};
    const size_t before = r->btg->triangles.count, lights_before = r->btg->lights.count;
    uint32_t property_count, element_count;
    VISTA_TRY(take_number(r, 1, "an object", &o.type));
    o.index_mask = o.type == POINTS ? HAS_VERTEX : HAS_VERTEX | HAS_UV;
    VISTA_TRY(take_number(r, r->word, "an object", &property_count));
    VISTA_TRY(take_number(r, r->word, "an object", &element_count));
    while (property_count-- > 0)
        VISTA_TRY(read_property(r, &o));
    while (element_count-- > 0)
        VISTA_TRY(read_element(r, &o));
    if (r->btg->lights.count > lights_before && !VISTA_PUSH(NULL, r->btg->light_groups, o.group))
        return VISTA_FAIL_MEMORY(r->error);
    o.group.end = r->btg->triangles.count;
    return o.group.end == before || VISTA_PUSH(NULL, r->btg->groups, o.group)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(r->error);
}

vista_status vista_btg_parse(vista_bytes bytes, vista_btg *btg, vista_error *error)
{
    static const uint8_t nothing[1];
    const uint8_t *start = bytes.size ? bytes.data : nothing;
    reader r = {start, start, start + bytes.size, .btg = btg, .error = error};
    uint32_t magic, version, time, object_count;
    *btg = (vista_btg){0};
    VISTA_TRY(take_number(&r, 2, "the header", &version));
    VISTA_TRY(take_number(&r, 2, "the header", &magic));
    if (magic != ('S' << 8 | 'G'))
        return FAIL_AT(&r, start + 2, "%s", "not a BTG file");
    if (version != 7 && version != 10)
        return FAIL_AT(&r, start, "BTG version %u; only 7 and 10 can be read", (unsigned)version);
    r.word = version == 7 ? 2 : 4;
    VISTA_TRY(take_number(&r, 4, "the header", &time));
    VISTA_TRY(take_number(&r, r.word, "the header", &object_count));
    while (object_count-- > 0)
        VISTA_TRY(read_object(&r));
    if (r.at < r.end)
        return FAIL_AT(&r, r.at, "%zu bytes follow its last object", (size_t)(r.end - r.at));
    return r.has_center ? VISTA_OK : FAIL_AT(&r, r.at, "%s", "it ends without giving its centre");
}

static vista_status unzip_all(gzFile file, size_t limit, vista_buffer *bytes, vista_error *error)
{
    enum { CHUNK = 1 << 18 };
    for (int length = CHUNK; length > 0; bytes->count += (size_t)VISTA_MAX(length, 0)) {
        if (bytes->count > limit)
            return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "it is larger than %zu bytes", limit);
        if (!VISTA_RESERVE(NULL, *bytes, bytes->count + CHUNK))
            return VISTA_FAIL_MEMORY(error);
        length = gzread(file, bytes->items + bytes->count, CHUNK);
    }
    int code;
    gzerror(file, &code);
    if (code == Z_ERRNO)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s", strerror(errno));
    return code == Z_OK
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_FORMAT, "at byte %lld: its gzip stream is %s",
                            (long long)gzoffset(file),
                            code == Z_BUF_ERROR ? "cut short" : "damaged");
}

vista_status vista_unzip(const char *path, size_t limit, vista_buffer *bytes, vista_error *error)
{
    gzFile file = gzopen(path, "rb");
    if (!file)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s", strerror(errno));
    const vista_status status = unzip_all(file, limit, bytes, error);
    gzclose(file);
    return status;
}

vista_status vista_btg_read(const char *path, vista_btg *btg, vista_error *error)
{
    vista_buffer bytes = {0};
    *btg = (vista_btg){0};
    vista_status status = vista_unzip(path, VISTA_MAX_BTG_BYTES, &bytes, error);
    if (status == VISTA_OK)
        status = vista_btg_parse((vista_bytes){bytes.items, bytes.count}, btg, error);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", path);
    VISTA_FREE_ARRAY(NULL, bytes);
    return status;
}

void vista_btg_free(vista_btg *btg)
{
    VISTA_FREE_ARRAY(NULL, btg->vertices);
    VISTA_FREE_ARRAY(NULL, btg->normals);
    VISTA_FREE_ARRAY(NULL, btg->triangles);
    VISTA_FREE_ARRAY(NULL, btg->groups);
    VISTA_FREE_ARRAY(NULL, btg->lights);
    VISTA_FREE_ARRAY(NULL, btg->light_groups);
}
