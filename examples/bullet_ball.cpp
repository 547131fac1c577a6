// Feeds Bullet from a lease, and rolls a ball down a hill until it hits an instance.
//
//     bullet_ball WORLD X Z
#include <btBulletDynamicsCommon.h>
#include <vistalod/vistalod.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>

// A tile or an instance, with all that Bullet needs to outlive it.
struct Body {
    std::unique_ptr<btStridingMeshInterface> triangles;
    std::unique_ptr<btCollisionShape> shape;
    btCollisionObject object;
};

static std::map<uint32_t, Body> tiles;     // by the node's index
static std::map<uint64_t, Body> instances; // by id
static double origin[3];                   // Bullet works in floats, so it gets positions from here

template <typename T> static btVector3 vector_of(const T *v)
{
    return btVector3(btScalar(v[0]), btScalar(v[1]), btScalar(v[2]));
}

template <typename T> static btTransform place_of(const double *position, const T *q)
{
    const double near[] = {position[0] - origin[0], position[1] - origin[1],
                           position[2] - origin[2]};
    return btTransform(btQuaternion(btScalar(q[0]), btScalar(q[1]), btScalar(q[2]), btScalar(q[3])),
                       vector_of(near));
}

static void add(btDynamicsWorld &world, Body &body, const btTransform &place)
{
    body.object.setCollisionShape(body.shape.get());
    body.object.setWorldTransform(place);
    world.addCollisionObject(&body.object, btBroadphaseProxy::StaticFilter,
                             btBroadphaseProxy::DefaultFilter);
}

// A tile's positions have 16 bits, so its triangles are copied. The skirts are left out.
static void add_tile(btDynamicsWorld &world, const vista_node &node)
{
    const vista_mesh &mesh = *node.mesh;
    auto triangles = std::make_unique<btTriangleMesh>();
    auto corner = [&](size_t at) {
        const size_t vertex = mesh.index_size == 2 ? ((const uint16_t *)mesh.indices)[at]
                                                   : ((const uint32_t *)mesh.indices)[at];
        return vector_of(mesh.offset) +
               vector_of(mesh.scale) * vector_of(mesh.positions + 4 * vertex);
    };
    for (size_t at = 0; at < mesh.surface_index_count; at += 3)
        triangles->addTriangle(corner(at), corner(at + 1), corner(at + 2));
    Body &body = tiles[node.index];
    body.shape = std::make_unique<btBvhTriangleMeshShape>(triangles.get(), true);
    body.triangles = std::move(triangles);
    add(world, body, place_of(node.origin, node.rotation));
}

// A collider's arrays are used as they are. A game would share one shape among a model's instances.
static void add_instance(btDynamicsWorld &world, vista_scene *scene, const vista_instance &instance)
{
    vista_collider c = VISTA_COLLIDER_INIT;
    if (!vista_collider_read(scene, instance.model, &c) || c.shape == VISTA_COLLIDER_NONE)
        return;
    Body &body = instances[instance.id];
    btTransform place = place_of(instance.position, instance.rotation);
    const btVector3 scale = vector_of(instance.scale);
    if (c.shape == VISTA_COLLIDER_CAPSULE) {
        const btVector3 low = vector_of(c.low) * scale, high = vector_of(c.high) * scale;
        body.shape = std::make_unique<btCapsuleShape>(
            c.radius * btMax(btFabs(scale.x()), btFabs(scale.z())), low.distance(high));
        place.setOrigin(place * ((low + high) / 2));
    } else {
        body.triangles = std::make_unique<btTriangleIndexVertexArray>(
            int(c.index_count / 3), (int *)c.indices, 3 * sizeof *c.indices, int(c.vertex_count),
            (float *)c.vertices, 3 * sizeof *c.vertices);
        body.triangles->setScaling(scale);
        body.shape = std::make_unique<btBvhTriangleMeshShape>(body.triangles.get(), true);
    }
    body.object.setUserIndex(int(instance.model));
    add(world, body, place);
}

template <typename Key>
static void remove(btDynamicsWorld &world, std::map<Key, Body> &bodies, Key key)
{
    const auto found = bodies.find(key);
    if (found == bodies.end())
        return;
    world.removeCollisionObject(&found->second.object);
    bodies.erase(found);
}

// What left comes first, since a node's index may be used again.
static void follow(btDynamicsWorld &world, vista_scene *scene, const vista_lease_state &held)
{
    for (uint32_t i = 0; i < held.left_node_count; i++)
        remove(world, tiles, held.left_nodes[i]->index);
    for (uint32_t i = 0; i < held.left_count; i++)
        remove(world, instances, held.left[i]);
    for (uint32_t i = 0; i < held.entered_node_count; i++)
        if (held.entered_nodes[i]->mesh && held.entered_nodes[i]->mesh->surface_index_count)
            add_tile(world, *held.entered_nodes[i]);
    for (uint32_t i = 0; i < held.entered_count; i++)
        add_instance(world, scene, *held.entered[i]);
}

// The model of an instance that the ball touches, or -1.
static int model_touched(btDispatcher &dispatcher)
{
    int model = -1;
    for (int i = 0; i < dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold &pair = *dispatcher.getManifoldByIndexInternal(i);
        if (pair.getNumContacts())
            model = btMax(model,
                          btMax(pair.getBody0()->getUserIndex(), pair.getBody1()->getUserIndex()));
    }
    return model;
}

static int roll(vista_scene *scene, vista_lease lease)
{
    btSphereShape sphere(0.5);
    btVector3 inertia;
    sphere.calculateLocalInertia(1, inertia);
    btRigidBody ball(1, nullptr, &sphere, inertia);
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    for (int tick = 0; tick < 120 * 60; tick++) {
        vista_scene_wait(scene);
        vista_scene_update(scene, tick / 60.0);
        const vista_lease_state &held = *vista_lease_read(scene, lease);
        follow(world, scene, held);
        if (held.phase != VISTA_LEASE_READY) // time stands still until all is there
            continue;
        vista_hit ground = VISTA_HIT_INIT;
        if (!ball.isInWorld() && vista_ground_under(scene, origin, &ground)) {
            ball.getWorldTransform().setOrigin({0, btScalar(ground.position[1] + 1), 0});
            ball.setActivationState(DISABLE_DEACTIVATION);
            world.addRigidBody(&ball);
        }
        world.stepSimulation(1 / 60.0F, 4, 1 / 240.0F);
        const btVector3 &at = ball.getWorldTransform().getOrigin();
        const double center[] = {origin[0] + at.x(), at.y(), origin[2] + at.z()};
        const int model = model_touched(dispatcher);
        if (model >= 0) {
            printf("The ball hit the %s at %.1f, %.1f, %.1f.\n",
                   vista_scene_world(scene)->models[model]->name, center[0], center[1], center[2]);
            return 0;
        }
        vista_lease_move(scene, lease, center, nullptr);
    }
    puts("The ball hit nothing in two minutes.");
    return 1;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("Usage: bullet_ball WORLD X Z\n", stderr);
        return 2;
    }
    vista_error error;
    vista_lease lease;
    vista_lease_def def = VISTA_LEASE_DEF_INIT;
    def.center[0] = origin[0] = strtod(argv[2], nullptr);
    def.center[2] = origin[2] = strtod(argv[3], nullptr);
    def.radius = 30;
    vista_scene *scene = vista_scene_open(argv[1], nullptr, &error);
    const bool is_held = scene && vista_lease_take(scene, &def, &lease, &error) == VISTA_OK;
    if (!is_held)
        fprintf(stderr, "%s\n", error.message);
    const int status = is_held ? roll(scene, lease) : 1;
    vista_scene_destroy(scene);
    return status;
}
