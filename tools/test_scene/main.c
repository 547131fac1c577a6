#include <stdlib.h>
#include <unistd.h>

#include "bake/model/source/palette.h"
#include "store/platform/platform.h"
#include "tools/command/command.h"
#include "tools/test_scene/test_scene.h"

enum { MAX_PICTURE_BYTES = 64 << 20 };

static char *folder;

static vista_status read_picture(const char *path, vista_image *picture, vista_error *error)
{
    uint8_t *file;
    size_t size;
    VISTA_TRY(vista_file_read(path, MAX_PICTURE_BYTES, &file, &size, error));
    const vista_status status = vista_texture_decode((vista_bytes){file, size}, picture, error);
    free(file);
    VISTA_TRY_IN(status, error, "%s", path);
    return VISTA_OK;
}

static int check(const char *const *paths)
{
    vista_image pictures[2] = {0};
    vista_error error;
    int status = EXIT_SUCCESS;
    for (int i = 0; paths[i] && status == EXIT_SUCCESS; i++)
        if (read_picture(paths[i], &pictures[i], &error) != VISTA_OK)
            status = command_fail("%s", error.message);
    if (status == EXIT_SUCCESS &&
        !(check_features(pictures) && (!paths[1] || check_likeness(pictures, &pictures[1]))))
        status = command_fail("%s: it does not show the test scene as it should", paths[0]);
    free(pictures[0].pixels);
    free(pictures[1].pixels);
    return status;
}

static int run(const char *const *operands)
{
    vista_error error;
    if (!folder == !operands[0])
        return command_misuse("give either -o FOLDER, or a picture to check");
    if (!folder)
        return check(operands);
    if (access(folder, F_OK) == 0)
        return command_fail("%s: it exists, so it was left alone", folder);
    return make_scene(folder, &error) == VISTA_OK ? EXIT_SUCCESS
                                                  : command_fail("%s", error.message);
}

int main(int argc, const char **argv)
{
    struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &folder, 0, "make the scene in this new folder", "FOLDER"},
        POPT_TABLEEND};
    command self = {
        .name = "test-scene",
        .operands = "[PICTURE [OTHER]]",
        .summary =
            "Make the renderers' test scene; or check a picture of it, also against another.",
        .example = "vistalod-test-scene mine.png snapshot.png",
        .max_operands = 2,
        .options = options,
        .run = run};
    return command_main(&self, argc, argv);
}
