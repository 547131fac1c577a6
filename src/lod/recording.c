#include "src/lod/recording.h"

#include "src/lod/config.h"

static bool is_rule_key(const vista_key *key)
{
    for (const vista_key *each = vista_rule_keys; each->name; each++)
        if (each == key)
            return true;
    return false;
}

static uint32_t path_of(const vista_place *place, const char *path[VISTA_MAX_KEY_DEPTH])
{
    uint32_t depth = 0;
    if (place->section != VISTA_SECTION_GLOBAL) {
        path[depth++] = vista_section_names[place->section];
        path[depth++] = place->name;
    } else if (place->key->group) {
        path[depth++] = place->key->group;
    }
    if (place->section == VISTA_SECTION_PASSPORTS && is_rule_key(place->key))
        path[depth++] = "rule";
    if (place->key && place->section != VISTA_SECTION_MATCH)
        path[depth++] = place->key->name;
    return depth;
}

void vista_record_config(vista_recorder *r, const vista_config *config)
{
    VISTA_EACH (const vista_assignment, each, config->assignments) {
        const vista_value *value = &each->value;
        const char *path[VISTA_MAX_KEY_DEPTH];
        const vista_setting_event event = {value->number, value->kind, value->count,
                                           path_of(&each->place, path), each->from_mod};
        const size_t numbers = value->kind == VISTA_VALUE_LEVELS ? 2 * value->count : value->count;
        vista_record(r, VISTA_EVENT_SETTING, &event, sizeof event);
        vista_record_items(r, value->numbers, value->numbers ? numbers * sizeof(double) : 0);
        vista_record_texts(r, path, event.depth);
        vista_record_texts(r, &value->string, 1);
        vista_record_texts(r, value->strings, value->strings ? value->count : 0);
    }
    vista_record(r, VISTA_EVENT_CONFIGURE, NULL, 0);
}

void vista_record_passport(vista_recorder *r, const vista_passport *passport)
{
    vista_rule rule;
    vista_read_sized(&rule, sizeof rule, passport->rule);
    vista_passport_event event = {{rule.scale, rule.pixel_error, rule.draw_distance,
                                   rule.min_screen_size, rule.impostor_distance,
                                   rule.shadow_distance, rule.max_instances, rule.max_level},
                                  .level_count = passport->level_count,
                                  passport->triangles,
                                  passport->impostor,
                                  passport->casts_no_shadow,
                                  passport->rule != NULL};
    const vista_list *lists[] = {&rule.screen_sizes, &rule.distances, &rule.update_distances,
                                 &rule.update_intervals};
    for (size_t i = 0; i < VISTA_COUNT_OF(lists); i++) {
        event.list_counts[i] = lists[i]->count;
        memcpy(event.lists[i], lists[i]->values, sizeof event.lists[i]);
    }
    memcpy(event.ratios, passport->ratios, sizeof event.ratios);
    memcpy(event.errors, passport->errors, sizeof event.errors);
    vista_record(r, VISTA_EVENT_PASSPORT, &event, sizeof event);
    vista_record_texts(r, &passport->name, 1);
}

void vista_record_group(vista_recorder *r, const vista_group_def *def, vista_group group)
{
    vista_group_event event = {group,
                               def->number,
                               .radius = def->radius,
                               .count = def->count,
                               (int16_t)def->level_count,
                               def->numbered,
                               def->impostor};
    const char *const names[] = {def->name, def->category, def->kind, def->model};
    memcpy(event.position, def->position, sizeof event.position);
    memcpy(event.rotation, def->rotation, sizeof event.rotation);
    memcpy(event.scale, def->scale, sizeof event.scale);
    vista_record(r, VISTA_EVENT_GROUP_ADD, &event, sizeof event);
    vista_record_texts(r, names, VISTA_COUNT_OF(names));
    vista_record_texts(r, def->tags, def->tag_count);
}

void vista_record_pose(vista_recorder *r, vista_group group, const float *rotation,
                       const float *scale)
{
    vista_group_event event = {group}; /* zeros stand for what is kept: no pose may have them */
    if (rotation)
        memcpy(event.rotation, rotation, sizeof event.rotation);
    if (scale)
        memcpy(event.scale, scale, sizeof event.scale);
    vista_record(r, VISTA_EVENT_GROUP_POSE, &event, sizeof event);
}

vista_controls_event vista_controls_of(const vista_lod *lod)
{
    const double *at = lod->plain_eye.position;
    return (vista_controls_event){
        {at[0], at[1], at[2]}, lod->plain_eye.fov, lod->view_distance, lod->tier, lod->debug,
        lod->refresh};
}

void vista_record_controls(const vista_lod *lod)
{
    const vista_controls_event controls = vista_controls_of(lod);
    vista_record(lod->recorder, VISTA_EVENT_CONTROLS, &controls, sizeof controls);
    vista_record_texts(lod->recorder, &lod->player_profile, 1);
}

void vista_record_interest(const vista_lod *lod)
{
    vista_record(lod->recorder, VISTA_EVENT_INTEREST, NULL, 0);
    vista_record_items(lod->recorder, lod->interest.given.items,
                       lod->interest.given.count * sizeof(vista_vec3));
}
