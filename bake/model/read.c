#include "bake/model/read.h"

#include "bake/base/report.h"
#include "bake/geo/dataset.h"
#include "bake/model/gltf/gltf.h"
#include "bake/model/import/import.h"
#include "bake/model/model.h"
#include "store/output/output.h"
#include "store/platform/platform.h"

bool vista_is_gltf_path(const char *path)
{
    return vista_extension_in(path, "gltf glb");
}

bool vista_is_model_path(const char *path)
{
    return vista_extension_in(path, "gltf glb obj ply stl fbx ac dae");
}

static vista_status import(vista_source_model *source, vista_error *error)
{
    const char *path = source->options->source;
    if (!vista_is_model_path(path))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "a model's name must end in .glb, .gltf, .obj, .ply, .stl, .fbx, .dae "
                          "or .ac");
    if (vista_extension_in(path, "obj"))
        return vista_obj_read(source, error);
    if (vista_extension_in(path, "ply"))
        return vista_ply_read(source, error);
    if (vista_extension_in(path, "ac"))
        return vista_ac3d_read(source, error);
    if (!vista_is_gltf_path(path))
        return vista_assimp_read(source, error);
    vista_gltf gltf;
    vista_gltf_open(&gltf, source, (vista_bytes){0}, error);
    vista_gltf_read_scene(&gltf);
    return vista_gltf_close(&gltf);
}

vista_status vista_source_read(vista_source_model *source, const vista_model_options *options,
                               vista_error *error)
{
    *source = (vista_source_model){.options = options};
    uint64_t size;
    VISTA_TRY(vista_file_size(options->source, &size, error));
    const char *own = vista_arena_text(&source->arena, options->source, strlen(options->source));
    const char *slash = strrchr(options->source, '/'), *stem = slash ? slash + 1 : options->source;
    const char *dot = strrchr(stem, '.');
    source->name = options->name
                       ? options->name
                       : vista_arena_text(&source->arena, stem, dot ? (size_t)(dot - stem) : 0);
    if (!own || !source->name || !VISTA_PUSH(NULL, source->files, own))
        return VISTA_FAIL_MEMORY(error);
    vista_status status =
        size ? import(source, error) : VISTA_FAIL(error, VISTA_ERROR_FORMAT, "the file is empty");
    for (size_t i = 0; i < source->files.count; i++)
        vista_report_input(options->reporter, source->files.items[i]);
    for (size_t i = 0; status == VISTA_OK && i < source->files.count; i++)
        status = vista_output_check_input(options->output, source->files.items[i], error);
    if (status == VISTA_OK)
        status = vista_source_finish(source, error);
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", options->source);
    return status;
}
