/* The files of a tileset, in a folder or a .3tz, which is a zip file. */
#include <cpl_vsi.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

#include "bake/base/report.h"
#include "bake/tileset/reader.h"
#include "store/output/output.h"
#include "store/platform/platform.h"

enum { MAX_FILE_BYTES = 1 << 30 };

static vista_status read_zipped(const char *archive, const char *path, vista_arena *arena,
                                vista_bytes *file, vista_error *error)
{
    const char *inside =
        vista_arena_print(arena, "/vsizip/{%s}%s", archive, path + strlen(archive));
    GByte *bytes = NULL;
    vsi_l_offset size = 0;
    if (!inside)
        return VISTA_FAIL_MEMORY(error);
    if (!VSIIngestFile(NULL, inside, &bytes, &size, MAX_FILE_BYTES))
        return VISTA_FAIL(error, VISTA_ERROR_IO,
                          "%s: it is not in the archive, or cannot be unpacked", path);
    *file = (vista_bytes){(uint8_t *)vista_arena_text(arena, (char *)bytes, size), size};
    VSIFree(bytes);
    return file->data ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status read_plain(const vista_model_options *options, const char *path,
                               vista_arena *arena, vista_bytes *file, vista_error *error)
{
    uint8_t *bytes;
    vista_report_input(options->reporter, path);
    VISTA_TRY(vista_output_check_input(options->output, path, error));
    VISTA_TRY(vista_file_read(path, MAX_FILE_BYTES, &bytes, &file->size, error));
    return (file->data = vista_arena_keep(arena, bytes)) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

/* Many tilesets are stored as a server sends them, under the names of the plain files. */
static vista_status gunzip(const char *path, vista_arena *arena, vista_bytes *file,
                           vista_error *error)
{
    enum { SHORTEST = 18, MOST_GAIN = 1032, GZIP = 16 };
    uint32_t size;
    if (file->size < SHORTEST || memcmp(file->data, "\x1f\x8b", 2) != 0)
        return VISTA_OK;
    memcpy(&size, file->data + file->size - sizeof size, sizeof size);
    size = size > MAX_FILE_BYTES || size / MOST_GAIN > file->size ? 0 : size;
    uint8_t *bytes = vista_arena_take(arena, (size_t)size + 1, 1);
    z_stream stream = {file->data, (uInt)file->size, .next_out = bytes, .avail_out = size};
    if (!bytes || inflateInit2(&stream, GZIP + MAX_WBITS) != Z_OK)
        return VISTA_FAIL_MEMORY(error);
    const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END;
    *file = (vista_bytes){bytes, stream.total_out};
    inflateEnd(&stream);
    return is_whole ? VISTA_OK
                    : VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                                 "%s: it is gzipped, and damaged or over 1 GiB", path);
}

static vista_status read_file(const vista_tileset_reader *r, const char *path, vista_arena *arena,
                              vista_bytes *file, vista_error *error)
{
    VISTA_TRY(r->archive ? read_zipped(r->archive, path, arena, file, error)
                         : read_plain(r->options->files, path, arena, file, error));
    return gunzip(path, arena, file, error);
}

vista_status vista_tileset_locate(vista_tileset_reader *r, const char *given, const char **path)
{
    const bool is_folder = vista_is_folder(given);
    if (!is_folder && vista_has_extension(given, ".3tz")) {
        VISTA_TRY(vista_file_size(given, &(uint64_t){0}, r->error));
        r->archive = given;
    }
    *path =
        r->archive || is_folder ? vista_arena_print(&r->arena, "%s/tileset.json", given) : given;
    if (!*path)
        return VISTA_FAIL_MEMORY(r->error);
    const char *slash = strrchr(*path, '/');
    r->folder_length = slash ? (size_t)(slash + 1 - *path) : 0;
    return VISTA_OK;
}

/* `name` is relative, and already decoded. A ".." is undone only within the first tileset's folder.
 */
static const char *join(vista_document *d, const char *name)
{
    const char *beside = d->options.source, *slash = strrchr(beside, '/');
    size_t length = slash ? (size_t)(slash + 1 - beside) : 0;
    char *path = vista_arena_take(&d->g.arena, length + strlen(name) + 1, 1);
    if (!vista_gltf_need(&d->g, path))
        return "";
    memcpy(path, beside, length);
    for (;; name += strcspn(name, "/") + 1) {
        if (!strncmp(name, "../", 3) && length > d->reader->folder_length &&
            strncmp(path + d->reader->folder_length, "../", 3) != 0)
            for (length--; length > d->reader->folder_length && path[length - 1] != '/';)
                length--;
        else if (strncmp(name, "./", 2) != 0)
            break;
    }
    memcpy(path + length, name, strlen(name) + 1);
    return path;
}

static bool is_relative(const char *uri)
{
    return *uri && *uri != '/' && uri[strcspn(uri, ":/?")] != ':';
}

#define NOT_RELATIVE                                                                               \
    "\"%.80s\" is not a relative path; a tileset is read from files, so download it whole"

const char *vista_document_resolve(vista_document *d, const cJSON *place, const char *uri)
{
    char *plain = vista_arena_text(&d->g.arena, uri, strcspn(uri, "?#"));
    if (!is_relative(uri))
        vista_gltf_fail(&d->g, place, NOT_RELATIVE, uri);
    for (char *c = plain; c && (c = strchr(c, '\\'));) /* as tools on Windows write them */
        *c = '/';
    return vista_gltf_need(&d->g, plain) ? join(d, vista_gltf_path_of(&d->g, plain)) : "";
}

static vista_status read_named(void *user, const char *name, vista_arena *arena, vista_bytes *file,
                               vista_error *error)
{
    vista_document *d = user;
    return is_relative(name) ? read_file(d->reader, join(d, name), arena, file, error)
                             : VISTA_FAIL(error, VISTA_ERROR_FORMAT, NOT_RELATIVE, name);
}

static void pass_warning(void *user, const char *message)
{
    const vista_model_options *files = ((const vista_document *)user)->reader->options->files;
    if (files->warn)
        files->warn(files->user, message);
}

void vista_document_begin(vista_document *d, vista_tileset_reader *reader, const char *path)
{
    *d = (vista_document){{.source = &d->source, .error = reader->error},
                          reader,
                          {.options = &d->options, .read_named = read_named},
                          {path, .warn = pass_warning, .user = d}};
}

vista_bytes vista_document_load(vista_document *d)
{
    vista_bytes file = {0};
    if (vista_gltf_check(
            &d->g, read_file(d->reader, d->options.source, &d->source.arena, &file, d->g.error)))
        return file;
    d->reader->is_blamed = true;
    return (vista_bytes){0};
}

void vista_document_parse(vista_document *d, vista_bytes json, vista_bytes binary)
{
    while (json.size && !json.data[json.size - 1]) /* some writers pad it with zeros */
        json.size--;
    d->g.chunk = binary;
    vista_gltf_take_json(&d->g, json.size ? json : (vista_bytes){(const uint8_t *)"{}", 2});
}

vista_status vista_document_end(vista_document *d)
{
    if (!vista_gltf_ok(&d->g) && !d->reader->is_blamed) {
        vista_error_prefix(d->g.error, "%s", d->options.source);
        d->reader->is_blamed = true;
    }
    vista_source_free(&d->source);
    return vista_gltf_close(&d->g);
}

vista_bytes vista_document_take(vista_document *d, vista_bytes *rest, uint64_t size)
{
    const vista_bytes taken = {rest->data, size};
    if (size > rest->size)
        vista_gltf_fail(&d->g, NULL, "it is cut short, or the lengths in its header are wrong");
    if (!vista_gltf_ok(&d->g) || !size)
        return (vista_bytes){0};
    *rest = (vista_bytes){rest->data + size, rest->size - size};
    return taken;
}

uint32_t vista_document_word(vista_document *d, vista_bytes *rest)
{
    uint32_t word = 0;
    const vista_bytes bytes = vista_document_take(d, rest, sizeof word);
    if (bytes.size)
        memcpy(&word, bytes.data, sizeof word);
    return word;
}
