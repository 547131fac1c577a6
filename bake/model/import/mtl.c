#include "bake/model/import/mtl.h"

#include <strings.h>

vista_status vista_mtl_find(vista_mtl *mtl, const char *name, uint32_t *place, vista_error *error)
{
    uint64_t hash = vista_hash_string(name);
    for (*place = 0; *place < mtl->materials.count; ++*place)
        if (mtl->materials.items[*place].hash == hash)
            return VISTA_OK;
    vista_mtl_material made = {vista_phong_plain(name, VISTA_MTL_GREY), hash, .index = VISTA_NONE};
    return VISTA_PUSH(NULL, mtl->materials, made) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static bool is_one_of(const char *word, const char *const *words)
{
    while (*words && strcasecmp(word, *words) != 0)
        words++;
    return *words;
}

#define IS(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

/* Options come first, and then a name that may hold spaces. */
static void read_map(vista_lines *lines, vista_phong_map *out)
{
    double scale[3] = {1, 1, 1}, offset[3] = {0}, values[3];
    while (vista_lines_peek(lines) == '-' && strpbrk(lines->at, " \t")) {
        const char *option = vista_lines_word(lines);
        if (IS(option, "-s", "-o"))
            vista_lines_numbers(lines, IS(option, "-s") ? scale : offset, 3);
        else if (IS(option, "-bm") && vista_lines_numbers(lines, values, 1))
            out->map.strength = (float)fmin(fmax(values[0], -1e6), 1e6);
        else if (IS(option, "-t", "-mm", "-boost", "-texres"))
            vista_lines_numbers(lines, values, 3);
        else if (IS(vista_lines_word(lines), "on") && IS(option, "-clamp"))
            out->map.wrap_u = out->map.wrap_v = VISTA_CLAMP_TO_EDGE;
    }
    vista_phong_transform(&out->map, scale, offset);
    out->file = vista_lines_rest(lines);
}

/* One number stands for all three. */
static void read_floats(vista_lines *lines, float *out, size_t wanted)
{
    double values[3];
    size_t count = vista_lines_numbers(lines, values, wanted);
    for (size_t k = 0; count && k < wanted; k++)
        out[k] = (float)values[k < count ? k : 0];
}

/* "d" is the format's own word, and exporters differ on which way "Tr" counts. Some write the value
 * that would hide a material altogether where they mean none. */
static void read_dissolve(vista_lines *lines, vista_mtl_material *m, bool is_transparency)
{
    double value;
    if (vista_lines_peek(lines) == '-')
        vista_lines_word(lines); /* -halo */
    if (!vista_lines_numbers(lines, &value, 1) || (is_transparency && m->has_dissolve))
        return;
    m->has_dissolve |= !is_transparency;
    value = is_transparency ? 1 - value : value;
    m->phong.record.base_color[3] = value > 0 ? (float)value : 1;
}

static void read_statement(vista_lines *lines, const char *word, vista_mtl_material *m)
{
    vista_material_record *record = &m->phong.record;
    vista_phong_map *maps = m->phong.maps;
    if (IS(word, "Kd", "Ke"))
        read_floats(lines, IS(word, "Kd") ? record->base_color : record->emissive, 3);
    else if (IS(word, "Pr", "Pm"))
        read_floats(lines, IS(word, "Pr") ? &record->roughness : &record->metallic, 1);
    else if (IS(word, "d", "Tr"))
        read_dissolve(lines, m, IS(word, "Tr"));
    else if (IS(word, "map_Kd"))
        read_map(lines, &maps[VISTA_PHONG_DIFFUSE]);
    else if (IS(word, "map_d", "map_opacity"))
        read_map(lines, &maps[VISTA_PHONG_OPACITY]);
    else if (IS(word, "map_Ke", "map_emissive"))
        read_map(lines, &maps[VISTA_PHONG_EMISSIVE]);
    else if (IS(word, "norm", "map_Kn"))
        read_map(lines, &maps[VISTA_PHONG_NORMAL]);
    else if (IS(word, "bump", "map_bump"))
        read_map(lines, &maps[VISTA_PHONG_BUMP]);
}

static void finish_material(vista_phong *phong)
{
    float *glow = phong->record.emissive;
    if (phong->maps[VISTA_PHONG_EMISSIVE].file && glow[0] + glow[1] + glow[2] == 0)
        glow[0] = glow[1] = glow[2] = 1;
    /* MTL cannot say two-sided. An opacity map suggests a leaf or a fence, which needs it. */
    phong->record.double_sided = phong->maps[VISTA_PHONG_OPACITY].file != NULL;
}

static vista_status read_library(vista_mtl *mtl, vista_source_model *source, const char *name,
                                 vista_error *error)
{
    VISTA_EACH (const char *, known, mtl->libraries)
        if (!strcmp(*known, name))
            return VISTA_OK;
    const char *path = vista_source_locate(source, NULL, name);
    if (!path || !VISTA_PUSH(NULL, mtl->libraries, name))
        return VISTA_FAIL_MEMORY(error);
    vista_lines lines;
    vista_error cause;
    if (vista_lines_open(&lines, path, &mtl->arena, &cause) != VISTA_OK) {
        vista_source_warn(source, "its materials are left out: %s", cause.message);
        mtl->lacks_library = true;
        return VISTA_OK;
    }
    for (uint32_t place = VISTA_NONE; vista_lines_next(&lines);) {
        const char *word = vista_lines_word(&lines);
        if (IS(word, "newmtl")) {
            VISTA_TRY(vista_mtl_find(mtl, vista_lines_rest(&lines), &place, error));
            mtl->materials.items[place].is_defined = true;
            mtl->materials.items[place].phong.library = path;
        } else if (IS(word, "map_Pr", "map_Pm")) {
            vista_source_warn(source, "%s: %s %s is left out; glTF keeps roughness and metal maps",
                              name, word, vista_lines_rest(&lines));
        } else if (place != VISTA_NONE) {
            read_statement(&lines, word, &mtl->materials.items[place]);
        }
    }
    VISTA_EACH (vista_mtl_material, material, mtl->materials)
        finish_material(&material->phong);
    return VISTA_OK;
}

/* The .mtl file that has the model's own name, in case both were renamed; or NULL. */
static const char *own_library(vista_mtl *mtl, const vista_source_model *source)
{
    const char *path = source->options->source, *slash = strrchr(path, '/');
    const char *stem = slash ? slash + 1 : path;
    char *name = vista_arena_text(&mtl->arena, stem, strlen(stem));
    if (name)
        memcpy(name + strlen(name) - strlen("obj"), "mtl", sizeof "mtl");
    return name && vista_source_has_file(source, name) ? name : NULL;
}

/* Spaces separate names, but exporters also write one name with spaces, so that is tried first. */
vista_status vista_mtl_read(vista_mtl *mtl, vista_source_model *source, vista_lines *names,
                            vista_error *error)
{
    const char *whole = vista_lines_rest(names), *own = own_library(mtl, source);
    if (vista_source_has_file(source, whole))
        return read_library(mtl, source, whole, error);
    vista_lines words = {.at = vista_arena_text(&mtl->arena, whole, strlen(whole))};
    if (!words.at)
        return VISTA_FAIL_MEMORY(error);
    const char *name = vista_lines_word(&words);
    if (!vista_source_has_file(source, name))
        return read_library(mtl, source, own ? own : whole, error);
    for (; *name; name = vista_lines_word(&words))
        VISTA_TRY(read_library(mtl, source, name, error));
    return VISTA_OK;
}

void vista_mtl_free(vista_mtl *mtl)
{
    VISTA_FREE_ARRAY(NULL, mtl->materials);
    VISTA_FREE_ARRAY(NULL, mtl->libraries);
    vista_arena_free(&mtl->arena);
}
