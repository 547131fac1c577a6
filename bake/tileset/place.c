/* From the tileset's coordinates into the world, as instances or as the one merged mesh. */
#include <stdlib.h>

#include "bake/tileset/reader.h"

#define FARTHEST 1e8 /* metres from the world's origin */
#define LARGEST_REPEATED                                                                           \
    200 /* metres: what is larger is likelier a tile of ground than a model                        \
         */

vista_vec3 vista_tileset_to_world(const vista_tileset_reader *r, vista_vec3 point)
{
    return vista_affine_point(&r->turn, vista_earth_to_world(&r->earth, point));
}

/* The transform into the world that is true near one point of a mesh. */
static vista_affine near_in_world(const vista_tileset_reader *r, const vista_affine *transform,
                                  vista_vec3 point)
{
    const vista_vec3 at = vista_earth_to_world(&r->earth, vista_affine_point(transform, point));
    const vista_affine near = vista_earth_near(&r->earth, at);
    vista_affine back = vista_affine_invert(&near);
    back.origin = vista_add(back.origin, at);
    back = vista_affine_join(&r->turn, &back);
    return vista_affine_join(&back, transform);
}

static vista_status check_place(const vista_tileset_reader *r, vista_vec3 at)
{
    return vista_length(at) < FARTHEST
               ? VISTA_OK
               : VISTA_FAIL(
                     r->error, VISTA_ERROR_LIMIT,
                     "a part of it lies too far away for a flat world; give that an \"area\"");
}

/* A triangle belongs to one feature, so one whose corners differ gets corners of its own. */
static vista_status separate_owners(vista_geometry *merged, size_t first_index, vista_error *error)
{
    for (size_t at = first_index; at < merged->indices.count; at++) {
        vista_vertex corner = *vista_geometry_corner(merged, at);
        const uint32_t owner = vista_geometry_corner(merged, at - at % 3)->owner;
        if (corner.owner == owner)
            continue;
        VISTA_TRY(vista_geometry_grow(merged, 1, 0, error));
        corner.owner = owner;
        merged->indices.items[at] = (uint32_t)merged->vertices.count;
        merged->vertices.items[merged->vertices.count++] = corner;
    }
    return VISTA_OK;
}

vista_status vista_tileset_merge(vista_tileset_reader *r, const vista_geometry *geometry,
                                 const vista_affine *transform, uint32_t owner)
{
    vista_tileset_source *out = r->out;
    vista_geometry *merged = &out->source.meshes.items[VISTA_MERGED_MESH].geometry;
    const size_t first = merged->vertices.count, first_index = merged->indices.count;
    const vista_affine near =
        near_in_world(r, transform, vista_vec3_widen(geometry->vertices.items->position));
    VISTA_TRY_IN(vista_geometry_append(merged, geometry, &near, r->error), r->error,
                 "give the world a smaller \"area\"");
    /* That turned the normals. The positions must follow the map. */
    for (size_t i = 0; i < geometry->vertices.count; i++) {
        vista_vertex *vertex = &merged->vertices.items[first + i];
        const vista_vec3 own = vista_vec3_widen(geometry->vertices.items[i].position);
        const vista_vec3 at = vista_tileset_to_world(r, vista_affine_point(transform, own));
        VISTA_TRY(check_place(r, at));
        if (first + i == 0)
            out->anchor = (vista_vec3){round(at.x), round(at.y), round(at.z)};
        vista_vec3_narrow(vertex->position, vista_sub(at, out->anchor));
        if ((vertex->owner = vertex->owner ? vertex->owner : owner))
            out->features.items[vertex->owner - 1].is_merged = true;
    }
    return separate_owners(merged, first_index, r->error);
}

/* Instances cannot share an id, so those of one feature get further ones. */
static vista_status claim_feature(vista_tileset_reader *r, uint32_t *index)
{
    vista_tileset_source *out = r->out;
    vista_tileset_feature feature = out->features.items[*index];
    if (feature.is_merged || feature.is_instance) {
        const uint64_t key = vista_hash_mix(feature.id, 0);
        const uint32_t copy = vista_index_find(&r->copies, key) + 1;
        feature = (vista_tileset_feature){vista_hash_mix(key, copy), feature.properties};
        *index = (uint32_t)out->features.count;
        if (!vista_index_put(NULL, &r->copies, key, copy) ||
            !VISTA_PUSH(NULL, out->features, feature))
            return VISTA_FAIL_MEMORY(r->error);
    }
    out->features.items[*index].is_instance = true;
    return VISTA_OK;
}

typedef struct mesh_facts {
    size_t use_count;
    vista_box box;
    bool is_model;
} mesh_facts;

/* Whether it is instanced or repeated, is not sheared, and has its origin near itself. */
static bool suits_instance(const vista_mesh_use *use, const mesh_facts *mesh)
{
    vista_pose pose;
    vista_box box = vista_box_empty();
    vista_box_include_moved(&box, &mesh->box, &use->transform);
    vista_box_include(&box, use->transform.origin, 0);
    const double size = vista_length(vista_sub(vista_vec3_load(box.max), vista_vec3_load(box.min)));
    return (use->is_instanced || (mesh->use_count > 1 && size < LARGEST_REPEATED)) &&
           vista_affine_split(&use->transform, &pose);
}

static vista_status add_instance(vista_tileset_reader *r, const vista_mesh_use *use)
{
    const vista_affine placed = near_in_world(r, &use->transform, (vista_vec3){0, 0, 0});
    vista_tileset_instance made = {placed.origin, .mesh = use->mesh, .feature = use->feature};
    VISTA_TRY(check_place(r, placed.origin));
    if (!vista_affine_split(&placed, &made.pose) ||
        !vista_rect_holds(r->options->area, (vista_point){placed.origin.x, placed.origin.z}))
        return VISTA_OK;
    VISTA_TRY(claim_feature(r, &made.feature));
    return VISTA_PUSH(NULL, r->out->instances, made) ? VISTA_OK : VISTA_FAIL_MEMORY(r->error);
}

/* What is merged comes first, and so keeps its id. */
static vista_status settle(vista_tileset_reader *r, mesh_facts *facts)
{
    vista_tileset_source *out = r->out;
    vista_source_mesh *meshes = out->source.meshes.items;
    VISTA_EACH (const vista_mesh_use, use, r->uses)
        if (!facts[use->mesh].use_count++)
            facts[use->mesh].box = vista_geometry_bounds(&meshes[use->mesh].geometry);
    VISTA_EACH (vista_mesh_use, use, r->uses) {
        const uint32_t owner = out->features.items[use->feature].is_named ? use->feature + 1 : 0;
        if ((use->is_instanced = suits_instance(use, &facts[use->mesh])))
            continue;
        VISTA_TRY(vista_tileset_merge(r, &meshes[use->mesh].geometry, &use->transform, owner));
        if (facts[use->mesh].use_count == 1)
            vista_geometry_free(&meshes[use->mesh].geometry);
    }
    VISTA_EACH (const vista_mesh_use, use, r->uses)
        if (use->is_instanced)
            VISTA_TRY(add_instance(r, use));
    VISTA_EACH (const vista_tileset_instance, instance, out->instances)
        facts[instance->mesh].is_model = true;
    for (size_t i = VISTA_MERGED_MESH + 1; i < out->source.meshes.count; i++)
        if (!facts[i].is_model)
            vista_geometry_free(&meshes[i].geometry);
    return VISTA_OK;
}

vista_status vista_tileset_settle_uses(vista_tileset_reader *r)
{
    mesh_facts *facts = calloc(r->out->source.meshes.count, sizeof *facts);
    const vista_status status = facts ? settle(r, facts) : VISTA_FAIL_MEMORY(r->error);
    free(facts);
    return status;
}
