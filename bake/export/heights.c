/* The finest terrain as a GeoTIFF. Its triangles are drawn from above, a block at a time. */
#include <stdlib.h>

#include "bake/base/arena.h"
#include "bake/export/gdal_output.h"
#include "bake/geo/dataset.h"

enum {
    BLOCK = 1024,         /* samples on the side of what one thread draws */
    BUCKET_SAMPLES = 128, /* by default; a tile was fitted to fewer */
    NO_HEIGHT = -32768
};

#define MOST_SAMPLES 4e9

typedef struct drawing {
    vista_export_reader reader;
    vista_gdal_output output;
    double west, north, spacing; /* the raster's outer corner, on the map */
    size_t columns, block_count;
    float **blocks; /* between their drawing and their writing */
} drawing;

typedef struct block {
    int left, top, width, height;
    float *heights;
} block;

static bool is_finest_ground(const vista_listed_tile *tile)
{
    return tile->layer->role == VISTA_ROLE_TERRAIN && tile->is_leaf &&
           vista_tile_holds(tile, VISTA_BLOB_MESH);
}

/* From a footprint or an area, whose z goes south on a plane. */
static vista_box on_map(const drawing *d, vista_box box)
{
    if (!d->reader.grid->has_map_axes)
        return box;
    return (vista_box){{box.min[0], 0, -box.max[2]}, {box.max[0], 0, -box.min[2]}};
}

static vista_box footprint_of(const drawing *d, const vista_listed_tile *tile)
{
    return on_map(d, vista_tile_footprint(d->reader.manifest.world->grid, &tile->record));
}

static block block_at(const drawing *d, size_t index)
{
    const vista_map_export *job = d->reader.job;
    const int left = (int)(index % d->columns) * BLOCK, top = (int)(index / d->columns) * BLOCK;
    return (block){left, top, VISTA_MIN(BLOCK, (int)job->width - left),
                   VISTA_MIN(BLOCK, (int)job->height - top), d->blocks[index]};
}

/* Twice the area, seen from above. */
static double area_of(vista_vec3 a, vista_vec3 b, vista_vec3 c)
{
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

/* The corners are in samples of the block. Rounding opens hairlines between tiles, so a sample that
 * has no height yet takes one from a triangle that it just misses. */
static void draw_triangle(const block *b, const vista_vec3 p[3])
{
    const double area = area_of(p[0], p[1], p[2]), slack = 0.01;
    vista_box box = vista_box_empty();
    for (int k = 0; k < 3; k++)
        vista_box_include(&box, p[k], slack);
    const double left = fmax(ceil(box.min[0]), 0), right = fmin(box.max[0], b->width - 1);
    const double top = fmax(ceil(box.min[2]), 0), bottom = fmin(box.max[2], b->height - 1);
    if (area == 0 || left > right || top > bottom)
        return;
    for (int row = (int)top; row <= (int)bottom; row++)
        for (int column = (int)left; column <= (int)right; column++) {
            const vista_vec3 at = {column, 0, row};
            const double u = area_of(at, p[1], p[2]) / area, v = area_of(p[0], at, p[2]) / area;
            float *height = &b->heights[(size_t)row * (size_t)b->width + (size_t)column];
            if (fmin(fmin(u, v), 1 - u - v) >= (*height == NO_HEIGHT ? -slack : 0))
                *height = (float)(u * p[0].y + v * p[1].y + (1 - u - v) * p[2].y);
        }
}

static void draw_mesh(const drawing *d, const block *b, const vista_listed_tile *tile,
                      const vista_geometry *geometry, vista_vec3 *points)
{
    const vista_affine to_world =
        vista_export_local_frame(&d->reader, vista_vec3_load(tile->record.origin));
    const double west = footprint_of(d, tile).min[0];
    for (size_t i = 0; i < geometry->vertices.count; i++) {
        const vista_vec3 own = vista_vec3_widen(geometry->vertices.items[i].position);
        vista_vec3 p = vista_map_point(&d->reader, vista_affine_point(&to_world, own));
        if (!d->reader.grid->has_map_axes) /* the date line has two longitudes */
            p.x = west + remainder(p.x - west, 360);
        points[i] = (vista_vec3){(p.x - d->west) / d->spacing - 0.5 - b->left, p.y,
                                 (d->north - p.z) / d->spacing - 0.5 - b->top};
    }
    const uint32_t *indices = geometry->indices.items;
    for (size_t at = 0; at < geometry->indices.count; at += 3)
        draw_triangle(b, (vista_vec3[]){points[indices[at]], points[indices[at + 1]],
                                        points[indices[at + 2]]});
}

static vista_status draw_tile(const drawing *d, vista_export_worker *worker, const block *b,
                              const vista_listed_tile *tile, vista_error *error)
{
    vista_export_mesh mesh = {0};
    vista_status status = vista_export_read_mesh(worker, &tile->content, false, &mesh, error);
    vista_vec3 *points = calloc(mesh.geometry.vertices.count + 1, sizeof *points);
    if (status == VISTA_OK && points)
        draw_mesh(d, b, tile, &mesh.geometry, points);
    else if (status == VISTA_OK)
        status = VISTA_FAIL_MEMORY(error);
    free(points);
    vista_export_mesh_free(&mesh);
    return status;
}

static vista_status draw_block(void *user, size_t index, unsigned thread, vista_error *error)
{
    drawing *d = user;
    if (!(d->blocks[index] = malloc(sizeof(float) * BLOCK * BLOCK)))
        return VISTA_FAIL_MEMORY(error);
    const block b = block_at(d, index);
    const vista_box box = {
        {d->west + b.left * d->spacing, 0, d->north - (b.top + b.height) * d->spacing},
        {d->west + (b.left + b.width) * d->spacing, 0, d->north - b.top * d->spacing}};
    for (int i = 0; i < b.width * b.height; i++)
        b.heights[i] = NO_HEIGHT;
    VISTA_EACH (const vista_listed_tile, tile, d->reader.tiles) {
        const vista_box own = is_finest_ground(tile) ? footprint_of(d, tile) : vista_box_empty();
        if (vista_boxes_meet_in_plan(&box, &own))
            VISTA_TRY(draw_tile(d, &d->reader.workers.items[thread], &b, tile, error));
    }
    return VISTA_OK;
}

static vista_status write_block(void *user, size_t index, vista_error *error)
{
    drawing *d = user;
    const block b = block_at(d, index);
    GDALRasterBandH band = GDALGetRasterBand(d->output.dataset, 1);
    vista_gdal_enter();
    const vista_status status = GDALRasterIO(band, GF_Write, b.left, b.top, b.width, b.height,
                                             b.heights, b.width, b.height, GDT_Float32, 0, 0) ||
                                        GDALFlushRasterCache(band)
                                    ? vista_gdal_output_failed(&d->reader, error)
                                    : VISTA_OK;
    vista_gdal_leave();
    free(b.heights);
    d->blocks[index] = NULL;
    vista_export_progress(&d->reader, index, d->block_count);
    return status;
}

static vista_box find_extent(const drawing *d, int *finest_level)
{
    const vista_box limit = on_map(d, d->reader.ground_area);
    vista_box extent = vista_box_empty();
    VISTA_EACH (const vista_listed_tile, tile, d->reader.tiles)
        if (is_finest_ground(tile)) {
            const vista_box own = footprint_of(d, tile);
            vista_box_join(&extent, &own);
            *finest_level = VISTA_MIN(*finest_level, tile->record.level);
        }
    for (int axis = 0; axis < 3; axis += 2) {
        extent.min[axis] = fmax(extent.min[axis], limit.min[axis]);
        extent.max[axis] = fmin(extent.max[axis], limit.max[axis]);
    }
    return extent;
}

static vista_status lay_out(drawing *d, vista_error *error)
{
    vista_map_export *job = d->reader.job;
    const bool is_planar = d->reader.grid->has_map_axes;
    const double bucket = is_planar ? d->reader.manifest.world->bucket_size : 1.0 / 8;
    int level = 0;
    const vista_box extent = find_extent(d, &level);
    d->spacing = job->spacing > 0 ? job->spacing / (is_planar ? 1 : VISTA_PLANE_DEGREE)
                                  : ldexp(bucket, level) / BUCKET_SAMPLES;
    d->west = floor(extent.min[0] / d->spacing + 0.5) * d->spacing;
    d->north = ceil(extent.max[2] / d->spacing - 0.5) * d->spacing;
    const double width = round((extent.max[0] - d->west) / d->spacing);
    const double height = round((d->north - extent.min[2]) / d->spacing);
    if (!(width >= 1 && height >= 1))
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "%s: it has no ground there", job->world);
    if (width * height > MOST_SAMPLES || fmax(width, height) > INT32_MAX - BLOCK)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                          "%s: it would have %.0f by %.0f samples; give a smaller --area or a "
                          "larger --spacing",
                          job->output, width, height);
    job->width = (uint32_t)width;
    job->height = (uint32_t)height;
    d->columns = (job->width + BLOCK - 1) / BLOCK;
    d->block_count = d->columns * ((job->height + BLOCK - 1) / BLOCK);
    d->blocks = (float **)calloc(d->block_count, sizeof(float *));
    return d->blocks ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status write_heights(drawing *d, vista_error *error)
{
    static const char *const options[] = {"TILED=YES", "COMPRESS=DEFLATE", "PREDICTOR=3",
                                          "BIGTIFF=IF_SAFER", NULL};
    const vista_map_export *job = d->reader.job;
    VISTA_TRY(lay_out(d, error));
    VISTA_TRY(vista_gdal_output_begin(&d->output, &d->reader, "GTiff", (int)job->width,
                                      (int)job->height, options, error));
    GDALDatasetH file = d->output.dataset;
    if (GDALSetGeoTransform(file, (double[]){d->west, d->spacing, 0, d->north, 0, -d->spacing}) ||
        (d->output.system && GDALSetSpatialRef(file, d->output.system)) ||
        GDALSetRasterNoDataValue(GDALGetRasterBand(file, 1), NO_HEIGHT))
        return vista_gdal_output_failed(&d->reader, error);
    return vista_jobs_run(&(vista_jobs){d->block_count, job->threads, d, draw_block, write_block},
                          error);
}

vista_status vista_export_heights(vista_map_export *job, vista_error *error)
{
    drawing d = {0};
    job->datum = VISTA_DATUM_ELLIPSOID; /* heights are written as they are, with no geoid */
    vista_gdal_enter();
    vista_status status = vista_export_open(&d.reader, job, error);
    if (status == VISTA_OK)
        status = write_heights(&d, error);
    status = vista_gdal_output_end(&d.output, &d.reader, status, error);
    for (size_t i = 0; d.blocks && i < d.block_count; i++)
        free(d.blocks[i]);
    free((void *)d.blocks);
    vista_export_close(&d.reader);
    vista_gdal_leave();
    return status;
}
