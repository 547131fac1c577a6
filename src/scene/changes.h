/* A scene's edits and hidden things as a whole: for the calls that make them, and for a save. */
#ifndef VISTA_SCENE_CHANGES_H
#define VISTA_SCENE_CHANGES_H

#include "src/scene/scene.h"

vista_status vista_scene_check_flat(const vista_scene *scene, vista_error *error);

/* Takes over `journal` in place of all that is edited and hidden. Free it either way. */
vista_status vista_scene_restart_edits(vista_scene *scene, vista_journal *journal,
                                       vista_error *error);

/* Tells the routes and the trace of the edits that have just been appended. */
void vista_scene_announce_edits(vista_scene *scene, const vista_edit_record *edits, size_t count);

/* Puts the whole journal in the trace, if there is one. */
void vista_scene_record_journal(vista_scene *scene);

#endif
