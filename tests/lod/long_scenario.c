#include "tests/lod/long_scenario.h"

#include <stdio.h>
#include <stdlib.h>

#include "src/base/bits.h"
#include "src/base/hash.h"
#include "src/base/memory.h"

enum { GROUPS = 1500, UPDATES = 600 };

/* Far enough out that a position narrowed too early would show. */
#define ORIGIN 6378137.0

typedef struct scenario {
    vista_scene *scene;
    vista_lod *lod;
    vista_error error;
    uint64_t seed, hash;
    vista_group groups[GROUPS];
    double positions[GROUPS][3];
    vista_view view;
} scenario;

static void check(scenario *s, vista_status status)
{
    if (status != VISTA_OK) {
        fprintf(stderr, "the long scenario: %s\n", s->error.message);
        exit(EXIT_FAILURE);
    }
}

/* One call to a statement: C leaves the order of several open, and compilers differ. */
static uint32_t below(scenario *s, uint32_t limit)
{
    return (uint32_t)(vista_hash_mix(0, s->seed++) % limit);
}

static double between(scenario *s, double low, double high)
{
    return low + (high - low) * below(s, 1 << 30) / (1 << 30);
}

static void set(scenario *s, const char *key, const vista_value *value)
{
    check(s, vista_scene_set(s->scene, key, value, &s->error));
}

static void add_group(scenario *s, int index)
{
    static const char *const categories[] = {"props", "vegetation", "vehicles", "structures", NULL};
    static const char *const tags[] = {"big", "lod.level.1", "lod.off", "player"};
    vista_group_def def = {sizeof def, .model = index % 3 ? "oak" : NULL};
    def.category = categories[below(s, VISTA_COUNT_OF(categories))];
    def.level_count = def.model ? 0 : 1 + below(s, VISTA_MAX_LEVELS);
    def.radius = below(s, 20) ? (float)between(s, 0.05, 9) : 0;
    def.count = 1 + below(s, 3);
    def.tags = &tags[below(s, VISTA_COUNT_OF(tags))];
    def.tag_count = below(s, 8) == 0;
    double reach = 4 << below(s, 10);
    for (int axis = 0; axis < 3; axis++) {
        def.scale[axis] = (float)between(s, 0.3, 2);
        def.position[axis] = s->positions[index][axis] = ORIGIN + between(s, -reach, reach);
    }
    check(s, vista_group_add(s->lod, &def, &s->groups[index], &s->error));
}

static void stir_groups(scenario *s)
{
    for (int i = 0; i < GROUPS; i++)
        s->positions[i][i % 3] += between(s, -4, 4);
    check(s, vista_groups_move(s->lod, s->groups, (double *)s->positions, GROUPS, &s->error));
    int replaced = (int)below(s, GROUPS), level = (int)below(s, 6) - 2;
    check(s, vista_group_remove(s->lod, s->groups[replaced], &s->error));
    add_group(s, replaced);
    check(s, vista_group_force(s->lod, s->groups[below(s, GROUPS)], level, &s->error));
}

static void stir_controls(scenario *s, int update)
{
    static const char *const metrics[] = {"screen", "error", "distance"};
    static const char *const profiles[] = {"high", "low", "ultra", "medium"};
    if (update % 50 == 0) {
        set(s, "metric", VISTA_STRING(metrics[update / 50 % 3]));
        set(s, "hysteresis", VISTA_NUMBER(between(s, 0, 0.3)));
        check(s, vista_lod_set_profile(s->lod, profiles[update / 50 % 4], &s->error));
        check(s, vista_lod_set_tier(s->lod, update % 250 ? VISTA_TIER_FULL : VISTA_TIER_ECO, NULL));
    }
    s->view.position[update % 3] += between(s, -9, 9);
    s->view.fov = (float)between(s, 40, 80);
    s->view.ortho_height = update % 70 >= 60 ? (float)between(s, 20, 400) : 0;
    check(s, vista_view_set(s->scene, 0, &s->view, &s->error));
    check(s, vista_lod_report_frame(s->lod, between(s, 5, 28), &s->error));
}

static void note(scenario *s, uint64_t value)
{
    s->hash = vista_hash_mix(s->hash, value);
}

static void note_groups(scenario *s, const vista_group *groups, uint32_t count)
{
    note(s, count);
    for (uint32_t i = 0; i < count; i++)
        note(s, groups[i].slot);
}

static void note_answers(scenario *s)
{
    for (int i = 0; i < GROUPS; i++) {
        vista_state state = VISTA_STATE_INIT;
        check(s, vista_group_state(s->lod, s->groups[i], &state, &s->error));
        note(s, (uint64_t)vista_float_bits(state.distance) << 32 | state.update_every << 16 |
                    state.level << 8 | state.reason << 4 | state.visible << 3 | state.shadows << 2 |
                    state.impostor << 1 | vista_group_should_update(s->lod, s->groups[i]));
    }
    const vista_events *events = vista_lod_events(s->lod);
    note_groups(s, events->level_changed, events->level_changed_count);
    note_groups(s, events->shown, events->shown_count);
    note_groups(s, events->hidden, events->hidden_count);
    vista_lod_stats stats = VISTA_LOD_STATS_INIT;
    vista_lod_read_stats(s->lod, &stats);
    note(s, stats.triangles);

    /* A last bit that differs in a threshold would seldom change an answer, so take it directly. */
    const vista_explanation *why = vista_group_explain(s->lod, s->groups[below(s, GROUPS)], NULL);
    for (uint32_t i = 0; why && i < why->threshold_count; i++)
        s->hash = vista_hash_bytes(s->hash, &why->thresholds[i]->metres, sizeof(double));
}

uint64_t run_long_scenario(vista_scene *scene)
{
    static const vista_passport oak = {
        sizeof oak, "oak", 5,           {1, .5f, .2f, .1f, .03f}, {0, .01f, .05f, .2f, .9f},
        7000,       true,  .rule = NULL};
    scenario s = {scene, vista_scene_lod(scene),
                  .view = {sizeof s.view, .position = {ORIGIN, ORIGIN, ORIGIN}}};
    set(&s, "budget.enabled", VISTA_BOOL(true));
    set(&s, "budget.window", VISTA_NUMBER(3));
    set(&s, "categories.vegetation.maxInstances", VISTA_NUMBER(250));
    set(&s, "categories.props.drawDistance", VISTA_NUMBER(700));
    set(&s, "tags.big.scale", VISTA_NUMBER(1.7));
    check(&s, vista_lod_add_model(s.lod, &oak, &s.error));
    for (int i = 0; i < GROUPS; i++)
        add_group(&s, i);
    for (int update = 0; update < UPDATES; update++) {
        stir_groups(&s);
        stir_controls(&s, update);
        vista_scene_update(scene, update / 60.0);
        note_answers(&s);
    }
    return s.hash;
}
