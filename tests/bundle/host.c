#include "tests/bundle/host.h"

#include <civetweb.h>

#include "store/platform/platform.h"
#include "tests/support/support.h"

static void send_reply(struct mg_connection *connection, int status, const void *body, size_t size)
{
    mg_printf(connection, "HTTP/1.1 %d X\r\nContent-Length: %u\r\nConnection: close\r\n\r\n",
              status, (unsigned)size);
    mg_write(connection, body, size);
}

static void trickle(struct mg_connection *connection, const uint8_t *file, size_t size)
{
    mg_printf(connection, "HTTP/1.1 200 X\r\nContent-Length: %u\r\n\r\n", (unsigned)size);
    for (size_t i = 0; i < size && mg_write(connection, file + i, 1) == 1; i++)
        vista_sleep(0.05);
}

static bool lacks(const char *given, const char *needed)
{
    return needed && (!given || strcmp(given, needed) != 0);
}

static void spoil(struct mg_connection *connection, const host *h, uint8_t *file, size_t size)
{
    const fault how = (fault)h->fault;
    static const char page[] = "<!doctype html><title>Sorry</title>";
    for (size_t i = 0; how == FAULT_WRONG_BYTES && i < size; i += 16)
        file[i] ^= 1;
    switch (how) {
    case FAULT_404: send_reply(connection, 404, "", 0); break;
    case FAULT_429:
        mg_printf(
            connection,
            "HTTP/1.1 429 X\r\nContent-Length: 0\r\nConnection: close\r\nRetry-After: %s\r\n\r\n",
            h->retry_after ? h->retry_after : "0");
        break;
    case FAULT_TRICKLES: trickle(connection, file, size); break;
    case FAULT_500: send_reply(connection, 500, "", 0); break;
    case FAULT_STALLS: vista_sleep(1.5); /* fall through */
    case FAULT_DROPS: mg_printf(connection, "HTTP/1.1 200 X\r\nContent-Length: 99\r\n\r\n"); break;
    case FAULT_SHORT: send_reply(connection, 206, file, 9); break;
    case FAULT_ERROR_PAGE: send_reply(connection, 200, page, sizeof page - 1); break;
    default: send_reply(connection, 200, file, size);
    }
}

/* Two requests must not both take the last, or the count would fall to what means all. */
static bool take_failure(host *h)
{
    int left = h->failures;
    while (left > 0 && !atomic_compare_exchange_weak(&h->failures, &left, left - 1)) {
    }
    return left != 0;
}

static int answer(struct mg_connection *connection)
{
    const struct mg_request_info *request = mg_get_request_info(connection);
    host *h = request->user_data;
    char path[4096];
    uint8_t *file;
    size_t size;
    if (lacks(request->query_string, h->query) ||
        lacks(mg_get_header(connection, "Authorization"), h->authorization)) {
        send_reply(connection, 403, "", 0);
        return 1;
    }
    h->requests++;
    h->pack_requests += strstr(request->local_uri, ".pack") != NULL;
    snprintf(path, sizeof path, "%s%s", h->folder, request->local_uri);
    if (!h->fault || h->spared-- > 0 || !h->failures ||
        vista_file_read(path, 1 << 24, &file, &size, NULL) != VISTA_OK)
        return 0;
    const bool spoils = take_failure(h);
    if (spoils)
        spoil(connection, h, file, size);
    free(file);
    return spoils;
}

void host_restart(host *h)
{
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", h->port);
    const char *settings[] = {
        "document_root", h->folder, "listening_ports", address, "num_threads", "8", NULL};
    struct mg_server_port bound = {0};
    h->server = mg_start(&(struct mg_callbacks){.begin_request = answer}, h, settings);
    require(h->server && mg_get_server_ports(h->server, 1, &bound) == 1);
    h->port = bound.port;
}

void host_start(host *h, const char *folder)
{
    static char no_proxy[] = "no_proxy=127.0.0.1";
    putenv(no_proxy);
    *h = (host){.folder = folder, .failures = -1};
    host_restart(h);
    h->url = text_of("http://127.0.0.1:%d/", h->port);
}

void host_stop(host *h)
{
    mg_stop(h->server);
}
