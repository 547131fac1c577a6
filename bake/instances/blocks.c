#include "bake/instances/blocks.h"

#include <stdlib.h>

enum { FINEST_LEVEL = -20 };

/* A block is the size of the largest leaves, unless its work is far too much or too little. */
enum { MOST_WORK = 1 << 20, LEAST_WORK = 1 << 10 };

typedef struct planning {
    const vista_stage *stage;
    const vista_scatter_rules *rules;
    vista_block_plan *plan;
    vista_index_list ground, obstacles; /* stacks, of each tile on the way down */
} planning;

/* Moves those below `metres` on an axis to the front, and returns how many they are. */
static size_t partition(vista_placed *placed, size_t count, int axis, double metres)
{
    const int64_t bound = vista_lattice_bound(metres);
    for (size_t low = 0, high = count;; vista_placed_swap(&placed[low], &placed[high - 1])) {
        while (low < high && placed[low].place[axis] < bound)
            low++;
        while (low < high && placed[high - 1].place[axis] >= bound)
            high--;
        if (low == high)
            return low;
    }
}

size_t vista_take_tile(const vista_layout *layout, const vista_tile_key *keys, unsigned key_count,
                       unsigned which, vista_placed *placed, size_t count)
{
    const vista_tile_key key = keys[which];
    const vista_point end = vista_tile_square(layout, key.level, key.x, key.z).max;
    const bool is_last_row = key.z == keys[key_count - 1].z;
    const bool ends_row = which + 1 == key_count || keys[which + 1].z != key.z;
    const size_t in_row = is_last_row ? count : partition(placed, count, 2, end.z);
    return ends_row ? in_row : partition(placed, in_row, 0, end.x);
}

bool vista_tile_can_split(vista_tile_key key)
{
    return key.level > FINEST_LEVEL && !(labs(key.x) >> 29) && !(labs(key.z) >> 29);
}

vista_rect vista_block_reach(const vista_layout *layout, const vista_scatter_rules *rules,
                             vista_tile_key key)
{
    const vista_rect square = vista_tile_square(layout, key.level, key.x, key.z);
    const double metres = rules->obstacle_radius ? rules->keep_clear + rules->obstacle_radius : 0;
    const double poleward = fmax(fabs(square.min.z), fabs(square.max.z)) + metres;
    const double along_x = metres / vista_x_metres(layout->site.grid, poleward);
    return (vista_rect){{square.min.x - along_x, square.min.z - metres},
                        {square.max.x + along_x, square.max.z + metres}};
}

bool vista_rule_reaches(const vista_scatter_rule *rule, const vista_ground *ground,
                        const uint32_t *leaves, size_t leaf_count, vista_rect rect)
{
    rect = vista_rect_overlap(rect, rule->reach);
    for (size_t i = 0; i < leaf_count && rule->per_root > 0; i++) {
        const vista_box *box = &ground->tiles.items[leaves[i]].plan;
        if (box->max[1] >= rule->spec->min_height && box->min[1] <= rule->spec->max_height &&
            vista_rect_has_area(vista_rect_overlap(rect, vista_rect_under(box))))
            return true;
    }
    return false;
}

/* About how many candidates and root cells there are to try. */
static double scatter_work(const planning *p, vista_slice ground, vista_rect square)
{
    const double roots = (square.max.x - square.min.x) * (square.max.z - square.min.z) /
                         (VISTA_ROOT_SIDE * VISTA_ROOT_SIDE);
    double work = 0;
    VISTA_EACH (const vista_scatter_rule, rule, p->rules->list)
        if (ground.count &&
            vista_rule_reaches(rule, p->stage->ground, p->ground.items + ground.first, ground.count,
                               square))
            work += roots * (1 + rule->per_root);
    return work;
}

static vista_rect ground_rect(const planning *p, uint32_t index)
{
    return vista_rect_under(&p->stage->ground->tiles.items[index].plan);
}

static vista_rect obstacle_rect(const planning *p, uint32_t index)
{
    return vista_obstacle_reach(p->stage->layout->site.grid,
                                &p->stage->obstacles->list.items[index], p->rules->keep_clear);
}

/* Pushes those of `span` that meet `within`, and makes the span theirs. */
static bool narrow(const planning *p, vista_index_list *stack, vista_slice *span,
                   vista_rect (*rect_of)(const planning *, uint32_t), vista_rect within)
{
    const vista_slice from = *span;
    stack->count = from.first + from.count;
    if (!VISTA_RESERVE(NULL, *stack, stack->count + from.count))
        return false;
    *span = (vista_slice){stack->count, 0};
    for (size_t i = from.first; i < from.first + from.count; i++)
        if (vista_rects_meet(rect_of(p, stack->items[i]), within))
            stack->items[span->first + span->count++] = stack->items[i];
    stack->count += span->count;
    return true;
}

/* Copies a span of a stack to a list that lasts. */
static bool keep(const vista_index_list *stack, vista_slice *span, vista_index_list *list)
{
    const vista_slice from = *span;
    span->first = list->count;
    for (size_t i = from.first; i < from.first + from.count; i++)
        if (!VISTA_PUSH(NULL, *list, stack->items[i]))
            return false;
    return true;
}

static bool plan_among(planning *p, vista_instance_block above, const vista_tile_key *keys,
                       unsigned key_count);

/* `b` comes with its parent's ground and obstacles. */
static bool plan_tile(planning *p, vista_instance_block b)
{
    const vista_layout *layout = p->stage->layout;
    const vista_rect square = vista_tile_square(layout, b.key.level, b.key.x, b.key.z);
    if (!narrow(p, &p->ground, &b.ground, ground_rect, vista_block_reach(layout, p->rules, b.key)))
        return false;
    const double scattered = scatter_work(p, b.ground, square);
    const double work = scattered + (double)b.listed.count;
    if (scattered == 0)
        b.ground.count = b.obstacles.count = 0;
    if (work == 0)
        return true;
    if (!narrow(p, &p->obstacles, &b.obstacles, obstacle_rect, square))
        return false;
    if (work <= (b.key.level > layout->site.grid->leaf_level ? LEAST_WORK : MOST_WORK) ||
        !vista_tile_can_split(b.key))
        return keep(&p->ground, &b.ground, &p->plan->ground) &&
               keep(&p->obstacles, &b.obstacles, &p->plan->obstacles) &&
               VISTA_PUSH(NULL, p->plan->blocks, b);
    vista_tile_key keys[4];
    const unsigned count = vista_tiling_of(layout->site.grid->kind)->children(b.key, keys);
    return plan_among(p, b, keys, count);
}

static bool plan_among(planning *p, vista_instance_block above, const vista_tile_key *keys,
                       unsigned key_count)
{
    vista_slice rest = above.listed;
    for (unsigned i = 0; i < key_count; i++) {
        const size_t taken = vista_take_tile(p->stage->layout, keys, key_count, i,
                                             p->stage->placed->items + rest.first, rest.count);
        if (!plan_tile(p, (vista_instance_block){
                              keys[i], {rest.first, taken}, above.ground, above.obstacles}))
            return false;
        rest = (vista_slice){rest.first + taken, rest.count - taken};
    }
    return true;
}

static bool list_obstacles(planning *p)
{
    const vista_stage *stage = p->stage;
    VISTA_EACH (const vista_placed, placed, *stage->placed) {
        const vista_world_model *model = &stage->models->list.items[placed->model];
        const vista_vec3 position = vista_placed_position(placed);
        const vista_point at = {position.x, position.z};
        const int16_t *q = placed->rotation;
        if (!model->is_vegetation &&
            !VISTA_PUSH(NULL, stage->obstacles->list,
                        vista_instance_obstacle(model->footprint, &model->facts->bounds, at,
                                                (const double[]){q[0], q[1], q[2], q[3]},
                                                vista_vec3_widen(placed->scale))))
            return false;
    }
    if (!vista_obstacles_wrap(stage->obstacles, stage->layout->site.grid, p->rules->keep_clear))
        return false;
    for (uint32_t i = 0; i < stage->obstacles->list.count; i++)
        if (!VISTA_PUSH(NULL, p->obstacles, i))
            return false;
    return true;
}

static bool list_ground(planning *p)
{
    const vista_ground *ground = p->stage->ground;
    for (uint32_t i = 0; i < ground->tiles.count; i++)
        if (!ground->tiles.items[i].child_count && ground->tiles.items[i].blob_count &&
            !VISTA_PUSH(NULL, p->ground, i))
            return false;
    return true;
}

/* A level at which the four tiles round the origin hold everything. */
static int top_level(const planning *p)
{
    double farthest = 0;
    VISTA_EACH (const vista_placed, placed, *p->stage->placed)
        farthest =
            fmax(farthest, (double)VISTA_MAX(llabs(placed->place[0]), llabs(placed->place[2])) /
                               VISTA_LATTICE);
    VISTA_EACH (const uint32_t, leaf, p->ground) {
        const vista_rect r = ground_rect(p, *leaf);
        farthest = fmax(farthest, fmax(fmax(-r.min.x, r.max.x), fmax(-r.min.z, r.max.z)));
    }
    return vista_level_reaching(p->stage->layout, farthest);
}

vista_status vista_plan_blocks(const vista_stage *stage, const vista_scatter_rules *rules,
                               vista_block_plan *plan, vista_error *error)
{
    planning p = {stage, rules, plan};
    vista_tile_key roots[VISTA_MAX_GRID_ROOTS];
    bool room = VISTA_RESERVE(NULL, *stage->placed, 1) && (!rules->list.count || list_ground(&p)) &&
                (isnan(rules->keep_clear) || list_obstacles(&p));
    const vista_instance_block all = {.listed = {0, stage->placed->count},
                                      .ground = {0, p.ground.count},
                                      .obstacles = {0, p.obstacles.count}};
    room =
        room && plan_among(&p, all, roots, stage->layout->site.grid->roots(top_level(&p), roots));
    VISTA_FREE_ARRAY(NULL, p.ground);
    VISTA_FREE_ARRAY(NULL, p.obstacles);
    return room ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

void vista_block_plan_free(vista_block_plan *plan)
{
    VISTA_FREE_ARRAY(NULL, plan->blocks);
    VISTA_FREE_ARRAY(NULL, plan->ground);
    VISTA_FREE_ARRAY(NULL, plan->obstacles);
}
