#include <stdlib.h>

#include "bake/export/export.h"
#include "bake/model/convert/convert.h"
#include "bake/nav/xml.h"
#include "store/platform/platform.h"
#include "tools/baking/commands.h"
#include "tools/baking/summaries.h"
#include "tools/command/nav.h"
#include "tools/command/outputs.h"
#include "tools/command/tile_name.h"

static char *output, *format, *area, *tile, *origin, *heights;
static int level, threads;
static double max_error, spacing;

static struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output, 0,
     "a .glb; heights as .tif; instances and buildings as .gpkg; navigation as .xml", "FILE"},
    {"format", 0, POPT_ARG_STRING, &format, 0, "3dtiles: the output is a folder of 3D Tiles",
     "NAME"},
    {"area", 0, POPT_ARG_STRING, &area, 0, "two opposite corners (default: everything)", "X,Z,X,Z"},
    {"tile", 0, POPT_ARG_STRING, &tile, 0, "only this tile: LAYER/LEVEL/X/Z", "KEY"},
    {"max-error", 0, POPT_ARG_DOUBLE, &max_error, 0, "take coarser tiles that are this close",
     "METRES"},
    {"level", 0, POPT_ARG_INT, &level, 0, "of the models (default: 0, the finest)", "N"},
    {"origin", 0, POPT_ARG_STRING, &origin, 0,
     "where on the Earth to put a world that has no place", "LON,LAT"},
    {"heights", 0, POPT_ARG_STRING, &heights, 0,
     "what the world's count from, for 3D Tiles (default: what the world says)", "sea|ellipsoid"},
    {"spacing", 0, POPT_ARG_DOUBLE, &spacing, 0, "between the samples of a .tif", "METRES"},
    {"threads", 0, POPT_ARG_INT, &threads, 0, "default: one for each core", "N"},
    AGENT_OPTIONS,
    POPT_TABLEEND};

static int export_nav(const char *world, vista_box box, vista_nav_options agent)
{
    vista_nav_export job = {world, output, box, agent, command_progress};
    vista_error error;
    if (vista_nav_export_xml(&job, &error) != VISTA_OK)
        return command_fail("%s", error.message);
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "tiles", (double)job.tiles);
    cJSON_AddNumberToObject(report, "floors", (double)job.floors);
    command_report(report);
    return EXIT_SUCCESS;
}

static void report_map(const vista_map_export *job, vista_file_kind kind)
{
    cJSON *report = cJSON_CreateObject();
    if (kind == VISTA_FILE_HEIGHTS) {
        cJSON_AddNumberToObject(report, "width", job->width);
        cJSON_AddNumberToObject(report, "height", job->height);
    } else if (kind == VISTA_FILE_FEATURES) {
        cJSON_AddNumberToObject(report, "instances", (double)job->instances);
        cJSON_AddNumberToObject(report, "buildings", (double)job->buildings);
    } else {
        cJSON_AddNumberToObject(report, "tiles", (double)job->tiles);
        cJSON_AddNumberToObject(report, "instances", (double)job->instances);
        cJSON_AddNumberToObject(report, "triangles", (double)job->triangles);
        cJSON_AddNumberToObject(report, "bytes", (double)job->bytes);
    }
    command_report(report);
}

static int export_map(const char *world, vista_box box, vista_file_kind kind)
{
    double lonlat[2];
    vista_map_export job = {world,
                            output,
                            box,
                            origin ? lonlat : NULL,
                            .spacing = spacing,
                            .threads = (unsigned)threads,
                            .progress = command_progress};
    vista_error error;
    if (origin && (!command_parse_numbers(origin, lonlat, 2) || fabs(lonlat[0]) > 180 ||
                   fabs(lonlat[1]) > 90))
        return command_misuse("--origin must be a longitude and a latitude: LON,LAT");
    if (heights && strcmp(heights, "sea") != 0 && strcmp(heights, "ellipsoid") != 0)
        return command_misuse("--heights must be sea or ellipsoid");
    if (heights)
        job.datum = strcmp(heights, "sea") ? VISTA_DATUM_ELLIPSOID : VISTA_DATUM_SEA;
    const vista_status status = kind == VISTA_FILE_HEIGHTS    ? vista_export_heights(&job, &error)
                                : kind == VISTA_FILE_FEATURES ? vista_export_features(&job, &error)
                                                              : vista_export_tileset(&job, &error);
    if (status != VISTA_OK)
        return command_fail("%s", error.message);
    if (!job.is_on_earth)
        command_warn(
            "%s: it has no place on the Earth, so neither has the export; --origin gives it one",
            world);
    report_map(&job, kind);
    return EXIT_SUCCESS;
}

static int export_region(const char *world, vista_box box)
{
    vista_export_options region = {world, output, box, max_error, (uint32_t)level};
    tile_name name;
    if (tile && !tile_name_parse(tile, &name))
        return command_misuse("--tile must be " TILE_NAME_FORM);
    region.tile = tile ? &name.key : NULL;
    region.layer = tile && *name.layer ? name.layer : NULL;
    vista_export_report made;
    vista_error error;
    if (vista_export(&region, &made, &error) != VISTA_OK)
        return command_fail("%s", error.message);
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "tiles", (double)made.tiles);
    cJSON_AddNumberToObject(report, "instances", (double)made.instances);
    cJSON_AddNumberToObject(report, "triangles", (double)made.triangles);
    command_report(report);
    return EXIT_SUCCESS;
}

static vista_file_kind kind_of_output(void)
{
    return format                                      ? VISTA_FILE_TILESET
           : vista_has_extension(output, ".xml")       ? VISTA_FILE_NAV_GRID
           : vista_has_extension(output, ".tif .tiff") ? VISTA_FILE_HEIGHTS
           : vista_has_extension(output, ".gpkg")      ? VISTA_FILE_FEATURES
                                                       : VISTA_FILE_GLB;
}

/* NULL if each option that was given suits the output. */
static const char *misused_option(vista_file_kind kind, const vista_nav_options *agent)
{
    if (level < 0 || !(max_error >= 0) || !(spacing >= 0) || threads < 0)
        return "--level, --max-error, --spacing and --threads cannot be negative";
    if (kind != VISTA_FILE_GLB && (tile || level || max_error > 0))
        return "--tile, --level and --max-error are for GLB";
    if (kind != VISTA_FILE_NAV_GRID && agent->ignore_layer)
        return "the agent's options are for an output that ends in .xml";
    if (kind != VISTA_FILE_TILESET && heights)
        return "--heights is for 3D Tiles";
    if (kind != VISTA_FILE_HEIGHTS && spacing > 0)
        return "--spacing is for an output that ends in .tif";
    if ((kind == VISTA_FILE_GLB || kind == VISTA_FILE_NAV_GRID) && origin)
        return "--origin is for 3D Tiles, .tif and .gpkg";
    return NULL;
}

static int run(const char *const *operands)
{
    double c[4] = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    vista_nav_options agent;
    vista_error error;
    if (!output || !*output)
        return command_misuse("export needs -o FILE, or -o FOLDER --format 3dtiles");
    if (format && strcmp(format, "3dtiles") != 0)
        return command_misuse(
            "--format must be 3dtiles; a file's format follows from its extension");
    const vista_file_kind kind = kind_of_output();
    if (format && !vista_is_folder(output) &&
        vista_output_check_name(output, VISTA_FILE_TILES_FOLDER, &error) != VISTA_OK)
        return command_misuse("%s", error.message);
    if (!format && !command_check_outputs(&(command_output){output, kind}, 1))
        return EXIT_USAGE;
    if (area && !command_parse_numbers(area, c, 4))
        return command_misuse("--area must be four numbers: X,Z,X,Z");
    if (!agent_read(&agent))
        return command_misuse(AGENT_MISUSE);
    if (misused_option(kind, &agent))
        return command_misuse("%s", misused_option(kind, &agent));
    const vista_box box = {{fmin(c[0], c[2]), 0, fmin(c[1], c[3])},
                           {fmax(c[0], c[2]), 0, fmax(c[1], c[3])}};
    return kind == VISTA_FILE_GLB        ? export_region(operands[0], box)
           : kind == VISTA_FILE_NAV_GRID ? export_nav(operands[0], box, agent)
                                         : export_map(operands[0], box, kind);
}

const command export_command = {.name = "export",
                                .operands = "WORLD -o OUTPUT",
                                .summary = EXPORT_SUMMARY,
                                .example =
                                    "vistalod export alps.vista -o valley.glb --area 0,0,1000,1000",
                                .min_operands = 1,
                                .max_operands = 1,
                                .options = options,
                                .run = run};
