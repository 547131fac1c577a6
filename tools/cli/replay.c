#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/lod/config.h"
#include "tools/cli/commands.h"
#include "tools/cli/session.h"
#include "tools/inspect/findings.h"
#include "tools/inspect/replay.h"

enum { MAX_VALUES = 32, CAP_STEPS = 8 };

static char **worlds, *sweep_text;

static struct poptOption options[] = {
    {"world", 0, POPT_ARG_ARGV, &worlds, 0, "where a world of the trace is now", "WORLD"},
    {"sweep", 0, POPT_ARG_STRING, &sweep_text, 0, "try several values of one key", "KEY[=A,B,...]"},
    SESSION_OPTIONS,
    POPT_TABLEEND};

typedef struct trial {
    char value[64];
    history_totals totals;
} trial;

typedef struct sweep {
    phrase key;
    double in_force; /* NaN unless the key has a number */
    trial trials[MAX_VALUES];
    size_t count;
} sweep;

static void find_key(void *user, const char *const *path, uint32_t depth, const vista_value *value)
{
    sweep *s = user;
    phrase dotted = say("%s", path[0]);
    for (uint32_t i = 1; i < depth; i++)
        dotted = say("%s.%s", dotted.text, path[i]);
    if (value->kind == VISTA_VALUE_NUMBER && !strcmp(dotted.text, s->key.text))
        s->in_force = value->number;
}

static vista_status try_value(replay_plan plan, const sweep *s, trial *t, vista_error *error)
{
    history result = {0};
    vista_config *changes = vista_config_create(NULL);
    vista_status status =
        changes ? vista_config_merge(changes, plan.changes, error) : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status =
            vista_config_read_setting(changes, say("%s=%s", s->key.text, t->value).text, error);
    plan.changes = changes;
    if (status == VISTA_OK)
        status = replay_run(&plan, &result, error);
    t->totals = history_sum(&result);
    history_free(&result);
    vista_config_destroy(changes);
    return status;
}

static void add_number(sweep *s, double value)
{
    snprintf(s->trials[s->count].value, sizeof s->trials->value, "%.15g", value);
    s->count += !s->count || strcmp(s->trials[s->count].value, s->trials[s->count - 1].value) != 0;
}

static double rounded_up(double value)
{
    const double step = pow(10, floor(log10(fmax(value, 10))) - 1);
    return ceil(value / step) * step;
}

/* For the byte cap, eighths of what a run with no cap comes to hold. */
static vista_status choose_values(const replay_plan *plan, sweep *s, vista_error *error)
{
    if (!strcmp(s->key.text, "paging.maxBytes")) {
        trial uncapped = {"1e12"};
        VISTA_TRY(try_value(*plan, s, &uncapped, error));
        for (int step = 1; step <= CAP_STEPS; step++)
            add_number(s, rounded_up((double)uncapped.totals.peak_bytes * step / CAP_STEPS));
        return VISTA_OK;
    }
    if (!(s->in_force > 0))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "--sweep: %.200s is not a key with a number above 0 to start from; "
                          "check its name, or give KEY=A,B,...",
                          s->key.text);
    for (int power = -2; power <= 2; power++) {
        const double value = ldexp(s->in_force, power);
        add_number(s, s->in_force >= 4 && s->in_force == floor(s->in_force) ? ceil(value) : value);
    }
    return VISTA_OK;
}

static bool parse_sweep(const char *text, sweep *s)
{
    const size_t length = strcspn(text, "=");
    s->key = say("%.*s", (int)length, text);
    for (text += length; *text; s->count++) {
        const size_t size = strcspn(++text, ",");
        if (!size || size >= sizeof s->trials->value || s->count == MAX_VALUES)
            return false;
        memcpy(s->trials[s->count].value, text, size);
        text += size;
    }
    return length > 0;
}

/* Less time spent coarse, then fewer reloads, then the smaller value. */
static bool is_better(const trial *a, const trial *b)
{
    if (fabs(a->totals.coarse_seconds - b->totals.coarse_seconds) > 1e-6)
        return a->totals.coarse_seconds < b->totals.coarse_seconds;
    if (a->totals.reloads != b->totals.reloads)
        return a->totals.reloads < b->totals.reloads;
    return strtod(a->value, NULL) < strtod(b->value, NULL);
}

static cJSON *json_of(const char *value)
{
    cJSON *parsed = cJSON_ParseWithOpts(value, NULL, true);
    return parsed ? parsed : cJSON_CreateString(value);
}

static vista_status add_sweep(cJSON *report, const replay_plan *plan, sweep *s, vista_error *error)
{
    const trial *best = NULL;
    if (!s->count)
        VISTA_TRY(choose_values(plan, s, error));
    cJSON *rows = cJSON_AddArrayToObject(report, "sweep");
    for (trial *t = s->trials; t < s->trials + s->count; t++) {
        command_progress("replaying", (double)(t - s->trials) / (double)s->count);
        if (try_value(*plan, s, t, error) != VISTA_OK) {
            command_warn("%s is left out: %s", t->value, error->message);
            continue;
        }
        cJSON *row = add_row(rows);
        cJSON_AddItemToObject(row, "value", json_of(t->value));
        cJSON_AddNumberToObject(row, "loads", (double)t->totals.loads);
        cJSON_AddNumberToObject(row, "reloads", (double)t->totals.reloads);
        cJSON_AddNumberToObject(row, "coarseSeconds",
                                round(t->totals.coarse_seconds * 1000) / 1000);
        cJSON_AddNumberToObject(row, "peakBytes", (double)t->totals.peak_bytes);
        best = !best || is_better(t, best) ? t : best;
    }
    if (!best)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "--sweep: every value was refused");
    cJSON_AddStringToObject(report, "sweptKey", s->key.text);
    cJSON_AddItemToObject(report, "recommended", json_of(best->value));
    return VISTA_OK;
}

static vista_status add_replay(cJSON *report, const replay_plan *plan, vista_error *error)
{
    const history *recorded = plan->recorded;
    history result;
    const vista_status status = replay_run(plan, &result, error);
    if (status == VISTA_OK) {
        uint32_t same = 0;
        while (same < result.frames.count && result.frames.items[same].stats.decision_hash ==
                                                 recorded->frames.items[same].stats.decision_hash)
            same++;
        add_totals(report, &result);
        cJSON_AddBoolToObject(report, "matchesRecording", same == result.frames.count);
        if (same < result.frames.count && recorded->start.version < VISTA_TRACE_VERSION)
            command_warn("an earlier release made the recording, and its occlusion removed other "
                         "things from the draw lists, so their hashes may differ");
        if (same < result.frames.count)
            cJSON_AddNumberToObject(report, "divergesAt", history_time(recorded, same));
        cJSON_AddItemToObject(report, "findings", findings_of(&result));
    }
    history_free(&result);
    if (recorded->start.is_late)
        command_warn("the recording began in a scene that was in use, so no replay can match it");
    return status;
}

static int run(const char *const *operands)
{
    static sweep s = {.in_force = NAN};
    if (sweep_text && !parse_sweep(sweep_text, &s))
        return command_misuse("--sweep must be KEY, or KEY=A,B,... with at most %d values",
                              MAX_VALUES);
    vista_error error;
    vista_scene_options session = {0};
    vista_config *changes = vista_config_create(NULL);
    cJSON *report = cJSON_CreateObject();
    history past = {0};
    bool done = session_configure(changes, &session, &error) == VISTA_OK &&
                history_read(&past, operands[0], &error) == VISTA_OK;
    const replay_plan plan = {&past, worlds, changes, session.simd, find_key, &s};
    done = done && add_replay(report, &plan, &error) == VISTA_OK &&
           (!sweep_text || add_sweep(report, &plan, &s, &error) == VISTA_OK);
    if (done)
        print_tables(report);
    else
        cJSON_Delete(report);
    history_free(&past);
    vista_config_destroy(changes);
    return done ? EXIT_SUCCESS : command_fail("%s", error.message);
}

const command replay_command = {.name = "replay",
                                .operands = "TRACE",
                                .summary = "Run a trace again, as it was or with other settings.",
                                .example = "vistalod replay run.trace --sweep paging.maxBytes",
                                .min_operands = 1,
                                .max_operands = 1,
                                .options = options,
                                .run = run};
