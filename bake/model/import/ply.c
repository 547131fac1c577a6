/* PLY, with the colours and textures that scanners and MeshLab write. */
#include "bake/model/import/phong.h"
#include "bake/model/import/ply_file.h"
#include "bake/model/import/polygons.h"
#include "pixels/image.h"

/* A scan's sharp edges are noise, and as seams they would only hinder simplifying it. */
enum { FACES_OF_A_SCAN = 20000 };

typedef enum field {
    X,
    Y,
    Z,
    NX,
    NY,
    NZ,
    U,
    V,
    RED,
    GREEN,
    BLUE,
    TEXTURE,
    MATERIAL,
    INDICES,
    UVS,
    OTHER
} field;

static const char *const field_names[OTHER][4] = {{"x"},
                                                  {"y"},
                                                  {"z"},
                                                  {"nx", "normal_x"},
                                                  {"ny", "normal_y"},
                                                  {"nz", "normal_z"},
                                                  {"u", "s", "texture_u", "texture_s"},
                                                  {"v", "t", "texture_v", "texture_t"},
                                                  {"red", "r", "diffuse_red"},
                                                  {"green", "g", "diffuse_green"},
                                                  {"blue", "b", "diffuse_blue"},
                                                  {"texnumber"},
                                                  {"material_index"},
                                                  {"vertex_indices", "vertex_index"},
                                                  {"texcoord"}};

typedef struct reader {
    vista_source_model *source;
    vista_ply_file file;
    field *fields; /* by property */
    /* The row in hand. */
    double values[OTHER + 1];
    const vista_ply_type *types[OTHER + 1]; /* NULL where the element has no such field */
    VISTA_ARRAY(double) indices, uvs;
    VISTA_ARRAY(vista_vec3) points;
    VISTA_ARRAY(vista_polygon_corner) vertices;
    vista_polygons polygons;
    bool shows_colors;
} reader;

static field field_of(const vista_ply_property *property)
{
    for (field f = 0; f < OTHER; f++)
        for (int i = 0; i < 4 && field_names[f][i]; i++)
            if (!strcmp(property->name, field_names[f][i]) &&
                !property->length_type == (f < INDICES))
                return f;
    return OTHER;
}

static vista_status read_row(reader *r, const vista_ply_element *element, vista_error *error)
{
    r->indices.count = r->uvs.count = 0;
    for (size_t i = element->first_property, end = i + element->property_count; i < end; i++) {
        const vista_ply_property *p = &r->file.properties.items[i];
        field f = r->fields[i];
        double length = 1, *value = &r->values[f];
        bool read = !p->length_type || vista_ply_value(&r->file, p->length_type, &length);
        for (size_t k = 0; read && (double)k < length; k++) {
            read = vista_ply_value(&r->file, p->type, value);
            if ((f == INDICES && !VISTA_PUSH(NULL, r->indices, *value)) ||
                (f == UVS && !VISTA_PUSH(NULL, r->uvs, *value)))
                return VISTA_FAIL_MEMORY(error);
        }
        if (!read)
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                              "the file is cut short, or its '%s' is not a number", p->name);
    }
    return VISTA_OK;
}

/* From 0 to 1. Whole numbers run to 255, or in 16 bits to 65,535. */
static float share_of(const reader *r, field f)
{
    const vista_ply_type *type = r->types[f];
    double white = !type || (type->is_float && r->values[f] < 2) ? 1
                   : type->size == 2                             ? UINT16_MAX
                                                                 : UINT8_MAX;
    return (float)(r->values[f] / white);
}

static void take_color(reader *r, vista_polygon_corner *corner)
{
    for (field k = 0; r->types[RED] && r->shows_colors && k < 3; k++) {
        corner->color[k] = vista_unit_byte(share_of(r, RED + k));
        r->polygons.attributes |= VISTA_HAS_COLORS;
    }
}

static vista_status take_vertex(reader *r, vista_error *error)
{
    vista_polygon_corner corner = VISTA_PLAIN_CORNER((uint32_t)r->points.count);
    vista_vec3_narrow(corner.normal, vista_vec3_load(r->values + NX));
    corner.uv[0] = (float)r->values[U], corner.uv[1] = (float)r->values[V];
    r->polygons.attributes |= r->types[U] ? VISTA_HAS_UV0 : 0;
    take_color(r, &corner);
    return VISTA_PUSH(NULL, r->points, vista_vec3_load(r->values + X)) &&
                   VISTA_PUSH(NULL, r->vertices, corner)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

static vista_status corner_at(reader *r, size_t k, vista_polygon_corner *corner, vista_error *error)
{
    double index = r->indices.items[k];
    if (!(index >= 0 && index < (double)r->vertices.count))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "it names vertex %.0f, and the file has %zu",
                          index, r->vertices.count);
    *corner = r->vertices.items[(size_t)index];
    if (2 * k + 1 < r->uvs.count) {
        corner->uv[0] = (float)r->uvs.items[2 * k], corner->uv[1] = (float)r->uvs.items[2 * k + 1];
        r->polygons.attributes |= VISTA_HAS_UV0;
    }
    /* MeshLab writes white faces beside coloured vertices. */
    if (!memcmp(corner->color, "\xff\xff\xff", 3))
        take_color(r, corner);
    return VISTA_OK;
}

/* In a strip, -1 starts the next. */
static vista_status take_face(reader *r, bool is_strip, vista_error *error)
{
    double material = r->values[r->file.textures.count ? TEXTURE : MATERIAL];
    vista_polygon face = {(uint32_t)r->indices.count,
                          material >= 0 && material < VISTA_NONE ? (uint32_t)material : VISTA_NONE,
                          1, 0};
    vista_polygon_corner corner, strip[2] = {0};
    bool room = is_strip || VISTA_PUSH(NULL, r->polygons.faces, face);
    for (uint32_t k = 0, length = 0; room && k < face.count; k++) {
        if (is_strip && r->indices.items[k] == -1) {
            length = 0;
            continue;
        }
        VISTA_TRY(corner_at(r, k, &corner, error));
        room = is_strip ? vista_polygons_extend_strip(&r->polygons, face, strip, length++, corner)
                        : VISTA_PUSH(NULL, r->polygons.corners, corner);
    }
    return room ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status take_row(reader *r, const char *element, vista_error *error)
{
    if (!strcmp(element, "vertex"))
        return take_vertex(r, error);
    if (!strcmp(element, "face") || !strcmp(element, "tristrips"))
        return take_face(r, *element == 't', error);
    if (strcmp(element, "material") != 0 || r->file.textures.count)
        return VISTA_OK;
    vista_phong phong = vista_phong_plain("", 1);
    for (field k = 0; r->types[RED] && k < 3; k++)
        phong.record.base_color[k] = share_of(r, RED + k);
    return vista_phong_add(r->source, &phong, error);
}

static vista_status read_element(reader *r, const vista_ply_element *element, vista_error *error)
{
    memset(r->values, 0, sizeof r->values);
    memset((void *)r->types, 0, sizeof r->types);
    for (size_t i = element->first_property, end = i + element->property_count; i < end; i++) {
        r->fields[i] = field_of(&r->file.properties.items[i]);
        r->types[r->fields[i]] = r->file.properties.items[i].type;
    }
    for (size_t row = 0; element->property_count && row < element->count; row++) {
        const vista_status status = read_row(r, element, error);
        VISTA_TRY_IN(status == VISTA_OK ? take_row(r, element->name, error) : status, error,
                     "%s %zu of %zu", element->name, row + 1, element->count);
    }
    return VISTA_OK;
}

static vista_status read_all(reader *r, vista_error *error)
{
    vista_source_model *source = r->source;
    VISTA_TRY(vista_ply_open(&r->file, source->options->source, error));
    if (!VISTA_TAKE(&r->file.arena, r->fields, r->file.properties.count))
        return VISTA_FAIL_MEMORY(error);
    vista_phong phong = vista_phong_plain("", 1);
    VISTA_EACH (const char *, texture, r->file.textures) {
        phong.maps[VISTA_PHONG_DIFFUSE].file = *texture;
        VISTA_TRY(vista_phong_add(source, &phong, error));
    }
    /* A scan may have a texture and vertex colours, whose product would be too dark. */
    r->shows_colors = !source->materials.count || !vista_source_has_texture(source, 0);
    VISTA_EACH (const vista_ply_element, element, r->file.elements)
        VISTA_TRY(read_element(r, element, error));
    if (r->points.count && !r->polygons.faces.count)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "it is a point cloud, with no triangles");
    VISTA_EACH (vista_polygon, face, r->polygons.faces) {
        face->material = VISTA_MIN(face->material, (uint32_t)source->materials.count);
        face->crease = r->polygons.faces.count > FACES_OF_A_SCAN ? 180 : VISTA_USUAL_CREASE;
    }
    phong = vista_phong_plain("", 1);
    VISTA_TRY(vista_phong_add(source, &phong, error));
    vista_branch root = vista_branch_root();
    return vista_polygons_place(source, &root, "", r->points.items, &r->polygons, error);
}

vista_status vista_ply_read(vista_source_model *source, vista_error *error)
{
    reader r = {.source = source};
    vista_status status = read_all(&r, error);
    vista_polygons_free(&r.polygons);
    VISTA_FREE_ARRAY(NULL, r.indices);
    VISTA_FREE_ARRAY(NULL, r.uvs);
    VISTA_FREE_ARRAY(NULL, r.points);
    VISTA_FREE_ARRAY(NULL, r.vertices);
    vista_ply_close(&r.file);
    return status;
}
