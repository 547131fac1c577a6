#include "store/archive/census.h"

#include <math.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

#include "src/base/error.h"
#include "src/base/index.h"
#include "src/base/names.h"
#include "store/archive/inventory.h"
#include "store/text/json.h"

enum { HEAVIEST = 10 };

/* `bytes` are decoded. A blob that is named twice counts twice, but is stored once. */
typedef struct tally {
    const char *layer;
    int32_t level, x, z;
    uint64_t count, bytes, stored;
} tally;

typedef VISTA_ARRAY(tally) tallies;

typedef struct census {
    vista_names names;
    vista_index stored_sizes;
    tallies layers, levels;
    tally heaviest[HEAVIEST + 1];
    uint64_t duplicates, saved;
    cJSON *models;
    bool whole; /* false once an allocation for the JSON has failed */
} census;

static bool weigh(census *c, vista_archive *world, const vista_blob_ref *blobs, uint32_t count,
                  tally *sum)
{
    for (const vista_blob_ref *ref = blobs; ref && ref < blobs + count; ref++) {
        uint32_t stored = vista_index_find(&c->stored_sizes, ref->hash);
        if (stored != VISTA_NONE) {
            c->duplicates++;
            c->saved += stored;
        } else {
            stored = (uint32_t)vista_archive_stored_size(world, ref->hash);
            if (!vista_index_put(NULL, &c->stored_sizes, ref->hash, stored))
                return false;
        }
        sum->bytes += ref->size;
        sum->stored += stored;
    }
    return true;
}

/* The list stays in order: by layer as they come, and then from the coarsest level down. */
static bool add_to(tallies *list, tally more)
{
    size_t at = list->count;
    while (at && list->items[at - 1].layer == more.layer && list->items[at - 1].level < more.level)
        at--;
    tally *same = at ? &list->items[at - 1] : NULL;
    if (same && same->layer == more.layer && same->level == more.level) {
        same->count += more.count;
        same->bytes += more.bytes;
        same->stored += more.stored;
        return true;
    }
    if (!VISTA_PUSH(NULL, *list, more))
        return false;
    memmove(list->items + at + 1, list->items + at, (list->count - 1 - at) * sizeof more);
    list->items[at] = more;
    return true;
}

static void rank(census *c, tally tile)
{
    size_t at = HEAVIEST;
    for (; at && c->heaviest[at - 1].bytes < tile.bytes; at--)
        c->heaviest[at] = c->heaviest[at - 1];
    c->heaviest[at] = tile;
}

static cJSON *add_row(census *c, cJSON *list, const char *key, const char *name)
{
    cJSON *row = vista_json_add(list, NULL, cJSON_CreateObject(), &c->whole);
    vista_json_add(row, key, cJSON_CreateString(name), &c->whole);
    return row;
}

static void add_sizes(census *c, cJSON *row, const tally *sum)
{
    vista_json_add(row, "bytes", cJSON_CreateNumber((double)sum->bytes), &c->whole);
    vista_json_add(row, "storedBytes", cJSON_CreateNumber((double)sum->stored), &c->whole);
    vista_json_add(
        row, "compression",
        cJSON_CreateNumber(sum->stored ? round(100 * (double)sum->bytes / (double)sum->stored) / 100
                                       : 0),
        &c->whole);
}

static vista_status count_holding(vista_inventory *inventory, vista_inventory_item *item,
                                  vista_error *error)
{
    census *c = inventory->user;
    const char *layer = vista_names_keep(NULL, &c->names, item->layer);
    const uint32_t contents = vista_inventory_content_count(item);
    tally own = {layer, .count = contents > 0};
    if (!layer || !weigh(c, inventory->world, item->blobs, contents, &own))
        return VISTA_FAIL_MEMORY(error);
    tally with_page = own;
    if (!weigh(c, inventory->world, contents < item->blob_count ? item->blobs + contents : NULL, 1,
               &with_page) ||
        !add_to(&c->layers, with_page))
        return VISTA_FAIL_MEMORY(error);
    if (item->tile && contents) {
        own.level = item->tile->level, own.x = item->tile->x, own.z = item->tile->z;
        rank(c, own);
        return add_to(&c->levels, own) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    }
    if (!inventory->current && !strcmp(item->layer, "models")) {
        const vista_manifest *m = &inventory->manifest;
        cJSON *row = add_row(c, c->models, "model", m->strings + m->models[item->source].name);
        vista_json_add(row, "level", cJSON_CreateNumber(item->level), &c->whole);
        vista_json_add(row, "triangles", cJSON_CreateNumber(item->blobs->count), &c->whole);
        add_sizes(c, row, &own);
    }
    return VISTA_OK;
}

static void add_tallies(census *c, cJSON *list, const tallies *sums, bool by_level)
{
    VISTA_EACH (const tally, sum, *sums) {
        cJSON *row = add_row(c, list, "layer", sum->layer);
        if (by_level)
            vista_json_add(row, "level", cJSON_CreateNumber(sum->level), &c->whole);
        vista_json_add(row, by_level ? "tiles" : "items", cJSON_CreateNumber((double)sum->count),
                       &c->whole);
        add_sizes(c, row, sum);
    }
}

static cJSON *json_of(census *c)
{
    cJSON *json = cJSON_CreateObject(),
          *duplicates = vista_json_add(json, "duplicates", cJSON_CreateObject(), &c->whole);
    vista_json_add(duplicates, "count", cJSON_CreateNumber((double)c->duplicates), &c->whole);
    vista_json_add(duplicates, "savedBytes", cJSON_CreateNumber((double)c->saved), &c->whole);
    add_tallies(c, vista_json_add(json, "byLayer", cJSON_CreateArray(), &c->whole), &c->layers,
                false);
    add_tallies(c, vista_json_add(json, "byLevel", cJSON_CreateArray(), &c->whole), &c->levels,
                true);
    vista_json_add(json, "byModel", c->models, &c->whole);
    c->models = NULL;
    cJSON *heaviest = vista_json_add(json, "heaviestTiles", cJSON_CreateArray(), &c->whole);
    for (const tally *tile = c->heaviest; tile < c->heaviest + HEAVIEST && tile->layer; tile++) {
        char name[256];
        snprintf(name, sizeof name, "%.200s/%d/%d/%d", tile->layer, (int)tile->level, (int)tile->x,
                 (int)tile->z);
        add_sizes(c, add_row(c, heaviest, "tile", name), tile);
    }
    if (c->whole)
        return json;
    cJSON_Delete(json);
    return NULL;
}

cJSON *vista_census_take(vista_archive *world, vista_error *error)
{
    census c = {.models = cJSON_CreateArray(), .whole = true};
    vista_inventory inventory = {world, count_holding, &c};
    cJSON *json = NULL;
    if (vista_inventory_take(&inventory, error) == VISTA_OK && !(json = json_of(&c)))
        (void)VISTA_FAIL_MEMORY(error);
    cJSON_Delete(c.models);
    VISTA_FREE_ARRAY(NULL, c.layers);
    VISTA_FREE_ARRAY(NULL, c.levels);
    vista_index_free(NULL, &c.stored_sizes);
    vista_names_free(NULL, &c.names);
    return json;
}

cJSON *vista_census_of(vista_archive *world, vista_error *error)
{
    sqlite3_stmt *query = NULL;
    if (world->kind == VISTA_ARCHIVE_FILE)
        sqlite3_prepare_v2(world->file.db, "SELECT value FROM meta WHERE key = 'census'", -1,
                           &query, NULL);
    cJSON *kept = query && sqlite3_step(query) == SQLITE_ROW
                      ? cJSON_Parse((const char *)sqlite3_column_text(query, 0))
                      : NULL;
    sqlite3_finalize(query);
    if (cJSON_IsObject(kept))
        return kept;
    cJSON_Delete(kept);
    return vista_census_take(world, error);
}
