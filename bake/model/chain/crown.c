/* Fits the cards that a level keeps to the whole crown. Merely grown to its area, they would stick
 * out of it and fill its gaps. So both are seen from several sides, as blurred maps of how much
 * they cover, and each card is moved and scaled down the gradient of the squared difference. */
#include "bake/model/chain/shape.h"
#include "src/base/array.h"

enum { SIDE = 48, ROUNDS = 10 };

static const float opacity = 0.3f; /* of one card; the chain sees no textures */
static const double leeway =
    1.1; /* how far a card may outgrow its share, before its leaves stand out */

static const vista_vec3 directions[] = {{4, 0, 1},  {-1, 0, 4},  {3, 1, 4},
                                        {-4, 1, 3}, {-3, 4, -1}, {1, 4, -3}};
enum { VIEWS = VISTA_COUNT_OF(directions) };

typedef struct map {
    float cells[SIDE * SIDE];
} map;

typedef struct view {
    vista_vec3 right, up; /* a step along those is a cell */
    map wanted;
} view;

/* A part of a card, about a cell in size, on a map. */
typedef struct spot {
    float x, y, area;
    uint32_t card;
} spot;

typedef struct pose {
    vista_vec3 centre, pull;
    double growth, swell; /* `pull` and `swell` are the ways in which the difference falls */
} pose;

typedef struct fitting {
    const vista_shape *shape;
    vista_vec3 middle;
    view views[VIEWS];
    map layers;
    VISTA_ARRAY(spot) spots;
} fitting;

static vista_vec3 middle_of(const vista_box *box)
{
    return vista_times(vista_add(vista_vec3_load(box->min), vista_vec3_load(box->max)), 0.5);
}

static double diagonal_of(const vista_box *box)
{
    return vista_length(vista_sub(vista_vec3_load(box->max), vista_vec3_load(box->min)));
}

static spot project(const fitting *f, const view *v, vista_vec3 point)
{
    const vista_vec3 p = vista_sub(point, f->middle);
    return (spot){(float)(vista_dot(p, v->right) + (SIDE - 1) / 2.0),
                  (float)(vista_dot(p, v->up) + (SIDE - 1) / 2.0)};
}

/* Spreads spots over the triangle by the R2 sequence, from its middle. */
static bool add_spots(fitting *f, const view *seen, const float *const corners[3], uint32_t card)
{
    const spot a = project(f, seen, vista_vec3_widen(corners[0])),
               b = project(f, seen, vista_vec3_widen(corners[1])),
               c = project(f, seen, vista_vec3_widen(corners[2]));
    const float area = fabsf((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
    const uint32_t count = 1 + (uint32_t)area;
    if (!VISTA_RESERVE(NULL, f->spots, f->spots.count + count))
        return false;
    for (uint32_t i = 0, u = UINT32_MAX / 3, v = u; i < count;
         i++, u += 3242174889u, v += 2447445414u) {
        const uint32_t fold = u > ~v ? UINT32_MAX : 0;
        const float s = (float)(u ^ fold) * 0x1p-32f, t = (float)(v ^ fold) * 0x1p-32f;
        f->spots.items[f->spots.count++] =
            (spot){a.x + (b.x - a.x) * s + (c.x - a.x) * t, a.y + (b.y - a.y) * s + (c.y - a.y) * t,
                   area / (float)count, card};
    }
    return true;
}

static float *cell_at(map *m, const spot *s, float *across, float *up)
{
    const int column = (int)s->x, row = (int)s->y;
    *across = s->x - (float)column, *up = s->y - (float)row;
    return &m->cells[row * SIDE + column];
}

static void count_layers(fitting *f)
{
    memset(&f->layers, 0, sizeof f->layers);
    VISTA_EACH (const spot, s, f->spots) {
        float u, v, *cell = cell_at(&f->layers, s, &u, &v);
        cell[0] += s->area * (1 - u) * (1 - v), cell[1] += s->area * u * (1 - v);
        cell[SIDE] += s->area * (1 - u) * v, cell[SIDE + 1] += s->area * u * v;
    }
}

/* The share of light that gets through: an exponential, without the C library's last bits. */
static float light_through(float layers)
{
    const float depth = layers * opacity;
    return 1 / (1 + depth + depth * depth / 2);
}

static bool look_at_crown(fitting *f, view *v, vista_vec3 direction)
{
    const vista_shape *shape = f->shape;
    const double zoom = (SIDE - 3) / diagonal_of(&shape->card_box);
    const vista_vec3 right = vista_normalize(vista_cross(direction, (vista_vec3){0, 1, 0}));
    v->right = vista_times(right, zoom);
    v->up = vista_times(vista_normalize(vista_cross(right, direction)), zoom);
    f->spots.count = 0;
    const float *p = shape->positions;
    for (const uint32_t *t = shape->card_indices;
         t < shape->card_indices + shape->card_triangles * 3; t += 3)
        if (!add_spots(f, v, (const float *[]){p + t[0] * 3, p + t[1] * 3, p + t[2] * 3}, 0))
            return false;
    count_layers(f);
    for (int i = 0; i < SIDE * SIDE; i++)
        v->wanted.cells[i] = light_through(f->layers.cells[i]);
    return true;
}

/* Adds what one view asks of each card. */
static bool add_wishes(fitting *f, const view *seen, const vista_kept_cards *kept, pose *poses)
{
    f->spots.count = 0;
    for (uint32_t card = 0; card < kept->count; card++)
        for (const vista_chain_vertex *c = kept->corners + kept->starts[card];
             c < kept->corners + kept->starts[card + 1]; c += 3)
            if (!add_spots(f, seen, (const float *[]){c[0].position, c[1].position, c[2].position},
                           card))
                return false;
    count_layers(f);
    for (int i = 0; i < SIDE * SIDE; i++) { /* into what one more layer would gain */
        const float light = light_through(f->layers.cells[i]);
        f->layers.cells[i] = (light - seen->wanted.cells[i]) * light;
    }
    VISTA_EACH (const spot, s, f->spots) {
        float u, v;
        const float *gain = cell_at(&f->layers, s, &u, &v);
        const float low = gain[0] + (gain[1] - gain[0]) * u,
                    high = gain[SIDE] + (gain[SIDE + 1] - gain[SIDE]) * u;
        const float across = (gain[1] - gain[0]) * (1 - v) + (gain[SIDE + 1] - gain[SIDE]) * v;
        pose *p = &poses[s->card];
        const spot centre = project(f, seen, p->centre);
        p->pull = vista_add(p->pull, vista_add(vista_times(seen->right, s->area * across),
                                               vista_times(seen->up, s->area * (high - low))));
        p->swell += s->area * (2 * (low + (high - low) * v) + across * (s->x - centre.x) +
                               (high - low) * (s->y - centre.y));
    }
    return true;
}

/* Scales the card about its middle, and pushes it back where it would leave the crown's box. */
static void place_card(const vista_box *crown, const vista_box *card, pose *p,
                       const vista_chain_vertex *from, vista_chain_vertex *to, uint32_t count)
{
    double centre[3] = {p->centre.x, p->centre.y, p->centre.z};
    for (int axis = 0; axis < 3; axis++) {
        const double half = (card->max[axis] - card->min[axis]) / 2, own = card->min[axis] + half;
        const double grown = fmin(half * p->growth, (crown->max[axis] - crown->min[axis]) / 2);
        const double scale = half > 0 ? grown / half : 0;
        centre[axis] =
            VISTA_CLAMP(centre[axis], crown->min[axis] + grown, crown->max[axis] - grown);
        for (uint32_t i = 0; i < count; i++)
            to[i].position[axis] = (float)(centre[axis] + (from[i].position[axis] - own) * scale);
    }
    p->centre = vista_vec3_load(centre);
}

static void take_step(pose *p, const vista_box *card, double step, double most_growth)
{
    const double reach = step * p->growth * diagonal_of(card) / 4;
    p->centre = vista_add(p->centre, vista_times(vista_normalize(p->pull), reach));
    p->growth *= p->swell > 0 ? 1 + step : p->swell < 0 ? 1 / (1 + step) : 1;
    p->growth = fmin(p->growth, most_growth);
    p->pull = (vista_vec3){0, 0, 0}, p->swell = 0;
}

static bool fit(fitting *f, const vista_kept_cards *kept, double growth, pose *poses,
                const vista_chain_vertex *plain)
{
    const vista_card *cards = f->shape->cards;
    for (int i = 0; i < VIEWS; i++)
        if (!look_at_crown(f, &f->views[i], directions[i]))
            return false;
    /* Fewer cards overlap less, so they start with less than the whole area. */
    for (uint32_t i = 0; i < kept->count; i++)
        poses[i] = (pose){middle_of(&cards[i].box), .growth = 1 + (growth - 1) * 0.7};
    const double first_step = fmax(1 - 1 / growth, 0) / 4; /* little lost, little moved */
    for (int round = 0;; round++) {
        for (uint32_t i = 0; i < kept->count; i++)
            place_card(&f->shape->card_box, &cards[i].box, &poses[i], plain + kept->starts[i],
                       kept->corners + kept->starts[i], kept->starts[i + 1] - kept->starts[i]);
        if (round == ROUNDS)
            return true;
        for (int i = 0; i < VIEWS; i++)
            if (!add_wishes(f, &f->views[i], kept, poses))
                return false;
        for (uint32_t i = 0; i < kept->count; i++)
            take_step(&poses[i], &cards[i].box, first_step * (ROUNDS - round) / ROUNDS,
                      growth * leeway);
    }
}

bool vista_crown_fit(const vista_shape *shape, const vista_kept_cards *kept, double growth)
{
    if (growth == 1 || shape->card_area == 0)
        return true;
    vista_arena arena = {0};
    fitting *f;
    pose *poses;
    vista_chain_vertex *plain;
    const uint32_t corners = kept->starts[kept->count];
    bool done = VISTA_TAKE(&arena, f, 1) && VISTA_TAKE(&arena, poses, kept->count) &&
                VISTA_TAKE(&arena, plain, corners);
    if (done) {
        memcpy(plain, kept->corners, corners * sizeof *plain);
        f->shape = shape, f->middle = middle_of(&shape->card_box);
        done = fit(f, kept, growth, poses, plain);
        VISTA_FREE_ARRAY(NULL, f->spots);
    }
    vista_arena_free(&arena);
    return done;
}
