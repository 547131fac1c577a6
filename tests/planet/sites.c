#include "tests/planet/sites.h"

#include "src/tiles/grid.h"

enum { SAMPLES = 61 };

void at_each_site(void (*test)(site *s))
{
    /* Among buckets' corners; across the prime meridian; across the date line; and far north. */
    static const double places[][2] = {{7.5, 43.75}, {0, 51.48}, {180, -16.8}, {19.01, 69.7}};
    for (size_t i = 0; i <= VISTA_COUNT_OF(places); i++) {
        const double *place = places[i % VISTA_COUNT_OF(places)];
        site s = {i < VISTA_COUNT_OF(places) ? "geodetic" : "planar", place[0], place[1]};
        const vista_geodetic corner = site_place(&s, -3050, 3050, 0);
        const double across = remainder(s.longitude - corner.longitude, 360) * 2 / SAMPLES;
        write_raster((raster){"level.tif",
                              SAMPLES,
                              SAMPLES,
                              level_ground,
                              .crs = "EPSG:4326",
                              {s.longitude - across * SAMPLES / 2, across, 0, corner.latitude, 0,
                               (s.latitude - corner.latitude) * 2 / SAMPLES}});
        print_message("%s at %g, %g\n", s.grid, s.longitude, s.latitude);
        test(&s);
        vista_scene_destroy(s.scene);
    }
}

static vista_mercator map_of(const site *s)
{
    vista_mercator map;
    vista_mercator_init(&map, s->longitude, s->latitude);
    return map;
}

vista_geodetic site_place(const site *s, double east, double north, double height)
{
    const vista_mercator map = map_of(s);
    vista_geodetic place;
    require(vista_planar_grid.to_lonlat(&map, (vista_vec3){east, height, -north}, &place));
    return place;
}

const char *site_text(const site *s, double east, double north, const char *between)
{
    const vista_geodetic place = site_place(s, east, north, 0);
    return text_of("%.9f%s%.9f", remainder(place.longitude, 360), between, place.latitude);
}

const char *site_polygon(const site *s, double west, double south, double east, double north)
{
    return text_of("\"POLYGON((%s,%s,%s,%s,%s))\"", site_text(s, west, south, " "),
                   site_text(s, east, south, " "), site_text(s, east, north, " "),
                   site_text(s, west, north, " "), site_text(s, west, south, " "));
}

void site_bake(site *s, const char *terrain, const char *members)
{
    /* A planar world's origin lies off to the side, so that its north is not the true one. */
    const char *origin =
        *s->grid == 'p' ? text_of(", 'origin': [%s]", site_text(s, -20000, 0, ",")) : "";
    vista_scene_destroy(s->scene);
    s->scene = bake_globe("{'grid': '%s'%s, 'terrain': {'source': 'level.tif'%s}%s}", s->grid,
                          origin, terrain, members);
    vista_lease_def def = {sizeof def, .radius = 2500};
    vista_lease lease;
    vista_vec3_store(def.center, site_position(s, 0, 0, 10));
    assert_ok(vista_lease_take(s->scene, &def, &lease, &test_error));
    do
        vista_scene_update(s->scene, 0);
    while (vista_lease_read(s->scene, lease)->phase == VISTA_LEASE_LOADING);
    assert_int_equal(vista_lease_read(s->scene, lease)->phase, VISTA_LEASE_READY);
}

vista_vec3 site_position(const site *s, double east, double north, double height)
{
    const vista_geodetic place = site_place(s, east, north, height);
    double at[3] = {place.longitude, place.latitude, height};
    require(vista_world_from_lonlat(vista_scene_world(s->scene), at, at));
    return vista_vec3_load(at);
}

vista_vec3 site_offset(const site *s, const double position[3])
{
    const vista_mercator map = map_of(s);
    double place[3];
    vista_vec3 at;
    require(vista_world_to_lonlat(vista_scene_world(s->scene), position, place));
    require(
        vista_planar_grid.from_lonlat(&map, (vista_geodetic){place[0], place[1], place[2]}, &at));
    return (vista_vec3){at.x, at.y, -at.z};
}

vista_hit site_ray(const site *s, vista_vec3 from, vista_vec3 to)
{
    const vista_vec3 start = site_position(s, from.x, from.z, from.y);
    const vista_vec3 way = vista_sub(site_position(s, to.x, to.z, to.y), start);
    const vista_ray ray = {
        sizeof ray, {start.x, start.y, start.z}, {way.x, way.y, way.z}, vista_length(way)};
    vista_hit hit = VISTA_HIT_INIT;
    vista_ray_cast(s->scene, &ray, &hit);
    return hit;
}

vista_hit site_drop(const site *s, double east, double north)
{
    return site_ray(s, (vista_vec3){east, 500, north}, (vista_vec3){east, -50, north});
}
