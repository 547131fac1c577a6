/* What the tiles have, each thing once however many files repeat it. */
#include <stdio.h>
#include <vistalod/properties.h>
#include <xxhash.h>

#include "bake/earth/metadata.h"
#include "bake/tileset/reader.h"
#include "store/archive/properties.h"

static const char *keep_text(vista_document *d, const char *text, size_t length)
{
    const char *kept = length ? vista_arena_text(&d->reader->out->source.arena, text, length) : "";
    return vista_gltf_need(&d->g, kept) ? kept : "";
}

static bool is_kept(const vista_model_options *options, const char *key)
{
    for (size_t i = 0; i < options->keep_count; i++)
        if (!strcmp(options->keep[i], key))
            return true;
    return !options->keep_count && strcmp(key, VISTA_ID_PROPERTY) != 0;
}

static const char *print_properties(vista_document *d, const cJSON *inherited, const cJSON *row)
{
    const cJSON *layers[] = {inherited, row};
    cJSON *all = cJSON_CreateObject();
    for (size_t i = 0; i < VISTA_COUNT_OF(layers) && vista_gltf_need(&d->g, all); i++)
        for (cJSON *p = layers[i] ? layers[i]->child : NULL; p; p = p->next)
            if (is_kept(d->reader->options->files, p->string) && !cJSON_IsNull(p) &&
                (i || !vista_gltf_member(row, p->string)))
                vista_gltf_need(&d->g, cJSON_AddItemReferenceToObject(all, p->string, p));
    const char *text = NULL;
    if (all && all->child) {
        text = vista_arena_keep(&d->reader->out->source.arena, cJSON_PrintUnformatted(all));
        vista_gltf_need(&d->g, text);
    }
    cJSON_Delete(all);
    return text;
}

/* NULL unless it is a text or a number. */
static const char *as_text(const cJSON *value, char buffer[32])
{
    if (!cJSON_IsNumber(value))
        return cJSON_GetStringValue(value);
    snprintf(buffer, 32, "%.17g", cJSON_GetNumberValue(value));
    return buffer;
}

static uint64_t id_of(vista_tileset_reader *r, const vista_content *content, uint64_t number,
                      const cJSON *row)
{
    const char *key = r->options->id_key;
    char buffer[32];
    uint64_t id;
    const cJSON *own = key ? vista_gltf_member(row, key) : NULL;
    const char *text =
        as_text(key && !own ? vista_gltf_member(content->properties, key) : own, buffer);
    if (text && *text) {
        r->id_key_count++;
        return vista_id_in_set(r->options->set, text);
    }
    if ((text = as_text(vista_gltf_member(row, VISTA_ID_PROPERTY), buffer)) &&
        vista_id_parse(text, &id) && id)
        return id;
    return vista_hash_mix(vista_hash_mix(vista_hash_string(r->options->set), content->key), number);
}

uint32_t vista_gather_feature(vista_document *d, const vista_content *content, uint64_t number,
                              const cJSON *row, bool is_named)
{
    vista_tileset_reader *r = d->reader;
    vista_tileset_feature made = {id_of(r, content, number, row)};
    const uint32_t found = vista_index_find(&r->features, made.id),
                   index = (uint32_t)r->out->features.count;
    if (found != VISTA_NONE) /* such as a building that two tiles share */
        return found;
    made.properties = print_properties(d, content->properties, row);
    made.is_named = is_named || content->properties->child;
    vista_gltf_need(&d->g, VISTA_PUSH(NULL, r->out->features, made) &&
                               vista_index_put(NULL, &r->features, made.id, index));
    return index;
}

/* Yields the index of what has this hash. Returns whether that is new, and so `count`. */
static bool is_new(vista_document *d, vista_index *index, uint64_t hash, size_t count, uint32_t *at)
{
    if ((*at = vista_index_find(index, hash)) != VISTA_NONE)
        return false;
    *at = (uint32_t)count;
    return vista_gltf_need(&d->g, vista_index_put(NULL, index, hash, *at));
}

static uint32_t gather_image(vista_document *d, vista_source_image image)
{
    vista_source_model *all = &d->reader->out->source;
    uint32_t index;
    if (is_new(d, &d->reader->images, XXH64(image.file.data, image.file.size, 0), all->images.count,
               &index)) {
        image.name = vista_arena_print(&all->arena, "%s%s%s", d->options.source,
                                       *image.name ? ": " : "", image.name);
        image.file.data =
            (const uint8_t *)keep_text(d, (const char *)image.file.data, image.file.size);
        vista_gltf_need(&d->g, image.name && VISTA_PUSH(NULL, all->images, image));
    }
    return index;
}

static uint32_t gather_material(vista_document *d, vista_source_material material)
{
    vista_source_model *all = &d->reader->out->source;
    uint32_t index;
    for (vista_map *map = material.record.maps; map < material.record.maps + VISTA_MAP_COUNT; map++)
        if (map->texture != VISTA_NONE)
            map->texture = gather_image(d, d->source.images.items[map->texture]);
    const uint64_t hash =
        XXH64(&material.record, sizeof material.record,
              vista_hash_mix(vista_hash_string(material.name), vista_hash_string(material.extras)));
    if (is_new(d, &d->reader->materials, hash, all->materials.count, &index)) {
        material.name = keep_text(d, material.name, strlen(material.name));
        material.extras = keep_text(d, material.extras, strlen(material.extras));
        vista_gltf_need(&d->g, VISTA_PUSH(NULL, all->materials, material));
    }
    return index;
}

void vista_gather_materials(vista_document *d, vista_geometry *geometry)
{
    uint32_t own = VISTA_NONE, shared = 0;
    for (size_t i = 0; i < geometry->vertices.count && vista_gltf_ok(&d->g); i++) {
        vista_vertex *vertex = &geometry->vertices.items[i];
        if (vertex->material != own)
            shared = gather_material(d, d->source.materials.items[own = vertex->material]);
        vertex->material = shared;
    }
}

uint32_t vista_gather_mesh(vista_document *d, vista_source_mesh *mesh, const char *category)
{
    vista_tileset_source *out = d->reader->out;
    vista_geometry *geometry = &mesh->geometry;
    uint32_t index;
    VISTA_EACH (vista_vertex, vertex, geometry->vertices)
        vertex->owner = 0;
    uint64_t hash = XXH64(geometry->indices.items, geometry->indices.count * sizeof(uint32_t), 0);
    hash = XXH64(geometry->vertices.items, geometry->vertices.count * sizeof(vista_vertex), hash);
    if (!is_new(d, &d->reader->meshes, hash, out->source.meshes.count, &index))
        return index;
    const vista_source_mesh kept = {keep_text(d, mesh->name, strlen(mesh->name)), *geometry};
    category = category ? keep_text(d, category, strlen(category)) : NULL;
    const bool is_taken =
        VISTA_PUSH(NULL, out->categories, category) && VISTA_PUSH(NULL, out->source.meshes, kept);
    if (is_taken)
        *geometry = (vista_geometry){0};
    vista_gltf_need(&d->g, is_taken);
    return index;
}

static void gather_credit(vista_document *d, const char *text, size_t length)
{
    vista_tileset_source *out = d->reader->out;
    while (length && (unsigned char)text[length - 1] <= ' ')
        length--;
    for (size_t i = 0; i < out->credits.count; i++)
        if (!strncmp(out->credits.items[i], text, length) && !out->credits.items[i][length])
            return;
    if (length)
        vista_gltf_need(&d->g, VISTA_PUSH(NULL, out->credits, keep_text(d, text, length)));
}

void vista_gather_credits(vista_document *d)
{
    const char *text = vista_gltf_text(&d->g, vista_gltf_member(d->g.json, "asset"), "copyright");
    for (; *(text += strspn(text, "; \t\r\n")); text += strcspn(text, ";\n"))
        gather_credit(d, text, strcspn(text, ";\n"));
}
