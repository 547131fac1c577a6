/* A bucket's instances, at random and in Morton order. Each model is a set of its own name. */
#include "src/base/sort.h"
#include "tests/synth/parts.h"

typedef struct stand {
    vista_tile_draft draft;
    int64_t origin[3];
    vista_run_record runs[2];
    uint32_t run_count, count, id_count;
    int32_t *places;
    int16_t *rotations;
    float *scales;
    uint64_t *ids, *codes;
} stand;

static double every_other_bit(uint64_t code)
{
    uint32_t bits = 0;
    for (int i = 0; i < 20; i++)
        bits |= (uint32_t)(code >> 2 * i & 1) << i;
    return bits / (double)(1 << 20);
}

static void place(synth *s, stand *st, const vista_run_record *run, uint64_t code)
{
    const size_t at = st->count++;
    const double x = every_other_bit(code) * s->spec.bucket,
                 z = every_other_bit(code >> 1) * s->spec.bucket;
    const double *origin = st->draft.origin;
    const double y =
        synth_height(&s->spec, origin[0] - s->spec.shift + x, origin[2] - s->spec.shift + z);
    const double luck = (double)(vista_hash_mix(0, code) >> 11) / (double)(1ULL << 52) - 1;
    const float scale = (float)pow(1 + s->spec.size_spread, luck);
    const double position[3] = {x, y, z};
    for (int axis = 0; axis < 3; axis++) {
        st->places[3 * at + axis] = (int32_t)(position[axis] * VISTA_LATTICE);
        st->scales[3 * at + axis] = scale;
    }
    st->scales[3 * at] = run->flags & VISTA_RUN_MIRRORED ? -scale : scale;
    st->rotations[4 * at + 3] = INT16_MAX;
    if (run->flags & VISTA_RUN_LISTS_IDS)
        st->ids[st->id_count++] = ++s->last_id;
    vista_box_include(&st->draft.box,
                      (vista_vec3){origin[0] + x, y + run->center[1] * scale, origin[2] + z},
                      run->radius * scale + 0.01);
    st->draft.max_radius = VISTA_MAX(st->draft.max_radius, run->radius * scale);
}

static void add_run(synth *s, stand *st, synth_tile tile, uint32_t model, uint32_t count)
{
    const float radius = synth_model_radius((int)model);
    const int edit = !tile.x && !tile.z && model == SYNTH_TREE ? s->spec.edit : 0;
    const uint64_t seed =
        vista_hash_mix(vista_hash_mix(model + 8U * edit, (uint64_t)tile.x), (uint64_t)tile.z);
    if (!count)
        return;
    vista_run_record *run = &st->runs[st->run_count++];
    *run = (vista_run_record){model,
                              count,
                              model,
                              model,
                              model == SYNTH_HOUSE ? VISTA_RUN_LISTS_IDS : 0,
                              {0, radius / sqrtf(3), 0},
                              radius};
    if (s->spec.mirrored && model == SYNTH_ROCK && (tile.x + tile.z) % 2)
        run->flags |= VISTA_RUN_MIRRORED;
    st->draft.model_mask |= 1ULL << model;
    for (uint32_t i = 0; i < count; i++)
        st->codes[i] = vista_hash_mix(seed, i) >> 24;
    vista_sort(st->codes, count);
    for (uint32_t i = 0; i < count; i++)
        place(s, st, run, st->codes[i]);
}

static vista_status add_leaf(synth *s, synth_tile tile, const uint32_t counts[SYNTH_MODELS],
                             stand *st, uint32_t *index)
{
    const size_t most = (size_t)counts[SYNTH_TREE] + counts[SYNTH_HOUSE] + counts[SYNTH_ROCK];
    uint64_t *block = calloc(most + 1, 48);
    if (!block)
        return VISTA_FAIL_MEMORY(s->error);
    *st = (stand){synth_draft(s, tile), .ids = block, .codes = block + most,
                  .rotations = (int16_t *)(block + 2 * most),
                  .places = (int32_t *)(block + 3 * most)};
    st->scales = (float *)(st->places + 3 * most);
    for (int axis = 0; axis < 3; axis++)
        st->origin[axis] = llround(st->draft.origin[axis] * VISTA_LATTICE);
    for (uint32_t model = 0; model < SYNTH_MODELS; model++)
        add_run(s, st, tile, model, counts[model]);
    const vista_instance_blob blob = {st->origin,    st->runs,   st->places,
                                      st->rotations, st->scales, st->id_count ? st->ids : NULL,
                                      st->run_count, st->count,  st->id_count};
    vista_packed packed;
    vista_blob_ref ref;
    vista_status status = vista_pack_instances(&blob, &packed, s->error);
    free(block);
    VISTA_TRY(status);
    VISTA_TRY(synth_put(s, &packed, &ref));
    return vista_tree_add(&s->tree, &st->draft, &ref, 1, NULL, 0, index, s->error);
}

vista_status synth_add_trees(synth *s, synth_tile tile, uint32_t *index)
{
    stand st;
    return add_leaf(s, tile, (uint32_t[SYNTH_MODELS]){[SYNTH_TREE] = s->spec.trees}, &st, index);
}

/* A proxy has one quad for each of up to 16 houses. */
vista_status synth_add_objects(synth *s, synth_tile tile, uint32_t *index)
{
    const uint32_t counts[SYNTH_MODELS] = {
        [SYNTH_HOUSE] = s->spec.houses, [SYNTH_ROCK] = s->spec.rocks};
    const uint64_t first_id = s->last_id + 1;
    stand st;
    VISTA_TRY(add_leaf(s, tile, counts, &st, index));
    if (!s->spec.proxies)
        return VISTA_OK;
    vista_feature features[16];
    const uint32_t leaf = *index, count = VISTA_MIN(s->spec.houses, 16);
    for (uint32_t i = 0; i < count; i++)
        features[i] = (vista_feature){first_id + i, 6 * i, 6, SYNTH_HOUSE};
    const synth_patch patch = {
        4, 8, .top = 8, .material = SYNTH_HOUSE, .features = features, .feature_count = count};
    vista_blob_ref ref;
    VISTA_TRY(synth_put_patch(s, &patch, &ref));
    return vista_tree_add(&s->tree, &st.draft, &ref, 1, &leaf, 1, index, s->error);
}
