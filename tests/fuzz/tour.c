#include "tests/fuzz/samples.h"

enum { UPDATES = 10, MOST_MATRICES = 4096, MOST_BYTES = 8000000 };

vista_scene *tour_scene(unsigned extras)
{
    static const char *const settings[] = {"paging.maxInFlight=64", "ranges.detailed=100",
                                           "ranges.roughDelta=100", "ranges.bareDelta=100",
                                           "paging.tileCache=0",    "budget.mode=predictive"};
    vista_config *config = vista_config_create(NULL);
    for (size_t i = 0; i < VISTA_COUNT_OF(settings); i++)
        assert_ok(vista_config_read_setting(config, settings[i], &test_error));
    assert_ok(vista_config_set(config, "paging.maxBytes", VISTA_NUMBER(MOST_BYTES), NULL));
    assert_ok(vista_config_set(config, "budget.enabled", VISTA_BOOL(extras & TOUR_PLANS), NULL));
    vista_scene *scene = vista_scene_create(
        &(vista_scene_options){sizeof(vista_scene_options), .config = config}, &test_error);
    require(scene);
    vista_config_destroy(config);
    return scene;
}

static void upload_mesh(const vista_world *world, const vista_mesh *mesh)
{
    touch(mesh->positions, (size_t)8 * mesh->vertex_count);
    touch(mesh->normals, mesh->normals ? (size_t)4 * mesh->vertex_count : 0);
    touch(mesh->uvs[0], mesh->uvs[0] ? (size_t)8 * mesh->vertex_count : 0);
    for (uint32_t i = 0; i < mesh->index_count; i++)
        require(vista_mesh_index(mesh, i) < mesh->vertex_count);
    for (const vista_part *part = mesh->parts; part && part < mesh->parts + mesh->part_count;
         part++)
        require((uint64_t)part->first_index + part->index_count <= mesh->index_count &&
                (part->material == VISTA_NONE || part->material < world->material_count));
}

static void upload(const vista_scene *scene, const vista_frame *frame)
{
    for (uint32_t i = 0; i < frame->loaded_count; i++) {
        const vista_node *node = frame->loaded[i];
        if (node->mesh)
            upload_mesh(vista_scene_world(scene), node->mesh);
        if (node->texture)
            touch(node->texture->data, node->texture->data_size);
        touch(node->data, node->data_size);
    }
    for (uint32_t i = 0; i < frame->slot_range_count; i++)
        touch(frame->slot_ranges[i]->slots, frame->slot_ranges[i]->count * sizeof(vista_slot));
}

static void draw(const vista_scene *scene, const vista_draw_list *list)
{
    static float matrices[16 * MOST_MATRICES];
    for (uint32_t i = 0; i < list->tile_count; i++) {
        const vista_tile_draw *tile = list->tiles[i];
        require(tile->node->mesh);
        touch(tile->parts, tile->part_count * sizeof *tile->parts);
        for (uint32_t raster = 0; raster < tile->raster_count; raster++)
            require(tile->rasters[raster]->texture &&
                    tile->rasters[raster]->source < vista_scene_world(scene)->raster_count);
    }
    for (uint32_t i = 0; i < list->batch_count; i++) {
        require(list->batches[i]->node->mesh);
        if (list->batches[i]->count <= MOST_MATRICES)
            vista_batch_matrices(scene, list, list->batches[i], matrices);
    }
}

static void draw_particles(const vista_particle_frame *frame)
{
    for (uint32_t i = 0; i < frame->draw_count; i++)
        touch(frame->draws[i]->floats, frame->draws[i]->float_count * sizeof(float));
}

static void note_id(void *id, const vista_instance *instance)
{
    *(uint64_t *)id = instance->id;
}

static void collide(const vista_scene *scene, const vista_ray *ray)
{
    vista_sweep sweep = {sizeof sweep, .direction = {0.4, -0.5, -1}, .radius = 12,
                         .half_axis = {1, 2}};
    vista_hit hits[4] = {VISTA_HIT_INIT};
    memcpy(sweep.origin, ray->origin, sizeof sweep.origin);
    vista_sweep_cast(scene, &sweep, hits);
    sweep.radius = 60;
    vista_overlap(scene, &sweep, hits, VISTA_COUNT_OF(hits));
    require(hits->material == VISTA_NONE ||
            hits->material < vista_scene_world(scene)->material_count);
    for (uint32_t model = 0; model < vista_scene_world(scene)->model_count; model++) {
        vista_collider c = VISTA_COLLIDER_INIT;
        vista_collider_read(scene, model, &c);
        touch(c.vertices, c.vertex_count * sizeof(float[3]));
        for (uint32_t i = 0; i < c.index_count; i++)
            require(c.indices[i] < c.vertex_count);
    }
}

static void ask(vista_scene *scene, const vista_view *view)
{
    vista_hit hit = VISTA_HIT_INIT;
    vista_ray ray = {sizeof ray, .direction = {0.4, -0.5, -1}};
    uint64_t id = 1;
    memcpy(ray.origin, view->position, sizeof ray.origin);
    vista_ground_under(scene, view->position, &hit);
    vista_ray_cast(scene, &ray, &hit);
    collide(scene, &ray);
    vista_instances_within(scene, view->position, 100, note_id, &id);
    vista_instance_explain(scene, id, NULL);
    vista_scene_hide_ids(scene, (uint64_t[]){id, hit.id}, 2, true, NULL);
    vista_overlay_text(scene, NULL, (char[1024]){0}, 1024);
}

static void take_route(void *user, const vista_route_result *route)
{
    (void)user;
    touch(route->points, route->point_count * sizeof(double[3]));
}

static void ask_for_route(vista_scene *scene, const double at[3], unsigned extras)
{
    const vista_nav_options agent = {sizeof agent, .cell_size = 8,
                                     .ignore_layer = extras & TOUR_IGNORES_NAV_LAYER};
    const vista_route_def route = {sizeof route,
                                   {at[0] - 9, NAN, at[2] + 9},
                                   {at[0] + 50, NAN, at[2] - 60},
                                   .reach = 9,
                                   .done = take_route};
    if (vista_nav_start(scene, &agent, NULL) == VISTA_OK)
        vista_route_request(scene, &route, NULL, NULL);
}

static void settle_in(vista_scene *scene, const double at[3])
{
    const vista_lease_def lease = {sizeof lease, {at[0], at[1], at[2]}, 40};
    const vista_group_def group = {sizeof group, .position = {at[0], at[1], at[2] - 20},
                                   .category = "props", .model = "rock"};
    vista_lease_take(scene, &lease, NULL, NULL);
    vista_group_add(vista_scene_lod(scene), &group, NULL, NULL);
}

static void look(vista_scene *scene, vista_view view, unsigned extras)
{
    assert_ok(vista_view_set(scene, 0, &view, &test_error));
    if (!(extras & TOUR_HAS_MORE_VIEWS))
        return;
    view.viewer = 1;
    view.position[0] += 30;
    assert_ok(vista_view_set(scene, 1, &view, &test_error));
    view.shadow = true;
    view.ortho_height = 200;
    assert_ok(vista_view_set(scene, 2, &view, &test_error));
}

bool tour(vista_scene *scene, const double middle[3], unsigned extras)
{
    vista_particles *particles = vista_particles_create(scene, NULL, &test_error);
    vista_view view = {sizeof view, .position = {middle[0], middle[1] + 15, middle[2] + 20}};
    vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
    settle_in(scene, middle);
    if (extras & TOUR_ROUTES)
        ask_for_route(scene, middle, extras);
    for (int update = 0; update < UPDATES; update++) {
        view.position[2] += update == UPDATES - 2 ? 900 : 1; /* so that things are dropped too */
        look(scene, view, extras);
        upload(scene, vista_scene_update(scene, update * 0.2));
        draw_particles(vista_particles_update(particles));
        for (uint32_t index = 0; index < 3; index++)
            draw(scene, vista_scene_draws(scene, index));
        if (update == UPDATES - 4)
            ask(scene, &view);
    }
    vista_particles_destroy(particles);
    vista_paging_read_stats(scene, &stats);
    require(stats.bytes <= MOST_BYTES);
    return stats.failed_loads == 0;
}
