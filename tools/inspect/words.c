#include "tools/inspect/words.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/vector.h"
#include "tools/command/command.h"

enum { MAX_COLUMNS = 16 };

phrase say(const char *format, ...)
{
    phrase made;
    va_list args;
    va_start(args, format);
    vsnprintf(made.text, sizeof made.text, format, args);
    va_end(args);
    return made;
}

phrase say_bytes(double bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < VISTA_COUNT_OF(units); unit++)
        bytes /= 1024;
    return say("%.*f %s", unit && bytes < 100, bytes, units[unit]);
}

phrase say_seconds(double seconds)
{
    return seconds < 1 ? say("%.0f ms", seconds * 1000) : say("%.1f s", seconds);
}

phrase say_time(double seconds)
{
    const double hundredths = round(seconds * 100);
    return say("%.0f:%05.2f", floor(hundredths / 6000), fmod(hundredths, 6000) / 100);
}

phrase say_tile(const char *layer, int32_t level, int32_t x, int32_t z)
{
    return say("%.200s/%d/%d/%d", layer, (int)level, (int)x, (int)z);
}

static phrase say_in_own_world(const past_node *node)
{
    const vista_request_event *is = &node->is;
    const char *part = is->kind == VISTA_TRACED_PAGE    ? "the index of "
                       : is->kind == VISTA_NODE_TEXTURE ? "the texture of "
                                                        : "";
    if (is->is_tile)
        return say("%s%s", part, say_tile(node->layer, is->tile[0], is->tile[1], is->tile[2]).text);
    if (is->kind == VISTA_TRACED_PAGE)
        return say("%s%.200s", part, node->layer);
    if (!node->model)
        return say("%.200s[%u] level %u", node->layer, (unsigned)is->source, (unsigned)is->level);
    return is->level == VISTA_IMPOSTOR
               ? say("the impostor of \"%.200s\"", node->model)
               : say("level %u of \"%.200s\"", (unsigned)is->level, node->model);
}

phrase say_node(const past_node *node)
{
    const phrase name = say_in_own_world(node);
    return node->add_on ? say("%s of %.200s", name.text, node->add_on) : name;
}

const char *key_of_cause(uint32_t cause)
{
    switch (cause) {
    case VISTA_CAUSE_BYTE_CAP: return "paging.maxBytes";
    case VISTA_CAUSE_TILE_CACHE: return "paging.tileCache";
    case VISTA_CAUSE_NODE_CAP: return "paging.maxNodes";
    case VISTA_CAUSE_IDLE: return "paging.idleSeconds";
    default: return NULL;
    }
}

void print_plain(const char *text)
{
    for (; *text; text++)
        putchar((unsigned char)*text < ' ' || *text == 0x7f ? ' ' : *text);
}

cJSON *add_row(cJSON *list)
{
    cJSON *row = cJSON_CreateObject();
    if (cJSON_AddItemToArray(list, row))
        return row;
    cJSON_Delete(row);
    return NULL;
}

static phrase cell_of(const cJSON *value)
{
    if (cJSON_IsNumber(value)) {
        const double number = value->valuedouble;
        return number == floor(number) || fabs(number) >= 1000 ? say("%.0f", number)
                                                               : say("%.4g", number);
    }
    if (cJSON_IsBool(value))
        return say("%s", cJSON_IsTrue(value) ? "yes" : "no");
    return say("%s", cJSON_IsString(value) ? value->valuestring : "-");
}

static int width_of(const char *text)
{
    int width = 0;
    for (; *text; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}

/* The first row names the columns. Numbers stand to the right. */
static void print_row(const cJSON *first, const cJSON *row, const int *widths)
{
    const cJSON *column = first->child;
    for (int i = 0; column && i < MAX_COLUMNS; column = column->next, i++) {
        const phrase cell = row ? cell_of(cJSON_GetObjectItemCaseSensitive(row, column->string))
                                : say("%s", column->string);
        const int gap = widths[i] - width_of(cell.text);
        printf("  %*s", cJSON_IsString(column) ? 0 : gap, "");
        print_plain(cell.text);
        printf("%*s", cJSON_IsString(column) && column->next ? gap : 0, "");
    }
    putchar('\n');
}

static void print_table(const cJSON *first)
{
    int widths[MAX_COLUMNS] = {0};
    const cJSON *column = first->child;
    for (int i = 0; column && i < MAX_COLUMNS; column = column->next, i++) {
        widths[i] = width_of(column->string);
        for (const cJSON *row = first; row; row = row->next) {
            const phrase cell = cell_of(cJSON_GetObjectItemCaseSensitive(row, column->string));
            widths[i] = VISTA_MAX(widths[i], width_of(cell.text));
        }
    }
    print_row(first, NULL, widths);
    for (const cJSON *row = first; row; row = row->next)
        print_row(first, row, widths);
}

/* A list of findings is read, not compared, so each is a line of its own. */
static void print_list(const cJSON *list)
{
    printf("\n%s\n", list->string);
    if (cJSON_IsObject(list->child) && !cJSON_HasObjectItem(list->child, "text")) {
        print_table(list->child);
        return;
    }
    for (const cJSON *line = list->child; line; line = line->next) {
        const char *text =
            cJSON_GetStringValue(cJSON_IsObject(line) ? cJSON_GetObjectItem(line, "text") : line);
        fputs("  - ", stdout);
        print_plain(text ? text : "");
        putchar('\n');
    }
}

void print_tables(cJSON *report)
{
    cJSON *lists = cJSON_CreateObject();
    for (cJSON *item = report ? report->child : NULL, *next; item; item = next) {
        next = item->next;
        if (lists && !command_wants_json() && cJSON_IsArray(item) && item->child &&
            !cJSON_IsNumber(item->child))
            cJSON_AddItemToArray(lists, cJSON_DetachItemViaPointer(report, item));
    }
    if (report)
        command_report(report);
    for (const cJSON *list = lists ? lists->child : NULL; list; list = list->next)
        print_list(list);
    cJSON_Delete(lists);
}
