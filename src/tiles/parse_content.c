/* Parsers for what tiles and models hold: meshes, textures, instances and data. */
#include "src/base/vector.h"
#include "src/tiles/tables.h"

static bool indices_are_in_range(const vista_mesh *mesh)
{
    uint32_t highest = 0;
    if (mesh->index_size == 2) { /* one loop for each width, so that both vectorize */
        const uint16_t *indices = mesh->indices;
        uint16_t top = 0;
        for (uint32_t i = 0; i < mesh->index_count; i++)
            top = VISTA_MAX(top, indices[i]);
        highest = top;
    } else {
        const uint32_t *indices = mesh->indices;
        for (uint32_t i = 0; i < mesh->index_count; i++)
            highest = VISTA_MAX(highest, indices[i]);
    }
    return mesh->index_count == 0 || highest < mesh->vertex_count;
}

static bool parts_cover_indices(vista_mesh_blob *blob)
{
    uint64_t next = 0;
    for (uint32_t i = 0; i < blob->mesh.part_count; i++) {
        const vista_part *part = &blob->mesh.parts[i];
        if (part->first_index != next || part->index_count % 3 || !isfinite(part->texture_span))
            return false;
        if (part->material != VISTA_NONE)
            vista_need_index(&blob->needs.materials, part->material);
        next += part->index_count;
    }
    return next == blob->mesh.index_count;
}

static bool features_are_in_order(vista_mesh_blob *blob)
{
    uint64_t next = 0;
    for (uint32_t i = 0; i < blob->feature_count; i++) {
        const vista_feature *feature = &blob->features[i];
        if (feature->first_index < next || feature->first_index % 3 || feature->index_count % 3)
            return false;
        vista_need_index(&blob->needs.sets, feature->set);
        next = (uint64_t)feature->first_index + feature->index_count;
    }
    return next <= blob->mesh.index_count;
}

static void fetch_geometry(vista_tables *tables, vista_mesh *mesh)
{
    mesh->positions = vista_table(tables, VISTA_TAG_POSITIONS, 8, &mesh->vertex_count);
    mesh->normals = vista_table_of(tables, VISTA_TAG_NORMALS, 4, mesh->vertex_count, false);
    mesh->tangents = vista_table_of(tables, VISTA_TAG_TANGENTS, 4, mesh->vertex_count, false);
    mesh->uvs[0] = vista_table_of(tables, VISTA_TAG_UV0, 8, mesh->vertex_count, false);
    mesh->uvs[1] = vista_table_of(tables, VISTA_TAG_UV1, 8, mesh->vertex_count, false);
    mesh->colors = vista_table_of(tables, VISTA_TAG_COLORS, 4, mesh->vertex_count, false);
    mesh->index_size = vista_table_stride(tables, VISTA_TAG_INDICES) == 4 ? 4 : 2;
    mesh->indices = vista_table(tables, VISTA_TAG_INDICES, mesh->index_size, &mesh->index_count);
    mesh->parts = vista_table(tables, VISTA_TAG_PARTS, sizeof(vista_part), &mesh->part_count);
}

vista_status vista_parse_mesh(vista_bytes blob, vista_mesh_blob *mesh, vista_error *error)
{
    vista_tables tables = vista_tables_open(blob);
    *mesh = (vista_mesh_blob){0};
    const vista_mesh_record *record =
        vista_table_of(&tables, VISTA_TAG_MESH, sizeof *record, 1, true);
    fetch_geometry(&tables, &mesh->mesh);
    mesh->lowest = vista_table_of(&tables, VISTA_TAG_LOWEST, 2,
                                  VISTA_HEIGHT_CELLS * VISTA_HEIGHT_CELLS, false);
    mesh->features =
        vista_table(&tables, VISTA_TAG_FEATURES, sizeof(vista_feature), &mesh->feature_count);
    if (tables.damaged)
        return VISTA_DAMAGED(error, "mesh: a table is missing or has the wrong length");
    if (!vista_floats_are_finite(record->offset, 3) || !vista_floats_are_finite(record->scale, 3))
        return VISTA_DAMAGED(error, "mesh: its placement is not finite");
    if (!indices_are_in_range(&mesh->mesh))
        return VISTA_DAMAGED(error, "mesh: an index is past the last vertex");
    if (!parts_cover_indices(mesh) || !features_are_in_order(mesh) ||
        record->surface_index_count > mesh->mesh.index_count || record->surface_index_count % 3)
        return VISTA_DAMAGED(error, "mesh: its parts do not match its indices");
    memcpy(mesh->mesh.offset, record->offset, sizeof record->offset);
    memcpy(mesh->mesh.scale, record->scale, sizeof record->scale);
    memcpy(mesh->mesh.drape, record->drape, sizeof record->drape);
    mesh->mesh.surface_index_count = record->surface_index_count;
    return VISTA_OK;
}

vista_status vista_parse_texture(vista_bytes blob, vista_texture *texture, vista_error *error)
{
    vista_tables tables = vista_tables_open(blob);
    const vista_texture_record *record =
        vista_table_of(&tables, VISTA_TAG_TEXTURE, sizeof *record, 1, true);
    if (tables.damaged || record->format > VISTA_TEXTURE_DDS)
        return VISTA_DAMAGED(error, "texture: its header is missing or names no known format");
    uint32_t stride = record->format == VISTA_TEXTURE_RGBA8 ? 4 : 1, count;
    const uint8_t *data = vista_table(&tables, VISTA_TAG_BYTES, stride, &count);
    if (count == 0 || (stride == 4 && count != (uint64_t)record->width * record->height))
        return VISTA_DAMAGED(error, "texture: its pixels do not match its size");
    *texture = (vista_texture){record->width,     record->height, record->format,
                               record->srgb != 0, data,           (size_t)count * stride};
    return VISTA_OK;
}

static bool runs_cover_instances(vista_instance_blob *blob)
{
    uint64_t instances = 0, ids = 0;
    for (uint32_t i = 0; i < blob->run_count; i++) {
        const vista_run_record *run = &blob->runs[i];
        if (!run->count || !vista_floats_are_finite(run->center, 3) || !isfinite(run->radius) ||
            run->radius < 0)
            return false;
        vista_need_index(&blob->needs.models, run->model);
        vista_need_index(&blob->needs.sets, run->set);
        instances += run->count;
        ids += run->flags & VISTA_RUN_LISTS_IDS ? run->count : 0;
    }
    return instances == blob->count && ids == blob->id_count;
}

vista_status vista_parse_instances(vista_bytes blob, vista_instance_blob *instances,
                                   vista_error *error)
{
    const int64_t farthest = INT64_C(1) << 52;
    vista_tables tables = vista_tables_open(blob);
    vista_instance_blob b = {0};
    b.origin = vista_table_of(&tables, VISTA_TAG_ORIGIN, 24, 1, true);
    b.runs = vista_table(&tables, VISTA_TAG_RUNS, sizeof *b.runs, &b.run_count);
    b.places = vista_table(&tables, VISTA_TAG_PLACES, 12, &b.count);
    b.rotations = vista_table_of(&tables, VISTA_TAG_ROTATIONS, 8, b.count, true);
    b.scales = vista_table_of(&tables, VISTA_TAG_SCALES, 12, b.count, true);
    b.ids = vista_table(&tables, VISTA_TAG_IDS, 8, &b.id_count);
    if (tables.damaged || !runs_cover_instances(&b))
        return VISTA_DAMAGED(error, "instances: a table is missing or has the wrong length");
    for (int axis = 0; axis < 3; axis++)
        if (b.origin[axis] < -farthest || b.origin[axis] > farthest)
            return VISTA_DAMAGED(error, "instances: their origin is out of range");
    if (!vista_floats_are_finite(b.scales, (size_t)b.count * 3))
        return VISTA_DAMAGED(error, "instances: a scale is not finite");
    *instances = b;
    return VISTA_OK;
}

vista_status vista_parse_data(vista_bytes blob, vista_bytes *data, vista_error *error)
{
    vista_tables tables = vista_tables_open(blob);
    uint32_t count;
    const uint8_t *bytes = vista_table(&tables, VISTA_TAG_BYTES, 1, &count);
    if (!bytes)
        return VISTA_DAMAGED(error, "data blob: its bytes are missing");
    *data = (vista_bytes){bytes, count};
    return VISTA_OK;
}
