#include "bench/paging/latency.h"

#include <stdlib.h>

enum { CAPACITY = 1024 }; /* more than are ever in flight */

typedef struct slow_source {
    vista_reader *reader;
    const double *clock;
    double seconds;
    size_t first, end;
    struct {
        vista_load *load;
        double due;
    } queue[CAPACITY];
} slow_source;

static void start(void *user, vista_load *load)
{
    slow_source *s = user;
    s->queue[s->end % CAPACITY].load = load;
    s->queue[s->end++ % CAPACITY].due = *s->clock + s->seconds;
}

static vista_load *poll(void *user)
{
    slow_source *s = user;
    const void *stored;
    size_t size;
    if (s->first == s->end || s->queue[s->first % CAPACITY].due > *s->clock + 1e-9)
        return NULL;
    vista_load *load = s->queue[s->first++ % CAPACITY].load;
    bench_check(vista_reader_blob(s->reader, load->hash, &stored, &size, &bench_error));
    vista_load_decode(load, stored, size);
    return load;
}

static void close_source(void *user)
{
    vista_reader_close(((slow_source *)user)->reader);
    free(user);
}

void stream_with_latency(vista_scene *scene, const char *world, const double *clock, double seconds)
{
    slow_source *s = bench_need(malloc(sizeof *s));
    const void *manifest;
    size_t size;
    *s = (slow_source){bench_need(vista_reader_open(world, &bench_error)), clock, seconds};
    const vista_source source = {sizeof source, s, start, poll, .close = close_source};
    bench_check(vista_reader_blob(s->reader, vista_reader_content_hash(s->reader), &manifest, &size,
                                  &bench_error));
    bench_check(vista_scene_set_stored_world(scene, manifest, size, &source, &bench_error));
}
