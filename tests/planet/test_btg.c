/* Reading FlightGear's terrain files, sound and damaged. */
#include "bake/flightgear/btg.h"
#include "tests/planet/globe.h"
#include "tests/planet/simgear.h"

static double slope(double longitude, double latitude)
{
    return 1000 * (longitude - 10) + latitude;
}

static btg_spec small(int version)
{
    return (btg_spec){version, 4, {10, 42, 10.25, 42.125}, {"Town", "Lake"}, slope};
}

typedef struct comparison {
    vista_btg btg;
    size_t next, group;
} comparison;

static void compare_triangle(void *user, const char *material, const double corners[3][3])
{
    comparison *c = user;
    require(c->next < c->btg.triangles.count);
    c->group += c->next == c->btg.groups.items[c->group].end;
    require(!strcmp(material, c->btg.groups.items[c->group].material));
    for (int i = 0; i < 3; i++) {
        const vista_vec3 own = c->btg.vertices.items[c->btg.triangles.items[c->next].vertices[i]];
        require(vista_length(
                    vista_sub(vista_add(c->btg.center, own), vista_vec3_load(corners[i]))) < 1e-6);
    }
    c->next++;
}

TEST(real_triangles_are_those_that_simgear_reads)
{
    static const char *const names[] = {"3121425", "3121440", "3121448", "3121449",
                                        "3121456", "3121457", "3121465", "LIRJ"};
    for (size_t i = 0; i < VISTA_COUNT_OF(names); i++) {
        const char *path = shared_path(
            text_of("data/flightgear/elba/Terrain/e010n40/e010n42/%s.btg.gz", names[i]));
        comparison c = {0};
        assert_ok(vista_btg_read(path, &c.btg, &test_error));
        require(c.btg.triangles.count > 1000);
        assert_int_equal(simgear_read(path, compare_triangle, &c), c.btg.triangles.count);
        vista_btg_free(&c.btg);
    }
}

TEST(lists_strips_and_fans_face_up_in_both_versions_plain_or_gzipped)
{
    for (int i = 0; i < 4; i++) {
        vista_btg btg;
        assert_ok(vista_btg_read(write_btg(i / 2 ? "a.btg" : "a.btg.gz", small(i % 2 ? 7 : 10)),
                                 &btg, &test_error));
        assert_int_equal(btg.triangles.count, 32);
        assert_string_equal(btg.groups.items[2].material, "Lake");
        VISTA_EACH (const vista_btg_triangle, t, btg.triangles) {
            const vista_vec3 *v = btg.vertices.items, a = v[t->vertices[0]];
            const vista_vec3 face =
                vista_cross(vista_sub(v[t->vertices[1]], a), vista_sub(v[t->vertices[2]], a));
            require(vista_dot(vista_normalize(face), vista_ellipsoid_up(btg.center)) > 0.99);
        }
        vista_btg_free(&btg);
    }
}

static vista_status parse(const vista_buffer *bytes, size_t size)
{
    vista_btg btg;
    const vista_status status =
        vista_btg_parse((vista_bytes){bytes->items, size}, &btg, &test_error);
    vista_btg_free(&btg);
    return status;
}

TEST(a_file_cut_anywhere_is_refused_with_the_offset)
{
    for (int version = 7; version <= 10; version += 3) {
        vista_buffer bytes = btg_bytes(small(version));
        for (size_t size = 0; size < bytes.count; size++) {
            assert_fails(parse(&bytes, size), "cut short");
            require(strtoul(test_error.message + strlen("at byte "), NULL, 10) <= size);
        }
        VISTA_FREE_ARRAY(NULL, bytes);
    }
}

static void check_damage(long at, uint32_t value, size_t size, const char *message)
{
    vista_buffer bytes = btg_bytes(small(10));
    memcpy(bytes.items + (at < 0 ? (long)bytes.count + at : at), &value, size);
    assert_fails(parse(&bytes, bytes.count),
                 at < 0 ? text_of("at byte %ld: %s", (long)bytes.count + at, message) : message);
    VISTA_FREE_ARRAY(NULL, bytes);
}

TEST(an_inconsistent_file_is_refused_with_the_offset)
{
    check_damage(0, 9, 2, "at byte 0: BTG version 9");
    check_damage(2, 0, 2, "at byte 2: not a BTG file");
    check_damage(8, 4, 4, "bytes follow its last object");
    check_damage(8, UINT32_MAX, 4, "cut short");
    check_damage(12, 77, 1, "without giving its centre");
    check_damage(29, 0x7ff80000, 4, "at byte 25: its centre");
    check_damage(62, 299, 4, "at byte 66: 299 bytes are not a whole number of vertices");
    check_damage(78, 0x7f800000, 4, "at byte 78: a vertex is not a place");
    check_damage(-4, 25, 4, "a triangle names vertex 25, and there are 25");
}

TEST(a_bake_names_the_damaged_file_and_writes_nothing)
{
    const char *path = write_btg("bad/Terrain/e010n40/e010n42/3121408.btg.gz", small(10));
    write_text("bad/Terrain/e010n40/e010n42/3121408.stg", "OBJECT_BASE 3121408.btg\n");
    require(run("truncate -s 200 %s", path).status == 0);
    const outcome baked =
        run("vistalod bake %s -o %s", scratch_path("bad"), scratch_path("bad.vista"));
    assert_int_equal(baked.status, 1);
    assert_contains(baked.err, "3121408.btg.gz: at byte 200: its gzip stream is cut short");
    assert_int_equal(run("ls %s*", scratch_path("bad.vista")).status, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_triangles_are_those_that_simgear_reads),
        cmocka_unit_test(lists_strips_and_fans_face_up_in_both_versions_plain_or_gzipped),
        cmocka_unit_test(a_file_cut_anywhere_is_refused_with_the_offset),
        cmocka_unit_test(an_inconsistent_file_is_refused_with_the_offset),
        cmocka_unit_test(a_bake_names_the_damaged_file_and_writes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
