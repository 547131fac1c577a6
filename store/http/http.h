/* GET over HTTP and HTTPS. A connection is for one thread at a time. Requests and errors
 * use the URL without its password and query, which only the connection stores. */
#ifndef VISTA_STORE_HTTP_HTTP_H
#define VISTA_STORE_HTTP_HTTP_H

#include <stdatomic.h>
#include <vistalod/store.h>

#include "store/platform/buffer.h"
#include "store/platform/place.h"

enum { VISTA_STALL_SECONDS = 10 };

typedef struct vista_http vista_http;

typedef struct vista_http_request {
    const char *url;     /* as vista_place_public gives it */
    size_t offset, size; /* a size of 0 asks for the whole file */
    size_t limit;        /* on the reply, which may be the whole file anyway */
    bool fresh;          /* caches on the way must ask the server again */
    const atomic_bool *interrupted;
} vista_http_request;

/* NULL in a build without libcurl. */
const vista_http_access *vista_curl_access(void);

/* The user and the query of `url`, which must outlast the connection, go with each request. With no
 * `access` it uses libcurl. */
vista_status vista_http_open(const vista_allocator *allocator, const vista_http_access *access,
                             const char *url, double stall_seconds, vista_http **http,
                             vista_error *error);
void vista_http_close(vista_http *http);

/* Whether the host wants no more of it. */
bool vista_http_is_cancelled(const vista_http *http);

/* Replaces `body`. Any status but 200 and 206 is a failure, and so is a pause that the host has
 * asked for. */
vista_status vista_http_get(vista_http *http, const vista_http_request *request, vista_buffer *body,
                            vista_error *error);

#endif
