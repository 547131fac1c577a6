/* Where a glTF file's bytes come from: URIs, buffers and views, compressed or not. */
#include <ctype.h>
#include <meshoptimizer.h>
#include <stdlib.h>

#include "bake/model/gltf/gltf.h"

enum { MAX_BUFFER_BYTES = INT32_MAX, MAX_MESHOPT_GAIN = 1024 };

static bool is_data_uri(const char *uri)
{
    return !strncmp(uri, "data:", 5);
}

static vista_bytes decode_data_uri(vista_gltf *g, const cJSON *owner, const char *uri,
                                   vista_arena *arena)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0}, *bytes;
    for (int i = 0; i < 64; i++)
        values[(uint8_t)digits[i]] = (uint8_t)(i + 1);
    const char *text = strstr(uri, ";base64,");
    if (!text)
        vista_gltf_fail(g, owner, "its data URI is not in base64");
    if (!text || !VISTA_TAKE(arena, bytes, strlen(text))) {
        vista_gltf_need(g, false);
        return (vista_bytes){0};
    }
    size_t size = 0;
    uint32_t bits = 0, bit_count = 0;
    for (text += strlen(";base64,"); values[(uint8_t)*text]; text++) {
        bits = bits << 6 | (values[(uint8_t)*text] - 1u);
        bit_count += 6;
        if (bit_count >= 8)
            bytes[size++] = (uint8_t)(bits >> (bit_count -= 8));
    }
    if (*text && *text != '=')
        vista_gltf_fail(g, owner, "its data URI has a character that is not base64");
    return (vista_bytes){bytes, size};
}

const char *vista_gltf_path_of(vista_gltf *g, const char *uri)
{
    char *path = vista_arena_text(&g->arena, uri, strlen(uri)), *to = path;
    if (!path)
        return vista_gltf_need(g, false), "";
    for (; *uri; uri++) {
        bool escaped = *uri == '%' && isxdigit((uint8_t)uri[1]) && isxdigit((uint8_t)uri[2]);
        *to++ = escaped ? (char)strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri;
        uri += escaped ? 2 : 0;
    }
    *to = '\0';
    return path;
}

static vista_bytes read_buffer_file(vista_gltf *g, const cJSON *buffer, const char *uri)
{
    const char *path;
    vista_bytes file = {0};
    vista_error cause;
    const vista_status status =
        vista_source_read_named(g->source, NULL, vista_gltf_path_of(g, uri), MAX_BUFFER_BYTES,
                                &g->arena, &path, &file, &cause);
    if (vista_gltf_need(g, status != VISTA_ERROR_MEMORY) && status != VISTA_OK)
        vista_gltf_fail(g, buffer, "%s", cause.message);
    return status == VISTA_OK ? file : (vista_bytes){0};
}

static vista_bytes buffer_at(vista_gltf *g, uint32_t index)
{
    if (g->buffers[index].data)
        return g->buffers[index];
    const cJSON *buffer = g->lists[GLTF_BUFFERS].items[index];
    const char *uri = vista_gltf_text(g, buffer, "uri");
    vista_bytes bytes = is_data_uri(uri) ? decode_data_uri(g, buffer, uri, &g->arena)
                        : *uri           ? read_buffer_file(g, buffer, uri)
                        : index == 0     ? g->chunk
                                         : (vista_bytes){0};
    uint32_t length = vista_gltf_whole(g, buffer, "byteLength", 0);
    if (bytes.size < length)
        vista_gltf_fail(g, buffer, "%s%sit has %zu of its %u bytes", is_data_uri(uri) ? "" : uri,
                        *uri && !is_data_uri(uri) ? ": " : "", bytes.size, length);
    return g->buffers[index] = bytes;
}

static vista_bytes slice_of_buffer(vista_gltf *g, const cJSON *view)
{
    uint32_t index = vista_gltf_index(g, vista_gltf_member(view, "buffer"), GLTF_BUFFERS);
    uint64_t offset = vista_gltf_whole(g, view, "byteOffset", 0);
    uint32_t length = vista_gltf_whole(g, view, "byteLength", 0);
    vista_bytes buffer = index == VISTA_NONE ? (vista_bytes){0} : buffer_at(g, index);
    if (!buffer.data || offset + length > buffer.size)
        vista_gltf_fail(g, view, "it does not lie within a buffer");
    return vista_gltf_ok(g) ? (vista_bytes){buffer.data + offset, length} : (vista_bytes){0};
}

/* meshoptimizer asserts what is checked here. */
static bool decode_meshopt(const char *mode, const char *filter, uint8_t *out, size_t count,
                           size_t stride, vista_bytes in)
{
    bool index_sized = stride == 2 || stride == 4;
    if (!strcmp(mode, "TRIANGLES"))
        return index_sized && count % 3 == 0 &&
               !meshopt_decodeIndexBuffer(out, count, stride, in.data, in.size);
    if (!strcmp(mode, "INDICES"))
        return index_sized && !meshopt_decodeIndexSequence(out, count, stride, in.data, in.size);
    if (strcmp(mode, "ATTRIBUTES") != 0 || !stride || stride % 4 || stride > 256 ||
        meshopt_decodeVertexBuffer(out, count, stride, in.data, in.size))
        return false;
    if (!strcmp(filter, "OCTAHEDRAL") && stride <= 8)
        meshopt_decodeFilterOct(out, count, stride);
    else if (!strcmp(filter, "QUATERNION") && stride == 8)
        meshopt_decodeFilterQuat(out, count, stride);
    else if (!strcmp(filter, "EXPONENTIAL"))
        meshopt_decodeFilterExp(out, count, stride);
    else
        return !*filter || !strcmp(filter, "NONE");
    return true;
}

static vista_bytes decompress(vista_gltf *g, const cJSON *extension)
{
    vista_bytes in = slice_of_buffer(g, extension);
    uint64_t count = vista_gltf_whole(g, extension, "count", 0);
    uint64_t stride = vista_gltf_whole(g, extension, "byteStride", 0);
    const char *mode = vista_gltf_text(g, extension, "mode");
    const char *filter = vista_gltf_text(g, extension, "filter");
    if (count * stride > VISTA_MIN((uint64_t)in.size * MAX_MESHOPT_GAIN, MAX_BUFFER_BYTES))
        vista_gltf_fail(g, extension, "its count is more than its bytes can hold");
    uint8_t *out = vista_gltf_ok(g) ? vista_arena_take(&g->arena, count * stride, 1) : NULL;
    if (vista_gltf_need(g, out) && !decode_meshopt(mode, filter, out, count, stride, in))
        vista_gltf_fail(g, extension, "its compressed bytes cannot be decoded");
    return (vista_bytes){out, count * stride};
}

vista_bytes vista_gltf_view(vista_gltf *g, uint32_t index)
{
    if (vista_gltf_ok(g) && !g->views[index].data) {
        const cJSON *view = g->lists[GLTF_VIEWS].items[index];
        const cJSON *compressed = vista_gltf_extension(view, "EXT_meshopt_compression");
        g->views[index] = compressed ? decompress(g, compressed) : slice_of_buffer(g, view);
    }
    return vista_gltf_ok(g) ? g->views[index] : (vista_bytes){0};
}

vista_bytes vista_gltf_view_of(vista_gltf *g, const cJSON *object)
{
    uint32_t index = vista_gltf_index(g, vista_gltf_member(object, "bufferView"), GLTF_VIEWS);
    if (index == VISTA_NONE)
        vista_gltf_fail(g, object, "it needs a bufferView");
    return vista_gltf_view(g, index);
}

vista_source_image vista_gltf_image(vista_gltf *g, uint32_t index)
{
    const cJSON *json = g->lists[GLTF_IMAGES].items[index];
    const char *uri = vista_gltf_text(g, json, "uri");
    vista_source_image image = {.name = vista_gltf_name(g, json)};
    if (is_data_uri(uri)) {
        image.file = decode_data_uri(g, json, uri, &g->source->arena);
    } else if (*uri) {
        vista_gltf_check(g, vista_source_load_image(g->source, NULL, vista_gltf_path_of(g, uri),
                                                    &image, g->error));
    } else {
        vista_bytes view = vista_gltf_view_of(g, json);
        char *copy = view.size
                         ? vista_arena_text(&g->source->arena, (const char *)view.data, view.size)
                         : "";
        if (vista_gltf_need(g, copy))
            image.file = (vista_bytes){(const uint8_t *)copy, view.size};
    }
    return image;
}
