/* A glTF or GLB file, read and then baked into levels. */
#include "tests/fuzz/target.h"
#include "tests/model/fixtures.h"

#define POINTS "{'bufferView':0,'componentType':5126,'type':'VEC3','count':4}"
#define STRIP "'primitives':[{'attributes':{'POSITION':0},'mode':5,'material':0}]"

static const char *const documents[] = {
    ("'accessors':[" POINTS "],'meshes':[{" STRIP "},{'name':'a_LOD1'," STRIP "}],"
     "'materials':[{'alphaMode':'MASK','alphaCutoff':0.4,'emissiveFactor':[1,0,0],'extras':{'a':1},"
     "'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,1],'metallicFactor':0.5}}],"
     "'nodes':[{'children':[1],'rotation':[0,1,0,0],'translation':[5,0,0]},{'mesh':0,'scale':[-2,1,"
     "1],"
     "'extensions':{'MSFT_lod':{'ids':[2]}}},{'mesh':1}],'scenes':[{'nodes':[0]}],'scene':0"),

    ("'accessors':[" POINTS "],'meshes':[{" STRIP "}],'materials':[{}],'nodes':[{'mesh':0,"
     "'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,2,3,4,1],'extensions':{'EXT_mesh_gpu_instancing':"
     "{'attributes':{'TRANSLATION':0}}}}]"),

    ("'accessors':[" POINTS ",{'bufferView':0,'byteOffset':48,'componentType':5126,'type':'VEC4',"
     "'count':4},{'componentType':5121,'type':'VEC4','count':4}],'skins':[{'joints':[1]}],"
     "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':2},'mode':6}]}]"
     ","
     "'nodes':[{'mesh':0,'skin':0},{'translation':[0,0,3]}]"),

    ("'bufferViews':[{'buffer':0,'byteLength':48,'byteStride':12},{'buffer':0,'byteLength':16}],"
     "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':"
     "1,"
     "'indices':{'bufferView':1,'componentType':5123},'values':{'bufferView':1,'byteOffset':0}}},"
     "{'bufferView':0,'componentType':5121,'normalized':true,'type':'VEC4','count':3}],"
     "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':1}}]}],'nodes':[{'mesh':0}]")};

static void prepare(seed_list *seeds)
{
    static const float square_and_weights[28] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 1,
                                                 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    static const float white[] = {1, 1, 1};
    for (size_t i = 0; i < VISTA_COUNT_OF(documents); i++)
        add_seed_file(seeds, gltf_file("seed.gltf", square_and_weights, sizeof square_and_weights,
                                       documents[i]));
    add_seed_file(seeds, save_model("seed.glb", make_crown(4), white, leaf_texture()));
    add_seed_file(seeds, save_model("seed.glb", make_hills(6, 2, 1), white, NULL));
    add_seed_file(seeds, SOURCE_DIR "/tests/fuzz/found/solid-of-no-size.glb");
}

static bool run_gltf(vista_bytes input)
{
    static const char *path;
    const vista_model_options options = {save_input(&path, "model.gltf", input), .levels = 2,
                                         .impostor = VISTA_NO};
    vista_baked_model *model = NULL;
    const bool accepted = !vista_model_bake(&options, &model, &test_error);
    vista_baked_model_free(model);
    return accepted;
}

const fuzz_target gltf_target = {"gltf", prepare, run_gltf, true, 400};
