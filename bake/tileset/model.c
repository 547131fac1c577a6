/* The glTF of a tile, with the feature ids of its vertices and instances. */
#include <stdlib.h>

#include "bake/earth/metadata.h"
#include "bake/tileset/reader.h"

enum { BATCH_TABLE = 0xffff, NO_TABLE, WHOLE_CONTENT, NODE_INSTANCES /* and the node's index */ };

typedef struct model {
    vista_document d; /* first, so that the glTF reader's hook finds the rest */
    const vista_content *content;
    vista_affine transform;
    VISTA_ARRAY(vista_property_rows) tables;
    vista_index features;       /* by table and row */
    uint32_t **instance_owners; /* by node, once they are read */
    uint32_t *gathered;         /* by mesh: 1 more than its index in the tileset, or 0 */
} model;

/* 1 more than the index of a row's feature. */
static uint32_t owner_of(model *m, uint32_t table, uint32_t row)
{
    const uint64_t number = table * (UINT64_C(1) << 32) + row;
    const vista_property_rows *rows = table == BATCH_TABLE      ? &m->content->batch
                                      : table < m->tables.count ? &m->tables.items[table]
                                                                : NULL;
    uint32_t feature = vista_index_find(&m->features, number);
    if (feature == VISTA_NONE) {
        feature = vista_gather_feature(&m->d, m->content, number,
                                       rows && row < rows->count ? rows->items[row] : NULL,
                                       table != WHOLE_CONTENT);
        vista_gltf_need(&m->d.g, vista_index_put(NULL, &m->features, number, feature));
    }
    return feature + 1;
}

/* Of the sets of ids that are not in a texture: the first that has properties, or else the first.
 */
static const cJSON *choose_ids(model *m, const cJSON *extension)
{
    const cJSON *sets = vista_gltf_array(&m->d.g, extension, "featureIds"), *set, *chosen = NULL;
    cJSON_ArrayForEach (set, sets)
        if (vista_gltf_member(set, "texture"))
            m->d.reader->omitted[VISTA_OMITTED_ID_TEXTURES]++;
        else if (!chosen || (vista_gltf_member(set, "propertyTable") &&
                             !vista_gltf_member(chosen, "propertyTable")))
            chosen = set;
    return chosen;
}

typedef struct id_set {
    vista_gltf_values ids; /* without values, each element's index is its id */
    uint32_t table;
    double none;
} id_set;

static id_set read_ids(model *m, const cJSON *set, const cJSON *attributes, uint32_t count)
{
    vista_gltf *g = &m->d.g;
    const uint32_t number = vista_gltf_whole(g, set, "attribute", VISTA_NONE);
    const char *name = vista_arena_print(&g->arena, "_FEATURE_ID_%u", number);
    id_set made = {.table = vista_gltf_whole(g, set, "propertyTable", NO_TABLE),
                   .none = vista_gltf_number(g, set, "nullFeatureId", -1)};
    if (vista_gltf_member(set, "propertyTable") && made.table >= m->tables.count)
        vista_gltf_fail(g, set, "its propertyTable is not there");
    if (vista_gltf_need(g, name))
        made.ids = vista_gltf_accessor(g, attributes, name, 1, 1, count);
    if (number != VISTA_NONE && !made.ids.values)
        vista_gltf_fail(g, set, "its attribute is not there");
    return made;
}

static uint32_t owner_at(model *m, const id_set *set, uint32_t index)
{
    const double id = set->ids.values ? set->ids.values[index] : index;
    return id >= 0 && id < UINT32_MAX && id != set->none ? owner_of(m, set->table, (uint32_t)id)
                                                         : 0;
}

static void mark_owners(vista_gltf *g, const cJSON *primitive, vista_geometry *part)
{
    model *m = (model *)g;
    const cJSON *attributes = vista_gltf_member(primitive, "attributes");
    const cJSON *chosen = choose_ids(m, vista_gltf_extension(primitive, "EXT_mesh_features"));
    const uint32_t count = (uint32_t)part->vertices.count;
    const id_set set = chosen
                           ? read_ids(m, chosen, attributes, count)
                           : (id_set){vista_gltf_accessor(g, attributes, "_BATCHID", 1, 1, count),
                                      BATCH_TABLE, -1};
    for (uint32_t i = 0; set.ids.values && i < count && vista_gltf_ok(g); i++)
        part->vertices.items[i].owner = owner_at(m, &set, i);
    free(set.ids.values);
}

/* One for each of its instances. NULL after a failure. */
static const uint32_t *owners_of_node(model *m, uint32_t index)
{
    vista_gltf *g = &m->d.g;
    if (m->instance_owners[index])
        return m->instance_owners[index];
    const cJSON *node = g->lists[GLTF_NODES].items[index];
    const cJSON *chosen = choose_ids(m, vista_gltf_extension(node, "EXT_instance_features"));
    const cJSON *attributes =
        vista_gltf_member(vista_gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    uint32_t count = 0;
    VISTA_EACH (const vista_mesh_place, place, m->d.source.placements)
        count = place->node == index ? VISTA_MAX(count, place->instance) : count;
    const id_set set = chosen ? read_ids(m, chosen, attributes, count)
                              : (id_set){.table = NODE_INSTANCES + index, -1};
    vista_gltf_need(g, VISTA_TAKE(&g->arena, m->instance_owners[index], count));
    for (uint32_t i = 0; i < count && vista_gltf_ok(g); i++) {
        const uint32_t owner = owner_at(m, &set, i);
        m->instance_owners[index][i] = owner ? owner : owner_of(m, NODE_INSTANCES + index, i);
    }
    free(set.ids.values);
    return m->instance_owners[index];
}

static void read_tables(model *m)
{
    vista_gltf *g = &m->d.g;
    const cJSON *metadata = vista_gltf_extension(g->json, "EXT_structural_metadata"), *table;
    const cJSON *tables = vista_gltf_array(g, metadata, "propertyTables");
    cJSON_ArrayForEach (table, tables)
        if (vista_gltf_need(g, VISTA_PUSH(NULL, m->tables, (vista_property_rows){0})))
            vista_property_table_read(&m->d, table, &m->tables.items[m->tables.count - 1]);
    m->d.reader->omitted[VISTA_OMITTED_METADATA] +=
        vista_gltf_extension(g->json, "EXT_feature_metadata") ||
        vista_gltf_member(metadata, "propertyTextures") ||
        vista_gltf_member(metadata, "propertyAttributes");
}

static void count_points_and_lines(model *m)
{
    enum { TRIANGLES = 4 };
    vista_gltf *g = &m->d.g;
    for (uint32_t i = 0; i < g->lists[GLTF_MESHES].count; i++) {
        const cJSON *all = vista_gltf_array(g, g->lists[GLTF_MESHES].items[i], "primitives"), *each;
        cJSON_ArrayForEach (each, all)
            m->d.reader->omitted[VISTA_OMITTED_POINTS_AND_LINES] +=
                vista_gltf_whole(g, each, "mode", TRIANGLES) < TRIANGLES;
    }
}

/* Returns whether it has triangles. Their materials are then the tileset's. */
static bool open_model(model *m, vista_tileset_reader *reader, const char *path, vista_bytes file,
                       bool with_features)
{
    vista_gltf *g = &m->d.g;
    vista_source_model *source = &m->d.source;
    vista_document_begin(&m->d, reader, path);
    source->extensions = "\nCESIUM_RTC\nCESIUM_primitive_outline\nEXT_instance_features\n"
                         "EXT_mesh_features\nEXT_structural_metadata\n";
    if (file.size)
        vista_gltf_open(g, source, file, reader->error);
    else
        vista_gltf_fail(g, NULL, "it has no glTF");
    if (with_features) {
        g->mark_owners = mark_owners;
        read_tables(m);
    }
    vista_gltf_read_scene(g);
    count_points_and_lines(m);
    vista_gather_credits(&m->d);
    bool has_triangles = false;
    VISTA_EACH (vista_source_mesh, mesh, source->meshes) {
        has_triangles |= mesh->geometry.indices.count > 0;
        vista_gather_materials(&m->d, &mesh->geometry);
    }
    return has_triangles && vista_gltf_ok(g) &&
           vista_gltf_check(g, vista_source_finish(source, g->error));
}

static vista_status close_model(model *m)
{
    VISTA_EACH (vista_property_rows, rows, m->tables)
        vista_property_rows_free(rows);
    VISTA_FREE_ARRAY(NULL, m->tables);
    vista_index_free(NULL, &m->features);
    return vista_document_end(&m->d);
}

static bool has_owners(const vista_geometry *geometry)
{
    VISTA_EACH (const vista_vertex, vertex, geometry->vertices)
        if (vertex->owner)
            return true;
    return false;
}

static uint32_t gather_mesh(model *m, uint32_t index)
{
    vista_gltf *g = &m->d.g;
    const cJSON *json =
        index < g->lists[GLTF_MESHES].count ? g->lists[GLTF_MESHES].items[index] : NULL;
    const cJSON *category =
        vista_gltf_member(vista_gltf_member(json, "extras"), VISTA_CATEGORY_EXTRA);
    if (!m->gathered[index])
        m->gathered[index] = 1 + vista_gather_mesh(&m->d, &m->d.source.meshes.items[index],
                                                   cJSON_GetStringValue(category));
    return m->gathered[index] - 1;
}

static void take_placement(model *m, const vista_mesh_place *place)
{
    vista_gltf *g = &m->d.g;
    const vista_geometry *geometry = &m->d.source.meshes.items[place->mesh].geometry;
    const uint32_t *owners = place->instance ? owners_of_node(m, place->node) : NULL;
    vista_mesh_use use = {vista_affine_join(&m->transform, &place->transform),
                          .is_instanced = owners};
    if (!vista_gltf_ok(g))
        return;
    if (!owners && has_owners(geometry)) {
        vista_gltf_check(g, vista_tileset_merge(m->d.reader, geometry, &use.transform, 0));
        return;
    }
    use.feature = (owners ? owners[place->instance - 1] : owner_of(m, WHOLE_CONTENT, 0)) - 1;
    use.mesh = gather_mesh(m, place->mesh);
    vista_gltf_need(g, VISTA_PUSH(NULL, m->d.reader->uses, use));
}

vista_status vista_model_read_content(vista_tileset_reader *reader, const char *path,
                                      vista_bytes file, const vista_content *content)
{
    model m = {.content = content};
    vista_gltf *g = &m.d.g;
    if (!open_model(&m, reader, path, file, true))
        return close_model(&m);
    double center[3] = {0};
    vista_affine own = content->context.from_gltf;
    vista_gltf_numbers(g, vista_gltf_extension(g->json, "CESIUM_RTC"), "center", center, 3);
    own.origin = vista_vec3_load(center);
    m.transform = vista_affine_join(&content->context.transform, &own);
    vista_gltf_need(g, VISTA_TAKE(&g->arena, m.instance_owners, g->lists[GLTF_NODES].count) &&
                           VISTA_TAKE(&g->arena, m.gathered, m.d.source.meshes.count));
    VISTA_EACH (const vista_mesh_place, place, m.d.source.placements)
        if (place->level == 0 && vista_gltf_ok(g))
            take_placement(&m, place);
    return close_model(&m);
}

vista_status vista_model_read_whole(vista_tileset_reader *reader, const char *path,
                                    vista_bytes file, const vista_content *content, uint32_t *mesh)
{
    model m = {.content = content};
    const vista_source_model *source = &m.d.source;
    const vista_affine upright =
        vista_affine_join(&VISTA_AFFINE_FROM_Z_UP, &content->context.from_gltf);
    vista_source_mesh whole = {""};
    *mesh = VISTA_NONE;
    if (open_model(&m, reader, path, file, false) &&
        vista_gltf_check(&m.d.g, vista_source_merge(source, source->placements.items,
                                                    source->placements.count, 0, &upright,
                                                    &whole.geometry, reader->error))) {
        whole.name = source->meshes.items[source->placements.items->mesh].name;
        *mesh = vista_gather_mesh(&m.d, &whole, NULL);
    }
    vista_geometry_free(&whole.geometry);
    return close_model(&m);
}
