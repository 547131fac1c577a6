/* Finding and reading the .stg files. */
#include "bake/flightgear/scenery.h"

#include <stdlib.h>
#include <vistalod/world.h>

#include "bake/flightgear/btg.h"
#include "bake/geodetic/plane.h"
#include "store/platform/platform.h"

enum {
    MAX_STG_BYTES = 1 << 26,
    FOLDER_DEPTH = 2,
    MOST_NAMED = 5,
    NAME_LENGTH = 80,
    MOST_KEPT_APART = 1000
};

static const char *const parts[] = {"Terrain", "Objects", "Buildings",
                                    "Roads",   "Pylons",  "Details"};

bool vista_scenery_omit(vista_scenery *s, const char *cause, const char *what, const char *path,
                        size_t line)
{
    for (int pass = 0; pass < 2; pass++) {
        VISTA_EACH (vista_omission, known, s->omissions)
            if (known->cause == cause && !strncmp(known->what, what, NAME_LENGTH))
                return ++known->count;
        if (s->omissions.count < MOST_KEPT_APART)
            break;
        what = "others";
    }
    const vista_omission first = {cause, vista_arena_print(&s->arena, "%.*s", NAME_LENGTH, what),
                                  line ? vista_arena_print(&s->arena, "%s, line %zu", path, line)
                                       : vista_arena_print(&s->arena, "%s", path),
                                  1};
    return first.what && first.place && VISTA_PUSH(NULL, s->omissions, first);
}

static void warn_of_cause(const vista_scenery *scenery, const vista_reporter *reporter,
                          const vista_omission *first)
{
    char names[MOST_NAMED * 112] = "";
    size_t total = 0, kinds = 0;
    VISTA_EACH (const vista_omission, each, scenery->omissions) {
        const size_t length = strlen(names);
        if (each->cause != first->cause)
            continue;
        total += each->count;
        if (kinds++ < MOST_NAMED)
            snprintf(names + length, sizeof names - length, "%s%s (%zu)", length ? ", " : "",
                     each->what, each->count);
    }
    char rest[48] = "";
    if (kinds > MOST_NAMED)
        snprintf(rest, sizeof rest, " and %zu more%s", kinds - MOST_NAMED,
                 scenery->omissions.count < MOST_KEPT_APART ? "" : " at least");
    vista_warn(reporter, "%s: the first of %zu %s: %s%s", first->place, total, first->cause, names,
               rest);
}

void vista_scenery_warn(const vista_scenery *scenery, const vista_reporter *reporter)
{
    VISTA_EACH (const vista_omission, each, scenery->omissions) {
        const vista_omission *first = scenery->omissions.items;
        while (first->cause != each->cause)
            first++;
        if (first == each)
            warn_of_cause(scenery, reporter, first);
    }
}

typedef struct walk {
    const vista_layout *layout;
    vista_scenery *scenery;
    vista_stg_file file; /* what those in the folder share */
    int depth;
    vista_status *status;
    vista_error *error;
} walk;

static vista_status add_file(const walk *w, const char *name, const char *path)
{
    vista_scenery *s = w->scenery;
    vista_stg_file file = w->file;
    char *end;
    const unsigned long index = strtoul(name, &end, 10);
    double a[4];
    file.path = path;
    file.bucket = (uint32_t)VISTA_MIN(index, UINT32_MAX);
    if (end == name || strncmp(end, ".stg", 4) != 0 || !vista_bucket_area(file.bucket, a))
        return vista_scenery_omit(s, "files left out, as they are not named after a bucket", name,
                                  path, 0)
                   ? VISTA_OK
                   : VISTA_FAIL_MEMORY(w->error);
    const vista_rect rect = {vista_plane_point(a[0], a[3]), vista_plane_point(a[2], a[1])};
    return !vista_area_meets(w->layout, vista_rect_grown(rect, -1e-6)) ||
                   VISTA_PUSH(NULL, s->files, file)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(w->error);
}

static vista_status walk_folder(walk w, const char *folder);

static void visit(void *user, const char *name)
{
    const walk *w = user;
    const char *ending = strstr(name, ".stg");
    const bool is_stg = ending && (!ending[4] || !strcmp(ending + 4, ".gz"));
    if (*w->status != VISTA_OK || *name == '.' || (!is_stg && w->depth > FOLDER_DEPTH))
        return;
    const char *path = vista_arena_print(&w->scenery->arena, "%s/%s", w->file.folder, name);
    *w->status = !path                   ? VISTA_FAIL_MEMORY(w->error)
                 : is_stg                ? add_file(w, name, path)
                 : vista_is_folder(path) ? walk_folder(*w, path)
                                         : VISTA_OK;
}

static vista_status walk_folder(walk w, const char *folder)
{
    vista_status status = VISTA_OK;
    w.file.folder = folder;
    w.status = &status;
    w.depth++;
    VISTA_TRY(vista_folder_list(folder, visit, &w, w.error));
    return status;
}

static vista_status walk_root(const vista_layout *layout, vista_scenery *scenery,
                              const vista_flightgear_spec *flightgear, uint32_t root,
                              vista_error *error)
{
    const char *path = flightgear->sources.items[root];
    bool has_any = false;
    for (uint32_t part = 0; part < VISTA_COUNT_OF(parts); part++) {
        const char *folder = vista_arena_print(
            &scenery->arena, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", parts[part]);
        if (!folder)
            return VISTA_FAIL_MEMORY(error);
        if (!vista_is_folder(folder))
            continue;
        has_any = true;
        VISTA_TRY(walk_folder(
            (walk){layout, scenery, {.root = root, .order = part}, .error = error}, folder));
    }
    return has_any ? VISTA_OK
                   : VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                                "%s: not FlightGear scenery: it has no folder Terrain or Objects",
                                path);
}

static int compare_files(const void *left, const void *right)
{
    const vista_stg_file *a = left, *b = right;
    const uint32_t first[] = {a->bucket, a->root, a->order};
    const uint32_t second[] = {b->bucket, b->root, b->order};
    for (size_t i = 0; i < VISTA_COUNT_OF(first); i++)
        if (first[i] != second[i])
            return first[i] < second[i] ? -1 : 1;
    return strcmp(a->path, b->path);
}

static bool exists(const char *path)
{
    return vista_file_size(path, &(uint64_t){0}, NULL) == VISTA_OK;
}

static bool add_ground(vista_scenery *s, const vista_stg_object *o)
{
    const char *plain = vista_arena_print(&s->arena, "%s/%s", o->file->folder, o->line.name);
    const char *path =
        !plain || exists(plain) ? plain : vista_arena_print(&s->arena, "%s.gz", plain);
    if (path && !exists(path))
        return vista_scenery_omit(s, "terrain files that are missing", o->line.name, o->file->path,
                                  o->number);
    return path &&
           VISTA_PUSH(NULL, s->ground,
                      (vista_btg_file){o->file->bucket, o->line.kind == VISTA_STG_BASE, path});
}

static bool add_line(vista_scenery *s, vista_stg_object o)
{
    const char *cause = "lines left out, as they cannot be read";
    switch (o.line.kind) {
    case VISTA_STG_BLANK: return true;
    case VISTA_STG_BASE:
    case VISTA_STG_AIRPORT: return add_ground(s, &o);
    case VISTA_STG_STATIC:
    case VISTA_STG_SHARED:
    case VISTA_STG_SIGN:
        o.line.token = NULL;
        o.line.name = vista_arena_print(&s->arena, "%s", o.line.name);
        return o.line.name && (o.line.kind == VISTA_STG_SIGN ? VISTA_PUSH(NULL, s->signs, o)
                                                             : VISTA_PUSH(NULL, s->objects, o));
    case VISTA_STG_UNBAKED: cause = "lights and lists left out"; break;
    case VISTA_STG_UNKNOWN: cause = "unknown lines left out"; break;
    case VISTA_STG_MALFORMED: break;
    }
    return vista_scenery_omit(s, cause, o.line.token, o.file->path, o.number);
}

static vista_status read_file(vista_scenery *s, const vista_stg_file *file, bool *has_base,
                              vista_error *error)
{
    vista_buffer bytes = {0};
    vista_status status = vista_unzip(file->path, MAX_STG_BYTES, &bytes, error);
    if (status == VISTA_OK && bytes.count && memchr(bytes.items, 0, bytes.count))
        status = VISTA_FAIL(error, VISTA_ERROR_FORMAT, "not a text file");
    if (status == VISTA_OK && !VISTA_PUSH(NULL, bytes, 0))
        status = VISTA_FAIL_MEMORY(error);
    char *text = (char *)bytes.items; /* not decoded: comments come in any code page */
    if (status == VISTA_OK && !strncmp(text, "\xef\xbb\xbf", 3))
        text += 3;
    vista_stg_object o = {.file = file};
    for (char *rest = text; status == VISTA_OK && vista_stg_next(&rest, &o.line);) {
        const bool is_base = o.line.kind == VISTA_STG_BASE;
        o.number++;
        if (!(is_base && *has_base) && !add_line(s, o))
            status = VISTA_FAIL_MEMORY(error);
        *has_base |= is_base;
    }
    if (status != VISTA_OK)
        vista_error_prefix(error, "%s", file->path);
    VISTA_FREE_ARRAY(NULL, bytes);
    return status;
}

/* As in FlightGear, the first root that has a bucket's terrain hides those after it. */
static vista_status read_files(vista_scenery *scenery, const vista_reporter *reporter,
                               vista_error *error)
{
    vista_scenery *s = scenery;
    const vista_stg_file *last = NULL;
    bool has_base = false;
    VISTA_EACH (const vista_stg_file, file, s->files) {
        has_base &= last && last->bucket == file->bucket;
        if (has_base && last->root != file->root)
            continue;
        VISTA_TRY(read_file(s, file, &has_base, error));
        last = file;
        VISTA_TRY(vista_report_progress(
            reporter, "scenery", (double)(file - s->files.items) / (double)s->files.count, error));
    }
    return VISTA_OK;
}

bool vista_scenery_has_terrain(const vista_scenery *s, uint32_t bucket)
{
    const vista_btg_file *end = s->ground.items + s->ground.count;
    for (const vista_btg_file *f = vista_scenery_find(s, bucket); f < end && f->bucket == bucket;
         f++)
        if (f->is_base)
            return true;
    return false;
}

static bool note_stray_airports(vista_scenery *s)
{
    VISTA_EACH (const vista_btg_file, file, s->ground) {
        if (!vista_scenery_has_terrain(s, file->bucket) &&
            !vista_scenery_omit(s, "airports left out, as their buckets have no terrain",
                                strrchr(file->path, '/') + 1, file->path, 0))
            return false;
    }
    return true;
}

vista_status vista_scenery_scan(const vista_layout *layout, vista_scenery *scenery,
                                const vista_flightgear_spec *flightgear,
                                const vista_area_spec *area_spec, const vista_reporter *reporter,
                                vista_error *error)
{
    const vista_texts roots = flightgear->sources, models = flightgear->models;

    vista_scenery *s = scenery;
    for (size_t i = 0; i < models.count; i++)
        if (!vista_is_folder(models.items[i]))
            return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                              "%s: flightgear.models names it, and it is no folder",
                              models.items[i]);
    for (uint32_t root = 0; root < roots.count; root++)
        VISTA_TRY(walk_root(layout, scenery, flightgear, root, error));
    if (s->files.count == 0)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "%s: it has no .stg file%s", roots.items[0],
                          isnan(area_spec->lon[0]) ? "" : " in the \"area\"");
    qsort(s->files.items, s->files.count, sizeof *s->files.items, compare_files);
    VISTA_TRY(read_files(scenery, reporter, error));
    if (s->ground.count == 0)
        vista_warn(reporter, "%s: no .stg file names any terrain, so all is sea", roots.items[0]);
    return note_stray_airports(s) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

const vista_btg_file *vista_scenery_find(const vista_scenery *s, uint32_t bucket)
{
    size_t low = 0;
    for (size_t high = s->ground.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (s->ground.items[middle].bucket < bucket)
            low = middle + 1;
        else
            high = middle;
    }
    return s->ground.items + low;
}

void vista_scenery_free(vista_scenery *s)
{
    vista_arena_free(&s->arena);
    VISTA_FREE_ARRAY(NULL, s->files);
    VISTA_FREE_ARRAY(NULL, s->ground);
    VISTA_FREE_ARRAY(NULL, s->objects);
    VISTA_FREE_ARRAY(NULL, s->signs);
    VISTA_FREE_ARRAY(NULL, s->omissions);
}
