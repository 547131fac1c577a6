/* Leaf cards. Collapsing edges would erode a tree's crown, since nearly every edge of a card is a
 * border. So a level keeps some of the cards whole, spread evenly, and fits them to the crown. */
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "bake/model/chain/shape.h"

enum { MIN_CARDS = 16, MIN_KEPT_CARDS = 8, MAX_BENT_INDICES = 3 * 128 };

typedef struct piece {
    uint32_t places, triangles, card;
    bool solid;
} piece;

/* By Euler's formula, a sheet has 2 * places - triangles - 2 places on its border. A card has
 * most of them there. */
static bool is_card(const piece *p)
{
    return !p->solid && p->triangles > 0 && 3 * p->places > 2 * p->triangles + 4;
}

static piece *piece_at(const vista_shape *shape, const uint32_t *pieces, piece *list, uint32_t i)
{
    return &list[pieces[shape->places.of[shape->input->indices[i]]]];
}

static void count_cards(vista_shape *shape, const uint32_t *pieces, piece *list)
{
    const vista_chain_input *in = shape->input;
    for (uint32_t i = 0; i < shape->places.count; i++)
        list[pieces[i]].places++;
    for (uint32_t i = 0; i < in->index_count; i += 3) {
        piece *p = piece_at(shape, pieces, list, i);
        p->triangles++;
        for (uint32_t k = i; k < i + 3; k++)
            p->solid |= !in->foliage || !in->foliage[in->indices[k]] ||
                        (in->locked && in->locked[in->indices[k]]);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->places.count; i++)
        list[i].card = is_card(&list[i]) ? count++ : VISTA_NONE;
    shape->card_count = count >= MIN_CARDS ? count : 0;
}

static void add_triangle(vista_shape *shape, vista_card *card, const uint32_t *t)
{
    const float *p = shape->positions;
    for (int k = 0; k < 3; k++) {
        shape->card_indices[card->first_index + card->index_count++] = t[k];
        vista_box_include(&card->box, vista_vec3_widen(p + t[k] * 3), 0);
    }
    shape->card_area +=
        vista_length(vista_face_vector(p + t[0] * 3, p + t[1] * 3, p + t[2] * 3)) / 2;
    vista_box_join(&shape->card_box, &card->box);
}

/* meshoptimizer sorts on a grid that is finer in later versions. On the coarsest of those grids
 * they all give one order, and so keep the same cards. */
static void snap_to_grid(float *points, uint32_t count)
{
    enum { LAST_CELL = 1023 };
    vista_box box = vista_box_empty();
    double extent = 0;
    for (uint32_t i = 0; i < count; i++)
        vista_box_include(&box, vista_vec3_widen(points + i * 3), 0);
    for (int axis = 0; axis < 3; axis++)
        extent = fmax(extent, box.max[axis] - box.min[axis]);
    for (uint32_t i = 0; extent > 0 && i < count * 3; i++)
        points[i] = (float)round((points[i] - box.min[i % 3]) / extent * LAST_CELL);
}

/* Takes the cards along a space-filling curve in bit-reversed order. */
static bool spread_cards(vista_shape *shape)
{
    uint32_t count = shape->card_count, *ranks, *along;
    float *centres;
    vista_card *spread;
    if (!VISTA_TAKE(&shape->arena, ranks, count) || !VISTA_TAKE(&shape->arena, along, count) ||
        !VISTA_TAKE(&shape->arena, centres, count * 3) || !VISTA_TAKE(&shape->arena, spread, count))
        return false;
    for (uint32_t i = 0; i < count * 3; i++)
        centres[i] =
            (float)(shape->cards[i / 3].box.min[i % 3] + shape->cards[i / 3].box.max[i % 3]);
    snap_to_grid(centres, count);
    meshopt_spatialSortRemap(ranks, centres, count, 3 * sizeof(float));
    for (uint32_t i = 0; i < count; i++)
        along[ranks[i]] = i;
    int bits = 0;
    while (1u << bits < count)
        bits++;
    for (uint32_t i = 0, taken = 0; taken < count; i++) {
        uint64_t reversed = 0;
        for (int bit = 0; bit < bits; bit++)
            reversed |= (uint64_t)(i >> bit & 1) << (bits - 1 - bit);
        uint64_t rank = reversed * count >> bits; /* stretched over the whole curve */
        if (along[rank] != VISTA_NONE)
            spread[taken++] = shape->cards[along[rank]];
        along[rank] = VISTA_NONE;
    }
    shape->cards = spread;
    return true;
}

bool vista_cards_find(vista_shape *shape, const uint32_t *pieces)
{
    const vista_chain_input *in = shape->input;
    piece *list;
    if (!VISTA_TAKE(&shape->arena, list, shape->places.count))
        return false;
    count_cards(shape, pieces, list);
    if (!VISTA_TAKE(&shape->arena, shape->cards, shape->card_count))
        return false;
    for (const piece *p = list; p < list + shape->places.count; p++)
        if (p->card < shape->card_count) {
            shape->cards[p->card] = (vista_card){shape->card_triangles * 3, 0, vista_box_empty()};
            shape->card_triangles += p->triangles;
        }
    uint32_t *solid;
    if (!VISTA_TAKE(&shape->arena, shape->card_indices, shape->card_triangles * 3) ||
        !VISTA_TAKE(&shape->arena, solid, in->index_count))
        return false;
    shape->solid_indices = solid;
    shape->solid_count = 0;
    shape->card_box = vista_box_empty();
    for (uint32_t i = 0; i < in->index_count; i += 3) {
        uint32_t card = piece_at(shape, pieces, list, i)->card;
        if (card < shape->card_count)
            add_triangle(shape, &shape->cards[card], in->indices + i);
        else
            memcpy(solid + 3 * shape->solid_count++, in->indices + i, 3 * sizeof(uint32_t));
    }
    return !shape->card_count || spread_cards(shape);
}

/* Appends the card with about `share` of its triangles, as far as its outline allows. */
static void append_card(const vista_shape *shape, const vista_card *card, double share,
                        vista_corners *out)
{
    const float outline_error = 0.25f; /* of its size; a rough card is better than none */
    const uint32_t *own = shape->card_indices + card->first_index;
    uint32_t count = card->index_count, wedges[MAX_BENT_INDICES], indices[MAX_BENT_INDICES];
    if (count <= 6 || count > MAX_BENT_INDICES) {
        for (uint32_t i = 0; i < count; i++)
            out->items[out->count++] = vista_shape_vertex(shape, own[i]);
        return;
    }
    vista_chain_vertex vertices[MAX_BENT_INDICES];
    for (uint32_t i = 0; i < count; i++)
        wedges[i] = shape->wedges.of[own[i]];
    size_t vertex_count =
        meshopt_generateVertexRemap(indices, NULL, count, wedges, count, sizeof *wedges);
    for (uint32_t i = 0; i < count; i++)
        vertices[indices[i]] = vista_shape_vertex(shape, own[i]);
    size_t target = VISTA_MAX((size_t)(count * share) / 3 * 3, 6);
    size_t left =
        meshopt_simplify(indices, indices, count, vertices->position, vertex_count,
                         sizeof *vertices, VISTA_MIN(target, count), outline_error, 0, NULL);
    for (size_t i = 0; i < left; i++)
        out->items[out->count++] = vertices[indices[i]];
}

static bool measure(const vista_shape *shape, const vista_chain_vertex *corners, uint32_t count,
                    float *error)
{
    vista_arena arena = {0};
    float *positions;
    uint32_t *indices;
    vista_surface thinned;
    bool done = VISTA_TAKE(&arena, positions, count * 3) && VISTA_TAKE(&arena, indices, count);
    for (uint32_t i = 0; done && i < count; i++) {
        memcpy(positions + i * 3, corners[i].position, sizeof corners->position);
        indices[i] = i;
    }
    done = done &&
           vista_surface_build(&thinned, (vista_triangles){positions, indices, count / 3}, &arena);
    if (done)
        *error = fmaxf(*error, vista_surface_distance(&shape->foliage, &thinned, false));
    vista_arena_free(&arena);
    return done;
}

bool vista_cards_thin(const vista_shape *shape, uint32_t target, vista_corners *out, float *error)
{
    if (!shape->card_count)
        return true;
    uint32_t kept = 0, *starts = calloc(shape->card_count + 1, sizeof *starts);
    if (!starts)
        return false;
    for (starts[0] = out->count; kept < shape->card_count; starts[++kept] = out->count) {
        append_card(shape, &shape->cards[kept], (double)target / shape->card_triangles, out);
        if (kept >= MIN_KEPT_CARDS && out->count - starts[0] > target * 3)
            break;
    }
    out->count = starts[kept];
    double kept_area = 0;
    for (const vista_chain_vertex *c = out->items + starts[0]; c < out->items + out->count; c += 3)
        kept_area +=
            vista_length(vista_face_vector(c[0].position, c[1].position, c[2].position)) / 2;
    const uint32_t first = starts[0];
    const vista_kept_cards cards = {out->items, starts, kept};
    const bool fitted =
        kept_area == 0 || vista_crown_fit(shape, &cards, sqrt(shape->card_area / kept_area));
    free(starts);
    return fitted &&
           (out->count == first || measure(shape, out->items + first, out->count - first, error));
}
