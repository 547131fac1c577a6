#include "bake/terrain/greedy.h"

#include <string.h>

#include "src/base/vector.h"

#define END UINT32_MAX

static void play_match(vista_greedy *g, size_t match)
{
    uint16_t left = g->winners[2 * match], right = g->winners[2 * match + 1];
    g->winners[match] = g->errors[right] > g->errors[left] ? right : left;
}

static void replay(vista_greedy *g, uint16_t triangle)
{
    for (size_t match = (VISTA_GREEDY_SLOTS + (size_t)triangle) / 2; match > 0; match /= 2)
        play_match(g, match);
}

static void enlist(vista_greedy *g, uint32_t candidate, uint16_t triangle, double height)
{
    vista_candidate *c = &g->candidates.items[candidate];
    float error = (float)fabs(c->point.y - height);
    c->next = g->first[triangle];
    g->first[triangle] = candidate;
    if (error > g->errors[triangle]) {
        g->errors[triangle] = error;
        g->worst[triangle] = candidate;
    }
}

void vista_greedy_start(vista_greedy *g)
{
    memset(g->first, 0xff, sizeof g->first);
    memset(g->errors, 0, sizeof g->errors);
    uint16_t triangle = 0;
    for (uint32_t i = 0; i < g->candidates.count; i++) {
        double height = vista_tin_height(&g->tin, g->candidates.items[i].point, &triangle);
        enlist(g, i, triangle, height);
    }
    for (size_t i = 0; i < VISTA_GREEDY_SLOTS; i++)
        g->winners[VISTA_GREEDY_SLOTS + i] = (uint16_t)i;
    for (size_t match = VISTA_GREEDY_SLOTS - 1; match > 0; match--)
        play_match(g, match);
}

bool vista_greedy_pin(vista_greedy *g, vista_tin_point sample, uint16_t near)
{
    const vista_tin_point *low = &g->tin.vertices[0], *high = &g->tin.vertices[3];
    if (high->x - low->x < 2 || high->z - low->z < 2)
        return false;
    int32_t x = (sample.x + VISTA_SUBSTEPS / 2) / VISTA_SUBSTEPS;
    int32_t z = (sample.z + VISTA_SUBSTEPS / 2) / VISTA_SUBSTEPS;
    vista_tin_point vertex = {VISTA_CLAMP(x, low->x + 1, high->x - 1),
                              VISTA_CLAMP(z, low->z + 1, high->z - 1),
                              roundf(sample.y / g->height_step) * g->height_step};
    return vista_tin_insert(&g->tin, vertex, near, &g->fan);
}

/* Takes the candidates of the first `count` triangles of the fan off their lists, and enlists all
 * but `spent` in whichever triangles they lie now. */
static void hand_over(vista_greedy *g, uint32_t count, uint32_t spent)
{
    uint32_t *lists = g->displaced;
    for (uint32_t i = 0; i < count; i++) {
        uint16_t triangle = g->fan.triangles[i];
        lists[i] = g->first[triangle];
        g->first[triangle] = END;
        g->errors[triangle] = 0;
    }
    uint16_t triangle = g->fan.triangles[0];
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t at = lists[i], next; at != END; at = next) {
            next = g->candidates.items[at].next;
            if (at == spent)
                continue;
            double height = vista_tin_height(&g->tin, g->candidates.items[at].point, &triangle);
            enlist(g, at, triangle, height);
        }
}

static bool fan_holds(const vista_fan *fan, uint16_t triangle)
{
    for (uint32_t i = 0; i < fan->count; i++)
        if (fan->triangles[i] == triangle)
            return true;
    return false;
}

/* Gives up on a candidate whose triangle stays as it is. */
static void retire(vista_greedy *g, uint16_t triangle, uint32_t candidate)
{
    g->fan.triangles[0] = triangle;
    hand_over(g, 1, candidate);
    replay(g, triangle);
}

double vista_greedy_refine(vista_greedy *g, double tolerance, uint32_t most)
{
    while (g->errors[g->winners[1]] > tolerance && g->tin.vertex_count < most) {
        uint16_t triangle = g->winners[1];
        uint32_t worst = g->worst[triangle];
        bool inserted = vista_greedy_pin(g, g->candidates.items[worst].point, triangle);
        if (inserted) {
            hand_over(g, g->fan.replaced_count, worst);
            for (uint32_t i = 0; i < g->fan.count; i++)
                replay(g, g->fan.triangles[i]);
        }
        if (!inserted || !fan_holds(&g->fan, triangle)) /* rounding took it elsewhere */
            retire(g, triangle, worst);
    }
    return g->errors[g->winners[1]];
}
