#include "bake/layers/geoid.h"

enum { MOST_SAMPLES = 1 << 16, OUTLINE_POINTS = 8 };

static const double GEOID_STEP = 0.25; /* degrees: that of EGM96's own samples */

/* In longitude and latitude. */
static vista_rect area_of(const vista_stage *stage, const vista_world_record *world)
{
    const vista_site *site = &stage->layout->site;
    vista_span span = {0};
    if (!vista_has_map_axes(site->grid)) {
        const vista_rect land = stage->mosaic->extent;
        vista_rect area = {{world->area[0], world->area[1]}, {world->area[2], world->area[3]}};
        for (int i = 0;
             i < 2 && land.max.x - land.min.x < 720 * VISTA_DEGREE && stage->mosaic->maps.count;
             i++) {
            vista_point corner = i ? land.max : land.min;
            vista_rect_include(&area,
                               (vista_point){corner.x / VISTA_DEGREE, -corner.z / VISTA_DEGREE});
        }
        return area;
    }
    vista_span_include(&span, site->origin);
    for (int i = 0; i < 4 * OUTLINE_POINTS; i++) {
        vista_point at = vista_rect_outline(vista_rect_under(&world->bounds), i, OUTLINE_POINTS);
        if (site->grid->mapping->to_lonlat(site, &at))
            vista_span_include(&span, at);
    }
    return span.lonlat;
}

static vista_geoid_record lay_out(vista_rect area, double step)
{
    const double west = (floor(area.min.x / step) - 1) * step,
                 south = fmax((floor(area.min.z / step) - 1) * step, -90);
    const double east = fmin(area.max.x + step, west + 360), north = fmin(area.max.z + step, 90);
    return (vista_geoid_record){west, south, step, (uint32_t)ceil((east - west) / step) + 1,
                                (uint32_t)ceil((north - south) / step) + 1};
}

vista_status vista_bake_geoid(const vista_stage *stage, vista_error *error)
{
    vista_manifest_draft *manifest = vista_writer_manifest(stage->writer);
    if (!stage->layout->site.georeferenced || stage->layout->site.plane)
        return VISTA_OK;
    vista_error cause;
    if (vista_geoid_height(stage->geoid, (vista_point){0, 0}, &(double){0}, &cause) != VISTA_OK) {
        vista_warn(stage->reporter, "the world will not convert heights: %s", cause.message);
        return VISTA_OK;
    }
    const vista_rect area = area_of(stage, &manifest->world);
    vista_geoid_record g = lay_out(area, GEOID_STEP);
    while ((uint64_t)g.columns * g.rows > MOST_SAMPLES)
        g = lay_out(area, 2 * g.step);
    g.heights =
        stage->description->datum == VISTA_DATUM_SEA ? VISTA_HEIGHTS_SEA : VISTA_HEIGHTS_ELLIPSOID;
    if (!VISTA_PUSH(NULL, manifest->geoid, g) ||
        !VISTA_RESERVE(NULL, manifest->geoid_samples, (size_t)g.columns * g.rows))
        return VISTA_FAIL_MEMORY(error);
    for (uint32_t row = 0; row < g.rows; row++)
        for (uint32_t column = 0; column < g.columns; column++) {
            double metres;
            VISTA_TRY(vista_geoid_height(stage->geoid,
                                         (vista_point){remainder(g.west + column * g.step, 360),
                                                       fmin(g.south + row * g.step, 90)},
                                         &metres, error));
            manifest->geoid_samples.items[manifest->geoid_samples.count++] =
                (int16_t)lround(metres * VISTA_GEOID_STEPS);
        }
    return VISTA_OK;
}
