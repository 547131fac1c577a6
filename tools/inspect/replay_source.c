#include "tools/inspect/replay_source.h"

#include <stdlib.h>
#include <vistalod/paging.h>

#include "src/scene/scene.h"

/* The source of one of the scene's worlds. */
typedef struct feed {
    replay_source *source;
    vista_archive world;
    VISTA_ARRAY(replay_job) jobs;
} feed;

/* What never happened is due just after it ceased to matter. */
static uint32_t delay_of(const history *h, const past_load *load)
{
    const uint32_t end = load->returned != VISTA_NONE ? load->returned : load->ended;
    return VISTA_MIN(end, (uint32_t)h->frames.count) - load->requested;
}

/* A node that is evicted stays until it is confirmed, so that still matters. In 0.1 it went. */
static uint32_t upload_delay_of(const history *h, const past_load *load)
{
    const uint32_t end =
        load->confirmed != VISTA_NONE || h->start.version > 1 ? load->confirmed : load->ended;
    return VISTA_MIN(end, (uint32_t)h->frames.count) - load->delivered;
}

static uint32_t median_of(const history *h, uint64_t *values, bool of_uploads)
{
    size_t count = 0;
    VISTA_EACH (const past_load, load, h->loads)
        if (!load->is_old && load->delivered != VISTA_NONE)
            values[count++] = of_uploads ? upload_delay_of(h, load) : delay_of(h, load);
    vista_sort(values, count);
    return count ? (uint32_t)values[count / 2] : !of_uploads;
}

bool replay_source_init(replay_source *s, const history *recorded)
{
    *s = (replay_source){recorded};
    uint64_t *scratch = calloc(recorded->loads.count + 1, sizeof *scratch);
    s->latest_loads = calloc(recorded->nodes.count + 1, sizeof *s->latest_loads);
    const bool whole = scratch && s->latest_loads;
    if (whole) {
        memset(s->latest_loads, 0xff, recorded->nodes.count * sizeof *s->latest_loads);
        s->typical_delay = median_of(recorded, scratch, false);
        s->typical_upload = median_of(recorded, scratch, true);
    }
    free(scratch);
    return whole;
}

void replay_source_free(replay_source *s)
{
    free(s->latest_loads);
    VISTA_FREE_ARRAY(NULL, s->uploads);
}

/* A node's requests are given its recorded loads in turn, and then its last again. */
static const past_load *model_for(replay_source *s, uint64_t key, bool advance)
{
    const history *h = s->recorded;
    const uint32_t node = vista_index_find(&h->node_by_key, key);
    if (node == VISTA_NONE)
        return NULL;
    uint32_t *latest = &s->latest_loads[node];
    if (*latest == VISTA_NONE)
        *latest = h->nodes.items[node].first_load;
    else if (advance && h->loads.items[*latest].next != VISTA_NONE)
        *latest = h->loads.items[*latest].next;
    return h->loads.items[*latest].is_old ? NULL : &h->loads.items[*latest];
}

static void start(void *user, vista_load *load)
{
    feed *f = user;
    replay_source *s = f->source;
    const past_load *model = model_for(s, vista_job_of(load)->entry->key, true);
    const uint32_t delay = model ? delay_of(s->recorded, model) : s->typical_delay;
    s->out_of_memory |= !VISTA_PUSH(NULL, f->jobs, (replay_job){load, model, s->update + delay});
}

static void carry_out(feed *f, const replay_job *job)
{
    const vista_load_outcome outcome = job->model ? job->model->outcome : VISTA_LOAD_FINISHED;
    if (outcome == VISTA_LOAD_UNTOUCHED && vista_job_of(job->load)->cancelled)
        return;
    if (outcome == VISTA_LOAD_FAILED && (job->model->failure || vista_job_of(job->load)->cancelled))
        vista_load_fail(job->load, job->model->failure);
    else if (vista_job_of(job->load)->entry->source == VISTA_EDITS_SOURCE)
        vista_additions_load(job->load);
    else
        vista_load_from(&f->world, job->load);
}

static vista_load *poll_job(void *user)
{
    feed *f = user;
    VISTA_EACH (replay_job, each, f->jobs) {
        const replay_job job = *each;
        if (job.due > f->source->update)
            continue;
        *each = f->jobs.items[--f->jobs.count];
        carry_out(f, &job);
        return job.load;
    }
    return NULL;
}

static void close_feed(void *user)
{
    feed *f = user;
    vista_archive_close(&f->world);
    VISTA_FREE_ARRAY(NULL, f->jobs);
    free(f);
}

/* Of added instances and cover. */
static bool add_maker(replay_source *s, vista_scene *scene)
{
    if (scene->cache.sources[VISTA_EDITS_SOURCE].start)
        return true;
    feed *f = malloc(sizeof *f);
    if (!f)
        return false;
    *f = (feed){s};
    vista_cache_add_source(
        &scene->cache, VISTA_EDITS_SOURCE,
        &(vista_source){sizeof(vista_source), f, start, poll_job, .close = close_feed});
    return true;
}

vista_status replay_source_attach(replay_source *s, vista_scene *scene, vista_archive *world,
                                  const past_world *recorded, vista_world_use use,
                                  vista_error *error)
{
    feed *f = malloc(sizeof *f);
    if (!f) {
        vista_archive_close(world);
        return VISTA_FAIL_MEMORY(error);
    }
    *f = (feed){s, *world};
    const vista_source source = {sizeof source,
                                 f,
                                 start,
                                 poll_job,
                                 .close = close_feed,
                                 .bytes_per_reference = recorded->bytes_per_reference};
    vista_bytes manifest;
    vista_status status = vista_archive_frame(&f->world, f->world.manifest.hash, &manifest, error);
    if (status == VISTA_OK)
        status = vista_scene_use_stored(scene, manifest, &source, use, error);
    if (status != VISTA_OK) {
        close_feed(f);
        return status;
    }
    return add_maker(s, scene) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

void replay_source_update(replay_source *s, vista_scene *scene, double time)
{
    const vista_frame *frame = vista_scene_update(scene, time);
    for (uint32_t i = 0; i < frame->loaded_count; i++) {
        vista_entry *entry = vista_entry_of(frame->loaded[i]);
        /* What was made within the update never came to a source. */
        const past_load *model = model_for(s, entry->key,
                                           entry->source == VISTA_EDITS_SOURCE &&
                                               entry->node.requested_by == VISTA_CAUSE_EDIT);
        if (!s->recorded->start.confirms_uploads)
            continue;
        const uint32_t delay = model && model->delivered != VISTA_NONE
                                   ? upload_delay_of(s->recorded, model)
                                   : s->typical_upload;
        s->out_of_memory |= !VISTA_PUSH(NULL, s->uploads,
                                        (replay_upload){vista_handle_of(entry), s->update + delay});
    }
    size_t kept = 0;
    VISTA_EACH (const replay_upload, upload, s->uploads) {
        if (upload->due > s->update)
            s->uploads.items[kept++] = *upload;
        else if (vista_handle_entry(upload->entry))
            vista_node_confirm(scene, &upload->entry.entry->node);
    }
    s->uploads.count = kept;
    s->update++;
}
