#include "tests/planet/globe.h"

#include "store/platform/platform.h"

static void put(vista_buffer *out, uint32_t value, size_t size)
{
    require(vista_buffer_append(out, &value, size));
}

static void put_object(vista_buffer *out, const btg_spec *spec, uint32_t type, const char *material,
                       uint32_t elements)
{
    const size_t word = spec->version == 7 ? 2 : 4;
    put(out, type, 1);
    put(out, material ? 2 : 0, word);
    put(out, elements, word);
    if (!material)
        return;
    put(out, 0, 1), put(out, (uint32_t)strlen(material), 4);
    require(vista_buffer_append(out, material, strlen(material)));
    put(out, 1, 1), put(out, 1, 4), put(out, type == 9 ? 3 : 1, 1); /* only lights name normals */
}

static vista_vec3 grid_point(const btg_spec *spec, int column, int row)
{
    const double *a = spec->area;
    const double lon = a[0] + (a[2] - a[0]) * column / spec->cells;
    const double lat = a[1] + (a[3] - a[1]) * row / spec->cells;
    return vista_ellipsoid_point((vista_geodetic){lon, lat, spec->height(lon, lat)});
}

static void put_cells(vista_buffer *out, const btg_spec *spec, int type, int from, int to)
{
    const int side = spec->cells + 1;
    const int orders[3][7] = {{0, 1, side + 1, 0, side + 1, side, -1},
                              {side, 0, side + 1, 1, -1},
                              {0, 1, side + 1, side, -1}};
    const uint32_t word = spec->version == 7 ? 2 : 4;
    put_object(out, spec, 10 + type, spec->materials[type > 0], (to - from) * spec->cells);
    for (int row = 0; row < spec->cells; row++)
        for (int column = from; column < to; column++) {
            put(out, (type ? 4 : 6) * word, 4);
            for (const int *offset = orders[type]; *offset >= 0; offset++)
                put(out, row * side + column + *offset, word);
        }
}

static void put_lights(vista_buffer *out, const btg_spec *spec)
{
    const uint32_t word = spec->version == 7 ? 2 : 4;
    put_object(out, spec, 2, NULL, 1);
    put(out, 3, 4), put(out, 0x7fff7f, 3);
    put_object(out, spec, 9, spec->lights, 1);
    put(out, 4 * word, 4);
    for (uint32_t vertex = 0; vertex < 2; vertex++)
        put(out, vertex, word), put(out, 0, word);
}

vista_buffer btg_bytes(btg_spec spec)
{
    const int n = spec.cells;
    const vista_vec3 center = grid_point(&spec, n / 2, n / 2);
    vista_buffer out = {0};
    put(&out, spec.version, 2), put(&out, 'S' << 8 | 'G', 2), put(&out, 0, 4);
    put(&out, spec.lights ? 7 : 5, spec.version == 7 ? 2 : 4);
    put_object(&out, &spec, 0, NULL, 1);
    put(&out, sizeof center + 4, 4);
    require(vista_buffer_append(&out, &center, sizeof center));
    put(&out, 0, 4);
    put_object(&out, &spec, 1, NULL, 1);
    put(&out, 12 * (n + 1) * (n + 1), 4);
    for (int i = 0; i < (n + 1) * (n + 1); i++) {
        float xyz[3];
        vista_vec3_narrow(xyz, vista_sub(grid_point(&spec, i % (n + 1), i / (n + 1)), center));
        require(vista_buffer_append(&out, xyz, sizeof xyz));
    }
    put_cells(&out, &spec, 0, 0, n / 2);
    put_cells(&out, &spec, 1, n / 2, n - 1);
    put_cells(&out, &spec, 2, n - 1, n);
    if (spec.lights)
        put_lights(&out, &spec);
    return out;
}

static const char *write_bytes(const char *path, const void *bytes, size_t size)
{
    const char *whole = scratch_path(path);
    require(run("mkdir -p \"$(dirname '%s')\"", whole).status == 0);
    assert_ok(vista_file_write(whole, bytes, size, &test_error));
    if (strstr(path, ".gz"))
        require(run("gzip < '%s' > '%s.z' && mv '%s.z' '%s'", whole, whole, whole, whole).status ==
                0);
    return whole;
}

const char *write_btg(const char *path, btg_spec spec)
{
    vista_buffer bytes = btg_bytes(spec);
    const char *whole = write_bytes(path, bytes.items, bytes.count);
    VISTA_FREE_ARRAY(NULL, bytes);
    return whole;
}

const char *write_text(const char *path, const char *text)
{
    return write_bytes(path, text, strlen(text));
}

static vista_lease held;

vista_scene *open_globe(void)
{
    const vista_scene_options options = {sizeof options, .synchronous = true};
    vista_scene *scene = vista_scene_open(scratch_path("globe.vista"), &options, &test_error);
    assert_ok(scene ? VISTA_OK : VISTA_ERROR_IO);
    held = (vista_lease){0};
    return scene;
}

vista_scene *bake_globe(const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_ok(try_bake(text, "globe.vista", 2));
    return open_globe();
}

const vista_lease_state *hold(vista_scene *scene, double longitude, double latitude, double radius)
{
    vista_lease_def def = {sizeof def, .radius = radius};
    vista_vec3_store(def.center, vista_ellipsoid_point((vista_geodetic){longitude, latitude, 0}));
    vista_lease_release(scene, held, NULL);
    assert_ok(vista_lease_take(scene, &def, &held, &test_error));
    do
        vista_scene_update(scene, 0);
    while (vista_lease_read(scene, held)->phase == VISTA_LEASE_LOADING);
    assert_int_equal(vista_lease_read(scene, held)->phase, VISTA_LEASE_READY);
    return vista_lease_read(scene, held);
}

double height_at(vista_scene *scene, double longitude, double latitude)
{
    double at[3];
    vista_hit hit = VISTA_HIT_INIT;
    hold(scene, longitude, latitude, 1);
    vista_vec3_store(at, vista_ellipsoid_point((vista_geodetic){longitude, latitude, 0}));
    if (!vista_ground_under(scene, at, &hit) || !hit.exact)
        fail_here(__FILE__, __LINE__, "no sure ground at %.9f, %.9f", longitude, latitude);
    return vista_ellipsoid_place(vista_vec3_load(hit.position)).height;
}
