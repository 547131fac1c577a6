/* Needs the core alone. */
#include <stdio.h>
#include <vistalod/scene.h>

int main(void)
{
    vista_scene *scene = vista_scene_create(NULL, NULL);
    if (!scene)
        return 1;
    printf("%s %s\n", vista_version(), vista_lod_profile(vista_scene_lod(scene)));
    vista_scene_destroy(scene);
    return 0;
}
