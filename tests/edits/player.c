#include "tests/edits/player.h"

#include "src/base/hash.h"

const char village_ranges[] = "ranges.detailed=400 ranges.roughDelta=400 ranges.bareDelta=2500";

const char *village(void)
{
    return world_of(
        &(synth_spec){3, .cells = 16, .trees = 150, .houses = 4, .rocks = 9, .proxies = true});
}

const char *baked_hills(void)
{
    enum { SIDE = 513 };
    static const char *path;
    static char map[32 + SIDE * SIDE];
    if (path)
        return path;
    const int head = snprintf(map, sizeof map, "P5\n%d %d\n255\n", SIDE, SIDE);
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            map[head + z * SIDE + x] = (char)(uint8_t)(128 + 70 * sin(x / 38.0) * cos(z / 46.0) +
                                                       20 * sin((x + z) / 10.0));
    scratch_bytes("hills.pgm", map, (size_t)head + (size_t)SIDE * SIDE);
    const char *description = scratch_file(
        "hills.json",
        "{\"bucketSize\": 128, \"terrain\": {\"source\": \"hills.pgm\", \"spacing\": 2,"
        " \"heightRange\": [0, 80], \"maxError\": 0.1}}");
    run_json("vistalod bake %s -o %s --json", description, path = scratch_path("hills.vista"));
    return path;
}

uint64_t add_at(vista_scene *scene, const char *model, double x, double y, double z)
{
    uint64_t id;
    assert_ok(vista_edit_add(scene,
                             &(vista_instance_def){sizeof(vista_instance_def), model, {x, y, z}},
                             &id, &test_error));
    return id;
}

void raise_at(vista_scene *scene, double x, double z, double radius, double height)
{
    assert_ok(vista_edit_raise(scene, (double[]){x, 0, z}, radius, height, &test_error));
}

double ground_at(const vista_scene *scene, double x, double z)
{
    vista_hit hit = VISTA_HIT_INIT;
    return vista_ground_at(scene, x, z, &hit) ? hit.position[1] : NAN;
}

typedef struct seeker {
    uint32_t model; /* or VISTA_NONE */
    double x, z, distance;
    vista_instance found;
} seeker;

/* Ties go to the lower id, so that the order of visits does not matter. */
static void note_nearer(void *user, const vista_instance *instance)
{
    seeker *s = user;
    const double distance = hypot(instance->position[0] - s->x, instance->position[2] - s->z);
    if ((s->model == VISTA_NONE || instance->model == s->model) &&
        (distance < s->distance || (distance == s->distance && instance->id < s->found.id)))
        s->distance = distance, s->found = *instance;
}

static vista_instance seek(const vista_scene *scene, uint32_t model, double x, double z)
{
    seeker s = {model, x, z, INFINITY};
    vista_instances_within(scene, (double[]){x, 0, z}, 300, note_nearer, &s);
    return s.found;
}

vista_instance nearest_of(const vista_scene *scene, uint32_t model, double x, double z)
{
    const vista_instance found = seek(scene, model, x, z);
    require(found.size);
    return found;
}

void edit_at_random(vista_scene *scene, uint64_t *seed, const double near[3], double reach)
{
    const double at[3] = {near[0] + random_between(seed, -reach, reach),
                          random_between(seed, 0, 40),
                          near[2] + random_between(seed, -reach, reach)};
    const double radius = exp(random_between(seed, log(0.5), log(60)));
    const uint32_t luck = random_below(seed, 16), model = random_below(seed, SYNTH_PLANE);
    const vista_instance other =
        luck < 6 ? seek(scene, luck % 2 ? model : VISTA_NONE, at[0], at[2]) : (vista_instance){0};
    /* One that was removed since the last update is still seen, and is refused. */
    if (other.size && luck < 3)
        vista_edit_remove(scene, other.id, NULL);
    else if (other.size)
        vista_edit_move(scene, other.id, at, luck == 3 ? (float[]){0, 1, 0, 2} : NULL, NULL, NULL);
    else if (luck < 10)
        add_at(scene, vista_scene_world(scene)->models[model]->name, at[0], at[1], at[2]);
    else if (luck < 14)
        raise_at(scene, at[0], at[2], radius, random_between(seed, -radius, radius));
    else
        assert_ok((luck == 14 ? vista_edit_hole : vista_edit_fill)(scene, at, radius, &test_error));
}

vista_scene *open_scene(const char *path)
{
    vista_scene *scene = vista_scene_open(path, NULL, &test_error);
    assert_ok(scene ? VISTA_OK : test_error.status);
    return scene;
}

vista_lease hold_area(vista_scene *scene, double x, double z, double radius)
{
    vista_lease lease;
    assert_ok(vista_lease_take(scene,
                               &(vista_lease_def){sizeof(vista_lease_def), {x, 0, z}, radius},
                               &lease, &test_error));
    for (int update = 0;; update++) {
        require(update < 100);
        vista_scene_wait(scene);
        vista_scene_update(scene, 0);
        if (vista_lease_read(scene, lease)->phase == VISTA_LEASE_READY &&
            vista_edits_are_shown(scene))
            return lease;
    }
}

static void add_to_digest(void *user, const vista_instance *instance)
{
    uint64_t hash = vista_hash_mix(instance->id, (uint64_t)instance->model << 32 | instance->set);
    hash = vista_hash_bytes(hash, instance->position, sizeof instance->position);
    hash = vista_hash_bytes(hash, instance->rotation, sizeof instance->rotation);
    *(uint64_t *)user += vista_hash_bytes(hash, instance->scale, sizeof instance->scale);
}

uint64_t digest_area(const vista_scene *scene, double x, double z, double radius)
{
    uint64_t digest = 0, seed = 1;
    require(vista_instances_within(scene, (double[]){x, 0, z}, radius, add_to_digest, &digest));
    for (int i = 0; i < 2000; i++) {
        const double height = ground_at(scene, x + random_between(&seed, -radius, radius) / 2,
                                        z + random_between(&seed, -radius, radius) / 2);
        digest = vista_hash_bytes(digest, &height, isnan(height) ? 0 : sizeof height);
    }
    return digest;
}
