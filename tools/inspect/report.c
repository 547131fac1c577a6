#include "tools/inspect/report.h"

#include <stdlib.h>
#include <string.h>

#include "store/platform/buffer.h"
#include "store/platform/place.h"
#include "store/platform/platform.h"
#include "tools/command/command.h"
#include "tools/command/system.h"
#include "tools/inspect/findings.h"
#include "tools/inspect/overview.h"
#include "tools/inspect/replay.h"

enum { MAX_PAGE_BYTES = 4 << 20 };

#define DATA_MARK "\"the report's data\""

static vista_status read_page(uint8_t **page, size_t *size, vista_error *error)
{
    char path[MAX_PATH_BYTES + 64];
    system_shared_file("report.html", path, sizeof path);
    if (vista_file_read(path, MAX_PAGE_BYTES, page, size, NULL) == VISTA_OK &&
        strstr((char *)*page, DATA_MARK))
        return VISTA_OK;
    return VISTA_FAIL(
        error, VISTA_ERROR_NOT_FOUND,
        "share/vistalod/report.html is not there; the build makes it if it finds esbuild, "
        "libjs-dygraphs and libjs-leaflet");
}

/* With no "<" in it, no name can end the script element that holds it. */
static bool append_inert(vista_buffer *out, const char *json)
{
    for (size_t run; *json; json += run + (json[run] != 0)) {
        run = strcspn(json, "<");
        if (!vista_buffer_append(out, json, run) ||
            (json[run] && !vista_buffer_append(out, "\\u003c", 6)))
            return false;
    }
    return true;
}

static vista_status write_page(const cJSON *data, const char *output, vista_error *error)
{
    uint8_t *page = NULL;
    size_t size;
    vista_buffer out = {0};
    char *json = cJSON_PrintUnformatted(data);
    vista_status status = read_page(&page, &size, error);
    if (status == VISTA_OK) {
        const char *mark = strstr((char *)page, DATA_MARK), *rest = mark + strlen(DATA_MARK);
        const bool whole = json && vista_buffer_append(&out, page, (size_t)(mark - (char *)page)) &&
                           append_inert(&out, json) &&
                           vista_buffer_append(&out, rest, strlen(rest));
        status = whole ? vista_file_write(output, out.items, out.count, error)
                       : VISTA_FAIL_MEMORY(error);
    }
    VISTA_FREE_ARRAY(NULL, out);
    cJSON_free(json);
    free(page);
    return status;
}

static vista_status describe_world(cJSON *data, const char *place, bool for_page,
                                   vista_error *error)
{
    cJSON *summary = overview_of(place, error);
    if (!summary)
        return error->status;
    cJSON_AddItemToObject(summary, "findings", cJSON_DetachItemFromObject(summary, "warnings"));
    cJSON_AddItemToObject(data, "summary", summary);
    vista_archive world = {0};
    vista_status status = for_page ? vista_archive_open(&world, place, NULL, error) : VISTA_OK;
    if (for_page && status == VISTA_OK)
        status = report_add_tiles(data, &world, error);
    if (for_page && status == VISTA_OK)
        status = report_add_relief(data, &world, error);
    vista_archive_close(&world);
    return status;
}

/* A trace can do without its world: that only gives the relief. */
static void add_backdrop(cJSON *data, const history *past, char *const *worlds)
{
    vista_error error;
    vista_archive world = {0};
    if (past->worlds.count && (replay_open_world(past, 0, worlds, &world, &error) != VISTA_OK ||
                               report_add_relief(data, &world, &error) != VISTA_OK))
        command_warn("the map has no relief: %s", error.message);
    vista_archive_close(&world);
}

static void add_mounts(cJSON *summary, const history *past)
{
    cJSON *rows = NULL;
    VISTA_EACH (const past_world, world, past->worlds) {
        char name[VISTA_MAX_PLACE];
        if (!world->mount.slot)
            continue;
        rows = rows ? rows : cJSON_AddArrayToObject(summary, "mounts");
        cJSON *row = add_row(rows);
        vista_place_name(world->name ? world->name : "", name, sizeof name);
        cJSON_AddStringToObject(row, "world", name);
        command_add_hash(row, "contentHash", world->hash);
        cJSON_AddItemToObject(row, "offset", cJSON_CreateDoubleArray(world->offset, 3));
        cJSON_AddNumberToObject(row, "from", history_time(past, world->mounted));
        cJSON_AddNumberToObject(row, "until", history_time(past, world->unmounted));
    }
}

static void describe_trace(cJSON *data, const history *past, char *const *worlds, bool for_page)
{
    cJSON *summary = cJSON_AddObjectToObject(data, "summary");
    const past_world *world = past->worlds.items;
    char name[VISTA_MAX_PLACE];
    vista_place_name(world && world->name ? world->name : "", name, sizeof name);
    if (*name)
        cJSON_AddStringToObject(summary, "world", name);
    if (world)
        command_add_hash(summary, "contentHash", world->hash);
    add_mounts(summary, past);
    cJSON_AddStringToObject(summary, "recording",
                            strcmp(past->reader.state, "recording") != 0
                                ? past->reader.state
                                : "under way, or the program crashed");
    add_totals(summary, past);
    cJSON_AddItemToObject(summary, "findings", findings_of(past));
    if (!for_page)
        return;
    report_add_trace(data, past);
    add_backdrop(data, past, worlds);
}

cJSON *report_on(const char *place, char *const *worlds, const char *output, vista_error *error)
{
    history past = {0};
    cJSON *data = cJSON_CreateObject();
    char title[VISTA_MAX_PLACE];
    vista_place_name(place, title, sizeof title);
    cJSON_AddStringToObject(data, "title", title);
    vista_status status = data ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK && !trace_is_trace(place))
        status = describe_world(data, place, output != NULL, error);
    else if (status == VISTA_OK && (status = history_read(&past, place, error)) == VISTA_OK)
        describe_trace(data, &past, worlds, output != NULL);
    if (status == VISTA_OK && output)
        status = write_page(data, output, error);
    cJSON *summary = status == VISTA_OK ? cJSON_DetachItemFromObject(data, "summary") : NULL;
    history_free(&past);
    cJSON_Delete(data);
    return summary;
}
