#include "store/output/output.h"

#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

#include "src/base/memory.h"
#include "src/trace/events.h"
#include "store/bundle/bundle.h"
#include "store/platform/platform.h"
#include "store/platform/working_memory.h"

enum { MAX_PATH = 4096, HEADER_BYTES = 4096, SQLITE_ID_OFFSET = 68 };

#define DATABASE " .db .sqlite .sqlite3"

typedef struct kind_facts {
    const char *noun;
    const char *extensions; /* that are true of it */
    const char *reserved;   /* those of them that let it replace a file that holds something else */
    bool is_closed;         /* other programs read it and go by its name, so no other will do */
    bool is_precious;       /* no other kind replaces it, whatever it is called */
} kind_facts;

static const kind_facts kinds[VISTA_FILE_OTHER + 1] = {
    [VISTA_FILE_WORLD] = {"a world", ".vista" DATABASE, ".vista", .is_precious = true},
    [VISTA_FILE_SHARD] = {"a shard", ".shard" DATABASE, ".shard", .is_precious = true},
    [VISTA_FILE_CACHE] = {"a tile cache", ".cache" DATABASE, "", .is_precious = true},
    [VISTA_FILE_TRACE] = {"a trace", ".trace" DATABASE, "", .is_precious = true},
    [VISTA_FILE_SAVE] = {"a save", ".edits" DATABASE, "", .is_precious = true},
    [VISTA_FILE_MANIFEST] = {"a bundle's manifest", ".json", "", .is_precious = true},
    [VISTA_FILE_BUNDLE] = {"a bundle's folder", "", ""},
    [VISTA_FILE_GLB] = {"a GLB file", ".glb", ".glb", .is_closed = true},
    [VISTA_FILE_PICTURE] = {"a picture", ".png .jpg .jpeg", ".png .jpg .jpeg", .is_closed = true},
    [VISTA_FILE_REPORT] = {"a report", ".html .htm", ".html .htm", .is_closed = true},
    [VISTA_FILE_NAV_GRID] = {"a navigation grid", ".xml", "", .is_closed = true},
    [VISTA_FILE_TILESET] = {"an exported tileset", ".json", "", .is_closed = true},
    [VISTA_FILE_TILES_FOLDER] = {"a tileset's folder", "", ""},
    [VISTA_FILE_HEIGHTS] = {"a GeoTIFF", ".tif .tiff", ".tif .tiff", .is_closed = true},
    [VISTA_FILE_FEATURES] = {"a GeoPackage", ".gpkg", ".gpkg", .is_closed = true},
    [VISTA_FILE_LOG] = {"a log", ".jsonl .ndjson .log .txt", ".jsonl .ndjson .log"},
    [VISTA_FILE_PROFILE] = {"a profile", ".json .trace .txt", ""},
    [VISTA_FILE_BLOB] = {"a blob", ".zst .zstd", ".zst .zstd"},
    /* Formats that we do not write, and that someone might hope for. */
    [VISTA_FILE_OTHER] = {"", ".gltf .obj .mtl .fbx .dae .ply .stl .ac .usd .usdz .blend .b3dm "
                              ".hgt .asc .vrt .pgm .ppm .exr .bmp .tga .gif .webp .dds "
                              ".ktx2 .svg .pdf .csv .tsv .xlsx .parquet .geojson .shp .kml "
                              ".mbtiles .pmtiles .3tz .yaml .yml .toml .md .js .css .wasm .pack "
                              ".zip .gz .tgz .tar .xz .bz2 .7z .mp4"},
};

typedef struct signature {
    vista_file_kind kind;
    size_t offset;
    const char *bytes;
} signature;

static const signature signatures[] = {
    {VISTA_FILE_TRACE, sizeof(vista_event_head), VISTA_TRACE_MAGIC},
    {VISTA_FILE_GLB, 0, "glTF"},
    {VISTA_FILE_PICTURE, 0, "\x89PNG"},
    {VISTA_FILE_PICTURE, 0, "\xff\xd8\xff"},
    {VISTA_FILE_REPORT, 0, "<!doctype html>"},
    {VISTA_FILE_NAV_GRID, 0, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<nav "},
    {VISTA_FILE_TILESET, 0, "{\"asset\":{\"extras\":{\"generator\":\"Vistalod\"}"},
    {VISTA_FILE_LOG, 0, "{\"time\":"},
    {VISTA_FILE_PROFILE, 0, "{\"traceEvents\":"},
    {VISTA_FILE_BLOB, 0, "\x28\xb5\x2f\xfd"},
};

static const char *name_of(const char *path)
{
    for (const char *c = path; *c; c++)
        path = *c == '/' || *c == '\\' ? c + 1 : path;
    return path;
}

/* With its dot; empty if there is none. */
static const char *extension_of(const char *path)
{
    const char *dot = strrchr(name_of(path), '.');
    return dot ? dot : "";
}

bool vista_has_extension(const char *path, const char *extensions)
{
    const char *own = extension_of(path);
    for (const char *each = strchr(extensions, '.'); each; each = strchr(each + 1, '.')) {
        const size_t length = strcspn(each, " ");
        if (strlen(own) == length && !sqlite3_strnicmp(own, each, (int)length))
            return true;
    }
    return false;
}

vista_status vista_output_check_name(const char *path, vista_file_kind kind, vista_error *error)
{
    const kind_facts *own = &kinds[kind];
    if (!*extension_of(path) || vista_has_extension(path, own->extensions))
        return VISTA_OK;
    bool misleads = own->is_closed;
    for (size_t i = 0; i < VISTA_COUNT_OF(kinds); i++)
        misleads = misleads || vista_has_extension(path, kinds[i].extensions);
    if (!misleads)
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s: %s cannot be written as %s; %s%s", path,
                      own->noun, extension_of(path),
                      *own->extensions ? "these extensions work: " : "leave the extension out",
                      own->extensions);
}

/* SQLite reads it, since closing any other descriptor of a database drops this process's locks. */
static vista_status read_header(const char *path, char *header, int size, vista_error *error)
{
    char absolute[MAX_PATH];
    sqlite3 *db = NULL;
    sqlite3_file *file = NULL;
    vista_path_absolute(path, absolute, sizeof absolute); /* or "file:x" would be a URI */
    int result = sqlite3_open_v2(absolute, &db, SQLITE_OPEN_READONLY, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    if (result == SQLITE_OK)
        result = file->pMethods->xRead(file, header, size, 0);
    sqlite3_close(db);
    return result == SQLITE_OK || result == SQLITE_IOERR_SHORT_READ
               ? VISTA_OK
               : VISTA_FAIL(error, result == SQLITE_NOMEM ? VISTA_ERROR_MEMORY : VISTA_ERROR_IO,
                            "%s: it cannot be read (%s), so it was left alone", path,
                            sqlite3_errstr(result));
}

static vista_file_kind kind_of_database(const char *id)
{
    static const char *const ids[] = {[VISTA_FILE_WORLD] = "VIST",
                                      [VISTA_FILE_SHARD] = "VISH",
                                      [VISTA_FILE_CACHE] = "VISC",
                                      [VISTA_FILE_TRACE] = "VISR",
                                      [VISTA_FILE_SAVE] = "VISE"};
    for (size_t kind = 0; kind < VISTA_COUNT_OF(ids); kind++)
        if (!memcmp(id, ids[kind], strlen(ids[kind])))
            return (vista_file_kind)kind;
    return VISTA_FILE_OTHER;
}

static vista_file_kind kind_of(const char *header)
{
    if (!strcmp(header, "SQLite format 3"))
        return kind_of_database(header + SQLITE_ID_OFFSET);
    for (const signature *s = signatures; s < signatures + VISTA_COUNT_OF(signatures); s++)
        if (!memcmp(header + s->offset, s->bytes, strlen(s->bytes)))
            return s->kind;
    const char *key = strstr(header, "\"format\""), *format = "\"" VISTA_BUNDLE_FORMAT "\"";
    const char *value = key ? key + strlen("\"format\"") : "";
    return !strncmp(value + strspn(value, ": "), format, strlen(format)) ? VISTA_FILE_MANIFEST
                                                                         : VISTA_FILE_OTHER;
}

static vista_status check_replaceable(const char *path, uint64_t size, vista_file_kind kind,
                                      vista_error *error)
{
    char header[HEADER_BYTES + 1] = "";
    if (size)
        VISTA_TRY(read_header(path, header, HEADER_BYTES, error));
    const vista_file_kind found = kind_of(header);
    if (found == kind)
        return VISTA_OK;
    if (kinds[found].is_precious)
        return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE,
                          "%s: it is %s and not %s, so it was left alone", path, kinds[found].noun,
                          kinds[kind].noun);
    /* A link's name says nothing of the file that it leads to. */
    if (!vista_is_link(path) && (!size || vista_has_extension(path, kinds[kind].reserved)))
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "%s: it is not %s, so it was left alone", path,
                      kinds[kind].noun);
}

/* SQLite takes over the files of these names beside a database. */
static vista_status check_side_files(const char *path, vista_error *error)
{
    static const char *const endings[] = {"-wal", "-shm", "-journal"};
    for (size_t i = 0; i < VISTA_COUNT_OF(endings); i++) {
        char side[MAX_PATH], header[HEADER_BYTES + 1] = "";
        snprintf(side, sizeof side, "%s%s", path, endings[i]);
        if (read_header(side, header, HEADER_BYTES, NULL) == VISTA_OK &&
            kinds[kind_of(header)].is_precious)
            return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE,
                              "%s: it is %s, and writing %s would replace it", side,
                              kinds[kind_of(header)].noun, path);
    }
    return VISTA_OK;
}

vista_status vista_output_check(const char *path, vista_file_kind kind, vista_error *error)
{
    char folder[MAX_PATH];
    uint64_t size;
    if (!path || !*path)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s needs a path", kinds[kind].noun);
    if (vista_is_folder(path))
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: is a folder, not a file", path);
    snprintf(folder, sizeof folder, "%.*s.", (int)(name_of(path) - path), path);
    if (!vista_is_folder(folder))
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: No such file or directory", path);
    if (vista_file_size(path, &size, NULL) == VISTA_OK)
        VISTA_TRY(check_replaceable(path, size, kind, error));
    if (kind == VISTA_FILE_TRACE)
        VISTA_TRY(check_side_files(path, error));
    return vista_output_check_name(path, kind, error);
}

typedef struct file_search {
    const char *wanted;
    char folder[MAX_PATH];
    bool found;
} file_search;

static void look_at(void *user, const char *name)
{
    file_search *search = user;
    char path[2 * MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", search->folder, name);
    search->found = search->found || vista_is_same_file(path, search->wanted);
}

static void look_at_viewer(file_search *search)
{
    char path[2 * MAX_PATH];
    uint8_t *record = NULL;
    snprintf(path, sizeof path, "%s/" VISTA_VIEWER_RECORD, search->folder);
    vista_file_read(path, VISTA_MAX_BUNDLE_MANIFEST_BYTES, &record, &(size_t){0}, NULL);
    for (char *name = (char *)record, *end;
         name && (name = strstr(name, "  ")) && (end = strchr(name, '\n')); name = end + 1) {
        *end = '\0';
        look_at(search, name + 2);
    }
    vista_working_release(record);
}

/* `bundle` is its folder or its manifest. */
static bool is_in_bundle(const char *path, const char *bundle)
{
    file_search search = {path};
    if (vista_file_size(path, &(uint64_t){0}, NULL) != VISTA_OK)
        return false;
    const int length =
        (int)(vista_is_folder(bundle) ? strlen(bundle) : (size_t)(name_of(bundle) - bundle));
    const char *slash = length ? "/" : "";
    snprintf(search.folder, sizeof search.folder, "%.*s%s.", length, bundle, slash);
    look_at(&search, VISTA_BUNDLE_MANIFEST);
    look_at_viewer(&search);
    snprintf(search.folder, sizeof search.folder, "%.*s%s" VISTA_PACKS_FOLDER, length, bundle,
             slash);
    vista_folder_list(search.folder, look_at, &search, NULL);
    return search.found;
}

vista_status vista_output_check_input(const char *path, const char *input, vista_error *error)
{
    char draft[MAX_PATH];
    if (!path || !input)
        return VISTA_OK;
    snprintf(draft, sizeof draft, "%s" VISTA_DRAFT_ENDING, path);
    if (vista_is_same_file(path, input) || vista_is_same_file(draft, input) ||
        (vista_is_bundle_path(input) && is_in_bundle(path, input)))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "%s: the output is also an input, so it was left alone", path);
    return VISTA_OK;
}
