/* Checks the host's rays, sweeps and overlaps, and casts them. */
#include "src/query/caster.h"

static const char *fault_of_path(const double origin[3], const double direction[3], double distance)
{
    if (!vista_is_point(origin))
        return "the position " VISTA_NOT_A_POINT;
    if (!vista_is_point(direction) ||
        !(vista_dot(vista_vec3_load(direction), vista_vec3_load(direction)) > 0))
        return "the direction is zero or not finite";
    return distance >= 0 ? NULL : "the distance is negative or not a number";
}

static vista_segment path_of(const double origin[3], const double direction[3], double distance)
{
    return (vista_segment){vista_vec3_load(origin), vista_normalize(vista_vec3_load(direction)), 0,
                           distance != 0 ? distance : INFINITY};
}

/* Returns NULL, or what is wrong with it. */
static const char *read_filter(const vista_filter *filter, vista_cast_filter *ours)
{
    vista_filter given;
    if (filter->size <= sizeof filter->size)
        return "the filter has no size";
    vista_read_sized(&given, sizeof given, filter);
    ours->skip_id = given.skip_id;
    ours->skip_group = given.skip_group;
    return vista_tag_filter_read((vista_strings){given.only_tag_count, given.only_tags},
                                 (vista_strings){given.without_tag_count, given.without_tags},
                                 &ours->tags);
}

/* The ground comes first: it is met most often, and shortens the way for the rest. */
static vista_hit cast(vista_caster *c, const vista_filter *filter, bool ground_only)
{
    vista_cast_filter ours;
    const char *fault = !filter         ? NULL
                        : VISTA_IS_FULL ? read_filter(filter, &ours)
                                        : "a filter needs the full core";
    if (fault || !c->stack)
        return vista_no_hit(fault);
    c->filter = filter ? &ours : NULL;
    vista_cast_ground(c);
    if (!ground_only) {
        vista_cast_buildings(c);
        vista_cast_instances(c);
        if (VISTA_IS_FULL)
            vista_cast_groups(c);
    }
    c->filter = NULL;
    return vista_caster_outcome(c);
}

vista_hit vista_query_ray(const vista_step *step, const vista_ray *ray)
{
    vista_ray given;
    vista_caster c;
    vista_read_sized(&given, sizeof given, ray);
    const char *fault = given.size <= sizeof given.size
                            ? "the ray has no size"
                            : fault_of_path(given.origin, given.direction, given.max_distance);
    if (fault)
        return vista_no_hit(fault);
    vista_caster_begin(&c, step,
                       &(vista_probe){path_of(given.origin, given.direction, given.max_distance)});
    c.drawn = given.drawn;
    return cast(&c, given.filter, given.ground_only);
}

static const char *fault_of_sweep(const vista_sweep *sweep, bool moves)
{
    if (sweep->size <= sizeof sweep->size)
        return "the sweep has no size";
    if (!(sweep->radius > 0 && vista_is_length(sweep->radius)) || !vista_is_point(sweep->half_axis))
        return "the radius is not above 0, or the capsule is not finite";
    return moves ? fault_of_path(sweep->origin, sweep->direction, sweep->max_distance)
                 : fault_of_path(sweep->origin, (const double[]){0, 1, 0}, 0);
}

/* With `overlaps` it stays where it is. */
static vista_hit cast_capsule(const vista_step *step, const vista_sweep *sweep,
                              vista_hit_list *overlaps)
{
    vista_sweep given;
    vista_caster c;
    vista_read_sized(&given, sizeof given, sweep);
    const char *fault = fault_of_sweep(&given, !overlaps);
    if (fault)
        return vista_no_hit(fault);
    const vista_segment path = overlaps
                                   ? (vista_segment){vista_vec3_load(given.origin)}
                                   : path_of(given.origin, given.direction, given.max_distance);
    vista_caster_begin(&c, step,
                       &(vista_probe){path, given.radius, vista_vec3_load(given.half_axis)});
    c.overlaps = overlaps;
    return cast(&c, given.filter, false);
}

vista_hit vista_query_sweep(const vista_step *step, const vista_sweep *sweep)
{
    return cast_capsule(step, sweep, NULL);
}

size_t vista_query_overlap(const vista_step *step, const vista_sweep *shape, vista_hit *hits,
                           size_t capacity)
{
    if (!hits || !capacity || hits->size < sizeof *hits)
        return 0;
    vista_hit_list list = {hits, hits->size, 0, capacity};
    const vista_hit miss = cast_capsule(step, shape, &list);
    if (!list.count)
        vista_write_sized(hits, &miss, sizeof miss);
    for (size_t i = 0; i < list.count; i++)
        vista_hit_at(&list, i)->exact = miss.exact;
    return list.count;
}

vista_hit vista_query_ground_at(const vista_step *step, double x, double z)
{
    if (!vista_shown_grid(step->worlds)->has_map_axes)
        return vista_no_hit("on a globe, ask for the ground under a position");
    return vista_query_ground(step, (double[]){x, 0, z});
}

vista_hit vista_query_ground(const vista_step *step, const double position[3])
{
    const bool ignores_y = vista_shown_grid(step->worlds)->has_map_axes;
    const double point[] = {position[0], ignores_y ? 0 : position[1], position[2]};
    if (!vista_is_point(point))
        return vista_no_hit("the position " VISTA_NOT_A_POINT);
    return step->worlds->shown ? vista_ground_below(step, vista_vec3_load(point))
                               : vista_no_hit(NULL);
}

vista_water vista_query_water_at(const vista_step *step, double x, double z)
{
    return vista_shown_grid(step->worlds)->has_map_axes
               ? vista_query_water(step, (double[]){x, 0, z})
               : (vista_water){.material = VISTA_NONE};
}

vista_water vista_query_water(const vista_step *step, const double position[3])
{
    const vista_grid *grid = vista_shown_grid(step->worlds);
    const double point[] = {position[0], grid->has_map_axes ? 0 : position[1], position[2]};
    if (!step->worlds->shown || !vista_is_point(point))
        return (vista_water){.material = VISTA_NONE};
    const vista_hit surface = vista_water_below(step, vista_vec3_load(point));
    if (!surface.kind)
        return (vista_water){.material = VISTA_NONE, surface.exact};
    const vista_hit bed = vista_ground_below(step, vista_vec3_load(point));
    const double level = grid->height(vista_vec3_load(surface.position));
    const double depth = bed.kind ? level - grid->height(vista_vec3_load(bed.position)) : INFINITY;
    const bool exact = surface.exact && bed.exact;
    return depth > 0 ? (vista_water){0, level, depth, surface.material, exact}
                     : (vista_water){.material = VISTA_NONE, exact};
}
