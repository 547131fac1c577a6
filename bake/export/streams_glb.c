/* The JSON of compressed streams. */
#include "bake/export/streams.h"

#define MESHOPT "EXT_meshopt_compression"

/* The first buffer is the file's own. The second has no bytes: the views are decoded into it. */
enum { OWN_BUFFER, DECODED_BUFFER };

static cJSON *need_decoded_buffer(vista_glb *glb)
{
    if (!glb->counts[GLTF_BUFFERS]) {
        vista_glb_add(glb, GLTF_BUFFERS);
        cJSON *decoded = vista_glb_add(glb, GLTF_BUFFERS);
        vista_glb_set_number(glb, decoded, "byteLength", 0);
        vista_glb_set(glb, vista_glb_extension(glb, decoded, MESHOPT), "fallback",
                      cJSON_CreateTrue());
        vista_glb_list_name(glb, "extensionsUsed", "KHR_mesh_quantization");
        vista_glb_list_name(glb, "extensionsRequired", "KHR_mesh_quantization");
        vista_glb_list_name(glb, "extensionsRequired", MESHOPT);
    }
    return cJSON_GetArrayItem(vista_gltf_member(glb->json, "buffers"), DECODED_BUFFER);
}

static void add_view(vista_glb *glb, const vista_stream *stream, bool is_instances, uint32_t buffer,
                     size_t start)
{
    cJSON *decoded = need_decoded_buffer(glb), *view = vista_glb_add(glb, GLTF_VIEWS);
    const double offset = cJSON_GetNumberValue(vista_gltf_member(decoded, "byteLength"));
    const double length = (double)(stream->count * stream->stride);
    vista_glb_set_number(glb, decoded, "byteLength", offset + 4 * ceil(length / 4));
    vista_glb_set_number(glb, view, "buffer", DECODED_BUFFER);
    vista_glb_set_number(glb, view, "byteOffset", offset);
    vista_glb_set_number(glb, view, "byteLength", length);
    if (stream->name && !is_instances)
        vista_glb_set_number(glb, view, "byteStride", stream->stride);
    if (!is_instances)
        vista_glb_set_number(glb, view, "target",
                             stream->name ? GLTF_ARRAY_BUFFER : GLTF_ELEMENT_ARRAY_BUFFER);

    cJSON *packed = vista_glb_extension(glb, view, MESHOPT);
    vista_glb_set_number(glb, packed, "buffer", buffer);
    vista_glb_set_number(glb, packed, "byteOffset", (double)(start + stream->offset));
    vista_glb_set_number(glb, packed, "byteLength", (double)stream->size);
    vista_glb_set_number(glb, packed, "byteStride", stream->stride);
    vista_glb_set_number(glb, packed, "count", (double)stream->count);
    vista_glb_set_text(glb, packed, "mode", stream->name ? "ATTRIBUTES" : "TRIANGLES");
    if (stream->filter)
        vista_glb_set_text(glb, packed, "filter", stream->filter);
}

static void add_accessor(vista_glb *glb, const vista_stream *stream)
{
    cJSON *accessor = vista_glb_add_accessor_of(glb, vista_glb_last(glb, GLTF_VIEWS), stream->type,
                                                stream->width, stream->count);
    if (stream->is_normalized)
        vista_glb_set(glb, accessor, "normalized", cJSON_CreateTrue());
    if (!stream->name || strcmp(stream->name, "POSITION") != 0)
        return;
    vista_glb_set(glb, accessor, "min", cJSON_CreateDoubleArray(stream->box.min, 3));
    vista_glb_set(glb, accessor, "max", cJSON_CreateDoubleArray(stream->box.max, 3));
}

uint32_t vista_glb_add_streams(vista_glb *glb, const vista_streams *streams, const char *uri)
{
    const uint32_t first = glb->counts[GLTF_ACCESSORS];
    uint32_t buffer = OWN_BUFFER;
    size_t start = 0;
    glb->failed |= streams->failed;
    need_decoded_buffer(glb);
    if (uri) {
        cJSON *shared = vista_glb_add(glb, GLTF_BUFFERS);
        vista_glb_set_text(glb, shared, "uri", uri);
        vista_glb_set_number(glb, shared, "byteLength", (double)streams->bytes.count);
        buffer = vista_glb_last(glb, GLTF_BUFFERS);
    } else {
        start = vista_glb_append(glb, (vista_bytes){streams->bytes.items, streams->bytes.count});
    }
    VISTA_EACH (const vista_stream, stream, streams->list) {
        add_view(glb, stream, streams->is_instances, buffer, start);
        add_accessor(glb, stream);
    }
    return first;
}

void vista_glb_use_group(vista_glb *glb, cJSON *owner, const vista_streams *streams,
                         const vista_stream_group *group, uint32_t first_accessor)
{
    if (streams->is_instances) {
        owner = vista_glb_extension(glb, owner, "EXT_mesh_gpu_instancing");
        vista_glb_list_name(glb, "extensionsRequired", "EXT_mesh_gpu_instancing");
    }
    cJSON *attributes = vista_glb_object(glb, owner, "attributes");
    for (size_t i = group->first; i < group->end; i++) {
        const char *name = streams->list.items[i].name;
        vista_glb_set_number(glb, name ? attributes : owner, name ? name : "indices",
                             (double)(first_accessor + i));
    }
}
