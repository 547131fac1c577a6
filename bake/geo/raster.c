#include "bake/geo/raster.h"

#define MAX_SAMPLES 1e11

typedef struct placing {
    vista_raster_file *file;
    const vista_site *site;
    vista_point first; /* the pixel coordinates of sample 0, 0 */
    double inverse[6];
    double middle; /* its longitude, if it is on the Earth */
} placing;

static bool sample_to_world(const void *user, vista_point *p)
{
    const placing *job = user;
    *p = vista_transform_apply(job->file->transform,
                               (vista_point){p->x + job->first.x, p->z + job->first.z});
    return job->site->grid->mapping->from_raster(&job->file->crs, job->site, job->middle, p);
}

static bool world_to_sample(const void *user, vista_point *p)
{
    const placing *job = user;
    const vista_raster_file *file = job->file;
    const vista_point middle =
        vista_transform_apply(file->transform, vista_rect_at(vista_pixel_centres(file), 0.5, 0.5));
    const double near = job->site->grid->mapping->raster_longitude(job->site, *p, middle.x);
    if (!vista_crs_from_world(&file->crs, job->site, p))
        return false;
    if (file->crs.in_degrees) /* the file may count longitudes past 180 */
        p->x -= 360 * round((p->x - near) / 360);
    *p = vista_transform_apply(job->inverse, *p);
    *p = (vista_point){p->x - job->first.x, p->z - job->first.z};
    return true;
}

static vista_rect map_outline(const placing *job, vista_mapping *map, vista_rect rect)
{
    vista_rect image = vista_rect_empty();
    for (int i = 0; i < 4 * VISTA_OUTLINE_STEPS; i++) {
        vista_point p = vista_rect_outline(rect, i, VISTA_OUTLINE_STEPS);
        if (map(job, &p))
            vista_rect_include(&image, p);
    }
    return image;
}

static void choose_window(vista_raster *raster, const placing *job, vista_rect wanted)
{
    vista_rect window = {{0, 0}, {job->file->width - 1, job->file->height - 1}};
    const vista_grid_mapping *mapping = job->site->grid->mapping;
    if (mapping->clip_to_raster &&
        !mapping->clip_to_raster(map_outline(job, sample_to_world, window), &wanted))
        return;
    if (isfinite(wanted.min.x))
        window = vista_rect_overlap(window,
                                    vista_rect_grown(map_outline(job, world_to_sample, wanted), 2));
    if (!vista_rect_has_area(window))
        return;
    raster->first_column = (int)window.min.x;
    raster->first_row = (int)window.min.z;
    raster->width = (int)ceil(window.max.x) - raster->first_column + 1;
    raster->height = (int)ceil(window.max.z) - raster->first_row + 1;
}

/* An edge can bulge between any two of its samples, so all of them count. */
static void measure(vista_raster *raster)
{
    const vista_warp *warp = &raster->to_world;
    int steps = VISTA_MIN(VISTA_MAX(raster->width, raster->height), 1 << 16);
    raster->extent = vista_rect_empty();
    for (int i = 0; i < 4 * steps; i++)
        vista_rect_include(&raster->extent,
                           vista_warp_at(warp, vista_rect_outline(warp->domain, i, steps)));
    vista_point m = vista_rect_at(warp->domain, 0.5, 0.5), a = vista_warp_at(warp, m);
    vista_point b = vista_warp_at(warp, (vista_point){m.x + 0.5, m.z});
    vista_point c = vista_warp_at(warp, (vista_point){m.x, m.z + 0.5});
    raster->spacing =
        (float)(2 * sqrt(fabs((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x))));
}

static vista_status place(vista_raster *raster, placing *job, vista_rect wanted, vista_error *error)
{
    VISTA_TRY(vista_crs_join_site(&job->file->crs, job->site, error));
    vista_point middle = vista_transform_apply(
        job->file->transform, vista_rect_at(vista_pixel_centres(job->file), 0.5, 0.5));
    if (job->file->crs.on_earth && vista_crs_to_lonlat(&job->file->crs, &middle))
        job->middle = middle.x;
    choose_window(raster, job, wanted);
    if (raster->width == 0)
        return VISTA_OK;
    if ((double)raster->width * raster->height > MAX_SAMPLES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%d x %d samples; the limit is %.0f",
                          raster->width, raster->height, MAX_SAMPLES);
    job->first = (vista_point){raster->first_column + 0.5, raster->first_row + 0.5};
    vista_rect samples = vista_raster_samples(raster);
    double metres = fmax(vista_rect_longest_side(map_outline(job, sample_to_world, samples)), 0);
    VISTA_TRY(vista_warp_build(&raster->to_world, samples, metres, sample_to_world, job, error));
    measure(raster);
    if (!(raster->spacing >= 1e-3))
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                          "its samples are under a millimetre apart; if they are in degrees, "
                          "give its \"crs\"");
    return vista_warp_build(&raster->to_samples, vista_rect_grown(raster->extent, raster->spacing),
                            metres, world_to_sample, job, error);
}

vista_status vista_raster_place(vista_raster *raster, vista_raster_file *file,
                                const vista_site *site, vista_rect wanted, vista_error *error)
{
    placing job = {file, site, .first = {0.5, 0.5}};
    *raster = (vista_raster){0};
    vista_status status = GDALInvGeoTransform(file->transform, job.inverse)
                              ? place(raster, &job, wanted, error)
                              : VISTA_FAIL(error, VISTA_ERROR_FORMAT, "its pixels have no size");
    if (status != VISTA_OK) {
        vista_error_prefix(error, "%s", file->path);
        vista_raster_free(raster);
    }
    return status;
}

vista_rect vista_raster_window(const vista_raster *raster, vista_rect rect)
{
    const vista_rect part = vista_rect_overlap(vista_rect_grown(rect, 1e-6), raster->extent);
    if (vista_rect_is_empty(part))
        return part;
    const vista_rect window = vista_warp_rect(&raster->to_samples, part);
    return vista_rect_overlap(vista_rect_grown(window, 1 + vista_rect_longest_side(window) / 1000),
                              vista_raster_samples(raster));
}

void vista_raster_free(vista_raster *raster)
{
    vista_warp_free(&raster->to_world);
    vista_warp_free(&raster->to_samples);
}
