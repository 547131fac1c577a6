#include "bake/terrain/ground.h"

#include "bake/terrain/tin.h"

enum { BIN_STEPS = VISTA_TILE_STEPS / VISTA_GROUND_BINS + 1 };

void vista_ground_begin(vista_ground *ground, vista_spill *spill, uint32_t root_count)
{
    *ground = (vista_ground){.spill = spill, .root_count = root_count, .next_child = root_count};
}

vista_status vista_ground_add(vista_ground *ground, vista_writer *writer,
                              const vista_tile_draft *draft, const vista_packed *blobs,
                              uint32_t blob_count, uint32_t child_count, vista_error *error)
{
    vista_ground_tile tile = {
        *draft, (uint32_t)ground->blobs.count, blob_count, ground->next_child, child_count, 0, 0};
    ground->next_child += child_count;
    for (uint32_t i = 0; i < blob_count; i++) {
        VISTA_TRY(vista_writer_put(writer, &blobs[i], error));
        if (!VISTA_PUSH(NULL, ground->blobs, blobs[i].ref))
            return VISTA_FAIL_MEMORY(error);
    }
    if (child_count == 0 && blob_count > 0) {
        tile.frame_size = blobs->frame_size;
        VISTA_TRY(vista_spill_append(ground->spill, blobs->frame, blobs->frame_size,
                                     &tile.frame_offset, error));
    }
    return VISTA_PUSH(NULL, ground->tiles, tile) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status add_branch(const vista_ground *ground, uint32_t index, vista_tile_tree *tree,
                               uint32_t *added, vista_error *error)
{
    const vista_ground_tile *tile = &ground->tiles.items[index];
    uint32_t children[4];
    for (uint32_t i = 0; i < tile->child_count; i++)
        VISTA_TRY(add_branch(ground, tile->first_child + i, tree, &children[i], error));
    return vista_tree_add(tree, &tile->draft,
                          tile->blob_count ? &ground->blobs.items[tile->first_blob] : NULL,
                          tile->blob_count, children, tile->child_count, added, error);
}

vista_status vista_ground_finish(const vista_ground *ground, vista_writer *writer,
                                 vista_error *error)
{
    vista_tile_tree tree = {0};
    vista_status status = VISTA_OK;
    for (uint32_t root = 0; root < ground->root_count && status == VISTA_OK; root++)
        status = add_branch(ground, root, &tree, NULL, error);
    if (status == VISTA_OK)
        status = vista_writer_add_layer(writer, "terrain", VISTA_ROLE_TERRAIN, 0, &tree, error);
    vista_tree_free(&tree);
    return status;
}

void vista_ground_free(vista_ground *ground)
{
    VISTA_FREE_ARRAY(NULL, ground->tiles);
    VISTA_FREE_ARRAY(NULL, ground->blobs);
}

const vista_ground_tile *vista_ground_leaf(const vista_ground *ground, vista_point at)
{
    uint32_t first = 0, count = ground->root_count;
    while (count > 0) {
        const vista_ground_tile *tile = &ground->tiles.items[first + --count];
        if (!vista_rect_holds(vista_rect_under(&tile->draft.box), at))
            continue;
        if (tile->child_count == 0)
            return tile;
        first = tile->first_child, count = tile->child_count;
    }
    return NULL;
}

static const uint16_t *corner(const vista_mesh *mesh, uint32_t triangle, int which)
{
    return &mesh->positions[4 * vista_mesh_index(mesh, 3 * triangle + which)];
}

/* Counts a triangle in the bins that its box touches, or with `list` enters it there. */
static void bin_triangle(vista_ground_probe *probe, uint32_t triangle, uint16_t *list)
{
    int low[3] = {INT32_MAX, 0, INT32_MAX}, high[3] = {0};
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis += 2) {
            int bin = corner(&probe->mesh, triangle, i)[axis] / BIN_STEPS;
            low[axis] = VISTA_MIN(low[axis], bin);
            high[axis] = VISTA_MIN(VISTA_MAX(high[axis], bin), VISTA_GROUND_BINS - 1);
        }
    for (int z = low[2]; z <= high[2]; z++)
        for (int x = low[0]; x <= high[0]; x++) {
            uint32_t at = probe->bin_ends[z * VISTA_GROUND_BINS + x]++;
            if (list)
                list[at] = (uint16_t)triangle;
        }
}

static bool bin_triangles(vista_ground_probe *probe)
{
    uint32_t count = probe->mesh.surface_index_count / 3, total = 0;
    memset(probe->bin_ends, 0, sizeof probe->bin_ends);
    for (uint32_t i = 0; i < count; i++)
        bin_triangle(probe, i, NULL);
    for (size_t bin = 0; bin < VISTA_COUNT_OF(probe->bin_ends); bin++) {
        uint32_t size = probe->bin_ends[bin];
        probe->bin_ends[bin] = total;
        total += size;
    }
    if (!VISTA_RESERVE(NULL, probe->binned, total + 1))
        return false;
    for (uint32_t i = 0; i < count; i++)
        bin_triangle(probe, i, probe->binned.items);
    return true;
}

static vista_status enter_leaf(vista_ground_probe *probe, const vista_ground_tile *leaf,
                               vista_error *error)
{
    const vista_blob_ref *ref = &probe->ground->blobs.items[leaf->first_blob];
    vista_mesh_blob parsed;
    probe->leaf = NULL;
    if (!VISTA_RESERVE(NULL, probe->frame, leaf->frame_size) ||
        !VISTA_RESERVE(NULL, probe->decoded, ref->size))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_spill_read(probe->ground->spill, leaf->frame_offset, probe->frame.items,
                               leaf->frame_size, error));
    VISTA_TRY(vista_unpack(&probe->unpacker, (vista_bytes){probe->frame.items, leaf->frame_size},
                           ref->hash, probe->decoded.items, ref->size, error));
    VISTA_TRY(vista_parse_mesh((vista_bytes){probe->decoded.items, ref->size}, &parsed, error));
    probe->mesh = parsed.mesh;
    if (!bin_triangles(probe))
        return VISTA_FAIL_MEMORY(error);
    probe->leaf = leaf;
    return VISTA_OK;
}

/* `p` is in steps of the lattice. */
static vista_ground_hit hit_triangle(const vista_mesh *mesh, uint32_t triangle, vista_point p)
{
    const double slack = 1e-9;
    const uint16_t *a = corner(mesh, triangle, 0), *b = corner(mesh, triangle, 1),
                   *c = corner(mesh, triangle, 2);
    vista_vec3 ab = {b[0] - a[0], b[1] - a[1], b[2] - a[2]};
    vista_vec3 ac = {c[0] - a[0], c[1] - a[1], c[2] - a[2]};
    vista_vec3 normal = vista_cross(ab, ac);
    double x = p.x - a[0], z = p.z - a[2];
    double toward_b = z * ac.x - x * ac.z, toward_c = x * ab.z - z * ab.x;
    if (VISTA_MIN(toward_b, toward_c) < -slack * normal.y ||
        toward_b + toward_c > (1 + slack) * normal.y)
        return (vista_ground_hit){0};
    double height = a[1] + (toward_b * ab.y + toward_c * ac.y) / normal.y;
    double rise = sqrt(normal.x * normal.x + normal.z * normal.z) / normal.y;
    return (vista_ground_hit){true, mesh->offset[1] + mesh->scale[1] * height,
                              rise * mesh->scale[1] / mesh->scale[0]};
}

vista_status vista_ground_height(vista_ground_probe *probe, vista_point at, vista_ground_hit *hit,
                                 vista_error *error)
{
    const vista_ground_tile *leaf = vista_ground_leaf(probe->ground, at);
    *hit = (vista_ground_hit){0};
    if (!leaf || leaf->blob_count == 0)
        return VISTA_OK;
    if (leaf != probe->leaf)
        VISTA_TRY(enter_leaf(probe, leaf, error));
    vista_point p = {(at.x - leaf->draft.origin[0]) / probe->mesh.scale[0],
                     (at.z - leaf->draft.origin[2]) / probe->mesh.scale[2]};
    int bin = VISTA_CLAMP((int)p.z, 0, VISTA_TILE_STEPS) / BIN_STEPS * VISTA_GROUND_BINS +
              VISTA_CLAMP((int)p.x, 0, VISTA_TILE_STEPS) / BIN_STEPS;
    for (uint32_t i = bin ? probe->bin_ends[bin - 1] : 0; i < probe->bin_ends[bin] && !hit->found;
         i++)
        *hit = hit_triangle(&probe->mesh, probe->binned.items[i], p);
    return VISTA_OK;
}

void vista_ground_probe_free(vista_ground_probe *probe)
{
    vista_unpacker_free(&probe->unpacker);
    VISTA_FREE_ARRAY(NULL, probe->frame);
    VISTA_FREE_ARRAY(NULL, probe->decoded);
    VISTA_FREE_ARRAY(NULL, probe->binned);
}
