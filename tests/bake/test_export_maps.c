/* `vistalod export` as 3D Tiles, a GeoTIFF and a GeoPackage. */
#include <gdal.h>
#include <glob.h>
#include <inttypes.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>
#include <vistalod/properties.h>

#include "bake/model/read.h"
#include "store/text/json.h"
#include "tests/bake/town.h"

static const cJSON *export_to(const char *name, const char *options)
{
    return run_json("vistalod export %s -o %s --json %s", scratch_path("world.vista"),
                    scratch_path(name), options);
}

/* Of the vertices, and of the instances' origins, in the GLB files of a tileset. */
static double nearest_in(const char *folder, vista_vec3 to)
{
    const vista_vec3 y_up = vista_affine_vector(&VISTA_AFFINE_FROM_Z_UP, to);
    double least = INFINITY;
    glob_t files;
    require(!glob(text_of("%s/*/*.glb", scratch_path(folder)), 0, NULL, &files));
    for (size_t i = 0; i < files.gl_pathc; i++) {
        vista_source_model read;
        assert_ok(vista_source_read(&read, &(vista_model_options){files.gl_pathv[i]}, &test_error));
        VISTA_EACH (const vista_mesh_place, place, read.placements) {
            least = fmin(least, vista_length(vista_sub(place->transform.origin, y_up)));
            VISTA_EACH (const vista_vertex, v, read.meshes.items[place->mesh].geometry.vertices) {
                vista_vec3 at =
                    vista_affine_point(&place->transform, vista_vec3_widen(v->position));
                least = fmin(least, vista_length(vista_sub(at, y_up)));
            }
        }
        vista_source_free(&read);
    }
    globfree(&files);
    return least;
}

static double top_of(const world *w, uint64_t id)
{
    double top = -INFINITY;
    VISTA_EACH (const tile, t, w->tiles)
        for (uint32_t k = 0; t->is_leaf && k < t->mesh.feature_count; k++)
            for (uint32_t i = 0;
                 t->mesh.features[k].id == id && i < t->mesh.features[k].index_count; i++)
                top = fmax(top, vertex_at(t, t->mesh.features[k].first_index + i).y);
    return top;
}

static const instance *first_rock(const world *w)
{
    VISTA_EACH (const instance, each, w->instances)
        if (each->id == vista_id_in_set("rocks", "1"))
            return each;
    fail_here(__FILE__, __LINE__, "the rock is missing");
}

TEST(a_corner_and_an_instance_lie_in_their_places_above_the_geoid)
{
    const world *w = bake_town();
    const double roof = top_of(w, vista_id_in_set("town", "1")), foot = first_rock(w)->at.y;
    assert_int_equal(json_number(export_to("tiles", "--format 3dtiles"), "instances"),
                     w->instances.count);
    assert_near(nearest_in("tiles", on_earth(HALL_LON, HALL_LAT, roof, true)), 0, 0.03);
    assert_near(nearest_in("tiles", on_earth(ROCK_LON, ROCK_LAT, foot, true)), 0, 0.003);
    require(nearest_in("tiles", on_earth(HALL_LON, HALL_LAT, roof, false)) > 20);

    export_to("tiles", "--format 3dtiles --heights ellipsoid");
    assert_near(nearest_in("tiles", on_earth(HALL_LON, HALL_LAT, roof, false)), 0, 0.03);
}

TEST(a_globe_is_raised_by_the_geoid_unless_told)
{
    write_raster(
        (raster){"flat.tif", 4, 4, level_ground, 1, "EPSG:4326", {7.5, 0.05, 0, 43.8, 0, -0.05}});
    scratch_file("rocks.csv", "id,lon,lat\n1,7.6021,43.7312\n");
    bake("{'grid': 'geodetic', 'terrain': {'source': 'flat.tif'}, %s,"
         " 'instances': [{'source': 'rocks.csv', 'model': 'rock'}]}",
         test_models());
    export_to("globe", "--format 3dtiles --area 7.6,43.73,7.61,43.74 --heights ellipsoid");
    assert_near(nearest_in("globe", on_earth(ROCK_LON, ROCK_LAT, 10, false)), 0, 1);
    export_to("globe", "--format 3dtiles --area 7.6,43.73,7.61,43.74");
    assert_near(nearest_in("globe", on_earth(ROCK_LON, ROCK_LAT, 10, true)), 0, 1);

    export_to("globe.tif", "--area 7.6,43.73,7.61,43.74 --spacing 200");
    double low_and_high[2];
    GDALDatasetH file = GDALOpen(scratch_path("globe.tif"), GA_ReadOnly);
    require(file);
    GDALComputeRasterMinMax(GDALGetRasterBand(file, 1), false, low_and_high);
    GDALClose(file);
    assert_near(low_and_high[0], 10, 1.5);
    assert_near(low_and_high[1], 10, 1.5);
}

TEST(a_globes_export_bakes_again_and_keeps_each_building_whole)
{
    write_raster(
        (raster){"flat.tif", 4, 4, level_ground, 1, "EPSG:4326", {7.5, 0.05, 0, 43.8, 0, -0.05}});
    scratch_file("hall.csv", "WKT\n\"POLYGON((7.599 43.699,7.601 43.699,7.601 43.701,7.599 43.701,"
                             "7.599 43.699))\"\n");
    bake("{'grid': 'geodetic', 'terrain': {'source': 'flat.tif'},"
         " 'buildings': {'source': 'hall.csv', 'crs': 'EPSG:4326'}}");
    export_to("again", "--format 3dtiles");
    assert_near(bake("{'scenes': {'source': 'again'}}")->manifest.world->longitude, 7.6, 0.3);
    bake("{'origin': [7.6, 43.7], 'scenes': {'source': 'again'}}"); /* where four tiles meet */
    export_to("again.gpkg", "");
    GDALDatasetH file = GDALOpenEx(scratch_path("again.gpkg"), GDAL_OF_VECTOR, NULL, NULL, NULL);
    require(file);
    assert_int_equal(OGR_L_GetFeatureCount(GDALDatasetGetLayerByName(file, "buildings"), true), 1);
    GDALClose(file);
}

static bool box_holds(const cJSON *json, vista_vec3 point)
{
    double n[12];
    for (int i = 0; i < 12; i++)
        n[i] = json_number(json, text_of("boundingVolume.box.%d", i));
    const vista_affine box = {vista_vec3_load(n + 3), vista_vec3_load(n + 6),
                              vista_vec3_load(n + 9), vista_vec3_load(n)};
    const vista_affine into = vista_affine_invert(&box);
    const vista_vec3 at = vista_affine_point(&into, point);
    return fmax(fabs(at.x), fmax(fabs(at.y), fabs(at.z))) <= 1;
}

typedef struct ancestor {
    const cJSON *tile;
    const struct ancestor *parent;
} ancestor;

/* Returns how many instances the leaves below it have. */
static size_t check_tile(const ancestor *here, const char *folder)
{
    const cJSON *children = cJSON_GetObjectItem(here->tile, "children"), *child;
    const double error = json_number(here->tile, "geometricError");
    size_t count = 0;
    require(children ? error > 0 : error == 0);
    require(!here->parent || error <= json_number(here->parent->tile, "geometricError"));
    cJSON_ArrayForEach (child, children)
        count += check_tile(&(ancestor){child, here}, folder);
    if (!cJSON_HasObjectItem(here->tile, "content"))
        return count;
    const char *path =
        text_of("%s/%s", scratch_path(folder), json_string(here->tile, "content.uri"));
    vista_source_model read;
    assert_ok(vista_source_read(&read, &(vista_model_options){path}, &test_error));
    VISTA_EACH (const vista_mesh_place, place, read.placements) {
        const vista_vertex *v = read.meshes.items[place->mesh].geometry.vertices.items;
        const vista_vec3 at = vista_affine_point(&place->transform, vista_vec3_widen(v->position));
        for (const ancestor *above = here; above; above = above->parent)
            require(box_holds(above->tile, (vista_vec3){at.x, -at.z, at.y}));
    }
    count += !children && strchr(strrchr(path, '/'), '-') ? read.placements.count : 0;
    vista_source_free(&read);
    return count;
}

static size_t check_tree(const char *folder)
{
    cJSON *tileset;
    assert_ok(
        vista_json_read(text_of("%s/tileset.json", scratch_path(folder)), &tileset, &test_error));
    const size_t count = check_tile(&(ancestor){json_at(tileset, "root")}, folder);
    cJSON_Delete(tileset);
    return count;
}

TEST(boxes_hold_what_is_below_them_and_threads_change_nothing)
{
    const world *w = bake_town();
    export_to("one", "--format 3dtiles --threads 1");
    export_to("three", "--format 3dtiles --threads 3");
    assert_int_equal(check_tree("one"), w->instances.count);
    assert_int_equal(run("diff -r %s %s", scratch_path("one"), scratch_path("three")).status, 0);
    assert_int_equal(run("grep -q 'Survey A;Survey B' %s/*/1.glb", scratch_path("one")).status, 0);
}

TEST(heavy_instances_get_finer_in_smaller_tiles)
{
    enum { SIDE = 24 };
    FILE *file = fopen(scratch_path("bumps.obj"), "w");
    require(file);
    for (int i = 0; i < SIDE * SIDE; i++)
        fprintf(file, "v %d %g %d\n", i % SIDE,
                sin(i % SIDE / 3.0) * cos(floor(i / (double)SIDE) / 3), i / SIDE);
    for (int i = 1; i <= SIDE * (SIDE - 1); i++)
        if (i % SIDE)
            fprintf(file, "f %d %d %d %d\n", i, i + SIDE, i + SIDE + 1, i + 1);
    fclose(file);
    write_raster((raster){"flat.tif", 30, 30, level_ground});
    const world *w =
        bake("{'terrain': {'source': 'flat.tif'}, 'models': {'m': {'source': 'bumps.obj',"
             " 'category': 'vegetation', 'impostor': false}},"
             " 'scatter': [{'model': 'm', 'perHectare': 250}]}");
    const outcome made = run("vistalod export %s -o %s --format 3dtiles",
                             scratch_path("world.vista"), scratch_path("nowhere"));
    assert_contains(made.err, "--origin gives it one");
    assert_int_equal(check_tree("nowhere"), w->instances.count);
    assert_int_equal(run("ls %s/*/*-2.glb", scratch_path("nowhere")).status, 0);

    export_to("placed", "--format 3dtiles --origin 7.6003,43.7304");
    const vista_vec3 middle = on_earth(HALL_LON, HALL_LAT, 10, true);
    assert_near(nearest_in("placed", middle), 0, 1);
}

TEST(a_geotiff_has_the_ground_where_gdal_finds_it)
{
    const world *w = bake_town();
    export_to("out.tif", "--spacing 37");
    samples all = project_samples(w, scratch_path("out.tif"));
    require(all.count > 2000);
    VISTA_EACH (const vista_vec3, sample, all)
        if (!isnan(ground_height(w, sample->x, sample->z)))
            assert_near(sample->y, ground_height(w, sample->x, sample->z), 0.002);
    VISTA_FREE_ARRAY(NULL, all);
}

static OGRFeatureH find_feature(GDALDatasetH file, const char *name, uint64_t id)
{
    OGRLayerH layer = GDALDatasetGetLayerByName(file, name);
    require(layer && !OGR_L_SetAttributeFilter(layer, text_of("vistalod_id = '%" PRIu64 "'", id)));
    OGRFeatureH feature = OGR_L_GetNextFeature(layer);
    OGRSpatialReferenceH lonlat = OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG);
    OSRSetAxisMappingStrategy(lonlat, OAMS_TRADITIONAL_GIS_ORDER);
    require(feature && !OGR_G_TransformTo(OGR_F_GetGeometryRef(feature), lonlat));
    OSRRelease(lonlat);
    return feature;
}

static const char *field(OGRFeatureH feature, const char *name)
{
    return OGR_F_GetFieldAsString(feature, OGR_F_GetFieldIndex(feature, name));
}

TEST(a_geopackage_has_points_and_footprints_with_their_properties)
{
    const world *w = bake_town();
    const cJSON *report = export_to("out.gpkg", "");
    assert_int_equal(json_number(report, "instances"), w->instances.count);
    assert_int_equal(json_number(report, "buildings"), 2);
    GDALDatasetH file = GDALOpenEx(scratch_path("out.gpkg"), GDAL_OF_VECTOR, NULL, NULL, NULL);
    require(file);

    OGRFeatureH rock = find_feature(file, "instances", first_rock(w)->id);
    assert_near(OGR_G_GetX(OGR_F_GetGeometryRef(rock), 0), ROCK_LON, 1e-7);
    assert_near(OGR_G_GetY(OGR_F_GetGeometryRef(rock), 0), ROCK_LAT, 1e-7);
    assert_near(OGR_G_GetZ(OGR_F_GetGeometryRef(rock), 0), first_rock(w)->at.y, 1e-3);
    assert_near(strtod(field(rock, "yaw"), NULL), 30,
                0.2); /* the map's north is not the true one */
    assert_string_equal(field(rock, "kind"), "granite");
    assert_string_equal(field(rock, "model"), "rock");
    OGR_F_Destroy(rock);

    OGRFeatureH hall = find_feature(file, "buildings", vista_id_in_set("town", "1"));
    OGREnvelope box;
    OGR_G_GetEnvelope(OGR_F_GetGeometryRef(hall), &box);
    assert_near(box.MinX, HALL_LON, 3e-7);
    assert_near(box.MinY, HALL_LAT, 3e-7);
    assert_near(OGR_G_Area(OGR_F_GetGeometryRef(hall)), 4e-4 * 2e-4, 2e-10);
    assert_string_equal(field(hall, "name"), "Hôtel");
    assert_string_equal(field(hall, "addr:no"), "7");
    OGR_F_Destroy(hall);

    OGRFeatureH barn = find_feature(file, "buildings", vista_id_in_set("town", "2"));
    OGRGeometryH outline = OGR_F_GetGeometryRef(barn);
    assert_int_equal(OGR_G_GetGeometryCount(outline), 1);
    assert_int_equal(OGR_G_GetGeometryCount(OGR_G_GetGeometryRef(outline, 0)), 1);
    assert_near(OGR_G_Area(outline), 4e-4 * 1e-4 + 1e-4 * 4e-5, 3e-10);
    OGR_F_Destroy(barn);
    GDALClose(file);
}

static void assert_refused(const char *name, const char *options, const char *cause)
{
    const outcome made = run("vistalod export %s -o %s %s", scratch_path("world.vista"),
                             scratch_path(name), options);
    assert_int_not_equal(made.status, 0);
    assert_contains(made.err, cause);
}

TEST(an_export_replaces_only_its_own_files)
{
    bake_town();
    export_to("site", "--format 3dtiles");
    scratch_file("site/index.html", "mine");
    const double tiles =
        json_number(export_to("site", "--format 3dtiles --area 16100,-3450,16101,-3449"), "tiles");
    assert_int_equal(strtol(run("ls %s/*/*.glb | wc -l", scratch_path("site")).out, NULL, 10),
                     tiles);
    assert_string_equal(run("cat %s", scratch_path("site/index.html")).out, "mine");

    scratch_file("site/tileset.json", "{\"asset\": {\"version\": \"1.1\"}}");
    assert_refused("site", "--format 3dtiles",
                   "it is not an exported tileset, so it was left alone");
    assert_refused("new.3tz", "--format 3dtiles", "leave the extension out");
    assert_refused("new", "--format b3dm", "--format must be 3dtiles");
    assert_refused("new", "--format 3dtiles --origin 1,2", "it takes no --origin");
    assert_refused("new", "--format 3dtiles --area 9e5,0,9e5,1", "nothing lies in that area");
    assert_refused("new.tif", "--spacing 0.001", "give a smaller --area");
    assert_refused("new.gpkg", "--spacing 3", "--spacing is for");
    assert_refused("new.gpkg", "--area 9e5,0,9e5,1", "no instances or buildings there");
    assert_int_not_equal(run("ls %s*", scratch_path("new")).status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corner_and_an_instance_lie_in_their_places_above_the_geoid),
        cmocka_unit_test(a_globe_is_raised_by_the_geoid_unless_told),
        cmocka_unit_test(a_globes_export_bakes_again_and_keeps_each_building_whole),
        cmocka_unit_test(boxes_hold_what_is_below_them_and_threads_change_nothing),
        cmocka_unit_test(heavy_instances_get_finer_in_smaller_tiles),
        cmocka_unit_test(a_geotiff_has_the_ground_where_gdal_finds_it),
        cmocka_unit_test(a_geopackage_has_points_and_footprints_with_their_properties),
        cmocka_unit_test(an_export_replaces_only_its_own_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
