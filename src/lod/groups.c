/* Adding, changing and removing groups. */
#include <inttypes.h>

#include "src/base/hash.h"
#include "src/base/lean.h"
#include "src/lod/recording.h"

#define REFUSE(error, ...) VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, __VA_ARGS__)

static const vista_pose plain_pose = {{0, 0, 0, 1}, {1, 1, 1}, {0, 0, 0}};

static uint64_t number_key(uint64_t number)
{
    return vista_hash_mix(1, number);
}

static vista_group group_with_key(const vista_lod *lod, uint64_t key)
{
    uint32_t slot = vista_index_find(&lod->group_index, key);
    if (slot == VISTA_NONE)
        return (vista_group){0};
    return (vista_group){slot,
                         lod->blocks.items[slot / VISTA_LANES]->generation[slot % VISTA_LANES]};
}

vista_group vista_group_named(const vista_lod *lod, const char *name)
{
    return name ? group_with_key(lod, vista_hash_string(name)) : (vista_group){0};
}

vista_group vista_group_numbered(const vista_lod *lod, uint64_t number)
{
    return group_with_key(lod, number_key(number));
}

static const vista_lod_model *paged_model(const vista_lod *lod, uint32_t model)
{
    bool paged = model != VISTA_NONE && lod->models.items[model].paged != VISTA_NONE;
    return paged ? &lod->models.items[model] : NULL;
}

static float largest_scale(const vista_pose *pose)
{
    return fmaxf(fabsf(pose->scale[0]), fmaxf(fabsf(pose->scale[1]), fabsf(pose->scale[2])));
}

/* Changes those parts of the pose that are given. */
static vista_status make_pose(const vista_lod_model *model, const float *rotation,
                              const float *scale, vista_pose *pose, vista_error *error)
{
    double q[4], length = 0;
    for (int i = 0; i < 4; i++) {
        q[i] = rotation ? rotation[i] : pose->rotation[i];
        length += q[i] * q[i];
    }
    if (!(length > 0 && isfinite(length)))
        return REFUSE(error, "the rotation is zero or not finite");
    for (int i = 0; i < 4; i++)
        pose->rotation[i] = (float)(q[i] /= sqrt(length));
    for (int i = 0; scale && i < 3; i++) {
        if (!(fabsf(scale[i]) >= 1e-9f && fabsf(scale[i]) <= 1e9f))
            return REFUSE(error, "a scale of %g; its size must be from 1e-9 to 1e9", scale[i]);
        pose->scale[i] = scale[i];
    }
    if (model)
        vista_vec3_narrow(pose->center, vista_rotate(q, vista_mul(vista_vec3_widen(model->center),
                                                                  vista_vec3_widen(pose->scale))));
    return VISTA_OK;
}

/* Of a group with no model only the largest scale counts, and the block has that. Its rotation is
 * kept for any emitter that follows it. */
static bool make_room_for_poses(vista_lod *lod, vista_group_block *block, bool turned)
{
    if (block->poses || !(block->has_model || (VISTA_IS_FULL && turned)))
        return true;
    block->poses = vista_allocate(&lod->allocator, VISTA_LANES * sizeof *block->poses);
    for (int lane = 0; block->poses && lane < VISTA_LANES; lane++)
        block->poses[lane] = plain_pose;
    return block->poses != NULL;
}

/* Only a model can have its centre off its origin. */
static inline void put_center(vista_group_block *block, unsigned lane, const double position[3])
{
    double x = position[0], y = position[1], z = position[2];
    if (block->has_model) {
        const float *center = block->poses ? block->poses[lane].center : plain_pose.center;
        x += center[0];
        y += center[1];
        z += center[2];
    }
    block->x[lane] = x;
    block->y[lane] = y;
    block->z[lane] = z;
}

static void place(vista_group_block *block, unsigned lane, const double position[3])
{
    put_center(block, lane, position);
    block->moved |= (vista_mask)block->has_model << lane;
}

static bool is_filed(const vista_group_block *block)
{
    return VISTA_IS_FULL && block->has_model;
}

/* Casts look for a group by its model's radius, since its own need not hold the model. */
static void file(vista_lod *lod, uint32_t slot)
{
    const vista_group_block *block = lod->blocks.items[slot / VISTA_LANES];
    const unsigned lane = slot % VISTA_LANES;
    if (is_filed(block))
        vista_group_grid_file(
            &lod->grid, slot, (vista_vec3){block->x[lane], block->y[lane], block->z[lane]},
            (double)lod->models.items[block->cls->traits.model].radius * block->scale[lane]);
}

static void resize(vista_group_block *block, unsigned lane, double radius, float scale)
{
    block->scale[lane] = scale;
    block->radius[lane] = (float)VISTA_MIN(radius * scale, VISTA_MAX_LENGTH);
    block->min_radius = VISTA_MIN(block->min_radius, block->radius[lane]);
    block->max_radius = VISTA_MAX(block->max_radius, block->radius[lane]);
}

static vista_status read_traits(const vista_lod *lod, const vista_group_def *def,
                                const char *tags[VISTA_MAX_TAGS], vista_traits *traits,
                                vista_error *error)
{
    *traits = (vista_traits){def->category, def->kind, {0, tags}, .model = VISTA_NONE};
    VISTA_TRY(vista_sort_tags((vista_strings){def->tag_count, def->tags}, tags, &traits->tags.count,
                              error));
    if (def->category)
        VISTA_TRY(vista_settings_check_category(&lod->settings, def->category, error));
    if (def->model && (def->level_count || def->impostor))
        return REFUSE(error, "give either a model, or levels and impostor");
    if (def->level_count > VISTA_MAX_LEVELS)
        return REFUSE(error, "%u levels; a model has at most %d", (unsigned)def->level_count,
                      VISTA_MAX_LEVELS);
    if (def->model) {
        traits->model = vista_lod_find_model(lod, def->model);
        if (traits->model == VISTA_NONE)
            return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "unknown model \"%.100s\"", def->model);
    } else {
        traits->level_count = VISTA_MAX(def->level_count, 1);
        traits->impostor = def->impostor;
    }
    return VISTA_OK;
}

static vista_status check_def(const vista_lod *lod, const vista_group_def *def, vista_error *error)
{
    if (!vista_is_point(def->position))
        return REFUSE(error, "the position " VISTA_NOT_A_POINT);
    if (!(def->radius >= 0 && vista_is_length(def->radius)))
        return REFUSE(error, "a radius of %g; it must be from 0 to 1e15", def->radius);
    if (def->name && def->numbered)
        return REFUSE(error, "give either a name or a number");
    if (vista_group_named(lod, def->name).generation)
        return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "there is already a group \"%.100s\"",
                          def->name);
    if (def->numbered && vista_group_numbered(lod, def->number).generation)
        return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "there is already a group %" PRIu64,
                          def->number);
    return VISTA_OK;
}

static bool give_name(vista_lod *lod, const vista_group_def *def, vista_group group)
{
    vista_group_block *block = vista_block_of(lod, group);
    unsigned lane = group.slot % VISTA_LANES;
    if (def->numbered) {
        block->name[lane].number = def->number;
        block->numbered |= vista_bit(lane);
        return vista_index_put(&lod->allocator, &lod->group_index, number_key(def->number),
                               group.slot);
    }
    if (!def->name)
        return true;
    block->name[lane].text = vista_copy_string(&lod->allocator, def->name);
    block->named |= block->name[lane].text ? vista_bit(lane) : 0;
    return block->name[lane].text && vista_index_put(&lod->allocator, &lod->group_index,
                                                     vista_hash_string(def->name), group.slot);
}

static void remove_group(vista_lod *lod, vista_group group)
{
    vista_group_block *block = vista_block_of(lod, group);
    unsigned lane = group.slot % VISTA_LANES;
    if (block->named & vista_bit(lane)) {
        vista_index_remove(&lod->group_index, vista_hash_string(block->name[lane].text));
        vista_release(&lod->allocator, block->name[lane].text);
    }
    if (block->numbered & vista_bit(lane))
        vista_index_remove(&lod->group_index, number_key(block->name[lane].number));
    block->named &= ~vista_bit(lane);
    block->numbered &= ~vista_bit(lane);
    if (vista_is_on(lod->recorder))
        vista_record(lod->recorder, VISTA_EVENT_GROUP_REMOVE, &group, sizeof group);
    if (is_filed(block))
        vista_group_grid_remove(&lod->grid, group.slot);
    vista_lane_give_back(lod, group);
}

static bool fill_lane(vista_lod *lod, const vista_group_def *def, const vista_pose *pose,
                      bool posed, vista_group group)
{
    vista_group_block *block = vista_block_of(lod, group);
    unsigned lane = group.slot % VISTA_LANES;
    if (!give_name(lod, def, group) ||
        (is_filed(block) && !vista_group_grid_reserve(&lod->grid, &lod->allocator, group.slot)) ||
        (posed && !make_room_for_poses(lod, block, pose->rotation[3] != 1)))
        return false;
    if (block->poses)
        block->poses[lane] = *pose;
    place(block, lane, def->position);
    const vista_lod_model *model = paged_model(lod, block->cls->traits.model);
    const vista_mask model_sized = (vista_mask)(def->radius == 0) << lane;
    block->model_sized = (block->model_sized & ~vista_bit(lane)) | model_sized;
    resize(block, lane, model && model_sized ? model->radius : def->radius, largest_scale(pose));
    file(lod, group.slot);
    block->count[lane] = VISTA_MAX(def->count, 1);
    block->has_counts |= def->count > 1;
    block->order[lane] = lod->groups_added++;
    block->user[lane] = def->user;
    return true;
}

static vista_status add_group(vista_lod *lod, vista_group_def def, vista_traits traits,
                              vista_group *group, vista_error *error)
{
    const vista_lod_model *model = paged_model(lod, traits.model);
    const float *q = def.rotation, *s = def.scale;
    bool turned = q[0] != 0 || q[1] != 0 || q[2] != 0 || q[3] != 0;
    bool scaled = s[0] != 0 || s[1] != 0 || s[2] != 0, posed = model || turned || scaled;
    vista_pose pose = plain_pose;
    VISTA_TRY(check_def(lod, &def, error));
    if (posed)
        VISTA_TRY(make_pose(model, turned ? q : NULL, scaled ? s : NULL, &pose, error));
    traits.point = def.radius == 0 && !(model && model->radius > 0);

    vista_class *cls = vista_class_acquire(lod, &traits);
    vista_status status = cls ? vista_lane_take(lod, cls, group, error) : VISTA_FAIL_MEMORY(error);
    vista_class_release(lod, cls);
    VISTA_TRY(status);
    if (vista_is_on(lod->recorder))
        vista_record_group(lod->recorder, &def, *group);
    if (fill_lane(lod, &def, &pose, posed, *group))
        return VISTA_OK;
    remove_group(lod, *group);
    return VISTA_FAIL_MEMORY(error);
}

vista_status vista_group_add(vista_lod *lod, const vista_group_def *def, vista_group *group,
                             vista_error *error)
{
    vista_group_def given;
    vista_traits traits;
    vista_group added;
    const char *tags[VISTA_MAX_TAGS];
    VISTA_TRY(vista_check_sized(def, "vista_group_def", error));
    vista_read_sized(&given, sizeof given, def);
    VISTA_TRY(read_traits(lod, &given, tags, &traits, error));
    VISTA_TRY(add_group(lod, given, traits, &added, error));
    if (group)
        *group = added;
    return VISTA_OK;
}

vista_status vista_groups_add(vista_lod *lod, const vista_group_def *shared,
                              const vista_group_arrays *arrays, vista_group *groups,
                              vista_error *error)
{
    vista_group_def def;
    vista_group_arrays each;
    vista_traits traits;
    const char *tags[VISTA_MAX_TAGS];
    VISTA_TRY(vista_check_sized(shared, "vista_group_def", error));
    VISTA_TRY(vista_check_sized(arrays, "vista_group_arrays", error));
    vista_read_sized(&def, sizeof def, shared);
    vista_read_sized(&each, sizeof each, arrays);
    if (each.count && (!each.positions || !groups))
        return REFUSE(error, "adding groups needs their positions and room for their ids");
    if (each.count > VISTA_MAX_GROUPS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d groups", VISTA_MAX_GROUPS);
    VISTA_TRY(read_traits(lod, &def, tags, &traits, error));
    def.numbered |= each.numbers != NULL;
    for (size_t i = 0; i < each.count; i++) {
        memcpy(def.position, each.positions + 3 * i, sizeof def.position);
        def.radius = each.radii ? each.radii[i] : def.radius;
        def.number = each.numbers ? each.numbers[i] : def.number;
        def.user = each.users ? each.users[i] : def.user;
        vista_status status = add_group(lod, def, traits, &groups[i], error);
        if (status != VISTA_OK) {
            vista_error_prefix(error, "element %zu", i);
            while (i > 0)
                remove_group(lod, groups[--i]);
            return status;
        }
    }
    return VISTA_OK;
}

vista_status vista_check_groups(const vista_lod *lod, const vista_group *groups, size_t count,
                                vista_error *error)
{
    for (size_t i = 0; i < count;) {
        if (vista_whole_block(lod, groups + i, count - i))
            i += VISTA_LANES;
        else if (vista_block_of(lod, groups[i]))
            i++;
        else
            return VISTA_FAIL_STALE(error, groups[i]);
    }
    return VISTA_OK;
}

/* Of `count` lanes in a row. */
static inline void move_lanes(vista_lod *lod, uint32_t slot, unsigned count,
                              const double *positions)
{
    vista_group_block *block = lod->blocks.items[slot / VISTA_LANES];
    const unsigned first = slot % VISTA_LANES;
    for (unsigned i = 0; i < count; i++)
        put_center(block, first + i, positions + 3 * (size_t)i);
    block->moved |= block->has_model ? vista_first_bits(count) << first : 0;
    if (is_filed(block))
        vista_group_grid_follow(&lod->grid, slot, count, block->x + first, block->y + first,
                                block->z + first);
}

vista_status vista_groups_move(vista_lod *lod, const vista_group *groups, const double *positions,
                               size_t count, vista_error *error)
{
    VISTA_TRY(vista_check_groups(lod, groups, count, error));
    if (!vista_are_lengths(positions, 3 * count)) {
        for (; --count && vista_is_point(positions); positions += 3)
            groups++;
        return REFUSE(error, "the position for id %u:%u " VISTA_NOT_A_POINT, (unsigned)groups->slot,
                      (unsigned)groups->generation);
    }
    if (vista_is_on(lod->recorder)) {
        vista_record(lod->recorder, VISTA_EVENT_GROUPS_MOVE, NULL, 0);
        vista_record_items(lod->recorder, groups, count * sizeof *groups);
        vista_record_items(lod->recorder, positions, 3 * count * sizeof *positions);
    }
    for (size_t i = 0; i < count;) {
        if (vista_whole_block(lod, groups + i, count - i)) {
            move_lanes(lod, groups[i].slot, VISTA_LANES, positions + 3 * i);
            i += VISTA_LANES;
        } else {
            move_lanes(lod, groups[i].slot, 1, positions + 3 * i);
            i++;
        }
    }
    return VISTA_OK;
}

vista_status vista_group_move(vista_lod *lod, vista_group group, const double position[3],
                              vista_error *error)
{
    return vista_groups_move(lod, &group, position, 1, error);
}

static void origin_of(const vista_group_block *block, unsigned lane, double position[3])
{
    const float *center = block->poses ? block->poses[lane].center : plain_pose.center;
    vista_vec3_store(position,
                     vista_sub((vista_vec3){block->x[lane], block->y[lane], block->z[lane]},
                               vista_vec3_widen(center)));
}

bool vista_groups_reserve_poses(vista_lod *lod)
{
    VISTA_EACH (vista_group_block *, block, lod->blocks)
        if ((*block)->live && !make_room_for_poses(lod, *block, false))
            return false;
    return true;
}

void vista_groups_fit_models(vista_lod *lod)
{
    VISTA_EACH (vista_group_block *, each, lod->blocks) {
        vista_group_block *block = *each;
        const vista_lod_model *model =
            block->live ? paged_model(lod, block->cls->traits.model) : NULL;
        VISTA_EACH_BIT (lane, model ? block->live : 0) {
            double position[3];
            origin_of(block, (unsigned)lane, position);
            make_pose(model, NULL, NULL, &block->poses[lane], NULL);
            place(block, (unsigned)lane, position);
            if (block->model_sized >> lane & 1)
                resize(block, (unsigned)lane, model->radius, block->scale[lane]);
            file(lod, (uint32_t)(each - lod->blocks.items) * VISTA_LANES + (uint32_t)lane);
        }
    }
}

vista_status vista_group_pose(vista_lod *lod, vista_group group, const float rotation[4],
                              const float scale[3], vista_error *error)
{
    vista_group_block *block = vista_block_of(lod, group);
    unsigned lane = group.slot % VISTA_LANES;
    if (!block)
        return VISTA_FAIL_STALE(error, group);
    if (!make_room_for_poses(lod, block, rotation != NULL))
        return VISTA_FAIL_MEMORY(error);
    vista_pose pose = block->poses ? block->poses[lane] : plain_pose;
    double position[3];
    origin_of(block, lane, position);
    VISTA_TRY(make_pose(paged_model(lod, block->cls->traits.model), rotation, scale, &pose, error));
    if (block->poses)
        block->poses[lane] = pose;
    if (vista_is_on(lod->recorder))
        vista_record_pose(lod->recorder, group, rotation, scale);
    place(block, lane, position);
    if (scale && largest_scale(&pose) != block->scale[lane])
        resize(block, lane, (double)block->radius[lane] / block->scale[lane], largest_scale(&pose));
    file(lod, group.slot);
    return VISTA_OK;
}

vista_status vista_groups_remove(vista_lod *lod, const vista_group *groups, size_t count,
                                 vista_error *error)
{
    VISTA_TRY(vista_check_groups(lod, groups, count, error));
    for (size_t i = 0; i < count; i++)
        if (vista_block_of(lod, groups[i])) /* it may be listed twice */
            remove_group(lod, groups[i]);
    return VISTA_OK;
}

vista_status vista_group_remove(vista_lod *lod, vista_group group, vista_error *error)
{
    return vista_groups_remove(lod, &group, 1, error);
}

vista_status vista_group_force(vista_lod *lod, vista_group group, int level, vista_error *error)
{
    vista_group_block *block = vista_block_of(lod, group);
    vista_mask bit = vista_bit(group.slot % VISTA_LANES);
    if (!block)
        return VISTA_FAIL_STALE(error, group);
    if (level < VISTA_FORCE_OFF || level >= VISTA_MAX_LEVELS)
        return REFUSE(error, "cannot force level %d; levels run from 0 to %d", level,
                      VISTA_MAX_LEVELS - 1);
    if (vista_is_on(lod->recorder))
        vista_record(lod->recorder, VISTA_EVENT_GROUP_FORCE,
                     &(vista_group_event){group, .level = (int16_t)level},
                     sizeof(vista_group_event));
    block->forcing.off = (block->forcing.off & ~bit) | (level == VISTA_FORCE_OFF ? bit : 0);
    for (int each = 0; each < VISTA_MAX_LEVELS; each++)
        block->forcing.level[each] =
            (block->forcing.level[each] & ~bit) | (level == each ? bit : 0);
    for (int viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++)
        if (block->views[viewer])
            block->views[viewer]->latches.set &= ~bit;
    return VISTA_OK;
}
