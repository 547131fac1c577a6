/* The requests that wait for a trip: a binary heap, with the most urgent first. */
#include "src/nav/nav.h"

static vista_route_job *queued_at(const vista_nav *nav, size_t at)
{
    return &nav->requests.items[nav->queue.items[at]];
}

static void put_at(vista_nav *nav, size_t at, const vista_route_job *request)
{
    nav->queue.items[at] = (uint32_t)(request - nav->requests.items);
    queued_at(nav, at)->link = (uint32_t)at;
}

/* Moves a gap up or down to where the request belongs, and puts that in it. */
static void fill_gap(vista_nav *nav, size_t at, const vista_route_job *request)
{
    for (; at && vista_route_precedes(request, queued_at(nav, (at - 1) / 2)); at = (at - 1) / 2)
        put_at(nav, at, queued_at(nav, (at - 1) / 2));
    for (size_t child; (child = 2 * at + 1) < nav->queue.count; at = child) {
        child += child + 1 < nav->queue.count &&
                 vista_route_precedes(queued_at(nav, child + 1), queued_at(nav, child));
        if (!vista_route_precedes(queued_at(nav, child), request))
            break;
        put_at(nav, at, queued_at(nav, child));
    }
    put_at(nav, at, request);
}

void vista_nav_enqueue(vista_nav *nav, const vista_route_job *request)
{
    fill_gap(nav, nav->queue.count++, request);
}

void vista_nav_dequeue(vista_nav *nav, const vista_route_job *request)
{
    const vista_route_job *last = queued_at(nav, --nav->queue.count);
    if (last != request)
        fill_gap(nav, request->link, last);
}
