/* A generated Earth: continents and ranges everywhere, and one wooded degree in detail. */
#include "bench/planet/planet.h"
#include "src/base/hash.h"
#include "src/tiles/ellipsoid.h"

static double noise(vista_vec3 p)
{
    const vista_vec3 low = {floor(p.x), floor(p.y), floor(p.z)}, t = vista_sub(p, low);
    const vista_vec3 s =
        vista_mul(vista_mul(t, t), vista_sub((vista_vec3){3, 3, 3}, vista_times(t, 2)));
    double sum = 0;
    for (int i = 0; i < 8; i++) {
        uint64_t hash = vista_hash_mix(1, (uint64_t)(int64_t)(low.x + (i & 1)));
        hash = vista_hash_mix(hash, (uint64_t)(int64_t)(low.y + (i >> 1 & 1)));
        hash = vista_hash_mix(hash, (uint64_t)(int64_t)(low.z + (i >> 2)));
        sum += ((double)(hash >> 48) / 32768 - 1) * (i & 1 ? s.x : 1 - s.x) *
               (i & 2 ? s.y : 1 - s.y) * (i & 4 ? s.z : 1 - s.z);
    }
    return sum;
}

/* With waves down to twice the spacing. The detailed degree lies in highlands. */
static float height_at(double lon, double lat, double spacing)
{
    const vista_vec3 p = vista_ellipsoid_point((vista_geodetic){lon, lat, 0});
    const double away =
        vista_length(vista_sub(p, vista_ellipsoid_point((vista_geodetic){8.5, 46.5, 0})));
    double height = 500 + 3000 * exp(-away / 8e5);
    for (int wave = 4000000; wave > 2 * spacing * 111320; wave /= 2)
        height += noise(vista_times(p, 1.0 / wave)) * fmin(500, wave / 8.0) * (wave > 1e6 ? 3 : 1);
    return (float)fmax(round(height * 4) / 4, 0);
}

/* As ESRI's .flt with its header. The area's edges are samples. */
static void write_map(const char *name, const double area[4], int per_degree)
{
    char file[64];
    const double spacing = 1.0 / per_degree;
    const int width = (int)(area[2] - area[0]) * per_degree + 1;
    const int height = (int)(area[3] - area[1]) * per_degree + 1;
    snprintf(file, sizeof file, "%s.hdr", name);
    FILE *out = bench_need(fopen(bench_path(file), "w"));
    fprintf(out,
            "ncols %d\nnrows %d\nulxmap %g\nulymap %g\nxdim %.17g\nydim %.17g\nnbits 32\n"
            "pixeltype float\nbyteorder I\n",
            width, height, area[0], area[3], spacing, spacing);
    fclose(out);
    snprintf(file, sizeof file, "%s.flt", name);
    out = bench_need(fopen(bench_path(file), "wb"));
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            fwrite(
                &(float){height_at(area[0] + column * spacing, area[3] - row * spacing, spacing)},
                sizeof(float), 1, out);
    fclose(out);
}

static void write_text(const char *name, const char *text)
{
    bench_check(vista_file_write(bench_path(name), text, strlen(text), &bench_error));
}

const char *planet_bake(cJSON *report)
{
    write_map("earth", (const double[]){-180, -90, 180, 90}, 8);
    write_map("region", (const double[]){8, 46, 9, 47}, 2400);
    write_text("woods.asc",
               "ncols 2\nnrows 2\nxllcorner 8.25\nyllcorner 46.25\ncellsize 0.25\n1 1\n1 1\n");
    write_text("cone.obj", "v -3 0 -3\nv 3 0 -3\nv 3 0 3\nv -3 0 3\nv 0 15 0\n"
                           "f 1 5 2\nf 2 5 3\nf 3 5 4\nf 4 5 1\n");
    write_text("planet.json",
               "{\"grid\": \"geodetic\", \"terrain\": {\"source\": [\"earth.flt\", \"region.flt\"],"
               " \"crs\": \"EPSG:4326\", \"maxError\": 4},"
               " \"models\": {\"tree\": {\"source\": \"cone.obj\", \"category\": \"vegetation\"}},"
               " \"scatter\": {\"model\": \"tree\", \"perHectare\": 10, \"mask\": \"woods.asc\"}}");
    const char *input = bench_path("planet.json");
    const vista_bake_options options = {sizeof options, &input, 1, bench_path("planet.vista")};
    const double start = vista_clock();
    uint64_t size;
    bench_check(vista_bake(&options, &bench_error));
    bench_check(vista_file_size(options.output, &size, &bench_error));
    bench_add(report, "bakeSeconds", vista_clock() - start, 1);
    bench_add(report, "storedBytes", (double)size, 0);
    return options.output;
}
