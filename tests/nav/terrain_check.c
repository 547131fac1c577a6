#include "tests/nav/terrain_check.h"

enum { SIDE = 256 }; /* bins */
static const double POST_RADIUS = 0.5, SLACK = 0.005;
/* Heights are known at the middles of cells of a metre, and the ground may fold between them. */
static const double FOLD = 0.6;

typedef enum kind { GROUND, BUILDING, POST } kind;

typedef struct shape {
    kind kind;
    vista_vec3 corners[3]; /* a post has one, three times */
} shape;

typedef VISTA_ARRAY(shape) shapes;

static struct {
    vista_box bounds;
    double radius, slope;
    shapes bins[SIDE][SIDE];
} known;

static int bin_of(double metres, int axis)
{
    const double share =
        (metres - known.bounds.min[axis]) / (known.bounds.max[axis] - known.bounds.min[axis]);
    return (int)VISTA_CLAMP(share * SIDE, 0, SIDE - 1);
}

static void add(shape s)
{
    vista_box box = vista_box_empty();
    for (int i = 0; i < 3; i++)
        vista_box_include(&box, s.corners[i], known.radius + POST_RADIUS);
    for (int z = bin_of(box.min[2], 2); z <= bin_of(box.max[2], 2); z++)
        for (int x = bin_of(box.min[0], 0); x <= bin_of(box.max[0], 0); x++)
            require(VISTA_PUSH(NULL, known.bins[z][x], s));
}

void terrain_check_begin(const char *path, double radius, double slope)
{
    const world *w = read_world(path);
    known.bounds = w->manifest.world->bounds;
    known.radius = radius, known.slope = slope;
    for (int i = 0; i < SIDE * SIDE; i++)
        known.bins[i / SIDE][i % SIDE].count = 0;
    VISTA_EACH (const tile, t, w->tiles) {
        const bool counts = t->is_leaf && t->role != VISTA_ROLE_OBJECTS;
        for (uint32_t i = 0; counts && i < t->mesh.mesh.surface_index_count; i += 3)
            add((shape){t->role == VISTA_ROLE_TERRAIN ? GROUND : BUILDING,
                        {vertex_at(t, i), vertex_at(t, i + 1), vertex_at(t, i + 2)}});
    }
    VISTA_EACH (const instance, each, w->instances)
        add((shape){POST, {each->at, each->at, each->at}});
}

static vista_vec3 flat(vista_vec3 v)
{
    return (vista_vec3){v.x, 0, v.z};
}

/* Seen from above; 0 inside. */
static double distance_to(const shape *s, vista_vec3 foot)
{
    double nearest = INFINITY;
    int turns = 0;
    for (int i = 0; i < 3; i++) {
        const vista_vec3 edge = flat(vista_sub(s->corners[(i + 1) % 3], s->corners[i]));
        const vista_vec3 off = flat(vista_sub(foot, s->corners[i]));
        const double along = vista_dot(off, edge) / fmax(vista_dot(edge, edge), 1e-12);
        const double turn = vista_cross(edge, off).y;
        nearest = fmin(nearest,
                       vista_length(vista_sub(off, vista_times(edge, VISTA_CLAMP(along, 0, 1)))));
        turns += (turn > 0) - (turn < 0);
    }
    return abs(turns) == 3 ? 0 : nearest;
}

/* A wall is in the way unless its top is within a step of the foot. */
static void check_obstacle(const shape *s, vista_vec3 foot, double distance, double *floor)
{
    const double top = fmax(s->corners[0].y, fmax(s->corners[1].y, s->corners[2].y));
    if (s->kind == POST && distance < known.radius + POST_RADIUS - SLACK)
        fail_msg("%.2f, %.2f is %.2f m from the middle of a post", foot.x, foot.z, distance);
    if (s->kind == BUILDING && distance < known.radius - SLACK && top > foot.y + 1)
        fail_msg("%.2f, %.2f is %.2f m from a building", foot.x, foot.z, distance);
    if (s->kind == BUILDING && distance < SLACK)
        *floor = fmax(*floor, top);
}

static void check_foot(void *unused, vista_vec3 foot)
{
    double ground = -INFINITY, roof = -INFINITY, steepest = 0;
    (void)unused;
    VISTA_EACH (const shape, s, known.bins[bin_of(foot.z, 2)][bin_of(foot.x, 0)]) {
        const vista_vec3 *c = s->corners;
        const double distance = distance_to(s, foot);
        if (s->kind != GROUND) {
            check_obstacle(s, foot, distance, &roof);
        } else if (distance < SLACK) {
            const vista_vec3 up = vista_cross(vista_sub(c[1], c[0]), vista_sub(c[2], c[0]));
            ground = c[0].y - vista_dot(flat(up), vista_sub(foot, c[0])) / up.y;
            steepest = fmax(steepest, atan2(hypot(up.x, up.z), up.y) / VISTA_RADIANS);
        }
    }
    if (ground >= roof && steepest > known.slope + 1e-6)
        fail_msg("%.2f, %.2f is on a slope of %.1f degrees", foot.x, foot.z, steepest);
    assert_near(foot.y, fmax(ground, roof), FOLD);
}

void terrain_check(const answer *a)
{
    walk_along(a, check_foot, NULL);
}
