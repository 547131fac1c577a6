/* A trunk shows in a level cut through a tree as a ring of solid triangles. Blades and crossed
 * pictures enclose no area, and a bush is too wide for its height. */
#include "bake/model/trunk.h"

static const double SHORTEST_TREE = 1, BREAST_HEIGHT = 1.3; /* metres */
static const double LEAST_FILL = 0.1; /* of the circle round a cut, what its wood must fill */
static const double WIDEST = 0.25;    /* a radius, over the tree's height */
enum { LOW_CUTS = 4, RISES = 24 };

typedef struct tree {
    const vista_geometry *geometry;
    const vista_palette *palette;
} tree;

typedef struct cut {
    vista_box box;            /* of its outline */
    double area;              /* signed */
    double nearest, farthest; /* from the point that it was made about */
    uint32_t material;
} cut;

/* Where a triangle crosses a height, in the direction that its winding gives. */
static bool cross(const tree *t, size_t at, double height, vista_vec3 ends[2])
{
    int found = 0;
    for (size_t i = 0; i < 3; i++) {
        const vista_vec3 a = vista_vec3_widen(vista_geometry_corner(t->geometry, at + i)->position),
                         b = vista_vec3_widen(
                             vista_geometry_corner(t->geometry, at + (i + 1) % 3)->position);
        if ((a.y < height) == (b.y < height))
            continue;
        ends[a.y < height] =
            vista_add(a, vista_times(vista_sub(b, a), (height - a.y) / (b.y - a.y)));
        found++;
    }
    return found &&
           !vista_palette_is_foliage(t->palette, vista_geometry_corner(t->geometry, at)->material);
}

static double distance_to(vista_vec3 from, vista_vec3 to)
{
    const vista_vec3 way = vista_sub(to, from);
    const double share = -vista_dot(from, way) / fmax(vista_dot(way, way), 1e-30);
    return vista_length(vista_add(from, vista_times(way, VISTA_CLAMP(share, 0, 1))));
}

static cut cut_about(const tree *t, vista_vec3 point)
{
    cut c = {vista_box_empty(), .nearest = INFINITY};
    vista_vec3 ends[2] = {{0}};
    for (size_t at = 0; at < t->geometry->indices.count; at += 3) {
        if (!cross(t, at, point.y, ends))
            continue;
        const vista_vec3 from = vista_sub(ends[0], point), to = vista_sub(ends[1], point);
        vista_box_include(&c.box, ends[0], 0);
        vista_box_include(&c.box, ends[1], 0);
        c.area += vista_cross(from, to).y / 2;
        c.nearest = fmin(c.nearest, distance_to(from, to));
        c.farthest = fmax(c.farthest, fmax(vista_length(from), vista_length(to)));
        c.material = vista_geometry_corner(t->geometry, at)->material;
    }
    return c;
}

typedef struct ring {
    vista_vec3 center;
    double radius; /* INFINITY if the cut is no ring */
    uint32_t material;
} ring;

static ring ring_at(const tree *t, double height)
{
    const cut rough = cut_about(t, (vista_vec3){0, height, 0});
    if (rough.nearest == INFINITY)
        return (ring){.radius = INFINITY};
    const vista_vec3 center =
        vista_times(vista_add(vista_vec3_load(rough.box.min), vista_vec3_load(rough.box.max)), 0.5);
    const cut c = cut_about(t, center);
    const bool is_ring = fabs(c.area) > LEAST_FILL * VISTA_PI * c.farthest * c.farthest;
    return (ring){center, is_ring ? c.farthest : INFINITY, c.material};
}

/* At breast height, unless low branches make it much wider there than further down. */
static ring foot_of(const tree *t, double ground, double height)
{
    ring rings[LOW_CUTS];
    double narrowest = INFINITY;
    for (int i = 0; i < LOW_CUTS; i++) {
        rings[i] = ring_at(t, ground + ldexp(fmin(BREAST_HEIGHT, height / 5), -i));
        narrowest = fmin(narrowest, rings[i].radius);
    }
    const ring *best = rings;
    while (best->radius > 1.5 * narrowest)
        best++;
    return *best;
}

bool vista_trunk_find(const vista_geometry *geometry, const vista_palette *palette,
                      vista_collider_record *capsule)
{
    const tree t = {geometry, palette};
    const vista_box box = vista_geometry_bounds(geometry);
    /* Roots reach below the origin, unless that is in the middle of the model. */
    const double ground = -box.min[1] < box.max[1] / 4 ? fmax(box.min[1], 0) : box.min[1],
                 height = box.max[1] - ground;
    const ring foot =
        height >= SHORTEST_TREE ? foot_of(&t, ground, height) : (ring){.radius = INFINITY};
    if (!(foot.radius <= WIDEST * height))
        return false;
    /* It rises for as long as wood stays within it, so none of it is farther from wood than this.
     */
    double top = foot.center.y, stray = 0;
    for (int i = 1; i < RISES; i++) {
        const vista_vec3 point = {foot.center.x, ground + height * i / RISES, foot.center.z};
        const double nearest = cut_about(&t, point).nearest;
        if (point.y > foot.center.y && nearest > foot.radius)
            break;
        top = fmax(top, point.y);
        stray = nearest < INFINITY ? fmax(stray, nearest) : stray;
    }
    vista_vec3_narrow(capsule->low, (vista_vec3){foot.center.x, box.min[1], foot.center.z});
    vista_vec3_narrow(capsule->high, (vista_vec3){foot.center.x, top, foot.center.z});
    capsule->radius = (float)foot.radius;
    capsule->error = (float)(foot.radius + stray);
    capsule->material = foot.material;
    return true;
}
