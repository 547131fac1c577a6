#include "src/lod/keys.h"

#include <stddef.h>

#define FAR 1e9 /* more metres, seconds or pixels than anyone means */
#define MOD VISTA_MODDABLE
#define POSITIVE VISTA_ABOVE_MIN
#define KEEP VISTA_KEEPS_LATCHES
#define LIMIT VISTA_HOST_LIMIT

const char *const vista_section_names[] = {"profiles", "categories", "tags", "passports", "match"};
const char *const vista_metric_names[] = {"screen", "distance", "error", NULL};
static const char *const budget_modes[] = {"reactive", "predictive", NULL};
static const char *const compressions[] = {"none", "bc", "etc2", NULL};

/* clang-format off */
#define GLOBAL(group, name, type, field, flags, initial, min, max, choices) \
    {group, name, VISTA_KEY_##type, flags, offsetof(vista_globals, field), initial, min, max, choices}
#define FLAG(group, name, field, flags, initial) GLOBAL(group, name, FLAG, field, flags, initial, 0, 1, NULL)
#define NUMBER(group, name, field, flags, initial, min, max) GLOBAL(group, name, NUMBER, field, flags, initial, min, max, NULL)

const vista_key vista_global_keys[] = {
    FLAG(NULL, "enabled", enabled, 0, true),
    GLOBAL(NULL, "profile", NAME, profile, MOD | KEEP, 0, 0, 0, NULL),
    GLOBAL(NULL, "metric", CHOICE, metric, MOD, VISTA_METRIC_SCREEN, 0, 0, vista_metric_names),
    NUMBER(NULL, "fov", fov, MOD | POSITIVE | KEEP, 60, 0, 179),
    NUMBER(NULL, "viewportHeight", viewport_height, 0, 1080, 1, FAR),
    NUMBER(NULL, "hysteresis", hysteresis, MOD, 0.1, 0, 0.5),
    NUMBER(NULL, "farPixels", far_pixels, 0, 24, 0, FAR),
    NUMBER(NULL, "interval", interval, MOD | VISTA_WHOLE | KEEP, 1, 1, FAR),
    GLOBAL(NULL, "viewer", NAME, viewer, MOD | VISTA_NULLABLE | KEEP, 0, 0, 0, NULL),
    FLAG(NULL, "followViewDistance", follow_view_distance, MOD, true),
    FLAG(NULL, "manageAll", manage_all, MOD, false),
    FLAG(NULL, "playerOption", player_option, KEEP, true),
    FLAG(NULL, "debug", debug, KEEP, false),

    FLAG("budget", "enabled", budget.enabled, MOD, false),
    GLOBAL("budget", "mode", CHOICE, budget.mode, MOD, 0, 0, 0, budget_modes),
    NUMBER("budget", "targetMs", budget.target_ms, MOD | POSITIVE, 16.7, 0, FAR),
    NUMBER("budget", "window", budget.window, MOD | VISTA_WHOLE, 30, 1, FAR),
    NUMBER("budget", "tolerance", budget.tolerance, MOD, 0.1, 0, 100),
    NUMBER("budget", "headroom", budget.headroom, MOD, 0.2, 0, 1),
    NUMBER("budget", "step", budget.step, MOD | POSITIVE, 0.1, 0, 100),
    NUMBER("budget", "minScale", budget.min_scale, MOD | POSITIVE, 0.5, 0, 100),
    NUMBER("budget", "maxScale", budget.max_scale, MOD | POSITIVE, 1, 0, 100),
    FLAG("budget", "measure", budget.measure, MOD, true),
    NUMBER("budget", "maxTriangles", budget.max_triangles, MOD | VISTA_WHOLE, 0, 0, 1e12),

    NUMBER("ranges", "detailed", ranges.detailed, 0, 1500, 0, FAR),
    NUMBER("ranges", "roughDelta", ranges.rough_delta, 0, 7500, 0, FAR),
    NUMBER("ranges", "bareDelta", ranges.bare_delta, 0, 21000, 0, FAR),

    NUMBER("paging", "maxBytes", paging.max_bytes, VISTA_WHOLE | LIMIT, 512 << 20, 1, 1e15),
    NUMBER("paging", "maxNodes", paging.max_nodes, VISTA_WHOLE | LIMIT, 32768, 0, FAR),
    NUMBER("paging", "minExpirySeconds", paging.min_expiry_seconds, LIMIT, 180, 0, FAR),
    NUMBER("paging", "idleSeconds", paging.idle_seconds, LIMIT | VISTA_ZERO_IS_ENDLESS, 600, 0, FAR),
    NUMBER("paging", "tileCache", paging.tile_cache, VISTA_WHOLE | LIMIT, VISTA_DEFAULT_TILE_CACHE, 0, FAR),
    FLAG("paging", "outOfView", paging.out_of_view, 0, true),
    NUMBER("paging", "prefetchSeconds", paging.prefetch_seconds, 0, 3, 0, 3600),
    NUMBER("paging", "maxInFlight", paging.max_in_flight, VISTA_WHOLE | LIMIT, 256, 1, 4096),
    NUMBER("paging", "deliverBytes", paging.deliver_bytes, VISTA_WHOLE | LIMIT, 8 << 20, 0, 1e15),
    NUMBER("paging", "fadeSeconds", paging.fade_seconds, 0, 0.3, 0, 3600),
    FLAG("paging", "colliders", paging.colliders, 0, true),
    NUMBER("paging", "colliderRange", paging.collider_range, 0, 1000, 0, FAR),

    FLAG("textures", "mips", textures.mips, VISTA_HOST_ONLY, false),
    GLOBAL("textures", "compression", CHOICE, textures.compression, VISTA_HOST_ONLY, 0, 0, 0, compressions),

    FLAG("ground", "textures", ground.textures, 0, true),
    NUMBER("ground", "cover", ground.cover, 0, 1, 0, 1),
    FLAG("impostors", "octahedral", impostors.octahedral, VISTA_HOST_ONLY, false),

    FLAG("visibility", "size", visibility.size, 0, true),
    FLAG("visibility", "tags", visibility.tags, 0, true),
    FLAG("visibility", "frustum", visibility.frustum, 0, true),
    FLAG("visibility", "occlusion", visibility.occlusion, 0, true),
    {0}};

#define RULE(name, type, field, flags, min, max) \
    {NULL, name, VISTA_KEY_##type, (flags) | VISTA_INHERITS, offsetof(vista_rule, field), 0, min, max, NULL}

const vista_key vista_rule_keys[VISTA_RULE_KEY_COUNT + 1] = {
    RULE("scale", NUMBER, scale, POSITIVE, 0, 1e6),
    RULE("screenSizes", LIST, screen_sizes, POSITIVE | VISTA_FALLING, 0, FAR),
    RULE("distances", LIST, distances, POSITIVE | VISTA_RISING, 0, FAR),
    RULE("pixelError", NUMBER, pixel_error, POSITIVE, 0, FAR),
    RULE("drawDistance", NUMBER, draw_distance, 0, 0, FAR),
    RULE("minScreenSize", NUMBER, min_screen_size, 0, 0, FAR),
    RULE("impostorDistance", NUMBER, impostor_distance, 0, 0, FAR),
    RULE("shadowDistance", NUMBER, shadow_distance, KEEP, 0, FAR),
    RULE("updateDistances", LIST, update_distances, POSITIVE | VISTA_RISING | VISTA_UP_TO_FOUR | KEEP, 0, FAR),
    RULE("updateIntervals", LIST, update_intervals, VISTA_WHOLE | VISTA_RISING | VISTA_UP_TO_FOUR | KEEP, 1, FAR),
    RULE("maxInstances", NUMBER, max_instances, VISTA_WHOLE, 0, FAR),
    RULE("maxLevel", NUMBER, max_level, VISTA_WHOLE, 0, VISTA_MAX_LEVELS - 1),
    {0}};

#define NAMED(name, type, field, flags) {NULL, name, VISTA_KEY_##type, flags, offsetof(vista_named, field), 0, 0, 1, NULL}

const vista_key vista_passport_keys[] = {
    NAMED("levels", LEVELS, levels, 0),
    NAMED("impostor", FLAG, impostor, 0),
    NAMED("castShadows", FLAG, cast_shadows, KEEP),
    {0}};

const vista_key vista_match_key = NAMED("match", STRINGS, match, 0);
/* clang-format on */
