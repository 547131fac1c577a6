#include "tests/ground/parish.h"

#include "tests/edits/player.h"

static double slope(int column, int row, int band)
{
    const double x = 10.0 * column - 640;
    (void)row, (void)band;
    return 100 + x / 10 + 1.9 * fmax(x - 500, 0);
}

const char *parish_description(const char *terrain, const char *more)
{
    write_raster((raster){"slope.tif", 129, 129, slope});
    scratch_file("field.csv", "WKT,\n\"POLYGON((100 -100,300 -100,300 100,100 100,100 -100))\"\n");
    scratch_file("road.csv", "WKT,width\n\"LINESTRING(0 600,0 -300)\",6\n");
    scratch_file("lake.csv",
                 "WKT,level,width\n\"POLYGON((-250 -50,-150 -50,-150 50,-250 50,-250 -50))\",80,\n"
                 "\"LINESTRING(300 -400,-300 -400)\",,8\n");
    scratch_file("hut.csv", "WKT,\n\"POLYGON((15 -5,25 -5,25 5,15 5,15 -5))\"\n");
    scratch_file("tuft.obj", "v -.1 0 0\nv .1 0 0\nv 0 .3 0\nf 1 2 3\n");
    scratch_file(
        "shed.obj",
        "v -3 0 -3\nv 3 0 -3\nv 3 0 3\nv -3 0 3\nv 0 4 0\nf 1 5 2\nf 2 5 3\nf 3 5 4\nf 4 5 1\n");
    return text_of(
        "{'terrain': {'source': 'slope.tif', 'spacing': 10%s%s}, 'bucketSize': 320, 'buildings': "
        "{'source': 'hut.csv', 'crs': 'local'}, "
        "'models': {'tuft': {'source': 'tuft.obj'}, 'shed': {'source': 'shed.obj', 'category': "
        "'structures'}, "
        "'bush': {'source': 'shed.obj', 'category': 'vegetation', 'impostor': false}}%s%s}",
        *terrain ? ", " : "", terrain, *more ? ", " : "", more);
}

const char *parish(void)
{
    static const char *path;
    if (!path)
        assert_ok(try_bake(
            parish_description(PARISH_MATERIALS,
                               "'roads': {'source': 'road.csv'}, 'water': {'source': 'lake.csv'}, "
                               "'cover': {'model': 'tuft', 'material': 'grass', 'perSquareMetre': "
                               "2, 'range': 60}"),
            "parish.vista", 0));
    return path = scratch_path("parish.vista");
}

vista_scene *open_parish(const char *path)
{
    vista_scene *scene = open_scene(path);
    hold_area(scene, 0, 0, 1000);
    return scene;
}

const char *material_at(const vista_scene *scene, double x, double z)
{
    vista_hit hit = VISTA_HIT_INIT;
    require(vista_ground_at(scene, x, z, &hit) && hit.exact);
    return hit.material == VISTA_NONE ? ""
                                      : vista_scene_world(scene)->materials[hit.material]->name;
}
