#include "bake/model/source/source.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "bake/model/source/category.h"

const char *vista_source_category(const vista_source_model *source)
{
    const char *category =
        source->options->category ? source->options->category : source->passport.category;
    return category ? vista_category_spelling(category) : "props";
}

static bool decide(vista_choice option, vista_choice passport, bool otherwise)
{
    vista_choice choice = option != VISTA_AUTOMATIC ? option : passport;
    return choice == VISTA_AUTOMATIC ? otherwise : choice == VISTA_YES;
}

bool vista_source_wants_impostor(const vista_source_model *source)
{
    return decide(source->options->impostor, source->passport.impostor,
                  !strcmp(vista_source_category(source), "vegetation"));
}

bool vista_source_casts_shadows(const vista_source_model *source)
{
    return decide(source->options->casts_shadows, source->passport.casts_shadows, true);
}

void vista_source_warn(const vista_source_model *source, const char *format, ...)
{
    char cause[768], line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    snprintf(line, sizeof line, "%s: %s", source->options->source, cause);
    if (source->options->warn)
        source->options->warn(source->options->user, line);
}

vista_source_material vista_default_material(void)
{
    vista_source_material material = {
        "", "", {.base_color = {1, 1, 1, 1}, .metallic = 1, .roughness = 1, .alpha_cutoff = 0.5f}};
    for (int i = 0; i < VISTA_MAP_COUNT; i++)
        material.record.maps[i] =
            (vista_map){.texture = VISTA_NONE, .strength = 1, .transform = {1, 0, 0, 0, 1, 0}};
    return material;
}

bool vista_source_has_texture(const vista_source_model *source, uint32_t material)
{
    uint32_t image = source->materials.items[material].record.maps[VISTA_MAP_BASE_COLOR].texture;
    return image != VISTA_NONE && source->images.items[image].file.size;
}

vista_vec3 vista_anchor_near(vista_vec3 point)
{
    const double near = 8192; /* within it, a float's steps are under a thousandth */
    return vista_length(point) > near ? (vista_vec3){round(point.x), round(point.y), round(point.z)}
                                      : (vista_vec3){0, 0, 0};
}

vista_vec3 vista_placement_anchor(const vista_source_model *source,
                                  const vista_mesh_place *placement)
{
    const vista_vertex *first =
        vista_geometry_corner(&source->meshes.items[placement->mesh].geometry, 0);
    return vista_anchor_near(
        vista_affine_point(&placement->transform, vista_vec3_widen(first->position)));
}

void vista_source_move(vista_source_model *source, vista_vec3 way)
{
    VISTA_EACH (vista_mesh_place, placement, source->placements)
        placement->transform.origin = vista_add(placement->transform.origin, way);
}

bool vista_is_listed(const char *list, const char *name)
{
    for (const char *at = list; at && *at && *name && (at = strstr(at + 1, name));)
        if (at[-1] == '\n' && at[strlen(name)] == '\n')
            return true;
    return false;
}

bool vista_name_has_level(const char *name, uint32_t *level, size_t *stem_length)
{
    for (const char *at = strchr(name, '_'); at; at = strchr(at + 1, '_')) {
        if (strncasecmp(at, "_LOD", 4) != 0 || at[4] < '0' || at[4] > '9')
            continue;
        char *end;
        unsigned long number = strtoul(at + 4, &end, 10);
        if (*end && *end != '.') /* Blender numbers copies as ".001" */
            continue;
        *level = (uint32_t)VISTA_MIN(number, VISTA_MAX_LEVELS);
        *stem_length = (size_t)(at - name);
        return true;
    }
    return false;
}

static void drop_empty_placements(vista_source_model *source)
{
    size_t kept = 0;
    VISTA_EACH (const vista_mesh_place, placement, source->placements)
        if (source->meshes.items[placement->mesh].geometry.indices.count)
            source->placements.items[kept++] = *placement;
    source->placements.count = kept;
}

static vista_status measure_height(const vista_source_model *source, const vista_affine *upright,
                                   double *height, vista_error *error)
{
    vista_geometry all = {0};
    vista_affine near = *upright;
    near.origin = vista_affine_vector(
        upright, vista_times(vista_placement_anchor(source, source->placements.items), -1));
    vista_status status = vista_source_merge(source, source->placements.items,
                                             source->placements.count, 0, &near, &all, error);
    vista_box box = vista_geometry_bounds(&all);
    vista_geometry_free(&all);
    *height = box.max[1] - box.min[1];
    if (status == VISTA_OK && !(*height > 0))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "it is flat, so it cannot take a height");
    return status;
}

static vista_status check_reach(const vista_source_model *source, vista_error *error)
{
    VISTA_EACH (const vista_source_mesh, mesh, source->meshes)
        VISTA_EACH (const vista_vertex, vertex, mesh->geometry.vertices)
            if (!(vista_length(vista_vec3_widen(vertex->position)) < 1e12))
                return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                                  "mesh '%s': a position is not a number within 1e12", mesh->name);
    VISTA_EACH (const vista_mesh_place, placement, source->placements) {
        const vista_affine *a = &placement->transform;
        if (!(vista_length(a->x) + vista_length(a->y) + vista_length(a->z) +
                  vista_length(a->origin) <
              1e12))
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "mesh '%s': its transform is past 1e12",
                              source->meshes.items[placement->mesh].name);
    }
    return VISTA_OK;
}

vista_status vista_source_finish(vista_source_model *source, vista_error *error)
{
    const vista_model_options *o = source->options;
    drop_empty_placements(source);
    if (!source->placements.count && source->has_hidden)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "all of it is hidden");
    if (!source->placements.count)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "there are no triangles in it");
    VISTA_TRY(vista_source_order(source, error));
    vista_affine upright = vista_affine_scaling(1);
    if (o->up == VISTA_UP_Z || (o->up == VISTA_UP_DEFAULT && source->z_up))
        upright = VISTA_AFFINE_FROM_Z_UP;
    double unit = o->unit > 0 ? o->unit : source->unit > 0 ? source->unit : 1;
    double scale = unit * (o->scale > 0 ? o->scale : 1), height;
    if (o->height > 0) {
        VISTA_TRY(measure_height(source, &upright, &height, error));
        scale = o->height / height;
    }
    vista_affine scaling = vista_affine_scaling(scale),
                 root = vista_affine_join(&scaling, &upright);
    VISTA_EACH (vista_mesh_place, placement, source->placements)
        placement->transform = vista_affine_join(&root, &placement->transform);
    return check_reach(source, error);
}

void vista_source_free(vista_source_model *source)
{
    VISTA_EACH (vista_source_mesh, mesh, source->meshes)
        vista_geometry_free(&mesh->geometry);
    VISTA_FREE_ARRAY(NULL, source->meshes);
    VISTA_FREE_ARRAY(NULL, source->placements);
    VISTA_FREE_ARRAY(NULL, source->materials);
    VISTA_FREE_ARRAY(NULL, source->images);
    VISTA_FREE_ARRAY(NULL, source->files);
    vista_arena_free(&source->arena);
}

vista_status vista_source_merge(const vista_source_model *source,
                                const vista_mesh_place *placements, size_t count, uint32_t level,
                                const vista_affine *transform, vista_geometry *merged,
                                vista_error *error)
{
    size_t vertices = 0, indices = 0;
    for (const vista_mesh_place *p = placements; p < placements + count; p++)
        if (p->level <= level && level <= p->last_level) {
            vertices += source->meshes.items[p->mesh].geometry.vertices.count;
            indices += source->meshes.items[p->mesh].geometry.indices.count;
        }
    VISTA_TRY(vista_geometry_grow(merged, vertices, indices, error));
    for (const vista_mesh_place *p = placements; p < placements + count; p++) {
        vista_affine joined =
            transform ? vista_affine_join(transform, &p->transform) : p->transform;
        if (p->level <= level && level <= p->last_level)
            VISTA_TRY(vista_geometry_append(merged, &source->meshes.items[p->mesh].geometry,
                                            &joined, error));
    }
    return VISTA_OK;
}
