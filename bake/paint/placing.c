/* The masks and clumps that place ground materials and cover. */
#include "bake/geo/vector_file.h"
#include "bake/instances/rules.h"
#include "bake/paint/paint.h"
#include "bake/terrain/pictures.h"
#include "bake/terrain/reuse.h"

/* Metres. Materials change no more slowly, however coarse the heights are. */
#define COARSEST_SPACING 20.0
#define MOST_TEXELS 1e9 /* of a globe, unless the description gives their spacing */

static vista_status load_mask(const vista_stage *stage, vista_painting *p, vista_texts paths,
                              vista_picture_kind kind, vista_error *error)
{
    VISTA_TRY(vista_report_mask(stage->reporter, paths, error));
    if (!VISTA_PUSH(NULL, p->masks, (vista_picture){.kind = kind}))
        return VISTA_FAIL_MEMORY(error);
    return vista_pictures_load(stage->layout, stage->mosaic, stage->spill, stage->reporter, paths,
                               &p->masks.items[p->masks.count - 1], error);
}

static uint32_t find_mask(const vista_painting *p, vista_texts paths, vista_picture_kind kind)
{
    for (size_t i = 0; i < p->materials.count + p->cover.count; i++) {
        const vista_placing *earlier = i < p->materials.count
                                           ? &p->materials.items[i]
                                           : &p->cover.items[i - p->materials.count];
        if (earlier->mask != VISTA_NONE && p->masks.items[earlier->mask].kind == kind &&
            vista_texts_are_equal(earlier->spec->mask, paths))
            return earlier->mask;
    }
    return VISTA_NONE;
}

static vista_status place(const vista_stage *stage, vista_painting *p,
                          const vista_scatter_spec *spec, vista_picture_kind kind,
                          vista_placing *placing, vista_error *error)
{
    *placing = (vista_placing){spec, find_mask(p, spec->mask, kind), vista_clump_threshold(spec)};
    if (!spec->mask.count || placing->mask != VISTA_NONE)
        return VISTA_OK;
    placing->mask = (uint32_t)p->masks.count;
    return load_mask(stage, p, spec->mask, kind, error);
}

static vista_status check_splat_map(const vista_material_spec *m, vista_error *error)
{
    vista_arena arena = {0};
    vista_texts rasters, vectors;
    vista_status status = vista_split_vector_files(m->where.mask, &arena, &rasters, &vectors)
                              ? VISTA_OK
                              : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK && vectors.count)
        status =
            VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                       "%s: shapes have no channels; leave \"channel\" out of the material \"%s\"",
                       vectors.items[0], m->where.name);
    vista_arena_free(&arena);
    return status;
}

static bool carry_mask(vista_painting *p, uint32_t mask)
{
    VISTA_EACH (const uint32_t, carried, p->cover_masks)
        if (*carried == mask)
            return true;
    return mask == VISTA_NONE || VISTA_PUSH(NULL, p->cover_masks, mask);
}

/* A globe's maps may be of whole continents. */
static double finest_affordable(const vista_mosaic *mosaic)
{
    double area = 0;
    VISTA_EACH (const vista_height_map, map, mosaic->maps)
        area += (map->land.max.x - map->land.min.x) * (map->land.max.z - map->land.min.z);
    return mosaic->grid->has_sea ? sqrt(area / MOST_TEXELS) : 0;
}

/* Outlines have no spacing of their own, and get texels twice as fine as the heights. */
static double spacing_of(const vista_stage *stage, const vista_painting *p)
{
    const vista_terrain_spec *spec = &stage->description->terrain;
    const double usual = fmin(stage->mosaic->spacing, COARSEST_SPACING),
                 least = finest_affordable(stage->mosaic);
    if (!spec->has_weights)
        return spec->has_far_color && !spec->imagery.count ? fmax(usual, least) : INFINITY;
    double finest = usual;
    VISTA_EACH (const vista_picture, mask, p->masks)
        finest = fmin(finest, mask->region.nodes.count
                                  ? usual / 2
                                  : vista_picture_spacing(mask, vista_rect_everything()));
    return isnan(spec->material_spacing) ? fmax(finest, least) : spec->material_spacing;
}

vista_status vista_painting_begin(const vista_stage *stage, vista_painting *p, double *spacing,
                                  vista_error *error)
{
    vista_placing placing;
    VISTA_EACH (const vista_material_spec, m, stage->description->terrain.materials) {
        if (m->channel)
            VISTA_TRY(check_splat_map(m, error));
        VISTA_TRY(place(stage, p, &m->where, m->channel ? VISTA_PICTURE_DATA : VISTA_PICTURE_MASK,
                        &placing, error));
        if (m->margin > 0 && !p->masks.items[placing.mask].region.nodes.count)
            return VISTA_FAIL(
                error, VISTA_ERROR_ARGUMENT,
                "%s: only shapes can grow; leave \"margin\" out of the material \"%s\"",
                m->where.mask.items[0], m->where.name);
        if (!VISTA_PUSH(NULL, p->materials, placing))
            return VISTA_FAIL_MEMORY(error);
    }
    VISTA_EACH (const vista_cover_spec, cover, stage->description->cover) {
        VISTA_TRY(place(stage, p, &cover->scatter, VISTA_PICTURE_MASK, &placing, error));
        if (!VISTA_PUSH(NULL, p->cover, placing) || !carry_mask(p, placing.mask))
            return VISTA_FAIL_MEMORY(error);
    }
    *spacing = spacing_of(stage, p);
    return VISTA_OK;
}

void vista_painting_free(vista_painting *p)
{
    VISTA_EACH (vista_picture, mask, p->masks)
        vista_picture_free(mask);
    vista_picture_free(&p->imagery);
    VISTA_FREE_ARRAY(NULL, p->masks);
    VISTA_FREE_ARRAY(NULL, p->materials);
    VISTA_FREE_ARRAY(NULL, p->cover);
    VISTA_FREE_ARRAY(NULL, p->cover_masks);
}

static vista_cover_record record_of(const vista_stage *stage, const vista_painting *p, size_t index,
                                    uint32_t model)
{
    const vista_cover_spec *spec = &stage->description->cover.items[index];
    const vista_scatter_spec *s = &spec->scatter;
    const vista_placing *placing = &p->cover.items[index];
    vista_cover_record record = {
        .seed = vista_hash_mix(vista_hash_string(s->model) +
                                   vista_hash_string(spec->material ? spec->material : ""),
                               s->seed),
        .model = model,
        .layer = vista_material_spec_find(stage->description->terrain.materials, spec->material),
        .mask = VISTA_NONE,
        .clump_seed = s->clumping.seed,
        .clump_size = isnan(s->clumping.size) ? 0 : (float)s->clumping.size,
        .clump_threshold = (float)placing->clump_threshold,
        .density = (float)spec->per_square_metre,
        .range = (float)spec->range,
        .scale = {(float)s->scale[0], (float)s->scale[1]},
        .gradient = {(float)tan(s->min_slope * VISTA_RADIANS),
                     (float)tan(s->max_slope * VISTA_RADIANS)},
        .height = {(float)s->min_height, (float)s->max_height},
        .keep_clear = (float)fmax(s->keep_clear, 0)};
    for (uint32_t i = 0; i < p->cover_masks.count; i++)
        if (p->cover_masks.items[i] == placing->mask)
            record.mask = i;
    return record;
}

vista_status vista_list_cover(const vista_stage *stage, const vista_painting *p, vista_error *error)
{
    vista_manifest_draft *manifest = vista_writer_manifest(stage->writer);
    for (size_t i = 0; i < p->cover.count; i++) {
        uint32_t model;
        VISTA_TRY(vista_model_spec_find(stage->description->models, p->cover.items[i].spec->model,
                                        &model, error));
        vista_cover_record record = record_of(stage, p, i, model);
        /* Two rules that are alike would put their tufts in the same places. */
        VISTA_EACH (const vista_cover_record, earlier, manifest->cover)
            record.seed += earlier->seed == record.seed;
        if (!VISTA_PUSH(NULL, manifest->cover, record))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}
