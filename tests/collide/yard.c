#include "tests/collide/yard.h"

#include "src/content/mesh_shapes.h"

const char *obj_box(double x0, double x1, double y0, double y1, double z0, double z1)
{
    const char *text = "";
    for (int i = 0; i < 8; i++)
        text = text_of("%sv %g %g %g\n", text, i & 4 ? x1 : x0, i & 2 ? y1 : y0, i & 1 ? z1 : z0);
    return text_of("%sf -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -6 -2 -4\n"
                   "f -7 -3 -1 -5\n",
                   text);
}

void write_yard_files(void)
{
    write_raster((raster){"flat.tif", 65, 65, level_ground});
    scratch_file("ell.obj",
                 text_of("%s%s", obj_box(-10, 10, 0, 6, -10, -9), obj_box(-10, -9, 0, 6, -9, 10)));
    scratch_file("oak.obj",
                 text_of("%s%s", obj_box(0.7, 1.3, 0, 6, -0.4, 0.4), obj_box(-4, 5, 6, 12, -4, 4)));
    scratch_file("grass.obj", "v -1 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 -1\nv 0 0 1\nf 1 2 3\nf 4 5 3\n");
}

const char *bake_busy_yard(bool on_globe)
{
    const char *name = on_globe ? "globe.vista" : "planar.vista";
    write_yard_files();
    write_raster(
        (raster){"hills.tif", 24, 24, hills, 1, "EPSG:4326", {10, 2e-4, 0, 45, 0, -15e-5}});
    assert_ok(try_bake(
        text_of("{'grid': '%s', %s 'terrain': {'source': 'hills.tif'}, 'models': {"
                "'ell': {'source': 'ell.obj', 'category': 'structures'},"
                "'crate': {'source': 'ell.obj', 'collider': 'box', 'scale': 0.2, 'tags': ['loot']},"
                "'stone': {'source': 'oak.obj', 'collider': 'hull', 'scale': 0.3},"
                "'oak': {'source': 'oak.obj', 'category': 'vegetation', 'impostor': false},"
                "'grass': {'source': 'grass.obj', 'category': 'vegetation', 'impostor': false}},"
                "'scatter': [{'model': 'ell', 'perHectare': 4, 'scale': [0.3, 1.2]},"
                "{'model': 'crate', 'perHectare': 9}, {'model': 'stone', 'perHectare': 9},"
                "{'model': 'oak', 'perHectare': 70, 'scale': [0.5, 2]},"
                "{'model': 'grass', 'perHectare': 200}]}",
                on_globe ? "geodetic" : "planar", on_globe ? "" : "'bucketSize': 128,"),
        name, 1));
    return scratch_path(name);
}

void yard_open(yard *y, const char *path, const char *settings, vista_simd simd)
{
    vista_config *config = vista_config_create(NULL);
    if (settings)
        assert_ok(vista_config_read_setting(config, settings, &test_error));
    const vista_scene_options options = {sizeof options, .config = config, .simd = simd,
                                         .synchronous = true};
    *y = (yard){vista_scene_open(path, &options, &test_error)};
    vista_config_destroy(config);
    require(y->scene);
    const vista_world *w = vista_scene_world(y->scene);
    double center[3] = {0, w->bounds.max[1], 0};
    if (w->geodetic)
        vista_world_from_lonlat(w, (const double[]){w->longitude, w->latitude, w->highest}, center);
    y->center = vista_vec3_load(center);
}

const vista_frame *yard_step(yard *y)
{
    return vista_scene_update(y->scene, y->time += 0.1);
}

static vista_vec3 place(const vista_instance *it, const float *own)
{
    const float *q = it->rotation;
    return vista_add(vista_vec3_load(it->position),
                     vista_rotate((const double[]){q[0], q[1], q[2], q[3]},
                                  vista_mul(vista_vec3_widen(own), vista_vec3_widen(it->scale))));
}

static void list_instance(yard *y, const vista_instance *it)
{
    vista_collider c = VISTA_COLLIDER_INIT;
    require(vista_collider_read(y->scene, it->model, &c));
    const vista_vec3 top = place(it, c.high);
    if (c.shape == VISTA_COLLIDER_CAPSULE)
        require(VISTA_PUSH(
            NULL, y->pieces,
            (piece){{place(it, c.low), top, top}, c.radius * it->scale[0], it->id, c.material}));
    for (uint32_t i = 0; i < c.part_count; i++)
        for (uint32_t at = 0; at < c.parts[i].index_count; at += 3) {
            const uint32_t *indices = c.indices + c.parts[i].first_index + at;
            piece p = {.id = it->id, .material = c.parts[i].material};
            for (int k = 0; k < 3; k++)
                p.corners[k] = place(it, c.vertices + (size_t)3 * indices[k]);
            require(VISTA_PUSH(NULL, y->pieces, p));
        }
}

static void list_tile(yard *y, const vista_node *node)
{
    for (uint32_t at = 0; node->mesh && at < node->mesh->surface_index_count; at += 3) {
        piece p = {.material = VISTA_NONE};
        for (uint32_t k = 0; k < 3; k++)
            p.corners[k] = vista_add(
                vista_vec3_load(node->origin),
                vista_rotate(node->rotation,
                             vista_mesh_metres(node->mesh, vista_mesh_corner(node->mesh, at + k))));
        require(VISTA_PUSH(NULL, y->pieces, p));
    }
}

vista_lease_phase yard_hold(yard *y, double radius)
{
    const vista_lease_def def = {sizeof def, {y->center.x, y->center.y, y->center.z}, radius};
    const vista_lease_state *held;
    assert_ok(vista_lease_take(y->scene, &def, &y->lease, &test_error));
    do {
        require(y->time < 100);
        yard_step(y);
        held = vista_lease_read(y->scene, y->lease);
        for (uint32_t i = 0; i < held->entered_count; i++)
            list_instance(y, held->entered[i]);
    } while (held->phase == VISTA_LEASE_LOADING);
    for (uint32_t i = 0; i < held->node_count; i++)
        list_tile(y, held->nodes[i]);
    return held->phase;
}

void yard_close(yard *y)
{
    vista_scene_destroy(y->scene);
    VISTA_FREE_ARRAY(NULL, y->pieces);
}

vista_hit yard_ray(const yard *y, vista_vec3 from, vista_vec3 way, const vista_filter *filter)
{
    const vista_ray ray = {
        sizeof ray, {from.x, from.y, from.z}, {way.x, way.y, way.z}, 100, .filter = filter};
    vista_hit hit = VISTA_HIT_INIT;
    require(vista_ray_cast(y->scene, &ray, &hit) == (hit.kind != VISTA_HIT_NOTHING));
    return hit;
}

static double point_gap(const piece *p, vista_vec3 point)
{
    const vista_vec3 *c = p->corners,
                     normal =
                         vista_normalize(vista_cross(vista_sub(c[1], c[0]), vista_sub(c[2], c[0])));
    double gap = INFINITY;
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        const vista_vec3 edge = vista_sub(c[(i + 1) % 3], c[i]), to = vista_sub(point, c[i]);
        const double share = vista_dot(to, edge) / fmax(vista_dot(edge, edge), 1e-30);
        gap = fmin(gap, vista_length(vista_sub(to, vista_times(edge, VISTA_CLAMP(share, 0, 1)))));
        is_over &= vista_dot(vista_cross(edge, to), normal) > 0;
    }
    return (is_over ? fabs(vista_dot(vista_sub(point, c[0]), normal)) : gap) - p->radius;
}

double piece_gap(const piece *p, vista_vec3 from, vista_vec3 to)
{
    for (int i = 0; i < 32; i++) {
        const vista_vec3 third = vista_times(vista_sub(to, from), 1.0 / 3),
                         a = vista_add(from, third), b = vista_sub(to, third);
        if (point_gap(p, a) < point_gap(p, b))
            to = b;
        else
            from = a;
    }
    return point_gap(p, from);
}
