#include "bake/terrain/earthwork_files.h"

#include <stdio.h>

#include "bake/base/color.h"
#include "bake/terrain/reuse.h"
#include "bake/terrain/vector_masks.h"

#define USUAL_WIDTH 5.0 /* metres */
#define NARROWEST 0.5
#define LAKE_SHOULDER 8.0
enum { WATER_COLOR = 0x1c4a5c };

typedef struct reading {
    const vista_earthwork_spec *spec;
    vista_earthworks *works;
    vista_work model; /* what all of the file's have in common */
    size_t paths, polygons, tunnels;
    int layers, last_layer;
    size_t unread;          /* widths and levels that are not numbers */
    char first_unread[128]; /* its column and text */
} reading;

/* A column that the description names comes first, and then its number, and then the usual column.
 */
static vista_status number_of(reading *r, vista_number_or_text given, const char *usual,
                              OGRFeatureH feature, double *number, vista_error *error)
{
    const char *column = given.text ? given.text : usual;
    if (given.text && !vista_feature_may_have(feature, column))
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "it has no column \"%s\"", column);
    *number = isnan(given.number) ? vista_feature_metres(feature, column) : given.number;
    const char *text = isnan(*number) ? vista_feature_text(feature, column) : "";
    if (*text && !r->unread++)
        snprintf(r->first_unread, sizeof r->first_unread, "%.40s \"%.80s\"", column, text);
    return VISTA_OK;
}

static vista_status begin_work(reading *r, const vista_path *path, vista_error *error)
{
    vista_work work = r->model;
    double width = 0;
    if (path->kind == VISTA_PATH_LINE)
        VISTA_TRY(number_of(r, r->spec->width, "width", path->feature, &width, error));
    if (work.kind != VISTA_ROAD) {
        work.kind = path->kind == VISTA_PATH_LINE ? VISTA_RIVER : VISTA_LAKE;
        VISTA_TRY(number_of(r, r->spec->level, "level", path->feature, &work.level, error));
    }
    if (width < 0 || width > VISTA_WIDEST_EARTHWORK)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "its width is %g m, and must be from 0 to %g",
                          width, VISTA_WIDEST_EARTHWORK);
    if (fabs(work.level) > 1e5)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "its level is %g m", work.level);
    width = width > 0 ? fmax(width, NARROWEST) : USUAL_WIDTH;
    work.half_width = work.kind == VISTA_LAKE ? 0 : (float)width / 2;
    work.shoulder = (float)(work.kind == VISTA_LAKE ? LAKE_SHOULDER
                                                    : VISTA_CLAMP(width, VISTA_LEAST_SHOULDER, 20));
    return VISTA_PUSH(NULL, r->works->works, work) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

/* As OpenStreetMap tags them. A stream in a culvert is one too. */
static bool is_tunnel(OGRFeatureH feature)
{
    const char *tag = vista_feature_text(feature, "tunnel");
    return *tag && strcmp(tag, "no") != 0 && strcmp(tag, "F") != 0 && strcmp(tag, "0") != 0;
}

static vista_status add_path(void *user, const vista_path *path, vista_error *error)
{
    reading *r = user;
    const bool is_ring = path->kind != VISTA_PATH_LINE;
    if (is_ring ? r->model.kind == VISTA_ROAD : is_tunnel(path->feature)) {
        *(is_ring ? &r->polygons : &r->tunnels) += path->kind != VISTA_PATH_INNER_RING;
        return VISTA_OK;
    }
    if (path->kind == VISTA_PATH_INNER_RING &&
        !(r->paths && r->works->works.items[r->works->works.count - 1].kind == VISTA_LAKE))
        return VISTA_OK;
    if (path->kind != VISTA_PATH_INNER_RING)
        VISTA_TRY(begin_work(r, path, error));
    vista_region *region = &r->works->works.items[r->works->works.count - 1].region;
    r->layers += !r->paths++ || path->layer != r->last_layer;
    r->last_layer = path->layer;
    return (!is_ring || vista_region_add_ring(region, path->points, path->count,
                                              path->kind == VISTA_PATH_INNER_RING)) &&
                   vista_earthworks_add_path(r->works, path->points, path->count)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

typedef struct files {
    const vista_layout *layout;
    const vista_mosaic *mosaic;
    const vista_reporter *reporter;
    vista_earthworks *works;
} files;

static vista_status read_file(const files *f, const vista_earthwork_spec *spec,
                              vista_work_kind kind, vista_error *error)
{
    reading r = {spec,
                 f->works,
                 {kind, .depth = (float)spec->depth, NAN,
                  vista_material_spec_find(f->mosaic->spec->materials, spec->material),
                  WATER_COLOR}};
    const vista_vector_reader reader = {.take = add_path, &r, spec->layer, spec->where, spec->crs};
    if (spec->color)
        vista_color_parse(spec->color, &r.model.color);
    VISTA_TRY(
        vista_report_mask(f->reporter, (vista_texts){(const char **)&spec->source, 1}, error));
    VISTA_TRY(vista_vectors_read_on_terrain(f->layout, f->mosaic, spec->source, reader, error));
    if (r.polygons)
        vista_warn(f->reporter, "%s: polygons are no roads, and are left out: %zu", spec->source,
                   r.polygons);
    if (r.layers > 1)
        vista_warn(f->reporter, "%s: %d layers are all taken as %s; \"layer\" picks one",
                   spec->source, r.layers, kind == VISTA_ROAD ? "roads" : "water");
    if (r.unread)
        vista_warn(f->reporter,
                   "%s: values that are not numbers get the default: %zu, the first %s",
                   spec->source, r.unread, r.first_unread);
    if (r.tunnels)
        vista_warn(f->reporter, "%s: tunnels are left out: %zu", spec->source, r.tunnels);
    return r.paths || r.tunnels
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                            "%s: it has no %s on the terrain%s; if it should, check its CRS",
                            spec->source, kind == VISTA_ROAD ? "line" : "line or polygon",
                            spec->where ? " that \"where\" admits" : "");
}

vista_status vista_earthworks_read(const vista_layout *layout, const vista_mosaic *mosaic,
                                   const vista_description *d, const vista_reporter *reporter,
                                   vista_earthworks *works, vista_error *error)
{
    const files f = {layout, mosaic, reporter, works};
    works->grid = mosaic->grid;
    works->extent = mosaic->extent;
    VISTA_EACH (const vista_earthwork_spec, spec, d->water)
        VISTA_TRY(read_file(&f, spec, VISTA_LAKE, error));
    VISTA_EACH (const vista_earthwork_spec, spec, d->roads)
        VISTA_TRY(read_file(&f, spec, VISTA_ROAD, error));
    return !works->works.count || vista_earthworks_index(works) ? VISTA_OK
                                                                : VISTA_FAIL_MEMORY(error);
}
