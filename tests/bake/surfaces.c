/* Measuring baked meshes, by code that shares nothing with the baker's. */
#include "tests/bake/fixture.h"

vista_vec3 vertex_at(const tile *t, uint32_t index_place)
{
    const vista_mesh *mesh = &t->mesh.mesh;
    const uint16_t *p = &mesh->positions[4 * vista_mesh_index(mesh, index_place)];
    double metres[3];
    for (int axis = 0; axis < 3; axis++)
        metres[axis] =
            t->record.origin[axis] + mesh->offset[axis] + (double)mesh->scale[axis] * p[axis];
    return vista_vec3_load(metres);
}

static double triangle_height(const vista_vec3 v[3], double x, double z)
{
    double height = 0, area = vista_cross(vista_sub(v[1], v[0]), vista_sub(v[2], v[0])).y;
    for (int i = 0; i < 3; i++) {
        vista_vec3 a = v[(i + 1) % 3], b = v[(i + 2) % 3];
        double part = (b.z - a.z) * (x - a.x) - (b.x - a.x) * (z - a.z);
        if (area <= 0 || part < -1e-5)
            return NAN;
        height += v[i].y * part / area;
    }
    return height;
}

double tile_height(const tile *t, double x, double z)
{
    vista_box box = vista_tile_box(&t->record);
    double height = NAN;
    if (vista_box_distance(&box, (vista_vec3){x, box.min[1], z}) > 0)
        return NAN;
    for (uint32_t i = 0; i < t->mesh.mesh.surface_index_count && isnan(height); i += 3)
        height = triangle_height(
            (vista_vec3[]){vertex_at(t, i), vertex_at(t, i + 1), vertex_at(t, i + 2)}, x, z);
    return height;
}

double ground_height(const world *w, double x, double z)
{
    double height = NAN;
    VISTA_EACH (const tile, t, w->tiles)
        if (t->role == VISTA_ROLE_TERRAIN && t->is_leaf && isnan(height))
            height = tile_height(t, x, z);
    return height;
}

static size_t first_from(const samples *sorted, double x)
{
    size_t low = 0;
    for (size_t high = sorted->count; low < high;)
        if (sorted->items[(low + high) / 2].x < x)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    return low;
}

static samples samples_in(const tile *t, const samples *all)
{
    const double inset = 1e-3; /* the box is rounded outward, and the projections differ a little */
    vista_box box = vista_tile_box(&t->record);
    samples own = {0};
    for (size_t i = first_from(all, box.min[0] + inset);
         i < all->count && all->items[i].x < box.max[0] - inset; i++)
        if (all->items[i].z > box.min[2] + inset && all->items[i].z < box.max[2] - inset)
            require(VISTA_PUSH(NULL, own, all->items[i]));
    return own;
}

double measure_tile(const tile *t, const samples *all)
{
    samples own = samples_in(t, all);
    bool *covered = calloc(own.count + 1, sizeof *covered);
    double worst = 0;
    require(covered);
    for (uint32_t k = 0; k < t->mesh.mesh.surface_index_count; k += 3) {
        vista_vec3 v[3] = {vertex_at(t, k), vertex_at(t, k + 1), vertex_at(t, k + 2)};
        vista_box box = vista_box_empty();
        for (int i = 0; i < 3; i++)
            vista_box_include(&box, v[i], 0.01);
        for (size_t i = first_from(&own, box.min[0]); i < own.count && own.items[i].x < box.max[0];
             i++) {
            vista_vec3 s = own.items[i];
            double height =
                s.z < box.min[2] || s.z > box.max[2] ? NAN : triangle_height(v, s.x, s.z);
            covered[i] |= !isnan(height);
            worst = fabs(height - s.y) > worst ? fabs(height - s.y) : worst;
        }
    }
    for (size_t i = 0; i < own.count; i++)
        require(covered[i]);
    free(covered);
    VISTA_FREE_ARRAY(NULL, own);
    return worst;
}
