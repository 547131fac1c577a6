#include "bake/export/reader.h"

#include <stdlib.h>

#include "bake/model/mesh/quantize.h"

typedef struct listing {
    vista_export_reader *reader;
    const vista_layer_record *layer;
    uint32_t above[VISTA_MAX_TREE_DEPTH]; /* the last tile of each depth */
} listing;

static vista_status list_tile(void *user, const vista_tile_record *tile,
                              const vista_blob_ref *blobs, int depth, bool *descend,
                              vista_error *error)
{
    listing *l = user;
    const vista_manifest *m = &l->reader->manifest;
    const vista_box box = vista_tile_footprint(m->world->grid, tile);
    const vista_box *area =
        l->layer->role == VISTA_ROLE_TERRAIN ? &l->reader->ground_area : &l->reader->job->area;
    if (!(*descend = vista_boxes_meet_in_plan(area, &box)))
        return VISTA_OK;
    vista_listed_tile listed = {*tile, .layer = l->layer,
                                .parent = depth ? l->above[depth - 1] : VISTA_NONE,
                                .is_leaf = !tile->child_count};
    for (const vista_blob_ref *ref = blobs; ref && ref < blobs + tile->blob_count; ref++)
        if (ref->kind == VISTA_BLOB_PAGE)
            listed.is_leaf = false;
        else if (ref == blobs)
            listed.content = *ref;
        else if (vista_blob_is_imagery(m, ref))
            listed.imagery = *ref;
    l->above[depth] = (uint32_t)l->reader->tiles.count;
    return VISTA_PUSH(NULL, l->reader->tiles, listed) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status find_origin(vista_export_reader *reader, vista_error *error)
{
    const vista_world_record *world = reader->manifest.world;
    vista_map_export *job = reader->job;
    job->is_on_earth = world->georeferenced || !reader->grid->has_map_axes;
    if (job->origin && job->is_on_earth)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "%s: it has its place on the Earth, so it takes no --origin", job->world);
    reader->origin[0] = job->origin ? job->origin[0] : world->longitude;
    reader->origin[1] = job->origin ? job->origin[1] : world->latitude;
    job->is_on_earth |= job->origin != NULL;
    return VISTA_OK;
}

static vista_status open_workers(vista_export_reader *reader, vista_error *error)
{
    const vista_map_export *job = reader->job;
    vista_export_worker *first = reader->workers.items;
    VISTA_TRY(vista_archive_open(&first->archive, job->world, NULL, error));
    VISTA_TRY(
        vista_archive_manifest(&first->archive, &reader->manifest_blob, &reader->manifest, error));
    reader->grid = vista_grid_of(reader->manifest.world->grid);
    VISTA_TRY(find_origin(reader, error));
    const vista_geoid_record *said = reader->manifest.geoid;
    const vista_datum datum = job->datum || !said                  ? job->datum
                              : said->heights == VISTA_HEIGHTS_SEA ? VISTA_DATUM_SEA
                                                                   : VISTA_DATUM_ELLIPSOID;
    VISTA_EACH (vista_export_worker, worker, reader->workers) {
        if (worker > first)
            VISTA_TRY(vista_archive_clone(&first->archive, &worker->archive, error));
        if (job->is_on_earth)
            VISTA_TRY(vista_earth_open(&worker->earth, reader->manifest.world->grid, reader->origin,
                                       datum, error));
    }
    return VISTA_OK;
}

vista_status vista_export_open(vista_export_reader *reader, vista_map_export *job,
                               vista_error *error)
{
    *reader = (vista_export_reader){job};
    while (reader->workers.count < vista_jobs_threads(job->threads))
        if (!VISTA_PUSH(NULL, reader->workers, (vista_export_worker){reader}))
            return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(open_workers(reader, error));
    const vista_manifest *m = &reader->manifest;
    const double *data = m->world->area; /* the rest of a globe is sea */
    reader->ground_area =
        !reader->grid->has_map_axes && isinf(job->area.min[0]) && data[0] < data[2]
            ? (vista_box){{data[0], 0, data[1]}, {data[2], 0, data[3]}}
            : job->area;
    for (listing l = {reader, m->layers}; l.layer < m->layers + m->layer_count; l.layer++)
        if (vista_role_is_drawn(l.layer->role))
            VISTA_TRY(vista_archive_walk(&reader->workers.items->archive, &l.layer->roots,
                                         list_tile, &l, error));
    return VISTA_OK;
}

void vista_export_close(vista_export_reader *reader)
{
    for (size_t i = reader->workers.count; i--;) {
        vista_earth_close(&reader->workers.items[i].earth);
        vista_archive_close(&reader->workers.items[i].archive);
    }
    VISTA_FREE_ARRAY(NULL, reader->workers);
    VISTA_FREE_ARRAY(NULL, reader->tiles);
    vista_bytes_free(&reader->manifest_blob);
}

void vista_export_progress(const vista_export_reader *reader, size_t done, size_t count)
{
    if (reader->job->progress)
        reader->job->progress("export", (double)done / (double)count);
}

vista_affine vista_export_local_frame(const vista_export_reader *reader, vista_vec3 point)
{
    double rotation[4];
    reader->grid->frame(point, rotation);
    return vista_affine_compose(point, rotation, (vista_vec3){1, 1, 1});
}

static vista_status check_needs(const vista_export_worker *worker, vista_limits needs,
                                vista_error *error)
{
    return vista_limits_hold(needs, vista_manifest_limits(&worker->reader->manifest))
               ? VISTA_OK
               : VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                            "a tile names a model, material or set that is not there");
}

/* A stored vertex is copied once for each run of one material and feature. */
typedef struct unpacking {
    const vista_mesh_blob *blob;
    vista_export_mesh *out;
    uint32_t *copies; /* by stored vertex: 1 more than the index of its last copy */
    vista_index owners;
} unpacking;

static vista_status copy_run(unpacking *u, uint32_t at, uint32_t end, uint32_t material,
                             uint32_t owner, vista_error *error)
{
    vista_geometry *geometry = &u->out->geometry;
    const size_t first = geometry->vertices.count;
    VISTA_TRY(vista_geometry_grow(geometry, VISTA_MIN(end - at, u->blob->mesh.vertex_count),
                                  end - at, error));
    for (; at < end; at++) {
        const uint32_t index = vista_mesh_index(&u->blob->mesh, at);
        if (u->copies[index] <= first) {
            vista_vertex vertex = vista_mesh_vertex(&u->blob->mesh, index);
            vertex.material = material;
            vertex.owner = owner;
            geometry->vertices.items[geometry->vertices.count++] = vertex;
            u->copies[index] = (uint32_t)geometry->vertices.count;
        }
        geometry->indices.items[geometry->indices.count++] = u->copies[index] - 1;
    }
    return VISTA_OK;
}

/* A feature that has several materials is stored once for each. */
static bool find_owner(unpacking *u, const vista_feature *feature, uint32_t *owner)
{
    if ((*owner = vista_index_find(&u->owners, feature->id)) != VISTA_NONE)
        return true;
    *owner = (uint32_t)u->out->features.count;
    return vista_index_put(NULL, &u->owners, feature->id, *owner) &&
           VISTA_PUSH(NULL, u->out->features, (vista_export_feature){feature->id, feature->set});
}

static vista_status copy_parts(unpacking *u, uint32_t index_count, vista_error *error)
{
    const vista_mesh *mesh = &u->blob->mesh;
    const vista_feature *features = u->blob->features;
    uint32_t next = 0;
    for (const vista_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        const uint32_t last = VISTA_MIN(part->first_index + part->index_count, index_count);
        if (!VISTA_PUSH(NULL, u->out->parts, *part))
            return VISTA_FAIL_MEMORY(error);
        for (uint32_t at = part->first_index, end; at < last; at = end) {
            uint32_t owner = VISTA_NONE;
            end = next < u->blob->feature_count ? features[next].first_index : last;
            if (end <= at && !find_owner(u, &features[next], &owner))
                return VISTA_FAIL_MEMORY(error);
            if (end <= at)
                end = at + features[next++].index_count;
            end = VISTA_MIN(end, last);
            VISTA_TRY(copy_run(u, at, end, part->material, owner, error));
        }
    }
    return VISTA_OK;
}

static vista_status unpack_mesh(const vista_mesh_blob *blob, bool with_skirts,
                                vista_export_mesh *out, vista_error *error)
{
    const vista_mesh *mesh = &blob->mesh;
    unpacking u = {blob, out, calloc(mesh->vertex_count + 1, sizeof *u.copies)};
    const vista_status status =
        u.copies
            ? copy_parts(&u, with_skirts ? mesh->index_count : mesh->surface_index_count, error)
            : VISTA_FAIL_MEMORY(error);
    free(u.copies);
    vista_index_free(NULL, &u.owners);
    VISTA_TRY(status);
    out->geometry.attributes = vista_mesh_attributes(mesh);
    return mesh->normals ? VISTA_OK : vista_geometry_shade_flat(&out->geometry, error);
}

vista_status vista_export_read_mesh(vista_export_worker *worker, const vista_blob_ref *ref,
                                    bool with_skirts, vista_export_mesh *mesh, vista_error *error)
{
    vista_bytes blob;
    vista_mesh_blob parsed;
    VISTA_TRY(vista_archive_read(&worker->archive, ref, &blob, error));
    vista_status status = vista_parse_mesh(blob, &parsed, error);
    if (status == VISTA_OK)
        status = check_needs(worker, parsed.needs, error);
    if (status == VISTA_OK)
        status = unpack_mesh(&parsed, with_skirts, mesh, error);
    vista_bytes_free(&blob);
    VISTA_TRY_IN(status, error, "%s", worker->archive.name);
    return VISTA_OK;
}

void vista_export_mesh_free(vista_export_mesh *mesh)
{
    vista_geometry_free(&mesh->geometry);
    VISTA_FREE_ARRAY(NULL, mesh->features);
    VISTA_FREE_ARRAY(NULL, mesh->parts);
}

static vista_status unpack_instances(const vista_instance_blob *blob, vista_placed_list *list,
                                     vista_error *error)
{
    if (!VISTA_RESERVE(NULL, *list, list->count + blob->count + 1))
        return VISTA_FAIL_MEMORY(error);
    size_t at = 0, listed = 0;
    for (const vista_run_record *run = blob->runs; run < blob->runs + blob->run_count; run++)
        for (const size_t end = at + run->count; at < end; at++) {
            vista_placed p = {
                .model = run->model, .set = run->set, .lists_id = run->flags & VISTA_RUN_LISTS_IDS};
            for (size_t k = 0; k < 3; k++)
                p.place[k] = blob->origin[k] + blob->places[at * 3 + k];
            memcpy(p.rotation, blob->rotations + at * 4, sizeof p.rotation);
            memcpy(p.scale, blob->scales + at * 3, sizeof p.scale);
            p.id = p.lists_id ? blob->ids[listed++]
                              : vista_derived_id(run->id_seed, p.place[0], p.place[2]);
            list->items[list->count++] = p;
        }
    return VISTA_OK;
}

vista_status vista_export_read_instances(vista_export_worker *worker, const vista_blob_ref *ref,
                                         vista_placed_list *list, vista_error *error)
{
    vista_bytes blob;
    vista_instance_blob parsed;
    VISTA_TRY(vista_archive_read(&worker->archive, ref, &blob, error));
    vista_status status = vista_parse_instances(blob, &parsed, error);
    if (status == VISTA_OK)
        status = check_needs(worker, parsed.needs, error);
    if (status == VISTA_OK)
        status = unpack_instances(&parsed, list, error);
    vista_bytes_free(&blob);
    VISTA_TRY_IN(status, error, "%s", worker->archive.name);
    return VISTA_OK;
}

vista_affine vista_placed_transform(const vista_placed *placed)
{
    double rotation[4], square = 0;
    for (int k = 0; k < 4; k++)
        square += (double)placed->rotation[k] * placed->rotation[k];
    for (int k = 0; k < 4; k++)
        rotation[k] = square > 0 ? placed->rotation[k] / sqrt(square) : k == 3;
    return vista_affine_compose(vista_placed_position(placed), rotation,
                                vista_vec3_widen(placed->scale));
}
