#include <stdio.h>
#include <stdlib.h>

#include "tools/cli/commands.h"
#include "tools/cli/session.h"

static struct poptOption options[] = {SESSION_OPTIONS, POPT_TABLEEND};

static cJSON *json_of_levels(const vista_value *value)
{
    cJSON *levels = cJSON_CreateArray();
    for (uint32_t i = 0; i < value->count; i++) {
        cJSON *level = cJSON_CreateObject();
        cJSON_AddNumberToObject(level, "ratio", value->numbers[2 * i]);
        cJSON_AddNumberToObject(level, "error", value->numbers[2 * i + 1]);
        cJSON_AddItemToArray(levels, level);
    }
    return levels;
}

static cJSON *json_of(const vista_value *value)
{
    int count = (int)value->count;
    switch (value->kind) {
    case VISTA_VALUE_BOOL: return cJSON_CreateBool(value->number != 0);
    case VISTA_VALUE_NUMBER: return cJSON_CreateNumber(value->number);
    case VISTA_VALUE_STRING: return cJSON_CreateString(value->string);
    case VISTA_VALUE_NUMBERS: return cJSON_CreateDoubleArray(value->numbers, count);
    case VISTA_VALUE_STRINGS:
        return count ? cJSON_CreateStringArray(value->strings, count) : cJSON_CreateArray();
    case VISTA_VALUE_LEVELS: return json_of_levels(value);
    case VISTA_VALUE_OBJECT: return cJSON_CreateObject();
    default: return cJSON_CreateNull();
    }
}

static void add_to_tree(void *root, const char *const *path, uint32_t depth,
                        const vista_value *value)
{
    cJSON *parent = root;
    for (uint32_t i = 0; i + 1 < depth; i++) {
        cJSON *known = cJSON_GetObjectItemCaseSensitive(parent, path[i]);
        parent = known ? known : cJSON_AddObjectToObject(parent, path[i]);
    }
    cJSON_AddItemToObject(parent, path[depth - 1], json_of(value));
}

static void print_config(const vista_scene *scene)
{
    cJSON *root = cJSON_CreateObject();
    vista_scene_visit_config(scene, add_to_tree, root);
    char *text = command_wants_json() ? cJSON_PrintUnformatted(root) : cJSON_Print(root);
    for (char *c = text; c && *c; c++) /* cJSON puts a tab after each colon */
        putchar(*c == '\t' && c[-1] == ':' ? ' ' : *c);
    putchar('\n');
    cJSON_free(text);
    cJSON_Delete(root);
}

static int run(const char *const *operands)
{
    vista_error error;
    vista_scene_options settings = VISTA_SCENE_OPTIONS_INIT;
    vista_config *config = vista_config_create(NULL);
    vista_scene *scene = NULL;
    (void)operands;
    if (session_configure(config, &settings, &error) == VISTA_OK)
        scene = vista_scene_create(&settings, &error);
    vista_config_destroy(config);
    if (!scene)
        return command_fail("%s", error.message);
    print_config(scene);
    vista_scene_destroy(scene);
    return EXIT_SUCCESS;
}

const command config_command = {
    .name = "config",
    .operands = "",
    .summary = "Check a configuration, and print every key in force.",
    .example = "vistalod config --config game.json --set categories.vegetation.scale=0.6",
    .options = options,
    .run = run};
