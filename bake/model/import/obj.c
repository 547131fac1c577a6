/* Wavefront OBJ. Each group of each object is a mesh. Points, lines and curves are left out. */
#include <stdlib.h>

#include "bake/model/import/mtl.h"
#include "bake/model/import/polygons.h"
#include "pixels/image.h"

enum { POINT, UV, NORMAL, KINDS, UNNAMED_GROUP = INT32_MAX };

typedef struct reference {
    uint32_t numbers[KINDS]; /* from 1, or 0 for none */
} reference;

typedef struct part {
    const char *name;
    uint64_t hash;
    vista_polygons polygons; /* its corners are filled in last, as a face may name later points */
    VISTA_ARRAY(reference) references;
} part;

typedef struct reader {
    vista_source_model *source;
    vista_lines lines;
    vista_mtl mtl;
    VISTA_ARRAY(vista_vec3) lists[KINDS], colors;
    double white; /* in `colors`: 1 or 255 */
    VISTA_ARRAY(part) parts;
    size_t first_part, part; /* of the object in hand; SIZE_MAX until a face needs it */
    const char *name;
    vista_polygon face; /* what the next one inherits */
    bool names_materials;
    struct {
        uint32_t number;
        size_t line;
    } highest[KINDS];
} reader;

static vista_status read_vector(reader *r, int kind, vista_error *error)
{
    double v[6] = {0};
    size_t count = vista_lines_numbers(&r->lines, v, VISTA_COUNT_OF(v));
    if (kind == POINT && (count < 3 || !vista_is_point(v)))
        return VISTA_FAIL_LINE(error, &r->lines, "a vertex needs three finite numbers");
    bool room = VISTA_PUSH(NULL, r->lists[kind], vista_vec3_load(v));
    if (kind == POINT && count == 6) {
        r->white = fmax(v[3], fmax(v[4], v[5])) >= 2 ? UINT8_MAX : r->white;
        while (room && r->colors.count + 1 < r->lists[POINT].count)
            room = VISTA_PUSH(NULL, r->colors, (vista_vec3){UINT8_MAX, UINT8_MAX, UINT8_MAX});
        room = room && VISTA_PUSH(NULL, r->colors, vista_vec3_load(v + 3));
    }
    return room ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

/* Such as "7", "7/2", "7//3" or "-1/-1/-1", which counts back from the last so far. */
static bool read_reference(reader *r, reference *out)
{
    char *at = r->lines.at;
    for (int kind = 0; kind < KINDS && (kind == POINT || *at == '/'); kind++) {
        at += kind != POINT;
        long long number = (uint8_t)*at > ' ' ? strtoll(at, &at, 10) : 0;
        number += number < 0 ? (long long)r->lists[kind].count + 1 : 0;
        out->numbers[kind] = (uint32_t)VISTA_CLAMP(number, 0, UINT32_MAX);
        if (out->numbers[kind] > r->highest[kind].number)
            r->highest[kind].number = out->numbers[kind], r->highest[kind].line = r->lines.number;
    }
    r->lines.at = at;
    return out->numbers[POINT] && (uint8_t)*at <= ' ';
}

/* A repeated group name continues that group, but a repeated object name starts a new object. */
static part *part_in_hand(reader *r)
{
    if (r->part == SIZE_MAX) {
        part made = {r->name, vista_hash_string(r->name), .polygons.attributes = 0};
        for (r->part = r->first_part;
             r->part < r->parts.count && r->parts.items[r->part].hash != made.hash;)
            r->part++;
        if (r->part == r->parts.count && !VISTA_PUSH(NULL, r->parts, made))
            return NULL;
    }
    return &r->parts.items[r->part];
}

static vista_status read_face(reader *r, vista_error *error)
{
    part *p = part_in_hand(r);
    vista_polygon face = r->face;
    for (char next; p && (next = vista_lines_peek(&r->lines)) && next != '#'; face.count++) {
        reference corner = {0};
        if (!read_reference(r, &corner))
            return VISTA_FAIL_LINE(error, &r->lines, "a face's corner is not a vertex's number");
        if (!VISTA_PUSH(NULL, p->references, corner))
            return VISTA_FAIL_MEMORY(error);
    }
    return p && VISTA_PUSH(NULL, p->polygons.faces, face) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static void read_name(reader *r, bool is_object)
{
    const char *name = vista_lines_rest(&r->lines);
    r->name = *name ? name : r->name;
    r->first_part = is_object ? r->parts.count : r->first_part;
    r->part = SIZE_MAX;
}

static void read_smoothing(reader *r)
{
    const char *word = vista_lines_word(&r->lines);
    r->face.group = !strcmp(word, "on") ? 1 : (uint32_t)strtoul(word, NULL, 10);
    r->face.crease = 180;
}

static vista_status read_statement(reader *r, vista_error *error)
{
    static const char *const vectors[KINDS] = {"v", "vt", "vn"};
    const char *word = vista_lines_word(&r->lines);
    if (!strcmp(word, "f"))
        return read_face(r, error);
    for (int kind = 0; kind < KINDS; kind++)
        if (!strcmp(word, vectors[kind]))
            return read_vector(r, kind, error);
    if (!strcmp(word, "mtllib"))
        return vista_mtl_read(&r->mtl, r->source, &r->lines, error);
    if (!strcmp(word, "usemtl")) {
        r->names_materials = true;
        return vista_mtl_find(&r->mtl, vista_lines_rest(&r->lines), &r->face.material, error);
    }
    if (!strcmp(word, "o") || !strcmp(word, "g"))
        read_name(r, *word == 'o');
    else if (!strcmp(word, "s"))
        read_smoothing(r);
    return VISTA_OK;
}

/* Exporters also name texture coordinates and normals where they write none at all. */
static vista_status check_references(const reader *r, vista_error *error)
{
    static const char *const kinds[KINDS] = {"vertex", "texture coordinate", "normal"};
    for (int kind = 0; kind < KINDS; kind++)
        if (r->highest[kind].number > r->lists[kind].count &&
            (kind == POINT || r->lists[kind].count))
            return VISTA_FAIL(
                error, VISTA_ERROR_FORMAT, "line %zu: a face names %s %u, and the file has %zu",
                r->highest[kind].line, kinds[kind], r->highest[kind].number, r->lists[kind].count);
    return VISTA_OK;
}

/* Turns a place in the library into an index of the source's. Where no face names a material, all
 * have the library's last. */
static vista_status use_material(reader *r, uint32_t *material, vista_error *error)
{
    size_t place = r->names_materials ? *material : r->mtl.materials.count - 1;
    vista_mtl_material *m = &r->mtl.materials.items[place];
    if (m->index == VISTA_NONE) {
        if (!m->is_defined && place && r->mtl.libraries.count && !r->mtl.lacks_library &&
            strcmp(m->phong.name, "(null)") != 0 && strcmp(m->phong.name, "None") != 0)
            vista_source_warn(r->source, "its libraries have no material '%s'", m->phong.name);
        if (!m->is_defined && r->colors.count)
            m->phong = vista_phong_plain(m->phong.name, 1);
        m->index = (uint32_t)r->source->materials.count;
        VISTA_TRY(vista_phong_add(r->source, &m->phong, error));
    }
    *material = m->index;
    return VISTA_OK;
}

static vista_polygon_corner corner_of(const reader *r, const uint32_t numbers[KINDS], bool colored,
                                      unsigned *attributes)
{
    vista_polygon_corner corner = VISTA_PLAIN_CORNER(numbers[POINT] - 1);
    if (numbers[UV] && r->lists[UV].count) {
        vista_vec3 uv = r->lists[UV].items[numbers[UV] - 1];
        corner.uv[0] = (float)uv.x, corner.uv[1] = (float)uv.y;
        *attributes |= VISTA_HAS_UV0;
    }
    if (numbers[NORMAL] && r->lists[NORMAL].count)
        vista_vec3_narrow(corner.normal, r->lists[NORMAL].items[numbers[NORMAL] - 1]);
    if (colored && corner.point < r->colors.count) {
        float color[3];
        vista_vec3_narrow(color, vista_times(r->colors.items[corner.point], 1 / r->white));
        for (int k = 0; k < 3; k++)
            corner.color[k] = vista_unit_byte(color[k]);
        *attributes |= VISTA_HAS_COLORS;
    }
    return corner;
}

static vista_status place_part(reader *r, part *p, vista_branch branch, vista_error *error)
{
    vista_polygons *all = &p->polygons;
    if (!vista_branch_enter(r->source, &branch, p->name))
        return VISTA_OK;
    if (!VISTA_RESERVE(NULL, all->corners, p->references.count))
        return VISTA_FAIL_MEMORY(error);
    VISTA_EACH (vista_polygon, face, all->faces) {
        VISTA_TRY(use_material(r, &face->material, error));
        /* A scan may have a texture and vertex colours, whose product would be too dark. */
        bool colored = !vista_source_has_texture(r->source, face->material);
        for (size_t end = all->corners.count + face->count, i = end - face->count; i < end; i++)
            all->corners.items[all->corners.count++] =
                corner_of(r, p->references.items[i].numbers, colored, &all->attributes);
    }
    VISTA_FREE_ARRAY(NULL, p->references);
    return vista_polygons_place(r->source, &branch, p->name, r->lists[POINT].items, all, error);
}

static vista_status read_all(reader *r, vista_error *error)
{
    VISTA_TRY(vista_lines_open(&r->lines, r->source->options->source, &r->mtl.arena, error));
    VISTA_TRY(vista_mtl_find(&r->mtl, "DefaultMaterial", &r->face.material, error));
    r->lines.joins = true;
    while (vista_lines_next(&r->lines))
        VISTA_TRY(read_statement(r, error));
    VISTA_TRY(check_references(r, error));
    vista_branch root = vista_branch_root();
    vista_branch_enter(r->source, &root, "");
    VISTA_EACH (part, p, r->parts) {
        VISTA_TRY(place_part(r, p, root, error));
        vista_polygons_free(&p->polygons);
    }
    return VISTA_OK;
}

vista_status vista_obj_read(vista_source_model *source, vista_error *error)
{
    reader r = {source, .white = 1, .part = SIZE_MAX, .name = "defaultobject",
                .face = {.group = UNNAMED_GROUP, .crease = VISTA_USUAL_CREASE}};
    vista_status status = read_all(&r, error);
    VISTA_EACH (part, p, r.parts) {
        vista_polygons_free(&p->polygons);
        VISTA_FREE_ARRAY(NULL, p->references);
    }
    for (int kind = 0; kind < KINDS; kind++)
        VISTA_FREE_ARRAY(NULL, r.lists[kind]);
    VISTA_FREE_ARRAY(NULL, r.colors);
    VISTA_FREE_ARRAY(NULL, r.parts);
    vista_mtl_free(&r.mtl);
    return status;
}
