/* The report's map of a world: its tiles, and the relief below them. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/tiles/ellipsoid.h"
#include "store/archive/inventory.h"
#include "tools/inspect/chart.h"
#include "tools/inspect/report.h"
#include "tools/inspect/words.h"

enum { TILE_BYTES = 200 };                     /* at most what one takes in the page */
enum { RELIEF_SIDE = 512, RELIEF_TILES = 16 }; /* along the world's longer side */

typedef struct mapper {
    uint64_t counts[REPORT_LEVELS];
    int finest; /* as an index of those */
    cJSON *tiles;
    bool is_globe;
} mapper;

static chart_area area_of(const vista_inventory *inventory, const vista_tile_record *tile)
{
    const vista_box box = vista_tile_box(tile);
    return chart_tile(inventory->manifest.world->grid,
                      (vista_tile_key){tile->level, tile->x, tile->z}, &box);
}

static vista_status map_tile(vista_inventory *inventory, vista_inventory_item *item,
                             vista_error *error)
{
    (void)error;
    mapper *m = inventory->user;
    const vista_tile_record *tile = item->tile;
    const uint32_t contents = vista_inventory_content_count(item);
    if (!tile)
        return VISTA_OK;
    item->descend = report_level_index(tile->level) >= m->finest;
    if (!contents || !item->descend)
        return VISTA_OK;
    m->counts[report_level_index(tile->level)]++;
    m->is_globe = inventory->manifest.world->grid == VISTA_GRID_GEODETIC;
    if (!m->tiles)
        return VISTA_OK;
    double bytes = 0, stored = 0;
    for (uint32_t i = 0; i < contents; i++) {
        bytes += item->blobs[i].size;
        stored += (double)vista_archive_stored_size(inventory->world, item->blobs[i].hash);
    }
    const chart_area area = area_of(inventory, tile);
    cJSON *row = add_row(m->tiles);
    cJSON_AddStringToObject(row, "name", say_tile(item->layer, tile->level, tile->x, tile->z).text);
    cJSON_AddItemToObject(row, "area", cJSON_CreateDoubleArray(area.sides, 4));
    cJSON_AddNumberToObject(row, "bytes", bytes);
    cJSON_AddNumberToObject(row, "stored", stored);
    cJSON_AddNumberToObject(row, item->blobs->kind == VISTA_BLOB_MESH ? "triangles" : "instances",
                            item->blobs->count);
    cJSON_AddNumberToObject(row, "error", round(tile->error * 1000.0) / 1000);
    return VISTA_OK;
}

vista_status report_add_tiles(cJSON *data, vista_archive *world, vista_error *error)
{
    mapper m = {0};
    vista_inventory inventory = {world, map_tile, &m};
    VISTA_TRY(vista_inventory_take(&inventory, error));
    uint64_t kept = 0, left_out = 0;
    for (int level = REPORT_LEVELS - 1; level >= 0; level--) {
        const bool fits = !left_out && (kept + m.counts[level]) * TILE_BYTES <= REPORT_MAP_BYTES;
        m.finest = fits ? level : level + 1 > m.finest && !left_out ? level + 1 : m.finest;
        *(fits ? &kept : &left_out) += m.counts[level];
    }
    cJSON_AddNumberToObject(data, "tilesLeftOut", (double)left_out);
    cJSON_AddBoolToObject(data, "globe", m.is_globe);
    m.tiles = cJSON_AddArrayToObject(data, "tiles");
    return vista_inventory_take(&inventory, error);
}

typedef struct relief {
    vista_box bounds;
    double cell;
    int columns, rows;
    uint16_t *heights; /* 0 where there is no ground */
} relief;

static void draw_triangle(relief *r, double (*p)[3])
{
    const double area =
        (p[1][0] - p[0][0]) * (p[2][2] - p[0][2]) - (p[2][0] - p[0][0]) * (p[1][2] - p[0][2]);
    const double left = fmax(0, ceil(fmin(p[0][0], fmin(p[1][0], p[2][0])))),
                 right = fmin(r->columns - 1, fmax(p[0][0], fmax(p[1][0], p[2][0]))),
                 top = fmax(0, ceil(fmin(p[0][2], fmin(p[1][2], p[2][2])))),
                 bottom = fmin(r->rows - 1, fmax(p[0][2], fmax(p[1][2], p[2][2])));
    if (area == 0 || !(left <= right && top <= bottom))
        return;
    for (int z = (int)top; z <= bottom; z++) {
        for (int x = (int)left; x <= right; x++) {
            const double b = ((x - p[0][0]) * (p[2][2] - p[0][2]) -
                              (p[2][0] - p[0][0]) * (z - p[0][2])) /
                             area,
                         c = ((p[1][0] - p[0][0]) * (z - p[0][2]) -
                              (x - p[0][0]) * (p[1][2] - p[0][2])) /
                             area;
            const double share = p[0][1] + b * (p[1][1] - p[0][1]) + c * (p[2][1] - p[0][1]);
            if (fmin(fmin(b, c), 1 - b - c) > -1e-3)
                r->heights[z * r->columns + x] =
                    (uint16_t)(1 + fmin(fmax(share, 0), 1) * (UINT16_MAX - 1));
        }
    }
}

/* A globe's tile may reach a little over the date line, or a pole. */
static void draw_mesh(relief *r, const vista_mesh *mesh, vista_grid_kind kind, vista_vec3 origin)
{
    const vista_vec3 units = {1 / r->cell, 1 / fmax(r->bounds.max[1] - r->bounds.min[1], 1e-3),
                              1 / r->cell};
    const double middle = chart_point(kind, origin).x;
    const vista_grid *grid = vista_grid_of(kind);
    double turn[4];
    grid->frame(origin, turn);
    for (uint32_t at = 0; at < mesh->surface_index_count; at += 3) {
        double corners[3][3];
        for (uint32_t corner = 0; corner < 3; corner++) {
            const uint16_t *steps =
                mesh->positions + 4 * (size_t)vista_mesh_index(mesh, at + corner);
            const vista_vec3 own = vista_add(vista_vec3_widen(mesh->offset),
                                             vista_mul(vista_vec3_widen(mesh->scale),
                                                       (vista_vec3){steps[0], steps[1], steps[2]}));
            vista_vec3 p = chart_point(kind, vista_add(origin, vista_rotate(turn, own)));
            const double aside = remainder(p.x - middle, chart_place(360, 0).x);
            if (!grid->has_map_axes)
                p.x = fabs(aside) < chart_place(90, 0).x ? middle + aside : middle;
            p = vista_mul(vista_sub(p, vista_vec3_load(r->bounds.min)), units);
            vista_vec3_store(corners[corner], vista_sub(p, (vista_vec3){0.5, 0, 0.5}));
        }
        draw_triangle(r, corners);
    }
}

/* Of a globe, its land. */
static vista_box relief_bounds(const vista_world_record *world)
{
    if (vista_grid_of(world->grid)->has_map_axes)
        return world->bounds;
    const double *a = world->area;
    const bool is_split = a[0] < -180 || a[2] > 180;
    const vista_vec3 low = chart_place(is_split ? -180 : a[0], a[3]),
                     high = chart_place(is_split ? 180 : a[2], a[1]);
    return (vista_box){{low.x, world->lowest, low.z}, {high.x, world->highest, high.z}};
}

static bool frame_relief(relief *r, const vista_box *bounds)
{
    const double width = bounds->max[0] - bounds->min[0], depth = bounds->max[2] - bounds->min[2];
    r->bounds = *bounds;
    r->cell = fmax(fmax(width, depth), 1) / RELIEF_SIDE;
    r->columns = (int)fmin(fmax(ceil(width / r->cell), 1), RELIEF_SIDE);
    r->rows = (int)fmin(fmax(ceil(depth / r->cell), 1), RELIEF_SIDE);
    r->heights = calloc((size_t)r->columns * (size_t)r->rows + 1, sizeof *r->heights);
    return r->heights != NULL;
}

/* Finer tiles are drawn over their parents. One that cannot be read leaves its parent's ground. */
static vista_status draw_tile(vista_inventory *inventory, vista_inventory_item *item,
                              vista_error *error)
{
    relief *r = inventory->user;
    const vista_world_record *world = inventory->manifest.world;
    item->descend = item->tile && inventory->current->role == VISTA_ROLE_TERRAIN;
    if (!item->descend)
        return VISTA_OK;
    const vista_box bounds = relief_bounds(world);
    const chart_area area = area_of(inventory, item->tile);
    const double *sides = area.sides;
    if (!r->heights && !frame_relief(r, &bounds))
        return VISTA_FAIL_MEMORY(error);
    item->descend = sides[0] <= bounds.max[0] && sides[2] >= bounds.min[0] &&
                    sides[1] <= bounds.max[2] && sides[3] >= bounds.min[2];
    if (!item->descend)
        return VISTA_OK;
    item->descend =
        ldexp(world->bucket_size, item->tile->level) > r->cell * RELIEF_SIDE / RELIEF_TILES;
    vista_bytes blob = {0};
    vista_mesh_blob parsed;
    if (item->blob_count && item->blobs->kind == VISTA_BLOB_MESH &&
        vista_archive_read(inventory->world, item->blobs, &blob, NULL) == VISTA_OK &&
        vista_parse_mesh(blob, &parsed, NULL) == VISTA_OK)
        draw_mesh(r, &parsed.mesh, inventory->manifest.world->grid,
                  vista_vec3_load(item->tile->origin));
    vista_bytes_free(&blob);
    return VISTA_OK;
}

static vista_status add_relief(cJSON *data, const relief *r, vista_error *error)
{
    const size_t count = (size_t)r->columns * (size_t)r->rows;
    char *digits = malloc(4 * count + 1);
    if (!digits)
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        snprintf(digits + 4 * i, 5, "%04x", r->heights[i]);
    const double *min = r->bounds.min;
    const double area[] = {min[0], min[2], min[0] + r->cell * r->columns,
                           min[2] + r->cell * r->rows};
    cJSON *json = cJSON_AddObjectToObject(data, "relief");
    cJSON_AddItemToObject(json, "area", cJSON_CreateDoubleArray(area, 4));
    cJSON_AddNumberToObject(json, "columns", r->columns);
    cJSON_AddNumberToObject(json, "rows", r->rows);
    cJSON_AddNumberToObject(json, "rise", r->bounds.max[1] - min[1]);
    cJSON_AddStringToObject(json, "heights", digits);
    free(digits);
    return VISTA_OK;
}

vista_status report_add_relief(cJSON *data, vista_archive *world, vista_error *error)
{
    relief r = {0};
    vista_status status = vista_inventory_take(&(vista_inventory){world, draw_tile, &r}, error);
    if (status == VISTA_OK && r.heights)
        status = add_relief(data, &r, error);
    free(r.heights);
    return status;
}
