/* Pitched roofs and colours. */
#include "tests/bake/files.h"

typedef struct house {
    double top, covered, volume;
    vista_vec3 openness; /* the sum of its faces, which is the missing floor's if it has no gaps */
    vista_vec3 peak;
    uint32_t wall_color, roof_color;
} house;

static void add_triangle(house *h, const tile *t, uint32_t i)
{
    const vista_vec3 a = vertex_at(t, i), b = vertex_at(t, i + 1), c = vertex_at(t, i + 2);
    const vista_vec3 area = vista_times(vista_cross(vista_sub(b, a), vista_sub(c, a)), 0.5);
    const size_t vertex = vista_mesh_index(&t->mesh.mesh, i);
    const int8_t *n = t->mesh.mesh.normals + 4 * vertex;
    const uint8_t *rgb = t->mesh.mesh.colors + 4 * vertex;
    if (vista_length(area) > 0.5)
        assert_near(vista_dot(area, (vista_vec3){n[0], n[1], n[2]}) / vista_length(area), 127, 3);
    *(n[1] > 0 ? &h->roof_color : &h->wall_color) = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    for (uint32_t k = i; k < i + 3; k++)
        h->peak = vertex_at(t, k).y > h->peak.y ? vertex_at(t, k) : h->peak;
    h->openness = vista_add(h->openness, area);
    h->volume += area.y * (a.y + b.y + c.y) / 3;
}

static house measure(const world *w, uint64_t id)
{
    house h = {0};
    VISTA_EACH (const tile, t, w->tiles)
        for (uint32_t k = 0; k < t->mesh.feature_count && t->is_leaf; k++) {
            const vista_feature *f = &t->mesh.features[k];
            for (uint32_t i = 0; f->id == id && i < f->index_count; i += 3)
                add_triangle(&h, t, f->first_index + i);
        }
    h.top = h.peak.y, h.covered = h.openness.y;
    assert_near(hypot(h.openness.x, h.openness.z), 0, 0.5);
    return h;
}

/* In a local CRS, y is north. */
static const char *const oblong = "\"POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0))\"";

static const world *bake_rows(const char *header, const char *rows, const char *keys)
{
    scratch_file("town.csv", text_of("id,wkt,%s\n%s", header, rows));
    return bake("{'buildings': {'source': 'town.csv', 'crs': 'local', 'exactIds': true %s}}", keys);
}

TEST(each_shape_encloses_its_own_volume)
{
    static const struct {
        const char *shape;
        double volume; /* over the eaves, of 20 by 10 by 4 m */
    } cases[] = {{"flat", 800},      {"gabled", 400},        {"skillion", 400},
                 {"Hipped", 333.3},  {"half-hipped", 391.7}, {"pyramidal", 266.7},
                 {"gambrel", 541.9}, {"round", 600}};
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++) {
        const house h = measure(bake_rows("height,roof:height,roof:shape",
                                          text_of("1,%s,10,4,%s", oblong, cases[i].shape), ""),
                                1);
        assert_near(h.top, 10, 0.02);
        assert_near(h.covered, 200, 0.2);
        assert_near(h.volume - 1200, cases[i].volume, 3);
    }
}

TEST(a_roof_is_in_a_height_and_on_top_of_storeys)
{
    const world *w = bake_rows("height,levels,roof_shape,roof_levels,roof_angle",
                               text_of("1,%s,,2,gabled,,\n2,%s,,2,gabled,1,\n3,%s,,2,gabled,,45\n"
                                       "4,%s,3,,gabled,,\n5,%s,3,,gabled,9,\n",
                                       oblong, oblong, oblong, oblong, oblong),
                               "");
    const double tops[] = {8.885, 9, 11, 3, 3}, eaves[] = {6, 6, 6, 1.5, 0};
    for (int i = 0; i < 5; i++) {
        const house h = measure(w, (uint64_t)i + 1);
        assert_near(h.top, tops[i], 0.02);
        assert_near(h.volume, 100 * (tops[i] + eaves[i]), 3);
    }
}

TEST(a_list_gives_its_shape_to_houses_that_name_none)
{
    const world *w =
        bake_rows("roof:shape",
                  text_of("1,%s,\n2,%s,flat\n3,\"POLYGON ((0 0, 90 0, 90 60, 0 60, 0 0))\",\n",
                          oblong, oblong),
                  ", 'roofShape': 'gabled'");
    assert_near(measure(w, 1).top, 11.885, 0.02);
    assert_near(measure(w, 2).top, 9, 0.02);
    assert_near(measure(w, 3).top, 9, 0.02);
    assert_fails(
        try_world("{'buildings': {'source': 'town.csv', 'crs': 'local', 'roofShape': 'pointy'}}"),
        "roofShape: \"pointy\"");
}

TEST(a_range_of_heights_gives_whole_storeys_and_more_to_larger_footprints)
{
    enum { COUNT = 80 };
    const char *rows = "";
    for (int i = 1; i <= COUNT; i++)
        rows = text_of("%s%d,\"POLYGON ((0 0, %d 0, %d 1, 0 1, 0 0))\",\n", rows, i, i, i);
    const world *w = bake_rows("height", rows, ", 'height': [6, 30]");
    uint32_t seen = 0;
    for (int i = 1; i <= COUNT; i++) {
        const double storeys = measure(w, (uint64_t)i).top / 3;
        assert_near(storeys, round(storeys), 0.01);
        assert_in_range(lround(storeys), 2, i < 10 ? 3 : 10);
        seen |= 1U << lround(storeys);
    }
    require((seen & 0xfc) == 0xfc); /* all from 2 to 7 */
}

TEST(a_roof_falls_the_way_that_its_row_says)
{
    const world *w = bake_rows("roof:shape,roof:direction,roof:orientation",
                               text_of("1,%s,skillion,N,\n2,%s,skillion,170,\n3,%s,skillion,E,\n"
                                       "4,%s,gabled,,\n5,%s,gabled,,across\n",
                                       oblong, oblong, oblong, oblong, oblong),
                               "");
    assert_near(measure(w, 1).peak.z - measure(w, 2).peak.z, 10, 0.02);
    assert_near(measure(w, 3).peak.x - measure(w, 5).peak.x, -10, 0.02);
    assert_near(measure(w, 1).peak.z - measure(w, 4).peak.z, 5, 0.02);
}

TEST(any_outline_is_roofed_with_no_gap_and_no_overlap)
{
    static const char *const shapes[] = {"gabled", "hipped", "mansard", "dome", "cone", "skillion"};
    static const struct {
        const char *rings;
        double area;
    } outlines[] = {{"(0 0, 30 0, 30 10, 10 10, 10 25, 0 25, 0 0)", 450},
                    {"(0 0, 0 30, 30 30, 30 0, 0 0), (10 10, 20 10, 20 20, 10 20, 10 10)", 800},
                    {"(0 0, 4 3, 8 6, 2 14, -6 8, 0 0)", 100},
                    {"(3 0, 7 0, 10 3, 10 7, 7 10, 3 10, 0 7, 0 3, 3 0)", 82}};
    const char *rows = "";
    for (int i = 0; i < 24; i++)
        rows = text_of("%s%d,\"POLYGON (%s)\",%s\n", rows, i + 1, outlines[i / 6].rings,
                       shapes[i % 6]);
    const world *w = bake_rows("roof:shape", rows, "");
    for (int i = 0; i < 24; i++) {
        const house h = measure(w, (uint64_t)i + 1);
        assert_near(h.covered, outlines[i / 6].area, 0.5);
        assert_true(h.volume < 8.9 * h.covered && h.top < 9.01);
    }
}

TEST(colours_come_from_tags_or_named_columns)
{
    const world *w = bake_rows("paint,tags",
                               text_of("1,%s,#1a2B3c,\"{\"\"roof:colour\"\": \"\"Light Grey\"\", "
                                       "\"\"roof:shape\"\": \"\"gabled\"\"}\"\n"
                                       "2,%s,#f80,\n3,%s,black,\n4,%s,sunset,\n5,%s,#12,\n",
                                       oblong, oblong, oblong, oblong, oblong),
                               ", 'columns': {'color': 'paint'}");
    assert_int_equal(measure(w, 1).wall_color, 0x1a2b3c);
    assert_int_equal(measure(w, 1).roof_color, 0xd3d3d3);
    assert_int_equal(measure(w, 2).wall_color, 0xff8800);
    assert_int_equal(measure(w, 3).wall_color, 0);
    assert_true(measure(w, 4).wall_color > 0xc00000);
    assert_contains(bake_warnings, "line 5: building:colour \"sunset\" is not understood");
    assert_contains(bake_warnings, "2 like it");
}

TEST(each_polygon_reaches_its_own_top_whatever_its_corners)
{
    const char *circle = "";
    for (int i = 0; i <= 90; i++)
        circle = text_of("%s%s%.3f %.3f", circle, i ? "," : "", 10 * cos(i % 90 * VISTA_PI / 45),
                         10 * sin(i % 90 * VISTA_PI / 45));
    const world *w = bake_rows(
        "height,roof:height,roof:shape",
        text_of("1,\"POLYGON ((%s))\",20,9,cone\n"
                "2,\"MULTIPOLYGON (((0 0, 6 0, 6 6, 0 6, 0 0)), ((30 0, 30 6, 36 6, 36 0, 30 "
                "0)))\",20,9,pyramidal\n"
                "3,\"POLYGON ((0 0, 30 0, 30 4, 4 4, 4 30, 0 30, 0 0))\",20,9,pyramidal\n",
                circle),
        "");
    assert_near(measure(w, 1).volume, 313.9 * (11 + 3), 10);
    assert_near(measure(w, 2).volume, 72 * (11 + 3), 2);
    assert_near(measure(w, 3).top, 20, 0.02);
}

TEST(merged_and_faulty_tags_do_not_stop_the_bake)
{
    const world *w = bake_rows(
        "roof:shape,roof_shape,roof:height,roof:angle",
        text_of("1,%s,gabled,,12,\n2,%s,, gabled ,,95\n3,%s,gabled,,0,\n", oblong, oblong, oblong),
        "");
    assert_near(measure(w, 1).top, 9 + 12, 0.02);
    assert_near(measure(w, 2).volume, 200 * (9 - 2.885 / 2), 3);
    assert_near(measure(w, 3).volume, 200 * 9, 3);
    assert_contains(bake_warnings, "line 3: roof:angle \"95\" is not understood");
}

static double level(int column, int row, int band)
{
    (void)column, (void)row, (void)band;
    return 100;
}

TEST(z_may_be_the_base_the_eaves_or_the_top)
{
    const char *rows = "id,wkt,levels,roof:shape,roof:height\n";
    for (int i = 0; i < 3; i++) {
        const int z = (int[]){100, 106, 116}[i];
        rows = text_of(
            "%s%d,\"POLYGON Z ((0 0 %d, 20 0 %d, 20 10 %d, 0 10 %d, 0 0 %d))\",2,gabled,10\n", rows,
            i + 1, z, z, z, z, z);
    }
    scratch_file("town.csv", rows);
    write_raster((raster){"level.tif", 11, 11, level, .bands = 1});
    const world *w = bake("{'terrain': {'source': 'level.tif', 'spacing': 10}, 'buildings': "
                          "{'source': 'town.csv', 'crs': 'local', 'exactIds': true}}");
    for (uint64_t id = 1; id <= 3; id++)
        assert_near(measure(w, id).top, 116, 0.02);
}

TEST(a_town_of_domes_fits_its_tiles_and_is_flat_from_afar)
{
    enum { COUNT = 3000 };
    FILE *file = fopen(scratch_path("domes.csv"), "w");
    require(file);
    fputs("wkt,height,roof:height,roof:shape\n", file);
    for (int i = 0; i < COUNT; i++) {
        const int x = 10 + i % 60 * 30, y = 10 + i / 60 * 30;
        fprintf(file, "\"POLYGON ((%d %d, %d %d, %d %d, %d %d, %d %d))\",30,2,dome\n", x, y, x + 25,
                y, x + 25, y + 25, x, y + 25, x, y);
    }
    fclose(file);
    const world *w =
        bake("{'bucketSize': 1000, 'buildings': {'source': 'domes.csv', 'crs': 'local'}}");
    size_t in_leaves = 0, flat = 0;
    VISTA_EACH (const tile, t, w->tiles) {
        in_leaves += t->is_leaf ? t->mesh.feature_count : 0;
        if (t->mesh.feature_count)
            assert_int_equal(t->mesh.features->index_count, t->record.error > 1 ? 30 : 84);
        flat += t->mesh.feature_count && t->record.error > 1;
    }
    assert_int_equal(in_leaves, COUNT);
    assert_true(flat > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_encloses_its_own_volume),
        cmocka_unit_test(a_roof_is_in_a_height_and_on_top_of_storeys),
        cmocka_unit_test(a_list_gives_its_shape_to_houses_that_name_none),
        cmocka_unit_test(a_range_of_heights_gives_whole_storeys_and_more_to_larger_footprints),
        cmocka_unit_test(a_roof_falls_the_way_that_its_row_says),
        cmocka_unit_test(any_outline_is_roofed_with_no_gap_and_no_overlap),
        cmocka_unit_test(colours_come_from_tags_or_named_columns),
        cmocka_unit_test(each_polygon_reaches_its_own_top_whatever_its_corners),
        cmocka_unit_test(merged_and_faulty_tags_do_not_stop_the_bake),
        cmocka_unit_test(z_may_be_the_base_the_eaves_or_the_top),
        cmocka_unit_test(a_town_of_domes_fits_its_tiles_and_is_flat_from_afar)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
