/* A scene's configuration: the host's, laid over that of its worlds. */
#include <inttypes.h>

#include "src/content/textures.h"
#include "src/lod/recording.h"
#include "src/scene/scene.h"

static vista_texture_target texture_target_of(const vista_globals *globals)
{
    return globals->textures.compression != 0
               ? VISTA_TARGET_MIPS + (int)globals->textures.compression
           : globals->textures.mips != 0 ? VISTA_TARGET_MIPS
                                         : VISTA_TARGET_STORED;
}

/* Mips add up to a third to a draped texture. */
static uint64_t base_bytes_of(const vista_stack *stack, const vista_globals *globals)
{
    const vista_texture_target target = texture_target_of(globals);
    const uint32_t compressed = target > VISTA_TARGET_MIPS && stack->world.raster_count &&
                                !strcmp(stack->world.rasters[0], "imagery");
    return stack->base_bytes +
           (target && stack->world.raster_count > compressed ? stack->base_bytes / 3 : 0);
}

static vista_status check_base_level(const vista_stack *stack, const vista_settings *settings,
                                     vista_error *error)
{
    uint64_t cap = (uint64_t)settings->globals.paging.max_bytes;
    const uint64_t needed = stack ? base_bytes_of(stack, &settings->globals) : 0;
    if (cap >= needed)
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                      "paging.maxBytes is %" PRIu64 "; the coarsest ground and room for one "
                      "refinement take %" PRIu64,
                      cap, needed);
}

static vista_cache_limits limits_of(const vista_globals *globals)
{
    return (vista_cache_limits){.max_bytes = (uint64_t)globals->paging.max_bytes,
                                .deliver_bytes = (uint64_t)globals->paging.deliver_bytes,
                                .max_nodes = (uint32_t)globals->paging.max_nodes,
                                .tile_cache = (uint32_t)globals->paging.tile_cache,
                                .max_in_flight = (uint32_t)globals->paging.max_in_flight,
                                .min_expiry_seconds = globals->paging.min_expiry_seconds,
                                .idle_seconds = globals->paging.idle_seconds};
}

static vista_status resolve(const vista_scene *scene, const vista_config *of_worlds,
                            const vista_config *host, vista_settings *settings, vista_error *error)
{
    if (!VISTA_IS_FULL || !scene->old_defaults)
        return vista_settings_resolve(&scene->allocator, of_worlds, host, settings, error);
    vista_config *under = vista_config_create(&scene->allocator);
    vista_status status =
        under ? vista_config_merge(under, scene->old_defaults, error) : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = vista_config_merge(under, of_worlds, error);
    if (status == VISTA_OK)
        status = vista_settings_resolve(&scene->allocator, under, host, settings, error);
    vista_config_destroy(under);
    return status;
}

vista_status vista_scene_settle_config(vista_scene *scene, const vista_stack *stack,
                                       const vista_config *host, bool only_check,
                                       vista_error *error)
{
    vista_settings settings;
    vista_scene_wake(scene);
    VISTA_TRY(resolve(scene, stack ? stack->config : NULL, host, &settings, error));
    vista_status status = check_base_level(stack, &settings, error);
    if (status != VISTA_OK || only_check) {
        vista_settings_free(&settings);
        return status;
    }
    VISTA_TRY(vista_lod_configure(&scene->lod, &settings, error));
    scene->cache.limits = limits_of(vista_globals_of(&scene->lod));
    vista_textures_retarget(&scene->cache, texture_target_of(vista_globals_of(&scene->lod)));
    return VISTA_OK;
}

static vista_status reconfigure(vista_scene *scene, const vista_config *base, const char *key,
                                const vista_value *value, vista_error *error)
{
    vista_config *config = vista_config_create(&scene->allocator);
    vista_status status =
        config ? vista_config_merge(config, base, error) : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK && key)
        status = vista_config_set(config, key, value, error);
    if (status == VISTA_OK && scene->worlds.next)
        status = vista_scene_settle_config(scene, scene->worlds.next, config, true, error);
    if (status == VISTA_OK)
        status = vista_scene_settle_config(scene, scene->worlds.shown, config, false, error);
    vista_config_destroy(status == VISTA_OK ? scene->host_config : config);
    if (status == VISTA_OK)
        scene->host_config = config;
    if (status == VISTA_OK && vista_is_on(scene->lod.recorder))
        vista_record_config(scene->lod.recorder, config);
    return status;
}

vista_status vista_scene_configure(vista_scene *scene, const vista_config *config,
                                   vista_error *error)
{
    return reconfigure(scene, config, NULL, NULL, error);
}

vista_status vista_scene_set(vista_scene *scene, const char *key, const vista_value *value,
                             vista_error *error)
{
    return reconfigure(scene, scene->host_config, key ? key : "", value, error);
}

void vista_scene_visit_config(const vista_scene *scene, vista_config_visitor *visit, void *user)
{
    vista_settings_visit(&scene->lod.settings, visit, user);
}

typedef struct key_search {
    vista_key_path path;
    vista_value *value;
    bool found;
} key_search;

static void match_key(void *user, const char *const *path, uint32_t depth, const vista_value *value)
{
    key_search *search = user;
    bool same = depth == search->path.depth;
    for (uint32_t i = 0; same && i < depth; i++)
        same = !strcmp(path[i], search->path.names[i]);
    search->found |= same && vista_write_sized(search->value, value, sizeof *value);
}

bool vista_scene_get(const vista_scene *scene, const char *key, vista_value *value)
{
    key_search search = {.value = value};
    if (key && vista_key_split(key, strlen(key), false, &search.path, NULL) == VISTA_OK)
        vista_scene_visit_config(scene, match_key, &search);
    return search.found;
}
