/* A tileset's repeated meshes become models, and the rest one tree of tiles that keeps its ids. */
#include "bake/scenery/tilesets.h"

#include "bake/base/parallel.h"
#include "bake/model/baked.h"
#include "bake/scenery/scene_map.h"
#include "bake/scenery/scenery.h"
#include "bake/tileset/tileset.h"
#include "bake/world/sets.h"

typedef struct model {
    vista_model_options options;
    const char *name; /* NULL if its mesh is no model */
    vista_baked_model *baked;
    uint32_t index; /* in the world */
} model;

typedef struct tileset {
    const vista_stage *stage;
    const vista_scene_spec *spec;
    vista_model_options options;
    vista_scene_map map;
    vista_set set;
    const char *name;
    vista_tileset_source read;
    vista_palette palette;
    model *models; /* by mesh */
} tileset;

static void tell_warning(void *user, const char *message)
{
    vista_warn(((const tileset *)user)->stage->reporter, "%s", message);
}

/* One that lies on the Earth counts its heights from the ellipsoid, unless it is said not to. Those
 * are brought down to the sea vertex by vertex. All others are moved as a whole. */
static vista_status open_map(tileset *t, bool *needs_lowering, vista_error *error)
{
    const vista_area_spec *area = &t->stage->description->area;
    vista_tileset_site site;
    VISTA_TRY(vista_tileset_find_site(t->options.source, &site, error));
    if (site.is_on_earth && !isnan(t->spec->lon))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "%s: it lies on the Earth, so it takes no \"lon\" and \"lat\"",
                          t->options.source);
    *needs_lowering = isnan(t->spec->lon) && t->spec->datum != VISTA_DATUM_SEA &&
                      t->stage->description->datum == VISTA_DATUM_SEA;
    if (site.is_on_earth && isnan(site.middle.x)) {
        if (isnan(area->lon[0]) && !vista_has_map_axes(t->stage->layout->site.grid))
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "%s: it covers much of the Earth; give the world an \"area\"",
                              t->options.source);
        site.middle =
            (vista_point){(area->lon[0] + area->lon[1]) / 2, (area->lat[0] + area->lat[1]) / 2};
    }
    VISTA_TRY_IN(vista_scene_map_open(&t->map, t->stage, t->spec, site.middle,
                                      *needs_lowering ? VISTA_DATUM_DEFAULT : t->spec->datum,
                                      error),
                 error, "%s", t->options.source);
    return VISTA_OK;
}

static vista_status read_source(tileset *t, vista_error *error)
{
    const vista_scene_spec *spec = &t->map.spec;
    const vista_site *site = &t->map.flat.site;
    bool needs_lowering;
    VISTA_TRY(open_map(t, &needs_lowering, error));
    vista_earth earth = {0};
    vista_status status = VISTA_OK;
    if (site->georeferenced)
        status =
            vista_earth_open(&earth, VISTA_GRID_PLANAR, (double[]){site->origin.x, site->origin.z},
                             needs_lowering ? VISTA_DATUM_SEA : VISTA_DATUM_ELLIPSOID, error);
    const vista_tileset_options options = {&t->options,
                                           t->name,
                                           spec->id,
                                           site->georeferenced ? &earth : NULL,
                                           vista_vec3_load(spec->position),
                                           spec->yaw,
                                           t->map.flat.area};
    if (status == VISTA_OK)
        status = vista_tileset_read(&t->read, &options, error);
    vista_earth_close(&earth);
    return status;
}

static vista_status assemble_model(void *user, size_t index, unsigned worker, vista_error *error)
{
    (void)worker;
    tileset *t = user;
    model *m = &t->models[index];
    vista_source_model source = t->read.source;
    const vista_mesh_place whole = {(uint32_t)index, 0, VISTA_MAX_LEVELS, vista_affine_scaling(1)};
    source.options = &m->options;
    return m->name ? vista_model_assemble(&(vista_selection){&source, &whole, 1}, m->name,
                                          &t->palette, &m->baked, error)
                   : VISTA_OK;
}

static vista_status assemble_models(tileset *t, vista_error *error)
{
    const vista_source_model *source = &t->read.source;
    unsigned threads = t->stage->options->threads;
    if (!VISTA_TAKE(t->stage->arena, t->models, source->meshes.count))
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = VISTA_MERGED_MESH + 1, count = 0; i < source->meshes.count; i++) {
        model *m = &t->models[i];
        const char *own = t->read.categories.items[i];
        if (!source->meshes.items[i].geometry.indices.count)
            continue;
        m->options = t->options;
        m->options.category = t->options.category ? t->options.category : own ? own : "structures";
        if (!(m->name = vista_arena_print(t->stage->arena, "%s/%zu %s", t->name, count++,
                                          source->meshes.items[i].name)))
            return VISTA_FAIL_MEMORY(error);
        /* Impostors are appended to the palette, which takes them one at a time. */
        if (vista_source_wants_impostor(&(vista_source_model){.options = &m->options}))
            threads = 1;
    }
    VISTA_TRY_IN(vista_palette_bake(&t->palette, source, error), error, "%s", t->options.source);
    return vista_jobs_run(&(vista_jobs){source->meshes.count, threads, t, assemble_model}, error);
}

/* Scatter and cover keep clear of the roofs of features. What has no id may be ground. */
static bool reserve_ground(const tileset *t, const vista_geometry *merged)
{
    for (size_t at = 0; at < merged->indices.count; at += 3) {
        const vista_vec3 face = vista_geometry_face(merged, at);
        vista_obstacle roof = {0};
        if (!vista_geometry_corner(merged, at)->owner || face.y <= vista_length(face) / 100)
            continue;
        for (size_t k = 0; k < 3; k++) {
            const float *p = vista_geometry_corner(merged, at + 2 - k)->position;
            roof.corners[k] =
                vista_scene_map_point(&t->map, vista_add(t->read.anchor, vista_vec3_widen(p)));
        }
        if (!VISTA_PUSH(NULL, t->stage->obstacles->list, roof))
            return false;
    }
    return true;
}

static vista_status store_merged(tileset *t, vista_error *error)
{
    const vista_stage *stage = t->stage;
    vista_geometry *merged = &t->read.source.meshes.items[VISTA_MERGED_MESH].geometry;
    const char *layer = vista_arena_print(stage->arena, "meshes/%s", t->name);
    uint64_t *ids;
    if (!merged->indices.count)
        return VISTA_OK;
    if (!layer || !VISTA_TAKE(&t->read.source.arena, ids, t->read.features.count) ||
        !reserve_ground(t, merged))
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < t->read.features.count; i++) {
        const vista_placed marker = {.id = ids[i] = t->read.features.items[i].id,
                                     .set = t->set.index};
        if (t->read.features.items[i].is_merged && !VISTA_PUSH(NULL, *stage->merged, marker))
            return VISTA_FAIL_MEMORY(error);
    }
    const vista_vec3 origin = vista_scene_map_wrap(&t->map, t->read.anchor, merged);
    VISTA_TRY_IN(vista_bake_mesh_tiles(stage->layout, stage->writer, layer, origin, merged,
                                       &t->palette, (vista_owners){ids, t->set.index}, error),
                 error, "%s", t->options.source);
    return VISTA_OK;
}

static vista_status store_models(tileset *t, vista_error *error)
{
    const vista_stage *stage = t->stage;
    vista_palette *shared = NULL;
    for (model *m = t->models; m < t->models + t->read.source.meshes.count; m++) {
        vista_baked_model *baked = m->baked;
        if (!baked)
            continue;
        vista_baked_model_share_palette(baked, &t->palette, &shared);
        m->baked = NULL;
        m->index = (uint32_t)stage->models->list.count;
        VISTA_TRY(vista_models_add(stage->models, stage->writer, stage->reporter, baked, error));
    }
    VISTA_EACH (const vista_tileset_instance, instance, t->read.instances) {
        vista_placed placed;
        if (!vista_scene_map_place(&t->map, instance->position, &instance->pose, &placed))
            continue;
        placed.id = t->read.features.items[instance->feature].id;
        placed.model = t->models[instance->mesh].index;
        placed.set = t->set.index;
        if (!VISTA_PUSH(NULL, *stage->placed, placed))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

static bool has_line(const char *lines, const char *line)
{
    for (const char *at = lines; (at = strstr(at, line)); at++)
        if ((at == lines || at[-1] == '\n') && strchr("\n", at[strlen(line)]))
            return true;
    return false;
}

static vista_status store_credits(const tileset *t, vista_error *error)
{
    vista_manifest_draft *manifest = vista_writer_manifest(t->stage->writer);
    const char *before = manifest->strings.items + manifest->world.credits, *all = before;
    for (size_t i = 0; all && i < t->read.credits.count; i++)
        if (!has_line(all, t->read.credits.items[i]))
            all = vista_arena_print(t->stage->arena, "%s%s%s", all, *all ? "\n" : "",
                                    t->read.credits.items[i]);
    if (all != before)
        manifest->world.credits = vista_manifest_text(manifest, all);
    return all ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status build(tileset *t, vista_error *error)
{
    const vista_stage *stage = t->stage;
    const char *own = vista_tileset_name(t->options.source, stage->arena);
    VISTA_TRY(
        own ? vista_set_add(stage->writer, stage->reporter, t->spec->name, own, &t->set, error)
            : VISTA_FAIL_MEMORY(error));
    if (!(t->name =
              vista_arena_print(stage->arena, "%s", vista_set_name(stage->writer, t->set.index))))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_report_progress(stage->reporter, "3D Tiles", 0, error));
    VISTA_TRY(read_source(t, error));
    VISTA_TRY(assemble_models(t, error));
    VISTA_TRY(vista_report_progress(stage->reporter, "3D Tiles", 0.5, error));
    VISTA_TRY(vista_palette_store(&t->palette, stage->writer, error));
    VISTA_TRY(store_merged(t, error));
    VISTA_TRY(store_models(t, error));
    VISTA_EACH (const vista_tileset_feature, feature, t->read.features)
        if (feature->properties && (feature->is_merged || feature->is_instance))
            VISTA_TRY(vista_properties_keep_text(stage->properties, feature->id,
                                                 feature->properties, error));
    return store_credits(t, error);
}

vista_status vista_bake_tileset(const vista_stage *stage, const vista_scene_spec *spec,
                                vista_error *error)
{
    tileset t = {stage, spec, spec->options};
    t.options.warn = tell_warning;
    t.options.user = &t;
    t.options.keep = spec->keep.items;
    t.options.keep_count = spec->keep.count;
    const vista_status status = build(&t, error);
    for (size_t i = 0; t.models && i < t.read.source.meshes.count; i++)
        vista_baked_model_free(t.models[i].baked);
    vista_palette_free(&t.palette);
    vista_tileset_source_free(&t.read);
    return status;
}
