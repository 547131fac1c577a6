/* Colours as people write them. */
#ifndef VISTA_BAKE_COLOR_H
#define VISTA_BAKE_COLOR_H

#include <stdbool.h>
#include <stdint.h>

/* Reads "#rrggbb", "#rgb" or one of CSS's commoner names, as 0xRRGGBB in sRGB. */
bool vista_color_parse(const char *text, uint32_t *color);

#endif
