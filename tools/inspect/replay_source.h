/* A source that gives each load the delay, in updates, and the outcome that its recording had.
 * What was never recorded gets the typical delay. Uploads are confirmed in the same way. */
#ifndef VISTA_TOOLS_INSPECT_REPLAY_SOURCE_H
#define VISTA_TOOLS_INSPECT_REPLAY_SOURCE_H

#include "src/cache/cache.h"
#include "store/load/stored.h"
#include "tools/inspect/history.h"

typedef struct replay_job {
    vista_load *load;
    const past_load *model; /* or NULL */
    uint32_t due;
} replay_job;

typedef struct replay_upload {
    vista_handle entry;
    uint32_t due;
} replay_upload;

typedef struct replay_source {
    const history *recorded;
    uint32_t update; /* the index of the one under way */
    uint32_t typical_delay, typical_upload;
    uint32_t *latest_loads; /* by recorded node: the load that its latest request was given */
    VISTA_ARRAY(replay_upload) uploads;
    bool out_of_memory;
} replay_source;

/* False when memory runs out. */
bool replay_source_init(replay_source *source, const history *recorded);
void replay_source_free(replay_source *source);

/* Takes over the archive, and gives the scene its world, charged as `recorded` was. */
vista_status replay_source_attach(replay_source *source, vista_scene *scene, vista_archive *world,
                                  const past_world *recorded, vista_world_use use,
                                  vista_error *error);

/* Runs one update, and confirms the uploads that are then due. */
void replay_source_update(replay_source *source, vista_scene *scene, double time);

#endif
