/* The models and classes that the service knows. */
#include "src/base/hash.h"
#include "src/lod/recording.h"

uint32_t vista_lod_find_model(const vista_lod *lod, const char *name)
{
    return vista_index_find(&lod->model_index, vista_hash_string(name));
}

vista_status vista_lod_put_model(vista_lod *lod, const vista_lod_model *model, uint32_t *index,
                                 vista_error *error)
{
    const vista_allocator *allocator = &lod->allocator;
    const char *name = vista_names_keep(allocator, &lod->names, model->name);
    *index = vista_lod_find_model(lod, model->name);
    if (!name)
        return VISTA_FAIL_MEMORY(error);
    if (*index == VISTA_NONE) {
        *index = (uint32_t)lod->models.count;
        if (!VISTA_RESERVE(allocator, lod->models, lod->models.count + 1) ||
            !vista_index_put(allocator, &lod->model_index, vista_hash_string(name), *index))
            return VISTA_FAIL_MEMORY(error);
        lod->models.count++;
    } else {
        lod->rules_changed++;
    }
    lod->models.items[*index] = *model;
    lod->models.items[*index].name = name;
    return VISTA_OK;
}

static vista_status read_passport(const vista_passport *passport, vista_lod_model *model,
                                  vista_error *error)
{
    vista_value value;
    model->levels.count = passport->level_count ? passport->level_count : 1;
    for (int i = 0; i < VISTA_MAX_LEVELS; i++) {
        model->levels.pairs[i][0] = passport->ratios[i] != 0 ? passport->ratios[i] : 1;
        model->levels.pairs[i][1] = passport->errors[i];
    }
    VISTA_TRY(vista_key_check(&vista_passport_keys[0],
                              VISTA_VALUE(.kind = VISTA_VALUE_LEVELS, .count = model->levels.count,
                                          .numbers = (const double *)model->levels.pairs),
                              error));
    if (!passport->rule)
        return VISTA_OK;
    VISTA_TRY(vista_check_sized(passport->rule, "vista_rule", error));
    /* Keys that an older caller lacks keep inheriting. */
    memcpy(&model->rule, passport->rule, VISTA_MIN(passport->rule->size, sizeof model->rule));
    for (const vista_key *key = vista_rule_keys; key->name; key++) {
        vista_key_read(key, &model->rule, &value);
        if (vista_key_check(key, &value, error) != VISTA_OK) {
            vista_error_prefix(error, "rule.%s", key->name);
            return VISTA_ERROR_ARGUMENT;
        }
    }
    return VISTA_OK;
}

vista_status vista_lod_add_model(vista_lod *lod, const vista_passport *passport, vista_error *error)
{
    vista_passport given;
    VISTA_TRY(vista_check_sized(passport, "vista_passport", error));
    vista_read_sized(&given, sizeof given, passport);
    if (!given.name)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a passport needs a name");
    if (vista_lod_find_model(lod, given.name) != VISTA_NONE)
        return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "there is already a model \"%.100s\"",
                          given.name);
    vista_lod_model model = {.name = given.name,
                             .triangles = given.triangles,
                             .impostor_triangles = 2,
                             .impostor = given.impostor,
                             .casts_shadows = !given.casts_no_shadow,
                             .rule = VISTA_RULE_INIT,
                             .paged = VISTA_NONE};
    VISTA_TRY_IN(read_passport(&given, &model, error), error, "model \"%.100s\"", given.name);
    uint32_t index;
    VISTA_TRY(vista_lod_put_model(lod, &model, &index, error));
    if (vista_is_on(lod->recorder))
        vista_record_passport(lod->recorder, &given);
    return VISTA_OK;
}

static uint64_t mix_text(uint64_t hash, const char *text)
{
    return vista_hash_mix(hash, text ? vista_hash_string(text) : 0);
}

static uint64_t key_of(const vista_traits *traits)
{
    uint64_t key = (uint64_t)traits->model << 32 | traits->level_count << 3 |
                   traits->impostor << 2 | traits->point << 1 | traits->baked;
    key = mix_text(mix_text(vista_hash_mix(0, key), traits->category), traits->kind);
    for (uint32_t i = 0; i < traits->tags.count; i++)
        key = mix_text(key, traits->tags.items[i]);
    return key;
}

static vista_class *create_class(vista_lod *lod, const vista_traits *traits)
{
    const char *category =
        traits->category ? vista_names_keep(&lod->allocator, &lod->names, traits->category) : NULL;
    const char *texts[VISTA_MAX_TAGS + 1];
    uint32_t count = traits->tags.count;
    size_t size = sizeof(vista_class) + (count + 1) * sizeof *texts;
    for (uint32_t i = 0; i <= count; i++) {
        texts[i] = i < count ? traits->tags.items[i] : traits->kind;
        size += texts[i] ? strlen(texts[i]) + 1 : 0;
    }
    vista_class *cls =
        traits->category && !category ? NULL : vista_allocate_zeroed(&lod->allocator, 1, size);
    if (!cls)
        return NULL;
    const char **copies = (const char **)(cls + 1);
    char *end = (char *)(copies + count + 1);
    for (uint32_t i = 0; i <= count && texts[i]; i++) {
        size_t length = strlen(texts[i]) + 1;
        copies[i] = memcpy(end, texts[i], length);
        end += length;
    }
    cls->traits = *traits;
    cls->traits.category = category;
    cls->traits.tags.items = copies;
    cls->traits.kind = copies[count];
    cls->open_block = VISTA_NONE;
    cls->next_turn = (uint32_t)lod->groups_added;
    return cls;
}

vista_class *vista_class_acquire(vista_lod *lod, const vista_traits *traits)
{
    uint64_t key = key_of(traits);
    uint32_t index = vista_index_find(&lod->class_index, key);
    if (index == VISTA_NONE) {
        index = (uint32_t)lod->classes.count;
        vista_class *cls = create_class(lod, traits);
        if (!cls || !VISTA_RESERVE(&lod->allocator, lod->classes, lod->classes.count + 1) ||
            !vista_index_put(&lod->allocator, &lod->class_index, key, index)) {
            vista_release(&lod->allocator, cls);
            return NULL;
        }
        cls->key = key;
        lod->classes.items[lod->classes.count++] = cls;
    }
    lod->classes.items[index]->users++;
    return lod->classes.items[index];
}

void vista_class_release(vista_lod *lod, vista_class *cls)
{
    if (!cls || --cls->users > 0)
        return;
    uint32_t index = vista_index_find(&lod->class_index, cls->key);
    vista_class *last = lod->classes.items[--lod->classes.count];
    vista_index_remove(&lod->class_index, cls->key);
    if (last != cls) {
        lod->classes.items[index] = last;
        vista_index_put(&lod->allocator, &lod->class_index, last->key, index);
    }
    vista_release(&lod->allocator, cls);
}

const vista_thresholds *vista_class_thresholds(vista_lod *lod, vista_class *cls, uint32_t viewer)
{
    const vista_optics *optics = &lod->viewers[viewer].optics;
    bool stale = cls->ruled_at != lod->rules_revision;
    if (stale) {
        vista_rulebook book = vista_lod_rulebook(lod);
        vista_rule_on(&book, &cls->traits, &cls->resolved, NULL);
        cls->ruled_at = lod->rules_revision;
    }
    if (stale || !vista_optics_equal(&cls->optics, optics)) {
        cls->optics = *optics;
        vista_thresholds_of(&cls->traits, &cls->resolved, optics, &cls->thresholds);
    }
    return &cls->thresholds;
}
