#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/cli/commands.h"
#include "tools/inspect/findings.h"

static char *at, *near, *tile;
static double window = 1;
static int limit = 8;

static struct poptOption options[] = {
    {"at", 0, POPT_ARG_STRING, &at, 0, "since the first update, as 42 or 0:42", "SECONDS"},
    {"near", 0, POPT_ARG_STRING, &near, 0, "only tiles at this place; on a globe, LON,LAT", "X,Z"},
    {"tile", 0, POPT_ARG_STRING, &tile, 0, "only this tile: LAYER/LEVEL/X/Z", "KEY"},
    {"window", 0, POPT_ARG_DOUBLE, &window, 0, "how far to look each way (default: 1)", "SECONDS"},
    {"limit", 0, POPT_ARG_INT, &limit, 0, "how many answers (default: 8)", "N"},
    POPT_TABLEEND};

static bool parse_time(const char *text, double *seconds)
{
    *seconds = 0;
    for (;;) {
        char *end;
        const double part = strtod(text, &end);
        *seconds = *seconds * 60 + part;
        if (end == text || !(part >= 0 && isfinite(part)) || *end != ':')
            return end != text && part >= 0 && isfinite(part) && !*end;
        text = end + 1;
    }
}

static void print_answers(const cJSON *answers, const question *asked)
{
    int rank = 0;
    for (const cJSON *row = answers ? answers->child : NULL; row; row = row->next) {
        printf("%d. %s  ", ++rank,
               say_time(cJSON_GetNumberValue(cJSON_GetObjectItem(row, "time"))).text);
        print_plain(cJSON_GetStringValue(cJSON_GetObjectItem(row, "text")));
        putchar('\n');
    }
    if (!rank)
        printf("Nothing hitched or popped%s within %g s of %s. --window looks further.\n",
               asked->near || asked->tile ? " there" : "", asked->window, say_time(asked->at).text);
}

static bool was_requested(const history *past, const tile_name *name)
{
    VISTA_EACH (const past_node, node, past->nodes) {
        const int32_t *key = node->is.tile;
        if (node->is.is_tile && tile_name_matches(name, node->layer, key[0], key[1], key[2]))
            return true;
    }
    return false;
}

static int answer(const history *past, const question *asked)
{
    const double end = history_last(past)->time;
    if (asked->at > end + asked->window)
        return command_fail("%s: the trace ends at %s", past->reader.path, say_time(end).text);
    if (asked->tile && !was_requested(past, asked->tile))
        command_warn("%s was never asked for in this run; `vistalod tiles` lists the keys", tile);
    cJSON *report = cJSON_CreateObject(), *answers = answers_to(past, asked);
    cJSON_AddNumberToObject(report, "at", asked->at);
    cJSON_AddItemToObject(report, "answers", answers);
    if (command_wants_json()) {
        command_report(report);
    } else {
        print_answers(answers, asked);
        cJSON_Delete(report);
    }
    return EXIT_SUCCESS;
}

static int run(const char *const *operands)
{
    double place[2];
    tile_name name;
    question asked = {0, window, near ? place : NULL, tile ? &name : NULL, (size_t)limit};
    if (!at || !parse_time(at, &asked.at))
        return command_misuse("why needs --at SECONDS, such as 42 or 0:42");
    if (near && (tile || !command_parse_numbers(near, place, 2)))
        return command_misuse("--near must be two numbers, X,Z, and cannot go with --tile");
    if (tile && !tile_name_parse(tile, &name))
        return command_misuse("--tile must be " TILE_NAME_FORM);
    if (!(window > 0 && window <= 1e9) || limit < 1 || limit > 1000)
        return command_misuse("--window must be above 0, and --limit from 1 to 1000");
    vista_error error;
    history past;
    const int status = history_read(&past, operands[0], &error) == VISTA_OK
                           ? answer(&past, &asked)
                           : command_fail("%s", error.message);
    history_free(&past);
    return status;
}

const command why_command = {.name = "why",
                             .operands = "TRACE --at SECONDS",
                             .summary =
                                 "Say what hitched or popped at a moment of a trace, and why.",
                             .example = "vistalod why run.trace --at 0:42 --near 1200,-300",
                             .min_operands = 1,
                             .max_operands = 1,
                             .options = options,
                             .run = run};
