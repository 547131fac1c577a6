/* Implicit tiling: a quadtree or octree whose subtree files say which tiles there are. */
#include <inttypes.h>
#include <stdio.h>

#include "bake/tileset/reader.h"

enum { MAX_SUBTREE_LEVELS = 20, MAX_LEVELS = 60, MAX_URI = 2048 };

typedef struct tiling {
    vista_document *tileset;
    const cJSON *root, *subtrees;
    unsigned axes; /* 2 or 3 */
    uint32_t subtree_levels, levels;
} tiling;

typedef struct tile {
    uint64_t place[4];    /* its level, x, y and z */
    uint32_t local_level; /* within its subtree, as is the next */
    uint64_t morton;
    vista_volume volume;
    vista_tile_context context;
} tile;

static void fill_template(const char *template, const tile *t, char uri[MAX_URI])
{
    static const char *const names[] = {"{level}", "{x}", "{y}", "{z}"};
    size_t length = 0;
    while (*template && length + 24 < MAX_URI) {
        size_t k = 0;
        while (k < VISTA_COUNT_OF(names) && strncmp(template, names[k], strlen(names[k])) != 0)
            k++;
        if (k == VISTA_COUNT_OF(names)) {
            uri[length++] = *template ++;
            continue;
        }
        length += (size_t)snprintf(uri + length, MAX_URI - length, "%" PRIu64, t->place[k]);
        template += strlen(names[k]);
    }
    uri[length] = '\0';
}

static bool is_available(vista_gltf *g, const cJSON *availability, uint64_t bit)
{
    const uint32_t view =
        vista_gltf_index(g, vista_gltf_member(availability, "bitstream"), GLTF_VIEWS);
    if (view == VISTA_NONE)
        return vista_gltf_whole(g, availability, "constant", 0);
    const vista_bytes bits = vista_gltf_view(g, view);
    if (bit / 8 >= bits.size)
        vista_gltf_fail(g, availability, "its bitstream is too short");
    return bit / 8 < bits.size && bits.data[bit / 8] >> bit % 8 & 1;
}

/* A subtree's bits count its tiles level by level. */
static uint64_t bit_of(const tiling *how, const tile *t)
{
    return ((UINT64_C(1) << how->axes * t->local_level) - 1) / ((1u << how->axes) - 1) + t->morton;
}

static bool exists(const tiling *how, vista_gltf *subtree, const tile *t)
{
    if (t->place[0] >= how->levels)
        return false;
    return t->local_level == how->subtree_levels
               ? is_available(subtree, vista_gltf_member(subtree->json, "childSubtreeAvailability"),
                              t->morton)
               : is_available(subtree, vista_gltf_member(subtree->json, "tileAvailability"),
                              bit_of(how, t));
}

static tile child_of(const tiling *how, const tile *parent, unsigned which)
{
    tile child = {{parent->place[0] + 1},
                  parent->local_level + 1,
                  parent->morton << how->axes | which,
                  vista_volume_divide(parent->volume, which, how->axes == 3),
                  parent->context};
    for (unsigned axis = 0; axis < 3; axis++)
        child.place[1 + axis] = parent->place[1 + axis] * 2 + (which >> axis & 1);
    return child;
}

static void take_contents(const tiling *how, vista_gltf *subtree, const tile *t)
{
    vista_gltf *g = &how->tileset->g;
    const cJSON *list = vista_gltf_array(subtree, subtree->json, "contentAvailability");
    const cJSON *availability = list ? list->child : NULL;
    for (const cJSON *c = vista_first_content(g, how->root); c && availability;
         c = vista_next_content(c), availability = availability->next) {
        char uri[MAX_URI];
        fill_template(vista_gltf_text(g, c, "uri"), t, uri);
        if (is_available(subtree, availability, bit_of(how, t)))
            vista_tile_take_content(how->tileset, NULL, c, uri, &t->context);
    }
}

static void visit_subtree(const tiling *how, tile root);

static void visit(const tiling *how, vista_gltf *subtree, const tile *t)
{
    bool has_children = false;
    for (unsigned which = 0; which < 1u << how->axes; which++) {
        tile child = child_of(how, t, which);
        if (!exists(how, subtree, &child))
            continue;
        has_children = true;
        if (!vista_tile_enter(how->tileset, &child.volume, &child.context))
            continue;
        if (child.local_level == how->subtree_levels)
            visit_subtree(how, child);
        else
            visit(how, subtree, &child);
    }
    if (t->context.adds || !has_children)
        take_contents(how, subtree, t);
}

static void parse_subtree(vista_document *d, vista_bytes file)
{
    vista_bytes json = file, binary = {0};
    if (vista_has_magic(file, "subt")) {
        uint64_t words[6]; /* the magic, the version, and two lengths of 64 bits */
        for (size_t i = 0; i < VISTA_COUNT_OF(words); i++)
            words[i] = vista_document_word(d, &file);
        json = vista_document_take(d, &file, words[2] | words[3] << 32);
        binary = vista_document_take(d, &file, words[4] | words[5] << 32);
    }
    vista_document_parse(d, json, binary);
    if (!vista_gltf_member(d->g.json, "tileAvailability"))
        vista_gltf_fail(&d->g, NULL, "not a subtree: it needs tileAvailability");
    d->reader->omitted[VISTA_OMITTED_METADATA] +=
        vista_gltf_member(d->g.json, "propertyTables") != NULL;
}

static void visit_subtree(const tiling *how, tile root)
{
    vista_gltf *g = &how->tileset->g;
    vista_document d;
    char uri[MAX_URI];
    fill_template(vista_gltf_text(g, how->subtrees, "uri"), &root, uri);
    const char *path = vista_document_resolve(how->tileset, how->subtrees, uri);
    if (!vista_gltf_ok(g))
        return;
    vista_document_begin(&d, how->tileset->reader, path);
    parse_subtree(&d, vista_document_load(&d));
    root.local_level = 0;
    root.morton = 0;
    if (exists(how, &d.g, &root))
        visit(how, &d.g, &root);
    vista_gltf_check(g, vista_document_end(&d));
}

void vista_implicit_walk(vista_document *tileset, const cJSON *root, const vista_volume *volume,
                         const vista_tile_context *context)
{
    vista_gltf *g = &tileset->g;
    const cJSON *json = vista_gltf_member(root, "implicitTiling");
    const char *scheme = vista_gltf_text(g, json, "subdivisionScheme");
    const tiling how = {tileset,
                        root,
                        vista_gltf_member(json, "subtrees"),
                        strcmp(scheme, "OCTREE") ? 2 : 3,
                        vista_gltf_whole(g, json, "subtreeLevels", 0),
                        vista_gltf_whole(g, json, "availableLevels", 0)};
    if (how.axes == 2 && strcmp(scheme, "QUADTREE") != 0)
        vista_gltf_fail(g, json, "its subdivisionScheme must be QUADTREE or OCTREE");
    if (!how.subtree_levels || how.subtree_levels > MAX_SUBTREE_LEVELS || !how.levels ||
        how.levels > MAX_LEVELS || !how.subtrees)
        vista_gltf_fail(
            g, json,
            "it needs subtrees, subtreeLevels from 1 to %d and availableLevels from 1 to %d",
            MAX_SUBTREE_LEVELS, MAX_LEVELS);
    visit_subtree(&how, (tile){.volume = *volume, .context = *context});
}
