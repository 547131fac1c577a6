#include "bake/geo/number.h"

#include <cpl_conv.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "bake/geo/units.h"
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

/* Steps over a thousands separator. */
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

static bool skip_inch_mark(const char **text)
{
    return skip(text, "\"") || skip(text, "''") || skip(text, "″") || skip(text, "”");
}

static bool skip_foot_mark(const char **text)
{
    return skip(text, "'") || skip(text, "′") || skip(text, "’");
}

/* Reads what follows feet or degrees, such as the 4 of 7'4", and the spaces round it. */
static double read_part(const char **text)
{
    char *end;
    *text += strspn(*text, " ");
    const size_t length = strspn(*text, "0123456789.,");
    if (!length)
        return 0;
    const double part = CPLStrtodDelim(*text, &end, memchr(*text, ',', length) ? ',' : '.');
    const bool is_whole = end == *text + length;
    *text += length + strspn(*text + length, " ");
    return is_whole ? part : NAN;
}

static double in_degrees(double degrees, const char *rest)
{
    const double minutes = read_part(&rest);
    const double seconds = skip_foot_mark(&rest) ? read_part(&rest) : 0;
    skip_inch_mark(&rest);
    rest += strspn(rest, " ");
    if (!(minutes < 60 && seconds <= 60) || (*rest && (rest[1] || !strchr("NESWnesw", *rest))))
        return NAN;
    return (degrees + minutes / 60 + seconds / 3600) * (*rest && strchr("SWsw", *rest) ? -1 : 1);
}

static double in_feet(double feet, const char *rest)
{
    const double inches = read_part(&rest);
    if (!skip_inch_mark(&rest))
        skip(&rest, "in");
    return *rest ? NAN : (feet + inches / 12) * VISTA_FOOT;
}

/* The number in the unit that the rest of the text names; NaN if that is no unit. */
static double with_unit(double number, const char *rest)
{
    while (skip(&rest, " ") || skip(&rest, "\xc2\xa0"))
        continue;
    if (!*rest)
        return number;
    if (!strcmp(rest, "%"))
        return number * 0.01;
    if (skip(&rest, "°") || skip(&rest, "º") || skip(&rest, "deg") ||
        (!rest[1] && strchr("NESWnesw", *rest)))
        return in_degrees(number, rest);
    if (skip_inch_mark(&rest))
        return *rest ? NAN : number * VISTA_FOOT / 12;
    if (skip_foot_mark(&rest) || skip(&rest, "ft "))
        return in_feet(number, rest);
    const double metres = strpbrk(rest, digits) ? 0 : vista_unit_metres(rest);
    return metres != 0 ? number * metres : NAN;
}

bool vista_number_has_unit(const char *text)
{
    return text[strspn(text, "0123456789+-.,eE ")] &&
           !strchr("0123456789.,", text[strlen(text) - 1]);
}

vista_number_reading vista_number_parse(const char *text, char mark, double *value)
{
    char plain[LONGEST + 1], *out = plain, *end;
    if (strlen(text) > LONGEST)
        return VISTA_NOT_A_NUMBER;
    char turned[LONGEST + 1]; /* a GPS writes the hemisphere first */
    if (*text && strchr("NESW", *text) &&
        (text[1] == ' ' || strchr(text, '.') || strstr(text, "°"))) {
        snprintf(turned, sizeof turned, "%s%c", text + 1 + (text[1] == ' '), *text);
        text = turned;
    }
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
    *value = with_unit(CPLStrtod(plain, &end), text); /* in any locale */
    if (end == plain || *end || !isfinite(*value) || (negative && *value < 0))
        return VISTA_NOT_A_NUMBER;
    *value = negative ? -*value : *value;
    return ambiguous ? VISTA_NUMBER_AMBIGUOUS : VISTA_NUMBER_READ;
}
