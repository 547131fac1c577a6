#include "bake/description/land_cover.h"

#include <stdio.h>
#include <stdlib.h>

#include "bake/base/color.h"
#include "bake/model/source/source.h"
#include "pixels/image.h"

const char *const vista_tree_kinds[] = {"conifer", "broadleaf", "shrub", NULL};

/* Names, with spaces between them. docs/planet.md lists the same. */
static const vista_land_cover_spec built_in[] = {
    {"Ocean Estuary Lagoon", "#2b5275"},
    {"Lake Pond Reservoir IntermittentLake Stream IntermittentStream Canal Watercourse", "#3b6580"},
    {"Evergreen* ConiferousForest RainForest", "#35502f", "conifer", 40},
    {"Deciduous* MixedForest Forest", "#47622f", "broadleaf", 40},
    {"Sclerophyllous Scrub* Shrub* Heath", "#66703f", "shrub", 10},
    {"Orchard Olives AgroForest CropWood* Greenspace Cemetery", "#6d7d42", "broadleaf", 10},
    {"Grass* CropGrass* GolfCourse Airport* SomeSort Savanna* grass_*", "#7a9150"},
    {"DryCrop* MixedCrop* ComplexCrop NaturalCrop IrrCrop* Vineyard Rice", "#9a9a58"},
    {"Marsh Bog SaltMarsh FloodLand Herb* Wooded* MixedTundra*", "#667553"},
    {"Sand Littoral Saline DryLake Dirt dirt_* lakebed_*", "#bfac82"},
    {"Rock Barren* BareTundra* Gravel OpenMining Dump Construction Lava Burnt", "#8f887a"},
    {"Glacier SnowCover PackIce PolarIce", "#eef2f5"},
    {"Urban BuiltUpCover Town SubUrban Industrial Port Transport", "#998c80"},
    {"Asphalt Road* Freeway Railroad pa_*", "#505052"},
    {"pc_*", "#96958f"},
    {"lf_*", "#d8cf8e"},
    {"Default Landmass Island Unknown", "#74775c"}};

/* How closely a name, or a prefix that ends in a star, matches: 0 if not at all. */
static size_t fit_of(const char *pattern, size_t length, const char *material)
{
    if (length && pattern[length - 1] == '*')
        return strncmp(pattern, material, length - 1) ? 0 : length;
    return strlen(material) == length && !strncmp(pattern, material, length) ? SIZE_MAX : 0;
}

/* One name of a table. The built-in names are numbered first, and then the description's. */
typedef struct entry {
    const vista_land_cover_spec *spec; /* NULL past the last */
    const char *name;
    size_t length;
    uint32_t number;
    bool is_own;
} entry;

static entry entry_at(const vista_land_cover_spec *spec, const char *name, uint32_t number,
                      bool is_own)
{
    return (entry){spec, name, is_own ? strlen(name) : strcspn(name, " "), number, is_own};
}

static entry first_entry(void)
{
    return entry_at(built_in, built_in->name, 0, false);
}

static entry next_entry(const vista_flightgear_spec *flightgear, entry e)
{
    const vista_land_cover_spec *own = flightgear->materials.items, *next = e.spec + 1;
    if (e.name[e.length])
        return entry_at(e.spec, e.name + e.length + 1, e.number + 1, false);
    if (!e.is_own && next < built_in + VISTA_COUNT_OF(built_in))
        return entry_at(next, next->name, e.number + 1, false);
    const size_t index = e.is_own ? (size_t)(next - own) : 0;
    return index < flightgear->materials.count
               ? entry_at(&own[index], own[index].name, e.number + 1, true)
               : (entry){0};
}

enum { NAME_SIZE = 128 };

static const char *name_of(entry e, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, "%.*s", (int)e.length, e.name);
    return name;
}

static bool has_color(const vista_land_cover_spec *spec)
{
    return spec->color != NULL;
}

static bool has_tree(const vista_land_cover_spec *spec)
{
    return spec->tree != NULL;
}

static bool has_ground(const vista_land_cover_spec *spec)
{
    return spec->ground != NULL;
}

static bool has_density(const vista_land_cover_spec *spec)
{
    return !isnan(spec->per_hectare);
}

/* Picks among the entries that `says` accepts. The description's entries win over built-in ones,
 * and after that the closest name wins. */
static entry best_fit(const vista_flightgear_spec *flightgear, const char *material,
                      bool (*says)(const vista_land_cover_spec *))
{
    entry best = {0};
    size_t closest = 0;
    for (entry e = first_entry(); e.spec; e = next_entry(flightgear, e)) {
        const size_t fit = says(e.spec) ? fit_of(e.name, e.length, material) : 0;
        if (fit && (fit > closest || e.is_own != best.is_own))
            closest = fit, best = e;
    }
    return best;
}

static bool read_color(const char *text, uint8_t color[3])
{
    uint32_t value;
    if (!vista_color_parse(text, &value))
        return false;
    for (int i = 0; i < 3; i++)
        color[i] = (uint8_t)(value >> (16 - 8 * i));
    return true;
}

static bool is_tree(vista_model_specs models, const char *name)
{
    uint32_t model;
    for (const char *const *kind = vista_tree_kinds; *kind; kind++)
        if (!strcmp(*kind, name))
            return true;
    return vista_model_spec_find(models, name, &model, NULL) == VISTA_OK;
}

vista_status vista_land_cover_check(const vista_flightgear_spec *flightgear,
                                    vista_model_specs models, vista_error *error)
{
    uint8_t color[3];
    VISTA_EACH (const vista_land_cover_spec, spec, flightgear->materials) {
        if (spec->color && !read_color(spec->color, color))
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "flightgear.materials.%s.color: \"%s\" is not like \"#4080c0\"",
                              spec->name, spec->color);
        if (spec->tree && !is_tree(models, spec->tree))
            return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                              "flightgear.materials.%s.tree: \"%s\" is neither listed in "
                              "\"models\" nor conifer, broadleaf or shrub",
                              spec->name, spec->tree);
    }
    return VISTA_OK;
}

vista_land_cover vista_land_cover_of(const vista_flightgear_spec *flightgear, const char *material)
{
    const double usual_density = 10;
    const entry known = best_fit(flightgear, material, has_color);
    const entry color = known.spec ? known : best_fit(flightgear, "Default", has_color);
    const entry tree = best_fit(flightgear, material, has_tree),
                density = best_fit(flightgear, material, has_density);
    const entry ground = best_fit(flightgear, material, has_ground);
    /* Each entry takes what it lacks from wider ones, so the narrower of the two has both. */
    const bool is_ground_narrower =
        ground.spec && (!known.spec || fit_of(ground.name, ground.length, material) >=
                                           fit_of(known.name, known.length, material));
    const entry own = is_ground_narrower ? ground : color;
    vista_land_cover cover = {known.spec != NULL, strcmp(material, "Ocean") ? own.number : 0};
    if (color.spec)
        read_color(color.spec->color, cover.color);
    cover.per_hectare = density.spec ? density.spec->per_hectare : 0;
    if (tree.is_own && !density.is_own && cover.per_hectare == 0)
        cover.per_hectare = usual_density;
    if (cover.per_hectare > 0)
        cover.tree = tree.spec ? tree.spec->tree : "broadleaf";
    return cover;
}

static vista_cell color_of(const vista_flightgear_spec *flightgear, entry e)
{
    const vista_land_cover sea = vista_land_cover_of(flightgear, "Ocean");
    const bool is_sea = e.number == 0;
    vista_cell color = {.rgba = {sea.color[0], sea.color[1], sea.color[2], is_sea ? 0 : 255}};
    if (!is_sea && e.spec->color)
        read_color(e.spec->color, color.rgba);
    else if (!is_sea && e.spec->ground)
        memcpy(color.rgba, vista_land_cover_of(flightgear, e.name).color, 3);
    return color;
}

bool vista_land_cover_list_colors(const vista_flightgear_spec *flightgear,
                                  vista_land_cover_colors *colors)
{
    for (entry e = first_entry(); e.spec; e = next_entry(flightgear, e))
        if (!VISTA_PUSH(NULL, *colors, color_of(flightgear, e)))
            return false;
    return true;
}

vista_status vista_land_cover_list(const vista_flightgear_spec *flightgear, vista_writer *writer,
                                   vista_error *error)
{
    vista_manifest_draft *manifest = vista_writer_manifest(writer);
    for (entry e = first_entry(); e.spec && (e.number == 0 || flightgear->sources.count);
         e = next_entry(flightgear, e)) {
        char name[NAME_SIZE];
        const vista_cell color = color_of(flightgear, e);
        vista_material_record record = vista_default_material().record;
        record.name = vista_manifest_text(manifest, name_of(e, name));
        record.metallic = 0;
        for (int i = 0; i < 3; i++)
            record.base_color[i] = vista_srgb_decode(color.rgba[i]);
        if (!VISTA_PUSH(NULL, manifest->materials, record))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

bool vista_land_cover_shade(const vista_description *d, vista_manifest_draft *manifest)
{
    for (entry e = first_entry(); e.spec && d->flightgear.sources.count;
         e = next_entry(&d->flightgear, e)) {
        char name[NAME_SIZE];
        const entry ground = best_fit(&d->flightgear, name_of(e, name), has_ground);
        const uint32_t layer =
            ground.spec && e.number != 0
                ? vista_material_spec_find(d->terrain.materials, ground.spec->ground)
                : VISTA_NONE;
        if (layer != VISTA_NONE &&
            !vista_manifest_shade(manifest, e.number,
                                  (vista_shading_record){VISTA_SHADING_GROUND, (uint16_t)layer}))
            return false;
    }
    return true;
}
