/* AC3D, versions b and c, as FlightGear draws it: without lines, lights or subdivision. */
#include <stdio.h>
#include <stdlib.h>

#include "bake/model/import/lines.h"
#include "bake/model/import/phong.h"
#include "bake/model/import/polygons.h"

enum { POLYGON = 0, TRIANGLE_STRIP = 4, TYPE_BITS = 15, SMOOTH = 16, TWO_SIDED = 32 };
enum { DEFAULT_CREASE = 45 };

/* The file gives a colour and sides by surface, and a texture by object. */
typedef struct look {
    uint32_t material;
    const char *texture;
    bool two_sided;
} look;

typedef struct reader {
    vista_source_model *source;
    vista_lines lines;
    vista_arena arena;
    VISTA_ARRAY(vista_phong) palette;
    VISTA_ARRAY(look) looks; /* by the source's material */
    uint32_t unnamed[2];     /* groups and polys so far */
    /* Of the object in hand. A face's material is the palette's, doubled, plus 1 if two-sided. */
    VISTA_ARRAY(vista_vec3) points;
    vista_polygons polygons;
} reader;

typedef struct object {
    const char *name, *texture;
    double repeat[2], offset[2], rotation[9], position[3], crease;
    uint32_t kids;
} object;

static vista_status need_numbers(reader *r, double *values, size_t count, vista_error *error)
{
    if (vista_lines_numbers(&r->lines, values, count) == count && vista_are_lengths(values, count))
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "line %zu: it needs %zu finite number%s",
                      r->lines.number, count, count == 1 ? "" : "s");
}

static vista_status need_count(reader *r, uint32_t *count, vista_error *error)
{
    double value;
    VISTA_TRY(need_numbers(r, &value, 1, error));
    *count = (uint32_t)VISTA_CLAMP(value, 0, INT32_MAX);
    return value < 0 ? VISTA_FAIL_LINE(error, &r->lines, "a number is negative") : VISTA_OK;
}

static vista_status need_line(reader *r, vista_error *error)
{
    while (vista_lines_next(&r->lines))
        if (vista_lines_peek(&r->lines))
            return VISTA_OK;
    return VISTA_FAIL_LINE(error, &r->lines, "the file is cut short");
}

/* Free text of a given length, which may have several lines. */
static vista_status skip_data(reader *r, vista_error *error)
{
    uint32_t length;
    VISTA_TRY(need_count(r, &length, error));
    for (size_t skipped = 0; skipped < length && vista_lines_next(&r->lines);)
        skipped += (size_t)(r->lines.next - r->lines.at);
    r->lines.at += strlen(r->lines.at);
    return VISTA_OK;
}

/* Version b has it on one line, and version c on several, up to ENDMAT. */
static vista_status read_material(reader *r, bool one_line, vista_error *error)
{
    vista_phong made = vista_phong_plain(vista_lines_word(&r->lines), 1);
    made.tints = true;
    for (;;) {
        if (!one_line && !vista_lines_peek(&r->lines))
            VISTA_TRY(need_line(r, error));
        const char *word = vista_lines_word(&r->lines);
        double v[3] = {0};
        if (!*word || !strcmp(word, "ENDMAT"))
            return VISTA_PUSH(NULL, r->palette, made) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
        if (!strcmp(word, "data"))
            VISTA_TRY(skip_data(r, error));
        vista_lines_numbers(&r->lines, v, 3);
        if (!strcmp(word, "rgb") || !strcmp(word, "emis"))
            vista_vec3_narrow(*word == 'r' ? made.record.base_color : made.record.emissive,
                              vista_vec3_load(v));
        else if (!strcmp(word, "trans"))
            made.record.base_color[3] = (float)(1 - v[0]);
    }
}

static vista_status read_points(reader *r, vista_error *error)
{
    uint32_t count;
    VISTA_TRY(need_count(r, &count, error));
    for (double v[3]; count > 0; count--) {
        VISTA_TRY(need_line(r, error));
        VISTA_TRY(need_numbers(r, v, 3, error));
        if (!VISTA_PUSH(NULL, r->points, vista_vec3_load(v)))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

static vista_status read_corner(reader *r, vista_polygon_corner *corner, vista_error *error)
{
    uint32_t point;
    double uv[2] = {0};
    VISTA_TRY(need_line(r, error));
    VISTA_TRY(need_count(r, &point, error));
    if (point >= r->points.count)
        return VISTA_FAIL_LINE(error, &r->lines, "a surface names a vertex that its object lacks");
    vista_lines_numbers(&r->lines, uv, 2);
    *corner = VISTA_PLAIN_CORNER(point);
    corner->uv[0] = (float)uv[0], corner->uv[1] = (float)uv[1];
    return VISTA_OK;
}

static vista_status read_surface(reader *r, uint32_t flags, uint32_t material, vista_error *error)
{
    vista_polygons *all = &r->polygons;
    vista_polygon face = {0, material * 2 + !!(flags & TWO_SIDED), !!(flags & SMOOTH), 0};
    vista_polygon_corner corner, strip[2] = {0};
    VISTA_TRY(need_count(r, &face.count, error));
    bool room = (flags & TYPE_BITS) != POLYGON || VISTA_PUSH(NULL, all->faces, face);
    for (uint32_t k = 0; room && k < face.count; k++) {
        VISTA_TRY(read_corner(r, &corner, error));
        if ((flags & TYPE_BITS) == POLYGON)
            room = VISTA_PUSH(NULL, all->corners, corner);
        else if ((flags & TYPE_BITS) == TRIANGLE_STRIP)
            room = vista_polygons_extend_strip(all, face, strip, k, corner);
    }
    return room ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

/* Reads an object's fields up to "kids", which is always the last. */
static vista_status read_fields(reader *r, object *o, vista_error *error)
{
    for (uint32_t flags = 0, material = 0;;) {
        VISTA_TRY(need_line(r, error));
        const char *word = vista_lines_word(&r->lines);
        if (!strcmp(word, "SURF"))
            flags = (uint32_t)strtoul(vista_lines_word(&r->lines), NULL, 0);
        else if (!strcmp(word, "mat"))
            VISTA_TRY(need_count(r, &material, error));
        else if (!strcmp(word, "refs"))
            VISTA_TRY(read_surface(r, flags, material, error));
        else if (!strcmp(word, "numvert"))
            VISTA_TRY(read_points(r, error));
        else if (!strcmp(word, "name"))
            o->name = vista_lines_word(&r->lines);
        else if (!strcmp(word, "texture") && !*o->texture)
            o->texture = vista_lines_word(&r->lines);
        else if (!strcmp(word, "texrep") || !strcmp(word, "texoff"))
            VISTA_TRY(need_numbers(r, word[3] == 'r' ? o->repeat : o->offset, 2, error));
        else if (!strcmp(word, "rot"))
            VISTA_TRY(need_numbers(r, o->rotation, 9, error));
        else if (!strcmp(word, "loc"))
            VISTA_TRY(need_numbers(r, o->position, 3, error));
        else if (!strcmp(word, "crease"))
            VISTA_TRY(need_numbers(r, &o->crease, 1, error));
        else if (!strcmp(word, "data"))
            VISTA_TRY(skip_data(r, error));
        else if (!strcmp(word, "kids"))
            return need_count(r, &o->kids, error);
    }
}

static vista_status find_look(reader *r, look wanted, uint32_t *index, vista_error *error)
{
    for (*index = (uint32_t)r->looks.count; (*index)-- > 0;) {
        const look *has = &r->looks.items[*index];
        if (has->material == wanted.material && has->two_sided == wanted.two_sided &&
            !strcmp(has->texture, wanted.texture))
            return VISTA_OK;
    }
    vista_phong phong = wanted.material < r->palette.count ? r->palette.items[wanted.material]
                                                           : vista_phong_plain("", 1);
    const float *glow = phong.record.emissive;
    phong.record.double_sided = wanted.two_sided;
    phong.maps[VISTA_PHONG_DIFFUSE].file = wanted.texture;
    if (glow[0] + glow[1] + glow[2] > 0) /* the texture filters all light */
        phong.maps[VISTA_PHONG_EMISSIVE].file = wanted.texture;
    *index = (uint32_t)r->looks.count;
    return VISTA_PUSH(NULL, r->looks, wanted) ? vista_phong_add(r->source, &phong, error)
                                              : VISTA_FAIL_MEMORY(error);
}

static vista_status place_object(reader *r, const object *o, const vista_branch *branch,
                                 vista_error *error)
{
    VISTA_EACH (vista_polygon, face, r->polygons.faces) {
        face->crease = (float)VISTA_CLAMP(o->crease, 0, 180);
        VISTA_TRY(find_look(r, (look){face->material / 2, o->texture, face->material % 2},
                            &face->material, error));
    }
    VISTA_EACH (vista_polygon_corner, corner, r->polygons.corners)
        for (int k = 0; k < 2; k++)
            corner->uv[k] =
                *o->texture
                    ? (float)(corner->uv[k] * (o->repeat[k] ? o->repeat[k] : 1) + o->offset[k])
                    : 0;
    r->polygons.attributes = *o->texture ? VISTA_HAS_UV0 : 0;
    return vista_polygons_place(r->source, branch, o->name, r->points.items, &r->polygons, error);
}

static vista_status read_objects(reader *r, vista_branch branch, bool shown, uint32_t count,
                                 vista_error *error);

static vista_status read_object(reader *r, vista_branch branch, bool shown, vista_error *error)
{
    if (branch.depth > VISTA_MAX_NODE_DEPTH)
        return VISTA_FAIL_LINE(error, &r->lines, "objects are nested too deeply");
    const char *type = vista_lines_word(&r->lines);
    bool is_poly = !strcmp(type, "poly");
    if (!branch.depth && strcmp(type, "world") != 0) /* the world may be left unsaid */
        vista_branch_enter(r->source, &branch, "");
    object o = {"", "", .rotation = {1, 0, 0, 0, 1, 0, 0, 0, 1}, .crease = DEFAULT_CREASE};
    r->points.count = r->polygons.faces.count = r->polygons.corners.count = 0;
    VISTA_TRY(read_fields(r, &o, error));
    char name[32];
    if (!*o.name) {
        snprintf(name, sizeof name, "AC%s_%u", is_poly ? "Poly" : "Group",
                 branch.depth ? r->unnamed[is_poly]++ : 0);
        o.name = name;
    }
    vista_affine own = {vista_vec3_load(o.rotation), vista_vec3_load(o.rotation + 3),
                        vista_vec3_load(o.rotation + 6), vista_vec3_load(o.position)};
    branch.placement.transform = vista_affine_join(&branch.placement.transform, &own);
    shown = vista_branch_enter(r->source, &branch, o.name) && shown;
    if (shown)
        VISTA_TRY(place_object(r, &o, &branch, error));
    return read_objects(r, branch, shown, o.kids, error);
}

static vista_status read_objects(reader *r, vista_branch branch, bool shown, uint32_t count,
                                 vista_error *error)
{
    while (count > 0 && vista_lines_next(&r->lines)) {
        const char *word = vista_lines_word(&r->lines);
        if (!strcmp(word, "MATERIAL") || !strcmp(word, "MAT")) {
            VISTA_TRY(read_material(r, word[3], error));
        } else if (!strcmp(word, "OBJECT")) {
            VISTA_TRY(read_object(r, branch, shown, error));
            count--;
        }
    }
    if (count > 0 && branch.depth > 0)
        vista_source_warn(r->source, "it ends with %u of an object's kids missing", count);
    return VISTA_OK;
}

vista_status vista_ac3d_read(vista_source_model *source, vista_error *error)
{
    reader r = {.source = source};
    vista_status status = vista_lines_open(&r.lines, source->options->source, &r.arena, error);
    if (status == VISTA_OK)
        status = vista_lines_next(&r.lines) && !strncmp(r.lines.at, "AC3D", 4)
                     ? read_objects(&r, vista_branch_root(), true, UINT32_MAX, error)
                     : VISTA_FAIL(error, VISTA_ERROR_FORMAT, "it does not start with \"AC3D\"");
    vista_polygons_free(&r.polygons);
    VISTA_FREE_ARRAY(NULL, r.points);
    VISTA_FREE_ARRAY(NULL, r.looks);
    VISTA_FREE_ARRAY(NULL, r.palette);
    vista_arena_free(&r.arena);
    return status;
}
