#include <stdio.h>
#include <vistalod/vistalod.h>

int main(int argc, char **argv)
{
    vista_error error;
    vista_scene *scene = vista_scene_open(argc > 1 ? argv[1] : "world.vista", NULL, &error);
    if (!scene) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const vista_box *bounds = &vista_scene_world(scene)->bounds;
    vista_view view = VISTA_VIEW_INIT;
    for (int axis = 0; axis < 3; axis++)
        view.position[axis] = (bounds->min[axis] + bounds->max[axis]) / 2;
    for (int tick = 0; tick < 300; tick++) {
        view.position[2] -= 2;
        vista_view_set(scene, 0, &view, NULL);
        const vista_frame *frame = vista_scene_update(scene, tick / 60.0);
        for (uint32_t i = 0; i < frame->loaded_count; i++)
            printf("upload %s node %u\n", frame->loaded[i]->layer, frame->loaded[i]->index);
        for (uint32_t i = 0; i < frame->unloaded_count; i++)
            printf("free node %u\n", frame->unloaded[i]->index);
        vista_scene_wait(scene); /* a game would draw here, while the loader threads work */
    }
    const vista_draw_list *list = vista_scene_draws(scene, 0);
    printf("draw %u tiles and %u batches\n", list->tile_count, list->batch_count);
    vista_scene_destroy(scene);
    return 0;
}
