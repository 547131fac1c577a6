#include "tools/cli/stale.h"

#include "src/scene/scene.h"
#include "tools/command/command.h"
#include "tools/flight/ground.h"

static const double PLACE_METRES = 256, ANY_GROUND = 1e6;

/* The removals in one square. */
typedef struct place {
    double x, z;   /* its middle */
    double radius; /* of all that they reach */
} place;

typedef struct finder {
    vista_stale_edit_visitor *visit;
    void *user;
    VISTA_ARRAY(place) places;
    const place *at; /* NULL while the other kinds are visited */
} finder;

const char *stale_kind_name(vista_edit_kind kind)
{
    static const char *const names[] = {"add", "remove", "raise", "hole", "fill", "hide"};
    return names[kind];
}

static double middle_of(double metres)
{
    return (floor(metres / PLACE_METRES) + 0.5) * PLACE_METRES;
}

static bool note_place(finder *f, vista_index *known, const vista_edit_record *removal)
{
    const place own = {middle_of(removal->place[0]), middle_of(removal->place[2])};
    const uint64_t key = (uint64_t)(int32_t)own.x << 32 | (uint32_t)(int32_t)own.z;
    uint32_t at = vista_index_find(known, key);
    if (at == VISTA_NONE && !(vista_index_put(NULL, known, key, at = (uint32_t)f->places.count) &&
                              VISTA_PUSH(NULL, f->places, own)))
        return false;
    const double radius = removal->size[VISTA_EDIT_RADIUS] + 1;
    f->places.items[at].radius =
        fmax(f->places.items[at].radius, hypot(fabs(removal->place[0] - own.x) + radius,
                                               fabs(removal->place[2] - own.z) + radius));
    return true;
}

static vista_status list_places(finder *f, const vista_scene *scene, vista_error *error)
{
    const vista_edit_filter all = {VISTA_ALL_REMOVALS, vista_area_everywhere(), 0, UINT32_MAX};
    vista_excerpt removals = {0};
    vista_index known = {0};
    vista_status status = vista_excerpt_take(&removals, &scene->edits.journal, &all, error);
    VISTA_EACH (const vista_edit_record, removal, removals.edits)
        if (status == VISTA_OK && !note_place(f, &known, removal))
            status = VISTA_FAIL_MEMORY(error);
    vista_index_free(NULL, &known);
    vista_excerpt_free(&removals, &scene->allocator);
    return status;
}

static void pass_on(void *user, const vista_stale_edit *edit)
{
    const finder *f = user;
    const bool is_removal = edit->kind == VISTA_EDIT_REMOVE;
    if (f->at ? is_removal && middle_of(edit->position[0]) == f->at->x &&
                    middle_of(edit->position[2]) == f->at->z
              : !is_removal)
        f->visit(f->user, edit);
}

static vista_status review_place(finder *f, vista_scene *scene, double *clock, vista_error *error)
{
    const place *p = f->at;
    const double half = PLACE_METRES / 2;
    const vista_box square = {{p->x - half, 0, p->z - half}, {p->x + half, 0, p->z + half}};
    const vista_lease_def def = {sizeof def, {p->x, 0, p->z}, p->radius, ANY_GROUND};
    vista_lease lease;
    VISTA_TRY(vista_lease_take(scene, &def, &lease, error));
    vista_status status = wait_for_lease(scene, clock, lease, error);
    if (status == VISTA_OK)
        status = vista_edits_review(scene, &square, pass_on, f, error);
    vista_lease_release(scene, lease, NULL);
    return status;
}

vista_status stale_find(vista_scene *scene, size_t most_places, vista_stale_edit_visitor *visit,
                        void *user, bool *is_whole, vista_error *error)
{
    finder f = {visit, user};
    double clock = 0;
    vista_status status = vista_edits_review(scene, NULL, pass_on, &f, error);
    if (status == VISTA_OK)
        status = list_places(&f, scene, error);
    *is_whole = f.places.count <= most_places;
    for (size_t i = 0; status == VISTA_OK && *is_whole && i < f.places.count; i++) {
        command_progress("checking removals", (double)i / (double)f.places.count);
        f.at = &f.places.items[i];
        status = review_place(&f, scene, &clock, error);
    }
    command_progress(NULL, 0);
    VISTA_FREE_ARRAY(NULL, f.places);
    return status;
}
