#include <stdlib.h>
#include <string.h>
#include <vistalod/paging.h>

#include "tools/cli/commands.h"
#include "tools/inspect/words.h"

static char *table;

static struct poptOption options[] = {
    {"table", 0, POPT_ARG_STRING, &table, 0, "what a row is (default: frames)", "frames|loads"},
    POPT_TABLEEND};

static void add_frame(cJSON *row, const past_frame *frame)
{
    const vista_frame_event *stats = &frame->stats;
    cJSON_AddNumberToObject(row, "time", frame->time);
    cJSON_AddNumberToObject(row, "x", frame->camera.position[0]);
    cJSON_AddNumberToObject(row, "y", frame->camera.position[1]);
    cJSON_AddNumberToObject(row, "z", frame->camera.position[2]);
    cJSON_AddNumberToObject(row, "updateMs", stats->update_ms);
    cJSON_AddNumberToObject(row, "reportedMs", frame->reported_ms);
    cJSON_AddNumberToObject(row, "triangles", (double)stats->triangles);
    cJSON_AddNumberToObject(row, "bytes", (double)stats->bytes);
    cJSON_AddNumberToObject(row, "wantedBytes", (double)stats->wanted_bytes);
    cJSON_AddNumberToObject(row, "deliveredBytes", (double)stats->delivered_bytes);
    cJSON_AddNumberToObject(row, "nodes", stats->nodes);
    cJSON_AddNumberToObject(row, "inFlight", stats->in_flight);
    cJSON_AddNumberToObject(row, "queued", stats->queued);
    cJSON_AddNumberToObject(row, "loads", frame->loads);
    cJSON_AddNumberToObject(row, "evictions", frame->evictions);
    cJSON_AddNumberToObject(row, "budgetScale", stats->budget_scale);
    cJSON_AddBoolToObject(row, "limited", (stats->flags & VISTA_FRAME_LIMITED) != 0);
    cJSON_AddBoolToObject(row, "coarse", (stats->flags & VISTA_FRAME_COARSE) != 0);
}

static void add_moment(cJSON *row, const char *key, const history *past, uint32_t frame)
{
    cJSON_AddItemToObject(row, key,
                          frame == VISTA_NONE ? cJSON_CreateNull()
                                              : cJSON_CreateNumber(history_time(past, frame)));
}

static void add_text(cJSON *row, const char *key, const char *text)
{
    cJSON_AddItemToObject(row, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static void add_load(cJSON *row, const history *past, const past_load *load)
{
    const past_node *node = &past->nodes.items[load->node];
    const bool is_reload = load->evicted != VISTA_NONE;
    add_text(row, "node", say_node(node).text);
    add_text(row, "layer", node->layer);
    command_add_hash(row, "hash", node->is.hash);
    cJSON_AddNumberToObject(row, "bytes", (double)node->is.bytes);
    add_moment(row, "requested", past, load->requested);
    add_moment(row, "returned", past, load->returned);
    add_moment(row, "delivered", past, load->delivered);
    add_moment(row, "ended", past, load->ended);
    add_text(row, "reloadedBecause", is_reload ? vista_cause_text(load->evicted_by) : NULL);
    add_text(row, "failure", load->failure);
}

static void print_table(const history *past, bool of_loads)
{
    cJSON *report = cJSON_CreateObject();
    cJSON *rows = cJSON_AddArrayToObject(report, of_loads ? "loads" : "frames");
    for (size_t i = 0; of_loads && i < past->loads.count; i++)
        add_load(add_row(rows), past, &past->loads.items[i]);
    for (size_t i = 0; !of_loads && i < past->frames.count; i++)
        add_frame(add_row(rows), &past->frames.items[i]);
    print_tables(report);
}

static int run(const char *const *operands)
{
    const bool of_loads = table && !strcmp(table, "loads");
    if (table && !of_loads && strcmp(table, "frames") != 0)
        return command_misuse("--table must be frames or loads");
    vista_error error;
    history past;
    const bool is_read = history_read(&past, operands[0], &error) == VISTA_OK;
    if (is_read)
        print_table(&past, of_loads);
    history_free(&past);
    return is_read ? EXIT_SUCCESS : command_fail("%s", error.message);
}

const command history_command = {.name = "history",
                                 .operands = "TRACE",
                                 .summary = "List the updates or the loads of a trace as a table.",
                                 .example = "vistalod history run.trace --table loads --json",
                                 .min_operands = 1,
                                 .max_operands = 1,
                                 .options = options,
                                 .run = run};
