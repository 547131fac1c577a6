#include "bake/buildings/outline.h"
#include "tests/bake/fixture.h"

typedef struct shape {
    double foot, roof, roof_area, volume;
} shape;

/* The volume is right only if every wall faces outward. */
static shape measure_building(const world *w, uint64_t id)
{
    shape s = {INFINITY, -INFINITY, 0, 0};
    VISTA_EACH (const tile, t, w->tiles)
        for (uint32_t k = 0; k < t->mesh.feature_count && t->is_leaf; k++) {
            const vista_feature *f = &t->mesh.features[k];
            for (uint32_t i = f->first_index; f->id == id && i < f->first_index + f->index_count;
                 i += 3) {
                vista_vec3 a = vertex_at(t, i), b = vertex_at(t, i + 1), c = vertex_at(t, i + 2);
                vista_vec3 area = vista_times(vista_cross(vista_sub(b, a), vista_sub(c, a)), 0.5);
                s.foot = fmin(s.foot, a.y), s.roof = fmax(s.roof, a.y);
                s.roof_area += area.y;
                s.volume += area.x * (a.x + b.x + c.x) / 3;
            }
        }
    return s;
}

static FILE *begin_footprints(void)
{
    FILE *file = fopen(scratch_path("town.geojson"), "w");
    require(file);
    fputs("{\"type\": \"FeatureCollection\", \"crs\": {\"type\": \"name\", \"properties\": "
          "{\"name\": \"EPSG:3857\"}}, \"features\": [",
          file);
    return file;
}

static void add_footprint(FILE *file, int id, const char *properties, const char *polygons)
{
    fprintf(file,
            "%s{\"type\": \"Feature\", \"properties\": {\"id\": %d %s}, \"geometry\": {\"type\": "
            "\"MultiPolygon\", \"coordinates\": [%s]}}",
            id > 1 ? "," : "", id, properties, polygons);
}

static void end_footprints(FILE *file)
{
    fputs("]}", file);
    fclose(file);
}

static const char *square(int x, int y, int side)
{
    return text_of("[[%d,%d],[%d,%d],[%d,%d],[%d,%d],[%d,%d]]", x, y, x + side, y, x + side,
                   y + side, x, y + side, x, y);
}

static double slope(int column, int row, int band)
{
    (void)row, (void)band;
    return column;
}

TEST(footprints_become_closed_prisms_down_to_the_lowest_ground)
{
    const double squashed = 0.99331; /* north to south, by web Mercator's sphere */
    FILE *file = begin_footprints();
    add_footprint(file, 1, ", \"height\": \"12.13 m\", \"building:levels\": \"9\"",
                  text_of("[%s]", square(0, 0, 20)));
    add_footprint(
        file, 2, ", \"building:levels\": \"5\"",
        text_of("[%s, %s, %s]", square(100, 0, 40), square(105, 5, 10), square(120, 22, 10)));
    add_footprint(
        file, 3, "",
        text_of("[[[-100,0],[-100,30],[-90,30],[-90,10],[-70,10],[-70,0],[-100,0]]], [%s]",
                square(-100, 50, 10)));
    add_footprint(file, 4, "", text_of("[%s]", square(5000, 0, 10)));
    end_footprints(file);
    write_raster((raster){"slope.tif", 101, 101, slope, .bands = 1});
    const world *w = bake("{'origin': [0, 0], 'terrain': {'source': 'slope.tif', 'spacing': 10},"
                          " 'buildings': {'source': 'town.geojson', 'exactIds': true}}");
    const double heights[] = {12.13, 15, 9}, areas[] = {400, 1400, 600}, feet[] = {50, 60, 40};
    for (int i = 0; i < 3; i++) {
        shape s = measure_building(w, (uint64_t)i + 1);
        assert_near(s.foot, feet[i], 0.02);
        assert_near(s.roof - s.foot, heights[i], 0.02);
        assert_near(s.roof_area, areas[i] * squashed, 1);
        assert_near(s.volume, areas[i] * squashed * heights[i], 20);
    }
    assert_contains(bake_warnings, "1 of 4 rows lie outside the terrain");
}

TEST(a_city_is_split_and_its_towers_show_from_afar)
{
    enum { COUNT = 6400 };
    FILE *file = begin_footprints();
    for (int i = 1; i <= COUNT; i++)
        add_footprint(
            file, i, i % 100 ? "" : ", \"height\": 90",
            text_of("[%s]", square(100 + i % 80 * 40, 100 + i / 80 * 40, i % 100 ? 10 : 30)));
    end_footprints(file);
    const world *w = bake("{'origin': [0, 0], 'buildings': {'source': 'town.geojson'}}");
    size_t in_leaves = 0;
    VISTA_EACH (const tile, t, w->tiles) {
        in_leaves += t->is_leaf ? t->mesh.feature_count : 0;
        assert_true(t->is_leaf == (t->record.error == 0));
        assert_int_equal(t->role, VISTA_ROLE_MESHES);
    }
    assert_int_equal(in_leaves, COUNT);
    assert_int_equal(w->tiles.items->mesh.feature_count, COUNT / 100);
    assert_near(w->tiles.items->record.error, 10, 1.5);
}

static double add_star(vista_corner *corners, uint32_t *count, vista_point middle, double radius,
                       uint64_t *seed)
{
    uint32_t first = *count, sides = 5 + random_below(seed, 20);
    double area = 0;
    for (uint32_t i = 0; i < sides; i++) {
        double angle = 2 * VISTA_PI * i / sides * (first ? -1 : 1),
               reach = radius * random_between(seed, 0.5, 1);
        corners[(*count)++] =
            (vista_corner){{middle.x + reach * cos(angle), middle.z + reach * sin(angle)},
                           first + (i + 1) % sides};
    }
    for (uint32_t i = first; i < *count; i++)
        area += vista_turn(middle, corners[i].at, corners[corners[i].next].at);
    return area;
}

TEST(any_outline_with_courtyards_is_covered_exactly)
{
    for (uint64_t trial = 0; trial < 500; trial++) {
        uint64_t seed = trial;
        vista_corner corners[256];
        vista_roof_indices indices = {0};
        uint32_t count = 0;
        double area = add_star(corners, &count, (vista_point){0, 0}, 100, &seed);
        for (int i = 0; i < 9; i++)
            if (random_below(&seed, 2))
                area +=
                    add_star(corners, &count,
                             (vista_point){(i % 3 - 1) * 20, floor(i / 3.0 - 1) * 20}, 9, &seed);
        require(vista_outline_cover(corners, 0, count, &indices));
        for (const uint16_t *t = indices.items; t < indices.items + indices.count; t += 3)
            area -= fabs(vista_turn(corners[t[0]].at, corners[t[1]].at, corners[t[2]].at));
        assert_near(area, 0, 1e-6);
        VISTA_FREE_ARRAY(NULL, indices);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(footprints_become_closed_prisms_down_to_the_lowest_ground),
        cmocka_unit_test(a_city_is_split_and_its_towers_show_from_afar),
        cmocka_unit_test(any_outline_with_courtyards_is_covered_exactly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
