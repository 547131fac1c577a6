/* GET over HTTP and HTTPS. A connection is for one thread at a time. Errors name the URL. */
#ifndef VISTA_STORE_HTTP_H
#define VISTA_STORE_HTTP_H

#include <stdatomic.h>

#include "src/base/error.h"
#include "store/buffer.h"

enum { VISTA_STALL_SECONDS = 10 };

typedef struct vista_http vista_http;

typedef struct vista_request {
    const char *url;
    size_t offset, size; /* a size of 0 asks for the whole file */
    size_t limit;        /* on the reply, which may be the whole file anyway */
    bool fresh;          /* caches on the way must ask the server again */
    const atomic_bool *interrupted;
} vista_request;

bool vista_is_url(const char *place);

/* Fails, naming `url`, in a build without libcurl. */
vista_status vista_http_open(const char *url, double stall_seconds, vista_http **http,
                             vista_error *error);
void vista_http_close(vista_http *http);

/* Replaces `body`. Any status but 200 and 206 is a failure. */
vista_status vista_http_get(vista_http *http, const vista_request *request, vista_buffer *body,
                            vista_error *error);

#endif
