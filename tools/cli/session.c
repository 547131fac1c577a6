#include "tools/cli/session.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/error.h"
#include "src/lod/config.h"

static char **files, **mods, **settings, **mounts; /* NULL, or NULL-ended */

struct poptOption session_options[] = {
    {"config", 0, POPT_ARG_ARGV, &files, 0, "read a configuration; later ones win", "FILE"},
    {"set", 0, POPT_ARG_ARGV, &settings, 0, "set one key, over the files", "KEY=VALUE"},
    {"mod", 0, POPT_ARG_ARGV, &mods, 0, "lay a mod on top; later ones win", "FILE"},
    POPT_TABLEEND};

struct poptOption world_options[] = {MOUNT_OPTION(&mounts), SESSION_OPTIONS, POPT_TABLEEND};

static vista_status add_mod(vista_config *config, const char *path, vista_error *error)
{
    vista_config *mod = vista_config_create(NULL);
    vista_status status = mod ? vista_config_read_file(mod, path, error) : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = vista_config_add_mod(config, mod, error);
    vista_config_destroy(mod);
    return status;
}

static void print_new_warnings(const vista_config *config, const char *source, uint32_t *printed)
{
    for (; vista_config_warning(config, *printed); ++*printed)
        command_warn("%s: %s", source, vista_config_warning(config, *printed));
}

static vista_status choose_simd(vista_simd *simd, vista_error *error)
{
    static const char *const names[] = {[VISTA_SIMD_BEST] = "",
                                        [VISTA_SIMD_SCALAR] = "scalar",
                                        [VISTA_SIMD_SSE4] = "sse4",
                                        [VISTA_SIMD_AVX2] = "avx2",
                                        [VISTA_SIMD_NEON] = "neon"};
    const char *wanted = getenv("VISTALOD_SIMD");
    for (*simd = VISTA_SIMD_BEST; *simd <= VISTA_SIMD_NEON; ++*simd)
        if (!wanted || !strcmp(wanted, names[*simd]))
            return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                      "VISTALOD_SIMD: \"%.100s\" is not one of scalar, sse4, avx2, neon", wanted);
}

vista_status session_configure(vista_config *config, vista_scene_options *options,
                               vista_error *error)
{
    uint32_t warnings = 0;
    if (!config)
        return VISTA_FAIL_MEMORY(error);
    print_new_warnings(config, "mods", &warnings);
    for (char **file = files; file && *file; file++)
        VISTA_TRY(vista_config_read_file(config, *file, error));
    for (char **setting = settings; setting && *setting; setting++) {
        if (vista_config_read_setting(config, *setting, error) != VISTA_OK) {
            vista_error_prefix(error, "--set");
            return VISTA_ERROR_ARGUMENT;
        }
    }
    for (char **mod = mods; mod && *mod; mod++) {
        VISTA_TRY(add_mod(config, *mod, error));
        print_new_warnings(config, *mod, &warnings);
    }
    options->config = config;
    return choose_simd(&options->simd, error);
}

/* A file or a URL may have an @ of its own, so only numbers after the last one are a place. */
vista_mount_def session_split_mount(char *text)
{
    vista_mount_def def = VISTA_MOUNT_DEF_INIT;
    char *at = strrchr(text, '@');
    double given[3];
    if (at && command_parse_numbers(at + 1, given, 3))
        memcpy(def.offset, given, sizeof given);
    else if (at && command_parse_numbers(at + 1, given, 2))
        def.offset[0] = given[0], def.offset[2] = given[1];
    else
        return def;
    def.has_offset = true;
    *at = '\0';
    return def;
}

static vista_status lay_over(vista_scene *scene, vista_error *error)
{
    for (char **world = mounts; world && *world; world++) {
        const vista_mount_def def = session_split_mount(*world);
        if (vista_scene_mount(scene, *world, &def, NULL, error) != VISTA_OK) {
            vista_error_prefix(error, "--mount");
            return error->status;
        }
    }
    return VISTA_OK;
}

vista_scene *session_open(const char *world, vista_scene_options options, vista_error *error)
{
    vista_config *config = vista_config_create(NULL);
    vista_scene *scene = NULL;
    options.size = sizeof options;
    if ((!config || vista_config_merge(config, options.config, error) == VISTA_OK) &&
        session_configure(config, &options, error) == VISTA_OK)
        scene = vista_scene_open(world, &options, error);
    vista_config_destroy(config);
    if (!scene || lay_over(scene, error) == VISTA_OK)
        return scene;
    vista_scene_destroy(scene);
    return NULL;
}
