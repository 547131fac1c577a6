/* The instances in an i3dm's feature table. */
#include "bake/tileset/reader.h"

typedef struct column {
    const cJSON *json; /* NULL if the table has none such */
    const vista_component *type;
    vista_bytes bytes;
} column;

typedef struct instances {
    vista_gltf *g;
    column position, quantized, up, right, oct_up, oct_right, scale, scales, batch_id;
    double center[3], volume_offset[3], volume_scale[3];
    bool faces_north;
} instances;

static column column_named(vista_gltf *g, const char *key, const char *type)
{
    const cJSON *json = vista_gltf_member(g->json, key);
    const char *own = vista_gltf_text(g, json, "componentType");
    return json ? (column){json, vista_component_named(g, json, *own ? own : type),
                           vista_table_column(g, json)}
                : (column){0};
}

static double number_at(const instances *all, column c, uint64_t index)
{
    return vista_component_at(all->g, c.json, c.type, c.bytes, index);
}

static vista_vec3 vector_at(const instances *all, column c, uint64_t index)
{
    return (vista_vec3){number_at(all, c, index * 3), number_at(all, c, index * 3 + 1),
                        number_at(all, c, index * 3 + 2)};
}

static vista_vec3 octahedral_at(const instances *all, column c, uint64_t index)
{
    const double x = number_at(all, c, index * 2) / UINT16_MAX * 2 - 1;
    const double y = number_at(all, c, index * 2 + 1) / UINT16_MAX * 2 - 1;
    const double z = 1 - fabs(x) - fabs(y);
    return z < 0 ? (vista_vec3){copysign(1 - fabs(y), x), copysign(1 - fabs(x), y), z}
                 : (vista_vec3){x, y, z};
}

static vista_vec3 position_at(const instances *all, uint64_t index)
{
    const vista_vec3 own =
        all->position.json ? vector_at(all, all->position, index)
                           : vista_add(vista_vec3_load(all->volume_offset),
                                       vista_mul(vista_times(vector_at(all, all->quantized, index),
                                                             1.0 / UINT16_MAX),
                                                 vista_vec3_load(all->volume_scale)));
    return vista_add(own, vista_vec3_load(all->center));
}

/* Its x is "right" and its y is "up". A model that faces north has them east and north. */
static vista_affine frame_at(const instances *all, uint64_t index)
{
    vista_affine frame = vista_affine_translation(position_at(all, index));
    if (all->up.json && all->right.json) {
        frame.x = vector_at(all, all->right, index);
        frame.y = vector_at(all, all->up, index);
    } else if (all->oct_up.json && all->oct_right.json) {
        frame.x = octahedral_at(all, all->oct_right, index);
        frame.y = octahedral_at(all, all->oct_up, index);
    } else if (all->faces_north) {
        double rotation[4];
        vista_ellipsoid_frame(frame.origin, rotation);
        frame.x = vista_rotate(rotation, (vista_vec3){1, 0, 0});
        frame.y = vista_rotate(rotation, (vista_vec3){0, 0, -1});
    }
    frame.x = vista_normalize(frame.x);
    frame.z = vista_normalize(vista_cross(frame.x, frame.y));
    frame.y = vista_cross(frame.z, frame.x); /* rounding leaves the two not quite square */
    return frame;
}

static vista_affine transform_at(const instances *all, uint64_t index)
{
    const vista_affine frame = frame_at(all, index);
    vista_vec3 s = all->scales.json ? vector_at(all, all->scales, index) : (vista_vec3){1, 1, 1};
    s = vista_times(s, all->scale.json ? number_at(all, all->scale, index) : 1);
    const vista_affine scaled = {vista_times(frame.x, s.x), vista_times(frame.y, s.y),
                                 vista_times(frame.z, s.z), frame.origin};
    return vista_affine_join(&scaled, &VISTA_AFFINE_TO_Z_UP);
}

static instances find_columns(vista_gltf *g)
{
    instances all = {g,
                     column_named(g, "POSITION", "FLOAT32"),
                     column_named(g, "POSITION_QUANTIZED", "UINT16"),
                     column_named(g, "NORMAL_UP", "FLOAT32"),
                     column_named(g, "NORMAL_RIGHT", "FLOAT32"),
                     column_named(g, "NORMAL_UP_OCT32P", "UINT16"),
                     column_named(g, "NORMAL_RIGHT_OCT32P", "UINT16"),
                     column_named(g, "SCALE", "FLOAT32"),
                     column_named(g, "SCALE_NON_UNIFORM", "FLOAT32"),
                     column_named(g, "BATCH_ID", "UINT16"),
                     .faces_north = cJSON_IsTrue(vista_gltf_member(g->json, "EAST_NORTH_UP"))};
    vista_table_global(g, "RTC_CENTER", "FLOAT32", all.center, 3);
    if (!all.position.json &&
        !(all.quantized.json &&
          vista_table_global(g, "QUANTIZED_VOLUME_OFFSET", "FLOAT32", all.volume_offset, 3) &&
          vista_table_global(g, "QUANTIZED_VOLUME_SCALE", "FLOAT32", all.volume_scale, 3)))
        vista_gltf_fail(g, NULL,
                        "its feature table needs POSITION, or POSITION_QUANTIZED and its volume");
    return all;
}

void vista_instances_read(vista_document *table, const vista_content *content, uint32_t mesh)
{
    vista_gltf *g = &table->g;
    double count = 0;
    if (!vista_table_global(g, "INSTANCES_LENGTH", "UINT32", &count, 1))
        vista_gltf_fail(g, NULL, "its feature table needs INSTANCES_LENGTH");
    if (count == 0 || mesh == VISTA_NONE)
        return;
    const instances all = find_columns(g);
    for (uint32_t i = 0; i < count && vista_gltf_ok(g); i++) {
        const vista_affine own = transform_at(&all, i);
        const double row = all.batch_id.json ? number_at(&all, all.batch_id, i) : i;
        const bool has_row = row >= 0 && row < (double)content->batch.count;
        const vista_mesh_use use = {
            vista_affine_join(&content->context.transform, &own), mesh,
            vista_gather_feature(table, content, i,
                                 has_row ? content->batch.items[(size_t)row] : NULL, true),
            true};
        vista_gltf_need(g, VISTA_PUSH(NULL, table->reader->uses, use));
    }
}
