#include "store/http/http.h"

#ifdef VISTA_HAS_CURL
#include <curl/curl.h>
#include <curl/mprintf.h>
#include <stdio.h>

#include "store/http/pauses.h"
#include "store/platform/platform.h"

enum { MAX_REDIRECTS = 5 };
enum { LEAST_PROGRESS = 4096 }; /* bytes of a reply that must come within the stall time */

struct vista_http {
    const vista_allocator *allocator;
    CURL *curl;
    struct curl_slist *no_cache;
    const char *secret_url;
    double stall_seconds;

    /* Of the transfer under way. */
    const vista_http_request *request;
    vista_buffer *body;
    double progress_at;
    size_t progress_bytes; /* the length of the body at that time */
};

static size_t receive(char *bytes, size_t one, size_t count, void *user)
{
    (void)one;
    vista_http *http = user;
    if (http->body->count + count >= http->progress_bytes + LEAST_PROGRESS) {
        http->progress_at = vista_clock();
        http->progress_bytes = http->body->count + count;
    }
    const bool fits = count <= http->request->limit - http->body->count;
    return fits && vista_buffer_append(http->body, bytes, count) ? count : 0;
}

static int should_stop(void *user, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d)
{
    (void)a, (void)b, (void)c, (void)d;
    const vista_http *http = user;
    return vista_clock() - http->progress_at > http->stall_seconds ||
           (http->request->interrupted && atomic_load(http->request->interrupted));
}

vista_status vista_http_open(const vista_allocator *allocator, const char *url,
                             double stall_seconds, vista_http **http, vista_error *error)
{
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "libcurl could not start");
    vista_http *made = vista_allocate(allocator, sizeof *made);
    if (made)
        *made =
            (vista_http){allocator, curl_easy_init(),
                         curl_slist_append(NULL, "Cache-Control: no-cache"), url, stall_seconds};
    if (!made || !made->curl || !made->no_cache) {
        vista_http_close(made);
        return VISTA_FAIL_MEMORY(error);
    }
    CURL *curl = made->curl;
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "vistalod/" VISTA_VERSION);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MAX_REDIRECTS);
#if LIBCURL_VERSION_NUM >= 0x075500
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
#else
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, made);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_stop);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, made);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    *http = made;
    return VISTA_OK;
}

void vista_http_close(vista_http *http)
{
    if (!http)
        return;
    curl_easy_cleanup(http->curl);
    curl_slist_free_all(http->no_cache);
    vista_release(http->allocator, http);
    curl_global_cleanup();
}

static vista_status judge(const vista_http *http, CURLcode result, vista_error *error)
{
    const char *url = http->request->url;
    long status = 0;
    curl_easy_getinfo(http->curl, CURLINFO_RESPONSE_CODE, &status);
    if (result == CURLE_ABORTED_BY_CALLBACK)
        return VISTA_FAIL(error, VISTA_ERROR_IO,
                          "%s: the server sent nothing for %g s, or next to nothing", url,
                          http->stall_seconds);
    if (result == CURLE_WRITE_ERROR)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%s: the reply is too long", url);
    if (result != CURLE_OK && result != CURLE_HTTP_RETURNED_ERROR)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %s", url, curl_easy_strerror(result));
    if (status == 200 || status == 206)
        return VISTA_OK;
    curl_off_t retry_after = 0; /* libcurl reads both seconds and dates */
    curl_easy_getinfo(http->curl, CURLINFO_RETRY_AFTER, &retry_after);
    vista_host_pause(url, (double)retry_after);
    return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: the server answered %ld", url, status);
}

/* False when memory runs out. */
static bool set_url(vista_http *http, const char *url)
{
    const char *secret = http->secret_url;
    const vista_url parts = vista_url_split(secret);
    char *whole = curl_maprintf("%.*s%s%.*s", (int)parts.host, secret, url + parts.user,
                                (int)(parts.fragment - parts.query), secret + parts.query);
    const bool is_set = whole && curl_easy_setopt(http->curl, CURLOPT_URL, whole) == CURLE_OK;
    curl_free(whole);
    return is_set;
}

vista_status vista_http_get(vista_http *http, const vista_http_request *request, vista_buffer *body,
                            vista_error *error)
{
    char range[48];
    snprintf(range, sizeof range, "%zu-%zu", request->offset, request->offset + request->size - 1);
    VISTA_TRY(vista_host_check_pause(request->url, error));
    if (!set_url(http, request->url))
        return VISTA_FAIL_MEMORY(error);
    curl_easy_setopt(http->curl, CURLOPT_RANGE, request->size ? range : NULL);
    /* Ranges are offsets into the uncompressed file. */
    curl_easy_setopt(http->curl, CURLOPT_ACCEPT_ENCODING, request->size ? "identity" : "");
    curl_easy_setopt(http->curl, CURLOPT_HTTPHEADER, request->fresh ? http->no_cache : NULL);
    body->count = 0;
    http->request = request;
    http->body = body;
    http->progress_at = vista_clock();
    http->progress_bytes = 0;
    return judge(http, curl_easy_perform(http->curl), error);
}

#else
static vista_status refuse(vista_error *error)
{
    return VISTA_FAIL(error, VISTA_ERROR_IO, "this build has no libcurl, so it opens no URL");
}

vista_status vista_http_open(const vista_allocator *allocator, const char *url,
                             double stall_seconds, vista_http **http, vista_error *error)
{
    (void)allocator, (void)url, (void)stall_seconds, (void)http;
    return refuse(error);
}

void vista_http_close(vista_http *http)
{
    (void)http;
}

vista_status vista_http_get(vista_http *http, const vista_http_request *request, vista_buffer *body,
                            vista_error *error)
{
    (void)http, (void)request, (void)body;
    return refuse(error);
}
#endif
