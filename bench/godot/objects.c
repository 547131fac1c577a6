#include "bench/godot/objects.h"

#include <stdio.h>
#include <stdlib.h>

#include "src/base/vector.h"

static void put_count(FILE *file, uint64_t count)
{
    fwrite(&(uint32_t){(uint32_t)count}, sizeof(uint32_t), 1, file);
}

static void put_float(FILE *file, double value)
{
    fwrite(&(float){(float)value}, sizeof(float), 1, file);
}

static const vista_mesh *mesh_of_level(const vista_scene *scene, uint32_t level)
{
    const vista_node *node = NULL;
    while ((node = vista_node_next(scene, node)))
        if (node->mesh && node->source == SYNTH_ROCK && node->level == level)
            break;
    return ((const vista_node *)bench_need((void *)node))->mesh;
}

/* Godot's front faces are clockwise. */
static void put_corners(FILE *file, const vista_mesh *mesh)
{
    put_count(file, mesh->index_count);
    for (uint32_t i = mesh->index_count; i-- > 0;) {
        const uint32_t vertex = mesh->index_size == 2 ? ((const uint16_t *)mesh->indices)[i]
                                                      : ((const uint32_t *)mesh->indices)[i];
        for (uint32_t axis = 0; axis < 3; axis++)
            put_float(file, mesh->offset[axis] +
                                mesh->scale[axis] * (float)mesh->positions[4 * vertex + axis]);
    }
}

static void put_levels(FILE *file, vista_scene *scene)
{
    const vista_model *model = vista_scene_world(scene)->models[SYNTH_ROCK];
    vista_rule rule = VISTA_RULE_INIT;
    bench_check(
        vista_lod_rule(vista_scene_lod(scene), model->category, NULL, 0, &rule, &bench_error));
    const uint32_t count = VISTA_MIN(model->level_count, (uint32_t)rule.max_level + 1);
    put_count(file, count);
    for (uint32_t level = 0; level < count; level++) {
        put_float(file,
                  model->radius / tan(30 * VISTA_RADIANS) /
                      (level + 1 < count ? rule.screen_sizes.values[level] : rule.min_screen_size));
        put_corners(file, mesh_of_level(scene, level));
    }
}

static void put_rows(void *file, const vista_instance *instance)
{
    const float *r = instance->rotation;
    const double q[4] = {r[0], r[1], r[2], r[3]};
    double columns[3][3] = {
        {instance->scale[0]}, {0, instance->scale[1]}, {0, 0, instance->scale[2]}};
    for (int i = 0; i < 3; i++)
        vista_vec3_store(columns[i], vista_rotate(q, vista_vec3_load(columns[i])));
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 4; i++)
            put_float(file, i < 3 ? columns[i][row] : instance->position[row]);
}

/* A viewer in the middle brings every level of the model, and a lease every instance. */
const char *write_objects(const char *world, const char *settings)
{
    vista_scene *scene = bench_open(world, settings, (vista_scene_options){.synchronous = true});
    const double middle = vista_scene_world(scene)->bounds.max[0] / 2;
    const vista_lease_def all = {sizeof all, {middle, 0, middle}, 2 * middle};
    const char *path = bench_path("objects.bin");
    vista_lease lease;
    double clock = 0;
    bench_check(vista_lease_take(scene, &all, &lease, &bench_error));
    bench_settle(scene, &(vista_view){sizeof(vista_view), .position = {middle, 2, middle}}, &clock);
    FILE *file = bench_need(fopen(path, "wb"));
    put_levels(file, scene);
    put_count(file, vista_scene_world(scene)->instance_count);
    vista_instances_within(scene, all.center, 1e9, put_rows, file);
    if (ferror(file) | fclose(file))
        exit(command_fail("%s cannot be written", path));
    vista_scene_destroy(scene);
    return path;
}
