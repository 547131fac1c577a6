#include "bake/flightgear/wrapper.h"

#include <cpl_string.h>
#include <strings.h>

#include "bake/flightgear/daytime.h"
#include "bake/model/source/source.h"

static vista_stance about(vista_vec3 axis, double degrees)
{
    vista_stance stance = {.rotation[3] = cos(degrees * VISTA_RADIANS / 2)};
    vista_vec3_store(stance.rotation, vista_times(axis, sin(degrees * VISTA_RADIANS / 2)));
    return stance;
}

vista_stance vista_stance_within(const vista_stance *outer, vista_stance inner)
{
    inner.position = vista_add(outer->position, vista_rotate(outer->rotation, inner.position));
    vista_chain_rotations(inner.rotation, outer->rotation, inner.rotation);
    return inner;
}

/* FlightGear's x, y and z are a model file's +X, -Z and +Y. */
static vista_stance about_y(double degrees)
{
    return about((vista_vec3){0, 0, -1}, degrees);
}

vista_stance vista_stance_turned(double heading, double pitch, double roll)
{
    const vista_stance turned = about((vista_vec3){0, 1, 0}, heading), pitched = about_y(pitch);
    return vista_stance_within(&turned,
                               vista_stance_within(&pitched, about((vista_vec3){1, 0, 0}, roll)));
}

static double number_in(const vista_property *node, const char *name)
{
    const double value = vista_property_number(node, name, 0);
    return fabs(value) < 1e5 ? value : 0;
}

/* Here pitch comes before roll. */
static vista_stance offsets_of(const vista_property *node)
{
    const vista_property *o = vista_property_child(node, "offsets");
    vista_stance outer =
        vista_stance_turned(number_in(o, "heading-deg"), 0, number_in(o, "roll-deg"));
    outer.position = (vista_vec3){number_in(o, "x-m"), number_in(o, "z-m"), -number_in(o, "y-m")};
    return vista_stance_within(&outer, about_y(number_in(o, "pitch-deg")));
}

typedef struct unwrapping {
    vista_unwrapper *u;
    vista_property_reader reader;
    vista_error *error;
} unwrapping;

/* A file that a wrapper names. */
typedef struct inner {
    const char *folder, *name;
    const vista_property *overlay; /* lies over it, if it is XML; may be NULL */
    int depth;
} inner;

static vista_status unwrap(unwrapping *job, inner file, vista_model_part part);

/* Missing files are left out. */
static vista_status unwrap_models(unwrapping *job, const vista_property *root, inner file,
                                  vista_model_part part)
{
    VISTA_EACH_PROPERTY (model, root, "model") {
        if (!vista_holds_by_day(model) ||
            vista_is_listed(part.hidden, vista_property_text(model, "name"))) {
            job->u->hides = true;
            continue;
        }
        vista_model_part own = part;
        own.stance = vista_stance_within(&part.stance, offsets_of(model));
        file.name = vista_property_text(model, "path");
        file.overlay = vista_property_child(model, "overlay");
        const vista_status status = unwrap(job, file, own);
        if (status != VISTA_OK && status != VISTA_ERROR_NOT_FOUND)
            return status;
        if (status != VISTA_OK &&
            !(job->u->missing = vista_arena_print(job->u->arena, "%s", file.name)))
            return VISTA_FAIL_MEMORY(job->error);
    }
    return VISTA_OK;
}

/* One model file often serves for buildings of many colours. */
static vista_status find_textures(unwrapping *job, const vista_property *root, inner file,
                                  vista_model_part *part)
{
    const char *folder = vista_property_text(root, "texture-path");
    const char *texture =
        vista_property_text(vista_whole_animation(root, "material", "texture"), "texture");
    char path[PATH_MAX];
    const bool has_folder =
        *folder && vista_flightgear_locate(&job->reader, file.folder, CPLSPrintf("%s/", folder), 0,
                                           path, NULL) == VISTA_OK;
    if (!has_folder)
        snprintf(path, sizeof path, "%s/", file.folder);
    if (part->texture || !(has_folder || *texture))
        return VISTA_OK;
    part->texture_folder = vista_arena_print(job->u->arena, "%s", path);
    part->texture = *texture ? vista_arena_print(job->u->arena, "%s", texture) : NULL;
    return part->texture_folder && (part->texture || !*texture) ? VISTA_OK
                                                                : VISTA_FAIL_MEMORY(job->error);
}

/* A billboard is baked as two crossed cards, since instances do not turn to the viewer. */
static vista_status unwrap_root(unwrapping *job, const vista_property *root, inner file,
                                vista_model_part part)
{
    bool hides_all;
    if (!(part.hidden = vista_hidden_by_day(&job->reader.arena, root, part.hidden, &hides_all)))
        return VISTA_FAIL_MEMORY(job->error);
    job->u->hides |= hides_all;
    if (hides_all)
        return VISTA_OK;
    part.stance = vista_stance_within(&part.stance, offsets_of(root));
    file.name = vista_property_text(root, "path");
    const int cards = vista_whole_animation(root, "billboard", "type") ? 2 : 1;
    for (int card = 0; *file.name && card < cards; card++) {
        vista_model_part own = part;
        own.stance = vista_stance_within(&part.stance, vista_stance_turned(90.0 * card, 0, 0));
        VISTA_TRY(find_textures(job, root, file, &own));
        VISTA_TRY(unwrap(job, file, own));
    }
    return unwrap_models(job, root, file, part);
}

static vista_status unwrap(unwrapping *job, inner file, vista_model_part part)
{
    char path[PATH_MAX];
    VISTA_TRY(vista_flightgear_locate(&job->reader, file.folder, file.name, file.depth, path,
                                      job->error));
    if (strcasecmp(CPLGetExtension(path), "xml") != 0) {
        part.path = vista_arena_print(job->u->arena, "%s", path);
        part.hidden = vista_arena_print(job->u->arena, "%s", part.hidden);
        return part.path && part.hidden && VISTA_PUSH(NULL, job->u->parts, part)
                   ? VISTA_OK
                   : VISTA_FAIL_MEMORY(job->error);
    }
    vista_property root = {0};
    VISTA_TRY(vista_property_list_read(&job->reader, path, file.depth, &root, job->error));
    const char *folder = vista_arena_print(&job->reader.arena, "%s", CPLGetPath(path));
    if (!folder || (file.overlay && !vista_property_copy(&job->reader, file.overlay, &root)))
        return VISTA_FAIL_MEMORY(job->error);
    return unwrap_root(job, &root, (inner){folder, .depth = file.depth + 1}, part);
}

vista_status vista_unwrap_model(vista_unwrapper *u, const char *folder, const char *name,
                                vista_error *error)
{
    unwrapping job = {u, {u->spec}, error};
    u->missing = NULL;
    u->hides = false;
    const vista_status status =
        unwrap(&job, (inner){folder, name}, (vista_model_part){NULL, "\n", {.rotation[3] = 1}});
    vista_arena_free(&job.reader.arena);
    return status;
}
