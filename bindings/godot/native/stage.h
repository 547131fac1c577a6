/* Where in Godot a world is drawn for one camera. */
#ifndef VISTA_GODOT_STAGE_H
#define VISTA_GODOT_STAGE_H

#include "pose.h"
#include "uploads.h"

/* RenderingServer.ShadowCastingSetting. */
typedef enum casting { CASTS_NOTHING = 0, CASTS_AND_SHOWS = 1, CASTS_ONLY = 3 } casting;

typedef struct stage {
    rid scenario;
    uint32_t layers;
    pose to_godot;
    uint32_t version; /* raise it when these change */
} stage;

/* An instance of a mesh or of a MultiMesh. */
static inline rid stage_add(const stage *s, rid base, casting casts)
{
    const variant instance = rendering("instance_create2", gd_rid(base), gd_rid(s->scenario));
    rendering("instance_geometry_set_cast_shadows_setting", instance, gd_int(casts));
    return gd_to_rid(instance);
}

static inline void stage_place(const stage *s, rid instance, const pose *in_world)
{
    const pose placed = pose_product(&s->to_godot, in_world);
    rendering("instance_set_transform", gd_rid(instance), pose_to_godot(&placed));
    rendering("instance_set_layer_mask", gd_rid(instance), gd_int(s->layers));
}

#endif
