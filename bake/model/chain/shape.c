#include "bake/model/chain/shape.h"

#include <meshoptimizer.h>

#include "bake/base/parallel.h"

static const float *vector_of(const vista_chain_input *input, const float *array, uint32_t vertex)
{
    size_t stride = input->stride ? input->stride : 3 * sizeof(float);
    return (const float *)((const char *)array + vertex * stride);
}

static bool pack_vertices(vista_shape *shape)
{
    const vista_chain_input *in = shape->input;
    if (!VISTA_TAKE(&shape->arena, shape->positions, in->vertex_count * 3) ||
        !VISTA_TAKE(&shape->arena, shape->normals, in->vertex_count * 3))
        return false;
    for (uint32_t v = 0; v < in->vertex_count; v++) {
        for (int axis = 0; axis < 3; axis++) /* adding 0 makes -0 weld with 0 */
            shape->positions[v * 3 + axis] = vector_of(in, in->positions, v)[axis] + 0.f;
        if (in->normals)
            memcpy(shape->normals + v * 3, vector_of(in, in->normals, v), 3 * sizeof(float));
    }
    return true;
}

/* meshoptimizer 0.18 cannot be told to lock a vertex, but never moves one that shares its position
 * with two others, even if no triangle uses those. */
static bool pin_locked(vista_shape *shape, vista_weld *weld)
{
    const vista_chain_input *in = shape->input;
    for (uint32_t v = 0; in->locked && v < in->vertex_count; v++)
        weld->pin_count += in->locked[v] ? 2 : 0;
    if (!VISTA_TAKE(&shape->arena, weld->positions, (weld->count + weld->pin_count) * 3))
        return false;
    float *pin = weld->positions + weld->count * 3;
    for (uint32_t v = 0; in->locked && v < in->vertex_count; v++)
        for (int i = 0; in->locked[v] && i < 6; i++)
            *pin++ = shape->positions[v * 3 + i % 3];
    return true;
}

static bool match_vertices(vista_shape *shape, vista_weld *weld)
{
    const vista_chain_input *in = shape->input;
    struct meshopt_Stream streams[2] = {{shape->positions, 3 * sizeof(float), 3 * sizeof(float)}};
    size_t count = 1;
    if (weld != &shape->places)
        streams[0] = (struct meshopt_Stream){
            weld == &shape->wedges ? shape->places.of : shape->wedges.of, 4, 4};
    if (weld == &shape->wedges && in->attributes && in->attribute_size)
        streams[count++] = (struct meshopt_Stream){in->attributes, in->attribute_size,
                                                   in->stride ? in->stride : in->attribute_size};
    if (weld == &shape->creases && in->normals)
        streams[count++] = (struct meshopt_Stream){shape->normals, 12, 12};
    if (!VISTA_TAKE(&shape->arena, weld->of, in->vertex_count))
        return false;
    weld->count = (uint32_t)meshopt_generateVertexRemapMulti(weld->of, in->indices, in->index_count,
                                                             in->vertex_count, streams, count);
    return true;
}

static bool weld_vertices(vista_shape *shape, vista_weld *weld)
{
    const vista_chain_input *in = shape->input;
    if (!match_vertices(shape, weld))
        return false;
    if (!VISTA_TAKE(&shape->arena, weld->first, weld->count) || !pin_locked(shape, weld))
        return false;
    meshopt_remapVertexBuffer(weld->positions, shape->positions, in->vertex_count,
                              3 * sizeof(float), weld->of);
    for (uint32_t v = in->vertex_count; v-- > 0;)
        if (weld->of[v] != VISTA_NONE)
            weld->first[weld->of[v]] = v;
    return true;
}

static uint32_t root_of(uint32_t *parents, uint32_t item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

/* For each welded vertex, the lowest that triangles connect it to. */
static uint32_t *find_pieces(vista_shape *shape, const vista_weld *weld)
{
    const uint32_t *indices = shape->input->indices;
    uint32_t *pieces;
    if (!VISTA_TAKE(&shape->arena, pieces, weld->count))
        return NULL;
    for (uint32_t i = 0; i < weld->count; i++)
        pieces[i] = i;
    for (const uint32_t *t = indices; t < indices + shape->input->index_count; t += 3) {
        uint32_t a = root_of(pieces, weld->of[t[0]]), b = root_of(pieces, weld->of[t[1]]),
                 c = root_of(pieces, weld->of[t[2]]);
        pieces[a] = pieces[b] = pieces[c] = VISTA_MIN(a, VISTA_MIN(b, c));
    }
    for (uint32_t i = 0; i < weld->count; i++)
        pieces[i] = root_of(pieces, i);
    return pieces;
}

static bool survey_triangles(vista_shape *shape)
{
    const vista_chain_input *in = shape->input;
    if (!VISTA_TAKE(&shape->arena, shape->chart_areas, shape->wedges.count) ||
        !VISTA_TAKE(&shape->arena, shape->flat, in->vertex_count))
        return false;
    memset(shape->flat, true, in->vertex_count);
    for (const uint32_t *t = in->indices; t < in->indices + in->index_count; t += 3) {
        const float *p = shape->positions;
        vista_vec3 face = vista_face_vector(p + t[0] * 3, p + t[1] * 3, p + t[2] * 3);
        double length = vista_length(face);
        shape->area += length / 2;
        shape->chart_areas[shape->charts[shape->wedges.of[t[0]]]] += (float)length / 2;
        for (int k = 0; in->normals && k < 3; k++)
            if (vista_dot(face, vista_vec3_widen(shape->normals + t[k] * 3)) < 0.9999 * length)
                shape->flat[t[k]] = false;
    }
    return true;
}

static bool link_places(vista_shape *shape)
{
    uint32_t count = shape->input->vertex_count;
    if (!VISTA_TAKE(&shape->arena, shape->next_at_place, count))
        return false;
    memset(shape->places.first, 0xff, shape->places.count * sizeof(uint32_t));
    for (uint32_t v = count; v-- > 0;) {
        uint32_t place = shape->places.of[v];
        if (place == VISTA_NONE)
            continue;
        shape->next_at_place[v] = shape->places.first[place];
        shape->places.first[place] = v;
    }
    return true;
}

static bool index_solid(vista_shape *shape, vista_weld *weld)
{
    if (!VISTA_TAKE(&shape->arena, weld->indices, shape->solid_count * 3))
        return false;
    meshopt_remapIndexBuffer(weld->indices, shape->solid_indices, shape->solid_count * 3, weld->of);
    return true;
}

/* A few hard edges are worth keeping. In a flat-shaded mesh they would lock every vertex. */
static bool find_creases(vista_shape *shape)
{
    uint32_t wedges = shape->wedges.count;
    if (wedges == shape->input->vertex_count)
        return true;
    if (!weld_vertices(shape, &shape->creases))
        return false;
    if (shape->creases.count > wedges && shape->creases.count < wedges + wedges / 4)
        return index_solid(shape, &shape->creases);
    shape->creases = (vista_weld){0};
    return true;
}

static bool sort_out_cards(vista_shape *shape)
{
    const vista_chain_input *in = shape->input;
    shape->solid_indices = in->indices;
    shape->solid_count = in->index_count / 3;
    if (!in->foliage || !memchr(in->foliage, true, in->vertex_count))
        return true;
    const uint32_t *pieces = find_pieces(shape, &shape->places);
    return pieces && vista_cards_find(shape, pieces);
}

static bool find_seams(vista_shape *shape)
{
    if (!weld_vertices(shape, &shape->wedges))
        return false;
    shape->charts = find_pieces(shape, &shape->wedges);
    return shape->charts && survey_triangles(shape) && link_places(shape) &&
           index_solid(shape, &shape->places) && index_solid(shape, &shape->wedges) &&
           find_creases(shape);
}

static bool build_surfaces(vista_shape *shape)
{
    vista_triangles solid = {shape->positions, shape->solid_indices, shape->solid_count};
    vista_triangles cards = {shape->positions, shape->card_indices, shape->card_triangles};
    return (!solid.count || vista_surface_build(&shape->solid, solid, &shape->surface_pool)) &&
           (!cards.count || vista_surface_build(&shape->foliage, cards, &shape->surface_pool));
}

static vista_status prepare_half(void *shape, size_t half, unsigned worker, vista_error *error)
{
    (void)worker;
    return (half ? build_surfaces(shape) : find_seams(shape)) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

bool vista_shape_prepare(vista_shape *shape, const vista_chain_input *input)
{
    *shape = (vista_shape){.input = input};
    if (!pack_vertices(shape))
        return false;
    if (input->levels == 1)
        return true;
    vista_jobs halves = {2, VISTA_MAX(input->threads, 1), shape, prepare_half, NULL};
    return weld_vertices(shape, &shape->places) && sort_out_cards(shape) &&
           vista_jobs_run(&halves, NULL) == VISTA_OK;
}

void vista_shape_free(vista_shape *shape)
{
    vista_arena_free(&shape->arena);
    vista_arena_free(&shape->surface_pool);
}
