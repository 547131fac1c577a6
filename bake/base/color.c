#include "bake/base/color.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/array.h"

static const struct {
    const char *name;
    uint32_t color;
} named[] = {{"aqua", 0x00ffff},        {"beige", 0xf5f5dc},      {"bisque", 0xffe4c4},
             {"black", 0x000000},       {"blue", 0x0000ff},       {"brown", 0xa52a2a},
             {"burlywood", 0xdeb887},   {"chocolate", 0xd2691e},  {"coral", 0xff7f50},
             {"cyan", 0x00ffff},        {"darkblue", 0x00008b},   {"darkgray", 0xa9a9a9},
             {"darkgreen", 0x006400},   {"darkgrey", 0xa9a9a9},   {"darkorange", 0xff8c00},
             {"darkred", 0x8b0000},     {"darksalmon", 0xe9967a}, {"dimgray", 0x696969},
             {"dimgrey", 0x696969},     {"firebrick", 0xb22222},  {"fuchsia", 0xff00ff},
             {"gold", 0xffd700},        {"gray", 0x808080},       {"green", 0x008000},
             {"grey", 0x808080},        {"indianred", 0xcd5c5c},  {"ivory", 0xfffff0},
             {"khaki", 0xf0e68c},       {"lightblue", 0xadd8e6},  {"lightgray", 0xd3d3d3},
             {"lightgreen", 0x90ee90},  {"lightgrey", 0xd3d3d3},  {"lightsalmon", 0xffa07a},
             {"lightyellow", 0xffffe0}, {"lime", 0x00ff00},       {"linen", 0xfaf0e6},
             {"magenta", 0xff00ff},     {"maroon", 0x800000},     {"navy", 0x000080},
             {"olive", 0x808000},       {"orange", 0xffa500},     {"peru", 0xcd853f},
             {"pink", 0xffc0cb},        {"purple", 0x800080},     {"red", 0xff0000},
             {"saddlebrown", 0x8b4513}, {"salmon", 0xfa8072},     {"sandybrown", 0xf4a460},
             {"sienna", 0xa0522d},      {"silver", 0xc0c0c0},     {"slategray", 0x708090},
             {"slategrey", 0x708090},   {"tan", 0xd2b48c},        {"teal", 0x008080},
             {"wheat", 0xf5deb3},       {"white", 0xffffff},      {"yellow", 0xffff00}};

static bool parse_digits(const char *digits, uint32_t *color)
{
    const size_t count = strlen(digits);
    if ((count != 3 && count != 6) || strspn(digits, "0123456789abcdef") != count)
        return false;
    *color = (uint32_t)strtoul(digits, NULL, 16);
    if (count == 3)
        *color = 0x11 * ((*color & 0xf00) << 8 | (*color & 0xf0) << 4 | (*color & 0xf));
    return true;
}

bool vista_color_parse(const char *text, uint32_t *color)
{
    char plain[32] = "";
    for (size_t length = 0; *text && length + 1 < sizeof plain; text++)
        if (!strchr(" _-", *text)) /* as in "Light Grey" */
            plain[length++] = (char)tolower((unsigned char)*text);
    for (size_t i = 0; i < VISTA_COUNT_OF(named); i++)
        if (!strcmp(plain, named[i].name)) {
            *color = named[i].color;
            return true;
        }
    /* Without the mark, digits alone may as well be a number. */
    return plain[0] == '#'
               ? parse_digits(plain + 1, color)
               : strlen(plain) == 6 && strpbrk(plain, "abcdef") && parse_digits(plain, color);
}
