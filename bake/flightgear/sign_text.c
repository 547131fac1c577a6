#include "bake/flightgear/sign_text.h"

#include <string.h>

typedef struct parsing {
    vista_sign_text sign;
    vista_sign_cell next;
    int size;
} parsing;

static void add_glyph(parsing *p, unsigned glyph)
{
    p->next.glyph = (uint8_t)glyph;
    if (p->sign.count < VISTA_SIGN_CELLS)
        p->sign.cells[p->sign.count++] = p->next;
    else
        p->sign.is_whole = false;
}

static void add_character(parsing *p, char c)
{
    if (c > ' ' && c <= '~')
        add_glyph(p, c == '_' ? ' ' : (unsigned)c);
    else
        p->sign.is_whole = false;
}

/* Sizes 1 to 3 are for taxiways, and 4 and 5 for distances along a runway. */
static void set_style(parsing *p, char style)
{
    static const double heights[] = {0, 0.46, 0.61, 0.76, 1.22, 0.76};
    const bool fits = style == 'B' ? p->size == 4 || p->size == 5 : p->size >= 1 && p->size <= 3;
    p->next.style = style;
    p->sign.height = heights[fits ? p->size : style == 'B' ? 4 : 3];
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && !strncmp(text, word, length);
}

static void obey(parsing *p, const char *command, size_t length)
{
    static const char *const arrows[VISTA_SIGN_ARROWS] = {"r", "ru", "u", "lu",
                                                          "l", "ld", "d", "rd"};
    for (unsigned i = 0; i < VISTA_SIGN_ARROWS; i++)
        if (strchr("^@", *command) && is_word(command + 1, length - 1, arrows[i])) {
            add_glyph(p, i);
            return;
        }
    if (length == 1) {
        add_character(p, *command);
    } else if (is_word(command, length, "@@")) {
        p->next.is_on_back = true;
    } else if (*command == '@' && strchr("YRLB", command[1]) && length <= 3) {
        p->size = length == 3 ? command[2] - '0' : p->size;
        set_style(p, command[1]);
    } else if (length == 2 && *command == 'r' && strchr("123", command[1])) {
        for (int i = '0'; i < command[1]; i++)
            add_glyph(p, 'I'); /* a Roman numeral */
    } else if (is_word(command, length, "comma")) {
        add_glyph(p, ',');
    } else {
        p->sign.is_whole = false;
    }
}

vista_sign_text vista_sign_parse(const char *text, int size)
{
    parsing p = {{.height = 1, .is_whole = true}, {'B'}, size};
    for (bool is_in_braces = false; *text; text++) {
        const size_t length = strcspn(text, ",{}");
        if (*text == '{' || *text == '}') {
            is_in_braces = *text == '{';
        } else if (!is_in_braces) {
            add_character(&p, *text);
        } else if (length) {
            obey(&p, text, length);
            text += length - 1;
        }
    }
    return p.sign;
}
