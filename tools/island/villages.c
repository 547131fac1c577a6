/* Where people live. */
#include <stdio.h>
#include <stdlib.h>

#include "tools/island/island.h"

enum {
    SITE_TRIALS = 60000,
    VILLAGE_GAP = 2600,
    PLOT = 19,
    MAX_HOUSES = 400,
    LONGEST_STREET = 20, /* plots */
    GREEN = 2 * PLOT,    /* metres from the church to the road round it */
    BOATS = 30
};

static float height_at(const island *land, vista_vec3 p)
{
    return field_at(&land->heights, p.x, p.z);
}

static bool can_build(const island *land, vista_vec3 p)
{
    return height_at(land, p) > 2.5f && field_slope(&land->heights, p.x, p.z) < 0.26f;
}

/* People like level ground, with water near and mountains around. */
static double rate_site(const island *land, vista_vec3 site)
{
    if (!can_build(land, site) || height_at(land, site) > 30)
        return 0;
    for (const village *v = land->villages; v < land->villages + land->village_count; v++)
        if (hypot(v->x - site.x, v->z - site.z) < VILLAGE_GAP)
            return 0;
    double level = 0, water = 0, mountains = 0;
    for (int yaw = 0; yaw < 360; yaw += 30) {
        level += can_build(land, vista_add(site, vista_times(heading(yaw), 70 + yaw % 60 * 3)));
        water += height_at(land, vista_add(site, vista_times(heading(yaw), 260))) < -2;
        mountains =
            fmax(mountains, height_at(land, vista_add(site, vista_times(heading(yaw), 5000))));
    }
    return level * level * (0.3 + fmin(water, 4)) * (300 + mountains);
}

typedef struct house {
    const char *model;
    vista_vec3 at;
    double yaw, scale;
} house;

typedef struct settlement {
    const island *land;
    FILE *list, *chimneys, *streets;
    uint64_t chance;
    house houses[MAX_HOUSES];
    vista_vec3 paved[STREETS * LONGEST_STREET];
    int count, paved_count;
} settlement;

static void light_hearth(const settlement *s, const house *h)
{
    const vista_vec3 top = vista_times(chimney_of(h->model), h->scale);
    const vista_vec3 foot = vista_add(h->at, vista_sub(vista_times(heading(h->yaw + 90), top.x),
                                                       vista_times(heading(h->yaw), top.z)));
    fprintf(s->chimneys, "%.1f,%.1f,%.1f\n", foot.x, height_at(s->land, h->at) + top.y, foot.z);
}

static void build(settlement *s, const char *model, vista_vec3 at, double yaw)
{
    for (int i = 0; i < s->count; i++) /* the first is the church, which needs more room */
        if (vista_length(vista_sub(s->houses[i].at, at)) < (i ? 0.85 : 1.6) * PLOT)
            return;
    if (s->count < MAX_HOUSES && can_build(s->land, at))
        s->houses[s->count++] = (house){model, at, yaw, 0.9 + 0.3 * random_share(&s->chance)};
}

/* It is paved from the green for as long as the ground allows. One that is paved to its end has a
 * gate, where a lane may begin. */
static void pave(settlement *s, village *v, const vista_vec3 *points, int count)
{
    const vista_vec3 centre = {v->x, 0, v->z};
    vista_vec3 *paved = s->paved + s->paved_count;
    int length = 1;
    paved[0] = vista_add(centre, vista_times(vista_normalize(vista_sub(points[1], centre)), GREEN));
    for (; length + 1 < count && can_build(s->land, points[length + 1]); length++)
        paved[length] = points[length + 1];
    if (length < 3)
        return;
    s->paved_count += length;
    write_road(s->streets, paved, (size_t)length, 4.4);
    if (length + 1 == count)
        v->gates[v->gate_count++] = paved[length - 1];
}

static void lay_street(settlement *s, village *v, double yaw)
{
    static const char *const houses[] = {"cottage", "farmhouse", "townhouse",
                                         "barn",    "cottage",   "townhouse"};
    vista_vec3 at = {v->x, 0, v->z}, points[LONGEST_STREET];
    double bend = 8 * (random_share(&s->chance) - 0.5);
    int count = 0;
    for (int along = 0; along < v->radius; along += PLOT) {
        yaw += bend;
        points[count++] = at = vista_add(at, vista_times(heading(yaw), PLOT));
        for (int side = -1; side <= 1; side += 2) {
            double setback = 12 + 5 * random_share(&s->chance);
            const char *model = houses[(int)(random_share(&s->chance) * 6)];
            double turn = random_share(&s->chance) < 0.3 ? 90 : 0;
            if (random_share(&s->chance) > 0.6 * along / v->radius)
                build(s, model, vista_add(at, vista_times(heading(yaw + 90), side * setback)),
                      yaw + turn);
        }
    }
    points[count++] = vista_add(at, vista_times(heading(yaw), PLOT));
    pave(s, v, points, count);
}

static void ring_green(const settlement *s, const village *v)
{
    enum { CORNERS = 36 };
    vista_vec3 ring[CORNERS + 1];
    for (int i = 0; i <= CORNERS; i++)
        ring[i] = vista_add((vista_vec3){v->x, 0, v->z},
                            vista_times(heading(360.0 * (i % CORNERS) / CORNERS), GREEN));
    write_road(s->streets, ring, CORNERS + 1, 5);
}

static bool stands_in_street(const settlement *s, const house *h)
{
    const double room = 11.5;
    for (int i = 0; i < s->paved_count; i++)
        for (int half = 0; half < 2; half++) {
            const vista_vec3 way = vista_sub(s->paved[VISTA_MAX(i - 1, 0)], s->paved[i]);
            const vista_vec3 point = vista_add(
                s->paved[i], vista_times(way, vista_length(way) < 2 * PLOT ? 0.5 * half : 0));
            if (vista_length(vista_sub(point, h->at)) < room)
                return true;
        }
    return fabs(vista_length(vista_sub(h->at, s->houses->at)) - GREEN) < room;
}

static void list_houses(const settlement *s)
{
    for (const house *h = s->houses; h < s->houses + s->count; h++) {
        if (stands_in_street(s, h))
            continue;
        fprintf(s->list, "%s,%.1f,%.1f,%.0f,%.2f\n", h->model, h->at.x, h->at.z, h->yaw, h->scale);
        if (!strcmp(h->model, "farmhouse"))
            light_hearth(s, h);
    }
}

static void moor_boats(settlement *s, const village *v, FILE *list)
{
    for (int i = 0; i < BOATS; i++) {
        vista_vec3 way = heading(360 * random_share(&s->chance));
        vista_vec3 at = vista_add((vista_vec3){v->x, 0, v->z}, vista_times(way, 150 + 20 * i));
        if (height_at(s->land, at) < -2.5f)
            fprintf(list, "%.1f,0,%.1f,%.0f\n", at.x, at.z, 40 + 70 * random_share(&s->chance));
    }
}

/* One point for each village, beside its church. */
static void list_greens(const island *land, const char *name, double east)
{
    FILE *list = begin_list(land, name, "x,z\n");
    for (const village *v = land->villages; v < land->villages + land->village_count; v++)
        fprintf(list, "%.1f,%.1f\n", v->x + east, v->z + 22);
    end_list(land, name, list);
}

void found_villages(island *land)
{
    settlement s = {land, begin_list(land, "villages.csv", "model,x,z,yaw,scale\n"),
                    begin_list(land, "chimneys.csv", "x,y,z\n"),
                    begin_list(land, "streets.csv", ROADS_HEADER), .chance = land->seed};
    FILE *boats = begin_list(land, "boats.csv", "x,y,z,yaw\n");
    while (land->village_count < MAX_VILLAGES) {
        vista_vec3 best = {0, 0, 0};
        double best_rating = 0;
        for (int i = 0; i < SITE_TRIALS; i++) {
            vista_vec3 site = {(random_share(&s.chance) - 0.5) * ISLAND_SIDE, 0, 0};
            site.z = (random_share(&s.chance) - 0.5) * ISLAND_SIDE;
            double rating = rate_site(land, site);
            if (rating > best_rating)
                best_rating = rating, best = site;
        }
        village *v = &land->villages[land->village_count++];
        *v = (village){best.x, best.z, 170 + 110 * random_share(&s.chance)};
        s.count = s.paved_count = 0;
        build(&s, "church", best, 360 * random_share(&s.chance));
        for (int i = 0; i < STREETS; i++)
            lay_street(&s, v, 360.0 / STREETS * (i + 0.5 * random_share(&s.chance)));
        ring_green(&s, v);
        list_houses(&s);
        moor_boats(&s, v, boats);
    }
    end_list(land, "villages.csv", s.list);
    end_list(land, "boats.csv", boats);
    end_list(land, "streets.csv", s.streets);
    end_list(land, "chimneys.csv", s.chimneys);
    list_greens(land, "bonfires.csv", -5);
    list_greens(land, "fountains.csv", 5);
}
