#ifndef VISTA_SCENE_SCENE_H
#define VISTA_SCENE_SCENE_H

#include "src/lod/lod.h"
#include "src/view/frustum.h"

typedef struct vista_view_slot {
    bool set;
    vista_view view;
} vista_view_slot;

struct vista_scene {
    vista_allocator allocator;
    vista_simd simd;
    vista_lod lod;
    vista_config *host_config;
    vista_view_slot views[VISTA_MAX_VIEWS];
    vista_frame frame;
};

#endif
