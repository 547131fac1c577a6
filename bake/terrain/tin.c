/* Bowyer and Watson's insertion: clear the triangles whose circles hold the new vertex, and join
 * it to the rim of the cavity. */
#include "bake/terrain/tin.h"

#include <math.h>

static const int next[3] = {1, 2, 0};

static void add_vertex(vista_tin *tin, vista_tin_point vertex)
{
    if (tin->bend.down > 0)
        tin->shrinks[tin->vertex_count] =
            (float)fabs(cos(tin->bend.latitude + vertex.z * tin->bend.latitude_step));
    tin->vertices[tin->vertex_count++] = vertex;
}

void vista_tin_start(vista_tin *tin, const vista_tin_point corners[4])
{
    tin->vertex_count = 0;
    tin->triangle_count = 2;
    for (int i = 0; i < 4; i++)
        add_vertex(tin, corners[i]);
    tin->triangles[0] = (vista_tin_triangle){{0, 1, 3}, {VISTA_NO_TRIANGLE, VISTA_NO_TRIANGLE, 1}};
    tin->triangles[1] = (vista_tin_triangle){{0, 3, 2}, {0, VISTA_NO_TRIANGLE, VISTA_NO_TRIANGLE}};
}

/* Positive if the sample is on the inner side of the edge from `a` to `b`. */
static int64_t side_of(const vista_tin_point *a, const vista_tin_point *b, vista_tin_point sample)
{
    return (int64_t)(b->x - a->x) * (sample.z - a->z * VISTA_SUBSTEPS) -
           (int64_t)(b->z - a->z) * (sample.x - a->x * VISTA_SUBSTEPS);
}

/* The weights are those of the corners, at any scale. */
static double sag_at(const vista_tin *tin, const vista_tin_triangle *t, const double weights[3])
{
    double sag = 0, total = weights[0] + weights[1] + weights[2];
    for (int i = 0; i < 3; i++) {
        const uint16_t from = t->corners[i], to = t->corners[next[i]];
        const double x = tin->vertices[from].x - tin->vertices[to].x;
        const double z = tin->vertices[from].z - tin->vertices[to].z;
        sag += weights[i] * weights[next[i]] *
               (tin->bend.across * x * x * tin->shrinks[from] * tin->shrinks[to] +
                tin->bend.down * z * z);
    }
    return sag / (total * total);
}

double vista_tin_height(const vista_tin *tin, vista_tin_point sample, uint16_t *triangle)
{
    for (;;) {
        const vista_tin_triangle *t = &tin->triangles[*triangle];
        const vista_tin_point *a = &tin->vertices[t->corners[0]],
                              *b = &tin->vertices[t->corners[1]],
                              *c = &tin->vertices[t->corners[2]];
        int64_t ab = side_of(a, b, sample), bc = side_of(b, c, sample), ca = side_of(c, a, sample);
        if ((ab | bc | ca) >= 0)
            return ((double)bc * a->y + (double)ca * b->y + (double)ab * c->y) /
                       (double)(ab + bc + ca) -
                   (tin->bend.down > 0
                        ? sag_at(tin, t, (const double[]){(double)bc, (double)ca, (double)ab})
                        : 0);
        *triangle = t->across[ab < 0 ? 0 : bc < 0 ? 1 : 2];
    }
}

/* The circles are squashed a little along one diagonal. The four corners of a grid's cell would
 * otherwise lie on one, and rounding would pick its diagonal at random. */
static bool circle_holds(const vista_tin *tin, const vista_tin_triangle *t, vista_tin_point p)
{
    enum { ROUNDNESS = 16 };
    double x[3], z[3], lifts[3], areas[3];
    for (int i = 0; i < 3; i++) {
        x[i] = tin->vertices[t->corners[i]].x - p.x;
        z[i] = tin->vertices[t->corners[i]].z - p.z;
    }
    for (int i = 0; i < 3; i++) {
        lifts[i] = ROUNDNESS * (x[i] * x[i] + z[i] * z[i]) - x[i] * z[i];
        areas[i] = x[next[i]] * z[next[next[i]]] - x[next[next[i]]] * z[next[i]];
    }
    const double sum = lifts[0] * areas[0] + lifts[1] * areas[1] + lifts[2] * areas[2];
    if (fabs(sum) > 0x1p20)
        return sum > 0;
    uint64_t exact = 0; /* the products may overflow, but their sum is near 0 */
    for (int i = 0; i < 3; i++)
        exact += (uint64_t)(int64_t)lifts[i] * (uint64_t)(int64_t)areas[i];
    return (int64_t)exact > 0;
}

static int edge_from(const vista_tin_triangle *t, uint16_t vertex)
{
    return t->corners[0] == vertex ? 0 : t->corners[1] == vertex ? 1 : 2;
}

static vista_tin_point as_sample(vista_tin_point vertex)
{
    return (vista_tin_point){vertex.x * VISTA_SUBSTEPS, vertex.z * VISTA_SUBSTEPS, vertex.y};
}

/* Widens the cavity through one edge of a cleared triangle, which lists the rim in order. */
static void dig(const vista_tin *tin, const vista_tin_triangle *t, int edge, vista_tin_point vertex,
                vista_fan *fan)
{
    uint16_t from = t->corners[edge], to = t->corners[next[edge]], outside = t->across[edge];
    if (outside != VISTA_NO_TRIANGLE && circle_holds(tin, &tin->triangles[outside], vertex)) {
        const vista_tin_triangle *beyond = &tin->triangles[outside];
        int first = edge_from(beyond, from);
        fan->triangles[fan->replaced_count++] = outside;
        dig(tin, beyond, first, vertex, fan);
        dig(tin, beyond, next[first], vertex, fan);
    } else if (side_of(&tin->vertices[from], &tin->vertices[to], as_sample(vertex)) > 0) {
        fan->rim[fan->count++] = (struct vista_rim_edge){from, to, outside};
    }
}

static void close_fan(vista_tin *tin, uint16_t vertex, vista_fan *fan)
{
    for (uint32_t i = fan->replaced_count; i < fan->count; i++)
        fan->triangles[i] = (uint16_t)tin->triangle_count++;
    for (uint32_t i = 0; i < fan->count; i++) {
        uint32_t after = i + 1 < fan->count ? i + 1 : 0, before = (i ? i : fan->count) - 1;
        struct vista_rim_edge edge = fan->rim[i];
        tin->triangles[fan->triangles[i]] = (vista_tin_triangle){
            {edge.from, edge.to, vertex},
            {edge.outside,
             fan->rim[after].from == edge.to ? fan->triangles[after] : VISTA_NO_TRIANGLE,
             fan->rim[before].to == edge.from ? fan->triangles[before] : VISTA_NO_TRIANGLE}};
        if (edge.outside != VISTA_NO_TRIANGLE) {
            vista_tin_triangle *outside = &tin->triangles[edge.outside];
            outside->across[edge_from(outside, edge.to)] = fan->triangles[i];
        }
    }
}

bool vista_tin_insert(vista_tin *tin, vista_tin_point vertex, uint16_t near, vista_fan *fan)
{
    vista_tin_height(tin, as_sample(vertex), &near);
    const vista_tin_triangle *home = &tin->triangles[near];
    for (int i = 0; i < 3; i++) {
        const vista_tin_point *corner = &tin->vertices[home->corners[i]];
        if (corner->x == vertex.x && corner->z == vertex.z)
            return false;
    }
    fan->count = 0;
    fan->replaced_count = 1;
    fan->triangles[0] = near;
    for (int edge = 0; edge < 3; edge++)
        dig(tin, home, edge, vertex, fan);
    add_vertex(tin, vertex);
    close_fan(tin, (uint16_t)(tin->vertex_count - 1), fan);
    return true;
}
