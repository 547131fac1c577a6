/* The thread that makes a scene's ground cover, and the tiles of its added instances. */
#ifndef VISTA_STORE_LOAD_MAKER_THREAD_H
#define VISTA_STORE_LOAD_MAKER_THREAD_H

#include <vistalod/scene.h>

/* It does nothing if the scene has one already. */
vista_status vista_maker_thread_start(vista_scene *scene, vista_error *error);

#endif
