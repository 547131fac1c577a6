/* Roads, water, ground materials, a coast and cover are the same on a globe as on a planar world.
 * Offsets are east, up and north. */
#include "tests/planet/sites.h"

static const char *material_at(const site *s, double east, double north)
{
    const vista_hit hit = site_drop(s, east, north);
    assert_int_equal(hit.kind, VISTA_HIT_GROUND);
    return hit.material == VISTA_NONE ? ""
                                      : vista_scene_world(s->scene)->materials[hit.material]->name;
}

static vista_water water_at(const site *s, double east, double north)
{
    const vista_vec3 at = site_position(s, east, north, 50);
    vista_water water = VISTA_WATER_INIT;
    vista_water_under(s->scene, (double[]){at.x, at.y, at.z}, &water);
    require(water.exact);
    return water;
}

/* Through pairs of east and north. Its longitudes count on past 180. */
static void write_shape(const site *s, const char *name, const char *begin, const double *corners,
                        size_t count, const char *end)
{
    const char *text = "";
    for (size_t i = 0; i < count; i += 2) {
        const vista_geodetic p = site_place(s, corners[i], corners[i + 1], 0);
        text = text_of("%s%s%.9f %.9f", text, i ? "," : "",
                       s->longitude + remainder(p.longitude - s->longitude, 360), p.latitude);
    }
    scratch_file(name, text_of("WKT,id\n\"%s%s%s\",1\n", begin, text, end));
}

static void write_block(const site *s, const char *name, double south, double north)
{
    const double corners[] = {-200, south, 200, south, 200, north, -200, north, -200, south};
    write_shape(s, name, "POLYGON((", corners, VISTA_COUNT_OF(corners), "))");
}

static void check_tree(void *user, const vista_instance *tree)
{
    const vista_vec3 at = site_offset(user, tree->position);
    require(fabs(at.x - 20) > 4.9 || at.z < -60);
}

static void check_road(site *s)
{
    for (int side = -1; side <= 1; side += 2) {
        assert_string_equal(material_at(s, 20 + side * 3.8, 30), "road");
        assert_string_equal(material_at(s, 20 + side * 4.2, 30), "grass");
        assert_string_equal(material_at(s, -10, -60 + side * 3.8), "road");
        assert_string_equal(material_at(s, -10, -60 + side * 4.2), "grass");
    }
    const vista_vec3 middle = site_position(s, 20, 0, 10);
    require(vista_instances_within(s->scene, (double[]){middle.x, middle.y, middle.z}, 100,
                                   check_tree, s) > 20);
}

static void check_lake(const site *s)
{
    for (int side = -1; side <= 1; side += 2) {
        const vista_water deep = water_at(s, side * 100, 400);
        assert_near(deep.level, 9, 0.1);
        assert_near(deep.depth, 3, 0.1);
        assert_near(water_at(s, side * 196, 400).depth, 1, 0.2);
        require(water_at(s, side * 201, 400).depth == 0);
        assert_string_equal(material_at(s, side * 100, 400), "mud");
    }
}

/* It has grown by 40 m. */
static void check_field(const site *s)
{
    for (int side = -1; side <= 1; side += 2) {
        assert_string_equal(material_at(s, side * 215, -400), "field");
        assert_string_equal(material_at(s, side * 275, -400), "grass");
        assert_string_equal(material_at(s, 50, -400 + side * 115), "field");
        assert_string_equal(material_at(s, 50, -400 + side * 175), "grass");
    }
}

/* Tiles that meet must agree on the place that their textures go by. */
static void check_frames(const site *s)
{
    const vista_vec3 point = site_position(s, 700, 700, 10);
    double first[3];
    int count = 0;
    for (vista_node *node = NULL; (node = vista_node_next(s->scene, node));) {
        vista_ground_frame frame = VISTA_GROUND_FRAME_INIT;
        const vista_vec3 own =
            vista_unrotate(node->rotation, vista_sub(point, vista_vec3_load(node->origin)));
        if (!node->layer || strcmp(node->layer, "terrain") != 0 || vista_length(own) > 9000 ||
            (*s->grid == 'g' && site_offset(s, node->origin).x < 0) ||
            !vista_node_ground_frame(s->scene, node, &frame))
            continue;
        for (int k = 0; k < 3; k++) {
            const float *m = frame.place + k;
            const double place = m[0] * own.x + m[4] * own.y + m[8] * own.z + m[12];
            first[k] = count ? first[k] : place;
            assert_near(remainder(place - first[k], 4096), 0, 0.01);
        }
        count++;
    }
    require(count > 1);
}

static void check_cover(const site *s)
{
    const vista_vec3 eye = site_position(s, 20, 10, 25), foot = site_position(s, 20, 10, 10);
    vista_view view = VISTA_VIEW_INIT;
    vista_vec3_store(view.position, eye);
    vista_vec3_narrow(view.forward, vista_sub(foot, eye));
    vista_vec3_narrow(view.up, vista_sub(site_position(s, 20, 11, 10), foot));
    assert_ok(vista_view_set(s->scene, 0, &view, &test_error));
    for (int i = 0; i < 100; i++)
        vista_scene_update(s->scene, i * 0.1);
    const vista_draw_list *list = vista_scene_draws(s->scene, 0);
    size_t tufts = 0;
    for (uint32_t i = 0; i < list->batch_count; i++) {
        const vista_batch *batch = list->batches[i];
        static float matrices[16 * 4096];
        if (strcmp(vista_scene_world(s->scene)->models[batch->node->source]->name, "rock") != 0)
            continue;
        require(batch->count <= 4096);
        vista_batch_matrices(s->scene, list, batch, matrices);
        for (const float *m = matrices; m < matrices + 16 * (size_t)batch->count; m += 16) {
            double position[3];
            vista_vec3_store(position,
                             vista_add(vista_vec3_load(list->origin), vista_vec3_widen(m + 12)));
            const vista_vec3 at = site_offset(s, position);
            require(fabs(at.x - 20) > 4.9 && fabs(at.y - 10) < 0.5);
            require(vista_dot(vista_normalize(vista_vec3_widen(m + 4)),
                              vista_normalize(vista_sub(eye, foot))) > 0.99);
            tufts++;
        }
    }
    require(tufts > 20);
}

static void parish(site *s)
{
    write_shape(s, "road.csv", "LINESTRING(", (double[]){-300, -60, 20, -60, 20, 200}, 6, ")");
    write_block(s, "lake.csv", 300, 500);
    write_block(s, "field.csv", -500, -300);
    site_bake(
        s,
        ", 'materials': [{'name': 'grass', 'color': '#408020'}, {'name': 'mud', 'color': "
        "'#403020'}, {'name': 'field', 'color': '#c0a040', 'mask': 'field.csv', 'margin': 40}],"
        " 'materialSpacing': 15",
        text_of(", 'roads': {'source': 'road.csv', 'width': 8}, %s,"
                " 'water': {'source': 'lake.csv', 'level': 9, 'bed': 'mud'},"
                " 'scatter': {'model': 'tree', 'perHectare': 15},"
                " 'cover': {'model': 'rock', 'material': 'grass', 'keepClear': 1, 'range': 60}",
                test_models()));
    check_road(s);
    check_lake(s);
    check_field(s);
    check_frames(s);
    check_cover(s);
}

TEST(roads_water_materials_and_cover_lie_where_they_are_drawn)
{
    at_each_site(parish);
}

static double southern_sea(int column, int row, int band)
{
    (void)column, (void)band;
    return row > 10 ? 0 : 10;
}

TEST(a_coast_across_the_date_line_has_the_globes_own_sea)
{
    write_raster((raster){"level.tif",
                          21,
                          21,
                          southern_sea,
                          .crs = "EPSG:4326",
                          {179.9895, 0.001, 0, 10.0105, 0, -0.001}});
    site s = {"geodetic", 180, 10};
    site_bake(&s, ", 'coast': true", "");
    for (int east = -600; east <= 600; east += 400) {
        assert_string_equal(material_at(&s, east, -250), "Ocean");
        assert_near(site_offset(&s, site_drop(&s, east, -250).position).y, 0, 0.5);
        assert_string_equal(material_at(&s, east, 100), "");
        assert_near(site_offset(&s, site_drop(&s, east, 100).position).y, 10, 1);
    }
    vista_scene_destroy(s.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roads_water_materials_and_cover_lie_where_they_are_drawn),
        cmocka_unit_test(a_coast_across_the_date_line_has_the_globes_own_sea)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
