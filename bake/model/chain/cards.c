/* Leaf cards. Collapsing edges would eat a crown away, since each card is little but border. So a
 * level keeps some of the cards whole, spread evenly, and grows them to the area of all. */
#include <meshoptimizer.h>
#include <string.h>

#include "bake/model/chain/shape.h"

enum { MIN_CARDS = 16, MIN_KEPT_CARDS = 8 };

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
    card->area += vista_length(vista_face_vector(p + t[0] * 3, p + t[1] * 3, p + t[2] * 3)) / 2;
    vista_box_join(&shape->card_box, &card->box);
}

/* Takes the cards along a space-filling curve in bit-reversed order. */
static bool spread_cards(vista_shape *shape)
{
    uint32_t count = shape->card_count, *ranks, *along;
    float *centres;
    vista_card *spread;
    if (!VISTA_TAKE(&shape->pool, ranks, count) || !VISTA_TAKE(&shape->pool, along, count) ||
        !VISTA_TAKE(&shape->pool, centres, count * 3) || !VISTA_TAKE(&shape->pool, spread, count))
        return false;
    for (uint32_t i = 0; i < count * 3; i++)
        centres[i] =
            (float)(shape->cards[i / 3].box.min[i % 3] + shape->cards[i / 3].box.max[i % 3]);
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
    if (!VISTA_TAKE(&shape->pool, list, shape->places.count))
        return false;
    count_cards(shape, pieces, list);
    if (!VISTA_TAKE(&shape->pool, shape->cards, shape->card_count))
        return false;
    for (const piece *p = list; p < list + shape->places.count; p++)
        if (p->card < shape->card_count) {
            shape->cards[p->card] =
                (vista_card){shape->card_triangles * 3, 0, vista_box_empty(), 0};
            shape->card_triangles += p->triangles;
        }
    if (!VISTA_TAKE(&shape->pool, shape->card_indices, shape->card_triangles * 3) ||
        !VISTA_TAKE(&shape->pool, shape->solid_indices, in->index_count))
        return false;
    shape->card_box = vista_box_empty();
    for (uint32_t i = 0; i < in->index_count; i += 3) {
        uint32_t card = piece_at(shape, pieces, list, i)->card;
        if (card < shape->card_count)
            add_triangle(shape, &shape->cards[card], in->indices + i);
        else
            memcpy(shape->solid_indices + 3 * shape->solid_count++, in->indices + i,
                   3 * sizeof(uint32_t));
    }
    return !shape->card_count || spread_cards(shape);
}

/* Grows the card about its middle, and pushes it back where it would leave the crown's box. */
static void append_grown(const vista_shape *shape, const vista_card *card, double growth,
                         vista_corners *out)
{
    const vista_box *crown = &shape->card_box;
    double from[3], to[3], factor[3];
    for (int axis = 0; axis < 3; axis++) {
        double half = (card->box.max[axis] - card->box.min[axis]) / 2;
        double grown = fmin(half * growth, (crown->max[axis] - crown->min[axis]) / 2);
        from[axis] = card->box.min[axis] + half;
        to[axis] = VISTA_CLAMP(from[axis], crown->min[axis] + grown, crown->max[axis] - grown);
        factor[axis] = half > 0 ? grown / half : 1;
    }
    for (uint32_t i = 0; i < card->index_count; i++) {
        vista_chain_vertex v =
            vista_shape_vertex(shape, shape->card_indices[card->first_index + i]);
        for (int axis = 0; axis < 3; axis++)
            v.position[axis] = (float)(to[axis] + (v.position[axis] - from[axis]) * factor[axis]);
        out->items[out->count++] = v;
    }
}

static bool measure(const vista_shape *shape, const vista_chain_vertex *corners, uint32_t count,
                    float *error)
{
    vista_pool pool = {0};
    float *positions;
    uint32_t *indices;
    vista_surface thinned;
    bool done = VISTA_TAKE(&pool, positions, count * 3) && VISTA_TAKE(&pool, indices, count);
    for (uint32_t i = 0; done && i < count; i++) {
        memcpy(positions + i * 3, corners[i].position, sizeof corners->position);
        indices[i] = i;
    }
    done = done &&
           vista_surface_build(&thinned, (vista_triangles){positions, indices, count / 3}, &pool);
    if (done)
        *error = fmaxf(*error, vista_surface_distance(&shape->foliage, &thinned, INFINITY));
    vista_pool_free(&pool);
    return done;
}

bool vista_cards_thin(const vista_shape *shape, uint32_t target, vista_corners *out, float *error)
{
    uint32_t kept = 0, indices = 0, first = out->count;
    double all_area = 0, kept_area = 0;
    for (uint32_t i = 0; i < shape->card_count; i++) {
        const vista_card *card = &shape->cards[i];
        all_area += card->area;
        indices += card->index_count;
        if (i < MIN_KEPT_CARDS || indices <= target * 3)
            kept++, kept_area += card->area;
    }
    for (uint32_t i = 0; i < kept; i++)
        append_grown(shape, &shape->cards[i], kept_area > 0 ? sqrt(all_area / kept_area) : 1, out);
    return !kept || measure(shape, out->items + first, out->count - first, error);
}
