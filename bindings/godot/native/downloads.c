#include "downloads.h"

#include <string.h>

/* HTTPClient.Status. */
enum { RESOLVING = 1, CANT_RESOLVE, CONNECTING, CANT_CONNECT, CONNECTED, REQUESTING, BODY };
enum { TLS_ERROR = 9 };
enum { METHOD_GET = 0, MAX_REDIRECTS = 5, POLL_MICROSECONDS = 500 };

typedef struct connection {
    variant client, origin;
    atomic_bool *is_cancelled;
    vista_download *download; /* the one under way */
} connection;

/* The parts of "scheme://user@host:port/path?query#fragment", as strings. */
typedef struct address {
    variant scheme, user, host, path; /* the host has its port, and the path its query */
} address;

static bool begins_with(variant text, const char *start)
{
    return gd_is_true(gd_call(gd_ask(text, "to_lower"), "begins_with", gd_string(start)));
}

bool is_url(variant source)
{
    return begins_with(source, "http://") || begins_with(source, "https://");
}

static variant joined(variant first, variant second)
{
    return gd_call(second, "insert", gd_int(0), first);
}

static variant piece(const char *start, const char *end)
{
    return gd_ask(gd_bytes(start, (size_t)(end - start)), "get_string_from_utf8");
}

static address split(const char *url)
{
    const char *user = strstr(url, "://") + 3, *path = user + strcspn(user, "/?#"), *host = user;
    for (const char *c = user; c < path; c++)
        host = *c == '@' ? c + 1 : host;
    return (address){
        piece(url, user), piece(user, host > user ? host - 1 : user), piece(host, path),
        joined(gd_string(*path == '/' ? "" : "/"), piece(path, path + strcspn(path, "#")))};
}

static variant origin_of(const address *a)
{
    return joined(a->scheme, a->host);
}

/* ---- One request ---------------------------------------------------------------------------- */

static int64_t status_of(const connection *c)
{
    return gd_to_int(gd_ask(c->client, "get_status"));
}

/* False if the download is to be given up. */
static bool pause_briefly(const connection *c)
{
    gd_call(gd_singleton("OS"), "delay_usec", gd_int(POLL_MICROSECONDS));
    return !atomic_load(c->is_cancelled) && vista_download_receive(c->download, NULL, 0);
}

/* Returns the status that it ends in. */
static int64_t poll_until_answered(const connection *c)
{
    for (;;) {
        const size_t mark = gd_enter();
        gd_ask(c->client, "poll");
        const int64_t status = status_of(c);
        const bool goes_on =
            (status == RESOLVING || status == CONNECTING || status == REQUESTING) &&
            pause_briefly(c);
        gd_leave(mark);
        if (!goes_on)
            return status;
    }
}

static const char *connect_to(connection *c, const address *a)
{
    const char *host = gd_to_text(a->host), *colon = strrchr(host, ':');
    const bool has_port = colon && !strchr(colon, ']'), has_brackets = *host == '[';
    const variant name =
        piece(host + has_brackets, (has_port ? colon : host + strlen(host)) - has_brackets);
    gd_keep(&c->origin, origin_of(a));
    if (gd_is_true(gd_call(c->client, "connect_to_host", joined(a->scheme, name),
                           has_port ? gd_ask(gd_string(colon + 1), "to_int") : gd_int(-1))))
        return "that is no host's name";
    switch (poll_until_answered(c)) {
    case CONNECTED: return NULL;
    case CANT_RESOLVE: return "the host's name could not be resolved";
    case TLS_ERROR: return "the TLS handshake failed, or the certificate is not trusted";
    default: return "the server could not be reached";
    }
}

static variant headers_for(const vista_download *download, const address *a)
{
    const variant headers = gd_empty(GD(PACKED_STRING_ARRAY));
    gd_call(headers, "append", gd_string("User-Agent: vistalod/" VISTA_VERSION));
    gd_call(headers, "append", gd_string("Accept-Encoding: identity"));
    if (download->range)
        gd_call(headers, "append", joined(gd_string("Range: "), gd_string(download->range)));
    if (download->fresh)
        gd_call(headers, "append", gd_string("Cache-Control: no-cache"));
    if (gd_is_true(a->user))
        gd_call(headers, "append",
                joined(gd_string("Authorization: Basic "),
                       gd_call(gd_singleton("Marshalls"), "utf8_to_base64",
                               gd_ask(a->user, "uri_file_decode"))));
    return headers;
}

static bool is_answered(const connection *c, const address *a)
{
    gd_call(c->client, "request", gd_int(METHOD_GET), a->path, headers_for(c->download, a));
    return poll_until_answered(c) != REQUESTING && gd_is_true(gd_ask(c->client, "has_response"));
}

/* A connection that was kept may have been closed by the server, so then a new one is tried. */
static const char *ask(connection *c, const address *a)
{
    if (status_of(c) == CONNECTED && !strcmp(gd_to_text(c->origin), gd_to_text(origin_of(a))) &&
        poll_until_answered(c) == CONNECTED && is_answered(c, a))
        return NULL;
    const char *failure = connect_to(c, a);
    return failure || is_answered(c, a) ? failure : "the server closed the connection";
}

static const char *read_body(const connection *c)
{
    int64_t missing = gd_to_int(gd_ask(c->client, "get_response_body_length"));
    bool goes_on = true;
    while (goes_on && status_of(c) == BODY) {
        const size_t mark = gd_enter();
        const variant chunk = gd_ask(c->client, "read_response_body_chunk");
        const int64_t size = gd_size(chunk);
        missing -= size;
        goes_on = size ? vista_download_receive(c->download, gd_elements(chunk), (size_t)size)
                       : pause_briefly(c);
        gd_leave(mark);
    }
    return !goes_on || missing > 0 ? "the reply was cut short" : NULL;
}

/* `name` is in lower case, with its colon. */
static variant header_in(variant lines, const char *name)
{
    for (int64_t i = 0; i < gd_size(lines); i++) {
        const variant line = gd_get(lines, gd_int(i));
        if (begins_with(line, name))
            return gd_ask(gd_call(line, "substr", gd_int((int64_t)strlen(name))), "strip_edges");
    }
    return gd_string("");
}

/* Only the same server gets the password. */
static address redirected(const address *from, variant location)
{
    const variant folder =
        gd_call(gd_ask(gd_call(from->path, "get_slice", gd_string("?"), gd_int(0)), "get_base_dir"),
                "path_join", gd_string(""));
    const variant base = is_url(location)              ? gd_string("")
                         : begins_with(location, "//") ? gd_call(from->scheme, "left", gd_int(-2))
                         : begins_with(location, "/")  ? origin_of(from)
                                                       : joined(origin_of(from), folder);
    address to = split(gd_to_text(joined(base, location)));
    if (!strcmp(gd_to_text(origin_of(&to)), gd_to_text(origin_of(from))))
        to.user = from->user;
    return to;
}

static const char *follow(connection *c, address a)
{
    for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
        const char *failure = ask(c, &a);
        if (failure)
            return failure;
        const int64_t code = gd_to_int(gd_ask(c->client, "get_response_code"));
        const variant headers = gd_ask(c->client, "get_response_headers");
        if (code / 100 != 3 || !gd_is_true(header_in(headers, "location:"))) {
            c->download->status = (uint32_t)code;
            c->download->retry_after =
                gd_to_float(gd_ask(header_in(headers, "retry-after:"), "to_float"));
            return read_body(c);
        }
        a = redirected(&a, header_in(headers, "location:"));
        gd_ask(c->client, "close");
    }
    return "there are too many redirects";
}

/* ---- The interface -------------------------------------------------------------------------- */

static bool is_cancelled(void *user)
{
    return atomic_load((atomic_bool *)user);
}

static const char *get(void *user, void *opened, vista_download *download)
{
    connection *c = opened;
    if (is_cancelled(user))
        return "it was cancelled";
    const size_t mark = gd_enter();
    c->download = download;
    const char *failure = follow(c, split(download->url));
    if (failure)
        gd_ask(c->client, "close");
    gd_leave(mark);
    return failure;
}

static void *open_connection(void *user)
{
    const size_t mark = gd_enter();
    connection *c = gd_allocate(1, sizeof *c);
    c->is_cancelled = user;
    gd_keep(&c->client, gd_new("HTTPClient"));
    gd_leave(mark);
    return c;
}

static void close_connection(void *user, void *opened)
{
    (void)user;
    connection *c = opened;
    gd_keep(&c->client, gd_null);
    gd_keep(&c->origin, gd_null);
    gd_free(c);
}

vista_http_access downloads_access(atomic_bool *is_closing)
{
    return (vista_http_access){sizeof(vista_http_access), is_closing,  open_connection, get,
                               close_connection,          is_cancelled};
}
