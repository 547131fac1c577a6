/* Finding the edits of a save that a world gives nothing to act on. */
#ifndef VISTA_TOOLS_CLI_STALE_H
#define VISTA_TOOLS_CLI_STALE_H

#include <vistalod/vistalod.h>

/* Visits each once, but for hidden ids. It loads the places of removals, so give it a scene of its
 * own. If they lie in more than `most_places`, it leaves them out and clears `*is_whole`. */
vista_status stale_find(vista_scene *scene, size_t most_places, vista_stale_edit_visitor *visit,
                        void *user, bool *is_whole, vista_error *error);

/* "add", "remove" and so on. */
const char *stale_kind_name(vista_edit_kind kind);

#endif
