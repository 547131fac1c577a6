/* Numbers as people write them: "1 234,5", "1,234.5", "12.13 m", "7.42°E", 7'4", 43°43'52"N. */
#ifndef VISTA_BAKE_NUMBER_H
#define VISTA_BAKE_NUMBER_H

#include <stdbool.h>

typedef enum vista_number_reading {
    VISTA_NUMBER_READ,
    VISTA_NUMBER_AMBIGUOUS, /* such as 1,234 while the decimal mark is not known */
    VISTA_NOT_A_NUMBER
} vista_number_reading;

/* '.' or ',' if the text shows which is its decimal mark, and otherwise 0. */
char vista_decimal_mark(const char *text);

/* `mark` decides what the text itself does not, and may be 0. Lengths become metres. */
vista_number_reading vista_number_parse(const char *text, char mark, double *value);

/* Whether a number that was read names its unit. */
bool vista_number_has_unit(const char *text);

#endif
