/* The stages of a bake: the order in which they run. */
#include "bake/buildings/layer.h"
#include "bake/description/land_cover.h"
#include "bake/flightgear/ground.h"
#include "bake/flightgear/lights.h"
#include "bake/flightgear/objects.h"
#include "bake/flightgear/signs.h"
#include "bake/geodetic/geodetic.h"
#include "bake/geodetic/sea.h"
#include "bake/instances/layers.h"
#include "bake/instances/points.h"
#include "bake/instances/rules.h"
#include "bake/layers/emitters.h"
#include "bake/layers/geoid.h"
#include "bake/layers/host_layers.h"
#include "bake/nav/stage.h"
#include "bake/pipeline/baker.h"
#include "bake/planar/origin.h"
#include "bake/planar/planar.h"
#include "bake/scenery/models.h"
#include "bake/scenery/scenes.h"
#include "bake/terrain/earthwork_files.h"
#include "bake/terrain/heights.h"
#include "bake/terrain/terrain.h"
#include "src/base/sort.h"
#include "store/archive/properties.h"

static vista_status lay_out(vista_baker *baker, vista_error *error)
{
    static const vista_bake_grid *const grids[] = {
        [VISTA_GRID_PLANAR] = &vista_planar_bake_grid,
        [VISTA_GRID_GEODETIC] = &vista_geodetic_bake_grid,
    };
    vista_description *d = &baker->description;
    const vista_bake_grid *grid = grids[d->grid_kind];
    /* Shards are baked without reading the old world, and a merge must agree with them. */
    const vista_world_record *old = baker->shards ? NULL : baker->previous.manifest.world;
    baker->mosaic = (vista_mosaic){.grid = grid, .spec = &d->terrain, .area = &d->area};
    baker->ground =
        (vista_ground){.grid = grid,
                       .spill = baker->spill,
                       .keeps_parents = d->terrain.is_painted && grid->terrain->draped_at};
    VISTA_TRY(vista_heights_find(&baker->mosaic, &d->arena, error));
    return grid->mapping->lay_out(&baker->layout, &baker->mosaic, d, old, &baker->reporter, error);
}

static vista_status list_hidden(const vista_description *d, vista_manifest_draft *manifest,
                                vista_error *error)
{
    for (size_t i = 0; i < d->hidden_ids.count; i++) {
        uint64_t id;
        if (!vista_id_parse(d->hidden_ids.items[i], &id))
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                              "%s: hide.ids[%zu]: \"%.100s\" is not an id in decimal", d->path, i,
                              d->hidden_ids.items[i]);
        if (!VISTA_PUSH(NULL, manifest->hidden_ids, id))
            return VISTA_FAIL_MEMORY(error);
    }
    vista_sort(manifest->hidden_ids.items, manifest->hidden_ids.count);
    for (size_t i = 0; i < d->hidden_sets.count; i++)
        if (!VISTA_PUSH(NULL, manifest->hidden_sets,
                        vista_manifest_text(manifest, d->hidden_sets.items[i])))
            return VISTA_FAIL_MEMORY(error);
    return VISTA_OK;
}

static vista_status describe_world(vista_baker *baker, vista_error *error)
{
    vista_description *d = &baker->description;
    vista_manifest_draft *manifest = vista_writer_manifest(baker->writer);
    const char *credits = vista_description_lines(d, d->credits);
    char *config = d->config ? cJSON_PrintUnformatted(d->config) : NULL;
    bool room = credits && (config || !d->config);
    manifest->world.bucket_size = baker->layout.bucket_size;
    manifest->world.grid = baker->layout.site.grid->kind;
    manifest->world.georeferenced = baker->layout.site.georeferenced;
    manifest->world.longitude = baker->layout.site.origin.x;
    manifest->world.latitude = baker->layout.site.origin.z;
    manifest->world.credits = vista_manifest_text(manifest, credits);
    manifest->world.config = vista_manifest_text(manifest, config);
    cJSON_free(config);
    return room ? list_hidden(d, manifest, error) : VISTA_FAIL_MEMORY(error);
}

static vista_stage stage_of(vista_baker *baker)
{
    return (vista_stage){.options = &baker->options,
                         .description = &baker->description,
                         .reporter = &baker->reporter,
                         .layout = &baker->layout,
                         .mosaic = &baker->mosaic,
                         .ground = &baker->ground,
                         .earthworks = &baker->earthworks,
                         .content = &baker->content,
                         .geoid = &baker->geoid,
                         .tree_tiles = &baker->tree_tiles,
                         .writer = baker->writer,
                         .models = &baker->models,
                         .placed = &baker->placed,
                         .merged = &baker->merged,
                         .obstacles = &baker->obstacles,
                         .properties = &baker->properties,
                         .spill = baker->spill,
                         .previous = &baker->previous,
                         .shards = baker->shards,
                         .arena = &baker->description.arena};
}

static vista_status scan_scenery(vista_baker *baker, vista_error *error)
{
    if (!baker->description.flightgear.sources.count)
        return VISTA_OK;
    return vista_scenery_scan(&baker->layout, &baker->scenery, &baker->description.flightgear,
                              &baker->description.area, &baker->reporter, error);
}

/* From the height maps, and then from FlightGear's terrain files. */
static vista_status furnish_scenery(const vista_stage *stage, vista_scenery *scenery,
                                    vista_error *error)
{
    VISTA_TRY(vista_scenery_objects(stage, scenery, error));
    VISTA_TRY(vista_scenery_signs(stage, scenery, error));
    VISTA_TRY(vista_scenery_lights(stage, scenery, error));
    vista_scenery_warn(scenery, stage->reporter);
    return VISTA_OK;
}

static vista_status bake_ground(vista_baker *baker, const vista_stage *stage, vista_error *error)
{
    vista_terrain_stage terrain = {.layout = &baker->layout,
                                   .mosaic = &baker->mosaic,
                                   .ground = &baker->ground,
                                   .writer = baker->writer,
                                   .previous = &baker->previous,
                                   .spill = baker->spill,
                                   .shards = baker->shards,
                                   .shard_count = baker->options.shard_count,
                                   .threads = baker->options.threads,
                                   .reporter = &baker->reporter,
                                   .earthworks = &baker->earthworks,
                                   .imagery = &baker->painting.imagery,
                                   .texel_spacing = &baker->painting.texel_spacing};
    VISTA_TRY(vista_earthworks_read(stage->layout, stage->mosaic, stage->description,
                                    stage->reporter, &baker->earthworks, error));
    VISTA_TRY(vista_painting_begin(stage, &baker->painting, &terrain.paint_spacing, error));
    VISTA_TRY(vista_bake_terrain(&terrain, error));
    if (!baker->description.flightgear.sources.count)
        return VISTA_OK;
    return vista_scenery_ground(stage, &baker->scenery, &baker->mosaic, &baker->ground, error);
}

/* The terrain is the world's first layer, though it may be the last to be finished. */
static vista_status finish_ground(vista_baker *baker, const vista_stage *stage, vista_error *error)
{
    vista_manifest_draft *manifest = vista_writer_manifest(stage->writer);
    if (baker->description.terrain.is_painted)
        VISTA_TRY(vista_paint_terrain(stage, &baker->painting, &baker->ground, error));
    const size_t others = manifest->layers.count;
    VISTA_TRY(baker->layout.site.grid->terrain->write_layer(stage->mosaic, &baker->ground,
                                                            stage->writer, stage->reporter, error));
    if (manifest->layers.count > others) {
        const vista_layer_record terrain = manifest->layers.items[others];
        memmove(manifest->layers.items + 1, manifest->layers.items, others * sizeof terrain);
        manifest->layers.items[0] = terrain;
    }
    return VISTA_OK;
}

/* Tours and viewers start over the land. On a globe that has none, they start over what it has. */
static void note_area_at_sea(vista_baker *baker)
{
    const vista_placed_list *lists[] = {&baker->placed, &baker->merged};
    for (size_t i = 0; i < VISTA_COUNT_OF(lists); i++)
        VISTA_EACH (const vista_placed, each, *lists[i]) {
            const vista_vec3 at = vista_placed_position(each);
            if (at.x != 0 || at.z != 0) /* a tileset's features have no place */
                vista_span_include(&baker->content,
                                   (vista_point){at.x / VISTA_DEGREE, -at.z / VISTA_DEGREE});
        }
    if (baker->content.started)
        vista_note_area(vista_rect_grown(baker->content.lonlat, 1e-3),
                        &vista_writer_manifest(baker->writer)->world);
}

static void check_origin(vista_baker *baker)
{
    const vista_bake_options *options = &baker->options;
    if (options->afresh)
        vista_previous_open(&baker->previous, options->output);
    if (baker->previous.manifest.world)
        vista_origin_warn(&baker->previous.manifest, baker->writer, options->output,
                          options->afresh, &baker->reporter);
}

vista_status vista_run_world_stages(vista_baker *baker, vista_error *error)
{
    const vista_stage stage = stage_of(baker);
    const vista_description *d = &baker->description;

    /* What is quick to refuse comes first. */
    VISTA_TRY(lay_out(baker, error));
    VISTA_TRY(scan_scenery(baker, error));
    VISTA_TRY(vista_check_scatter(stage.layout, stage.mosaic, d->scatter, stage.reporter, error));
    VISTA_TRY(describe_world(baker, error));
    VISTA_TRY(vista_check_nav(&stage, error));

    const vista_bake_grid *grid = baker->layout.site.grid;
    if (grid->has_sea) /* its materials must be the world's first */
        VISTA_TRY(vista_land_cover_list(&d->flightgear, stage.writer, error));
    VISTA_TRY(vista_bake_ground_palette(&stage, error));
    VISTA_TRY(vista_bake_models(&stage, error));
    VISTA_TRY(bake_ground(baker, &stage, error));
    if (!d->terrain.is_painted)
        VISTA_TRY(finish_ground(baker, &stage, error));

    /* Scatter keeps clear of all that is placed before it. */
    if (d->flightgear.sources.count)
        VISTA_TRY(furnish_scenery(&stage, &baker->scenery, error));
    VISTA_TRY(vista_bake_buildings(&stage, error));
    VISTA_TRY(vista_bake_scenes(&stage, error));
    VISTA_TRY(vista_bake_points(&stage, error));
    if (grid->has_sea && !baker->ground.tiles.count)
        note_area_at_sea(baker);
    VISTA_TRY(vista_bake_instances(&stage, error));
    if (d->terrain.is_painted) /* with the forests, and round the buildings */
        VISTA_TRY(finish_ground(baker, &stage, error));

    VISTA_TRY(vista_bake_properties(stage.layout, stage.properties, stage.writer, error));
    VISTA_TRY(vista_bake_host_layers(&stage, error));
    VISTA_TRY(vista_bake_emitters(&stage, error));
    VISTA_TRY(vista_bake_nav(&stage, error)); /* which reads the layers before it */
    VISTA_TRY(vista_bake_geoid(&stage, error));
    check_origin(baker);
    return VISTA_OK;
}

vista_status vista_run_shard_stages(vista_baker *baker, vista_error *error)
{
    const vista_stage stage = stage_of(baker);
    VISTA_TRY(lay_out(baker, error));
    VISTA_TRY(scan_scenery(baker, error));
    return bake_ground(baker, &stage, error);
}
