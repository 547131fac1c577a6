/* The island's trees, plants, rocks, houses and boats, as GLB files. */
#include <stdio.h>

#include "bake/model/gltf/glb.h"
#include "tools/island/shapes.h"

static const vista_color bark = {.09f, .055f, .03f}, stone = {.27f, .25f, .22f},
                         glass = {.025f, .035f, .05f}, white = {.8f, .76f, .67f},
                         tile = {.42f, .09f, .035f}, shingle = {.085f, .085f, .1f};

/* A tier of branches, a clump of leaves or a boulder. */
typedef struct lump {
    vista_vec3 centre, crown; /* its own middle, and that of the whole tree */
    double radius, height;
    vista_color color;
    uint32_t seed;
} lump;

static double bumpiness(const lump *l, vista_vec3 way, double frequency)
{
    return vista_noise_at((way.x + way.y / 2) * frequency + 9, (way.z - way.y) * frequency + 9,
                          l->seed)
        .value;
}

/* A drooping skirt with a ragged hem, dark towards the trunk. */
static vista_vertex tier_at(const void *user, double up, vista_vec3 outward)
{
    const lump *l = user;
    double out = up == 0 || up == 1 ? 0 : up < 0.5 ? 1 : 0.42;
    double ragged = 1 + 0.45 * bumpiness(l, outward, 3.7) * out;
    vista_vec3 p = vista_add(l->centre, vista_times(outward, l->radius * out * ragged));
    p.y += l->height * (up == 0 ? 0.3 : up == 1 ? 1 : up < 0.5 ? (1 - ragged) / 2 : 0.45);
    vista_vec3 normal =
        vista_add(vista_times(outward, out), (vista_vec3){0, up == 0 ? -1 : 0.7, 0});
    return shape_vertex(
        p, normal,
        vista_color_times(l->color, (float)(0.4 + 0.75 * out * ragged + 0.3 * (up == 1))));
}

static vista_vertex clump_at(const void *user, double up, vista_vec3 outward)
{
    const lump *l = user;
    vista_vec3 way = vista_times(outward, up == 1 ? 0 : sin(up * VISTA_PI));
    way.y = -cos(up * VISTA_PI);
    double bump = bumpiness(l, way, 2.3);
    vista_vec3 p =
        vista_times(vista_mul(way, (vista_vec3){l->radius, l->height, l->radius}), 1 + 0.35 * bump);
    p = vista_add(p, l->centre);
    vista_vec3 from_crown = vista_normalize(vista_sub(p, l->crown));
    float open = (float)(0.8 + 0.3 * from_crown.y + 0.15 * way.y + 0.35 * bump);
    return shape_vertex(p, vista_add(way, from_crown), vista_color_times(l->color, open));
}

static void make_conifer(vista_geometry *shape, double height, double radius, vista_color color)
{
    enum { TIERS = 9 };
    shape_block(shape, bark, (vista_vec3){0, -2, 0}, (vista_vec3){0.7, height / 2, 0.7}, 0.3, 0.3);
    for (uint32_t i = 0; i < TIERS; i++) {
        double up = (double)i / TIERS;
        lump tier = {.centre = {0, height * (0.12 + 0.8 * up), 0},
                     .radius = radius * (1 - 0.92 * up),
                     .height = height * (0.24 - 0.08 * up),
                     .color = vista_color_times(color, (float)(0.8 + 0.5 * up)),
                     .seed = i};
        shape_lathe(shape, 3, 11, tier_at, &tier);
    }
}

static void make_broadleaf(vista_geometry *shape, double height, double radius, vista_color color)
{
    enum { CLUMPS = 26 };
    uint64_t chance = (uint64_t)height;
    vista_vec3 crown = {0, height * 0.56, 0};
    shape_block(shape, bark, (vista_vec3){0, -2, 0}, (vista_vec3){0.9, height * 0.6, 0.9}, 0.5,
                0.5);
    for (uint32_t i = 0; i < CLUMPS; i++) {
        /* Clumps spiral down from the top by the golden angle, about a large one in the middle. */
        double y = 1 - 1.75 * i / CLUMPS, out = i ? sqrt(1 - y * y) * radius * 0.72 : 0;
        double size = radius * (i ? 0.26 + 0.16 * random_share(&chance) : 0.7);
        vista_vec3 offset = {sin(2.4 * i) * out, i ? y * height * 0.32 : 0, cos(2.4 * i) * out};
        lump clump = {vista_add(crown, offset),
                      crown,
                      size,
                      size * (i ? 0.85 : 1.15),
                      vista_color_times(color, (float)(0.75 + 0.5 * random_share(&chance))),
                      i};
        shape_lathe(shape, 4, 6, clump_at, &clump);
    }
}

static void make_rock(vista_geometry *shape, double height, double radius, vista_color color)
{
    lump boulder = {{0, height / 4, 0}, {0, 0, 0}, radius, height, color, 5};
    shape_lathe(shape, 5, 8, clump_at, &boulder);
    check(vista_geometry_shade_flat(shape, &island_error));
}

/* On all four walls of a block that stands at `base`. */
static void add_windows(vista_geometry *shape, vista_vec3 base, vista_vec3 size, double sill,
                        double height)
{
    static const vista_vec3 sides[] = {{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}};
    for (int i = 0; i < 4; i++) {
        vista_vec3 right = sides[(i + 1) % 4], up = {0, height, 0};
        double width = fabs(vista_dot(size, right)),
               out = fabs(vista_dot(size, sides[i])) / 2 + 0.05;
        int count = (int)(width / 2.8);
        for (int k = 0; k < count; k++) {
            vista_vec3 a = vista_add(vista_add(base, vista_times(sides[i], out)),
                                     vista_times(right, width * ((k + 0.5) / count - 0.5) - 0.55));
            a.y += sill;
            vista_vec3 b = vista_add(a, vista_times(right, 1.1));
            shape_face(shape, glass, 4, (vista_vec3[]){a, b, vista_add(b, up), vista_add(a, up)});
        }
    }
}

/* Walls reach below the ground, for slopes. The ridge runs along z. */
static void add_hall(vista_geometry *shape, vista_vec3 size, vista_color walls, vista_color roof)
{
    double rise = size.x * 0.46, eave = size.x / 2 + 0.7, end = size.z / 2 + 0.6;
    double top = size.y + rise + 0.15, low = top - eave * 0.92;
    for (int side = -1; side <= 1; side += 2) {
        double x = side * size.x / 2, z = side * size.z / 2;
        vista_vec3 gable[] = {
            {-x, -3, z}, {x, -3, z}, {x, size.y, z}, {0, size.y + rise, z}, {-x, size.y, z}};
        vista_vec3 wall[] = {{x, -3, z}, {x, -3, -z}, {x, size.y, -z}, {x, size.y, z}};
        vista_vec3 slope[] = {{side * eave, low, side * end},
                              {side * eave, low, -side * end},
                              {0, top, -side * end},
                              {0, top, side * end}};
        shape_face(shape, walls, 5, gable);
        shape_face(shape, walls, 4, wall);
        shape_face(shape, roof, 4, slope);
    }
}

static vista_vec3 chimney_top(double height, double radius)
{
    return (vista_vec3){1.2, height + radius * 1.25 * 0.46 + 0.9, radius / 3};
}

static void make_house(vista_geometry *shape, double height, double radius, vista_color color)
{
    vista_vec3 size = {radius * 1.25, height, radius * 2};
    add_hall(shape, size, color, color.g < 0.2f ? shingle : tile);
    for (int storey = 0; storey < (int)(height / 2.8); storey++)
        add_windows(shape, (vista_vec3){0, 0, 0}, size, 1.1 + 2.8 * storey, 1.3);
    const vista_vec3 top = chimney_top(height, radius);
    shape_block(shape, stone, (vista_vec3){top.x, height, top.z},
                (vista_vec3){0.8, top.y - height, 0.8}, 0.8, 0.8);
}

static void make_church(vista_geometry *shape, double height, double radius, vista_color color)
{
    vista_vec3 nave = {radius * 0.8, height / 4, radius * 2}, tower = {6.4, height * 0.62, 6.4};
    vista_vec3 foot = {0, -3, radius + 2};
    add_hall(shape, nave, color, tile);
    add_windows(shape, (vista_vec3){0, 0, 0}, nave, 3, 4.5);
    shape_block(shape, color, foot, tower, tower.x, tower.z);
    add_windows(shape, foot, tower, tower.y - 5, 3);
    foot.y += tower.y;
    shape_block(shape, (vista_color){.1f, .22f, .19f}, foot, (vista_vec3){7.2, height * 0.42, 7.2},
                0, 0);
}

static void make_boat(vista_geometry *shape, double height, double radius, vista_color color)
{
    vista_vec3 sails[2][3] = {
        {{0, 2, radius / 5}, {0.9, 2, -radius * 0.8}, {0, height, radius / 5}},
        {{0, 1.4, radius}, {0.8, 1.7, radius / 4}, {0, height * 0.85, radius / 4}}};
    shape_block(shape, color, (vista_vec3){0, -0.5, 0}, (vista_vec3){1.2, 1.5, radius * 1.4}, 2.8,
                radius * 2);
    shape_block(shape, bark, (vista_vec3){0, 1, radius / 4.5}, (vista_vec3){0.2, height - 0.5, 0.2},
                0.1, 0.1);
    for (int i = 0; i < 2; i++) {
        shape_face(shape, white, 3, sails[i]);
        shape_face(shape, white, 3, (vista_vec3[]){sails[i][2], sails[i][1], sails[i][0]});
    }
}

static const struct recipe {
    const char *file;
    shape_maker *make;
    double height, radius;
    vista_color color;
} recipes[] = {{"spruce.glb", make_conifer, 25, 4.9, {.028f, .085f, .035f}},
               {"larch.glb", make_conifer, 22, 4.2, {.1f, .16f, .03f}},
               {"oak.glb", make_broadleaf, 17, 7, {.065f, .145f, .025f}},
               {"birch.glb", make_broadleaf, 16, 4.6, {.19f, .26f, .035f}},
               {"maple.glb", make_broadleaf, 14, 5.5, {.48f, .22f, .025f}},
               {"rock.glb", make_rock, 1.3, 1.9, {.27f, .25f, .22f}},
               {"cottage.glb", make_house, 3.4, 5.5, {.8f, .76f, .67f}},
               {"farmhouse.glb", make_house, 5.8, 7, {.72f, .5f, .2f}},
               {"townhouse.glb", make_house, 6.2, 6, {.78f, .7f, .58f}},
               {"barn.glb", make_house, 4, 7, {.36f, .05f, .03f}},
               {"church.glb", make_church, 42, 14, {.82f, .79f, .72f}},
               {"boat.glb", make_boat, 13, 5.5, {.3f, .12f, .05f}},
               {"grass.glb", make_grass, 0.26, 0.36, {.1f, .19f, .028f}},
               {"hay.glb", make_grass, 0.36, 0.36, {.21f, .24f, .05f}},
               {"wheat.glb", make_grass, 0.75, 0.4, {.38f, .3f, .08f}},
               {"daisies.glb", make_flowers, 0.34, 0.3, {.85f, .85f, .8f}},
               {"poppies.glb", make_flowers, 0.52, 0.35, {.75f, .03f, .015f}},
               {"fern.glb", make_fern, 0.5, 0.65, {.06f, .15f, .028f}}};

vista_vec3 chimney_of(const char *house)
{
    const struct recipe *r = recipes;
    while (strncmp(r->file, house, strlen(house)) != 0)
        r++;
    return chimney_top(r->height, r->radius);
}

void write_models(const island *land)
{
    vista_source_material material = vista_default_material();
    material.name = "Painted";
    material.record.metallic = 0;
    for (const struct recipe *r = recipes; r < recipes + VISTA_COUNT_OF(recipes); r++) {
        vista_geometry shape = {0};
        r->make(&shape, r->height, r->radius, r->color);
        check(vista_geometry_tidy(&shape, &island_error));
        vista_glb glb;
        vista_glb_begin(&glb, NULL);
        vista_glb_add_material(&glb, &material);
        vista_glb_add_root(
            &glb, vista_glb_add_node(&glb, NULL, vista_glb_add_mesh(&glb, "", &shape, 1), NULL));
        vista_geometry_free(&shape);
        check(vista_glb_save(&glb, island_path(land, r->file), &island_error));
    }
}
