/* Bakes DESCRIPTION into WORLD and opens it, so it needs both the baker and the runtime. */
#include <stdio.h>
#include <vistalod/bake.h>
#include <vistalod/vistalod.h>

int main(int argc, const char **argv)
{
    if (argc != 3)
        return 2;
    vista_error error;
    const vista_bake_options options = {sizeof options, argv + 1, 1, argv[2]};
    vista_scene *scene =
        vista_bake(&options, &error) == VISTA_OK ? vista_scene_open(argv[2], NULL, &error) : NULL;
    if (!scene) {
        puts(error.message);
        return 1;
    }
    printf("%u models\n", (unsigned)vista_scene_world(scene)->model_count);
    vista_scene_destroy(scene);
    return 0;
}
