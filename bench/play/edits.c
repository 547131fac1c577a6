/* What a pit costs a walker, and what a save of many edits costs to open and to walk in. */
#include <math.h>
#include <stdlib.h>

#include "bench/play/play.h"
#include "src/base/hash.h"
#include "src/base/vector.h"

enum { PITS = 21, UPDATES_BETWEEN = 30, EDITS = 100000, ROUNDS = 7, WALK = 600 };
static const double FRAME = 1 / 60.0, SPEED = 1.4, EYE_HEIGHT = 1.7;

typedef struct walker {
    vista_scene *scene;
    vista_view view;
    double clock;
    double wait_ms; /* for the loads of the last update */
} walker;

/* Returns the milliseconds of the update alone. The loader has the rest of the frame. */
static double step(walker *w, double speed)
{
    vista_hit ground = VISTA_HIT_INIT;
    w->view.position[2] -= speed * FRAME;
    if (speed > 0 && vista_ground_under(w->scene, w->view.position, &ground))
        w->view.position[1] = ground.position[1] + EYE_HEIGHT;
    bench_check(vista_view_set(w->scene, 0, &w->view, &bench_error));
    const double start = vista_clock();
    vista_scene_update(w->scene, w->clock += FRAME);
    const double updated = vista_clock();
    vista_scene_wait(w->scene);
    w->wait_ms = 1000 * (vista_clock() - updated);
    return 1000 * (updated - start);
}

/* `save` may be NULL. */
static walker open_at(const char *world, const char *save, const play_site *site)
{
    const double *at = site->center;
    walker w = {bench_need(vista_scene_open(world, NULL, &bench_error)),
                {sizeof w.view, .position = {at[0], at[1] + EYE_HEIGHT, at[2]}}};
    if (save)
        bench_check(vista_edits_load(w.scene, save, &bench_error));
    return w;
}

static void wait_until_ready(walker *w)
{
    do
        step(w, 0);
    while (vista_view_progress(w->scene, 0) < 1);
}

static double walk(walker *w, int updates)
{
    double sum = 0;
    for (int i = 0; i < updates; i++)
        sum += step(w, SPEED);
    return sum / updates;
}

static double ground_at(const walker *w, const double at[3])
{
    vista_hit hit = VISTA_HIT_INIT;
    return vista_ground_under(w->scene, at, &hit) ? hit.position[1] : NAN;
}

/* Figures are medians over the pits, each of which is dug 15 m ahead and to one side. */
static void measure_pits(const play_island *island, const play_site *site, cJSON *row)
{
    double ordinary[PITS], calls[PITS], firsts[PITS], seconds[PITS], loads[PITS], updates = 0;
    walker w = open_at(island->world, NULL, site);
    wait_until_ready(&w);
    walk(&w, WALK);
    for (int i = 0; i < PITS; i++) {
        const double at[3] = {w.view.position[0] + (i % 2 ? 1 : -1) * (11 + 5.5 * i), 0,
                              w.view.position[2] - 15};
        const double before = ground_at(&w, at), start = vista_clock();
        bench_check(vista_edit_raise(w.scene, at, 5, -3, &bench_error));
        calls[i] = 1000 * (vista_clock() - start);
        firsts[i] = step(&w, SPEED);
        loads[i] = w.wait_ms;
        seconds[i] = step(&w, SPEED);
        int count = 2;
        for (; !vista_edits_are_shown(w.scene) || ground_at(&w, at) > before - 2.5; count++)
            step(&w, SPEED);
        updates = VISTA_MAX(updates, count);
        ordinary[i] = walk(&w, UPDATES_BETWEEN);
    }
    const double usual = bench_percentile(ordinary, PITS, 0.5),
                 first = bench_percentile(firsts, PITS, 0.5),
                 second = bench_percentile(seconds, PITS, 0.5);
    bench_add(row, "updates", updates, 0);
    bench_add(row, "callMs", bench_percentile(calls, PITS, 0.5), 4);
    bench_add(row, "firstMs", first, 4);
    bench_add(row, "loaderMs", bench_percentile(loads, PITS, 0.5), 2);
    bench_add(row, "secondMs", second, 4);
    bench_add(row, "ordinaryMs", usual, 4);
    bench_add(row, "vsOrdinary", VISTA_MAX(first, second) / usual, 2);
    vista_scene_destroy(w.scene);
}

typedef struct editor {
    vista_scene *scene;
    uint64_t threshold; /* an instance is chosen if the hash of its id is below this */
    vista_instance *chosen;
    size_t count;
} editor;

static void choose(void *user, const vista_instance *instance)
{
    editor *e = user;
    if (e->count < EDITS && vista_hash_mix(0, instance->id) < e->threshold)
        e->chosen[e->count++] = *instance;
}

/* All over the land: each instance that is chosen is removed, or gets a hut or a pit beside it. */
static void write_save(const play_island *island, const char *path, int kinds, cJSON *row)
{
    editor e = {bench_need(vista_scene_open(island->world, NULL, &bench_error)),
                .chosen = bench_need(calloc(EDITS, sizeof *e.chosen))};
    double clock = 0;
    play_hold(e.scene, (double[]){0, 0, 0}, 1e5, &clock, NULL, NULL);
    e.threshold = UINT64_MAX / vista_scene_world(e.scene)->instance_count * (EDITS + EDITS / 100);
    vista_instances_within(e.scene, (double[]){0, 0, 0}, 1e5, choose, &e);
    const double start = vista_clock();
    for (size_t i = 0; i < e.count; i++) {
        const double *at = e.chosen[i].position;
        const vista_instance_def hut = {sizeof hut, "cottage", {at[0] + 9, at[1], at[2]}};
        const size_t kind = i % (size_t)kinds;
        bench_check(kind == 0   ? vista_edit_remove(e.scene, e.chosen[i].id, &bench_error)
                    : kind == 1 ? vista_edit_add(e.scene, &hut, NULL, &bench_error)
                                : vista_edit_raise(e.scene, hut.position, 2.5, -1, &bench_error));
    }
    const double edited = vista_clock();
    uint64_t size;
    bench_check(vista_edits_save(e.scene, path, &bench_error));
    bench_add(row, "edits", (double)e.count, 0);
    bench_add(row, "editMicroseconds", 1e6 * (edited - start) / (double)e.count, 1);
    bench_add(row, "saveMs", 1000 * (vista_clock() - edited), 1);
    bench_check(vista_file_size(path, &size, &bench_error));
    bench_add(row, "bytesPerEdit", (double)size / (double)e.count, 1);
    free(e.chosen);
    vista_scene_destroy(e.scene);
}

/* Opening lasts until the first view is whole. The two take turns, and each figure is a median. */
static void measure_save(const play_island *island, const play_site *site, const char *save,
                         cJSON *row)
{
    double opens[2][ROUNDS], updates[2][ROUNDS], drawn[2];
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        const double start = vista_clock();
        walker w = open_at(island->world, turn % 2 ? save : NULL, site);
        wait_until_ready(&w);
        opens[turn % 2][turn / 2] = 1000 * (vista_clock() - start);
        walk(&w, WALK / 10);
        updates[turn % 2][turn / 2] = walk(&w, WALK);
        drawn[turn % 2] = (double)vista_scene_draws(w.scene, 0)->triangle_count;
        vista_scene_destroy(w.scene);
    }
    const double open = bench_percentile(opens[1], ROUNDS, 0.5),
                 update = bench_percentile(updates[1], ROUNDS, 0.5);
    bench_add(row, "openMs", open, 1);
    bench_add(row, "openVsNone", open / bench_percentile(opens[0], ROUNDS, 0.5), 2);
    bench_add(row, "updateMs", update, 4);
    bench_add(row, "updateVsNone", update / bench_percentile(updates[0], ROUNDS, 0.5), 2);
    bench_add(row, "trianglesVsNone", drawn[1] / drawn[0], 2);
}

void play_measure_edits(const play_island *island, cJSON *report)
{
    static const char *const mixes[] = {"felled", "felledAndBuilt", "felledBuiltAndDug"};
    cJSON *pits = cJSON_AddObjectToObject(report, "pit"),
          *saves = cJSON_AddObjectToObject(report, "saves");
    const char *path = bench_path("many.edits");
    for (int site = 0; site < 2; site++)
        measure_pits(island, &island->sites[site],
                     cJSON_AddObjectToObject(pits, island->sites[site].name));
    for (int kinds = 1; kinds <= 3; kinds++) {
        cJSON *mix = cJSON_AddObjectToObject(saves, mixes[kinds - 1]);
        write_save(island, path, kinds, mix);
        for (int site = 0; site < 2; site++)
            measure_save(island, &island->sites[site], path,
                         cJSON_AddObjectToObject(mix, island->sites[site].name));
    }
}
