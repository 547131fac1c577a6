#include <cJSON.h>
#include <stdatomic.h>
#include <string.h>
#include <vistalod/profiler.h>

#include "src/base/memory.h"
#include "store/output/output.h"
#include "store/platform/platform.h"
#include "store/platform/working_memory.h"
#include "store/trace/tracy.h"

struct vista_profiler {
    vista_allocator allocator;
    vista_zone_sink sink;
    atomic_uint switches; /* a bit for each batch */
    double epoch;
    vista_monitor *monitor;
    const char *batches[VISTA_MAX_BATCHES];
    uint64_t recorded;
    vista_timed_zone zones[VISTA_PROFILER_ZONES];
};

static uint32_t this_threads_track(void)
{
    static atomic_uint threads;
    vista_thread_value track = vista_thread_get(VISTA_SLOT_TRACK);
    if (!track.number) {
        track.number = atomic_fetch_add(&threads, 1) + 1;
        vista_thread_set(VISTA_SLOT_TRACK, track);
    }
    return (uint32_t)track.number;
}

static bool is_on(vista_profiler *profiler, uint32_t batch)
{
    return batch < VISTA_MAX_BATCHES &&
           atomic_load_explicit(&profiler->switches, memory_order_relaxed) >> batch & 1;
}

double vista_profiler_now(const vista_profiler *profiler)
{
    return vista_clock() - profiler->epoch;
}

vista_zone vista_zone_begin(vista_profiler *profiler, uint32_t batch, const char *name)
{
    if (!is_on(profiler, batch) || !name)
        return (vista_zone){0};
    vista_zone zone = {name, vista_profiler_now(profiler), batch};
    vista_tracy_begin(&zone);
    return zone;
}

static void record(vista_profiler *profiler, uint32_t batch, vista_timed_zone zone)
{
    vista_monitor_enter(profiler->monitor);
    zone.batch = profiler->batches[batch] ? profiler->batches[batch] : "";
    profiler->zones[profiler->recorded++ % VISTA_PROFILER_ZONES] = zone;
    vista_monitor_leave(profiler->monitor);
}

void vista_zone_end(vista_profiler *profiler, const vista_zone *zone)
{
    if (!zone->name)
        return;
    vista_tracy_end(zone);
    record(profiler, zone->batch,
           (vista_timed_zone){NULL, zone->name, this_threads_track(), zone->start,
                              vista_profiler_now(profiler)});
}

void vista_profiler_add(vista_profiler *profiler, uint32_t batch, const char *name, double start,
                        double end)
{
    if (is_on(profiler, batch) && name && end - start >= 0 && end - start < 1e9)
        record(profiler, batch, (vista_timed_zone){NULL, name, 0, start, end});
}

static vista_zone begin_for_scene(void *profiler, uint32_t batch, const char *name)
{
    return vista_zone_begin(profiler, batch, name);
}

static void end_for_scene(void *profiler, const vista_zone *zone)
{
    vista_zone_end(profiler, zone);
}

vista_profiler *vista_profiler_create_with(const vista_allocator *allocator)
{
    vista_allocator ours;
    vista_profiler *profiler = vista_read_allocator(&ours, allocator, NULL) == VISTA_OK
                                   ? vista_allocate(&ours, sizeof *profiler)
                                   : NULL;
    if (!profiler)
        return NULL;
    memset(profiler, 0, offsetof(vista_profiler, zones)); /* unused zones cost no real memory */
    profiler->allocator = ours;
    if (!(profiler->monitor = vista_monitor_create(&profiler->allocator))) {
        vista_profiler_destroy(profiler);
        return NULL;
    }
    profiler->sink =
        (vista_zone_sink){sizeof profiler->sink, profiler, begin_for_scene, end_for_scene};
    profiler->epoch = vista_clock();
    profiler->batches[VISTA_BATCH_UPDATE] = "update";
    profiler->batches[VISTA_BATCH_LOAD] = "load";
    vista_tracy_start();
    return profiler;
}

vista_profiler *vista_profiler_create(void)
{
    return vista_profiler_create_with(NULL);
}

void vista_profiler_destroy(vista_profiler *profiler)
{
    if (!profiler)
        return;
    const vista_allocator allocator = profiler->allocator;
    vista_monitor_destroy(profiler->monitor);
    vista_release(&allocator, profiler);
}

const vista_zone_sink *vista_profiler_sink(vista_profiler *profiler)
{
    return &profiler->sink;
}

uint32_t vista_profiler_batch(vista_profiler *profiler, const char *name)
{
    uint32_t batch = name ? 0 : VISTA_MAX_BATCHES;
    vista_monitor_enter(profiler->monitor);
    while (batch < VISTA_MAX_BATCHES && profiler->batches[batch] &&
           strcmp(profiler->batches[batch], name) != 0)
        batch++;
    if (batch < VISTA_MAX_BATCHES && !profiler->batches[batch])
        profiler->batches[batch] = name;
    vista_monitor_leave(profiler->monitor);
    return batch < VISTA_MAX_BATCHES ? batch : VISTA_NONE;
}

void vista_profiler_switch(vista_profiler *profiler, uint32_t batch, bool on)
{
    if (batch < VISTA_MAX_BATCHES && on)
        atomic_fetch_or(&profiler->switches, 1U << batch);
    else if (batch < VISTA_MAX_BATCHES)
        atomic_fetch_and(&profiler->switches, ~(1U << batch));
}

/* Zones are recorded as they end, or soon after. */
static const double LATENESS = 1;

void vista_profiler_visit(vista_profiler *profiler, double since, vista_zone_visitor *visit,
                          void *user)
{
    vista_monitor_enter(profiler->monitor);
    for (uint64_t at = profiler->recorded; at > 0 && profiler->recorded - at < VISTA_PROFILER_ZONES;
         at--) {
        const vista_timed_zone zone = profiler->zones[(at - 1) % VISTA_PROFILER_ZONES];
        if (zone.track && zone.end < since - LATENESS)
            break;
        vista_monitor_leave(profiler->monitor); /* so that a visitor may have zones of its own */
        if (zone.end > since)
            visit(user, &zone);
        vista_monitor_enter(profiler->monitor);
    }
    vista_monitor_leave(profiler->monitor);
}

static void add_event(void *events, const vista_timed_zone *zone)
{
    cJSON *event = cJSON_CreateObject();
    cJSON_AddStringToObject(event, "name", zone->name);
    cJSON_AddStringToObject(event, "cat", zone->batch);
    cJSON_AddStringToObject(event, "ph", "X");
    cJSON_AddNumberToObject(event, "ts", (double)(int64_t)(zone->start * 1e9) / 1000);
    cJSON_AddNumberToObject(event, "dur",
                            (double)(int64_t)((zone->end - zone->start) * 1e9) / 1000);
    cJSON_AddNumberToObject(event, "pid", 1);
    cJSON_AddNumberToObject(event, "tid", zone->track);
    if (!cJSON_AddItemToArray(events, event))
        cJSON_Delete(event);
}

static vista_status save(vista_profiler *profiler, const char *path, vista_error *error)
{
    VISTA_TRY(vista_output_check(path, VISTA_FILE_PROFILE, error));
    cJSON *root = cJSON_CreateObject(), *events = cJSON_AddArrayToObject(root, "traceEvents");
    vista_profiler_visit(profiler, -1, add_event, events);
    char *text = events ? cJSON_PrintUnformatted(root) : NULL;
    const vista_status status =
        text ? vista_file_write(path, text, strlen(text), error) : VISTA_FAIL_MEMORY(error);
    cJSON_free(text);
    cJSON_Delete(root);
    return status;
}

vista_status vista_profiler_save(vista_profiler *profiler, const char *path, vista_error *error)
{
    vista_status status;
    VISTA_WORKING_WITH(&profiler->allocator, status = save(profiler, path, error));
    return status;
}
