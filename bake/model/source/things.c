/* Which placements make one thing, and at which levels each of them shows. */
#include <stdlib.h>

#include "bake/model/source/source.h"

/* The placements of one node. */
typedef struct node {
    vista_mesh_place *first, *end;
    vista_vec3 center;
    double radius;
    bool has_levels;
} node;

static int compare_placements(const void *first, const void *second)
{
    const vista_mesh_place *a = first, *b = second;
    if (a->object != b->object)
        return a->object < b->object ? -1 : 1;
    if (a->thing != b->thing)
        return a->thing < b->thing ? -1 : 1;
    if (a->level != b->level)
        return a->level < b->level ? -1 : 1;
    return (a->last_level > b->last_level) - (a->last_level < b->last_level);
}

static node measure_node(const vista_source_model *source, vista_mesh_place *first,
                         const vista_mesh_place *limit)
{
    node made = {first, first, .has_levels = false};
    vista_box box = vista_box_empty();
    for (; made.end < limit && made.end->thing == first->thing; made.end++) {
        vista_box own = vista_geometry_bounds(&source->meshes.items[made.end->mesh].geometry);
        vista_box_include_moved(&box, &own, &made.end->transform);
        made.has_levels |= made.end->level != first->level;
    }
    made.center = vista_times(vista_add(vista_vec3_load(box.min), vista_vec3_load(box.max)), 0.5);
    made.radius = vista_length(vista_sub(vista_vec3_load(box.max), made.center));
    return made;
}

static double distance(const node *a, const node *b)
{
    return vista_length(vista_sub(a->center, b->center));
}

/* Of the nodes at the finest level, or of the others. There must be one. */
static node *nearest(node *nodes, size_t count, const node *to, uint32_t finest, bool fine)
{
    node *best = NULL;
    double least = INFINITY;
    for (node *n = nodes; n < nodes + count; n++)
        if ((n->first->level == finest) == fine && (!best || distance(n, to) < least))
            best = n, least = distance(n, to);
    return best;
}

static void join(node *from, node *to)
{
    for (vista_mesh_place *p = from->first; p < from->end; p++)
        p->thing = to->first->thing;
    to->has_levels = true;
}

/* Nodes of one path whose names give levels, as "Rock_LOD1" does, may be of several rocks. Each
 * coarser node belongs to the nearest of the finest. One of those that is then left without levels
 * is a part of the thing whose coarser level surrounds it. */
static bool join_levels(const vista_source_model *source, vista_mesh_place *first,
                        vista_mesh_place *end)
{
    uint32_t finest = UINT32_MAX, coarsest = 0;
    for (const vista_mesh_place *p = first; p < end; p++)
        if (p == first || p->thing != p[-1].thing)
            finest = VISTA_MIN(finest, p->level), coarsest = VISTA_MAX(coarsest, p->level);
    if (finest == coarsest)
        return true;
    node *nodes = calloc((size_t)(end - first), sizeof *nodes);
    size_t count = 0;
    for (vista_mesh_place *p = first; nodes && p < end; p = nodes[count++].end)
        nodes[count] = measure_node(source, p, end);
    for (size_t i = 0; i < count; i++)
        if (nodes[i].first->level != finest)
            join(&nodes[i], nearest(nodes, count, &nodes[i], finest, true));
    for (size_t i = 0; i < count; i++) {
        if (nodes[i].first->level != finest || nodes[i].has_levels)
            continue;
        node *coarser = nearest(nodes, count, &nodes[i], finest, false);
        if (distance(coarser, &nodes[i]) <= coarser->radius)
            join(&nodes[i], coarser);
    }
    qsort(first, (size_t)(end - first), sizeof *first, compare_placements);
    free(nodes);
    return count;
}

/* Each level of a thing shows until its next, and its finest from level 0. */
static void span_levels(vista_mesh_place *all, size_t count)
{
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first; end < count && all[end].thing == all[first].thing &&
                          all[end].level == all[first].level;)
            end++;
        bool finest = first == 0 || all[first - 1].thing != all[first].thing;
        bool coarsest = end == count || all[end].thing != all[first].thing;
        for (size_t i = first; i < end; i++) {
            all[i].level = finest ? 0 : all[i].level;
            all[i].last_level = coarsest ? VISTA_MAX_LEVELS : all[end].level - 1;
        }
    }
}

vista_status vista_source_order(vista_source_model *source, vista_error *error)
{
    vista_mesh_place *all = source->placements.items;
    size_t count = source->placements.count;
    for (size_t i = 0; i < count; i++)
        all[i].last_level = (uint32_t)i; /* keeps the sort stable */
    qsort(all, count, sizeof *all, compare_placements);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && all[end].object == all[first].object)
            end++;
        if (!join_levels(source, all + first, all + end))
            return VISTA_FAIL_MEMORY(error);
    }
    span_levels(all, count);
    return VISTA_OK;
}
