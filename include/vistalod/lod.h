/* The LOD service: which level, drawn or not, impostor, shadow and update rate, for the groups that
 * you add. docs/lod.md gives the rules. Get it from a scene with vista_scene_lod; it shares the
 * scene's life and its rules for threads, and decides during vista_scene_update. */
#ifndef VISTALOD_LOD_H
#define VISTALOD_LOD_H

#include "config.h"

typedef struct vista_lod vista_lod;

/* ---- Rules and passports -------------------------------------------------------------------- */

typedef struct vista_list {
    uint32_t count;
    double values[VISTA_MAX_LEVELS - 1];
} vista_list;

/* The rule keys of docs/configuration.md. -1 and an empty list mean "inherit", and 0 is a value
 * like any other: so start from VISTA_RULE_INIT, which inherits everything. */
typedef struct vista_rule {
    uint32_t size;
    double scale, pixel_error, draw_distance, min_screen_size, impostor_distance, shadow_distance,
        max_instances, max_level;
    vista_list screen_sizes, distances, update_distances, update_intervals;
} vista_rule;

/* clang-format off */
#define VISTA_RULE_INIT {sizeof(vista_rule), \
    /* numbers */ -1, -1, -1, -1, -1, -1, -1, -1, \
    /* lists */   {0, {0}}, {0, {0}}, {0, {0}}, {0, {0}}}
/* clang-format on */

/* Describes a model of your own. A world's models bring theirs. */
typedef struct vista_passport {
    uint32_t size;
    const char *name;
    uint32_t level_count;           /* 0: 1 */
    float ratios[VISTA_MAX_LEVELS]; /* each level's share of the triangles; 0: 1 */
    float errors[VISTA_MAX_LEVELS]; /* metres, never falling; all 0 if not measured */
    uint32_t triangles;             /* of level 0, for the stats */
    bool impostor, casts_no_shadow;
    const vista_rule *rule; /* or NULL */
} vista_passport;
#define VISTA_PASSPORT_INIT VISTA_INIT(vista_passport)

VISTA_API vista_status vista_lod_add_model(vista_lod *lod, const vista_passport *passport,
                                           vista_error *error);

/* The rule in force for a category (or NULL) and tags. */
VISTA_API vista_status vista_lod_rule(const vista_lod *lod, const char *category,
                                      const char *const *tags, uint32_t tag_count, vista_rule *rule,
                                      vista_error *error);

/* ---- Groups --------------------------------------------------------------------------------- */

enum { VISTA_MAX_GROUPS = 1 << 24, VISTA_MAX_TAGS = 64 };

/* Stale once the group is removed. All zero is no group. */
typedef struct vista_group {
    uint32_t slot, generation;
} vista_group;

typedef struct vista_group_def {
    uint32_t size;
    const char *name; /* optional and unique; or set `numbered` and name it by `number` */
    bool numbered;
    uint64_t number;
    void *user;

    /* The centre of its bounding sphere; for a model of the world, where the model's origin is. */
    double position[3];
    float radius;      /* before `scale`. For a model of the world, 0 is the model's own */
    float rotation[4]; /* quaternion x, y, z, w; 0: none */
    float scale[3];    /* all 0: 1 */
    uint32_t count;    /* how many instances it stands for; 0: 1 */

    const char *category, *kind;
    const char *const *tags;
    uint32_t tag_count;

    /* A passport's name. A model of the world is also paged, and listed in the draw lists. */
    const char *model;
    uint32_t level_count; /* these two in place of a model; 0: 1 */
    bool impostor;
} vista_group_def;
#define VISTA_GROUP_DEF_INIT VISTA_INIT(vista_group_def)

/* `group` receives the id, and may be NULL. */
VISTA_API vista_status vista_group_add(vista_lod *lod, const vista_group_def *def,
                                       vista_group *group, vista_error *error);
VISTA_API vista_status vista_group_move(vista_lod *lod, vista_group group, const double position[3],
                                        vista_error *error);
/* Turns and scales it. Either may be NULL, to keep what it has. */
VISTA_API vista_status vista_group_pose(vista_lod *lod, vista_group group, const float rotation[4],
                                        const float scale[3], vista_error *error);
VISTA_API vista_status vista_group_remove(vista_lod *lod, vista_group group, vista_error *error);

enum { VISTA_FORCE_NONE = -1, VISTA_FORCE_OFF = -2 };

/* Fixes the level at 0 to 7, switches LOD off for the group, or gives it back to its tags. */
VISTA_API vista_status vista_group_force(vista_lod *lod, vista_group group, int level,
                                         vista_error *error);

/* All zero if there is none of that name. */
VISTA_API vista_group vista_group_named(const vista_lod *lod, const char *name);
VISTA_API vista_group vista_group_numbered(const vista_lod *lod, uint64_t number);

/* Many groups that are alike but for these arrays. All but `positions` may be NULL. */
typedef struct vista_group_arrays {
    uint32_t size;
    uint32_t count;
    const double *positions; /* x, y, z for each */
    const float *radii;
    const uint64_t *numbers;
    void *const *users;
} vista_group_arrays;
#define VISTA_GROUP_ARRAYS_INIT VISTA_INIT(vista_group_arrays)

/* Each of these does all or, on an error, nothing. */
VISTA_API vista_status vista_groups_add(vista_lod *lod, const vista_group_def *shared,
                                        const vista_group_arrays *arrays, vista_group *groups,
                                        vista_error *error);
VISTA_API vista_status vista_groups_move(vista_lod *lod, const vista_group *groups,
                                         const double *positions, size_t count, vista_error *error);
VISTA_API vista_status vista_groups_remove(vista_lod *lod, const vista_group *groups, size_t count,
                                           vista_error *error);

/* ---- Decisions ------------------------------------------------------------------------------ */

typedef enum vista_reason {
    VISTA_REASON_UNDECIDED, /* added since the last decision: level 0, and not yet visible */
    VISTA_REASON_UNMANAGED,
    VISTA_REASON_OFF,
    VISTA_REASON_DISTANCE,
    VISTA_REASON_SIZE,
    VISTA_REASON_BUDGET,
    VISTA_REASON_FORCED,
    VISTA_REASON_LOD
} vista_reason;

VISTA_API const char *vista_reason_name(vista_reason reason);

/* An object as of its last decision, for the first viewer. */
typedef struct vista_state {
    uint32_t size;
    const char *category; /* NULL if it has none; lasts as long as the scene */
    float distance;
    uint32_t level; /* the chosen one, even when culled */
    bool visible, shadows, impostor;
    uint32_t update_every;
    vista_reason reason;
    const char *name; /* these three as the group was added; `name` lasts as long as it does */
    uint64_t number;
    void *user;
} vista_state;
#define VISTA_STATE_INIT VISTA_INIT(vista_state)

VISTA_API vista_status vista_group_state(const vista_lod *lod, vista_group group,
                                         vista_state *state, vista_error *error);

/* Short forms. A stale id is culled and never due. */
VISTA_API int vista_group_level(const vista_lod *lod, vista_group group); /* -1 when culled */
VISTA_API bool vista_group_is_visible(const vista_lod *lod, vista_group group);
VISTA_API bool vista_group_casts_shadow(const vista_lod *lod, vista_group group);
VISTA_API uint32_t vista_group_update_every(const vista_lod *lod, vista_group group);
/* True after exactly one update in every `update_every`; groups take turns. */
VISTA_API bool vista_group_should_update(const vista_lod *lod, vista_group group);

/* Arrays to fill, one element for each group; leave NULL those that you do not want. */
typedef struct vista_state_arrays {
    uint32_t size;
    int8_t *levels; /* -1 when culled */
    bool *impostors, *shadows, *should_update;
    uint32_t *update_every;
    float *distances;
} vista_state_arrays;
#define VISTA_STATE_ARRAYS_INIT VISTA_INIT(vista_state_arrays)

VISTA_API vista_status vista_groups_read(const vista_lod *lod, const vista_group *groups,
                                         size_t count, const vista_state_arrays *arrays,
                                         vista_error *error);

/* One decision for an imagined object, with no latches and no instance budget. */
VISTA_API vista_status vista_lod_evaluate(const vista_lod *lod, const char *category,
                                          double distance, double radius, uint32_t level_count,
                                          vista_state *state, vista_error *error);

/* What the last update changed, each list in the groups' order of addition. */
typedef struct vista_events {
    uint32_t level_changed_count, shown_count, hidden_count;
    const vista_group *level_changed; /* also to or from an impostor */
    const vista_group *shown;         /* also on a first decision */
    const vista_group *hidden;
    bool profile_changed, scale_changed;
} vista_events;

VISTA_API const vista_events *vista_lod_events(const vista_lod *lod);

/* ---- Why? ----------------------------------------------------------------------------------- */

typedef struct vista_threshold {
    const char *name; /* "level 1", "too small", "too far", "impostor", "shadow", "update 1", ... */
    double metres;    /* a distance from the viewer, unless `by_height` */
    bool passed;
    const char *key; /* the rule key that it comes from */
    bool by_height;  /* it is compared with the height of an orthographic view */
    bool held;       /* `passed` would be the opposite but for the hysteresis */
} vista_threshold;

typedef struct vista_rule_value {
    const char *key, *value;
    const char *set_by; /* a link of the chain: "built-in high", "categories.vegetation", ... */
} vista_rule_value;

typedef struct vista_explanation {
    const vista_state *state;
    const char *metric;
    double radius;
    double scale; /* the chain's, times the budget's, times the view distance */
    uint32_t threshold_count, value_count;
    const vista_threshold *const *thresholds;
    const vista_rule_value *const *values;
    const char *text; /* all of it, for people */
} vista_explanation;

/* It lasts until the next explanation or update. NULL on failure. For instances see query.h. */
VISTA_API const vista_explanation *vista_group_explain(vista_lod *lod, vista_group group,
                                                       vista_error *error);

/* ---- Controls ------------------------------------------------------------------------------- */

/* The profile in force. The name lasts as long as the scene. */
VISTA_API const char *vista_lod_profile(const vista_lod *lod);
/* The player's choice, or NULL to withdraw it. It changes nothing while `playerOption` is false. */
VISTA_API vista_status vista_lod_set_profile(vista_lod *lod, const char *profile,
                                             vista_error *error);

/* The first viewer, for hosts that set no view. This fov replaces the configuration's. */
VISTA_API vista_status vista_lod_set_viewer(vista_lod *lod, const double position[3],
                                            vista_error *error);
VISTA_API vista_status vista_lod_set_fov(vista_lod *lod, double fov, vista_error *error);

/* Replaces the points of interest, such as a server's players: x, y and z for each. While there is
 * any, each group's update rate follows its distance from the nearest, and not from the first
 * viewer. They count from the next decision. */
VISTA_API vista_status vista_lod_set_points_of_interest(vista_lod *lod, const double *positions,
                                                        size_t count, vista_error *error);

/* Multiplies every threshold while `followViewDistance` is true. It starts at 1. */
VISTA_API vista_status vista_lod_set_view_distance(vista_lod *lod, double factor,
                                                   vista_error *error);

/* Overrides the key `debug` until that next changes. */
VISTA_API void vista_lod_set_debug(vista_lod *lod, bool debug);

/* Adds a decision at the next update, whatever `interval` says. */
VISTA_API void vista_lod_refresh(vista_lod *lod);

/* Gives the frame budget one frame's time, in place of the gap before the next update. */
VISTA_API vista_status vista_lod_report_frame(vista_lod *lod, double milliseconds,
                                              vista_error *error);

typedef struct vista_budget {
    bool enabled;
    double scale, target_ms;
    double average_ms; /* of the last full window */
} vista_budget;

VISTA_API const vista_budget *vista_lod_budget(const vista_lod *lod);

/* ---- Quality tiers -------------------------------------------------------------------------- */

typedef enum vista_tier { VISTA_TIER_FULL, VISTA_TIER_ECO, VISTA_TIER_RESERVE } vista_tier;

/* Level 0, 1 or 2, or the last of a shorter chain. */
VISTA_API uint32_t vista_tier_level(vista_tier tier, uint32_t level_count);

/* No managed object is finer than the tier's level. Fixed levels and `maxLevel` still hold. */
VISTA_API vista_status vista_lod_set_tier(vista_lod *lod, vista_tier tier, vista_error *error);

typedef struct vista_view_request {
    uint32_t size;
    bool attested, has_rights; /* the host's facts */
    bool is_2d;
    vista_tier tier;
    uint32_t level_count;
} vista_view_request;
#define VISTA_VIEW_REQUEST_INIT VISTA_INIT(vista_view_request)

typedef enum vista_view_plan {
    VISTA_PLAN_WITHHELD, /* not attested */
    VISTA_PLAN_REFUSED,  /* no rights */
    VISTA_PLAN_2D,       /* as asked, or because the tier wants a coarser level and there is none */
    VISTA_PLAN_3D
} vista_view_plan;

/* Applies the gates in that order. `level` receives the level of a 3D plan, and may be NULL. */
VISTA_API vista_view_plan vista_plan_view(const vista_view_request *request, uint32_t *level);

/* ---- Stats ---------------------------------------------------------------------------------- */

/* Counts of instances, groups and baked ones together, for the first viewer. */
typedef struct vista_lod_stats {
    uint32_t size;
    uint64_t objects, visible, culled, impostors, shadow_casters;
    uint64_t levels[VISTA_MAX_LEVELS]; /* of the visible that are not impostors */
    uint64_t triangles;                /* estimated from the passports */
} vista_lod_stats;
#define VISTA_LOD_STATS_INIT VISTA_INIT(vista_lod_stats)

VISTA_API void vista_lod_read_stats(const vista_lod *lod, vista_lod_stats *stats);

/* The stats as lines for an overlay, in French for "fr" and otherwise in English. Returns the
 * length of the whole text, as snprintf does. */
VISTA_API size_t vista_lod_stats_lines(const vista_lod *lod, const char *language, char *text,
                                       size_t size);

/* "lod.profile", "lod.scale", "lod.debug", and while debug is on "lod.objects", "lod.visible",
 * "lod.culled" and "lod.triangles". Set value->size first. False for any other name. */
VISTA_API bool vista_lod_variable(const vista_lod *lod, const char *name, vista_value *value);

#endif
