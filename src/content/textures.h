/* What a texture costs, and what it becomes on the thread that loaded it. */
#ifndef VISTA_CONTENT_TEXTURES_H
#define VISTA_CONTENT_TEXTURES_H

#include "src/content/asset.h"
#include "src/texture/convert.h"

/* Sets an entry's cost and preparer, by its reference, its recipe's uses and the cache's target. */
void vista_texture_describe(const vista_cache *cache, vista_entry *entry);

/* What is loading or in memory stays as it is. */
void vista_textures_retarget(vista_cache *cache, vista_texture_target target);

/* The bytes that were counted for its data. */
size_t vista_texture_room(const vista_entry *entry);

/* Gives the job a texture that a conversion made, in place of its blob. */
vista_status vista_job_take_texture(vista_job *job, const vista_texture *made, vista_error *error);

#endif
