#include "tools/play/walker.h"

/* Metres and seconds. */
static const double HALF_HEIGHT = 0.9, EYE_HEIGHT = 1.65, STEP = 0.4;
static const double GRAVITY = 9.81, JUMP_SPEED = 4.5, HOPELESS_SPEED = 20;
static const double LEASE_RADIUS = 64, LEASE_SLACK = 8, LONGEST_TICK = 1 / 60.0,
                    LONGEST_FRAME = 0.5;
static const double LEAST_UPRIGHT = 0.7; /* of a floor's normal: 45 degrees */
static const double TINY = 1e-6;
enum { MOST_SLIDES = 4 };

static vista_vec3 along(vista_vec3 from, vista_vec3 way, double times)
{
    return vista_add(from, vista_times(way, times));
}

static vista_sweep capsule_at(const walker *w, vista_vec3 middle)
{
    vista_sweep capsule = VISTA_SWEEP_INIT;
    capsule.radius = WALKER_RADIUS;
    vista_vec3_store(capsule.origin, middle);
    vista_vec3_store(capsule.half_axis, vista_times(w->up, HALF_HEIGHT - WALKER_RADIUS));
    return capsule;
}

/* Moves as far as it can, and out of what it is in. The hit's kind is 0 if it met nothing. */
static vista_hit advance(const walker *w, vista_vec3 *middle, vista_vec3 move)
{
    vista_sweep sweep = capsule_at(w, *middle);
    vista_hit hit = VISTA_HIT_INIT;
    vista_vec3_store(sweep.direction, move);
    if ((sweep.max_distance = vista_length(move)) < TINY)
        return hit;
    const bool meets = vista_sweep_cast(w->scene, &sweep, &hit);
    *middle = along(*middle, move, meets ? hit.distance / sweep.max_distance : 1);
    *middle = along(*middle, vista_vec3_widen(hit.normal), meets ? hit.depth : 0);
    return hit;
}

static bool is_gentle(const walker *w, const vista_hit *hit)
{
    return hit->kind && vista_dot(vista_vec3_widen(hit->normal), w->up) >= LEAST_UPRIGHT;
}

/* On the edge of a step the normal is the capsule's own, so this looks at what lies just past it.
 */
static bool is_floor(const walker *w, const vista_hit *hit)
{
    const double past = 0.03, above = 0.1;
    const vista_vec3 normal = vista_vec3_widen(hit->normal);
    if (!hit->kind || is_gentle(w, hit) || vista_dot(normal, w->up) <= 0)
        return is_gentle(w, hit);
    vista_ray ray = {sizeof ray, .max_distance = 2 * above};
    vista_hit top = VISTA_HIT_INIT;
    vista_vec3_store(ray.origin,
                     along(along(vista_vec3_load(hit->position), normal, -past), w->up, above));
    vista_vec3_store(ray.direction, vista_times(w->up, -1));
    return vista_ray_cast(w->scene, &ray, &top) && is_gentle(w, &top);
}

/* What is too steep is taken for an upright wall, or sliding along it would climb it. */
static vista_vec3 walk(const walker *w, vista_vec3 middle, vista_vec3 move)
{
    for (int i = 0; i < MOST_SLIDES; i++) {
        const vista_hit hit = advance(w, &middle, move);
        if (!hit.kind)
            break;
        vista_vec3 normal = vista_vec3_widen(hit.normal);
        if (!is_gentle(w, &hit))
            normal = along(normal, w->up, -vista_dot(normal, w->up));
        move = vista_times(move, 1 - hit.distance / vista_length(move));
        move =
            along(move, normal, -vista_dot(move, normal) / fmax(vista_dot(normal, normal), TINY));
    }
    return middle;
}

/* Goes up by `lift`, along, and down onto a floor that is within a step. False if there is none. */
static bool stride(walker *w, vista_vec3 move, double lift)
{
    vista_vec3 middle = w->middle;
    advance(w, &middle, vista_times(w->up, lift));
    const double lifted = vista_dot(vista_sub(middle, w->middle), w->up);
    middle = walk(w, middle, move);
    const vista_hit floor = advance(w, &middle, vista_times(w->up, -lifted - STEP));
    const double rise =
        vista_dot(vista_sub(vista_vec3_load(floor.position), w->middle), w->up) + HALF_HEIGHT;
    if (!is_floor(w, &floor) || rise > STEP)
        return false;
    w->footing = w->middle = middle;
    return true;
}

/* It stands too where it is wedged between steep sides. */
static void drop(walker *w, double seconds)
{
    const vista_vec3 start = w->middle;
    const double height = (w->fall += GRAVITY * seconds) * seconds;
    vista_vec3 move = vista_times(w->up, -height);
    vista_hit hit = {0};
    w->stands = false;
    for (int i = 0; i < MOST_SLIDES && !w->stands && (hit = advance(w, &w->middle, move)).kind;
         i++) {
        const vista_vec3 normal = vista_vec3_widen(hit.normal);
        w->stands = height > 0 && is_gentle(w, &hit);
        w->fall = fmax(w->fall, 0);
        move = vista_times(move, 1 - hit.distance / vista_length(move));
        move = along(move, normal, -vista_dot(move, normal));
    }
    w->stands |= height > TINY && vista_dot(vista_sub(start, w->middle), w->up) < height / 20;
    w->fall = w->stands ? 0 : w->fall;
}

static void tick(walker *w, vista_vec3 move, double seconds)
{
    if (w->stands && (stride(w, move, STEP) || stride(w, move, 0)))
        return;
    w->middle = walk(w, w->middle, move);
    drop(w, seconds);
}

/* Puts it on the ground, if that lies above its feet. False where there is none. */
static bool surface(walker *w)
{
    vista_hit ground = VISTA_HIT_INIT;
    double middle[3];
    vista_vec3_store(middle, w->middle);
    if (!vista_ground_under(w->scene, middle, &ground))
        return false;
    const vista_vec3 upon = along(vista_vec3_load(ground.position), w->up, HALF_HEIGHT);
    if (vista_dot(vista_sub(upon, w->middle), w->up) > 0)
        w->middle = along(upon, w->up, WALKER_RADIUS);
    return true;
}

/* As far as the first thing below it. False if there is none. */
static bool land(walker *w)
{
    vista_sweep sweep = capsule_at(w, w->middle);
    vista_hit hit = VISTA_HIT_INIT;
    vista_vec3_store(sweep.direction, vista_times(w->up, -1));
    if (!vista_sweep_cast(w->scene, &sweep, &hit))
        return false;
    w->footing = w->middle = along(w->middle, w->up, -hit.distance);
    w->fall = 0;
    return true;
}

/* From a fall through a hole or off the world, back to the ground nearest to where it stood. */
static void rescue(walker *w)
{
    const vista_vec3 lost = w->middle, aside = {w->up.y, -w->up.x, 0},
                     across = vista_cross(w->up, aside);
    vista_sweep below = capsule_at(w, w->middle);
    vista_vec3_store(below.direction, vista_times(w->up, -1));
    if (vista_sweep_cast(w->scene, &below, NULL))
        return;
    for (int turn = 0; turn < 4 * LEASE_RADIUS; turn++) {
        w->middle =
            along(along(w->footing, aside, turn * cos(turn) / 4), across, turn * sin(turn) / 4);
        if (surface(w) && land(w))
            return;
    }
    w->middle = lost;
}

/* NULL once all that it could soon touch is in memory. */
static const char *hold_surroundings(walker *w)
{
    vista_sweep near = capsule_at(w, w->middle);
    vista_hit first = VISTA_HIT_INIT;
    if (vista_length(vista_sub(w->middle, w->leased_at)) > LEASE_SLACK) {
        vista_lease_move(w->scene, w->lease, near.origin, NULL);
        w->leased_at = w->middle;
    }
    const vista_lease_state *lease = vista_lease_read(w->scene, w->lease);
    near.radius = LEASE_SLACK;
    vista_overlap(w->scene, &near, &first, 1);
    if (lease->phase == VISTA_LEASE_READY || (w->has_landed && first.exact))
        return NULL;
    return *lease->reason ? lease->reason : "The ground is loading";
}

const char *walker_move(walker *w, vista_vec3 up, vista_vec3 velocity, bool jumps, double seconds)
{
    w->up = up;
    const char *hindrance = hold_surroundings(w);
    if (hindrance)
        return hindrance;
    if (!w->has_landed ||
        (vista_edits_are_shown(w->scene) && w->moment != vista_edits_moment(w->scene))) {
        surface(w);
        w->moment = vista_edits_moment(w->scene);
    }
    if (!w->has_landed && !(w->has_landed = land(w)))
        return "There is nothing to stand on here";
    if (jumps && w->stands)
        w->stands = false, w->fall = -JUMP_SPEED;
    seconds = fmin(seconds, LONGEST_FRAME);
    const int ticks = (int)ceil(seconds / LONGEST_TICK);
    for (int i = 0; i < ticks; i++)
        tick(w, vista_times(velocity, seconds / ticks), seconds / ticks);
    if (w->fall > HOPELESS_SPEED)
        rescue(w);
    return NULL;
}

vista_vec3 walker_eye(const walker *w)
{
    return along(w->middle, w->up, w->has_landed ? EYE_HEIGHT - HALF_HEIGHT : 0);
}

vista_status walker_begin(walker *w, vista_scene *scene, vista_vec3 eye, vista_error *error)
{
    const vista_lease_def def = {sizeof def, {eye.x, eye.y, eye.z}, LEASE_RADIUS};
    *w = (walker){scene, .leased_at = eye, eye};
    return vista_lease_take(scene, &def, &w->lease, error);
}

void walker_end(walker *w)
{
    vista_lease_release(w->scene, w->lease, NULL);
}
