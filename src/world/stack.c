#include "src/world/stack.h"

#include <stdio.h>

#include "src/base/arena.h"
#include "src/content/content.h"
#include "src/lod/config.h"
#include "src/world/borders.h"
#include "src/world/describe.h"

typedef struct model_storage {
    vista_model shown;
    uint32_t triangles[VISTA_MAX_LEVELS];
} model_storage;

typedef struct material_storage {
    vista_material shown;
    vista_map maps[VISTA_MAP_COUNT];
} material_storage;

/* A stack that is being filled, and the arrays behind its public description. */
typedef struct builder {
    vista_lod *lod;
    vista_stack *stack;
    const char **layers, **sets, **rasters;
    model_storage *models;
    const vista_model **model_list;
    material_storage *materials;
    const vista_material **material_list;
    vista_index model_names;
    char *credits;
} builder;

static size_t lay_out(const vista_manifest *total, void *block, vista_stack *stack, builder *b)
{
    vista_arena arena = {block, vista_align(sizeof *stack)};
    VISTA_CARVE(&arena, stack->layers, total->layer_count + VISTA_IS_FULL);
    VISTA_CARVE(&arena, stack->maps, total->material_count);
    VISTA_CARVE(&arena, stack->models, total->model_count);
    if (VISTA_IS_FULL)
        VISTA_CARVE(&arena, stack->colliders, total->model_count);
    VISTA_CARVE(&arena, stack->textures, total->texture_count);
    VISTA_CARVE(&arena, stack->requested_models, total->model_count);
    VISTA_CARVE(&arena, stack->requested_textures, total->texture_count);
    VISTA_CARVE(&arena, b->layers, total->layer_count + VISTA_IS_FULL);
    VISTA_CARVE(&arena, b->sets, total->set_count);
    VISTA_CARVE(&arena, b->rasters, total->raster_count);
    VISTA_CARVE(&arena, b->models, total->model_count);
    VISTA_CARVE(&arena, b->model_list, total->model_count);
    VISTA_CARVE(&arena, b->materials, total->material_count);
    VISTA_CARVE(&arena, b->material_list, total->material_count);
    if (VISTA_IS_FULL) {
        VISTA_CARVE(&arena, stack->states, stack->slot_count);
        VISTA_CARVE(&arena, stack->palettes, stack->slot_count);
        VISTA_CARVE(&arena, b->credits, total->strings_size);
    }
    return arena.used;
}

static const vista_model *describe_model(const vista_manifest *m, const vista_model_record *record,
                                         model_storage *model)
{
    model->shown = (vista_model){m->strings + record->name,
                                 m->strings + record->category,
                                 .radius = record->radius,
                                 .level_count = record->level_count,
                                 .triangles = model->triangles,
                                 .errors = record->errors,
                                 .has_impostor = record->meshes[VISTA_IMPOSTOR].size > 0,
                                 .casts_shadows = record->casts_shadows != 0};
    vista_vec3_store(model->shown.bounds.min, vista_vec3_widen(record->min));
    vista_vec3_store(model->shown.bounds.max, vista_vec3_widen(record->max));
    vista_vec3_store(model->shown.center, vista_vec3_widen(record->center));
    for (uint32_t level = 0; level < record->level_count; level++)
        model->triangles[level] = record->meshes[level].count;
    return &model->shown;
}

/* A name that a lower world has taken gets the world's slot after it, as in "oak@1". */
static const char *unique_name(builder *b, const char *name, uint32_t slot)
{
    char longer[256];
    for (uint32_t n = slot;
         slot && vista_index_find(&b->model_names, vista_hash_string(name)) != VISTA_NONE;
         n += VISTA_MAX_MOUNTS) {
        snprintf(longer, sizeof longer, "%.*s@%u", (int)VISTA_MIN(strcspn(name, "@"), 200), name,
                 (unsigned)n);
        if (!(name = vista_names_keep(&b->lod->allocator, &b->lod->names, longer)))
            return NULL;
    }
    return vista_index_put(&b->lod->allocator, &b->model_names, vista_hash_string(name), 0) ? name
                                                                                            : NULL;
}

static void add_collider(vista_stack *stack, uint32_t index, const vista_manifest *m, uint32_t own)
{
    stack->colliders[index] = vista_model_collider_of(m, own, stack->models[index].numbering);
    stack->collider_overhang =
        VISTA_MAX(stack->collider_overhang, stack->colliders[index].reach - 1);
}

static bool add_model(builder *b, const vista_manifest *m, const vista_model_record *record,
                      const vista_numbering *numbering)
{
    const uint32_t index = b->stack->world.model_count++;
    const vista_mask impostor = record->meshes[VISTA_IMPOSTOR].size ? vista_bit(VISTA_IMPOSTOR) : 0;
    vista_model *shown = &b->models[index].shown;
    b->model_list[index] = describe_model(m, record, &b->models[index]);
    b->stack->models[index] =
        (vista_lod_chain){record->meshes, .numbering = numbering, .index = index,
                          .present = (uint16_t)(vista_first_bits(record->level_count) | impostor)};
    if (VISTA_IS_FULL)
        add_collider(b->stack, index, m, (uint32_t)(record - m->models));
    if (VISTA_IS_FULL && m->octahedral && m->octahedral[record - m->models].size)
        b->stack->models[index].octahedral = &m->octahedral[record - m->models];
    return vista_slot_count(b->stack) == 1 ||
           (shown->name = unique_name(b, shown->name, numbering->mount));
}

/* Call it before the world's textures are added. */
static void add_material(builder *b, const vista_manifest *m, const vista_material_record *record)
{
    const uint32_t index = b->stack->world.material_count++;
    material_storage *own = &b->materials[index];
    own->shown = (vista_material){m->strings + record->name,
                                  m->strings + record->extras,
                                  .metallic = record->metallic,
                                  .roughness = record->roughness,
                                  .alpha_mode = record->alpha_mode,
                                  .alpha_cutoff = record->alpha_cutoff,
                                  .double_sided = record->double_sided != 0,
                                  .unlit = record->unlit != 0,
                                  .maps = own->maps};
    memcpy(own->shown.base_color, record->base_color, sizeof record->base_color);
    memcpy(own->shown.emissive, record->emissive, sizeof record->emissive);
    memcpy(own->maps, record->maps, sizeof own->maps);
    if (VISTA_IS_FULL && m->shadings) {
        own->shown.shading = m->shadings[record - m->materials].shading;
        own->shown.shading_value = m->shadings[record - m->materials].value;
    }
    for (int map = 0; map < VISTA_MAP_COUNT; map++) {
        own->maps[map].texture =
            vista_renumber(own->maps[map].texture, b->stack->world.texture_count);
        b->stack->maps[index] |= (own->maps[map].texture != VISTA_NONE) << map;
    }
    b->material_list[index] = &own->shown;
}

static void add_texture(vista_stack *stack, const vista_texture_chain *record,
                        const vista_numbering *numbering)
{
    const uint32_t index = stack->world.texture_count++;
    unsigned count = 1;
    while (count < VISTA_MAX_TEXTURE_SIZES && record->sizes[count].size)
        count++;
    stack->textures[index] =
        (vista_lod_chain){record->sizes,      .numbering = numbering,
                          .index = index,     .present = (uint16_t)vista_first_bits(count),
                          .is_texture = true, .recipe.may_be_file = count == 1};
}

/* Call it once the world's textures are added. */
static void note_texture_uses(vista_stack *stack, const vista_material *material)
{
    for (int kind = 0; kind < VISTA_MAP_COUNT; kind++) {
        if (material->maps[kind].texture == VISTA_NONE)
            continue;
        vista_texture_recipe *recipe = &stack->textures[material->maps[kind].texture].recipe;
        recipe->uses |= kind == VISTA_MAP_NORMAL ? VISTA_USE_NORMAL : VISTA_USE_COLOR;
        if (kind == VISTA_MAP_BASE_COLOR && material->alpha_mode != VISTA_ALPHA_OPAQUE)
            recipe->uses |= VISTA_USE_ALPHA;
        if (kind == VISTA_MAP_BASE_COLOR && material->alpha_mode == VISTA_ALPHA_MASK)
            recipe->cutoff = vista_cutoff_byte(material->alpha_cutoff);
    }
}

/* Past the last if there is none. */
static uint32_t raster_named(const vista_manifest *m, const char *name)
{
    uint32_t raster = 0;
    while (raster < m->raster_count && strcmp(m->strings + m->rasters[raster], name) != 0)
        raster++;
    return raster;
}

/* Call it once the world's layers and textures are added. A world of format 1 may have a raster of
 * its own by the weights' name, but has neither materials nor cover. */
static void add_ground(vista_stack *stack, const vista_manifest *m, uint32_t slot)
{
    const vista_mount_state *own = &stack->states[slot];
    const uint32_t weights = raster_named(m, VISTA_WEIGHTS_RASTER);
    const vista_palette_record record = m->palette ? *m->palette : (vista_palette_record){0};
    vista_ground_palette *palette = &stack->palettes[slot];
    *palette = (vista_ground_palette){m->palette ? m->ground_layer_count : 0,
                                      own->materials.first + record.first_material,
                                      own->textures.first + record.albedos,
                                      own->textures.first + record.surfaces,
                                      weights < m->raster_count ? own->rasters.first + weights
                                                                : VISTA_NONE,
                                      m->ground_uniforms,
                                      m->world->bucket_size};
    if (m->palette) {
        stack->textures[palette->albedos].recipe.uses |= VISTA_USE_COLOR;
        stack->textures[palette->surfaces].recipe.uses |= VISTA_USE_COLOR;
    }
    for (uint32_t i = 0; i < m->layer_count; i++) {
        vista_layer *layer = &stack->layers[own->layers.first + i];
        layer->is_water = vista_is_water(m, layer->record);
        if (layer->role == VISTA_ROLE_TERRAIN && (m->palette || m->cover_count))
            layer->palette = palette;
    }
}

static bool add_layer(builder *b, const vista_manifest *m, const vista_layer_record *record,
                      const vista_numbering *numbering)
{
    const uint32_t index = b->stack->world.layer_count++;
    const char *name = b->layers[index] = m->strings + record->name;
    const uint64_t key =
        vista_hash_mix(vista_hash_string(name), record->role) ^ vista_numbering_salt(numbering);
    name = vista_names_keep(&b->lod->allocator, &b->lod->names, name);
    b->stack->layers[index] = (vista_layer){
        name, key, record, record->role, b->stack->grid, numbering, raster_named(m, "imagery")};
    return name != NULL;
}

/* The first world gives the grid, the origin and the text of the configuration. */
static void describe_first(builder *b, const vista_mounted *mount)
{
    const vista_world_record *w = mount->manifest.world;
    b->stack->grid = vista_grid_of(w->grid);
    b->stack->world = (vista_world){.format_version = mount->manifest.version,
                                    .content_hash = mount->content_hash,
                                    .bounds = w->bounds,
                                    .bucket_size = w->bucket_size,
                                    .georeferenced = w->georeferenced != 0,
                                    .longitude = w->longitude,
                                    .latitude = w->latitude,
                                    .geodetic = w->grid == VISTA_GRID_GEODETIC,
                                    .area = {w->area[0], w->area[1], w->area[2], w->area[3]},
                                    .lowest = w->lowest,
                                    .highest = w->highest,
                                    .credits = mount->manifest.strings + w->credits,
                                    .config = mount->manifest.strings + w->config,
                                    .layers = b->layers,
                                    .models = b->model_list,
                                    .materials = b->material_list,
                                    .sets = b->sets,
                                    .rasters = b->rasters};
    vista_mercator_init(&b->stack->mercator, w->longitude, w->latitude);
}

static void widen(vista_world *world, const vista_mounted *mount, const vista_mount_state *state)
{
    const vista_world_record *w = mount->manifest.world;
    world->content_hash = vista_hash_mix(world->content_hash, mount->content_hash);
    if (w->tile_count)
        vista_box_join(&world->bounds, &state->bounds);
    world->lowest = VISTA_MIN(world->lowest, w->lowest);
    world->highest = VISTA_MAX(world->highest, w->highest);
}

/* Call it before the world is added. */
static void note_ranges(vista_mount_state *state, const vista_world *below, const vista_manifest *m)
{
    state->layers = (vista_index_range){below->layer_count, m->layer_count};
    state->models = (vista_index_range){below->model_count, m->model_count};
    state->materials = (vista_index_range){below->material_count, m->material_count};
    state->textures = (vista_index_range){below->texture_count, m->texture_count};
    state->sets = (vista_index_range){below->set_count, m->set_count};
    state->rasters = (vista_index_range){below->raster_count, m->raster_count};
}

static vista_status add_mount(builder *b, uint32_t slot, vista_error *error)
{
    const vista_mounted *mount = b->stack->mounts[slot];
    const vista_manifest *m = &mount->manifest;
    vista_world *world = &b->stack->world;
    vista_numbering *numbering = &b->stack->numberings[slot];
    bool whole = b->stack->config != NULL;
    if (slot == 0)
        describe_first(b, mount);
    else if (vista_grid_of(m->world->grid) == b->stack->grid)
        widen(world, mount, &b->stack->states[slot]);
    else
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "a scene cannot hold both a flat world and a globe");
    *numbering = (vista_numbering){
        slot, {world->model_count, world->material_count, world->set_count, world->raster_count}};
    if (VISTA_IS_FULL) {
        numbering->placement = mount->placement;
        note_ranges(&b->stack->states[slot], world, m);
    }
    for (uint32_t i = 0; i < m->layer_count; i++)
        whole &= add_layer(b, m, &m->layers[i], numbering);
    for (uint32_t i = 0; i < m->model_count; i++)
        whole &= add_model(b, m, &m->models[i], numbering);
    for (uint32_t i = 0; i < m->material_count; i++)
        add_material(b, m, &m->materials[i]);
    for (uint32_t i = 0; i < m->texture_count; i++)
        add_texture(b->stack, &m->textures[i], numbering);
    for (uint32_t i = numbering->first.materials; i < world->material_count; i++)
        note_texture_uses(b->stack, b->material_list[i]);
    if (VISTA_IS_FULL)
        add_ground(b->stack, m, slot);
    for (uint32_t i = 0; i < m->set_count; i++)
        b->sets[world->set_count++] = m->strings + m->sets[i];
    for (uint32_t i = 0; i < m->raster_count; i++)
        b->rasters[world->raster_count++] = m->strings + m->rasters[i];
    world->tile_count += m->world->tile_count;
    world->instance_count += m->world->instance_count;
    world->terrain_triangles += m->world->terrain_triangles;
    b->stack->base_bytes += mount->base_bytes;
    return whole ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

/* Only its counts mean anything. Its strings are the credits. */
static vista_manifest total_of(const vista_stack *stack)
{
    vista_manifest total = {0};
    for (uint32_t slot = 0; slot < vista_slot_count(stack); slot++) {
        if (VISTA_IS_FULL && !stack->mounts[slot])
            continue;
        const vista_manifest *m = &stack->mounts[slot]->manifest;
        total.strings_size += (uint32_t)strlen(m->strings + m->world->credits) + 2;
        total.layer_count += m->layer_count;
        total.model_count += m->model_count;
        total.material_count += m->material_count;
        total.texture_count += m->texture_count;
        total.set_count += m->set_count;
        total.raster_count += m->raster_count;
    }
    return total;
}

static vista_status fill(builder *b, vista_error *error)
{
    vista_stack *stack = b->stack;
    stack->config = vista_config_create(&b->lod->allocator);
    if (!VISTA_IS_FULL) {
        VISTA_TRY(add_mount(b, 0, error));
        return vista_config_merge(stack->config, stack->mounts[0]->config, error);
    }
    vista_stack_describe_mounts(stack);
    for (uint32_t slot = 0; slot < stack->slot_count; slot++)
        if (stack->mounts[slot])
            VISTA_TRY(add_mount(b, slot, error));
    for (uint32_t rank = 0; rank < stack->mount_count; rank++)
        VISTA_TRY(
            vista_config_merge(stack->config, stack->mounts[stack->ranked[rank]]->config, error));
    stack->baked_bounds = stack->world.bounds;
    if (stack->mount_count > 1) {
        vista_stack_find_borders(stack);
        vista_stack_join_credits(stack, b->credits);
        stack->world.credits = b->credits;
    }
    return VISTA_OK;
}

vista_status vista_stack_open(vista_lod *lod, const vista_stack *old, uint32_t slot,
                              vista_mounted *mount, vista_stack **stack, vista_error *error)
{
    vista_stack draft = {0};
    builder b = {lod};
    for (uint32_t i = 0; i < (VISTA_IS_FULL ? VISTA_MAX_MOUNTS : 1); i++) {
        draft.mounts[i] = i == slot ? mount : old ? old->mounts[i] : NULL;
        draft.mount_count += draft.mounts[i] != NULL;
        draft.slot_count = draft.mounts[i] ? i + 1 : draft.slot_count;
    }
    const vista_manifest total = total_of(&draft);
    b.stack = *stack = vista_allocate_zeroed(&lod->allocator, 1, lay_out(&total, NULL, &draft, &b));
    if (!b.stack)
        return VISTA_FAIL_MEMORY(error);
    *b.stack = draft;
    lay_out(&total, b.stack, b.stack, &b);
    for (uint32_t i = 0; i < vista_slot_count(&draft); i++)
        if (draft.mounts[i])
            draft.mounts[i]->users++;
    const vista_status status = fill(&b, error);
    if (VISTA_IS_FULL)
        vista_index_free(&lod->allocator, &b.model_names);
    return status;
}

void vista_stack_close(vista_lod *lod, vista_stack *stack)
{
    if (!stack)
        return;
    for (uint32_t i = 0; i < stack->world.model_count; i++)
        vista_class_release(lod, stack->models[i].cls);
    for (uint32_t i = 0; i < vista_slot_count(stack); i++)
        vista_mount_release(&lod->allocator, stack->mounts[i]);
    vista_config_destroy(stack->config);
    vista_release(&lod->allocator, stack);
}

bool vista_stack_numbers_alike(const vista_stack *stack, const vista_entry *entry)
{
    if (!VISTA_IS_FULL || !entry->source || entry->source == VISTA_EDITS_SOURCE)
        return true;
    if (!vista_mount_at(stack, entry->source))
        return false;
    const vista_asset *asset = vista_asset_of(entry);
    const vista_numbering *numbering = &stack->numberings[entry->source];
    return !memcmp(&asset->first, &numbering->first, sizeof asset->first) &&
           !memcmp(&asset->placement, &numbering->placement, sizeof asset->placement);
}

bool vista_stack_can_hold(const vista_stack *stack, const vista_entry *entry)
{
    const uint32_t slot = VISTA_IS_FULL ? entry->source : 0;
    return slot == VISTA_EDITS_SOURCE ||
           (vista_stack_numbers_alike(stack, entry) &&
            vista_entry_fits(entry, vista_manifest_limits(&stack->mounts[slot]->manifest)));
}
