/* Finding the files that a model names. Exporters write the path that a file had on the artist's
 * machine, where letter case did not count. */
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "bake/model/source/source.h"
#include "store/platform/platform.h"

enum { MAX_IMAGE_BYTES = 256 << 20, MAX_PATH = 4096 };

/* Respells `name`, the end of `path`, as the first entry of its folder that differs only in case.
 */
static bool respell(char *path, char *name)
{
    char first = *name;
    *name = '\0';
    char **entries = VSIReadDir(*path ? path : ".");
    *name = first;
    const char *best = NULL;
    for (char **entry = entries; entry && *entry; entry++)
        if (!strcasecmp(*entry, name) && (!best || strcmp(*entry, best) < 0))
            best = *entry;
    if (best)
        memcpy(name, best, strlen(best) + 1);
    CSLDestroy(entries);
    return best;
}

/* Whether the path leads somewhere once the names from `own` on are respelled. */
static bool resolve(char *path, size_t own)
{
    bool found = true;
    for (char *name = path + own, *end; found && *name; name = end + (*end != '\0')) {
        end = name + strcspn(name, "/");
        char after = *end;
        *end = '\0';
        found = end == name || !access(path, F_OK) || respell(path, name);
        *end = after;
    }
    return found;
}

/* Returns the length of the folder that it puts first. */
static size_t join(char path[MAX_PATH], const char *beside, const char *within, const char *name)
{
    const char *slash = strrchr(beside, '/');
    size_t folder = slash && *name != '/' ? (size_t)(slash + 1 - beside) : 0;
    folder = VISTA_MIN(folder, MAX_PATH - 1);
    snprintf(path, MAX_PATH, "%.*s%s%s", (int)folder, beside, within, name);
    for (char *c = path + folder; *c; c++)
        if (*c == '\\')
            *c = '/';
    return folder;
}

/* Tries the name, then ever shorter ends of it, then the folder that asset stores use. */
static bool search(char path[MAX_PATH], const char *beside, const char *name)
{
    for (;; name += strcspn(name, "/\\") + 1) {
        if (*name && resolve(path, join(path, beside, "", name)))
            return true;
        if (!strpbrk(name, "/\\"))
            return *name && resolve(path, join(path, beside, "textures/", name));
    }
}

bool vista_source_has_file(const vista_source_model *source, const char *name)
{
    char path[MAX_PATH];
    return search(path, source->options->source, name);
}

const char *vista_source_locate(vista_source_model *source, const char *beside, const char *name)
{
    char path[MAX_PATH];
    const char *own = source->options->source;
    if (!(beside && search(path, beside, name)) && !search(path, own, name))
        join(path, beside ? beside : own, "", name);
    const char *kept = vista_arena_text(&source->arena, path, strlen(path));
    return kept && VISTA_PUSH(NULL, source->files, kept) ? kept : NULL;
}

vista_status vista_source_read_named(vista_source_model *source, const char *beside,
                                     const char *name, size_t limit, vista_arena *arena,
                                     const char **path, vista_bytes *file, vista_error *error)
{
    uint8_t *bytes;
    *path = source->read_named ? vista_arena_text(&source->arena, name, strlen(name))
                               : vista_source_locate(source, beside, name);
    if (!*path)
        return VISTA_FAIL_MEMORY(error);
    if (source->read_named)
        return source->read_named(source->options->user, name, arena, file, error);
    VISTA_TRY(vista_file_read(*path, limit, &bytes, &file->size, error));
    return (file->data = vista_arena_keep(arena, bytes)) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

vista_status vista_source_load_image(vista_source_model *source, const char *beside,
                                     const char *name, vista_source_image *image,
                                     vista_error *error)
{
    const vista_model_options *options = source->options;
    vista_bytes file = {0};
    vista_error missing;
    *image = (vista_source_image){0};
    const vista_status status =
        vista_source_read_named(source, options->texture_folder ? options->texture_folder : beside,
                                options->texture ? options->texture : name, MAX_IMAGE_BYTES,
                                &source->arena, &image->name, &file, &missing);
    if (status == VISTA_ERROR_MEMORY)
        return VISTA_FAIL_MEMORY(error);
    if (status != VISTA_OK)
        vista_source_warn(source, "a texture is left out: %s", missing.message);
    else if (!file.size)
        vista_source_warn(source, "a texture is left out: %s: the file is empty", image->name);
    else
        image->file = file;
    return VISTA_OK;
}
