/* The rules of a download, whichever client makes it: limits, stalls, pauses and secrets. */
#include "store/http/http.h"

#include <stdio.h>

#include "src/base/memory.h"
#include "store/http/pauses.h"
#include "store/platform/platform.h"

enum { LEAST_PROGRESS = 4096 }; /* bytes of a reply that must come within the stall time */

struct vista_http {
    const vista_allocator *allocator;
    vista_http_access access;
    void *connection;
    const char *secret_url;
    double stall_seconds;
};

typedef struct transfer {
    vista_download download; /* first, since the client hands this back */
    const vista_http_request *request;
    vista_buffer *body;
    double stall_seconds, progress_at;
    size_t progress_bytes; /* the length of the body at that time */
    bool has_stalled, is_too_long;
} transfer;

bool vista_download_receive(vista_download *download, const void *bytes, size_t count)
{
    transfer *t = (transfer *)download;
    if (t->body->count + count >= t->progress_bytes + LEAST_PROGRESS) {
        t->progress_at = vista_clock();
        t->progress_bytes = t->body->count + count;
    }
    t->has_stalled |= vista_clock() - t->progress_at > t->stall_seconds ||
                      (t->request->interrupted && atomic_load(t->request->interrupted));
    t->is_too_long |= count > t->request->limit - t->body->count ||
                      (count && !vista_buffer_append(t->body, bytes, count));
    return !t->has_stalled && !t->is_too_long;
}

static vista_status read_access(vista_http_access *ours, const vista_http_access *given,
                                vista_error *error)
{
    if (!given && !(given = vista_curl_access()))
        return VISTA_FAIL(error, VISTA_ERROR_IO, "this build has no libcurl, so it opens no URL");
    VISTA_TRY(vista_check_sized(given, "vista_http_access", error));
    vista_read_sized(ours, sizeof *ours, given);
    if (!ours->open || !ours->get || !ours->close)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "a vista_http_access needs `open`, `get` and `close`");
    return VISTA_OK;
}

vista_status vista_http_open(const vista_allocator *allocator, const vista_http_access *access,
                             const char *url, double stall_seconds, vista_http **http,
                             vista_error *error)
{
    vista_http_access ours;
    VISTA_TRY(read_access(&ours, access, error));
    vista_http *made = vista_allocate(allocator, sizeof *made);
    if (!made)
        return VISTA_FAIL_MEMORY(error);
    *made = (vista_http){allocator, ours, ours.open(ours.user), url, stall_seconds};
    if (!made->connection) {
        vista_release(allocator, made);
        return VISTA_FAIL(error, VISTA_ERROR_IO, "the HTTP client could not start");
    }
    *http = made;
    return VISTA_OK;
}

void vista_http_close(vista_http *http)
{
    if (!http)
        return;
    http->access.close(http->access.user, http->connection);
    vista_release(http->allocator, http);
}

bool vista_http_is_cancelled(const vista_http *http)
{
    return http->access.is_cancelled && http->access.is_cancelled(http->access.user);
}

static vista_status outcome(const transfer *t, const char *failure, vista_error *error)
{
    const char *url = t->request->url;
    const unsigned status = t->download.status;
    if (status && status != 200 && status != 206) {
        vista_host_pause(url, t->download.retry_after);
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: the server answered %u", url, status);
    }
    if (t->is_too_long)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%s: the reply is too long", url);
    if (t->has_stalled)
        return VISTA_FAIL(error, VISTA_ERROR_IO,
                          "%s: the server sent nothing for %g s, or next to nothing", url,
                          t->stall_seconds);
    if (failure || !status)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %s", url, failure ? failure : "no reply");
    return VISTA_OK;
}

/* Puts the connection's user and query back. False when memory runs out. */
static bool write_whole_url(const vista_http *http, const char *url, vista_buffer *whole)
{
    const char *secret = http->secret_url;
    const vista_url parts = vista_url_split(secret);
    return vista_buffer_append(whole, secret, parts.host) &&
           vista_buffer_append(whole, url + parts.user, strlen(url + parts.user)) &&
           vista_buffer_append(whole, secret + parts.query, parts.fragment - parts.query) &&
           vista_buffer_append(whole, "", 1);
}

static vista_status download(vista_http *http, const char *url, const vista_http_request *request,
                             vista_buffer *body, vista_error *error)
{
    char range[64];
    snprintf(range, sizeof range, "bytes=%zu-%zu", request->offset,
             request->offset + request->size - 1);
    transfer t = {.download = {url, request->size ? range : NULL, request->fresh},
                  .request = request,
                  .body = body,
                  .stall_seconds = http->stall_seconds,
                  .progress_at = vista_clock()};
    body->count = 0;
    return outcome(&t, http->access.get(http->access.user, http->connection, &t.download), error);
}

vista_status vista_http_get(vista_http *http, const vista_http_request *request, vista_buffer *body,
                            vista_error *error)
{
    VISTA_TRY(vista_host_check_pause(request->url, error));
    vista_buffer url = {.allocator = http->allocator};
    const vista_status status = write_whole_url(http, request->url, &url)
                                    ? download(http, (const char *)url.items, request, body, error)
                                    : VISTA_FAIL_MEMORY(error);
    vista_buffer_free(&url);
    return status;
}
