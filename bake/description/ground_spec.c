#include <math.h>

#include "bake/base/color.h"
#include "bake/description/description.h"
#include "src/base/spelling.h"
#include "src/tiles/ground_layout.h"

uint32_t vista_material_spec_find(vista_material_specs materials, const char *name)
{
    for (uint32_t i = 0; name && i < materials.count; i++)
        if (!strcmp(materials.items[i].where.name, name))
            return i;
    return VISTA_NONE;
}

static vista_status check_color(const char *text, vista_error *error)
{
    return !text || vista_color_parse(text, &(uint32_t){0})
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "color: \"%s\" is not like \"#4080c0\"",
                            text);
}

static vista_status check_name(vista_material_specs materials, const char *name, vista_error *error)
{
    vista_spelling spelling = {.typed = name};
    if (!name || vista_material_spec_find(materials, name) != VISTA_NONE)
        return VISTA_OK;
    VISTA_EACH (const vista_material_spec, material, materials)
        vista_spelling_offer(&spelling, material->where.name);
    return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                      "\"%s\" is not listed in terrain.materials%s%s%s", name,
                      spelling.nearest ? "; the nearest is \"" : "",
                      spelling.nearest ? spelling.nearest : "", spelling.nearest ? "\"" : "");
}

static vista_status check_bounds(const vista_scatter_spec *s, vista_error *error)
{
    return s->min_slope > s->max_slope || s->min_height > s->max_height
               ? VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                            "its least slope or height is above its greatest")
               : VISTA_OK;
}

static bool has_conditions(const vista_scatter_spec *s)
{
    return s->mask.count || s->min_slope > 0 || s->max_slope < 90 || s->min_height > -VISTA_FAR ||
           s->max_height < VISTA_FAR || !isnan(s->clumping.size);
}

static vista_status check_material(const vista_description *d, uint32_t index, vista_error *error)
{
    const vista_material_spec *m = &d->terrain.materials.items[index];
    if (vista_material_spec_find(d->terrain.materials, m->where.name) != index)
        return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "an earlier one is named \"%s\" too",
                          m->where.name);
    if (!m->albedo && !m->color)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "needs \"albedo\" or \"color\"");
    if (m->channel && !m->where.mask.count)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "\"channel\" needs a splat map as its \"mask\"");
    if (m->margin > 0 && (m->channel || !m->where.mask.count))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "\"margin\" needs shapes as its \"mask\"");
    if (d->flightgear.sources.count && has_conditions(&m->where))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "in scenery, a material lies only where flightgear.materials names it");
    VISTA_TRY(check_color(m->color, error));
    return check_bounds(&m->where, error);
}

static vista_status check_cover(const vista_description *d, const vista_cover_spec *c,
                                vista_error *error)
{
    VISTA_TRY(vista_model_spec_find(d->models, c->scatter.model, &(uint32_t){0}, error));
    VISTA_TRY(check_name(d->terrain.materials, c->material, error));
    const double tufts = c->per_square_metre * c->range * c->range;
    if (tufts > 0.999 * VISTA_MAX_TUFTS_IN_RANGE)
        return VISTA_FAIL(
            error, VISTA_ERROR_LIMIT,
            "\"perSquareMetre\" times the square of \"range\" is %.0f, and must be under %d", tufts,
            VISTA_MAX_TUFTS_IN_RANGE);
    return check_bounds(&c->scatter, error);
}

/* Roads that name no material get plain asphalt, or whichever is called "road". */
static vista_status add_road_material(vista_description *d, vista_error *error)
{
    vista_material_specs *materials = &d->terrain.materials;
    bool is_needed = false;
    VISTA_EACH (vista_earthwork_spec, road, d->roads) {
        is_needed |= !road->material;
        road->material = road->material ? road->material : "road";
    }
    if (!is_needed || vista_material_spec_find(*materials, "road") != VISTA_NONE)
        return VISTA_OK;
    vista_material_spec *longer = vista_arena_take(&d->arena, materials->count + 1, sizeof *longer);
    if (!longer)
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < materials->count; i++)
        longer[i] = materials->items[i];
    longer[materials->count++] = (vista_material_spec){
        {"road", .max_slope = 90, -VISTA_FAR, VISTA_FAR, .clumping.size = NAN},
        .color = "#4d4d50",
        {0.85},
        2};
    materials->items = longer;
    return VISTA_OK;
}

static bool any_names(vista_earthwork_specs specs, const char *name)
{
    VISTA_EACH (const vista_earthwork_spec, spec, specs)
        if (spec->material && !strcmp(spec->material, name))
            return true;
    return false;
}

/* One that has no conditions lies everywhere, unless it is there for a road or a bed. The first of
 * several is the ground's own even then, where no photograph is. */
static void place_materials(vista_description *d, size_t listed)
{
    VISTA_EACH (vista_material_spec, m, d->terrain.materials) {
        const bool is_base =
            m == d->terrain.materials.items && listed > 1 && !d->terrain.imagery.count;
        m->is_road = any_names(d->roads, m->where.name);
        m->is_placed =
            !d->flightgear.sources.count && (has_conditions(&m->where) || is_base ||
                                             !(m->is_road || any_names(d->water, m->where.name)));
        d->terrain.has_weights |= m->is_placed;
        d->terrain.has_far_color |= m->is_placed || m->is_road;
    }
    d->terrain.has_weights |= d->cover.count > 0;
    d->terrain.is_painted =
        d->terrain.has_weights || d->roads.count || d->water.count || d->terrain.coast;
    d->terrain.has_far_color |= d->terrain.is_painted && d->terrain.imagery.count;
}

static vista_status check_earthworks(const vista_description *d, vista_earthwork_specs specs,
                                     const char *key, vista_error *error)
{
    for (size_t i = 0; i < specs.count; i++) {
        VISTA_TRY_IN(check_name(d->terrain.materials, specs.items[i].material, error), error,
                     "%s[%zu]", key, i);
        VISTA_TRY_IN(check_color(specs.items[i].color, error), error, "%s[%zu]", key, i);
    }
    return VISTA_OK;
}

/* The baker's own raster and layer may not share their names with the description's. */
static vista_status check_clashes(const vista_description *d, vista_error *error)
{
    VISTA_EACH (const vista_raster_spec, raster, d->terrain.rasters)
        if (d->terrain.has_weights && !strcmp(raster->name, VISTA_WEIGHTS_RASTER))
            return VISTA_FAIL(
                error, VISTA_ERROR_DUPLICATE,
                "terrain.rasters.%s: a world with ground materials or cover needs that name",
                raster->name);
    VISTA_EACH (const vista_layer_spec, layer, d->layers)
        if (d->water.count && !strcmp(layer->name, VISTA_WATER_LAYER))
            return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE,
                              "layers.%s: a world with \"water\" needs that name", layer->name);
    return VISTA_OK;
}

vista_status vista_ground_specs_settle(vista_description *d, vista_error *error)
{
    const size_t listed = d->terrain.materials.count;
    VISTA_TRY(add_road_material(d, error));
    if (d->terrain.materials.count > VISTA_MAX_GROUND_MATERIALS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "terrain.materials: at most %d",
                          VISTA_MAX_GROUND_MATERIALS);
    if (d->cover.count > VISTA_MAX_COVER_RULES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "cover: at most %d", VISTA_MAX_COVER_RULES);
    for (uint32_t i = 0; i < listed; i++)
        VISTA_TRY_IN(check_material(d, i, error), error, "terrain.materials[%u]", i);
    for (size_t i = 0; i < d->cover.count; i++)
        VISTA_TRY_IN(check_cover(d, &d->cover.items[i], error), error, "cover[%zu]", i);
    VISTA_EACH (const vista_land_cover_spec, land, d->flightgear.materials)
        VISTA_TRY_IN(check_name(d->terrain.materials, land->ground, error), error,
                     "flightgear.materials.%s.ground", land->name);
    VISTA_TRY(check_earthworks(d, d->roads, "roads", error));
    VISTA_TRY(check_earthworks(d, d->water, "water", error));
    if (d->terrain.keep_dry.count && !d->terrain.coast)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "terrain.keepDry: it needs \"coast\": true");
    if (d->terrain.coast && d->datum == VISTA_DATUM_ELLIPSOID)
        return VISTA_FAIL(
            error, VISTA_ERROR_ARGUMENT,
            "terrain.coast: it needs \"heights\" above the sea, which then lies at 0");
    place_materials(d, listed);
    if (d->terrain.is_painted && !d->terrain.sources.count)
        return VISTA_FAIL(
            error, VISTA_ERROR_ARGUMENT,
            "ground materials, cover, roads, water and a coast need a terrain.source");
    return check_clashes(d, error);
}
