/* A record beside the viewer has the hash of each file that we wrote, which tells it from one that
 * the site has put in its place. Where there is no record, the viewer's index.html vouches for the
 * other files. */
#include "tools/cli/viewer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

#include "src/bundle/format.h"
#include "store/platform/buffer.h"
#include "store/platform/platform.h"
#include "tools/command/system.h"

enum { MAX_FILE_BYTES = 64 << 20 };

#define VIEWER_MARK "content=\"Vistalod viewer\""

typedef struct installer installer;
typedef vista_status file_step(installer *in, const char *name);

struct installer {
    char from[MAX_PATH_BYTES + 32];
    const char *to;
    char *record; /* NULL if the folder has none */
    bool has_viewer_page;
    vista_buffer lines; /* of the next record */
    file_step *step;
    vista_status status;
    vista_error *error;
};

typedef struct file_path {
    char text[2 * MAX_PATH_BYTES];
} file_path;

typedef struct record_line {
    char text[MAX_NAME_BYTES + 32];
} record_line;

static file_path path_in(const char *folder, const char *name)
{
    file_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

/* NULL if it cannot be read. */
static char *read_text(const char *folder, const char *name)
{
    uint8_t *text = NULL;
    vista_file_read(path_in(folder, name).text, MAX_FILE_BYTES, &text, &(size_t){0}, NULL);
    return (char *)text;
}

static bool has_viewer_page(const char *folder)
{
    char *page = read_text(folder, "index.html");
    const bool is_viewer = page && strstr(page, VIEWER_MARK);
    free(page);
    return is_viewer;
}

static vista_status describe(const char *folder, const char *name, record_line *line,
                             vista_error *error)
{
    uint8_t *data;
    size_t size;
    VISTA_TRY(vista_file_read(path_in(folder, name).text, MAX_FILE_BYTES, &data, &size, error));
    snprintf(line->text, sizeof line->text, "%016" PRIx64 "  %s\n", (uint64_t)XXH64(data, size, 0),
             name);
    free(data);
    return VISTA_OK;
}

static vista_status note(installer *in, const record_line *line)
{
    return vista_buffer_append(&in->lines, line->text, strlen(line->text))
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(in->error);
}

/* Notes both the file that is there and the one that will be. */
static vista_status check_file(installer *in, const char *name)
{
    const file_path path = path_in(in->to, name);
    record_line next, present;
    VISTA_TRY(describe(in->from, name, &next, in->error));
    VISTA_TRY(note(in, &next));
    if (access(path.text, F_OK) != 0 && !vista_is_link(path.text))
        return VISTA_OK;
    if (describe(in->to, name, &present, NULL) == VISTA_OK &&
        (!strcmp(present.text, next.text) ||
         (in->record ? strstr(in->record, present.text) != NULL : in->has_viewer_page)))
        return note(in, &present);
    return VISTA_FAIL(in->error, VISTA_ERROR_DUPLICATE,
                      "%s: it is not as the viewer wrote it, so it was left alone; move it, or "
                      "bundle into a folder of its own",
                      path.text);
}

static vista_status copy_file(installer *in, const char *name)
{
    uint8_t *data;
    size_t size;
    record_line line;
    VISTA_TRY(
        vista_file_read(path_in(in->from, name).text, MAX_FILE_BYTES, &data, &size, in->error));
    const vista_status status = vista_file_write(path_in(in->to, name).text, data, size, in->error);
    free(data);
    VISTA_TRY(status);
    VISTA_TRY(describe(in->to, name, &line, in->error));
    return note(in, &line);
}

static void take_step(void *user, const char *name)
{
    installer *in = user;
    if (in->status == VISTA_OK)
        in->status = in->step(in, name);
}

static vista_status for_each_file(installer *in, file_step *step)
{
    in->step = step;
    in->lines.count = 0;
    VISTA_TRY(vista_folder_list(in->from, take_step, in, in->error));
    return in->status;
}

static vista_status find_viewer(installer *in)
{
    const char *given = getenv("VISTALOD_VIEWER");
    if (given)
        snprintf(in->from, sizeof in->from, "%s", given);
    else
        system_shared_file("viewer", in->from, sizeof in->from);
    return has_viewer_page(in->from)
               ? VISTA_OK
               : VISTA_FAIL(in->error, VISTA_ERROR_NOT_FOUND,
                            "%s: the viewer is not there; scripts/web builds it", in->from);
}

static vista_status write_record(const installer *in)
{
    return vista_file_write(path_in(in->to, VISTA_VIEWER_RECORD).text, in->lines.items,
                            in->lines.count, in->error);
}

static vista_status check(installer *in)
{
    VISTA_TRY(find_viewer(in));
    return for_each_file(in, check_file);
}

/* The first record has old and new files alike, so that the next run can finish a killed one. */
static vista_status install(installer *in)
{
    VISTA_TRY(check(in));
    VISTA_TRY(write_record(in));
    VISTA_TRY(for_each_file(in, copy_file));
    return write_record(in);
}

static vista_status run(vista_status (*job)(installer *), const char *folder, vista_error *error)
{
    installer in = {.to = folder,
                    .record = read_text(folder, VISTA_VIEWER_RECORD),
                    .has_viewer_page = has_viewer_page(folder),
                    .error = error};
    const vista_status status = job(&in);
    free(in.record);
    VISTA_FREE_ARRAY(NULL, in.lines);
    return status;
}

vista_status viewer_check(const char *folder, vista_error *error)
{
    return run(check, folder, error);
}

vista_status viewer_install(const char *folder, vista_error *error)
{
    return run(install, folder, error);
}
