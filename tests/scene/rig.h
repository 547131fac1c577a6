/* A host for tests. At every update it checks all that a real one relies on: the byte cap, nodes
 * announced once each way and drawn only in between, slots, weights, and ground with no holes. */
#ifndef VISTA_TESTS_SCENE_RIG_H
#define VISTA_TESTS_SCENE_RIG_H

#include "src/base/vector.h"
#include "tests/scene/mock.h"
#include "tests/synth/synth.h"
#include "tools/flight/holes.h"

typedef struct rig_node {
    vista_node *node; /* NULL while it is not loaded */
    bool confirmed;
} rig_node;

enum { RIG_ADD_ONS = 3 };

typedef struct rig {
    vista_scene *scene;
    mock source, add_ons[RIG_ADD_ONS];
    const char *path, *add_on_paths[RIG_ADD_ONS];
    vista_view view; /* view 0, unless `no_view` */
    bool no_view;
    double time, step;

    vista_simd simd;
    bool occludes;
    bool confirms; /* the test confirms nodes itself */
    bool expects_holes;
    uint64_t allocations;      /* on the scene's thread */
    uint64_t allocations_left; /* to the one that fails; 0: none does */
    int64_t blocks;

    const vista_frame *frame;
    const vista_draw_list *list;
    vista_paging_stats stats;
    ground_cover cover;
    uint64_t hash, failures;
    uint64_t drops[VISTA_CAUSE_REPLACED + 1];

    hole_finder *holes, *add_on_holes[RIG_ADD_ONS];
    double range, cap;
    bool was_whole, over_cap;
    VISTA_ARRAY(rig_node) nodes;
    VISTA_ARRAY(vista_slot) slots;
    VISTA_ARRAY(vista_cluster_record) records;
    VISTA_ARRAY(float) slot_weights; /* in view 0: the sum of their sizes */
    VISTA_ARRAY(uint64_t) batches;   /* in view 0: a hash of each, by key */
} rig;

/* The path of such a world, which is made once. */
const char *world_of(const synth_spec *spec);

/* Fill in the options in `r` first. `settings` are KEY=VALUE words. The camera starts in the
 * middle. */
void rig_open(rig *r, const char *path, const char *settings);
void rig_close(rig *r);
void rig_set(rig *r, const char *key, double value);
void rig_reload(rig *r, const char *path);

/* Mounts a world from one of `add_ons`, in place of any that it serves. `def` needs no size. */
vista_mount rig_mount(rig *r, int add_on, const char *path, vista_mount_def def);
void rig_unmount(rig *r, int add_on);

void rig_move(rig *r, double x, double y, double z);
void rig_turn(rig *r, double yaw);
void rig_step(rig *r);
void rig_run(rig *r, int updates);
/* Until nothing is loading or fading, but for what has been reported as failing. */
void rig_settle(rig *r);
void rig_confirm(rig *r, vista_node *node);

/* NULL if it is not in memory, or not drawn. */
const vista_node *rig_tile(const rig *r, const char *layer, int level, int x, int z);
const vista_tile_draw *rig_tile_draw(const rig *r, const char *layer, int level, int x, int z);
size_t rig_count_nodes(const rig *r, const char *layer);

/* The level of the ground that is drawn at a place in view. */
int rig_ground_level(const rig *r, double x, double z);

typedef struct drawn {
    vista_vec3 position;
    uint32_t slot, model, level;
    float weight;
    bool mirrored;
} drawn;
typedef VISTA_ARRAY(drawn) drawn_list;

/* A view's instances. They last until the next call. */
drawn_list rig_drawn(const rig *r, uint32_t view);
/* The size of the weight with which view 0 draws the instance at a place, at one level or at any
 * (-1). */
float rig_weight_at(const rig *r, const double position[3], int level);

typedef VISTA_ARRAY(vista_instance) instance_list;
/* Those in memory. They last until the next call. */
instance_list rig_instances(const rig *r, const double center[3], double radius);

#endif
