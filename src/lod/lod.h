/* The LOD service's state, and what the scene calls to drive it. */
#ifndef VISTA_LOD_LOD_H
#define VISTA_LOD_LOD_H

#include "src/base/error.h"
#include "src/base/names.h"
#include "src/base/sort.h"
#include "src/lod/decision.h"
#include "src/lod/frame_budget.h"
#include "src/lod/group_grid.h"
#include "src/lod/instance_budget.h"
#include "src/lod/interest.h"
#include "src/trace/recorder.h"

typedef struct vista_class {
    vista_traits traits; /* its strings follow the struct */
    uint64_t key;
    uint32_t users;
    uint32_t open_block; /* the first of its blocks that have a free lane, or VISTA_NONE */
    uint32_t next_turn;  /* in the round of updates, for its next block */

    /* Brought up to date only at a decision, so that states always agree with it. */
    uint32_t ruled_at;
    vista_resolved_rule resolved;
    vista_optics optics;
    vista_thresholds thresholds; /* for those optics */
} vista_class;

typedef struct vista_pose {
    float rotation[4], scale[3];
    float center[3]; /* from the origin of the group's model to its centre */
} vista_pose;

/* What one viewer has decided about a block. */
typedef struct vista_block_view {
    vista_latches latches;
    vista_decision decision, next;
    vista_mask over_budget;
    uint32_t cleared_at;
    float distance[VISTA_LANES];
} vista_block_view;

/* 64 lanes for groups of one class. A group's slot is its block's index times 64 plus its lane. */
typedef struct vista_group_block {
    double x[VISTA_LANES], y[VISTA_LANES], z[VISTA_LANES]; /* of its centre */
    uint32_t generation[VISTA_LANES];                      /* odd while the lane is live */
    vista_pose *poses;                                     /* NULL until one is needed */
    vista_mask live, moved, added; /* since the scene last looked; only models are `moved` */
    vista_class *cls;              /* NULL while the block is spare */
    uint32_t next_open, previous_open;
    uint32_t first_turn; /* lane 0's place in the round of updates */
    bool has_counts, has_model;
    float min_radius, max_radius;
    float radius[VISTA_LANES], scale[VISTA_LANES]; /* the radius includes the scale */
    vista_forcing forcing;
    vista_block_view *views[VISTA_MAX_VIEWS];

    uint32_t count[VISTA_LANES];
    uint64_t order[VISTA_LANES]; /* of addition */
    vista_mask named, numbered;
    vista_mask model_sized; /* their radius is their model's */
    union {
        char *text;
        uint64_t number;
    } name[VISTA_LANES];
    void *user[VISTA_LANES];
} vista_group_block;

typedef struct vista_lod_viewer {
    bool active;
    double position[3];
    vista_optics optics;
    uint32_t revision; /* changes whenever its thresholds or the answers to them may have */
} vista_lod_viewer;

/* What a view says of its viewer. 0 leaves a number to the configuration. */
typedef struct vista_eye {
    bool given;
    double position[3], fov, viewport_height, ortho_height;
} vista_eye;

struct vista_lod {
    vista_allocator allocator;
    const vista_lod_kernels *kernels;
    vista_names names;

    vista_settings settings;
    const char *profile, *player_profile;
    vista_tier tier;
    bool debug;
    double view_distance;
    vista_eye plain_eye; /* from vista_lod_set_viewer and vista_lod_set_fov */
    vista_eye first_eye; /* the first viewer's view at the last update, if it had one */
    vista_interest interest;
    vista_frame_budget budget;

    /* Changes wait for the next decision: these counters run ahead of those that it copies. */
    uint32_t rules_changed, latches_cleared;
    uint32_t rules_revision, latch_revision;
    double decided_budget_scale; /* the budget's scale at the last decision */
    vista_rule tile_rule;

    VISTA_ARRAY(vista_lod_model) models;
    vista_index model_index;
    VISTA_ARRAY(vista_class *) classes;
    vista_index class_index;

    VISTA_ARRAY(vista_group_block *) blocks;
    uint32_t spare_block; /* the first, linked by next_open; or VISTA_NONE */
    vista_index group_index;
    vista_group_grid grid; /* of the groups that have a model; empty in a lean build */
    uint64_t groups_added;

    uint64_t tick; /* updates so far */
    bool refresh, deciding, out_of_memory;
    vista_lod_viewer viewers[VISTA_MAX_VIEWS];
    vista_instance_budget instance_budget;

    vista_events events;
    vista_keys event_keys[3];
    const char *announced_profile;
    double announced_scale;
    struct vista_explainer *explainer;
    vista_recorder *recorder; /* or NULL */

    /* Adds the baked instances, which the scene holds, to the stats. */
    void (*count_instances)(const void *scene, vista_lod_stats *stats);
    const void *scene;
};

static inline const vista_globals *vista_globals_of(const vista_lod *lod)
{
    return &lod->settings.globals;
}

static inline double vista_default_fov(const vista_lod *lod)
{
    return lod->plain_eye.fov > 0 ? lod->plain_eye.fov : vista_globals_of(lod)->fov;
}

static inline double vista_rough_range(const vista_lod *lod)
{
    return vista_globals_of(lod)->ranges.detailed + vista_globals_of(lod)->ranges.rough_delta;
}

static inline double vista_bare_range(const vista_lod *lod)
{
    return vista_rough_range(lod) + vista_globals_of(lod)->ranges.bare_delta;
}

void vista_lod_init(vista_lod *lod, const vista_allocator *allocator, vista_simd simd);
void vista_lod_free(vista_lod *lod);

/* Takes over the settings, or frees them and fails if groups use a category that they lack. */
vista_status vista_lod_configure(vista_lod *lod, vista_settings *settings, vista_error *error);

vista_rulebook vista_lod_rulebook(const vista_lod *lod);
vista_optics vista_lod_optics(const vista_lod *lod, const vista_eye *eye);

/* Adds a model of the world, or replaces the passport of that name. */
vista_status vista_lod_put_model(vista_lod *lod, const vista_lod_model *model, uint32_t *index,
                                 vista_error *error);
uint32_t vista_lod_find_model(const vista_lod *lod, const char *name);

/* Finds or makes a class and counts a user of it; NULL when memory runs out. */
vista_class *vista_class_acquire(vista_lod *lod, const vista_traits *traits);
void vista_class_release(vista_lod *lod, vista_class *cls);

/* Only during a decision. Brings the resolved rule up to date too. */
const vista_thresholds *vista_class_thresholds(vista_lod *lod, vista_class *cls, uint32_t viewer);

/* An update: begin, and if `deciding` is then set, for each active viewer decide the groups, enter
 * any instances in the instance budget, and settle it; then, once the predictive budget has had its
 * say, conclude. `seconds` is the time since the update before. */
void vista_lod_begin(vista_lod *lod, double seconds, const vista_eye eyes[VISTA_MAX_VIEWS]);
void vista_lod_decide_groups(vista_lod *lod, uint32_t viewer);
void vista_lod_settle(vista_lod *lod, uint32_t viewer);
void vista_lod_conclude(vista_lod *lod, uint32_t viewer);

/* During an update, once it is settled. */
static inline const vista_decision *vista_latest_decision(const vista_lod *lod,
                                                          const vista_block_view *view)
{
    return lod->deciding ? &view->next : &view->decision;
}

/* The block of a live group, or NULL. */
static inline vista_group_block *vista_block_of(const vista_lod *lod, vista_group group)
{
    if (group.slot / VISTA_LANES >= lod->blocks.count || !(group.generation & 1))
        return NULL;
    vista_group_block *block = lod->blocks.items[group.slot / VISTA_LANES];
    return block->generation[group.slot % VISTA_LANES] == group.generation ? block : NULL;
}

/* The block whose lanes, in order, are the next 64 of `count` groups, or NULL. Groups that were
 * added together come like that, and then need no lookup each. */
static inline vista_group_block *vista_whole_block(const vista_lod *lod, const vista_group *groups,
                                                   size_t count)
{
    enum { LAST = VISTA_LANES - 1 };
    if (groups->slot % VISTA_LANES || count <= LAST || groups[LAST].slot != groups->slot + LAST)
        return NULL;
    vista_group_block *block = vista_block_of(lod, *groups);
    if (!block || ~block->live)
        return NULL;
    uint32_t differences = 0;
    for (uint32_t lane = 0; lane < VISTA_LANES; lane++)
        differences |= (groups[lane].slot ^ (groups->slot + lane)) |
                       (groups[lane].generation ^ block->generation[lane]);
    return differences ? NULL : block;
}

#define VISTA_FAIL_STALE(error, group)                                                             \
    VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,                                                       \
               "no such group: id %u:%u is stale or was never given", (unsigned)(group).slot,      \
               (unsigned)(group).generation)

/* Fails at the first stale id. */
vista_status vista_check_groups(const vista_lod *lod, const vista_group *groups, size_t count,
                                vista_error *error);

/* Takes a free lane for a group of the class; the caller fills it in. */
vista_status vista_lane_take(vista_lod *lod, vista_class *cls, vista_group *group,
                             vista_error *error);
void vista_lane_give_back(vista_lod *lod, vista_group group);
void vista_blocks_free(vista_lod *lod);

/* After the world's models have changed, gives their groups the new centres and radii. Reserving
 * comes first, and is false when memory runs out; then fitting cannot fail. */
bool vista_groups_reserve_poses(vista_lod *lod);
void vista_groups_fit_models(vista_lod *lod);

/* All that an explanation is made from. */
typedef struct vista_subject {
    const char *title; /* such as: group "oak 12" */
    vista_class *cls;
    const vista_latches *latches;
    unsigned lane;
    float radius, scale;
    vista_state state;
    const char *note;         /* a last line, or NULL */
    const float *to_interest; /* the distance that sets its update rate, or NULL if its own does */
} vista_subject;

const vista_explanation *vista_lod_explain(vista_lod *lod, const vista_subject *subject,
                                           vista_error *error);

#endif
