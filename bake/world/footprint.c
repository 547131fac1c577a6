#include "bake/world/footprint.h"

#include <stdlib.h>

#include "bake/base/outline.h"
#include "bake/model/baked.h"
#include "src/content/mesh_shapes.h"
#include "store/world/unpack.h"

struct vista_footprint {
    uint64_t hash;
    uint8_t *bytes;
    vista_mesh_blob blob;
    vista_chunk *chunks;
};

/* It is read from the stored blob, since that is all that a reused model has. */
static vista_status fill(vista_footprint *f, const vista_packed *stored, vista_error *error)
{
    vista_unpacker unpacker = {0};
    f->hash = stored->ref.hash;
    if (!(f->bytes = malloc(stored->ref.size)))
        return VISTA_FAIL_MEMORY(error);
    const vista_status status =
        vista_unpack(&unpacker, (vista_bytes){stored->frame, stored->frame_size}, stored->ref.hash,
                     f->bytes, stored->ref.size, error);
    vista_unpacker_free(&unpacker);
    VISTA_TRY(status);
    VISTA_TRY(vista_parse_mesh((vista_bytes){f->bytes, stored->ref.size}, &f->blob, error));
    f->chunks = calloc(f->blob.mesh.index_count / VISTA_CHUNK_INDICES + 1, sizeof *f->chunks);
    if (!f->chunks)
        return VISTA_FAIL_MEMORY(error);
    vista_mesh_measure(&f->blob, f->chunks, NULL, false);
    return VISTA_OK;
}

vista_status vista_footprint_make(const vista_baked_model *model, vista_footprint **footprint,
                                  vista_error *error)
{
    const uint32_t level =
        vista_solid_level(model->levels.errors, model->levels.count, model->facts.radius);
    *footprint = calloc(1, sizeof **footprint);
    return *footprint ? fill(*footprint, &model->stored[level], error) : VISTA_FAIL_MEMORY(error);
}

void vista_footprint_free(vista_footprint *footprint)
{
    if (!footprint)
        return;
    free(footprint->bytes);
    free(footprint->chunks);
    free(footprint);
}

uint64_t vista_footprint_hash(const vista_footprint *footprint)
{
    return footprint->hash;
}

vista_projection vista_projection_of(const double rotation[4], vista_vec3 scale)
{
    const double length = hypot(vista_length(vista_vec3_load(rotation)), rotation[3]);
    const double q[] = {rotation[0] / length, rotation[1] / length, rotation[2] / length,
                        rotation[3] / length};
    return (vista_projection){vista_mul(vista_unrotate(q, (vista_vec3){1, 0, 0}), scale),
                              vista_mul(vista_unrotate(q, (vista_vec3){0, 0, 1}), scale)};
}

bool vista_triangle_is_near(const vista_point corners[3], vista_point at, double distance)
{
    int turns = 0;
    for (int i = 0; i < 3; i++) {
        const vista_point a = corners[i], b = corners[(i + 1) % 3];
        if (vista_segment_distance(a, b, at) <= distance)
            return true;
        const double turn = vista_turn(a, b, at);
        turns += (turn > 0) - (turn < 0);
    }
    return abs(turns) == 3;
}

/* Along one row of the projection. */
static double gap_to_box(const vista_box *box, vista_vec3 row, double at)
{
    const vista_vec3 low = vista_vec3_load(box->min), high = vista_vec3_load(box->max);
    const vista_vec3 size = vista_mul(vista_sub(high, low), row);
    return fabs(at - vista_dot(vista_add(low, high), row) / 2) -
           (fabs(size.x) + fabs(size.y) + fabs(size.z)) / 2;
}

static bool chunk_is_near(const vista_mesh *mesh, uint32_t first, const vista_projection *by,
                          vista_point at, double distance)
{
    const uint32_t end = VISTA_MIN(first + VISTA_CHUNK_INDICES, mesh->surface_index_count);
    for (uint32_t index = first; index < end; index += 3) {
        vista_point corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            const vista_vec3 p = vista_mesh_metres(mesh, vista_mesh_corner(mesh, index + i));
            corners[i] = (vista_point){vista_dot(p, by->x), vista_dot(p, by->z)};
        }
        if (vista_triangle_is_near(corners, at, distance))
            return true;
    }
    return false;
}

bool vista_footprint_is_near(const vista_footprint *footprint, const vista_projection *by,
                             vista_point at, double distance)
{
    const vista_mesh *mesh = &footprint->blob.mesh;
    for (uint32_t first = 0; first < mesh->surface_index_count; first += VISTA_CHUNK_INDICES) {
        const vista_box box =
            vista_chunk_box(mesh, &footprint->chunks[first / VISTA_CHUNK_INDICES]);
        if (gap_to_box(&box, by->x, at.x) <= distance &&
            gap_to_box(&box, by->z, at.z) <= distance &&
            chunk_is_near(mesh, first, by, at, distance))
            return true;
    }
    return false;
}
