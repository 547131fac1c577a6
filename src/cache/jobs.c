/* A load in flight, and the calls that a source makes on it from any thread. */
#include <assert.h>

#include "src/cache/internal.h"

/* The list of spare jobs has room for all, so that ending one cannot fail. */
static vista_job *take_job(vista_cache *cache)
{
    if (cache->spare_jobs.count)
        return cache->spare_jobs.items[--cache->spare_jobs.count];
    return VISTA_RESERVE(cache->allocator, cache->spare_jobs, cache->in_flight + 1)
               ? vista_allocate(cache->allocator, sizeof(vista_job))
               : NULL;
}

static void give_back(vista_cache *cache, vista_job *job)
{
    if (VISTA_IS_FULL && job->order)
        cache->hooks.end_load(cache->hooks.user, job);
    job->entry->job = NULL;
    cache->spare_jobs.items[cache->spare_jobs.count++] = job;
}

bool vista_job_begin(vista_cache *cache, vista_entry *entry)
{
    vista_job *job = entry->job = take_job(cache);
    if (!job)
        return false;
    *job = (vista_job){{NULL, entry->ref.hash, entry->ref.size, entry->load_order},
                       entry,
                       cache->allocator,
                       cache->zones,
                       cache->now,
                       entry->prepare};
    if (VISTA_IS_FULL && !cache->hooks.begin_load(cache->hooks.user, job)) {
        give_back(cache, job);
        return false;
    }
    cache->in_flight++;
    if (vista_is_on(cache->recorder))
        vista_record_request(cache->recorder, entry, false);
    vista_entry_tell_source(cache, entry, true);
    return true;
}

void vista_job_end(vista_cache *cache, vista_job *job)
{
    vista_entry *entry = job->entry;
    assert(entry->job == job && entry->state == VISTA_ENTRY_LOADING);
    entry->blob = job->blob;
    entry->content = job->content;
    entry->node.mesh = job->mesh;
    entry->node.texture = job->texture;
    entry->node.data = job->data;
    entry->node.data_size = job->data_size;
    vista_release(cache->allocator, entry->failure);
    entry->failure = job->failure;
    give_back(cache, job);
    cache->in_flight--;
}

void *vista_load_buffer(vista_load *load)
{
    vista_job *job = vista_job_of(load);
    if (!job->blob)
        job->blob = vista_allocate(job->allocator, job->entry->ref.size);
    return job->blob;
}

void vista_load_fail(vista_load *load, const char *message)
{
    vista_job *job = vista_job_of(load);
    vista_release(job->allocator, job->failure);
    job->failure = vista_copy_string(job->allocator, message ? message : "the load failed");
    job->failed = true;
}

void vista_load_finish(vista_load *load)
{
    vista_job *job = vista_job_of(load);
    vista_error error;
    if (job->finished)
        return;
    if (!job->blob) {
        vista_load_fail(load, "the source finished a load without filling its buffer");
        return;
    }
    vista_status status;
    VISTA_ZONE(job->zones, VISTA_BATCH_LOAD, "prepare", status = job->prepare(job, &error));
    if (status != VISTA_OK)
        vista_load_fail(load, error.message);
    else
        job->finished = true;
}
