#include "bake/rows/number.h"

#include <cpl_conv.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

#include "src/base/memory.h"

enum { LONGEST = 64 };

static const char digits[] = "0123456789";

static bool skip(const char **text, const char *prefix)
{
    bool found = !strncmp(*text, prefix, strlen(prefix));
    *text += found ? strlen(prefix) : 0;
    return found;
}

static bool skip_sign(const char **text)
{
    skip(text, "'"); /* a spreadsheet's mark for text */
    bool negative = skip(text, "-") || skip(text, "\xe2\x88\x92") || skip(text, "\xe2\x80\x93");
    if (!negative)
        skip(text, "+");
    return negative;
}

char vista_decimal_mark(const char *text)
{
    skip_sign(&text);
    const char *point = strrchr(text, '.'), *comma = strrchr(text, ',');
    if (point && comma)
        return point > comma ? '.' : ',';
    const char *mark = point ? point : comma;
    if (!mark)
        return 0;
    if (strchr(text, *mark) != mark)
        return point ? ',' : '.';
    size_t before = (size_t)(mark - text);
    bool may_group = before >= 1 && before <= 3 && *text != '0' && strspn(mark + 1, digits) == 3 &&
                     mark[4] != 'e' && mark[4] != 'E';
    return may_group ? 0 : *mark;
}

/* Steps over what parts a group of three digits from those before. */
static bool skip_grouping(const char **text, char mark)
{
    const char *const marks[] = {mark == ',' ? "." : ",", " ",           "'", "\xc2\xa0",
                                 "\xe2\x80\xaf",          "\xe2\x80\x99"};
    for (size_t i = 0; i < VISTA_COUNT_OF(marks); i++) {
        const char *after = *text;
        if (skip(&after, marks[i]) && strspn(after, digits) == 3) {
            *text = after;
            return true;
        }
    }
    return false;
}

static void copy_digits(const char **text, char **out)
{
    while (**text >= '0' && **text <= '9')
        *(*out)++ = *(*text)++;
}

/* What the rest of the text multiplies the number by; NaN if it is not a unit. */
static double unit_factor(const char *rest)
{
    static const struct {
        const char *name;
        double factor;
    } units[] = {{"", 1},       {"m", 1},         {"metres", 1}, {"meters", 1}, {"deg", 1},
                 {"N", 1},      {"E", 1},         {"S", -1},     {"W", -1},     {"ft", 0.3048},
                 {"'", 0.3048}, {"feet", 0.3048}, {"%", 0.01}};
    while (skip(&rest, " ") || skip(&rest, "\xc2\xa0") || skip(&rest, "\xc2\xb0"))
        continue;
    for (size_t i = 0; i < VISTA_COUNT_OF(units); i++)
        if (!strcasecmp(rest, units[i].name))
            return units[i].factor;
    return NAN;
}

vista_number_reading vista_number_parse(const char *text, char mark, double *value)
{
    char plain[LONGEST + 1], *out = plain, *end;
    if (strlen(text) > LONGEST)
        return VISTA_NOT_A_NUMBER;
    mark = vista_decimal_mark(text) ? vista_decimal_mark(text) : mark;
    bool ambiguous = !mark && strpbrk(text, ".,"), negative = skip_sign(&text);
    do
        copy_digits(&text, &out);
    while (out > plain && skip_grouping(&text, mark));
    if (*text == (mark ? mark : '.')) {
        *out++ = '.', text++;
        copy_digits(&text, &out);
    }
    if ((*text == 'e' || *text == 'E') && text[1] && strchr("+-0123456789", text[1])) {
        *out++ = *text++, *out++ = *text++;
        copy_digits(&text, &out);
    }
    *out = '\0';
    double factor = unit_factor(text);
    *value = CPLStrtod(plain, &end) * (negative ? -factor : factor); /* in any locale */
    if (end == plain || *end || !isfinite(*value) || (negative && factor < 0))
        return VISTA_NOT_A_NUMBER;
    return ambiguous ? VISTA_NUMBER_AMBIGUOUS : VISTA_NUMBER_READ;
}
