#include "bake/reuse/model_reuse.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

uint64_t vista_model_recipe(const vista_source_model *source)
{
    const vista_model_options *o = source->options;
    const double numbers[] = {o->scale, o->height,   o->unit,          o->up,      o->levels,
                              o->ratio, o->impostor, o->casts_shadows, o->collider};
    const char *texts[] = {o->category, o->tags, strrchr(o->source, '.')};
    uint64_t recipe = vista_hash_bytes(vista_code_hash(), numbers, sizeof numbers);
    for (size_t i = 0; i < VISTA_COUNT_OF(texts); i++)
        recipe = vista_hash_mix(recipe, texts[i] ? vista_hash_string(texts[i]) : 0);
    for (size_t i = 0; i < source->files.count; i++)
        recipe = vista_hash_file(recipe, source->files.items[i]);
    return recipe;
}

typedef struct note_name {
    char text[32];
} note_name;

static note_name name_of(const char *kind, const char *model)
{
    note_name name;
    snprintf(name.text, sizeof name.text, "%s %016" PRIx64, kind, vista_hash_string(model));
    return name;
}

vista_model_note vista_model_note_read(vista_previous *previous, const char *name)
{
    uint64_t recipe, places;
    if (!vista_previous_recipe(previous, name_of("model", name).text, &recipe) ||
        !vista_previous_recipe(previous, name_of("materials", name).text, &places))
        return (vista_model_note){0};
    return (vista_model_note){recipe, (uint32_t)(places >> 32), (uint32_t)places};
}

vista_status vista_model_note_write(vista_writer *writer, const char *name, vista_model_note note,
                                    vista_error *error)
{
    VISTA_TRY(vista_writer_note_recipe(writer, name_of("model", name).text, note.recipe, error));
    return vista_writer_note_recipe(writer, name_of("materials", name).text,
                                    (uint64_t)note.first_material << 32 | note.material_count,
                                    error);
}

static bool copy_blob(vista_previous *previous, vista_blob_ref ref, vista_packed *blob)
{
    blob->ref = ref;
    return vista_previous_is_sound(previous, ref.hash) &&
           vista_previous_copy(previous, blob, NULL) == VISTA_OK;
}

static bool has_sizes(const vista_baked_texture *texture, const vista_blob_ref *sizes)
{
    for (int i = 0; i < VISTA_MAX_TEXTURE_SIZES; i++)
        if (texture->sizes[i].ref.hash != sizes[i].hash)
            return false;
    return true;
}

static bool copy_texture(vista_previous *previous, vista_map *map, vista_palette *palette)
{
    const vista_blob_ref *sizes = previous->manifest.textures[map->texture].sizes;
    for (map->texture = 0; map->texture < palette->textures.count; map->texture++)
        if (has_sizes(&palette->textures.items[map->texture], sizes))
            return true;
    if (!VISTA_PUSH(NULL, palette->textures, (vista_baked_texture){0}))
        return false;
    vista_baked_texture *texture = &palette->textures.items[map->texture];
    for (uint32_t i = 0; i < VISTA_MAX_TEXTURE_SIZES && sizes[i].size; i++)
        if (!copy_blob(previous, sizes[i], &texture->sizes[texture->size_count++]))
            return false;
    return true;
}

static const char *copy_text(const vista_previous *previous, vista_text text, vista_arena *arena)
{
    const char *old = previous->manifest.strings + text;
    return vista_arena_text(arena, old, strlen(old));
}

static bool copy_material(vista_previous *previous, uint32_t index, vista_palette *palette)
{
    const vista_material_record *old = &previous->manifest.materials[index];
    vista_palette_entry entry = {{copy_text(previous, old->name, &palette->arena),
                                  copy_text(previous, old->extras, &palette->arena), *old,
                                  vista_manifest_shading(&previous->manifest, index)},
                                 true};
    vista_map *maps = entry.material.record.maps;
    for (vista_map *map = maps; map < maps + VISTA_MAP_COUNT; map++)
        if (map->texture != VISTA_NONE && !copy_texture(previous, map, palette))
            return false;
    return entry.material.name && entry.material.extras &&
           VISTA_PUSH(NULL, palette->entries, entry);
}

static bool copy_collider(vista_previous *previous, size_t model, vista_baked_collider *collider)
{
    if (!previous->manifest.colliders)
        return false;
    collider->record = previous->manifest.colliders[model];
    collider->is_numbered = true;
    return !collider->record.mesh.size ||
           copy_blob(previous, collider->record.mesh, &collider->stored);
}

static bool copy_model(vista_previous *previous, const vista_model_record *old,
                       vista_baked_model *model)
{
    vista_model_facts *facts = &model->facts;
    facts->name = copy_text(previous, old->name, &model->arena);
    facts->category = copy_text(previous, old->category, &model->arena);
    vista_vec3_store(facts->bounds.min, vista_vec3_widen(old->min));
    vista_vec3_store(facts->bounds.max, vista_vec3_widen(old->max));
    memcpy(facts->center, old->center, sizeof facts->center);
    facts->radius = old->radius;
    model->tags = copy_text(previous, old->tags, &model->arena);
    model->casts_shadows = old->casts_shadows;
    model->levels.count = old->level_count;
    memcpy(model->levels.errors, old->errors, sizeof old->errors);
    bool sound = facts->name && facts->category && model->tags;
    for (int i = 0; sound && i <= VISTA_IMPOSTOR; i++)
        sound = !old->meshes[i].size || copy_blob(previous, old->meshes[i], &model->stored[i]);
    const size_t index = (size_t)(old - previous->manifest.models);
    const vista_blob_ref *octahedral = previous->manifest.octahedral;
    if (sound && octahedral && octahedral[index].size)
        sound = copy_blob(previous, octahedral[index], &model->stored_octahedral);
    return sound && copy_collider(previous, index, &model->collider);
}

bool vista_palette_reuse(vista_writer *writer, vista_previous *previous, vista_model_note note,
                         vista_palette *palette)
{
    bool sound =
        note.first_material == vista_writer_manifest(writer)->materials.count &&
        (uint64_t)note.first_material + note.material_count <= previous->manifest.material_count;
    for (uint32_t i = 0; sound && i < note.material_count; i++)
        sound = copy_material(previous, note.first_material + i, palette);
    return sound;
}

vista_baked_model *vista_meshes_reuse(vista_previous *previous, const char *name,
                                      size_t likely_index)
{
    const vista_manifest *old = &previous->manifest;
    for (uint32_t i = 0; i < old->model_count; i++) {
        const vista_model_record *record = &old->models[(likely_index + i) % old->model_count];
        if (strcmp(old->strings + record->name, name) != 0)
            continue;
        vista_baked_model *model = calloc(1, sizeof *model);
        if (model && copy_model(previous, record, model))
            return model;
        vista_baked_model_free(model);
    }
    return NULL;
}

vista_baked_model *vista_model_reuse(const vista_model_table *models, vista_writer *writer,
                                     vista_previous *previous, const char *name,
                                     vista_model_note note)
{
    vista_baked_model *model = vista_meshes_reuse(previous, name, models->list.count);
    if (model)
        model->palette = &model->own_palette;
    if (model && vista_palette_reuse(writer, previous, note, model->palette))
        return model;
    vista_baked_model_free(model);
    return NULL;
}
