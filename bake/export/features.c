/* Instances as points, and buildings as footprints, in a GeoPackage. */
#include <inttypes.h>
#include <ogr_api.h>
#include <stdio.h>
#include <stdlib.h>

#include "bake/earth/metadata.h"
#include "bake/export/columns.h"
#include "bake/export/gdal_output.h"
#include "bake/geo/dataset.h"

/* The first columns of each layer. Those of the properties follow. */
enum { ID, SET, MODEL, YAW, SCALE, INSTANCE_COLUMNS };
enum { BASE = SET + 1, TOP, BUILDING_COLUMNS };

typedef struct layer {
    const char *name;
    OGRwkbGeometryType shape;
    const char *const *own_columns; /* texts, and then numbers */
    int text_count, own_count;
    OGRLayerH handle; /* NULL until it has a feature */
} layer;

/* What is known of a building from its triangles. */
typedef struct building {
    vista_export_feature what;
    OGRGeometryH faces; /* those that face up */
    vista_box box;      /* on the map */
} building;

typedef struct package {
    vista_export_reader reader;
    vista_gdal_output output;
    vista_property_texts properties;
    vista_export_columns columns;
    layer instances, buildings;
    VISTA_ARRAY(building) begun; /* whose triangles may go on in other tiles */
    vista_index begun_by_id;
} package;

/* SQLite's names have no case, and two are the GeoPackage's own. */
static bool add_field(OGRLayerH handle, const char *key, OGRFieldType type, bool is_boolean)
{
    char name[128];
    const int length = snprintf(name, sizeof name, "%.100s", *key ? key : "_");
    for (int copy = 2;
         OGR_L_FindFieldIndex(handle, name, true) >= 0 || EQUAL(name, "fid") || EQUAL(name, "geom");
         copy++)
        snprintf(name + length, sizeof name - (size_t)length, "_%d", copy);
    OGRFieldDefnH field = OGR_Fld_Create(name, type);
    OGR_Fld_SetSubType(field, is_boolean ? OFSTBoolean : OFSTNone);
    const bool is_made = OGR_L_CreateField(handle, field, true) == OGRERR_NONE;
    OGR_Fld_Destroy(field);
    return is_made;
}

static bool create_layer(package *p, layer *l)
{
    static const OGRFieldType types[] = {[VISTA_COLUMN_NUMBER] = OFTReal,
                                         [VISTA_COLUMN_TEXT] = OFTString,
                                         [VISTA_COLUMN_BOOLEAN] = OFTInteger,
                                         [VISTA_COLUMN_JSON] = OFTString};
    l->handle =
        GDALDatasetCreateLayer(p->output.dataset, l->name, p->output.system, l->shape, NULL);
    bool is_made = l->handle != NULL;
    for (int i = 0; is_made && i < l->own_count; i++)
        is_made =
            add_field(l->handle, l->own_columns[i], i < l->text_count ? OFTString : OFTReal, false);
    VISTA_EACH (const vista_export_column, column, p->columns.list)
        is_made = is_made && add_field(l->handle, column->key, types[column->type],
                                       column->type == VISTA_COLUMN_BOOLEAN);
    return is_made;
}

static void set_cell(OGRFeatureH feature, int field, const vista_export_column *column,
                     const cJSON *cell)
{
    if (column->type == VISTA_COLUMN_NUMBER) {
        OGR_F_SetFieldDouble(feature, field, cell->valuedouble);
    } else if (column->type == VISTA_COLUMN_BOOLEAN) {
        OGR_F_SetFieldInteger(feature, field, cJSON_IsTrue(cell));
    } else {
        char *json = cJSON_IsString(cell) ? NULL : cJSON_PrintUnformatted(cell);
        OGR_F_SetFieldString(feature, field, json ? json : cell->valuestring);
        cJSON_free(json);
    }
}

/* It has its id, set and properties. NULL on failure. */
static OGRFeatureH begin_feature(package *p, layer *l, vista_export_feature what)
{
    const vista_manifest *m = &p->reader.manifest;
    char id[24]; /* as text, since a GeoPackage's integers have a sign */
    if (!l->handle && !create_layer(p, l))
        return NULL;
    OGRFeatureH feature = OGR_F_Create(OGR_L_GetLayerDefn(l->handle));
    snprintf(id, sizeof id, "%" PRIu64, what.id);
    OGR_F_SetFieldString(feature, ID, id);
    OGR_F_SetFieldString(feature, SET, m->strings + m->sets[what.set]);
    cJSON *row = vista_property_texts_parse(&p->properties, what.id);
    for (size_t i = 0; row && i < p->columns.list.count; i++) {
        const cJSON *cell = vista_export_cell(row, &p->columns.list.items[i]);
        if (cell)
            set_cell(feature, l->own_count + (int)i, &p->columns.list.items[i], cell);
    }
    cJSON_Delete(row);
    return feature;
}

/* It takes over the shape. */
static bool end_feature(const layer *l, OGRFeatureH feature, OGRGeometryH shape)
{
    const bool is_written =
        !OGR_F_SetGeometryDirectly(feature, shape) && !OGR_L_CreateFeature(l->handle, feature);
    OGR_F_Destroy(feature);
    return is_written;
}

static bool is_in_area(const package *p, vista_vec3 on_map)
{
    const double z = p->reader.grid->has_map_axes ? -on_map.z : on_map.z;
    return vista_boxes_meet_in_plan(&p->reader.job->area,
                                    &(vista_box){{on_map.x, 0, z}, {on_map.x, 0, z}});
}

/* A model that was made with Z up has been stood upright, so its Z says nothing of its heading. */
static double yaw_of(const vista_affine *own, const vista_affine *local)
{
    const bool is_z_level = fabs(vista_dot(own->z, local->y)) < vista_length(own->z) / 2;
    return (is_z_level ? atan2(-vista_dot(own->z, local->x), vista_dot(own->z, local->z))
                       : atan2(vista_dot(own->x, local->z), vista_dot(own->x, local->x))) /
           VISTA_RADIANS;
}

static bool add_instance(package *p, const vista_placed *placed)
{
    const vista_manifest *m = &p->reader.manifest;
    const vista_affine own = vista_placed_transform(placed);
    const vista_affine local = vista_export_local_frame(&p->reader, own.origin);
    const vista_vec3 at = vista_map_point(&p->reader, own.origin);
    if (!is_in_area(p, at))
        return true;
    OGRFeatureH feature =
        begin_feature(p, &p->instances, (vista_export_feature){placed->id, placed->set});
    if (!feature)
        return false;
    const double yaw = yaw_of(&own, &local);
    OGR_F_SetFieldString(feature, MODEL, m->strings + m->models[placed->model].name);
    OGR_F_SetFieldDouble(feature, YAW, fmod(round(yaw * 100) + 36000, 36000) / 100);
    OGR_F_SetFieldDouble(feature, SCALE, placed->scale[1]);
    OGRGeometryH point = OGR_G_CreateGeometry(wkbPoint25D);
    OGR_G_SetPoint(point, 0, at.x, at.z, at.y);
    p->reader.job->instances++;
    return end_feature(&p->instances, feature, point);
}

static vista_status add_instances(package *p, const vista_listed_tile *tile, vista_error *error)
{
    vista_placed_list list = {0};
    vista_status status =
        vista_export_read_instances(p->reader.workers.items, &tile->content, &list, error);
    VISTA_EACH (const vista_placed, placed, list)
        if (status == VISTA_OK && !add_instance(p, placed))
            status = vista_gdal_output_failed(&p->reader, error);
    VISTA_FREE_ARRAY(NULL, list);
    return status;
}

static void add_face(const package *p, const vista_affine *to_world, const vista_geometry *geometry,
                     size_t at, building *b)
{
    const vista_vec3 face = vista_geometry_face(geometry, at);
    OGRGeometryH ring =
        face.y > vista_length(face) / 100 ? OGR_G_CreateGeometry(wkbLinearRing) : NULL;
    for (size_t k = 0; k < 4; k++) {
        const vista_vec3 own =
            vista_vec3_widen(vista_geometry_corner(geometry, at + k % 3)->position);
        const vista_vec3 corner = vista_map_point(&p->reader, vista_affine_point(to_world, own));
        vista_box_include(&b->box, corner, 0);
        if (ring)
            OGR_G_AddPoint_2D(ring, corner.x, corner.z);
    }
    if (!ring)
        return;
    OGRGeometryH polygon = OGR_G_CreateGeometry(wkbPolygon);
    OGR_G_AddGeometryDirectly(polygon, ring);
    OGR_G_AddGeometryDirectly(b->faces, polygon);
}

static bool add_building(package *p, const building *b)
{
    const vista_vec3 low = vista_vec3_load(b->box.min), high = vista_vec3_load(b->box.max);
    if (!is_in_area(p, vista_times(vista_add(low, high), 0.5)) || OGR_G_IsEmpty(b->faces))
        return true;
    OGRGeometryH outline = OGR_G_UnionCascaded(b->faces);
    OGRFeatureH feature = outline ? begin_feature(p, &p->buildings, b->what) : NULL;
    if (!feature)
        return OGR_G_DestroyGeometry(outline), false;
    OGR_F_SetFieldDouble(feature, BASE, low.y);
    OGR_F_SetFieldDouble(feature, TOP, high.y);
    p->reader.job->buildings++;
    return end_feature(&p->buildings, feature, OGR_G_ForceToMultiPolygon(outline));
}

/* NULL when memory runs out. */
static building *building_of(package *p, vista_export_feature what)
{
    const uint32_t found = vista_index_find(&p->begun_by_id, what.id);
    if (found != VISTA_NONE)
        return &p->begun.items[found];
    if (!VISTA_RESERVE(NULL, p->begun, p->begun.count + 1) ||
        !vista_index_put(NULL, &p->begun_by_id, what.id, (uint32_t)p->begun.count))
        return NULL;
    building *made = &p->begun.items[p->begun.count++];
    *made = (building){what, OGR_G_CreateGeometry(wkbMultiPolygon), vista_box_empty()};
    return made;
}

static void drop_buildings(package *p)
{
    VISTA_EACH (building, b, p->begun)
        OGR_G_DestroyGeometry(b->faces);
    VISTA_FREE_ARRAY(NULL, p->begun);
    vista_index_free(NULL, &p->begun_by_id);
}

static vista_status finish_buildings(package *p, vista_error *error)
{
    VISTA_EACH (const building, b, p->begun)
        if (!add_building(p, b))
            return vista_gdal_output_failed(&p->reader, error);
    drop_buildings(p);
    return VISTA_OK;
}

static vista_status add_footprints(package *p, const vista_listed_tile *tile,
                                   const vista_export_mesh *mesh, vista_error *error)
{
    const vista_affine to_world =
        vista_export_local_frame(&p->reader, vista_vec3_load(tile->record.origin));
    for (size_t at = 0; at < mesh->geometry.indices.count; at += 3) {
        const uint32_t owner = vista_geometry_corner(&mesh->geometry, at)->owner;
        if (owner >= mesh->features.count)
            continue;
        building *b = building_of(p, mesh->features.items[owner]);
        if (!b)
            return VISTA_FAIL_MEMORY(error);
        add_face(p, &to_world, &mesh->geometry, at, b);
    }
    /* Footprints lie whole in one tile, but a tileset's features are cut where tiles meet. */
    const bool is_whole = !strcmp(p->reader.manifest.strings + tile->layer->name, "buildings");
    return is_whole ? finish_buildings(p, error) : VISTA_OK;
}

static vista_status add_buildings(package *p, const vista_listed_tile *tile, vista_error *error)
{
    vista_export_mesh mesh = {0};
    vista_status status =
        vista_export_read_mesh(p->reader.workers.items, &tile->content, false, &mesh, error);
    if (status == VISTA_OK)
        status = add_footprints(p, tile, &mesh, error);
    vista_export_mesh_free(&mesh);
    return status;
}

static vista_status find_columns(package *p, vista_error *error)
{
    VISTA_TRY(vista_property_texts_read(&p->properties, &p->reader, error));
    for (size_t i = 0; i < p->properties.texts.count; i++) {
        cJSON *row = cJSON_Parse(p->properties.texts.items[i]);
        const bool room = vista_export_columns_fit(&p->columns, row);
        cJSON_Delete(row);
        if (!room)
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

static vista_status write_package(package *p, vista_error *error)
{
    VISTA_TRY(find_columns(p, error));
    VISTA_TRY(vista_gdal_output_begin(&p->output, &p->reader, "GPKG", 0, 0, NULL, error));
    if (GDALDatasetStartTransaction(p->output.dataset, false))
        return vista_gdal_output_failed(&p->reader, error);
    for (size_t i = 0; i < p->reader.tiles.count; i++) {
        const vista_listed_tile *tile = &p->reader.tiles.items[i];
        vista_export_progress(&p->reader, i, p->reader.tiles.count);
        if (vista_tile_holds(tile, VISTA_BLOB_INSTANCES))
            VISTA_TRY(add_instances(p, tile, error));
        else if (vista_tile_holds(tile, VISTA_BLOB_MESH) && tile->is_leaf &&
                 tile->layer->role == VISTA_ROLE_MESHES)
            VISTA_TRY(add_buildings(p, tile, error));
    }
    VISTA_TRY(finish_buildings(p, error));
    if (!p->instances.handle && !p->buildings.handle)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                          "%s: it has no instances or buildings there", p->reader.job->world);
    return GDALDatasetCommitTransaction(p->output.dataset)
               ? vista_gdal_output_failed(&p->reader, error)
               : VISTA_OK;
}

vista_status vista_export_features(vista_map_export *job, vista_error *error)
{
    static const char *const of_instances[] = {VISTA_ID_PROPERTY, "set", "model", "yaw", "scale"};
    static const char *const of_buildings[] = {VISTA_ID_PROPERTY, "set", "base", "top"};
    package p = {.instances = {"instances", wkbPoint25D, of_instances, YAW, INSTANCE_COLUMNS},
                 .buildings = {"buildings", wkbMultiPolygon, of_buildings, BASE, BUILDING_COLUMNS}};
    job->datum = VISTA_DATUM_ELLIPSOID; /* heights are written as they are, with no geoid */
    vista_gdal_enter();
    vista_status status = vista_export_open(&p.reader, job, error);
    if (status == VISTA_OK)
        status = write_package(&p, error);
    status = vista_gdal_output_end(&p.output, &p.reader, status, error);
    drop_buildings(&p);
    vista_export_columns_free(&p.columns);
    vista_property_texts_free(&p.properties);
    vista_export_close(&p.reader);
    vista_gdal_leave();
    return status;
}
