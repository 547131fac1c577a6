#include "bake/description/description.h"

#include <cpl_conv.h>
#include <math.h>
#include <strings.h>
#include <sys/stat.h>
#include <vistalod/store.h>

#include "bake/base/report.h"
#include "bake/description/land_cover.h"
#include "bake/model/model.h"
#include "bake/model/source/category.h"
#include "bake/tileset/tileset.h"
#include "src/base/spelling.h"
#include "src/lod/limits.h"

static bool is_description(const char *path)
{
    return !strcasecmp(CPLGetExtension(path), "json") && !vista_is_tileset(path);
}

static bool holds_footprints(const char *path)
{
    const char *extension = CPLGetExtension(path);
    return !strcasecmp(extension, "geojson") || !strcasecmp(extension, "shp") ||
           !strcasecmp(extension, "fgb");
}

/* Any other folder may be a raster of GDAL's. */
static bool is_scenery_folder(const char *path)
{
    struct stat found;
    return stat(CPLFormFilename(path, "Terrain", NULL), &found) == 0 ||
           stat(CPLFormFilename(path, "Objects", NULL), &found) == 0;
}

static bool is_part_of_scenery(const char *path)
{
    const char *name = CPLGetFilename(CPLCleanTrailingSlash(path));
    return (strstr(name, ".btg") || strstr(name, ".stg") || !strcmp(name, "Terrain") ||
            !strcmp(name, "Objects")) &&
           !is_scenery_folder(path);
}

static bool list_file(cJSON *json, const char *path)
{
    bool is_scene = vista_is_model_path(path) || vista_is_tileset_path(path);
    if (!is_scene && !holds_footprints(path)) {
        cJSON *terrain =
            cJSON_GetObjectItem(json, is_scenery_folder(path) ? "flightgear" : "terrain");
        return cJSON_AddItemToArray(cJSON_GetObjectItem(terrain, "source"),
                                    cJSON_CreateString(path));
    }
    cJSON *entry = cJSON_CreateObject();
    return cJSON_AddItemToArray(cJSON_GetObjectItem(json, is_scene ? "scenes" : "buildings"),
                                entry) &&
           cJSON_AddStringToObject(entry, "source", path);
}

/* Builds a description from input files that were given without one. */
static vista_status describe_files(vista_description *d, const char *const *inputs, size_t count,
                                   vista_error *error)
{
    static const char empty[] = "{\"terrain\": {\"source\": []}, \"flightgear\": {\"source\": []}, "
                                "\"buildings\": [], \"scenes\": []}";
    VISTA_TRY(vista_json_parse(empty, sizeof empty - 1, &d->json, error));
    for (size_t i = 0; i < count; i++) {
        if (is_description(inputs[i]))
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "%s: a description must be the only input; list the others in it",
                              inputs[i]);
        if (!strcasecmp(CPLGetExtension(inputs[i]), "csv"))
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "%s: a point list needs a description (.json) that gives its "
                              "\"models\" and lists it under \"instances\"",
                              inputs[i]);
        if (is_part_of_scenery(inputs[i]))
            return VISTA_FAIL(
                error, VISTA_ERROR_ARGUMENT,
                "%s: for FlightGear scenery, give the folder that holds Terrain and Objects",
                inputs[i]);
        if (!list_file(d->json, inputs[i]))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

static vista_status check_model(const vista_description *d, const char *name, const char *list,
                                size_t index, vista_error *error)
{
    uint32_t found;
    VISTA_TRY_IN(name ? vista_model_spec_find(d->models, name, &found, error) : VISTA_OK, error,
                 "%s[%zu]", list, index);
    return VISTA_OK;
}

static vista_status check_placements(const vista_description *d, vista_error *error)
{
    for (size_t i = 0; i < d->scatter.count; i++) {
        const vista_scatter_spec *s = &d->scatter.items[i];
        VISTA_TRY(check_model(d, s->model, "scatter", i, error));
        if (s->min_slope > s->max_slope || s->min_height > s->max_height)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "scatter[%zu]: its least slope or height is above its greatest", i);
        if (d->terrain.sources.count + d->flightgear.sources.count == 0)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "scatter needs a terrain.source");
    }
    for (size_t i = 0; i < d->instances.count; i++) {
        VISTA_TRY(check_model(d, d->instances.items[i].model, "instances", i, error));
        VISTA_EACH (const vista_model_choice, choice, d->instances.items[i].choices)
            VISTA_TRY(check_model(d, choice->model, "instances", i, error));
    }
    return VISTA_OK;
}

static vista_status settle_scenes(vista_description *d, vista_error *error)
{
    for (size_t i = 0; i < d->scenes.count; i++) {
        vista_scene_spec *s = &d->scenes.items[i];
        s->is_tileset = vista_is_tileset_path(s->options.source);
        if (s->is_tileset &&
            (s->crs || s->options.scale > 0 || s->options.unit > 0 || s->options.up))
            return VISTA_FAIL(
                error, VISTA_ERROR_ARGUMENT,
                "scenes[%zu]: 3D Tiles take no \"crs\", \"scale\", \"unit\" or \"up\"", i);
        if (!s->is_tileset && s->id)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "scenes[%zu]: \"id\" is for 3D Tiles",
                              i);
        if (isnan(s->lon) != isnan(s->lat) || (isnan(s->lon) && s->heading != 0))
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "scenes[%zu]: a place needs both \"lon\" and \"lat\"", i);
        if (!isnan(s->lon) && s->crs && strcmp(s->crs, "local") != 0)
            return VISTA_FAIL(
                error, VISTA_ERROR_ARGUMENT,
                "scenes[%zu]: its \"crs\" places it, so it takes no \"lon\" and \"lat\"", i);
    }
    return VISTA_OK;
}

static vista_status check_extent(const vista_description *d, vista_error *error)
{
    const double *ranges[] = {d->area.x, d->area.z, d->area.lon, d->area.lat};
    unsigned given = 0;
    for (unsigned i = 0; i < VISTA_COUNT_OF(ranges); i++) {
        given |= isnan(ranges[i][0]) ? 0 : 1U << i;
        if (ranges[i][0] == ranges[i][1])
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "area: each side needs two numbers");
    }
    if (given != 0 && given != 3 && given != 12)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "area: give \"lon\" and \"lat\", or \"x\" and \"z\"");
    if (fabs(d->origin[1]) > 90)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "origin: the longitude comes first");
    if (!isnan(d->terrain.height_range[0]) && !isnan(d->terrain.height_scale))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "terrain: give \"heightRange\" or \"heightScale\", not both");
    return VISTA_OK;
}

static vista_status check_drapes(const vista_terrain_spec *terrain, vista_error *error)
{
    if (terrain->imagery_range[0] == terrain->imagery_range[1])
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "terrain.imageryRange: needs the values of black and of white");
    if (!terrain->sources.count &&
        terrain->imagery.count + terrain->rasters.count + terrain->holes.count)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "terrain: needs \"source\"");
    if (terrain->rasters.count > VISTA_MAX_RASTERS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "terrain.rasters: at most %d",
                          VISTA_MAX_RASTERS);
    VISTA_EACH (const vista_raster_spec, raster, terrain->rasters)
        if (!strcmp(raster->name, "imagery") || !*raster->name || !raster->sources.count)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "terrain.rasters.%s: needs a file, and a name other than \"imagery\"",
                              raster->name);
    return VISTA_OK;
}

static vista_status check_globe(const vista_description *d, vista_error *error)
{
    const struct {
        bool given;
        const char *key;
    } flat_only[] = {{d->nav.seeds.count, "nav"},
                     {!isnan(d->terrain.spacing[0]), "terrain.spacing"},
                     {!isnan(d->origin[0]), "origin"},
                     {!isnan(d->bucket_size), "bucketSize"},
                     {!isnan(d->area.x[0]), "area.x"}};
    for (size_t i = 0; i < VISTA_COUNT_OF(flat_only); i++)
        if (flat_only[i].given)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "%s: only a planar world can have it, and this one is geodetic",
                              flat_only[i].key);
    if (d->area.lon[1] - d->area.lon[0] > 360)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "area.lon: it goes more than once round the Earth");
    if (d->flightgear.sources.count &&
        (d->terrain.sources.count || d->grid == VISTA_GRID_SAID_PLANAR))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "flightgear: its scenery is geodetic, and cannot join a height map");
    return vista_land_cover_check(&d->flightgear, d->models, error);
}

/* Applies the configuration to a scene, so that a world that could not be opened is never baked. */
static vista_status check_config(vista_description *d, vista_error *error)
{
    char *text = cJSON_PrintUnformatted(d->config);
    vista_config *config = vista_config_create(NULL);
    vista_status status = text && config
                              ? vista_config_read_json(config, text, strlen(text), NULL, error)
                              : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK) {
        vista_scene *scene = vista_scene_create(NULL, error);
        status = scene ? vista_scene_configure(scene, config, error) : VISTA_ERROR_MEMORY;
        vista_scene_destroy(scene);
        d->raised_limit = vista_raised_limit(config);
    }
    vista_config_destroy(config);
    cJSON_free(text);
    if (status != VISTA_OK)
        vista_error_prefix(error, "config");
    return status;
}

/* Models' categories are respelled, as "Vegetation" to "vegetation", so those of the rules must be
 * too. */
static void respell_categories(const cJSON *config)
{
    const cJSON *categories = cJSON_GetObjectItemCaseSensitive(config, "categories");
    for (cJSON *each = cJSON_IsObject(categories) ? categories->child : NULL; each;
         each = each->next) {
        const char *usual = vista_category_spelling(each->string);
        if (!cJSON_GetObjectItemCaseSensitive(categories, usual))
            memcpy(each->string, usual, strlen(usual));
    }
}

/* What goes before a relative path; NULL if memory runs out. */
static const char *folder_of(vista_description *d, const char *given)
{
    const char *slash = strrchr(d->path, '/');
    if (given)
        return *given ? vista_arena_print(&d->arena, "%s/", given) : "";
    return slash ? vista_arena_print(&d->arena, "%.*s", (int)(slash + 1 - d->path), d->path) : "";
}

static vista_status read_keys(vista_description *d, const char *given_folder, vista_error *error)
{
    const char *folder = d->path ? folder_of(d, given_folder) : NULL;
    if (d->path && !folder)
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_keys_read(&vista_description_key, d->json, folder, &d->arena, d, error));
    VISTA_EACH (vista_buildings_spec, spec, d->buildings)
        spec->rows.needs_shapes = true;
    d->datum = d->datum ? d->datum : VISTA_DATUM_SEA;
    VISTA_TRY(settle_scenes(d, error));
    VISTA_TRY(check_extent(d, error));
    VISTA_TRY(check_drapes(&d->terrain, error));
    d->grid_kind = d->grid == VISTA_GRID_SAID_GEODETIC || d->flightgear.sources.count
                       ? VISTA_GRID_GEODETIC
                       : VISTA_GRID_PLANAR;
    if (d->grid_kind == VISTA_GRID_GEODETIC)
        VISTA_TRY(check_globe(d, error));
    VISTA_EACH (vista_model_spec, spec, d->models)
        if (spec->tags.count && !(spec->options.tags = vista_description_lines(d, spec->tags)))
            return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_ground_specs_settle(d, error));
    respell_categories(d->config);
    if (d->config)
        VISTA_TRY(check_config(d, error));
    return check_placements(d, error);
}

vista_status vista_description_read(vista_description *d, const char *const *inputs,
                                    size_t input_count, const char *folder, vista_error *error)
{
    *d = (vista_description){0};
    if (input_count == 1 && is_description(inputs[0]))
        d->path = inputs[0];
    VISTA_TRY(d->path ? vista_json_read(d->path, &d->json, error)
                      : describe_files(d, inputs, input_count, error));
    return vista_blame_description(&(vista_reporter){.description_path = d->path},
                                   read_keys(d, folder, error), error);
}

void vista_description_free(vista_description *d)
{
    cJSON_Delete(d->json);
    vista_arena_free(&d->arena);
}

const char *vista_description_lines(vista_description *d, vista_texts texts)
{
    size_t size = 1;
    for (size_t i = 0; i < texts.count; i++)
        size += strlen(texts.items[i]) + 1;
    char *lines = vista_arena_take(&d->arena, size, 1), *end = lines;
    for (size_t i = 0; lines && i < texts.count; i++)
        end += snprintf(end, size - (size_t)(end - lines), "%s%s", i ? "\n" : "", texts.items[i]);
    return lines;
}

vista_status vista_model_spec_find(vista_model_specs models, const char *name, uint32_t *index,
                                   vista_error *error)
{
    for (*index = 0; *index < models.count; ++*index)
        if (!strcmp(models.items[*index].name, name))
            return VISTA_OK;
    vista_spelling spelling = {.typed = name};
    VISTA_EACH (const vista_model_spec, model, models)
        vista_spelling_offer(&spelling, model->name);
    if (!spelling.nearest)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "\"%s\" is not listed in \"models\"", name);
    return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                      "\"%s\" is not listed in \"models\"; the nearest is \"%s\"", name,
                      spelling.nearest);
}
