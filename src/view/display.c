#include "src/view/display.h"

/* `target` has a mask for VISTA_NO_FORM too. */
static void start_fade(vista_display *display, unsigned lane, unsigned from,
                       const vista_mask *target, uint16_t now)
{
    uint16_t age = 0;
    if (display->fading >> lane & 1) {
        /* Only two forms can show, so a third takes the place of the fainter. The stronger keeps
         * its weight, and a fade that is undone runs back from where it was. */
        age = (uint16_t)(now - display->started[lane]);
        if (age < VISTA_FADE_TICKS / 2 && !(target[display->outgoing[lane]] >> lane & 1))
            return;
        age = VISTA_FADE_TICKS - age;
    }
    if (age > (uint16_t)(now - display->oldest))
        display->oldest = (uint16_t)(now - age);
    display->outgoing[lane] = (uint8_t)from;
    display->started[lane] = (uint16_t)(now - age);
}

static void retire_fades(vista_display *display, uint16_t now)
{
    if (display->fading && (uint16_t)(now - display->oldest) < VISTA_FADE_TICKS)
        return;
    unsigned forms = 0, greatest_age = 0;
    vista_mask ended = 0;
    VISTA_EACH_BIT (lane, display->fading) {
        const unsigned age = (uint16_t)(now - display->started[lane]),
                       goes_on = age < VISTA_FADE_TICKS;
        ended |= (vista_mask)!goes_on << lane;
        forms |= goes_on << display->outgoing[lane];
        greatest_age = greatest_age > age * goes_on ? greatest_age : age * goes_on;
    }
    display->fading &= ~ended;
    display->outgoing_forms = (uint16_t)forms;
    display->oldest = (uint16_t)(now - greatest_age);
}

static vista_mask start_fades(vista_display *display, const vista_mask *target, uint16_t now)
{
    vista_mask started = 0, shown = 0;
    retire_fades(display, now);
    for (unsigned from = 0; from <= VISTA_NO_FORM; from++) {
        vista_mask were = from < VISTA_NO_FORM ? display->shown[from] : ~shown;
        vista_mask leaving = were & ~target[from];
        VISTA_EACH_BIT (lane, leaving)
            start_fade(display, (unsigned)lane, from, target, now);
        display->outgoing_forms |= (unsigned)(leaving != 0) << from;
        shown |= were;
        started |= leaving;
    }
    display->outgoing_forms &= (1U << VISTA_FORMS) - 1;
    display->fading |= started;
    return started;
}

bool vista_display_set(vista_display *display, const vista_wanted *wanted,
                       const uint8_t substitute[VISTA_FORMS], uint16_t now, bool at_once)
{
    vista_mask target[VISTA_FORMS + 1] = {0}, any = 0, started = 0;
    bool coarse = false;
    unsigned shown_forms = 0;
    for (unsigned form = 0; form < VISTA_FORMS; form++) {
        const vista_mask lanes = wanted->forms[form];
        if (!lanes)
            continue;
        coarse |= substitute[form] > form;
        if (substitute[form] == VISTA_NO_FORM)
            continue;
        target[substitute[form]] |= lanes;
        any |= lanes;
        shown_forms |= 1U << substitute[form];
    }
    target[VISTA_NO_FORM] = ~any;

    if (at_once)
        display->fading = display->outgoing_forms = 0;
    else
        started = start_fades(display, target, now);
    VISTA_EACH_BIT (form, shown_forms | display->shown_forms)
        display->shown[form] = target[form];
    display->shown_forms = (uint16_t)shown_forms;
    display->coarse = coarse;
    display->present = any | display->fading;
    /* What is fading away takes its shadow with it. */
    display->shadow = wanted->shadow | (display->shadow & display->fading & ~any);
    return started != 0;
}

void vista_display_end_fades(vista_display *display)
{
    display->fading = display->outgoing_forms = display->present = 0;
    for (unsigned form = 0; form < VISTA_FORMS; form++)
        display->present |= display->shown[form];
}

void vista_display_clear(vista_display *display, vista_mask lanes)
{
    display->fading &= ~lanes;
    for (unsigned form = 0; form < VISTA_FORMS; form++)
        display->shown[form] &= ~lanes;
}
