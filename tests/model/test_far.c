/* Coordinates of a map's size keep their millimetres, from any format to what is written. */
#include <zlib.h>

#include "bake/model/read.h"
#include "tests/model/reading.h"

static const vista_vec3 far[3] = {{500000.13, 5200000.17, 400.01},
                                  {500000.23, 5200000.17, 400.01},
                                  {500000.13, 5200000.27, 400.11}};
#define A "500000.13 5200000.17 400.01"
#define B "500000.23 5200000.17 400.01"
#define C "500000.13 5200000.27 400.11"
#define NEAR "0 0 0 0.1 0 0 0 0.1 0.1"
#define OBJ "v " A "\nv " B "\nv " C "\nf 1 2 3\n"

static void assert_far(const char *path)
{
    assert_corners((vista_model_options){.source = path}, far);
}

typedef struct buffer {
    uint8_t bytes[2048];
    size_t size, word; /* the size of an FBX record's numbers */
} buffer;

static void put(buffer *b, const void *bytes, size_t size)
{
    memcpy(b->bytes + b->size, bytes, size);
    b->size += size;
}

#define PUT(b, literal) put(b, literal, sizeof(literal) - 1)

TEST(text_formats_and_ply_in_either_byte_order)
{
    assert_far(scratch_file("a.obj", OBJ));
    assert_far(scratch_file("a.stl",
                            "solid a\nfacet normal 0 0 1\nouter loop\nvertex " A "\nvertex " B
                            "\nvertex " C "\nendloop\nendfacet\nendsolid a\n"));
    assert_far(scratch_file("a.ac", "AC3Db\nOBJECT poly\nnumvert 3\n" A "\n" B "\n" C
                                    "\nnumsurf 1\nSURF 0\nrefs 3\n0 0 0\n1 0 0\n2 0 0\nkids 0\n"));
    const char *header = "ply\nformat %s 1.0\nelement vertex 3\nproperty double x\nproperty double "
                         "y\nproperty double z\n"
                         "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n%s";
    assert_far(scratch_file("a.ply", text_of(header, "ascii", A "\n" B "\n" C "\n3 0 1 2\n")));
    for (size_t flip = 0; flip <= 7; flip += 7) {
        buffer b = {0};
        const char *text = text_of(header, flip ? "binary_big_endian" : "binary_little_endian", "");
        put(&b, text, strlen(text));
        for (size_t i = 0; i < sizeof far; i++)
            put(&b, (const uint8_t *)far + (i ^ flip), 1);
        PUT(&b, "\3\0\1\2");
        assert_far(scratch_bytes("a.ply", b.bytes, b.size));
    }
}

TEST(collada_vertices_and_nodes)
{
    assert_far(collada_file("", A "\n" B "\n" C, "", ""));
    assert_far(collada_file("", NEAR, "<translate>" A "</translate>", ""));
    assert_far(collada_file(
        "", NEAR, "<matrix>1 0 0 500000.13 0 1 0 5200000.17 0 0 1 400.01 0 0 0 1</matrix>", ""));
    assert_far(collada_file("<unit meter='0.01'/>", "0 0 0 10 0 0 0 10 10",
                            "<translate>50000013 520000017 40001</translate>", ""));
    assert_far(collada_file(
        "",
        "500000.13 400.01 -5200000.17 500000.23 400.01 -5200000.17 500000.13 400.11 -5200000.27",
        "<rotate>1 0 0 90</rotate>", ""));
}

/* Returns where the record starts, for end_record. */
static size_t begin_record(buffer *b, const char *name, size_t count, const void *properties,
                           size_t size)
{
    size_t start = b->size;
    b->size += b->word;
    put(b, &count, b->word);
    put(b, &size, b->word);
    put(b, &(uint8_t){(uint8_t)strlen(name)}, 1);
    put(b, name, strlen(name));
    put(b, properties, size);
    memcpy(b->bytes + start, &b->size, b->word);
    return start;
}

static void end_record(buffer *b, size_t start)
{
    b->size += 3 * b->word + 1;
    memcpy(b->bytes + start, &b->size, b->word);
}

#define RECORD(b, name, count, literal) begin_record(b, name, count, literal, sizeof(literal) - 1)
#define ID(byte) "L" byte "\0\0\0\0\0\0\0"
#define TEXT(length, text) "S" length "\0\0\0" text

static void put_objects(buffer *b, const vista_vec3 points[3], vista_vec3 place)
{
    size_t record =
        RECORD(b, "Geometry", 3, ID("\1") TEXT("\13", "a\0\1Geometry") TEXT("\4", "Mesh"));
    buffer p = {"d\11\0\0\0\1", 13};
    uLongf length = 200;
    require(compress(p.bytes + p.size, &length, (const Bytef *)points, sizeof far) == Z_OK);
    p.bytes[9] = (uint8_t)length;
    begin_record(b, "Vertices", 1, p.bytes, p.size + length);
    RECORD(b, "PolygonVertexIndex", 1,
           "i\3\0\0\0\0\0\0\0\14\0\0\0\0\0\0\0\1\0\0\0\375\377\377\377");
    end_record(b, record);
    record = RECORD(b, "Model", 3, ID("\2") TEXT("\10", "b\0\1Model") TEXT("\4", "Mesh"));
    RECORD(b, "Version", 1, "I\350\0\0\0");
    size_t table = RECORD(b, "Properties70", 0, "");
    p.size = 0;
    PUT(&p, TEXT("\17", "Lcl Translation") TEXT("\17", "Lcl Translation") TEXT("\0", "")
                TEXT("\1", "A"));
    for (int k = 0; k < 3; k++)
        PUT(&p, "D"), put(&p, &(double[]){place.x, place.y, place.z}[k], sizeof(double));
    begin_record(b, "P", 7, p.bytes, p.size);
    end_record(b, table);
    end_record(b, record);
}

static const char *binary_fbx(uint32_t version, const vista_vec3 points[3], vista_vec3 place)
{
    buffer b = {"Kaydara FBX Binary  \0\x1a", 23, version >= 7500 ? 8 : 4};
    put(&b, &version, sizeof version);
    size_t record = RECORD(&b, "FBXHeaderExtension", 0, "");
    RECORD(&b, "FBXVersion", 1, "I\350\34\0\0");
    end_record(&b, record);
    record = RECORD(&b, "Objects", 0, "");
    put_objects(&b, points, place);
    end_record(&b, record);
    record = RECORD(&b, "Connections", 0, "");
    RECORD(&b, "C", 3, TEXT("\2", "OO") ID("\2") ID("\0"));
    RECORD(&b, "C", 3, TEXT("\2", "OO") ID("\1") ID("\2"));
    end_record(&b, record);
    return scratch_bytes("b.fbx", b.bytes, b.size + 3 * b.word + 1);
}

TEST(fbx_vertices_and_nodes_as_text_and_in_binary)
{
    assert_far(fbx_file(
        1, 100,
        "500000.13,5200000.17,400.01,500000.23,5200000.17,400.01,\n500000.13,5200000.27,400.11",
        "0,0,0"));
    assert_far(fbx_file(1, 100, "0,0,0,0.1,0,0,0,0.1,0.1", "500000.13,5200000.17,400.01"));
    const vista_vec3 near[3] = {{0, 0, 0}, {0.1, 0, 0}, {0, 0.1, 0.1}};
    for (uint32_t version = 7400; version <= 7500; version += 100) {
        assert_corners((vista_model_options){binary_fbx(version, far, *near), .unit = 1}, far);
        assert_corners((vista_model_options){binary_fbx(version, near, *far), .unit = 1}, far);
    }
}

TEST(lod_keeps_the_place)
{
    const char *out = scratch_path("out.glb");
    const cJSON *report = run_json("vistalod lod %s -o %s --json", scratch_file("a.obj", OBJ), out);
    assert_near(json_number(report, "bounds.max.1"), 5200000.27, 1e-3);
    assert_far(out);
}

/* The box round all that a GLB file's meshes hold, to full precision. */
static vista_box bounds_in(const char *path)
{
    vista_source_model source;
    vista_box box = vista_box_empty();
    assert_ok(vista_source_read(&source, &(vista_model_options){.source = path}, &test_error));
    VISTA_EACH (const vista_mesh_place, p, source.placements)
        VISTA_EACH (const vista_vertex, v, source.meshes.items[p->mesh].geometry.vertices)
            vista_box_include(&box,
                              vista_affine_point(&p->transform, vista_vec3_widen(v->position)), 0);
    vista_source_free(&source);
    return box;
}

TEST(a_scene_keeps_the_place_as_an_instance_and_in_tiles)
{
    for (int side = 1; side <= 100; side += 99) {
        scratch_file("a.obj",
                     text_of("v " A "\nv %d.23 5200000.17 400\nv 500000.13 %d.27 401\nf 1 2 3\n",
                             500000 + side, 5200000 + side));
        const char *world =
            bake_description("{'bucketSize':64,'scenes':{'source':'a.obj','up':'z'}}");
        const cJSON *report =
            run_json("vistalod export %s -o %s --json", world, scratch_path("out.glb"));
        assert_int_equal(json_number(report, "instances"), side == 1);
        vista_box box = bounds_in(scratch_path("out.glb"));
        assert_near(box.max[0], 500000.23 + side, 0.005);
        assert_near(box.min[2], -5200000.27 - side, 0.005);
        assert_near(box.max[2], -5200000.17, 0.005);
    }
}

TEST(a_scan_on_a_map_is_taken_to_have_z_up)
{
    const char *world = scratch_path("scan.vista"), *out = scratch_path("out.glb");
    assert_contains(run("vistalod bake %s -o %s", scratch_file("a.obj", OBJ), world).err,
                    "Z is taken as up");
    run_json("vistalod export %s -o %s --json", world, out);
    assert_near(bounds_in(out).max[1], 400.11, 0.005);
}

TEST(a_model_far_from_its_origin_is_brought_to_it)
{
    assert_ok(bake((vista_model_options){scratch_file("a.obj", OBJ), .up = VISTA_UP_Z}));
    assert_bounds((vista_box){{-0.05, 0, -0.05}, {0.05, 0.1, 0.05}});
    assert_contains(warning, "500000.18, 400.01, -5200000.22");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_formats_and_ply_in_either_byte_order),
        cmocka_unit_test(collada_vertices_and_nodes),
        cmocka_unit_test(fbx_vertices_and_nodes_as_text_and_in_binary),
        cmocka_unit_test(lod_keeps_the_place),
        cmocka_unit_test(a_scene_keeps_the_place_as_an_instance_and_in_tiles),
        cmocka_unit_test(a_scan_on_a_map_is_taken_to_have_z_up),
        cmocka_unit_test(a_model_far_from_its_origin_is_brought_to_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
