#include "tests/nav/walker.h"

typedef struct model {
    char text[1 << 14];
    size_t length;
} model;

/* A box whose top rises by `climb` along X. */
static void add_box(model *m, vista_box box, double climb)
{
    static const char faces[] = "f -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\n"
                                "f -4 -3 -1 -2\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
    for (int i = 0; i < 8; i++)
        m->length += (size_t)snprintf(m->text + m->length, sizeof m->text - m->length,
                                      "v %g %g %g\n", i & 1 ? box.max[0] : box.min[0],
                                      i & 2 ? box.max[1] + (i & 1) * climb : box.min[1],
                                      i & 4 ? box.max[2] : box.min[2]);
    m->length += (size_t)snprintf(m->text + m->length, sizeof m->text - m->length, "%s", faces);
    require(m->length < sizeof m->text);
}

/* Walls round 10 m square, with a doorway of that width and height in the middle of the south. */
static void add_pen(model *m, double x, double z, double width, double height)
{
    add_box(m, (vista_box){{x - 5, 0, z - 5}, {x + 5, 3, z - 4.9}}, 0);
    add_box(m, (vista_box){{x - 5, 0, z - 5}, {x - 4.9, 3, z + 5}}, 0);
    add_box(m, (vista_box){{x + 4.9, 0, z - 5}, {x + 5, 3, z + 5}}, 0);
    add_box(m, (vista_box){{x - 5, 0, z + 4.9}, {x - width / 2, 3, z + 5}}, 0);
    add_box(m, (vista_box){{x + width / 2, 0, z + 4.9}, {x + 5, 3, z + 5}}, 0);
    add_box(m, (vista_box){{x - 5, height, z + 4.9}, {x + 5, 3, z + 5}}, 0);
}

static void write_yard(void)
{
    static model m;
    m.length = 0;
    add_pen(&m, -60, -60, 2, 2.2);
    add_pen(&m, -40, -60, 0.7, 2.2);                           /* too narrow */
    add_pen(&m, -20, -60, 2, 1.6);                             /* too low */
    add_box(&m, (vista_box){{0, 0, -65}, {10, 0.3, -55}}, 0);  /* a step */
    add_box(&m, (vista_box){{20, 0, -65}, {30, 0.5, -55}}, 0); /* too high a one */
    for (int i = 0; i < 10; i++)                               /* stairs, up to 1.7 */
        add_box(&m, (vista_box){{40 + 0.3 * i, 0, -65}, {50, 0.17 * (i + 1), -55}}, 0);
    add_box(&m, (vista_box){{60, -0.1, -65}, {63, 0, -55}}, 3); /* a ramp of 45 degrees */
    add_box(&m, (vista_box){{63, 0, -65}, {70, 3, -55}}, 0);
    add_box(&m, (vista_box){{-30, 0, 20}, {30, 2, 20.02}}, 0); /* a thin fence */
    /* A ramp to a bridge, and from that another to a deck that lies above both. */
    add_box(&m, (vista_box){{-40, -0.1, 58}, {-20, 0, 62}}, 4);
    add_box(&m, (vista_box){{-20, 3.7, 58}, {44, 4, 62}}, 0);
    add_box(&m, (vista_box){{16, 3.7, 62}, {20, 4, 66}}, 0);
    add_box(&m, (vista_box){{20, 3.7, 62}, {40, 4, 66}}, 4);
    add_box(&m, (vista_box){{40, 7.7, 58}, {44, 8, 66}}, 0);
    add_box(&m, (vista_box){{-20, 7.7, 58}, {40, 8, 62}}, 0);
    scratch_file("yard.obj", m.text);
}

const char *yard_description(const char *members)
{
    write_raster((raster){"level.tif", 21, 21, level_ground});
    write_yard();
    return text_of(
        "{'terrain': {'source': 'level.tif', 'spacing': 10, 'heightScale': 1},"
        " 'bucketSize': 256, 'scenes': {'source': 'yard.obj', 'position': [0, %g, 0]}%s%s}",
        YARD_Y, *members ? ", " : "", members);
}

const char *yard(bool with_layer)
{
    static const char *paths[2];
    const char *name = with_layer ? "yard-nav.vista" : "yard.vista";
    if (!paths[with_layer])
        assert_ok(try_bake(yard_description(with_layer ? "'nav': {'seeds': {'x': 0, 'z': 0}}" : ""),
                           name, 0));
    return paths[with_layer] = scratch_path(name);
}

static double rough_ground(int column, int row, int band)
{
    uint64_t seed = (uint64_t)column << 32 | (uint64_t)row << 2 | (uint64_t)band;
    const bool is_middle = abs(column - 50) < 3 && abs(row - 50) < 3;
    return is_middle
               ? 50
               : 50 + 9 * sin(column * 0.35) * sin(row * 0.28) + random_between(&seed, -3.4, 3.4);
}

const char *badlands(bool with_layer)
{
    static const char *paths[2];
    const char *name = with_layer ? "badlands-nav.vista" : "badlands.vista";
    if (paths[with_layer])
        return paths[with_layer];
    static model post;
    post.length = 0;
    add_box(&post, (vista_box){{-0.5, -2, -0.5}, {0.5, 4, 0.5}}, 0);
    scratch_file("post.obj", post.text);
    write_raster((raster){"rough.tif", 101, 101, rough_ground});
    assert_ok(try_bake(
        text_of("{'terrain': {'source': 'rough.tif', 'spacing': 6, 'heightScale': 1, 'maxError': "
                "0.01}, 'bucketSize': 200, 'models': {'post': {'source': 'post.obj'}},"
                " 'scatter': {'model': 'post', 'perHectare': 30}%s}",
                with_layer ? ", 'nav': {'seeds': {'x': 0, 'z': 0}, 'cellSize': 1}" : ""),
        name, 0));
    return paths[with_layer] = scratch_path(name);
}

vista_scene *open_walker(const char *path, const vista_nav_options *options)
{
    vista_nav_options sized = options ? *options : (vista_nav_options){0};
    sized.size = sizeof sized;
    vista_scene *scene = vista_scene_open(
        path, &(vista_scene_options){sizeof(vista_scene_options), .synchronous = true},
        &test_error);
    require(scene);
    assert_ok(vista_nav_start(scene, &sized, &test_error));
    return scene;
}

void note_answer(void *user, const vista_route_result *result)
{
    static VISTA_ARRAY(void *) kept;
    answer *a = user;
    const size_t size = result->point_count * sizeof(vista_vec3);
    *a = (answer){a->calls + 1,
                  result->route,
                  result->outcome,
                  text_of("%s", result->reason),
                  result->length,
                  {malloc(size + 1), result->point_count},
                  vista_hash_bytes(result->outcome, result->points, size)};
    require(a->points.items && VISTA_PUSH(NULL, kept, a->points.items));
    if (size)
        memcpy(a->points.items, result->points, size);
}

vista_route ask_for(vista_scene *scene, vista_vec3 from, vista_vec3 to, answer *a)
{
    const vista_route_def def = {
        sizeof def, {from.x, from.y, from.z}, {to.x, to.y, to.z}, .done = note_answer, .user = a};
    vista_route route;
    *a = (answer){0};
    assert_ok(vista_route_request(scene, &def, &route, &test_error));
    return route;
}

void tick(vista_scene *scene)
{
    static double time;
    vista_nav_wait(scene);
    vista_scene_update(scene, time += 0.1);
}

void finish_routes(vista_scene *scene)
{
    for (int ticks = 0; nav_stats(scene).routes; ticks++) {
        require(ticks < 100000);
        tick(scene);
    }
}

answer find_route_for(vista_scene *scene, vista_route_def def)
{
    answer a = {0};
    def.size = sizeof def, def.done = note_answer, def.user = &a;
    assert_ok(vista_route_request(scene, &def, NULL, &test_error));
    finish_routes(scene);
    return a;
}

answer find_route(vista_scene *scene, vista_vec3 from, vista_vec3 to)
{
    answer a;
    ask_for(scene, from, to, &a);
    finish_routes(scene);
    assert_int_equal(a.calls, 1);
    return a;
}

void walk_along(const answer *a, void (*visit)(void *user, vista_vec3 foot), void *user)
{
    for (size_t i = 1; i < a->points.count; i++) {
        const vista_vec3 from = a->points.items[i - 1], along = vista_sub(a->points.items[i], from);
        const int steps = (int)(vista_length(along) / 0.05) + 1;
        for (int step = 0; step <= steps; step++)
            visit(user, vista_add(from, vista_times(along, (double)step / steps)));
    }
}

typedef struct passing {
    vista_box box;
    double nearest;
} passing;

static void pass(void *user, vista_vec3 foot)
{
    passing *p = user;
    p->nearest = fmin(p->nearest, vista_box_ground_distance(&p->box, foot));
}

double nearest_pass(const answer *a, vista_box box)
{
    passing p = {box, INFINITY};
    require(a->outcome == VISTA_ROUTE_FOUND);
    walk_along(a, pass, &p);
    return p.nearest;
}

/* Every other one is within 300 cells, where a detour would count for most. */
static uint32_t choose_goal(const plain_grid *grid, const double from[3], int index, uint64_t *seed)
{
    uint32_t goal = VISTA_NONE;
    if (index % 2)
        return random_below(seed, (uint32_t)grid->nodes.count);
    for (const double reach = 300 * grid->spec.cell; goal == VISTA_NONE;) {
        const double x = from[0] + random_between(seed, -reach, reach);
        goal = plain_node_at(grid, x, from[2] + random_between(seed, -reach, reach));
    }
    return goal;
}

comparison compare_with_dijkstra(vista_scene *scene, plain_grid *grid, int starts, int goals,
                                 void (*check)(const answer *a))
{
    comparison sum = {0};
    uint64_t seed = 11;
    for (int i = 0; i < starts; i++) {
        double from[3], to[3];
        const uint32_t start = random_below(&seed, (uint32_t)grid->nodes.count);
        plain_position(grid, start, from);
        plain_reset(grid);
        plain_search(grid, start, VISTA_NONE);
        for (int j = 0; j < goals; j++) {
            const uint32_t goal = choose_goal(grid, from, j, &seed);
            const double shortest = plain_distance(grid, goal);
            plain_position(grid, goal, to);
            const answer a = find_route(scene, vista_vec3_load(from), vista_vec3_load(to));
            assert_int_equal(a.outcome, isinf(shortest) ? VISTA_ROUTE_NO_ROUTE : VISTA_ROUTE_FOUND);
            ++*(isinf(shortest) ? &sum.not_found : &sum.found);
            if (isinf(shortest))
                continue;
            assert_near(a.length, shortest, 0.1 * shortest);
            sum.worst = fmax(sum.worst, a.length / shortest);
            if (check)
                check(&a);
        }
    }
    print_message("%d routes found, and %d rightly not; the longest is %.3f of Dijkstra's\n",
                  sum.found, sum.not_found, sum.worst);
    return sum;
}
