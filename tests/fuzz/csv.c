/* Delimited text, read both as a list of points and as a camera's path. */
#include "bake/rows/rows.h"
#include "tests/fuzz/samples.h"
#include "tools/flight/path.h"

static vista_scene *scenes[SAMPLE_COUNT]; /* in which paths are read */

static void prepare(seed_list *seeds)
{
    const vista_scene_options options = {sizeof options, .synchronous = true};
    for (unsigned i = 0; i < SAMPLE_COUNT; i++)
        require((scenes[i] = vista_scene_open(sample_world(i)->path, &options, &test_error)));
    static const uint16_t utf16[] = u"\xfeffx\tz\n1\t2\n";
    add_seed_text(seeds,
                  "id,x,z,y,yaw,scale,model\n1,10.5,-20,3,90,1.5,oak\n2,1e2,7,,,,'a, ''b'''\n");
    add_seed_text(
        seeds, "\xef\xbb\xbfTrees\r\n\r\nLongitude;Latitude;Height (m)\r\n7,42;43,73;1.200,5\r\n");
    add_seed_text(seeds, "# a flight\ntime,x,y,z,yaw,pitch\n0,0,90,30,0,-70\n2.5,10,80,0,350,0\n");
    add_seed_text(seeds, "time;lon;lat;alt;yaw;pitch\n0;7,1;43;900;0;-7\n9;7,2;43;800;35;0\n");
    add_seed(seeds, utf16, sizeof utf16 - sizeof *utf16);
}

static bool read_points(const char *path)
{
    const vista_rows_spec spec = {"points", path};
    vista_rows rows;
    vista_point point;
    double value;
    bool found = true;
    vista_status status = vista_rows_open(&rows, &spec, &test_error);
    while (!status && !(status = vista_rows_next(&rows, &found, &test_error)) && found) {
        vista_rows_point(&rows, &point, &test_error);
        for (vista_column column = 0; column < VISTA_COLUMN_COUNT; column++)
            vista_rows_number(&rows, column, &value, &test_error);
    }
    vista_rows_close(&rows);
    return status == VISTA_OK;
}

static bool read_path(const char *file, const vista_scene *scene)
{
    camera_path path = {0};
    const bool accepted = !path_read(file, vista_scene_world(scene), &path, &test_error);
    if (accepted)
        path_view(&path, 1);
    VISTA_FREE_ARRAY(NULL, path);
    return accepted;
}

static bool run_csv(vista_bytes input)
{
    static const char *path;
    save_input(&path, "rows.csv", input);
    bool accepted = read_points(path);
    for (unsigned i = 0; i < SAMPLE_COUNT; i++)
        accepted |= read_path(path, scenes[i]);
    return accepted;
}

const fuzz_target csv_target = {"csv", prepare, run_csv, true, 500};
