/* 3D Tiles: an input is the content of one tileset, or else the subtree of another. */
#include "bake/tileset/tileset.h"
#include "tests/bake/tile_files.h"
#include "tests/fuzz/target.h"

#define BOX "'boundingVolume': {'box': [0, 0, 0, 9, 0, 0, 0, 9, 0, 0, 0, 9]}"

static void prepare(seed_list *seeds)
{
    const vista_bytes model = make_glb((glb_parts){0});
    const vista_bytes parts[] = {sample_b3dm(), sample_i3dm(model)};
    const vista_bytes all[] = {
        parts[0],
        parts[1],
        make_composite(parts, 2),
        sample_metadata_glb(),
        json_bytes(
            "{'asset': {'version': '1.1'}, 'groups': [{'properties': {'a': 1}}], 'root': {" BOX
            ", 'refine': 'ADD', 'transform': [1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1], 'contents': "
            "[{'uri': 'model.glb', 'group': 0}], 'children': [{" BOX
            ", 'content': {'uri': 'model.glb'}}]}}"),
        make_subtree(
            "{'buffers': [{'byteLength': 1}], 'bufferViews': [{'buffer': 0, 'byteLength': 1}],"
            " 'tileAvailability': {'bitstream': 0}, 'contentAvailability': [{'constant': 1}]}",
            BYTES_OF(((uint8_t[]){7})))};
    save_bytes("model.glb", model);
    write_json("content.json", "{'asset': {'version': '1.1'}, 'root': {" BOX
                               ", 'content': {'uri': 'input.tile'}}}");
    write_json("implicit.json",
               "{'asset': {'version': '1.1'}, 'root': {" BOX ", 'content': {'uri': 'model.glb'},"
               " 'implicitTiling': {'subdivisionScheme': 'QUADTREE', 'subtreeLevels': 2,"
               " 'availableLevels': 3, 'subtrees': {'uri': 'input.tile'}}}}");
    for (size_t i = 0; i < VISTA_COUNT_OF(all); i++)
        add_seed(seeds, all[i].data, all[i].size);
}

static bool read_tileset(const char *path)
{
    vista_tileset_source read;
    const vista_tileset_options options = {&(vista_model_options){path}, "set",
                                           .area = vista_rect_everything()};
    const bool is_read = vista_tileset_read(&read, &options, &test_error) == VISTA_OK;
    for (size_t i = 0; is_read && i < read.source.meshes.count; i++)
        VISTA_EACH (const vista_vertex, vertex, read.source.meshes.items[i].geometry.vertices)
            require(vertex->material < read.source.materials.count &&
                    vertex->owner <= read.features.count);
    for (size_t i = 0; is_read && i < read.instances.count; i++)
        require(read.source.meshes.items[read.instances.items[i].mesh].geometry.indices.count &&
                read.features.items[read.instances.items[i].feature].is_instance);
    vista_tileset_source_free(&read);
    return is_read;
}

static bool run_tileset(vista_bytes input)
{
    static const char *path, *content, *implicit;
    save_input(&path, "input.tile", input);
    content = content ? content : scratch_path("content.json");
    implicit = implicit ? implicit : scratch_path("implicit.json");
    return read_tileset(content) || read_tileset(implicit);
}

const fuzz_target tileset_target = {"tileset", prepare, run_tileset, false, 3000};
