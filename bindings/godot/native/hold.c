#include "hold.h"

#include <math.h>

#include "pose.h"

/* More than a body does by itself in one step: metres beyond what its speed explains, and m/s^2. */
static const double SLACK = 1, MOST_ACCELERATION = 100;
static const double ZERO[3];

/* A node that has neither property reads as still. */
static variant velocity_name(variant node)
{
    return gd_name(gd_is_class(node, "RigidBody3D") ? "linear_velocity" : "velocity");
}

hold hold_begin(variant node)
{
    hold h;
    gd_to_vector(gd_ask(node, "get_global_position"), h.position);
    gd_to_vector(gd_get(node, velocity_name(node)), h.velocity);
    return h;
}

static void undo_if_within(variant node, variant property, const double now[3], double before[3],
                           double limit)
{
    const double change = distance_between(now, before);
    if (change > 0 && change <= limit)
        gd_set(node, property, gd_vector(before));
    else
        for (int axis = 0; axis < 3; axis++)
            before[axis] = now[axis];
}

void hold_keep(hold *h, variant node)
{
    const hold now = hold_begin(node);
    const double seconds = gd_to_float(gd_ask(node, "get_physics_process_delta_time"));
    const double speed =
        fmax(distance_between(now.velocity, ZERO), distance_between(h->velocity, ZERO));
    undo_if_within(node, gd_name("global_position"), now.position, h->position,
                   SLACK + 2 * speed * seconds);
    undo_if_within(node, velocity_name(node), now.velocity, h->velocity,
                   MOST_ACCELERATION * seconds);
}
