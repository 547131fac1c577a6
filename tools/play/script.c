#include "tools/play/script.h"

#include <errno.h>
#include <stdio.h>

#include "src/base/error.h"
#include "tools/command/command.h"

enum { MOST_PIXELS = 1 << 16 };

static bool add_key(script *s, double time, Uint32 type, SDL_Scancode key)
{
    const script_line line = {time, {.key = {type, .keysym = {key, SDL_GetKeyFromScancode(key)}}}};
    return VISTA_PUSH(NULL, s->lines, line);
}

static vista_status add_drag(script *s, double time, const char *text, vista_error *error)
{
    double by[2];
    if (!command_parse_numbers(text, by, 2) || fmax(fabs(by[0]), fabs(by[1])) > MOST_PIXELS)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "a drag is X,Y in pixels");
    const script_line line = {time,
                              {.motion = {SDL_MOUSEMOTION, .state = SDL_BUTTON_LMASK,
                                          .xrel = (Sint32)by[0], (Sint32)by[1]}}};
    return VISTA_PUSH(NULL, s->lines, line) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status add_line(script *s, const char *text, vista_error *error)
{
    char when[32], verb[8], what[32];
    double time;
    const int words = sscanf(text, "%31s %7s %31[^\r\n]", when, verb, what);
    if (words < 1)
        return VISTA_OK;
    if (words < 3 || !command_parse_numbers(when, &time, 1))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "expected a line such as \"1.5 press W\"");
    if (s->lines.count && time < s->lines.items[s->lines.count - 1].time)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "its time is before that of the line above");
    if (!strcmp(verb, "drag"))
        return add_drag(s, time, what, error);
    const bool presses = !strcmp(verb, "press"), goes_down = presses || !strcmp(verb, "down"),
               goes_up = presses || !strcmp(verb, "up");
    const SDL_Scancode key = SDL_GetScancodeFromName(what);
    if (!goes_down && !goes_up)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "\"%s\" is not down, up, press or drag", verb);
    if (key == SDL_SCANCODE_UNKNOWN)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "there is no key \"%s\"", what);
    return (!goes_down || add_key(s, time, SDL_KEYDOWN, key)) &&
                   (!goes_up || add_key(s, time, SDL_KEYUP, key))
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

vista_status script_read(script *s, const char *file, vista_error *error)
{
    char text[256];
    FILE *stream = fopen(file, "r");
    if (!stream)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %s", file, strerror(errno));
    vista_status status = VISTA_OK;
    for (int number = 1; status == VISTA_OK && fgets(text, sizeof text, stream); number++)
        if ((status = add_line(s, text, error)) != VISTA_OK)
            vista_error_prefix(error, "%s: line %d", file, number);
    if (status == VISTA_OK && ferror(stream))
        status = VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %s", file, strerror(errno));
    fclose(stream);
    return status;
}

void script_free(script *s)
{
    VISTA_FREE_ARRAY(NULL, s->lines);
}

bool script_play(script *s, double time)
{
    for (; s->next < s->lines.count && s->lines.items[s->next].time <= time; s->next++)
        SDL_PushEvent(&s->lines.items[s->next].event);
    return s->next < s->lines.count;
}
