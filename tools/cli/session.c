#include "tools/cli/session.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "src/base/error.h"
#include "src/lod/config.h"
#include "src/scene/scene.h"
#include "tools/cli/stale.h"

/* Past these, a look at a save would hold a command up or bury its output. */
enum { MOST_PLACES_CHECKED = 64, MOST_WARNINGS = 5 };

static char **files, **mods, **settings, **mounts; /* NULL, or NULL-ended */
static char *edits_file;
static bool save_may_be_new;

struct poptOption session_options[] = {
    {"config", 0, POPT_ARG_ARGV, &files, 0, "read a configuration; later ones win", "FILE"},
    {"set", 0, POPT_ARG_ARGV, &settings, 0, "set one key, over the files", "KEY=VALUE"},
    {"mod", 0, POPT_ARG_ARGV, &mods, 0, "lay a mod on top; later ones win", "FILE"},
    POPT_TABLEEND};

struct poptOption mount_options[] = {{"mount", 0, POPT_ARG_ARGV, &mounts, 0,
                                      "lay a world over it; later ones lie on top",
                                      "WORLD[@X,Z|@X,Y,Z][,name=NAME]"},
                                     POPT_TABLEEND};

struct poptOption edits_options[] = {
    {"edits", 0, POPT_ARG_STRING, &edits_file, 0, "lay the edits of a save over it", "FILE"},
    POPT_TABLEEND};

struct poptOption world_options[] = {MOUNT_OPTIONS, EDITS_OPTIONS, SESSION_OPTIONS, POPT_TABLEEND};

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
static vista_mount_def split_mount(char *text)
{
    vista_mount_def def = VISTA_MOUNT_DEF_INIT;
    char *name = strstr(text, ",name=");
    if (name)
        *name = '\0', def.name = name + strlen(",name=");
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

/* It lists one more than a scene can have, so that the scene refuses too many. */
const session_mount *session_mounts(void)
{
    static session_mount list[VISTA_MAX_MOUNTS + 1];
    for (int i = 0; mounts && mounts[i] && i < VISTA_MAX_MOUNTS; i++)
        if (!list[i].path)
            list[i] = (session_mount){mounts[i], split_mount(mounts[i])};
    return list;
}

const char *session_edits_file(void)
{
    return edits_file;
}

void session_allow_new_save(void)
{
    save_may_be_new = true;
}

static bool has_save(void)
{
    return edits_file && !(save_may_be_new && access(edits_file, F_OK) != 0 && errno == ENOENT);
}

static vista_status lay_over(vista_scene *scene, vista_error *error)
{
    for (const session_mount *each = session_mounts(); each->path; each++)
        VISTA_TRY_IN(vista_scene_mount(scene, each->path, &each->def, NULL, error), error,
                     "--mount");
    if (has_save())
        VISTA_TRY_IN(vista_edits_load(scene, edits_file, error), error, "--edits");
    return VISTA_OK;
}

static vista_scene *open_with_layers(const char *world, const vista_scene_options *options,
                                     vista_error *error)
{
    vista_scene *scene = vista_scene_open(world, options, error);
    if (!scene || lay_over(scene, error) == VISTA_OK)
        return scene;
    vista_scene_destroy(scene);
    return NULL;
}

static void warn_of_stale(void *user, const vista_stale_edit *edit)
{
    size_t *count = user;
    char place[80] = "";
    if (edit->kind != VISTA_EDIT_HIDE)
        snprintf(place, sizeof place, " at x %.1f, z %.1f", edit->position[0], edit->position[2]);
    if (++*count <= MOST_WARNINGS)
        command_warn("%s: \"%s\"%s no longer applies: %s", edits_file, stale_kind_name(edit->kind),
                     place, edit->reason);
}

/* In a scene of its own, so that the command's starts with nothing loaded. */
static void check_save(const char *world)
{
    const vista_scene_options options = {sizeof options, .synchronous = true};
    vista_error error;
    size_t count = 0;
    bool is_whole = true;
    vista_scene *scene = open_with_layers(world, &options, &error);
    if (!scene || stale_find(scene, MOST_PLACES_CHECKED, warn_of_stale, &count, &is_whole, &error))
        command_warn("%s: it could not be checked: %s", edits_file, error.message);
    if (count > MOST_WARNINGS)
        command_warn("%s: %zu edits in all no longer apply; 'vistalod edits' lists them",
                     edits_file, count);
    if (!is_whole)
        command_warn("%s: its removals are too widely spread to check now; 'vistalod edits' does",
                     edits_file);
    vista_scene_destroy(scene);
}

vista_scene *session_open(const char *world, vista_scene_options options, vista_error *error)
{
    vista_config *config = vista_config_create(NULL);
    vista_scene *scene = NULL;
    options.size = sizeof options;
    if ((!config || vista_config_merge(config, options.config, error) == VISTA_OK) &&
        session_configure(config, &options, error) == VISTA_OK)
        scene = open_with_layers(world, &options, error);
    vista_config_destroy(config);
    if (scene && has_save())
        check_save(world);
    return scene;
}

bool session_sets_group(const vista_scene *scene, const char *group)
{
    for (size_t i = 0; scene->host_config && i < scene->host_config->assignments.count; i++) {
        const vista_key *key = scene->host_config->assignments.items[i].place.key;
        if (key && key->group && !strcmp(key->group, group))
            return true;
    }
    return false;
}

vista_status session_ask_for_impostors(vista_scene *scene, vista_error *error)
{
    return session_sets_group(scene, "impostors")
               ? VISTA_OK
               : vista_scene_set(scene, "impostors.octahedral", VISTA_BOOL(true), error);
}
