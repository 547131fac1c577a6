#include "tests/scene/mock.h"

size_t mock_requests_for(const mock *m, uint64_t hash)
{
    size_t count = 0;
    VISTA_EACH (const mock_request, request, m->requests)
        count += request->hash == hash;
    return count;
}

static void start(void *user, vista_load *load)
{
    mock *m = user;
    const mock_job job = {load, m->tick + 1 + random_below(&m->seed, m->max_delay + 1)};
    require(VISTA_PUSH(NULL, m->jobs, job));
    require(VISTA_PUSH(NULL, m->requests, (mock_request){load->hash, load->size, m->time}));
}

static void cancel(void *user, vista_load *load)
{
    mock *m = user;
    VISTA_EACH (mock_job, job, m->jobs)
        job->cancelled |= job->load == load && (m->stalled || random_below(&m->seed, 2));
}

static bool should_fail(mock *m, uint64_t hash)
{
    if (hash == m->bad_hash && m->bad_tries) {
        m->bad_tries--;
        return true;
    }
    return (random_below(&m->seed, 100) < m->fail_percent && mock_requests_for(m, hash) < 4) ||
           m->down;
}

static void carry_out(mock *m, vista_load *load)
{
    const void *stored;
    size_t size;
    if (should_fail(m, load->hash)) {
        vista_load_fail(load, "the disk is on fire");
        return;
    }
    assert_ok(vista_reader_blob(m->reader, load->hash, &stored, &size, &test_error));
    vista_load_decode(load, stored, size);
}

static vista_load *poll(void *user)
{
    mock *m = user;
    VISTA_EACH (mock_job, each, m->jobs) {
        const mock_job job = *each;
        if (!job.cancelled && (job.due > m->tick || m->stalled))
            continue;
        *each = m->jobs.items[--m->jobs.count];
        m->working = true;
        if (!job.cancelled)
            carry_out(m, job.load);
        m->working = false;
        return job.load;
    }
    return NULL;
}

static void close_source(void *user)
{
    ((mock *)user)->jobs.count = 0;
}

vista_status mock_attach(mock *m, vista_scene *scene, const char *path)
{
    const vista_source source = {sizeof source, m, start, poll, cancel, NULL, close_source};
    vista_reader *reader = vista_reader_open(path, &test_error);
    const void *manifest;
    size_t size;
    require(reader);
    assert_ok(vista_reader_blob(reader, vista_reader_content_hash(reader), &manifest, &size,
                                &test_error));
    vista_status status =
        m->def.size ? vista_scene_mount_stored_world(scene, manifest, size, &source, &m->def,
                                                     &m->def.replaces, &test_error)
                    : vista_scene_set_stored_world(scene, manifest, size, &source, &test_error);
    vista_reader_close(status == VISTA_OK ? m->reader : reader);
    if (status == VISTA_OK)
        m->reader = reader;
    return status;
}

void mock_free(mock *m)
{
    vista_reader_close(m->reader);
    VISTA_FREE_ARRAY(NULL, m->jobs);
    VISTA_FREE_ARRAY(NULL, m->requests);
}
