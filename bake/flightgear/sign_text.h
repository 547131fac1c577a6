/* The text of an airport sign, such as {@L}B{@R}16-34{@@,@Y,^l}APRON. */
#ifndef VISTA_BAKE_FLIGHTGEAR_SIGN_TEXT_H
#define VISTA_BAKE_FLIGHTGEAR_SIGN_TEXT_H

#include <stdbool.h>
#include <stdint.h>

enum { VISTA_SIGN_CELLS = 128, VISTA_SIGN_ARROWS = 8 };

/* A glyph is a printable ASCII character, or else an arrow: 0 points right, and each next one 45
 * degrees further anticlockwise. */
typedef struct vista_sign_cell {
    char style; /* Y for directions, R for orders, L for the place, and B for distances */
    uint8_t glyph;
    bool is_on_back;
} vista_sign_cell;

typedef struct vista_sign_text {
    vista_sign_cell cells[VISTA_SIGN_CELLS];
    uint32_t count;
    double height; /* of the panel, in metres */
    bool is_whole; /* or something in it could not be drawn */
} vista_sign_text;

/* `size` is the line's, from 1 to 5; any other gives the usual one. */
vista_sign_text vista_sign_parse(const char *text, int size);

#endif
