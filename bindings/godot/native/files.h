/* Godot's paths and dictionaries, as the runtime takes them. */
#ifndef VISTA_GODOT_FILES_H
#define VISTA_GODOT_FILES_H

#include <vistalod/vistalod.h>

#include "godot.h"

/* In an exported game this reads through Godot, and so from its pack. Otherwise it is NULL. */
const vista_file_access *files_access(void);

/* The path of a world, for a scene that has that access; and that of a file to write. */
const char *files_world_path(variant path);
const char *files_system_path(variant path);

/* That of a save to read. */
const char *files_save_path(variant path);

/* Refuses a bundle's folder, which would open in the editor and not in an exported game. */
vista_status files_check_world(variant path, vista_error *error);

/* A number that changes when the file does. */
uint64_t files_stamp(variant path);

vista_status config_read_dictionary(vista_config *config, variant dictionary, vista_error *error);
variant config_value(const vista_value *value);

#endif
