#include "tests/model/fixtures.h"

#include "bake/geo/dataset.h"
#include "store/platform/platform.h"
#include "store/text/json.h"

static void add_quad(vista_geometry *shape, const vista_vertex c[4])
{
    const vista_vertex halves[2][3] = {{c[0], c[1], c[3]}, {c[0], c[3], c[2]}};
    for (int i = 0; i < 2; i++)
        if (vista_length(vista_face_vector(halves[i][0].position, halves[i][1].position,
                                           halves[i][2].position)) > 1e-9)
            assert_ok(vista_geometry_add_triangle(shape, halves[i], &test_error));
}

static vista_vertex vertex_at(vista_vec3 position, double u, double v)
{
    vista_vertex vertex = {
        .normal = {0, 1, 0}, .uvs = {{(float)u, (float)v}}, .color = {1, 1, 1, 1}};
    vista_vec3_narrow(vertex.position, position);
    return vertex;
}

static vista_geometry finish(vista_geometry shape, bool flat)
{
    shape.attributes = VISTA_HAS_UV0;
    if (flat)
        assert_ok(vista_geometry_shade_flat(&shape, &test_error));
    assert_ok(vista_geometry_tidy(&shape, &test_error));
    return shape;
}

vista_geometry make_hills(int cells, double side, double height)
{
    vista_geometry shape = {0};
    for (int i = 0; i < cells * cells; i++) {
        vista_vertex corners[4];
        for (int k = 0; k < 4; k++) {
            int column = i % cells + k / 2, row = i / cells + k % 2;
            double u = (double)column / cells, v = (double)row / cells;
            corners[k] =
                vertex_at((vista_vec3){u * side, height * sin(9 * u) * cos(7 * v), v * side}, u, v);
        }
        add_quad(&shape, corners);
    }
    return finish(shape, false);
}

vista_geometry make_ball(int rings)
{
    vista_geometry shape = {0};
    int sectors = 2 * rings;
    for (int i = 0; i < rings * sectors; i++) {
        vista_vertex corners[4];
        for (int k = 0; k < 4; k++) {
            int ring = i / sectors + k / 2, sector = i % sectors + k % 2;
            double up = VISTA_PI * ring / rings, around = VISTA_PI * (sector % sectors) / rings;
            double out = ring == rings ? 0 : sin(up);
            double u = i % sectors < rings ? 0.6 + 0.3 * sector / rings
                                           : 0.1 + 0.3 * (sector - rings) / rings;
            corners[k] = vertex_at((vista_vec3){out * sin(around), -cos(up), out * cos(around)}, u,
                                   (double)ring / rings);
        }
        add_quad(&shape, corners);
    }
    return finish(shape, true);
}

vista_geometry make_crown(int cards)
{
    vista_geometry shape = {0};
    uint64_t seed = 7;
    for (int i = 0; i < cards; i++) {
        double at[3], turn = random_between(&seed, 0, 2 * VISTA_PI);
        for (int axis = 0; axis < 3; axis++)
            at[axis] = random_between(&seed, -0.9, 0.9);
        vista_vertex corners[4];
        for (int k = 0; k < 4; k++) {
            double right = k % 2 ? 0.1 : -0.1, up = k < 2 ? -0.1 : 0.1;
            corners[k] = vertex_at(
                (vista_vec3){at[0] + right * cos(turn), at[1] + up, at[2] + right * sin(turn)},
                k % 2, k < 2);
        }
        add_quad(&shape, corners);
    }
    return finish(shape, true);
}

double area_of(const vista_geometry *geometry)
{
    double area = 0;
    for (size_t at = 0; at < geometry->indices.count; at += 3)
        area += vista_length(vista_geometry_face(geometry, at)) / 2;
    return area;
}

const char *save_model(const char *name, vista_geometry shape, const float color[3],
                       const vista_image *texture)
{
    vista_glb glb;
    vista_glb_begin(&glb, NULL);
    vista_source_material material = vista_default_material();
    memcpy(material.record.base_color, color, 3 * sizeof *color);
    if (texture)
        material.record.maps[VISTA_MAP_BASE_COLOR].texture = vista_glb_add_pixels(&glb, texture);
    material.record.double_sided = texture && vista_alpha_coverage(*texture, 255) < 1;
    material.record.alpha_mode =
        material.record.double_sided ? VISTA_ALPHA_MASK : VISTA_ALPHA_OPAQUE;
    vista_glb_add_material(&glb, &material);
    vista_glb_add_root(
        &glb, vista_glb_add_node(&glb, "Node", vista_glb_add_mesh(&glb, "Shape", &shape, 1), NULL));
    vista_geometry_free(&shape);
    assert_ok(vista_glb_save(&glb, scratch_path(name), &test_error));
    return scratch_path(name);
}

const vista_image *leaf_texture(void)
{
    enum { SIDE = 64 };
    static uint8_t pixels[SIDE][SIDE][4];
    static const vista_image image = {SIDE, SIDE, &pixels[0][0][0]};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            memcpy(pixels[y][x], (uint8_t[]){20, 200, 30, hypot(x - 31.5, y - 31.5) < 29 ? 255 : 0},
                   4);
    return &image;
}

const char *fbx_file(int up_axis, int centimetres, const char *vertices, const char *translation)
{
    return scratch_file(
        "t.fbx",
        text_of("; FBX 7.4.0\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
                "GlobalSettings: {\nProperties70: {\n"
                "P: \"UpAxis\", \"int\", \"Integer\", \"\",%d\n"
                "P: \"FrontAxis\", \"int\", \"Integer\", \"\",%d\n"
                "P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",%d\n"
                "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",%d\n}\n}\n"
                "Objects: {\nGeometry: 10, \"Geometry::sail\", \"Mesh\" {\n"
                "Vertices: *9 {\na: %s\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
                "Model: 20, \"Model::boat\", \"Mesh\" {\nVersion: 232\nProperties70: {\n"
                "P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",%s\n}\n}\n}\n"
                "Connections: {\nC: \"OO\",20,0\nC: \"OO\",10,20\n}\n",
                up_axis, 3 - up_axis, up_axis == 2 ? -1 : 1, centimetres, vertices, translation));
}

const char *collada_file(const char *asset, const char *vertices, const char *transform,
                         const char *profile)
{
    return json_file(
        "t.dae",
        text_of(
            "<?xml version='1.0'?>\n<COLLADA version='1.4.1'><asset>%s</asset><library_images>"
            "<image id='color'><init_from>color%%20map.png</init_from></image>"
            "<image id='cut'><init_from>file:///C:/art/cut.png</init_from></image></library_images>"
            "<library_effects><effect "
            "id='e'><profile_COMMON>%s</profile_COMMON></effect></library_effects>"
            "<library_materials><material id='m'><instance_effect "
            "url='#e'/></material></library_materials>"
            "<library_geometries><geometry id='g'><mesh><source id='p'>"
            "<float_array id='a' count='9'>%s</float_array><technique_common>"
            "<accessor source='#a' count='3' stride='3'><param name='X' type='float'/>"
            "<param name='Y' type='float'/><param name='Z' "
            "type='float'/></accessor></technique_common></source>"
            "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
            "<triangles count='1' material='s'><input semantic='VERTEX' source='#v' "
            "offset='0'/><p>0 1 2</p>"
            "</triangles></mesh></geometry></library_geometries><library_visual_scenes>"
            "<visual_scene id='w'><node id='n'>%s<instance_geometry url='#g'><bind_material>"
            "<technique_common><instance_material symbol='s' target='#m'/></technique_common>"
            "</bind_material></instance_geometry></node></visual_scene></library_visual_scenes>"
            "<scene><instance_visual_scene url='#w'/></scene></COLLADA>",
            asset, profile, vertices, transform));
}

const char *convert_image(const char *path, const char *driver, const char *name)
{
    vista_gdal_enter();
    GDALDatasetH from = GDALOpen(path, GA_ReadOnly);
    GDALDatasetH to = GDALCreateCopy(GDALGetDriverByName(driver), scratch_path(name), from, false,
                                     NULL, NULL, NULL);
    require(to);
    GDALClose(to);
    GDALClose(from);
    vista_gdal_leave();
    return scratch_path(name);
}

cJSON *json_in(const char *glb)
{
    uint8_t *bytes;
    size_t size;
    uint32_t length;
    cJSON *json;
    assert_ok(vista_file_read(glb, 1 << 26, &bytes, &size, &test_error));
    memcpy(&length, bytes + 12, sizeof length);
    assert_ok(vista_json_parse((const char *)bytes + 20, length, &json, &test_error));
    free(bytes);
    return json;
}

const char *bake_description(const char *json)
{
    const char *world = scratch_path("world.vista");
    run_json("vistalod bake %s -o %s --json", json_file("world.json", json), world);
    return world;
}

void open_world(opened_world *world, const char *path)
{
    *world = (opened_world){0};
    assert_ok(vista_archive_open_file(&world->file, path, &test_error));
    assert_ok(vista_parse_manifest(read_blob(world, &world->file.manifest), &world->manifest,
                                   &test_error));
}

void close_world(opened_world *world)
{
    vista_archive_close(&world->file);
    vista_arena_free(&world->arena);
}

vista_bytes read_blob(opened_world *world, const vista_blob_ref *ref)
{
    uint8_t *bytes = vista_arena_take(&world->arena, ref->size, 1);
    assert_ok(vista_archive_decode(&world->file, ref->hash, bytes, ref->size, &test_error));
    return (vista_bytes){bytes, ref->size};
}

vista_mesh_blob read_mesh(opened_world *world, const vista_blob_ref *ref)
{
    vista_mesh_blob mesh;
    assert_ok(vista_parse_mesh(read_blob(world, ref), &mesh, &test_error));
    return mesh;
}

static vista_status note_tile(void *user, const vista_tile_record *tile,
                              const vista_blob_ref *blobs, int depth, bool *descend,
                              vista_error *error)
{
    (void)descend, (void)error;
    tiles *list = user;
    require(list->count < VISTA_COUNT_OF(list->items));
    list->items[list->count++] =
        (struct tile){*tile, tile->blob_count ? *blobs : (vista_blob_ref){0}, depth};
    return VISTA_OK;
}

const tiles *list_tiles(opened_world *world, vista_layer_role role)
{
    static tiles list;
    list.count = 0;
    require(world->manifest.layer_count == 1 && world->manifest.layers->role == role);
    assert_ok(vista_archive_walk(&world->file, &world->manifest.layers->roots, note_tile, &list,
                                 &test_error));
    return &list;
}
