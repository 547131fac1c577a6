#include "tools/inspect/findings.h"

#include <math.h>
#include <vistalod/paging.h>

#include "tools/command/command.h"
#include "tools/inspect/waits.h"

/* Each finding needs both a count and a share, so that no run is blamed for a few stragglers. */
enum { MIN_RELOADS = 10, MIN_SLOW_LOADS = 3, MIN_SLOW_UPDATES = 3 };
static const double THRASH_SECONDS = 10, SLOW_SECONDS = 0.5, MIN_SHARE = 0.1,
                    LIMITED_SECONDS = 0.25, COARSE_SECONDS = 0.5, STALLED_SECONDS = 2,
                    RELOADED_SHARE = 0.3;

static void add_finding(cJSON *list, const char *kind, double time, const char *key, phrase text)
{
    cJSON *row = add_row(list);
    cJSON_AddStringToObject(row, "kind", kind);
    cJSON_AddNumberToObject(row, "time", time);
    cJSON_AddItemToObject(row, "key", key ? cJSON_CreateString(key) : cJSON_CreateNull());
    cJSON_AddStringToObject(row, "text", text.text);
}

static void find_thrash(cJSON *list, const history *h)
{
    size_t by_cause[VISTA_CAUSE_REPLACED] = {0}, count = 0, delivered = 0;
    uint32_t commonest = 0;
    double first = 0, bytes = 0;
    VISTA_EACH (const past_load, load, h->loads) {
        if (h->nodes.items[load->node].is.kind == VISTA_TRACED_PAGE)
            continue; /* as in the totals */
        const double time = history_time(h, load->requested);
        delivered += load->delivered != VISTA_NONE;
        if (load->delivered == VISTA_NONE || load->evicted == VISTA_NONE ||
            !key_of_cause(load->evicted_by) ||
            time - history_time(h, load->evicted) > THRASH_SECONDS)
            continue;
        first = count++ ? first : time;
        bytes += (double)h->nodes.items[load->node].is.bytes;
        if (++by_cause[load->evicted_by] > by_cause[commonest])
            commonest = load->evicted_by;
    }
    if (count >= MIN_RELOADS && (double)count >= MIN_SHARE * (double)delivered)
        add_finding(list, "thrash", first, key_of_cause(commonest),
                    say("Thrash: %zu of %zu loads (%s) brought back what had been evicted less "
                        "than %.0f s before, mostly because %s. Raise %s.",
                        count, delivered, say_bytes(bytes).text, THRASH_SECONDS,
                        vista_cause_text(commonest), key_of_cause(commonest)));
}

static void find_small_cap(cJSON *list, const history *h)
{
    const history_totals sum = history_sum(h);
    uint32_t first = 0;
    if (sum.limited_seconds < LIMITED_SECONDS)
        return;
    while (!(h->frames.items[first].stats.flags & VISTA_FRAME_LIMITED))
        first++;
    add_finding(list, "cap", history_time(h, first), "paging.maxBytes",
                say("A cap is too small: for %s of %s, paging.maxBytes (%s) held back detail. The "
                    "viewers wanted at least %s; `vistalod replay --sweep paging.maxBytes` finds "
                    "the smallest cap that costs nothing.",
                    say_seconds(sum.limited_seconds).text, say_seconds(sum.seconds).text,
                    say_bytes(history_limits(h, first)->max_bytes).text,
                    say_bytes((double)sum.peak_wanted_bytes).text));
}

static void find_slow_loads(cJSON *list, const history *h)
{
    const past_load *slowest = NULL;
    size_t slow = 0;
    double worst = 0;
    VISTA_EACH (const past_load, load, h->loads) {
        /* One that never came back has been slow for as long as it was waited for. */
        uint32_t end = load->returned == VISTA_NONE ? load->ended : load->returned;
        end = end < h->frames.count ? end : (uint32_t)h->frames.count - 1;
        const double seconds = history_time(h, end) - history_time(h, load->requested);
        if (load->is_old || seconds < SLOW_SECONDS || end - load->requested < MIN_SLOW_UPDATES)
            continue;
        slow++;
        slowest = seconds > worst ? load : slowest;
        worst = fmax(worst, seconds);
    }
    if (slowest && slow >= MIN_SLOW_LOADS && (double)slow >= MIN_SHARE * (double)h->loads.count)
        add_finding(list, "slowLoads", history_time(h, slowest->requested),
                    "paging.prefetchSeconds",
                    say("Slow loads: %zu of %zu took %s or more; the slowest, %s, took %s. Use a "
                        "faster source, or raise paging.prefetchSeconds and paging.maxInFlight.",
                        slow, h->loads.count, say_seconds(SLOW_SECONDS).text,
                        say_node(&h->nodes.items[slowest->node]).text, say_seconds(worst).text));
}

static void find_failures(cJSON *list, const history *h)
{
    const past_load *example = NULL;
    size_t failed = 0, given_up = 0;
    VISTA_EACH (const past_load, load, h->loads) {
        if (load->failure && (!example || (load->given_up && !given_up)))
            example = load;
        failed += load->failure != NULL;
        given_up += load->given_up;
    }
    if (example)
        add_finding(list, "failures", history_time(h, example->returned), NULL,
                    say("Failures: %zu of %zu loads failed, and %zu blobs kept failing. For %s "
                        "the source said: %.500s",
                        failed, h->loads.count, given_up,
                        say_node(&h->nodes.items[example->node]).text, example->failure));
}

/* Loads that bring back what went long ago are no thrash, until they are much of all. */
static void find_reloads(cJSON *list, const history *h)
{
    const history_totals sum = history_sum(h);
    const past_load *first = NULL;
    VISTA_EACH (const past_load, load, h->loads)
        if (!first && load->evicted != VISTA_NONE && key_of_cause(load->evicted_by))
            first = load;
    if (first && sum.reloads >= MIN_RELOADS &&
        (double)sum.reloads >= RELOADED_SHARE * (double)sum.loads)
        add_finding(list, "reloads", history_time(h, first->requested),
                    key_of_cause(first->evicted_by),
                    say("Reloads: %.0f of %.0f loads brought back what had been in memory before. "
                        "The first had gone because %s. Raise %s.",
                        (double)sum.reloads, (double)sum.loads, vista_cause_text(first->evicted_by),
                        key_of_cause(first->evicted_by)));
}

static void find_stalled_load(cJSON *list, const history *h)
{
    VISTA_EACH (const past_load, load, h->loads) {
        const double asked = history_time(h, load->requested), left = history_last(h)->time - asked;
        if (load->returned != VISTA_NONE || load->ended != VISTA_NONE || left < STALLED_SECONDS)
            continue;
        add_finding(list, "stalled", asked, NULL,
                    say("Stalled: the source never answered for %s, in the %s that were left.",
                        say_node(&h->nodes.items[load->node]).text, say_seconds(left).text));
        return;
    }
}

/* The cap and failures have findings of their own. */
static void find_coarse_time(cJSON *list, const history *h)
{
    static const struct {
        const char *key, *reason, *cure;
    } causes[WAIT_CAUSES] = {
        [WAIT_FOR_DELIVERY] = {"paging.deliverBytes", "what had loaded waited to be handed over",
                               "Raise paging.deliverBytes"},
        [WAIT_FOR_TURN] = {"paging.maxInFlight", "loads waited for their turn",
                           "Raise paging.maxInFlight"},
        [WAIT_FOR_SOURCE] = {"paging.prefetchSeconds", "the source had yet to answer",
                             "Use a faster source, or raise paging.prefetchSeconds"},
        [WAIT_FOR_UPLOAD] = {NULL, "the host had yet to confirm its uploads",
                             "Confirm them sooner"},
        [WAIT_FOR_FADE] = {"paging.fadeSeconds", "finer tiles waited for a fade to end",
                           "Lower paging.fadeSeconds"}};
    wait_sum waits[WAIT_CAUSES];
    if (!waits_of(h, waits))
        add_finding(list, "incomplete", 0, NULL, say("Memory ran out while the run was examined."));
    for (int i = 0; i < WAIT_CAUSES; i++)
        if (causes[i].reason && waits[i].seconds >= COARSE_SECONDS)
            add_finding(list, "coarse", history_time(h, waits[i].first), causes[i].key,
                        say("Coarse: for %s of %s the view had less detail than it wanted, while "
                            "%s. %s.",
                            say_seconds(waits[i].seconds).text,
                            say_seconds(history_last(h)->time).text, causes[i].reason,
                            causes[i].cure));
}

static void find_cut_trace(cJSON *list, const history *h)
{
    const char *state = h->reader.state;
    if (*state && strcmp(state, "complete") != 0)
        add_finding(
            list, "incomplete", history_last(h)->time, NULL,
            say("Incomplete: nothing is known after %s: %s.", say_time(history_last(h)->time).text,
                strcmp(state, "recording") ? state : "the program crashed or is still running"));
}

cJSON *findings_of(const history *past)
{
    cJSON *list = cJSON_CreateArray();
    find_failures(list, past);
    find_stalled_load(list, past);
    find_small_cap(list, past);
    const int before_thrash = cJSON_GetArraySize(list);
    find_thrash(list, past);
    if (cJSON_GetArraySize(list) == before_thrash)
        find_reloads(list, past);
    find_slow_loads(list, past);
    find_coarse_time(list, past);
    find_cut_trace(list, past);
    return list;
}

void add_totals(cJSON *report, const history *past)
{
    const history_totals sum = history_sum(past);
    cJSON_AddNumberToObject(report, "frames", (double)past->frames.count);
    cJSON_AddNumberToObject(report, "seconds", round(sum.seconds * 1000) / 1000);
    cJSON_AddNumberToObject(report, "loads", (double)sum.loads);
    cJSON_AddNumberToObject(report, "reloads", (double)sum.reloads);
    cJSON_AddNumberToObject(report, "evictions", (double)sum.evictions);
    cJSON_AddNumberToObject(report, "failedLoads", (double)sum.failed_loads);
    cJSON_AddNumberToObject(report, "coarseSeconds", round(sum.coarse_seconds * 1000) / 1000);
    cJSON_AddNumberToObject(report, "peakBytes", (double)sum.peak_bytes);
    command_add_hash(report, "decisionHash", history_last(past)->stats.decision_hash);
}
