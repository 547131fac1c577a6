#include "bake/flightgear/property_list.h"

#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <stdlib.h>

#include "src/base/vector.h"
#include "store/platform/platform.h"

enum { MAX_XML_BYTES = 1 << 24, MAX_DEPTH = 8, MAX_FILES = 4096, MAX_NESTING = 64 };

static bool look_in(const char *folder, const char *name, char path[PATH_MAX])
{
    const int length = snprintf(path, PATH_MAX, "%s/%s", folder, name);
    if (length >= PATH_MAX || vista_is_folder(path))
        return length < PATH_MAX && *name && path[length - 1] == '/';
    return vista_file_size(path, &(uint64_t){0}, NULL) == VISTA_OK;
}

vista_status vista_flightgear_locate(vista_property_reader *reader, const char *folder,
                                     const char *name, int depth, char path[PATH_MAX],
                                     vista_error *error)
{
    const vista_flightgear_spec *spec = reader->spec;
    char plain[PATH_MAX]; /* as written on Windows, it may have backslashes */
    snprintf(plain, sizeof plain, "%s", name + (*name == '/'));
    for (char *c = plain; (c = strchr(c, '\\'));)
        *c = '/';
    bool found = folder && look_in(folder, plain, path);
    for (size_t i = 0; !found && i < spec->sources.count; i++)
        found = look_in(spec->sources.items[i], plain, path);
    for (size_t i = 0; !found && i < spec->models.count; i++) /* it may be Models itself */
        found = look_in(spec->models.items[i], plain, path) ||
                (!strncmp(plain, "Models/", 7) && look_in(spec->models.items[i], plain + 7, path));
    if (!found)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "%s", name);
    if (depth > MAX_DEPTH || ++reader->files > MAX_FILES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                          "%s: models wrap one another more than %d deep, or %d in all", path,
                          MAX_DEPTH, MAX_FILES);
    return VISTA_OK;
}

/* Finds the child, or creates it. NULL when memory runs out. */
static vista_property *child_at(vista_arena *arena, vista_property *parent, const char *name,
                                int index)
{
    vista_property **link = &parent->first;
    for (; *link; link = &(*link)->next)
        if ((*link)->index == index && !strcmp((*link)->name, name))
            return *link;
    vista_property *made = vista_arena_take(arena, 1, sizeof *made);
    if (!made || !(name = vista_arena_print(arena, "%s", name)))
        return NULL;
    *made = (vista_property){name, index, .parent = parent};
    return *link = made;
}

static int index_in(const char *text)
{
    const long index = strtol(text, NULL, 10);
    return (int)VISTA_CLAMP(index, 0, 1 << 30);
}

/* Follows a path such as "../../params/light[1]", whose end may be read only later. */
static bool set_alias(vista_arena *arena, vista_property *node, const char *path)
{
    vista_property *at = node;
    while (*path == '/' && at->parent)
        at = at->parent;
    for (int steps = 0; at && *(path += strspn(path, "/")); path += strcspn(path, "/")) {
        char name[256];
        const size_t length = strcspn(path, "/[");
        snprintf(name, sizeof name, "%.*s", (int)length, path);
        if (!strcmp(name, "..") || ++steps > MAX_NESTING)
            at = at->parent;
        else if (strcmp(name, ".") != 0 &&
                 !(at = child_at(arena, at, name,
                                 path[length] == '[' ? index_in(path + length + 1) : 0)))
            return false;
    }
    node->alias = at;
    return true;
}

static const char *value_of(const vista_property *node)
{
    for (int steps = 0; node && node->alias; steps++)
        node = steps < MAX_NESTING ? node->alias : NULL; /* they may go round */
    return node ? node->value : NULL;
}

bool vista_property_copy(vista_property_reader *reader, const vista_property *from,
                         vista_property *to)
{
    if (value_of(from))
        to->value = value_of(from);
    for (const vista_property *each = from->first; each; each = each->next) {
        vista_property *twin = child_at(&reader->arena, to, each->name, each->index);
        if (!twin || !vista_property_copy(reader, each, twin))
            return false;
    }
    return true;
}

typedef struct reading {
    vista_property_reader *reader;
    const char *path;
    int depth;
    vista_error *error;
} reading;

static const char *attribute(const CPLXMLNode *element, const char *name)
{
    for (const CPLXMLNode *each = element->psChild; each; each = each->psNext)
        if (each->eType == CXT_Attribute && !strcmp(each->pszValue, name))
            return each->psChild ? each->psChild->pszValue : "";
    return NULL;
}

static const char *text_in(vista_arena *arena, const CPLXMLNode *element)
{
    const CPLXMLNode *each = element->psChild;
    while (each && each->eType != CXT_Text)
        each = each->psNext;
    const char *text = each ? each->pszValue + strspn(each->pszValue, " \t\r\n") : "";
    size_t length = strlen(text);
    while (length && strchr(" \t\r\n", text[length - 1]))
        length--;
    return vista_arena_print(arena, "%.*s", (int)length, text);
}

/* How many children of one name an element has had. */
typedef struct tally {
    const char *name;
    int count;
    struct tally *next;
} tally;

/* A child without a number follows the last of its name in the same element. */
static vista_property *next_child(vista_arena *arena, vista_property *parent, tally **counts,
                                  const char *name, const char *number)
{
    while (*counts && strcmp((*counts)->name, name) != 0)
        counts = &(*counts)->next;
    if (!*counts && !(*counts = vista_arena_take(arena, 1, sizeof **counts)))
        return NULL;
    const int index = number ? index_in(number) : (*counts)->count;
    (*counts)->name = name;
    (*counts)->count = VISTA_MAX((*counts)->count, index + 1);
    return child_at(arena, parent, name, index);
}

/* Removes a node that has omit-node, and moves its children up to its parent. */
static bool omit(const reading *r, vista_property *node, tally **counts)
{
    vista_property **link = &node->parent->first;
    while (*link != node)
        link = &(*link)->next;
    *link = node->next;
    for (const vista_property *each = node->first; each; each = each->next) {
        vista_property *twin =
            next_child(&r->reader->arena, node->parent, counts, each->name, NULL);
        if (!twin || !vista_property_copy(r->reader, each, twin))
            return false;
    }
    return true;
}

static vista_status include(const reading *r, const char *name, vista_property *node)
{
    char path[PATH_MAX];
    VISTA_TRY(vista_flightgear_locate(r->reader, CPLGetPath(r->path), name, r->depth + 1, path,
                                      r->error));
    return vista_property_list_read(r->reader, path, r->depth + 1, node, r->error);
}

static vista_status read_element(const reading *r, const CPLXMLNode *element, vista_property *node,
                                 int nesting)
{
    vista_arena *arena = &r->reader->arena;
    tally *counts = NULL;
    if (nesting > MAX_NESTING)
        return VISTA_FAIL(r->error, VISTA_ERROR_LIMIT, "%s: elements are more than %d deep",
                          r->path, MAX_NESTING);
    if (attribute(element, "type"))
        node->alias = NULL;
    if (attribute(element, "alias") && !node->alias &&
        !set_alias(arena, node, attribute(element, "alias")))
        return VISTA_FAIL_MEMORY(r->error);
    if (attribute(element, "include"))
        VISTA_TRY(include(r, attribute(element, "include"), node));
    for (const CPLXMLNode *each = element->psChild; each; each = each->psNext) {
        if (each->eType != CXT_Element)
            continue;
        vista_property *child =
            next_child(arena, node, &counts, each->pszValue, attribute(each, "n"));
        if (!child)
            return VISTA_FAIL_MEMORY(r->error);
        VISTA_TRY(read_element(r, each, child, nesting + 1));
        const char *omitted = attribute(each, "omit-node");
        if (omitted && *omitted == 'y' && !omit(r, child, &counts))
            return VISTA_FAIL_MEMORY(r->error);
    }
    if (!node->first && !(node->value = text_in(arena, element)))
        return VISTA_FAIL_MEMORY(r->error);
    return VISTA_OK;
}

vista_status vista_property_list_read(vista_property_reader *reader, const char *path, int depth,
                                      vista_property *root, vista_error *error)
{
    uint8_t *text; /* not decoded: many files declare ISO-8859-1, as their models' names are */
    size_t length;
    VISTA_TRY(vista_file_read(path, MAX_XML_BYTES, &text, &length, error));
    CPLErrorReset();
    CPLXMLNode *tree = CPLParseXMLString((const char *)text);
    const CPLXMLNode *list = tree ? CPLGetXMLNode(tree, "=PropertyList") : NULL;
    free(text);
    const vista_status status =
        list ? read_element(&(reading){reader, path, depth, error}, list, root, 0)
             : VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: %s", path,
                          *CPLGetLastErrorMsg() ? CPLGetLastErrorMsg() : "it has no PropertyList");
    CPLDestroyXMLNode(tree);
    return status;
}

const vista_property *vista_property_child(const vista_property *node, const char *name)
{
    const vista_property *each = node ? node->first : NULL;
    while (each && (each->index || strcmp(each->name, name) != 0))
        each = each->next;
    return each;
}

const char *vista_property_text(const vista_property *node, const char *name)
{
    const char *value = value_of(name ? vista_property_child(node, name) : node);
    return value ? value : "";
}

double vista_property_number(const vista_property *node, const char *name, double otherwise)
{
    const char *text = vista_property_text(node, name);
    return *text ? CPLAtof(text) : otherwise;
}
