#include "src/lod/frame_budget.h"

#include "src/base/vector.h"

static void set_scale(vista_frame_budget *budget, const vista_globals *globals, double scale)
{
    scale = round(scale * 1e9) / 1e9; /* so that steps of 0.1 come back to exactly 1 */
    budget->shown.scale =
        budget->shown.enabled && !vista_is_predictive(globals)
            ? VISTA_CLAMP(scale, globals->budget.min_scale, globals->budget.max_scale)
            : 1;
}

void vista_frame_budget_configure(vista_frame_budget *budget, const vista_globals *globals)
{
    bool was_on = budget->shown.enabled;
    budget->shown.enabled = globals->budget.enabled != 0;
    budget->shown.target_ms = globals->budget.target_ms;
    budget->window_ms = budget->window_frames = 0;
    set_scale(budget, globals, was_on ? budget->shown.scale : 1);
}

void vista_frame_budget_report(vista_frame_budget *budget, const vista_globals *globals,
                               double milliseconds)
{
    budget->reported = true;
    budget->last_ms = milliseconds;
    budget->window_ms += milliseconds;
    if (++budget->window_frames < globals->budget.window)
        return;
    double average = budget->window_ms / budget->window_frames, target = globals->budget.target_ms;
    budget->shown.average_ms = average;
    budget->window_ms = budget->window_frames = 0;
    if (average > target * (1 + globals->budget.tolerance))
        set_scale(budget, globals, budget->shown.scale - globals->budget.step);
    else if (average < target * (1 - globals->budget.headroom))
        set_scale(budget, globals, budget->shown.scale + globals->budget.step);
}

void vista_frame_budget_tick(vista_frame_budget *budget, const vista_globals *globals,
                             double seconds)
{
    if (globals->budget.measure && !budget->reported && seconds > 0)
        vista_frame_budget_report(budget, globals, seconds * 1000);
    if (!budget->reported)
        budget->last_ms = -1;
    budget->reported = false;
}
