/* What a planar world can have, a globe has too, in the same places. Offsets are east, up and
 * north. */
#include <vistalod/particles.h>

#include "store/platform/platform.h"
#include "tests/bake/tile_files.h"
#include "tests/planet/sites.h"

static void assert_at(const site *s, const double position[3], vista_vec3 wanted, double tolerance)
{
    const vista_vec3 at = site_offset(s, position);
    if (!(vista_length(vista_sub(at, wanted)) <= tolerance))
        fail_here(__FILE__, __LINE__, "it is at %.3f, %.3f, %.3f, and not %.3f, %.3f, %.3f", at.x,
                  at.y, at.z, wanted.x, wanted.y, wanted.z);
}

static void count_tree(void *user, const vista_instance *tree)
{
    const vista_vec3 at = site_offset(user, tree->position);
    require(fabs(at.x) > 24.5 || fabs(at.z) > 14.5 ||
            hypot(fabs(at.x) - 20, fabs(at.z) - 10) > 4.9);
    require(fabs(at.x) > 20 || fabs(at.z) > 10);
}

static void buildings(site *s)
{
    scratch_file(
        "town.csv",
        text_of("WKT,id,height,roof:shape,roof:height,name\n%s,7,30,gabled,10,Hall\n%s,8,12,,,\n",
                site_polygon(s, -20, -10, 20, 10), site_polygon(s, 1500, 900, 1530, 920)));
    site_bake(s, "",
              text_of(", 'buildings': {'source': 'town.csv', 'crs': 'EPSG:4326', 'exactIds': true, "
                      "'keep': 'name'}, %s,"
                      " 'scatter': {'model': 'tree', 'perHectare': 40, 'keepClear': 5}",
                      test_models()));
    const vista_hit wall = site_ray(s, (vista_vec3){22, 15, 3}, (vista_vec3){0, 15, 3});
    assert_int_equal(wall.id, 7);
    assert_at(s, wall.position, (vista_vec3){20, 15, 3}, 0.05);
    /* A globe's ground sags between its vertices, within its error. The ridge runs east. */
    const double ground = site_offset(s, site_drop(s, 21, 0).position).y;
    assert_at(s, site_drop(s, 5, 0).position, (vista_vec3){5, ground + 30, 0}, 0.15);
    assert_at(s, site_drop(s, 5, 5).position, (vista_vec3){5, ground + 25, 5}, 0.15);
    assert_at(s, site_drop(s, 1510, 910).position, (vista_vec3){1510, 22, 910}, 1);
    const vista_vec3 middle = site_position(s, 0, 0, 10);
    require(vista_instances_within(s->scene, (double[]){middle.x, middle.y, middle.z}, 80,
                                   count_tree, s) > 20);
    assert_contains(run("vistalod properties '%s' 7", scratch_path("globe.vista")).out, "Hall");
    assert_ok(vista_scene_hide_ids(s->scene, &wall.id, 1, true, &test_error));
    vista_scene_update(s->scene, 0);
    assert_int_equal(site_drop(s, 5, 0).kind, VISTA_HIT_GROUND);
}

TEST(buildings_stand_on_their_footprints_and_keep_trees_away)
{
    at_each_site(buildings);
}

/* A hut 600 m ahead of its origin, which is along -Z, and a deck too large to be a model. */
static void write_scene(void)
{
    scratch_file(
        "camp.obj",
        "o hut\nv -2 5 -602\nv 2 5 -602\nv 2 5 -598\nv -2 5 -598\nv 0 0 -600\nf 4 3 2 1\nf 1 2 5\n"
        "o deck\nv 10 20 -1200\nv 30 20 -1200\nv 30 20 1200\nv 10 20 1200\nv 10 20 0\nv 30 20 0\n"
        "f 10 11 7 6\nf 9 8 11 10\n");
}

static void scenes(site *s)
{
    write_scene();
    site_bake(
        s, "",
        text_of(
            ", 'scenes': {'source': 'camp.obj', 'lon': %s, 'heading': 90, 'position': [0, 10, 0]}",
            site_text(s, 0, 0, ", 'lat': ")));
    const vista_hit hut = site_drop(s, 601.9, 1.9), deck = site_drop(s, 100, -10.1);
    assert_int_equal(hut.kind, VISTA_HIT_INSTANCE);
    assert_at(s, hut.position, (vista_vec3){601.9, 15, 1.9}, 0.05);
    assert_int_equal(site_drop(s, 602.1, 1.9).kind, VISTA_HIT_GROUND);
    assert_int_equal(deck.kind, VISTA_HIT_MESH);
    assert_at(s, deck.position, (vista_vec3){100, 30, -10.1}, 0.1);
    assert_int_equal(site_drop(s, 1100, -9.8).kind, VISTA_HIT_GROUND);
}

TEST(a_scene_is_placed_by_longitude_latitude_and_heading)
{
    at_each_site(scenes);
}

static double sea_level(const site *s)
{
    double height;
    require(vista_world_convert_height(vista_scene_world(s->scene),
                                       (double[]){s->longitude, s->latitude, 0}, VISTA_HEIGHTS_SEA,
                                       VISTA_HEIGHTS_ELLIPSOID, &height));
    return height;
}

/* Its triangles are 1 m above a point that is 100 m above the ellipsoid. */
static void write_tileset(const site *s)
{
    const vista_vec3 at = vista_ellipsoid_point(site_place(s, 0, 0, 100));
    double q[4];
    vista_ellipsoid_frame(at, q);
    const vista_vec3 east = vista_rotate(q, (vista_vec3){1, 0, 0}),
                     north = vista_rotate(q, (vista_vec3){0, 0, -1}),
                     up = vista_rotate(q, (vista_vec3){0, 1, 0});
    save_bytes("deck.glb", make_glb((glb_parts){0}));
    save_bytes("tileset.json",
               json_bytes(text_of("{'asset': {'version': '1.1'}, 'geometricError': 9, 'root': "
                                  "{'geometricError': 0, 'refine': 'ADD',"
                                  " 'boundingVolume': {'sphere': [0, 0, 0, 20]}, 'content': "
                                  "{'uri': 'deck.glb'}, 'transform':"
                                  " [%.12f, %.12f, %.12f, 0, %.12f, %.12f, %.12f, 0, %.12f, %.12f, "
                                  "%.12f, 0, %.4f, %.4f, %.4f, 1]}}",
                                  east.x, east.y, east.z, north.x, north.y, north.z, up.x, up.y,
                                  up.z, at.x, at.y, at.z)));
}

static void heights(site *s)
{
    vista_instance fix = VISTA_INSTANCE_INIT;
    write_tileset(s);
    scratch_file("track.csv", text_of("id,lon,lat,y\n5,%s,101\n", site_text(s, 40, 0, ",")));
    for (int is_ellipsoidal = 0; is_ellipsoidal < 2; is_ellipsoidal++) {
        site_bake(
            s, "",
            text_of(", 'heights': '%s', 'scenes': {'source': 'tileset.json'}, %s, 'instances':"
                    " {'source': 'track.csv', 'model': 'rock', 'heights': 'ellipsoid', 'exactIds': "
                    "true}",
                    is_ellipsoidal ? "ellipsoid" : "sea", test_models()));
        const double height = 101 - (is_ellipsoidal ? 0 : sea_level(s));
        assert_int_equal(vista_world_heights(vista_scene_world(s->scene)),
                         is_ellipsoidal ? VISTA_HEIGHTS_ELLIPSOID : VISTA_HEIGHTS_SEA);
        require(sea_level(s) > 20 && vista_instance_find(s->scene, 5, &fix));
        assert_at(s, fix.position, (vista_vec3){40, height, 0}, 0.02);
        assert_at(s, site_drop(s, 0.5, -0.5).position, (vista_vec3){0.5, height, -0.5}, 0.02);
    }
}

TEST(a_tileset_and_a_gps_track_meet_the_worlds_heights)
{
    at_each_site(heights);
}

/* EGM96 has its lowest sea south of India, 106.99 m down. */
TEST(a_world_converts_heights_as_proj_does_but_only_near_itself)
{
    write_raster((raster){
        "india.tif", 9, 9, level_ground, .crs = "EPSG:4326", {78.7, 0.01, 0, 4.8, 0, -0.01}});
    vista_scene *scene = bake_globe("{'terrain': {'source': 'india.tif'}}");
    const vista_world *baked = vista_scene_world(scene);
    double height;
    require(vista_world_convert_height(baked, (double[]){78.75, 4.75, 0}, VISTA_HEIGHTS_ELLIPSOID,
                                       VISTA_HEIGHTS_SEA, &height));
    assert_near(height, 106.99, 0.02);
    require(!vista_world_convert_height(baked, (double[]){7, 43, 0}, VISTA_HEIGHTS_SEA,
                                        VISTA_HEIGHTS_ELLIPSOID, &height));
    vista_scene_destroy(scene);
    write_raster((raster){"plain.tif", 9, 9, level_ground});
    scene = bake_globe("{'terrain': {'source': 'plain.tif'}}");
    assert_int_equal(vista_world_heights(vista_scene_world(scene)), VISTA_HEIGHTS_UNKNOWN);
    vista_scene_destroy(scene);
}

static void holes(site *s)
{
    scratch_file("pit.csv", text_of("WKT,name\n%s,pit\n", site_polygon(s, 300, -500, 1100, 500)));
    site_bake(s, ", 'holes': 'pit.csv'", "");
    assert_int_equal(site_drop(s, 700, 0).kind, VISTA_HIT_NOTHING);
    assert_int_equal(site_drop(s, 950, 350).kind, VISTA_HIT_NOTHING);
    assert_int_equal(site_drop(s, 1250, 0).kind, VISTA_HIT_GROUND);
    assert_int_equal(site_drop(s, 700, 650).kind, VISTA_HIT_GROUND);
}

TEST(holes_are_cut)
{
    at_each_site(holes);
}

static void emitters(site *s)
{
    site_bake(s, "",
              text_of(", 'emitters': {'kind': 'cpu', 'count': 50, 'lifetime': 2, 'speed': 10, "
                      "'gravity': [0, -5, 0],"
                      " 'above': 3, 'places': [{'lon': %s}]}",
                      site_text(s, 70, 30, ", 'lat': ")));
    vista_particles *particles = vista_particles_create(s->scene, NULL, &test_error);
    const vista_vec3 eye = site_position(s, 70, 0, 15);
    const vista_particle_frame *frame = NULL;
    vista_lod_set_viewer(vista_scene_lod(s->scene), (double[]){eye.x, eye.y, eye.z}, NULL);
    for (int tick = 1; tick < 20; tick++) {
        vista_scene_update(s->scene, tick / 10.0);
        frame = vista_particles_update(particles);
    }
    assert_int_equal(frame->draw_count, 1);
    const vista_particle_draw *d = frame->draws[0];
    double highest = 0;
    for (uint32_t i = 0; i < d->count; i++) {
        const float *p = d->floats + (size_t)i * d->particle_step;
        const vista_vec3 at =
            site_offset(s, (double[]){d->origin[0] + p[0], d->origin[1] + p[d->field_step],
                                      d->origin[2] + p[2 * (size_t)d->field_step]});
        assert_near(hypot(at.x - 70, at.z - 30), 0, 0.05);
        highest = fmax(highest, at.y);
    }
    assert_near(highest, 23, 1);
    vista_particles_destroy(particles);
}

TEST(an_emitter_throws_its_particles_straight_up)
{
    at_each_site(emitters);
}

static bool has_data(const vista_scene *scene, const char *text)
{
    for (const vista_node *node = NULL; (node = vista_node_next(scene, node));)
        if (node->data && node->data_size == strlen(text) &&
            !memcmp(node->data, text, node->data_size))
            return true;
    return false;
}

TEST(a_hosts_layer_loads_by_its_range)
{
    write_raster((raster){
        "level.tif", 9, 9, level_ground, .crs = "EPSG:4326", {7.5, 0.01, 0, 43.75, 0, -0.01}});
    assert_ok(vista_folder_make(scratch_path("spawns"), &test_error));
    scratch_file("spawns/0_30_-350", "here");
    scratch_file("spawns/0_36_-350", "far away");
    const char *description = "{'grid': 'geodetic', 'terrain': {'source': 'level.tif'}, 'layers': "
                              "{'spawns': {'source': 'spawns', 'range': 900}}}";
    vista_scene *scene = bake_globe("%s", description);
    hold(scene, 7.55, 43.7, 100);
    require(has_data(scene, "here") && !has_data(scene, "far away"));
    vista_scene_destroy(scene);
    const vista_layer_def def = {
        sizeof def,   "more", 900, 1, &(vista_tile_key){0, 30, -350}, (const void *[]){"added"},
        (size_t[]){5}};
    assert_ok(vista_world_put_layer(scratch_path("globe.vista"), &def, &test_error));
    scene = open_globe();
    hold(scene, 7.55, 43.7, 100);
    require(has_data(scene, "added") &&
            vista_world_heights(vista_scene_world(scene)) == VISTA_HEIGHTS_SEA);
    vista_scene_destroy(scene);
    scratch_file("spawns/0_9999_0", "nowhere");
    assert_fails(try_bake(description, "globe.vista", 1), "0_9999_0: a globe has no tile 0/9999/0");
}

TEST(an_area_may_cross_the_date_line)
{
    write_raster((raster){
        "fiji.tif", 400, 100, level_ground, .crs = "EPSG:4326", {178, 0.01, 0, -16, 0, -0.01}});
    scratch_file("huts.csv", "id,lon,lat\n1,179.9,-16.5\n2,-179.9,-16.5\n3,-179.2,-16.5\n");
    vista_scene *scene = bake_globe(
        "{'grid': 'geodetic', 'area': {'lon': [179.5, 180.5], 'lat': [-16.75, -16.25]}, %s,"
        " 'terrain': {'source': 'fiji.tif'}, 'instances': {'source': 'huts.csv', 'model': 'rock'}}",
        test_models());
    const vista_world *baked = vista_scene_world(scene);
    double height;
    assert_int_equal(baked->instance_count, 2);
    assert_near(height_at(scene, 179.7, -16.5), 10, 1);
    assert_near(height_at(scene, -179.7, -16.5), 10, 1);
    assert_near(height_at(scene, -178.5, -16.5), 0, 1.5);
    assert_near(baked->area[2] - baked->area[0], 1, 0.3);
    require(vista_world_convert_height(baked, (double[]){-179.7, -16.5, 0}, VISTA_HEIGHTS_SEA,
                                       VISTA_HEIGHTS_ELLIPSOID, &height));
    vista_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buildings_stand_on_their_footprints_and_keep_trees_away),
        cmocka_unit_test(a_scene_is_placed_by_longitude_latitude_and_heading),
        cmocka_unit_test(a_tileset_and_a_gps_track_meet_the_worlds_heights),
        cmocka_unit_test(a_world_converts_heights_as_proj_does_but_only_near_itself),
        cmocka_unit_test(holes_are_cut),
        cmocka_unit_test(an_emitter_throws_its_particles_straight_up),
        cmocka_unit_test(a_hosts_layer_loads_by_its_range),
        cmocka_unit_test(an_area_may_cross_the_date_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
