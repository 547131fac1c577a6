#include "bake/globe/cover.h"

#include <stdlib.h>

#include "bake/model/source.h"
#include "pixels/image.h"

const char *const vista_tree_kinds[] = {"conifer", "broadleaf", "shrub", NULL};

static const char unknown_color[] = "#74775c";

/* Names, with spaces between them. docs/planet.md lists the same. */
static const vista_cover_spec built_in[] = {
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
    {"Default Landmass Island Unknown", unknown_color}};

/* How closely a name, or a start with a star after it, fits: 0 if not at all. */
static size_t fit_of(const char *pattern, size_t length, const char *material)
{
    if (length && pattern[length - 1] == '*')
        return strncmp(pattern, material, length - 1) ? 0 : length;
    return strlen(material) == length && !strncmp(pattern, material, length) ? SIZE_MAX : 0;
}

static const vista_cover_spec *best_fit(const vista_cover_spec *table, size_t count,
                                        const char *material)
{
    const vista_cover_spec *best = NULL;
    size_t closest = 0;
    for (size_t i = 0; i < count; i++)
        for (const char *name = table[i].name; *name; name += strspn(name, " ")) {
            const size_t length = strcspn(name, " "), fit = fit_of(name, length, material);
            if (fit > closest)
                closest = fit, best = &table[i];
            name += length;
        }
    return best;
}

static bool read_color(const char *text, uint8_t color[3])
{
    if (*text != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return false;
    const unsigned long value = strtoul(text + 1, NULL, 16);
    for (int i = 0; i < 3; i++)
        color[i] = (uint8_t)(value >> (16 - 8 * i));
    return true;
}

static bool is_tree(const vista_description *d, const char *name)
{
    uint32_t model;
    for (const char *const *kind = vista_tree_kinds; *kind; kind++)
        if (!strcmp(*kind, name))
            return true;
    return vista_description_model(d, name, &model, NULL) == VISTA_OK;
}

vista_status vista_cover_check(const vista_description *d, vista_error *error)
{
    uint8_t color[3];
    VISTA_EACH (const vista_cover_spec, spec, d->flightgear.materials) {
        if (spec->color && !read_color(spec->color, color))
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "flightgear.materials.%s.color: \"%s\" is not like \"#4080c0\"",
                              spec->name, spec->color);
        if (spec->tree && !is_tree(d, spec->tree))
            return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                              "flightgear.materials.%s.tree: \"%s\" is neither listed in "
                              "\"models\" nor conifer, broadleaf or shrub",
                              spec->name, spec->tree);
    }
    return VISTA_OK;
}

vista_cover vista_cover_of(const vista_description *d, const char *material)
{
    const double usual_density = 10;
    const vista_cover_spec *usual = best_fit(built_in, VISTA_COUNT_OF(built_in), material);
    const vista_cover_spec *own =
        best_fit(d->flightgear.materials.items, d->flightgear.materials.count, material);
    vista_cover cover = {usual || own};
    read_color(own && own->color ? own->color : usual ? usual->color : unknown_color, cover.color);
    cover.tree = own && own->tree ? own->tree : usual ? usual->tree : NULL;
    cover.per_hectare = own && !isnan(own->per_hectare) ? own->per_hectare
                        : usual && usual->tree          ? usual->per_hectare
                        : cover.tree                    ? usual_density
                                                        : 0;
    if (cover.per_hectare == 0)
        cover.tree = NULL;
    else if (!cover.tree)
        cover.tree = "broadleaf";
    return cover;
}

vista_status vista_cover_material(vista_writer *writer, const char *name, const uint8_t color[3],
                                  uint32_t *index, vista_error *error)
{
    static const char extras[] = "{\"ground\":true}";
    vista_manifest_draft *manifest = vista_writer_manifest(writer);
    for (*index = 0; *index < manifest->materials.count; ++*index) {
        const vista_material_record *known = &manifest->materials.items[*index];
        if (!strcmp(manifest->strings.items + known->name, name) &&
            !strcmp(manifest->strings.items + known->extras, extras))
            return VISTA_OK;
    }
    vista_material_record record = vista_default_material().record;
    record.name = vista_manifest_text(manifest, name);
    record.extras = vista_manifest_text(manifest, extras);
    record.metallic = 0;
    for (int i = 0; i < 3; i++)
        record.base_color[i] = vista_srgb_decode(color[i]);
    return !manifest->out_of_memory && VISTA_PUSH(NULL, manifest->materials, record)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}
