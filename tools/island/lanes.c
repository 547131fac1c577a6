/* The lanes between the villages. Paths spread from all their streets at once, as cheaply as the
 * slopes allow, and where those of two villages meet the two may be joined. */
#include <stdlib.h>

#include "tools/island/island.h"

enum {
    SIDE = 1025,
    NODES = SIDE * SIDE,
    COST_STEPS = 1 << 16,
    LONGEST_PATH = 2000,
    SMOOTHINGS = 2
};

#define STEEPEST 0.3F /* rise over run */

typedef struct node {
    float height; /* NaN where no lane may go */
    uint32_t cost, from;
    int village;
} node;

/* A node in the list of those that wait at one cost. */
typedef struct waiter {
    uint32_t node, next;
} waiter;

typedef struct meeting {
    uint32_t cost, ends[2];
} meeting;

typedef struct survey {
    const island *land;
    node nodes[NODES];
    uint32_t waiting[COST_STEPS]; /* the first of each list, counted from 1 */
    VISTA_ARRAY(waiter) waiters;
    meeting meetings[MAX_VILLAGES][MAX_VILLAGES];
} survey;

static const field grid = {SIDE};

static vista_vec3 place_of(uint32_t at)
{
    return (vista_vec3){field_position(&grid, (int)(at % SIDE)), 0,
                        field_position(&grid, (int)(at / SIDE))};
}

static uint32_t node_at(vista_vec3 p)
{
    return (uint32_t)(lround((p.z / ISLAND_SIDE + 0.5) * (SIDE - 1)) * SIDE +
                      lround((p.x / ISLAND_SIDE + 0.5) * (SIDE - 1)));
}

static void reach(survey *s, uint32_t at, node how)
{
    s->nodes[at] = how;
    need(VISTA_PUSH(NULL, s->waiters, ((waiter){at, s->waiting[how.cost]})) ? s : NULL);
    s->waiting[how.cost] = (uint32_t)s->waiters.count;
}

static void step(survey *s, uint32_t from, int east, int south)
{
    const uint32_t to = from + (uint32_t)(south * SIDE + east);
    const node *here = &s->nodes[from], *there = &s->nodes[to];
    const float run = hypotf((float)east, (float)south) * ISLAND_SIDE / (SIDE - 1),
                grade = fabsf(there->height - here->height) / run;
    if (!(grade < STEEPEST))
        return;
    const uint32_t cost = here->cost + (uint32_t)(run / 4 * (1 + 120 * grade * grade));
    if (cost < there->cost)
        reach(s, to, (node){there->height, cost, from, here->village});
    meeting *best = there->village < 0 || there->village == here->village
                        ? NULL
                        : &s->meetings[here->village][there->village];
    if (best && there->cost <= here->cost && (!best->cost || cost + there->cost < best->cost))
        *best = (meeting){cost + there->cost, {from, to}};
}

static void spread(survey *s)
{
    for (uint32_t cost = 0; cost < COST_STEPS; cost++)
        for (uint32_t i = s->waiting[cost]; i; i = s->waiters.items[i - 1].next) {
            const uint32_t at = s->waiters.items[i - 1].node;
            for (int way = 0; way < 25 && s->nodes[at].cost == cost; way++)
                if (way % 5 % 2 || way / 5 % 2) /* one step, or a knight's move */
                    step(s, at, way % 5 - 2, way / 5 - 2);
        }
}

static void mark_ground(survey *s)
{
    for (uint32_t at = 0; at < NODES; at++) {
        const vista_vec3 p = place_of(at);
        const float height = field_at(&s->land->heights, p.x, p.z);
        const bool is_open = height > 2.5F && remoteness(s->land, p.x, p.z) > 1 &&
                             lake_distance(s->land, p.x, p.z) > 1.25;
        s->nodes[at] = (node){is_open ? height : NAN, COST_STEPS, at, -1};
    }
    for (int v = 0; v < s->land->village_count; v++)
        for (int i = 0; i < s->land->villages[v].gate_count; i++) {
            const vista_vec3 gate = s->land->villages[v].gates[i];
            reach(s, node_at(gate),
                  (node){field_at(&s->land->heights, gate.x, gate.z), 0, node_at(gate), v});
        }
}

/* From a node back to the end of the street that its path began at. */
static size_t trace(const survey *s, uint32_t at, vista_vec3 *points)
{
    size_t count = 0;
    for (; s->nodes[at].cost && count + 1 < LONGEST_PATH; at = s->nodes[at].from)
        points[count++] = place_of(at);
    const village *v = &s->land->villages[s->nodes[at].village];
    for (int i = 0; i < v->gate_count; i++)
        if (node_at(v->gates[i]) == at)
            points[count] = v->gates[i];
    return count + 1;
}

/* Cutting every corner a few times makes a curve of it. */
static size_t round_corners(vista_vec3 *points, size_t count)
{
    points[2 * count - 1] = points[count - 1];
    for (size_t i = count - 1; i > 0; i--) {
        const vista_vec3 from = points[i - 1], way = vista_sub(points[i], from);
        points[2 * i] = vista_add(from, vista_times(way, 0.75));
        points[2 * i - 1] = vista_add(from, vista_times(way, 0.25));
    }
    return 2 * count;
}

static void write_lane(const survey *s, const meeting *m, FILE *roads)
{
    vista_vec3 *points = need(malloc(sizeof *points * 2 * LONGEST_PATH << SMOOTHINGS));
    size_t count = trace(s, m->ends[0], points);
    for (size_t i = 0; i < count / 2; i++) {
        const vista_vec3 kept = points[i];
        points[i] = points[count - 1 - i], points[count - 1 - i] = kept;
    }
    count += trace(s, m->ends[1], points + count);
    for (int i = 0; i < SMOOTHINGS; i++)
        count = round_corners(points, count);
    write_road(roads, points, count, 3.6);
    free(points);
}

/* The cheapest meeting of two villages that no lanes join yet; or NULL. */
static const meeting *next_lane(const survey *s, const int *networks)
{
    const meeting *best = NULL;
    for (int i = 0; i < MAX_VILLAGES * MAX_VILLAGES; i++) {
        const meeting *m = &s->meetings[i / MAX_VILLAGES][i % MAX_VILLAGES];
        if (m->cost && networks[i / MAX_VILLAGES] != networks[i % MAX_VILLAGES] &&
            (!best || m->cost < best->cost))
            best = m;
    }
    return best;
}

void write_lanes(const island *land)
{
    survey *s = need(calloc(1, sizeof *s));
    FILE *roads = begin_list(land, "lanes.csv", ROADS_HEADER);
    int networks[MAX_VILLAGES];
    s->land = land;
    mark_ground(s);
    spread(s);
    for (int v = 0; v < MAX_VILLAGES; v++)
        networks[v] = v;
    for (const meeting *m; (m = next_lane(s, networks));) {
        const int kept = networks[s->nodes[m->ends[0]].village],
                  joined = networks[s->nodes[m->ends[1]].village];
        for (int v = 0; v < MAX_VILLAGES; v++)
            networks[v] = networks[v] == joined ? kept : networks[v];
        write_lane(s, m, roads);
    }
    end_list(land, "lanes.csv", roads);
    VISTA_FREE_ARRAY(NULL, s->waiters);
    free(s);
}
