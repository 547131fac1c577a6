#include <stdlib.h>
#include <string.h>

#include "src/base/hash.h"
#include "store/archive/inventory.h"
#include "store/bundle/tile_cache.h"
#include "tools/cli/commands.h"
#include "tools/inspect/lost_ids.h"
#include "tools/inspect/words.h"

static int limit = 20;

static struct poptOption options[] = {
    {"limit", 0, POPT_ARG_INT, &limit, 0, "how many changes to list (default: 20)", "N"},
    POPT_TABLEEND};

typedef enum change { ADDED, CHANGED, REMOVED, SAME, CHANGES } change;
static const char *const change_names[] = {"added", "changed", "removed", "same"};

typedef struct layer_changes {
    const char *name;
    uint64_t counts[CHANGES], download;
} layer_changes;

typedef struct comparison {
    vista_index old_items;   /* from a place to 31 bits of the hash of what it holds */
    vista_index blobs;       /* those that need no download */
    vista_tile_cache *cache; /* if the old world is one: it has only some of its blobs */
    vista_names names;
    VISTA_ARRAY(layer_changes) layers;
    cJSON *listed;
    int listed_count;
    uint64_t download_blobs, lost_ids;
    bool knows_ids; /* a tile cache lacks the blobs to tell */
} comparison;

/* Models keep their names from bake to bake; textures have none, so they are known by content. */
static phrase name_of(const vista_manifest *m, const vista_inventory_item *h)
{
    if (h->tile)
        return say("%s%s", say_tile(h->layer, h->tile->level, h->tile->x, h->tile->z).text,
                   h->blobs->kind == VISTA_BLOB_MESH && !strcmp(h->layer, "objects") ? " (proxy)"
                                                                                     : "");
    if (h->blobs->kind == VISTA_BLOB_MESH)
        return say("%.200s level %u", m->strings + m->models[h->source].name, (unsigned)h->level);
    return say("texture %016llx", (unsigned long long)h->blobs->hash);
}

static uint64_t place_of(const vista_manifest *m, const vista_inventory_item *h)
{
    return vista_hash_string(name_of(m, h).text);
}

static uint32_t content_of(const vista_inventory_item *item)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < vista_inventory_content_count(item); i++)
        hash = vista_hash_mix(hash, item->blobs[i].hash);
    return (uint32_t)(hash >> 33);
}

static layer_changes *layer_named(comparison *c, const char *name)
{
    VISTA_EACH (layer_changes, layer, c->layers)
        if (!strcmp(layer->name, name))
            return layer;
    const layer_changes added = {vista_names_keep(NULL, &c->names, name)};
    return added.name && VISTA_PUSH(NULL, c->layers, added) ? &c->layers.items[c->layers.count - 1]
                                                            : NULL;
}

static void count(comparison *c, layer_changes *layer, change how, const vista_manifest *m,
                  const vista_inventory_item *item)
{
    layer->counts[how]++;
    if (how == SAME || c->listed_count >= limit)
        return;
    cJSON *row = add_row(c->listed);
    cJSON_AddStringToObject(row, "change", change_names[how]);
    cJSON_AddStringToObject(row, "item", name_of(m, item).text);
    c->listed_count++;
}

static vista_status note_old(vista_inventory *inventory, vista_inventory_item *item,
                             vista_error *error)
{
    comparison *c = inventory->user;
    bool whole = !vista_inventory_content_count(item) ||
                 vista_index_put(NULL, &c->old_items, place_of(&inventory->manifest, item),
                                 content_of(item));
    for (uint32_t i = 0; whole && !c->cache && i < item->blob_count; i++)
        whole = vista_index_put(NULL, &c->blobs, item->blobs[i].hash, 0);
    return whole ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static bool fetch(comparison *c, vista_archive *world, layer_changes *layer, uint64_t hash)
{
    if (vista_index_find(&c->blobs, hash) != VISTA_NONE ||
        (c->cache && vista_tile_cache_has(c->cache, hash)))
        return true;
    c->download_blobs++;
    layer->download += vista_archive_stored_size(world, hash);
    return vista_index_put(NULL, &c->blobs, hash, 0);
}

static vista_status compare_new(vista_inventory *inventory, vista_inventory_item *item,
                                vista_error *error)
{
    comparison *c = inventory->user;
    layer_changes *layer = layer_named(c, item->layer);
    bool whole = layer != NULL;
    for (uint32_t i = 0; whole && i < item->blob_count; i++)
        whole = fetch(c, inventory->world, layer, item->blobs[i].hash);
    if (whole && vista_inventory_content_count(item)) {
        const uint64_t place = place_of(&inventory->manifest, item);
        const uint32_t was = vista_index_find(&c->old_items, place);
        count(c, layer,
              was == VISTA_NONE         ? ADDED
              : was == content_of(item) ? SAME
                                        : CHANGED,
              &inventory->manifest, item);
        whole = vista_index_put(NULL, &c->old_items, place, VISTA_NONE - 1);
    }
    return whole ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status find_removed(vista_inventory *inventory, vista_inventory_item *item,
                                 vista_error *error)
{
    comparison *c = inventory->user;
    if (!vista_inventory_content_count(item) ||
        vista_index_find(&c->old_items, place_of(&inventory->manifest, item)) == VISTA_NONE - 1)
        return VISTA_OK;
    layer_changes *layer = layer_named(c, item->layer);
    if (!layer)
        return VISTA_FAIL_MEMORY(error);
    count(c, layer, REMOVED, &inventory->manifest, item);
    return VISTA_OK;
}

static void print_comparison(comparison *c, const vista_archive *old, vista_archive *new)
{
    const bool identical = old->manifest.hash == new->manifest.hash;
    cJSON *report = cJSON_CreateObject(), *rows = cJSON_CreateArray();
    layer_changes all = {.download =
                             identical ? 0 : vista_archive_stored_size(new, new->manifest.hash)};
    VISTA_EACH (const layer_changes, layer, c->layers) {
        cJSON *row = add_row(rows);
        cJSON_AddStringToObject(row, "layer", layer->name);
        for (change how = ADDED; how < CHANGES; how++) {
            cJSON_AddNumberToObject(row, change_names[how], (double)layer->counts[how]);
            all.counts[how] += layer->counts[how];
        }
        cJSON_AddNumberToObject(row, "downloadBytes", (double)layer->download);
        all.download += layer->download;
    }
    cJSON_AddBoolToObject(report, "identical", identical);
    for (change how = ADDED; how < CHANGES; how++)
        cJSON_AddNumberToObject(report, change_names[how], (double)all.counts[how]);
    if (c->knows_ids)
        cJSON_AddNumberToObject(report, "idsLost", (double)c->lost_ids);
    cJSON_AddNumberToObject(report, "downloadBlobs", (double)(c->download_blobs + !identical));
    cJSON_AddNumberToObject(report, "downloadBytes", (double)all.download);
    cJSON_AddItemToObject(report, "byLayer", rows);
    cJSON_AddItemToObject(report, "changes", cJSON_Duplicate(c->listed, true));
    print_tables(report);
}

static vista_status compare(comparison *c, const char *const *places, vista_archive *worlds,
                            vista_error *error)
{
    VISTA_TRY(vista_archive_open(&worlds[0], places[0], NULL, error));
    VISTA_TRY(vista_archive_open(&worlds[1], places[1], NULL, error));
    if (worlds[0].kind == VISTA_ARCHIVE_CACHE)
        VISTA_TRY(vista_tile_cache_open(NULL, places[0], 0, &c->cache, error));
    VISTA_TRY(vista_inventory_take(&(vista_inventory){&worlds[0], note_old, c}, error));
    VISTA_TRY(vista_inventory_take(&(vista_inventory){&worlds[1], compare_new, c}, error));
    VISTA_TRY(vista_inventory_take(&(vista_inventory){&worlds[0], find_removed, c}, error));
    c->knows_ids = !c->cache && worlds[1].kind != VISTA_ARCHIVE_CACHE;
    if (c->knows_ids)
        VISTA_TRY(count_lost_ids(&worlds[0], &worlds[1], &c->lost_ids, error));
    print_comparison(c, &worlds[0], &worlds[1]);
    return VISTA_OK;
}

static int run(const char *const *operands)
{
    if (limit < 0)
        return command_misuse("--limit cannot be negative");
    vista_error error;
    vista_archive worlds[2] = {0};
    comparison c = {.listed = cJSON_CreateArray()};
    const vista_status status = compare(&c, operands, worlds, &error);
    vista_archive_close(&worlds[0]);
    vista_archive_close(&worlds[1]);
    vista_tile_cache_close(c.cache);
    vista_index_free(NULL, &c.old_items);
    vista_index_free(NULL, &c.blobs);
    vista_names_free(NULL, &c.names);
    VISTA_FREE_ARRAY(NULL, c.layers);
    cJSON_Delete(c.listed);
    return status == VISTA_OK ? EXIT_SUCCESS : command_fail("%s", error.message);
}

const command diff_command = {.name = "diff",
                              .operands = "OLD NEW",
                              .summary = "Say what changed between two worlds, how many ids were "
                                         "lost, and what an update would download.",
                              .example = "vistalod diff site alps.vista",
                              .min_operands = 2,
                              .max_operands = 2,
                              .options = options,
                              .run = run};
