/* Models, scenes and proxies as they lie in a baked world. */
#include "tests/model/fixtures.h"
#include <inttypes.h>

static const float white[] = {1, 1, 1}, red[] = {1, 0, 0};

TEST(thin_lines_keep_their_coverage_as_a_texture_shrinks)
{
    vista_image image;
    vista_mips mips;
    uint64_t seed = 5;
    require(vista_image_create(&image, 256, 256));
    for (int i = 0; i < 256 * 256; i++)
        image.pixels[i * 4 + 3] = random_below(&seed, 4) ? 0 : 255;
    for (int keep = 0; keep < 2; keep++) {
        require(vista_mips_build(&mips, image, true, keep ? 0.5f : 0));
        assert_near(vista_alpha_coverage(mips.sizes[3], 128), keep ? 0.25 : 0, 0.04);
        vista_mips_free(&mips);
    }
    free(image.pixels);
}

TEST(vegetation_gets_an_impostor_and_models_share_their_textures)
{
    save_model("bush.glb", make_crown(600), white, leaf_texture());
    opened_world world;
    open_world(&world,
               bake_description("{'models':{'a':{'source':'bush.glb','category':'vegetation'},"
                                "'b':{'source':'bush.glb','scale':3}},'scenes':[]}"));
    const vista_manifest *m = &world.manifest;
    assert_int_equal(m->texture_count, 4); /* the leaves, the cards, and two for the octahedron */
    require(m->octahedral[0].count == 2 && !m->octahedral[1].size);
    assert_int_equal(m->models[0].meshes[VISTA_IMPOSTOR].count, 8); /* nothing shows from above */
    assert_int_equal(m->models[1].meshes[VISTA_IMPOSTOR].size, 0);
    const vista_part *part = read_mesh(&world, m->models[1].meshes).mesh.parts;
    assert_near(part->texture_span, 0.6, 1e-3);
    const vista_texture_chain *chain = &m->textures[m->materials[part->material].maps->texture];
    require(chain->sizes[0].count == 64 && chain->sizes[2].count == 16 && !chain->sizes[3].size);

    part = read_mesh(&world, &m->models[0].meshes[VISTA_IMPOSTOR]).mesh.parts;
    const vista_material_record *material = &m->materials[part->material];
    require(material->alpha_mode == VISTA_ALPHA_MASK && !material->double_sided);
    vista_texture atlas;
    assert_ok(vista_parse_texture(read_blob(&world, m->textures[material->maps->texture].sizes),
                                  &atlas, &test_error));
    const uint8_t *middle = atlas.data + (64 * atlas.width + 64) * 4;
    require(middle[0] < 30 && middle[1] > 190 && atlas.data[3] == 0);
    require(vista_alpha_coverage((vista_image){atlas.width, atlas.height, (uint8_t *)atlas.data},
                                 128) > 0.3);
    close_world(&world);
}

static const char *save_scene(const char *extra_node)
{
    const float corners[] = {0, 0, 0, 2, 0, 0, 0, 1, 0};
    return gltf_file(
        "level.gltf", corners, sizeof corners,
        text_of(
            "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3}],"
            "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[%s"
            "{'name':'a','mesh':0},{'name':'a','mesh':0,'translation':[0,0,9],'scale':[-1,3,1]},"
            "{'name':'b','mesh':0,'translation':[20,0,0],'rotation':[0,0.70710678,0,0.70710678]},"
            "{'name':'sheared','mesh':0,'matrix':[1,0,0,0,5,1,0,0,0,0,1,0,30,0,0,1]}]",
            extra_node));
}

static uint64_t sum_of_ids(const char *path)
{
    opened_world world;
    open_world(&world, path);
    const tiles *list = list_tiles(&world, VISTA_ROLE_OBJECTS);
    uint64_t sum = 0;
    for (const struct tile *t = list->items; t < list->items + list->count; t++) {
        vista_instance_blob blob = {0};
        if (t->content.kind == VISTA_BLOB_INSTANCES && t->record.origin[0] + t->record.min[0] < 500)
            assert_ok(vista_parse_instances(read_blob(&world, &t->content), &blob, &test_error));
        for (uint32_t i = 0; i < blob.id_count; i++)
            sum += blob.ids[i];
    }
    close_world(&world);
    return sum;
}

TEST(a_scene_becomes_instances_that_stand_where_its_nodes_did)
{
    const char *world = scratch_path("world.vista"), *copy = scratch_path("copy.glb");
    const cJSON *report = run_json("vistalod bake %s -o %s --json", save_scene(""), world);
    assert_int_equal(json_number(report, "instances"), 4);
    assert_int_equal(json_number(report, "models"), 2);
    uint64_t ids = sum_of_ids(world);
    run_json("vistalod bake %s -o %s --json",
             save_scene("{'name':'new','mesh':0,'translation':[9000,0,0]},"), world);
    require(ids != 0 && sum_of_ids(world) == ids);

    save_scene("");
    bake_description("{'scenes':[{'source':'level.gltf','position':[100,5,0],'yaw':90}]}");
    run_json("vistalod export %s -o %s --json", world, copy);
    report = run_json("vistalod lod %s -o %s --levels 1 --json", copy, scratch_path("out.glb"));
    static const double expected[2][3] = {{91, 5, -2}, {102, 8, 35}};
    for (int i = 0; i < 6; i++)
        assert_near(json_number(report, text_of("bounds.%s.%d", i < 3 ? "min" : "max", i % 3)),
                    expected[i / 3][i % 3], 0.01);
}

TEST(a_scene_keeps_the_extras_that_are_asked_for_and_children_inherit_them)
{
    save_scene("{'name':'inn','children':[1],'extras':{'owner':'Ada','locked':false,'note':1}},"
               "{'name':'door','mesh':0,'extras':{'locked':true}},");
    const char *description =
        scratch_file("door.json", "{\"scenes\": {\"source\": \"level.gltf\", \"keep\": [\"name\", "
                                  "\"owner\", \"locked\", \"colour\"]}}");
    const char *world = scratch_path("world.vista");
    assert_contains(run("vistalod bake %s -o %s", description, world).err,
                    "no glTF node has \"colour\"");
    const char *plain = scratch_path("plain.vista");
    run_json("vistalod bake %s -o %s --json", scratch_path("level.gltf"), plain);
    uint64_t with_door = sum_of_ids(plain);
    run_json("vistalod bake %s -o %s --json", save_scene(""), plain);
    outcome found =
        run("vistalod properties %s %" PRIu64 " --json", world, with_door - sum_of_ids(plain));
    assert_contains(found.out, "{\"owner\":\"Ada\",\"name\":\"door\",\"locked\":true}");
}

typedef struct edge {
    float from[3], to[3];
} edge;
typedef VISTA_ARRAY(edge) edges;

static int compare_edges(const void *a, const void *b)
{
    for (int i = 0; i < 6; i++)
        if (((const float *)a)[i] != ((const float *)b)[i])
            return ((const float *)a)[i] < ((const float *)b)[i] ? -1 : 1;
    return 0;
}

static void add_edges(const vista_mesh *mesh, edges *all)
{
    for (uint32_t at = 0; at < mesh->index_count; at++) {
        edge e;
        memcpy(e.from, vista_mesh_vertex(mesh, vista_mesh_index(mesh, at)).position, sizeof e.from);
        memcpy(e.to,
               vista_mesh_vertex(mesh, vista_mesh_index(mesh, at - at % 3 + (at + 1) % 3)).position,
               sizeof e.to);
        require(VISTA_PUSH(NULL, *all, e));
    }
}

/* Takes tiles at random so that each place is drawn once. In a closed surface with no cracks, each
 * edge has a twin that runs the other way. */
static uint32_t check_a_cut(opened_world *world, const tiles *list, uint64_t *seed, uint32_t odds)
{
    edges all = {0};
    int taken_depth = INT32_MAX;
    for (const struct tile *t = list->items; t < list->items + list->count; t++) {
        bool leaf = t + 1 == list->items + list->count || t[1].depth <= t->depth;
        if (t->depth > taken_depth)
            continue;
        taken_depth = t->content.kind == VISTA_BLOB_MESH && (leaf || random_below(seed, 4) < odds)
                          ? t->depth
                          : INT32_MAX;
        if (taken_depth == t->depth) {
            vista_mesh mesh = read_mesh(world, &t->content).mesh;
            require(t->content.size <= VISTA_MAX_TILE_BLOB_BYTES);
            add_edges(&mesh, &all);
        }
    }
    require(all.items);
    qsort(all.items, all.count, sizeof(edge), compare_edges);
    VISTA_EACH (const edge, e, all) {
        edge twin = {{e->to[0], e->to[1], e->to[2]}, {e->from[0], e->from[1], e->from[2]}};
        require(bsearch(&twin, all.items, all.count, sizeof twin, compare_edges));
    }
    uint32_t triangles = (uint32_t)all.count / 3;
    VISTA_FREE_ARRAY(NULL, all);
    return triangles;
}

TEST(a_mesh_larger_than_a_bucket_becomes_tiles_without_cracks)
{
    vista_geometry ball = make_ball(90);
    uint32_t triangles = vista_geometry_triangles(&ball);
    save_model("planet.glb", ball, red, NULL);
    opened_world world;
    open_world(&world, bake_description("{'bucketSize':256,'scenes':[{'source':'planet.glb','scale'"
                                        ":310,'position':[77,0,-31]}]}"));
    const tiles *list = list_tiles(&world, VISTA_ROLE_MESHES);
    uint64_t seed = 2;
    assert_int_equal(check_a_cut(&world, list, &seed, 0), triangles);
    require(check_a_cut(&world, list, &seed, 4) < triangles / 3);
    for (int i = 0; i < 5; i++)
        check_a_cut(&world, list, &seed, 2);
    close_world(&world);
}

TEST(every_structure_is_a_feature_of_its_leafs_proxy_and_of_those_above)
{
    enum { HOUSES = 3000 };
    save_model("house.glb", make_ball(8), red, NULL);
    static char rows[HOUSES * 32] = "x,y,z,model\n5,0,5,prop\n";
    for (size_t i = 0, at = strlen(rows); i < HOUSES; i++)
        at += (size_t)snprintf(rows + at, sizeof rows - at, "%zu,0,%zu,house\n", 10 + i % 60 * 30,
                               10 + i / 60 * 30);
    scratch_file("town.csv", rows);
    opened_world world;
    open_world(&world, bake_description(
                           "{'bucketSize':512,'instances':[{'source':'town.csv'}],'models':{'prop':"
                           "{'source':'house.glb'},"
                           "'house':{'source':'house.glb','scale':6,'category':'structures'}}}"));
    const tiles *list = list_tiles(&world, VISTA_ROLE_OBJECTS);
    uint32_t own = 0, topmost = 0;
    for (const struct tile *t = list->items; t < list->items + list->count; t++) {
        if (t->content.kind != VISTA_BLOB_MESH)
            continue;
        vista_mesh_blob proxy = read_mesh(&world, &t->content);
        bool is_leafs_own =
            t[1].content.kind == VISTA_BLOB_INSTANCES && t[1].record.level == t->record.level;
        require(t->content.size <= VISTA_MAX_TILE_BLOB_BYTES && proxy.mesh.part_count == 1);
        require((t->record.error == 0) == is_leafs_own);
        assert_memory_equal(proxy.mesh.colors, ((uint8_t[]){255, 0, 0, 255}), 4);
        own += is_leafs_own ? proxy.feature_count : 0;
        topmost += t->depth == 0 ? proxy.feature_count : 0;
    }
    assert_int_equal(own, HOUSES);
    assert_int_equal(topmost, HOUSES);
    close_world(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thin_lines_keep_their_coverage_as_a_texture_shrinks),
        cmocka_unit_test(vegetation_gets_an_impostor_and_models_share_their_textures),
        cmocka_unit_test(a_scene_becomes_instances_that_stand_where_its_nodes_did),
        cmocka_unit_test(a_scene_keeps_the_extras_that_are_asked_for_and_children_inherit_them),
        cmocka_unit_test(a_mesh_larger_than_a_bucket_becomes_tiles_without_cracks),
        cmocka_unit_test(every_structure_is_a_feature_of_its_leafs_proxy_and_of_those_above)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
