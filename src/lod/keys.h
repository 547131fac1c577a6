/* Every configuration key, with its type, range and default: the one place where values are
 * checked, whether they come from JSON, a command line or code. */
#ifndef VISTA_LOD_KEYS_H
#define VISTA_LOD_KEYS_H

#include <vistalod/config.h>
#include <vistalod/lod.h>

typedef enum vista_metric {
    VISTA_METRIC_SCREEN,
    VISTA_METRIC_DISTANCE,
    VISTA_METRIC_ERROR
} vista_metric;

enum { VISTA_DEFAULT_TILE_CACHE = 100 };

/* The keys that have one value for the whole scene. Flags and choices are numbers too. */
typedef struct vista_globals {
    const char *profile, *viewer;
    double enabled, metric, fov, viewport_height, hysteresis, far_pixels, interval,
        follow_view_distance, manage_all, player_option, debug;
    struct {
        double enabled, mode, target_ms, window, tolerance, headroom, step, min_scale, max_scale,
            measure, max_triangles;
    } budget;
    struct {
        double detailed, rough_delta, bare_delta;
    } ranges;
    struct {
        double max_bytes, max_nodes, min_expiry_seconds, idle_seconds, tile_cache, out_of_view,
            prefetch_seconds, max_in_flight, deliver_bytes, fade_seconds, colliders, collider_range;
    } paging;
    struct {
        double mips, compression;
    } textures;
    struct {
        double textures, cover;
    } ground;
    struct {
        double octahedral;
    } impostors;
    struct {
        double size, tags, frustum, occlusion;
    } visibility;
} vista_globals;

static inline bool vista_is_predictive(const vista_globals *globals)
{
    return globals->budget.enabled != 0 && globals->budget.mode != 0;
}

typedef struct vista_levels {
    uint32_t count;
    double pairs[VISTA_MAX_LEVELS][2]; /* ratio, error */
} vista_levels;

typedef struct vista_strings {
    uint32_t count;
    const char *const *items;
} vista_strings;

/* What the configuration says of one profile, category, tag or model. A number that it does not
 * mention is NaN, and such a list has the count VISTA_NONE. */
typedef struct vista_named {
    vista_rule rule; /* first, so that the rule keys' offsets hold here too */
    const char *name;
    vista_strings match;
    vista_levels levels;
    double impostor, cast_shadows;
} vista_named;

typedef enum vista_section {
    VISTA_SECTION_PROFILES,
    VISTA_SECTION_CATEGORIES,
    VISTA_SECTION_TAGS,
    VISTA_SECTION_PASSPORTS,
    VISTA_SECTION_MATCH,
    VISTA_SECTION_COUNT,
    VISTA_SECTION_GLOBAL = VISTA_SECTION_COUNT
} vista_section;

typedef enum vista_key_type {
    VISTA_KEY_FLAG,
    VISTA_KEY_NUMBER,
    VISTA_KEY_CHOICE,
    VISTA_KEY_NAME,
    VISTA_KEY_LIST,
    VISTA_KEY_STRINGS,
    VISTA_KEY_LEVELS
} vista_key_type;

enum {
    VISTA_WHOLE = 1,
    VISTA_ABOVE_MIN = 2, /* `min` itself is out of range */
    VISTA_INHERITS = 4,  /* -1 is allowed */
    VISTA_RISING = 8,
    VISTA_FALLING = 16,
    VISTA_MODDABLE = 32,
    VISTA_NULLABLE = 64,
    VISTA_UP_TO_FOUR = 128,
    VISTA_KEEPS_LATCHES = 256, /* changing it clears none; nor does any key that has a group */
    VISTA_HOST_LIMIT = 512,    /* a world may lower it, and never raise it */
    VISTA_ZERO_IS_ENDLESS = 1024,
    VISTA_HOST_ONLY = 2048 /* a world cannot set it */
};

typedef struct vista_key {
    const char *group, *name; /* "paging", "maxBytes"; or NULL, "fov" */
    vista_key_type type;
    unsigned flags;
    size_t offset; /* into vista_globals or vista_named */
    double initial, min, max;
    const char *const *choices; /* NULL-ended */
} vista_key;

/* Each ends with a key that has no name. */
extern const vista_key vista_global_keys[], vista_rule_keys[], vista_passport_keys[];
extern const vista_key vista_match_key;
extern const char *const vista_section_names[VISTA_SECTION_COUNT];
extern const char *const vista_metric_names[];

enum { VISTA_RULE_KEY_COUNT = 12, VISTA_MAX_UPDATE_STEPS = 4, VISTA_MAX_KEY_DEPTH = 4 };

/* Where a path leads. With no key it is an object, and with no name either it sets nothing. */
typedef struct vista_place {
    vista_section section;
    const char *name;
    const vista_key *key;
} vista_place;

/* Finds the place and checks the value against it. Errors start with the path. */
vista_status vista_key_locate(const char *const *path, uint32_t depth, const vista_value *value,
                              vista_place *place, vista_error *error);

vista_status vista_key_check(const vista_key *key, const vista_value *value, vista_error *error);

/* Between a value and the key's field in `base`. Strings are not copied. Reading is false for a
 * field that was never set. */
void vista_key_write(const vista_key *key, void *base, const vista_value *value);
bool vista_key_read(const vista_key *key, const void *base, vista_value *value);

#endif
