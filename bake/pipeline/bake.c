/* A bake from start to end: opening its files, running its stages and freeing what they made. */

#include "bake/description/output.h"
#include "bake/pipeline/baker.h"
#include "store/output/output.h"

static void skip_bad_rows(vista_description *d)
{
    VISTA_EACH (vista_points_spec, spec, d->instances)
        spec->rows.skip_bad_rows = true;
    VISTA_EACH (vista_buildings_spec, spec, d->buildings)
        spec->rows.skip_bad_rows = true;
}

static vista_status bake_world(vista_baker *baker, vista_error *error)
{
    const vista_bake_options *options = &baker->options;
    VISTA_TRY(vista_writer_begin(options->output, &baker->writer, error));
    VISTA_TRY(vista_spill_open(options->output, &baker->spill, error));
    if (!options->afresh)
        vista_previous_open(&baker->previous, options->output);
    VISTA_TRY(vista_run_world_stages(baker, error));
    VISTA_TRY(vista_check_stop(&baker->reporter, error));
    vista_previous_close(&baker->previous);
    vista_writer *writer = baker->writer;
    baker->writer = NULL;
    return vista_writer_finish(writer, error);
}

static vista_status bake_shard(vista_baker *baker, vista_error *error)
{
    const char *output = baker->options.output;
    VISTA_TRY(vista_shards_create(&baker->options, &baker->shards, error));
    VISTA_TRY(vista_spill_open(output, &baker->spill, error));
    VISTA_TRY(vista_run_shard_stages(baker, error));
    return vista_shards_finish(baker->shards, error);
}

static vista_status run_stages(vista_baker *baker, bool is_merge, vista_error *error)
{
    vista_bake_options *options = &baker->options;
    const bool is_shard = !is_merge && (options->shard || options->shard_count);
    VISTA_TRY(
        vista_output_check(options->output, is_shard ? VISTA_FILE_SHARD : VISTA_FILE_WORLD, error));
    if (is_merge)
        VISTA_TRY(vista_shards_open(options, &baker->shards, error));
    VISTA_TRY(vista_description_read(&baker->description, options->inputs, options->input_count,
                                     options->folder, error));
    baker->reporter =
        (vista_reporter){options->progress,       options->warning, options->user,
                         baker->description.path, options->input,   options->should_stop};
    baker->models.config = baker->description.config;
    const vista_capped_key in_vain = baker->description.raised_limit;
    if (in_vain.name)
        vista_warn(&baker->reporter,
                   "config.%s.%s: a world may %s, so set it in the game's configuration",
                   in_vain.group, in_vain.name,
                   in_vain.is_host_only ? "not set this" : "lower this and not raise it");
    VISTA_TRY(
        vista_description_guard(&baker->description, options->output, &baker->reporter, error));
    if (options->skip_bad_rows)
        skip_bad_rows(&baker->description);
    return is_shard ? bake_shard(baker, error) : bake_world(baker, error);
}

static void free_baker(vista_baker *baker)
{
    vista_writer_abandon(baker->writer);
    vista_models_free(&baker->models);
    VISTA_FREE_ARRAY(NULL, baker->placed);
    VISTA_FREE_ARRAY(NULL, baker->merged);
    VISTA_FREE_ARRAY(NULL, baker->properties.kept);
    vista_arena_free(&baker->properties.lines);
    vista_obstacles_free(&baker->obstacles);
    vista_previous_close(&baker->previous);
    vista_ground_free(&baker->ground);
    vista_painting_free(&baker->painting);
    vista_earthworks_free(&baker->earthworks);
    VISTA_FREE_ARRAY(NULL, baker->tree_tiles);
    vista_earth_close(&baker->geoid.earth);
    vista_mosaic_free(&baker->mosaic);
    vista_spill_close(baker->spill);
    vista_scenery_free(&baker->scenery);
    vista_description_free(&baker->description);
    vista_shards_close(baker->shards);
    if (baker->layout.site.plane)
        OSRRelease(baker->layout.site.plane);
}

static vista_status bake(const vista_bake_options *options, bool is_merge, vista_error *error)
{
    vista_baker baker = {0};
    vista_error failure;
    vista_read_sized(&baker.options, sizeof baker.options, options);
    bool complete = baker.options.output && baker.options.inputs && baker.options.input_count;
    for (uint32_t i = 0; complete && i < baker.options.input_count; i++)
        complete = baker.options.inputs[i] != NULL;
    if (!complete)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a bake needs inputs and an output");
    vista_gdal_enter();
    vista_status status = run_stages(&baker, is_merge, &failure);
    free_baker(&baker);
    vista_gdal_leave();
    if (status != VISTA_OK && error)
        *error = failure;
    return status;
}

vista_status vista_bake(const vista_bake_options *options, vista_error *error)
{
    return bake(options, false, error);
}

vista_status vista_merge(const vista_bake_options *options, vista_error *error)
{
    return bake(options, true, error);
}
