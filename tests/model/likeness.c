#include "tests/model/likeness.h"

#include "bake/scenery/proxy_shapes.h"
#include "pixels/fill.h"
#include "tests/support/support.h"

enum { SIDE = 256, BLOCK = 32, BLOCKS = SIDE / BLOCK, VIEWS = 12, MAX_SIDE = 640 };

typedef struct picture {
    const vista_palette *palette; /* NULL for a proxy */
    const vista_vertex *corners[3];
    float points[3][3], uv_area;
    uint64_t seed;
    bool shows_backs;
    int side, samples; /* across the picture, and across a pixel */
    vista_vec3 sun;    /* zero for no shading */
    bool is_front;
    float depths[MAX_SIDE][MAX_SIDE], colors[MAX_SIDE][MAX_SIDE][4];
} picture;

typedef struct look {
    double area, color[3], blocks[VIEWS][BLOCKS][BLOCKS];
} look;

static void paint(void *user, int x, int y, const float weights[3])
{
    picture *p = user;
    vista_vertex here = vista_vertex_between(p->corners, weights);
    float depth = 0, color[4];
    for (int k = 0; k < 3; k++)
        depth += weights[k] * p->points[k][2];
    if (depth <= p->depths[y][x] ||
        (p->palette && vista_palette_look(p->palette, &here, p->uv_area, color) <=
                           random_between(&p->seed, 0, 1)))
        return;
    p->depths[y][x] = depth;
    memcpy(p->colors[y][x], p->palette ? color : here.color, sizeof color);
    vista_vec3 normal = {0};
    for (int k = 0; k < 3; k++)
        normal =
            vista_add(normal, vista_times(vista_vec3_widen(p->corners[k]->normal), weights[k]));
    const double facing = vista_dot(vista_normalize(normal), p->sun);
    for (int c = 0; c < 3; c++)
        p->colors[y][x][c] *= 1 + (float)fmax(p->is_front ? facing : -facing, 0);
}

/* Round the model, from the horizon to 55 degrees above it. */
static void draw(picture *p, const vista_model_facts *facts, const vista_geometry *g, int view)
{
    const double turn = 0.3 + view * 2.4, tilt = view * 5 * VISTA_RADIANS;
    const vista_vec3 out = {sin(turn) * cos(tilt), sin(tilt), cos(turn) * cos(tilt)},
                     right = {cos(turn), 0, -sin(turn)}, up = vista_cross(out, right);
    for (int i = 0; i < p->side * p->side; i++)
        p->depths[i / p->side][i % p->side] = -INFINITY;
    for (size_t at = 0; at < g->indices.count; at += 3) {
        for (size_t k = 0; k < 3; k++) {
            p->corners[k] = vista_geometry_corner(g, at + k);
            const vista_vec3 v = vista_times(vista_sub(vista_vec3_widen(p->corners[k]->position),
                                                       vista_vec3_widen(facts->center)),
                                             p->side / 2.2 / facts->radius);
            vista_vec3_narrow(p->points[k],
                              (vista_vec3){p->side / 2.0 + vista_dot(v, right),
                                           p->side / 2.0 - vista_dot(v, up), vista_dot(v, out)});
        }
        vista_fill fill;
        if (!vista_fill_begin(&fill, (const float *[]){p->points[0], p->points[1], p->points[2]},
                              p->side, p->side) ||
            (!p->shows_backs && !fill.front &&
             !p->palette->entries.items[p->corners[0]->material].material.record.double_sided))
            continue;
        p->uv_area = p->palette ? vista_palette_uv_area(p->palette, g, at) / fill.area : 0;
        p->uv_area *= (float)(p->samples * p->samples);
        p->is_front = fill.front;
        vista_fill_run(&fill, paint, p);
    }
}

static look look_of(const vista_baked_model *model, const vista_geometry *g,
                    const vista_palette *palette, bool shows_backs)
{
    static picture p;
    look sums = {0};
    p.palette = palette, p.seed = 1, p.shows_backs = shows_backs, p.side = SIDE, p.samples = 1;
    for (int view = 0; view < VIEWS; view++) {
        draw(&p, &model->facts, g, view);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                if (p.depths[y][x] == -INFINITY)
                    continue;
                sums.area++, sums.blocks[view][y / BLOCK][x / BLOCK]++;
                for (int c = 0; c < 3; c++)
                    sums.color[c] += p.colors[y][x][c];
            }
    }
    return sums;
}

typedef struct likeness {
    double area;    /* as a multiple of the model's */
    double overlap; /* of the two silhouettes, blurred to an eighth of the picture; 1 if equal */
    int color;      /* the greatest difference of a channel's mean, in steps of sRGB */
} likeness;

static likeness compare(const look *model, look other)
{
    likeness found = {other.area / model->area};
    for (int view = 0; view < VIEWS; view++)
        for (int i = 0; i < BLOCKS * BLOCKS; i++)
            found.overlap += 2 *
                             fmin(model->blocks[view][i / BLOCKS][i % BLOCKS],
                                  other.blocks[view][i / BLOCKS][i % BLOCKS]) /
                             (model->area + other.area);
    for (int c = 0; c < 3; c++)
        found.color =
            VISTA_MAX(found.color, abs(vista_srgb_encode((float)(model->color[c] / model->area)) -
                                       vista_srgb_encode((float)(other.color[c] / other.area))));
    return found;
}

/* `worst` has the area as a factor either way. */
static void check(const vista_baked_model *model, const char *what, likeness found, likeness worst)
{
    if (!(found.area <= worst.area && found.area >= 1 / worst.area &&
          found.overlap >= worst.overlap && found.color <= worst.color))
        fail_here(__FILE__, __LINE__,
                  "%s: %s has %.2f of its area, overlaps it by %.2f, and is %d off in colour",
                  model->facts.name, what, found.area, found.overlap, found.color);
}

void check_proxies(vista_baked_model *model)
{
    const look wanted = look_of(model, model->levels.geometry, model->palette, true);
    vista_proxy_shapes made = {0};
    assert_ok(vista_proxy_shapes_make(model, &made, &test_error));
    require(made.count);
    for (const vista_proxy_shape *shape = made.shapes; shape < made.shapes + made.count; shape++) {
        /* A rough shape is shown only when the model is a few pixels across. */
        const bool is_rough = shape->error > model->facts.radius / 5;
        check(model, text_of("a proxy of %u triangles", vista_geometry_triangles(&shape->geometry)),
              compare(&wanted, look_of(model, &shape->geometry, NULL, true)),
              (likeness){1.4, is_rough ? 0 : 0.65, 14});
    }
    vista_proxy_shapes_free(&made);
}

void check_impostor(const vista_baked_model *model, bool is_tree)
{
    const look wanted = look_of(model, model->levels.geometry, model->palette, false);
    check(model, "its impostor",
          compare(&wanted, look_of(model, &model->impostor, model->palette, false)),
          is_tree ? (likeness){1.2, 0.8, 14} : (likeness){1.6, 0.6, 40});
}

/* How many samples of a pixel are covered. It adds what is seen there to `sums`. */
static double take_pixel(const picture *p, int column, int row, look *sums)
{
    int covered = 0;
    for (int y = row * p->samples; y < (row + 1) * p->samples; y++)
        for (int x = column * p->samples; x < (column + 1) * p->samples; x++) {
            if (p->depths[y][x] == -INFINITY)
                continue;
            covered++;
            for (int c = 0; c < 3; c++)
                sums->color[c] += p->colors[y][x][c];
        }
    sums->area += covered;
    return covered;
}

level_change change_at_switch(const vista_baked_model *model, uint32_t level)
{
    /* How many pixels across vegetation is there, in the profile "high" and a view 1080 high. */
    static const int sizes[] = {288, 144, 58, 29};
    static picture pictures[2];
    const int pixels = sizes[level - 1] * 11 / 10, samples = level < 3 ? 2 : 4;
    look sums[2] = {0};
    double shared = 0;
    for (int view = 0; view < VIEWS; view += 2) {
        for (uint32_t i = 0; i < 2; i++) {
            picture *p = &pictures[i];
            p->palette = model->palette, p->seed = 1, p->samples = samples;
            p->side = pixels * samples, p->sun = (vista_vec3){0.6, 1.2, 0.6};
            draw(p, &model->facts, &model->levels.geometry[level - 1 + i], view);
        }
        for (int i = 0; i < pixels * pixels; i++)
            shared += fmin(take_pixel(&pictures[0], i % pixels, i / pixels, &sums[0]),
                           take_pixel(&pictures[1], i % pixels, i / pixels, &sums[1]));
    }
    level_change change = {2 * shared / (sums[0].area + sums[1].area), sums[1].area / sums[0].area};
    const double *before = sums[0].color, brightest = fmax(before[0], fmax(before[1], before[2]));
    for (int c = 0; c < 3; c++) {
        const double shift = (sums[1].color[c] / change.area - before[c]) / brightest;
        change.color = fabs(shift) > fabs(change.color) ? shift : change.color;
    }
    return change;
}
