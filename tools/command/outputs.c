#include "tools/command/outputs.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "store/platform/place.h"
#include "store/platform/platform.h"
#include "tools/command/system.h"

enum { MAX_LINKS = 40 };

/* Where a file that is not there yet would be made. */
typedef struct destination {
    char folder[2 * MAX_PATH_BYTES + 2], name[MAX_PATH_BYTES];
} destination;

static void find_destination(const char *path, destination *to)
{
    char whole[2 * MAX_PATH_BYTES], link[MAX_PATH_BYTES];
    snprintf(whole, sizeof whole, "%s", path);
    for (int links = 0;; links++) {
        const int folder = (int)(vista_last_name(whole) - whole);
        if (!system_read_link(whole, link) || links == MAX_LINKS) {
            snprintf(to->folder, sizeof to->folder, "%.*s.", folder, whole);
            snprintf(to->name, sizeof to->name, "%.*s", MAX_NAME_BYTES, whole + folder);
            return;
        }
        const size_t kept = *link == '/' ? 0 : (size_t)folder;
        snprintf(whole + kept, sizeof whole - kept, "%s", link);
    }
}

static bool are_one_file(const char *first, const char *second)
{
    destination a, b;
    find_destination(first, &a);
    find_destination(second, &b);
    return vista_is_same_file(first, second) ||
           (!strcmp(a.name, b.name) && vista_is_same_file(a.folder, b.folder));
}

static bool names_files(const struct poptOption *option)
{
    const char *word = option->argDescrip ? option->argDescrip : "";
    return !strcmp(word, "FILE") || !strcmp(word, "CSV") || !strncmp(word, "WORLD", 5);
}

static vista_status check_list(const char *path, const char *const *inputs, vista_error *error)
{
    for (; inputs && *inputs; inputs++)
        VISTA_TRY(vista_output_check_input(path, *inputs, error));
    return VISTA_OK;
}

static vista_status check_options(const char *path, const struct poptOption *option,
                                  vista_error *error)
{
    for (; option && option->arg; option++) {
        const unsigned type = option->argInfo & POPT_ARG_MASK;
        if (type == POPT_ARG_INCLUDE_TABLE)
            VISTA_TRY(check_options(path, option->arg, error));
        else if (type == POPT_ARG_ARGV && names_files(option))
            VISTA_TRY(check_list(path, *(const char *const **)option->arg, error));
        else if (type == POPT_ARG_STRING && names_files(option) && *(char **)option->arg != path)
            VISTA_TRY(vista_output_check_input(path, *(char **)option->arg, error));
    }
    return VISTA_OK;
}

bool command_can_stream_to(const char *path)
{
    uint64_t size;
    return vista_file_size(path, &size, NULL) != VISTA_OK || size == 0;
}

static vista_status check_kind(const command_output *output, vista_error *error)
{
    const bool exists = access(output->path, F_OK) == 0;
    /* A cache is added to and never replaced, and it leaves other files alone by itself. */
    if (output->kind == VISTA_FILE_CACHE && exists)
        return VISTA_OK;
    if (output->kind == VISTA_FILE_CACHE ||
        (output->kind == VISTA_FILE_LOG && exists && command_can_stream_to(output->path)))
        return vista_output_check_name(output->path, output->kind, error);
    return vista_output_check(output->path, output->kind, error);
}

static vista_status check_all(const command_output *outputs, size_t count, vista_error *error)
{
    for (const command_output *each = outputs; each < outputs + count; each++)
        for (const command_output *other = outputs; each->path && other < each; other++)
            if (other->path && are_one_file(each->path, other->path))
                return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s: two outputs name one file",
                                  each->path);
    for (const command_output *each = outputs; each < outputs + count; each++) {
        if (!each->path)
            continue;
        VISTA_TRY(check_list(each->path, command_operands(), error));
        VISTA_TRY(check_options(each->path, command_options(), error));
        VISTA_TRY(check_kind(each, error));
    }
    return VISTA_OK;
}

bool command_check_outputs(const command_output *outputs, size_t count)
{
    vista_error error;
    if (check_all(outputs, count, &error) == VISTA_OK)
        return true;
    command_misuse("%s", error.message);
    return false;
}
