/* Where and when the tiles of additions, and the cells of cover, are made. */
#include "src/content/instance_tile.h"
#include "src/edit/additions.h"

/* With no thread, an update makes so many tiles, each in some tens of microseconds. A cell of cover
 * counts for more. */
enum { MOST_IN_AN_UPDATE = 8, CELL_OF_COVER = 4 };

void vista_additions_load(vista_load *load)
{
    if (vista_load_buffer(load))
        vista_load_finish(load);
    else
        vista_load_fail(load, "out of memory");
}

static void start(void *user, vista_load *load)
{
    vista_maker *maker = user;
    if (maker->worker.start)
        maker->worker.start(maker->worker.user, load);
    else
        maker->loads.items[maker->loads.count++] = load;
}

static void wait_for_all(void *user)
{
    vista_maker *maker = user;
    VISTA_EACH (vista_load *, load, maker->loads)
        if (!vista_job_of(*load)->failed)
            vista_additions_load(*load);
    if (maker->worker.wait)
        maker->worker.wait(maker->worker.user);
}

static vista_load *poll(void *user)
{
    vista_maker *maker = user;
    vista_load *load = maker->loads.count ? maker->loads.items[0] : NULL;
    const vista_job *job = load ? vista_job_of(load) : NULL;
    const bool is_done = job && (job->finished || job->failed || job->cancelled);
    if (!load || (!is_done && maker->made >= MOST_IN_AN_UPDATE))
        return maker->worker.poll ? maker->worker.poll(maker->worker.user) : NULL;
    if (!is_done)
        vista_additions_load(load);
    maker->made += is_done ? 0 : job->entry->is_tile ? 1 : CELL_OF_COVER;
    memmove(maker->loads.items, maker->loads.items + 1,
            --maker->loads.count * sizeof(vista_load *));
    return load;
}

void vista_maker_close(void *maker)
{
    vista_source *worker = &((vista_maker *)maker)->worker;
    if (worker->close)
        worker->close(worker->user);
    *worker = (vista_source){0};
}

void vista_maker_install(vista_maker *maker, vista_cache *cache)
{
    if (!cache->sources[VISTA_EDITS_SOURCE].start)
        vista_cache_add_source(cache, VISTA_EDITS_SOURCE,
                               &(vista_source){sizeof(vista_source), maker, start, poll, NULL,
                                               wait_for_all, vista_maker_close});
}

void vista_additions_make_at_once(vista_additions *additions, const vista_step *step,
                                  const vista_journal *journal, vista_tile tile, vista_entry *entry)
{
    const vista_cell_record *cell = &journal->cells.items[tile.record->first_blob].record;
    if (cell->changed <= additions->fresh_after || entry->node.bytes > additions->room ||
        !vista_cache_load_at_once(step->cache, entry, vista_additions_load))
        return;
    additions->room -= entry->node.bytes;
    for (uint32_t viewer = 1; viewer < VISTA_MAX_VIEWS; viewer++) {
        vista_entry *memory = vista_pages(step, viewer)
                                  ? vista_instance_memory_entry(step->cache, entry, viewer)
                                  : NULL;
        if (memory && memory->state == VISTA_ENTRY_MISSING)
            vista_cache_load_at_once(step->cache, memory, NULL);
    }
}
