#include "bake/flightgear/daytime.h"

#include <cpl_conv.h>

#include "bake/model/source/source.h"

/* An object that appears only beyond this many metres is a coarse level, and is left out. */
enum { CLOSE_BY = 20 };

/* Any other of the simulator's properties counts as unset: 0, false or empty. So
 * the lamps are off, and osm2city's lightmap factor is 0. */
static const char *simulated(const char *path)
{
    static const char *const known[][2] = {{"sim/time/sun-angle-rad", "0.5"},
                                           {"sim/time/local-day-seconds", "43200"},
                                           {"sim/startup/season", "summer"},
                                           {"sim/rendering/static-lod/detailed", "1500"},
                                           {"sim/rendering/static-lod/rough", "9000"},
                                           {"sim/rendering/static-lod/bare", "30000"},
                                           {"rendering/scene/diffuse/red", "1"},
                                           {"rendering/scene/diffuse/green", "1"},
                                           {"rendering/scene/diffuse/blue", "1"},
                                           {"environment/visibility-m", "30000"},
                                           {"environment/ground-visibility-m", "30000"},
                                           {"environment/temperature-degc", "15"}};
    for (size_t i = 0; i < VISTA_COUNT_OF(known); i++)
        if (!strcmp(path + (*path == '/'), known[i][0]))
            return known[i][1];
    return "";
}

static bool as_number(const char *text, double *number)
{
    char *end;
    *number = CPLStrtod(text, &end) + !strcmp(text, "true");
    return !*end || !strcmp(text, "true") || !strcmp(text, "false");
}

static bool is_operand(const vista_property *node)
{
    return !strcmp(node->name, "property") || !strcmp(node->name, "value");
}

/* Properties are taken as operands before values, whatever their order in the file. */
static int compare(const vista_property *test)
{
    const char *sides[2] = {"", ""};
    int count = 0;
    for (int pass = 0; pass < 2; pass++)
        for (const vista_property *each = test->first; each && count < 2; each = each->next)
            if (is_operand(each) && (*each->name == 'v') == pass) {
                const char *text = vista_property_text(each, NULL);
                sides[count++] = pass ? text : simulated(text);
            }
    double a, b;
    return as_number(sides[0], &a) && as_number(sides[1], &b) ? (a > b) - (a < b)
                                                              : strcmp(sides[0], sides[1]);
}

static bool holds(const vista_property *test, bool otherwise);

/* Whether any of the tests within comes out as `outcome`. */
static bool any_is(const vista_property *node, bool outcome)
{
    for (const vista_property *each = node->first; each; each = each->next)
        if (holds(each, !outcome) == outcome)
            return true;
    return false;
}

/* `otherwise` is for an element that is no test. */
static bool holds(const vista_property *test, bool otherwise)
{
    static const struct {
        const char *name;
        bool when[3]; /* less, equal, greater */
    } comparisons[] = {{"less-than", {1, 0, 0}},    {"less-than-equals", {1, 1, 0}},
                       {"greater-than", {0, 0, 1}}, {"greater-than-equals", {0, 1, 1}},
                       {"equals", {0, 1, 0}},       {"not-equals", {1, 0, 1}}};
    for (size_t i = 0; i < VISTA_COUNT_OF(comparisons); i++)
        if (!strcmp(test->name, comparisons[i].name)) {
            const int order = compare(test);
            return comparisons[i].when[1 + (order > 0) - (order < 0)];
        }
    if (!strcmp(test->name, "property"))
        return CPLAtof(simulated(vista_property_text(test, NULL))) != 0;
    if (!strcmp(test->name, "and") || !strcmp(test->name, "not"))
        return any_is(test, false) == (*test->name == 'n');
    if (!strcmp(test->name, "or"))
        return any_is(test, true);
    return strcmp(test->name, "false") != 0 && (otherwise || !strcmp(test->name, "true"));
}

bool vista_holds_by_day(const vista_property *node)
{
    const vista_property *condition = vista_property_child(node, "condition");
    return !condition || !any_is(condition, false);
}

static bool has_type(const vista_property *animation, const char *type)
{
    return !strcmp(vista_property_text(animation, "type"), type);
}

static double range_start(const vista_property *range)
{
    const char *property = vista_property_text(range, "min-property");
    const double factor = vista_property_number(range, "min-factor", 1);
    return *property ? CPLAtof(simulated(property)) * factor +
                           vista_property_number(range, "min-offset", 0)
                     : vista_property_number(range, "min-m", 0) * factor;
}

static bool hides(const vista_property *animation)
{
    if (has_type(animation, "select")) /* without a condition, it removes its objects */
        return !vista_property_child(animation, "condition") || !vista_holds_by_day(animation);
    if (has_type(animation, "range"))
        return vista_holds_by_day(animation) && range_start(animation) > CLOSE_BY;
    /* These are lamps' beams and halos. */
    return has_type(animation, "light") || has_type(animation, "flash") ||
           has_type(animation, "dist-scale");
}

/* An animation's name makes a group of its objects, which another may hide. One that is timed shows
 * its objects in turn, and the first is kept. */
static const char *hide(vista_arena *arena, const vista_property *animation, const char *hidden,
                        bool *hides_all)
{
    const bool all =
        hides(animation) || vista_is_listed(hidden, vista_property_text(animation, "name"));
    int count = 0;
    VISTA_EACH_PROPERTY (object, animation, "object-name") {
        const char *name = vista_property_text(object, NULL);
        if ((count++ && has_type(animation, "timed")) || all)
            if (hidden && *name && !vista_is_listed(hidden, name) && strlen(hidden) < UINT16_MAX)
                hidden = vista_arena_print(arena, "%s%s\n", hidden, name);
    }
    *hides_all |= all && !count;
    return hidden;
}

const char *vista_hidden_by_day(vista_arena *arena, const vista_property *root, const char *hidden,
                                bool *hides_all)
{
    *hides_all = false;
    for (const char *before = NULL; hidden && hidden != before;) {
        before = hidden;
        VISTA_EACH_PROPERTY (animation, root, "animation")
            hidden = hidden ? hide(arena, animation, hidden, hides_all) : NULL;
    }
    return hidden;
}

const vista_property *vista_whole_animation(const vista_property *root, const char *type,
                                            const char *needed)
{
    const vista_property *found = NULL;
    VISTA_EACH_PROPERTY (animation, root, "animation")
        if (has_type(animation, type) && !vista_property_child(animation, "object-name") &&
            *vista_property_text(animation, needed) && vista_holds_by_day(animation))
            found = animation;
    return found;
}
