#include "tests/bake/town.h"

#include <ogr_srs_api.h>

static double checks(int column, int row, int band)
{
    return (column + row + band) % 2 * 200;
}

static double gentle(int column, int row, int band)
{
    return 50 + hills(column, row, band) / 10;
}

const world *bake_town(void)
{
    raster map = {"ground.tif", 40, 40, gentle, 1, "EPSG:4326", {7.59, 5e-4, 0, 43.74, 0, -5e-4}};
    write_raster(map);
    map.name = "photo.png", map.value = checks, map.bands = 3;
    write_raster(map);
    scratch_file(
        "town.geojson",
        "{\"type\": \"FeatureCollection\", \"features\": ["
        "{\"type\": \"Feature\", \"properties\": {\"id\": 1, \"name\": \"Hôtel\", \"addr:no\": 7, "
        "\"open\": true, \"height\": 12}, \"geometry\": {\"type\": \"Polygon\", "
        "\"coordinates\": [[[7.6003, 43.7304], [7.6007, 43.7304], [7.6007, 43.7306], "
        "[7.6003, 43.7306], [7.6003, 43.7304]]]}},"
        "{\"type\": \"Feature\", \"properties\": {\"id\": 2, \"name\": \"Barn\", \"height\": 9, "
        "\"roof:shape\": \"gabled\"}, \"geometry\": {\"type\": \"Polygon\", \"coordinates\": "
        "[[[7.601, 43.7304], [7.6014, 43.7305], [7.60136, 43.7306], [7.60096, 43.7305], "
        "[7.601, 43.7304]]]}}]}");
    scratch_file("rocks.csv", "id,lon,lat,yaw,scale,kind\n1,7.6021,43.7312,30,2,granite\n"
                              "2,7.6025,43.7312,200,1,\n3,7.595,43.725,0,3,chalk\n");
    return bake("{'origin': [7.4, 43.7], 'bucketSize': 512, 'credits': ['Survey A', 'Survey B'],"
                " 'terrain': {'source': 'ground.tif', 'imagery': 'photo.png'}, %s,"
                " 'buildings': [{'source': 'town.geojson',"
                "                'keep': ['name', 'addr:no', 'open']}],"
                " 'instances': [{'source': 'rocks.csv', 'model': 'rock', 'keep': ['kind']}],"
                " 'scatter': [{'model': 'tree', 'perHectare': 1}]}",
                test_models());
}

vista_vec3 on_earth(double longitude, double latitude, double height, bool above_sea)
{
    OGRSpatialReferenceH from = OSRNewSpatialReference(NULL), to = OSRNewSpatialReference(NULL);
    require(!OSRSetFromUserInput(from, above_sea ? "EPSG:4326+5773" : "EPSG:4979"));
    require(!OSRSetFromUserInput(to, "EPSG:4978"));
    OGRCoordinateTransformationH way = OCTNewCoordinateTransformation(from, to);
    vista_vec3 point = {latitude, longitude, height};
    require(way && OCTTransform(way, 1, &point.x, &point.y, &point.z));
    OCTDestroyCoordinateTransformation(way);
    OSRRelease(from);
    OSRRelease(to);
    return point;
}
