#include "tools/inspect/waits.h"

#include <stdlib.h>

static const double LOADING_SECONDS = 2, BLINK_SECONDS = 0.25;

/* By frame, what the number of loads in each state gains. */
typedef int32_t changes[WAIT_CAUSES];

static void count_between(const history *h, changes *by_frame, wait_cause state, uint32_t from,
                          uint32_t to)
{
    if (from >= to || from >= h->frames.count)
        return;
    by_frame[from][state]++;
    by_frame[VISTA_MIN(to, h->frames.count)][state]--;
}

static void count_load(const history *h, changes *by_frame, const past_load *load)
{
    const uint32_t next =
        load->next == VISTA_NONE ? VISTA_NONE : h->loads.items[load->next].requested;
    count_between(h, by_frame, WAIT_FOR_SOURCE, load->requested,
                  VISTA_MIN(load->returned, load->ended));
    if (load->failure)
        count_between(h, by_frame, WAIT_FOR_RETRY, load->returned, next);
    else
        count_between(h, by_frame, WAIT_FOR_DELIVERY, load->returned,
                      VISTA_MIN(load->delivered, load->ended));
    if (h->start.confirms_uploads && h->nodes.items[load->node].is.kind != VISTA_TRACED_PAGE)
        count_between(h, by_frame, WAIT_FOR_UPLOAD, load->delivered,
                      VISTA_MIN(load->confirmed, load->ended));
}

/* The first of the causes that holds. */
static wait_cause cause_in(const history *h, uint32_t frame, const changes loads)
{
    const vista_frame_event *stats = &h->frames.items[frame].stats;
    const bool holds[WAIT_CAUSES] = {[WAIT_FOR_ROOM] = stats->flags & VISTA_FRAME_LIMITED,
                                     [WAIT_FOR_TURN] = stats->queued &&
                                                       stats->in_flight >=
                                                           history_limits(h, frame)->max_in_flight,
                                     [WAIT_FOR_FADE] = true};
    wait_cause cause = 0;
    while (!holds[cause] && loads[cause] <= 0)
        cause++;
    return cause;
}

static uint32_t end_of_coarse_run(const history *h, uint32_t frame)
{
    while (frame < h->frames.count && h->frames.items[frame].stats.flags & VISTA_FRAME_COARSE)
        frame++;
    return frame;
}

bool waits_of(const history *h, wait_sum sums[WAIT_CAUSES])
{
    changes *by_frame = calloc(h->frames.count + 1, sizeof *by_frame), loads = {0};
    memset(sums, 0, WAIT_CAUSES * sizeof *sums);
    if (!by_frame)
        return false;
    VISTA_EACH (const past_load, load, h->loads)
        count_load(h, by_frame, load);
    double loading_ends = LOADING_SECONDS, run_seconds = 0;
    for (uint32_t i = 0, run_end = 0; i < h->frames.count; i++) {
        const past_frame *frame = &h->frames.items[i];
        for (int state = 0; state < WAIT_CAUSES; state++)
            loads[state] += by_frame[i][state];
        if (frame->stats.flags & VISTA_FRAME_JUMPED)
            loading_ends = frame->time + LOADING_SECONDS;
        if (i >= run_end) {
            run_end = end_of_coarse_run(h, i);
            run_seconds = history_time(h, run_end) - frame->time;
        }
        if (run_seconds < BLINK_SECONDS || frame->time < loading_ends)
            continue;
        wait_sum *sum = &sums[cause_in(h, i, loads)];
        sum->first = sum->seconds > 0 ? sum->first : i;
        sum->seconds += frame->seconds;
    }
    free(by_frame);
    return true;
}
