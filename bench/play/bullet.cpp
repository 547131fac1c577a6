// Bullet as its manual sets up static scenery: one quantized hierarchy for each mesh, shared by its
// instances, under a dynamic tree that is optimized once all are in.
#include <btBulletCollisionCommon.h>

#include <map>
#include <memory>
#include <vector>

#include "bench/play/peers.h"

namespace
{

btVector3 vector_of(const float *v)
{
    return {v[0], v[1], v[2]};
}

struct Peer {
    std::vector<std::unique_ptr<btTriangleIndexVertexArray>> arrays;
    std::map<const float *, std::unique_ptr<btBvhTriangleMeshShape>> meshes;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btCollisionObject>> objects;
    std::unique_ptr<btCapsuleShape> walker;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};

    btBvhTriangleMeshShape *mesh_of(const vista_collider &c)
    {
        auto &mesh = meshes[c.vertices];
        if (!mesh) {
            arrays.push_back(std::make_unique<btTriangleIndexVertexArray>(
                int(c.index_count / 3), (int *)c.indices, 12, int(c.vertex_count),
                (float *)c.vertices, 12));
            mesh = std::make_unique<btBvhTriangleMeshShape>(arrays.back().get(), true);
        }
        return mesh.get();
    }

    btCollisionShape *shape_of(const peer_body &body, btTransform &place)
    {
        const vista_collider &c = body.collider;
        const btVector3 scale = vector_of(body.scale);
        if (c.shape == VISTA_COLLIDER_CAPSULE) {
            const btVector3 low = vector_of(c.low) * scale, high = vector_of(c.high) * scale;
            place.setOrigin(place * ((low + high) / 2));
            shapes.push_back(
                std::make_unique<btCapsuleShape>(c.radius * scale.x(), low.distance(high)));
        } else if (scale == btVector3(1, 1, 1)) {
            return mesh_of(c);
        } else {
            shapes.push_back(std::make_unique<btScaledBvhTriangleMeshShape>(mesh_of(c), scale));
        }
        return shapes.back().get();
    }

    void add(const peer_body &body)
    {
        const float *q = body.rotation;
        btTransform place(btQuaternion(q[0], q[1], q[2], q[3]), vector_of(body.position));
        objects.push_back(std::make_unique<btCollisionObject>());
        objects.back()->setCollisionShape(shape_of(body, place));
        objects.back()->setWorldTransform(place);
        objects.back()->setUserPointer((void *)&body);
        world.addCollisionObject(objects.back().get(), btBroadphaseProxy::StaticFilter,
                                 btBroadphaseProxy::DefaultFilter);
    }
};

std::unique_ptr<Peer> peer;

peer_hit hit_of(const btCollisionObject *object, float distance)
{
    return object ? peer_hit{distance, ((const peer_body *)object->getUserPointer())->id}
                  : peer_hit{-1, 0};
}

} // namespace

void bullet_build(const peer_body *bodies, size_t count, float radius, float half_height)
{
    peer = std::make_unique<Peer>();
    peer->walker = std::make_unique<btCapsuleShape>(radius, 2 * half_height);
    for (size_t i = 0; i < count; i++)
        peer->add(bodies[i]);
    peer->broadphase.optimize();
}

peer_hit bullet_ray(const peer_cast *ray)
{
    const btVector3 from = vector_of(ray->origin),
                    to = from + vector_of(ray->direction) * ray->length;
    btCollisionWorld::ClosestRayResultCallback result(from, to);
    peer->world.rayTest(from, to, result);
    return hit_of(result.m_collisionObject, result.m_closestHitFraction * ray->length);
}

peer_hit bullet_sweep(const peer_cast *path)
{
    const btVector3 from = vector_of(path->origin),
                    to = from + vector_of(path->direction) * path->length;
    const btQuaternion upright = btQuaternion::getIdentity();
    btCollisionWorld::ClosestConvexResultCallback result(from, to);
    peer->world.convexSweepTest(peer->walker.get(), btTransform(upright, from),
                                btTransform(upright, to), result);
    return hit_of(result.m_hitCollisionObject, result.m_closestHitFraction * path->length);
}
