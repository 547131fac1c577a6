#include "tools/cli/site.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "store/platform.h"
#include "tools/command/command.h"

enum { MAX_FILE_BYTES = 64 << 20 };

#define VIEWER_MARK "content=\"Vistalod viewer\""

typedef struct copier {
    char from[PATH_MAX + 32];
    const char *to;
    vista_status status;
    vista_error *error;
} copier;

static vista_status read_in(const char *folder, const char *name, uint8_t **data, size_t *size,
                            vista_error *error)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return vista_file_read(path, MAX_FILE_BYTES, data, size, error);
}

typedef enum front_page { NO_PAGE, VIEWER_PAGE, OTHER_PAGE } front_page;

static front_page front_page_of(const char *folder)
{
    uint8_t *text;
    size_t size;
    if (read_in(folder, "index.html", &text, &size, NULL) != VISTA_OK)
        return NO_PAGE;
    const bool ours = strstr((const char *)text, VIEWER_MARK);
    free(text);
    return ours ? VIEWER_PAGE : OTHER_PAGE;
}

static vista_status find_viewer(copier *c)
{
    char self[PATH_MAX] = "";
    const char *given = getenv("VISTALOD_VIEWER");
    const char *slash =
        readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? strrchr(self, '/') : NULL;
    if (given)
        snprintf(c->from, sizeof c->from, "%s", given);
    else
        snprintf(c->from, sizeof c->from, "%.*s../share/vistalod/viewer",
                 slash ? (int)(slash + 1 - self) : 0, self);
    if (front_page_of(c->from) != VIEWER_PAGE)
        return VISTA_FAIL(c->error, VISTA_ERROR_NOT_FOUND,
                          "%s: the viewer is not there; scripts/web builds it", c->from);
    if (front_page_of(c->to) == OTHER_PAGE)
        return VISTA_FAIL(c->error, VISTA_ERROR_DUPLICATE,
                          "%s/index.html: it is not the viewer's, so it was left alone", c->to);
    return VISTA_OK;
}

static void copy_file(void *user, const char *name)
{
    copier *c = user;
    char path[2 * PATH_MAX];
    uint8_t *data = NULL;
    size_t size;
    snprintf(path, sizeof path, "%s/%s", c->to, name);
    if (c->status == VISTA_OK)
        c->status = read_in(c->from, name, &data, &size, c->error);
    if (data && c->status == VISTA_OK)
        c->status = vista_file_write(path, data, size, c->error);
    free(data);
}

static void show_progress(double done)
{
    command_progress("packing", done);
}

vista_status site_write(const char *world, const char *folder, bool with_viewer,
                        vista_publication *publication, vista_error *error)
{
    copier c = {.to = folder, .error = error};
    vista_archive archive;
    if (with_viewer)
        VISTA_TRY(find_viewer(&c));
    VISTA_TRY(vista_archive_open(&archive, world, NULL, error));
    publication->progress = show_progress;
    c.status = vista_publish(&archive, folder, publication, error);
    command_progress(NULL, 1);
    vista_archive_close(&archive);
    if (with_viewer && c.status == VISTA_OK)
        VISTA_TRY(vista_folder_list(c.from, copy_file, &c, error));
    return c.status;
}
