#include "tools/baking/watch.h"

#include <ctype.h>
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "src/base/hash.h"
#include "tools/command/stamp.h"

enum { MAX_PATH = 4096, DEEPEST = 8 };

/* What one input stands for is summed, so its order does not count. */
typedef struct survey {
    const watch *watch;
    const char *folder;
    const char *stem; /* of the names to take; NULL takes all, and goes into folders */
    size_t stem_length;
    int depth;
    uint64_t sum;
} survey;

static bool is_output(const watch *w, const char *path)
{
    const char *ending = strrchr(path, '.');
    return vista_is_same_file(path, w->output) || (ending && !strcmp(ending, VISTA_DRAFT_ENDING));
}

/* Other worlds, and notes of the same name, are not what a raster or a list keeps beside it. */
static bool is_side_file(const survey *s, const char *name)
{
    static const char kinds[] = ".prj.tfw.tifw.pgw.jgw.wld.xml.hdr.dbf.shx.cpg.csvt.msk.";
    char ending[16];
    const char *dot = strrchr(name, '.');
    snprintf(ending, sizeof ending, "%s.", dot ? dot : name);
    for (char *letter = ending; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return dot && !strncmp(name, s->stem, s->stem_length) && name[s->stem_length] == '.' &&
           strstr(kinds, ending);
}

static uint64_t stamp_path(const watch *w, const char *path, int depth);

static void take_name(void *user, const char *name)
{
    survey *s = user;
    char path[MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", s->folder, name);
    if (!s->stem || is_side_file(s, name))
        s->sum += stamp_path(s->watch, path, s->depth + 1);
}

static uint64_t stamp_path(const watch *w, const char *path, int depth)
{
    survey inside = {w, path, .depth = depth};
    if (!vista_is_folder(path))
        return is_output(w, path) ? 0 : vista_hash_mix(vista_hash_string(path), stamp_file(path));
    if (depth < DEEPEST)
        vista_folder_list(path, take_name, &inside, NULL);
    return inside.sum;
}

static uint64_t stamp_side_files(const watch *w, const char *path)
{
    char folder[MAX_PATH];
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path,
               *dot = strrchr(name, '.');
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    survey beside = {w, folder, name, dot ? (size_t)(dot - name) : strlen(name)};
    vista_folder_list(folder, take_name, &beside, NULL);
    return beside.sum;
}

/* A path such as "maps.zip/dem.tif" leads through a file. */
static uint64_t stamp_archive(const char *path)
{
    char outer[MAX_PATH];
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
        snprintf(outer, sizeof outer, "%.*s", (int)(slash - path), path);
        if (slash - path > 4 && !strncasecmp(slash - 4, ".zip", 4) && !vista_is_folder(outer))
            return stamp_file(outer);
    }
    return 0;
}

static uint64_t stamp_input(const watch *w, const char *input)
{
    glob_t found = {0};
    uint64_t sum = stamp_path(w, input, 0) + stamp_side_files(w, input) + stamp_archive(input);
    if (strpbrk(input, "*?[") && glob(input, GLOB_NOSORT, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            sum += stamp_path(w, found.gl_pathv[i], 0);
    globfree(&found);
    return sum;
}

void watch_add(void *user, const char *path)
{
    watch *w = user;
    const uint64_t hash = vista_hash_string(path);
    vista_monitor_enter(w->monitor);
    if (vista_index_find(&w->by_path, hash) == VISTA_NONE) {
        const watched input = {vista_copy_string(NULL, path), stamp_input(w, path)};
        if (input.path && VISTA_PUSH(NULL, w->inputs, input))
            vista_index_put(NULL, &w->by_path, hash, 0);
        else
            vista_release(NULL, input.path);
    }
    vista_monitor_leave(w->monitor);
}

static bool has_changed(watch *w)
{
    bool changed = false;
    VISTA_EACH (watched, input, w->inputs) {
        const uint64_t before = input->stamp;
        changed |= (input->stamp = stamp_input(w, input->path)) != before;
    }
    return changed;
}

/* A long list of files is looked at less often, so that watching takes a small share of a core. */
void watch_wait(watch *w)
{
    for (double start = vista_clock(); !has_changed(w); start = vista_clock())
        vista_sleep(fmax(STAMP_INTERVAL, 5 * (vista_clock() - start)));
    do
        vista_sleep(STAMP_INTERVAL / 2);
    while (has_changed(w));
}
