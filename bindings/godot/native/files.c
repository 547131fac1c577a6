#include "files.h"

#include <stdio.h>
#include <string.h>

#include "downloads.h"

enum { MODE_READ = 1 };

static void *open_file(void *user, const char *path, uint64_t *bytes)
{
    (void)user;
    const size_t mark = gd_enter();
    const variant opened = gd_static("FileAccess", "open", gd_string(path), gd_int(MODE_READ));
    variant *file = gd_is_true(opened) ? gd_allocate(1, sizeof *file) : NULL;
    if (file) {
        gd_keep(file, opened);
        *bytes = (uint64_t)gd_to_int(gd_ask(opened, "get_length"));
    }
    gd_leave(mark);
    return file;
}

static bool read_file(void *user, void *file, uint64_t offset, void *data, size_t bytes)
{
    (void)user;
    gd_call(*(variant *)file, "seek", gd_int((int64_t)offset));
    return GD_FUNCTION(FileAccessGetBuffer, "file_access_get_buffer")(*(void **)gd_inside(file),
                                                                      data, bytes) == bytes;
}

static void close_file(void *user, void *file)
{
    (void)user;
    gd_keep(file, gd_null);
    gd_free(file);
}

const char *files_system_path(variant path)
{
    return gd_to_text(gd_call(gd.settings, "globalize_path", path));
}

const vista_file_access *files_access(void)
{
    static const vista_file_access access = {sizeof access, NULL, open_file, read_file, close_file};
    return *files_system_path(gd_string("res://")) ? NULL : &access;
}

const char *files_world_path(variant path)
{
    return files_access() || is_url(path) ? gd_to_text(path) : files_system_path(path);
}

const char *files_save_path(variant path)
{
    return gd_is_true(gd_call(path, "begins_with", gd_string("res://"))) ? files_world_path(path)
                                                                         : files_system_path(path);
}

vista_status files_check_world(variant path, vista_error *error)
{
    if (is_url(path) || (strcmp(gd_to_text(gd_ask(path, "get_file")), "manifest.json") != 0 &&
                         !gd_is_true(gd_static("DirAccess", "dir_exists_absolute", path))))
        return VISTA_OK;
    snprintf(error->message, sizeof error->message,
             "%.200s: an exported game cannot read a bundle's folder. Use the .vista file, or the "
             "bundle's URL",
             gd_to_text(path));
    return error->status = VISTA_ERROR_ARGUMENT;
}

uint64_t files_stamp(variant path)
{
    if (is_url(path) || !gd_is_true(gd_static("FileAccess", "file_exists", path)))
        return 0;
    return (uint64_t)gd_to_int(gd_static("FileAccess", "get_modified_time", path)) << 32 ^
           (uint64_t)gd_to_int(gd_static("FileAccess", "get_size", path));
}

vista_status config_read_dictionary(vista_config *config, variant dictionary, vista_error *error)
{
    const char *json = gd_to_text(
        gd_static("JSON", "stringify", dictionary, gd_string(""), gd_bool(false), gd_bool(true)));
    return vista_config_read_json(config, json, strlen(json), "configuration", error);
}

variant config_value(const vista_value *value)
{
    const variant list = gd_empty(GD(ARRAY));
    switch (value->kind) {
    case VISTA_VALUE_BOOL: return gd_bool(value->number != 0);
    case VISTA_VALUE_NUMBER: return gd_float(value->number);
    case VISTA_VALUE_STRING: return gd_string(value->string);
    case VISTA_VALUE_NUMBERS:
    case VISTA_VALUE_STRINGS:
        for (uint32_t i = 0; i < value->count; i++)
            gd_call(list, "append",
                    value->kind == VISTA_VALUE_NUMBERS ? gd_float(value->numbers[i])
                                                       : gd_string(value->strings[i]));
        return list;
    default: return gd_null;
    }
}
