#include "tools/inspect/findings.h"

#include <math.h>
#include <vistalod/paging.h>

#include "tools/command/command.h"

/* Each finding needs both a count and a share, so that no run is blamed for a few stragglers. */
enum { MIN_RELOADS = 10, MIN_SLOW_LOADS = 3, MIN_SLOW_UPDATES = 3 };
static const double THRASH_SECONDS = 10, SLOW_SECONDS = 0.5, MIN_SHARE = 0.1,
                    LIMITED_SECONDS = 0.25;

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

cJSON *findings_of(const history *past)
{
    cJSON *list = cJSON_CreateArray();
    find_failures(list, past);
    find_small_cap(list, past);
    find_thrash(list, past);
    find_slow_loads(list, past);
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
