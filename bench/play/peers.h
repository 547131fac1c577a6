/* Bullet and Embree, given what a lease holds. Their floats count from the middle of the site. */
#ifndef VISTA_BENCH_PLAY_PEERS_H
#define VISTA_BENCH_PLAY_PEERS_H

#include <vistalod/vistalod.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A tile of ground or an instance. The collider's arrays outlast the peers. */
typedef struct peer_body {
    uint64_t id;
    vista_collider collider;
    float position[3], rotation[4], scale[3];
} peer_body;

typedef struct peer_cast {
    float origin[3], direction[3], length;
} peer_cast;

typedef struct peer_hit {
    float distance; /* negative for a miss */
    uint64_t id;
} peer_hit;

/* From the body's own space to the site's. */
void peer_place(const peer_body *body, const float own[3], float placed[3]);

/* These replace what the peer had. */
void bullet_build(const peer_body *bodies, size_t count, float radius, float half_height);
void embree_build(const peer_body *bodies, size_t count);

peer_hit bullet_ray(const peer_cast *ray);
peer_hit bullet_sweep(const peer_cast *path); /* of the upright capsule that it was built with */
peer_hit embree_ray(const peer_cast *ray);

#ifdef __cplusplus
}
#endif

#endif
